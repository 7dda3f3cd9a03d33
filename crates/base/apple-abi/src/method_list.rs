//! The layout of a method list.
//!
//! ```text
//! u32 flags and entry size | u32 count | name, types, implementation | name, types, ...
//! ```
//!
//! An entry's three fields are pointers, which a launch has to fix up. In a relative list they are
//! 32-bit offsets, each from its own address, and need nothing. The first offset leads to a selector
//! reference, unless the list has [`DIRECT_NAMES`].

pub const HEADER_SIZE: usize = 8;

pub const RELATIVE: u32 = 1 << 31;
/// A relative name leads straight to its text.
pub const DIRECT_NAMES: u32 = 1 << 30;

/// The entry's fields, by position.
pub const NAME: usize = 0;
pub const TYPES: usize = 1;
pub const IMPLEMENTATION: usize = 2;
pub const FIELDS: usize = 3;

/// The distance between entries, from the header's first word. Lists of ivars and properties have it too.
#[inline(always)]
pub const fn entry_size(flags: u32) -> usize {
    (flags & 0xfffc) as usize
}

#[inline(always)]
pub const fn field_size(flags: u32) -> usize {
    if flags & RELATIVE == 0 { 8 } else { 4 }
}

/// The first word of a list whose entries have only the three fields.
pub const fn first_word(flags: u32) -> u32 {
    flags | (FIELDS * field_size(flags)) as u32
}
