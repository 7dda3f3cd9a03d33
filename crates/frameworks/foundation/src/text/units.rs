//! Text as a string holds it: UTF-16 code units, which take a byte each while all are ASCII.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use smallvec::SmallVec;

/// Borrowed code units. An index or a range must be within them, as for a slice.
#[derive(Clone, Copy)]
pub enum Units<'a> {
    Ascii(&'a str),
    /// Any units, lone surrogates included. They too may all be ASCII.
    Wide(&'a [u16]),
}

/// `collect` would guess a third of the length, and grow twice.
pub fn utf16_of(text: &str) -> Vec<u16> {
    let mut units = Vec::with_capacity(text.len());
    units.extend(text.encode_utf16());
    units
}

/// The code point of a surrogate pair.
fn combine(high: u16, low: u16) -> Option<u32> {
    (high & 0xfc00 == 0xd800 && low & 0xfc00 == 0xdc00)
        .then(|| 0x10000 + (u32::from(high & 0x3ff) << 10) + u32::from(low & 0x3ff))
}

fn are_ascii(units: &[u16]) -> bool {
    (units.chunks(64)).all(|chunk| chunk.iter().fold(0, |bits, unit| bits | unit) < 0x80)
}

impl<'a> Units<'a> {
    pub const EMPTY: Self = Self::Ascii("");

    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Ascii(text) => text.len(),
            Self::Wide(units) => units.len(),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn is_ascii(self) -> bool {
        match self {
            Self::Ascii(_) => true,
            Self::Wide(units) => are_ascii(units),
        }
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<u16> {
        match self {
            Self::Ascii(text) => text.as_bytes().get(index).map(|&byte| byte.into()),
            Self::Wide(units) => units.get(index).copied(),
        }
    }

    #[inline]
    pub fn at(self, index: usize) -> u16 {
        match self {
            Self::Ascii(text) => text.as_bytes()[index].into(),
            Self::Wide(units) => units[index],
        }
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Ascii(text) => Self::Ascii(&text[range]),
            Self::Wide(units) => Self::Wide(&units[range]),
        }
    }

    #[inline]
    pub fn tail(self, start: usize) -> Self {
        self.slice(start..self.len())
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u16> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// The code point that starts at `index`, and where it ends. A lone surrogate is its own.
    #[inline]
    pub fn point_at(self, index: usize) -> (u32, usize) {
        let unit = self.at(index);
        match self.get(index + 1).and_then(|low| combine(unit, low)) {
            Some(point) => (point, index + 2),
            None => (unit.into(), index + 1),
        }
    }

    /// The code point that ends at `end`, and where it starts.
    #[inline]
    pub fn point_before(self, end: usize) -> (u32, usize) {
        let unit = self.at(end - 1);
        match (end >= 2).then(|| combine(self.at(end - 2), unit)) {
            Some(Some(point)) => (point, end - 2),
            _ => (unit.into(), end - 1),
        }
    }

    /// Each code point, with its indexes.
    #[inline]
    pub fn points(self) -> UnitPoints<'a> {
        UnitPoints {
            units: self,
            rest: 0..self.len(),
        }
    }

    /// What is left without the leading and trailing code points that pass a test.
    pub fn trimmed(self, is_trimmed: impl Fn(u32) -> bool) -> Range<usize> {
        let mut kept = self.points().filter(|(point, _)| !is_trimmed(*point));
        let first = kept.next().map_or(0..0, |(_, place)| place);
        first.start..kept.next_back().map_or(first.end, |(_, place)| place.end)
    }

    /// Has `map` append something for each run of valid text. Lone surrogates are appended as they are.
    pub fn map_text(self, buffer: &mut UnitBuffer, mut map: impl FnMut(&str, &mut UnitBuffer)) {
        let mut start = 0;
        if let Self::Wide(_) = self {
            for (lone, place) in self
                .points()
                .filter(|(point, _)| char::from_u32(*point).is_none())
            {
                map(&self.slice(start..place.start).to_text(), buffer);
                buffer.push_point(lone);
                start = place.end;
            }
        }
        map(&self.tail(start).to_text(), buffer);
    }

    /// As UTF-8, with U+FFFD for a lone surrogate.
    #[inline]
    pub fn to_text(self) -> Cow<'a, str> {
        match self {
            Self::Ascii(text) => text.into(),
            Self::Wide(units) => String::from_utf16_lossy(units).into(),
        }
    }

    /// As UTF-8, unless there is a lone surrogate.
    #[inline]
    pub fn to_exact_text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Ascii(text) => Some(text.into()),
            Self::Wide(units) => String::from_utf16(units).ok().map(Cow::Owned),
        }
    }

    /// As they are in memory.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        match self {
            Self::Ascii(text) => text.as_bytes(),
            // SAFETY: a unit is two bytes.
            Self::Wide(units) => unsafe { units.align_to().1 },
        }
    }

    pub fn to_utf16(self) -> Cow<'a, [u16]> {
        match self {
            Self::Ascii(text) => text.bytes().map(u16::from).collect(),
            Self::Wide(units) => units.into(),
        }
    }

    /// # Safety
    /// There is room for them all.
    pub unsafe fn write_utf16(self, place: *mut u16) {
        for (index, unit) in self.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { place.add(index).write_unaligned(unit) };
        }
    }

    /// Lends them in the ASCII form if they have one.
    #[inline]
    pub fn narrowed<R>(self, body: impl FnOnce(Units) -> R) -> R {
        match self {
            Self::Wide(units) if are_ascii(units) => {
                let bytes: SmallVec<[u8; 64]> = units.iter().map(|&unit| unit as u8).collect();
                // SAFETY: they are ASCII.
                body(Units::Ascii(unsafe { str::from_utf8_unchecked(&bytes) }))
            }
            _ => body(self),
        }
    }

    /// The `-hash` of every string that has these units. It is the same in each run, and never zero.
    #[inline]
    pub fn hash(self) -> usize {
        let mut hasher = foldhash::fast::FixedState::default().build_hasher();
        self.narrowed(|units| hasher.write(units.as_bytes()));
        (hasher.finish() as usize).max(1)
    }

    pub fn starts_with(self, prefix: Units) -> bool {
        prefix.len() <= self.len() && self.slice(0..prefix.len()) == prefix
    }

    pub fn ends_with(self, suffix: Units) -> bool {
        (self.len().checked_sub(suffix.len())).is_some_and(|start| self.tail(start) == suffix)
    }

    /// The order of the units' numbers.
    #[inline]
    pub fn order(self, other: Units) -> Ordering {
        match (self, other) {
            (Self::Ascii(left), Units::Ascii(right)) => left.cmp(right),
            _ => self.iter().cmp(other.iter()),
        }
    }
}

impl PartialEq for Units<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Ascii(left), Self::Ascii(right)) => left == right,
            (Self::Wide(left), Self::Wide(right)) => left == right,
            (left, right) => left.len() == right.len() && left.iter().eq(right.iter()),
        }
    }
}

pub struct UnitPoints<'a> {
    units: Units<'a>,
    rest: Range<usize>,
}

impl Iterator for UnitPoints<'_> {
    type Item = (u32, Range<usize>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (point, end) = (!self.rest.is_empty()).then(|| self.units.point_at(self.rest.start))?;
        Some((point, std::mem::replace(&mut self.rest.start, end)..end))
    }
}

impl DoubleEndedIterator for UnitPoints<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let (point, start) =
            (!self.rest.is_empty()).then(|| self.units.point_before(self.rest.end))?;
        Some((point, start..std::mem::replace(&mut self.rest.end, start)))
    }
}

/// Code units that grow. They turn wide at the first that is not ASCII.
#[derive(Clone)]
pub enum UnitBuffer {
    Ascii(String),
    Wide(Vec<u16>),
}

impl Default for UnitBuffer {
    fn default() -> Self {
        Self::Ascii(String::new())
    }
}

impl From<Units<'_>> for UnitBuffer {
    fn from(units: Units) -> Self {
        let mut buffer = Self::default();
        buffer.push_units(units);
        buffer
    }
}

impl From<String> for UnitBuffer {
    fn from(text: String) -> Self {
        match text.is_ascii() {
            true => Self::Ascii(text),
            false => Self::Wide(utf16_of(&text)),
        }
    }
}

impl UnitBuffer {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self::Ascii(String::with_capacity(capacity))
    }

    #[inline]
    pub fn units(&self) -> Units<'_> {
        match self {
            Self::Ascii(text) => Units::Ascii(text),
            Self::Wide(units) => Units::Wide(units),
        }
    }

    pub fn try_reserve(&mut self, more: usize) -> bool {
        match self {
            Self::Ascii(text) => text.try_reserve(more).is_ok(),
            Self::Wide(units) => units.try_reserve(more).is_ok(),
        }
    }

    pub fn widen(&mut self) -> &mut Vec<u16> {
        if let Self::Ascii(text) = self {
            let mut units = Vec::with_capacity(text.capacity());
            units.extend(text.bytes().map(u16::from));
            *self = Self::Wide(units);
        }
        match self {
            Self::Wide(units) => units,
            Self::Ascii(_) => unreachable!("it has just been widened"),
        }
    }

    #[inline]
    pub fn push_units(&mut self, more: Units) {
        match (&mut *self, more) {
            (Self::Ascii(text), Units::Ascii(more)) => text.push_str(more),
            (Self::Wide(units), Units::Ascii(more)) => units.extend(more.bytes().map(u16::from)),
            (Self::Ascii(text), Units::Wide(more)) if are_ascii(more) => {
                text.extend(more.iter().map(|&unit| char::from(unit as u8)));
            }
            (_, Units::Wide(more)) => self.widen().extend_from_slice(more),
        }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        match text.is_ascii() {
            true => self.push_units(Units::Ascii(text)),
            false => self.widen().extend(text.encode_utf16()),
        }
    }

    /// A code point, which may be a surrogate.
    #[inline]
    pub fn push_point(&mut self, point: u32) {
        match (&mut *self, char::from_u32(point)) {
            (Self::Ascii(text), Some(character)) if character.is_ascii() => text.push(character),
            (_, Some(character)) => self.widen().extend(&*character.encode_utf16(&mut [0; 2])),
            (_, None) => self.widen().push(point as u16),
        }
    }

    pub fn replace(&mut self, range: Range<usize>, new: Units) {
        if range.len() == self.units().len() && matches!(self, Self::Wide(_)) {
            return *self = new.into();
        }
        new.narrowed(|new| match (&mut *self, new) {
            (Self::Ascii(text), Units::Ascii(new)) => text.replace_range(range, new),
            _ => drop(self.widen().splice(range, new.iter())),
        });
    }
}

impl Extend<char> for UnitBuffer {
    fn extend<I: IntoIterator<Item = char>>(&mut self, characters: I) {
        (characters.into_iter()).for_each(|character| self.push_point(character.into()));
    }
}

impl fmt::Write for UnitBuffer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
