//! What a framework is written on: Objective-C's classes, messages and blocks, in Rust.
//!
//! The macros write the metadata that clang would, into the same sections. So a framework is an
//! ordinary native library, and knows the runtime only by its C functions.
//!
//! ```ignore
//! #[class(NSObject, NSCopying)]
//! pub struct Counter {
//!     total: Cell<usize>,
//!     #[property(copy)]
//!     name: Property<Option<Retained<NSString>>>,
//! }
//!
//! #[methods]
//! impl Counter {
//!     /// `-add:times:`
//!     pub fn add_times(&self, amount: usize, times: usize) -> usize {
//!         let total = &self.ivars().total;
//!         total.set(total.get() + amount * times);
//!         total.get()
//!     }
//! }
//!
//! // This sends the message, so a subclass's override or a swizzle takes effect.
//! Counter::new().add_times(2, 21);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Declare a class, its methods, a protocol, a block type or a C function | [`class`], [`methods`], [`protocol`], [`block`], [`function`] |
//! | Borrow an object, own one, or watch one | `&T`, [`Retained`], [`Weak`] |
//! | Keep a value that any thread may set | [`Property`] |
//! | Pass a type of your own, or a pointer to be filled | [`plain!`], [`Out`] |
//! | Make an object with no memory of its own | [`Permanent`], [`tagged`] |
//!
//! # What is promised, and by whom
//!
//! A reference to a class's type says only which messages the object should answer, as in
//! Objective-C. It may be a proxy, a mock or a mistake, so casts are free and `ivars()` checks the
//! real class. That a method of a given name has the declared types, that a pointer from C is valid,
//! and that threads share only what is documented as thread-safe, are the calling program's promises.
//!
//! An exception unwinds through Rust frames and runs their destructors. Nothing here holds a lock
//! while it sends any message but `retain`.

extern crate self as objrun_interface;

mod blocks;
mod class_type;
mod encoding;
pub mod ffi;
mod metadata;
mod object;
mod out;
mod property;
mod references;
mod refusal;
mod root;
mod send;
pub mod tagged;
mod value;

pub use class_type::{Class, ClassType, Declared, Permanent};
pub use encoding::{Encode, Encoding, text_of};
pub use metadata::Protocol;
pub use object::{AnyObject, NSObject, ObjectType, autoreleasepool, catch, throw};
pub use objrun_arch::variadic::{VaList, VaListParameter};
pub use objrun_interface_macros::{block, class, function, messages, methods, protocol};
pub use out::{ErrorObject, Out, OutSlot};
pub use property::Property;
pub use references::{Constant, Id, Retained, Weak};
pub use root::{NSObjectProtocol, RootMessages};
pub use send::{Sel, Zone};
pub use value::{Element, Value};

/// The `...` of a method or function, as its last parameter. The rest must be integers or pointers,
/// or else `double`s if the list holds no floating-point value.
pub type Variadic<'a> = VaListParameter<'a>;

/// Runs a function once the library's classes are known, before any code that links it.
#[macro_export]
macro_rules! on_load {
    ($function:path) => {
        const _: () = {
            extern "C-unwind" fn constructor() {
                $function()
            }
            #[used]
            #[unsafe(link_section = ".init_array")]
            static CONSTRUCTOR: extern "C-unwind" fn() = constructor;
        };
    };
}

/// What the macros expand to.
#[doc(hidden)]
pub mod expansion {
    pub use objrun_arch::variadic;

    pub use crate::blocks::*;
    pub use crate::class_type::{class_at, ivars, ivars_offset};
    pub use crate::encoding::Signature;
    pub use crate::metadata::*;
    pub use crate::object::{RawBlock, RawId};
    pub use crate::out::Fallible;
    pub use crate::property::Keep;
    pub use crate::refusal::{Callee, is_abstract};
    pub use crate::send::{LazySel, RawArguments, RawSel, Super};
    pub use crate::value::{argument, elements, result};
}
