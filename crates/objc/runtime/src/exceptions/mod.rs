//! `@throw`, `@catch` and `@finally`.
//!
//! On a Mac an Objective-C exception is a C++ exception, whose type is a [`TypeInfo`]. So it is
//! here when the program has a C++ library ([`cxx`]), and the two languages then mix freely. But
//! the runtime links no such library, so without one it throws the same record by itself.
//!
//! There are no locks. An exception belongs to its thread, and each hook is one atomic word.

pub(crate) mod barrier;
mod catching;
mod cxx;
mod frame_handlers;
mod personality;
mod terminate;
mod thrown;
mod type_info;

use crate::object::Id;
use crate::support::slot::Slot;

pub(crate) use cxx::{exception_init, find_host_cxx};
pub use type_info::TypeInfo;

type Preprocessor = extern "C-unwind" fn(Id) -> Id;

static PREPROCESSOR: Slot<Option<Preprocessor>> = Slot::new(None);

/// Sets a hook, and returns the function that was in effect. None stands for `default`.
fn replace_hook<F: Copy>(hook: &Slot<Option<F>>, new: Option<F>, default: F) -> F {
    hook.replace(new).unwrap_or(default)
}

#[unsafe(no_mangle)]
extern "C" fn objc_setExceptionPreprocessor(new: Option<Preprocessor>) -> Preprocessor {
    extern "C-unwind" fn unchanged(object: Id) -> Id {
        object
    }
    replace_hook(&PREPROCESSOR, new, unchanged)
}

/// Both Apple's and GCC's compilers turn `@throw` into this.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_exception_throw(object: Id) -> ! {
    let object = PREPROCESSOR
        .get()
        .map_or(object, |preprocess| preprocess(object));
    thrown::throw(object)
}
