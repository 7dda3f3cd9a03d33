//! String literals. Base keeps one as UTF-8, and decodes it from the start for every question.

use std::ffi::c_uint;

use objrun_runtime::internals::{Runtime, Slot};
use objrun_runtime::{Class, Imp, SelRef, Text, methods};

use super::Range;

/// An NSConstantString, whose layout is the compiler's.
#[repr(C)]
struct Literal {
    isa: Class,
    bytes: *const u8,
    size: c_uint,
}

impl Literal {
    /// The characters before `end`, if there are that many and each is one byte.
    #[inline(always)]
    fn ascii(&self, end: usize) -> Option<&[u8]> {
        // SAFETY: the compiler wrote that many bytes there.
        let bytes = unsafe { std::slice::from_raw_parts(self.bytes, self.size as usize) };
        bytes.get(..end).filter(|start| start.is_ascii())
    }
}

in_front_of_base! {
    c"length", c"Q16@0:8":
    fn length(literal: &Literal) -> usize {
        Some(literal.ascii(literal.size as usize)?.len())
    }

    c"characterAtIndex:", c"S24@0:8Q16":
    fn character_at(literal: &Literal, index: usize) -> u16 {
        Some(literal.ascii(index.checked_add(1)?)?[index].into())
    }

    c"getCharacters:range:", c"v40@0:8^S16{_NSRange=QQ}24":
    fn get_characters(literal: &Literal, buffer: *mut u16, range: Range) -> () {
        let bytes = &literal.ascii(range.end()?)?[range.location..];
        for (index, &byte) in bytes.iter().enumerate() {
            // SAFETY: the caller's buffer has room for the range.
            unsafe { buffer.add(index).write(byte.into()) };
        }
        Some(())
    }

    c"rangeOfComposedCharacterSequenceAtIndex:", c"{_NSRange=QQ}24@0:8Q16":
    fn composed_sequence_at(literal: &Literal, index: usize) -> Range {
        // The next character, if there is one, might be an accent.
        let end = index.checked_add(2)?.min(literal.size as usize);
        literal.ascii(end)?.get(index)?;
        Some(Range::new(index, 1))
    }
}
