//! A set of indexes, as ranges that ascend and neither overlap nor touch.

use std::collections::VecDeque;
use std::ops::Range;

use super::mutable_array::splice_deque;

#[derive(Clone, Default, PartialEq)]
pub struct Ranges {
    ranges: VecDeque<Range<usize>>,
    count: usize,
}

impl Ranges {
    /// How many indexes there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The positions of the ranges that have an index in `bounds`.
    fn overlapping(&self, bounds: &Range<usize>) -> Range<usize> {
        if bounds.is_empty() {
            return 0..0;
        }
        let first = (self.ranges).partition_point(|range| range.end <= bounds.start);
        first
            ..self
                .ranges
                .partition_point(|range| range.start < bounds.end)
    }

    /// The parts of the ranges that lie in `bounds`.
    pub fn within(&self, bounds: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> {
        (self.ranges.range(self.overlapping(&bounds)))
            .map(move |range| range.start.max(bounds.start)..range.end.min(bounds.end))
    }

    pub fn contains(&self, bounds: Range<usize>) -> bool {
        self.within(bounds.clone()).next() == Some(bounds)
    }

    fn splice(&mut self, positions: Range<usize>, added: &[Range<usize>]) {
        let added: Vec<_> = added
            .iter()
            .filter(|range| !range.is_empty())
            .cloned()
            .collect();
        self.count += added.iter().map(Range::len).sum::<usize>();
        let removed = splice_deque(&mut self.ranges, positions, added);
        self.count -= removed.iter().map(Range::len).sum::<usize>();
    }

    /// From the start of the first of some ranges to the end of the last.
    fn span(&self, positions: &Range<usize>) -> Option<Range<usize>> {
        let last = positions.clone().next_back()?;
        Some(self.ranges[positions.start].start..self.ranges[last].end)
    }

    /// The range ends at `NSNotFound` or before.
    pub fn add(&mut self, added: Range<usize>) {
        match self.ranges.back_mut() {
            _ if added.is_empty() => {}
            Some(last) if last.end == added.start => {
                last.end = added.end;
                self.count += added.len();
            }
            Some(last) if last.end > added.start => {
                let touched = self.overlapping(&(added.start.saturating_sub(1)..added.end + 1));
                let span = self.span(&touched).unwrap_or(added.clone());
                let merged = span.start.min(added.start)..span.end.max(added.end);
                self.splice(touched, &[merged]);
            }
            _ => {
                self.count += added.len();
                self.ranges.push_back(added);
            }
        }
    }

    pub fn remove(&mut self, removed: Range<usize>) {
        let touched = self.overlapping(&removed);
        if let Some(span) = self.span(&touched) {
            self.splice(touched, &[span.start..removed.start, removed.end..span.end]);
        }
    }

    /// Moves the indexes from `start` on. They replace any that they pass, and those that would be
    /// negative are lost. None may reach `NSNotFound`.
    pub fn shift(&mut self, start: usize, distance: isize) {
        let moved: Vec<_> = self.within(start..usize::MAX).collect();
        let shifted = |index: usize| index.saturating_add_signed(distance);
        self.remove(start.min(shifted(start))..usize::MAX);
        for range in moved {
            self.add(shifted(range.start)..shifted(range.end));
        }
    }
}
