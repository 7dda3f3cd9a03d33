//! NSCalendarDate's formats, which are like `strftime`'s.

use std::fmt::Write;

use crate::locale::calendar::{Fields, Reckoner, Unit};
use crate::locale::texts_in;
use crate::locale::time_zone::rules::{Rules, offset_text, parse_offset};
use crate::prelude::*;

/// The names that a conversion stands for: those in a dictionary of the old kind, or else English.
fn names(conversion: char, locale: Option<&AnyObject>) -> Vec<String> {
    const MONTHS: &str =
        "January February March April May June July August September October November December";
    const WEEKDAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
    let (key, english, length) = match conversion {
        'a' => (ns!("NSShortWeekDayNameArray"), WEEKDAYS, 3),
        'A' => (ns!("NSWeekDayNameArray"), WEEKDAYS, usize::MAX),
        'b' => (ns!("NSShortMonthNameArray"), MONTHS, 3),
        'B' => (ns!("NSMonthNameArray"), MONTHS, usize::MAX),
        _ => (ns!("NSAMPMDesignation"), "AM PM", usize::MAX),
    };
    let given = || {
        Some(texts_in(
            locale?
                .as_kind::<NSDictionary>()?
                .objectForKey(Some(key))?
                .as_kind()?,
        ))
    };
    given().unwrap_or_else(|| {
        english
            .split(' ')
            .map(|name| name.chars().take(length).collect())
            .collect()
    })
}

enum Piece {
    Literal(char),
    /// A letter, and the width that came before it.
    Conversion(char, Option<usize>),
}

fn pieces(format: &str) -> Vec<Piece> {
    let (mut characters, mut found) = (format.chars().peekable(), Vec::new());
    while let Some(character) = characters.next() {
        if character != '%' {
            found.push(Piece::Literal(character));
            continue;
        }
        let width = characters
            .next_if(char::is_ascii_digit)
            .map(|digit| digit as usize - '0' as usize);
        match characters.next() {
            Some('c') => found.extend(pieces("%A, %B %e, %Y %H:%M:%S %Z")),
            Some('x') => found.extend(pieces("%A, %B %e, %Y")),
            Some('X') => found.extend(pieces("%H:%M:%S %Z")),
            Some('%') | None => found.push(Piece::Literal('%')),
            Some(letter) => found.push(Piece::Conversion(letter, width)),
        }
    }
    found
}

/// The unit that a numeric conversion gives, and its number of digits.
fn numeric(conversion: char) -> Option<(Unit, usize)> {
    Some(match conversion {
        'Y' => (Unit::Year, 4),
        'y' => (Unit::Year, 2),
        'm' => (Unit::Month, 2),
        'd' | 'e' => (Unit::Day, 2),
        'j' => (Unit::DayOfYear, 3),
        'w' => (Unit::Weekday, 1),
        'H' | 'I' => (Unit::Hour, 2),
        'M' => (Unit::Minute, 2),
        'S' => (Unit::Second, 2),
        'F' => (Unit::Nanosecond, 3),
        _ => return None,
    })
}

pub fn write(time: f64, format: &str, locale: Option<&AnyObject>, zone: &NSTimeZone) -> String {
    let reckoner = Reckoner::gregorian(zone.rules());
    // Half a millisecond, so that `%F` is rounded.
    let moment = reckoner.moment(time + 0.0005);
    let value = |unit| reckoner.value(unit, &moment);
    let mut text = String::new();
    for piece in pieces(format) {
        let name = |conversion, index: i64| {
            names(conversion, locale)
                .into_iter()
                .nth(index as usize)
                .unwrap_or_default()
        };
        _ = match piece {
            Piece::Literal(character) => text.write_char(character),
            Piece::Conversion(letter @ ('a' | 'A'), _) => {
                text.write_str(&name(letter, value(Unit::Weekday) - 1))
            }
            Piece::Conversion(letter @ ('b' | 'B'), _) => {
                text.write_str(&name(letter, value(Unit::Month) - 1))
            }
            Piece::Conversion('p', _) => text.write_str(&name('p', value(Unit::Hour) / 12)),
            Piece::Conversion('Z', _) => write!(text, "{}", zone.name()),
            Piece::Conversion('z', _) => {
                text.write_str(&offset_text(reckoner.zone.period_at(time).offset))
            }
            Piece::Conversion(letter, width) => match numeric(letter) {
                Some((unit, digits)) => {
                    let number = match (letter, value(unit)) {
                        ('y', year) => year % 100,
                        ('w', weekday) => weekday - 1,
                        ('I', hour) => (hour + 11) % 12 + 1,
                        ('F', nanosecond) => nanosecond / 1_000_000,
                        (_, number) => number,
                    };
                    write!(
                        text,
                        "{number:0digits$}",
                        digits = width.unwrap_or(if letter == 'e' { 1 } else { digits })
                    )
                }
                None => write!(text, "%{letter}"),
            },
        };
    }
    text
}

/// The time that the text gives, and the zone that it is in.
pub fn read(
    mut text: &str,
    format: &str,
    locale: Option<&AnyObject>,
    mut zone: Rules,
) -> Option<(f64, Rules)> {
    let (mut fields, mut half_of_day) = (Fields::default(), None);
    for piece in pieces(format) {
        text = text.trim_start();
        match piece {
            Piece::Literal(character) if character.is_whitespace() => {}
            Piece::Literal(character) => text = text.strip_prefix(character)?,
            Piece::Conversion(letter @ ('a' | 'A'), _) => _ = take_name(&mut text, letter, locale)?,
            Piece::Conversion(letter @ ('b' | 'B'), _) => {
                fields[Unit::Month] = Some(take_name(&mut text, letter, locale)? + 1)
            }
            Piece::Conversion('p', _) => half_of_day = Some(take_name(&mut text, 'p', locale)?),
            Piece::Conversion('Z', _) => {
                let name = NSString::of(take(&mut text, usize::MAX, |it| {
                    it.is_ascii_alphanumeric() || b"/_+-".contains(&it)
                })?);
                zone = NSTimeZone::timeZoneWithName(NSTimeZone::CLASS, Some(&name))?.rules();
            }
            Piece::Conversion('z', _) => {
                zone = Rules::with_offset(parse_offset(take(&mut text, 6, |it| {
                    it.is_ascii_digit() || b"+-:".contains(&it)
                })?)?)?
            }
            Piece::Conversion(letter, _) => {
                let (unit, digits) = numeric(letter)?;
                fields[unit] = match (
                    letter,
                    take(&mut text, digits, |it| it.is_ascii_digit())?
                        .parse()
                        .ok()?,
                ) {
                    ('y', year) => Some(year + if year < 69 { 2000 } else { 1900 }),
                    ('w', _) => None,
                    ('F', milliseconds) => Some(milliseconds * 1_000_000),
                    (_, number) => Some(number),
                };
            }
        }
    }
    if let Some(half) = half_of_day {
        fields[Unit::Hour] = fields[Unit::Hour].map(|hour| hour % 12 + half * 12);
    }
    let (reckoner, in_gmt) = (Reckoner::gregorian(zone), Reckoner::gregorian(Rules::GMT));
    fields[Unit::Year].get_or_insert_with(|| reckoner.moment(NSDate::current_seconds()).date.year);
    in_gmt
        .matches(&fields, in_gmt.time_of(&fields)?)
        .then_some((reckoner.time_of(&fields)?, zone))
}

/// At least one ASCII character, and at most so many.
fn take<'a>(text: &mut &'a str, most: usize, is_wanted: impl Fn(u8) -> bool) -> Option<&'a str> {
    let taken;
    (taken, *text) = text.split_at_checked(
        text.bytes()
            .take(most)
            .take_while(|byte| is_wanted(*byte))
            .count(),
    )?;
    (!taken.is_empty()).then_some(taken)
}

fn take_name(text: &mut &str, conversion: char, locale: Option<&AnyObject>) -> Option<i64> {
    let starts_text = |name: &String| {
        text.get(..name.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(name))
    };
    let (index, name) = names(conversion, locale)
        .into_iter()
        .enumerate()
        .find(|(_, name)| starts_text(name))?;
    *text = &text[name.len()..];
    Some(index as i64)
}
