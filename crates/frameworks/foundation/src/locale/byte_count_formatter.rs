//! NSByteCountFormatter. Its numbers follow the current locale, and its words are English.

use objrun_icu::number_format::Attribute;

use super::array_of;
use super::number_formatter::Layout;
use crate::prelude::*;

#[class(NSFormatter)]
pub struct NSByteCountFormatter {
    /// A bit for each of `UNITS`. None means any.
    #[property]
    allowedUnits: Property<usize>,
    #[property]
    countStyle: Property<NSByteCountFormatterCountStyle>,
    #[default(true.into())]
    #[property]
    allowsNonnumericFormatting: Property<bool>,
    #[default(true.into())]
    #[property]
    includesUnit: Property<bool>,
    #[default(true.into())]
    #[property]
    includesCount: Property<bool>,
    #[property]
    includesActualByteCount: Property<bool>,
    #[default(true.into())]
    #[property(getter = isAdaptive)]
    adaptive: Property<bool>,
    #[property]
    zeroPadsFractionDigits: Property<bool>,
    #[property]
    formattingContext: Property<NSFormattingContext>,
}

enumeration! {
    pub struct NSByteCountFormatterCountStyle: isize {
        const FILE = 0;
        const MEMORY = 1;
        const DECIMAL = 2;
        const BINARY = 3;
    }
}

const UNITS: [&str; 9] = ["bytes", "KB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"];

fn number(digits: &str, fraction_digits: (i32, i32)) -> String {
    const HALF_UP: i32 = 6;
    let attributes = [
        (Attribute::RoundingMode, HALF_UP),
        (Attribute::MinimumFractionDigits, fraction_digits.0),
        (Attribute::MaximumFractionDigits, fraction_digits.1),
    ];
    let layout =
        Layout::of(NSNumberFormatterStyle::DECIMAL, NSLocale::icu_name_of(None)).with(&attributes);
    layout
        .write_decimal(digits)
        .unwrap_or_else(|| digits.into())
}

impl NSByteCountFormatter {
    fn allows(&self, unit: usize) -> bool {
        let allowed = self.allowedUnits() & ((1 << UNITS.len()) - 1);
        allowed == 0 || allowed & (1 << unit) != 0
    }

    /// The largest unit that there is at least one of, once rounded, and how many there are.
    fn scaled(&self, bytes: i64) -> (usize, f64) {
        use NSByteCountFormatterCountStyle as Style;
        let base: f64 = if matches!(self.countStyle(), Style::MEMORY | Style::BINARY) {
            1024.0
        } else {
            1000.0
        };
        let count = |unit: usize| bytes as f64 / base.powi(unit as i32);
        let is_reached = |unit: usize| {
            let scale = 10f64.powi(self.fraction_digits(unit - 1, count(unit - 1)));
            (count(unit - 1).abs() * scale).round() >= base * scale
        };
        let mut allowed = (0..UNITS.len()).filter(|unit| self.allows(*unit));
        let least = allowed.next().unwrap_or(0);
        let unit = allowed.rfind(|unit| is_reached(*unit)).unwrap_or(least);
        (unit, count(unit))
    }

    fn fraction_digits(&self, unit: usize, count: f64) -> i32 {
        match unit {
            0 => 0,
            _ if self.isAdaptive() => (unit as i32 - 1).min(2),
            _ if count == 0.0 => 2,
            // Three significant digits.
            _ => (2 - count.abs().log10().floor() as i32).max(0),
        }
    }
}

#[methods]
impl NSByteCountFormatter {
    pub fn stringFromByteCount(&self, bytes: i64) -> Retained<NSString> {
        let (includes_count, includes_unit) = (self.includesCount(), self.includesUnit());
        if bytes == 0 && self.allowsNonnumericFormatting() && includes_count && includes_unit {
            let zero = if self.formattingContext() == NSFormattingContext::MIDDLE_OF_SENTENCE {
                "zero"
            } else {
                "Zero"
            };
            return string!("{zero} {}", UNITS[usize::from(self.allowedUnits() != 1)]);
        }
        let bytes_word = if bytes.unsigned_abs() == 1 {
            "byte"
        } else {
            UNITS[0]
        };
        let exact = || number(&bytes.to_string(), (0, 0));
        let (unit, count) = self.scaled(bytes);
        let most = self.fraction_digits(unit, count);
        let (count, word) = match unit {
            0 => (exact(), bytes_word),
            _ => (
                number(
                    &count.to_string(),
                    (
                        if self.zeroPadsFractionDigits() {
                            most
                        } else {
                            0
                        },
                        most,
                    ),
                ),
                UNITS[unit],
            ),
        };
        match (includes_count, includes_unit) {
            (true, true) if unit > 0 && self.includesActualByteCount() => {
                string!("{count} {word} ({} {bytes_word})", exact())
            }
            (true, true) => string!("{count} {word}"),
            (true, false) => NSString::of(&count),
            (false, true) => NSString::of(word),
            (false, false) => NSString::of(""),
        }
    }

    pub fn stringFromByteCount_countStyle(
        bytes: i64,
        style: NSByteCountFormatterCountStyle,
    ) -> Retained<NSString> {
        let formatter = Self::new();
        formatter.setCountStyle(style);
        formatter.stringFromByteCount(bytes)
    }

    fn stringForObjectValue(&self, object: Option<&AnyObject>) -> Option<Retained<NSString>> {
        Some(self.stringFromByteCount(object?.as_kind::<NSNumber>()?.longLongValue()))
    }

    fn _attributeNames(&self, _all: bool) -> Retained<NSArray> {
        array_of([
            "allowedUnits",
            "countStyle",
            "allowsNonnumericFormatting",
            "includesUnit",
            "includesCount",
            "includesActualByteCount",
            "adaptive",
            "zeroPadsFractionDigits",
            "formattingContext",
        ])
    }
}
