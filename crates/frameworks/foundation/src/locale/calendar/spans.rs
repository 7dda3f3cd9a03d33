//! Where the month, week or other unit around a time starts and ends, and what it holds.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use objrun_icu::calendar::{Field, Limit};

use super::reckoner::Reckoner;
use super::units::Unit::{self, *};
use crate::locale::in_range;

/// The length that a Mac gives to an era that has not ended.
const ENDLESS: f64 = (1u64 << 42) as f64;

impl Reckoner {
    /// The days of the unit that holds that day.
    pub fn days_of(&self, unit: Unit, day: i64) -> Option<Range<i64>> {
        let kind = self.kind;
        let months_from = |start, count| Some(start..kind.add_months(start, count)?);
        let month_start = |date: super::kind::Date| match date.day <= date.day_of_year
            && kind.date_of(day - date.day + 1).day == 1
        {
            true => Some(day - date.day + 1),
            // October 1582 lacks ten days.
            false => kind.day_of(Some(date.era), date.year, date.month, date.is_leap_month, 1),
        };
        match unit {
            Era => Some(self.era_edge(day, -1) + 1..self.era_edge(day, 1)),
            Year => {
                let start = day - kind.date_of(day).day_of_year + 1;
                Some(start..kind.add_years(start, 1)?)
            }
            WeekYear => {
                let year = self.days_of(Year, self.weeks().deciding_day(day))?;
                Some(self.weeks().first(year.start)..self.weeks().first(year.end))
            }
            Quarter => {
                let (date, year) = (kind.date_of(day), self.days_of(Year, day)?);
                let start_of = |quarter: i64| match quarter {
                    1 => Some(year.start),
                    5 => Some(year.end),
                    _ => kind.day_of(Some(date.era), date.year, quarter * 3 - 2, false, 1),
                };
                let quarter = self.value(Quarter, &self.midnight(day));
                Some(start_of(quarter)?..start_of(quarter + 1)?)
            }
            Month => months_from(month_start(kind.date_of(day))?, 1),
            Week | WeekOfMonth | WeekOfYear => {
                Some(self.weeks().start(day)..self.weeks().start(day) + 7)
            }
            _ => Some(day..day + 1),
        }
    }

    /// The nearest day in that direction that is not in this day's era, or is out of range.
    fn era_edge(&self, day: i64, direction: i64) -> i64 {
        let era = self.kind.date_of(day).era;
        let is_within = |day| {
            self.kind
                .checked(day)
                .map(|day| self.kind.date_of(day))
                .is_some_and(|date| date.era == era && date.year > 0)
        };
        let (mut inside, mut stride) = (day, direction);
        while is_within(inside + stride) {
            (inside, stride) = (inside + stride, stride * 2);
        }
        while stride.abs() > 1 {
            stride /= 2;
            if is_within(inside + stride) {
                inside += stride;
            }
        }
        inside + direction
    }

    /// The start and the length of the unit that holds that time.
    pub fn span(&self, unit: Unit, time: f64) -> Option<(f64, f64)> {
        let time = in_range(time);
        let ((day, clock), length) = (self.zone.day_and_clock(time), unit.usual_length());
        match unit {
            Nanosecond => Some((time, length)),
            Hour | Minute | Second => Some((time.floor() - (clock % length as i64) as f64, length)),
            _ => {
                let days = self.days_of(unit, day)?;
                let (start, length) = self.span_of_days(days.clone());
                Some((
                    start,
                    self.kind.checked(days.end).map_or(ENDLESS, |_| length),
                ))
            }
        }
    }

    fn span_of_days(&self, days: Range<i64>) -> (f64, f64) {
        let start = self.zone.start_of_day(days.start);
        (start, self.zone.start_of_day(days.end) - start)
    }

    pub fn compare(&self, first: f64, second: f64, unit: Unit) -> Ordering {
        // A week that is in two months is two weeks of months.
        let units: &[Unit] = if unit == WeekOfMonth {
            &[Month, unit]
        } else {
            &[unit]
        };
        let start = |unit, time| self.span(unit, time).map_or(time, |(start, _)| start);
        match units
            .iter()
            .all(|unit| start(*unit, first) == start(*unit, second))
        {
            true => Ordering::Equal,
            false => first.total_cmp(&second),
        }
    }

    /// The values that the unit takes at most, or else those that it always takes.
    pub fn limits(&self, unit: Unit, are_widest: bool) -> RangeInclusive<i64> {
        let of = |field| {
            let (low, high) = if are_widest {
                (Limit::Minimum, Limit::Maximum)
            } else {
                (Limit::GreatestMinimum, Limit::LeastMaximum)
            };
            (self.kind.limit(field, low), self.kind.limit(field, high))
        };
        let (low, high) = match unit {
            Era => of(Field::Era),
            Year | WeekYear => (1, of(Field::Year).1),
            Quarter => (1, 4),
            Month => (1, of(Field::Month).1 + 1),
            Day => of(Field::Day),
            DayOfYear => of(Field::DayOfYear),
            Week | WeekOfYear => of(Field::WeekOfYear),
            WeekOfMonth => {
                let (least, spare) = (self.weeks().minimum_days, if are_widest { 6 } else { 0 });
                (
                    i64::from(least == 1 || !are_widest),
                    (of(Field::Day).1 + 7 - least + spare) / 7,
                )
            }
            WeekdayOrdinal => (1, of(Field::WeekdayOrdinal).1),
            Weekday => (1, 7),
            Hour => (0, 23),
            Minute | Second => (0, 59),
            Nanosecond => (0, 999_999_999),
        };
        low..=high
    }

    /// The values that the smaller unit takes within the larger one that holds that time.
    pub fn range(&self, smaller: Unit, larger: Unit, time: f64) -> Option<RangeInclusive<i64>> {
        if !is_within(smaller, larger) {
            return None;
        }
        if smaller.is_of_clock() || smaller == Weekday || (larger == Era && smaller != Year) {
            return Some(self.limits(smaller, true));
        }
        let day = self.day(time);
        let mut days = self.days_of(larger, day)?;
        if self.kind.checked(days.end).is_none() {
            return Some(self.limits(smaller, true));
        }
        if larger.is_week() {
            let month = self.days_of(Month, day)?;
            days = days.start.max(month.start)..days.end.min(month.end);
        }
        let value = |day| self.value(smaller, &self.midnight(day));
        let (first, last) = (days.start, days.end - 1);
        let weeks = || (self.weeks().start(last) - self.weeks().start(first)) / 7 + 1;
        Some(match (smaller, larger) {
            (Day, Year | WeekYear | Quarter) => 1..=days.end - days.start,
            (WeekdayOrdinal, _) => 1..=(last - first) / 7 + 1,
            (Week | WeekOfYear, Month | Quarter) if self.kind.date_of(first).day_of_year > 1 => {
                value(first)..=value(first) + weeks() - 1
            }
            (Week | WeekOfYear, _) | (WeekOfMonth, Year | WeekYear | Quarter) => 1..=weeks(),
            (Month | Quarter | DayOfYear, WeekYear) => self.limits(smaller, true),
            _ => value(first).min(value(last))..=value(first).max(value(last)),
        })
    }

    /// Which of the larger unit's smaller ones holds that time, from 1.
    pub fn ordinality(&self, smaller: Unit, larger: Unit, time: f64) -> Option<i64> {
        if !is_within(smaller, larger) {
            return None;
        }
        let moment = self.moment(time);
        let start = self.days_of(larger, moment.day)?.start;
        let (days, months) = (moment.day - start, || {
            self.months_between(start, moment.day)
        });
        let seconds = match larger.is_of_clock() {
            true => moment.clock % larger.usual_length() as i64,
            false => days * 86_400 + moment.clock,
        };
        Some(match smaller {
            Era => return None,
            Year | WeekYear => self.value(smaller, &moment),
            Quarter if larger == Year => self.value(Quarter, &moment),
            Quarter => months() / 3 + 1,
            Month => months() + 1,
            Week | WeekOfMonth | WeekOfYear => self.weeks().number(moment.day, start),
            Weekday | WeekdayOrdinal if !larger.is_week() => days / 7 + 1,
            Day | DayOfYear | Weekday | WeekdayOrdinal => days + 1,
            Hour | Minute | Second => seconds / smaller.usual_length() as i64 + 1,
            Nanosecond => seconds
                .checked_mul(1_000_000_000)?
                .checked_add(moment.nanosecond + 1)?,
        })
    }

    /// The start and the length of the weekend that holds that day.
    pub fn weekend(&self, day: i64) -> Option<(f64, f64)> {
        let run = |direction: i64| {
            (0..7)
                .take_while(|step| self.weeks().is_weekend(day + step * direction))
                .count() as i64
        };
        self.weeks()
            .is_weekend(day)
            .then(|| self.span_of_days(day - run(-1) + 1..day + run(1)))
    }

    /// The nearest weekend that is wholly in that direction.
    pub fn next_weekend(&self, time: f64, direction: i64) -> Option<(f64, f64)> {
        let days = (0..14).map(|step| self.day(time) + step * direction);
        days.skip_while(|day| self.weeks().is_weekend(*day))
            .find_map(|day| self.weekend(day))
    }
}

fn is_within(smaller: Unit, larger: Unit) -> bool {
    let length = |unit: Unit| if unit == WeekdayOrdinal { Day } else { unit }.usual_length();
    length(smaller) < length(larger)
}
