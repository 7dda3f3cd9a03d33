//! The bits of an object's pointer and of its first word. Compiled code and debuggers know them.

/// An isa that holds more than a class.
///
/// ```text
/// 63         49 48       47           46      3 2        1           0
/// | extra count | spilled | deallocating | class | weakly | associated | non-pointer
/// ```
pub mod isa {
    pub const NON_POINTER: usize = 1;
    pub const ASSOCIATED: usize = 1 << 1;
    pub const WEAKLY_REFERENCED: usize = 1 << 2;
    pub const CLASS_MASK: usize = 0x0000_7fff_ffff_fff8;
    pub const DEALLOCATING: usize = 1 << 47;
    pub const SPILLED: usize = 1 << 48;
    /// The count takes every bit from this one up, so that it overflows with the word.
    pub const COUNT_SHIFT: u32 = 49;
}

/// A tagged pointer. Bit 0 is set. Bits 1 to 3 are the tag or, if all are set, bits 4 to 11 are the
/// tag less 8.
pub mod tag {
    /// Where one form of tagged pointer keeps its parts, in the terms that debuggers ask in.
    pub struct Form {
        /// A pointer has this form if it has all of these bits.
        pub mask: usize,
        /// `pointer >> slot_shift & slot_mask` tells its class from the others of the form.
        pub slot_shift: u32,
        pub slot_mask: usize,
        /// Its value is `pointer << payload_left_shift >> payload_right_shift`.
        pub payload_left_shift: u32,
        pub payload_right_shift: u32,
    }

    pub const BASIC: Form = Form {
        mask: 1,
        slot_shift: 0,
        slot_mask: 0xf,
        payload_left_shift: 0,
        payload_right_shift: 4,
    };

    pub const EXTENDED: Form = Form {
        mask: 0xf,
        slot_shift: 4,
        slot_mask: 0xff,
        payload_left_shift: 0,
        payload_right_shift: 12,
    };

    /// The basic tag that marks the extended form.
    const ESCAPE: usize = 7;

    /// The [`BASIC`] slot of a tag below 8.
    pub const fn basic_slot(tag: usize) -> usize {
        tag << 1 | 1
    }

    /// The pointer with a tag below 7 and the low bits of `payload`.
    #[inline(always)]
    pub const fn basic_pointer(tag: usize, payload: usize) -> usize {
        payload << BASIC.payload_right_shift | basic_slot(tag)
    }

    /// The length of one table for both forms. Its index is a pointer's tag bits as they stand, so
    /// that a send needs one load.
    pub const TABLE_LENGTH: usize = 1 << 11;

    #[inline(always)]
    pub const fn index_of_pointer(pointer: usize) -> usize {
        let bits = pointer >> 1;
        match bits & ESCAPE {
            ESCAPE => bits % TABLE_LENGTH,
            tag => tag,
        }
    }

    /// `None` for a tag that no pointer can have.
    pub fn index_of_tag(tag: u16) -> Option<usize> {
        match usize::from(tag) {
            tag @ ..ESCAPE => Some(tag),
            tag => Some(tag.checked_sub(8)? << 3 | ESCAPE).filter(|&index| index < TABLE_LENGTH),
        }
    }
}
