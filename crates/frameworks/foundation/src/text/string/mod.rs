//! NSString: its primitives, equality and copying. Each other job has a file here.

mod c_strings;
mod case;
mod comparing;
mod contents;
mod creating;
mod deriving;
mod detection;
mod encodings;
mod files;
mod numbers;
mod parts;
mod percent;
mod searching;
mod transforms;

use std::ops::Range;

pub use comparing::*;
pub use contents::*;
pub(crate) use creating::NoCopyBytes;
pub use encodings::*;
pub use parts::*;
pub(crate) use searching::matches_in;
pub use transforms::*;

use super::immutable_string::ImmutableString;
use super::mutable_string::GrowingString;
use crate::prelude::*;

#[class(NSObject, NSCopying, NSMutableCopying, NSSecureCoding)]
pub struct NSString;

impl NSString {
    /// Raises with the method's name before the reason. A Mac has one class for all strings on the heap,
    /// and puts stars before some methods' names.
    #[cold]
    pub(crate) fn refuse(&self, name: &NSString, method: &str, reason: std::fmt::Arguments) -> ! {
        let class = self.real_class().to_string();
        let class = match &*class {
            "__NSCFMutableString" | "__NSCFNoCopyString" => "__NSCFString",
            other => other,
        };
        let stars = if matches!(method, "substringFromIndex:" | "substringToIndex:") {
            "*** "
        } else {
            ""
        };
        raise!(name, "{stars}-[{class} {method}]: {reason}")
    }

    #[cold]
    pub(crate) fn refuse_bounds(&self, method: &str) -> ! {
        self.refuse(
            &NSRangeException,
            method,
            format_args!("Range or index out of bounds"),
        )
    }

    #[cold]
    pub(crate) fn refuse_index(&self, method: &str, index: usize) -> ! {
        let length = self.length();
        let reason = format_args!("Index {index} out of bounds; string length {length}");
        self.refuse(&NSRangeException, method, reason)
    }

    /// The indexes of a range, or an exception if it goes past `length`.
    #[inline]
    pub(crate) fn checked(&self, method: &str, range: NSRange, length: usize) -> Range<usize> {
        range.within(length).unwrap_or_else(|| {
            let reason = format_args!("Range {range} out of bounds; string length {length}");
            self.refuse(&NSRangeException, method, reason)
        })
    }

    /// The range of all its characters.
    pub fn whole_range(&self) -> NSRange {
        NSRange::new(0, self.length())
    }

    /// Whether it is immutable, and its characters are not the program's to take back.
    #[inline]
    fn is_lasting(&self) -> bool {
        self.is_tagged()
            || self.exactly::<ImmutableString>().is_some()
            || self.exactly::<Literal>().is_some()
    }

    /// An immutable string with its characters: itself, where that will do.
    #[inline]
    pub fn frozen(&self) -> Retained<Self> {
        match self.is_lasting() {
            true => self.retained(),
            false => Self::from_units(self.contents().units()),
        }
    }

    #[inline]
    fn equals(&self, other: &AnyObject) -> bool {
        if self.is(other) || (self.is_tagged() && other.is_tagged()) {
            return self.is(other);
        }
        let contents = other.cast::<Self>().own_contents();
        (contents.or_else(|| other.as_kind().map(Self::contents)))
            .is_some_and(|contents| self.contents().units() == contents.units())
    }
}

#[methods]
impl NSString {
    pub fn length(&self) -> usize;
    pub fn characterAtIndex(&self, index: usize) -> u16;

    /// # Safety
    /// There is room for the range.
    pub unsafe fn getCharacters_range(&self, place: *mut u16, range: NSRange) {
        const METHOD: &str = "getCharacters:range:";
        if self.own_contents().is_some() {
            // SAFETY: the caller's promise.
            return self.with_range(METHOD, range, |units| unsafe { units.write_utf16(place) });
        }
        for (offset, index) in self.checked(METHOD, range, self.length()).enumerate() {
            // SAFETY: the caller's promise.
            unsafe {
                place
                    .add(offset)
                    .write_unaligned(self.characterAtIndex(index))
            };
        }
    }

    /// # Safety
    /// There is room for them all.
    unsafe fn getCharacters(&self, place: *mut u16) {
        // SAFETY: the caller's promise.
        unsafe { self.getCharacters_range(place, self.whole_range()) };
    }

    fn hash(&self) -> usize {
        self.contents().units().hash()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other.is_some_and(|other| self.equals(other))
    }

    pub fn isEqualToString(&self, other: Option<&NSString>) -> bool {
        other.is_some_and(|other| self.equals(other))
    }

    fn copyWithZone(&self, _zone: Zone) -> Id {
        self.frozen().cast()
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Id {
        GrowingString::holding(self.contents().units().into()).cast()
    }

    fn description(&self) -> &NSString {
        self
    }

    #[calls_super]
    fn doesNotRecognizeSelector(&self, selector: Option<Sel>) {
        if let Some(selector) = selector
            && self.in_place().is_some()
            && NSMutableString::CLASS.instancesRespondToSelector(selector)
        {
            raise!(
                NSInvalidArgumentException,
                "Attempt to mutate immutable object with {selector}"
            );
        }
        self.super_doesNotRecognizeSelector(selector);
    }
}
