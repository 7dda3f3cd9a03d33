//! NSRegularExpression, on ICU. It never changes, and any number of threads may match at once.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;

use objrun_icu::regex::{self, Matcher, Regex, TemplatePart};

use crate::prelude::*;

options! {
    pub struct NSRegularExpressionOptions: usize {
        const CASE_INSENSITIVE = 1 << 0;
        const ALLOW_COMMENTS_AND_WHITESPACE = 1 << 1;
        const IGNORE_METACHARACTERS = 1 << 2;
        const DOT_MATCHES_LINE_SEPARATORS = 1 << 3;
        const ANCHORS_MATCH_LINES = 1 << 4;
        const USE_UNIX_LINE_SEPARATORS = 1 << 5;
        const USE_UNICODE_WORD_BOUNDARIES = 1 << 6;
    }
}

/// ICU's flag for each option, from the lowest bit up.
const FLAGS: [u32; 7] = [
    Regex::CASE_INSENSITIVE,
    Regex::COMMENTS,
    Regex::LITERAL,
    Regex::DOT_MATCHES_ALL,
    Regex::MULTILINE,
    Regex::UNIX_LINES,
    Regex::UNICODE_WORDS,
];

options! {
    pub struct NSMatchingOptions: usize {
        const REPORT_PROGRESS = 1 << 0;
        const REPORT_COMPLETION = 1 << 1;
        const ANCHORED = 1 << 2;
        const WITH_TRANSPARENT_BOUNDS = 1 << 3;
        const WITHOUT_ANCHORING_BOUNDS = 1 << 4;
    }
}

options! {
    pub struct NSMatchingFlags: usize {
        const PROGRESS = 1 << 0;
        const COMPLETED = 1 << 1;
        const HIT_END = 1 << 2;
        const REQUIRED_END = 1 << 3;
        const INTERNAL_ERROR = 1 << 4;
    }
}

#[block]
pub type MatchVisitor = fn(Option<&NSTextCheckingResult>, NSMatchingFlags, Out<bool>);

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSRegularExpression {
    compiled: OnceLock<Compiled>,
}

struct Compiled {
    pattern: Retained<NSString>,
    options: NSRegularExpressionOptions,
    regex: Regex,
}

/// What to search, and how.
#[derive(Clone, Copy)]
struct Search<'a> {
    string: &'a NSString,
    options: NSMatchingOptions,
    range: NSRange,
}

impl<'a> Search<'a> {
    fn new(string: &'a NSString, options: NSMatchingOptions, range: NSRange) -> Self {
        Self {
            string,
            options,
            range,
        }
    }
}

fn end_flags(matcher: &Matcher) -> NSMatchingFlags {
    let mut flags = NSMatchingFlags::empty();
    flags.set(NSMatchingFlags::HIT_END, matcher.hit_end());
    flags.set(NSMatchingFlags::REQUIRED_END, matcher.requires_end());
    flags
}

impl NSRegularExpression {
    fn regex(&self) -> Option<&Regex> {
        Some(&self.ivars().compiled.get()?.regex)
    }

    pub(super) fn group_named(&self, name: &NSString) -> Option<usize> {
        self.regex()?.group_named(&name.utf16())
    }

    /// Visits each match. Unless that breaks, it gives the flags of the last attempt.
    fn search(
        &self,
        Search {
            string,
            options,
            range,
        }: Search,
        progress: Option<&dyn Fn() -> bool>,
        mut visit: impl FnMut(&Matcher) -> ControlFlow<()>,
    ) -> Option<NSMatchingFlags> {
        let contents = string.contents();
        let region = range.within(contents.units().len()).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "*** -[NSRegularExpression enumerateMatchesInString:options:range:usingBlock:]: \
                 Range or index out of bounds"
            )
        });
        let regex = self.regex()?;
        let is_anchored = options.contains(NSMatchingOptions::ANCHORED);
        let mut run = || -> objrun_icu::Result<_> {
            let mut matcher = contents.units().matched_by(regex)?;
            matcher.set_region(
                region.clone(),
                options.contains(NSMatchingOptions::WITH_TRANSPARENT_BOUNDS),
                !options.contains(NSMatchingOptions::WITHOUT_ANCHORING_BOUNDS),
            )?;
            if let Some(progress) = &progress {
                matcher.report_progress(progress)?;
            }
            let mut is_found = if is_anchored {
                matcher.looking_at()?
            } else {
                matcher.find_next()?
            };
            while is_found {
                if visit(&matcher).is_break() {
                    return Ok(None);
                }
                // Each anchored match begins where the last one ended.
                let end = matcher
                    .group(0)
                    .filter(|_| is_anchored)
                    .map(|last| last.end);
                is_found = matcher.find_next()?
                    && end.is_none_or(|end| matcher.group(0).is_some_and(|next| next.start == end));
            }
            Ok(Some(end_flags(&matcher)))
        };
        match run() {
            Err(objrun_icu::Error::STOPPED_BY_CALLER) => None,
            outcome => outcome.unwrap_or(Some(NSMatchingFlags::INTERNAL_ERROR)),
        }
    }

    fn result_of(&self, matcher: &Matcher) -> Retained<NSTextCheckingResult> {
        let groups = 0..=self.regex().map_or(0, Regex::group_count);
        let range = |number| {
            matcher
                .group(number)
                .map_or(NSRange::NOT_FOUND, NSRange::from)
        };
        NSTextCheckingResult::of_match(self, groups.map(range).collect())
    }

    /// Visits each result. A subclass's come from its primitive method.
    fn each(
        &self,
        search: Search,
        mut visit: impl FnMut(&NSTextCheckingResult) -> ControlFlow<()>,
    ) {
        if self.exactly::<Self>().is_some() {
            self.search(search, None, |matcher| visit(&self.result_of(matcher)));
            return;
        }
        let visit = RefCell::new(visit);
        MatchVisitor::lend(
            |result, _, stop| {
                if let (Some(result), Ok(mut visit)) = (result, visit.try_borrow_mut()) {
                    stop.set(visit(result).is_break());
                }
            },
            |block| {
                let Search {
                    string,
                    options,
                    range,
                } = search;
                self.enumerateMatchesInString_options_range_usingBlock(
                    string, options, range, block,
                )
            },
        );
    }

    /// The searched range with each match replaced, and how many there were.
    fn replaced(&self, search: Search, template: &NSString) -> (UnitBuffer, usize) {
        let (contents, spelled) = (search.string.contents(), template.utf16());
        let (units, is_own) = (contents.units(), self.exactly::<Self>().is_some());
        let (mut output, mut count, mut done) = (UnitBuffer::default(), 0, search.range.location);
        self.each(search, |result| {
            let Some(found) = result
                .range()
                .within(units.len())
                .filter(|it| it.start >= done)
            else {
                return Continue(());
            };
            output.push_units(units.slice(done..found.start));
            if is_own {
                expand(result, units, 0, &spelled, &mut output);
            } else {
                output.push_string(&self.replacementStringForResult_inString_offset_template(
                    result,
                    search.string,
                    0,
                    template,
                ));
            }
            (count, done) = (count + 1, found.end);
            Continue(())
        });
        let end = search.range.end().min(units.len());
        output.push_units(units.slice(done.min(end)..end));
        (output, count)
    }
}

fn expand(
    result: &NSTextCheckingResult,
    text: Units,
    offset: isize,
    template: &[u16],
    output: &mut UnitBuffer,
) {
    let count = result.numberOfRanges();
    let group = |number| {
        let range = (number < count).then(|| result.rangeAtIndex(number))?;
        let location = Some(range.location).filter(|&it| it != NOT_FOUND)?;
        let moved = NSRange::new(location.wrapping_add_signed(offset), range.length);
        Some(moved.within(text.len()).unwrap_or_else(|| {
            raise!(
                NSRangeException,
                "*** Range {moved} out of bounds; string length {}",
                text.len()
            )
        }))
    };
    regex::expand(
        template,
        count.saturating_sub(1),
        group,
        |part| match part {
            TemplatePart::Unit(unit) => output.push_point(unit.into()),
            TemplatePart::Matched(range) => output.push_units(text.slice(range)),
        },
    );
}

fn escaped(string: &NSString, special: &[u8]) -> Retained<NSString> {
    let mut output = UnitBuffer::default();
    for unit in string.contents().units().iter() {
        if u8::try_from(unit).is_ok_and(|byte| special.contains(&byte)) {
            output.push_str("\\");
        }
        output.push_point(unit.into());
    }
    output.to_ns_string()
}

#[methods]
impl NSRegularExpression {
    pub fn initWithPattern_options_error(
        &self,
        pattern: &NSString,
        options: NSRegularExpressionOptions,
    ) -> Result<Retained<Self>> {
        let chosen = (0..)
            .zip(FLAGS)
            .filter(|(bit, _)| options.bits() >> bit & 1 != 0);
        let pattern = pattern.frozen();
        let regex = Regex::new(&pattern.utf16(), chosen.map(|(_, flag)| flag).sum())
            .map_err(|_| NSError::cocoa(NSFormattingError, &[(ns!("NSInvalidValue"), &pattern)]))?;
        _ = self.ivars().compiled.set(Compiled {
            pattern,
            options,
            regex,
        });
        Ok(self.retained())
    }

    pub fn regularExpressionWithPattern_options_error(
        class: Class,
        pattern: &NSString,
        options: NSRegularExpressionOptions,
    ) -> Result<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithPattern_options_error(pattern, options)
    }

    pub fn pattern(&self) -> Option<&NSString> {
        Some(&self.ivars().compiled.get()?.pattern)
    }

    pub fn options(&self) -> NSRegularExpressionOptions {
        (self.ivars().compiled.get()).map_or_else(Default::default, |compiled| compiled.options)
    }

    fn numberOfCaptureGroups(&self) -> usize {
        self.regex().map_or(0, Regex::group_count)
    }

    fn escapedPatternForString(string: &NSString) -> Retained<NSString> {
        escaped(string, b"*?+[(){}^$|\\./")
    }

    fn escapedTemplateForString(string: &NSString) -> Retained<NSString> {
        escaped(string, b"\\$")
    }

    pub fn enumerateMatchesInString_options_range_usingBlock(
        &self,
        string: &NSString,
        options: NSMatchingOptions,
        range: NSRange,
        block: &MatchVisitor,
    ) {
        let goes_on = |result: Option<&NSTextCheckingResult>, flags| {
            let stop = OutSlot::default();
            block.call(result, flags, stop.out());
            !stop.get()
        };
        let progress = || goes_on(None, NSMatchingFlags::PROGRESS);
        let progress = options
            .contains(NSMatchingOptions::REPORT_PROGRESS)
            .then_some(&progress as _);
        let last =
            self.search(
                Search::new(string, options, range),
                progress,
                |matcher| match goes_on(Some(&self.result_of(matcher)), end_flags(matcher)) {
                    true => Continue(()),
                    false => Break(()),
                },
            );
        if let Some(flags) = last.filter(|_| options.contains(NSMatchingOptions::REPORT_COMPLETION))
        {
            goes_on(None, flags | NSMatchingFlags::COMPLETED);
        }
    }

    pub fn matchesInString_options_range(
        &self,
        string: &NSString,
        options: NSMatchingOptions,
        range: NSRange,
    ) -> Retained<NSArray> {
        let mut results = Vec::new();
        self.each(Search::new(string, options, range), |result| {
            results.push(result.to_id());
            Continue(())
        });
        NSArray::of(results)
    }

    pub fn numberOfMatchesInString_options_range(
        &self,
        string: &NSString,
        options: NSMatchingOptions,
        range: NSRange,
    ) -> usize {
        let mut count = 0;
        self.each(Search::new(string, options, range), |_| {
            count += 1;
            Continue(())
        });
        count
    }

    pub fn firstMatchInString_options_range(
        &self,
        string: &NSString,
        options: NSMatchingOptions,
        range: NSRange,
    ) -> Option<Retained<NSTextCheckingResult>> {
        let mut first = None;
        self.each(Search::new(string, options, range), |result| {
            first = Some(result.retained());
            Break(())
        });
        first
    }

    fn rangeOfFirstMatchInString_options_range(
        &self,
        string: &NSString,
        options: NSMatchingOptions,
        range: NSRange,
    ) -> NSRange {
        (self.firstMatchInString_options_range(string, options, range))
            .map_or(NSRange::NOT_FOUND, |first| first.range())
    }

    fn stringByReplacingMatchesInString_options_range_withTemplate(
        &self,
        string: &NSString,
        options: NSMatchingOptions,
        range: NSRange,
        template: &NSString,
    ) -> Retained<NSString> {
        let (middle, _) = self.replaced(Search::new(string, options, range), template);
        string.stringByReplacingCharactersInRange_withString(range, &middle.to_ns_string())
    }

    fn replaceMatchesInString_options_range_withTemplate(
        &self,
        string: &NSMutableString,
        options: NSMatchingOptions,
        range: NSRange,
        template: &NSString,
    ) -> usize {
        if string.own_contents().is_some() {
            let (middle, count) = self.replaced(Search::new(string, options, range), template);
            string.replaceCharactersInRange_withString(range, &middle.to_ns_string());
            return count;
        }
        // An attributed string's characters keep their attributes only if they are left alone.
        let original = string.frozen();
        let results = self.matchesInString_options_range(&original, options, range);
        let mut offset = 0;
        for result in results.iter().map(Retained::cast::<NSTextCheckingResult>) {
            let new = self.replacementStringForResult_inString_offset_template(
                &result, &original, 0, template,
            );
            let NSRange { location, length } = result.range();
            string.replaceCharactersInRange_withString(
                NSRange::new(location.wrapping_add(offset), length),
                &new,
            );
            offset = offset.wrapping_add(new.length()).wrapping_sub(length);
        }
        results.count()
    }

    pub fn replacementStringForResult_inString_offset_template(
        &self,
        result: &NSTextCheckingResult,
        string: &NSString,
        offset: isize,
        template: &NSString,
    ) -> Retained<NSString> {
        let mut output = UnitBuffer::default();
        expand(
            result,
            string.contents().units(),
            offset,
            &template.utf16(),
            &mut output,
        );
        output.to_ns_string()
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn hash(&self) -> usize {
        self.pattern().map_or(0, |pattern| pattern.hash())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::as_kind::<Self>)
            .is_some_and(|other| {
                let (own, others) = (self.pattern(), other.pattern());
                self.is(other)
                    || self.options() == other.options()
                        && own.is_some_and(|own| own.isEqualToString(others.as_deref()))
            })
    }

    fn description(&self) -> Retained<NSString> {
        let (class, options) = (self.class(), self.options().bits());
        let pattern = self.pattern().unwrap_or_else(|| ns!("(null)").retained());
        string!("<{class}: {self:p}> {pattern} {options:#x}")
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let pattern = self.pattern();
        coder.encodeObject_forKey(pattern.as_deref().map(NSString::as_any), ns!("NSPattern"));
        coder.encodeInt64_forKey(self.options().bits() as i64, ns!("NSOptions"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let pattern = coder.required::<NSString>(ns!("NSPattern"))?;
        let options = coder.decodeInt64ForKey(ns!("NSOptions")) as usize;
        let options = NSRegularExpressionOptions::from_bits_retain(options);
        (self.initWithPattern_options_error(&pattern, options).ok())
            .or_else(|| coder.fail("the pattern is not valid"))
    }
}
