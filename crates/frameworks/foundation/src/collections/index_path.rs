//! NSIndexPath.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::checks::Method;
use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSIndexPath {
    indexes: OnceLock<SmallVec<[usize; 3]>>,
}

impl NSIndexPath {
    pub fn indexes(&self) -> &[usize] {
        self.ivars().indexes.get().map_or(&[], |indexes| indexes)
    }

    fn sibling(&self, indexes: &[usize]) -> Retained<Self> {
        self.class().alloc::<Self>().initWithIndexes_length(indexes)
    }
}

#[methods]
impl NSIndexPath {
    pub fn indexPathWithIndex(class: Class, index: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithIndex(index)
    }

    pub fn indexPathWithIndexes_length(class: Class, indexes: &[usize]) -> Retained<Self> {
        class.alloc::<Self>().initWithIndexes_length(indexes)
    }

    pub fn initWithIndex(&self, index: usize) -> Retained<Self> {
        self.initWithIndexes_length(&[index])
    }

    pub fn initWithIndexes_length(&self, indexes: &[usize]) -> Retained<Self> {
        _ = self.ivars().indexes.set(indexes.into());
        self.retained()
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.retained()
    }

    pub fn length(&self) -> usize {
        self.indexes().len()
    }

    pub fn indexAtPosition(&self, position: usize) -> usize {
        self.indexes().get(position).copied().unwrap_or(NOT_FOUND)
    }

    fn indexPathByAddingIndex(&self, index: usize) -> Retained<Self> {
        self.sibling(&[self.indexes(), &[index]].concat())
    }

    fn indexPathByRemovingLastIndex(&self) -> Retained<Self> {
        self.sibling(self.indexes().split_last().map_or(&[], |(_, rest)| rest))
    }

    unsafe fn getIndexes(&self, indexes: *mut usize) {
        // SAFETY: the caller has room for them all.
        unsafe { self.getIndexes_range(indexes, NSRange::new(0, self.length())) };
    }

    pub unsafe fn getIndexes_range(&self, indexes: *mut usize, range: NSRange) {
        let (method, length) = (
            Method("NSIndexPath getIndexes:range:"),
            self.indexes().len(),
        );
        let Some(positions) = range.within(length) else {
            raise!(
                NSRangeException,
                "{method}: range {range} beyond bounds ({length})"
            );
        };
        if !positions.is_empty() {
            let start = method.require(std::ptr::NonNull::new(indexes), "indexes");
            // SAFETY: the caller has room for the range.
            unsafe {
                start
                    .as_ptr()
                    .copy_from(self.indexes()[positions].as_ptr(), range.length)
            };
        }
    }

    pub fn compare(&self, other: &NSIndexPath) -> NSComparisonResult {
        self.indexes().cmp(other.indexes()).into()
    }

    fn hash(&self) -> usize {
        (self.indexes().iter()).fold(self.indexes().len(), |hash, &index| {
            hash.wrapping_mul(1_000_003).wrapping_add(index)
        })
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast::<Self>))
            .is_some_and(|other| self.indexes() == other.indexes())
    }

    fn description(&self) -> Retained<NSString> {
        let path = Vec::from_iter(self.indexes().iter().map(usize::to_string));
        string!(
            "<{}: {self:p}> {{length = {}, path = {}}}",
            self.class(),
            path.len(),
            path.join(" - ")
        )
    }
}
