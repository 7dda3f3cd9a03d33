//! Method lists: a header of entry size, flags and count, then a selector, a type and an
//! implementation for each method.
//!
//! Those three are pointers, or in a relative list 32-bit offsets from where each is stored. The
//! first offset leads to a selector reference, not to the name itself.

use super::Metadata;
use crate::error::{Result, malformed};

const HEADER_SIZE: u64 = 8;
const IS_RELATIVE: u32 = 1 << 31;
const ENTRY_SIZE_BITS: u32 = 0xfffc;

/// Where a list lies, if there is one.
#[derive(Clone, Copy, Debug)]
pub struct MethodList(pub(super) Option<u64>);

#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// The address of its name. Linkers keep one copy of each, so equal names have equal addresses.
    pub selector: u64,
    pub implementation: Option<u64>,
}

impl Metadata<'_> {
    /// In the list's order, in which the first of two with one selector is the one that is called.
    pub fn methods(&self, list: MethodList) -> Result<Option<Vec<Method>>> {
        let Some(address) = list.0 else {
            return Ok(Some(Vec::new()));
        };
        let Some(header) = self.memory.bytes(address, HEADER_SIZE as usize)? else {
            return Ok(None);
        };
        let (flags, count) = (word(header, 0), word(header, 1) as usize);
        let (size, is_relative) = ((flags & ENTRY_SIZE_BITS) as usize, flags & IS_RELATIVE != 0);
        if count == 0 {
            return Ok(Some(Vec::new()));
        }
        if size < if is_relative { 12 } else { 24 } {
            return Err(malformed(format!(
                "the method list at {address:#x} has entries of {size} bytes"
            )));
        }
        let first = address.wrapping_add(HEADER_SIZE);
        let Some(entries) = self.memory.bytes(first, size * count)? else {
            return Ok(None);
        };
        let method = |(index, entry): (usize, &[u8])| {
            let at = first.wrapping_add((index * size) as u64);
            let follow = |field: usize| {
                let offset = word(entry, field).cast_signed();
                at.wrapping_add_signed(4 * field as i64 + i64::from(offset))
            };
            let (selector, implementation) = match is_relative {
                true => (follow(0), Some(follow(2))),
                false => (at, self.memory.optional(at.wrapping_add(16))?),
            };
            Ok(Method {
                selector: self.memory.required(selector, "a selector")?,
                implementation,
            })
        };
        let methods = entries.chunks_exact(size).enumerate().map(method);
        methods.collect::<Result<_>>().map(Some)
    }
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}
