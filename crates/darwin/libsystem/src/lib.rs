//! Darwin's C library on top of glibc, one module per header.
//!
//! A function is the host's own only where its types, constants and errors are Darwin's. The rest
//! are written with four tools: [`errno`] for failures, `translate` for constants, [`pointer`](mod@pointer)
//! for what a C caller passes, and [`host`](mod@host) for calls into glibc and the kernel.

pub mod errno;
pub mod host;
pub mod pointer;
mod prelude;
mod translate;
mod variadic;

mod apart;
mod apple;
mod arch;
mod attr;
mod calendar;
mod ctype;
mod descriptor;
mod dirent;
mod dispatch;
mod err;
mod event;
mod examine;
mod fcntl;
mod fd;
mod fork_lock;
mod fts;
mod getopt;
mod glob;
mod ipc;
mod kept;
mod launch;
mod locale;
mod math;
mod mman;
mod monetary;
mod mount;
mod paths;
mod positioned;
mod process;
mod pwd;
mod regex;
mod secure;
mod select;
mod signal;
mod socket;
mod stat;
mod stdio;
mod stdlib;
mod string;
mod sysconf;
mod termios;
mod threads;
mod time;
mod unistd;
mod unsupported;
mod util;
mod utmpx;
mod wchar;
mod xattr;

pub use apple::choose_allocator;
pub use fork_lock::register_fork_handlers;
pub use launch::Launch;
use objrun_exports::Table;
pub use signal::observe_faults;
pub use stdio::slot::flush_all;
pub use threads::lock::Lock;

// The macros, which every module names from here.
use host::{forwarded, kernel, linked, prepared, sys};
use kept::look_up;
use locale::localized;
use pointer::{per_thread, zeroed};
use threads::cancel::cancellable;
use translate::{darwin, layout, rows};

static TABLES: &[&Table] = &[
    &arch::builtins::EXPORTS,
    &arch::float::EXPORTS,
    &attr::EXPORTS,
    &calendar::EXPORTS,
    &ctype::EXPORTS,
    &dirent::EXPORTS,
    &dispatch::EXPORTS,
    &err::EXPORTS,
    &errno::EXPORTS,
    &event::EXPORTS,
    &fcntl::EXPORTS,
    &fcntl::lock::EXPORTS,
    &fts::EXPORTS,
    &getopt::EXPORTS,
    &glob::EXPORTS,
    &ipc::EXPORTS,
    &locale::EXPORTS,
    &math::EXPORTS,
    &mman::EXPORTS,
    &monetary::EXPORTS,
    &mount::EXPORTS,
    &positioned::EXPORTS,
    &process::exec::EXPORTS,
    &process::fork::EXPORTS,
    &process::EXPORTS,
    &process::shell::EXPORTS,
    &process::spawn::EXPORTS,
    &pwd::EXPORTS,
    &regex::EXPORTS,
    &secure::EXPORTS,
    &select::EXPORTS,
    &signal::action::EXPORTS,
    &signal::context::EXPORTS,
    &signal::jump::EXPORTS,
    &signal::EXPORTS,
    &socket::entries::EXPORTS,
    &signal::stack::EXPORTS,
    &signal::waiting::EXPORTS,
    &socket::interfaces::EXPORTS,
    &socket::message::EXPORTS,
    &socket::EXPORTS,
    &socket::netdb::EXPORTS,
    &socket::options::EXPORTS,
    &stat::EXPORTS,
    &stdio::memory::EXPORTS,
    &stdio::EXPORTS,
    &stdio::open::EXPORTS,
    &stdio::printf::EXPORTS,
    &stdio::scanf::EXPORTS,
    &stdio::wide::EXPORTS,
    &stdlib::additive::EXPORTS,
    &stdlib::environment::EXPORTS,
    &stdlib::EXPORTS,
    &stdlib::number::EXPORTS,
    &stdlib::random::EXPORTS,
    &stdlib::sort::EXPORTS,
    &stdlib::table::EXPORTS,
    &stdlib::temporary::EXPORTS,
    &string::EXPORTS,
    &sysconf::EXPORTS,
    &termios::EXPORTS,
    &time::EXPORTS,
    &unistd::EXPORTS,
    &unsupported::EXPORTS,
    &util::EXPORTS,
    &utmpx::EXPORTS,
    &wchar::EXPORTS,
    &xattr::EXPORTS,
];

/// Every symbol table of the library.
pub fn tables() -> impl Iterator<Item = &'static Table> {
    [TABLES, threads::TABLES, apple::TABLES]
        .into_iter()
        .flatten()
        .copied()
}

/// Readies the library, before any of the program's code runs.
pub fn initialize(launch: Launch) {
    stdlib::setprogname(launch.name.into());
    launch::set(launch);
    signal::action::initialize();
    signal::mask::read_inherited();
    dispatch::initialize();
    errno::set(0);
    threads::initialize();
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_name_is_declared_once_and_has_an_address() {
        let mut seen = std::collections::BTreeSet::new();
        for table in super::tables() {
            for name in table.names() {
                assert!(seen.insert(name), "{name} is declared twice");
                assert!(table.find(name).is_some(), "{name} has no address");
            }
        }
    }
}
