//! Ordering strings.

use std::cmp::Ordering;

use objrun_icu::collation::{CollationOptions, Collator};

use self::NSStringCompareOptions as Options;
use crate::prelude::*;
use crate::text::folding::Folding;
use crate::text::recent::Recent;
use crate::text::succeeded;

options! {
    pub struct NSStringCompareOptions: usize {
        const CASE_INSENSITIVE = 1;
        const LITERAL = 2;
        const BACKWARDS = 4;
        const ANCHORED = 8;
        const NUMERIC = 64;
        const DIACRITIC_INSENSITIVE = 128;
        const WIDTH_INSENSITIVE = 256;
        const FORCED_ORDERING = 512;
        const REGULAR_EXPRESSION = 1024;
    }
}

fn collate(left: Units, right: Units, options: Options, locale: &NSLocale) -> Ordering {
    static COLLATORS: Recent<CollationOptions, Collator> = Recent::new();
    if options.contains(Options::WIDTH_INSENSITIVE) && !(left.is_ascii() && right.is_ascii()) {
        let folding = Folding::new(Options::WIDTH_INSENSITIVE, None);
        let (left, right) = (folding.fold(left), folding.fold(right));
        return collate(
            Units::Wide(&left),
            Units::Wide(&right),
            options - Options::WIDTH_INSENSITIVE,
            locale,
        );
    }
    let settings = CollationOptions {
        ignores_case: options.contains(Options::CASE_INSENSITIVE),
        ignores_accents: options.contains(Options::DIACRITIC_INSENSITIVE),
        is_numeric: options.contains(Options::NUMERIC),
    };
    let collator = (locale.localeIdentifier())
        .with_text(|name| COLLATORS.get(name, settings, || Collator::new(name, settings).ok()));
    match (collator, left, right) {
        (None, ..) => Folding::new(options, None).order(left, right),
        (Some(collator), Units::Ascii(left), Units::Ascii(right)) => {
            succeeded(collator.order_utf8(left, right))
        }
        (Some(collator), ..) => succeeded(collator.order(&left.to_utf16(), &right.to_utf16())),
    }
}

#[inline]
fn order(left: Units, right: Units, options: Options, locale: Option<&NSLocale>) -> Ordering {
    let with = |options| match locale {
        Some(locale) => collate(left, right, options, locale),
        None => Folding::new(options, None).order(left, right),
    };
    match with(options) {
        Ordering::Equal if options.contains(Options::FORCED_ORDERING) => {
            with(options & Options::NUMERIC).then_with(|| left.order(right))
        }
        order => order,
    }
}

impl NSString {
    /// Any string comes after nil.
    #[inline]
    fn order(
        &self,
        other: Option<&NSString>,
        options: Options,
        locale: Option<&NSLocale>,
    ) -> NSComparisonResult {
        other.map_or(NSComparisonResult::DESCENDING, |other| {
            order(
                self.contents().units(),
                other.contents().units(),
                options,
                locale,
            )
            .into()
        })
    }
}

#[methods]
impl NSString {
    pub fn compare(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, Options::empty(), None)
    }

    pub fn compare_options(
        &self,
        other: Option<&NSString>,
        options: NSStringCompareOptions,
    ) -> NSComparisonResult {
        self.order(other, options, None)
    }

    pub fn compare_options_range(
        &self,
        other: Option<&NSString>,
        options: NSStringCompareOptions,
        range: NSRange,
    ) -> NSComparisonResult {
        self.compare_options_range_locale(other, options, range, None)
    }

    /// Anything but an NSLocale or nil stands for the current one.
    pub fn compare_options_range_locale(
        &self,
        other: Option<&NSString>,
        options: NSStringCompareOptions,
        range: NSRange,
        locale: Option<&AnyObject>,
    ) -> NSComparisonResult {
        let locale = locale.map(|locale| {
            locale
                .as_kind()
                .map_or_else(NSLocale::currentLocale, NSLocale::retained)
        });
        self.with_range("compare:options:range:locale:", range, |units| {
            other.map_or(NSComparisonResult::DESCENDING, |other| {
                order(units, other.contents().units(), options, locale.as_deref()).into()
            })
        })
    }

    pub fn caseInsensitiveCompare(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, Options::CASE_INSENSITIVE, None)
    }

    pub fn localizedCompare(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(other, Options::empty(), Some(&NSLocale::currentLocale()))
    }

    pub fn localizedCaseInsensitiveCompare(&self, other: Option<&NSString>) -> NSComparisonResult {
        self.order(
            other,
            Options::CASE_INSENSITIVE,
            Some(&NSLocale::currentLocale()),
        )
    }

    pub fn localizedStandardCompare(&self, other: Option<&NSString>) -> NSComparisonResult {
        let options = Options::CASE_INSENSITIVE
            | Options::NUMERIC
            | Options::WIDTH_INSENSITIVE
            | Options::FORCED_ORDERING;
        self.order(other, options, Some(&NSLocale::currentLocale()))
    }

    pub fn hasPrefix(&self, prefix: &NSString) -> bool {
        let prefix = prefix.contents();
        !prefix.units().is_empty() && self.contents().units().starts_with(prefix.units())
    }

    pub fn hasSuffix(&self, suffix: &NSString) -> bool {
        let suffix = suffix.contents();
        !suffix.units().is_empty() && self.contents().units().ends_with(suffix.units())
    }

    pub fn commonPrefixWithString_options(
        &self,
        other: Option<&NSString>,
        options: NSStringCompareOptions,
    ) -> Retained<NSString> {
        let (contents, other) = (self.contents(), other.unwrap_or(ns!("")).contents());
        let length = Folding::new(options, None).common_prefix(contents.units(), other.units());
        Self::from_units(contents.units().slice(0..length))
    }
}
