//! The two classes that hold characters and runs. Their lock is held only to read or splice the runs.

use std::ops::Range;

use parking_lot::Mutex;

use super::{Run, out_of_bounds};
use crate::prelude::*;

/// Each run's end and its attributes. Neighbours differ, and none is empty.
#[derive(Default)]
struct Runs(Mutex<Vec<(usize, Retained<NSDictionary>)>>);

impl Runs {
    fn around(&self, index: usize) -> Option<Run> {
        let runs = self.0.lock();
        let place = runs.partition_point(|&(end, _)| end <= index);
        let (end, attributes) = runs.get(place)?;
        let start = place.checked_sub(1).map_or(0, |before| runs[before].0);
        Some((start..*end, attributes.clone()))
    }

    fn attributes(&self, index: usize, range: Out<NSRange>) -> Retained<NSDictionary> {
        let run = self.around(index);
        let (found, attributes) =
            run.unwrap_or_else(|| out_of_bounds("objectAtIndex:effectiveRange:"));
        range.set(found.into());
        attributes
    }

    /// Puts `length` characters with these attributes in place of a range.
    fn replace(&self, range: Range<usize>, length: usize, attributes: Retained<NSDictionary>) {
        let before = range
            .start
            .checked_sub(1)
            .and_then(|index| self.around(index));
        let after = self.around(range.end);
        let start = before.as_ref().map_or(range.start, |(run, _)| run.start);
        let end = after.as_ref().map_or(range.end, |(run, _)| run.end);
        let moved = |index: usize| index - range.len() + length;
        let pieces = [
            before.map(|(_, attributes)| (range.start, attributes)),
            (length > 0).then_some((range.start + length, attributes)),
            after.map(|(_, attributes)| (moved(end), attributes)),
        ];
        let mut new: Vec<_> = pieces.into_iter().flatten().collect();
        new.dedup_by(|(next_end, next), (end, kept)| {
            let is_same = kept.isEqual(Some(next));
            *end = if is_same { *next_end } else { *end };
            is_same
        });

        let mut runs = self.0.lock();
        let first = runs.partition_point(|run| run.0 <= start);
        let last = runs.partition_point(|run| run.0 <= end).max(first);
        if length != range.len() {
            runs[last..].iter_mut().for_each(|run| run.0 = moved(run.0));
        }
        let old: Vec<_> = runs.splice(first..last, new).collect();
        drop(runs);
        drop(old);
    }

    fn append_all(&self, source: &NSAttributedString, range: Range<usize>) {
        for (run, attributes) in source.runs(range.clone()) {
            let end = run.start - range.start;
            self.replace(end..end, run.len(), kept(Some(&attributes)));
        }
    }
}

fn kept(attributes: Option<&NSDictionary>) -> Retained<NSDictionary> {
    attributes.map_or_else(NSDictionary::new, |attributes| attributes.copy().cast())
}

#[class(NSAttributedString, name = "NSConcreteAttributedString")]
pub(super) struct FixedAttributedString {
    #[default(ns!("").retained().into())]
    #[property(readonly)]
    string: Property<Retained<NSString>>,
    runs: Runs,
}

impl FixedAttributedString {
    pub(super) fn part_of(source: &NSAttributedString, range: Range<usize>) -> Retained<Self> {
        let part = Self::with(Default::default());
        part.fill(source, range);
        part
    }

    fn fill(&self, source: &NSAttributedString, range: Range<usize>) {
        (self.ivars().string).set(source.string().substringWithRange(range.clone().into()));
        self.ivars().runs.append_all(source, range);
    }
}

#[methods]
impl FixedAttributedString {
    fn initWithString_attributes(
        &self,
        string: &NSString,
        attributes: Option<&NSDictionary>,
    ) -> &Self {
        self.ivars().string.set(string.frozen());
        self.ivars()
            .runs
            .replace(0..0, string.length(), kept(attributes));
        self
    }

    fn initWithAttributedString(&self, other: Option<&NSAttributedString>) -> &Self {
        other.inspect(|other| self.fill(other, 0..other.length()));
        self
    }

    fn attributesAtIndex_effectiveRange(
        &self,
        index: usize,
        range: Out<NSRange>,
    ) -> Retained<NSDictionary> {
        self.ivars().runs.attributes(index, range)
    }
}

#[class(NSMutableAttributedString, name = "NSConcreteMutableAttributedString")]
pub(super) struct GrowingAttributedString {
    #[default(NSMutableString::of(""))]
    text: Retained<NSMutableString>,
    runs: Runs,
}

#[methods]
impl GrowingAttributedString {
    /// As on a Mac, it is the store itself, and shows each later change.
    fn string(&self) -> &NSString {
        &self.ivars().text
    }

    fn attributesAtIndex_effectiveRange(
        &self,
        index: usize,
        range: Out<NSRange>,
    ) -> Retained<NSDictionary> {
        self.ivars().runs.attributes(index, range)
    }

    /// New characters take the attributes of the first that they replace, or else of a neighbour.
    fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString) {
        let (own, string) = (self.ivars(), string.frozen());
        let indexes = self.checked("replaceObjectsInRange:withObject:length:", range);
        let model = range.location.saturating_sub(indexes.is_empty().into());
        let attributes = own
            .runs
            .around(model)
            .map_or_else(NSDictionary::new, |run| run.1);
        own.runs.replace(indexes, string.length(), attributes);
        own.text.replaceCharactersInRange_withString(range, &string);
    }

    fn setAttributes_range(&self, attributes: Option<&NSDictionary>, range: NSRange) {
        let indexes = self.checked("replaceObjectsInRange:withObject:length:", range);
        self.ivars()
            .runs
            .replace(indexes, range.length, kept(attributes));
    }
}
