//! The protocols of `<Foundation/NSObject.h>`, and what every object is asked.

use crate::prelude::*;

#[protocol]
pub trait NSCopying {
    fn copyWithZone(&self, zone: Zone) -> Id;
}

#[protocol]
pub trait NSMutableCopying {
    fn mutableCopyWithZone(&self, zone: Zone) -> Id;
}

#[protocol]
pub trait NSCoding {
    fn encodeWithCoder(&self, coder: &NSCoder);
    fn initWithCoder(&self, coder: &NSCoder) -> Option<Id>;
}

#[protocol(NSCoding)]
pub trait NSSecureCoding {
    fn supportsSecureCoding() -> bool;
}

#[protocol]
pub trait NSDiscardableContent {
    fn beginContentAccess(&self) -> bool;
    fn endContentAccess(&self);
    fn discardContentIfPossible(&self);
    fn isContentDiscarded(&self) -> bool;
}

#[messages]
pub trait Describing {
    fn description(&self) -> Option<Retained<NSString>>;
    fn debugDescription(&self) -> Option<Retained<NSString>>;
    fn retainCount(&self) -> usize;
}

enumeration! {
    pub struct NSComparisonResult: isize {
        const ASCENDING = -1;
        const SAME = 0;
        const DESCENDING = 1;
    }
}

impl From<std::cmp::Ordering> for NSComparisonResult {
    fn from(order: std::cmp::Ordering) -> Self {
        Self(order as isize)
    }
}

#[block]
pub type NSComparator = fn(&AnyObject, &AnyObject) -> NSComparisonResult;

/// `void (^)(void)`.
#[block]
pub type Job = fn();

options! {
    pub struct NSEnumerationOptions: usize {
        const CONCURRENT = 1;
        const REVERSE = 2;
    }
}

/// Whether both are nil, or one object, or the first says that they are equal.
pub fn are_equal_or_nil<T: ObjectType>(
    first: Option<Retained<T>>,
    second: Option<Retained<T>>,
) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => {
            first.as_any().is(second.as_any()) || first.as_any().isEqual(Some(second.as_any()))
        }
        (first, second) => first.is_none() && second.is_none(),
    }
}
