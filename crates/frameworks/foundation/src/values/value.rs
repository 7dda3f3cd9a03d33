//! NSValue: a C value and its type encoding. Its primitives are `objCType` and `getValue:`.

use std::ffi::{CStr, c_char, c_void};

use objrun_interface::{Encode, text_of};

use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSValue;

/// The value's bytes follow the instance, and then its encoding.
#[class(NSValue)]
struct NSConcreteValue {
    size: usize,
}

unsafe extern "C-unwind" {
    fn objc_sizeof_type(encoding: *const c_char) -> usize;
}

fn size_of_type(encoding: &CStr) -> usize {
    // SAFETY: it is a C string.
    unsafe { objc_sizeof_type(encoding.as_ptr()) }
}

impl NSValue {
    fn holding(bytes: &[u8], encoding: &[u8]) -> Retained<Self> {
        let size = bytes.len();
        let ivars = NSConcreteValueIvars { size };
        let value = NSConcreteValue::with_extra_bytes(ivars, size + encoding.len() + 1);
        // SAFETY: there is room for both, and the last byte stays zero.
        unsafe {
            let room = value.extra_bytes();
            room.copy_from_nonoverlapping(bytes.as_ptr(), size);
            room.add(size)
                .copy_from_nonoverlapping(encoding.as_ptr(), encoding.len());
        }
        value.cast()
    }

    /// A value of a structure, which must have no padding.
    pub fn from_struct<T: Encode>(value: T) -> Retained<Self> {
        // SAFETY: they are the value's bytes.
        let bytes =
            unsafe { std::slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) };
        Self::holding(bytes, text_of::<T>().as_bytes())
    }

    /// `-objCType`.
    pub fn encoding(&self) -> &CStr {
        self.objCType()
    }
}

#[methods]
impl NSValue {
    pub fn objCType(&self) -> &CStr;
    pub unsafe fn getValue(&self, place: *mut c_void);

    pub unsafe fn valueWithBytes_objCType(bytes: *const c_void, encoding: &CStr) -> Retained<Self> {
        // SAFETY: the caller's value is of that type.
        let bytes = unsafe { std::slice::from_raw_parts(bytes.cast(), size_of_type(encoding)) };
        Self::holding(bytes, encoding.to_bytes())
    }

    pub unsafe fn initWithBytes_objCType(
        &self,
        bytes: *const c_void,
        encoding: &CStr,
    ) -> Option<Retained<Self>> {
        // SAFETY: the caller's value is of that type.
        Some(unsafe { Self::valueWithBytes_objCType(bytes, encoding) })
    }

    pub fn valueWithRange(range: NSRange) -> Retained<Self> {
        Self::from_struct(range)
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }
}

#[methods]
impl NSConcreteValue {
    fn objCType(&self) -> &CStr {
        // SAFETY: `holding` put it there.
        unsafe { CStr::from_ptr(self.extra_bytes().add(self.ivars().size).cast()) }
    }

    unsafe fn getValue(&self, place: *mut c_void) {
        // SAFETY: the caller has room for the type.
        unsafe {
            place
                .cast::<u8>()
                .copy_from(self.extra_bytes(), self.ivars().size)
        }
    }
}
