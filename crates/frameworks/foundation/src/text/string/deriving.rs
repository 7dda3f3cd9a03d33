//! Strings made from parts of others.

use crate::prelude::*;

/// The text cut to a length, or filled out to it with `padding` repeated from one of its units.
fn padded(text: Units, length: usize, padding: Units, start: usize) -> UnitBuffer {
    let mut buffer = UnitBuffer::from(text.slice(0..text.len().min(length)));
    let missing = length.saturating_sub(text.len());
    if missing > 0 && start >= padding.len() {
        let fault = if padding.is_empty() {
            "empty pad string"
        } else {
            "out of range padIndex"
        };
        raise!(
            NSInvalidArgumentException,
            "*** -[NSString stringByPaddingToLength:withString:startingAtIndex:]: {fault}"
        );
    }
    if !buffer.try_reserve(missing) {
        raise!(
            NSMallocException,
            "*** out of memory for a string of {length} characters"
        );
    }
    (padding.iter().cycle().skip(start).take(missing))
        .for_each(|unit| buffer.push_point(unit.into()));
    buffer
}

#[methods]
impl NSString {
    pub fn substringWithRange(&self, range: NSRange) -> Retained<NSString> {
        self.with_range("substringWithRange:", range, Self::from_units)
    }

    pub fn substringFromIndex(&self, index: usize) -> Retained<NSString> {
        let length = self.length().checked_sub(index);
        let length = length.unwrap_or_else(|| self.refuse_index("substringFromIndex:", index));
        self.substringWithRange(NSRange::new(index, length))
    }

    pub fn substringToIndex(&self, index: usize) -> Retained<NSString> {
        if index > self.length() {
            self.refuse_index("substringToIndex:", index);
        }
        self.substringWithRange(NSRange::new(0, index))
    }

    pub fn stringByAppendingString(&self, other: &NSString) -> Retained<NSString> {
        Self::joining(&[self.contents().units(), other.contents().units()])
    }

    pub fn stringByReplacingCharactersInRange_withString(
        &self,
        range: NSRange,
        new: &NSString,
    ) -> Retained<NSString> {
        let contents = self.contents();
        let text = contents.units();
        let range = self.checked(
            "stringByReplacingCharactersInRange:withString:",
            range,
            text.len(),
        );
        Self::joining(&[
            text.slice(0..range.start),
            new.contents().units(),
            text.tail(range.end),
        ])
    }

    pub fn stringByTrimmingCharactersInSet(&self, set: &NSCharacterSet) -> Retained<NSString> {
        let (contents, members) = (self.contents(), set.members());
        let units = contents.units();
        match units.trimmed(|point| members.contains(point)) {
            kept if kept.len() == units.len() => self.frozen(),
            kept => Self::from_units(units.slice(kept)),
        }
    }

    pub fn stringByPaddingToLength_withString_startingAtIndex(
        &self,
        length: usize,
        padding: Option<&NSString>,
        start: usize,
    ) -> Retained<NSString> {
        padded(
            self.contents().units(),
            length,
            padding.unwrap_or(ns!("")).contents().units(),
            start,
        )
        .to_ns_string()
    }
}
