//! What the initializers of the class clusters share.

use crate::prelude::*;

/// The most that a program's hint of capacity reserves.
const LARGEST_HINT: usize = 1 << 16;

pub fn reasonable(capacity: usize) -> usize {
    capacity.min(LARGEST_HINT)
}

/// The objects as a C array.
pub fn lent(objects: &[Id]) -> &[Option<&AnyObject>] {
    // SAFETY: both are pointers to the objects.
    unsafe { std::slice::from_raw_parts(objects.as_ptr().cast(), objects.len()) }
}

/// The arguments of a variadic method, up to nil.
pub fn until_nil(first: Option<&AnyObject>, rest: &mut VaList) -> Vec<Id> {
    std::iter::successors(first, |_| CollectionItem(rest.word() as usize).object())
        .map(AnyObject::to_id)
        .collect()
}

pub fn copied_if(copies: bool, objects: Vec<Id>) -> Vec<Id> {
    if !copies {
        return objects;
    }
    objects.iter().map(|object| copy_of(object)).collect()
}

#[inline]
pub fn copy_of(object: &AnyObject) -> Id {
    object.copyWithZone(Zone::default())
}

/// Whether `wanted` is `candidate`, or says that it equals it.
#[inline]
pub fn matches(wanted: &AnyObject, candidate: &AnyObject) -> bool {
    wanted.is(candidate) || wanted.isEqual(Some(candidate))
}

/// Fills a caller's array, if it gave one.
///
/// # Safety
/// It has room for them all.
pub unsafe fn write_out(start: *mut CollectionItem, items: impl Iterator<Item = CollectionItem>) {
    if !start.is_null() {
        // SAFETY: the caller's promise.
        (items.enumerate()).for_each(|(index, item)| unsafe { start.add(index).write(item) });
    }
}

/// Whether the object's class has its own method in place of `T`'s.
fn overrides<T: ClassType>(object: &T, selector: Sel) -> bool {
    use crate::objects::runtime::class_getInstanceMethod;
    class_getInstanceMethod(object.as_any().real_class(), selector)
        != class_getInstanceMethod(T::CLASS, selector)
}

/// The designated initializer of the abstract class `T`, which has nowhere to put objects. It is for
/// a subclass's own to call.
pub fn init_immutable<T: ClassType>(object: &T, count: usize, selector: Sel) -> Retained<T> {
    if count > 0 && !overrides(object, selector) {
        objrun_interface::expansion::is_abstract(object.as_any(), selector);
    }
    init_once(object, selector)
}

/// The `-initWithCapacity:` of the abstract class `T`.
pub fn init_mutable<T: ClassType>(object: &T) -> Retained<T> {
    init_once(object, sel!(c"initWithCapacity:"))
}

/// A subclass may set itself up in the `designated` initializer or in `-init`, and may call either of
/// `super`'s from there.
fn init_once<T: ClassType>(object: &T, designated: Sel) -> Retained<T> {
    #[messages]
    trait Initializing {
        #[selector("init")]
        fn initialized(&self) -> Id;
    }
    thread_local!(static INITIALIZING: Cell<usize> = const { Cell::new(0) });
    struct Restore(usize);
    impl Drop for Restore {
        fn drop(&mut self) {
            INITIALIZING.set(self.0);
        }
    }

    let address = object.as_any().address();
    let outer = Restore(INITIALIZING.replace(address));
    if outer.0 == address || overrides(object, designated) {
        return object.retained();
    }
    object.as_any().initialized().cast()
}
