//! Base64, with what Apple's decoder forgives.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

const ENGINE: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::RequireNone),
);

pub fn encode(bytes: &[u8]) -> String {
    ENGINE.encode(bytes)
}

/// The width is a multiple of four, and the last line has no ending.
pub fn encode_lines(bytes: &[u8], width: usize, ending: &str) -> String {
    let mut text = String::new();
    for line in bytes.chunks(width / 4 * 3) {
        if !text.is_empty() {
            text.push_str(ending);
        }
        ENGINE.encode_string(line, &mut text);
    }
    text
}

/// Padding must be there, and may be longer than is needed.
pub fn decode(text: &[u8], skips_unknown: bool) -> Option<Vec<u8>> {
    if skips_unknown {
        let is_known = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
        return decode(
            &text.iter().copied().filter(is_known).collect::<Vec<_>>(),
            false,
        );
    }
    let length = text
        .iter()
        .rposition(|&byte| byte != b'=')
        .map_or(0, |last| last + 1);
    (text.len() >= length.next_multiple_of(4)).then(|| ENGINE.decode(&text[..length]).ok())?
}
