//! NSDateComponentsFormatter. Its units follow the calendar's locale, and its two phrases are English.

use std::sync::Arc;

use objrun_icu::number_format::Attribute;
use objrun_icu::phrases::{self, TimeUnit, Width};

use super::array_of;
use super::calendar::{Reckoner, Unit};
use super::number_formatter::Layout;
use crate::prelude::*;

#[class(NSFormatter)]
pub struct NSDateComponentsFormatter {
    #[property]
    unitsStyle: Property<UnitsStyle>,
    allowed_units: Property<NSCalendarUnit>,
    #[default(Zeros::DEFAULT.into())]
    #[property]
    zeroFormattingBehavior: Property<Zeros>,
    calendar: Property<Option<Retained<NSCalendar>>>,
    #[property(copy)]
    referenceDate: Property<Option<Retained<NSDate>>>,
    #[property]
    allowsFractionalUnits: Property<bool>,
    #[property]
    maximumUnitCount: Property<isize>,
    #[property]
    collapsesLargestUnit: Property<bool>,
    #[property]
    includesApproximationPhrase: Property<bool>,
    #[property]
    includesTimeRemainingPhrase: Property<bool>,
    #[property]
    formattingContext: Property<NSFormattingContext>,
}

enumeration! {
    pub struct UnitsStyle: isize {
        const POSITIONAL = 0;
        const ABBREVIATED = 1;
        const SHORT = 2;
        const SPELL_OUT = 4;
        const BRIEF = 5;
    }
}

options! {
    pub struct Zeros: usize {
        const DEFAULT = 1;
        const DROP_LEADING = 1 << 1;
        const DROP_MIDDLE = 1 << 2;
        const DROP_TRAILING = 1 << 3;
        const PAD = 1 << 16;
    }
}

/// The units that an amount of time is given in.
pub(super) const DURATIONS: [(Unit, TimeUnit); 7] = [
    (Unit::Year, TimeUnit::Year),
    (Unit::Month, TimeUnit::Month),
    (Unit::WeekOfMonth, TimeUnit::Week),
    (Unit::Day, TimeUnit::Day),
    (Unit::Hour, TimeUnit::Hour),
    (Unit::Minute, TimeUnit::Minute),
    (Unit::Second, TimeUnit::Second),
];

fn every_unit() -> NSCalendarUnit {
    Unit::flags(&DURATIONS.map(|(unit, _)| unit))
}

/// The time from `from` to `to`, which is no earlier.
struct Stretch {
    reckoner: Reckoner,
    from: f64,
    to: f64,
}

impl Stretch {
    /// Its whole amount of each unit, and the fraction of the last that is left over.
    fn amounts(&self, units: &[Unit]) -> (Vec<(Unit, f64)>, f64) {
        let fields = self
            .reckoner
            .difference(Unit::flags(units), self.from, self.to);
        let reached = self
            .reckoner
            .add_fields(self.from, &fields, false)
            .unwrap_or(self.to);
        let next = units
            .last()
            .and_then(|unit| self.reckoner.add(reached, *unit, 1));
        let amounts = fields
            .present()
            .map(|(unit, amount)| (unit, amount as f64))
            .collect();
        (
            amounts,
            next.map_or(0.0, |next| (self.to - reached) / (next - reached)),
        )
    }

    fn units_in_use(&self, units: &[Unit]) -> Vec<(Unit, f64)> {
        self.amounts(units)
            .0
            .into_iter()
            .filter(|(_, amount)| *amount != 0.0)
            .collect()
    }
}

impl NSDateComponentsFormatter {
    fn write(&self, from: f64, to: f64, usual_units: NSCalendarUnit) -> Option<Retained<NSString>> {
        if !(to - from).is_finite() {
            raise!(
                NSInvalidArgumentException,
                "Invalid parameter not satisfying: isfinite(timeInterval) && !isnan(timeInterval)"
            );
        }
        let calendar = self.calendar();
        let stretch = Stretch {
            reckoner: calendar.reckoner(),
            from: from.min(to),
            to: from.max(to),
        };
        let allowed = Some(self.ivars().allowed_units.get())
            .filter(|units| !units.is_empty())
            .unwrap_or(usual_units);
        let amounts = self.without_zeros(self.amounts(stretch, Unit::each_in(allowed).collect()));
        let locale = calendar.locale_or_current().icu_name();
        let mut text = self.words(&amounts, &locale)?;
        if to < from && amounts.iter().any(|(_, amount)| *amount != 0.0) {
            text.insert(0, '-');
        }
        if self.includesApproximationPhrase() {
            let is_within_sentence =
                self.formattingContext() == NSFormattingContext::MIDDLE_OF_SENTENCE;
            text.insert_str(
                0,
                if is_within_sentence {
                    "about "
                } else {
                    "About "
                },
            );
        }
        if self.includesTimeRemainingPhrase() {
            text += " remaining";
        }
        Some(NSString::of(&self.formattingContext().capitalized(&text)))
    }

    fn amounts(&self, mut stretch: Stretch, mut units: Vec<Unit>) -> Vec<(Unit, f64)> {
        // "1m 3s" reads better as "63s".
        if self.collapsesLargestUnit()
            && let [(largest, 1.0), (next, amount), ..] = stretch.units_in_use(&units)[..]
            && amount * next.usual_length() <= largest.usual_length() / 10.0
        {
            units.retain(|unit| unit.usual_length() < largest.usual_length());
        }
        let most = usize::try_from(self.maximumUnitCount())
            .ok()
            .filter(|most| *most > 0);
        if let Some(most) = most
            && let [(last, _), _, ..] = stretch
                .units_in_use(&units)
                .get(most - 1..)
                .unwrap_or_default()
        {
            units.retain(|unit| unit.usual_length() >= last.usual_length());
            if !self.allowsFractionalUnits() && stretch.amounts(&units).1 >= 0.5 {
                stretch.to = stretch
                    .reckoner
                    .add(stretch.to, *last, 1)
                    .unwrap_or(stretch.to);
            }
        }
        let (mut amounts, fraction) = stretch.amounts(&units);
        if self.allowsFractionalUnits()
            && let Some((_, amount)) = amounts.last_mut()
        {
            *amount += (fraction * 100.0).round() / 100.0;
        }
        amounts
    }

    fn without_zeros(&self, amounts: Vec<(Unit, f64)>) -> Vec<(Unit, f64)> {
        let zeros = match self.zeroFormattingBehavior() {
            Zeros::DEFAULT if self.unitsStyle() == UnitsStyle::POSITIONAL => Zeros::DROP_LEADING,
            Zeros::DEFAULT => Zeros::DROP_LEADING | Zeros::DROP_MIDDLE | Zeros::DROP_TRAILING,
            zeros => zeros,
        };
        // If all are zero, the last is kept.
        let is_needed = |(_, amount): &(Unit, f64)| *amount != 0.0;
        let end = amounts.len().saturating_sub(1);
        let (first, last) = (
            amounts.iter().position(is_needed).unwrap_or(end),
            amounts.iter().rposition(is_needed).unwrap_or(end),
        );
        let is_kept = |(place, part): &(usize, (Unit, f64))| match *place {
            place if place < first => !zeros.contains(Zeros::DROP_LEADING),
            place if place > last => !zeros.contains(Zeros::DROP_TRAILING),
            place => place == last || is_needed(part) || !zeros.contains(Zeros::DROP_MIDDLE),
        };
        amounts
            .into_iter()
            .enumerate()
            .filter(is_kept)
            .map(|(_, part)| part)
            .collect()
    }

    fn words(&self, amounts: &[(Unit, f64)], locale: &Arc<str>) -> Option<String> {
        let style = self.unitsStyle();
        let width = match style {
            UnitsStyle::POSITIONAL | UnitsStyle::ABBREVIATED => Width::Narrow,
            UnitsStyle::SHORT | UnitsStyle::BRIEF => Width::Short,
            _ => Width::Wide,
        };
        let number = |amount: f64, style, digits| {
            let layout = Layout::of(style, locale.clone())
                .with(&[(Attribute::MinimumIntegerDigits, digits)]);
            layout.write_decimal(&amount.to_string())
        };
        let digits = |amount, least| number(amount, NSNumberFormatterStyle::DECIMAL, least);
        let phrase = |&(unit, amount): &(Unit, f64)| {
            let (_, unit) = DURATIONS.into_iter().find(|(other, _)| *other == unit)?;
            let text = phrases::duration(amount, unit, width, locale).ok()?;
            Some(match style {
                UnitsStyle::SPELL_OUT => text.replacen(
                    &digits(amount, 1)?,
                    &number(amount, NSNumberFormatterStyle::SPELL_OUT, 1)?,
                    1,
                ),
                UnitsStyle::BRIEF => text.replace(char::is_whitespace, ""),
                _ => text,
            })
        };
        let (named, clock) =
            amounts.split_at(amounts.partition_point(|(unit, _)| {
                style != UnitsStyle::POSITIONAL || !unit.is_of_clock()
            }));
        let mut parts = named.iter().map(phrase).collect::<Option<Vec<_>>>()?;
        let pads = self.zeroFormattingBehavior().contains(Zeros::PAD);
        let clock = clock
            .iter()
            .enumerate()
            .map(|(place, (_, amount))| digits(*amount, if place > 0 || pads { 2 } else { 1 }));
        parts.extend(
            Some(clock.collect::<Option<Vec<_>>>()?.join(":")).filter(|clock| !clock.is_empty()),
        );
        phrases::list_of_units(
            &parts,
            if style == UnitsStyle::BRIEF {
                Width::Narrow
            } else {
                width
            },
            locale,
        )
        .ok()
    }

    fn reference(&self) -> f64 {
        self.referenceDate().map_or(0.0, |date| date.seconds())
    }
}

#[methods]
impl NSDateComponentsFormatter {
    fn allowedUnits(&self) -> NSCalendarUnit {
        self.ivars().allowed_units.get()
    }

    fn setAllowedUnits(&self, units: NSCalendarUnit) {
        if !every_unit().contains(units) {
            raise!(
                NSInvalidArgumentException,
                "allowedUnits may hold only NSCalendarUnitYear, NSCalendarUnitMonth, NSCalendarUnitWeekOfMonth, \
                 NSCalendarUnitDay, NSCalendarUnitHour, NSCalendarUnitMinute and NSCalendarUnitSecond"
            );
        }
        self.ivars().allowed_units.set(units);
    }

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

    pub fn stringFromDateComponents(
        &self,
        components: Option<&NSDateComponents>,
    ) -> Option<Retained<NSString>> {
        let (fields, from) = (components?.fields(), self.reference());
        let given: NSCalendarUnit = fields
            .present()
            .map(|(unit, _)| {
                if unit.is_week() {
                    Unit::WeekOfMonth
                } else {
                    unit
                }
                .flag()
            })
            .collect();
        let units = Some(given & every_unit()).filter(|units| !units.is_empty())?;
        self.write(
            from,
            self.calendar()
                .reckoner()
                .add_fields(from, &fields, false)?,
            units,
        )
    }

    fn stringFromDate_toDate(&self, from: &NSDate, to: &NSDate) -> Option<Retained<NSString>> {
        self.write(from.seconds(), to.seconds(), every_unit())
    }

    fn stringFromTimeInterval(&self, interval: f64) -> Option<Retained<NSString>> {
        self.write(self.reference(), self.reference() + interval, every_unit())
    }

    fn localizedStringFromDateComponents_unitsStyle(
        components: Option<&NSDateComponents>,
        style: UnitsStyle,
    ) -> Option<Retained<NSString>> {
        let formatter = Self::new();
        formatter.setUnitsStyle(style);
        formatter.stringFromDateComponents(components)
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        self.stringFromDateComponents(object?.as_kind())
    }

    /// A Mac's does not read either.
    fn getObjectValue_forString_errorDescription(
        &self,
        _object: Out<Option<Id>>,
        _text: Option<&NSString>,
        _complaint: Out<Option<Retained<NSString>>>,
    ) -> bool {
        false
    }

    fn _attributeNames(&self, _all: bool) -> Retained<NSArray> {
        array_of([
            "unitsStyle",
            "allowedUnits",
            "zeroFormattingBehavior",
            "calendar",
            "referenceDate",
            "allowsFractionalUnits",
            "maximumUnitCount",
            "collapsesLargestUnit",
            "includesApproximationPhrase",
            "includesTimeRemainingPhrase",
            "formattingContext",
        ])
    }
}
