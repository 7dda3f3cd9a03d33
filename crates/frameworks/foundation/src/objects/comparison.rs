//! The comparisons that every object answers, by way of `isEqual:` and `compare:`.

use std::cmp::Ordering;

use crate::prelude::*;

pub(super) fn order(first: &AnyObject, second: Option<&AnyObject>) -> Ordering {
    // SAFETY: this is the method's type.
    unsafe { first.send::<isize>(sel!(c"compare:"), (second,)) }.cmp(&0)
}

#[methods]
impl Comparisons for NSObject {
    fn isEqualTo(&self, other: Option<&AnyObject>) -> bool {
        self.isEqual(other)
    }

    fn isNotEqualTo(&self, other: Option<&AnyObject>) -> bool {
        !self.isEqual(other)
    }

    fn isLessThan(&self, other: Option<&AnyObject>) -> bool {
        order(self, other).is_lt()
    }

    fn isLessThanOrEqualTo(&self, other: Option<&AnyObject>) -> bool {
        order(self, other).is_le()
    }

    fn isGreaterThan(&self, other: Option<&AnyObject>) -> bool {
        order(self, other).is_gt()
    }

    fn isGreaterThanOrEqualTo(&self, other: Option<&AnyObject>) -> bool {
        order(self, other).is_ge()
    }

    fn doesContain(&self, object: Option<&AnyObject>) -> bool {
        self.as_kind::<NSArray>()
            .is_some_and(|array| array.indexOfObjectIdenticalTo(object) != NOT_FOUND)
    }
}
