//! The types that cross into and out of methods, blocks and C functions.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{self, NonNull};

use crate::object::RawId;
use crate::refusal::Callee;
use crate::{Class, Encode, Encoding, ObjectType, Retained, VaList, ffi};

/// An argument or a result.
///
/// # Safety
/// Implement it with [`plain!`](crate::plain).
pub unsafe trait Value: Sized {
    type Raw: Encode + Copy;

    /// With `owned`, a reference to an object goes with it.
    fn into_raw(self, owned: bool) -> Self::Raw;

    /// `None` if it is null and the type does not allow that.
    ///
    /// # Safety
    /// What it points to lasts as long as the result. With `owned`, the caller gives up a reference.
    unsafe fn from_raw(raw: Self::Raw, owned: bool) -> Option<Self>;
}

/// What a slice may hold. A slice crosses as two arguments: a pointer, then a count.
///
/// # Safety
/// Any `Raw` is a valid `Self`, or else they are bytes.
pub unsafe trait Element {
    type Raw: Encode;
}

/// Lets types cross as their bytes: `plain!(NSRange = "{_NSRange=QQ}")`.
///
/// C must lay out and pass what the encoding describes as Rust does the type, for which any bytes
/// must be valid.
#[macro_export]
macro_rules! plain {
    ($($type:ty = $encoding:expr),* $(,)?) => {$(
        $crate::plain!(@value $type = Text($encoding));
        // SAFETY: the macro's condition.
        unsafe impl $crate::Element for $type {
            type Raw = Self;
        }
    )*};
    (@value $type:ty = $kind:ident($encoding:expr)) => {
        // SAFETY: the macro's condition.
        unsafe impl $crate::Encode for $type {
            const ENCODING: $crate::Encoding = $crate::Encoding::$kind($encoding);
        }
        // SAFETY: as above.
        unsafe impl $crate::Value for $type {
            type Raw = Self;

            #[inline(always)]
            fn into_raw(self, _: bool) -> Self {
                self
            }

            #[inline(always)]
            unsafe fn from_raw(raw: Self, _: bool) -> Option<Self> {
                Some(raw)
            }
        }
    };
}

/// A `BOOL`, of which any value but zero is true.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct RawBool(pub(crate) u8);

/// A `const char *`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct RawText(*const c_char);

plain! {
    () = "v", i16 = "s", u16 = "S", i32 = "i", u32 = "I", i64 = "q", u64 = "Q",
    isize = "q", usize = "Q", f32 = "f", f64 = "d",
    RawBool = objrun_arch::target::BOOL_ENCODING, RawText = "r*", Option<Class> = "#",
}
plain!(@value i8 = Character("c"));
plain!(@value u8 = Character("C"));

// SAFETY: it is its own raw type.
unsafe impl Element for i8 {
    type Raw = Self;
}

// SAFETY: they are bytes, which C declares as `void *`.
unsafe impl Element for u8 {
    type Raw = c_void;
}
// SAFETY: a reference or `None` is a pointer or null.
unsafe impl<T: ObjectType> Element for Option<&T> {
    type Raw = T::Raw;
}
// SAFETY: this is clang's encoding, and a list is never made from zeros.
unsafe impl Encode for VaList {
    const ENCODING: Encoding = Encoding::Text(objrun_arch::variadic::ENCODING);
}

/// Implements [`Value`] from the two conversions.
macro_rules! converted {
    (
        [$($generics:tt)*] $type:ty as $raw_type:ty,
        |$value:ident, $owned:pat_param| $into_raw:expr, |$raw:ident| $from_raw:expr $(,)?
    ) => {
        // SAFETY: C has the raw type for it.
        unsafe impl<$($generics)*> $crate::Value for $type {
            type Raw = $raw_type;

            #[inline]
            fn into_raw($value, $owned: bool) -> $raw_type {
                $into_raw
            }

            #[inline]
            unsafe fn from_raw($raw: $raw_type, $owned: bool) -> Option<Self> {
                $from_raw
            }
        }
    };
}

pub(crate) use converted;

converted!([] bool as RawBool, |self, _| RawBool(self.into()), |raw| Some(raw.0 != 0));
converted!([] Class as Option<Class>, |self, _| Some(self), |raw| raw);
converted!([T: Encode] *mut T as Self, |self, _| self, |raw| Some(raw));
converted!([T: Encode] *const T as Self, |self, _| self, |raw| Some(raw));
converted!(
    [] &mut VaList as *mut VaList, |self, _| self,
    // SAFETY: the caller's promise.
    |raw| unsafe { raw.as_mut() },
);
converted!(
    [] & CStr as RawText,
    |self, _| RawText(self.as_ptr()),
    // SAFETY: the caller's promise.
    |raw| (!raw.0.is_null()).then(|| unsafe { CStr::from_ptr(raw.0) }),
);
converted!(
    [] Option<&CStr> as RawText, |self, _| RawText(self.map_or(ptr::null(), CStr::as_ptr)),
    // SAFETY: the caller's promise.
    |raw| Some(unsafe { Value::from_raw(raw, false) }),
);
converted!(
    [T: ObjectType] &T as T::Raw,
    |self, owned| if owned { self.retained().into_raw() } else { RawId::of(self) }.into(),
    // SAFETY: the caller's promise, or else the pool keeps the object.
    |raw| unsafe { if owned { ffi::objc_autorelease(raw.into()) } else { raw.into() }.borrow() },
);
converted!(
    [T: ObjectType] Option<&T> as T::Raw,
    |self, owned| self.map_or(RawId::NIL.into(), |object| object.into_raw(owned)),
    // SAFETY: the caller's promise.
    |raw| Some(unsafe { Value::from_raw(raw, owned) }),
);
converted!(
    [T: ObjectType] Retained<T> as T::Raw,
    |self, owned| {
        let object = Retained::into_raw(self);
        // SAFETY: it is an object. As a tail call, this lets an ARC caller take it without a pool.
        if owned { object } else { unsafe { ffi::objc_autoreleaseReturnValue(object) } }.into()
    },
    // SAFETY: the caller's promise.
    |raw| unsafe {
        let object = match (owned, T::IS_BLOCK) {
            (true, _) => raw.into(),
            (false, true) => ffi::objc_retainBlock(raw.into()),
            (false, false) => ffi::objc_retainAutoreleasedReturnValue(raw.into()),
        };
        (object != RawId::NIL).then(|| Retained::from_raw(object))
    },
);
converted!(
    [T: ObjectType] Option<Retained<T>> as T::Raw,
    |self, owned| self.map_or(RawId::NIL.into(), |object| Value::into_raw(object, owned)),
    // SAFETY: the caller's promise.
    |raw| Some(unsafe { Value::from_raw(raw, owned) }),
);

/// # Safety
/// As for [`Value::from_raw`].
#[inline]
pub unsafe fn argument<T: Value>(raw: T::Raw, callee: Callee) -> T {
    // SAFETY: the caller's promise.
    match unsafe { T::from_raw(raw, false) } {
        Some(value) => value,
        None => callee.refuse("nil argument"),
    }
}

/// # Safety
/// As for [`Value::from_raw`].
#[inline]
pub unsafe fn result<T: Value>(raw: T::Raw, owned: bool, callee: Callee) -> T {
    // SAFETY: the caller's promise.
    match unsafe { T::from_raw(raw, owned) } {
        Some(value) => value,
        None => callee.refuse("returned nil"),
    }
}

/// A C array and its count. Null is allowed for an empty one.
#[inline]
pub fn elements<T: Element>(start: *const T::Raw, count: usize, callee: Callee) -> *mut [T] {
    if count > isize::MAX as usize / size_of::<T>() {
        callee.refuse("count is ridiculous");
    }
    let start = match NonNull::new(start.cast_mut().cast::<T>()) {
        _ if count == 0 => NonNull::dangling(),
        Some(start) => start,
        None => callee.refuse("pointer is NULL but count is not zero"),
    };
    ptr::slice_from_raw_parts_mut(start.as_ptr(), count)
}
