//! NSLocale.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSLocale {
    identifier: Property<Option<Retained<NSString>>>,
}

#[methods]
impl NSLocale {
    pub fn currentLocale() -> Retained<NSLocale> {
        NSLocale::localeWithLocaleIdentifier(NSLocale::CLASS, ns!("en_US"))
    }

    pub fn localeWithLocaleIdentifier(class: Class, identifier: &NSString) -> Retained<NSLocale> {
        let locale = class.alloc::<NSLocale>();
        locale.ivars().identifier.set(Some(identifier.retained()));
        locale
    }

    pub fn localeIdentifier(&self) -> Retained<NSString> {
        (self.ivars().identifier.get()).unwrap_or_else(|| ns!("").retained())
    }
}
