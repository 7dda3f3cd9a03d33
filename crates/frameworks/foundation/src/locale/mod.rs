//! Locales, calendars, time zones and formatters.
//!
//! The data, and the formatting of dates and numbers, are the host ICU's. The arithmetic of calendars
//! is done here, on day numbers, so a Gregorian calendar at a fixed offset needs ICU only for weeks.

/// Passes a macro the getter and setter of each list of names that calendars and date formatters have.
macro_rules! with_date_symbols {
    ($receiver:ident) => {
        $receiver! {
            eraSymbols, setEraSymbols: Eras;
            longEraSymbols, setLongEraSymbols: LongEras;
            monthSymbols, setMonthSymbols: Months;
            shortMonthSymbols, setShortMonthSymbols: ShortMonths;
            veryShortMonthSymbols, setVeryShortMonthSymbols: NarrowMonths;
            standaloneMonthSymbols, setStandaloneMonthSymbols: StandaloneMonths;
            shortStandaloneMonthSymbols, setShortStandaloneMonthSymbols: StandaloneShortMonths;
            veryShortStandaloneMonthSymbols, setVeryShortStandaloneMonthSymbols: StandaloneNarrowMonths;
            weekdaySymbols, setWeekdaySymbols: Weekdays;
            shortWeekdaySymbols, setShortWeekdaySymbols: ShortWeekdays;
            veryShortWeekdaySymbols, setVeryShortWeekdaySymbols: NarrowWeekdays;
            standaloneWeekdaySymbols, setStandaloneWeekdaySymbols: StandaloneWeekdays;
            shortStandaloneWeekdaySymbols, setShortStandaloneWeekdaySymbols: StandaloneShortWeekdays;
            veryShortStandaloneWeekdaySymbols, setVeryShortStandaloneWeekdaySymbols: StandaloneNarrowWeekdays;
            quarterSymbols, setQuarterSymbols: Quarters;
            shortQuarterSymbols, setShortQuarterSymbols: ShortQuarters;
            standaloneQuarterSymbols, setStandaloneQuarterSymbols: StandaloneQuarters;
            shortStandaloneQuarterSymbols, setShortStandaloneQuarterSymbols: StandaloneShortQuarters;
        }
    };
}

mod byte_count_formatter;
pub(crate) mod calendar;
mod calendar_date;
mod coding;
mod date_components;
mod date_components_formatter;
mod date_formatter;
mod date_interval_formatter;
mod descriptions;
mod formatter;
pub(crate) mod gregorian;
mod identifier;
mod iso8601_date_formatter;
mod list_formatter;
#[expect(clippy::module_inception, reason = "it is the class's name")]
mod locale;
mod number_formatter;
mod pool;
pub mod preferences;
mod relative_date_time_formatter;
pub(crate) mod time_zone;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

pub use self::byte_count_formatter::*;
pub use self::calendar::{NSCalendar, NSCalendarOptions, NSCalendarUnit};
pub use self::calendar_date::NSCalendarDate;
pub use self::date_components::NSDateComponents;
pub use self::date_formatter::{NSDateFormatter, NSDateFormatterStyle};
pub use self::formatter::{NSFormatter, NSFormattingContext};
pub use self::iso8601_date_formatter::*;
pub use self::locale::*;
pub use self::number_formatter::{NSNumberFormatter, NSNumberFormatterStyle};
pub use self::time_zone::{NSTimeZone, NSTimeZoneNameStyle};
use crate::prelude::*;

/// The times that a Mac's calendars take: from the first Julian day to the year 506,713.
const TIMES: RangeInclusive<f64> = -211_845_067_200.0..=15_927_175_497_600.0;

/// The nearest of those.
fn in_range(time: f64) -> f64 {
    if time.is_nan() {
        0.0
    } else {
        time.clamp(*TIMES.start(), *TIMES.end())
    }
}

/// It is rounded to a millisecond, as on a Mac.
fn to_icu_time(time: f64) -> f64 {
    ((in_range(time) + SECONDS_FROM_1970_TO_2001) * 1000.0 + 0.5).floor()
}

fn from_icu_time(time: f64) -> f64 {
    time / 1000.0 - SECONDS_FROM_1970_TO_2001
}

/// As `get_or_init`, but with no lock held while the value is made, so that may send messages.
fn published<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let mut made = Some(make());
        cell.get_or_init(|| made.take().expect("this is called once"))
    })
}

fn array_of(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Retained<NSArray> {
    NSArray::of(
        texts
            .into_iter()
            .map(|text| NSString::of(text.as_ref()).cast()),
    )
}

fn texts_in(array: &NSArray) -> Vec<String> {
    array.iter().map(|item| item.to_string()).collect()
}
