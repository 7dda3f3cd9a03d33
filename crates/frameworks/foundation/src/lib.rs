//! Foundation and CoreFoundation, with Apple's behaviour. It is built as `libFoundation.so`, a native
//! library that serves Mach-O programs too.
//!
//! Each class has a file under its own name, and is written with [`objrun_interface`]. Its header is
//! in `include/frameworks`.

#[macro_use]
mod declaring;

pub mod cf;
pub mod collections;
pub mod concurrency;
pub mod locale;
pub mod objects;
pub mod predicates;
pub mod program;
pub mod rich_text;
pub mod serialization;
pub mod system;
pub mod text;
pub mod values;

/// What every file here uses, as `<Foundation/Foundation.h>` is for a program.
pub mod prelude {
    pub use std::cell::Cell;

    pub use objrun_interface::{
        AnyObject, Class, ClassType, Constant, Declared, Id, NSObject, NSObjectProtocol,
        ObjectType, Out, OutSlot, Permanent, Property, Retained, RootMessages, Sel, VaList,
        VaListParameter, Variadic, Weak, Zone, autoreleasepool, block, class, function, messages,
        methods, on_load, plain, protocol, sel,
    };

    pub use crate::cf::base::*;
    pub use crate::collections::*;
    pub use crate::concurrency::*;
    pub use crate::locale::*;
    pub use crate::objects::*;
    pub use crate::predicates::*;
    pub use crate::rich_text::*;
    pub use crate::serialization::*;
    pub use crate::system::*;
    pub use crate::text::*;
    pub use crate::values::*;

    pub type Result<T, E = Retained<NSError>> = std::result::Result<T, E>;
}
