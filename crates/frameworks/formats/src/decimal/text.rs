//! Decimals as text.

use std::fmt;

use super::Decimal;
use super::arithmetic::ranged;

fn split_sign(text: &str) -> (bool, &str) {
    (
        text.starts_with('-'),
        text.strip_prefix(['+', '-']).unwrap_or(text),
    )
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The power that `e-12` gives, and the text after it.
fn split_exponent(text: &str) -> Option<(i64, &str)> {
    let (is_negative, text) = split_sign(text.strip_prefix(['e', 'E'])?);
    let (digits, rest) = Some(split_digits(text)).filter(|(digits, _)| !digits.is_empty())?;
    let power = digits.parse::<u32>().unwrap_or(u32::MAX).into();
    Some((if is_negative { 0 - power } else { power }, rest))
}

impl Decimal {
    /// The number that the text begins with, and how many bytes it takes. Digits that do not fit are
    /// dropped, and a number that is out of range is NaN.
    pub fn scan(text: &str, separator: &str) -> Option<(Self, usize)> {
        let (is_negative, rest) = split_sign(text);
        let (whole, rest) = split_digits(rest);
        let (fraction, rest) = rest
            .strip_prefix(separator)
            .map_or(("", rest), split_digits);
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let (power, rest) = split_exponent(rest).unwrap_or((0, rest));

        let (mut mantissa, mut unread) = (0_u128, whole.len() + fraction.len());
        for digit in whole.bytes().chain(fraction.bytes()) {
            let longer =
                (mantissa.checked_mul(10)).and_then(|tens| tens.checked_add((digit - b'0').into()));
            let Some(longer) = longer else { break };
            (mantissa, unread) = (longer, unread - 1);
        }
        let exponent = power + unread as i64 - fraction.len() as i64;
        Some((
            ranged(is_negative, mantissa, exponent).0,
            text.len() - rest.len(),
        ))
    }
}

/// With a point, and never an exponent.
impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_nan() {
            return formatter.write_str("NaN");
        }
        if self.mantissa() == 0 {
            return formatter.write_str("0");
        }
        let sign = if self.is_negative() { "-" } else { "" };
        let (mantissa, places) = (self.mantissa(), usize::from(self.exponent().unsigned_abs()));
        if self.exponent() >= 0 {
            return write!(formatter, "{sign}{mantissa}{:0<places$}", "");
        }
        let digits = format!("{mantissa:0width$}", width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        write!(formatter, "{sign}{whole}.{fraction}")
    }
}
