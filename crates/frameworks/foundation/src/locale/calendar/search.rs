//! Finding the next time that has certain fields.
//!
//! Units that are shorter than any in the pattern are at their start, and any other that it lacks may
//! have any value. The search goes month by month, and looks at the days of a month that fits.

use std::ops::Range;

use super::reckoner::{Moment, Reckoner};
use super::units::Fields;
use super::units::Unit::{self, *};
use crate::locale::in_range;
use crate::locale::time_zone::rules::Showing;

options! {
    pub struct NSCalendarOptions: usize {
        const WRAP_COMPONENTS = 1;
        const MATCH_STRICTLY = 1 << 1;
        const SEARCH_BACKWARDS = 1 << 2;
        const MATCH_PREVIOUS_TIME_PRESERVING_SMALLER_UNITS = 1 << 8;
        const MATCH_NEXT_TIME_PRESERVING_SMALLER_UNITS = 1 << 9;
        const MATCH_NEXT_TIME = 1 << 10;
        const MATCH_FIRST = 1 << 12;
        const MATCH_LAST = 1 << 13;
    }
}

impl NSCalendarOptions {
    pub(super) fn direction(self) -> i64 {
        if self.contains(Self::SEARCH_BACKWARDS) {
            -1
        } else {
            1
        }
    }
}

/// A pattern that fits nothing in two centuries is taken to fit nothing at all.
const MOST_MONTHS: usize = 200 * 12;

/// What stands in for a time that does not exist, such as 30 February or an hour that the clocks skip.
#[derive(Clone, Copy, PartialEq)]
enum StandIn {
    Nothing,
    Next,
    NextWithSmallerUnits,
    PreviousWithSmallerUnits,
}

#[derive(Clone, Copy)]
pub struct Match {
    pub time: f64,
    pub is_exact: bool,
}

struct Search<'a> {
    reckoner: &'a Reckoner,
    pattern: &'a Fields,
    shortest: Unit,
    from: f64,
    direction: i64,
    stand_in: StandIn,
    takes_last: bool,
}

impl Reckoner {
    pub fn search(&self, pattern: &Fields, from: f64, options: NSCalendarOptions) -> Option<Match> {
        let is_possible = |(unit, value): (Unit, i64)| match unit {
            WeekdayOrdinal => value != 0 && (-5..=5).contains(&value),
            Year | WeekYear => true,
            _ => self.limits(unit, true).contains(&value),
        };
        let wants_leap_month = pattern.is_leap_month == Some(true);
        if !pattern.present().all(is_possible) || (wants_leap_month && !self.kind.has_leap_months())
        {
            return None;
        }
        let stand_in = [
            (NSCalendarOptions::MATCH_STRICTLY, StandIn::Nothing),
            (
                NSCalendarOptions::MATCH_NEXT_TIME_PRESERVING_SMALLER_UNITS,
                StandIn::NextWithSmallerUnits,
            ),
            (
                NSCalendarOptions::MATCH_PREVIOUS_TIME_PRESERVING_SMALLER_UNITS,
                StandIn::PreviousWithSmallerUnits,
            ),
        ];
        Search {
            reckoner: self,
            pattern,
            shortest: pattern
                .present()
                .next_back()
                .map(|(unit, _)| unit)
                .or(wants_leap_month.then_some(Month))?,
            from: in_range(from),
            direction: options.direction(),
            stand_in: stand_in
                .into_iter()
                .find(|(option, _)| options.contains(*option))
                .map_or(StandIn::Next, |(_, it)| it),
            takes_last: options.contains(NSCalendarOptions::MATCH_LAST),
        }
        .run()
    }
}

impl Search<'_> {
    fn run(&self) -> Option<Match> {
        let today = self.reckoner.day(self.from);
        let mut day = self.first_day_to_try(today);
        for _ in 0..MOST_MONTHS {
            let month = self
                .reckoner
                .days_of(Month, self.reckoner.kind.checked(day)?)?;
            if let Some(found) = self.in_month(month.clone(), today) {
                return Some(found);
            }
            day = if self.direction > 0 {
                month.end
            } else {
                month.start - 1
            };
        }
        None
    }

    /// Today, or a day shortly before the pattern's year or era if that is far off.
    fn first_day_to_try(&self, today: i64) -> i64 {
        let (kind, pattern) = (self.reckoner.kind, self.pattern);
        let year = pattern[Year]
            .or(pattern[WeekYear])
            .or(pattern[Era].map(|_| 1));
        let era = pattern[Era].unwrap_or_else(|| kind.date_of(today).era);
        let start = year.and_then(|year| kind.day_of(Some(era), year, 1, false, 1));
        match start {
            Some(start) if self.direction > 0 => today.max(start - 7),
            Some(start) if pattern[Year].or(pattern[WeekYear]).is_some() => today.min(start + 400),
            _ => today,
        }
    }

    fn in_order(&self, range: Range<i64>) -> impl Iterator<Item = i64> {
        let (first, direction) = (
            if self.direction > 0 {
                range.start
            } else {
                range.end - 1
            },
            self.direction,
        );
        (0..range.end - range.start).map(move |step| first + step * direction)
    }

    fn has(&self, units: &[Unit], moment: &Moment) -> bool {
        (units.iter()).all(|unit| {
            self.pattern[*unit].is_none_or(|value| value == self.reckoner.value(*unit, moment))
        })
    }

    fn in_month(&self, days: Range<i64>, today: i64) -> Option<Match> {
        let last = self.reckoner.midnight(days.end - 1);
        let is_leap_month = self
            .pattern
            .is_leap_month
            .or(self.pattern[Month].map(|_| false));
        // A Japanese era may begin within a month.
        let has_year = || {
            self.has(&[Era, Year], &last)
                || self.has(&[Era, Year], &self.reckoner.midnight(days.start))
        };
        if !(self.has(&[Quarter, Month], &last)
            && is_leap_month.is_none_or(|is_leap| is_leap == last.date.is_leap_month)
            && has_year())
        {
            return None;
        }
        if self.pattern[Day].is_some_and(|day| day > last.date.day) {
            return self.for_missing_day(days.end);
        }
        let ahead = self
            .in_order(days.clone())
            .filter(|day| (day - today) * self.direction >= 0);
        ahead
            .filter(|day| self.fits(*day, &days))
            .find_map(|day| self.in_day(day))
    }

    fn fits(&self, day: i64, month: &Range<i64>) -> bool {
        let moment = self.reckoner.midnight(day);
        let has_ordinal = self.pattern[WeekdayOrdinal].is_none_or(|ordinal| match ordinal {
            ..0 => (month.end - 1 - day) / 7 + 1 == -ordinal,
            _ => self.has(&[WeekdayOrdinal], &moment),
        });
        let is_start = || match self.shortest {
            WeekOfMonth if day == month.start => true,
            WeekdayOrdinal => self.pattern[Weekday].is_some() || moment.date.day % 7 == 1,
            unit => self
                .reckoner
                .days_of(unit, day)
                .is_some_and(|days| days.start == day),
        };
        has_ordinal
            && self.has(
                &[
                    Day,
                    Weekday,
                    DayOfYear,
                    Era,
                    Year,
                    WeekOfMonth,
                    WeekOfYear,
                    Week,
                    WeekYear,
                ],
                &moment,
            )
            && is_start()
    }

    fn for_missing_day(&self, next_day: i64) -> Option<Match> {
        // No other day can stand in for one that is named in a second way too.
        if [
            Weekday,
            WeekdayOrdinal,
            DayOfYear,
            WeekOfMonth,
            WeekOfYear,
            Week,
        ]
        .iter()
        .any(|unit| self.pattern[*unit].is_some())
        {
            return None;
        }
        let time = match self.stand_in {
            StandIn::Nothing => None,
            StandIn::Next => {
                Some(self.reckoner.zone.start_of_day(next_day)).filter(|time| self.is_ahead(*time))
            }
            StandIn::NextWithSmallerUnits => self.in_day(next_day).map(|found| found.time),
            StandIn::PreviousWithSmallerUnits => self.in_day(next_day - 1).map(|found| found.time),
        };
        time.map(|time| Match {
            time,
            is_exact: false,
        })
    }

    fn is_ahead(&self, time: f64) -> bool {
        (time - self.from) * self.direction as f64 > 0.0
    }

    /// The values to try for a unit of the clock.
    fn values(&self, unit: Unit, count: i64) -> Range<i64> {
        match self.pattern[unit] {
            Some(value) => value..value + 1,
            None if self.shortest.is_of_clock()
                && self.shortest.usual_length() < unit.usual_length() =>
            {
                0..count
            }
            None => 0..1,
        }
    }

    fn in_day(&self, day: i64) -> Option<Match> {
        if !self.shortest.is_of_clock() {
            let time = self.reckoner.zone.start_of_day(day);
            return self.is_ahead(time).then_some(Match {
                time,
                is_exact: true,
            });
        }
        let (today, clock) = self.reckoner.zone.day_and_clock(self.from);
        // An hour that has passed may come again, if the clocks go back.
        let hours = self
            .in_order(self.values(Hour, 24))
            .filter(|hour| day != today || (hour - clock / 3600) * self.direction >= -1);
        hours.into_iter().find_map(|hour| {
            let minutes = self
                .values(Minute, 60)
                .map(|minute| hour * 3600 + minute * 60);
            let clocks =
                minutes.flat_map(|start| self.values(Second, 60).map(move |second| start + second));
            let ahead = clocks
                .flat_map(|clock| self.at(day, clock))
                .flatten()
                .filter(|found| self.is_ahead(found.time));
            ahead.min_by(|one, other| {
                (one.time - self.from)
                    .abs()
                    .total_cmp(&(other.time - self.from).abs())
            })
        })
    }

    fn at(&self, day: i64, clock: i64) -> [Option<Match>; 2] {
        let fraction = self.pattern[Nanosecond].unwrap_or(0) as f64 / 1e9;
        let exact = |time| {
            Some(Match {
                time: time + fraction,
                is_exact: true,
            })
        };
        let names_hour = self.pattern[Hour].is_some();
        match self.reckoner.zone.showing(day, clock) {
            Showing::Once(time) => [exact(time), None],
            Showing::Twice(first, last) if names_hour => {
                [exact(if self.takes_last { last } else { first }), None]
            }
            Showing::Twice(first, last) => [exact(first), exact(last)],
            Showing::Never {
                earlier,
                change,
                later,
            } => {
                let time = match self.stand_in {
                    StandIn::Nothing => None,
                    StandIn::Next => Some(change),
                    StandIn::NextWithSmallerUnits => Some(later + fraction),
                    StandIn::PreviousWithSmallerUnits => Some(earlier + fraction),
                };
                [
                    time.filter(|_| names_hour).map(|time| Match {
                        time,
                        is_exact: false,
                    }),
                    None,
                ]
            }
        }
    }
}
