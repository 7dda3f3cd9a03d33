//! Strings and character sets in archives.

use objrun_formats::code_points::CodePointSet;

use super::character_set::points_in;
use crate::prelude::*;

#[methods]
impl NSString {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn classForCoder(&self) -> Class {
        NSString::CLASS
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        match coder.allowsKeyedCoding() {
            true => coder._encodePropertyList_forKey(&self.frozen(), ns!("NS.string")),
            false => coder.encodeBytes_length(self.text().as_bytes()),
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let utf8 = |bytes: &[u8]| str::from_utf8(bytes).ok().map(Self::of);
        let string = if !coder.allowsKeyedCoding() {
            let length = OutSlot::default();
            match (
                coder.decodeBytesWithReturnedLength(length.out()),
                length.get(),
            ) {
                (_, 0) => utf8(b""),
                (bytes, _) if bytes.is_null() => None,
                // SAFETY: the coder gives that many, which last until its pool is popped.
                (bytes, size) => utf8(unsafe { std::slice::from_raw_parts(bytes.cast(), size) }),
            }
        } else if coder.containsValueForKey(ns!("NS.string")) {
            coder
                ._decodePropertyListForKey(ns!("NS.string"))
                .filter(|value| value.isKindOfClass(Self::CLASS))
                .map(Id::cast)
        } else {
            coder.bytes(ns!("NS.bytes")).and_then(|bytes| utf8(&bytes))
        };
        let string = string.or_else(|| coder.fail("a string has no characters"))?;
        Some(self.initWithString(&string))
    }
}

#[methods]
impl NSMutableString {
    fn classForCoder(&self) -> Class {
        NSMutableString::CLASS
    }
}

fn decode_points(coder: &NSCoder) -> Option<CodePointSet> {
    if !coder.allowsKeyedCoding() {
        return Some(CodePointSet::from_bitmap(
            coder.decodeDataObject()?.as_bytes(),
        ));
    }
    let present = |keys: &[&'static NSString]| {
        keys.iter()
            .copied()
            .find(|key| coder.containsValueForKey(key))
    };
    let points = if let Some(key) = present(&[ns!("NSBuiltinID")]) {
        PredefinedCharacterSet(coder.decodeIntegerForKey(key))
            .shared()?
            .code_points()
            .into_owned()
    } else if let Some(key) = present(&[ns!("NSRange")]) {
        let range = coder.decodeInt64ForKey(key);
        let (start, length) = ((range >> 32) as u32, range as u32);
        CodePointSet::of_range(start..start.saturating_add(length))
    } else if let Some(key) = present(&[ns!("NSString"), ns!("NSStringObject")]) {
        points_in(coder._decodePropertyListForKey(key)?.as_kind()?)
    } else {
        let key = present(&[ns!("NSBitmap"), ns!("NSBitmapObject")])?;
        CodePointSet::from_bitmap(
            coder
                ._decodePropertyListForKey(key)?
                .as_kind::<NSData>()?
                .as_bytes(),
        )
    };
    let is_inverted = present(&[ns!("NSIsInverted"), ns!("NSIsInverted2")])
        .is_some_and(|key| coder.decodeBoolForKey(key));
    Some(if is_inverted {
        points.inverse()
    } else {
        points
    })
}

#[methods]
impl NSCharacterSet {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn classForCoder(&self) -> Class {
        NSCharacterSet::CLASS
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        match coder.allowsKeyedCoding() {
            true => coder._encodePropertyList_forKey(&self.bitmapRepresentation(), ns!("NSBitmap")),
            false => coder.encodeDataObject(&self.bitmapRepresentation()),
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let points = decode_points(coder)
            .or_else(|| coder.fail("a character set has no members that can be read"))?;
        Some(self.init_with(points))
    }
}

#[methods]
impl NSMutableCharacterSet {
    fn classForCoder(&self) -> Class {
        NSMutableCharacterSet::CLASS
    }
}
