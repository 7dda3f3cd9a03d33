//! The types that an unwinder shares with each language's runtime, as `<unwind.h>` declares them.

use std::ffi::{c_int, c_void};
use std::ops::BitOr;

use crate::Context;

/// `_Unwind_Reason_Code`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Reason(c_int);

impl Reason {
    pub const NONE: Self = Self(0);
    pub const FOREIGN_EXCEPTION_CAUGHT: Self = Self(1);
    pub const FATAL_PHASE2_ERROR: Self = Self(2);
    pub const FATAL_PHASE1_ERROR: Self = Self(3);
    pub const END_OF_STACK: Self = Self(5);
    pub const HANDLER_FOUND: Self = Self(6);
    pub const INSTALL_CONTEXT: Self = Self(7);
    pub const CONTINUE_UNWIND: Self = Self(8);
}

/// `_Unwind_Action`: what a personality routine is asked to do.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Actions(c_int);

impl Actions {
    pub const SEARCH_PHASE: Self = Self(1);
    pub const CLEANUP_PHASE: Self = Self(2);
    pub const HANDLER_FRAME: Self = Self(4);
    pub const FORCE_UNWIND: Self = Self(8);
    pub const END_OF_STACK: Self = Self(16);

    /// Whether any of these is asked for.
    #[inline]
    pub fn has(self, actions: Self) -> bool {
        self.0 & actions.0 != 0
    }
}

impl BitOr for Actions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The version of the ABI, which personality routines check.
pub(crate) const VERSION: c_int = 1;

/// A language's routine that decides what one of its frames does with an exception.
pub type Personality =
    unsafe extern "C-unwind" fn(c_int, Actions, u64, *mut Exception, *mut Context) -> Reason;

/// The routine that ends a forced unwind, by jumping out of it.
pub(crate) type Stop = unsafe extern "C-unwind" fn(
    c_int,
    Actions,
    u64,
    *mut Exception,
    *mut Context,
    *mut c_void,
) -> Reason;

/// `_Unwind_Exception`.
#[repr(C, align(16))]
pub struct Exception {
    /// Eight characters that name the thrower's vendor and language.
    pub class: u64,
    pub(crate) delete: Option<unsafe extern "C-unwind" fn(Reason, *mut Exception)>,
    /// Set in a forced unwind, and never when a handler receives any other exception.
    pub(crate) stop: Option<Stop>,
    /// The argument of `stop`, or else the [identity](Context::identity) of the handler's frame.
    pub(crate) target: usize,
}

impl Exception {
    pub fn new(class: u64, delete: unsafe extern "C-unwind" fn(Reason, *mut Exception)) -> Self {
        Self {
            class,
            delete: Some(delete),
            stop: None,
            target: 0,
        }
    }

    /// Whether this is a thread's exit or cancellation, which no handler may end.
    pub fn is_forced(&self) -> bool {
        self.stop.is_some()
    }
}
