//! A value in an archive. Ranges and geometry have keys. Any other is its encoding and then its bytes,
//! with no keys.

use std::ffi::{CStr, c_char};

use super::size_of_type;
use crate::prelude::*;

/// What `NS.special` says that a value is.
const POINT: i32 = 1;
const SIZE: i32 = 2;
const RECT: i32 = 3;
const RANGE: i32 = 4;
const EDGE_INSETS: i32 = 12;

/// An archive says how large a value is before any of it has been seen.
const LARGEST_VALUE: usize = 1 << 24;

fn inset_keys() -> [&'static NSString; 4] {
    [
        ns!("NS.edgeval.top"),
        ns!("NS.edgeval.left"),
        ns!("NS.edgeval.bottom"),
        ns!("NS.edgeval.right"),
    ]
}

fn range_keys() -> [&'static NSString; 2] {
    [ns!("NS.rangeval.location"), ns!("NS.rangeval.length")]
}

fn encode_special(value: &NSValue, coder: &NSCoder) -> Option<i32> {
    if let Some(point) = value.as_struct() {
        coder.encodePoint_forKey(point, ns!("NS.pointval"));
        Some(POINT)
    } else if let Some(size) = value.as_struct() {
        coder.encodeSize_forKey(size, ns!("NS.sizeval"));
        Some(SIZE)
    } else if let Some(rect) = value.as_struct() {
        coder.encodeRect_forKey(rect, ns!("NS.rectval"));
        Some(RECT)
    } else if let Some(NSRange { location, length }) = value.as_struct() {
        for (number, key) in [location, length].into_iter().zip(range_keys()) {
            coder.encodeObject_forKey(Some(&NSNumber::of(number)), key);
        }
        Some(RANGE)
    } else {
        let NSEdgeInsets {
            top,
            left,
            bottom,
            right,
        } = value.as_struct()?;
        for (number, key) in [top, left, bottom, right].into_iter().zip(inset_keys()) {
            coder.encodeDouble_forKey(number, key);
        }
        Some(EDGE_INSETS)
    }
}

fn decode_special(coder: &NSCoder) -> Option<Retained<NSValue>> {
    Some(match coder.decodeIntForKey(ns!("NS.special")) {
        POINT => NSValue::from_struct(coder.decodePointForKey(ns!("NS.pointval"))),
        SIZE => NSValue::from_struct(coder.decodeSizeForKey(ns!("NS.sizeval"))),
        RECT => NSValue::from_struct(coder.decodeRectForKey(ns!("NS.rectval"))),
        RANGE => {
            let number = |key| Some(coder.required::<NSNumber>(key)?.unsignedIntegerValue());
            let [location, length] = range_keys();
            NSValue::from_struct(NSRange::new(number(location)?, number(length)?))
        }
        EDGE_INSETS => {
            let [top, left, bottom, right] = inset_keys().map(|key| coder.decodeDoubleForKey(key));
            NSValue::from_struct(NSEdgeInsets {
                top,
                left,
                bottom,
                right,
            })
        }
        other => return coder.fail(format_args!("An NSValue is of the unknown kind {other}")),
    })
}

/// Whether it has no pointer, object, class, selector or C string, but for those in a name.
fn is_plain_data(encoding: &CStr) -> bool {
    let mut pieces = encoding.to_bytes().split(|byte| b"{(".contains(byte));
    let is_plain = |types: &[u8]| !types.iter().any(|byte| b"^@#:*".contains(byte));
    pieces.next().is_some_and(is_plain)
        && pieces.all(|piece| {
            piece
                .splitn(2, |byte| b"=})".contains(byte))
                .skip(1)
                .all(is_plain)
        })
}

fn decode_any(coder: &NSCoder) -> Option<Retained<NSValue>> {
    let mut text: *const c_char = std::ptr::null();
    // SAFETY: there is room for the pointer, which the coder sets to a C string or leaves.
    let encoding = unsafe {
        coder.decodeValueOfObjCType_at_size(c"*", (&raw mut text).cast(), size_of_val(&text));
        (!text.is_null()).then(|| CStr::from_ptr(text).to_owned())
    };
    // A value owns nothing that it points to, so a decoded pointer would dangle.
    let encoding = encoding.filter(|encoding| !encoding.is_empty() && is_plain_data(encoding));
    let sized =
        encoding.and_then(|encoding| Some((catch(|| size_of_type(&encoding)).ok()?, encoding)));
    let Some((size @ ..=LARGEST_VALUE, encoding)) = sized else {
        return coder.fail("An NSValue is of a type that cannot be decoded");
    };
    let mut bytes = vec![0; size];
    // SAFETY: there is room for the type.
    unsafe { coder.decodeValueOfObjCType_at_size(&encoding, bytes.as_mut_ptr().cast(), size) };
    Some(NSValue::holding(&bytes, encoding.to_bytes()))
}

#[methods]
impl NSValue {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        if coder.allowsKeyedCoding()
            && let Some(kind) = encode_special(self, coder)
        {
            return coder.encodeInt_forKey(kind, ns!("NS.special"));
        }
        let (encoding, contents) = (self.encoding(), self.contents());
        let text = encoding.as_ptr();
        // SAFETY: each is of the type that goes with it.
        unsafe {
            coder.encodeValueOfObjCType_at(c"*", (&raw const text).cast());
            coder.encodeValueOfObjCType_at(encoding, contents.as_ptr().cast());
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let value = match coder.allowsKeyedCoding() && coder.containsValueForKey(ns!("NS.special"))
        {
            true => decode_special(coder)?,
            false => decode_any(coder)?,
        };
        // SAFETY: they are the bytes of that type.
        unsafe { self.initWithBytes_objCType(value.contents().as_ptr().cast(), value.encoding()) }
    }
}
