//! Adding to a time, and the difference between two.
//!
//! A day or more keeps the time on the clock, and an hour or less is that much elapsed time.

use std::ops::Range;

use super::reckoner::Reckoner;
use super::units::Unit::{self, *};
use super::units::{Fields, NSCalendarUnit};
use crate::locale::{TIMES, in_range};

impl Reckoner {
    /// With `wraps`, a unit that overflows does not carry into a larger one.
    pub fn add_fields(&self, time: f64, amounts: &Fields, wraps: bool) -> Option<f64> {
        amounts
            .present()
            .try_fold(time, |time, (unit, amount)| match wraps {
                true => self.add(time, unit, self.wrapped(time, unit, amount)?),
                false => self.add(time, unit, amount),
            })
    }

    pub fn add(&self, time: f64, unit: Unit, amount: i64) -> Option<f64> {
        let time = in_range(time);
        let sum = match unit {
            _ if amount == 0 => time,
            Nanosecond => time + amount as f64 / 1e9,
            Hour | Minute | Second => time + amount as f64 * unit.usual_length(),
            _ => self
                .zone
                .moved_to_day(time, self.add_to_day(self.day(time), unit, amount)?),
        };
        TIMES.contains(&sum).then_some(sum)
    }

    fn add_to_day(&self, day: i64, unit: Unit, amount: i64) -> Option<i64> {
        let kind = self.kind;
        match unit {
            Era => {
                let (date, eras) = (kind.date_of(day), self.limits(Era, true));
                let era = date
                    .era
                    .saturating_add(amount)
                    .clamp(*eras.start(), *eras.end());
                kind.day_of(
                    Some(era),
                    date.year,
                    date.month,
                    date.is_leap_month,
                    date.day,
                )
            }
            Year => kind.add_years(day, amount),
            WeekYear => {
                let from = self.days_of(WeekYear, day)?;
                let to = self.days_of(
                    WeekYear,
                    kind.add_years(from.start.midpoint(from.end), amount)?,
                )?;
                let same_week = to.start + day - from.start;
                Some(if same_week < to.end {
                    same_week
                } else {
                    same_week - 7
                })
            }
            Quarter => kind.add_months(day, amount.checked_mul(3)?),
            Month => kind.add_months(day, amount),
            _ => kind.checked(
                day.checked_add(amount.checked_mul((unit.usual_length() / 86_400.0) as i64)?)?,
            ),
        }
    }

    /// The amount that has the same effect on the unit, and none on a larger one.
    fn wrapped(&self, time: f64, unit: Unit, amount: i64) -> Option<i64> {
        let moment = self.moment(time);
        let day = moment.day;
        let in_days = |days: Range<i64>| (day - days.start, days.end - days.start);
        let in_weeks = |days: Range<i64>| {
            (
                (day - days.start) / 7,
                (day - days.start) / 7 + (days.end - 1 - day) / 7 + 1,
            )
        };
        let (place, count) = match unit {
            Era | Year | WeekYear => return Some(amount),
            Quarter => (self.value(Quarter, &moment) - 1, 4),
            Month => {
                let year = self.days_of(Year, day)?;
                (
                    self.months_between(year.start, day),
                    self.months_between(year.start, year.end),
                )
            }
            Week | WeekOfYear => in_weeks(self.days_of(WeekYear, day)?),
            WeekOfMonth | WeekdayOrdinal => in_weeks(self.days_of(Month, day)?),
            Day => in_days(self.days_of(Month, day)?),
            DayOfYear => in_days(self.days_of(Year, day)?),
            Weekday => in_days(self.days_of(Week, day)?),
            Hour | Minute | Second | Nanosecond => {
                (self.value(unit, &moment), self.limits(unit, true).end() + 1)
            }
        };
        Some((place + amount.checked_rem_euclid(count)?) % count - place)
    }

    /// How many of each unit lead from one time towards the other, the longest first.
    pub fn difference(&self, units: NSCalendarUnit, from: f64, to: f64) -> Fields {
        let (mut from, to, mut fields) = (in_range(from), in_range(to), Fields::default());
        let is_asked = |unit: Unit| units.contains(unit.flag());
        for unit in Unit::each_in(units) {
            let amount = match unit {
                // A Mac leaves the whole amount to the usual unit.
                Era | WeekYear if is_asked(Year) => 0,
                Quarter if is_asked(Month) => 0,
                Era => self.moment(to).date.era - self.moment(from).date.era,
                Nanosecond => ((to - from) * 1e9) as i64,
                Hour | Minute | Second => ((to - from) / unit.usual_length()) as i64,
                _ => steps_within(from, to, unit.usual_length(), |count| {
                    self.add(from, unit, count)
                }),
            };
            if unit != Era {
                from = self.add(from, unit, amount).unwrap_or(from);
            }
            fields[unit] = Some(amount);
        }
        fields
    }

    pub fn months_between(&self, from: i64, to: i64) -> i64 {
        let after = |count| self.kind.add_months(from, count).map(|day| day as f64);
        steps_within(
            from as f64,
            to as f64,
            Month.usual_length() / Day.usual_length(),
            after,
        )
    }
}

/// The most steps, of about that length, that do not pass `to`. `after` says where so many lead.
fn steps_within(from: f64, to: f64, length: f64, after: impl Fn(i64) -> Option<f64>) -> i64 {
    let direction = if to < from { -1 } else { 1 };
    let falls_short =
        |count| after(count).is_some_and(|reached| (to - reached) * direction as f64 >= 0.0);
    // Each round makes up most of what a calendar's own lengths put the last guess out by.
    let (mut count, mut reached) = (0, from);
    for _ in 0..6 {
        let guess = count + ((to - reached) / length) as i64;
        match (guess != count).then(|| after(guess)).flatten() {
            Some(place) => (count, reached) = (guess, place),
            None => break,
        }
    }
    while count != 0 && !falls_short(count) {
        count -= direction;
    }
    while falls_short(count + direction) {
        count += direction;
    }
    count
}
