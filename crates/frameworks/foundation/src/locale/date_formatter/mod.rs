//! NSDateFormatter.
//!
//! Any thread may use one. Its settings are a [`Layout`], which each use takes as it then stands.

mod layout;

use std::sync::Arc;

use objrun_icu::date_format::Symbols;

pub(super) use self::layout::{Layout, with_generator};
use super::calendar::Conventions;
use super::formatter::{MODERN_BEHAVIOR, read_value, with_complaint};
use super::pool::Shared;
use super::time_zone::rules::Rules;
use super::{array_of, calendar_date, texts_in};
use crate::prelude::*;

#[class(NSFormatter)]
pub struct NSDateFormatter {
    /// Its locale is the current one's unless the formatter has its own.
    layout: Shared<Layout>,
    locale: Property<Option<Retained<NSLocale>>>,
    calendar: Property<Option<Retained<NSCalendar>>>,
    zone: Property<Option<Retained<NSTimeZone>>>,
    #[property]
    generatesCalendarDates: Property<bool>,
    /// With the old behaviour, the format is NSCalendarDate's kind.
    #[default(MODERN_BEHAVIOR.into())]
    behavior: Property<usize>,
}

enumeration! {
    pub struct NSDateFormatterStyle: usize {
        const NONE = 0;
        const SHORT = 1;
        const MEDIUM = 2;
        const LONG = 3;
        const FULL = 4;
    }
}

const OLD_BEHAVIOR: usize = 1000;

static DEFAULT_BEHAVIOR: Property<usize> = Property::new(MODERN_BEHAVIOR);

/// A time as a pattern gives it.
pub(super) fn text_of(time: f64, pattern: &str, locale: &Arc<str>, zone: Rules) -> Option<String> {
    Some(String::from_utf16_lossy(
        &Arc::new(Layout::with_pattern(pattern, locale.clone())).write(time, zone)?,
    ))
}

pub(super) fn symbols_of(calendar: Conventions, which: Symbols) -> Vec<String> {
    let layout = Layout::with_pattern("", calendar.locale.clone());
    Arc::new(Layout {
        calendar: Some(calendar),
        ..layout
    })
    .symbols(which)
}

impl NSDateFormatter {
    fn layout(&self) -> Arc<Layout> {
        let layout = self.ivars().layout.get();
        if !layout.locale.is_empty() || self.ivars().locale.get().is_some() {
            return layout;
        }
        // Only now, so that a formatter that is given a locale never reads the defaults.
        let current = NSLocale::icu_name_of(None);
        self.change(|layout| {
            if layout.locale.is_empty() {
                layout.locale = current;
            }
        });
        self.ivars().layout.get()
    }

    fn change(&self, change: impl FnOnce(&mut Layout)) {
        self.ivars().layout.change(change);
    }

    fn zone(&self) -> Rules {
        NSTimeZone::rules_of(self.ivars().zone.get().as_deref())
    }

    fn set_symbols(&self, which: Symbols, symbols: Option<Vec<String>>) {
        self.change(|layout| {
            layout.symbols.retain(|(other, _)| *other != which);
            layout
                .symbols
                .extend(symbols.map(|symbols| (which, symbols)));
        });
    }

    fn day_period(&self, index: usize) -> Option<Retained<NSString>> {
        self.layout()
            .symbols(Symbols::DayPeriods)
            .get(index)
            .map(|symbol| NSString::of(symbol))
    }

    fn set_day_period(&self, index: usize, symbol: Option<&NSString>) {
        let layout = self.layout();
        let usual = || {
            Arc::new(Layout {
                symbols: Vec::new(),
                ..Layout::clone(&layout)
            })
            .symbols(Symbols::DayPeriods)
            .get(index)
            .cloned()
        };
        let mut symbols = layout.symbols(Symbols::DayPeriods);
        if let (Some(place), Some(symbol)) = (
            symbols.get_mut(index),
            symbol.map(NSString::to_string).or_else(usual),
        ) {
            *place = symbol;
        }
        self.set_symbols(Symbols::DayPeriods, Some(symbols));
    }

    /// The format, if it is one of NSCalendarDate's.
    fn old_format(&self) -> Option<String> {
        (self.ivars().behavior.get() == OLD_BEHAVIOR)
            .then(|| self.ivars().layout.get().pattern.clone())?
    }

    fn read(&self, text: &[u16]) -> Option<(Id, usize)> {
        let (time, length) = match self.old_format() {
            Some(format) => (
                calendar_date::read(&String::from_utf16_lossy(text), &format, None, self.zone())?.0,
                text.len(),
            ),
            None => self.layout().read(text, self.zone())?,
        };
        let date = match self.generatesCalendarDates() {
            true => NSCalendarDate::in_zone(time, Some(&self.timeZone())).cast(),
            false => NSDate::at(time).cast(),
        };
        Some((date, length))
    }
}

#[methods]
impl NSDateFormatter {
    fn init(&self) -> Retained<Self> {
        self.ivars().behavior.set(DEFAULT_BEHAVIOR.get());
        self.retained()
    }

    pub fn stringFromDate(&self, date: Option<&NSDate>) -> Option<Retained<NSString>> {
        self.stringForObjectValue(date.map(NSDate::as_any))
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        let time = object?.as_kind::<NSDate>()?.seconds();
        Some(match self.old_format() {
            Some(format) => {
                NSString::of(&calendar_date::write(time, &format, None, &self.timeZone()))
            }
            None => {
                NSString::from_utf16(&self.layout().write(time, self.zone()).unwrap_or_default())
            }
        })
    }

    pub fn dateFromString(&self, text: Option<&NSString>) -> Option<Retained<NSDate>> {
        let date = OutSlot::default();
        let is_date =
            self.getObjectValue_forString_errorDescription(date.out(), Some(text?), Out::NONE);
        date.get().filter(|_| is_date).map(Retained::cast)
    }

    fn getObjectValue_forString_errorDescription(
        &self,
        object: Out<Option<Id>>,
        text: Option<&NSString>,
        complaint: Out<Option<Retained<NSString>>>,
    ) -> bool {
        with_complaint(
            self.getObjectValue_forString_range_error(object, text, Out::NONE),
            text,
            complaint,
        )
    }

    pub fn getObjectValue_forString_range_error(
        &self,
        object: Out<Option<Id>>,
        text: Option<&NSString>,
        range: Out<NSRange>,
    ) -> Result<()> {
        read_value(object, text, range, &|text| self.read(text))
    }

    pub fn localizedStringFromDate_dateStyle_timeStyle(
        date: Option<&NSDate>,
        date_style: NSDateFormatterStyle,
        time_style: NSDateFormatterStyle,
    ) -> Option<Retained<NSString>> {
        let formatter = Self::new();
        formatter.setDateStyle(date_style);
        formatter.setTimeStyle(time_style);
        formatter.stringFromDate(date)
    }

    pub fn dateFormatFromTemplate_options_locale(
        template: Option<&NSString>,
        _options: usize,
        locale: Option<&NSLocale>,
    ) -> Option<Retained<NSString>> {
        let locale = locale.map(NSLocale::icu_name).unwrap_or_default();
        Some(NSString::of(&layout::pattern_for(
            &template?.text(),
            &locale,
        )?))
    }

    fn setLocalizedDateFormatFromTemplate(&self, template: &NSString) {
        let pattern = layout::pattern_for(&template.text(), &self.layout().full_locale());
        self.setDateFormat(pattern.map(|pattern| NSString::of(&pattern)).as_deref());
    }

    pub fn dateFormat(&self) -> Retained<NSString> {
        NSString::of(&self.layout().resolved_pattern().unwrap_or_default())
    }

    pub fn setDateFormat(&self, format: Option<&NSString>) {
        let pattern = format.map(|format| format.text().into_owned());
        self.change(|layout| layout.pattern = pattern);
    }

    pub fn dateStyle(&self) -> NSDateFormatterStyle {
        self.ivars().layout.get().date_style
    }

    pub fn setDateStyle(&self, style: NSDateFormatterStyle) {
        self.change(|layout| (layout.date_style, layout.pattern) = (style, None));
    }

    pub fn timeStyle(&self) -> NSDateFormatterStyle {
        self.ivars().layout.get().time_style
    }

    pub fn setTimeStyle(&self, style: NSDateFormatterStyle) {
        self.change(|layout| (layout.time_style, layout.pattern) = (style, None));
    }

    pub fn locale(&self) -> Retained<NSLocale> {
        self.ivars()
            .locale
            .get()
            .unwrap_or_else(NSLocale::currentLocale)
    }

    pub fn setLocale(&self, locale: Option<&NSLocale>) {
        let name = locale.map(NSLocale::icu_name).unwrap_or_default();
        self.ivars().locale.set(locale.map(ObjectType::retained));
        self.change(|layout| layout.locale = name);
    }

    pub fn timeZone(&self) -> Retained<NSTimeZone> {
        self.ivars()
            .zone
            .get()
            .unwrap_or_else(NSTimeZone::defaultTimeZone)
    }

    pub fn setTimeZone(&self, zone: Option<&NSTimeZone>) {
        self.ivars().zone.set(zone.map(ObjectType::retained));
    }

    pub fn calendar(&self) -> Retained<NSCalendar> {
        self.ivars().calendar.get().unwrap_or_else(|| {
            let calendar = NSCalendar::of_locale(&self.locale());
            calendar.setTimeZone(Some(&self.timeZone()));
            calendar
        })
    }

    pub fn setCalendar(&self, calendar: Option<&NSCalendar>) {
        let conventions = calendar.map(NSCalendar::conventions);
        self.ivars()
            .calendar
            .set(calendar.map(|calendar| calendar.copy().cast()));
        self.change(|layout| layout.calendar = conventions);
    }

    fn formattingContext(&self) -> NSFormattingContext {
        self.ivars().layout.get().context
    }

    fn setFormattingContext(&self, context: NSFormattingContext) {
        self.change(|layout| layout.context = context);
    }

    fn isLenient(&self) -> bool {
        self.ivars().layout.get().is_lenient
    }

    fn setLenient(&self, is_lenient: bool) {
        self.change(|layout| layout.is_lenient = is_lenient);
    }

    fn doesRelativeDateFormatting(&self) -> bool {
        self.ivars().layout.get().is_relative
    }

    fn setDoesRelativeDateFormatting(&self, is_relative: bool) {
        self.change(|layout| layout.is_relative = is_relative);
    }

    fn defaultDate(&self) -> Option<Retained<NSDate>> {
        self.ivars().layout.get().default_time.map(NSDate::at)
    }

    fn setDefaultDate(&self, date: Option<&NSDate>) {
        let time = date.map(NSDate::seconds);
        self.change(|layout| layout.default_time = time);
    }

    fn twoDigitStartDate(&self) -> Retained<NSDate> {
        NSDate::at(
            self.ivars()
                .layout
                .get()
                .two_digit_start
                .unwrap_or(layout::TWO_DIGIT_START),
        )
    }

    fn setTwoDigitStartDate(&self, date: Option<&NSDate>) {
        let time = date.map(NSDate::seconds);
        self.change(|layout| layout.two_digit_start = time);
    }

    fn gregorianStartDate(&self) -> Retained<NSDate> {
        NSDate::at(
            self.ivars()
                .layout
                .get()
                .gregorian_start
                .unwrap_or(layout::GREGORIAN_START),
        )
    }

    fn setGregorianStartDate(&self, date: Option<&NSDate>) {
        let time = date.map(NSDate::seconds);
        self.change(|layout| layout.gregorian_start = time);
    }

    fn AMSymbol(&self) -> Option<Retained<NSString>> {
        self.day_period(0)
    }

    fn setAMSymbol(&self, symbol: Option<&NSString>) {
        self.set_day_period(0, symbol);
    }

    fn PMSymbol(&self) -> Option<Retained<NSString>> {
        self.day_period(1)
    }

    fn setPMSymbol(&self, symbol: Option<&NSString>) {
        self.set_day_period(1, symbol);
    }

    fn _attributeNames(&self, all: bool) -> Retained<NSArray> {
        let (ivars, layout) = (self.ivars(), self.ivars().layout.get());
        let has = |which| layout.symbols.iter().any(|(other, _)| *other == which);
        let always = [
            "formatterBehavior",
            "dateStyle",
            "timeStyle",
            "formattingContext",
            "lenient",
            "doesRelativeDateFormatting",
            "generatesCalendarDates",
        ];
        let if_set = [
            ("locale", ivars.locale.get().is_some()),
            ("calendar", layout.calendar.is_some()),
            ("timeZone", ivars.zone.get().is_some()),
            ("dateFormat", layout.pattern.is_some()),
            ("defaultDate", layout.default_time.is_some()),
            ("twoDigitStartDate", layout.two_digit_start.is_some()),
            ("gregorianStartDate", layout.gregorian_start.is_some()),
            ("AMSymbol", has(Symbols::DayPeriods)),
            ("PMSymbol", has(Symbols::DayPeriods)),
        ];
        let if_set = if_set
            .into_iter()
            .chain(SYMBOLS.iter().map(|(name, which)| (*name, has(*which))));
        array_of(
            always.into_iter().chain(
                if_set
                    .filter(|(_, is_set)| all || *is_set)
                    .map(|(name, _)| name),
            ),
        )
    }
}

/// Mac OS X 10.0's behaviour.
#[methods]
impl NSDateFormatter {
    fn defaultFormatterBehavior() -> usize {
        DEFAULT_BEHAVIOR.get()
    }

    fn setDefaultFormatterBehavior(behavior: usize) {
        DEFAULT_BEHAVIOR.set(if behavior == OLD_BEHAVIOR {
            behavior
        } else {
            MODERN_BEHAVIOR
        });
    }

    fn formatterBehavior(&self) -> usize {
        self.ivars().behavior.get()
    }

    fn setFormatterBehavior(&self, behavior: usize) {
        self.ivars().behavior.set(if behavior == 0 {
            DEFAULT_BEHAVIOR.get()
        } else {
            behavior
        });
    }

    fn initWithDateFormat_allowNaturalLanguage(
        &self,
        format: Option<&NSString>,
        _allows_natural_language: bool,
    ) -> Retained<Self> {
        self.ivars().behavior.set(OLD_BEHAVIOR);
        self.setDateFormat(format);
        self.retained()
    }

    fn allowsNaturalLanguage(&self) -> bool {
        false
    }
}

macro_rules! accessors {
    ($($getter:ident, $setter:ident: $which:ident;)*) => {
        const SYMBOLS: &[(&str, Symbols)] = &[$((stringify!($getter), Symbols::$which)),*];

        #[methods]
        impl NSDateFormatter {$(
            fn $getter(&self) -> Retained<NSArray> {
                array_of(self.layout().symbols(Symbols::$which))
            }

            fn $setter(&self, symbols: Option<&NSArray>) {
                self.set_symbols(Symbols::$which, symbols.map(texts_in));
            }
        )*}
    };
}

with_date_symbols!(accessors);
