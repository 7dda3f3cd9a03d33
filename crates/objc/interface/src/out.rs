//! Results that leave through a pointer: `BOOL *stop`, `NSError **error` and their kin.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::object::RawId;
use crate::value::{RawBool, converted};
use crate::{ClassType, ObjectType, Retained, Value};

/// A pointer, perhaps null, to a caller's variable.
#[repr(transparent)]
pub struct Out<'a, T: Value>(*mut T::Raw, PhantomData<&'a ()>);

impl<T: Value> Clone for Out<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Value> Copy for Out<'_, T> {}

converted!(
    [T: Value] Out<'_, T> as *mut T::Raw, |self, _| self.0, |raw| Some(Self(raw, PhantomData)),
);

impl<T: Value> Out<'_, T> {
    pub const NONE: Self = Self(std::ptr::null_mut(), PhantomData);

    #[inline]
    pub fn is_wanted(self) -> bool {
        !self.0.is_null()
    }

    /// An object is autoreleased.
    #[inline]
    pub fn set(self, value: T) {
        self.write(value, false);
    }

    /// The caller owns an object, as after one of CoreFoundation's functions.
    #[inline]
    pub fn give(self, value: T) {
        self.write(value, true);
    }

    #[inline]
    fn write(self, value: T, owned: bool) {
        if self.is_wanted() {
            // SAFETY: the variable lasts as long as this does.
            unsafe { self.0.write(value.into_raw(owned)) };
        }
    }

    /// What is there, for a variable that the caller must have set.
    #[inline]
    pub fn get(self) -> Option<T> {
        // SAFETY: as in `write`.
        unsafe { T::from_raw(*self.0.as_ref()?, false) }
    }
}

/// A variable to pass as an [`Out`]. It starts as zero, and does not keep an object alive.
pub struct OutSlot<T: Value>(Cell<T::Raw>);

impl<T: Value> Default for OutSlot<T> {
    #[inline]
    fn default() -> Self {
        // SAFETY: all zeros are a value of any raw type.
        Self(Cell::new(unsafe { std::mem::zeroed() }))
    }
}

impl<T: Value> OutSlot<T> {
    #[inline]
    pub fn out(&self) -> Out<'_, T> {
        Out(self.0.as_ptr(), PhantomData)
    }

    /// # Panics
    /// If it is null and `T` is not an `Option`.
    #[inline]
    pub fn get(&self) -> T {
        self.out().get().expect("the type allows null")
    }
}

/// The class of the `Err` in a method's `Result`.
pub trait ErrorObject: ClassType {
    /// Stands for the error of a method that fails and gives none.
    fn unknown() -> Retained<Self>;
}

/// The `Ok` of a method's `Result`. Failure is NO, nil or zero.
pub trait Outcome: Sized {
    type Value: Value;

    fn into_value(this: Option<Self>) -> Self::Value;
    fn from_value(value: Self::Value, has_error: bool) -> Option<Self>;
}

macro_rules! outcome {
    (
        [$($generics:tt)*] $type:ty as $value_type:ty,
        |$this:ident| $into_value:expr, |$value:ident, $has_error:pat_param| $from_value:expr
    ) => {
        impl<$($generics)*> Outcome for $type {
            type Value = $value_type;

            #[inline]
            fn into_value($this: Option<Self>) -> $value_type {
                $into_value
            }

            #[inline]
            fn from_value($value: $value_type, $has_error: bool) -> Option<Self> {
                $from_value
            }
        }
    };
}

outcome!(
    []() as RawBool,
    |this| RawBool(this.is_some().into()),
    |value, _| (value.0 != 0).then_some(())
);
outcome!([T: ObjectType] Retained<T> as Option<Self>, |this| this, |value, _| value);
outcome!(
    [T: ObjectType] Option<Retained<T>> as Self, |this| this.flatten(),
    |value, has_error| (value.is_some() || !has_error).then_some(value)
);
outcome!(
    [] isize as Self, |this| this.unwrap_or(0),
    |value, has_error| (value != 0 || !has_error).then_some(value)
);

/// A `Result`, whose error crosses through one more argument.
pub trait Fallible {
    type Raw: Copy;

    /// `owned` is for the result and for the error.
    ///
    /// # Safety
    /// `error` is null or a variable.
    unsafe fn into_raw(self, owned: [bool; 2], error: *mut RawId) -> Self::Raw;

    /// # Safety
    /// As for [`Value::from_raw`]. If the call failed, `error` is nil or an object.
    unsafe fn from_raw(raw: Self::Raw, owned: bool, error: RawId) -> Self;
}

impl<T: Outcome, E: ErrorObject> Fallible for Result<T, Retained<E>> {
    type Raw = <T::Value as Value>::Raw;

    #[inline]
    unsafe fn into_raw(self, owned: [bool; 2], error: *mut RawId) -> Self::Raw {
        let out = Out::<Retained<E>>(error, PhantomData);
        let outcome = self.map_err(|failure| out.write(failure, owned[1])).ok();
        T::into_value(outcome).into_raw(owned[0])
    }

    #[inline]
    unsafe fn from_raw(raw: Self::Raw, owned: bool, error: RawId) -> Self {
        // SAFETY: the caller's promise.
        let value = unsafe { Value::from_raw(raw, owned) };
        let outcome = value.and_then(|value| T::from_value(value, error != RawId::NIL));
        // SAFETY: as above.
        outcome.ok_or_else(|| unsafe { error.borrow() }.map_or_else(E::unknown, E::retained))
    }
}
