//! What a collection holds, when that need not be an object.

use std::ffi::c_void;

use crate::prelude::*;

/// An `id` that is passed on untouched. A collection with callbacks may keep any word in its place.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct CollectionItem(pub usize);

plain!(CollectionItem = "@");

impl CollectionItem {
    pub const NIL: Self = Self(0);

    #[inline(always)]
    pub fn of(object: &AnyObject) -> Self {
        std::ptr::from_ref(object).cast::<c_void>().into()
    }

    #[inline(always)]
    pub fn pointer(self) -> *mut c_void {
        std::ptr::with_exposed_provenance_mut(self.0)
    }

    /// Takes it for an object, as the program does when it asks a collection to send it a message.
    /// The collection keeps it until it is removed.
    #[inline(always)]
    pub(crate) fn object<'a>(self) -> Option<&'a AnyObject> {
        // SAFETY: an object has no size or alignment, and that this is one is the program's promise.
        unsafe { self.pointer().cast::<AnyObject>().as_ref() }
    }
}

impl From<*const c_void> for CollectionItem {
    #[inline(always)]
    fn from(pointer: *const c_void) -> Self {
        Self(pointer.expose_provenance())
    }
}

impl From<Option<&AnyObject>> for CollectionItem {
    #[inline(always)]
    fn from(object: Option<&AnyObject>) -> Self {
        object.map_or(Self::NIL, Self::of)
    }
}
