//! A string of up to eight ASCII characters, held in its pointer: four bits of length, then seven for
//! each character.

use objrun_interface::tagged::Tag;

use crate::prelude::*;

#[class(NSString, name = "NSTaggedPointerString", uncounted)]
pub struct TaggedString;

static TAG: Tag<2> = Tag::unregistered();

fn register() {
    TAG.register::<TaggedString>();
}
on_load!(register);

/// The characters of a tagged string, a byte each.
#[derive(Clone, Copy)]
pub struct ShortText {
    bytes: [u8; 8],
    length: u8,
}

impl ShortText {
    #[inline]
    pub fn as_str(&self) -> &str {
        // SAFETY: each byte has seven bits.
        unsafe { str::from_utf8_unchecked(&self.bytes[..usize::from(self.length).min(8)]) }
    }
}

impl TaggedString {
    pub const CAPACITY: usize = 8;

    #[inline]
    pub fn pack(ascii: &str) -> Option<Retained<NSString>> {
        if ascii.len() > Self::CAPACITY {
            return None;
        }
        let bits = (ascii.bytes().rev()).fold(0, |bits, byte| bits << 7 | usize::from(byte));
        TAG.make(bits << 4 | ascii.len())
    }

    #[inline]
    pub fn unpack(object: &AnyObject) -> Option<ShortText> {
        let payload = TAG.payload(object)?;
        // Each step parts the groups of the one before into halves.
        let mut bits = payload as u64 >> 4;
        bits = bits & 0x0000_0000_0fff_ffff | (bits & 0x00ff_ffff_f000_0000) << 4;
        bits = bits & 0x0000_3fff_0000_3fff | (bits & 0x0fff_c000_0fff_c000) << 2;
        bits = bits & 0x007f_007f_007f_007f | (bits & 0x3f80_3f80_3f80_3f80) << 1;
        Some(ShortText {
            bytes: bits.to_le_bytes(),
            length: payload as u8 & 0xf,
        })
    }
}

#[methods]
impl TaggedString {
    fn length(&self) -> usize {
        TAG.payload(self).map_or(0, |payload| payload & 0xf)
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        let contents = self.contents();
        let units = contents.units();
        (units.get(index)).unwrap_or_else(|| self.refuse_index("characterAtIndex:", index))
    }
}
