//! Lines, paragraphs, composed characters, words and sentences.

use std::ops::Range;

use objrun_icu::breaks::Break;

use crate::prelude::*;
use crate::text::segments::{self, Bounds, Terminated};

options! {
    /// The low byte is not flags, but one of the kinds.
    pub struct NSStringEnumerationOptions: usize {
        const BY_LINES = 0;
        const BY_PARAGRAPHS = 1;
        const BY_COMPOSED_CHARACTER_SEQUENCES = 2;
        const BY_WORDS = 3;
        const BY_SENTENCES = 4;
        const BY_CARET_POSITIONS = 5;
        const BY_DELETION_CLUSTERS = 6;
        const REVERSE = 1 << 8;
        const SUBSTRING_NOT_REQUIRED = 1 << 9;
        const LOCALIZED = 1 << 10;
    }
}

#[block]
pub type SubstringVisitor = fn(Option<&NSString>, NSRange, NSRange, Out<bool>);
#[block]
pub type LineVisitor = fn(&NSString, Out<bool>);

fn parts_of(units: Units, options: NSStringEnumerationOptions) -> Vec<Range<usize>> {
    use NSStringEnumerationOptions as Options;
    let locale = options
        .contains(Options::LOCALIZED)
        .then(NSLocale::currentLocale);
    let contents = |kind: Terminated| {
        kind.all(units)
            .map(|bounds| bounds.start..bounds.contents_end)
            .collect()
    };
    match Options::from_bits_retain(options.bits() & 0xff) {
        Options::BY_LINES => contents(Terminated::Line),
        Options::BY_PARAGRAPHS => contents(Terminated::Paragraph),
        Options::BY_COMPOSED_CHARACTER_SEQUENCES => segments::composed_characters(units),
        Options::BY_WORDS => segments::words(units, locale.as_deref()),
        Options::BY_SENTENCES => segments::pieces(units, Break::Sentence, locale.as_deref()),
        Options::BY_CARET_POSITIONS => segments::caret_steps(units),
        Options::BY_DELETION_CLUSTERS => segments::deletion_clusters(units),
        _ => raise!(
            NSInvalidArgumentException,
            "*** unknown kind of substring in options {:#x}",
            options.bits()
        ),
    }
}

impl NSString {
    /// Lends a range with enough around it, and where that begins. A subclass is asked for twice as much
    /// until there is a unit on each side that `is_enough`, so a walk through it takes linear time.
    fn with_context<R>(
        &self,
        range: Range<usize>,
        is_enough: impl Fn(u16) -> bool,
        body: impl FnOnce(Units, usize) -> R,
    ) -> R {
        if let Some(contents) = self.own_contents() {
            return body(contents.units(), 0);
        }
        let (length, mut margin) = (self.length(), 16);
        loop {
            let window = range.start.saturating_sub(margin)..(range.end + margin).min(length);
            let contents = self.fetch(window.clone());
            let units = contents.units();
            // The units nearest the range and the window's end may be halves of a CR LF.
            let mut before = units
                .iter()
                .take((range.start - window.start).saturating_sub(1));
            let mut after = units
                .iter()
                .skip(range.end + 1 - window.start)
                .rev()
                .skip(1);
            if (window.start == 0 || before.any(&is_enough))
                && (window.end == length || after.any(&is_enough))
            {
                return body(units, window.start);
            }
            margin *= 2;
        }
    }

    pub(crate) fn bounds(&self, method: &str, kind: Terminated, range: NSRange) -> Bounds {
        let range = self.checked(method, range, self.length());
        self.with_context(
            range.clone(),
            |unit| kind.is_ended_by(unit),
            |units, origin| {
                let Bounds {
                    start,
                    contents_end,
                    end,
                } = kind.bounds(units, range.start - origin..range.end - origin);
                Bounds {
                    start: origin + start,
                    contents_end: origin + contents_end,
                    end: origin + end,
                }
            },
        )
    }

    fn composed_at(&self, index: usize) -> Range<usize> {
        self.with_context(index..index + 1, segments::is_plain, |units, origin| {
            let found = segments::composed_at(units, index - origin);
            origin + found.start..origin + found.end
        })
    }
}

/// Code without ARC keeps the part that an enumeration ended at, and does not retain it.
fn leave_for_caller(last: Option<Retained<NSString>>) {
    last.map(Retained::autorelease);
}

#[methods]
impl NSString {
    pub fn getLineStart_end_contentsEnd_forRange(
        &self,
        start: Out<usize>,
        end: Out<usize>,
        contents_end: Out<usize>,
        range: NSRange,
    ) {
        let bounds = self.bounds(
            "getLineStart:end:contentsEnd:forRange:",
            Terminated::Line,
            range,
        );
        start.set(bounds.start);
        end.set(bounds.end);
        contents_end.set(bounds.contents_end);
    }

    pub fn getParagraphStart_end_contentsEnd_forRange(
        &self,
        start: Out<usize>,
        end: Out<usize>,
        contents_end: Out<usize>,
        range: NSRange,
    ) {
        let bounds = self.bounds(
            "getParagraphStart:end:contentsEnd:forRange:",
            Terminated::Paragraph,
            range,
        );
        start.set(bounds.start);
        end.set(bounds.end);
        contents_end.set(bounds.contents_end);
    }

    pub fn lineRangeForRange(&self, range: NSRange) -> NSRange {
        let bounds = self.bounds("lineRangeForRange:", Terminated::Line, range);
        (bounds.start..bounds.end).into()
    }

    pub fn paragraphRangeForRange(&self, range: NSRange) -> NSRange {
        let bounds = self.bounds("paragraphRangeForRange:", Terminated::Paragraph, range);
        (bounds.start..bounds.end).into()
    }

    pub fn rangeOfComposedCharacterSequenceAtIndex(&self, index: usize) -> NSRange {
        if index >= self.length() {
            let reason = format_args!("The index {index} is invalid");
            self.refuse(
                &NSInvalidArgumentException,
                "rangeOfComposedCharacterSequenceAtIndex:",
                reason,
            );
        }
        self.composed_at(index).into()
    }

    pub fn rangeOfComposedCharacterSequencesForRange(&self, range: NSRange) -> NSRange {
        let length = self.length();
        let Range { start, end } =
            self.checked("rangeOfComposedCharacterSequencesForRange:", range, length);
        if start == length {
            return range;
        }
        (self.composed_at(start).start..self.composed_at(end.max(start + 1) - 1).end).into()
    }

    /// The block may change a mutable string within the enclosing range that it is given.
    pub fn enumerateSubstringsInRange_options_usingBlock(
        &self,
        range: NSRange,
        options: NSStringEnumerationOptions,
        block: &SubstringVisitor,
    ) {
        use NSStringEnumerationOptions as Options;
        self.with_range(
            "enumerateSubstringsInRange:options:usingBlock:",
            range,
            |units| {
                let (parts, length, stop) = (
                    parts_of(units, options),
                    self.length(),
                    OutSlot::<bool>::default(),
                );
                let mut substring = None;
                for step in 0..parts.len() {
                    let (index, origin) = match options.contains(Options::REVERSE) {
                        true => (parts.len() - 1 - step, range.location),
                        false => (step, (range.location + self.length()).wrapping_sub(length)),
                    };
                    let placed = |part: Range<usize>| {
                        NSRange::new(origin.wrapping_add(part.start), part.len())
                    };
                    let part = parts[index].clone();
                    let start = if index == 0 { 0 } else { part.start };
                    let end = parts.get(index + 1).map_or(units.len(), |next| next.start);
                    substring = (!options.contains(Options::SUBSTRING_NOT_REQUIRED))
                        .then(|| Self::from_units(units.slice(part.clone())));
                    block.call(
                        substring.as_deref(),
                        placed(part),
                        placed(start..end),
                        stop.out(),
                    );
                    if stop.get() {
                        break;
                    }
                }
                leave_for_caller(substring);
            },
        );
    }

    pub fn enumerateLinesUsingBlock(&self, block: &LineVisitor) {
        let (contents, stop) = (self.contents(), OutSlot::<bool>::default());
        let mut last = None;
        for line in Terminated::Line
            .all(contents.units())
            .take_while(|_| !stop.get())
        {
            let line = Self::from_units(contents.units().slice(line.start..line.contents_end));
            block.call(last.insert(line), stop.out());
        }
        leave_for_caller(last);
    }
}
