//! The exceptions for a bad index, range or nil, in Apple's words.

use std::fmt;
use std::ops::Range;

use crate::prelude::*;

/// Who complains: a class and a selector, with a space between, or else a C function.
#[derive(Clone, Copy)]
pub struct Method(pub &'static str);

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.contains(' ') {
            true => write!(formatter, "*** -[{}]", self.0),
            false => write!(formatter, "*** {}()", self.0),
        }
    }
}

impl Method {
    #[cold]
    fn beyond(self, what: fmt::Arguments, count: usize) -> ! {
        let noun = match self.0.contains("OrderedSet") {
            true => "ordered set",
            false => "array",
        };
        match count.checked_sub(1) {
            Some(last) => raise!(
                NSRangeException,
                "{self}: {what} beyond bounds [0 .. {last}]"
            ),
            None => raise!(
                NSRangeException,
                "{self}: {what} beyond bounds for empty {noun}"
            ),
        }
    }

    #[cold]
    pub fn bad_index(self, index: usize, count: usize) -> ! {
        self.beyond(format_args!("index {index}"), count)
    }

    #[inline]
    pub fn check_index(self, index: usize, count: usize) {
        if index >= count {
            self.bad_index(index, count);
        }
    }

    /// For an index at which to insert.
    #[inline]
    pub fn check_gap(self, index: usize, count: usize) {
        if index > count {
            self.bad_index(index, count);
        }
    }

    pub fn check_range(self, range: NSRange, count: usize) -> Range<usize> {
        (range.within(count))
            .unwrap_or_else(|| self.beyond(format_args!("range {range} extends"), count))
    }

    pub fn check_indexes(self, indexes: Option<&NSIndexSet>, count: usize) -> Vec<usize> {
        let indexes = self.require(indexes, "index set");
        let last = indexes.lastIndex();
        if last != NOT_FOUND && last >= count {
            self.beyond(format_args!("index {last} in index set"), count);
        }
        indexes.iter().collect()
    }

    /// For objects that go with the indexes one to one.
    pub fn check_pairing(self, objects: usize, indexes: Option<&NSIndexSet>) {
        let indexes = self.require(indexes, "index set").count();
        if objects != indexes {
            self.refuse(format_args!(
                "count of array ({objects}) differs from count of index set ({indexes})"
            ));
        }
    }

    #[cold]
    pub fn refuse(self, reason: fmt::Arguments) -> ! {
        raise!(NSInvalidArgumentException, "{self}: {reason}")
    }

    #[inline]
    pub fn require<T>(self, argument: Option<T>, name: &str) -> T {
        argument.unwrap_or_else(|| self.refuse(format_args!("{name} cannot be nil")))
    }

    /// The object at `index` of a C array.
    #[inline]
    pub fn listed(self, object: Option<&AnyObject>, index: usize) -> &AnyObject {
        object.unwrap_or_else(|| {
            self.refuse(format_args!(
                "attempt to insert nil object from objects[{index}]"
            ))
        })
    }

    pub fn retain_all(self, objects: &[Option<&AnyObject>]) -> Vec<Id> {
        let each = objects.iter().enumerate();
        each.map(|(index, &object)| self.listed(object, index).to_id())
            .collect()
    }

    /// The objects of an argument that must be a `T`, for which nil is an empty one.
    pub fn objects_of<T: ClassType>(self, collection: Option<&T>, noun: &str) -> Vec<Id> {
        let Some(collection) = collection.map(T::as_any) else {
            return Vec::new();
        };
        self.check_kind::<T>(collection, noun);
        objects_in(collection).collect()
    }

    pub fn check_kind<T: ClassType>(self, argument: &AnyObject, noun: &str) {
        if !argument.isKindOfClass(T::CLASS) {
            self.refuse(format_args!("{noun} argument is not an {}", T::CLASS));
        }
    }
}
