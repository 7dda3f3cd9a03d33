//! NSDecimal's functions. Their arguments may be one and the same variable.

mod handler;
mod number;

pub use handler::*;
pub use number::*;
use objrun_formats::decimal::{Calculated, Decimal, Fault, Rounding};

use crate::prelude::*;

#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct NSDecimal(pub Decimal);

plain!(NSDecimal = "{?=b8b4b1b1b18[8S]}");

impl From<Number> for NSDecimal {
    fn from(value: Number) -> Self {
        Self(match (value, value.integer()) {
            (_, Some(integer)) => Decimal::from_integer(integer),
            (Number::Float(float), _) if float.fract() != 0.0 => Decimal::from_f32(float),
            _ => Decimal::from_f64(value.to_f64()),
        })
    }
}

enumeration! {
    pub struct NSRoundingMode: usize {
        const PLAIN = 0;
        const DOWN = 1;
        const UP = 2;
        const BANKERS = 3;
    }
}

impl From<NSRoundingMode> for Rounding {
    fn from(mode: NSRoundingMode) -> Self {
        match mode {
            NSRoundingMode::DOWN => Self::Down,
            NSRoundingMode::UP => Self::Up,
            NSRoundingMode::BANKERS => Self::Bankers,
            _ => Self::Plain,
        }
    }
}

enumeration! {
    pub struct NSCalculationError: usize {
        const NONE = 0;
        const LOSS_OF_PRECISION = 1;
        const UNDERFLOW = 2;
        const OVERFLOW = 3;
        const DIVIDE_BY_ZERO = 4;
    }
}

impl From<Option<Fault>> for NSCalculationError {
    fn from(fault: Option<Fault>) -> Self {
        match fault {
            None => Self::NONE,
            Some(Fault::Inexact) => Self::LOSS_OF_PRECISION,
            Some(Fault::Underflow) => Self::UNDERFLOW,
            Some(Fault::Overflow) => Self::OVERFLOW,
            Some(Fault::DivideByZero) => Self::DIVIDE_BY_ZERO,
        }
    }
}

/// `NSDecimalNoScale`. No decimal has so many places, so rounding to it changes nothing.
const NO_SCALE: i16 = i16::MAX;

#[messages]
trait Keyed {
    fn objectForKey(&self, key: &NSString) -> Option<Retained<NSString>>;
}

/// A locale may also be a dictionary, with a locale's key or the older one.
pub fn decimal_separator(locale: Option<&AnyObject>) -> String {
    let keys = [
        ns!("kCFLocaleDecimalSeparatorKey"),
        ns!("NSDecimalSeparator"),
    ];
    let separator = locale.and_then(|locale| {
        keys.into_iter()
            .find_map(|key| Keyed::objectForKey(locale, key))
    });
    separator.map_or(".".into(), |separator| separator.text().into())
}

fn describe(number: Decimal, locale: Option<&AnyObject>) -> Retained<NSString> {
    NSString::of(&number.to_string().replace('.', &decimal_separator(locale)))
}

/// A null pointer is not a number.
fn read(variable: Out<NSDecimal>) -> Decimal {
    variable.get().map_or(Decimal::NAN, |number| number.0)
}

fn store(result: Out<NSDecimal>, (number, fault): Calculated) -> NSCalculationError {
    result.set(NSDecimal(number));
    fault.into()
}

#[function]
fn NSDecimalCopy(destination: Out<NSDecimal>, source: Out<NSDecimal>) {
    destination.set(NSDecimal(read(source)));
}

#[function]
fn NSDecimalCompact(number: Out<NSDecimal>) {
    number.set(NSDecimal(read(number).compact()));
}

#[function]
fn NSDecimalCompare(left: Out<NSDecimal>, right: Out<NSDecimal>) -> NSComparisonResult {
    read(left).cmp(&read(right)).into()
}

#[function]
fn NSDecimalRound(
    result: Out<NSDecimal>,
    number: Out<NSDecimal>,
    scale: isize,
    mode: NSRoundingMode,
) {
    let scale = scale.clamp(i16::MIN.into(), NO_SCALE.into()) as i16;
    result.set(NSDecimal(read(number).rounded(scale, mode.into())));
}

#[function]
fn NSDecimalNormalize(
    left: Out<NSDecimal>,
    right: Out<NSDecimal>,
    mode: NSRoundingMode,
) -> NSCalculationError {
    let (mut first, mut second) = (read(left), read(right));
    let fault = first.normalize(&mut second, mode.into());
    left.set(NSDecimal(first));
    store(right, (second, fault))
}

macro_rules! operations {
    ($($function:ident = $operation:ident;)*) => {$(
        #[function]
        fn $function(
            result: Out<NSDecimal>,
            left: Out<NSDecimal>,
            right: Out<NSDecimal>,
            mode: NSRoundingMode,
        ) -> NSCalculationError {
            store(result, read(left).$operation(read(right), mode.into()))
        }
    )*};
}

operations! {
    NSDecimalAdd = plus;
    NSDecimalSubtract = minus;
    NSDecimalMultiply = times;
    NSDecimalDivide = divided_by;
}

#[function]
fn NSDecimalPower(
    result: Out<NSDecimal>,
    number: Out<NSDecimal>,
    power: u64,
    mode: NSRoundingMode,
) -> NSCalculationError {
    store(result, read(number).power(power, mode.into()))
}

#[function]
fn NSDecimalMultiplyByPowerOf10(
    result: Out<NSDecimal>,
    number: Out<NSDecimal>,
    power: i16,
    _: NSRoundingMode,
) -> NSCalculationError {
    store(result, read(number).times_power_of_ten(power))
}

#[function]
fn NSDecimalString(number: Out<NSDecimal>, locale: Option<&AnyObject>) -> Retained<NSString> {
    describe(read(number), locale)
}
