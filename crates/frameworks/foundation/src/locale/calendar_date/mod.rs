//! NSCalendarDate: a date with a time zone and a format. Apple has deprecated it, but older programs use it.

mod format;

pub(super) use self::format::{read, write};
use super::calendar::Unit::{self, *};
use super::calendar::{Fields, Reckoner};
use super::gregorian;
use crate::prelude::*;

#[class(NSDate)]
pub struct NSCalendarDate {
    seconds: Property<f64>,
    zone: Property<Option<Retained<NSTimeZone>>>,
    format: Property<Option<Retained<NSString>>>,
}

const UNITS: [Unit; 6] = [Year, Month, Day, Hour, Minute, Second];

fn usual_format() -> &'static NSString {
    ns!("%Y-%m-%d %H:%M:%S %z")
}

impl NSCalendarDate {
    pub(super) fn in_zone(seconds: f64, zone: Option<&NSTimeZone>) -> Retained<Self> {
        Self::alloc().begun(seconds, zone, None)
    }

    fn begun(
        &self,
        seconds: f64,
        zone: Option<&NSTimeZone>,
        format: Option<&NSString>,
    ) -> Retained<Self> {
        self.ivars().seconds.set(seconds);
        self.setTimeZone(zone);
        self.setCalendarFormat(format);
        self.retained()
    }

    /// Another with the same zone and format.
    fn moved_to(&self, seconds: f64) -> Retained<Self> {
        self.class().alloc::<Self>().begun(
            seconds,
            Some(&self.timeZone()),
            Some(&self.calendarFormat()),
        )
    }

    fn reckoner(&self) -> Reckoner {
        Reckoner::gregorian(self.timeZone().rules())
    }

    fn value(&self, unit: Unit) -> isize {
        self.reckoner()
            .fields(unit.flag(), self.seconds())
            .get(unit)
    }
}

#[methods]
impl NSCalendarDate {
    fn timeIntervalSinceReferenceDate(&self) -> f64 {
        self.ivars().seconds.get()
    }

    fn init(&self) -> Retained<Self> {
        self.begun(NSDate::current_seconds(), None, None)
    }

    fn initWithTimeIntervalSinceReferenceDate(&self, seconds: f64) -> Retained<Self> {
        self.begun(seconds, None, None)
    }

    fn calendarDate(class: Class) -> Retained<Self> {
        class
            .alloc::<Self>()
            .begun(NSDate::current_seconds(), None, None)
    }

    fn distantFuture() -> Retained<Self> {
        Self::in_zone(NSDate::distantFuture().seconds(), None)
    }

    fn distantPast() -> Retained<Self> {
        Self::in_zone(NSDate::distantPast().seconds(), None)
    }

    fn dateWithYear_month_day_hour_minute_second_timeZone(
        class: Class,
        year: isize,
        month: usize,
        day: usize,
        hour: usize,
        minute: usize,
        second: usize,
        zone: Option<&NSTimeZone>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithYear_month_day_hour_minute_second_timeZone(
                year, month, day, hour, minute, second, zone,
            )
    }

    #[expect(clippy::too_many_arguments, reason = "it is Apple's")]
    pub fn initWithYear_month_day_hour_minute_second_timeZone(
        &self,
        year: isize,
        month: usize,
        day: usize,
        hour: usize,
        minute: usize,
        second: usize,
        zone: Option<&NSTimeZone>,
    ) -> Option<Retained<Self>> {
        let values = [year as usize, month, day, hour, minute, second].map(|value| value as isize);
        let seconds = Reckoner::gregorian(NSTimeZone::rules_of(zone))
            .time_of(&Fields::of(UNITS.into_iter().zip(values)))?;
        Some(self.begun(seconds, zone, None))
    }

    fn dateWithString_calendarFormat(
        class: Class,
        text: Option<&NSString>,
        format: Option<&NSString>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithString_calendarFormat_locale(text, format, None)
    }

    fn dateWithString_calendarFormat_locale(
        class: Class,
        text: Option<&NSString>,
        format: Option<&NSString>,
        locale: Option<&AnyObject>,
    ) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithString_calendarFormat_locale(text, format, locale)
    }

    fn initWithString(&self, text: Option<&NSString>) -> Option<Retained<Self>> {
        self.initWithString_calendarFormat_locale(text, None, None)
    }

    fn initWithString_calendarFormat(
        &self,
        text: Option<&NSString>,
        format: Option<&NSString>,
    ) -> Option<Retained<Self>> {
        self.initWithString_calendarFormat_locale(text, format, None)
    }

    pub fn initWithString_calendarFormat_locale(
        &self,
        text: Option<&NSString>,
        format: Option<&NSString>,
        locale: Option<&AnyObject>,
    ) -> Option<Retained<Self>> {
        let (seconds, zone) = read(
            &text?.text(),
            &format.unwrap_or(usual_format()).text(),
            locale,
            NSTimeZone::rules_of(None),
        )?;
        Some(self.begun(seconds, Some(&NSTimeZone::of(zone)), format))
    }

    pub fn timeZone(&self) -> Retained<NSTimeZone> {
        self.ivars()
            .zone
            .get()
            .unwrap_or_else(NSTimeZone::defaultTimeZone)
    }

    pub fn setTimeZone(&self, zone: Option<&NSTimeZone>) {
        self.ivars().zone.set(zone.map(ObjectType::retained));
    }

    pub fn calendarFormat(&self) -> Retained<NSString> {
        self.ivars()
            .format
            .get()
            .unwrap_or_else(|| usual_format().retained())
    }

    pub fn setCalendarFormat(&self, format: Option<&NSString>) {
        self.ivars()
            .format
            .set(format.map(|format| format.copy().cast()));
    }

    fn yearOfCommonEra(&self) -> isize {
        self.value(Year)
    }

    fn monthOfYear(&self) -> isize {
        self.value(Month)
    }

    fn dayOfMonth(&self) -> isize {
        self.value(Day)
    }

    fn dayOfYear(&self) -> isize {
        self.value(DayOfYear)
    }

    /// Sunday is 0.
    fn dayOfWeek(&self) -> isize {
        self.value(Weekday) - 1
    }

    fn dayOfCommonEra(&self) -> isize {
        (self.reckoner().day(self.seconds()) - gregorian::day_of(1, 1, 0)) as isize
    }

    fn hourOfDay(&self) -> isize {
        self.value(Hour)
    }

    fn minuteOfHour(&self) -> isize {
        self.value(Minute)
    }

    fn secondOfMinute(&self) -> isize {
        self.value(Second)
    }

    fn dateByAddingYears_months_days_hours_minutes_seconds(
        &self,
        years: isize,
        months: isize,
        days: isize,
        hours: isize,
        minutes: isize,
        seconds: isize,
    ) -> Option<Retained<Self>> {
        let amounts = Fields::of(
            UNITS
                .into_iter()
                .zip([years, months, days, hours, minutes, seconds]),
        );
        Some(
            self.moved_to(
                self.reckoner()
                    .add_fields(self.seconds(), &amounts, false)?,
            ),
        )
    }

    fn dateByAddingTimeInterval(&self, seconds: f64) -> Retained<Self> {
        self.moved_to(self.seconds() + seconds)
    }

    /// A unit that is not asked for is counted in the next smaller one.
    #[expect(clippy::too_many_arguments, reason = "it is Apple's")]
    fn years_months_days_hours_minutes_seconds_sinceDate(
        &self,
        years: Out<isize>,
        months: Out<isize>,
        days: Out<isize>,
        hours: Out<isize>,
        minutes: Out<isize>,
        seconds: Out<isize>,
        date: &NSDate,
    ) {
        let wanted = UNITS
            .into_iter()
            .zip([years, months, days, hours, minutes, seconds])
            .filter(|(_, out)| out.is_wanted());
        let amounts = self.reckoner().difference(
            wanted.clone().map(|(unit, _)| unit.flag()).collect(),
            date.seconds(),
            self.seconds(),
        );
        wanted.for_each(|(unit, out)| out.set(amounts.get(unit)));
    }

    fn description(&self) -> Retained<NSString> {
        self.descriptionWithCalendarFormat_locale(None, None)
    }

    fn descriptionWithLocale(&self, locale: Option<&AnyObject>) -> Retained<NSString> {
        self.descriptionWithCalendarFormat_locale(None, locale)
    }

    fn descriptionWithCalendarFormat(&self, format: Option<&NSString>) -> Retained<NSString> {
        self.descriptionWithCalendarFormat_locale(format, None)
    }

    pub fn descriptionWithCalendarFormat_locale(
        &self,
        format: Option<&NSString>,
        locale: Option<&AnyObject>,
    ) -> Retained<NSString> {
        NSString::of(&write(
            self.seconds(),
            &format.unwrap_or(&self.calendarFormat()).text(),
            locale,
            &self.timeZone(),
        ))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.moved_to(self.seconds())
    }

    fn classForCoder(&self) -> Class {
        self.class()
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeDouble_forKey(self.seconds(), ns!("NS.time"));
        coder.encodeObject_forKey(Some(&self.timeZone()), ns!("NS.timezone"));
        coder.encodeObject_forKey(Some(&self.calendarFormat()), ns!("NS.format"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let (zone, format) = (
            coder.object(ns!("NS.timezone")),
            coder.object(ns!("NS.format")),
        );
        Some(self.begun(
            coder.decodeDoubleForKey(ns!("NS.time")),
            zone.as_deref(),
            format.as_deref(),
        ))
    }
}

#[methods]
impl NSDate {
    fn dateWithString(class: Class, text: Option<&NSString>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithString(text)
    }

    pub fn initWithString(&self, text: Option<&NSString>) -> Option<Retained<Self>> {
        let (seconds, _) = read(
            &text?.text(),
            &usual_format().text(),
            None,
            NSTimeZone::rules_of(None),
        )?;
        Some(self.initWithTimeIntervalSinceReferenceDate(seconds))
    }

    pub fn dateWithCalendarFormat_timeZone(
        &self,
        format: Option<&NSString>,
        zone: Option<&NSTimeZone>,
    ) -> Retained<NSCalendarDate> {
        NSCalendarDate::alloc().begun(self.seconds(), zone, format)
    }

    fn descriptionWithCalendarFormat_timeZone_locale(
        &self,
        format: Option<&NSString>,
        zone: Option<&NSTimeZone>,
        locale: Option<&AnyObject>,
    ) -> Retained<NSString> {
        self.dateWithCalendarFormat_timeZone(format, zone)
            .descriptionWithCalendarFormat_locale(None, locale)
    }
}
