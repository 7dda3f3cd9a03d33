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
    pub(crate) fn bounds(&self, method: &str, kind: Terminated, range: NSRange) -> Bounds {
        let contents = self.contents();
        kind.bounds(
            contents.units(),
            self.checked(method, range, contents.units().len()),
        )
    }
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
        let contents = self.contents();
        if index >= contents.units().len() {
            self.refuse(
                &NSInvalidArgumentException,
                "rangeOfComposedCharacterSequenceAtIndex:",
                format_args!("The index {index} is invalid"),
            );
        }
        segments::composed_at(contents.units(), index).into()
    }

    pub fn rangeOfComposedCharacterSequencesForRange(&self, range: NSRange) -> NSRange {
        let contents = self.contents();
        let units = contents.units();
        let Range { start, end } = self.checked(
            "rangeOfComposedCharacterSequencesForRange:",
            range,
            units.len(),
        );
        if start == units.len() {
            return range;
        }
        let last = end.max(start + 1) - 1;
        (segments::composed_at(units, start).start..segments::composed_at(units, last).end).into()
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
                    let substring = (!options.contains(Options::SUBSTRING_NOT_REQUIRED))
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
            },
        );
    }

    pub fn enumerateLinesUsingBlock(&self, block: &LineVisitor) {
        let (contents, stop) = (self.contents(), OutSlot::<bool>::default());
        for line in Terminated::Line
            .all(contents.units())
            .take_while(|_| !stop.get())
        {
            block.call(
                &Self::from_units(contents.units().slice(line.start..line.contents_end)),
                stop.out(),
            );
        }
    }
}
