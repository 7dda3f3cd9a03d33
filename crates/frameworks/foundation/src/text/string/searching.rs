//! Finding strings, patterns and characters, and replacing or splitting at them.

use std::ops::Range;
use std::sync::Arc;

use objrun_icu::regex::{Matcher, Regex, TemplatePart};

use crate::prelude::{NSStringCompareOptions as Options, *};
use crate::text::folding::Folding;
use crate::text::recent::Recent;

fn compiled(pattern: &NSString, options: Options) -> Option<Arc<Regex>> {
    static PATTERNS: Recent<u32, Regex> = Recent::new();
    let flags = if options.contains(Options::CASE_INSENSITIVE) {
        Regex::CASE_INSENSITIVE
    } else {
        0
    };
    pattern.with_text(|text| PATTERNS.get(text, flags, || Regex::new(&pattern.utf16(), flags).ok()))
}

impl<'a> Units<'a> {
    pub(crate) fn matched_by(self, regex: &Regex) -> objrun_icu::Result<Matcher<'a>> {
        match self {
            Self::Ascii(text) => regex.matcher_of_ascii(text),
            Self::Wide(units) => regex.matcher(units),
        }
    }
}

/// Visits each match until told to stop. A pattern that is not valid matches nothing.
fn each_match(
    text: Units,
    pattern: &NSString,
    options: Options,
    mut visit: impl FnMut(&Matcher, Range<usize>) -> bool,
) -> Option<()> {
    let regex = compiled(pattern, options)?;
    let mut matcher = text.matched_by(&regex).ok()?;
    if options.contains(Options::ANCHORED) {
        matcher.looking_at().ok()?;
        visit(&matcher, matcher.group(0)?);
    } else {
        while matcher.find_next().ok()? && visit(&matcher, matcher.group(0)?) {}
    }
    Some(())
}

/// The matches that do not overlap, in the order that the options find them.
pub(crate) fn matches_in(
    text: Units,
    needle: Units,
    options: Options,
) -> impl Iterator<Item = Range<usize>> {
    let (folding, mut rest) = (Folding::new(options, None), 0..text.len());
    std::iter::from_fn(move || {
        let found = folding.find(text.slice(rest.clone()), needle, options)?;
        let found = rest.start + found.start..rest.start + found.end;
        match (
            options.contains(Options::ANCHORED),
            options.contains(Options::BACKWARDS),
        ) {
            (true, _) => rest = 0..0,
            (false, true) => rest.end = found.start,
            (false, false) => rest.start = found.end,
        }
        Some(found)
    })
}

/// The text with each match replaced, and how many there were, if any.
fn replaced(
    text: Units,
    target: &NSString,
    replacement: &NSString,
    options: Options,
) -> Option<(UnitBuffer, usize)> {
    let (mut buffer, mut count, mut done) = (None, 0, 0);
    let mut replace = |found: Range<usize>, write: &dyn Fn(&mut UnitBuffer)| {
        let buffer = buffer.get_or_insert_with(|| UnitBuffer::with_capacity(text.len() + 32));
        buffer.push_units(text.slice(done..found.start));
        write(buffer);
        (count, done) = (count + 1, found.end);
    };
    if options.contains(Options::REGULAR_EXPRESSION) {
        let template = replacement.utf16();
        each_match(text, target, options, |matcher, found| {
            replace(found, &|buffer| {
                matcher.expand(&template, |part| match part {
                    TemplatePart::Unit(unit) => buffer.push_point(unit.into()),
                    TemplatePart::Matched(range) => buffer.push_units(text.slice(range)),
                });
            });
            true
        });
    } else {
        let (target, replacement) = (target.contents(), replacement.contents());
        let matches = matches_in(text, target.units(), options);
        let replace = |found| replace(found, &|buffer| buffer.push_units(replacement.units()));
        match options.contains(Options::BACKWARDS) {
            true => matches
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .for_each(replace),
            false => matches.for_each(replace),
        }
    }
    let mut buffer = buffer?;
    buffer.push_units(text.tail(done));
    Some((buffer, count))
}

/// A range that was found within another, as a range of the whole string.
fn within(outer: NSRange, found: Option<Range<usize>>) -> NSRange {
    found.map_or(NSRange::NOT_FOUND, |found| {
        NSRange::new(outer.location + found.start, found.len())
    })
}

fn split(text: Units, separators: impl Iterator<Item = Range<usize>>) -> Retained<NSArray> {
    let mut start = 0;
    NSArray::of(
        separators
            .chain(std::iter::once(text.len()..0))
            .map(|separator| {
                let part = std::mem::replace(&mut start, separator.end)..separator.start;
                NSString::from_units(text.slice(part)).cast()
            }),
    )
}

impl NSString {
    fn find(
        &self,
        needle: &NSString,
        options: Options,
        range: NSRange,
        locale: Option<&NSLocale>,
    ) -> NSRange {
        let found = self.with_range("rangeOfString:options:range:locale:", range, |text| {
            if !options.contains(Options::REGULAR_EXPRESSION) {
                return Folding::new(options, locale).find(
                    text,
                    needle.contents().units(),
                    options,
                );
            }
            let mut first = None;
            each_match(text, needle, options, |_, found| {
                first.replace(found).is_some()
            });
            first
        });
        within(range, found)
    }

    pub(crate) fn split_at_each(
        &self,
        separator: &NSString,
        options: Options,
    ) -> Retained<NSArray> {
        let (contents, separator) = (self.contents(), separator.contents());
        split(
            contents.units(),
            matches_in(contents.units(), separator.units(), options),
        )
    }

    fn find_localized(&self, needle: &NSString, options: Options) -> NSRange {
        self.find(
            needle,
            options,
            self.whole_range(),
            Some(&NSLocale::currentLocale()),
        )
    }
}

#[methods]
impl NSString {
    pub fn rangeOfString(&self, needle: &NSString) -> NSRange {
        self.find(needle, Options::empty(), self.whole_range(), None)
    }

    pub fn rangeOfString_options(
        &self,
        needle: &NSString,
        options: NSStringCompareOptions,
    ) -> NSRange {
        self.find(needle, options, self.whole_range(), None)
    }

    pub fn rangeOfString_options_range(
        &self,
        needle: &NSString,
        options: NSStringCompareOptions,
        range: NSRange,
    ) -> NSRange {
        self.find(needle, options, range, None)
    }

    pub fn rangeOfString_options_range_locale(
        &self,
        needle: &NSString,
        options: NSStringCompareOptions,
        range: NSRange,
        locale: Option<&NSLocale>,
    ) -> NSRange {
        self.find(needle, options, range, locale)
    }

    pub fn containsString(&self, needle: &NSString) -> bool {
        self.rangeOfString(needle) != NSRange::NOT_FOUND
    }

    pub fn localizedCaseInsensitiveContainsString(&self, needle: &NSString) -> bool {
        self.find_localized(needle, Options::CASE_INSENSITIVE) != NSRange::NOT_FOUND
    }

    pub fn localizedStandardRangeOfString(&self, needle: &NSString) -> NSRange {
        self.find_localized(
            needle,
            Options::CASE_INSENSITIVE | Options::DIACRITIC_INSENSITIVE,
        )
    }

    pub fn localizedStandardContainsString(&self, needle: &NSString) -> bool {
        self.localizedStandardRangeOfString(needle) != NSRange::NOT_FOUND
    }

    pub fn rangeOfCharacterFromSet(&self, set: &NSCharacterSet) -> NSRange {
        self.rangeOfCharacterFromSet_options(set, Options::empty())
    }

    pub fn rangeOfCharacterFromSet_options(
        &self,
        set: &NSCharacterSet,
        options: NSStringCompareOptions,
    ) -> NSRange {
        self.rangeOfCharacterFromSet_options_range(set, options, self.whole_range())
    }

    pub fn rangeOfCharacterFromSet_options_range(
        &self,
        set: &NSCharacterSet,
        options: NSStringCompareOptions,
        range: NSRange,
    ) -> NSRange {
        let members = set.members();
        let tries = if options.contains(Options::ANCHORED) {
            1
        } else {
            usize::MAX
        };
        let member = |(point, place)| members.contains(point).then_some(place);
        let found =
            self.with_range(
                "rangeOfCharacterFromSet:options:range:",
                range,
                |text| match options.contains(Options::BACKWARDS) {
                    true => text.points().rev().take(tries).find_map(member),
                    false => text.points().take(tries).find_map(member),
                },
            );
        within(range, found)
    }

    pub fn componentsSeparatedByString(&self, separator: &NSString) -> Retained<NSArray> {
        self.split_at_each(separator, Options::empty())
    }

    pub fn componentsSeparatedByCharactersInSet(&self, set: &NSCharacterSet) -> Retained<NSArray> {
        let (contents, members) = (self.contents(), set.members());
        let points = contents.units().points();
        split(
            contents.units(),
            points.filter_map(|(point, place)| members.contains(point).then_some(place)),
        )
    }

    pub fn stringByReplacingOccurrencesOfString_withString(
        &self,
        target: &NSString,
        replacement: &NSString,
    ) -> Retained<NSString> {
        let result = replaced(
            self.contents().units(),
            target,
            replacement,
            Options::empty(),
        );
        result.map_or_else(|| self.frozen(), |(buffer, _)| buffer.to_ns_string())
    }

    pub fn stringByReplacingOccurrencesOfString_withString_options_range(
        &self,
        target: &NSString,
        replacement: &NSString,
        options: NSStringCompareOptions,
        range: NSRange,
    ) -> Retained<NSString> {
        let contents = self.contents();
        let text = contents.units();
        let range = self.checked(
            "stringByReplacingOccurrencesOfString:withString:options:range:",
            range,
            text.len(),
        );
        match replaced(text.slice(range.clone()), target, replacement, options) {
            Some((middle, _)) => Self::joining(&[
                text.slice(0..range.start),
                middle.units(),
                text.tail(range.end),
            ]),
            None => self.frozen(),
        }
    }
}

#[methods]
impl NSMutableString {
    pub fn replaceOccurrencesOfString_withString_options_range(
        &self,
        target: &NSString,
        replacement: &NSString,
        options: NSStringCompareOptions,
        range: NSRange,
    ) -> usize {
        const METHOD: &str = "replaceOccurrencesOfString:withString:options:range:";
        let result = self.with_range(METHOD, range, |text| {
            replaced(text, target, replacement, options)
        });
        result.map_or(0, |(buffer, count)| {
            self.splice(METHOD, range, buffer.units());
            count
        })
    }
}
