//! NSDateInterval. It is closed at both ends.

use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSDateInterval {
    /// Its start and its duration, in seconds.
    span: Property<(f64, f64)>,
}

impl NSDateInterval {
    fn bounds(&self) -> (f64, f64) {
        (self.startDate().seconds(), self.endDate().seconds())
    }

    fn key(&self) -> (f64, f64) {
        (self.startDate().seconds(), self.duration())
    }
}

#[methods]
impl NSDateInterval {
    fn init(&self) -> Retained<Self> {
        self.initWithStartDate_duration(&NSDate::at(NSDate::current_seconds()), 0.0)
    }

    pub fn initWithStartDate_duration(&self, start: &NSDate, duration: f64) -> Retained<Self> {
        if duration < 0.0 {
            raise!(
                NSGenericException,
                "*** -[{} initWithStartDate:duration:]: Duration is less than 0!",
                self.class()
            );
        }
        self.ivars().span.set((start.seconds(), duration));
        self.retained()
    }

    pub fn initWithStartDate_endDate(&self, start: &NSDate, end: &NSDate) -> Retained<Self> {
        let duration = end.seconds() - start.seconds();
        if duration < 0.0 {
            raise!(
                NSGenericException,
                "*** -[{} initWithStartDate:endDate:]: Start date cannot be later in time than end date!",
                self.class()
            );
        }
        self.initWithStartDate_duration(start, duration)
    }

    pub fn startDate(&self) -> Retained<NSDate> {
        NSDate::at(self.ivars().span.get().0)
    }

    pub fn duration(&self) -> f64 {
        self.ivars().span.get().1
    }

    pub fn endDate(&self) -> Retained<NSDate> {
        self.startDate().dateByAddingTimeInterval(self.duration())
    }

    pub fn compare(&self, other: &NSDateInterval) -> NSComparisonResult {
        (self.key().partial_cmp(&other.key())).map_or(NSComparisonResult::SAME, Into::into)
    }

    pub fn isEqualToDateInterval(&self, other: Option<&NSDateInterval>) -> bool {
        other.is_some_and(|other| self.key() == other.key())
    }

    pub fn containsDate(&self, date: Option<&NSDate>) -> bool {
        let (start, end) = self.bounds();
        date.is_some_and(|date| (start..=end).contains(&date.seconds()))
    }

    pub fn intersectsDateInterval(&self, other: Option<&NSDateInterval>) -> bool {
        self.intersectionWithDateInterval(other).is_some()
    }

    pub fn intersectionWithDateInterval(
        &self,
        other: Option<&NSDateInterval>,
    ) -> Option<Retained<Self>> {
        let (ours, theirs) = (self.bounds(), other?.bounds());
        let (start, end) = (ours.0.max(theirs.0), ours.1.min(theirs.1));
        let duration = if ours == theirs {
            self.duration()
        } else {
            end - start
        };
        (start <= end).then(|| {
            Self::with(NSDateIntervalIvars {
                span: (start, duration).into(),
            })
        })
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToDateInterval(other.and_then(AnyObject::as_kind))
    }

    fn hash(&self) -> usize {
        self.startDate().hash() ^ Number::Double(self.duration()).hash_code().rotate_left(32)
    }

    fn description(&self) -> Retained<NSString> {
        let (start, duration, end) = (self.startDate(), self.duration(), self.endDate());
        string!(
            "<{}: {self:p}> (Start Date) {start} + (Duration) {duration:.6} seconds = (End Date) {end}",
            self.class()
        )
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeObject_forKey(Some(&self.startDate()), ns!("NS.startDate"));
        coder.encodeObject_forKey(Some(&self.endDate()), ns!("NS.endDate"));
        coder.encodeDouble_forKey(self.duration(), ns!("NS.duration"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let start = coder.required::<NSDate>(ns!("NS.startDate"))?;
        let duration = match coder.containsValueForKey(ns!("NS.duration")) {
            true => coder.decodeDoubleForKey(ns!("NS.duration")),
            false => coder.required::<NSDate>(ns!("NS.endDate"))?.seconds() - start.seconds(),
        };
        if duration < 0.0 {
            return coder.fail("An NSDateInterval cannot end before it starts");
        }
        Some(self.initWithStartDate_duration(&start, duration))
    }
}
