//! NSAttributedString, through its two primitives.

mod coding;
mod concrete;
mod formatting;
mod markdown;
mod markdown_options;
mod mutable;

use std::ops::Range;

pub use formatting::*;
pub use markdown::*;
pub use markdown_options::*;
pub use mutable::*;

use self::concrete::{FixedAttributedString, GrowingAttributedString};
use crate::prelude::*;

#[class(NSObject, NSCopying, NSMutableCopying, NSSecureCoding)]
pub struct NSAttributedString;

options! {
    pub struct NSAttributedStringEnumerationOptions: usize {
        const REVERSE = 1 << 1;
        const LONGEST_EFFECTIVE_RANGE_NOT_REQUIRED = 1 << 20;
    }
}

#[block]
pub type AttributeVisitor = fn(Option<&AnyObject>, NSRange, Out<bool>);

/// Characters that have the same attributes.
type Run = (Range<usize>, Retained<NSDictionary>);

pub(super) fn are_equal(first: &Option<Id>, second: &Option<Id>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => first.is(second) || first.isEqual(Some(second)),
        _ => first.is_none() && second.is_none(),
    }
}

#[cold]
fn out_of_bounds(method: &str) -> ! {
    raise!(
        NSRangeException,
        "NSMutableRLEArray {method}: Out of bounds"
    )
}

impl NSAttributedString {
    fn checked(&self, method: &str, range: NSRange) -> Range<usize> {
        (range.within(self.length())).unwrap_or_else(|| out_of_bounds(method))
    }

    /// The run around an index, cut to `limits`. It always holds the index, whatever a subclass says.
    fn run_at(&self, index: usize, limits: &Range<usize>) -> Run {
        let range = OutSlot::default();
        let attributes = self.attributesAtIndex_effectiveRange(index, range.out());
        let range: NSRange = range.get();
        let start = range.location.max(limits.start).min(index);
        let end = range.end().min(limits.end).max(index + 1);
        (start..end, attributes.unwrap_or_else(NSDictionary::new))
    }

    /// Each run is read when it is reached, so the attributes of earlier ones may be changed meanwhile.
    fn runs(&self, mut rest: Range<usize>) -> impl Iterator<Item = Run> {
        std::iter::from_fn(move || {
            let run = (!rest.is_empty()).then(|| self.run_at(rest.start, &rest))?;
            rest.start = run.0.end;
            Some(run)
        })
    }

    /// All the attributes at an index, or the one that is named, and how far they are the same.
    fn extent(
        &self,
        name: Option<&AnyObject>,
        index: usize,
        limits: &Range<usize>,
        is_longest: bool,
    ) -> (Option<Id>, Range<usize>) {
        let at = |index| {
            let (range, attributes) = self.run_at(index, limits);
            match name {
                Some(_) => (attributes.objectForKey(name), range),
                None => (Some(attributes.cast()), range),
            }
        };
        let (value, mut range) = at(index);
        let if_same = |index| Some(at(index)).filter(|(other, _)| are_equal(&value, other));
        while is_longest
            && range.start > limits.start
            && let Some((_, before)) = if_same(range.start - 1)
        {
            range.start = before.start;
        }
        while is_longest
            && range.end < limits.end
            && let Some((_, after)) = if_same(range.end)
        {
            range.end = after.end;
        }
        (value, range)
    }

    fn longest(
        &self,
        name: Option<&AnyObject>,
        index: usize,
        range: Out<NSRange>,
        limits: NSRange,
    ) -> Option<Id> {
        let limits = self.checked("objectAtIndex:effectiveRange:", limits);
        let (value, found) = self.extent(name, index, &limits, range.is_wanted());
        range.set(found.into());
        value
    }

    /// The block may change the characters that it is given, and the rest are still visited once.
    fn enumerate(
        &self,
        name: Option<&AnyObject>,
        range: NSRange,
        options: NSAttributedStringEnumerationOptions,
        block: &AttributeVisitor,
    ) {
        type Options = NSAttributedStringEnumerationOptions;
        let is_reversed = options.contains(Options::REVERSE);
        let is_longest = !options.contains(Options::LONGEST_EFFECTIVE_RANGE_NOT_REQUIRED);
        let (mut rest, stop) = (
            self.checked("objectAtIndex:effectiveRange:", range),
            OutSlot::<bool>::default(),
        );
        while !rest.is_empty() && !stop.get() {
            let index = if is_reversed {
                rest.end - 1
            } else {
                rest.start
            };
            let (value, found) = self.extent(name, index, &rest, is_longest);
            let length = self.length();
            block.call(value.as_deref(), found.clone().into(), stop.out());
            let moved = |index: usize| (index + self.length()).saturating_sub(length);
            rest = match is_reversed {
                true => rest.start..found.start,
                false => moved(found.end)..moved(rest.end),
            };
        }
    }
}

#[methods]
impl NSAttributedString {
    pub fn string(&self) -> Retained<NSString>;
    pub fn attributesAtIndex_effectiveRange(
        &self,
        index: usize,
        range: Out<NSRange>,
    ) -> Option<Retained<NSDictionary>>;
    pub fn initWithString_attributes(
        &self,
        string: &NSString,
        attributes: Option<&NSDictionary>,
    ) -> Retained<Self>;
    pub fn initWithAttributedString(&self, other: Option<&NSAttributedString>) -> Retained<Self>;

    fn allocWithZone(class: Class, _zone: Zone) -> Id {
        match class {
            _ if class == Self::CLASS => FixedAttributedString::CLASS.create_instance(),
            _ if class == NSMutableAttributedString::CLASS => {
                GrowingAttributedString::CLASS.create_instance()
            }
            _ => class.create_instance(),
        }
    }

    pub fn initWithString(&self, string: &NSString) -> Retained<Self> {
        self.initWithString_attributes(string, None)
    }

    pub fn length(&self) -> usize {
        self.string().length()
    }

    pub fn attribute_atIndex_effectiveRange(
        &self,
        name: Option<&AnyObject>,
        index: usize,
        range: Out<NSRange>,
    ) -> Option<Id> {
        self.attributesAtIndex_effectiveRange(index, range)?
            .objectForKey(name)
    }

    pub fn attributesAtIndex_longestEffectiveRange_inRange(
        &self,
        index: usize,
        range: Out<NSRange>,
        limits: NSRange,
    ) -> Option<Id> {
        self.longest(None, index, range, limits)
    }

    pub fn attribute_atIndex_longestEffectiveRange_inRange(
        &self,
        name: &AnyObject,
        index: usize,
        range: Out<NSRange>,
        limits: NSRange,
    ) -> Option<Id> {
        self.longest(Some(name), index, range, limits)
    }

    pub fn attributedSubstringFromRange(&self, range: NSRange) -> Retained<NSAttributedString> {
        FixedAttributedString::part_of(self, self.checked("attributedSubstringFromRange:", range))
            .cast()
    }

    fn enumerateAttributesInRange_options_usingBlock(
        &self,
        range: NSRange,
        options: NSAttributedStringEnumerationOptions,
        block: &AttributeVisitor,
    ) {
        self.enumerate(None, range, options, block);
    }

    fn enumerateAttribute_inRange_options_usingBlock(
        &self,
        name: &AnyObject,
        range: NSRange,
        options: NSAttributedStringEnumerationOptions,
        block: &AttributeVisitor,
    ) {
        self.enumerate(Some(name), range, options, block);
    }

    pub fn isEqualToAttributedString(&self, other: Option<&NSAttributedString>) -> bool {
        other.is_some_and(|other| {
            let is_alike = |(range, own): Run| {
                other
                    .runs(range)
                    .all(|(_, others)| own.isEqual(Some(&others)))
            };
            self.string().isEqualToString(Some(&other.string()))
                && self.runs(0..self.length()).all(is_alike)
        })
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToAttributedString(other.and_then(AnyObject::as_kind))
    }

    fn hash(&self) -> usize {
        self.string().hash()
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        match self.exactly::<FixedAttributedString>() {
            Some(_) => self.retained(),
            None => self.attributedSubstringFromRange(NSRange::new(0, self.length())),
        }
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<Self> {
        NSMutableAttributedString::alloc().initWithAttributedString(Some(self))
    }

    fn description(&self) -> Retained<NSString> {
        let (string, mut text) = (self.string(), UnitBuffer::default());
        for (range, attributes) in self.runs(0..self.length()) {
            text.push_string(&string.substringWithRange(range.into()));
            text.push_str(&attributes.to_string());
        }
        text.to_ns_string()
    }
}
