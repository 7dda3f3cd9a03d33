//! How a property's C type becomes an object, and back.

use std::ffi::CString;

use objrun_arch::encoding;
use objrun_interface::Value;

use crate::objects::method_signature::layout::{self, Layout, Slot};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Boxing {
    Object,
    /// A getter that returns nothing gives nil.
    Void,
    Number(&'static Numeric),
    /// An NSValue with this slot's encoding.
    Value(&'static Slot),
}

/// One numeric type's ways through a method and through memory.
pub struct Numeric {
    get: unsafe fn(&AnyObject, Sel) -> Id,
    set: unsafe fn(&AnyObject, Sel, &AnyObject),
    read: unsafe fn(*const u8) -> Id,
    write: unsafe fn(*mut u8, &AnyObject),
}

trait Scalar: Value + Default + Into<Number> {
    /// Asks the object, which may be a string or anything else that answers.
    fn from_object(object: &AnyObject) -> Self;
}

macro_rules! scalars {
    ($($type:ty => $getter:ident),*) => {$(
        impl Scalar for $type {
            fn from_object(object: &AnyObject) -> Self {
                object.cast::<NSNumber>().$getter()
            }
        }
    )*};
}

scalars! {
    bool => boolValue, u8 => unsignedCharValue, i16 => shortValue, u16 => unsignedShortValue, i32 => intValue,
    u32 => unsignedIntValue, i64 => longLongValue, u64 => unsignedLongLongValue, f32 => floatValue, f64 => doubleValue
}

/// It may be a `BOOL`, and a string has no `charValue`.
impl Scalar for i8 {
    fn from_object(object: &AnyObject) -> Self {
        match object.downcast::<NSString>() {
            Some(text) if !text.respondsToSelector(sel!(c"charValue")) => {
                bool::from_object(text).into()
            }
            _ => object.cast::<NSNumber>().charValue(),
        }
    }
}

fn numeric<T: Scalar>() -> Boxing {
    Boxing::Number(&Numeric {
        // SAFETY: each is used only for a method or a variable of this type.
        get: |object, getter| NSNumber::of(unsafe { object.send::<T>(getter, ()) }).cast(),
        // SAFETY: as above.
        set: |object, setter, value| unsafe { object.send(setter, (T::from_object(value),)) },
        read: |place| {
            // SAFETY: as above.
            NSNumber::of(unsafe { T::from_raw(*place.cast(), false) }.unwrap_or_default()).cast()
        },
        // SAFETY: as above.
        write: |place, value| unsafe { *place.cast() = T::from_object(value).into_raw(false) },
    })
}

/// An instance variable's encoding names the fields of a structure, and a value's does not.
fn without_names(text: &[u8]) -> CString {
    let unquoted = text.split(|&byte| byte == b'"').step_by(2);
    CString::new(Vec::from_iter(unquoted.flatten().copied())).unwrap_or_default()
}

/// # Safety
/// There is room for the slot's type.
unsafe fn unbox(value: &AnyObject, slot: &Slot, place: *mut u8) {
    // SAFETY: this is the method's type. It refuses a value of another size.
    unsafe { value.send(sel!(c"getValue:size:"), (place, slot.size)) }
}

/// # Safety
/// A value of the slot's type is there.
unsafe fn boxed(slot: &Slot, place: *const u8) -> Id {
    // SAFETY: the caller's promise.
    unsafe { NSValue::valueWithBytes_objCType(place.cast(), &slot.encoding) }.cast()
}

impl Boxing {
    /// `None` for a pointer, a selector or a bit-field, which are not compliant on a Mac either.
    pub fn of(types: &[u8]) -> Option<Self> {
        let types = encoding::bare(types);
        Some(match types.first()? {
            b'@' | b'#' => Self::Object,
            b'v' => Self::Void,
            b'B' => numeric::<bool>(),
            b'c' => numeric::<i8>(),
            b'C' => numeric::<u8>(),
            b's' => numeric::<i16>(),
            b'S' => numeric::<u16>(),
            b'i' | b'l' => numeric::<i32>(),
            b'I' | b'L' => numeric::<u32>(),
            b'q' => numeric::<i64>(),
            b'Q' => numeric::<u64>(),
            b'f' => numeric::<f32>(),
            b'd' => numeric::<f64>(),
            b'{' | b'(' | b'D' => Self::Value(
                NSMethodSignature::parse(&without_names(types))
                    .ok()?
                    .layout()
                    .result(),
            ),
            _ => return None,
        })
    }

    /// # Safety
    /// The getter has this layout, and returns this type.
    #[inline]
    pub unsafe fn get(self, object: &AnyObject, getter: Sel, layout: &Layout) -> Option<Id> {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Object => object.send(getter, ()),
                Self::Void => {
                    object.send::<()>(getter, ());
                    None
                }
                Self::Number(numeric) => Some((numeric.get)(object, getter)),
                Self::Value(slot) => {
                    let mut values = layout::buffer(layout.size);
                    let values = values.as_mut_ptr().cast();
                    layout.send(object, getter, values);
                    Some(boxed(slot, values.add(layout.result().offset)))
                }
            }
        }
    }

    /// # Safety
    /// The setter has this layout, and takes this type. Only an object may be nil.
    #[inline]
    pub unsafe fn set(
        self,
        object: &AnyObject,
        setter: Sel,
        layout: &Layout,
        value: Option<&AnyObject>,
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            match (self, value) {
                (Self::Number(numeric), Some(value)) => (numeric.set)(object, setter, value),
                (Self::Value(slot), Some(value)) => {
                    let mut values = layout::buffer(layout.size);
                    let values = values.as_mut_ptr().cast::<u8>();
                    unbox(value, slot, values.add(layout.arguments()[2].offset));
                    layout.send(object, setter, values);
                }
                _ => object.send(setter, (value,)),
            }
        }
    }

    /// # Safety
    /// A variable of this type is there, and it is no object.
    pub unsafe fn read(self, place: *const u8) -> Option<Id> {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Number(numeric) => Some((numeric.read)(place)),
                Self::Value(slot) => Some(boxed(slot, place)),
                Self::Object | Self::Void => None,
            }
        }
    }

    /// # Safety
    /// As for [`Boxing::read`].
    pub unsafe fn write(self, place: *mut u8, value: &AnyObject) {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Number(numeric) => (numeric.write)(place, value),
                Self::Value(slot) => unbox(value, slot, place),
                Self::Object | Self::Void => {}
            }
        }
    }
}
