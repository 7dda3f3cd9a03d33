//! Selectors, and sending a message.

use std::ffi::{CStr, c_char, c_void};
use std::fmt;
use std::mem::transmute;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use crate::blocks::code_of;
use crate::encoding::for_each_arity;
use crate::object::RawId;
use crate::refusal::Callee;
use crate::value::{converted, result};
use crate::{AnyObject, Class, Value, ffi, plain};

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sel(NonNull<c_char>);

pub type RawSel = Option<Sel>;

// SAFETY: it is a name that never changes.
unsafe impl Send for Sel {}
// SAFETY: as above.
unsafe impl Sync for Sel {}

/// An `NSZone *`. There are no zones.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct Zone(pub usize);

plain!(RawSel = ":", Zone = "^{_NSZone=}");
converted!([] Sel as RawSel, |self, _| Some(self), |raw| raw);

impl Sel {
    pub fn named(name: &CStr) -> Self {
        // SAFETY: the name is a C string.
        unsafe { ffi::sel_registerName(name.as_ptr()) }
    }

    pub fn name(self) -> &'static CStr {
        // SAFETY: a selector's name is a C string that is never freed.
        unsafe { CStr::from_ptr(ffi::sel_getName(self)) }
    }
}

impl fmt::Display for Sel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.name().to_string_lossy())
    }
}

/// `@selector`: `sel!(c"compare:")`.
#[macro_export]
macro_rules! sel {
    ($name:expr) => {{
        static SELECTOR: $crate::expansion::LazySel = $crate::expansion::LazySel::new();
        SELECTOR.get($name)
    }};
}

/// A selector that is registered at its first use, so that a launch pays for none.
#[derive(Default)]
pub struct LazySel(AtomicPtr<c_char>);

impl LazySel {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    #[inline]
    pub fn get(&self, name: &'static CStr) -> Sel {
        match NonNull::new(self.0.load(Acquire)) {
            Some(registered) => Sel(registered),
            None => self.register(name),
        }
    }

    #[cold]
    fn register(&self, name: &CStr) -> Sel {
        let selector = Sel::named(name);
        self.0.store(selector.0.as_ptr(), Release);
        selector
    }
}

/// The receiver of a message to `super`, and the class whose method sends it.
#[repr(C)]
pub struct Super(pub RawId, pub Class);

/// A tuple of the raw arguments that follow the receiver and selector.
pub trait RawArguments: Sized {
    /// # Safety
    /// The function takes a pointer, a selector and these, and returns `R`.
    unsafe fn pass<R>(self, function: *const (), first: *const c_void, selector: Sel) -> R;

    /// # Safety
    /// It is a block that takes these and returns `R`.
    unsafe fn call_block<R>(self, block: RawId) -> R;

    /// # Safety
    /// The receiver is an object, whose method takes these and returns `R`.
    #[inline]
    unsafe fn send<R>(self, receiver: RawId, selector: Sel) -> R {
        let function = send_for::<R>(ffi::objc_msgSend, ffi::objc_msgSend_stret);
        // SAFETY: the caller's promise.
        unsafe { self.pass(function, receiver.0, selector) }
    }

    /// # Safety
    /// As for [`RawArguments::send`].
    #[inline]
    unsafe fn send_super<R>(self, receiver: Super, selector: Sel) -> R {
        let function = send_for::<R>(ffi::objc_msgSendSuper2, ffi::objc_msgSendSuper2_stret);
        // SAFETY: the caller's promise.
        unsafe { self.pass(function, (&raw const receiver).cast(), selector) }
    }
}

type SendFunction = unsafe extern "C-unwind" fn();

#[inline(always)]
fn send_for<R>(usual: SendFunction, stret: SendFunction) -> *const () {
    match objrun_arch::target::result_displaces_receiver(size_of::<R>()) {
        true => stret as _,
        false => usual as _,
    }
}

/// A tuple of [`Value`]s.
pub trait Arguments {
    type Raw: RawArguments;

    fn into_raw(self) -> Self::Raw;
}

macro_rules! arguments {
    ($($type:ident $name:ident),*) => {
        impl<$($type),*> RawArguments for ($($type,)*) {
            #[inline]
            unsafe fn pass<R>(self, function: *const (), first: *const c_void, selector: Sel) -> R {
                type Function<R, $($type),*> =
                    unsafe extern "C-unwind" fn(*const c_void, Sel, $($type),*) -> R;
                let ($($name,)*) = self;
                // SAFETY: the caller's promise.
                unsafe { transmute::<*const (), Function<R, $($type),*>>(function)(first, selector, $($name),*) }
            }

            #[inline]
            unsafe fn call_block<R>(self, block: RawId) -> R {
                type Function<R, $($type),*> = unsafe extern "C-unwind" fn(RawId, $($type),*) -> R;
                let ($($name,)*) = self;
                // SAFETY: the caller's promise.
                unsafe { transmute::<*const (), Function<R, $($type),*>>(code_of(block))(block, $($name),*) }
            }
        }

        impl<$($type: Value),*> Arguments for ($($type,)*) {
            type Raw = ($($type::Raw,)*);

            #[inline]
            #[allow(clippy::unused_unit, reason = "the empty tuple is one case of many")]
            fn into_raw(self) -> Self::Raw {
                let ($($name,)*) = self;
                ($($name.into_raw(false),)*)
            }
        }
    };
}

for_each_arity!(arguments);

impl AnyObject {
    /// Sends a message that is chosen at run time, whose result the caller does not own.
    ///
    /// # Safety
    /// The method takes these arguments and returns `R`.
    #[inline]
    pub unsafe fn send<R: Value>(&self, selector: Sel, arguments: impl Arguments) -> R {
        let receiver = RawId::of(self);
        // SAFETY: the caller's promise.
        unsafe {
            let raw = arguments.into_raw().send(receiver, selector);
            result(raw, false, Callee::Method(receiver, selector))
        }
    }

    /// Sends a selector that the program gave with its target. Any result is ignored.
    #[inline]
    pub fn send_action(&self, action: Sel, argument: Option<&AnyObject>) {
        // SAFETY: an action takes one object or none, and returns nothing in memory.
        unsafe { self.send(action, (argument,)) }
    }
}
