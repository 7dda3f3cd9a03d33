//! Bytes read as a URL, a decimal number, base64 and compressed data.

use objrun_formats::base64;
use objrun_formats::compression::Algorithm;
use objrun_formats::decimal::{Decimal, Rounding};
use objrun_formats::url::{self, Parts, path};

/// A reference, and after a space its base.
pub fn urls(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (text, base) = text.rsplit_once(' ').unwrap_or((&text, ""));
    let parts = Parts::split(text);
    assert_eq!(parts.to_string(), text);
    assert!(
        parts
            .mended()
            .is_none_or(|mended| Parts::split(&mended).is_valid())
    );
    assert!(parts.resolved(&Parts::split(base)).len() <= text.len() + base.len() + 2);
    for change in [path::standardized, path::parent, path::without_extension] {
        assert!(change(parts.path).len() <= parts.path.len() + 4);
    }
    assert!(url::inline_data(text).is_none_or(|bytes| bytes.len() <= text.len()));
}

pub fn decimals(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let numbers = || {
        text.split(' ')
            .filter_map(|word| Some(Decimal::scan(word, ".")?.0))
    };
    for (left, right) in numbers().zip(numbers().skip(1)) {
        for operation in [
            Decimal::plus,
            Decimal::minus,
            Decimal::times,
            Decimal::divided_by,
        ] {
            let (result, fault) = operation(left, right, Rounding::Bankers);
            assert!(fault.is_some() || !result.is_nan());
            assert!(
                Decimal::scan(&result.to_string(), ".").is_none_or(|(again, _)| again == result)
            );
        }
    }
}

pub fn packed(data: &[u8]) {
    const LIMIT: usize = 1 << 20;
    assert!(base64::decode(data, true).is_none_or(|bytes| bytes.len() <= data.len()));
    for algorithm in [
        Algorithm::Lzfse,
        Algorithm::Lz4,
        Algorithm::Lzma,
        Algorithm::Zlib,
    ] {
        assert!(
            algorithm
                .expand(data, LIMIT)
                .is_none_or(|bytes| bytes.len() <= LIMIT)
        );
    }
}
