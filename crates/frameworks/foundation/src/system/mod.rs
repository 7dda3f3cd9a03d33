//! Files, streams, tasks, bundles and defaults.

/// The one object that a class method always gives.
macro_rules! shared {
    ($class:ty = $make:expr) => {{
        static SHARED: std::sync::OnceLock<Retained<$class>> = std::sync::OnceLock::new();
        &**$crate::system::kept(&SHARED, || $make)
    }};
}

mod accounts;
pub(crate) mod bundle;
pub(crate) mod defaults;
mod extended_attributes;
mod file_errors;
mod file_handle;
mod file_manager;
mod file_names;
mod file_status;
mod gnustep_data;
mod paths;
mod pipe;
mod process_info;
mod property_lists;
mod resources;
mod search_paths;
pub(crate) mod streams;
mod task;
mod trash;
mod volumes;
pub(crate) mod walk;
mod whole_files;

pub use accounts::*;
pub(crate) use bundle::RuledString;
pub use bundle::{NSBundle, NSBundleDidLoadNotification, NSLoadedClasses};
pub use defaults::{
    NSArgumentDomain, NSGlobalDomain, NSRegistrationDomain, NSUserDefaults,
    NSUserDefaultsDidChangeNotification,
};
pub use file_errors::*;
pub use file_handle::*;
pub use file_manager::*;
pub use pipe::*;
pub use process_info::*;
pub use resources::*;
pub use search_paths::*;
pub use streams::{NSInputStream, NSOutputStream, NSStream, NSStreamEvent, NSStreamStatus};
pub use task::*;
pub use whole_files::*;

/// Fills a cell with no lock held, since `make` sends messages. The first result is the one kept.
fn kept<T>(cell: &std::sync::OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let mut made = Some(make());
        cell.get_or_init(|| made.take().expect("a cell is filled once"))
    })
}
