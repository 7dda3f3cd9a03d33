//! The class of `@"..."` and `CFSTR`. A literal is used where the compiler put it.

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
}

#[methods]
impl Literal {
    fn length(&self) -> usize {
        self.ivars().length
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        let literal = self.ivars();
        if index >= literal.length {
            raise!(
                NSRangeException,
                "-[__NSCFConstantString characterAtIndex:]: Range or index out of bounds"
            );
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
