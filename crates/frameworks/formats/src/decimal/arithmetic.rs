//! Each operation finds the exact answer, and then rounds it once to what a mantissa holds.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};

use super::Decimal;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Rounding {
    /// To the nearest, and a half away from zero.
    Plain,
    /// Towards minus infinity.
    Down,
    Up,
    /// To the nearest, and a half to an even digit.
    Bankers,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Fault {
    Inexact,
    Underflow,
    /// Also for an operand that is not a number.
    Overflow,
    DivideByZero,
}

/// A result. After any fault but `Inexact` it is NaN.
pub type Calculated = (Decimal, Option<Fault>);

const DIGITS: u32 = 38;

fn failed(fault: Fault) -> Calculated {
    (Decimal::NAN, Some(fault))
}

fn power_of_ten(places: u32) -> BigUint {
    BigUint::from(10_u8).pow(places)
}

/// Drops that many digits, and says whether any was not zero.
fn shorten(is_negative: bool, magnitude: &BigUint, places: u32, mode: Rounding) -> (BigUint, bool) {
    let unit = power_of_ten(places);
    let (kept, dropped) = (magnitude / &unit, magnitude % &unit);
    let is_inexact = dropped != BigUint::ZERO;
    let grows = match (mode, (dropped * 2_u8).cmp(&unit)) {
        (Rounding::Down, _) => is_inexact && is_negative,
        (Rounding::Up, _) => is_inexact && !is_negative,
        (Rounding::Bankers, Ordering::Equal) => kept.bit(0),
        (_, against_half) => against_half.is_ge(),
    };
    (kept + u8::from(grows), is_inexact)
}

/// The number, if its exponent can be brought into range.
pub(super) fn ranged(is_negative: bool, mut mantissa: u128, mut exponent: i64) -> Calculated {
    if mantissa == 0 {
        return (Decimal::ZERO, None);
    }
    while exponent < i8::MIN.into() && mantissa.is_multiple_of(10) {
        (mantissa, exponent) = (mantissa / 10, exponent + 1);
    }
    match i8::try_from(exponent) {
        Ok(exponent) => (Decimal::new(is_negative, mantissa, exponent), None),
        Err(_) if exponent < 0 => failed(Fault::Underflow),
        Err(_) => failed(Fault::Overflow),
    }
}

fn fitted(is_negative: bool, magnitude: &BigUint, exponent: i64, mode: Rounding) -> Calculated {
    // A digit is less than 3.33 bits, so this never drops too many.
    let mut places = magnitude.bits().saturating_sub(u128::BITS.into()) as u32 * 3 / 10;
    loop {
        let (kept, is_inexact) = shorten(is_negative, magnitude, places, mode);
        if let Ok(mantissa) = u128::try_from(kept) {
            let (number, fault) = ranged(is_negative, mantissa, exponent + i64::from(places));
            return (number, fault.or(is_inexact.then_some(Fault::Inexact)));
        }
        places += 1;
    }
}

impl Decimal {
    /// Its signed mantissa for an exponent that is no greater than its own.
    fn scaled_to(self, exponent: i8) -> BigInt {
        let sign = if self.is_negative() {
            Sign::Minus
        } else {
            Sign::Plus
        };
        let unit = power_of_ten(self.exponent().abs_diff(exponent).into());
        BigInt::from_biguint(sign, unit * self.mantissa())
    }

    /// The same, where no allocation is needed.
    fn narrowly_scaled_to(self, exponent: i8) -> Option<i128> {
        let unit = 10_i128.checked_pow(self.exponent().abs_diff(exponent).into())?;
        let magnitude = unit.checked_mul(self.mantissa().try_into().ok()?)?;
        Some(if self.is_negative() {
            -magnitude
        } else {
            magnitude
        })
    }

    pub fn plus(self, other: Self, mode: Rounding) -> Calculated {
        if self.is_nan() || other.is_nan() {
            return failed(Fault::Overflow);
        }
        let exponent = self.exponent().min(other.exponent());
        if let Some(left) = self.narrowly_scaled_to(exponent)
            && let Some(right) = other.narrowly_scaled_to(exponent)
            && let Some(sum) = left.checked_add(right)
        {
            return (Self::new(sum < 0, sum.unsigned_abs(), exponent), None);
        }
        let (sign, sum) = (self.scaled_to(exponent) + other.scaled_to(exponent)).into_parts();
        fitted(sign == Sign::Minus, &sum, exponent.into(), mode)
    }

    pub fn minus(self, other: Self, mode: Rounding) -> Calculated {
        let negated = Self::exactly(!other.is_negative(), other.mantissa(), other.exponent());
        self.plus(if other.is_nan() { other } else { negated }, mode)
    }

    pub fn times(self, other: Self, mode: Rounding) -> Calculated {
        if self.is_nan() || other.is_nan() {
            return failed(Fault::Overflow);
        }
        let is_negative = self.is_negative() != other.is_negative();
        let exponent = i64::from(self.exponent()) + i64::from(other.exponent());
        match self.mantissa().checked_mul(other.mantissa()) {
            Some(product) => ranged(is_negative, product, exponent),
            None => {
                let product = BigUint::from(self.mantissa()) * other.mantissa();
                fitted(is_negative, &product, exponent, mode)
            }
        }
    }

    /// As on a Mac, the quotient of the mantissas is cut off after 38 places, so 2/3 ends in a 6. A
    /// divisor of more than 64 bits would leave few digits, so it gets as many as fit.
    pub fn divided_by(self, other: Self, mode: Rounding) -> Calculated {
        if self.is_nan() || other.is_nan() {
            return failed(Fault::Overflow);
        }
        let places = match u64::try_from(other.mantissa()) {
            Ok(0) => return failed(Fault::DivideByZero),
            Ok(_) => DIGITS,
            Err(_) => 2 * DIGITS + 2,
        };
        let dividend = power_of_ten(places) * self.mantissa();
        let (quotient, rest) = (&dividend / other.mantissa(), &dividend % other.mantissa());
        let exponent = i64::from(self.exponent()) - i64::from(other.exponent()) - i64::from(places);
        let is_negative = self.is_negative() != other.is_negative();
        let (number, fault) = fitted(is_negative, &quotient, exponent, mode);
        (
            number,
            fault.or((rest != BigUint::ZERO).then_some(Fault::Inexact)),
        )
    }

    /// This one rounds at each squaring.
    pub fn power(self, power: u64, mode: Rounding) -> Calculated {
        if self.is_nan() {
            return failed(Fault::Overflow);
        }
        let (mut result, mut inexact) = (Self::ONE, None);
        for bit in (0..u64::BITS - power.leading_zeros()).rev() {
            for factor in [
                result,
                if power >> bit & 1 == 1 {
                    self
                } else {
                    Self::ONE
                },
            ] {
                match result.times(factor, mode) {
                    (product, fault) if product.is_nan() => return (product, fault),
                    (product, fault) => (result, inexact) = (product, inexact.or(fault)),
                }
            }
        }
        (result, inexact)
    }

    pub fn times_power_of_ten(self, power: i16) -> Calculated {
        if self.is_nan() {
            return failed(Fault::Overflow);
        }
        ranged(
            self.is_negative(),
            self.mantissa(),
            i64::from(self.exponent()) + i64::from(power),
        )
    }

    /// With no more than `scale` digits after the point. A negative scale rounds to tens and beyond.
    pub fn rounded(self, scale: i16, mode: Rounding) -> Self {
        let exponent = -i64::from(scale);
        match exponent - i64::from(self.exponent()) {
            places @ 1.. if !self.is_nan() => {
                let (mantissa, _) = self.without_digits(places as u32, mode);
                ranged(self.is_negative(), mantissa, exponent).0
            }
            _ => self,
        }
    }

    fn without_digits(self, places: u32, mode: Rounding) -> (u128, bool) {
        // Beyond this, all of any mantissa is less than half a unit.
        let places = places.min(DIGITS + 2);
        let (kept, is_inexact) = shorten(self.is_negative(), &self.mantissa().into(), places, mode);
        (kept.try_into().unwrap_or(u128::MAX), is_inexact)
    }

    /// Gives the two one exponent. The finer is rounded if the other cannot take enough zeros.
    pub fn normalize(&mut self, other: &mut Self, mode: Rounding) -> Option<Fault> {
        if self.is_nan() || other.is_nan() {
            return Some(Fault::Overflow);
        }
        if self.exponent() < other.exponent() {
            return other.normalize(self, mode);
        }
        let (mut mantissa, mut exponent) = (self.mantissa(), self.exponent());
        while exponent > other.exponent()
            && let Some(longer) = mantissa.checked_mul(10)
        {
            (mantissa, exponent) = (longer, exponent - 1);
        }
        *self = Self::exactly(self.is_negative(), mantissa, exponent);
        let places = exponent.abs_diff(other.exponent()).into();
        let (mantissa, is_inexact) = other.without_digits(places, mode);
        *other = Self::exactly(other.is_negative(), mantissa, exponent);
        is_inexact.then_some(Fault::Inexact)
    }
}
