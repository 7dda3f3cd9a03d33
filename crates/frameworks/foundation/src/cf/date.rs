//! CFDate, and the Gregorian arithmetic that came before CFCalendar. That knows no Julian calendar, and
//! takes no time zone for UTC.

use std::ffi::c_void;

use crate::locale::gregorian::{add_months, date_of, day_of, day_of_year, days_in_month};
use crate::prelude::*;

cf_type!(CFDateGetTypeID for NSDate);

#[unsafe(no_mangle)]
static kCFAbsoluteTimeIntervalSince1970: f64 = SECONDS_FROM_1970_TO_2001;
#[unsafe(no_mangle)]
static kCFAbsoluteTimeIntervalSince1904: f64 = 3_061_152_000.0;

#[function]
pub fn CFAbsoluteTimeGetCurrent() -> f64 {
    NSDate::current_seconds()
}

#[function]
fn CFDateCreate(_: Option<&CFAllocator>, time: f64) -> Retained<NSDate> {
    NSDate::at(time)
}

#[function]
fn CFDateGetAbsoluteTime(date: &NSDate) -> f64 {
    date.seconds()
}

#[function]
fn CFDateGetTimeIntervalSinceDate(date: &NSDate, other: &NSDate) -> f64 {
    date.timeIntervalSinceDate(Some(other))
}

#[function]
fn CFDateCompare(date: &NSDate, other: &NSDate, _: *mut c_void) -> NSComparisonResult {
    date.compare(Some(other))
}

#[repr(C)]
#[derive(Clone, Copy)]
struct CFGregorianDate {
    year: i32,
    month: i8,
    day: i8,
    hour: i8,
    minute: i8,
    second: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct CFGregorianUnits {
    /// Years, months, days, hours and minutes. A unit's flag is the bit at its index.
    counts: [i32; 5],
    seconds: f64,
}

plain!(
    CFGregorianDate = "{?=iccccd}",
    CFGregorianUnits = "{?=iiiiid}"
);

const DAY: f64 = 86400.0;

fn offset(zone: Option<&NSTimeZone>, time: f64) -> f64 {
    zone.map_or(0.0, |zone| {
        zone.secondsFromGMTForDate(Some(&NSDate::at(time))) as f64
    })
}

/// The local day, counted from the start of 2001, and the seconds into it.
fn split(time: f64, zone: Option<&NSTimeZone>) -> (i64, f64) {
    let local = time + offset(zone, time);
    ((local.div_euclid(DAY) as i32).into(), local.rem_euclid(DAY))
}

fn join(days: i64, seconds: f64, zone: Option<&NSTimeZone>) -> f64 {
    let local = days as f64 * DAY + seconds;
    local - offset(zone, local - offset(zone, local))
}

#[function]
fn CFGregorianDateIsValid(date: CFGregorianDate, units: CFOptionFlags) -> bool {
    let has_month = units & 0b11 == 0b11;
    let last_day = if has_month {
        days_in_month(date.year.into(), date.month.into())
    } else {
        31
    };
    let checks = [
        date.year > 0,
        (1..=12).contains(&date.month),
        (1..=last_day).contains(&date.day.into()),
        (0..24).contains(&date.hour),
        (0..60).contains(&date.minute),
        (0.0..60.0).contains(&date.second),
    ];
    (0..checks.len()).all(|unit| checks[unit] || units >> unit & 1 == 0)
}

#[function]
fn CFGregorianDateGetAbsoluteTime(date: CFGregorianDate, zone: Option<&NSTimeZone>) -> f64 {
    let days = day_of(date.year.into(), date.month.into(), date.day.into());
    join(
        days,
        f64::from(date.hour) * 3600.0 + f64::from(date.minute) * 60.0 + date.second,
        zone,
    )
}

#[function]
fn CFAbsoluteTimeGetGregorianDate(time: f64, zone: Option<&NSTimeZone>) -> CFGregorianDate {
    let (days, seconds) = split(time, zone);
    let (year, month, day) = date_of(days);
    CFGregorianDate {
        year: year as i32,
        month: month as i8,
        day: day as i8,
        hour: (seconds / 3600.0) as i8,
        minute: (seconds % 3600.0 / 60.0) as i8,
        second: seconds % 60.0,
    }
}

/// A day that the new month lacks becomes its last.
#[function]
fn CFAbsoluteTimeAddGregorianUnits(
    time: f64,
    zone: Option<&NSTimeZone>,
    units: CFGregorianUnits,
) -> f64 {
    let [years, months, days, hours, minutes] = units.counts.map(i64::from);
    let (start, seconds) = split(time, zone);
    let end = add_months(start, years * 12 + months) + days;
    let moved = if end == start {
        time
    } else {
        join(end, seconds, zone)
    };
    moved + (hours * 3600 + minutes * 60) as f64 + units.seconds
}

/// Takes as many of each unit as fit, from the largest.
#[function]
fn CFAbsoluteTimeGetDifferenceAsGregorianUnits(
    end: f64,
    start: f64,
    zone: Option<&NSTimeZone>,
    flags: CFOptionFlags,
) -> CFGregorianUnits {
    let mut units = CFGregorianUnits::default();
    let sign = if end < start { -1 } else { 1 };
    let rest = |units| end - CFAbsoluteTimeAddGregorianUnits(start, zone, units);
    for unit in (0..units.counts.len()).filter(|unit| flags >> unit & 1 == 1) {
        for bit in (0..i32::BITS - 1).rev() {
            let mut more = units;
            more.counts[unit] += sign << bit;
            if rest(more) * f64::from(sign) >= 0.0 {
                units = more;
            }
        }
    }
    if flags >> units.counts.len() & 1 == 1 {
        units.seconds = rest(units);
    }
    units
}

/// Monday is 1.
#[function]
fn CFAbsoluteTimeGetDayOfWeek(time: f64, zone: Option<&NSTimeZone>) -> i32 {
    split(time, zone).0.rem_euclid(7) as i32 + 1
}

#[function]
fn CFAbsoluteTimeGetDayOfYear(time: f64, zone: Option<&NSTimeZone>) -> i32 {
    day_of_year(split(time, zone).0) as i32
}

/// By ISO 8601, a week is in the year of its Thursday.
#[function]
fn CFAbsoluteTimeGetWeekOfYear(time: f64, zone: Option<&NSTimeZone>) -> i32 {
    let (days, _) = split(time, zone);
    (day_of_year(days - days.rem_euclid(7) + 3) as i32 - 1) / 7 + 1
}
