//! Comparing and searching. Unlike Foundation, these are literal unless told otherwise.

use super::Allocator;
use crate::cf::base::{CFIndex, CFRange};
use crate::cf::collections::array_of_boxed;
use crate::prelude::*;
use crate::text::segments::{Bounds, Terminated};

/// It has the bits of `NSStringCompareOptions`, and two more.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CFStringCompareFlags(usize);

plain!(CFStringCompareFlags = "Q");

impl CFStringCompareFlags {
    const NON_LITERAL: usize = 16;
    const LOCALIZED: usize = 32;

    pub fn options(self) -> NSStringCompareOptions {
        let mut options = NSStringCompareOptions::from_bits_truncate(self.0)
            - NSStringCompareOptions::REGULAR_EXPRESSION;
        options.set(
            NSStringCompareOptions::LITERAL,
            self.0 & Self::NON_LITERAL == 0,
        );
        options
    }

    fn locale(self, given: Option<&NSLocale>) -> Option<Retained<NSLocale>> {
        given
            .map(NSLocale::retained)
            .or_else(|| (self.0 & Self::LOCALIZED != 0).then(NSLocale::currentLocale))
    }
}

fn report(found: NSRange, result: Out<CFRange>) -> bool {
    if found != NSRange::NOT_FOUND {
        result.set(found.into());
    }
    found != NSRange::NOT_FOUND
}

#[function]
fn CFStringCompareWithOptionsAndLocale(
    string: &NSString,
    other: &NSString,
    range: CFRange,
    flags: CFStringCompareFlags,
    locale: Option<&NSLocale>,
) -> NSComparisonResult {
    let locale = flags.locale(locale);
    string.compare_options_range_locale(
        Some(other),
        flags.options(),
        range.into(),
        locale.as_deref().map(ObjectType::as_any),
    )
}

#[function]
fn CFStringCompareWithOptions(
    string: &NSString,
    other: &NSString,
    range: CFRange,
    flags: CFStringCompareFlags,
) -> NSComparisonResult {
    CFStringCompareWithOptionsAndLocale(string, other, range, flags, None)
}

#[function]
fn CFStringCompare(
    string: &NSString,
    other: &NSString,
    flags: CFStringCompareFlags,
) -> NSComparisonResult {
    CFStringCompareWithOptions(string, other, string.whole_range().into(), flags)
}

#[function]
fn CFStringFindWithOptionsAndLocale(
    string: &NSString,
    part: &NSString,
    range: CFRange,
    flags: CFStringCompareFlags,
    locale: Option<&NSLocale>,
    result: Out<CFRange>,
) -> bool {
    report(
        string.rangeOfString_options_range_locale(
            part,
            flags.options(),
            range.into(),
            flags.locale(locale).as_deref(),
        ),
        result,
    )
}

#[function]
fn CFStringFindWithOptions(
    string: &NSString,
    part: &NSString,
    range: CFRange,
    flags: CFStringCompareFlags,
    result: Out<CFRange>,
) -> bool {
    CFStringFindWithOptionsAndLocale(string, part, range, flags, None, result)
}

#[function]
fn CFStringFind(string: &NSString, part: &NSString, flags: CFStringCompareFlags) -> CFRange {
    (string.rangeOfString_options_range_locale(
        part,
        flags.options(),
        string.whole_range(),
        flags.locale(None).as_deref(),
    ))
    .into()
}

#[function]
fn CFStringFindCharacterFromSet(
    string: &NSString,
    set: &NSCharacterSet,
    range: CFRange,
    flags: CFStringCompareFlags,
    result: Out<CFRange>,
) -> bool {
    report(
        string.rangeOfCharacterFromSet_options_range(set, flags.options(), range.into()),
        result,
    )
}

/// Each value of the array points to a `CFRange`. With no match there is no array.
#[function]
fn CFStringCreateArrayWithFindResults(
    _allocator: Allocator,
    string: &NSString,
    part: &NSString,
    range: CFRange,
    flags: CFStringCompareFlags,
) -> Option<Retained<NSArray>> {
    let origin = range.location as usize;
    let found: Vec<CFRange> =
        string.with_range("CFStringCreateArrayWithFindResults", range.into(), |text| {
            (matches_in(text, part.contents().units(), flags.options()))
                .map(|found| (origin + found.start..origin + found.end).into())
                .collect()
        });
    (!found.is_empty()).then(|| array_of_boxed(&found))
}

#[function]
fn CFStringCreateArrayBySeparatingStrings(
    _allocator: Allocator,
    string: &NSString,
    separator: &NSString,
) -> Retained<NSArray> {
    string.split_at_each(separator, NSStringCompareOptions::LITERAL)
}

#[function]
fn CFStringHasPrefix(string: &NSString, prefix: &NSString) -> bool {
    string.hasPrefix(prefix)
}

#[function]
fn CFStringHasSuffix(string: &NSString, suffix: &NSString) -> bool {
    string.hasSuffix(suffix)
}

#[function]
fn CFStringGetRangeOfComposedCharactersAtIndex(string: &NSString, index: CFIndex) -> CFRange {
    string
        .rangeOfComposedCharacterSequenceAtIndex(index as usize)
        .into()
}

/// CoreFoundation lets the range run past the end.
fn report_bounds(string: &NSString, kind: Terminated, range: CFRange, places: [Out<CFIndex>; 3]) {
    let length = range
        .length
        .min((string.length() as CFIndex).saturating_sub(range.location));
    let Bounds {
        start,
        end,
        contents_end,
    } = string.bounds(
        "CFStringGetLineBounds",
        kind,
        CFRange { length, ..range }.into(),
    );
    for (place, index) in places.into_iter().zip([start, end, contents_end]) {
        place.set(index as CFIndex);
    }
}

#[function]
fn CFStringGetLineBounds(
    string: &NSString,
    range: CFRange,
    start: Out<CFIndex>,
    end: Out<CFIndex>,
    contents_end: Out<CFIndex>,
) {
    report_bounds(string, Terminated::Line, range, [start, end, contents_end]);
}

#[function]
fn CFStringGetParagraphBounds(
    string: &NSString,
    range: CFRange,
    start: Out<CFIndex>,
    end: Out<CFIndex>,
    contents_end: Out<CFIndex>,
) {
    report_bounds(
        string,
        Terminated::Paragraph,
        range,
        [start, end, contents_end],
    );
}
