//! What in libSystem depends on the processor: layouts, constants and instructions, and no policy.
//!
//! A processor is one folder, which supplies:
//!
//! | Module | Supplies |
//! |---|---|
//! | `registers` | `mcontext_t`, Mach's thread states, and the codes of faults |
//! | `context` | Saving, loading and making the registers of a `ucontext_t` |
//! | `jump` | `jmp_buf`, and saving and loading it |
//! | `float` | `<fenv.h>`, and whatever takes or returns a `long double` |
//! | `builtins` | The compiler's support routines whose convention is the processor's |
//! | `cpu` | Its features and numbers, and the layout of the commpage |
//! | `thread` | Where code finds its thread's keys, and the frame that a thread exits from |

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub use processor::{builtins, context, cpu, float, jump, registers, thread};
