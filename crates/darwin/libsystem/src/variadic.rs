//! `<stdarg.h>`: a variadic function's arguments, as this crate's pointers.

pub use objrun_arch::variadic::VaList as Arguments;

use crate::pointer::{Ptr, Text};

pub trait PointerArguments {
    fn pointer<T>(&mut self) -> Ptr<T>;

    fn text(&mut self) -> Text {
        self.pointer().text()
    }
}

impl PointerArguments for Arguments {
    fn pointer<T>(&mut self) -> Ptr<T> {
        // SAFETY: only a C caller makes a list, so this is one of its pointer arguments.
        unsafe { Ptr::from_word(self.word()) }
    }
}
