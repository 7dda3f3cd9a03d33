//! The loader's assembly. A processor supplies:
//!
//! | Item | Is |
//! |---|---|
//! | `stub_binder!` | The body of `dyld_stub_binder`, which a lazy stub jumps to |
//! | `thread_local_getter!` | The body of a thread-local variable's function, which keeps every register |
//! | `thread_blocks` | Two words for each thread that the getter can reach |
//! | `enter_with_stack` | The jump to an `LC_UNIXTHREAD` entry point |
//! | `just_return!`, `is_breakpoint` | A function for a debugger to stop at, and whether it does |

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub(crate) use processor::*;
