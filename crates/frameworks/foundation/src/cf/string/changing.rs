//! CFMutableString. A maximum length is its caller's promise, which nothing here needs.

use std::ffi::CStr;

use objrun_formats::code_points::is_space_or_newline;

use super::searching::CFStringCompareFlags;
use super::{Allocator, formatted, pascal};
use crate::cf::base::{CFIndex, CFRange};
use crate::prelude::*;
use crate::text::encoding::Encoding;

fn rewrite(string: &NSMutableString, new: impl FnOnce(Units) -> Retained<NSString>) {
    let new = new(string.contents().units());
    string.setString(&new);
}

fn append_bytes(string: &NSMutableString, bytes: &[u8], encoding: u32) {
    Encoding::from_cf(encoding)
        .and_then(|encoding| encoding.decode(bytes, false, |units| string.append_units(units)));
}

#[function]
fn CFStringCreateMutable(_allocator: Allocator, _max_length: CFIndex) -> Retained<NSMutableString> {
    NSMutableString::of("")
}

#[function]
fn CFStringCreateMutableCopy(
    _allocator: Allocator,
    _max_length: CFIndex,
    string: &NSString,
) -> Retained<NSMutableString> {
    NSMutableString::from_buffer(string.contents().units().into())
}

#[function]
fn CFStringAppend(string: &NSMutableString, tail: &NSString) {
    string.appendString(tail);
}

#[function]
fn CFStringAppendCharacters(string: &NSMutableString, units: &[u16]) {
    string.append_units(Units::Wide(units));
}

#[function]
fn CFStringAppendCString(string: &NSMutableString, text: &CStr, encoding: u32) {
    append_bytes(string, text.to_bytes(), encoding);
}

#[function]
unsafe fn CFStringAppendPascalString(string: &NSMutableString, text: *const u8, encoding: u32) {
    // SAFETY: the caller's promise.
    append_bytes(string, unsafe { pascal(text) }, encoding);
}

#[function]
fn CFStringAppendFormatAndArguments(
    string: &NSMutableString,
    options: Option<&AnyObject>,
    format: &NSString,
    list: VaListParameter,
) {
    string.append_units(formatted(options, format, list).units());
}

#[function]
fn CFStringAppendFormat(
    string: &NSMutableString,
    options: Option<&AnyObject>,
    format: &NSString,
    list: Variadic,
) {
    CFStringAppendFormatAndArguments(string, options, format, list);
}

#[function]
fn CFStringInsert(string: &NSMutableString, index: CFIndex, part: &NSString) {
    string.insertString_atIndex(part, index as usize);
}

#[function]
fn CFStringDelete(string: &NSMutableString, range: CFRange) {
    string.deleteCharactersInRange(range.into());
}

#[function]
fn CFStringReplace(string: &NSMutableString, range: CFRange, replacement: &NSString) {
    string.replaceCharactersInRange_withString(range.into(), replacement);
}

#[function]
fn CFStringReplaceAll(string: &NSMutableString, replacement: &NSString) {
    string.setString(replacement);
}

#[function]
fn CFStringFindAndReplace(
    string: &NSMutableString,
    target: &NSString,
    replacement: &NSString,
    range: CFRange,
    flags: CFStringCompareFlags,
) -> CFIndex {
    string.replaceOccurrencesOfString_withString_options_range(
        target,
        replacement,
        flags.options(),
        range.into(),
    ) as CFIndex
}

#[function]
fn CFStringPad(
    string: &NSMutableString,
    padding: Option<&NSString>,
    length: CFIndex,
    index: CFIndex,
) {
    string.setString(&string.stringByPaddingToLength_withString_startingAtIndex(
        length as usize,
        padding,
        index as usize,
    ));
}

#[function]
fn CFStringTrim(string: &NSMutableString, part: &NSString) {
    let contents = part.contents();
    let part = contents.units();
    rewrite(string, |mut units| {
        while !part.is_empty() && units.starts_with(part) {
            units = units.tail(part.len());
        }
        while !part.is_empty() && units.ends_with(part) {
            units = units.slice(0..units.len() - part.len());
        }
        NSString::from_units(units)
    });
}

#[function]
fn CFStringTrimWhitespace(string: &NSMutableString) {
    rewrite(string, |units| {
        NSString::from_units(units.slice(units.trimmed(is_space_or_newline)))
    });
}

#[function]
fn CFStringLowercase(string: &NSMutableString, locale: Option<&NSLocale>) {
    string.setString(&string.lowercaseStringWithLocale(locale));
}

#[function]
fn CFStringUppercase(string: &NSMutableString, locale: Option<&NSLocale>) {
    string.setString(&string.uppercaseStringWithLocale(locale));
}

#[function]
fn CFStringCapitalize(string: &NSMutableString, locale: Option<&NSLocale>) {
    string.setString(&string.capitalizedStringWithLocale(locale));
}

#[function]
fn CFStringNormalize(string: &NSMutableString, form: CFStringNormalizationForm) {
    string.setString(&string.normalized(form));
}

#[function]
fn CFStringFold(string: &NSMutableString, flags: CFStringCompareFlags, locale: Option<&NSLocale>) {
    string.setString(&string.stringByFoldingWithOptions_locale(flags.options(), locale));
}

#[function]
fn CFStringTransform(
    string: &NSMutableString,
    range: Out<CFRange>,
    transform: &NSString,
    is_reversed: bool,
) -> bool {
    let (old, new) = (
        range
            .get()
            .map_or_else(|| string.whole_range(), NSRange::from),
        OutSlot::<NSRange>::default(),
    );
    let is_done =
        string.applyTransform_reverse_range_updatedRange(transform, is_reversed, old, new.out());
    if is_done {
        range.set(new.get().into());
    }
    is_done
}
