//! The dynamic loader: performs a launch plan in this process, as dyld would.
//!
//! [`launch`] is the path from `exec` to `main`, and `dlopen` repeats its middle. The loader knows
//! nothing of libSystem or the Objective-C runtime beyond the [`System`] that it is given.
//!
//! Locking: see `lock` for writers and [`process`] for readers. Errors before `main` are returned; later ones end the process.

mod api;
mod arch;
mod at_exit;
mod bind;
mod closure;
mod debug;
mod entry;
mod error;
mod image;
mod image_list;
mod initialize;
mod interpose;
mod launch;
mod lazy;
mod link;
mod link_errors;
mod lock;
mod mapping;
mod notify;
mod observers;
mod open;
mod options;
pub mod process;
mod state;
mod statistics;
mod system;
mod system_header;
mod thread_locals;
mod unload;

pub use api::addresses::describe_address;
pub use api::dyld::_dyld_objc_notify_register;
pub use closure::rehearse_closure;
pub use debug::Location;
pub use error::{Error, halt, log};
pub use image::Loaded;
pub use image_list::all_image_infos;
pub use launch::{launch, plan_only};
pub use options::VARIABLES;
pub use system::{LIBOBJC, LIBSYSTEM, Lacking, Program, System};

/// The symbols that dyld gives programs, as part of libSystem.
pub static TABLES: &[&objrun_exports::Table] = &[
    &api::addresses::EXPORTS,
    &api::dlfcn::EXPORTS,
    &api::dyld::EXPORTS,
    &api::getsect::EXPORTS,
    &api::modules::EXPORTS,
    &api::object_files::EXPORTS,
    &api::versions::EXPORTS,
    &entry::EXPORTS,
    &at_exit::EXPORTS,
    &lazy::EXPORTS,
    &link_errors::EXPORTS,
    &thread_locals::EXPORTS,
];
