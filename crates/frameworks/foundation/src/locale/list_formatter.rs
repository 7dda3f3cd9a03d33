//! NSListFormatter.

use objrun_icu::phrases;

use super::{array_of, texts_in};
use crate::prelude::*;

#[class(NSFormatter)]
pub struct NSListFormatter {
    locale: Property<Option<Retained<NSLocale>>>,
    #[property(copy)]
    itemFormatter: Property<Option<Retained<NSFormatter>>>,
}

#[messages]
trait Item {
    #[optional]
    fn descriptionWithLocale(&self, locale: &NSLocale) -> Option<Retained<NSString>>;
    #[optional]
    fn localizedDescription(&self) -> Option<Retained<NSString>>;
}

fn joined(items: &[String], locale: Option<&NSLocale>) -> Option<Retained<NSString>> {
    Some(NSString::of(
        &phrases::list(items, &NSLocale::icu_name_of(locale)).ok()?,
    ))
}

#[methods]
impl NSListFormatter {
    pub fn locale(&self) -> Retained<NSLocale> {
        self.ivars()
            .locale
            .get()
            .unwrap_or_else(NSLocale::currentLocale)
    }

    fn setLocale(&self, locale: Option<&NSLocale>) {
        self.ivars().locale.set(locale.map(ObjectType::retained));
    }

    fn localizedStringByJoiningStrings(strings: &NSArray) -> Option<Retained<NSString>> {
        joined(&texts_in(strings), None)
    }

    pub fn stringFromItems(&self, items: Option<&NSArray>) -> Option<Retained<NSString>> {
        let (formatter, locale) = (self.itemFormatter(), self.locale());
        let text = |item: Id| {
            let text = (formatter
                .as_ref()
                .and_then(|formatter| formatter.stringForObjectValue(Some(&item))))
            .or_else(|| Item::descriptionWithLocale(&*item, &locale)?)
            .or_else(|| Item::localizedDescription(&*item)?);
            text.map_or_else(|| item.to_string(), |text| text.to_string())
        };
        joined(&items?.iter().map(text).collect::<Vec<_>>(), Some(&locale))
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        self.stringFromItems(object?.as_kind())
    }

    fn _attributeNames(&self, _all: bool) -> Retained<NSArray> {
        array_of(["locale", "itemFormatter"])
    }
}
