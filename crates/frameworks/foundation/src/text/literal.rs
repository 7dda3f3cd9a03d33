//! The class of `@"..."` and `CFSTR`. A literal is used where the compiler put it.

use super::immutable_string::units_at;
use crate::prelude::*;

#[class(
    NSString,
    name = "__NSCFConstantString",
    symbol = "__CFConstantStringClassReference",
    uncounted
)]
#[repr(C)]
pub struct Literal {
    flags: u32,
    #[default(std::ptr::null())]
    characters: *const u8,
    length: usize,
}

const ASCII: u32 = 0x7c8;
const IS_UTF16: u32 = 0x10;

impl Literal {
    /// The text ends in a null.
    pub const fn ascii(text: &'static str) -> Permanent<Self> {
        assert!(text.is_ascii());
        Permanent::new(LiteralIvars {
            flags: ASCII,
            characters: text.as_ptr(),
            length: text.len() - 1,
        })
    }

    /// Its characters in place, unless the linker left wide ones at an odd address.
    #[inline]
    pub(super) fn stored(&self) -> Option<Units<'_>> {
        let literal = self.ivars();
        let is_wide = literal.flags & IS_UTF16 != 0;
        // SAFETY: the compiler wrote that many, and uses bytes only for ASCII.
        (!is_wide || literal.characters.cast::<u16>().is_aligned())
            .then(|| unsafe { units_at(literal.characters, literal.length, is_wide) })
    }
}

#[methods]
impl Literal {
    fn length(&self) -> usize {
        self.ivars().length
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        let literal = self.ivars();
        if index >= literal.length {
            self.refuse_bounds("characterAtIndex:");
        }
        // SAFETY: the literal has that many, which the compiler need not have aligned.
        unsafe {
            match literal.flags & IS_UTF16 {
                0 => literal.characters.add(index).read().into(),
                _ => literal.characters.cast::<u16>().add(index).read_unaligned(),
            }
        }
    }
}
