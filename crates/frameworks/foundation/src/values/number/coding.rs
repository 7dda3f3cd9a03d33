//! A number in an archive. A keyed archiver keeps NSNumber's own instances itself, so the keys are for
//! other coders.

use crate::prelude::*;

#[methods]
impl NSNumber {
    fn classForCoder(&self) -> Class {
        Self::CLASS
    }

    #[calls_super]
    fn encodeWithCoder(&self, coder: &NSCoder) {
        match self.get() {
            _ if !coder.allowsKeyedCoding() => self.super_encodeWithCoder(coder),
            Number::Bool(value) => coder.encodeBool_forKey(value, ns!("NS.boolval")),
            Number::Signed(value) => coder.encodeInt64_forKey(value, ns!("NS.intval")),
            Number::Unsigned(value) => {
                coder.encodeObject_forKey(Some(&Self::of(value)), ns!("NS.number"))
            }
            value => coder.encodeDouble_forKey(value.to_f64(), ns!("NS.dblval")),
        }
    }

    #[calls_super]
    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        if !coder.allowsKeyedCoding() {
            return self.super_initWithCoder(coder);
        }
        let present =
            |key: &'static NSString| Some(key).filter(|key| coder.containsValueForKey(key));
        let value = if let Some(key) = present(ns!("NS.boolval")) {
            coder.decodeBoolForKey(key).into()
        } else if let Some(key) = present(ns!("NS.intval")) {
            coder.decodeInt64ForKey(key).into()
        } else if let Some(key) = present(ns!("NS.dblval")) {
            coder.decodeDoubleForKey(key).into()
        } else {
            coder.required::<Self>(ns!("NS.number"))?.get()
        };
        Some(match value {
            Number::Bool(value) => self.initWithBool(value),
            Number::Signed(value) => self.initWithLongLong(value),
            Number::Unsigned(value) => self.initWithUnsignedLongLong(value),
            Number::Float(value) => self.initWithFloat(value),
            Number::Double(value) => self.initWithDouble(value),
        })
    }
}
