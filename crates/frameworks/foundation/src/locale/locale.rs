//! NSLocale. Its primitives are `objectForKey:` and `displayNameForKey:value:`.
//!
//! A locale is immutable. Each value is worked out at its first use, with no lock held.

use std::sync::{Arc, OnceLock};

use objrun_icu::locale::{self as icu, Delimiter, Direction, Measurements, Named};
use objrun_icu::number_format::Text;

use super::identifier::Identifier;
use super::{array_of, calendar, number_formatter, preferences, published};
use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSLocale {
    names: OnceLock<Names>,
    values: [OnceLock<Option<Id>>; KEYS.len()],
}

struct Names {
    canonical: String,
    icu: Arc<str>,
}

enumeration! {
    pub struct NSLocaleLanguageDirection: usize {
        const UNKNOWN = 0;
    }
}

impl From<Option<Direction>> for NSLocaleLanguageDirection {
    fn from(direction: Option<Direction>) -> Self {
        direction.map_or(Self::UNKNOWN, |direction| Self(direction as usize + 1))
    }
}

/// Exports each key under Foundation's name and CoreFoundation's, and lists them in `KEYS`.
macro_rules! keys {
    ($($key:ident: $($name:ident),+ = $text:literal;)*) => {
        #[derive(Clone, Copy)]
        enum Key { $($key),* }
        const KEYS: &[(Key, &str)] = &[$((Key::$key, $text)),*];
        string_constants! { $($($name = $text),+),* }
    };
}

keys! {
    Identifier: NSLocaleIdentifier, kCFLocaleIdentifier = "kCFLocaleIdentifierKey";
    Language: NSLocaleLanguageCode, kCFLocaleLanguageCode, kCFLocaleLanguageCodeKey = "kCFLocaleLanguageCodeKey";
    Country: NSLocaleCountryCode, kCFLocaleCountryCode, kCFLocaleCountryCodeKey = "kCFLocaleCountryCodeKey";
    Script: NSLocaleScriptCode, kCFLocaleScriptCode = "kCFLocaleScriptCodeKey";
    Variant: NSLocaleVariantCode, kCFLocaleVariantCode = "kCFLocaleVariantCodeKey";
    Exemplars: NSLocaleExemplarCharacterSet, kCFLocaleExemplarCharacterSet = "kCFLocaleExemplarCharacterSetKey";
    CalendarIdentifier: kCFLocaleCalendarIdentifier = "calendar";
    Calendar: NSLocaleCalendar, kCFLocaleCalendar = "kCFLocaleCalendarKey";
    Collation: NSLocaleCollationIdentifier, kCFLocaleCollationIdentifier = "collation";
    IsMetric: NSLocaleUsesMetricSystem, kCFLocaleUsesMetricSystem = "kCFLocaleUsesMetricSystemKey";
    Measurements: NSLocaleMeasurementSystem, kCFLocaleMeasurementSystem = "kCFLocaleMeasurementSystemKey";
    DecimalSeparator: NSLocaleDecimalSeparator, kCFLocaleDecimalSeparator = "kCFLocaleDecimalSeparatorKey";
    GroupingSeparator: NSLocaleGroupingSeparator, kCFLocaleGroupingSeparator = "kCFLocaleGroupingSeparatorKey";
    CurrencySymbol: NSLocaleCurrencySymbol, kCFLocaleCurrencySymbol = "kCFLocaleCurrencySymbolKey";
    Currency: NSLocaleCurrencyCode, kCFLocaleCurrencyCode = "currency";
    Collator: NSLocaleCollatorIdentifier, kCFLocaleCollatorIdentifier = "kCFLocaleCollatorIdentifierKey";
    QuotationStart: NSLocaleQuotationBeginDelimiterKey, kCFLocaleQuotationBeginDelimiterKey = "kCFLocaleQuotationBeginDelimiterKey";
    QuotationEnd: NSLocaleQuotationEndDelimiterKey, kCFLocaleQuotationEndDelimiterKey = "kCFLocaleQuotationEndDelimiterKey";
    AlternateQuotationStart: NSLocaleAlternateQuotationBeginDelimiterKey, kCFLocaleAlternateQuotationBeginDelimiterKey = "kCFLocaleAlternateQuotationBeginDelimiterKey";
    AlternateQuotationEnd: NSLocaleAlternateQuotationEndDelimiterKey, kCFLocaleAlternateQuotationEndDelimiterKey = "kCFLocaleAlternateQuotationEndDelimiterKey";
}

string_constants! {
    NSCurrentLocaleDidChangeNotification = "kCFLocaleCurrentLocaleDidChangeNotification",
    kCFLocaleCurrentLocaleDidChangeNotification,
}

impl Key {
    fn named(name: &NSString) -> Option<Self> {
        let name = name.text();
        KEYS.iter()
            .find(|(_, text)| *text == name)
            .map(|(key, _)| *key)
    }
}

impl NSLocale {
    pub fn named(identifier: &str) -> Retained<Self> {
        let locale = Self::CLASS.create_instance::<Self>();
        locale.name(identifier);
        locale
    }

    fn name(&self, identifier: &str) {
        let identifier = Identifier::parse(identifier);
        _ = self.ivars().names.set(Names {
            canonical: identifier.canonical(),
            icu: identifier.for_icu().into(),
        });
    }

    /// Its identifier, for passing to ICU.
    pub fn icu_name(&self) -> Arc<str> {
        match self
            .exactly::<Self>()
            .and_then(|locale| locale.ivars().names.get())
        {
            Some(names) => names.icu.clone(),
            None => Identifier::parse(&self.localeIdentifier().text())
                .for_icu()
                .into(),
        }
    }

    /// That of the locale, or of the current one.
    pub fn icu_name_of(locale: Option<&Self>) -> Arc<str> {
        locale.map_or_else(|| Self::currentLocale().icu_name(), Self::icu_name)
    }

    /// A value that the locale keeps, or else that the pool does.
    pub(crate) fn lent_value(&self, name: &NSString) -> Option<&AnyObject> {
        match Key::named(name)
            .filter(|key| !matches!(key, Key::Calendar) && self.exactly::<Self>().is_some())
        {
            Some(key) => self.kept_value(key),
            None => self.objectForKey(Some(name)).map(Retained::autorelease),
        }
    }

    fn kept_value(&self, key: Key) -> Option<&AnyObject> {
        published(&self.ivars().values[key as usize], || self.work_out(key)).as_deref()
    }

    fn work_out(&self, key: Key) -> Option<Id> {
        let Names {
            canonical,
            icu: name,
        } = self.ivars().names.get()?;
        let parts = || Identifier::parse(name);
        let symbol = |which| number_formatter::symbol(name, which);
        let delimiter = |which| icu::delimiter(name, which).ok();
        let text = match key {
            Key::Identifier | Key::Collator => return Some(NSString::of(canonical).cast()),
            Key::Language => Some(parts().language),
            Key::Country => Some(parts().region),
            Key::Script => Some(parts().script),
            Key::Variant => Some(parts().variant),
            Key::Exemplars => {
                let letters = NSString::of(&icu::exemplar_characters(name).ok()?);
                return Some(
                    NSCharacterSet::characterSetWithCharactersInString(
                        NSCharacterSet::CLASS,
                        &letters,
                    )
                    .cast(),
                );
            }
            Key::CalendarIdentifier => Some(calendar::Kind::of_locale(name).name().into()),
            Key::Calendar => return Some(NSCalendar::of_locale(self).cast()),
            Key::Collation => parts()
                .keywords
                .remove("collation")
                .or(Some("standard".into())),
            Key::IsMetric => {
                return Some(
                    NSNumber::of(icu::measurements(name) != Measurements::UnitedStates).cast(),
                );
            }
            Key::Measurements => {
                Some(["Metric", "U.S.", "U.K."][icu::measurements(name) as usize].into())
            }
            Key::DecimalSeparator => symbol(Text::DecimalSeparator),
            Key::GroupingSeparator => symbol(Text::GroupingSeparator),
            Key::CurrencySymbol => symbol(Text::Currency),
            Key::Currency => icu::currency(name),
            Key::QuotationStart => delimiter(Delimiter::QuotationStart),
            Key::QuotationEnd => delimiter(Delimiter::QuotationEnd),
            Key::AlternateQuotationStart => delimiter(Delimiter::AlternateQuotationStart),
            Key::AlternateQuotationEnd => delimiter(Delimiter::AlternateQuotationEnd),
        };
        text.filter(|text| !text.is_empty())
            .map(|text| NSString::of(&text).cast())
    }
}

/// The properties that are only another way to ask a primitive.
macro_rules! conveniences {
    (values { $($getter:ident = $key:ident,)* } names { $($namer:ident = $named:ident,)* }) => {
        #[methods]
        impl NSLocale {
            $(pub fn $getter(&self) -> Option<Retained<NSString>> {
                self.objectForKey(Some(&$key)).map(Retained::cast)
            })*
            $(fn $namer(&self, code: Option<&AnyObject>) -> Option<Retained<NSString>> {
                self.displayNameForKey_value(&$named, code)
            })*
        }
    };
}

conveniences! {
    values {
        languageCode = NSLocaleLanguageCode,
        countryCode = NSLocaleCountryCode,
        scriptCode = NSLocaleScriptCode,
        variantCode = NSLocaleVariantCode,
        calendarIdentifier = kCFLocaleCalendarIdentifier,
        collationIdentifier = NSLocaleCollationIdentifier,
        collatorIdentifier = NSLocaleCollatorIdentifier,
        decimalSeparator = NSLocaleDecimalSeparator,
        groupingSeparator = NSLocaleGroupingSeparator,
        currencySymbol = NSLocaleCurrencySymbol,
        currencyCode = NSLocaleCurrencyCode,
        quotationBeginDelimiter = NSLocaleQuotationBeginDelimiterKey,
        quotationEndDelimiter = NSLocaleQuotationEndDelimiterKey,
        alternateQuotationBeginDelimiter = NSLocaleAlternateQuotationBeginDelimiterKey,
        alternateQuotationEndDelimiter = NSLocaleAlternateQuotationEndDelimiterKey,
    }
    names {
        localizedStringForLocaleIdentifier = NSLocaleIdentifier,
        localizedStringForLanguageCode = NSLocaleLanguageCode,
        localizedStringForCountryCode = NSLocaleCountryCode,
        localizedStringForScriptCode = NSLocaleScriptCode,
        localizedStringForVariantCode = NSLocaleVariantCode,
        localizedStringForCalendarIdentifier = kCFLocaleCalendarIdentifier,
        localizedStringForCollationIdentifier = NSLocaleCollationIdentifier,
        localizedStringForCollatorIdentifier = NSLocaleCollatorIdentifier,
        localizedStringForCurrencyCode = NSLocaleCurrencyCode,
    }
}

#[methods]
impl NSLocale {
    pub fn currentLocale() -> Retained<NSLocale> {
        static CURRENT: OnceLock<Retained<NSLocale>> = OnceLock::new();
        published(&CURRENT, || Self::named(&preferences::locale())).clone()
    }

    /// Nothing changes the current locale while a program runs.
    fn autoupdatingCurrentLocale() -> Retained<NSLocale> {
        Self::currentLocale()
    }

    pub fn systemLocale() -> Retained<NSLocale> {
        static SYSTEM: OnceLock<Retained<NSLocale>> = OnceLock::new();
        published(&SYSTEM, || Self::named("")).clone()
    }

    pub fn localeWithLocaleIdentifier(
        class: Class,
        identifier: Option<&NSString>,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithLocaleIdentifier(identifier)
    }

    pub fn initWithLocaleIdentifier(&self, identifier: Option<&NSString>) -> Retained<Self> {
        self.name(&identifier.map(NSString::text).unwrap_or_default());
        self.retained()
    }

    pub fn objectForKey(&self, key: Option<&NSString>) -> Option<Id> {
        match Key::named(key?)? {
            // It is mutable, and refers to this locale.
            Key::Calendar => self.work_out(Key::Calendar),
            key => self.kept_value(key).map(AnyObject::retained),
        }
    }

    pub fn displayNameForKey_value(
        &self,
        key: &NSString,
        value: Option<&AnyObject>,
    ) -> Option<Retained<NSString>> {
        let (code, locale) = (value?.as_kind::<NSString>()?.text(), self.icu_name());
        let name = |what, code: &str| icu::display_name(&locale, what, code);
        let name = match Key::named(key)? {
            Key::Identifier | Key::Collator => {
                name(Named::Locale, &Identifier::parse(&code).for_icu())
            }
            Key::Language => name(Named::Language, &Identifier::parse(&code).language),
            Key::Country => name(Named::Region, &code.to_ascii_uppercase()),
            Key::Script => name(Named::Script, &code),
            Key::Variant => name(Named::Variant, &code),
            Key::CalendarIdentifier | Key::Calendar => name(Named::Keyword(c"calendar"), &code),
            Key::Collation => name(Named::Keyword(c"collation"), &code),
            Key::Currency => icu::currency_name(&locale, &code),
            Key::CurrencySymbol => icu::currency_symbol(&locale, &code),
            _ => None,
        };
        name.map(|name| NSString::of(&name))
    }

    pub fn localeIdentifier(&self) -> Retained<NSString> {
        (self.objectForKey(Some(&NSLocaleIdentifier)))
            .map_or_else(|| ns!("").retained(), Retained::cast)
    }

    fn languageIdentifier(&self) -> Retained<NSString> {
        let identifier = Identifier {
            variant: String::new(),
            ..Identifier::parse(&self.icu_name())
        };
        NSString::of(&identifier.language_tag())
    }

    /// The `rg` keyword, such as `gbzzzz`, overrides the country.
    fn regionCode(&self) -> Option<Retained<NSString>> {
        let keywords = Identifier::parse(&self.icu_name()).keywords;
        let region = keywords.get("rg").and_then(|region| region.get(..2));
        region
            .map(|region| NSString::of(&region.to_ascii_uppercase()))
            .or_else(|| self.countryCode())
    }

    fn exemplarCharacterSet(&self) -> Option<Id> {
        self.objectForKey(Some(&NSLocaleExemplarCharacterSet))
    }

    fn usesMetricSystem(&self) -> bool {
        (self.objectForKey(Some(&NSLocaleUsesMetricSystem)))
            .is_some_and(|value| value.cast::<NSNumber>().boolValue())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let other = other.and_then(AnyObject::as_kind::<Self>);
        other.is_some_and(|other| {
            self.localeIdentifier()
                .isEqual(Some(&other.localeIdentifier()))
        })
    }

    fn hash(&self) -> usize {
        self.localeIdentifier().hash()
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }
}

#[methods]
impl NSLocale {
    pub fn availableLocaleIdentifiers() -> Retained<NSArray> {
        array_of(icu::available())
    }

    pub fn ISOLanguageCodes() -> Retained<NSArray> {
        array_of(icu::languages())
    }

    pub fn ISOCountryCodes() -> Retained<NSArray> {
        array_of(icu::countries())
    }

    pub fn ISOCurrencyCodes() -> Retained<NSArray> {
        currencies(false)
    }

    pub fn commonISOCurrencyCodes() -> Retained<NSArray> {
        currencies(true)
    }

    pub fn preferredLanguages() -> Retained<NSArray> {
        array_of(preferences::languages())
    }

    pub fn componentsFromLocaleIdentifier(identifier: &NSString) -> Retained<NSDictionary> {
        let mut parts = Identifier::parse(&identifier.text());
        let keywords = std::mem::take(&mut parts.keywords)
            .into_iter()
            .map(|(key, value)| (NSString::of(&key).cast(), value));
        let named = named_parts(&mut parts).map(|(key, part)| (key.to_id(), std::mem::take(part)));
        let present = named
            .into_iter()
            .chain(keywords)
            .filter(|(_, value)| !value.is_empty());
        NSDictionary::of(present.map(|(key, value)| (key, NSString::of(&value).cast())))
    }

    pub fn localeIdentifierFromComponents(components: &NSDictionary) -> Retained<NSString> {
        let mut parts = Identifier::default();
        for (key, value) in components.iter() {
            if let Some(calendar) = value.as_kind::<NSCalendar>() {
                parts.set("calendar", &calendar.calendarIdentifier().text());
            } else if let Some((_, part)) = named_parts(&mut parts)
                .into_iter()
                .find(|(name, _)| key.isEqual(Some(name)))
            {
                *part = value.to_string();
            } else {
                parts.set(&key.to_string(), &value.to_string());
            }
        }
        NSString::of(&parts.for_icu())
    }

    pub fn canonicalLocaleIdentifierFromString(text: &NSString) -> Retained<NSString> {
        NSString::of(&Identifier::parse(&text.text()).canonical())
    }

    pub fn canonicalLanguageIdentifierFromString(text: &NSString) -> Retained<NSString> {
        let mut parts = Identifier::parse(&text.text());
        if parts.language == "zh"
            && parts.script.is_empty()
            && matches!(&*parts.region, "CN" | "TW")
        {
            parts.script = if std::mem::take(&mut parts.region) == "CN" {
                "Hans"
            } else {
                "Hant"
            }
            .into();
        }
        NSString::of(&parts.language_tag())
    }

    pub fn localeIdentifierFromWindowsLocaleCode(code: u32) -> Option<Retained<NSString>> {
        Some(NSString::of(&icu::from_windows_code(code).ok()?))
    }

    pub fn windowsLocaleCodeFromLocaleIdentifier(identifier: &NSString) -> u32 {
        icu::windows_code(&Identifier::parse(&identifier.text()).for_icu())
    }

    pub fn characterDirectionForLanguage(language: &NSString) -> NSLocaleLanguageDirection {
        icu::character_direction(&language.text()).into()
    }

    pub fn lineDirectionForLanguage(language: &NSString) -> NSLocaleLanguageDirection {
        icu::line_direction(&language.text()).into()
    }
}

fn currencies(only_common: bool) -> Retained<NSArray> {
    array_of(icu::currencies(only_common).unwrap_or_default())
}

fn named_parts(parts: &mut Identifier) -> [(&'static NSString, &mut String); 4] {
    [
        (&NSLocaleLanguageCode, &mut parts.language),
        (&NSLocaleScriptCode, &mut parts.script),
        (&NSLocaleCountryCode, &mut parts.region),
        (&NSLocaleVariantCode, &mut parts.variant),
    ]
}
