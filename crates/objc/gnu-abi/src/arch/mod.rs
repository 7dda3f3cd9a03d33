//! This crate's assembly. A processor is one folder, which supplies these:
//!
//! | Module | Supplies |
//! |---|---|
//! | `lookup` | `objc_msg_lookup` and `objc_msg_lookup_super`, and a movable copy of each |
//! | `thunks` | The targets of trampolines that turn aliases into selectors |
//! | `relocations` | ELF's kinds of relocation for an import |

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub use processor::*;
