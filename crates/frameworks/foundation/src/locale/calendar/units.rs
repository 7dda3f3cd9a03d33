//! The units of a calendar, and a value for each.

use std::ops::{Index, IndexMut};

options! {
    pub struct NSCalendarUnit: usize {
        const CALENDAR = 1 << 20;
        const TIME_ZONE = 1 << 21;
        const IS_LEAP_MONTH = 1 << 30;
        const _ = !0;
    }
}

/// Each is the number of its bit in `NSCalendarUnit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Era = 1,
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
    /// The deprecated name of `WeekOfYear`.
    Week,
    Weekday,
    WeekdayOrdinal,
    Quarter,
    WeekOfMonth,
    WeekOfYear,
    WeekYear,
    Nanosecond,
    DayOfYear,
}

use Unit::*;

impl Unit {
    /// From the longest to the shortest.
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = [
        Era, Year, WeekYear, Quarter, Month, WeekOfYear, Week, WeekOfMonth, Day, DayOfYear, Weekday,
        WeekdayOrdinal, Hour, Minute, Second, Nanosecond,
    ];

    pub fn of(flag: NSCalendarUnit) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| unit.flag() == flag)
    }

    pub fn each_in(flags: NSCalendarUnit) -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL
            .into_iter()
            .filter(move |unit| flags.contains(unit.flag()))
    }

    pub fn flag(self) -> NSCalendarUnit {
        NSCalendarUnit::from_bits_retain(1 << self as u32)
    }

    pub fn flags(units: &[Self]) -> NSCalendarUnit {
        units.iter().map(|unit| unit.flag()).collect()
    }

    pub fn is_week(self) -> bool {
        matches!(self, Week | WeekOfMonth | WeekOfYear)
    }

    /// Whether it is shorter than a day, and so always has its usual length.
    pub fn is_of_clock(self) -> bool {
        matches!(self, Hour | Minute | Second | Nanosecond)
    }

    /// In seconds, and by the Gregorian calendar.
    pub fn usual_length(self) -> f64 {
        const YEAR: f64 = 365.2425 * 86_400.0;
        match self {
            Era => f64::INFINITY,
            Year | WeekYear => YEAR,
            Quarter => YEAR / 4.0,
            Month => YEAR / 12.0,
            Week | WeekOfMonth | WeekOfYear | WeekdayOrdinal => 7.0 * 86_400.0,
            Day | DayOfYear | Weekday => 86_400.0,
            Hour => 3600.0,
            Minute => 60.0,
            Second => 1.0,
            Nanosecond => 1e-9,
        }
    }
}

/// A date's parts, or an amount of time. Any may be missing.
#[derive(Clone, Copy, Default)]
pub struct Fields {
    values: [Option<i64>; Unit::ALL.len()],
    pub is_leap_month: Option<bool>,
}

/// `NSDateComponentUndefined`.
pub const UNDEFINED: isize = isize::MAX;

impl Fields {
    /// As a program gives them, so some may be `UNDEFINED`.
    pub fn of(values: impl IntoIterator<Item = (Unit, isize)>) -> Self {
        let mut fields = Self::default();
        for (unit, value) in values {
            fields.set(unit, value);
        }
        fields
    }

    pub fn get(&self, unit: Unit) -> isize {
        self[unit].map_or(UNDEFINED, |value| value as isize)
    }

    pub fn set(&mut self, unit: Unit, value: isize) {
        self[unit] = (value != UNDEFINED).then_some(value as i64);
    }

    /// From the longest unit to the shortest.
    pub fn present(&self) -> impl DoubleEndedIterator<Item = (Unit, i64)> {
        Unit::ALL
            .into_iter()
            .filter_map(|unit| Some((unit, self[unit]?)))
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
            && self.is_leap_month.unwrap_or(false) == other.is_leap_month.unwrap_or(false)
    }
}

impl Index<Unit> for Fields {
    type Output = Option<i64>;

    fn index(&self, unit: Unit) -> &Option<i64> {
        &self.values[unit as usize - 1]
    }
}

impl IndexMut<Unit> for Fields {
    fn index_mut(&mut self, unit: Unit) -> &mut Option<i64> {
        &mut self.values[unit as usize - 1]
    }
}
