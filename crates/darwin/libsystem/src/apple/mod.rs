//! The allocator, and the calls that only Apple's systems have.

mod architectures;
mod atomic;
mod builtins;
pub mod commpage;
mod copyfile;
mod crypto;
mod exception;
mod exception_ports;
pub(crate) mod exception_server;
mod header;
mod host_heap;
mod libproc;
mod log;
mod machine;
pub(crate) mod mailbox;
mod malloc;
pub mod message;
mod notify;
mod own_zone;
pub mod port;
mod process;
mod record;
mod rights;
mod semaphore;
mod sysctl;
mod task;
mod time;
mod uuid;
pub mod version;
mod vm;
mod zone;

use objrun_exports::Table;

pub use malloc::choose_allocator;

pub static TABLES: &[&Table] = &[
    &malloc::EXPORTS,
    &zone::EXPORTS,
    &builtins::EXPORTS,
    &time::EXPORTS,
    &port::EXPORTS,
    &task::EXPORTS,
    &machine::EXPORTS,
    &vm::EXPORTS,
    &semaphore::EXPORTS,
    &sysctl::EXPORTS,
    &version::EXPORTS,
    &libproc::EXPORTS,
    &log::EXPORTS,
    &message::EXPORTS,
    &rights::EXPORTS,
    &exception_ports::EXPORTS,
    &exception_server::EXPORTS,
    &notify::EXPORTS,
    &commpage::EXPORTS,
    &crypto::EXPORTS,
    &atomic::EXPORTS,
    &uuid::EXPORTS,
    &copyfile::EXPORTS,
    &architectures::EXPORTS,
];
