//! NSRange.

use crate::prelude::*;

/// `NSNotFound`.
pub const NOT_FOUND: usize = isize::MAX as usize;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct NSRange {
    pub location: usize,
    pub length: usize,
}

plain!(NSRange = "{_NSRange=QQ}");

impl NSRange {
    pub const NOT_FOUND: Self = Self::new(NOT_FOUND, 0);

    pub const fn new(location: usize, length: usize) -> Self {
        Self { location, length }
    }

    /// `NSMaxRange`, which does not wrap.
    pub const fn end(self) -> usize {
        self.location.saturating_add(self.length)
    }

    /// Its indexes, if it lies within something of that length.
    pub fn within(self, length: usize) -> Option<std::ops::Range<usize>> {
        (self.end() <= length).then(|| self.location..self.end())
    }
}

impl From<std::ops::Range<usize>> for NSRange {
    fn from(indexes: std::ops::Range<usize>) -> Self {
        Self::new(indexes.start, indexes.len())
    }
}

impl std::fmt::Display for NSRange {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{{{}, {}}}", self.location, self.length)
    }
}

#[function]
pub fn NSStringFromRange(range: NSRange) -> Retained<NSString> {
    string!("{range}")
}

/// The first two runs of digits, whatever is around them.
#[function]
pub fn NSRangeFromString(string: Option<&NSString>) -> NSRange {
    let text = string.map(NSString::text).unwrap_or_default();
    let runs = text
        .split(|character: char| !character.is_ascii_digit())
        .filter(|run| !run.is_empty());
    let mut numbers = runs.map(|digits| digits.parse().unwrap_or(usize::MAX));
    NSRange::new(numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

#[function]
pub fn NSUnionRange(a: NSRange, b: NSRange) -> NSRange {
    (a.location.min(b.location)..a.end().max(b.end())).into()
}

/// Ranges that only touch give `{0, 0}`, but an empty one within the other keeps its place.
#[function]
pub fn NSIntersectionRange(a: NSRange, b: NSRange) -> NSRange {
    let starts_in =
        |inner: NSRange, outer: NSRange| (outer.location..outer.end()).contains(&inner.location);
    match starts_in(a, b) || starts_in(b, a) {
        true => (a.location.max(b.location)..a.end().min(b.end())).into(),
        false => NSRange::default(),
    }
}
