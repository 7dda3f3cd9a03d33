//! The exceptions that a method raises before its body runs, or for want of one.

use std::ffi::{CStr, CString};
use std::fmt;

use crate::object::RawId;
use crate::{AnyObject, Class, Sel, sel};

/// Who was called, for a message about it.
#[derive(Clone, Copy)]
pub enum Callee {
    Method(RawId, Sel),
    Function(&'static &'static str),
}

impl Callee {
    #[cold]
    pub fn refuse(self, reason: &str) -> ! {
        match self {
            Self::Function(name) => refuse(format_args!("*** {name}: {reason}")),
            Self::Method(receiver, selector) => {
                // SAFETY: a method's receiver is an object.
                let class = unsafe { crate::ffi::object_getClass(receiver) };
                let sign = if class.is_metaclass() { '+' } else { '-' };
                refuse(format_args!("*** {sign}[{class} {selector}]: {reason}"))
            }
        }
    }
}

/// The body of a method that a subclass must have.
#[cold]
pub fn is_abstract(receiver: &AnyObject, selector: Sel) -> ! {
    let class = receiver.real_class();
    let sign = if class.is_metaclass() { '+' } else { '-' };
    refuse(format_args!(
        "*** {sign}{selector} only defined for abstract class.  Define {sign}[{class} {selector}]!"
    ))
}

/// Has Foundation raise `NSInvalidArgumentException`.
#[cold]
pub(crate) fn refuse(reason: fmt::Arguments) -> ! {
    let reason = CString::new(reason.to_string()).unwrap_or_default();
    if let Some(class) = Class::named(c"NSException") {
        // SAFETY: this is the method's type.
        unsafe { class.send::<()>(sel!(c"_raiseInvalidArgument:"), (&*reason as &CStr,)) };
    }
    eprintln!("{}", reason.to_string_lossy());
    std::process::abort()
}
