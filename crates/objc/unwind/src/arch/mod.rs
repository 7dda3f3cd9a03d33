//! What the unwinder knows of the processor. A processor is one folder, which supplies these:
//!
//! | Module | Supplies |
//! |---|---|
//! | `registers` | DWARF's numbers, libgcc's count of them, and their order in a signal's and Darwin's states |
//! | `frames` | The rules of frames that have no table, and the meaning of a compact opcode |
//! | `transfer` | The assembly that reads a caller's registers, and that enters a landing pad |
//!
//! A [`crate::step::Rule`] takes the return address to be at a fixed distance from the CFA, and a
//! step must fit a cache line. A processor with a link register, or with more registers to save,
//! has to widen both.

#[cfg(target_arch = "x86_64")]
#[path = "x86_64/mod.rs"]
mod processor;

pub(crate) use processor::*;
