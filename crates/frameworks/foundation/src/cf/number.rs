//! CFNumber and CFBoolean.

use std::ffi::{CStr, c_void};

use crate::prelude::*;

cf_type!(CFNumberGetTypeID);
cf_type!(CFBooleanGetTypeID);

#[unsafe(no_mangle)]
static kCFBooleanTrue: Constant<NSNumber> = Constant(NSNumber::boolean(true));
#[unsafe(no_mangle)]
static kCFBooleanFalse: Constant<NSNumber> = Constant(NSNumber::boolean(false));

#[methods]
impl NSNumber {
    fn _cfTypeID(&self) -> CFTypeID {
        match self.is(&kCFBooleanTrue) || self.is(&kCFBooleanFalse) {
            true => CFBooleanGetTypeID(),
            false => CFNumberGetTypeID(),
        }
    }
}

/// The encoding and size of each `CFNumberType`, from 1. Foundation's own numbers have the first six.
#[rustfmt::skip]
const TYPES: [(&CStr, CFIndex); 16] = [
    (c"c", 1), (c"s", 2), (c"i", 4), (c"q", 8), (c"f", 4), (c"d", 8),
    (c"c", 1), (c"s", 2), (c"i", 4), (c"q", 8), (c"q", 8), (c"f", 4), (c"d", 8),
    (c"q", 8), (c"q", 8), (c"d", 8),
];

fn encoding_of(kind: CFIndex) -> Option<&'static CStr> {
    Some(TYPES.get(usize::try_from(kind).ok()?.checked_sub(1)?)?.0)
}

#[function]
fn CFBooleanGetValue(boolean: &NSNumber) -> bool {
    boolean.boolValue()
}

#[function]
pub unsafe fn CFNumberCreate(
    _: Option<&CFAllocator>,
    kind: CFIndex,
    value: *const c_void,
) -> Option<Retained<NSNumber>> {
    // SAFETY: the caller's value is of that type.
    unsafe { NSNumber::from_bytes(value, encoding_of(kind)?) }
}

#[function]
fn CFNumberGetType(number: &NSNumber) -> CFIndex {
    let fixed = match number.encoding().to_bytes() {
        b"c" | b"B" => 1,
        b"s" | b"C" => 2,
        b"i" | b"l" | b"S" => 3,
        b"f" => 5,
        b"d" => 6,
        _ => 4,
    };
    // One of any other class is known by its C type.
    const C_TYPES: [CFIndex; 6] = [7, 8, 9, 11, 12, 13];
    match number.is_concrete() {
        true => fixed,
        false => C_TYPES[fixed as usize - 1],
    }
}

#[function]
fn CFNumberGetByteSize(number: &NSNumber) -> CFIndex {
    TYPES[CFNumberGetType(number) as usize - 1].1
}

#[function]
fn CFNumberIsFloatType(number: &NSNumber) -> bool {
    number.get().integer().is_none()
}

/// It stores what it can, and says whether nothing was lost.
#[function]
pub unsafe fn CFNumberGetValue(number: &NSNumber, kind: CFIndex, place: *mut c_void) -> bool {
    let Some(encoding) = encoding_of(kind).map(CStr::to_bytes) else {
        return false;
    };
    let value = match number.get() {
        // A whole decimal may have more digits than its double.
        _ if encoding == b"q"
            && number.compare(&NSNumber::of(number.longLongValue()))
                == NSComparisonResult::SAME =>
        {
            number.longLongValue().into()
        }
        value => value,
    };
    let mut scratch = 0_u64;
    let place = if place.is_null() {
        (&raw mut scratch).cast()
    } else {
        place
    };
    // SAFETY: there is room for that type.
    let stored = unsafe {
        value
            .write(encoding, place)
            .then(|| Number::read(encoding, place))
    };
    stored
        .flatten()
        .is_some_and(|stored| stored.compare(value).is_eq())
}

#[function]
fn CFNumberCompare(number: &NSNumber, other: &NSNumber, _: *mut c_void) -> NSComparisonResult {
    number.compare(other)
}
