//! How each kind of calendar groups days into months, years and eras. It knows no time zone or week.
//!
//! ICU does this, except for Gregorian dates after the change from the Julian calendar.

use std::ops::RangeInclusive;

use objrun_icu::Result;
use objrun_icu::calendar::{Calendar, Field, Limit};

use crate::locale::gregorian::{self, SECONDS_IN_DAY};
use crate::locale::identifier::Identifier;
use crate::locale::pool::Pool;
use crate::locale::{TIMES, from_icu_time, to_icu_time};
use crate::text::NSString;

/// Apple's identifiers are ICU's names.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind(&'static str);

macro_rules! kinds {
    ($($($name:ident),+ = $text:literal;)*) => {
        static NAMES: &[(&str, &NSString)] = &[$(($text, ns!($text))),*];
        string_constants! { $($($name = $text),+),* }
    };
}

kinds! {
    NSCalendarIdentifierGregorian, NSGregorianCalendar, kCFGregorianCalendar = "gregorian";
    NSCalendarIdentifierBuddhist, NSBuddhistCalendar, kCFBuddhistCalendar = "buddhist";
    NSCalendarIdentifierChinese, NSChineseCalendar, kCFChineseCalendar = "chinese";
    NSCalendarIdentifierCoptic = "coptic";
    NSCalendarIdentifierDangi, kCFDangiCalendar = "dangi";
    NSCalendarIdentifierEthiopicAmeteMihret = "ethiopic";
    NSCalendarIdentifierEthiopicAmeteAlem = "ethiopic-amete-alem";
    NSCalendarIdentifierHebrew, NSHebrewCalendar, kCFHebrewCalendar = "hebrew";
    NSCalendarIdentifierISO8601, NSISO8601Calendar, kCFISO8601Calendar = "iso8601";
    NSCalendarIdentifierIndian, NSIndianCalendar, kCFIndianCalendar = "indian";
    NSCalendarIdentifierIslamic, NSIslamicCalendar, kCFIslamicCalendar = "islamic";
    NSCalendarIdentifierIslamicCivil, NSIslamicCivilCalendar, kCFIslamicCivilCalendar = "islamic-civil";
    NSCalendarIdentifierIslamicTabular, kCFIslamicTabularCalendar = "islamic-tbla";
    NSCalendarIdentifierIslamicUmmAlQura, kCFIslamicUmmAlQuraCalendar = "islamic-umalqura";
    NSCalendarIdentifierJapanese, NSJapaneseCalendar, kCFJapaneseCalendar = "japanese";
    NSCalendarIdentifierPersian, NSPersianCalendar, kCFPersianCalendar = "persian";
    NSCalendarIdentifierRepublicOfChina, NSRepublicOfChinaCalendar, kCFRepublicOfChinaCalendar = "roc";
}

/// The first day of the first year that was Gregorian throughout.
const WHOLLY_GREGORIAN: i64 = gregorian::day_of(1583, 1, 1);

#[derive(Clone, Copy, Default)]
pub struct Date {
    pub era: i64,
    pub year: i64,
    pub month: i64,
    pub is_leap_month: bool,
    pub day: i64,
    pub day_of_year: i64,
}

impl Kind {
    pub const GREGORIAN: Self = Self("gregorian");
    pub const ISO_8601: Self = Self("iso8601");

    pub fn named(name: &str) -> Option<Self> {
        NAMES
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(name, _)| Self(name))
    }

    pub fn of_locale(locale: &str) -> Self {
        let parts = Identifier::parse(locale);
        let name = match parts.keywords.get("calendar") {
            Some(name) => Some(name.clone()),
            // CLDR gives no other region another calendar first. One is guessed for a bare language.
            None if matches!(&*parts.region, "" | "AF" | "IR" | "SA" | "TH") => {
                Calendar::open("GMT", locale)
                    .and_then(|calendar| calendar.kind())
                    .ok()
            }
            None => None,
        };
        name.and_then(|name| Self::named(&name))
            .unwrap_or(Self::GREGORIAN)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn identifier(self) -> &'static NSString {
        let found = NAMES.iter().find(|(name, _)| *name == self.0);
        found.map_or(&NSCalendarIdentifierGregorian, |(_, identifier)| identifier)
    }

    /// ICU's name for it. Its ISO 8601 calendar differs only in its weeks, and lacks symbols.
    pub fn icu_name(self) -> &'static str {
        if self.is_gregorian() {
            Self::GREGORIAN.0
        } else {
            self.0
        }
    }

    fn is_gregorian(self) -> bool {
        self == Self::GREGORIAN || self == Self::ISO_8601
    }

    pub fn has_leap_months(self) -> bool {
        matches!(self.0, "chinese" | "dangi")
    }

    /// The days that it can reckon with. ICU's astronomy fails beyond some thousands of years.
    pub fn days(self) -> RangeInclusive<i64> {
        let day = |time: f64| (time as i64).div_euclid(SECONDS_IN_DAY);
        match self.0 {
            "chinese" | "dangi" | "islamic" | "islamic-umalqura" => {
                day(*TIMES.start())..=gregorian::day_of(10_000, 1, 1)
            }
            _ => day(*TIMES.start())..=day(*TIMES.end()),
        }
    }

    pub fn checked(self, day: i64) -> Option<i64> {
        self.days().contains(&day).then_some(day)
    }

    /// Whether so many of a unit, which is at least `length` days, could lead to a day in range.
    fn is_plausible(self, count: i64, length: i64) -> bool {
        count.unsigned_abs() <= ((self.days().end() - self.days().start()) / length) as u64
    }

    fn with_icu<R>(self, work: impl FnOnce(&mut Calendar) -> Result<R>) -> Option<R> {
        static CALENDARS: Pool<Kind, Calendar> = Pool::new();
        CALENDARS
            .with(
                self,
                |kind| Calendar::open("GMT", &format!("en@calendar={}", kind.icu_name())),
                work,
            )
            .ok()
    }

    pub fn limit(self, field: Field, limit: Limit) -> i64 {
        self.with_icu(|calendar| calendar.limit(field, limit))
            .map_or(0, i64::from)
    }

    pub fn date_of(self, day: i64) -> Date {
        if self.is_gregorian() && day >= WHOLLY_GREGORIAN {
            let (year, month, day_of_month) = gregorian::date_of(day);
            let day_of_year = day - gregorian::day_of(year, 1, 0);
            return Date {
                era: 1,
                year,
                month,
                is_leap_month: false,
                day: day_of_month,
                day_of_year,
            };
        }
        let date = self.with_icu(|calendar| {
            self.set_day(calendar, day)?;
            let mut get = |field| calendar.get(field).map(i64::from);
            Ok(Date {
                era: get(Field::Era)?,
                year: get(Field::Year)?,
                month: get(Field::Month)? + 1,
                is_leap_month: get(Field::IsLeapMonth)? != 0,
                day: get(Field::Day)?,
                day_of_year: get(Field::DayOfYear)?,
            })
        });
        date.unwrap_or_default()
    }

    /// A month or a day that is out of its range carries over.
    pub fn day_of(
        self,
        era: Option<i64>,
        year: i64,
        month: i64,
        is_leap_month: bool,
        day: i64,
    ) -> Option<i64> {
        if !(self.is_plausible(year, 354)
            && self.is_plausible(month, 29)
            && self.is_plausible(day, 1))
        {
            return None;
        }
        if self.is_gregorian()
            && era.is_none_or(|era| era == 1)
            && gregorian::day_of(year, month, 1) >= WHOLLY_GREGORIAN
        {
            return self.checked(gregorian::day_of(year, month, day));
        }
        let eras = self.limit(Field::Era, Limit::Minimum)..=self.limit(Field::Era, Limit::Maximum);
        if era.is_some_and(|era| !eras.contains(&era) || !self.is_plausible(era, 60 * 354)) {
            return None;
        }
        // October 1582 lacks ten days, so a day that a month may have is not counted from its first.
        let within_month = day.clamp(1, 31);
        let found = self.with_icu(|calendar| {
            calendar.clear();
            if let Some(era) = era {
                calendar.set(Field::Era, era as i32);
            }
            calendar.set(Field::Year, year as i32);
            calendar.set(Field::Month, month as i32 - 1);
            calendar.set(Field::IsLeapMonth, is_leap_month.into());
            calendar.set(Field::Day, within_month as i32);
            day_in(calendar)
        })?;
        self.checked(found + day - within_month)
    }

    /// The same day of a later month, or that month's last.
    pub fn add_months(self, day: i64, months: i64) -> Option<i64> {
        self.is_plausible(months, 29)
            .then(|| self.add(day, Field::Month, months, months))?
    }

    pub fn add_years(self, day: i64, years: i64) -> Option<i64> {
        self.is_plausible(years, 354)
            .then(|| self.add(day, Field::ExtendedYear, years, years * 12))?
    }

    fn add(self, day: i64, field: Field, amount: i64, gregorian_months: i64) -> Option<i64> {
        if self.is_gregorian() && day >= WHOLLY_GREGORIAN {
            let found = gregorian::add_months(day, gregorian_months);
            if found >= WHOLLY_GREGORIAN {
                return self.checked(found);
            }
        }
        self.checked(self.with_icu(|calendar| {
            self.set_day(calendar, day)?;
            calendar.add(field, amount as i32)?;
            day_in(calendar)
        })?)
    }

    fn set_day(self, calendar: &mut Calendar, day: i64) -> Result<()> {
        let day = day.clamp(*self.days().start(), *self.days().end());
        calendar.set_time(to_icu_time((day * SECONDS_IN_DAY) as f64))
    }
}

fn day_in(calendar: &mut Calendar) -> Result<i64> {
    Ok((from_icu_time(calendar.time()?) as i64).div_euclid(SECONDS_IN_DAY))
}
