//! NSRelativeDateTimeFormatter.

use objrun_icu::number_format::{NumberFormat, Style};
use objrun_icu::phrases::{RelativeFormat, TimeUnit, Width};

use super::array_of;
use super::calendar::{Fields, Unit};
use super::date_components_formatter::DURATIONS;
use crate::prelude::*;

#[class(NSFormatter)]
pub struct NSRelativeDateTimeFormatter {
    #[property]
    dateTimeStyle: Property<isize>,
    #[property]
    unitsStyle: Property<UnitsStyle>,
    #[property]
    formattingContext: Property<NSFormattingContext>,
    calendar: Property<Option<Retained<NSCalendar>>>,
    locale: Property<Option<Retained<NSLocale>>>,
}

enumeration! {
    pub struct UnitsStyle: isize {
        const SPELL_OUT = 1;
        const SHORT = 2;
        const ABBREVIATED = 3;
    }
}

/// The `dateTimeStyle` that prefers "yesterday" to "1 day ago".
const NAMED: isize = 1;

impl NSRelativeDateTimeFormatter {
    /// Only the longest unit that is not zero is given.
    fn write(&self, amounts: &Fields) -> Option<Retained<NSString>> {
        let present = || {
            DURATIONS
                .into_iter()
                .filter_map(|(unit, for_icu)| Some((amounts[unit]?, for_icu)))
        };
        let (amount, unit): (_, TimeUnit) = present()
            .find(|(amount, _)| *amount != 0)
            .or_else(|| present().next_back())?;
        let (locale, style) = (self.locale().icu_name(), self.unitsStyle());
        let width = match style {
            UnitsStyle::SHORT => Width::Short,
            UnitsStyle::ABBREVIATED => Width::Narrow,
            _ => Width::Wide,
        };
        let numbers = (style == UnitsStyle::SPELL_OUT)
            .then(|| NumberFormat::open(Style::SpellOut, &locale).ok())
            .flatten();
        let format =
            RelativeFormat::open(&locale, numbers, width, self.formattingContext().into()).ok()?;
        let text = if self.dateTimeStyle() == NAMED {
            format.named(amount as f64, unit)
        } else {
            format.numeric(amount as f64, unit)
        };
        Some(NSString::of(&text.ok()?))
    }

    fn between(&self, reference: f64, time: f64) -> Option<Retained<NSString>> {
        let units = Unit::flags(&DURATIONS.map(|(unit, _)| unit));
        self.write(
            &self
                .calendar()
                .reckoner()
                .difference(units, reference, time),
        )
    }
}

#[methods]
impl NSRelativeDateTimeFormatter {
    pub fn calendar(&self) -> Retained<NSCalendar> {
        self.ivars()
            .calendar
            .get()
            .unwrap_or_else(NSCalendar::currentCalendar)
    }

    fn setCalendar(&self, calendar: Option<&NSCalendar>) {
        self.ivars()
            .calendar
            .set(calendar.map(|calendar| calendar.copy().cast()));
    }

    pub fn locale(&self) -> Retained<NSLocale> {
        self.ivars()
            .locale
            .get()
            .unwrap_or_else(|| self.calendar().locale_or_current())
    }

    fn setLocale(&self, locale: Option<&NSLocale>) {
        self.ivars().locale.set(locale.map(ObjectType::retained));
    }

    fn localizedStringFromDateComponents(
        &self,
        components: &NSDateComponents,
    ) -> Option<Retained<NSString>> {
        let mut amounts = components.fields();
        amounts[Unit::WeekOfMonth] = amounts[Unit::WeekOfMonth].or(amounts[Unit::WeekOfYear]);
        self.write(&amounts)
    }

    fn localizedStringFromTimeInterval(&self, interval: f64) -> Option<Retained<NSString>> {
        let now = NSDate::current_seconds().floor();
        self.between(now, now + interval)
    }

    fn localizedStringForDate_relativeToDate(
        &self,
        date: &NSDate,
        reference: &NSDate,
    ) -> Option<Retained<NSString>> {
        self.between(reference.seconds(), date.seconds())
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        self.between(
            NSDate::current_seconds(),
            object?.as_kind::<NSDate>()?.seconds(),
        )
    }

    fn _attributeNames(&self, _all: bool) -> Retained<NSArray> {
        array_of([
            "dateTimeStyle",
            "unitsStyle",
            "formattingContext",
            "calendar",
            "locale",
        ])
    }
}
