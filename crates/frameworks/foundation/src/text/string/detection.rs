//! Guessing the encoding of some bytes.

use objrun_formats::text_bytes::ByteOrder;
use objrun_icu::conversion::guess_encodings;

use crate::prelude::*;
use crate::text::encoding::Encoding;

string_constants! {
    NSStringEncodingDetectionSuggestedEncodingsKey,
    NSStringEncodingDetectionDisallowedEncodingsKey,
    NSStringEncodingDetectionUseOnlySuggestedEncodingsKey,
    NSStringEncodingDetectionAllowLossyKey,
    NSStringEncodingDetectionFromWindowsKey,
    NSStringEncodingDetectionLossySubstitutionKey,
    NSStringEncodingDetectionLikelyLanguageKey,
}

/// The encoding that a leading U+FEFF shows.
pub(super) fn marked_encoding(bytes: &[u8]) -> Option<NSStringEncoding> {
    let marked = |size, encoding| ByteOrder::marked(bytes, size).map(|_| encoding);
    (marked(4, NSStringEncoding::UTF32).or(marked(2, NSStringEncoding::UTF16))).or(bytes
        .starts_with("\u{feff}".as_bytes())
        .then_some(NSStringEncoding::UTF8))
}

/// ICU's guesses, with those in a likely language first, and then those of Windows if it wrote the bytes.
fn guesses(bytes: &[u8], language: Option<&str>, is_from_windows: bool) -> Vec<NSStringEncoding> {
    let mut guesses = guess_encodings(bytes).unwrap_or_default();
    guesses.sort_by_key(|guess| {
        language
            .is_some_and(|likely| guess.language.is_empty() || !likely.starts_with(&guess.language))
    });
    let known = guesses
        .iter()
        .filter_map(|guess| Encoding::from_iana(&guess.encoding));
    let for_windows = |encoding: &Encoding| {
        let same_script = |page: &&Encoding| {
            page.mac_number == encoding.mac_number && page.iana_name.starts_with("windows-125")
        };
        crate::text::encoding::ENCODINGS
            .iter()
            .find(same_script)
            .filter(|_| is_from_windows)
    };
    (known
        .flat_map(|encoding| for_windows(encoding).into_iter().chain([encoding]))
        .map(Encoding::to_ns))
    .chain([NSStringEncoding::WINDOWS_CP1252])
    .collect()
}

/// The text, with a substitute for each piece that is not a character.
fn decoded_lossily(
    mut bytes: &[u8],
    encoding: &Encoding,
    substitute: &NSString,
) -> Retained<NSString> {
    let (mut buffer, step) = (UnitBuffer::default(), encoding.unit_size());
    while !bytes.is_empty() {
        let mut sizes = (step..=bytes.len().min(4)).step_by(step);
        let size = sizes.find(|&size| {
            encoding
                .decode(&bytes[..size], true, |units| buffer.push_units(units))
                .is_some()
        });
        if size.is_none() {
            buffer.push_string(substitute);
        }
        bytes = &bytes[size.unwrap_or(step).min(bytes.len())..];
    }
    buffer.to_ns_string()
}

#[methods]
impl NSString {
    fn stringEncodingForData_encodingOptions_convertedString_usedLossyConversion(
        data: &NSData,
        options: Option<&NSDictionary>,
        string: Out<Option<Retained<NSString>>>,
        was_lossy: Out<bool>,
    ) -> NSStringEncoding {
        let option = |key: &NSString| options?.objectForKey(Some(key));
        let flag = |key, default| {
            option(key).map_or(default, |value| value.cast::<NSNumber>().boolValue())
        };
        let list = |key| -> Vec<_> {
            let number =
                |item: Id| NSStringEncoding(item.cast::<NSNumber>().unsignedIntegerValue());
            option(key).map_or_else(Vec::new, |list| {
                list.cast::<NSArray>().iter().map(number).collect()
            })
        };
        let suggested = list(&NSStringEncodingDetectionSuggestedEncodingsKey);
        let disallowed = list(&NSStringEncodingDetectionDisallowedEncodingsKey);
        let only_suggested = flag(
            &NSStringEncodingDetectionUseOnlySuggestedEncodingsKey,
            false,
        );
        let language = option(&NSStringEncodingDetectionLikelyLanguageKey)
            .map(|language| language.to_string());
        let is_from_windows = flag(&NSStringEncodingDetectionFromWindowsKey, false);

        let bytes = data.as_bytes();
        let is_plain = bytes.is_ascii()
            && !bytes.contains(&0)
            && !bytes.windows(2).any(|pair| pair == b"\x1b$");
        let evident = match (is_plain, bytes.is_ascii()) {
            (true, _) => &[NSStringEncoding::ASCII, NSStringEncoding::UTF8][..],
            (false, true) => &[],
            (false, false) => &[NSStringEncoding::UTF8],
        };
        let guessed =
            std::iter::once_with(|| guesses(bytes, language.as_deref(), is_from_windows)).flatten();
        let mut candidates = (marked_encoding(bytes)
            .into_iter()
            .chain(suggested.iter().chain(evident).copied())
            .chain(guessed))
        .filter(|encoding| {
            !disallowed.contains(encoding) && (!only_suggested || suggested.contains(encoding))
        })
        .filter(|&encoding| encoding != NSStringEncoding::ASCII || bytes.is_ascii())
        .peekable();
        let first = candidates.peek().copied();
        let exact =
            candidates.find_map(|encoding| Some((encoding, NSString::decoded(bytes, encoding)?)));
        let is_exact = exact.is_some();
        let found = exact.or_else(|| {
            let encoding = first.filter(|_| flag(&NSStringEncodingDetectionAllowLossyKey, true))?;
            let substitute = option(&NSStringEncodingDetectionLossySubstitutionKey)
                .map_or_else(|| NSString::of("\u{fffd}"), Id::cast);
            Some((
                encoding,
                decoded_lossily(bytes, Encoding::from_ns(encoding)?, &substitute),
            ))
        });
        was_lossy.set(!is_exact && found.is_some());
        let (encoding, text) = found.unzip();
        string.set(text);
        encoding.unwrap_or_default()
    }
}
