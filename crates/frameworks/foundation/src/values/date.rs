//! NSDate. Its primitive is `timeIntervalSinceReferenceDate`.

use std::time::SystemTime;

use objrun_interface::tagged::{PAYLOAD_BITS, Tag};

use super::packed_double::PackedDouble;
use crate::objects::runtime::class_getInstanceMethod;
use crate::prelude::*;

/// `NSTimeIntervalSince1970`: the seconds from 1970 to 2001.
pub const SECONDS_FROM_1970_TO_2001: f64 = 978_307_200.0;

const DISTANT_FUTURE: f64 = 63_113_904_000.0;
const DISTANT_PAST: f64 = -63_114_076_800.0;

string_constants!(NSSystemClockDidChangeNotification);

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSDate;

#[class(NSDate, name = "__NSTaggedDate")]
struct TaggedDate;

#[class(NSDate, name = "__NSDate")]
struct AllocatedDate {
    seconds: f64,
}

static TAG: Tag<6> = Tag::unregistered();
type Packed = PackedDouble<7, 63>;
const _: () = assert!(Packed::BITS <= PAYLOAD_BITS);

fn register_tag() {
    TAG.register::<TaggedDate>();
}
on_load!(register_tag);

impl NSDate {
    /// The date that many seconds after the start of 2001.
    #[inline]
    pub fn at(seconds: f64) -> Retained<Self> {
        (Packed::pack(seconds).and_then(|payload| TAG.make(payload)))
            .unwrap_or_else(|| AllocatedDate::with(AllocatedDateIvars { seconds }).cast())
    }

    /// `-timeIntervalSinceReferenceDate`, which a tagged date is not sent.
    #[inline]
    pub fn seconds(&self) -> f64 {
        (TAG.payload(self)).map_or_else(|| self.timeIntervalSinceReferenceDate(), Packed::unpack)
    }

    /// The seconds since the start of 2001, by the system's clock.
    pub fn current_seconds() -> f64 {
        let now = rustix::time::clock_gettime(rustix::time::ClockId::Realtime);
        // A Mac's clock counts microseconds, so its dates survive the trip through 1970 more often.
        (now.tv_sec as f64 - SECONDS_FROM_1970_TO_2001) + (now.tv_nsec / 1000) as f64 * 1e-6
    }

    pub fn from_system_time(time: SystemTime) -> Retained<Self> {
        let since_1970 = (time.duration_since(SystemTime::UNIX_EPOCH)).map_or_else(
            |before| -before.duration().as_secs_f64(),
            |after| after.as_secs_f64(),
        );
        Self::at(since_1970 - SECONDS_FROM_1970_TO_2001)
    }

    #[inline]
    fn of_class(class: Class, seconds: f64) -> Retained<Self> {
        match class == Self::CLASS {
            true => Self::at(seconds),
            false => class
                .alloc::<Self>()
                .initWithTimeIntervalSinceReferenceDate(seconds),
        }
    }

    /// As a message to nil does, nil gives zero.
    fn seconds_of(date: Option<&Self>) -> f64 {
        date.map_or(0.0, Self::seconds)
    }
}

#[methods]
impl NSDate {
    pub fn timeIntervalSinceReferenceDate(&self) -> f64;

    #[selector("timeIntervalSinceReferenceDate")]
    fn timeIntervalSinceReferenceDateNow() -> f64 {
        Self::current_seconds()
    }

    /// The concrete classes make any date that they are asked for as NSDate does.
    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        let is_concrete = class == TaggedDate::CLASS || class == AllocatedDate::CLASS;
        if is_concrete { Self::CLASS } else { class }.create_instance()
    }

    pub fn date(class: Class) -> Retained<Self> {
        Self::of_class(class, Self::current_seconds())
    }

    pub fn now(class: Class) -> Retained<Self> {
        Self::of_class(class, Self::current_seconds())
    }

    pub fn distantFuture() -> Retained<Self> {
        Self::at(DISTANT_FUTURE)
    }

    pub fn distantPast() -> Retained<Self> {
        Self::at(DISTANT_PAST)
    }

    pub fn dateWithTimeIntervalSinceReferenceDate(class: Class, seconds: f64) -> Retained<Self> {
        Self::of_class(class, seconds)
    }

    pub fn dateWithTimeIntervalSinceNow(class: Class, seconds: f64) -> Retained<Self> {
        Self::of_class(class, Self::current_seconds() + seconds)
    }

    pub fn dateWithTimeIntervalSince1970(class: Class, seconds: f64) -> Retained<Self> {
        Self::of_class(class, seconds - SECONDS_FROM_1970_TO_2001)
    }

    pub fn dateWithTimeInterval_sinceDate(
        class: Class,
        seconds: f64,
        date: Option<&NSDate>,
    ) -> Retained<Self> {
        Self::of_class(class, Self::seconds_of(date) + seconds)
    }

    pub fn init(&self) -> Retained<Self> {
        match self.real_class() == Self::CLASS {
            true => Self::at(Self::current_seconds()),
            false => self.retained(),
        }
    }

    /// A subclass that does not override this has nowhere to keep the time, and gets a plain date.
    pub fn initWithTimeIntervalSinceReferenceDate(&self, seconds: f64) -> Retained<Self> {
        let method = |class| {
            class_getInstanceMethod(class, sel!(c"initWithTimeIntervalSinceReferenceDate:"))
        };
        match self.real_class() == Self::CLASS || method(self.real_class()) == method(Self::CLASS) {
            true => Self::at(seconds),
            false => self.retained(),
        }
    }

    pub fn initWithTimeIntervalSinceNow(&self, seconds: f64) -> Retained<Self> {
        self.initWithTimeIntervalSinceReferenceDate(Self::current_seconds() + seconds)
    }

    pub fn initWithTimeIntervalSince1970(&self, seconds: f64) -> Retained<Self> {
        self.initWithTimeIntervalSinceReferenceDate(seconds - SECONDS_FROM_1970_TO_2001)
    }

    pub fn initWithTimeInterval_sinceDate(
        &self,
        seconds: f64,
        date: Option<&NSDate>,
    ) -> Retained<Self> {
        self.initWithTimeIntervalSinceReferenceDate(Self::seconds_of(date) + seconds)
    }

    pub fn timeIntervalSinceDate(&self, other: Option<&NSDate>) -> f64 {
        other.map_or(f64::NAN, |other| self.seconds() - other.seconds())
    }

    pub fn timeIntervalSinceNow(&self) -> f64 {
        self.seconds() - Self::current_seconds()
    }

    pub fn timeIntervalSince1970(&self) -> f64 {
        self.seconds() + SECONDS_FROM_1970_TO_2001
    }

    pub fn dateByAddingTimeInterval(&self, seconds: f64) -> Retained<Self> {
        let class = if self.is_tagged() {
            Self::CLASS
        } else {
            self.class()
        };
        Self::of_class(class, self.seconds() + seconds)
    }

    fn addTimeInterval(&self, seconds: f64) -> Retained<Self> {
        self.dateByAddingTimeInterval(seconds)
    }

    pub fn compare(&self, other: Option<&NSDate>) -> NSComparisonResult {
        let order = other.and_then(|other| self.seconds().partial_cmp(&other.seconds()));
        order.map_or(NSComparisonResult::SAME, Into::into)
    }

    pub fn earlierDate(&self, other: Option<&NSDate>) -> Retained<Self> {
        let earlier = other.filter(|other| other.seconds() < self.seconds());
        earlier.unwrap_or(self).retained()
    }

    pub fn laterDate(&self, other: Option<&NSDate>) -> Retained<Self> {
        let later = other.filter(|other| other.seconds() > self.seconds());
        later.unwrap_or(self).retained()
    }

    pub fn isEqualToDate(&self, other: Option<&NSDate>) -> bool {
        other.is_some_and(|other| self.seconds() == other.seconds())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other.is_some_and(|other| self.is(other) || self.isEqualToDate(other.as_kind()))
    }

    fn hash(&self) -> usize {
        Number::Double(self.seconds()).hash_code()
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn description(&self) -> Retained<NSString> {
        NSString::of(&describe(self.seconds()))
    }

    fn classForCoder(&self) -> Class {
        Self::CLASS
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        match coder.allowsKeyedCoding() {
            true => coder.encodeDouble_forKey(self.seconds(), ns!("NS.time")),
            false => coder.encode_value(self.seconds()),
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Retained<Self> {
        self.initWithTimeIntervalSinceReferenceDate(match coder.allowsKeyedCoding() {
            true => coder.decodeDoubleForKey(ns!("NS.time")),
            false => coder.decode_value(),
        })
    }
}

#[methods]
impl TaggedDate {
    fn timeIntervalSinceReferenceDate(&self) -> f64 {
        TAG.payload(self).map_or(0.0, Packed::unpack)
    }
}

#[methods]
impl AllocatedDate {
    fn timeIntervalSinceReferenceDate(&self) -> f64 {
        self.ivars().seconds
    }
}

/// The year, month and day that is so many days after the start of 2001. This is Richards's algorithm,
/// from the Explanatory Supplement to the Astronomical Almanac.
pub(crate) fn civil_date(days: i64, is_gregorian: bool) -> (i64, i64, i64) {
    const JULIAN_DAY_OF_2001: i64 = 2_451_911;
    let day = days + JULIAN_DAY_OF_2001;
    let skipped = ((4 * day + 274_277).div_euclid(146_097) * 3).div_euclid(4) - 38;
    let quarter_days = 4 * (day + 1401 + if is_gregorian { skipped } else { 0 }) + 3;
    let fifths = 5 * (quarter_days.rem_euclid(1461) / 4) + 2;
    let (day, month) = (fifths % 153 / 5 + 1, (fifths / 153 + 2) % 12 + 1);
    (
        quarter_days.div_euclid(1461) - 4716 + (14 - month) / 12,
        month,
        day,
    )
}

/// `2001-01-01 00:00:00 +0000`. As in ICU, dates before 15 October 1582 are Julian, and years before
/// the first count backwards.
fn describe(seconds: f64) -> String {
    const FIRST_GREGORIAN_DAY: i64 = -152_750;
    // A Mac rounds to milliseconds, and then drops them.
    let seconds = ((seconds * 1000.0 + 0.5).floor() as i64).div_euclid(1000);
    let (days, time) = (seconds.div_euclid(86400), seconds.rem_euclid(86400));
    let (year, month, day) = civil_date(days, days >= FIRST_GREGORIAN_DAY);
    let year = if year < 1 { 1 - year } else { year };
    let (hour, minute, second) = (time / 3600, time / 60 % 60, time % 60);
    format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02} +0000")
}
