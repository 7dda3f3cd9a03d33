//! A date as a locale describes it.

use std::sync::Arc;

use super::date_formatter;
use crate::prelude::*;

#[methods]
impl NSDate {
    pub fn descriptionWithLocale(&self, locale: Option<&AnyObject>) -> Option<Retained<NSString>> {
        let Some(locale) = locale else {
            return self.description();
        };
        let layout = date_formatter::Layout {
            locale: NSLocale::icu_name_of(locale.as_kind()),
            date_style: NSDateFormatterStyle::FULL,
            time_style: NSDateFormatterStyle::FULL,
            ..Default::default()
        };
        Some(NSString::from_utf16(
            &Arc::new(layout).write(self.seconds(), NSTimeZone::rules_of(None))?,
        ))
    }
}
