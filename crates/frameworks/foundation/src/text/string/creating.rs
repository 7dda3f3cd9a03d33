//! Allocating and initializing. Every initializer works out the characters, then gives them to
//! [`NSString::init_with`].

use std::ffi::{CStr, c_char};

use crate::prelude::*;
use crate::text::mutable_string::GrowingString;

/// What `[NSString alloc]` gives, since a string's class and size depend on its characters.
#[class(NSString, name = "NSPlaceholderString", uncounted)]
pub struct PlaceholderString;

static PLACEHOLDER: Permanent<PlaceholderString> = Permanent::new(PlaceholderStringIvars {});

#[methods]
impl PlaceholderString {
    fn init(&self) -> Retained<NSString> {
        ns!("").retained()
    }
}

impl NSString {
    /// Ends an initializer: the result is a string of the receiver's kind with these characters.
    pub(crate) fn init_with(&self, units: Units) -> Retained<Self> {
        if self.exactly::<PlaceholderString>().is_some() {
            return Self::from_units(units);
        }
        if let Some(string) = self.exactly::<GrowingString>() {
            string.edit(|buffer| *buffer = units.into());
            return self.retained();
        }
        // SAFETY: the block has room for the units, and the method is to free it.
        unsafe {
            let copy = libc::malloc(units.len().max(1) * size_of::<u16>()).cast::<u16>();
            if copy.is_null() {
                raise!(NSMallocException, "*** out of memory for a string");
            }
            units.write_utf16(copy);
            self.initWithCharactersNoCopy_length_freeWhenDone(copy, units.len(), true)
        }
    }
}

#[methods]
impl NSString {
    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        if class == Self::CLASS {
            PLACEHOLDER.get::<Self>().retained()
        } else if class == NSMutableString::CLASS {
            GrowingString::holding(UnitBuffer::default()).cast()
        } else {
            class.create_instance()
        }
    }

    pub fn initWithString(&self, string: &NSString) -> Retained<Self> {
        match self.exactly::<PlaceholderString>() {
            Some(_) => string.frozen(),
            None => self.init_with(string.contents().units()),
        }
    }

    pub fn initWithCharacters_length(&self, units: &[u16]) -> Retained<Self> {
        self.init_with(Units::Wide(units))
    }

    /// # Safety
    /// So many units are there.
    pub unsafe fn initWithCharactersNoCopy_length_freeWhenDone(
        &self,
        units: *mut u16,
        length: usize,
        frees: bool,
    ) -> Retained<Self>;

    pub fn initWithUTF8String(&self, text: &CStr) -> Option<Retained<Self>> {
        Some(self.initWithString(&Self::of(text.to_str().ok()?)))
    }

    pub fn string(class: Class) -> Retained<Self> {
        class.alloc::<Self>().initWithString(ns!(""))
    }

    pub fn stringWithString(class: Class, string: &NSString) -> Retained<Self> {
        class.alloc::<Self>().initWithString(string)
    }

    pub fn stringWithUTF8String(class: Class, text: &CStr) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithUTF8String(text)
    }

    pub fn UTF8String(&self) -> *const c_char {
        let text = self.with_text(|text| format!("{text}\0"));
        Kept::with(KeptIvars { text })
            .autorelease()
            .ivars()
            .text
            .as_ptr()
            .cast()
    }
}

#[class(NSObject, name = "__NSStringBytes")]
struct Kept {
    text: String,
}
