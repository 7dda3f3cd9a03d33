//! Dates in the proleptic Gregorian calendar, as seconds since 2001.

const DAY: i64 = 86_400;
const DAYS_IN_400_YEARS: i64 = 146_097;
/// From 1 March of the year 0, where leap days come last in their year.
const DAYS_TO_2001: i64 = 730_791;

/// `2001-01-31T00:00:00Z`.
pub fn format(seconds: f64) -> String {
    let seconds = seconds.floor().clamp(-1e16, 1e16) as i64;
    let (days, time) = (
        seconds.div_euclid(DAY) + DAYS_TO_2001,
        seconds.rem_euclid(DAY),
    );
    let (era, day) = (
        days.div_euclid(DAYS_IN_400_YEARS),
        days.rem_euclid(DAYS_IN_400_YEARS),
    );
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    format!(
        "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z",
        era * 400 + year + i64::from(month >= 10),
        (month + 2) % 12 + 1,
        day - (153 * month + 2) / 5 + 1,
        time / 3600,
        time / 60 % 60,
        time % 60
    )
}

/// What [`format`] writes, or GNUstep's `2001-01-31 00:00:00 +0100`.
pub fn parse(text: &str) -> Option<f64> {
    let (time, offset) = match text.strip_suffix('Z') {
        Some(time) => (time, 0),
        None => {
            let (time, zone) = text.rsplit_once(' ')?;
            let zone = i64::from(zone.parse::<i16>().ok()?);
            (time, zone / 100 * 3600 + zone % 100 * 60)
        }
    };
    let unsigned = time.strip_prefix('-').unwrap_or(time);
    let fields: Option<Vec<i64>> = (unsigned.split(['-', 'T', ' ', ':']))
        .map(|field| field.parse::<u32>().ok().map(i64::from))
        .collect();
    let [
        year,
        month @ 1..=12,
        day @ 1..=31,
        hour @ ..=24,
        minute @ ..60,
        second @ ..=60,
    ] = fields?[..]
    else {
        return None;
    };
    let year = if time.starts_with('-') { -year } else { year } - i64::from(month <= 2);
    let (era, year) = (year.div_euclid(400), year.rem_euclid(400));
    let day = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    let days = era * DAYS_IN_400_YEARS + 365 * year + year / 4 - year / 100 + day - DAYS_TO_2001;
    Some((days * DAY + hour * 3600 + minute * 60 + second - offset) as f64)
}
