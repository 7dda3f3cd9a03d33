//! The proleptic Gregorian calendar. Days are numbered from 1 January 2001, a Monday.

pub const SECONDS_IN_DAY: i64 = 86_400;

const DAYS_IN_400_YEARS: i64 = 146_097;
/// Years are reckoned from March here, so that a leap day comes last.
const MARCH_2000: i64 = -306;

/// A month or a day that is out of its range carries over.
pub const fn day_of(year: i64, month: i64, day: i64) -> i64 {
    let months = (year - 2000) * 12 + month - 3;
    let (years, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = years.div_euclid(4) - years.div_euclid(100) + years.div_euclid(400);
    MARCH_2000 + years * 365 + leap_days + (153 * month + 2) / 5 + day - 1
}

/// The year, the month and the day of the month.
pub fn date_of(day: i64) -> (i64, i64, i64) {
    let days = day - MARCH_2000;
    let (cycles, day) = (
        days.div_euclid(DAYS_IN_400_YEARS),
        days.rem_euclid(DAYS_IN_400_YEARS),
    );
    let year = (day - day / 1460 + day / 36_524 - day / (DAYS_IN_400_YEARS - 1)) / 365;
    let day = day - (year * 365 + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    (
        2000 + cycles * 400 + year + (month + 2) / 12,
        (month + 2) % 12 + 1,
        day - (153 * month + 2) / 5 + 1,
    )
}

pub fn days_in_month(year: i64, month: i64) -> i64 {
    day_of(year, month + 1, 1) - day_of(year, month, 1)
}

pub fn day_of_year(day: i64) -> i64 {
    day - day_of(date_of(day).0, 1, 0)
}

/// Sunday is 1.
pub fn weekday(day: i64) -> i64 {
    (day + 1).rem_euclid(7) + 1
}

/// The same day of a later month, or that month's last.
pub fn add_months(day: i64, months: i64) -> i64 {
    let (year, month, day) = date_of(day);
    day_of(
        year,
        month + months,
        day.min(days_in_month(year, month + months)),
    )
}
