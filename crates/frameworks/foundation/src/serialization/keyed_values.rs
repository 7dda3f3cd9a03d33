//! C values in a keyed archive. Each takes the next of the keys `$0`, `$1` and so on, and a C array is
//! an object whose elements take them in the same way.

use std::ffi::c_void;

use objrun_formats::plist::Value;

use super::c_types::{CType, Named, Shape, read_object, write_object};
use super::plain::value_of_number;
use crate::prelude::*;

/// # Safety
/// A value of that type is there.
pub(super) unsafe fn encode_unkeyed(
    archiver: &NSKeyedArchiver,
    r#type: &CType,
    place: *const c_void,
) {
    // SAFETY: the caller's promise.
    unsafe {
        match r#type.shape() {
            Shape::Number => archiver
                .put_unkeyed(Number::read(r#type.text, place).map_or(Value::Null, value_of_number)),
            Shape::Object => archiver.encodeObject(read_object(place)),
            Shape::Named(named) => {
                let name = named
                    .read(place)
                    .map(|name| NSString::of(&name.to_string_lossy()));
                archiver.encodeObject(name.as_deref().map(NSString::as_any));
            }
            Shape::Array(count, element) => {
                let array = OldStyleArray::with(OldStyleArrayIvars {
                    element: element.text.into(),
                    count,
                    start: place.expose_provenance(),
                });
                archiver.encodeObject(Some(&array));
            }
            Shape::Structure(_) => raise!(
                NSInvalidArgumentException,
                "*** -[NSKeyedArchiver encodeValueOfObjCType:at:]: this archiver cannot encode structs"
            ),
        }
    }
}

/// # Safety
/// There is room for a value of that type.
pub(super) unsafe fn decode_unkeyed(
    unarchiver: &NSKeyedUnarchiver,
    r#type: &CType,
    place: *mut c_void,
) {
    // SAFETY: the caller's promise.
    unsafe {
        place.write_bytes(0, r#type.size());
        match r#type.shape() {
            Shape::Number => _ = unarchiver.unkeyed_number().map(|number| number.write(r#type.text, place)),
            Shape::Object => write_object(unarchiver.decodeObject(), place),
            Shape::Named(named) => {
                let name = unarchiver.unkeyed_name();
                if named == Named::Class && unarchiver.requiresSecureCoding() {
                    unarchiver.fail::<()>("a secure coder does not decode a class");
                } else {
                    named.write(name.as_deref().map(str::as_bytes), place);
                }
            }
            Shape::Array(count, element) => unarchiver.within_unkeyed_array(count, || {
                for index in 0..count {
                    decode_unkeyed(unarchiver, &element, place.byte_add(index * element.size()));
                }
            }),
            Shape::Structure(_) => _ = unarchiver.fail::<()>(
                "*** -[NSKeyedUnarchiver decodeValueOfObjCType:at:]: this unarchiver cannot decode structs",
            ),
        }
    }
}

/// It borrows the caller's array while that is encoded.
#[class(NSObject, NSSecureCoding, name = "_NSKeyedCoderOldStyleArray")]
struct OldStyleArray {
    element: Vec<u8>,
    count: usize,
    start: usize,
}

#[methods]
impl OldStyleArray {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSKeyedArchiver) {
        let OldStyleArrayIvars {
            element,
            count,
            start,
        } = self.ivars();
        let element = CType::of(element);
        coder.encodeInteger_forKey(*count as isize, ns!("NS.count"));
        coder.encodeInteger_forKey(element.size() as isize, ns!("NS.size"));
        coder.encodeInt_forKey(element.text[0].into(), ns!("NS.type"));
        for index in 0..*count {
            // SAFETY: `encode_unkeyed` was promised the array, and has not returned.
            unsafe {
                encode_unkeyed(
                    coder,
                    &element,
                    std::ptr::with_exposed_provenance(start + index * element.size()),
                )
            };
        }
    }

    /// An array is read straight into its place, so an archive that has one for an object is corrupt.
    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        coder.fail("a C array was found where an object was expected")
    }
}
