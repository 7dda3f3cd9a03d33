//! How numbers are to be written, and writing and reading them so with ICU.

use std::sync::Arc;

use objrun_icu::Result;
use objrun_icu::number_format::{Attribute, NumberFormat, Style, Text};

use super::NSNumberFormatterStyle;
use crate::locale::NSFormattingContext;
use crate::locale::pool::Pool;

#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    pub style: NSNumberFormatterStyle,
    /// ICU's name for it.
    pub locale: Arc<str>,
    pub context: NSFormattingContext,
    /// By the name of the property, and in the order that they were made, since one may undo another.
    pub changes: Vec<(&'static str, Change)>,
}

/// A change to the style.
#[derive(Clone, PartialEq)]
pub enum Change {
    Attribute(Attribute, i32),
    Text(Text, String),
    RoundingIncrement(f64),
    PositiveFormat(String),
    NegativeFormat(String),
}

impl NSNumberFormatterStyle {
    fn for_icu(self) -> Style {
        match self {
            Self::CURRENCY => Style::Currency,
            Self::PERCENT => Style::Percent,
            Self::SCIENTIFIC => Style::Scientific,
            Self::SPELL_OUT => Style::SpellOut,
            Self::ORDINAL => Style::Ordinal,
            Self::CURRENCY_ISO_CODE => Style::CurrencyCode,
            Self::CURRENCY_PLURAL => Style::CurrencyPlural,
            Self::CURRENCY_ACCOUNTING => Style::CurrencyAccounting,
            _ => Style::Decimal,
        }
    }

    pub fn has_pattern(self) -> bool {
        !matches!(
            self,
            Self::SPELL_OUT | Self::ORDINAL | Self::CURRENCY_PLURAL
        )
    }
}

impl Layout {
    pub fn of(style: NSNumberFormatterStyle, locale: Arc<str>) -> Self {
        Self {
            style,
            locale,
            ..Self::default()
        }
    }

    /// With these too, which are no property's.
    pub fn with(mut self, attributes: &[(Attribute, i32)]) -> Self {
        self.changes.extend(
            attributes
                .iter()
                .map(|(attribute, value)| ("", Change::Attribute(*attribute, *value))),
        );
        self
    }

    pub fn change(&self, property: &str) -> Option<&Change> {
        self.changes
            .iter()
            .find(|(name, _)| *name == property)
            .map(|(_, change)| change)
    }

    pub fn set(&mut self, property: &'static str, change: Option<Change>) {
        self.changes.retain(|(name, _)| *name != property);
        self.changes.extend(change.map(|change| (property, change)));
    }

    fn open(&self) -> Result<NumberFormat> {
        let mut format = NumberFormat::open(self.style.for_icu(), &self.locale)?;
        format.set_capitalization(self.context.into())?;
        if self.style == NSNumberFormatterStyle::NONE {
            format.set_pattern("0")?;
            format.set_attribute(Attribute::MaximumIntegerDigits, 42);
        }
        // A new currency brings its own symbols, so it comes before any that the program chose.
        let is_currency = |change: &&Change| matches!(change, Change::Text(Text::CurrencyCode, _));
        let changes = self.changes.iter().map(|(_, change)| change);
        for change in changes
            .clone()
            .filter(is_currency)
            .chain(changes.filter(|change| !is_currency(change)))
        {
            // What the style has no use for, or a malformed pattern, changes nothing, as on a Mac.
            _ = self.apply(change, &mut format);
        }
        Ok(format)
    }

    fn apply(&self, change: &Change, format: &mut NumberFormat) -> Result<()> {
        match change {
            Change::Attribute(attribute, value) => format.set_attribute(*attribute, *value),
            Change::RoundingIncrement(increment) => format.set_rounding_increment(*increment),
            Change::Text(Text::CurrencyCode, code) if code.len() != 3 => {}
            Change::Text(which, text) => format.set_text(*which, text)?,
            Change::PositiveFormat(_) | Change::NegativeFormat(_) if !self.style.has_pattern() => {}
            Change::PositiveFormat(_) | Change::NegativeFormat(_) => {
                let positive = match self.change("positiveFormat") {
                    Some(Change::PositiveFormat(pattern)) => pattern.clone(),
                    _ => subpatterns(&format.pattern()?)[0].into(),
                };
                match self.change("negativeFormat") {
                    Some(Change::NegativeFormat(negative)) => {
                        format.set_pattern(&format!("{};{negative}", subpatterns(&positive)[0]))?
                    }
                    _ => format.set_pattern(&positive)?,
                }
            }
        }
        Ok(())
    }

    pub fn with_format<R>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut NumberFormat) -> Result<R>,
    ) -> Option<R> {
        static FORMATS: Pool<Arc<Layout>, NumberFormat> = Pool::new();
        FORMATS
            .with(self.clone(), |layout| layout.open(), work)
            .ok()
    }

    /// The number is written as in C, with any number of digits.
    pub fn write_decimal(self, number: &str) -> Option<String> {
        Some(String::from_utf16_lossy(
            &Arc::new(self).with_format(|format| format.format_decimal(number))?,
        ))
    }
}

/// The parts between a pattern's semicolons, leaving out those in quotes. There is at least one.
pub fn subpatterns(pattern: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_separator = |character| {
        is_quoted ^= character == '\'';
        character == ';' && !is_quoted
    };
    pattern.split(is_separator).collect()
}
