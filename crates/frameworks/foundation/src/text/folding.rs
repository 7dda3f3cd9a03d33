//! Comparing and searching text with some of its distinctions removed.
//!
//! Text is folded a segment at a time: a character with the marks that follow it, or in a literal
//! search just the character. A match must begin and end between segments.

use std::cmp::Ordering;
use std::ops::Range;

use objrun_formats::code_points::MARKS;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, decompose_compatible};

use crate::prelude::*;

type Folded = SmallVec<[u16; 16]>;

/// Whether it belongs with the character before it.
#[inline]
pub fn is_extender(point: u32) -> bool {
    // Hangul's vowels and finals, the joiners, half-width voicing marks and skin tones are not marks.
    point >= 0x300
        && (matches!(point, 0x1160..=0x11ff | 0x200c | 0x200d | 0xff9e | 0xff9f | 0x1f3fb..=0x1f3ff)
            || MARKS.contains(point))
}

/// In Greek, Latin and Cyrillic a mark is a diacritic. In later scripts it is part of the spelling.
fn has_diacritics(character: char) -> bool {
    let mut base = None;
    decompose_canonical(character, |part| _ = base.get_or_insert(part));
    base < Some('\u{510}')
}

fn fold_width(character: char, mut emit: impl FnMut(char)) {
    match character {
        '\u{3000}' | '\u{ff00}'..='\u{ffef}' => decompose_compatible(character, emit),
        _ => emit(character),
    }
}

/// Unicode's full case folding: the lower case of the upper case, but for the dotless i.
fn fold_case(character: char, is_turkic: bool, mut emit: impl FnMut(char)) {
    match character {
        'I' if is_turkic => emit('ı'),
        'İ' if is_turkic => emit('i'),
        'ı' => emit('ı'),
        _ => (character
            .to_lowercase()
            .flat_map(char::to_uppercase)
            .flat_map(char::to_lowercase))
        .for_each(emit),
    }
}

#[derive(Clone, Copy)]
pub struct Folding {
    ignores_case: bool,
    ignores_diacritics: bool,
    ignores_width: bool,
    is_literal: bool,
    is_numeric: bool,
    is_turkic: bool,
}

impl Folding {
    #[inline]
    pub fn new(options: NSStringCompareOptions, locale: Option<&NSLocale>) -> Self {
        use NSStringCompareOptions as Options;
        let ignores_case = options.contains(Options::CASE_INSENSITIVE);
        Self {
            ignores_case,
            ignores_diacritics: options.contains(Options::DIACRITIC_INSENSITIVE),
            ignores_width: options.contains(Options::WIDTH_INSENSITIVE),
            is_literal: options.contains(Options::LITERAL),
            is_numeric: options.contains(Options::NUMERIC),
            is_turkic: ignores_case && locale.is_some_and(|locale| speaks(locale, &["tr", "az"])),
        }
    }

    fn changes_nothing(self) -> bool {
        self.is_literal && !(self.ignores_case || self.ignores_diacritics || self.ignores_width)
    }

    /// Whether the unit at `index` is there, and in the same segment as the one before it.
    #[inline]
    fn continues(self, units: Units, index: usize) -> bool {
        if index == 0 || units.get(index).is_none_or(|unit| unit < 0x300) {
            return false;
        }
        let takes_marks = !self.is_literal || self.ignores_diacritics;
        units.point_at(index - 1).1 > index || (takes_marks && is_extender(units.point_at(index).0))
    }

    /// Appends the folding of the segment at `start`, which is never empty, and gives its end.
    #[inline]
    fn fold_segment(self, units: Units, start: usize, folded: &mut Folded) -> usize {
        let mut end = start + 1;
        while self.continues(units, end) {
            end += 1;
        }
        match units.at(start) {
            unit @ ..0x80 if end == start + 1 && !self.is_turkic => {
                folded.push(match self.ignores_case {
                    true => (unit as u8).to_ascii_lowercase().into(),
                    false => unit,
                })
            }
            ideograph @ 0x3400..0xa000 if end == start + 1 => folded.push(ideograph),
            _ => self.fold_slowly(units.slice(start..end), folded),
        }
        end
    }

    fn fold_slowly(self, segment: Units, folded: &mut Folded) {
        let mut characters = SmallVec::<[char; 8]>::new();
        for (point, _) in segment.points() {
            let mut push = |character| match self.ignores_case {
                true => fold_case(character, self.is_turkic, |part| characters.push(part)),
                false => characters.push(character),
            };
            match char::from_u32(point) {
                Some(character) if self.ignores_width => fold_width(character, push),
                Some(character) => push(character),
                // A lone surrogate can only be the first.
                None => folded.push(point as u16),
            }
        }
        let strips =
            self.ignores_diacritics && characters.first().is_some_and(|&base| has_diacritics(base));
        if strips || !self.is_literal {
            let parts = characters.iter().copied().nfd().enumerate();
            let kept = parts
                .filter(|&(place, part)| !(strips && place > 0 && MARKS.contains(part.into())));
            characters = kept.map(|(_, part)| part).collect();
        }
        for character in characters {
            folded.extend_from_slice(character.encode_utf16(&mut [0; 2]));
        }
    }

    fn read(self, units: Units<'_>, start: usize) -> Reader<'_> {
        Reader {
            folding: self,
            units,
            end: start,
            folded: Folded::new(),
            taken: 0,
        }
    }

    pub fn fold(self, units: Units) -> Vec<u16> {
        self.read(units, 0).collect()
    }

    #[inline]
    pub fn order(self, left: Units, right: Units) -> Ordering {
        match (left, right) {
            _ if self.is_numeric || self.is_turkic => self.order_from(0, left, right),
            (Units::Ascii(left), Units::Ascii(right)) if self.ignores_case => {
                let lower = |byte: u8| byte.to_ascii_lowercase();
                left.bytes().map(lower).cmp(right.bytes().map(lower))
            }
            (Units::Ascii(left), Units::Ascii(right)) => left.cmp(right),
            _ if self.changes_nothing() => left.order(right),
            _ => {
                let mut start = left
                    .iter()
                    .zip(right.iter())
                    .take_while(|(left, right)| left == right)
                    .count();
                while self.continues(left, start) || self.continues(right, start) {
                    start -= 1;
                }
                self.order_from(start, left, right)
            }
        }
    }

    fn order_from(self, start: usize, left: Units, right: Units) -> Ordering {
        let (mut left, mut right) = (self.read(left, start), self.read(right, start));
        loop {
            let order = if self.is_numeric && left.is_at_digit() && right.is_at_digit() {
                let (left, right) = (left.number(), right.number());
                (left.len(), left).cmp(&(right.len(), right))
            } else {
                match (left.next(), right.next()) {
                    (None, None) => return Ordering::Equal,
                    (left, right) => left.cmp(&right),
                }
            };
            if order.is_ne() {
                return order;
            }
        }
    }

    /// How much of `left` matches the start of `right`.
    pub fn common_prefix(self, left: Units, right: Units) -> usize {
        let (mut left, mut right, mut length) = (self.read(left, 0), self.read(right, 0), 0);
        while left.next().is_some_and(|unit| right.next() == Some(unit)) {
            if left.is_between_segments() && right.is_between_segments() {
                length = left.end;
            }
        }
        length
    }

    /// Where the next match is. Nothing matches an empty needle.
    #[inline]
    pub fn find(
        self,
        text: Units,
        needle: Units,
        options: NSStringCompareOptions,
    ) -> Option<Range<usize>> {
        let is_backwards = options.contains(NSStringCompareOptions::BACKWARDS);
        let is_anchored = options.contains(NSStringCompareOptions::ANCHORED);
        let by_length = |matches: &dyn Fn(Range<usize>) -> bool| {
            let last = text.len().checked_sub(needle.len())?;
            let mut places = (0..last + 1).map(|start| start..start + needle.len());
            match (is_anchored, is_backwards) {
                (true, false) => places.next().filter(|place| matches(place.clone())),
                (true, true) => places.next_back().filter(|place| matches(place.clone())),
                (false, false) => places.find(|place| matches(place.clone())),
                (false, true) => places.rfind(|place| matches(place.clone())),
            }
        };
        match (text, needle) {
            _ if needle.is_empty() => None,
            _ if self.is_turkic => self.find_folded(text, needle, is_anchored, is_backwards),
            (Units::Ascii(text), Units::Ascii(needle)) if self.ignores_case => {
                by_length(&|place| text.as_bytes()[place].eq_ignore_ascii_case(needle.as_bytes()))
            }
            (Units::Ascii(text), Units::Ascii(needle)) if !is_anchored => {
                let start = match (needle.as_bytes(), is_backwards) {
                    (&[byte], false) => memchr::memchr(byte, text.as_bytes()),
                    (needle, false) => memchr::memmem::find(text.as_bytes(), needle),
                    (needle, true) => memchr::memmem::rfind(text.as_bytes(), needle),
                }?;
                Some(start..start + needle.len())
            }
            _ if self.changes_nothing()
                || matches!((text, needle), (Units::Ascii(_), Units::Ascii(_))) =>
            {
                by_length(&|place| {
                    text.at(place.start) == needle.at(0) && text.slice(place) == needle
                })
            }
            _ => self.find_folded(text, needle, is_anchored, is_backwards),
        }
    }

    fn find_folded(
        self,
        text: Units,
        needle: Units,
        is_anchored: bool,
        is_backwards: bool,
    ) -> Option<Range<usize>> {
        let needle: Folded = self.read(needle, 0).collect();
        let match_at = |start| {
            // Folding does nothing to the first unit of ASCII but change its case.
            let first = text.at(start);
            if first < 0x80 && !self.is_turkic && first | 0x20 != needle[0] | 0x20 {
                return None;
            }
            let mut reader = self.read(text, start);
            (needle.iter().all(|&unit| reader.next() == Some(unit)) && reader.is_between_segments())
                .then_some(start..reader.end)
        };
        let mut starts = (0..text.len()).filter(|&index| !self.continues(text, index));
        match (is_anchored, is_backwards) {
            (true, false) => starts.next().and_then(match_at),
            (true, true) => (starts.rev().take(needle.len()).filter_map(match_at))
                .find(|found| found.end == text.len()),
            (false, false) => starts.find_map(match_at),
            (false, true) => starts.rev().find_map(match_at),
        }
    }
}

/// The folded units of a text.
struct Reader<'a> {
    folding: Folding,
    units: Units<'a>,
    /// The end of the present segment.
    end: usize,
    folded: Folded,
    taken: usize,
}

impl Reader<'_> {
    fn is_between_segments(&self) -> bool {
        self.taken == self.folded.len()
    }

    #[inline]
    fn peek(&mut self) -> Option<u16> {
        if self.is_between_segments() && self.end < self.units.len() {
            self.folded.clear();
            self.taken = 0;
            self.end = self
                .folding
                .fold_segment(self.units, self.end, &mut self.folded);
        }
        self.folded.get(self.taken).copied()
    }

    fn is_at_digit(&mut self) -> bool {
        matches!(self.peek(), Some(0x30..=0x39))
    }

    /// A run of digits, without its leading zeros.
    fn number(&mut self) -> Folded {
        let digits = std::iter::from_fn(|| self.is_at_digit().then(|| self.next())?);
        digits.skip_while(|&digit| digit == 0x30).collect()
    }
}

impl Iterator for Reader<'_> {
    type Item = u16;

    #[inline]
    fn next(&mut self) -> Option<u16> {
        self.peek().inspect(|_| self.taken += 1)
    }
}

/// Whether a locale's language is one of these.
pub fn speaks(locale: &NSLocale, languages: &[&str]) -> bool {
    (locale.localeIdentifier()).with_text(|name| {
        name.split(['_', '-', '@'])
            .next()
            .is_some_and(|language| languages.contains(&language))
    })
}
