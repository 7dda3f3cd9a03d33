//! CFLocale. Its keys are with NSLocale's.

use crate::prelude::*;

cf_type!(CFLocaleGetTypeID for NSLocale);

#[function]
fn CFLocaleGetSystem() -> Retained<NSLocale> {
    NSLocale::systemLocale()
}

#[function]
fn CFLocaleCopyCurrent() -> Retained<NSLocale> {
    NSLocale::currentLocale()
}

#[function]
fn CFLocaleCreate(_: Option<&CFAllocator>, identifier: Option<&NSString>) -> Retained<NSLocale> {
    NSLocale::alloc().initWithLocaleIdentifier(identifier)
}

#[function]
fn CFLocaleCreateCopy(_: Option<&CFAllocator>, locale: &NSLocale) -> Id {
    locale.copy()
}

#[function]
fn CFLocaleGetIdentifier(locale: &NSLocale) -> Option<&AnyObject> {
    locale.lent_value(&NSLocaleIdentifier)
}

#[function]
fn CFLocaleGetValue<'a>(locale: &'a NSLocale, key: Option<&NSString>) -> Option<&'a AnyObject> {
    locale.lent_value(key?)
}

#[function]
fn CFLocaleCopyDisplayNameForPropertyValue(
    locale: &NSLocale,
    key: &NSString,
    value: Option<&AnyObject>,
) -> Option<Retained<NSString>> {
    locale.displayNameForKey_value(key, value)
}

#[function]
fn CFLocaleCopyAvailableLocaleIdentifiers() -> Retained<NSArray> {
    NSLocale::availableLocaleIdentifiers()
}

#[function]
fn CFLocaleCopyISOLanguageCodes() -> Retained<NSArray> {
    NSLocale::ISOLanguageCodes()
}

#[function]
fn CFLocaleCopyISOCountryCodes() -> Retained<NSArray> {
    NSLocale::ISOCountryCodes()
}

#[function]
fn CFLocaleCopyISOCurrencyCodes() -> Retained<NSArray> {
    NSLocale::ISOCurrencyCodes()
}

#[function]
fn CFLocaleCopyCommonISOCurrencyCodes() -> Retained<NSArray> {
    NSLocale::commonISOCurrencyCodes()
}

#[function]
fn CFLocaleCopyPreferredLanguages() -> Retained<NSArray> {
    NSLocale::preferredLanguages()
}

#[function]
fn CFLocaleCreateCanonicalLanguageIdentifierFromString(
    _: Option<&CFAllocator>,
    text: &NSString,
) -> Retained<NSString> {
    NSLocale::canonicalLanguageIdentifierFromString(text)
}

#[function]
fn CFLocaleCreateCanonicalLocaleIdentifierFromString(
    _: Option<&CFAllocator>,
    text: &NSString,
) -> Retained<NSString> {
    NSLocale::canonicalLocaleIdentifierFromString(text)
}

#[function]
fn CFLocaleCreateComponentsFromLocaleIdentifier(
    _: Option<&CFAllocator>,
    identifier: &NSString,
) -> Retained<NSDictionary> {
    NSLocale::componentsFromLocaleIdentifier(identifier)
}

#[function]
fn CFLocaleCreateLocaleIdentifierFromComponents(
    _: Option<&CFAllocator>,
    components: &NSDictionary,
) -> Retained<NSString> {
    NSLocale::localeIdentifierFromComponents(components)
}

#[function]
fn CFLocaleCreateLocaleIdentifierFromWindowsLocaleCode(
    _: Option<&CFAllocator>,
    code: u32,
) -> Option<Retained<NSString>> {
    NSLocale::localeIdentifierFromWindowsLocaleCode(code)
}

#[function]
fn CFLocaleGetWindowsLocaleCodeFromLocaleIdentifier(identifier: &NSString) -> u32 {
    NSLocale::windowsLocaleCodeFromLocaleIdentifier(identifier)
}

#[function]
fn CFLocaleGetLanguageCharacterDirection(language: &NSString) -> CFIndex {
    NSLocale::characterDirectionForLanguage(language).0 as CFIndex
}

#[function]
fn CFLocaleGetLanguageLineDirection(language: &NSString) -> CFIndex {
    NSLocale::lineDirectionForLanguage(language).0 as CFIndex
}
