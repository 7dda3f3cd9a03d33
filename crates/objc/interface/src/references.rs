//! References that outlast a call: strong, weak and constant.

use std::cell::UnsafeCell;
use std::fmt;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;

use crate::object::RawId;
use crate::{AnyObject, ClassType, ObjectType, ffi};

/// A strong reference.
#[repr(transparent)]
pub struct Retained<T: ObjectType>(NonNull<T>);

/// A strong reference to any object.
pub type Id = Retained<AnyObject>;

// SAFETY: an object type is `Sync`, and counting is thread-safe.
unsafe impl<T: ObjectType> Send for Retained<T> {}
// SAFETY: as above.
unsafe impl<T: ObjectType> Sync for Retained<T> {}

impl<T: ObjectType> Retained<T> {
    /// # Safety
    /// The object is not nil, and the caller gives up a reference to it.
    #[inline(always)]
    pub unsafe fn from_raw(object: RawId) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { NonNull::new_unchecked(object.0.cast_mut().cast()) })
    }

    /// Hands the reference to the caller.
    #[inline(always)]
    pub fn into_raw(self) -> RawId {
        RawId::of::<T>(&ManuallyDrop::new(self))
    }

    /// Takes it for a `U`, with no check.
    #[inline(always)]
    pub fn cast<U: ClassType>(self) -> Retained<U> {
        Retained(ManuallyDrop::new(self).0.cast())
    }

    /// Hands the reference to the innermost pool. The result is for returning to the program.
    #[inline]
    pub fn autorelease<'pool>(self) -> &'pool T {
        let object = ManuallyDrop::new(self).0;
        // SAFETY: it is an object, and the pool now keeps it.
        unsafe {
            ffi::objc_autorelease(RawId::of(object.as_ref()));
            object.as_ref()
        }
    }

    /// Keeps the object for good.
    #[inline]
    pub fn leak(self) -> &'static T {
        // SAFETY: the reference is never given up.
        unsafe { ManuallyDrop::new(self).0.as_ref() }
    }
}

impl<T: ObjectType> Deref for Retained<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this reference keeps it alive.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ObjectType> Clone for Retained<T> {
    #[inline]
    fn clone(&self) -> Self {
        T::retained(self)
    }
}

impl<T: ObjectType> Drop for Retained<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: this is the reference that is given up.
        unsafe { ffi::objc_release(RawId::of::<T>(self)) };
    }
}

impl<T: ObjectType> fmt::Display for Retained<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        T::as_any(self).fmt(formatter)
    }
}

/// A zeroing weak reference. The runtime knows a weak variable by its address, so it is boxed.
pub struct Weak<T: ObjectType = AnyObject>(Box<UnsafeCell<RawId>>, PhantomData<&'static T>);

// SAFETY: only the runtime reads and writes the variable, under its locks.
unsafe impl<T: ObjectType> Send for Weak<T> {}
// SAFETY: as above.
unsafe impl<T: ObjectType> Sync for Weak<T> {}

impl<T: ObjectType> Default for Weak<T> {
    fn default() -> Self {
        Self(Box::new(UnsafeCell::new(RawId::NIL)), PhantomData)
    }
}

impl<T: ObjectType> Weak<T> {
    pub fn new(object: &T) -> Self {
        let weak = Self::default();
        weak.set(Some(object));
        weak
    }

    /// An object that has begun to deallocate is stored as nil.
    pub fn set(&self, object: Option<&T>) {
        // SAFETY: the variable is nil or registered, and does not move.
        unsafe { ffi::objc_storeWeakOrNil(self.0.get(), object.map_or(RawId::NIL, RawId::of)) };
    }

    pub fn get(&self) -> Option<Retained<T>> {
        // SAFETY: as in `set`, and the load retains the object.
        unsafe {
            let object = ffi::objc_loadWeakRetained(self.0.get());
            (object != RawId::NIL).then(|| Retained::from_raw(object))
        }
    }
}

impl<T: ObjectType> Drop for Weak<T> {
    fn drop(&mut self) {
        // SAFETY: as in `set`.
        unsafe { ffi::objc_destroyWeak(self.0.get()) };
    }
}

/// The type of a C variable such as `NSString *const NSRangeException`.
#[repr(transparent)]
pub struct Constant<T: ObjectType>(pub &'static T);

impl<T: ObjectType> Deref for Constant<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0
    }
}
