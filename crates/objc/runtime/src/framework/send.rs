//! Messages whose types are declared once, so that sending them is safe.

use std::ffi::CStr;
use std::marker::PhantomData;

use super::family::{Family, check_arity};
use super::references::{AnyObject, handle};
use super::values::{Value, for_each_arity};
use crate::message::Parameters;
use crate::object::arc;
use crate::selector::Sel;
use crate::support::ffi::Text;
use crate::support::slot::Slot;

/// A selector with the tuple of its arguments and its result. Keep it in a `static`: it is
/// registered at its first use.
pub struct Message<A, R> {
    name: &'static CStr,
    family: Family,
    selector: Slot<Option<Sel>>,
    types: PhantomData<fn(A) -> R>,
}

/// A tuple of [`Value`]s.
pub trait Values {
    const COUNT: usize;
    type Raw: Parameters;
    type For<'a>;

    fn to_raw(values: Self::For<'_>) -> Self::Raw;
}

macro_rules! values {
    ($($type:ident $name:ident),*) => {
        impl<$($type: Value),*> Values for ($($type,)*) {
            const COUNT: usize = <[&str]>::len(&[$(stringify!($name)),*]);
            type Raw = ($($type::Raw,)*);
            type For<'a> = ($($type::For<'a>,)*);

            #[inline(always)]
            #[allow(clippy::unused_unit, reason = "the empty tuple is one case of many")]
            fn to_raw(($($name,)*): Self::For<'_>) -> Self::Raw {
                ($($type::to_raw($name, false),)*)
            }
        }
    };
}

for_each_arity!(values);

impl<A: Values, R: Value> Message<A, R> {
    /// # Safety
    /// Every method of this name that will be sent it has these types. A borrowed result lives as
    /// long as its receiver.
    pub const unsafe fn new(name: &'static CStr) -> Self {
        check_arity(name, A::COUNT);
        Self {
            name,
            family: Family::of(name, R::ENCODING),
            selector: Slot::new(None),
            types: PhantomData,
        }
    }

    #[inline(always)]
    pub fn selector(&self) -> Sel {
        #[cold]
        fn register(name: &'static CStr, selector: &Slot<Option<Sel>>) -> Sel {
            let registered = Sel::register(Text::new(name));
            selector.set(Some(registered));
            registered
        }
        (self.selector.get()).unwrap_or_else(|| register(self.name, &self.selector))
    }

    #[inline(always)]
    pub fn send<'a>(&self, receiver: &'a AnyObject, arguments: A::For<'_>) -> R::For<'a> {
        let (receiver, selector) = (handle(receiver), self.selector());
        if matches!(self.family, Family::Init) {
            arc::retain(Some(receiver));
        }
        // SAFETY: the promise that was made to `new`.
        unsafe {
            let target = receiver.target(selector, R::ENCODING.as_bytes());
            let result = target.call(receiver, selector, A::to_raw(arguments));
            R::from_raw(result, !matches!(self.family, Family::None))
        }
    }
}
