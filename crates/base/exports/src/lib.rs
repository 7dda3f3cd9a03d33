//! Declares the symbols that objrun gives Mach-O programs under Darwin's names.
//!
//! A module lists its symbols once, with [`exports!`]. Binding, link stubs and `objrun doctor` all
//! read that declaration. Names are spelled as in C, without Mach-O's leading underscore.
//!
//! A table is a `match` and one string, not an array of pointers, so it adds no relocation to
//! objrun's own start-up. There are no locks here beyond the host's `dlopen`.

pub mod allocator;
mod text;

use std::ffi::CStr;
use std::ptr::{self, NonNull};

pub use text::Text;

/// The address of a function or variable.
pub type Address = NonNull<()>;

/// The symbols of one module. Made by [`exports!`].
pub struct Table {
    #[doc(hidden)]
    pub names: &'static str,
    #[doc(hidden)]
    pub find: fn(&str) -> *const (),
}

impl Table {
    /// Every declared name.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.names.split_terminator(' ')
    }

    /// The symbol's address, if it is declared here and its host library is installed.
    pub fn find(&self, name: &str) -> Option<Address> {
        NonNull::new((self.find)(name).cast_mut())
    }
}

/// Looks a symbol up in a host library, loading the library on first need. Null if either is absent.
pub fn host_symbol(library: &CStr, name: &CStr) -> *const () {
    let _glibc = objrun_locks::Rank::GlibcLoader.hold();
    // SAFETY: both are C strings, and the handle is never closed, so the address stays valid.
    unsafe {
        let handle = libc::dlopen(library.as_ptr(), libc::RTLD_LAZY);
        if handle.is_null() {
            return ptr::null();
        }
        libc::dlsym(handle, name.as_ptr()).cast()
    }
}

/// Declares a module's symbols as `pub static EXPORTS: Table`. Each group is optional.
///
/// ```
/// extern "C" fn getpagesize() -> i32 { 4096 }
/// objrun_exports::exports! {
///     // The host's own, where types, constants and errors are known to be Darwin's.
///     host(c"libc.so.6"): [strlen, memcpy],
///     // Functions in scope under their Darwin names.
///     own: [getpagesize],
///     // Any other spelling or address. The expression runs when the symbol is bound.
///     named: ["getpagesize$UNIX2003" => getpagesize],
/// }
/// assert!(EXPORTS.find("strlen").is_some() && EXPORTS.find("strcpy").is_none());
/// assert_eq!(EXPORTS.names().count(), 4);
/// ```
#[macro_export]
macro_rules! exports {
    (
        $(host($library:expr): [$($host:ident),* $(,)?],)*
        $(own: [$($own:ident),* $(,)?],)?
        $(named: [$($name:literal => $address:expr),* $(,)?],)?
    ) => {
        pub static EXPORTS: $crate::Table = $crate::Table {
            names: concat!(
                $($(stringify!($host), " ",)*)*
                $($(stringify!($own), " ",)*)?
                $($($name, " ",)*)?
            ),
            find: |name| match name {
                $($(stringify!($host) => $crate::host_symbol($library, $crate::c_name!($host)),)*)*
                $($(stringify!($own) => $own as *const (),)*)?
                $($($name => $address as *const (),)*)?
                _ => ::std::ptr::null(),
            },
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! c_name {
    ($name:ident) => {
        const {
            match ::std::ffi::CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes())
            {
                Ok(name) => name,
                Err(_) => unreachable!(),
            }
        }
    };
}
