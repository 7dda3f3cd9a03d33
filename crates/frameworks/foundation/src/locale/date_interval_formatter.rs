//! NSDateIntervalFormatter.

use objrun_icu::date_format::IntervalFormat;

use super::date_formatter::{Layout, with_generator};
use super::pool::Pool;
use super::{array_of, to_icu_time};
use crate::prelude::*;

#[class(NSFormatter)]
pub struct NSDateIntervalFormatter {
    locale: Property<Option<Retained<NSLocale>>>,
    calendar: Property<Option<Retained<NSCalendar>>>,
    zone: Property<Option<Retained<NSTimeZone>>>,
    template: Property<Option<Retained<NSString>>>,
    #[default(NSDateFormatterStyle::SHORT.into())]
    #[property]
    dateStyle: Property<NSDateFormatterStyle>,
    #[default(NSDateFormatterStyle::SHORT.into())]
    #[property]
    timeStyle: Property<NSDateFormatterStyle>,
}

impl NSDateIntervalFormatter {
    fn layout(&self) -> Layout {
        Layout {
            locale: self.locale().icu_name(),
            calendar: self
                .ivars()
                .calendar
                .get()
                .map(|calendar| calendar.conventions()),
            date_style: self.dateStyle(),
            time_style: self.timeStyle(),
            ..Layout::default()
        }
    }
}

#[methods]
impl NSDateIntervalFormatter {
    pub fn locale(&self) -> Retained<NSLocale> {
        self.ivars()
            .locale
            .get()
            .unwrap_or_else(NSLocale::currentLocale)
    }

    fn setLocale(&self, locale: Option<&NSLocale>) {
        self.ivars().locale.set(locale.map(ObjectType::retained));
    }

    fn calendar(&self) -> Retained<NSCalendar> {
        self.ivars()
            .calendar
            .get()
            .unwrap_or_else(|| NSCalendar::of_locale(&self.locale()))
    }

    fn setCalendar(&self, calendar: Option<&NSCalendar>) {
        self.ivars()
            .calendar
            .set(calendar.map(|calendar| calendar.copy().cast()));
    }

    pub fn timeZone(&self) -> Retained<NSTimeZone> {
        self.ivars()
            .zone
            .get()
            .unwrap_or_else(NSTimeZone::defaultTimeZone)
    }

    fn setTimeZone(&self, zone: Option<&NSTimeZone>) {
        self.ivars().zone.set(zone.map(ObjectType::retained));
    }

    pub fn dateTemplate(&self) -> Option<Retained<NSString>> {
        self.ivars().template.get().or_else(|| {
            let layout = self.layout();
            let skeleton = with_generator(&layout.full_locale(), |generator| {
                generator.skeleton(&layout.resolved_pattern()?)
            });
            Some(NSString::of(&skeleton?))
        })
    }

    fn setDateTemplate(&self, template: Option<&NSString>) {
        self.ivars().template.set(
            template
                .filter(|template| template.length() > 0)
                .map(|template| template.copy().cast()),
        );
    }

    pub fn stringFromDate_toDate(&self, from: &NSDate, to: &NSDate) -> Option<Retained<NSString>> {
        static FORMATS: Pool<[String; 3], IntervalFormat> = Pool::new();
        let skeleton = self.dateTemplate()?.to_string();
        if skeleton.is_empty() {
            return Some(NSString::of(""));
        }
        let key = [
            skeleton,
            self.layout().full_locale(),
            self.timeZone().rules().name().into(),
        ];
        let (from, to) = (to_icu_time(from.seconds()), to_icu_time(to.seconds()));
        let text = FORMATS.with(
            key,
            |[skeleton, locale, zone]| IntervalFormat::open(skeleton, locale, zone),
            |format| format.format(from, to),
        );
        Some(NSString::of(&text.ok()?))
    }

    pub fn stringFromDateInterval(
        &self,
        interval: Option<&NSDateInterval>,
    ) -> Option<Retained<NSString>> {
        self.stringFromDate_toDate(&interval?.startDate(), &interval?.endDate())
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        self.stringFromDateInterval(object?.as_kind())
    }

    fn _attributeNames(&self, all: bool) -> Retained<NSArray> {
        let template = (all || self.ivars().template.get().is_some()).then_some("dateTemplate");
        array_of(
            ["locale", "calendar", "timeZone", "dateStyle", "timeStyle"]
                .into_iter()
                .chain(template),
        )
    }
}
