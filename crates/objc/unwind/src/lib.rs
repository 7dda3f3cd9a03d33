//! The unwinder: the Itanium ABI's `_Unwind_*` functions, for Mach-O and ELF frames alike.
//!
//! libgcc's unwinder cannot read Mach-O's compact unwind tables, and it interprets a frame's DWARF
//! program anew at every throw. This one reduces either description to a [`step::Step`] when a
//! return address is first met, and keeps it in a cache. Nothing is prepared before that.
//!
//! It is exported under libgcc's names, so it serves the whole process when it comes first in the
//! symbol search. libgcc may still be at work beside it: glibc calls it directly for
//! `pthread_exit`, and some libraries carry a copy. So both the [`Context`] and the private words of
//! an [`Exception`] mean here exactly what they mean there, and either unwinder can finish what the
//! other began.
//!
//! A walk takes no lock and allocates nothing, except in code that a JIT has made.

mod abi;
mod arch;
mod backtrace;
mod cache;
pub mod compact;
mod context;
mod cursor;
mod dwarf;
mod elf;
pub mod execinfo;
mod generated;
mod libunwind;
mod lsda;
mod macho;
mod raise;
mod step;

pub use abi::{Actions, Exception, Personality, Reason};
pub use backtrace::{walk, walk_interrupted};
pub use cache::forget_code;
pub use context::Context;
pub use dwarf::rehearse;
pub use elf::note_permanent;
pub use lsda::{CallSite, Clause, Landing};
pub use macho::{Loader, Sections, runs_mach_o, set_loader};
pub use raise::{_Unwind_DeleteException, _Unwind_RaiseException, _Unwind_Resume_or_Rethrow};

/// The symbols that this crate gives Mach-O programs.
pub static TABLES: &[&objrun_exports::Table] = &[
    &backtrace::EXPORTS,
    &context::EXPORTS,
    &execinfo::EXPORTS,
    &generated::EXPORTS,
    &libunwind::EXPORTS,
    &lsda::EXPORTS,
    &raise::EXPORTS,
];
