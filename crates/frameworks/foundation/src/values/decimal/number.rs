//! NSDecimalNumber. To NSNumber's primitives it is a double.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

use objrun_formats::decimal::{Calculated, Decimal, Rounding};

use super::{decimal_separator, describe};
use crate::prelude::*;

#[class(NSNumber)]
pub struct NSDecimalNumber {
    /// Its initializer sets it.
    value: OnceLock<Decimal>,
}

/// The class that Apple's archives name.
#[class(NSDecimalNumber)]
struct NSDecimalNumberPlaceholder;

thread_local! {
    static DEFAULT_BEHAVIOR: Property<Option<Id>> = const { Property::new(None) };
}

impl NSDecimalNumber {
    pub fn from_decimal(value: Decimal) -> Retained<Self> {
        Self::with(NSDecimalNumberIvars {
            value: value.into(),
        })
    }

    fn value(&self) -> Decimal {
        self.decimalValue().0
    }

    /// The behaviour rounds the result, and may raise or replace it after a fault.
    fn calculate(
        &self,
        operation: Sel,
        other: Option<&Self>,
        behavior: Option<&AnyObject>,
        calculation: impl FnOnce(Decimal, Rounding) -> Calculated,
    ) -> Retained<Self> {
        let behavior = behavior.map_or_else(Self::defaultBehavior, AnyObject::retained);
        let behavior: &AnyObject = &behavior;
        let mode = NSDecimalNumberBehaviors::roundingMode(behavior).into();
        let (result, fault) = calculation(self.value(), mode);
        let replacement = fault.and_then(|_| {
            behavior.exceptionDuringOperation_error_leftOperand_rightOperand(
                operation,
                fault.into(),
                Some(self),
                other,
            )
        });
        replacement.unwrap_or_else(|| {
            Self::from_decimal(result.rounded(NSDecimalNumberBehaviors::scale(behavior), mode))
        })
    }
}

macro_rules! shared_numbers {
    ($($name:ident = $value:ident;)*) => {
        #[methods]
        impl NSDecimalNumber {$(
            pub fn $name() -> &'static Self {
                static NUMBER: OnceLock<Retained<NSDecimalNumber>> = OnceLock::new();
                NUMBER.get_or_init(|| Self::from_decimal(Decimal::$value))
            }
        )*}
    };
}

shared_numbers! {
    zero = ZERO;
    one = ONE;
    minimumDecimalNumber = MIN;
    maximumDecimalNumber = MAX;
    notANumber = NAN;
}

macro_rules! operations {
    ($($name:ident $with_behavior:ident $selector:literal = $operation:ident;)*) => {
        #[methods]
        impl NSDecimalNumber {$(
            pub fn $name(&self, other: &NSDecimalNumber) -> Retained<Self> {
                self.$with_behavior(other, Some(&Self::defaultBehavior()))
            }

            pub fn $with_behavior(&self, other: &NSDecimalNumber, behavior: Option<&AnyObject>) -> Retained<Self> {
                self.calculate(sel!($selector), Some(other), behavior, |value, mode| value.$operation(other.value(), mode))
            }
        )*}
    };
}

operations! {
    decimalNumberByAdding decimalNumberByAdding_withBehavior c"decimalNumberByAdding:withBehavior:" = plus;
    decimalNumberBySubtracting decimalNumberBySubtracting_withBehavior
        c"decimalNumberBySubtracting:withBehavior:" = minus;
    decimalNumberByMultiplyingBy decimalNumberByMultiplyingBy_withBehavior
        c"decimalNumberByMultiplyingBy:withBehavior:" = times;
    decimalNumberByDividingBy decimalNumberByDividingBy_withBehavior
        c"decimalNumberByDividingBy:withBehavior:" = divided_by;
}

/// Going through a double would lose the low digits.
macro_rules! integers {
    ($($getter:ident: $type:ty),*) => {
        #[methods]
        impl NSDecimalNumber {$(
            fn $getter(&self) -> $type {
                self.value().to_wrapped_integer() as $type
            }
        )*}
    };
}

integers!(
    charValue: i8, shortValue: i16, intValue: i32, longValue: i64, longLongValue: i64, integerValue: isize,
    unsignedCharValue: u8, unsignedShortValue: u16, unsignedIntValue: u32, unsignedLongValue: u64,
    unsignedLongLongValue: u64, unsignedIntegerValue: usize
);

#[methods]
impl NSDecimalNumber {
    pub fn initWithDecimal(&self, value: NSDecimal) -> Retained<Self> {
        let value = value.0.compact();
        match self.real_class() != NSDecimalNumberPlaceholder::CLASS
            && self.ivars().value.set(value).is_ok()
        {
            true => self.retained(),
            false => Self::from_decimal(value),
        }
    }

    pub fn initWithMantissa_exponent_isNegative(
        &self,
        mantissa: u64,
        exponent: i16,
        is_negative: bool,
    ) -> Retained<Self> {
        // As in an NSDecimal, a zero with a sign is not a number.
        self.initWithDecimal(NSDecimal(match mantissa {
            0 if is_negative => Decimal::NAN,
            _ => {
                Decimal::exactly(is_negative, mantissa.into(), 0)
                    .times_power_of_ten(exponent)
                    .0
            }
        }))
    }

    pub fn initWithString(&self, string: Option<&NSString>) -> Retained<Self> {
        self.initWithString_locale(string, None)
    }

    pub fn initWithString_locale(
        &self,
        string: Option<&NSString>,
        locale: Option<&AnyObject>,
    ) -> Retained<Self> {
        let (text, separator) = (
            string.map(NSString::text).unwrap_or_default(),
            decimal_separator(locale),
        );
        let text = text.trim_start();
        self.initWithDecimal(NSDecimal(match Decimal::scan(text, &separator) {
            Some((value, _)) => value,
            // A Mac asks for no digit after these.
            None if text.starts_with(['+', '-']) || text.starts_with(&separator) => Decimal::ZERO,
            None => Decimal::NAN,
        }))
    }

    unsafe fn initWithBytes_objCType(
        &self,
        bytes: *const c_void,
        encoding: &CStr,
    ) -> Option<Retained<Self>> {
        // SAFETY: the caller's value is of that type.
        Some(self.initWithDecimal(unsafe { Number::read(encoding.to_bytes(), bytes) }?.into()))
    }

    pub fn decimalNumberWithDecimal(class: Class, value: NSDecimal) -> Retained<Self> {
        // Bridges send it to the metaclass, which does no harm on a Mac.
        let class = if class.is_metaclass() {
            Self::CLASS
        } else {
            class
        };
        class.alloc::<Self>().initWithDecimal(value)
    }

    pub fn decimalNumberWithMantissa_exponent_isNegative(
        class: Class,
        mantissa: u64,
        exponent: i16,
        is_negative: bool,
    ) -> Retained<Self> {
        class
            .alloc::<Self>()
            .initWithMantissa_exponent_isNegative(mantissa, exponent, is_negative)
    }

    pub fn decimalNumberWithString(class: Class, string: Option<&NSString>) -> Retained<Self> {
        class.alloc::<Self>().initWithString(string)
    }

    pub fn decimalNumberWithString_locale(
        class: Class,
        string: Option<&NSString>,
        locale: Option<&AnyObject>,
    ) -> Retained<Self> {
        class.alloc::<Self>().initWithString_locale(string, locale)
    }

    /// Each thread has its own.
    pub fn defaultBehavior() -> Id {
        let chosen = DEFAULT_BEHAVIOR.try_with(Property::get).ok().flatten();
        chosen.unwrap_or_else(|| NSDecimalNumberHandler::defaultDecimalNumberHandler().cast())
    }

    pub fn setDefaultBehavior(behavior: Option<&AnyObject>) {
        _ = DEFAULT_BEHAVIOR.try_with(|chosen| chosen.set(behavior.map(AnyObject::retained)));
    }

    pub fn decimalNumberByRaisingToPower(&self, power: u64) -> Retained<Self> {
        self.decimalNumberByRaisingToPower_withBehavior(power, Some(&Self::defaultBehavior()))
    }

    pub fn decimalNumberByRaisingToPower_withBehavior(
        &self,
        power: u64,
        behavior: Option<&AnyObject>,
    ) -> Retained<Self> {
        let operation = sel!(c"decimalNumberByRaisingToPower:withBehavior:");
        self.calculate(operation, None, behavior, |value, mode| {
            value.power(power, mode)
        })
    }

    pub fn decimalNumberByMultiplyingByPowerOf10(&self, power: i16) -> Retained<Self> {
        self.decimalNumberByMultiplyingByPowerOf10_withBehavior(
            power,
            Some(&Self::defaultBehavior()),
        )
    }

    pub fn decimalNumberByMultiplyingByPowerOf10_withBehavior(
        &self,
        power: i16,
        behavior: Option<&AnyObject>,
    ) -> Retained<Self> {
        let operation = sel!(c"decimalNumberByMultiplyingByPowerOf10:withBehavior:");
        self.calculate(operation, None, behavior, |value, _| {
            value.times_power_of_ten(power)
        })
    }

    pub fn decimalNumberByRoundingAccordingToBehavior(
        &self,
        behavior: Option<&AnyObject>,
    ) -> Retained<Self> {
        let operation = sel!(c"decimalNumberByRoundingAccordingToBehavior:");
        self.calculate(operation, None, behavior, |value, _| (value, None))
    }

    fn decimalValue(&self) -> NSDecimal {
        NSDecimal(self.ivars().value.get().copied().unwrap_or(Decimal::NAN))
    }

    fn objCType(&self) -> &CStr {
        c"d"
    }

    unsafe fn getValue(&self, place: *mut c_void) {
        // SAFETY: the caller has room for a double.
        unsafe { place.cast::<f64>().write_unaligned(self.value().to_f64()) }
    }

    /// That of any integer or double which it equals.
    fn hash(&self) -> usize {
        let value = self.value();
        (value
            .whole_magnitude()
            .map_or_else(|| value.to_f64().into(), Number::Unsigned))
        .hash_code()
    }

    fn descriptionWithLocale(&self, locale: Option<&AnyObject>) -> Retained<NSString> {
        describe(self.value(), locale)
    }

    fn classForCoder(&self) -> Class {
        Some(self.class())
            .filter(|class| *class != Self::CLASS)
            .unwrap_or(NSDecimalNumberPlaceholder::CLASS)
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let value = self.value();
        if !coder.allowsKeyedCoding() {
            return coder.encodeObject(Some(&describe(value, None)));
        }
        coder.encodeInt_forKey(value.exponent().into(), ns!("NS.exponent"));
        coder.encodeInt_forKey(value.length() as i32, ns!("NS.length"));
        coder.encodeBool_forKey(value.is_negative(), ns!("NS.negative"));
        coder.encodeBool_forKey(true, ns!("NS.compact"));
        coder.encodeInt_forKey(LITTLE_ENDIAN, ns!("NS.mantissa.bo"));
        coder.encodeBytes_length_forKey(&value.mantissa().to_le_bytes(), ns!("NS.mantissa"));
    }

    #[calls_super]
    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        if !coder.allowsKeyedCoding() {
            return Some(self.initWithString(coder.decodeObject()?.as_kind()));
        }
        if !coder.containsValueForKey(ns!("NS.mantissa")) {
            return self.super_initWithCoder(coder);
        }
        match decode(coder) {
            Some(value) => Some(self.initWithDecimal(NSDecimal(value))),
            None => {
                coder.fail("An NSDecimalNumber has a mantissa or exponent that is out of range")
            }
        }
    }
}

/// The byte orders of each word of an archived mantissa, whose lowest word is always first.
const LITTLE_ENDIAN: i32 = 1;
const BIG_ENDIAN: i32 = 2;

fn decode(coder: &NSCoder) -> Option<Decimal> {
    let exponent = coder.decodeIntForKey(ns!("NS.exponent")).try_into().ok()?;
    let length = usize::try_from(coder.decodeIntForKey(ns!("NS.length")))
        .ok()
        .filter(|length| *length <= 8)?;
    let is_negative = coder.decodeBoolForKey(ns!("NS.negative"));
    let word = match coder.decodeIntForKey(ns!("NS.mantissa.bo")) {
        BIG_ENDIAN => u16::from_be_bytes,
        _ => u16::from_le_bytes,
    };
    let bytes = coder.bytes(ns!("NS.mantissa"))?;
    let words = bytes.as_chunks().0.get(..length)?.iter().rev();
    let mantissa = words.fold(0, |sum, &bytes| sum << u16::BITS | u128::from(word(bytes)));
    Some(if length == 0 && is_negative {
        Decimal::NAN
    } else {
        Decimal::new(is_negative, mantissa, exponent)
    })
}
