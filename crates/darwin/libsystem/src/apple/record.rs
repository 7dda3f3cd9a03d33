//! Results whose C structures are large and mostly zero, written as their few meaningful fields.

use super::port::{INVALID_ARGUMENT, Outcome};
use crate::pointer::Ptr;

/// The bytes of a structure of the given size: `record![16; count @ 0: u32 = 1, ...]`.
/// The names are those of Darwin's header, against which the tests read each field.
macro_rules! record {
    ($size:expr; $($name:ident @ $offset:literal: $type:tt = $value:expr),* $(,)?) => {{
        let mut bytes = vec![0u8; $size];
        $($crate::apple::record::record!(@put bytes[$offset..], $type, $value);)*
        bytes
    }};
    (@put $place:expr, [char; $capacity:literal], $text:expr) => {
        let text: &[u8] = $text;
        let length = text.len().min($capacity - 1);
        $place[..length].copy_from_slice(&text[..length]);
    };
    (@put $place:expr, time_value_t, $time:expr) => {
        let time: std::time::Duration = $time;
        let packed = u64::from(time.subsec_micros()) << 32 | time.as_secs();
        $place[..8].copy_from_slice(&packed.to_ne_bytes());
    };
    (@put $place:expr, $type:ty, $value:expr) => {
        $place[..size_of::<$type>()].copy_from_slice(&($value as $type).to_ne_bytes());
    };
}
pub(super) use record;

/// Answers a Mach `*_info` call, whose buffer is counted in words. Structures have grown over the
/// years, so any buffer of at least `shortest` bytes gets what fits.
pub fn deliver(bytes: &[u8], shortest: usize, buffer: Ptr<u8>, words: &mut u32) -> Outcome {
    let length = bytes.len().min(*words as usize * 4);
    if length < shortest.min(bytes.len()) {
        return Err(INVALID_ARGUMENT);
    }
    buffer.copy_from(&bytes[..length]);
    *words = (length / 4) as u32;
    Ok(())
}

/// For [`deliver`]: the structure has one size.
pub const WHOLE: usize = usize::MAX;
