//! Messages. A send starts in the assembly of `arch`, which probes a [`cache`]. From a `miss` it goes
//! through [`lookup`] to [`forward`].

pub mod cache;
pub mod forward;
mod log;
pub mod lookup;
pub(crate) mod miss;
pub mod near_copies;
pub(crate) mod refs;
mod saved;
pub mod trampoline;

use std::fmt;
use std::ptr::NonNull;

pub(crate) use objrun_arch::registers::detect_vectors as cache_init;
pub use saved::SavedMessage;

use crate::object::{Id, Object};
use crate::selector::Sel;

/// The address of a method's code.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Imp(NonNull<()>);

// SAFETY: code is not written.
unsafe impl Send for Imp {}
// SAFETY: as above.
unsafe impl Sync for Imp {}

/// The [`Imp`] of a function.
#[macro_export]
macro_rules! imp {
    ($function:expr) => {
        $crate::Imp::from_ptr($function as *const ()).unwrap()
    };
}

impl Imp {
    #[inline]
    pub const fn from_ptr(code: *const ()) -> Option<Self> {
        match NonNull::new(code.cast_mut()) {
            Some(code) => Some(Self(code)),
            None => None,
        }
    }

    #[inline]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    /// # Safety
    /// The method takes `A` and returns `R`.
    #[inline(always)]
    pub unsafe fn call<A: Parameters, R>(self, receiver: Object, selector: Sel, arguments: A) -> R {
        // SAFETY: the caller's promise.
        objrun_locks::calling_program(|| unsafe { arguments.pass_to(self, receiver, selector) })
    }
}

impl fmt::Pointer for Imp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A tuple of the arguments that follow the receiver and selector.
pub trait Parameters {
    /// # Safety
    /// As for [`Imp::call`].
    unsafe fn pass_to<R>(self, imp: Imp, receiver: Object, selector: Sel) -> R;
}

macro_rules! parameters {
    ($($type:ident $name:ident),*) => {
        impl<$($type),*> Parameters for ($($type,)*) {
            #[inline(always)]
            unsafe fn pass_to<R>(self, imp: Imp, receiver: Object, selector: Sel) -> R {
                type Signature<R, $($type),*> = unsafe extern "C-unwind" fn(Object, Sel, $($type),*) -> R;
                let ($($name,)*) = self;
                // SAFETY: the caller's promise.
                unsafe { std::mem::transmute::<Imp, Signature<R, $($type),*>>(imp)(receiver, selector, $($name),*) }
            }
        }
    };
}

parameters!();
parameters!(A a);
parameters!(A a, B b);
parameters!(A a, B b, C c);

impl Object {
    /// Sends a message. Each use has an indirect call of its own, which predicts better than a
    /// shared `objc_msgSend`.
    ///
    /// # Safety
    /// As for [`Imp::call`], and the result is returned in registers.
    #[inline(always)]
    pub unsafe fn send<A: Parameters, R>(self, selector: Sel, arguments: A) -> R {
        // SAFETY: the caller's promise.
        unsafe { self.target(selector).call(self, selector, arguments) }
    }

    /// What to call for a message.
    #[inline(always)]
    fn target(self, selector: Sel) -> Imp {
        #[inline(never)]
        fn look_up(receiver: Object, selector: Sel) -> Imp {
            crate::object::zombie::stop_if_sent_to_freed(Some(receiver), selector);
            lookup::look_up_imp_or_forward(receiver.class(), selector)
                .unwrap_or_else(forward::forwarding_imp)
        }
        match self.class().0.cache.get(selector) {
            Some(cache::Entry::Ready(target)) => target,
            _ => look_up(self, selector),
        }
    }

    /// Sends a message that takes nothing and returns nothing, such as `release`.
    #[inline(always)]
    pub fn tell(self, selector: Sel) {
        // SAFETY: whatever the method returns in registers is ignored.
        unsafe { self.send(selector, ()) }
    }

    /// Sends one of the runtime's known messages that take nothing and return an object.
    #[inline(always)]
    pub(crate) fn ask(self, selector: Sel) -> Id {
        // SAFETY: these selectors have one signature throughout Objective-C.
        unsafe { self.send(selector, ()) }
    }

    /// Sends one of the runtime's known messages that take one word, or none, and return a `BOOL`.
    #[inline(always)]
    pub(crate) fn ask_whether<A: Parameters>(self, selector: Sel, arguments: A) -> bool {
        // SAFETY: these selectors have one signature throughout Objective-C.
        unsafe { self.send::<A, crate::support::ffi::Bool>(selector, arguments) }.get()
    }

    /// Sends `allocWithZone:`, `copyWithZone:` or the like, with no zone.
    pub(crate) fn ask_with_zone(self, selector: Sel) -> Id {
        // SAFETY: these selectors have one signature throughout Objective-C.
        unsafe { self.send(selector, (0usize,)) }
    }
}
