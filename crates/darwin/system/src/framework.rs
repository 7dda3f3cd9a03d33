//! Built-in frameworks: system libraries that cost something to load, and so wait until needed.
//!
//! Nearly every Objective-C program links Foundation, and many use none of it. So a framework
//! passes through three stages, of which only the last runs its code:
//!
//! | Stage | When | Method |
//! |---|---|---|
//! | Asked about | Planning, and `doctor` | [`Framework::exports`] |
//! | Linked | A launch or `dlopen` has mapped an image that links it | [`Framework::link`] |
//! | Loaded | One of its symbols is bound, or the runtime misses a class or method | [`Framework::load`] |
//!
//! To add one, implement the trait and name it in a row of the catalogue.

use std::io;

use objrun_exports::Address;

/// Lists Foundation's symbols, without loading it.
pub type ListSymbols = fn() -> io::Result<Vec<String>>;

/// Symbols are spelled as in C.
pub trait Framework: Sync {
    fn name(&self) -> &'static str;

    /// Whether the name is of a kind that it answers for, whether or not it has that symbol.
    fn covers(&self, symbol: &str) -> bool;

    /// Whether it has a symbol that it covers. This changes nothing.
    ///
    /// A framework that cannot tell before it is loaded or surveyed says yes, and is asked again then.
    fn exports(&self, symbol: &str) -> bool;

    /// Learns which symbols it has, without loading it. One that always knows has nothing to do.
    fn survey(&self, _list: ListSymbols) {}

    /// Readies the process for it, before any code of the image that links it runs. This is where
    /// it registers a [`Supplier`](objrun_libobjc::runtime::Supplier). It may be called again.
    fn link(&self);

    /// Makes its classes and symbols usable, or fails. It has been linked. It may be called again.
    fn load(&self);

    /// `None` until it is loaded.
    fn find(&self, symbol: &str) -> Option<Address>;

    /// Why it could not be loaded, if that was tried.
    fn failure(&self) -> Option<&'static str>;
}
