//! NSNumber. Its primitives are NSValue's, `objCType` and `getValue:`.

mod coding;
mod concrete;
mod scalar;

use std::cmp::Ordering;
use std::ffi::{CStr, c_void};

use concrete::{Width, known_value};
use objrun_formats::decimal::Decimal;
use objrun_interface::{Value, text_of};
pub use scalar::{Number, SignificantDigits};

use super::value::size_of_type;
use crate::prelude::*;

#[class(NSValue)]
pub struct NSNumber;

impl NSNumber {
    /// Its `objCType` follows the size of `T`, as with `numberWithInt:` and its kin.
    #[inline]
    pub fn of<T: Into<Number>>(value: T) -> Retained<Self> {
        let value = value.into();
        concrete::make(value, Width::of(value, size_of::<T>()))
    }

    /// `None` if the type is not a number's.
    ///
    /// # Safety
    /// A value of that type is there.
    pub unsafe fn from_bytes(bytes: *const c_void, encoding: &CStr) -> Option<Retained<Self>> {
        // SAFETY: the caller's promise.
        let value = unsafe { Number::read(encoding.to_bytes(), bytes) }?;
        Some(concrete::make(
            value,
            Width::of(value, size_of_type(encoding)),
        ))
    }

    /// A decimal number gives the nearest double.
    #[inline]
    pub fn get(&self) -> Number {
        known_value(self).unwrap_or_else(|| self.ask_primitives())
    }

    fn ask_primitives(&self) -> Number {
        let encoding = self.encoding().to_bytes();
        let mut room = 0_u64;
        let place = (&raw mut room).cast();
        // SAFETY: a number's type fits in the room, and `getValue:` is asked for no other.
        let value = unsafe {
            Number::read(encoding, place).and_then(|_| {
                self.getValue(place);
                Number::read(encoding, place)
            })
        };
        match value {
            Some(Number::Unsigned(small)) if small <= i64::MAX as u64 => (small as i64).into(),
            Some(value) => value,
            None => raise!(
                NSInvalidArgumentException,
                "*** -[{} objCType]: '{}' is not the type of a number",
                self.real_class(),
                encoding.escape_ascii()
            ),
        }
    }

    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        if let (Some(left), Some(right)) = (known_value(self), known_value(other)) {
            return left.compare(right);
        }
        let has_decimal = [self, other]
            .iter()
            .any(|number| number.isKindOfClass(NSDecimalNumber::CLASS));
        match has_decimal.then(|| (self.comparable_decimal(), other.comparable_decimal())) {
            Some((Some(left), Some(right))) => left.cmp(&right),
            _ => self.get().compare(other.get()),
        }
    }

    /// `None` if no decimal is near it. A float counts as the double that it equals.
    fn comparable_decimal(&self) -> Option<Decimal> {
        let decimal = match self.encoding().to_bytes() {
            b"f" => Decimal::from_f64(self.doubleValue()),
            _ => self.decimalValue().0,
        };
        (!decimal.is_nan()).then_some(decimal)
    }

    /// A subclass is given the value through its designated initializer.
    fn init_with<T: Into<Number> + Value>(&self, value: T) -> Option<Retained<Self>> {
        if self.real_class() == Self::CLASS {
            return Some(Self::of(value));
        }
        let encoding = std::ffi::CString::new(text_of::<T::Raw>()).ok()?;
        let raw = value.into_raw(false);
        // SAFETY: the value is of that type.
        unsafe { self.initWithBytes_objCType((&raw const raw).cast(), &encoding) }
            .map(Retained::cast)
    }
}

macro_rules! scalars {
    ($($type:ty: $factory:ident $init:ident $getter:ident = $conversion:ident;)*) => {
        #[methods]
        impl NSNumber {$(
            pub fn $factory(class: Class, value: $type) -> Retained<Self> {
                match class == Self::CLASS {
                    true => Self::of(value),
                    false => class.alloc::<Self>().$init(value),
                }
            }

            pub fn $init(&self, value: $type) -> Retained<Self> {
                self.init_with(value).unwrap_or_else(|| Self::of(value))
            }

            pub fn $getter(&self) -> $type {
                self.get().$conversion() as $type
            }
        )*}
    };
}

scalars! {
    bool: numberWithBool initWithBool boolValue = to_bool;
    i8: numberWithChar initWithChar charValue = to_i64;
    i16: numberWithShort initWithShort shortValue = to_i64;
    i32: numberWithInt initWithInt intValue = to_i64;
    i64: numberWithLong initWithLong longValue = to_i64;
    i64: numberWithLongLong initWithLongLong longLongValue = to_i64;
    isize: numberWithInteger initWithInteger integerValue = to_i64;
    u8: numberWithUnsignedChar initWithUnsignedChar unsignedCharValue = to_u64;
    u16: numberWithUnsignedShort initWithUnsignedShort unsignedShortValue = to_u64;
    u32: numberWithUnsignedInt initWithUnsignedInt unsignedIntValue = to_u64;
    u64: numberWithUnsignedLong initWithUnsignedLong unsignedLongValue = to_u64;
    u64: numberWithUnsignedLongLong initWithUnsignedLongLong unsignedLongLongValue = to_u64;
    usize: numberWithUnsignedInteger initWithUnsignedInteger unsignedIntegerValue = to_u64;
    f32: numberWithFloat initWithFloat floatValue = to_f32;
    f64: numberWithDouble initWithDouble doubleValue = to_f64;
}

#[methods]
impl NSNumber {
    /// NSNumber itself has no value to give.
    fn init(&self) -> Option<&Self> {
        (self.real_class() != Self::CLASS).then_some(self)
    }

    /// The concrete classes make any number that they are asked for as NSNumber does.
    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        if concrete::is_concrete(class) {
            Self::CLASS
        } else {
            class
        }
        .create_instance()
    }

    unsafe fn initWithBytes_objCType(
        &self,
        bytes: *const c_void,
        encoding: &CStr,
    ) -> Option<Retained<Self>> {
        if self.real_class() != Self::CLASS {
            return Some(self.retained());
        }
        // SAFETY: the caller's value is of that type.
        unsafe { Self::from_bytes(bytes, encoding) }
    }

    pub fn decimalValue(&self) -> NSDecimal {
        self.get().into()
    }

    pub fn compare(&self, other: &NSNumber) -> NSComparisonResult {
        self.order(other).into()
    }

    pub fn isEqualToNumber(&self, other: &NSNumber) -> bool {
        self.is(other) || self.order(other).is_eq()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let Some(other) = other else { return false };
        match (known_value(self), known_value(other)) {
            (Some(left), Some(right)) => left.compare(right).is_eq(),
            _ => other
                .as_kind()
                .is_some_and(|other| self.isEqualToNumber(other)),
        }
    }

    fn isEqualToValue(&self, other: Option<&NSValue>) -> bool {
        self.isEqual(other.map(NSValue::as_any))
    }

    fn hash(&self) -> usize {
        self.get().hash_code()
    }

    pub fn stringValue(&self) -> Retained<NSString> {
        self.descriptionWithLocale(None)
    }

    fn description(&self) -> Retained<NSString> {
        self.descriptionWithLocale(None)
    }

    pub fn descriptionWithLocale(&self, locale: Option<&AnyObject>) -> Retained<NSString> {
        match self.get() {
            value if locale.is_some() => UnitBuffer::localized_number(value, locale).to_ns_string(),
            Number::Signed(value) => NSString::of(itoa::Buffer::new().format(value)),
            value => string!("{value}"),
        }
    }
}
