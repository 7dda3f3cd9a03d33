//! CFCalendar. Its variadic functions take a letter for each component, and then an `int` or an `int *` for each.

use std::ffi::CStr;

use crate::locale::calendar::Fields;
use crate::locale::calendar::Unit::{self, *};
use crate::prelude::*;

cf_type!(CFCalendarGetTypeID for NSCalendar);

#[function]
fn CFCalendarCopyCurrent() -> Retained<NSCalendar> {
    NSCalendar::currentCalendar()
}

#[function]
fn CFCalendarCreateWithIdentifier(
    _: Option<&CFAllocator>,
    identifier: Option<&NSString>,
) -> Option<Retained<NSCalendar>> {
    NSCalendar::alloc().initWithCalendarIdentifier(identifier)
}

#[function]
fn CFCalendarGetIdentifier(calendar: &NSCalendar) -> &NSString {
    calendar.conventions().kind.identifier()
}

#[function]
fn CFCalendarCopyLocale(calendar: &NSCalendar) -> Retained<NSLocale> {
    calendar.locale()
}

#[function]
fn CFCalendarSetLocale(calendar: &NSCalendar, locale: Option<&NSLocale>) {
    calendar.setLocale(locale);
}

#[function]
fn CFCalendarCopyTimeZone(calendar: &NSCalendar) -> Retained<NSTimeZone> {
    calendar.timeZone()
}

#[function]
fn CFCalendarSetTimeZone(calendar: &NSCalendar, zone: Option<&NSTimeZone>) {
    calendar.setTimeZone(zone);
}

#[function]
fn CFCalendarGetFirstWeekday(calendar: &NSCalendar) -> CFIndex {
    calendar.firstWeekday() as CFIndex
}

#[function]
fn CFCalendarSetFirstWeekday(calendar: &NSCalendar, weekday: CFIndex) {
    calendar.setFirstWeekday(weekday as usize);
}

#[function]
fn CFCalendarGetMinimumDaysInFirstWeek(calendar: &NSCalendar) -> CFIndex {
    calendar.minimumDaysInFirstWeek() as CFIndex
}

#[function]
fn CFCalendarSetMinimumDaysInFirstWeek(calendar: &NSCalendar, days: CFIndex) {
    calendar.setMinimumDaysInFirstWeek(days as usize);
}

fn index(number: usize) -> CFIndex {
    if number == NOT_FOUND {
        CF_NOT_FOUND
    } else {
        number as CFIndex
    }
}

fn range(range: NSRange) -> CFRange {
    CFRange {
        location: index(range.location),
        length: index(range.length),
    }
}

#[function]
fn CFCalendarGetMinimumRangeOfUnit(calendar: &NSCalendar, unit: NSCalendarUnit) -> CFRange {
    range(calendar.minimumRangeOfUnit(unit))
}

#[function]
fn CFCalendarGetMaximumRangeOfUnit(calendar: &NSCalendar, unit: NSCalendarUnit) -> CFRange {
    range(calendar.maximumRangeOfUnit(unit))
}

#[function]
fn CFCalendarGetRangeOfUnit(
    calendar: &NSCalendar,
    smaller: NSCalendarUnit,
    larger: NSCalendarUnit,
    time: f64,
) -> CFRange {
    range(calendar.rangeOfUnit_inUnit_forDate(smaller, larger, Some(&NSDate::at(time))))
}

#[function]
fn CFCalendarGetOrdinalityOfUnit(
    calendar: &NSCalendar,
    smaller: NSCalendarUnit,
    larger: NSCalendarUnit,
    time: f64,
) -> CFIndex {
    index(calendar.ordinalityOfUnit_inUnit_forDate(smaller, larger, Some(&NSDate::at(time))))
}

#[function]
fn CFCalendarGetTimeRangeOfUnit(
    calendar: &NSCalendar,
    unit: NSCalendarUnit,
    time: f64,
    start: Out<f64>,
    length: Out<f64>,
) -> bool {
    let span = Unit::of(unit).and_then(|unit| calendar.reckoner().span(unit, time));
    span.inspect(|span| length.set(span.1))
        .is_some_and(|span| store(Some(span.0), start))
}

#[rustfmt::skip]
const LETTERS: &[(u8, Unit)] = &[
    (b'G', Era), (b'y', Year), (b'Y', WeekYear), (b'Q', Quarter), (b'M', Month), (b'w', WeekOfYear),
    (b'^', Week), (b'W', WeekOfMonth), (b'd', Day), (b'D', DayOfYear), (b'E', Weekday),
    (b'F', WeekdayOrdinal), (b'H', Hour), (b'm', Minute), (b's', Second), (b'#', Nanosecond),
];

const LEAP_MONTH: u8 = b'l';

fn unit(letter: u8) -> Option<Unit> {
    LETTERS
        .iter()
        .find(|(other, _)| *other == letter)
        .map(|(_, unit)| *unit)
}

fn units(letters: &CStr) -> NSCalendarUnit {
    letters
        .to_bytes()
        .iter()
        .filter_map(|letter| Some(unit(*letter)?.flag()))
        .collect()
}

fn read(letters: &CStr, values: Variadic) -> Option<Fields> {
    let mut fields = Fields::default();
    for letter in letters.to_bytes() {
        match (*letter, values.word() as i32) {
            (LEAP_MONTH, value) => fields.is_leap_month = Some(value != 0),
            (letter, value) => fields[unit(letter)?] = Some(value.into()),
        }
    }
    Some(fields)
}

/// # Safety
/// There is a pointer to an `int` for each letter.
unsafe fn write(fields: &Fields, letters: &CStr, places: Variadic) -> Option<()> {
    for letter in letters.to_bytes() {
        let value = match *letter {
            LEAP_MONTH => (fields.is_leap_month == Some(true)).into(),
            letter => fields[unit(letter)?]?.try_into().ok()?,
        };
        // SAFETY: the caller's promise.
        *unsafe { (places.word() as *mut i32).as_mut() }? = value;
    }
    Some(())
}

fn store(time: Option<f64>, place: Out<f64>) -> bool {
    time.inspect(|time| place.set(*time)).is_some()
}

#[function]
fn CFCalendarComposeAbsoluteTime(
    calendar: &NSCalendar,
    time: Out<f64>,
    letters: &CStr,
    values: Variadic,
) -> bool {
    store(
        read(letters, values).and_then(|fields| calendar.reckoner().time_of(&fields)),
        time,
    )
}

#[function]
fn CFCalendarAddComponents(
    calendar: &NSCalendar,
    time: Out<f64>,
    options: NSCalendarOptions,
    letters: &CStr,
    values: Variadic,
) -> bool {
    let wraps = options.contains(NSCalendarOptions::WRAP_COMPONENTS);
    store(
        read(letters, values)
            .and_then(|amounts| calendar.reckoner().add_fields(time.get()?, &amounts, wraps)),
        time,
    )
}

#[function]
unsafe fn CFCalendarDecomposeAbsoluteTime(
    calendar: &NSCalendar,
    time: f64,
    letters: &CStr,
    places: Variadic,
) -> bool {
    let fields = calendar
        .reckoner()
        .fields(units(letters) | NSCalendarUnit::IS_LEAP_MONTH, time);
    // SAFETY: the caller passes a place for each letter.
    unsafe { write(&fields, letters, places) }.is_some()
}

#[function]
unsafe fn CFCalendarGetComponentDifference(
    calendar: &NSCalendar,
    from: f64,
    to: f64,
    _options: NSCalendarOptions,
    letters: &CStr,
    places: Variadic,
) -> bool {
    // SAFETY: the caller passes a place for each letter.
    unsafe {
        write(
            &calendar.reckoner().difference(units(letters), from, to),
            letters,
            places,
        )
    }
    .is_some()
}
