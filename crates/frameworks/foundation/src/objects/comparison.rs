//! The comparisons that every object answers, by way of `isEqual:` and `compare:`.

use std::cmp::Ordering;

use objrun_formats::predicate::is_like;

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

    fn isLike(&self, pattern: Option<&NSString>) -> bool {
        let pair = self.as_kind::<NSString>().zip(pattern);
        pair.is_some_and(|(string, pattern)| is_like(&string.text(), &pattern.text()))
    }

    fn isCaseInsensitiveLike(&self, pattern: Option<&NSString>) -> bool {
        let folded = |string: &NSString| {
            string.stringByFoldingWithOptions_locale(NSStringCompareOptions::CASE_INSENSITIVE, None)
        };
        let pair = self.as_kind::<NSString>().zip(pattern);
        pair.is_some_and(|(string, pattern)| {
            is_like(&folded(string).text(), &folded(pattern).text())
        })
    }

    fn doesContain(&self, object: Option<&AnyObject>) -> bool {
        self.as_kind::<NSArray>()
            .is_some_and(|array| array.indexOfObjectIdenticalTo(object) != NOT_FOUND)
    }
}
