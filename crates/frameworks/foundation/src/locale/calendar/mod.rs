//! NSCalendar.
//!
//! Any thread may use one. Each method copies the settings into a [`Reckoner`], which does the work.

mod arithmetic;
mod calculations;
mod kind;
mod reckoner;
mod search;
mod spans;
mod units;

use objrun_icu::date_format::Symbols;

pub use self::kind::*;
pub(crate) use self::reckoner::{Conventions, Reckoner};
pub use self::search::NSCalendarOptions;
pub use self::units::*;
use super::pool::Shared;
use super::{array_of, date_formatter};
use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSCalendar {
    conventions: Shared<Conventions>,
    /// Nil is the system locale.
    locale: Property<Option<Retained<NSLocale>>>,
    /// Nil is the default zone.
    zone: Property<Option<Retained<NSTimeZone>>>,
}

string_constants!(NSCalendarDayChangedNotification);

impl Default for Conventions {
    fn default() -> Self {
        Self::of(Kind::GREGORIAN, Default::default())
    }
}

impl NSCalendar {
    pub(super) fn of_locale(locale: &NSLocale) -> Retained<Self> {
        let name = locale.calendarIdentifier();
        let calendar = Self::CLASS.create_instance::<Self>();
        calendar.begin(
            name.and_then(|name| Kind::named(&name.text()))
                .unwrap_or(Kind::GREGORIAN),
        );
        calendar.setLocale(Some(locale));
        calendar
    }

    fn begin(&self, kind: Kind) {
        self.ivars()
            .conventions
            .change(|conventions| *conventions = Conventions::of(kind, Default::default()));
        self.ivars().zone.set(Some(NSTimeZone::defaultTimeZone()));
    }

    pub(crate) fn conventions(&self) -> Conventions {
        Conventions::clone(&self.ivars().conventions.get())
    }

    pub(crate) fn reckoner(&self) -> Reckoner {
        Reckoner::new(
            self.conventions(),
            NSTimeZone::rules_of(self.ivars().zone.get().as_deref()),
        )
    }

    pub(super) fn locale_or_current(&self) -> Retained<NSLocale> {
        self.ivars()
            .locale
            .get()
            .unwrap_or_else(NSLocale::currentLocale)
    }

    fn symbols(&self, which: Symbols) -> Vec<String> {
        date_formatter::symbols_of(self.conventions(), which)
    }
}

#[methods]
impl NSCalendar {
    pub fn currentCalendar() -> Retained<NSCalendar> {
        Self::of_locale(&NSLocale::currentLocale())
    }

    fn autoupdatingCurrentCalendar() -> Retained<NSCalendar> {
        let calendar = Self::currentCalendar();
        calendar.setTimeZone(Some(&NSTimeZone::localTimeZone()));
        calendar
    }

    pub fn calendarWithIdentifier(
        class: Class,
        identifier: Option<&NSString>,
    ) -> Option<Retained<NSCalendar>> {
        class.alloc::<Self>().initWithCalendarIdentifier(identifier)
    }

    pub fn initWithCalendarIdentifier(
        &self,
        identifier: Option<&NSString>,
    ) -> Option<Retained<Self>> {
        self.begin(Kind::named(&identifier?.text())?);
        Some(self.retained())
    }

    pub fn calendarIdentifier(&self) -> &'static NSString {
        self.conventions().kind.identifier()
    }

    pub fn locale(&self) -> Retained<NSLocale> {
        self.ivars()
            .locale
            .get()
            .unwrap_or_else(NSLocale::systemLocale)
    }

    pub fn setLocale(&self, locale: Option<&NSLocale>) {
        let name = locale.map(NSLocale::icu_name).unwrap_or_default();
        self.ivars()
            .conventions
            .change(|conventions| conventions.locale = name);
        self.ivars().locale.set(locale.map(ObjectType::retained));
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

    pub fn firstWeekday(&self) -> usize {
        self.conventions().weeks().first_weekday as usize
    }

    pub fn setFirstWeekday(&self, weekday: usize) {
        let weekday = (weekday % 7 + 6) % 7 + 1;
        self.ivars()
            .conventions
            .change(|conventions| conventions.first_weekday = Some(weekday as i64));
    }

    pub fn minimumDaysInFirstWeek(&self) -> usize {
        self.conventions().weeks().minimum_days as usize
    }

    pub fn setMinimumDaysInFirstWeek(&self, days: usize) {
        self.ivars()
            .conventions
            .change(|conventions| conventions.minimum_days = Some(days.clamp(1, 7) as i64));
    }

    fn AMSymbol(&self) -> Option<Retained<NSString>> {
        self.symbols(Symbols::DayPeriods)
            .first()
            .map(|symbol| NSString::of(symbol))
    }

    fn PMSymbol(&self) -> Option<Retained<NSString>> {
        self.symbols(Symbols::DayPeriods)
            .get(1)
            .map(|symbol| NSString::of(symbol))
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        let (copy, conventions) = (self.class().alloc::<Self>(), self.conventions());
        copy.ivars()
            .conventions
            .change(|copied| *copied = conventions);
        copy.ivars().locale.set(self.ivars().locale.get());
        copy.ivars().zone.set(self.ivars().zone.get());
        copy
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        other
            .and_then(AnyObject::downcast::<Self>)
            .is_some_and(|other| {
                let (mine, theirs) = (self.conventions(), other.conventions());
                let weeks =
                    |calendar: &Self| (calendar.firstWeekday(), calendar.minimumDaysInFirstWeek());
                let is_alike = mine == theirs
                    || (mine.kind == theirs.kind
                        && mine.locale == theirs.locale
                        && weeks(self) == weeks(other));
                is_alike && self.timeZone().isEqual(Some(&other.timeZone()))
            })
    }

    fn hash(&self) -> usize {
        self.calendarIdentifier().hash()
    }
}

macro_rules! getters {
    ($($getter:ident, $setter:ident: $which:ident;)*) => {
        #[methods]
        impl NSCalendar {
            $(fn $getter(&self) -> Retained<NSArray> {
                array_of(self.symbols(Symbols::$which))
            })*
        }
    };
}

with_date_symbols!(getters);
