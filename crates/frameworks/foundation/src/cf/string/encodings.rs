//! The names and numbers of encodings.

use std::sync::OnceLock;

use crate::cf::base::{CF_NOT_FOUND, CFIndex};
use crate::prelude::*;
use crate::text::encoding::{ENCODINGS, Encoding, INVALID_ENCODING};

/// A name that its caller does not own, and so is kept.
fn lasting(number: u32, is_iana: bool) -> Option<&'static NSString> {
    static NAMES: [[OnceLock<Retained<NSString>>; 2]; ENCODINGS.len()] =
        [const { [const { OnceLock::new() }; 2] }; _];
    let (encoding, names) = ENCODINGS
        .iter()
        .zip(&NAMES)
        .find(|(encoding, _)| encoding.number == number)?;
    let (name, place) = (
        if is_iana {
            encoding.iana_name
        } else {
            encoding.name
        },
        &names[usize::from(is_iana)],
    );
    if place.get().is_none() && !name.is_empty() {
        _ = place.set(NSString::of(name));
    }
    place.get().map(|name| &**name)
}

#[function]
fn CFStringGetSystemEncoding() -> u32 {
    Encoding::system().number
}

#[function]
fn CFStringGetListOfAvailableEncodings() -> *const u32 {
    static LIST: OnceLock<Vec<u32>> = OnceLock::new();
    LIST.get_or_init(|| {
        ENCODINGS
            .iter()
            .map(|encoding| encoding.number)
            .chain([INVALID_ENCODING])
            .collect()
    })
    .as_ptr()
}

#[function]
fn CFStringIsEncodingAvailable(encoding: u32) -> bool {
    Encoding::from_cf(encoding).is_some()
}

#[function]
fn CFStringGetMaximumSizeForEncoding(length: CFIndex, encoding: u32) -> CFIndex {
    let size = Encoding::from_cf(encoding).map_or(length as usize, |encoding| {
        encoding.max_size(length as usize)
    });
    size.try_into().unwrap_or(CF_NOT_FOUND)
}

#[function]
fn CFStringGetNameOfEncoding(encoding: u32) -> Option<&'static NSString> {
    lasting(encoding, false)
}

#[function]
fn CFStringGetMostCompatibleMacStringEncoding(encoding: u32) -> u32 {
    Encoding::from_cf(encoding).map_or(INVALID_ENCODING, |encoding| encoding.mac_number)
}

#[function]
fn CFStringConvertEncodingToNSStringEncoding(encoding: u32) -> NSStringEncoding {
    NSStringEncoding::from_cf(encoding)
}

#[function]
fn CFStringConvertNSStringEncodingToEncoding(encoding: NSStringEncoding) -> u32 {
    encoding.to_cf()
}

#[function]
fn CFStringConvertEncodingToWindowsCodepage(encoding: u32) -> u32 {
    Encoding::from_cf(encoding)
        .and_then(|encoding| encoding.windows_page)
        .map_or(INVALID_ENCODING, |page| page.get().into())
}

#[function]
fn CFStringConvertWindowsCodepageToEncoding(page: u32) -> u32 {
    let has_it = |encoding: &&Encoding| {
        encoding
            .windows_page
            .is_some_and(|own| u32::from(own.get()) == page)
    };
    ENCODINGS
        .iter()
        .find(has_it)
        .map_or(INVALID_ENCODING, |encoding| encoding.number)
}

#[function]
fn CFStringConvertEncodingToIANACharSetName(encoding: u32) -> Option<&'static NSString> {
    lasting(encoding, true)
}

#[function]
fn CFStringConvertIANACharSetNameToEncoding(name: Option<&NSString>) -> u32 {
    name.and_then(|name| name.with_text(Encoding::from_iana))
        .map_or(INVALID_ENCODING, |encoding| encoding.number)
}
