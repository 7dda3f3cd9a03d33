//! Copies of `objc_msg_lookup`, for GCC's code that is far from the runtime. There is no lock.

use objrun_runtime::internals::{NearCopy, filled_in};

use crate::arch::lookup::{MOVABLE_SIZE, movable_lookup, movable_lookup_super};
use crate::lookup::WORDS;

/// A copy of the function of this name, if code at `caller` is better served by one.
pub(crate) fn replacement(name: &[u8], caller: usize) -> Option<*const ()> {
    static COPIES: NearCopy = NearCopy::unmapped();
    let index = match name {
        b"objc_msg_lookup" => 0,
        b"objc_msg_lookup_super" => 1,
        _ => return None,
    };
    let first = COPIES.serving(caller, || {
        let templates = [movable_lookup as _, movable_lookup_super as _];
        // SAFETY: each template pads itself to this size, and ends in room for the table.
        (templates.map(|template| unsafe { filled_in(template, MOVABLE_SIZE, &WORDS) })).concat()
    })?;
    Some(first.wrapping_byte_add(index * MOVABLE_SIZE))
}
