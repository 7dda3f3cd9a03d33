//! The types that cross into and out of methods, and the encodings that describe them.

use std::any::type_name;
use std::ffi::{c_char, c_void};

use super::references::{AnyObject, ObjectType, Retained, borrow, handle};
use crate::class::Class;
use crate::fatal;
use crate::object::{Id, arc};
use crate::protocol::Protocol;
use crate::selector::{Sel, SelRef};
use crate::support::ffi::{Bool, Text};

/// An argument or a result. Implement [`Plain`], not this.
///
/// # Safety
/// C passes what `ENCODING` describes as it does a `Raw`.
pub unsafe trait Value {
    const ENCODING: &'static str;
    type Raw: Copy;
    /// This type, with whatever it borrows lasting for `'a`.
    type For<'a>;

    /// With `retained`, a reference to an object goes with it.
    fn to_raw(value: Self::For<'_>, retained: bool) -> Self::Raw;

    /// # Safety
    /// An object lives for `'a`. With `retained`, the caller gives up a reference to it.
    unsafe fn from_raw<'a>(raw: Self::Raw, retained: bool) -> Self::For<'a>;
}

/// A type that crosses as its bytes, such as a `#[repr(C)]` structure.
///
/// # Safety
/// C passes what `ENCODING` describes as it does this type, for which any such value is valid.
pub unsafe trait Plain: Copy + 'static {
    const ENCODING: &'static str;
}

// SAFETY: `Plain` promises it.
unsafe impl<T: Plain> Value for T {
    const ENCODING: &'static str = <T as Plain>::ENCODING;
    type Raw = T;
    type For<'a> = T;

    #[inline(always)]
    fn to_raw(value: T, _: bool) -> T {
        value
    }

    #[inline(always)]
    unsafe fn from_raw<'a>(raw: T, _: bool) -> Self::For<'a> {
        raw
    }
}

macro_rules! plain {
    ($($type:ty = $encoding:literal),* $(,)?) => {$(
        // SAFETY: clang gives this encoding to the same type in C.
        unsafe impl Plain for $type {
            const ENCODING: &'static str = $encoding;
        }
    )*};
}

plain! {
    () = "v", i8 = "c", u8 = "C", i16 = "s", u16 = "S", i32 = "i", u32 = "I", i64 = "q", u64 = "Q",
    isize = "q", usize = "Q", f32 = "f", f64 = "d",
    *mut c_void = "^v", *const c_void = "r^v", *mut c_char = "*", Option<Text> = "r*",
    Option<Class> = "#", Option<Protocol> = "@",
}

/// Implements [`Value`] from the two conversions.
macro_rules! converted {
    (
        [$($generics:tt)*] $type:ty, $borrowing:ty, $encoding:literal, $raw_type:ty,
        |$value:ident, $retained:pat_param| $to_raw:expr, |$raw:ident| $from_raw:expr $(,)?
    ) => {
        // SAFETY: clang gives this encoding to the raw type.
        unsafe impl<$($generics)*> Value for $type {
            const ENCODING: &'static str = $encoding;
            type Raw = $raw_type;
            type For<'a> = $borrowing;

            #[inline(always)]
            fn to_raw($value: Self::For<'_>, $retained: bool) -> $raw_type {
                $to_raw
            }

            #[inline(always)]
            unsafe fn from_raw<'a>($raw: $raw_type, $retained: bool) -> Self::For<'a> {
                $from_raw
            }
        }
    };
}

converted!([] bool, bool, "c", Bool, |value, _| value.into(), |raw| raw.get());
converted!([] Option<Sel>, Option<Sel>, ":", SelRef, |value, _| value.into(), |raw| raw.get());
converted!(
    [O: ObjectType] Option<&O>, Option<&'a O>, "@", Id,
    |value, retained| if retained { arc::retain(value.map(handle)) } else { value.map(handle) },
    // SAFETY: the caller's promise, or else the pool keeps the object.
    |raw| unsafe { checked(if retained { arc::autorelease(raw) } else { raw }) },
);
converted!(
    [O: ObjectType] Option<Retained<O>>, Option<Retained<O>>, "@", Id,
    |value, retained| {
        let object = value.map(Retained::into_raw);
        if retained { object } else { arc::autorelease(object) }
    },
    // SAFETY: the caller's promise.
    |raw| unsafe {
        let object = checked::<O>(raw)?;
        Some(if retained { Retained::from_raw(handle(object)) } else { Retained::new(object) })
    },
);
converted!(
    [O: ObjectType] Retained<O>, Retained<O>, "@", Id,
    |value, retained| <Option<Self>>::to_raw(Some(value), retained),
    // SAFETY: the caller's promise.
    |raw| unsafe { <Option<Self>>::from_raw(raw, retained) }.unwrap_or_else(|| refuse::<O>(None)),
);

/// Objective-C's static types promise nothing, so an object's class is checked on its way in.
///
/// # Safety
/// The object lives for `'a`.
#[inline(always)]
unsafe fn checked<'a, O: ObjectType>(object: Id) -> Option<&'a O> {
    // SAFETY: the caller's promise.
    let any = unsafe { borrow::<AnyObject>(object?) };
    Some(any.downcast().unwrap_or_else(|| refuse::<O>(object)))
}

#[cold]
fn refuse<O>(object: Id) -> ! {
    let wanted = type_name::<O>();
    match object {
        Some(object) => fatal!("{object:p} of class {} is not a {wanted}", object.class()),
        None => fatal!("nil is not a {wanted}"),
    }
}

/// A method's type encoding, as clang writes it: each type, then its offset in an imagined frame.
pub(super) struct Signature {
    bytes: [u8; 192],
    length: usize,
}

impl Signature {
    /// Each argument is its encoding and its size.
    pub const fn new(result: &str, arguments: &[(&str, usize)]) -> Self {
        const fn frame_size(mut arguments: &[(&str, usize)]) -> usize {
            let mut size = 2 * size_of::<usize>();
            while let [(_, each), rest @ ..] = arguments {
                size += if *each < size_of::<i32>() {
                    size_of::<i32>()
                } else {
                    *each
                };
                arguments = rest;
            }
            size
        }
        let mut signature = Self {
            bytes: [0; _],
            length: 0,
        };
        signature.add(result, frame_size(arguments));
        signature.add("@", 0);
        signature.add(":", size_of::<usize>());
        let mut index = 0;
        while index < arguments.len() {
            signature.add(arguments[index].0, frame_size(arguments.split_at(index).0));
            index += 1;
        }
        assert!(
            signature.length < signature.bytes.len(),
            "the encoding is too long"
        );
        signature
    }

    const fn add(&mut self, encoding: &str, number: usize) {
        let (_, free) = self.bytes.split_at_mut(self.length);
        (free.split_at_mut(encoding.len()).0).copy_from_slice(encoding.as_bytes());
        self.length += encoding.len();
        self.add_number(number);
    }

    const fn add_number(&mut self, number: usize) {
        if number >= 10 {
            self.add_number(number / 10);
        }
        self.bytes[self.length] = b'0' + (number % 10) as u8;
        self.length += 1;
    }

    pub const fn text(&'static self) -> Option<Text> {
        // SAFETY: the bytes last, and end in a zero.
        unsafe { Text::from_ptr(self.bytes.as_ptr().cast()) }
    }
}

/// Calls `$each` with the type parameters and names for every number of arguments that is served.
macro_rules! for_each_arity {
    ($each:ident) => {
        $each!();
        $each!(A a);
        $each!(A a, B b);
        $each!(A a, B b, C c);
        $each!(A a, B b, C c, D d);
        $each!(A a, B b, C c, D d, E e);
        $each!(A a, B b, C c, D d, E e, G g);
        $each!(A a, B b, C c, D d, E e, G g, H h);
        $each!(A a, B b, C c, D d, E e, G g, H h, I i);
        $each!(A a, B b, C c, D d, E e, G g, H h, I i, J j);
    };
}

pub(crate) use for_each_arity;
