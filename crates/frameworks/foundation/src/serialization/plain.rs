//! The classes that JSON and property lists are made of.

use objrun_formats::plist::Value;

use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum Plain<'a> {
    String(&'a NSString),
    Number(&'a NSNumber),
    Dictionary(&'a NSDictionary),
    Array(&'a NSArray),
    Data(&'a NSData),
    Date(&'a NSDate),
    Null,
}

impl<'a> Plain<'a> {
    /// A proxy is taken for what it says it is.
    pub fn of(object: &'a AnyObject) -> Option<Self> {
        let as_instance_of = |class| {
            Some(match class {
                _ if class == NSString::CLASS => Self::String(object.cast()),
                _ if class == NSNumber::CLASS => Self::Number(object.cast()),
                _ if class == NSDictionary::CLASS => Self::Dictionary(object.cast()),
                _ if class == NSArray::CLASS => Self::Array(object.cast()),
                _ if class == NSData::CLASS => Self::Data(object.cast()),
                _ if class == NSDate::CLASS => Self::Date(object.cast()),
                _ if class == NSNull::CLASS => Self::Null,
                _ => return None,
            })
        };
        (object.real_class().lineage().find_map(as_instance_of)).or_else(|| {
            let mut classes = property_list_classes().into_iter();
            as_instance_of(classes.find(|&class| object.isKindOfClass(class))?)
        })
    }

    /// Lends a string, number, data or date as a property list has it. Any message is sent first.
    pub fn with_value<R>(self, body: impl FnOnce(Value) -> R) -> Option<R> {
        Some(match self {
            Self::String(string) => with_exact_text(string, |text| {
                body(text.map_or_else(Value::Units, Value::Text))
            }),
            Self::Number(number) => body(value_of_number(number.get())),
            Self::Data(data) => body(Value::Data(data.as_bytes())),
            Self::Date(date) => body(Value::Date(date.seconds())),
            Self::Dictionary(_) | Self::Array(_) | Self::Null => return None,
        })
    }
}

/// Lends a string as UTF-8, or as UTF-16 if it has an unpaired surrogate.
pub(super) fn with_exact_text<R>(
    string: &NSString,
    body: impl FnOnce(Result<&str, &[u16]>) -> R,
) -> R {
    match string.contents().units() {
        Units::Ascii(text) => body(Ok(text)),
        Units::Wide(units) => body(String::from_utf16(units).as_deref().map_err(|_| units)),
    }
}

pub(super) fn value_of_number(number: Number) -> Value<'static> {
    match number {
        Number::Bool(value) => Value::Bool(value),
        Number::Signed(value) => Value::Integer(value.into()),
        Number::Unsigned(value) => Value::Integer(value.into()),
        Number::Float(value) => Value::Float(value),
        Number::Double(value) => Value::Real(value),
    }
}

pub(super) fn number_of_value(value: Value) -> Option<Number> {
    Some(match value {
        Value::Bool(value) => Number::Bool(value),
        Value::Integer(value) => value
            .try_into()
            .map_or(Number::Unsigned(value as u64), Number::Signed),
        Value::Float(value) => Number::Float(value),
        Value::Real(value) => Number::Double(value),
        _ => return None,
    })
}
