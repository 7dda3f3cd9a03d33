//! Reads [method lists](objrun_apple_abi::method_list), of pointers or of offsets.

use objrun_apple_abi::method_list::{self, FIELDS, HEADER_SIZE, IMPLEMENTATION, NAME, RELATIVE};

use super::Metadata;
use crate::error::{Result, malformed};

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
        let Some(header) = self.memory.bytes(address, HEADER_SIZE)? else {
            return Ok(None);
        };
        let (flags, count) = (word(header, 0), word(header, 1) as usize);
        let (size, is_relative) = (method_list::entry_size(flags), flags & RELATIVE != 0);
        let field_size = method_list::field_size(flags);
        if count == 0 {
            return Ok(Some(Vec::new()));
        }
        if size < FIELDS * field_size {
            return Err(malformed(format!(
                "the method list at {address:#x} has entries of {size} bytes"
            )));
        }
        let first = address.wrapping_add(HEADER_SIZE as u64);
        let Some(entries) = self.memory.bytes(first, size * count)? else {
            return Ok(None);
        };
        let method = |(index, entry): (usize, &[u8])| {
            let at = first.wrapping_add((index * size) as u64);
            let place = |field: usize| at.wrapping_add((field * field_size) as u64);
            let follow = |field: usize| {
                place(field).wrapping_add_signed(word(entry, field).cast_signed().into())
            };
            let (selector, implementation) = match is_relative {
                true => (follow(NAME), Some(follow(IMPLEMENTATION))),
                false => (place(NAME), self.memory.optional(place(IMPLEMENTATION))?),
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
