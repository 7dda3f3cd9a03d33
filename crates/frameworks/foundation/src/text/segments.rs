//! Where lines, paragraphs, composed characters, words and sentences begin and end.

use std::ops::Range;

use objrun_formats::code_points::{ALPHANUMERICS, MARKS};
use objrun_icu::breaks::Break;
use unicode_segmentation::UnicodeSegmentation;

use super::folding::is_extender;
use super::succeeded;
use crate::prelude::*;

const CR: u16 = 0xd;
const LF: u16 = 0xa;

#[derive(Clone, Copy, PartialEq)]
pub enum Terminated {
    Line,
    Paragraph,
}

/// Of whole lines or paragraphs.
pub struct Bounds {
    pub start: usize,
    /// Before the last terminator.
    pub contents_end: usize,
    pub end: usize,
}

impl Terminated {
    pub fn is_ended_by(self, unit: u16) -> bool {
        matches!(unit, LF | CR | 0x2029) || (self == Self::Line && matches!(unit, 0x85 | 0x2028))
    }

    /// Those that hold a range.
    pub fn bounds(self, units: Units, range: Range<usize>) -> Bounds {
        // The second half of a CR LF counts as its first.
        let settled = |index: usize| {
            index
                - usize::from(
                    index > 0 && units.get(index) == Some(LF) && units.at(index - 1) == CR,
                )
        };
        let is_terminator = |&index: &usize| self.is_ended_by(units.at(index));
        let start = (0..settled(range.start))
            .rfind(is_terminator)
            .map_or(0, |index| index + 1);
        let last = range.end - usize::from(!range.is_empty());
        let contents_end = (settled(last)..units.len())
            .find(is_terminator)
            .unwrap_or(units.len());
        let terminator = match (units.get(contents_end), units.get(contents_end + 1)) {
            (Some(CR), Some(LF)) => 2,
            (unit, _) => usize::from(unit.is_some()),
        };
        Bounds {
            start,
            contents_end,
            end: contents_end + terminator,
        }
    }

    pub fn all(self, units: Units<'_>) -> impl Iterator<Item = Bounds> {
        let at = move |start| (start < units.len()).then(|| self.bounds(units, start..start));
        std::iter::successors(at(0), move |last| at(last.end))
    }
}

fn character(point: u32) -> char {
    char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Whether it is one of the common units that no sequence of flags, emoji or conjuncts runs across.
pub fn is_plain(unit: u16) -> bool {
    matches!(unit, ..0xa9 | 0xc0..0x300 | 0x3400..0xa000)
}

/// Whether two characters meet at `index` that are apart whatever comes before them. As on a Mac,
/// CR and LF are.
fn surely_breaks(units: Units, index: usize) -> bool {
    if index == 0 || index == units.len() || units.at(index - 1).max(units.at(index)) < 0x300 {
        return true;
    }
    let (before, after) = (units.point_before(index).0, units.point_at(index).0);
    let is_tag = matches!(before, 0xe0020..=0xe007f);
    if units.point_at(index - 1).1 > index || is_extender(before) || is_tag {
        return false;
    }
    let pair: String = [before, after].into_iter().map(character).collect();
    pair.graphemes(true).count() == 2
}

/// The composed characters from `start`, where one surely begins, up to the next such place.
fn composed_from(units: Units, start: usize, mut emit: impl FnMut(Range<usize>)) -> usize {
    let end = (start + 1..units.len())
        .find(|&index| surely_breaks(units, index))
        .unwrap_or(units.len());
    if end == start + 1 {
        emit(start..end);
        return end;
    }
    let mut next = start;
    for grapheme in units.slice(start..end).to_text().graphemes(true) {
        let length = grapheme.encode_utf16().count();
        emit(next..next + length);
        next += length;
    }
    end
}

/// The composed character that has the unit at `index`.
pub fn composed_at(units: Units, index: usize) -> Range<usize> {
    let start = (0..=index)
        .rfind(|&index| surely_breaks(units, index))
        .unwrap_or(0);
    let mut found = index..index + 1;
    composed_from(units, start, |range| {
        if range.contains(&index) {
            found = range;
        }
    });
    found
}

pub fn composed_characters(units: Units) -> Vec<Range<usize>> {
    let (mut ranges, mut start) = (Vec::new(), 0);
    while start < units.len() {
        start = composed_from(units, start, |range| ranges.push(range));
    }
    ranges
}

/// As composed characters, but a caret does not stop inside a CR LF.
pub fn caret_steps(units: Units) -> Vec<Range<usize>> {
    let mut ranges = composed_characters(units);
    ranges.dedup_by(|next, last| {
        let joins = units.at(last.start) == CR && units.at(next.start) == LF;
        if joins {
            last.end = next.end;
        }
        joins
    });
    ranges
}

/// As caret steps, but from Armenian to Limbu the marks are deleted one at a time.
pub fn deletion_clusters(units: Units) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for range in caret_steps(units) {
        match units.at(range.start) {
            0x530..0x1950 if !matches!(units.at(range.start), 0x1100..0x1200) => {
                let points = units.slice(range.clone()).points();
                ranges.extend(points.map(|(_, at)| range.start + at.start..range.start + at.end));
            }
            _ => ranges.push(range),
        }
    }
    ranges
}

/// The whole text, cut at each break. Only ICU has dictionaries, and the rules of a locale.
pub fn pieces(units: Units, kind: Break, locale: Option<&NSLocale>) -> Vec<Range<usize>> {
    let indexes = |(start, piece): (usize, &str)| start..start + piece.len();
    units.narrowed(|units| match (units, kind, locale) {
        (Units::Ascii(text), Break::Word, None) => {
            text.split_word_bound_indices().map(indexes).collect()
        }
        (Units::Ascii(text), Break::Sentence, None) => {
            text.split_sentence_bound_indices().map(indexes).collect()
        }
        _ => {
            let locale = locale.map(|locale| locale.localeIdentifier().text().into_owned());
            let ends = succeeded(kind.ends(&units.to_utf16(), &locale.unwrap_or_default()));
            let mut start = 0;
            ends.into_iter()
                .map(|end| std::mem::replace(&mut start, end)..end)
                .collect()
        }
    })
}

pub fn is_word(units: Units) -> bool {
    units
        .points()
        .any(|(point, _)| ALPHANUMERICS.contains(point) && !MARKS.contains(point))
}

pub fn words(units: Units, locale: Option<&NSLocale>) -> Vec<Range<usize>> {
    let mut ranges = pieces(units, Break::Word, locale);
    ranges.retain(|range| is_word(units.slice(range.clone())));
    ranges
}
