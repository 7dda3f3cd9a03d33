//! NSData. Its primitives are `bytes` and `length`.

mod concrete;

use std::ffi::c_void;

use crate::prelude::*;

#[class(NSObject, NSCopying, NSMutableCopying, NSSecureCoding)]
pub struct NSData;

impl NSData {
    /// Its bytes. Those of a mutable one last only until it changes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        let bytes = (self.constant_bytes())
            .unwrap_or_else(|| std::ptr::slice_from_raw_parts(self.bytes().cast(), self.length()));
        // SAFETY: the primitives promise that many bytes there.
        unsafe { bytes.as_ref() }.unwrap_or_default()
    }
}

#[methods]
impl NSData {
    pub fn length(&self) -> usize;
    pub fn bytes(&self) -> *const c_void;

    pub fn data(class: Class) -> Retained<Self> {
        class.alloc::<Self>().initWithBytes_length(&[])
    }

    pub fn dataWithBytes_length(class: Class, bytes: &[u8]) -> Retained<Self> {
        match Self::is_cluster(class) {
            true => Self::of(bytes),
            false => class.alloc::<Self>().initWithBytes_length(bytes),
        }
    }

    pub fn initWithBytes_length(&self, bytes: &[u8]) -> Retained<Self> {
        Self::of(bytes)
    }

    pub fn isEqualToData(&self, other: Option<&NSData>) -> bool {
        other.is_some_and(|other| self.as_bytes() == other.as_bytes())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToData(other.and_then(AnyObject::as_kind))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        Self::of(self.as_bytes())
    }
}
