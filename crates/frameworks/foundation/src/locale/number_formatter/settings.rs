//! The properties of NSNumberFormatter that are ICU's. One that was never set has its style's value.

use objrun_icu::number_format::{Attribute, Text};

use super::layout::{Change, subpatterns};
use crate::locale::array_of;
use crate::locale::formatter::MODERN_BEHAVIOR;
use crate::prelude::*;

impl NSNumberFormatter {
    pub(super) fn set(&self, property: &'static str, change: Option<Change>) {
        self.ivars()
            .layout
            .change(|layout| layout.set(property, change));
    }

    pub(super) fn attribute(&self, which: Attribute) -> i32 {
        let layout = self.layout();
        let chosen = layout.changes.iter().find_map(|(_, change)| match change {
            Change::Attribute(attribute, value) if *attribute == which => Some(*value),
            _ => None,
        });
        match layout.style.has_pattern() || which == Attribute::RoundingMode {
            true => layout
                .with_format(|format| Ok(format.attribute(which)))
                .unwrap_or(0),
            false => chosen.unwrap_or(0),
        }
    }

    pub(super) fn text(&self, which: Text) -> Option<String> {
        let layout = self.layout();
        let chosen = layout.changes.iter().find_map(|(_, change)| match change {
            Change::Text(other, text) if *other == which => Some(text.clone()),
            _ => None,
        });
        chosen.or_else(|| match which {
            Text::CurrencyCode => objrun_icu::locale::currency(&layout.locale),
            _ => layout
                .with_format(|format| format.text(which))
                .or_else(|| super::symbol(&layout.locale, which)),
        })
    }

    /// The whole of ICU's pattern.
    pub(crate) fn pattern(&self) -> Option<String> {
        let layout = self.layout();
        layout
            .style
            .has_pattern()
            .then(|| layout.with_format(|format| format.pattern()))?
    }

    fn subpattern(
        &self,
        property: &str,
        choose: fn(Vec<&str>) -> Option<&str>,
    ) -> Option<Retained<NSString>> {
        match self.layout().change(property) {
            Some(Change::PositiveFormat(pattern) | Change::NegativeFormat(pattern)) => {
                Some(NSString::of(pattern))
            }
            _ => choose(subpatterns(&self.pattern()?)).map(NSString::of),
        }
    }
}

macro_rules! settings {
    (
        numbers { $($number:ident, $set_number:ident: $attribute:ident as $type:ty;)* }
        flags { $($flag:ident, $get_flag:ident, $set_flag:ident: $flag_attribute:ident == $on:literal;)* }
        texts { $($text:ident, $set_text:ident: $which:ident;)* }
    ) => {
        const SETTINGS: &[&str] = &[$(stringify!($number),)* $(stringify!($flag),)* $(stringify!($text),)*];

        #[methods]
        impl NSNumberFormatter {
            $(
                pub fn $number(&self) -> $type {
                    self.attribute(Attribute::$attribute) as $type
                }

                pub fn $set_number(&self, value: $type) {
                    let value = (value as isize).clamp(-1, i32::MAX as isize) as i32;
                    self.set(stringify!($number), Some(Change::Attribute(Attribute::$attribute, bounded(Attribute::$attribute, value))));
                }
            )*
            $(
                pub fn $get_flag(&self) -> bool {
                    (self.attribute(Attribute::$flag_attribute) > 0) == $on
                }

                pub fn $set_flag(&self, value: bool) {
                    self.set(stringify!($flag), Some(Change::Attribute(Attribute::$flag_attribute, (value == $on).into())));
                }
            )*
            $(
                pub fn $text(&self) -> Option<Retained<NSString>> {
                    self.text(Text::$which).map(|text| NSString::of(&text))
                }

                pub fn $set_text(&self, text: Option<&NSString>) {
                    self.set(stringify!($text), text.map(|text| Change::Text(Text::$which, text.text().into_owned())));
                }
            )*
        }
    };
}

/// ICU has no more than 999 digits on either side. `NSUIntegerMax`, which arrives as -1, means that many.
fn bounded(attribute: Attribute, value: i32) -> i32 {
    use Attribute::*;
    match attribute {
        MaximumIntegerDigits | MaximumFractionDigits | MaximumSignificantDigits if value < 0 => 999,
        MaximumIntegerDigits => value,
        _ => value.min(999),
    }
}

settings! {
    numbers {
        minimumIntegerDigits, setMinimumIntegerDigits: MinimumIntegerDigits as usize;
        maximumIntegerDigits, setMaximumIntegerDigits: MaximumIntegerDigits as usize;
        minimumFractionDigits, setMinimumFractionDigits: MinimumFractionDigits as usize;
        maximumFractionDigits, setMaximumFractionDigits: MaximumFractionDigits as usize;
        minimumSignificantDigits, setMinimumSignificantDigits: MinimumSignificantDigits as usize;
        maximumSignificantDigits, setMaximumSignificantDigits: MaximumSignificantDigits as usize;
        groupingSize, setGroupingSize: GroupingSize as usize;
        secondaryGroupingSize, setSecondaryGroupingSize: SecondaryGroupingSize as usize;
        minimumGroupingDigits, setMinimumGroupingDigits: MinimumGroupingDigits as isize;
        formatWidth, setFormatWidth: Width as usize;
        paddingPosition, setPaddingPosition: PaddingPosition as usize;
        roundingMode, setRoundingMode: RoundingMode as usize;
    }
    flags {
        allowsFloats, allowsFloats, setAllowsFloats: ParsesIntegersOnly == false;
        alwaysShowsDecimalSeparator, alwaysShowsDecimalSeparator, setAlwaysShowsDecimalSeparator: AlwaysShowsDecimalSeparator == true;
        usesGroupingSeparator, usesGroupingSeparator, setUsesGroupingSeparator: UsesGrouping == true;
        usesSignificantDigits, usesSignificantDigits, setUsesSignificantDigits: UsesSignificantDigits == true;
        lenient, isLenient, setLenient: IsLenient == true;
    }
    texts {
        decimalSeparator, setDecimalSeparator: DecimalSeparator;
        groupingSeparator, setGroupingSeparator: GroupingSeparator;
        currencyDecimalSeparator, setCurrencyDecimalSeparator: CurrencyDecimalSeparator;
        currencyGroupingSeparator, setCurrencyGroupingSeparator: CurrencyGroupingSeparator;
        currencyCode, setCurrencyCode: CurrencyCode;
        currencySymbol, setCurrencySymbol: Currency;
        internationalCurrencySymbol, setInternationalCurrencySymbol: InternationalCurrency;
        notANumberSymbol, setNotANumberSymbol: NotANumber;
        percentSymbol, setPercentSymbol: Percent;
        perMillSymbol, setPerMillSymbol: PerMill;
        minusSign, setMinusSign: Minus;
        plusSign, setPlusSign: Plus;
        exponentSymbol, setExponentSymbol: Exponent;
        positivePrefix, setPositivePrefix: PositivePrefix;
        positiveSuffix, setPositiveSuffix: PositiveSuffix;
        negativePrefix, setNegativePrefix: NegativePrefix;
        negativeSuffix, setNegativeSuffix: NegativeSuffix;
        paddingCharacter, setPaddingCharacter: Padding;
    }
}

/// The properties that are kept whether or not they were set.
#[rustfmt::skip]
const PLAIN: &[&str] = &[
    "numberStyle", "formattingContext", "generatesDecimalNumbers", "minimum", "maximum", "zeroSymbol",
    "nilSymbol", "partialStringValidationEnabled", "localizesFormat", "textAttributesForNegativeValues",
    "textAttributesForPositiveValues", "textAttributesForZero", "textAttributesForNil",
    "textAttributesForNotANumber", "textAttributesForPositiveInfinity", "textAttributesForNegativeInfinity",
];

#[methods]
impl NSNumberFormatter {
    pub fn numberStyle(&self) -> NSNumberFormatterStyle {
        self.ivars().layout.get().style
    }

    pub fn setNumberStyle(&self, style: NSNumberFormatterStyle) {
        self.ivars().layout.change(|layout| layout.style = style);
    }

    fn formattingContext(&self) -> NSFormattingContext {
        self.ivars().layout.get().context
    }

    fn setFormattingContext(&self, context: NSFormattingContext) {
        self.ivars()
            .layout
            .change(|layout| layout.context = context);
    }

    fn roundingIncrement(&self) -> Retained<NSNumber> {
        NSNumber::of(
            self.layout()
                .with_format(|format| Ok(format.rounding_increment().max(0.0)))
                .unwrap_or(0.0),
        )
    }

    fn setRoundingIncrement(&self, increment: Option<&NSNumber>) {
        let increment = increment
            .map(NSNumber::doubleValue)
            .filter(|increment| increment.is_finite());
        self.set(
            "roundingIncrement",
            increment.map(Change::RoundingIncrement),
        );
    }

    pub fn positiveFormat(&self) -> Option<Retained<NSString>> {
        self.subpattern("positiveFormat", |parts| parts.first().copied())
    }

    pub fn setPositiveFormat(&self, pattern: Option<&NSString>) {
        self.set(
            "positiveFormat",
            pattern.map(|pattern| Change::PositiveFormat(pattern.to_string())),
        );
    }

    pub fn negativeFormat(&self) -> Option<Retained<NSString>> {
        self.subpattern("negativeFormat", |parts| parts.last().copied())
    }

    pub fn setNegativeFormat(&self, pattern: Option<&NSString>) {
        self.set(
            "negativeFormat",
            pattern.map(|pattern| Change::NegativeFormat(pattern.to_string())),
        );
    }

    fn format(&self) -> Retained<NSString> {
        let parts = [
            self.positiveFormat(),
            self.stringFromNumber(Some(&NSNumber::of(0))),
            self.negativeFormat(),
        ];
        NSString::of(
            &parts
                .map(|part| part.map_or("(null)".into(), |part| part.to_string()))
                .join(";"),
        )
    }

    /// `positive`, `positive;negative` or `positive;zero;negative`.
    fn setFormat(&self, format: Option<&NSString>) {
        let format = format.map(NSString::text).unwrap_or_default();
        let parts = subpatterns(&format);
        let negative = parts
            .get(2)
            .or(parts.get(1))
            .map_or_else(|| string!("-{}", parts[0]), |part| NSString::of(part));
        self.setPositiveFormat(Some(&NSString::of(parts[0])));
        self.setNegativeFormat(Some(&negative));
        self.setZeroSymbol(None);
        let zero = if parts.len() > 2 {
            Some(NSString::of(parts[1]))
        } else {
            self.stringFromNumber(Some(&NSNumber::of(0)))
        };
        self.setZeroSymbol(zero.as_deref());
    }

    fn hasThousandSeparators(&self) -> bool {
        self.usesGroupingSeparator()
    }

    fn setHasThousandSeparators(&self, has_separators: bool) {
        if has_separators && self.groupingSize() == 0 {
            self.setGroupingSize(3);
        }
        self.setUsesGroupingSeparator(has_separators);
    }

    fn thousandSeparator(&self) -> Option<Retained<NSString>> {
        self.groupingSeparator()
    }

    fn setThousandSeparator(&self, separator: Option<&NSString>) {
        self.setGroupingSeparator(separator);
    }

    fn roundingBehavior(&self) -> Retained<NSDecimalNumberHandler> {
        self.ivars()
            .rounding_behavior
            .get()
            .unwrap_or_else(NSDecimalNumberHandler::defaultDecimalNumberHandler)
    }

    fn setRoundingBehavior(&self, behavior: Option<&NSDecimalNumberHandler>) {
        self.ivars()
            .rounding_behavior
            .set(behavior.map(ObjectType::retained));
    }

    fn defaultFormatterBehavior() -> usize {
        MODERN_BEHAVIOR
    }

    fn formatterBehavior(&self) -> usize {
        MODERN_BEHAVIOR
    }

    /// Programs ask for the behaviour of Mac OS X 10.4, which is the only one here.
    fn setDefaultFormatterBehavior(_behavior: usize) {}

    fn setFormatterBehavior(&self, _behavior: usize) {}

    fn _attributeNames(&self, all: bool) -> Retained<NSArray> {
        let (ivars, layout) = (self.ivars(), self.ivars().layout.get());
        let if_set = [
            ("locale", ivars.locale.get().is_some()),
            (
                "positiveInfinitySymbol",
                ivars.positive_infinity.get().is_some(),
            ),
            (
                "negativeInfinitySymbol",
                ivars.negative_infinity.get().is_some(),
            ),
            ("roundingBehavior", ivars.rounding_behavior.get().is_some()),
        ];
        let mut names = PLAIN.to_vec();
        names.extend(
            if_set
                .into_iter()
                .filter(|(_, is_set)| all || *is_set)
                .map(|(name, _)| name),
        );
        match all {
            true => names.extend(
                [
                    "positiveFormat",
                    "negativeFormat",
                    "multiplier",
                    "roundingIncrement",
                ]
                .iter()
                .chain(SETTINGS),
            ),
            false => names.extend(layout.changes.iter().map(|(name, _)| name)),
        }
        array_of(names)
    }
}
