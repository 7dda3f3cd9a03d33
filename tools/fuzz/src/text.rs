//! Bytes read as a format string, as encoded text and as a character set's bitmap.

use objrun_formats::code_points::CodePointSet;
use objrun_formats::format_string::{MAX_POSITION, Piece, Pieces};
use objrun_formats::text_bytes::{self, ByteOrder};

pub fn strings(data: &[u8]) {
    for piece in Pieces::of(data) {
        match piece {
            Piece::Text(range) => assert!(!data[range].is_empty()),
            Piece::Value(value) => assert!(
                value
                    .arguments()
                    .all(|(index, _)| index < MAX_POSITION.max(data.len()))
            ),
        }
    }
    text_bytes::read_utf32(data, ByteOrder::Big);
    text_bytes::read_percent_escapes(&String::from_utf8_lossy(data));
    assert!(text_bytes::read_non_lossy_ascii(data).is_none_or(|units| units.len() <= data.len()));
    let set = CodePointSet::from_bitmap(data);
    assert_eq!(set.inverse().inverse(), set);
}
