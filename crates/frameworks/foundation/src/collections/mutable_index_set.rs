//! NSMutableIndexSet.

use super::checks::Method;
use super::index_set::{addable_indexes, index_bounds};
use super::ranges::Ranges;
use crate::prelude::*;

#[class(NSIndexSet)]
pub struct NSMutableIndexSet;

impl NSMutableIndexSet {
    fn change(&self, change: impl FnOnce(&mut Ranges)) {
        self.ivars().ranges.write(change);
    }
}

#[methods]
impl NSMutableIndexSet {
    pub fn addIndex(&self, index: usize) {
        self.addIndexesInRange(NSRange::new(index, 1));
    }

    pub fn addIndexesInRange(&self, range: NSRange) {
        let indexes = addable_indexes(range, Method("NSMutableIndexSet addIndexesInRange:"));
        self.change(|ranges| ranges.add(indexes));
    }

    pub fn addIndexes(&self, other: Option<&NSIndexSet>) {
        for range in other.map(NSIndexSet::ranges).unwrap_or_default() {
            self.change(|ranges| ranges.add(range));
        }
    }

    pub fn removeIndex(&self, index: usize) {
        self.removeIndexesInRange(NSRange::new(index, 1));
    }

    pub fn removeIndexesInRange(&self, range: NSRange) {
        self.change(|ranges| ranges.remove(index_bounds(range)));
    }

    pub fn removeIndexes(&self, other: Option<&NSIndexSet>) {
        for range in other.map(NSIndexSet::ranges).unwrap_or_default() {
            self.change(|ranges| ranges.remove(range));
        }
    }

    pub fn removeAllIndexes(&self) {
        self.change(|ranges| *ranges = Ranges::default());
    }

    pub fn shiftIndexesStartingAtIndex_by(&self, start: usize, distance: isize) {
        let last = self.lastIndex();
        if last != NOT_FOUND && last >= start && last.saturating_add_signed(distance) >= NOT_FOUND {
            raise!(
                NSRangeException,
                "{}: shift would push range past NSNotFound - 1",
                Method("NSMutableIndexSet shiftIndexesStartingAtIndex:by:")
            );
        }
        self.change(|ranges| ranges.shift(start, distance));
    }
}
