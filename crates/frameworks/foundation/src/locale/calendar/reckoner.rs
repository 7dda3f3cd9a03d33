//! A calendar's settings at one moment, and the conversions between a time and its fields.
//!
//! Every calculation is made on one of these, so none holds a lock or sends a message.

use std::cell::OnceCell;
use std::sync::Arc;

use objrun_icu::calendar::{Attribute, Calendar};

use super::kind::{Date, Kind};
use super::units::Unit::{self, *};
use super::units::{Fields, NSCalendarUnit};
use crate::locale::gregorian::{SECONDS_IN_DAY, weekday};
use crate::locale::in_range;
use crate::locale::pool::Pool;
use crate::locale::time_zone::rules::Rules;

/// All of a calendar but its time zone.
#[derive(Clone, PartialEq)]
pub struct Conventions {
    pub kind: Kind,
    /// ICU's name for it.
    pub locale: Arc<str>,
    pub first_weekday: Option<i64>,
    pub minimum_days: Option<i64>,
}

#[derive(Clone, Copy)]
pub struct Weeks {
    pub first_weekday: i64,
    /// How many of a week's days must be in a month or a year for it to be the first there.
    pub minimum_days: i64,
    /// From Sunday.
    weekend: [bool; 7],
}

impl Conventions {
    pub fn of(kind: Kind, locale: Arc<str>) -> Self {
        let is_iso = kind == Kind::ISO_8601;
        Self {
            kind,
            locale,
            first_weekday: is_iso.then_some(2),
            minimum_days: is_iso.then_some(4),
        }
    }

    pub fn weeks(&self) -> Weeks {
        static OF_LOCALES: Pool<Arc<str>, Weeks> = Pool::new();
        let ask_icu = |locale: &Arc<str>| {
            let calendar = Calendar::open("GMT", if locale.is_empty() { "en_US" } else { locale })?;
            Ok(Weeks {
                first_weekday: calendar.attribute(Attribute::FirstWeekday).into(),
                minimum_days: calendar.attribute(Attribute::MinimumDaysInFirstWeek).into(),
                weekend: std::array::from_fn(|index| calendar.is_weekend(index as i32 + 1)),
            })
        };
        let usual = OF_LOCALES.with(self.locale.clone(), ask_icu, |weeks| Ok(*weeks));
        let usual = usual.unwrap_or(Weeks {
            first_weekday: 1,
            minimum_days: 1,
            weekend: [false; 7],
        });
        Weeks {
            first_weekday: self.first_weekday.unwrap_or(usual.first_weekday),
            minimum_days: self
                .minimum_days
                .map_or(usual.minimum_days, |days| days.clamp(1, 7)),
            ..usual
        }
    }
}

impl Weeks {
    /// How far into a week that weekday is.
    pub fn place_of(self, weekday: i64) -> i64 {
        (weekday.rem_euclid(7) - self.first_weekday).rem_euclid(7)
    }

    pub fn start(self, day: i64) -> i64 {
        day - self.place_of(weekday(day))
    }

    /// The day that decides which month or year this day's week is counted in.
    pub fn deciding_day(self, day: i64) -> i64 {
        self.start(day) + 7 - self.minimum_days
    }

    /// The start of the first week of the month or year that starts on that day.
    pub fn first(self, start: i64) -> i64 {
        self.start(start + self.minimum_days - 1)
    }

    /// Zero is the week before the first.
    pub fn number(self, day: i64, start: i64) -> i64 {
        (self.start(day) - self.first(start)) / 7 + 1
    }

    pub fn is_weekend(self, day: i64) -> bool {
        self.weekend[weekday(day) as usize - 1]
    }
}

pub struct Reckoner {
    conventions: Conventions,
    pub kind: Kind,
    pub zone: Rules,
    weeks: OnceCell<Weeks>,
}

/// A time, taken apart.
#[derive(Clone, Copy)]
pub struct Moment {
    pub day: i64,
    pub date: Date,
    /// The seconds into the day that the clock shows.
    pub clock: i64,
    pub nanosecond: i64,
}

impl Reckoner {
    pub fn new(conventions: Conventions, zone: Rules) -> Self {
        Self {
            kind: conventions.kind,
            conventions,
            zone,
            weeks: OnceCell::new(),
        }
    }

    pub fn gregorian(zone: Rules) -> Self {
        Self::new(Conventions::of(Kind::GREGORIAN, Arc::default()), zone)
    }

    /// The same, in the zone if there is one.
    pub fn in_zone(self, zone: Option<Rules>) -> Self {
        Self {
            zone: zone.unwrap_or(self.zone),
            ..self
        }
    }

    pub fn weeks(&self) -> Weeks {
        *self.weeks.get_or_init(|| self.conventions.weeks())
    }

    pub fn day(&self, time: f64) -> i64 {
        self.zone.day_and_clock(time).0
    }

    pub fn moment(&self, time: f64) -> Moment {
        let time = in_range(time);
        let (day, clock) = self.zone.day_and_clock(time);
        let nanosecond = (((time - time.floor()) * 1e9) as i64).min(999_999_999);
        Moment {
            clock,
            nanosecond,
            ..self.midnight(day)
        }
    }

    pub fn midnight(&self, day: i64) -> Moment {
        Moment {
            day,
            date: self.kind.date_of(day),
            clock: 0,
            nanosecond: 0,
        }
    }

    pub fn value(&self, unit: Unit, moment: &Moment) -> i64 {
        let Moment {
            day,
            date,
            clock,
            nanosecond,
        } = *moment;
        let deciding_date = || self.kind.date_of(self.weeks().deciding_day(day));
        match unit {
            Era => date.era,
            Year => date.year,
            Quarter => ((date.month - 1) / 3 + 1).min(4),
            Month => date.month,
            Day => date.day,
            DayOfYear => date.day_of_year,
            Weekday => weekday(day),
            WeekdayOrdinal => (date.day - 1) / 7 + 1,
            WeekOfMonth => self.weeks().number(day, day - date.day + 1),
            Week | WeekOfYear => (deciding_date().day_of_year - 1) / 7 + 1,
            WeekYear => deciding_date().year,
            Hour => clock / 3600,
            Minute => clock / 60 % 60,
            Second => clock % 60,
            Nanosecond => nanosecond,
        }
    }

    pub fn fields(&self, units: NSCalendarUnit, time: f64) -> Fields {
        let (moment, mut fields) = (self.moment(time), Fields::default());
        for unit in Unit::each_in(units) {
            fields[unit] = Some(self.value(unit, &moment));
        }
        if units.intersects(Month.flag() | NSCalendarUnit::IS_LEAP_MONTH) {
            fields.is_leap_month = Some(moment.date.is_leap_month);
        }
        fields
    }

    /// Whether the time has each of the fields. A nanosecond is finer than a time can hold.
    pub fn matches(&self, fields: &Fields, time: f64) -> bool {
        let moment = self.moment(time);
        let agrees = |(unit, value): (Unit, i64)| match unit {
            Nanosecond => value.abs_diff(moment.nanosecond) <= 500,
            unit => value == self.value(unit, &moment),
        };
        fields.present().all(agrees)
            && fields
                .is_leap_month
                .is_none_or(|is_leap| is_leap == moment.date.is_leap_month)
    }

    /// A field that is missing takes its least value, and one that is out of its range carries over.
    pub fn time_of(&self, fields: &Fields) -> Option<f64> {
        let seconds = |unit: Unit| {
            fields[unit]
                .unwrap_or(0)
                .checked_mul(unit.usual_length() as i64)
        };
        let clock = seconds(Hour)?
            .checked_add(seconds(Minute)?)?
            .checked_add(seconds(Second)?)?;
        let day = self.kind.checked(
            self.day_of(fields)?
                .checked_add(clock.div_euclid(SECONDS_IN_DAY))?,
        )?;
        Some(
            self.zone.time_at(day, clock.rem_euclid(SECONDS_IN_DAY))
                + fields[Nanosecond].unwrap_or(0) as f64 / 1e9,
        )
    }

    /// Where the fields name a day in more than one way, the first of these ways decides.
    fn day_of(&self, fields: &Fields) -> Option<i64> {
        let (era, year) = (fields[Era], fields[Year].or(fields[WeekYear]).unwrap_or(1));
        let in_month = |day| {
            self.kind.day_of(
                era,
                year,
                fields[Month].unwrap_or(1),
                fields.is_leap_month == Some(true),
                day,
            )
        };
        let year_start = |year| self.kind.day_of(era, year, 1, false, 1);
        let weeks_on =
            |day: i64, number: i64| day.checked_add(number.checked_sub(1)?.checked_mul(7)?);
        let in_week = |start, number| {
            let place = fields[Weekday].map_or(0, |weekday| self.weeks().place_of(weekday));
            weeks_on(self.weeks().first(start) + place, number)
        };
        let week = fields[WeekOfYear].or(fields[Week]);

        if let Some(day) = fields[Day] {
            in_month(day)
        } else if let Some(day) = fields[DayOfYear] {
            (year_start(year)? - 1).checked_add(day)
        } else if let (Some(wanted), Some(ordinal)) = (fields[Weekday], fields[WeekdayOrdinal]) {
            // A negative ordinal counts back from the next month.
            let (start, ordinal) = match ordinal {
                ..0 => (self.kind.add_months(in_month(1)?, 1)?, ordinal + 1),
                _ => (in_month(1)?, ordinal),
            };
            weeks_on(
                start + (wanted.rem_euclid(7) - weekday(start)).rem_euclid(7),
                ordinal,
            )
        } else if let Some(week) = week
            && (fields[WeekYear].is_some() || fields[Weekday].is_some())
        {
            in_week(year_start(fields[WeekYear].unwrap_or(year))?, week)
        } else if let (Some(week), Some(_)) = (fields[WeekOfMonth], fields[Weekday]) {
            in_week(in_month(1)?, week)
        } else if let (Some(year), None, None) = (fields[WeekYear], fields[Year], fields[Month]) {
            in_week(year_start(year)?, 1)
        } else {
            in_month(1)
        }
    }
}
