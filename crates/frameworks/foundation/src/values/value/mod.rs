//! NSValue: a C value and its type encoding. Its primitives are `objCType` and `getValue:`.

mod coding;

use std::borrow::Cow;
use std::ffi::{CStr, c_void};
use std::slice;

use objrun_interface::{Encode, text_of};

use super::data::summary;
use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSValue;

/// The value's bytes follow the instance, and then its encoding.
#[class(NSValue)]
struct NSConcreteValue {
    size: usize,
}

pub(super) fn size_of_type(encoding: &CStr) -> usize {
    let size = OutSlot::default();
    NSGetSizeAndAlignment(encoding, size.out(), Out::NONE);
    size.get()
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
        let bytes = unsafe { slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) };
        Self::holding(bytes, text_of::<T>().as_bytes())
    }

    /// `-objCType`.
    pub fn encoding(&self) -> &CStr {
        self.objCType()
    }

    fn contents(&self) -> Cow<'_, [u8]> {
        if let Some(value) = self.exactly::<NSConcreteValue>() {
            return value.stored().into();
        }
        let mut bytes = vec![0; size_of_type(self.encoding())];
        // SAFETY: there is room for its type.
        unsafe { self.getValue(bytes.as_mut_ptr().cast()) };
        bytes.into()
    }

    /// Takes it for a `T`, and raises if that has another size.
    fn read<T: Encode>(&self) -> T {
        // SAFETY: there is room for that size, and any bytes are a value.
        unsafe {
            let mut value = std::mem::zeroed::<T>();
            self.getValue_size((&raw mut value).cast(), size_of::<T>());
            value
        }
    }

    /// Its value, if that is its very type.
    fn as_struct<T: Encode>(&self) -> Option<T> {
        (self.encoding().to_bytes() == text_of::<T>().as_bytes()).then(|| self.read())
    }
}

impl NSConcreteValue {
    fn stored(&self) -> &[u8] {
        // SAFETY: `holding` put them there.
        unsafe { slice::from_raw_parts(self.extra_bytes(), self.ivars().size) }
    }
}

macro_rules! structures {
    ($($type:ty: $factory:ident $getter:ident $label:literal;)*) => {
        #[methods]
        impl NSValue {$(
            pub fn $factory(value: $type) -> Retained<Self> {
                Self::from_struct(value)
            }

            pub fn $getter(&self) -> $type {
                self.read()
            }
        )*}

        fn describe_structure(value: &NSValue) -> Option<String> {
            None$(.or_else(|| Some(format!("{}: {}", $label, value.as_struct::<$type>()?))))*
        }
    };
}

structures! {
    NSRange: valueWithRange rangeValue "NSRange";
    NSPoint: valueWithPoint pointValue "NSPoint";
    NSSize: valueWithSize sizeValue "NSSize";
    NSRect: valueWithRect rectValue "NSRect";
    NSEdgeInsets: valueWithEdgeInsets edgeInsetsValue "NSEdgeInsets";
}

#[methods]
impl NSValue {
    pub fn objCType(&self) -> &CStr;
    pub unsafe fn getValue(&self, place: *mut c_void);

    pub unsafe fn getValue_size(&self, place: *mut c_void, size: usize) {
        let contents = self.contents();
        if contents.len() != size {
            raise!(
                NSInvalidArgumentException,
                "Cannot get value with size {size}. The type encoded as {} is expected to be {} bytes",
                self.encoding().to_string_lossy(),
                contents.len()
            );
        }
        // SAFETY: the caller has that much room.
        unsafe { place.cast::<u8>().copy_from(contents.as_ptr(), size) }
    }

    /// An NSConcreteValue needs its size, so its initializer makes it.
    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        if class == NSConcreteValue::CLASS {
            Self::CLASS
        } else {
            class
        }
        .create_instance()
    }

    pub unsafe fn valueWithBytes_objCType(bytes: *const c_void, encoding: &CStr) -> Retained<Self> {
        if bytes.is_null() {
            raise!(
                NSInvalidArgumentException,
                "*** +[NSValue valueWithBytes:objCType:]: NULL value"
            );
        }
        // SAFETY: the caller's value is of that type.
        let bytes = unsafe { slice::from_raw_parts(bytes.cast(), size_of_type(encoding)) };
        Self::holding(bytes, encoding.to_bytes())
    }

    unsafe fn value_withObjCType(bytes: *const c_void, encoding: &CStr) -> Retained<Self> {
        // SAFETY: the caller's value is of that type.
        unsafe { Self::valueWithBytes_objCType(bytes, encoding) }
    }

    /// A subclass keeps its own value.
    pub unsafe fn initWithBytes_objCType(
        &self,
        bytes: *const c_void,
        encoding: &CStr,
    ) -> Option<Retained<Self>> {
        Some(match self.real_class() == Self::CLASS {
            // SAFETY: the caller's value is of that type.
            true => unsafe { Self::valueWithBytes_objCType(bytes, encoding) },
            false => self.retained(),
        })
    }

    pub fn valueWithPointer(pointer: *const c_void) -> Retained<Self> {
        Self::holding(&pointer.expose_provenance().to_ne_bytes(), b"^v")
    }

    pub fn valueWithNonretainedObject(object: Option<&AnyObject>) -> Retained<Self> {
        Self::valueWithPointer(
            object.map_or(std::ptr::null(), |object| std::ptr::from_ref(object).cast()),
        )
    }

    pub fn pointerValue(&self) -> *mut c_void {
        self.read()
    }

    pub unsafe fn nonretainedObjectValue(&self) -> Option<&AnyObject> {
        // SAFETY: the program has kept the object.
        unsafe { self.pointerValue().cast::<AnyObject>().as_ref() }
    }

    pub fn isEqualToValue(&self, other: Option<&NSValue>) -> bool {
        other.is_some_and(|other| {
            self.encoding() == other.encoding() && self.contents() == other.contents()
        })
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToValue(other.and_then(AnyObject::as_kind))
    }

    fn hash(&self) -> usize {
        hash_of_bytes(&self.contents())
    }

    fn description(&self) -> Retained<NSString> {
        NSString::of(&describe_structure(self).unwrap_or_else(|| summary(&self.contents())))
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

    fn classForCoder(&self) -> Class {
        NSValue::CLASS
    }
}
