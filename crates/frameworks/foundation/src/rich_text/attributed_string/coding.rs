//! An attributed string in an archive.
//!
//! `NSAttributes` is the one run's dictionary, or else an array of the distinct ones. Then
//! `NSAttributeInfo` has each run's length and its index there, as numbers of seven bits to a byte.

use std::collections::HashMap;

use crate::prelude::*;

fn write_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read_number(bytes: &mut impl Iterator<Item = u8>) -> Option<usize> {
    let mut number = 0;
    for (shift, byte) in (0..usize::BITS).step_by(7).zip(bytes) {
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// `None` if the runs do not fit the text.
fn apply_runs(text: &NSMutableAttributedString, all: &NSArray, info: &[u8]) -> Option<()> {
    let (mut bytes, mut start) = (info.iter().copied(), 0);
    while start < text.length() {
        let (length, index) = (read_number(&mut bytes)?, read_number(&mut bytes)?);
        let range = NSRange::new(start, length);
        start = range.within(text.length())?.end;
        let attributes = (index < all.count()).then(|| all.objectAtIndex(index))?;
        text.setAttributes_range(Some(attributes.as_kind()?), range);
    }
    Some(())
}

#[methods]
impl NSAttributedString {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn classForCoder(&self) -> Class {
        Self::CLASS
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeObject_forKey(Some(&self.string()), ns!("NSString"));
        let (mut distinct, mut places, mut info) = (Vec::new(), HashMap::new(), Vec::new());
        for (range, attributes) in self.runs(0..self.length()) {
            let place = *places.entry(attributes.address()).or_insert(distinct.len());
            distinct.extend((place == distinct.len()).then(|| attributes.cast()));
            write_number(&mut info, range.len());
            write_number(&mut info, place);
        }
        if distinct.len() <= 1 {
            return coder.encodeObject_forKey(distinct.pop().as_deref(), ns!("NSAttributes"));
        }
        coder.encodeObject_forKey(Some(&NSMutableArray::of(distinct)), ns!("NSAttributes"));
        coder.encodeObject_forKey(Some(&NSData::from_vec(info)), ns!("NSAttributeInfo"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        // The values may be of any class that the caller allowed for the string as a whole.
        let allowed = coder.allowedClasses().unwrap_or_else(NSSet::new);
        let classes: Vec<_> = (allowed.iter().filter_map(|each| each.as_class()))
            .chain(property_list_classes())
            .chain([NSURL::CLASS, NSValue::CLASS])
            .collect();
        let string = coder.required::<NSString>(ns!("NSString"))?;
        let attributes = coder.object_among::<AnyObject>(&classes, ns!("NSAttributes"));
        let Some(info) = coder.object::<NSData>(ns!("NSAttributeInfo")) else {
            let attributes = attributes.as_deref().and_then(AnyObject::as_kind);
            return Some(self.initWithString_attributes(&string, attributes));
        };
        let text = NSMutableAttributedString::alloc()
            .initWithString(&string)
            .cast();
        match attributes.and_then(|all| apply_runs(&text, all.as_kind()?, info.as_bytes())) {
            Some(()) => Some(self.initWithAttributedString(Some(&text))),
            None => coder.fail("the attributes do not fit the string"),
        }
    }
}
