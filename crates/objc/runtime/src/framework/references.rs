//! References to objects: borrowed, strong and weak.

use std::cell::UnsafeCell;
use std::marker::{PhantomData, PhantomPinned};
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::{self, NonNull};

use crate::class::Class;
use crate::object::pool::Pool;
use crate::object::{Id, Object, arc, weak};
use crate::support::slot::Slot;

/// An object of any class, a class, a block or a tagged pointer. It exists only behind a reference,
/// and has no size or alignment since a tagged pointer points to nothing.
#[repr(C)]
pub struct AnyObject(UnsafeCell<[u8; 0]>, PhantomData<PhantomPinned>);

// SAFETY: it gives no access to the object's memory.
unsafe impl Sync for AnyObject {}

/// [`AnyObject`], a [`ClassObject`] or an [`Instance`](super::Instance).
///
/// # Safety
/// A pointer to an object that [`ObjectType::includes`] is a valid reference to this type.
pub unsafe trait ObjectType: Sync + Sized + 'static {
    fn includes(object: &AnyObject) -> bool;
}

// SAFETY: any pointer but null is a valid reference to it.
unsafe impl ObjectType for AnyObject {
    #[inline(always)]
    fn includes(_: &AnyObject) -> bool {
        true
    }
}

#[inline(always)]
pub(super) fn handle<O: ObjectType>(object: &O) -> Object {
    // SAFETY: a reference to an object type is an object, and is not null.
    unsafe { Object::from_ptr(ptr::from_ref(object).cast()).unwrap_unchecked() }
}

/// # Safety
/// The object is an `O`, and lives for `'a`.
#[inline(always)]
pub(super) unsafe fn borrow<'a, O: ObjectType>(object: Object) -> &'a O {
    // SAFETY: the caller's promise.
    unsafe { &*object.as_ptr().cast() }
}

impl AnyObject {
    /// Its class as the runtime has it, whatever `-class` would say.
    #[inline]
    pub fn class(&self) -> Class {
        handle(self).class()
    }

    #[inline]
    pub fn downcast<O: ObjectType>(&self) -> Option<&O> {
        // SAFETY: it is an `O`, and the result borrows it.
        O::includes(self).then(|| unsafe { borrow(handle(self)) })
    }
}

/// The receiver of a class method, which may be a subclass of the class that has the method.
#[repr(transparent)]
pub struct ClassObject(AnyObject);

// SAFETY: as for `AnyObject`.
unsafe impl ObjectType for ClassObject {
    fn includes(object: &AnyObject) -> bool {
        handle(object).as_class().is_some()
    }
}

impl ClassObject {
    #[inline]
    pub fn get(&self) -> Class {
        // SAFETY: it is a class.
        Class(unsafe { &*handle(self).as_ptr().cast() })
    }
}

impl Class {
    /// The class as a receiver or an argument.
    #[inline]
    pub fn as_any(self) -> &'static AnyObject {
        // SAFETY: a class is an object, which lasts as long as its handle may be used.
        unsafe { borrow(self.as_object()) }
    }
}

/// A strong reference.
#[repr(transparent)]
pub struct Retained<O: ObjectType = AnyObject>(NonNull<O>);

// SAFETY: an object type is `Sync`, and counting is thread-safe.
unsafe impl<O: ObjectType> Send for Retained<O> {}
// SAFETY: as above.
unsafe impl<O: ObjectType> Sync for Retained<O> {}

impl<O: ObjectType> Retained<O> {
    #[inline]
    pub fn new(object: &O) -> Self {
        arc::retain(Some(handle(object)));
        Self(object.into())
    }

    /// # Safety
    /// The object is an `O`, and the caller gives up a reference to it.
    #[inline]
    pub unsafe fn from_raw(object: Object) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { borrow::<O>(object) }.into())
    }

    /// Hands the reference to the caller.
    #[inline]
    pub fn into_raw(this: Self) -> Object {
        handle::<O>(&ManuallyDrop::new(this))
    }

    #[inline]
    pub fn into_any(this: Self) -> Retained {
        Retained(ManuallyDrop::new(this).0.cast())
    }
}

impl<O: ObjectType> Deref for Retained<O> {
    type Target = O;

    #[inline(always)]
    fn deref(&self) -> &O {
        // SAFETY: this reference keeps it alive.
        unsafe { self.0.as_ref() }
    }
}

impl<O: ObjectType> Clone for Retained<O> {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self)
    }
}

impl<O: ObjectType> Drop for Retained<O> {
    #[inline]
    fn drop(&mut self) {
        arc::objc_release(Some(handle::<O>(self)));
    }
}

/// A zeroing weak reference. The runtime knows a weak variable by its address, so it is boxed.
pub struct Weak<O: ObjectType = AnyObject>(Box<Slot<Id>>, PhantomData<&'static O>);

impl<O: ObjectType> Default for Weak<O> {
    fn default() -> Self {
        Self(Box::new(Slot::new(None)), PhantomData)
    }
}

impl<O: ObjectType> Weak<O> {
    /// An object that has begun to deallocate is stored as nil.
    pub fn set(&self, object: Option<&O>) {
        weak::objc_storeWeakOrNil(&self.0, object.map(handle));
    }

    pub fn get(&self) -> Option<Retained<O>> {
        // SAFETY: only an `O` is stored, and the load retains it.
        weak::objc_loadWeakRetained(&self.0).map(|object| unsafe { Retained::from_raw(object) })
    }
}

impl<O: ObjectType> Drop for Weak<O> {
    fn drop(&mut self) {
        weak::objc_destroyWeak(&self.0);
    }
}

/// `@autoreleasepool`. As there, an exception leaves the pool for an outer one to pop, since the
/// thrown object may be in it.
#[inline]
pub fn autoreleasepool<R>(body: impl FnOnce() -> R) -> R {
    let pool = Pool::push();
    let result = body();
    pool.pop();
    result
}

/// `@throw`.
pub fn throw(exception: Retained) -> ! {
    crate::exceptions::objc_exception_throw(arc::autorelease(Some(Retained::into_raw(exception))))
}
