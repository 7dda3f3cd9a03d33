//! CFDateFormatter and CFNumberFormatter. Each is Foundation's formatter, and a key is one of its properties.

use std::ffi::c_void;

use super::number::{CFNumberCreate, CFNumberGetValue};
use crate::prelude::*;

cf_type!(CFDateFormatterGetTypeID for CFDateFormatter);
cf_type!(CFNumberFormatterGetTypeID for CFNumberFormatter);

/// A Mac does not bridge the formatters, so only those that are made here have CoreFoundation's types.
#[class(NSDateFormatter, name = "__NSCFDateFormatter")]
struct CFDateFormatter;

#[class(NSNumberFormatter, name = "__NSCFNumberFormatter")]
struct CFNumberFormatter;

/// Exports the keys, and lists each with the name of its property. Keys that have none come first.
macro_rules! keys {
    ($table:ident, [$($special:ident),*], $($key:ident = $property:literal,)*) => {
        string_constants! { $($special,)* $($key,)* }
        const $table: &[(&str, &str)] = &[$((stringify!($key), $property)),*];
    };
}

keys! {
    DATE_KEYS, [kCFDateFormatterCalendarName, kCFDateFormatterDefaultFormat],
    kCFDateFormatterIsLenient = "lenient",
    kCFDateFormatterTimeZone = "timeZone",
    kCFDateFormatterTwoDigitStartDate = "twoDigitStartDate",
    kCFDateFormatterDefaultDate = "defaultDate",
    kCFDateFormatterCalendar = "calendar",
    kCFDateFormatterGregorianStartDate = "gregorianStartDate",
    kCFDateFormatterDoesRelativeDateFormattingKey = "doesRelativeDateFormatting",
    kCFDateFormatterAMSymbol = "AMSymbol",
    kCFDateFormatterPMSymbol = "PMSymbol",
    kCFDateFormatterEraSymbols = "eraSymbols",
    kCFDateFormatterLongEraSymbols = "longEraSymbols",
    kCFDateFormatterMonthSymbols = "monthSymbols",
    kCFDateFormatterShortMonthSymbols = "shortMonthSymbols",
    kCFDateFormatterVeryShortMonthSymbols = "veryShortMonthSymbols",
    kCFDateFormatterStandaloneMonthSymbols = "standaloneMonthSymbols",
    kCFDateFormatterShortStandaloneMonthSymbols = "shortStandaloneMonthSymbols",
    kCFDateFormatterVeryShortStandaloneMonthSymbols = "veryShortStandaloneMonthSymbols",
    kCFDateFormatterWeekdaySymbols = "weekdaySymbols",
    kCFDateFormatterShortWeekdaySymbols = "shortWeekdaySymbols",
    kCFDateFormatterVeryShortWeekdaySymbols = "veryShortWeekdaySymbols",
    kCFDateFormatterStandaloneWeekdaySymbols = "standaloneWeekdaySymbols",
    kCFDateFormatterShortStandaloneWeekdaySymbols = "shortStandaloneWeekdaySymbols",
    kCFDateFormatterVeryShortStandaloneWeekdaySymbols = "veryShortStandaloneWeekdaySymbols",
    kCFDateFormatterQuarterSymbols = "quarterSymbols",
    kCFDateFormatterShortQuarterSymbols = "shortQuarterSymbols",
    kCFDateFormatterStandaloneQuarterSymbols = "standaloneQuarterSymbols",
    kCFDateFormatterShortStandaloneQuarterSymbols = "shortStandaloneQuarterSymbols",
}

keys! {
    NUMBER_KEYS, [kCFNumberFormatterDefaultFormat, kCFNumberFormatterInfinitySymbol],
    kCFNumberFormatterCurrencyCode = "currencyCode",
    kCFNumberFormatterDecimalSeparator = "decimalSeparator",
    kCFNumberFormatterCurrencyDecimalSeparator = "currencyDecimalSeparator",
    kCFNumberFormatterAlwaysShowDecimalSeparator = "alwaysShowsDecimalSeparator",
    kCFNumberFormatterGroupingSeparator = "groupingSeparator",
    kCFNumberFormatterUseGroupingSeparator = "usesGroupingSeparator",
    kCFNumberFormatterPercentSymbol = "percentSymbol",
    kCFNumberFormatterZeroSymbol = "zeroSymbol",
    kCFNumberFormatterNaNSymbol = "notANumberSymbol",
    kCFNumberFormatterMinusSign = "minusSign",
    kCFNumberFormatterPlusSign = "plusSign",
    kCFNumberFormatterCurrencySymbol = "currencySymbol",
    kCFNumberFormatterExponentSymbol = "exponentSymbol",
    kCFNumberFormatterMinIntegerDigits = "minimumIntegerDigits",
    kCFNumberFormatterMaxIntegerDigits = "maximumIntegerDigits",
    kCFNumberFormatterMinFractionDigits = "minimumFractionDigits",
    kCFNumberFormatterMaxFractionDigits = "maximumFractionDigits",
    kCFNumberFormatterGroupingSize = "groupingSize",
    kCFNumberFormatterSecondaryGroupingSize = "secondaryGroupingSize",
    kCFNumberFormatterRoundingMode = "roundingMode",
    kCFNumberFormatterRoundingIncrement = "roundingIncrement",
    kCFNumberFormatterFormatWidth = "formatWidth",
    kCFNumberFormatterPaddingPosition = "paddingPosition",
    kCFNumberFormatterPaddingCharacter = "paddingCharacter",
    kCFNumberFormatterMultiplier = "multiplier",
    kCFNumberFormatterPositivePrefix = "positivePrefix",
    kCFNumberFormatterPositiveSuffix = "positiveSuffix",
    kCFNumberFormatterNegativePrefix = "negativePrefix",
    kCFNumberFormatterNegativeSuffix = "negativeSuffix",
    kCFNumberFormatterPerMillSymbol = "perMillSymbol",
    kCFNumberFormatterInternationalCurrencySymbol = "internationalCurrencySymbol",
    kCFNumberFormatterCurrencyGroupingSeparator = "currencyGroupingSeparator",
    kCFNumberFormatterIsLenient = "lenient",
    kCFNumberFormatterUseSignificantDigits = "usesSignificantDigits",
    kCFNumberFormatterMinSignificantDigits = "minimumSignificantDigits",
    kCFNumberFormatterMaxSignificantDigits = "maximumSignificantDigits",
    kCFNumberFormatterMinGroupingDigits = "minimumGroupingDigits",
}

fn property(table: &[(&str, &str)], key: &NSString) -> Option<Retained<NSString>> {
    let key = key.text();
    table
        .iter()
        .find(|(other, _)| *other == key)
        .map(|(_, name)| NSString::of(name))
}

/// A `BOOL` is given as a CFBoolean.
fn value_of(formatter: &NSFormatter, property: &NSString) -> Option<Id> {
    let value = formatter.valueForKey(Some(property))?;
    let flag = value
        .as_kind::<NSNumber>()
        .filter(|number| number.encoding() == c"c");
    Some(flag.map_or_else(
        || value.clone(),
        |flag| NSNumber::of(flag.boolValue()).cast(),
    ))
}

/// With no range, all of the text must be read.
fn read(
    range: Out<CFRange>,
    read: impl FnOnce(Out<Option<Id>>, Out<NSRange>) -> Result<()>,
) -> Option<Id> {
    autoreleasepool(|| {
        let (value, part) = (OutSlot::default(), OutSlot::default());
        match range.get() {
            Some(given) => {
                part.out().set(given.into());
                read(value.out(), part.out()).ok()?;
                range.set(part.get().into());
            }
            None => read(value.out(), Out::NONE).ok()?,
        }
        value.get()
    })
}

#[function]
fn CFDateFormatterCreate(
    _: Option<&CFAllocator>,
    locale: Option<&NSLocale>,
    date_style: CFIndex,
    time_style: CFIndex,
) -> Retained<NSDateFormatter> {
    let formatter = CFDateFormatter::CLASS.create_instance::<NSDateFormatter>();
    formatter.setLocale(Some(locale.unwrap_or(&NSLocale::systemLocale())));
    formatter.setDateStyle(NSDateFormatterStyle(date_style as usize));
    formatter.setTimeStyle(NSDateFormatterStyle(time_style as usize));
    formatter
}

#[function]
fn CFDateFormatterCreateISO8601Formatter(
    _: Option<&CFAllocator>,
    options: NSISO8601DateFormatOptions,
) -> Retained<NSDateFormatter> {
    let formatter = CFDateFormatterCreate(
        None,
        Some(&NSLocale::named(NSISO8601DateFormatOptions::LOCALE)),
        0,
        0,
    );
    formatter.setCalendar(
        NSCalendar::alloc()
            .initWithCalendarIdentifier(Some(ns!("iso8601")))
            .as_deref(),
    );
    formatter.setDateFormat(Some(&NSString::of(&options.pattern())));
    formatter
}

#[function]
fn CFDateFormatterCreateDateFormatFromTemplate(
    _: Option<&CFAllocator>,
    template: Option<&NSString>,
    options: CFOptionFlags,
    locale: Option<&NSLocale>,
) -> Option<Retained<NSString>> {
    NSDateFormatter::dateFormatFromTemplate_options_locale(template, options, locale)
}

#[function]
fn CFDateFormatterGetLocale(formatter: &NSDateFormatter) -> Retained<NSLocale> {
    formatter.locale()
}

#[function]
fn CFDateFormatterGetDateStyle(formatter: &NSDateFormatter) -> CFIndex {
    formatter.dateStyle().0 as CFIndex
}

#[function]
fn CFDateFormatterGetTimeStyle(formatter: &NSDateFormatter) -> CFIndex {
    formatter.timeStyle().0 as CFIndex
}

#[function]
fn CFDateFormatterGetFormat(formatter: &NSDateFormatter) -> Retained<NSString> {
    formatter.keep_format(formatter.dateFormat())
}

#[function]
fn CFDateFormatterSetFormat(formatter: &NSDateFormatter, format: Option<&NSString>) {
    formatter.setDateFormat(format);
}

#[function]
fn CFDateFormatterCreateStringWithDate(
    _: Option<&CFAllocator>,
    formatter: &NSDateFormatter,
    date: Option<&NSDate>,
) -> Option<Retained<NSString>> {
    formatter.stringFromDate(date)
}

#[function]
fn CFDateFormatterCreateStringWithAbsoluteTime(
    _: Option<&CFAllocator>,
    formatter: &NSDateFormatter,
    time: f64,
) -> Option<Retained<NSString>> {
    formatter.stringFromDate(Some(&NSDate::at(time)))
}

#[function]
fn CFDateFormatterCreateDateFromString(
    _: Option<&CFAllocator>,
    formatter: &NSDateFormatter,
    text: &NSString,
    range: Out<CFRange>,
) -> Option<Retained<NSDate>> {
    read(range, |date, range| {
        formatter.getObjectValue_forString_range_error(date, Some(text), range)
    })
    .map(Retained::cast)
}

#[function]
fn CFDateFormatterGetAbsoluteTimeFromString(
    formatter: &NSDateFormatter,
    text: &NSString,
    range: Out<CFRange>,
    time: Out<f64>,
) -> bool {
    CFDateFormatterCreateDateFromString(None, formatter, text, range)
        .inspect(|date| time.set(date.seconds()))
        .is_some()
}

#[function]
fn CFDateFormatterCopyProperty(formatter: &NSDateFormatter, key: &NSString) -> Option<Id> {
    if key.isEqual(Some(&kCFDateFormatterCalendarName)) {
        Some(formatter.calendar().calendarIdentifier().cast())
    } else if key.isEqual(Some(&kCFDateFormatterDefaultFormat)) {
        let plain = formatter.copy().cast::<NSDateFormatter>();
        plain.setDateFormat(None);
        Some(plain.dateFormat().cast())
    } else {
        value_of(formatter, &*property(DATE_KEYS, key)?)
    }
}

#[function]
fn CFDateFormatterSetProperty(
    formatter: &NSDateFormatter,
    key: &NSString,
    value: Option<&AnyObject>,
) {
    if let Some(name) = property(DATE_KEYS, key) {
        formatter.setValue_forKey(value, Some(&name));
    } else if key.isEqual(Some(&kCFDateFormatterCalendarName)) {
        let calendar = NSCalendar::alloc().initWithCalendarIdentifier(value.map(AnyObject::cast));
        formatter.setCalendar(
            calendar
                .inspect(|calendar| calendar.setLocale(Some(&formatter.locale())))
                .as_deref(),
        );
    }
}

#[function]
fn CFNumberFormatterCreate(
    _: Option<&CFAllocator>,
    locale: Option<&NSLocale>,
    style: CFIndex,
) -> Retained<NSNumberFormatter> {
    let formatter = CFNumberFormatter::new().cast::<NSNumberFormatter>();
    formatter.setLocale(Some(locale.unwrap_or(&NSLocale::systemLocale())));
    formatter.setNumberStyle(NSNumberFormatterStyle(style as usize));
    formatter
}

#[function]
fn CFNumberFormatterGetLocale(formatter: &NSNumberFormatter) -> Retained<NSLocale> {
    formatter.locale()
}

#[function]
fn CFNumberFormatterGetStyle(formatter: &NSNumberFormatter) -> CFIndex {
    formatter.numberStyle().0 as CFIndex
}

#[function]
fn CFNumberFormatterGetFormat(formatter: &NSNumberFormatter) -> Option<Retained<NSString>> {
    Some(formatter.keep_format(NSString::of(&formatter.pattern()?)))
}

#[function]
fn CFNumberFormatterSetFormat(formatter: &NSNumberFormatter, format: Option<&NSString>) {
    formatter.setNegativeFormat(None);
    formatter.setPositiveFormat(format);
}

#[function]
fn CFNumberFormatterCreateStringWithNumber(
    _: Option<&CFAllocator>,
    formatter: &NSNumberFormatter,
    number: Option<&NSNumber>,
) -> Option<Retained<NSString>> {
    formatter.stringFromNumber(number)
}

#[function]
unsafe fn CFNumberFormatterCreateStringWithValue(
    _: Option<&CFAllocator>,
    formatter: &NSNumberFormatter,
    kind: CFIndex,
    value: *const c_void,
) -> Option<Retained<NSString>> {
    // SAFETY: the caller's value is of that type.
    formatter.stringFromNumber(unsafe { CFNumberCreate(None, kind, value) }.as_deref())
}

#[function]
fn CFNumberFormatterCreateNumberFromString(
    _: Option<&CFAllocator>,
    formatter: &NSNumberFormatter,
    text: &NSString,
    range: Out<CFRange>,
    options: CFOptionFlags,
) -> Option<Retained<NSNumber>> {
    const INTEGERS_ONLY: CFOptionFlags = 1;
    let for_integers =
        (options & INTEGERS_ONLY != 0).then(|| formatter.copy().cast::<NSNumberFormatter>());
    let for_integers = for_integers.inspect(|formatter| formatter.setAllowsFloats(false));
    let formatter = for_integers.as_deref().unwrap_or(formatter);
    read(range, |number, range| {
        formatter.getObjectValue_forString_range_error(number, Some(text), range)
    })
    .map(Retained::cast)
}

#[function]
unsafe fn CFNumberFormatterGetValueFromString(
    formatter: &NSNumberFormatter,
    text: &NSString,
    range: Out<CFRange>,
    kind: CFIndex,
    place: *mut c_void,
) -> bool {
    const FLOATING_KINDS: [CFIndex; 5] = [5, 6, 12, 13, 16];
    let is_floating = FLOATING_KINDS.contains(&kind);
    let number = CFNumberFormatterCreateNumberFromString(
        None,
        formatter,
        text,
        range,
        (!is_floating).into(),
    );
    // SAFETY: the caller has room for that type.
    number.is_some_and(|number| unsafe { CFNumberGetValue(&number, kind, place) } || is_floating)
}

#[function]
fn CFNumberFormatterCopyProperty(formatter: &NSNumberFormatter, key: &NSString) -> Option<Id> {
    if key.isEqual(Some(&kCFNumberFormatterDefaultFormat)) {
        let plain = CFNumberFormatterCreate(
            None,
            Some(&formatter.locale()),
            CFNumberFormatterGetStyle(formatter),
        );
        CFNumberFormatterGetFormat(&plain).map(Retained::cast)
    } else if key.isEqual(Some(&kCFNumberFormatterInfinitySymbol)) {
        Some(
            NSString::of(
                formatter
                    .positiveInfinitySymbol()?
                    .text()
                    .trim_start_matches('+'),
            )
            .cast(),
        )
    } else {
        value_of(formatter, &*property(NUMBER_KEYS, key)?)
    }
}

#[function]
fn CFNumberFormatterSetProperty(
    formatter: &NSNumberFormatter,
    key: &NSString,
    value: Option<&AnyObject>,
) {
    if let Some(name) = property(NUMBER_KEYS, key) {
        formatter.setValue_forKey(value, Some(&name));
    } else if key.isEqual(Some(&kCFNumberFormatterInfinitySymbol)) {
        formatter.setPositiveInfinitySymbol(value.map(AnyObject::cast));
        formatter.setNegativeInfinitySymbol(value.map(|symbol| string!("-{symbol}")).as_deref());
    }
}

#[function]
fn CFNumberFormatterGetDecimalInfoForCurrencyCode(
    code: &NSString,
    fraction_digits: Out<i32>,
    rounding_increment: Out<f64>,
) -> bool {
    let Some((digits, increment)) = objrun_icu::locale::currency_precision(&code.text()) else {
        return false;
    };
    fraction_digits.set(digits);
    rounding_increment.set(increment);
    true
}
