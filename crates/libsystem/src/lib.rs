//! Darwin's C library on top of glibc, one module per header.
//!
//! A function is the host's own only where its types, constants and errors are Darwin's. The rest
//! are written with four tools: [`errno`] for failures, [`translate`] for constants, [`pointer`](mod@pointer)
//! for what a C caller passes, and [`host`](mod@host) for calls into glibc and the kernel.

pub mod errno;
pub mod host;
pub mod pointer;
mod prelude;
pub mod translate;
pub mod variadic;

pub mod apple;
mod ctype;
mod descriptor;
mod dirent;
mod err;
mod event;
mod fcntl;
mod locale;
mod mman;
mod process;
mod secure;
pub mod signal;
mod stat;
pub mod stdio;
mod stdlib;
mod string;
mod termios;
pub mod threads;
mod time;
mod unistd;
mod wchar;

use objrun_exports::Table;

static TABLES: &[&Table] = &[
    &ctype::EXPORTS,
    &dirent::EXPORTS,
    &err::EXPORTS,
    &errno::EXPORTS,
    &event::EXPORTS,
    &fcntl::EXPORTS,
    &locale::EXPORTS,
    &mman::EXPORTS,
    &process::exec::EXPORTS,
    &process::EXPORTS,
    &process::shell::EXPORTS,
    &process::spawn::EXPORTS,
    &secure::EXPORTS,
    &signal::action::EXPORTS,
    &signal::context::EXPORTS,
    &signal::jump::EXPORTS,
    &signal::EXPORTS,
    &stat::EXPORTS,
    &stdio::memory::EXPORTS,
    &stdio::EXPORTS,
    &stdio::open::EXPORTS,
    &stdio::printf::EXPORTS,
    &stdio::scanf::EXPORTS,
    &stdio::wide::EXPORTS,
    &stdlib::EXPORTS,
    &stdlib::random::EXPORTS,
    &stdlib::sort::EXPORTS,
    &stdlib::temporary::EXPORTS,
    &string::EXPORTS,
    &termios::EXPORTS,
    &time::EXPORTS,
    &unistd::EXPORTS,
    &wchar::EXPORTS,
];

/// Every symbol table of the library.
pub fn tables() -> impl Iterator<Item = &'static Table> {
    [TABLES, threads::TABLES, apple::TABLES]
        .into_iter()
        .flatten()
        .copied()
}

/// Readies the library, before any of the program's code runs. `program` is its `argv[0]`.
pub fn initialize(program: &'static std::ffi::CStr) {
    stdlib::setprogname(program.into());
    signal::action::initialize();
    errno::set(0);
}
