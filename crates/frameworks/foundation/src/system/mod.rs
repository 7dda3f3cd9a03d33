//! Files, streams, tasks, bundles and defaults.

mod bundle;
mod file_errors;
mod file_manager;
mod file_names;
mod input_stream;
mod output_stream;
mod process_info;
mod stream;
mod user_defaults;
mod whole_files;

pub use bundle::*;
pub use file_errors::*;
pub use file_manager::*;
pub use input_stream::*;
pub use output_stream::*;
pub use process_info::*;
pub use stream::*;
pub use user_defaults::*;
pub use whole_files::*;
