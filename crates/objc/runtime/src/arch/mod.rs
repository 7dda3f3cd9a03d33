//! The runtime's assembly. It holds layouts, constants and instructions, and decides nothing: each
//! slow path goes to a function outside this folder. The bits of an isa are in `objrun_arch`.
//!
//! A processor is one folder, which supplies these:
//!
//! | Module | Supplies |
//! |---|---|
//! | `send` | `objc_msgSend` and its variants, their copies for message refs, and the cache probe |
//! | `entries` | The other functions that are entered with a message's arguments |
//! | `trampoline` | The code of a trampoline, and the adapters from a method to a block |
//! | `barrier` | The frame in which a framework catches an exception |
//! | `handoff` | What a caller's claim of a returned object looks like |
//! | `thread` | The address of this thread's block of state |
//! | `text` | A comparison of two short strings |
//! | `valgrind` | A request to valgrind |
//! | `startup.S` | The jumps that every native image carries, beside this folder's own `startup.S` |
//!
//! Where the address of a result has a register of its own, there are no `_stret` functions. Such a
//! processor gives the ordinary ones those names too, and does not export them.

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub use processor::*;
