//! NSISO8601DateFormatter. Any thread may use one.

use std::sync::Arc;

use super::array_of;
use super::calendar::{Conventions, Kind};
use super::date_formatter::Layout;
use super::formatter::{read_value, with_complaint};
use super::time_zone::rules::Rules;
use crate::prelude::*;

options! {
    pub struct NSISO8601DateFormatOptions: usize {
        const YEAR = 1;
        const MONTH = 1 << 1;
        const WEEK_OF_YEAR = 1 << 2;
        const DAY = 1 << 4;
        const TIME = 1 << 5;
        const TIME_ZONE = 1 << 6;
        const SPACE_BETWEEN_DATE_AND_TIME = 1 << 7;
        const DASH_SEPARATOR_IN_DATE = 1 << 8;
        const COLON_SEPARATOR_IN_TIME = 1 << 9;
        const COLON_SEPARATOR_IN_TIME_ZONE = 1 << 10;
        const FRACTIONAL_SECONDS = 1 << 11;
        const INTERNET_DATE_TIME = 1907;
    }
}

impl NSISO8601DateFormatOptions {
    pub(crate) const LOCALE: &str = "en_US_POSIX";

    pub(crate) fn pattern(self) -> String {
        let either = |option, with: &'static str, without| {
            if self.contains(option) { with } else { without }
        };
        let parts = [
            (Self::YEAR, either(Self::WEEK_OF_YEAR, "YYYY", "yyyy")),
            (Self::MONTH, "MM"),
            (Self::WEEK_OF_YEAR, "'W'ww"),
            (
                Self::DAY,
                either(Self::WEEK_OF_YEAR, "ee", either(Self::MONTH, "dd", "DDD")),
            ),
        ];
        let date: Vec<_> = parts
            .into_iter()
            .filter(|(option, _)| self.contains(*option))
            .map(|(_, part)| part)
            .collect();
        let mut pattern = date.join(either(Self::DASH_SEPARATOR_IN_DATE, "-", ""));
        if self.contains(Self::TIME) {
            if !pattern.is_empty() {
                pattern += either(Self::SPACE_BETWEEN_DATE_AND_TIME, " ", "'T'");
            }
            pattern += either(Self::COLON_SEPARATOR_IN_TIME, "HH:mm:ss", "HHmmss");
            pattern += either(Self::FRACTIONAL_SECONDS, ".SSS", "");
        }
        pattern
            + either(
                Self::TIME_ZONE,
                either(Self::COLON_SEPARATOR_IN_TIME_ZONE, "XXXXX", "XXXX"),
                "",
            )
    }

    fn layout(self) -> Arc<Layout> {
        let layout = Layout::with_pattern(&self.pattern(), Self::LOCALE.into());
        Arc::new(Layout {
            calendar: Some(Conventions::of(Kind::ISO_8601, layout.locale.clone())),
            ..layout
        })
    }
}

#[class(NSFormatter, NSSecureCoding)]
pub struct NSISO8601DateFormatter {
    #[default(NSISO8601DateFormatOptions::INTERNET_DATE_TIME.into())]
    #[property(then = lay_out)]
    formatOptions: Property<NSISO8601DateFormatOptions>,
    #[default(NSISO8601DateFormatOptions::INTERNET_DATE_TIME.layout().into())]
    layout: Property<Arc<Layout>>,
    zone: Property<Option<Retained<NSTimeZone>>>,
}

impl NSISO8601DateFormatter {
    fn lay_out(&self) {
        self.ivars()
            .layout
            .set(self.ivars().formatOptions.get().layout());
    }

    fn zone(&self) -> Rules {
        self.ivars()
            .zone
            .get()
            .map_or(Rules::GMT, |zone| zone.rules())
    }
}

#[methods]
impl NSISO8601DateFormatter {
    pub fn timeZone(&self) -> Retained<NSTimeZone> {
        self.ivars()
            .zone
            .get()
            .unwrap_or_else(|| NSTimeZone::of(Rules::GMT))
    }

    pub fn setTimeZone(&self, zone: Option<&NSTimeZone>) {
        self.ivars().zone.set(zone.map(ObjectType::retained));
    }

    pub fn stringFromDate(&self, date: Option<&NSDate>) -> Option<Retained<NSString>> {
        Some(NSString::from_utf16(
            &self
                .ivars()
                .layout
                .get()
                .write(date?.seconds(), self.zone())?,
        ))
    }

    /// As on a Mac, anything may follow the date.
    pub fn dateFromString(&self, text: Option<&NSString>) -> Option<Retained<NSDate>> {
        Some(NSDate::at(
            self.ivars()
                .layout
                .get()
                .read(&text?.utf16(), self.zone())?
                .0,
        ))
    }

    fn stringFromDate_timeZone_formatOptions(
        date: Option<&NSDate>,
        zone: Option<&NSTimeZone>,
        options: NSISO8601DateFormatOptions,
    ) -> Option<Retained<NSString>> {
        Some(NSString::from_utf16(&options.layout().write(
            date?.seconds(),
            zone.map_or(Rules::GMT, NSTimeZone::rules),
        )?))
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        self.stringFromDate(object?.as_kind())
    }

    fn getObjectValue_forString_errorDescription(
        &self,
        object: Out<Option<Id>>,
        text: Option<&NSString>,
        complaint: Out<Option<Retained<NSString>>>,
    ) -> bool {
        let read = |units: &[u16]| Some((self.dateFromString(text)?.cast(), units.len()));
        with_complaint(read_value(object, text, Out::NONE, &read), text, complaint)
    }

    fn _attributeNames(&self, _all: bool) -> Retained<NSArray> {
        array_of(["formatOptions", "timeZone"])
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeInteger_forKey(
            self.formatOptions().bits() as isize,
            ns!("NS.formatOptions"),
        );
        coder.encodeObject_forKey(Some(&self.timeZone()), ns!("NS.timeZone"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        self.setFormatOptions(NSISO8601DateFormatOptions::from_bits_retain(
            coder.decodeIntegerForKey(ns!("NS.formatOptions")) as usize,
        ));
        self.setTimeZone(coder.object(ns!("NS.timeZone")).as_deref());
        Some(self.retained())
    }
}
