//! Reports what a launch does, without running it.
//!
//! ```text
//! input --> analysis --> report --> baseline --> render
//! ```
//!
//! [`Input`] finds the images of a file, bundle or archive. [`explain`] has them planned exactly
//! as `objrun run` would, and adds what the Objective-C runtime would make of that plan.

#![forbid(unsafe_code)]

mod analysis;
mod baseline;
mod command;
mod error;
mod input;
mod limits;
pub mod render;
pub mod report;

pub use analysis::explain;
pub use baseline::Baseline;
pub use command::{Args, run};
pub use error::Error;
pub use input::{Choice, Input};
pub use report::{Changes, Item};
