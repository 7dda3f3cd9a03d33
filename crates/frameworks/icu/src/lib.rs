//! The host's ICU, loaded at first use, behind safe types.
//!
//! Nothing of ICU is needed to build. A module declares the C functions that it calls with
//! `functions!`, and wraps each of ICU's objects in a `Handle`. Those objects are not
//! thread-safe, so a handle is `Send` and not `Sync`: its owner locks it.

pub mod breaks;
pub mod calendar;
mod calls;
pub mod case;
pub mod collation;
pub mod conversion;
pub mod date_format;
pub mod idna;
mod library;
pub mod locale;
pub mod number_format;
pub mod phrases;
pub mod plurals;
pub mod regex;
pub mod transliteration;

pub use calls::{Error, Result};
pub use library::version;
