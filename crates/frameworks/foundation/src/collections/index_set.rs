//! NSIndexSet.

use std::ops::Range;

use super::checks::Method;
use super::contents::Contents;
use super::ranges::Ranges;
use super::visiting;
use crate::prelude::*;

#[class(NSObject, NSCopying, NSMutableCopying, NSSecureCoding)]
pub struct NSIndexSet {
    pub(super) ranges: Contents<Ranges>,
}

#[block]
pub type IndexVisitor = fn(usize, Out<bool>);

#[block]
pub type IndexTest = fn(usize, Out<bool>) -> bool;

#[block]
pub type IndexRangeVisitor = fn(NSRange, Out<bool>);

const EVERYTHING: NSRange = NSRange::new(0, usize::MAX);

pub(super) fn index_bounds(range: NSRange) -> Range<usize> {
    range.location..range.end()
}

/// The indexes of a range that is to be added.
pub(super) fn addable_indexes(range: NSRange, method: Method) -> Range<usize> {
    if range.length > 0 && range.end() > NOT_FOUND {
        raise!(
            NSRangeException,
            "{method}: Range {range} exceeds maximum index value of NSNotFound - 1"
        );
    }
    index_bounds(range)
}

/// Some indexes as they were when an enumeration began, known by their positions.
struct Numbered {
    /// The position and the value of each range's first index.
    starts: Vec<(usize, usize)>,
    count: usize,
}

impl Numbered {
    fn index(&self, position: usize) -> usize {
        let after = self.starts.partition_point(|&(first, _)| first <= position);
        let (first, index) = self.starts[after - 1];
        index + (position - first)
    }
}

impl NSIndexSet {
    pub fn of(indexes: impl IntoIterator<Item = usize>) -> Retained<Self> {
        let (mut indexes, mut ranges) = (Vec::from_iter(indexes), Ranges::default());
        indexes.sort_unstable();
        for index in indexes {
            ranges.add(addable_indexes(
                NSRange::new(index, 1),
                Method("NSIndexSet initWithIndex:"),
            ));
        }
        Self::with(NSIndexSetIvars {
            ranges: Contents::new(ranges),
        })
    }

    /// The indexes as they are now, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        self.ranges().into_iter().flatten()
    }

    pub fn ranges(&self) -> Vec<Range<usize>> {
        self.ranges_within(EVERYTHING)
    }

    fn read<R>(&self, look: impl FnOnce(&Ranges) -> R) -> R {
        self.ivars().ranges.read(look)
    }

    fn ranges_within(&self, range: NSRange) -> Vec<Range<usize>> {
        self.read(|ranges| ranges.within(index_bounds(range)).collect())
    }

    fn first_within(&self, bounds: Range<usize>) -> usize {
        self.read(|ranges| {
            ranges
                .within(bounds)
                .next()
                .map_or(NOT_FOUND, |range| range.start)
        })
    }

    fn last_below(&self, end: usize) -> usize {
        self.read(|ranges| {
            ranges
                .within(0..end)
                .next_back()
                .map_or(NOT_FOUND, |range| range.end - 1)
        })
    }

    fn numbered(&self, range: NSRange) -> Numbered {
        let mut count = 0;
        let starts = (self.ranges_within(range).into_iter())
            .map(|range| {
                count += range.len();
                (count - range.len(), range.start)
            })
            .collect();
        Numbered { starts, count }
    }
}

/// Creation.
#[methods]
impl NSIndexSet {
    pub fn indexSet(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init()
    }

    pub fn indexSetWithIndex(class: Class, index: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithIndex(index)
    }

    pub fn indexSetWithIndexesInRange(class: Class, range: NSRange) -> Retained<Self> {
        class.alloc::<Self>().initWithIndexesInRange(range)
    }

    pub fn init(&self) -> Retained<Self> {
        self.retained()
    }

    pub fn initWithIndex(&self, index: usize) -> Retained<Self> {
        self.initWithIndexesInRange(NSRange::new(index, 1))
    }

    pub fn initWithIndexesInRange(&self, range: NSRange) -> Retained<Self> {
        let indexes = addable_indexes(range, Method("NSIndexSet initWithIndexesInRange:"));
        self.ivars().ranges.write(|ranges| ranges.add(indexes));
        self.retained()
    }

    pub fn initWithIndexSet(&self, other: Option<&NSIndexSet>) -> Retained<Self> {
        (self.ivars().ranges).set(
            other
                .map(|other| other.read(Ranges::clone))
                .unwrap_or_default(),
        );
        self.retained()
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<NSIndexSet> {
        match self.exactly::<NSIndexSet>() {
            Some(_) => self.retained(),
            None => NSIndexSet::alloc().initWithIndexSet(Some(self)),
        }
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<NSIndexSet> {
        NSMutableIndexSet::alloc().initWithIndexSet(Some(self))
    }
}

/// Questions.
#[methods]
impl NSIndexSet {
    pub fn count(&self) -> usize {
        self.read(Ranges::count)
    }

    pub fn firstIndex(&self) -> usize {
        self.first_within(0..NOT_FOUND)
    }

    pub fn lastIndex(&self) -> usize {
        self.last_below(NOT_FOUND)
    }

    pub fn indexGreaterThanIndex(&self, index: usize) -> usize {
        self.first_within(index.saturating_add(1)..NOT_FOUND)
    }

    fn indexGreaterThanOrEqualToIndex(&self, index: usize) -> usize {
        self.first_within(index..NOT_FOUND)
    }

    pub fn indexLessThanIndex(&self, index: usize) -> usize {
        self.last_below(index)
    }

    fn indexLessThanOrEqualToIndex(&self, index: usize) -> usize {
        self.last_below(index.saturating_add(1))
    }

    pub fn containsIndex(&self, index: usize) -> bool {
        self.read(|ranges| ranges.contains(index..index.saturating_add(1)))
    }

    pub fn containsIndexesInRange(&self, range: NSRange) -> bool {
        self.read(|ranges| ranges.contains(index_bounds(range)))
    }

    pub fn containsIndexes(&self, other: Option<&NSIndexSet>) -> bool {
        let wanted = other.map(Self::ranges).unwrap_or_default();
        self.read(|ranges| wanted.into_iter().all(|range| ranges.contains(range)))
    }

    pub fn intersectsIndexesInRange(&self, range: NSRange) -> bool {
        self.first_within(index_bounds(range)) != NOT_FOUND
    }

    pub fn countOfIndexesInRange(&self, range: NSRange) -> usize {
        self.read(|ranges| {
            ranges
                .within(index_bounds(range))
                .map(|range| range.len())
                .sum()
        })
    }

    /// The range is left as the part after the last index that was given.
    fn getIndexes_maxCount_inIndexRange(&self, buffer: &mut [usize], range: Out<NSRange>) -> usize {
        let bounds = index_bounds(range.get().unwrap_or(EVERYTHING));
        let count = self.read(|ranges| {
            let places = buffer
                .iter_mut()
                .zip(ranges.within(bounds.clone()).flatten());
            places.map(|(place, index)| *place = index).count()
        });
        if let Some(last) = buffer[..count].last() {
            range.set((last + 1..bounds.end).into());
        }
        count
    }

    fn hash(&self) -> usize {
        (self.count() ^ self.firstIndex().rotate_left(20)) ^ self.lastIndex().rotate_left(40)
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToIndexSet(other.map(AnyObject::cast))
    }

    pub fn isEqualToIndexSet(&self, other: Option<&NSIndexSet>) -> bool {
        (other.and_then(|other| other.downcast::<Self>()))
            .is_some_and(|other| self.read(|ours| other.read(|theirs| ours == theirs)))
    }

    fn description(&self) -> Retained<NSString> {
        let spell = |range: Range<usize>| match range.len() {
            1 => range.start.to_string(),
            _ => format!("{}-{}", range.start, range.end - 1),
        };
        let (class, ranges) = (
            self.class(),
            Vec::from_iter(self.ranges().into_iter().map(spell)),
        );
        if ranges.is_empty() {
            return string!("<{class}: {self:p}>(no indexes)");
        }
        string!(
            "<{class}: {self:p}>[number of indexes: {} (in {} ranges), indexes: ({})]",
            self.count(),
            ranges.len(),
            ranges.join(" ")
        )
    }
}

/// Enumeration.
#[methods]
impl NSIndexSet {
    fn enumerateIndexesUsingBlock(&self, block: &IndexVisitor) {
        self.enumerateIndexesInRange_options_usingBlock(EVERYTHING, Default::default(), block);
    }

    fn enumerateIndexesWithOptions_usingBlock(
        &self,
        options: NSEnumerationOptions,
        block: &IndexVisitor,
    ) {
        self.enumerateIndexesInRange_options_usingBlock(EVERYTHING, options, block);
    }

    pub fn enumerateIndexesInRange_options_usingBlock(
        &self,
        range: NSRange,
        options: NSEnumerationOptions,
        block: &IndexVisitor,
    ) {
        let indexes = self.numbered(range);
        visiting::visit(indexes.count, options, &|position, stop| {
            block.call(indexes.index(position), stop)
        });
    }

    fn indexPassingTest(&self, test: &IndexTest) -> usize {
        self.indexInRange_options_passingTest(EVERYTHING, Default::default(), test)
    }

    fn indexWithOptions_passingTest(
        &self,
        options: NSEnumerationOptions,
        test: &IndexTest,
    ) -> usize {
        self.indexInRange_options_passingTest(EVERYTHING, options, test)
    }

    pub fn indexInRange_options_passingTest(
        &self,
        range: NSRange,
        options: NSEnumerationOptions,
        test: &IndexTest,
    ) -> usize {
        let indexes = self.numbered(range);
        visiting::first_passing(indexes.count, options, &|position, stop| {
            test.call(indexes.index(position), stop)
        })
        .map_or(NOT_FOUND, |position| indexes.index(position))
    }

    fn indexesPassingTest(&self, test: &IndexTest) -> Retained<NSIndexSet> {
        self.indexesInRange_options_passingTest(EVERYTHING, Default::default(), test)
    }

    fn indexesWithOptions_passingTest(
        &self,
        options: NSEnumerationOptions,
        test: &IndexTest,
    ) -> Retained<NSIndexSet> {
        self.indexesInRange_options_passingTest(EVERYTHING, options, test)
    }

    pub fn indexesInRange_options_passingTest(
        &self,
        range: NSRange,
        options: NSEnumerationOptions,
        test: &IndexTest,
    ) -> Retained<NSIndexSet> {
        let indexes = self.numbered(range);
        let passed = visiting::all_passing(indexes.count, options, &|position, stop| {
            test.call(indexes.index(position), stop)
        });
        Self::of(passed.into_iter().map(|position| indexes.index(position)))
    }

    fn enumerateRangesUsingBlock(&self, block: &IndexRangeVisitor) {
        self.enumerateRangesInRange_options_usingBlock(EVERYTHING, Default::default(), block);
    }

    fn enumerateRangesWithOptions_usingBlock(
        &self,
        options: NSEnumerationOptions,
        block: &IndexRangeVisitor,
    ) {
        self.enumerateRangesInRange_options_usingBlock(EVERYTHING, options, block);
    }

    pub fn enumerateRangesInRange_options_usingBlock(
        &self,
        range: NSRange,
        options: NSEnumerationOptions,
        block: &IndexRangeVisitor,
    ) {
        let ranges = self.ranges_within(range);
        visiting::visit(ranges.len(), options, &|position, stop| {
            block.call(ranges[position].clone().into(), stop)
        });
    }
}
