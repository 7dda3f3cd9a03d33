//! Sets of Unicode code points, and NSCharacterSet's bitmap of one.
//!
//! A bitmap is 8,192 bytes for the basic plane, lowest bit first. Each other plane with a member follows
//! as its number in one byte, then 8,192 more. Only the planes up to 16 are read.

use std::borrow::Cow;
use std::ops::Range;

/// One past the last code point.
pub const END: u32 = 0x11_0000;
const PLANE_BYTES: usize = 8192;

// General categories, with the marks among `LETTERS` and the formats among `CONTROLS`, as Apple has them.
include!(concat!(env!("OUT_DIR"), "/classes.rs"));

pub static NEWLINES: CodePointSet =
    CodePointSet::with_bounds(&[0xa, 0xe, 0x85, 0x86, 0x2028, 0x202a]);

/// The tab and the space separators, among which Apple still counts U+200B.
pub static SPACES: CodePointSet = CodePointSet::with_bounds(&[
    0x9, 0xa, 0x20, 0x21, 0xa0, 0xa1, 0x1680, 0x1681, 0x2000, 0x200c, 0x202f, 0x2030, 0x205f,
    0x2060, 0x3000, 0x3001,
]);

#[inline]
pub fn is_space_or_newline(point: u32) -> bool {
    SPACES.contains(point) || NEWLINES.contains(point)
}

/// The value of a decimal digit of any script.
#[inline]
pub fn digit_value(point: u32) -> Option<u8> {
    if point < 0x80 {
        return (point as u8).checked_sub(b'0').filter(|&value| value < 10);
    }
    // Unicode keeps each script's digits together, from zero to nine.
    let passed = DIGITS.bounds_up_to(point);
    (passed % 2 == 1).then(|| ((point - DIGITS.bounds[passed - 1]) % 10) as u8)
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct CodePointSet {
    /// Where each run of members starts and ends, in strictly rising order.
    bounds: Cow<'static, [u32]>,
    ascii: u128,
}

const fn ascii_bits(bounds: &[u32]) -> u128 {
    let (mut bits, mut index) = (0, 0);
    while index < bounds.len() && bounds[index] < 0x80 {
        bits ^= u128::MAX << bounds[index];
        index += 1;
    }
    bits
}

impl CodePointSet {
    const fn with_bounds(bounds: &'static [u32]) -> Self {
        Self {
            bounds: Cow::Borrowed(bounds),
            ascii: ascii_bits(bounds),
        }
    }

    fn from_bounds(bounds: Vec<u32>) -> Self {
        Self {
            ascii: ascii_bits(&bounds),
            bounds: bounds.into(),
        }
    }

    pub fn of_range(range: Range<u32>) -> Self {
        let mut set = Self::default();
        set.set(range, true);
        set
    }

    #[inline]
    fn bounds_up_to(&self, point: u32) -> usize {
        self.bounds.partition_point(|&bound| bound <= point)
    }

    #[inline]
    pub fn contains(&self, point: u32) -> bool {
        match point {
            ..0x80 => self.ascii >> point & 1 != 0,
            _ => self.bounds_up_to(point) % 2 == 1,
        }
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<u32>> {
        self.bounds.chunks_exact(2).map(|run| run[0]..run[1])
    }

    /// Adds or removes a range. What lies past the last code point is left out.
    pub fn set(&mut self, range: Range<u32>, is_member: bool) {
        let (start, end) = (range.start, range.end.min(END));
        if start >= end {
            return;
        }
        let covered = self.bounds.partition_point(|&bound| bound < start)..self.bounds_up_to(end);
        let edge = |passed: usize, point| ((passed % 2 == 1) != is_member).then_some(point);
        let edges = [edge(covered.start, start), edge(covered.end, end)];
        self.bounds
            .to_mut()
            .splice(covered, edges.into_iter().flatten());
        self.ascii = ascii_bits(&self.bounds);
    }

    /// The points for which `keep` is true of whether each set has them. It must be false of neither.
    pub fn combine(&self, other: &Self, keep: fn(bool, bool) -> bool) -> Self {
        let (mut left, mut right, mut bounds) = (0, 0, Vec::new());
        loop {
            let next = [self.bounds.get(left), other.bounds.get(right)];
            let Some(point) = next.into_iter().flatten().min() else {
                return Self::from_bounds(bounds);
            };
            left += usize::from(next[0] == Some(point));
            right += usize::from(next[1] == Some(point));
            if keep(left % 2 == 1, right % 2 == 1) != (bounds.len() % 2 == 1) {
                bounds.push(*point);
            }
        }
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |left, right| left || right)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |left, right| left && right)
    }

    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |left, right| left && !right)
    }

    pub fn inverse(&self) -> Self {
        Self::of_range(0..END).difference(self)
    }

    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub fn has_member_in_plane(&self, plane: u8) -> bool {
        let start = u32::from(plane) << 16;
        self.runs()
            .any(|run| run.start <= start + 0xffff && run.end > start)
    }

    /// A plane that is cut short has no members in what is missing.
    pub fn from_bitmap(bitmap: &[u8]) -> Self {
        let (basic, others) = bitmap.split_at(bitmap.len().min(PLANE_BYTES));
        let mut planes = [&[][..]; 17];
        for numbered in others.chunks(1 + PLANE_BYTES) {
            if let Some(plane) = planes.get_mut(usize::from(numbered[0])) {
                *plane = &numbered[1..];
            }
        }
        planes[0] = basic;
        let bytes = (0..)
            .step_by(1 << 16)
            .zip(planes)
            .flat_map(|(start, plane)| (start..).step_by(8).zip(plane));
        (bytes.filter(|(_, byte)| **byte != 0))
            .flat_map(|(start, byte)| {
                (0..8)
                    .filter(move |bit| byte >> bit & 1 != 0)
                    .map(move |bit| start + bit)
            })
            .collect()
    }

    pub fn to_bitmap(&self) -> Vec<u8> {
        let mut bits = vec![0; END as usize / 8];
        for run in self.runs() {
            let (first, last) = (run.start as usize / 8, (run.end - 1) as usize / 8);
            let (head, tail) = (0xff << (run.start % 8), 0xff >> (7 - (run.end - 1) % 8));
            if first == last {
                bits[first] |= head & tail;
            } else {
                bits[first] |= head;
                bits[first + 1..last].fill(0xff);
                bits[last] |= tail;
            }
        }
        let mut bitmap = bits[..PLANE_BYTES].to_vec();
        for (number, plane) in (0..).zip(bits.chunks(PLANE_BYTES)).skip(1) {
            if self.has_member_in_plane(number) {
                bitmap.push(number);
                bitmap.extend(plane);
            }
        }
        bitmap
    }
}

impl FromIterator<u32> for CodePointSet {
    fn from_iter<I: IntoIterator<Item = u32>>(points: I) -> Self {
        let mut points: Vec<_> = points.into_iter().filter(|&point| point < END).collect();
        points.sort_unstable();
        let runs = points.chunk_by(|left, right| right - left <= 1);
        Self::from_bounds(
            runs.flat_map(|run| [run[0], run[run.len() - 1] + 1])
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn agrees_with_an_array(edits: Vec<(u8, u8, bool, bool)>, origin in prop::sample::select(&[0, 0xff80][..])) {
            let (mut sets, mut models) = (<[CodePointSet; 2]>::default(), [[false; 256]; 2]);
            for (start, end, is_member, which) in edits {
                sets[usize::from(which)].set(origin + u32::from(start)..origin + u32::from(end), is_member);
                (start..end).for_each(|point| models[usize::from(which)][usize::from(point)] = is_member);
            }
            let operations: [fn(bool, bool) -> bool; 3] = [|left, _| left, |left, right| left || right, |left, right| left && !right];
            for keep in operations {
                let set = sets[0].combine(&sets[1], keep);
                let members = (0..256).filter(|&point| keep(models[0][point], models[1][point]));
                let members: Vec<_> = members.map(|point| origin + point as u32).collect();
                prop_assert!((origin..origin + 300).filter(|&point| set.contains(point)).eq(members.clone()));
                prop_assert_eq!(set, members.into_iter().collect());
            }
            prop_assert_eq!(&CodePointSet::from_bitmap(&sets[0].to_bitmap()), &sets[0]);
        }
    }
}
