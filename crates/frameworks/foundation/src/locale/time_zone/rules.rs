//! What a time zone's clocks show. Times are in seconds since 2001, and a *wall time* is a time
//! with the zone's offset added.
//!
//! The rules are ICU's, so that calendars agree with formatters. A named zone is opened once and
//! kept, and remembers the periods that it was asked about under its own lock.

use std::borrow::Cow;

use objrun_icu::calendar::{self as icu, Field, Transition};
use parking_lot::Mutex;

use crate::locale::gregorian::SECONDS_IN_DAY;
use crate::locale::{from_icu_time, in_range, to_icu_time};

#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// That many seconds east of Greenwich. It needs no ICU.
    Fixed(i32),
    Named(&'static Named),
}

pub struct Named {
    name: Box<str>,
    history: Mutex<History>,
}

impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

struct History {
    calendar: icu::Calendar,
    /// In order.
    periods: Vec<Period>,
}

const MOST_PERIODS: usize = 1024;
const GREATEST_OFFSET: i64 = 18 * 3600;

/// The time between two changes of the clocks.
#[derive(Clone, Copy)]
pub struct Period {
    pub start: f64,
    pub end: f64,
    pub offset: i32,
    /// How much of the offset is daylight saving.
    pub saving: i32,
}

/// When the clocks show a wall time.
#[derive(Clone, Copy)]
pub enum Showing {
    Once(f64),
    Twice(f64, f64),
    /// They skip it, at `change`. By the clocks before that it would be `later`, and by those after, `earlier`.
    Never {
        earlier: f64,
        change: f64,
        later: f64,
    },
}

impl Rules {
    pub const GMT: Self = Self::Fixed(0);

    /// It is rounded to a minute.
    pub fn with_offset(seconds: i64) -> Option<Self> {
        (-GREATEST_OFFSET..=GREATEST_OFFSET)
            .contains(&seconds)
            .then(|| Self::Fixed((seconds as f64 / 60.0).round() as i32 * 60))
    }

    pub fn named(name: &str) -> Option<Self> {
        static OPENED: Mutex<Vec<&'static Named>> = Mutex::new(Vec::new());
        if let Some(offset) = ["GMT", "UTC"]
            .iter()
            .find_map(|prefix| parse_offset(name.strip_prefix(prefix)?))
        {
            return Self::with_offset(offset);
        }
        let find =
            |opened: &[&'static Named]| opened.iter().copied().find(|zone| *zone.name == *name);
        if let Some(zone) = find(&OPENED.lock()) {
            return Some(Self::Named(zone));
        }
        let calendar = icu::is_zone(name).then(|| icu::Calendar::open(name, "en_US").ok())??;
        let mut opened = OPENED.lock();
        Some(Self::Named(find(&opened).unwrap_or_else(|| {
            let history = Mutex::new(History {
                calendar,
                periods: Vec::new(),
            });
            let zone = Box::leak(Box::new(Named {
                name: name.into(),
                history,
            }));
            opened.push(zone);
            zone
        })))
    }

    /// ICU knows it by this name too.
    pub fn name(self) -> Cow<'static, str> {
        match self {
            Self::Named(zone) => Cow::Borrowed(&zone.name),
            Self::Fixed(0) => "GMT".into(),
            Self::Fixed(offset) => format!("GMT{}", offset_text(offset)).into(),
        }
    }

    pub fn period_at(self, time: f64) -> Period {
        match self {
            Self::Fixed(offset) => Period::endless(offset),
            Self::Named(zone) => zone.history.lock().period_at(in_range(time)),
        }
    }

    /// The day, and the whole seconds into it that the clocks show.
    pub fn day_and_clock(self, time: f64) -> (i64, i64) {
        let wall = in_range(time).floor() as i64 + i64::from(self.period_at(time).offset);
        (
            wall.div_euclid(SECONDS_IN_DAY),
            wall.rem_euclid(SECONDS_IN_DAY),
        )
    }

    pub fn showing(self, day: i64, clock: i64) -> Showing {
        let wall = day as f64 * SECONDS_IN_DAY as f64 + clock as f64;
        let time_in = |period: Period| wall - f64::from(period.offset);
        // No offset is as much as a day.
        let mut period = self.period_at(wall - SECONDS_IN_DAY as f64);
        loop {
            let time = time_in(period);
            if period.end > in_range(wall + SECONDS_IN_DAY as f64) {
                return Showing::Once(time);
            }
            let next = self.period_at(period.end);
            match (time < period.end, time_in(next) >= period.end) {
                (true, true) => return Showing::Twice(time, time_in(next)),
                (true, false) => return Showing::Once(time),
                (false, false) => {
                    return Showing::Never {
                        earlier: time_in(next),
                        change: period.end,
                        later: time,
                    };
                }
                (false, true) => period = next,
            }
        }
    }

    /// The first time that the clocks show this. If they skip it, as much later as they skip.
    pub fn time_at(self, day: i64, clock: i64) -> f64 {
        let (Showing::Once(time) | Showing::Twice(time, _) | Showing::Never { later: time, .. }) =
            self.showing(day, clock);
        time
    }

    pub fn start_of_day(self, day: i64) -> f64 {
        let (Showing::Once(time) | Showing::Twice(time, _) | Showing::Never { change: time, .. }) =
            self.showing(day, 0);
        time
    }

    /// The same wall time on another day. Where the clocks show it twice, it keeps its offset.
    pub fn moved_to_day(self, time: f64, day: i64) -> f64 {
        let (old_day, clock) = self.day_and_clock(time);
        let unchanged = time.floor() + ((day - old_day) * SECONDS_IN_DAY) as f64;
        let whole = match self.showing(day, clock) {
            Showing::Twice(_, second) if second == unchanged => second,
            Showing::Once(time) | Showing::Twice(time, _) | Showing::Never { later: time, .. } => {
                time
            }
        };
        time + (whole - time.floor())
    }
}

impl Period {
    fn endless(offset: i32) -> Self {
        Self {
            start: f64::NEG_INFINITY,
            end: f64::INFINITY,
            offset,
            saving: 0,
        }
    }
}

impl History {
    fn period_at(&mut self, time: f64) -> Period {
        let place = self.periods.partition_point(|period| period.end <= time);
        if let Some(period) = self
            .periods
            .get(place)
            .filter(|period| period.start <= time)
        {
            return *period;
        }
        let period = self.ask_icu(time).unwrap_or(Period::endless(0));
        match self.periods.len() < MOST_PERIODS {
            true => self.periods.insert(place, period),
            false => self.periods = vec![period],
        }
        period
    }

    fn ask_icu(&mut self, time: f64) -> objrun_icu::Result<Period> {
        let calendar = &mut self.calendar;
        calendar.set_time(to_icu_time(time.floor()))?;
        let saving = calendar.get(Field::DaylightOffset)? / 1000;
        Ok(Period {
            start: calendar
                .transition(Transition::AtOrBefore)
                .map_or(f64::NEG_INFINITY, from_icu_time),
            end: calendar
                .transition(Transition::After)
                .map_or(f64::INFINITY, from_icu_time),
            offset: calendar.get(Field::ZoneOffset)? / 1000 + saving,
            saving,
        })
    }
}

/// `+0530`.
pub fn offset_text(offset: i32) -> String {
    let minutes = offset.abs() / 60;
    format!(
        "{}{:02}{:02}",
        if offset < 0 { '-' } else { '+' },
        minutes / 60,
        minutes % 60
    )
}

/// The seconds in `+5`, `+0530` or `+05:30`. Nothing at all is zero.
pub fn parse_offset(text: &str) -> Option<i64> {
    let (sign, digits) = match text.split_at_checked(1) {
        Some(("+", digits)) => (1, digits),
        Some(("-", digits)) => (-1, digits),
        _ => return text.is_empty().then_some(0),
    };
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() > 2 => digits.split_at_checked(digits.len() - 2)?,
        None => (digits, "0"),
    };
    let number = |digits: &str| {
        digits
            .parse::<u8>()
            .ok()
            .filter(|number| *number < 60 && !digits.starts_with('+'))
            .map(i64::from)
    };
    Some(sign * (number(hours)? * 3600 + number(minutes)? * 60))
}
