//! Transforms of text, by ICU's identifiers for them.

use crate::calls::{Handle, Raw, Status, checked, length};
use crate::library::functions;
use crate::{Error, Result};

functions! {
    fn utrans_openU(identifier: *const u16, length: i32, direction: i32, rules: *const u16, rules_length: i32, place: Raw, status: &mut Status) -> Raw;
    fn utrans_close(transliterator: Raw);
    fn utrans_transUChars(transliterator: Raw, text: *mut u16, length: &mut i32, capacity: i32, start: i32, end: &mut i32, status: &mut Status);
}

pub struct Transliterator(Handle);

impl Transliterator {
    pub fn new(identifier: &[u16], is_reversed: bool) -> Result<Self> {
        let count = length(identifier)?;
        let (rules, place) = (std::ptr::null(), std::ptr::null_mut());
        // SAFETY: the identifier has that length. The rules and the place for an error are optional.
        unsafe {
            Handle::open(utrans_close, |status| {
                utrans_openU(
                    identifier.as_ptr(),
                    count,
                    is_reversed.into(),
                    rules,
                    0,
                    place,
                    status,
                )
            })
        }
        .map(Self)
    }

    pub fn apply(&self, text: &[u16]) -> Result<Vec<u16>> {
        let mut room = text.len() * 2 + 64;
        loop {
            let mut buffer = text.to_vec();
            buffer.resize(room, 0);
            let (mut count, mut end, capacity) = (length(text)?, length(text)?, length(&buffer)?);
            // SAFETY: it is open, and the buffer has that capacity.
            let outcome = checked(|status| unsafe {
                utrans_transUChars(
                    self.0.raw(),
                    buffer.as_mut_ptr(),
                    &mut count,
                    capacity,
                    0,
                    &mut end,
                    status,
                )
            });
            if outcome != Err(Error::BUFFER_OVERFLOW) {
                buffer.truncate(count as usize);
                return outcome.map(|()| buffer);
            }
            room = (count as usize + 1).max(room * 2);
        }
    }
}
