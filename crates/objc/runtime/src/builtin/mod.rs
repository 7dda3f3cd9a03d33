//! The classes that the runtime itself defines: NSObject, Protocol and the block classes.
//!
//! They are written out as a compiler would write them, and are realized like any others.

mod blocks;
mod ns_object;
mod protocol;

use std::ffi::CStr;

pub use blocks::{GLOBAL_BLOCK, MALLOC_BLOCK, NS_BLOCK, STACK_BLOCK};
pub use ns_object::NS_OBJECT;
pub(crate) use ns_object::{DECLINE_TO_RESOLVE, itself, nothing};
pub use protocol::{NS_OBJECT_PROTOCOL, PROTOCOL};

use crate::class::{Class, RawClass};
use crate::metadata::{ClassRo, MethodList};
use crate::support::ffi::Text;

/// The name that Darwin has for the image that holds these.
pub const IMAGE_NAME: Text = Text::new(c"/usr/lib/libobjc.A.dylib");

pub static CLASSES: &[Class] = &[
    NS_OBJECT,
    PROTOCOL,
    NS_BLOCK,
    STACK_BLOCK,
    MALLOC_BLOCK,
    GLOBAL_BLOCK,
];

/// A [`MethodList`] from lines of `selector, types => function`.
#[macro_export]
macro_rules! methods {
    ($($name:literal, $types:literal $(=> $function:expr)?;)*) => {{
        use $crate::internals::{FixedList, MethodEntry, MethodList};
        use $crate::Text;
        static LIST: FixedList<MethodEntry, { <[&std::ffi::CStr]>::len(&[$($name),*]) }> = FixedList::new([$(
            MethodEntry {
                name: Text::new($name),
                types: Some(Text::new($types)),
                imp: [$(Some($crate::imp!($function)),)? None][0],
            }
        ),*]);
        MethodList::new(LIST.list())
    }};
}

/// The ro of a class that adds no ivars to an instance of `size` bytes.
pub const fn class_ro(name: &'static CStr, size: usize, methods: MethodList) -> ClassRo {
    ClassRo {
        methods,
        ..ClassRo::new(Text::new(name), 0, size_of::<Class>() as u32, size as u32)
    }
}

pub const fn metaclass_ro(name: &'static CStr, methods: MethodList) -> ClassRo {
    let size = size_of::<RawClass>() as u32;
    ClassRo {
        methods,
        ..ClassRo::new(Text::new(name), ClassRo::META, size, size)
    }
}

/// A metaclass under NSObject's. Realization points it at its true superclass.
pub const fn metaclass(ro: &'static ClassRo) -> RawClass {
    let root = Some(Class(&ns_object::METACLASS));
    RawClass::new(root, root, ro)
}
