//! CFTimeZone.

use crate::prelude::*;

cf_type!(CFTimeZoneGetTypeID for NSTimeZone);

#[function]
fn CFTimeZoneCopySystem() -> Retained<NSTimeZone> {
    NSTimeZone::systemTimeZone()
}

#[function]
fn CFTimeZoneResetSystem() {
    NSTimeZone::resetSystemTimeZone();
}

#[function]
fn CFTimeZoneCopyDefault() -> Retained<NSTimeZone> {
    NSTimeZone::defaultTimeZone()
}

#[function]
fn CFTimeZoneSetDefault(zone: Option<&NSTimeZone>) {
    NSTimeZone::setDefaultTimeZone(zone);
}

#[function]
fn CFTimeZoneCopyKnownNames() -> Retained<NSArray> {
    NSTimeZone::knownTimeZoneNames()
}

#[function]
fn CFTimeZoneCopyAbbreviationDictionary() -> Retained<NSDictionary> {
    NSTimeZone::abbreviationDictionary()
}

#[function]
fn CFTimeZoneSetAbbreviationDictionary(abbreviations: Option<&NSDictionary>) {
    NSTimeZone::setAbbreviationDictionary(abbreviations);
}

#[function]
fn CFTimeZoneCreate(
    _: Option<&CFAllocator>,
    name: Option<&NSString>,
    data: Option<&NSData>,
) -> Option<Retained<NSTimeZone>> {
    NSTimeZone::alloc().initWithName_data(name, data)
}

#[function]
fn CFTimeZoneCreateWithTimeIntervalFromGMT(
    _: Option<&CFAllocator>,
    offset: f64,
) -> Option<Retained<NSTimeZone>> {
    NSTimeZone::timeZoneForSecondsFromGMT(offset as isize)
}

#[function]
fn CFTimeZoneCreateWithName(
    _: Option<&CFAllocator>,
    name: &NSString,
    tries_abbreviations: bool,
) -> Option<Retained<NSTimeZone>> {
    match tries_abbreviations {
        true => NSTimeZone::alloc().initWithName(Some(name)),
        false => NSTimeZone::with_exact_name(name),
    }
}

#[function]
fn CFTimeZoneGetName(zone: &NSTimeZone) -> Retained<NSString> {
    zone.name()
}

#[function]
fn CFTimeZoneGetData(zone: &NSTimeZone) -> Option<Retained<NSData>> {
    zone.data()
}

#[function]
fn CFTimeZoneGetSecondsFromGMT(zone: &NSTimeZone, time: f64) -> f64 {
    zone.secondsFromGMTForDate(Some(&NSDate::at(time))) as f64
}

#[function]
fn CFTimeZoneCopyAbbreviation(zone: &NSTimeZone, time: f64) -> Option<Retained<NSString>> {
    zone.abbreviationForDate(Some(&NSDate::at(time)))
}

#[function]
fn CFTimeZoneIsDaylightSavingTime(zone: &NSTimeZone, time: f64) -> bool {
    zone.isDaylightSavingTimeForDate(Some(&NSDate::at(time)))
}

#[function]
fn CFTimeZoneGetDaylightSavingTimeOffset(zone: &NSTimeZone, time: f64) -> f64 {
    zone.daylightSavingTimeOffsetForDate(Some(&NSDate::at(time)))
}

#[function]
fn CFTimeZoneGetNextDaylightSavingTimeTransition(zone: &NSTimeZone, time: f64) -> f64 {
    zone.nextDaylightSavingTimeTransitionAfterDate(Some(&NSDate::at(time)))
        .map_or(0.0, |date| date.seconds())
}

#[function]
fn CFTimeZoneCopyLocalizedName(
    zone: &NSTimeZone,
    style: NSTimeZoneNameStyle,
    locale: Option<&NSLocale>,
) -> Option<Retained<NSString>> {
    zone.localizedName_locale(style, locale)
}
