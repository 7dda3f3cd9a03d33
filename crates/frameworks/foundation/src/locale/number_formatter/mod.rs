//! NSNumberFormatter.
//!
//! Any thread may use one. What ICU does is set out in a [`Layout`], which each use takes as it then
//! stands. What ICU does not do is in the properties here.

mod layout;
mod settings;

use std::sync::Arc;

use objrun_icu::number_format::{Attribute, NumberFormat, Text};

pub(super) use self::layout::Layout;
use super::formatter::{read_value, with_complaint};
use super::pool::Shared;
use crate::prelude::*;

#[class(NSFormatter)]
pub struct NSNumberFormatter {
    /// Its locale is the current one's unless the formatter has its own.
    layout: Shared<Layout>,
    locale: Property<Option<Retained<NSLocale>>>,
    multiplier: Property<Option<Retained<NSNumber>>>,
    #[property]
    generatesDecimalNumbers: Property<bool>,
    #[property(copy)]
    minimum: Property<Option<Retained<NSNumber>>>,
    #[property(copy)]
    maximum: Property<Option<Retained<NSNumber>>>,
    #[property(copy)]
    zeroSymbol: Property<Option<Retained<NSString>>>,
    #[default(Some(ns!("").retained()).into())]
    #[property(copy)]
    nilSymbol: Property<Option<Retained<NSString>>>,
    positive_infinity: Property<Option<Retained<NSString>>>,
    negative_infinity: Property<Option<Retained<NSString>>>,
    #[property(getter = isPartialStringValidationEnabled)]
    partialStringValidationEnabled: Property<bool>,
    #[property(copy)]
    textAttributesForNegativeValues: Property<Option<Retained<NSDictionary>>>,
    #[property(copy)]
    textAttributesForPositiveValues: Property<Option<Retained<NSDictionary>>>,
    #[property(copy)]
    textAttributesForZero: Property<Option<Retained<NSDictionary>>>,
    #[property(copy)]
    textAttributesForNil: Property<Option<Retained<NSDictionary>>>,
    #[property(copy)]
    textAttributesForNotANumber: Property<Option<Retained<NSDictionary>>>,
    #[property(copy)]
    textAttributesForPositiveInfinity: Property<Option<Retained<NSDictionary>>>,
    #[property(copy)]
    textAttributesForNegativeInfinity: Property<Option<Retained<NSDictionary>>>,
    #[default(true.into())]
    #[property]
    localizesFormat: Property<bool>,
    rounding_behavior: Property<Option<Retained<NSDecimalNumberHandler>>>,
}

enumeration! {
    pub struct NSNumberFormatterStyle: usize {
        const NONE = 0;
        const DECIMAL = 1;
        const CURRENCY = 2;
        const PERCENT = 3;
        const SCIENTIFIC = 4;
        const SPELL_OUT = 5;
        const ORDINAL = 6;
        const CURRENCY_ISO_CODE = 8;
        const CURRENCY_PLURAL = 9;
        const CURRENCY_ACCOUNTING = 10;
    }
}

/// One of a locale's symbols.
pub(super) fn symbol(locale: &Arc<str>, which: Text) -> Option<String> {
    Arc::new(Layout::of(NSNumberFormatterStyle::DECIMAL, locale.clone()))
        .with_format(|format| format.text(which))
}

impl NSNumberFormatter {
    fn layout(&self) -> Arc<Layout> {
        let layout = self.ivars().layout.get();
        if !layout.locale.is_empty() || self.ivars().locale.get().is_some() {
            return layout;
        }
        // Only now, so that a formatter that is given a locale never reads the defaults.
        let current = NSLocale::icu_name_of(None);
        self.ivars().layout.change(|layout| {
            if layout.locale.is_empty() {
                layout.locale = current;
            }
        });
        self.ivars().layout.get()
    }

    /// The part of the multiplier that ICU, which takes only whole ones, does not apply.
    fn fractional_multiplier(&self) -> Option<f64> {
        let multiplier = self.ivars().multiplier.get()?.doubleValue();
        (f64::from(multiplier as i32) != multiplier).then_some(multiplier)
    }

    fn write(&self, number: &NSNumber) -> Option<Retained<NSString>> {
        let (ivars, value) = (self.ivars(), number.get());
        let symbol = match value.to_f64() {
            0.0 => ivars.zeroSymbol.get(),
            f64::INFINITY => self.positiveInfinitySymbol(),
            f64::NEG_INFINITY => self.negativeInfinitySymbol(),
            _ => None,
        };
        if symbol.is_some() {
            return symbol;
        }
        let multiplier = self.fractional_multiplier();
        let is_exact =
            number.as_kind::<NSDecimalNumber>().is_some() || matches!(value, Number::Unsigned(_));
        let digits = is_exact.then(|| number.stringValue().to_string());
        let write = |format: &mut NumberFormat| match (multiplier, digits, value.integer()) {
            (Some(multiplier), ..) => format.format_double(value.to_f64() * multiplier),
            (_, Some(digits), _) => format.format_decimal(&digits),
            (_, _, Some(integer)) => format.format_integer(integer as i64),
            _ => format.format_double(value.to_f64()),
        };
        Some(NSString::from_utf16(&self.layout().with_format(write)?))
    }

    fn read(&self, text: &[u16]) -> Option<(Id, usize)> {
        let ivars = self.ivars();
        let symbols = [
            (&ivars.zeroSymbol, 0.0),
            (&ivars.positive_infinity, f64::INFINITY),
            (&ivars.negative_infinity, f64::NEG_INFINITY),
        ];
        let special = symbols
            .into_iter()
            .find(|(symbol, _)| symbol.get().is_some_and(|symbol| *symbol.utf16() == *text));
        let (digits, length) = match special {
            Some((_, value)) => (value.to_string(), text.len()),
            None => self.layout().with_format(|format| format.parse(text))?,
        };
        let (digits, value) = match (self.fractional_multiplier(), digits.parse::<f64>().ok()?) {
            (Some(multiplier), value) => ((value / multiplier).to_string(), value / multiplier),
            (None, value) => (digits, value),
        };
        let number = if self.generatesDecimalNumbers() && !value.is_infinite() {
            NSDecimalNumber::decimalNumberWithString(
                NSDecimalNumber::CLASS,
                Some(&NSString::of(&digits)),
            )
            .cast()
        } else if let Ok(integer) = digits.parse::<i64>() {
            NSNumber::of(integer)
        } else if value.fract() == 0.0 && value.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64 {
            NSNumber::of(value as i64)
        } else {
            digits
                .parse::<u64>()
                .map_or_else(|_| NSNumber::of(value), NSNumber::of)
        };
        let is_beyond = |bound: Option<Retained<NSNumber>>, side| {
            bound.is_some_and(|bound| number.compare(&bound) == side)
        };
        let is_outside = is_beyond(self.minimum(), NSComparisonResult::ASCENDING)
            || is_beyond(self.maximum(), NSComparisonResult::DESCENDING);
        (!is_outside).then(|| (number.cast(), length))
    }

    fn attributes_for(&self, number: Option<&NSNumber>) -> Option<Retained<NSDictionary>> {
        match number.map(NSNumber::doubleValue) {
            None => self.textAttributesForNil(),
            Some(f64::INFINITY) => self.textAttributesForPositiveInfinity(),
            Some(f64::NEG_INFINITY) => self.textAttributesForNegativeInfinity(),
            Some(0.0) => self.textAttributesForZero(),
            Some(..0.0) => self.textAttributesForNegativeValues(),
            Some(0.0..) => self.textAttributesForPositiveValues(),
            Some(_) => self.textAttributesForNotANumber(),
        }
    }

    fn attributed(
        &self,
        number: Option<&NSNumber>,
        attributes: Option<&NSDictionary>,
    ) -> Option<Retained<NSAttributedString>> {
        let text = self.stringForObjectValue(number.map(NSNumber::as_any))?;
        Some(NSAttributedString::alloc().initWithString_attributes(&text, attributes))
    }
}

#[methods]
impl NSNumberFormatter {
    pub fn stringFromNumber(&self, number: Option<&NSNumber>) -> Option<Retained<NSString>> {
        self.stringForObjectValue(Some(number?))
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        object.map_or_else(|| self.nilSymbol(), |object| self.write(object.as_kind()?))
    }

    fn attributedStringForObjectValue_withDefaultAttributes(
        &self,
        object: Option<&AnyObject>,
        defaults: Option<&NSDictionary>,
    ) -> Option<Retained<NSAttributedString>> {
        let number = object.map_or(Some(None), |object| object.as_kind().map(Some))?;
        let own = self.attributes_for(number)?;
        let inherited = defaults
            .into_iter()
            .flat_map(NSDictionary::iter)
            .filter(|(key, _)| own.objectForKey(Some(key)).is_none());
        self.attributed(number, Some(&NSDictionary::of(inherited.chain(own.iter()))))
    }

    pub fn numberFromString(&self, text: Option<&NSString>) -> Option<Retained<NSNumber>> {
        let number = OutSlot::default();
        let is_number =
            self.getObjectValue_forString_errorDescription(number.out(), Some(text?), Out::NONE);
        number.get().filter(|_| is_number).map(Retained::cast)
    }

    /// Nothing at all stands for nil.
    fn getObjectValue_forString_errorDescription(
        &self,
        object: Out<Option<Id>>,
        text: Option<&NSString>,
        complaint: Out<Option<Retained<NSString>>>,
    ) -> bool {
        if text.is_none_or(|text| {
            text.length() == 0 || text.isEqual(self.nilSymbol().as_deref().map(NSString::as_any))
        }) {
            object.set(None);
            return true;
        }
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

    /// What is being typed is valid if it is a number, or would be with one more digit.
    fn isPartialStringValid_newEditingString_errorDescription(
        &self,
        partial: Option<&NSString>,
        replacement: Out<Option<Retained<NSString>>>,
        complaint: Out<Option<Retained<NSString>>>,
    ) -> bool {
        replacement.set(None);
        let is_number = |text: Option<&NSString>, complaint| {
            self.getObjectValue_forString_errorDescription(Out::NONE, text, complaint)
        };
        !self.isPartialStringValidationEnabled()
            || is_number(partial.map(|text| string!("{text}0")).as_deref(), Out::NONE)
            || is_number(partial, complaint)
    }

    pub fn localizedStringFromNumber_numberStyle(
        number: Option<&NSNumber>,
        style: NSNumberFormatterStyle,
    ) -> Option<Retained<NSString>> {
        let formatter = Self::new();
        formatter.setNumberStyle(style);
        formatter.stringFromNumber(number)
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
        self.ivars().layout.change(|layout| layout.locale = name);
    }

    fn multiplier(&self) -> Option<Retained<NSNumber>> {
        let of_pattern = || {
            Some(self.attribute(Attribute::Multiplier))
                .filter(|multiplier| *multiplier > 1)
                .map(NSNumber::of)
        };
        self.ivars().multiplier.get().or_else(of_pattern)
    }

    fn setMultiplier(&self, multiplier: Option<&NSNumber>) {
        self.ivars()
            .multiplier
            .set(multiplier.map(ObjectType::retained));
        let whole = multiplier.map(|multiplier| {
            self.fractional_multiplier()
                .map_or_else(|| multiplier.intValue(), |_| 1)
        });
        self.set(
            "multiplier",
            whole.map(|whole| layout::Change::Attribute(Attribute::Multiplier, whole)),
        );
    }

    pub fn positiveInfinitySymbol(&self) -> Option<Retained<NSString>> {
        self.ivars()
            .positive_infinity
            .get()
            .or_else(|| Some(string!("+{}", self.text(Text::Infinity)?)))
    }

    pub fn setPositiveInfinitySymbol(&self, symbol: Option<&NSString>) {
        self.ivars()
            .positive_infinity
            .set(symbol.map(|symbol| symbol.copy().cast()));
    }

    pub fn negativeInfinitySymbol(&self) -> Option<Retained<NSString>> {
        self.ivars()
            .negative_infinity
            .get()
            .or_else(|| Some(string!("-{}", self.text(Text::Infinity)?)))
    }

    pub fn setNegativeInfinitySymbol(&self, symbol: Option<&NSString>) {
        self.ivars()
            .negative_infinity
            .set(symbol.map(|symbol| symbol.copy().cast()));
    }
}

/// Mac OS X 10.0's ways to set a symbol and its attributes together.
macro_rules! attributed_symbols {
    ($($getter:ident, $setter:ident: $number:expr, $set_symbol:ident, $set_attributes:ident;)*) => {
        #[methods]
        impl NSNumberFormatter {$(
            fn $getter(&self) -> Option<Retained<NSAttributedString>> {
                let number = $number.map(NSNumber::of::<f64>);
                self.attributed(number.as_deref(), self.attributes_for(number.as_deref()).as_deref())
            }

            fn $setter(&self, symbol: Option<&NSAttributedString>) {
                self.$set_symbol(symbol.map(NSAttributedString::string).as_deref());
                let attributed = symbol.filter(|symbol| symbol.length() > 0);
                self.$set_attributes(attributed.and_then(|symbol| symbol.attributesAtIndex_effectiveRange(0, Out::NONE)).as_deref());
            }
        )*}
    };
}

attributed_symbols! {
    attributedStringForZero, setAttributedStringForZero: Some(0.0), setZeroSymbol, setTextAttributesForZero;
    attributedStringForNil, setAttributedStringForNil: None, setNilSymbol, setTextAttributesForNil;
    attributedStringForNotANumber, setAttributedStringForNotANumber: Some(f64::NAN), setNotANumberSymbol, setTextAttributesForNotANumber;
}
