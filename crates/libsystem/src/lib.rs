//! Darwin's C library on top of glibc, one module per header.
//!
//! A function is the host's own only where its types, constants and errors are Darwin's. The rest
//! are written with four tools: [`errno`] for failures, [`translate`] for constants, [`pointer`](mod@pointer)
//! for what a C caller passes, and [`host`](mod@host) for calls into glibc and the kernel.

pub mod errno;
pub mod host;
pub mod pointer;
pub mod translate;

pub mod apple;
pub mod threads;

use objrun_exports::Table;

static TABLES: &[&Table] = &[&errno::EXPORTS];

/// Every symbol table of the library.
pub fn tables() -> impl Iterator<Item = &'static Table> {
    [TABLES, threads::TABLES, apple::TABLES]
        .into_iter()
        .flatten()
        .copied()
}

/// Readies the library, before any of the program's code runs. `program` is its `argv[0]`.
pub fn initialize(_program: &'static std::ffi::CStr) {
    errno::set(0);
}
