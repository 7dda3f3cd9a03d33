//! NSTimeZone. Its primitives are `name`, `data`, and the five methods that take a date.
//!
//! A zone is immutable. The system's, the default and the abbreviations are each an atomic property.

mod host;
pub(super) mod rules;

use std::sync::OnceLock;

use objrun_icu::calendar::{self as icu, ZoneName};

use self::rules::Rules;
use super::{array_of, date_formatter, published};
use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSTimeZone;

#[class(NSTimeZone, name = "__NSTimeZone")]
struct ConcreteZone {
    #[default(Rules::GMT)]
    rules: Rules,
    name: OnceLock<Retained<NSString>>,
    data: OnceLock<Option<Retained<NSData>>>,
}

/// It is whatever the default zone is at the time.
#[class(NSTimeZone, name = "__NSLocalTimeZone", uncounted)]
struct LocalZone;

enumeration! {
    pub struct NSTimeZoneNameStyle: isize {
        const STANDARD = 0;
        const SHORT_STANDARD = 1;
        const DAYLIGHT_SAVING = 2;
        const SHORT_DAYLIGHT_SAVING = 3;
        const GENERIC = 4;
        const SHORT_GENERIC = 5;
    }
}

string_constants! {
    NSSystemTimeZoneDidChangeNotification = "kCFTimeZoneSystemTimeZoneDidChangeNotification",
    kCFTimeZoneSystemTimeZoneDidChangeNotification,
}

static SYSTEM: Property<Option<Retained<NSTimeZone>>> = Property::new(None);
static DEFAULT: Property<Option<Retained<NSTimeZone>>> = Property::new(None);
static ABBREVIATIONS: Property<Option<Retained<NSDictionary>>> = Property::new(None);

impl NSTimeZone {
    pub(crate) fn of(rules: Rules) -> Retained<Self> {
        ConcreteZone::with(ConcreteZoneIvars {
            rules,
            ..Default::default()
        })
        .cast()
    }

    /// A program's own kind of zone is known by its name, or else by its present offset.
    pub(crate) fn rules(&self) -> Rules {
        if let Some(zone) = self.exactly::<ConcreteZone>() {
            zone.ivars().rules
        } else if self.exactly::<LocalZone>().is_some() {
            Self::defaultTimeZone().rules()
        } else {
            let by_offset = || Rules::with_offset(self.secondsFromGMT() as i64);
            Rules::named(&self.name().text())
                .or_else(by_offset)
                .unwrap_or(Rules::GMT)
        }
    }

    /// Those of the zone, or of the default one.
    pub(crate) fn rules_of(zone: Option<&Self>) -> Rules {
        zone.map_or_else(|| Self::defaultTimeZone().rules(), Self::rules)
    }

    /// Abbreviations are not tried.
    pub(crate) fn with_exact_name(name: &NSString) -> Option<Retained<Self>> {
        Rules::named(&name.text()).map(Self::of)
    }

    fn rules_for_abbreviation(abbreviation: &NSString) -> Option<Rules> {
        Rules::named(
            &Self::abbreviationDictionary()
                .objectForKey(Some(abbreviation))?
                .to_string(),
        )
    }
}

fn now() -> Retained<NSDate> {
    NSDate::at(NSDate::current_seconds())
}

#[methods]
impl NSTimeZone {
    pub fn name(&self) -> Retained<NSString>;
    pub fn data(&self) -> Option<Retained<NSData>>;
    pub fn secondsFromGMTForDate(&self, date: Option<&NSDate>) -> isize;
    pub fn abbreviationForDate(&self, date: Option<&NSDate>) -> Option<Retained<NSString>>;
    pub fn isDaylightSavingTimeForDate(&self, date: Option<&NSDate>) -> bool;
    pub fn daylightSavingTimeOffsetForDate(&self, date: Option<&NSDate>) -> f64;
    pub fn nextDaylightSavingTimeTransitionAfterDate(
        &self,
        date: Option<&NSDate>,
    ) -> Option<Retained<NSDate>>;

    pub fn timeZoneWithName(class: Class, name: Option<&NSString>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithName(Some(name?))
    }

    pub fn timeZoneWithName_data(
        class: Class,
        name: Option<&NSString>,
        data: Option<&NSData>,
    ) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithName_data(name, data)
    }

    pub fn initWithName(&self, name: Option<&NSString>) -> Option<Retained<Self>> {
        self.initWithName_data(name, None)
    }

    /// As on a Mac, the name alone decides the rules.
    pub fn initWithName_data(
        &self,
        name: Option<&NSString>,
        data: Option<&NSData>,
    ) -> Option<Retained<Self>> {
        if self.real_class() != Self::CLASS && self.real_class() != ConcreteZone::CLASS {
            return Some(self.retained());
        }
        let zone =
            Self::of(Rules::named(&name?.text()).or_else(|| Self::rules_for_abbreviation(name?))?);
        if let Some(data) = data {
            _ = zone
                .as_any()
                .cast::<ConcreteZone>()
                .ivars()
                .data
                .set(Some(data.copy().cast()));
        }
        Some(zone)
    }

    pub fn timeZoneForSecondsFromGMT(seconds: isize) -> Option<Retained<Self>> {
        Rules::with_offset(seconds as i64).map(Self::of)
    }

    pub fn timeZoneWithAbbreviation(abbreviation: Option<&NSString>) -> Option<Retained<Self>> {
        let text = abbreviation?.text();
        let by_offset =
            || (text.starts_with("GMT") || text.starts_with("UTC")).then(|| Rules::named(&text))?;
        Self::rules_for_abbreviation(abbreviation?)
            .or_else(by_offset)
            .map(Self::of)
    }

    pub fn systemTimeZone() -> Retained<NSTimeZone> {
        SYSTEM.get().unwrap_or_else(|| {
            let zone = Self::of(host::zone());
            SYSTEM.set(Some(zone.clone()));
            zone
        })
    }

    pub fn resetSystemTimeZone() {
        if let Some(old) = SYSTEM.replace(None)
            && old.rules() != Self::systemTimeZone().rules()
        {
            NSNotificationCenter::defaultCenter().postNotificationName_object(
                Some(&NSSystemTimeZoneDidChangeNotification),
                Some(&old),
            );
        }
    }

    pub fn defaultTimeZone() -> Retained<NSTimeZone> {
        DEFAULT.get().unwrap_or_else(Self::systemTimeZone)
    }

    pub fn setDefaultTimeZone(zone: Option<&NSTimeZone>) {
        // The local zone is the default one already, and would refer to itself.
        if zone.is_none_or(|zone| zone.exactly::<LocalZone>().is_none()) {
            DEFAULT.set(zone.map(ObjectType::retained));
        }
    }

    pub fn localTimeZone() -> &'static NSTimeZone {
        static LOCAL: Permanent<LocalZone> = Permanent::new(LocalZoneIvars {});
        LOCAL.get()
    }

    pub fn knownTimeZoneNames() -> Retained<NSArray> {
        static NAMES: OnceLock<Retained<NSArray>> = OnceLock::new();
        published(&NAMES, || array_of(host::names())).clone()
    }

    pub fn abbreviationDictionary() -> Retained<NSDictionary> {
        static USUAL: OnceLock<Retained<NSDictionary>> = OnceLock::new();
        let pair =
            |(key, name): &(&str, &str)| (NSString::of(key).cast(), NSString::of(name).cast());
        let usual = || {
            published(&USUAL, || {
                NSDictionary::of(host::ABBREVIATIONS.iter().map(pair))
            })
            .clone()
        };
        ABBREVIATIONS.get().unwrap_or_else(usual)
    }

    pub fn setAbbreviationDictionary(abbreviations: Option<&NSDictionary>) {
        ABBREVIATIONS.set(abbreviations.map(|abbreviations| abbreviations.copy().cast()));
    }

    fn timeZoneDataVersion() -> Retained<NSString> {
        NSString::of(&icu::zone_data_version().unwrap_or_default())
    }

    pub fn secondsFromGMT(&self) -> isize {
        self.secondsFromGMTForDate(Some(&now()))
    }

    pub fn abbreviation(&self) -> Option<Retained<NSString>> {
        self.abbreviationForDate(Some(&now()))
    }

    pub fn isDaylightSavingTime(&self) -> bool {
        self.isDaylightSavingTimeForDate(Some(&now()))
    }

    fn daylightSavingTimeOffset(&self) -> f64 {
        self.daylightSavingTimeOffsetForDate(Some(&now()))
    }

    fn nextDaylightSavingTimeTransition(&self) -> Option<Retained<NSDate>> {
        self.nextDaylightSavingTimeTransitionAfterDate(Some(&now()))
    }

    pub fn localizedName_locale(
        &self,
        style: NSTimeZoneNameStyle,
        locale: Option<&NSLocale>,
    ) -> Option<Retained<NSString>> {
        let (rules, locale) = (self.rules(), NSLocale::icu_name_of(locale));
        let specific = |style| {
            icu::Calendar::open(&rules.name(), &locale)
                .and_then(|zone| zone.zone_name(style, &locale))
                .ok()
        };
        let generic =
            |pattern| date_formatter::text_of(NSDate::current_seconds(), pattern, &locale, rules);
        let name = match style {
            NSTimeZoneNameStyle::STANDARD => specific(ZoneName::Standard),
            NSTimeZoneNameStyle::SHORT_STANDARD => specific(ZoneName::ShortStandard),
            NSTimeZoneNameStyle::DAYLIGHT_SAVING => specific(ZoneName::Daylight),
            NSTimeZoneNameStyle::SHORT_DAYLIGHT_SAVING => specific(ZoneName::ShortDaylight),
            NSTimeZoneNameStyle::GENERIC => generic("vvvv"),
            NSTimeZoneNameStyle::SHORT_GENERIC => generic("v"),
            _ => None,
        };
        name.map(|name| NSString::of(&name))
    }

    pub fn isEqualToTimeZone(&self, other: Option<&NSTimeZone>) -> bool {
        other.is_some_and(|other| self.name().isEqual(Some(&other.name())))
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToTimeZone(other.and_then(AnyObject::as_kind))
    }

    fn hash(&self) -> usize {
        self.name().hash()
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn description(&self) -> Retained<NSString> {
        let abbreviation = self
            .abbreviation()
            .map_or("(null)".into(), |text| text.to_string());
        let daylight = if self.isDaylightSavingTime() {
            " (Daylight)"
        } else {
            ""
        };
        string!(
            "{} ({abbreviation}) offset {}{daylight}",
            self.name(),
            self.secondsFromGMT()
        )
    }
}

impl ConcreteZone {
    fn period_at(&self, date: Option<&NSDate>) -> rules::Period {
        self.ivars()
            .rules
            .period_at(date.map_or(0.0, NSDate::seconds))
    }
}

#[methods]
impl ConcreteZone {
    fn name(&self) -> Retained<NSString> {
        published(&self.ivars().name, || {
            NSString::of(&self.ivars().rules.name())
        })
        .clone()
    }

    fn data(&self) -> Option<&NSData> {
        published(&self.ivars().data, || {
            host::file(self.ivars().rules).map(NSData::from_vec)
        })
        .as_deref()
    }

    fn secondsFromGMTForDate(&self, date: Option<&NSDate>) -> isize {
        self.period_at(date).offset as isize
    }

    fn abbreviationForDate(&self, date: Option<&NSDate>) -> Option<Retained<NSString>> {
        match self.ivars().rules {
            Rules::Fixed(0) => Some(ns!("GMT").retained()),
            rules => {
                let locale = NSLocale::icu_name_of(None);
                Some(NSString::of(&date_formatter::text_of(
                    date.map_or(0.0, NSDate::seconds),
                    "z",
                    &locale,
                    rules,
                )?))
            }
        }
    }

    fn isDaylightSavingTimeForDate(&self, date: Option<&NSDate>) -> bool {
        self.period_at(date).saving != 0
    }

    fn daylightSavingTimeOffsetForDate(&self, date: Option<&NSDate>) -> f64 {
        self.period_at(date).saving.into()
    }

    fn nextDaylightSavingTimeTransitionAfterDate(
        &self,
        date: Option<&NSDate>,
    ) -> Option<Retained<NSDate>> {
        let end = self.period_at(date).end;
        end.is_finite().then(|| NSDate::at(end))
    }
}

#[methods]
impl LocalZone {
    fn name(&self) -> Retained<NSString> {
        NSTimeZone::defaultTimeZone().name()
    }

    fn data(&self) -> Option<Retained<NSData>> {
        NSTimeZone::defaultTimeZone().data()
    }

    fn secondsFromGMTForDate(&self, date: Option<&NSDate>) -> isize {
        NSTimeZone::defaultTimeZone().secondsFromGMTForDate(date)
    }

    fn abbreviationForDate(&self, date: Option<&NSDate>) -> Option<Retained<NSString>> {
        NSTimeZone::defaultTimeZone().abbreviationForDate(date)
    }

    fn isDaylightSavingTimeForDate(&self, date: Option<&NSDate>) -> bool {
        NSTimeZone::defaultTimeZone().isDaylightSavingTimeForDate(date)
    }

    fn daylightSavingTimeOffsetForDate(&self, date: Option<&NSDate>) -> f64 {
        NSTimeZone::defaultTimeZone().daylightSavingTimeOffsetForDate(date)
    }

    fn nextDaylightSavingTimeTransitionAfterDate(
        &self,
        date: Option<&NSDate>,
    ) -> Option<Retained<NSDate>> {
        NSTimeZone::defaultTimeZone().nextDaylightSavingTimeTransitionAfterDate(date)
    }

    fn description(&self) -> Retained<NSString> {
        string!("Local Time Zone ({})", NSTimeZone::defaultTimeZone())
    }
}
