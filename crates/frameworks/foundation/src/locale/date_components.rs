//! NSDateComponents. Like any mutable object, it is for one thread at a time.

use std::fmt::Write;

use super::calendar::Unit::{self, *};
use super::calendar::{Fields, UNDEFINED};
use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSDateComponents {
    fields: Cell<Fields>,
    #[property(copy)]
    calendar: Property<Option<Retained<NSCalendar>>>,
    #[property(copy)]
    timeZone: Property<Option<Retained<NSTimeZone>>>,
}

/// Gives each unit its accessors, its label in a description, and its key in an archive.
macro_rules! components {
    ($($unit:ident: $getter:ident, $setter:ident, $label:literal, $key:literal;)*) => {
        pub(super) const COMPONENTS: &[(Unit, &str, &str)] = &[$(($unit, $label, $key)),*];

        #[methods]
        impl NSDateComponents {$(
            pub fn $getter(&self) -> isize {
                self.fields().get($unit)
            }

            pub fn $setter(&self, value: isize) {
                self.change(|fields| fields.set($unit, value));
            }
        )*}
    };
}

components! {
    Era: era, setEra, "Era", "NS.era";
    Year: year, setYear, "Calendar Year", "NS.year";
    Month: month, setMonth, "Month", "NS.month";
    Day: day, setDay, "Day", "NS.day";
    DayOfYear: dayOfYear, setDayOfYear, "Day of Year", "NS.dayOfYear";
    Hour: hour, setHour, "Hour", "NS.hour";
    Minute: minute, setMinute, "Minute", "NS.minute";
    Second: second, setSecond, "Second", "NS.second";
    Nanosecond: nanosecond, setNanosecond, "Nanosecond", "NS.nanosec";
    Quarter: quarter, setQuarter, "Quarter", "NS.quarter";
    WeekYear: yearForWeekOfYear, setYearForWeekOfYear, "Year for Week of Year", "NS.yearForWOY";
    WeekOfYear: weekOfYear, setWeekOfYear, "Week of Year", "NS.weekOfYear";
    WeekOfMonth: weekOfMonth, setWeekOfMonth, "Week of Month", "NS.weekOfMonth";
    Week: week, setWeek, "Week (obsolete)", "NS.week";
    Weekday: weekday, setWeekday, "Weekday", "NS.weekday";
    WeekdayOrdinal: weekdayOrdinal, setWeekdayOrdinal, "Weekday Ordinal", "NS.weekdayOrdinal";
}

impl NSDateComponents {
    pub(crate) fn of(fields: Fields) -> Retained<Self> {
        Self::with(NSDateComponentsIvars {
            fields: Cell::new(fields),
            ..Default::default()
        })
    }

    pub(crate) fn fields(&self) -> Fields {
        self.ivars().fields.get()
    }

    pub(super) fn change(&self, change: impl FnOnce(&mut Fields)) {
        let mut fields = self.fields();
        change(&mut fields);
        self.ivars().fields.set(fields);
    }
}

#[methods]
impl NSDateComponents {
    pub fn isLeapMonth(&self) -> bool {
        self.fields().is_leap_month == Some(true)
    }

    pub fn setLeapMonth(&self, is_leap_month: bool) {
        self.change(|fields| fields.is_leap_month = Some(is_leap_month));
    }

    fn valueForComponent(&self, unit: NSCalendarUnit) -> isize {
        match Unit::of(unit) {
            Some(unit) => self.fields().get(unit),
            None if unit == NSCalendarUnit::IS_LEAP_MONTH => self.isLeapMonth().into(),
            None => UNDEFINED,
        }
    }

    fn setValue_forComponent(&self, value: isize, unit: NSCalendarUnit) {
        match Unit::of(unit) {
            Some(unit) => self.change(|fields| fields.set(unit, value)),
            None if unit == NSCalendarUnit::IS_LEAP_MONTH => self.setLeapMonth(value != 0),
            None => {}
        }
    }

    fn date(&self) -> Option<Retained<NSDate>> {
        self.calendar()?.dateFromComponents(Some(self))
    }

    fn isValidDate(&self) -> bool {
        self.isValidDateInCalendar(self.calendar().as_deref())
    }

    pub fn isValidDateInCalendar(&self, calendar: Option<&NSCalendar>) -> bool {
        let is_valid = |calendar: &NSCalendar| {
            Some(
                calendar
                    .date_matchesComponents(Some(&*calendar.dateFromComponents(Some(self))?), self),
            )
        };
        calendar.and_then(is_valid) == Some(true)
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        let copy = self.class().alloc::<Self>();
        copy.ivars().fields.set(self.fields());
        copy.setCalendar(self.calendar().as_deref());
        copy.setTimeZone(self.timeZone().as_deref());
        copy
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        fn are_equal<T: ObjectType>(one: Option<Retained<T>>, other: Option<Retained<T>>) -> bool {
            one.map_or(other.is_none(), |one| {
                one.as_any().isEqual(other.as_deref().map(T::as_any))
            })
        }
        other
            .and_then(AnyObject::downcast::<Self>)
            .is_some_and(|other| {
                self.fields() == other.fields()
                    && are_equal(self.calendar(), other.calendar())
                    && are_equal(self.timeZone(), other.timeZone())
            })
    }

    fn hash(&self) -> usize {
        (self.fields().present()).fold(0, |hash: usize, (unit, value)| {
            hash.wrapping_mul(61)
                .wrapping_add(value as usize ^ (unit as usize) << 16)
        })
    }

    fn description(&self) -> Retained<NSString> {
        let (fields, mut text) = (self.fields(), format!("<{}: {self:p}> {{", self.class()));
        let mut line = |label: &str, value: Option<String>| {
            if let Some(value) = value {
                _ = write!(text, "\n    {label}: {value}");
            }
        };
        line(
            "Calendar",
            self.calendar().map(|calendar| calendar.to_string()),
        );
        line("TimeZone", self.timeZone().map(|zone| zone.to_string()));
        for (unit, label, _) in COMPONENTS {
            line(label, fields[*unit].map(|value| value.to_string()));
            if *unit == Month {
                line(
                    "Leap Month",
                    fields
                        .is_leap_month
                        .map(|is_leap| u8::from(is_leap).to_string()),
                );
            }
        }
        string!("{text}\n}}")
    }
}
