//! How locales, time zones, calendars and date components are archived, with Apple's keys.

use super::calendar::UNDEFINED;
use super::date_components::COMPONENTS;
use super::time_zone::rules::Rules;
use crate::prelude::*;

#[methods]
impl NSLocale {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeObject_forKey(Some(&self.localeIdentifier()), ns!("NS.identifier"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        Some(self.initWithLocaleIdentifier(Some(&*coder.required(ns!("NS.identifier"))?)))
    }
}

#[methods]
impl NSTimeZone {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn classForCoder(&self) -> Class {
        Self::CLASS
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeObject_forKey(Some(&self.name()), ns!("NS.name"));
        coder.encodeObject_forKey(self.data().as_deref().map(NSData::as_any), ns!("NS.data"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let name = coder.required::<NSString>(ns!("NS.name"))?;
        Rules::named(&name.text())
            .map(Self::of)
            .or_else(|| coder.fail(format_args!("unknown time zone {name}")))
    }
}

#[methods]
impl NSCalendar {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeObject_forKey(Some(&self.calendarIdentifier()), ns!("NS.identifier"));
        coder.encodeObject_forKey(Some(&self.locale()), ns!("NS.locale"));
        coder.encodeObject_forKey(Some(&self.timeZone()), ns!("NS.timezone"));
        coder.encodeInteger_forKey(self.firstWeekday() as isize, ns!("NS.firstwkdy"));
        coder.encodeInteger_forKey(self.minimumDaysInFirstWeek() as isize, ns!("NS.mindays"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        let name = coder.required::<NSString>(ns!("NS.identifier"))?;
        let calendar = self
            .initWithCalendarIdentifier(Some(&name))
            .or_else(|| coder.fail(format_args!("unknown calendar {name}")))?;
        calendar.setLocale(coder.object(ns!("NS.locale")).as_deref());
        calendar.setTimeZone(coder.object(ns!("NS.timezone")).as_deref());
        if let weekday @ 1.. = coder.decodeIntegerForKey(ns!("NS.firstwkdy")) {
            calendar.setFirstWeekday(weekday as usize);
        }
        if let days @ 1.. = coder.decodeIntegerForKey(ns!("NS.mindays")) {
            calendar.setMinimumDaysInFirstWeek(days as usize);
        }
        Some(calendar)
    }
}

#[methods]
impl NSDateComponents {
    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let fields = self.fields();
        for (unit, _, key) in COMPONENTS {
            if let Some(value) = fields[*unit] {
                coder.encodeInt64_forKey(value, &NSString::of(key));
            }
        }
        if let Some(is_leap_month) = fields.is_leap_month {
            coder.encodeBool_forKey(is_leap_month, ns!("NS.isLeapMonth"));
        }
        coder.encodeObject_forKey(
            self.calendar().as_deref().map(NSCalendar::as_any),
            ns!("NS.calendar"),
        );
        coder.encodeObject_forKey(
            self.timeZone().as_deref().map(NSTimeZone::as_any),
            ns!("NS.timezone"),
        );
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        for (unit, _, key) in COMPONENTS {
            let key = NSString::of(key);
            let value = if coder.containsValueForKey(&key) {
                coder.decodeIntegerForKey(&key)
            } else {
                UNDEFINED
            };
            self.change(|fields| fields.set(*unit, value));
        }
        if coder.containsValueForKey(ns!("NS.isLeapMonth")) {
            self.setLeapMonth(coder.decodeBoolForKey(ns!("NS.isLeapMonth")));
        }
        self.setCalendar(coder.object(ns!("NS.calendar")).as_deref());
        self.setTimeZone(coder.object(ns!("NS.timezone")).as_deref());
        Some(self.retained())
    }
}
