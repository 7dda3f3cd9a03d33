//! Allocating and initializing. Every initializer works out the characters, then gives them to
//! [`NSString::init_with`].

use std::ffi::{CStr, c_void};

use objrun_formats::text_bytes::{self, ByteOrder};

use crate::prelude::*;
use crate::text::encoding::Encoding;
use crate::text::immutable_string::{ImmutableString, Loan, NoCopyString};
use crate::text::mutable_string::GrowingString;
use crate::text::tagged_string::TaggedString;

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

    /// The same for bytes, which gives nil if they are not text in that encoding.
    pub(crate) fn init_decoding(
        &self,
        bytes: &[u8],
        encoding: NSStringEncoding,
    ) -> Option<Retained<Self>> {
        Encoding::from_ns(encoding)?.decode(bytes, true, |units| self.init_with(units))
    }

    /// The same for a string that has just been made.
    fn init_adopting(&self, string: Retained<Self>) -> Retained<Self> {
        match self.exactly::<PlaceholderString>() {
            Some(_) => string,
            None => self.init_with(string.contents().units()),
        }
    }

    fn init_with_loan(
        &self,
        loan: NoCopyBytes,
        encoding: NSStringEncoding,
    ) -> Option<Retained<Self>> {
        Some(self.init_adopting(loan.into_string(Encoding::from_ns(encoding)?, true)?))
    }

    /// # Safety
    /// As for [`NoCopyBytes::new`].
    unsafe fn init_with_lent_units(
        &self,
        start: *mut u16,
        length: usize,
        give_back: impl FnOnce() + 'static,
    ) -> Retained<Self> {
        if self.exactly::<PlaceholderString>().is_none()
            && self.exactly::<GrowingString>().is_none()
        {
            raise!(
                NSInvalidArgumentException,
                "*** initialization method -initWithCharactersNoCopy:length:freeWhenDone: cannot be sent to an abstract object of class {}: Create a concrete instance!",
                self.real_class()
            );
        }
        // SAFETY: the caller's promise.
        self.init_adopting(
            unsafe { NoCopyBytes::new(start.cast(), length.saturating_mul(2), give_back) }
                .into_wide_string(),
        )
    }
}

/// Bytes that a program lends to a string. If it gets none, they are still the program's.
pub(crate) struct NoCopyBytes {
    start: *const u8,
    size: usize,
    give_back: Box<dyn FnOnce()>,
}

impl NoCopyBytes {
    /// # Safety
    /// So many bytes are there, and stay as they are until they are given back.
    pub(crate) unsafe fn new(
        start: *const u8,
        size: usize,
        give_back: impl FnOnce() + 'static,
    ) -> Self {
        if size > isize::MAX as usize || (start.is_null() && size > 0) {
            raise!(
                NSInvalidArgumentException,
                "*** cannot make a string of {size} bytes at {start:p}"
            );
        }
        Self {
            start,
            size,
            give_back: Box::new(give_back),
        }
    }

    fn bytes(&self) -> &[u8] {
        match self.size {
            0 => &[],
            // SAFETY: the promise of the caller of `new`.
            size => unsafe { std::slice::from_raw_parts(self.start, size) },
        }
    }

    /// # Safety
    /// They are ASCII, or aligned units.
    unsafe fn use_in_place(self, is_wide: bool) -> Retained<NSString> {
        let length = self.size >> u8::from(is_wide);
        // SAFETY: the caller's promise, and that of the caller of `new`.
        unsafe {
            NoCopyString::using(Loan {
                start: self.start,
                length,
                is_wide,
                give_back: Some(self.give_back),
            })
        }
        .cast()
    }

    pub(crate) fn into_wide_string(self) -> Retained<NSString> {
        if self.start.cast::<u16>().is_aligned() {
            // SAFETY: they are aligned.
            return unsafe { self.use_in_place(true) };
        }
        let units = text_bytes::read_utf16(self.bytes(), ByteOrder::HOST);
        (self.give_back)();
        NSString::from_utf16(&units)
    }

    /// Any but ASCII is converted, and given back at once.
    pub(crate) fn into_string(
        self,
        encoding: &Encoding,
        is_external: bool,
    ) -> Option<Retained<NSString>> {
        if encoding.keeps_ascii() && self.bytes().is_ascii() {
            // SAFETY: they are ASCII.
            return Some(unsafe { self.use_in_place(false) });
        }
        let string = encoding.decode(self.bytes(), is_external, NSString::from_units)?;
        (self.give_back)();
        Some(string)
    }
}

/// # Safety
/// With `frees`, the memory is from `malloc`, and is given up when the result is called.
unsafe fn freeing(memory: *mut c_void, frees: bool) -> impl FnOnce() {
    move || {
        if frees {
            // SAFETY: the caller's promise.
            unsafe { libc::free(memory) };
        }
    }
}

#[block]
pub type UnitsDeallocator = fn(*mut u16, usize);
#[block]
pub type BytesDeallocator = fn(*mut c_void, usize);

#[methods]
impl NSString {
    #[calls_super]
    pub fn init(&self) -> Retained<Self> {
        self.super_init()
    }

    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        // A category's `[[self class] alloc]` names a concrete class.
        let immutable = [
            Self::CLASS,
            ImmutableString::CLASS,
            TaggedString::CLASS,
            Literal::CLASS,
            NoCopyString::CLASS,
        ];
        if immutable.contains(&class) {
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
    /// So many units are there, and stay as they are. With `frees`, they are from `malloc`.
    pub unsafe fn initWithCharactersNoCopy_length_freeWhenDone(
        &self,
        start: *mut u16,
        length: usize,
        frees: bool,
    ) -> Retained<Self> {
        // SAFETY: the caller's promise.
        unsafe { self.init_with_lent_units(start, length, freeing(start.cast(), frees)) }
    }

    unsafe fn initWithCharactersNoCopy_length_deallocator(
        &self,
        start: *mut u16,
        length: usize,
        deallocator: Option<&UnitsDeallocator>,
    ) -> Retained<Self> {
        let deallocator = deallocator.map(ObjectType::retained);
        let give_back = move || {
            deallocator
                .iter()
                .for_each(|block| block.call(start, length))
        };
        // SAFETY: the caller's promise.
        unsafe { self.init_with_lent_units(start, length, give_back) }
    }

    /// # Safety
    /// So many bytes are there, and stay as they are. With `frees`, they are from `malloc`.
    pub unsafe fn initWithBytesNoCopy_length_encoding_freeWhenDone(
        &self,
        start: *mut c_void,
        size: usize,
        encoding: NSStringEncoding,
        frees: bool,
    ) -> Option<Retained<Self>> {
        // SAFETY: the caller's promise.
        self.init_with_loan(
            unsafe { NoCopyBytes::new(start.cast(), size, freeing(start, frees)) },
            encoding,
        )
    }

    unsafe fn initWithBytesNoCopy_length_encoding_deallocator(
        &self,
        start: *mut c_void,
        size: usize,
        encoding: NSStringEncoding,
        deallocator: Option<&BytesDeallocator>,
    ) -> Option<Retained<Self>> {
        let deallocator = deallocator.map(ObjectType::retained);
        let give_back = move || deallocator.iter().for_each(|block| block.call(start, size));
        // SAFETY: the caller's promise.
        self.init_with_loan(
            unsafe { NoCopyBytes::new(start.cast(), size, give_back) },
            encoding,
        )
    }

    pub fn initWithBytes_length_encoding(
        &self,
        bytes: &[u8],
        encoding: NSStringEncoding,
    ) -> Option<Retained<Self>> {
        self.init_decoding(bytes, encoding)
    }

    pub fn initWithData_encoding(
        &self,
        data: Option<&NSData>,
        encoding: NSStringEncoding,
    ) -> Option<Retained<Self>> {
        self.init_decoding(data.map_or(&[], NSData::as_bytes), encoding)
    }

    pub fn initWithUTF8String(&self, text: Option<&CStr>) -> Option<Retained<Self>> {
        let text = c_string_for(self, "initWithUTF8String:", text);
        Encoding::utf8().decode(text.to_bytes(), false, |units| self.init_with(units))
    }

    pub fn initWithCString_encoding(
        &self,
        text: Option<&CStr>,
        encoding: NSStringEncoding,
    ) -> Option<Retained<Self>> {
        self.init_decoding(
            c_string_for(self, "initWithCString:encoding:", text).to_bytes(),
            encoding,
        )
    }

    pub fn string(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init()
    }

    pub fn stringWithString(class: Class, string: &NSString) -> Retained<Self> {
        class.alloc::<Self>().initWithString(string)
    }

    pub fn stringWithCharacters_length(class: Class, units: &[u16]) -> Retained<Self> {
        class.alloc::<Self>().initWithCharacters_length(units)
    }

    pub fn stringWithUTF8String(class: Class, text: Option<&CStr>) -> Option<Retained<Self>> {
        let text = c_string_for(&class, "stringWithUTF8String:", text);
        match class == Self::CLASS {
            true => Encoding::utf8().decode(text.to_bytes(), false, Self::from_units),
            false => class.alloc::<Self>().initWithUTF8String(Some(text)),
        }
    }

    pub fn stringWithCString_encoding(
        class: Class,
        text: Option<&CStr>,
        encoding: NSStringEncoding,
    ) -> Option<Retained<Self>> {
        let text = c_string_for(&class, "stringWithCString:encoding:", text);
        class
            .alloc::<Self>()
            .initWithCString_encoding(Some(text), encoding)
    }
}

#[inline]
fn c_string_for<'a>(receiver: &AnyObject, method: &str, text: Option<&'a CStr>) -> &'a CStr {
    text.unwrap_or_else(|| {
        let class = receiver.real_class();
        let sign = if class.is_metaclass() { '+' } else { '-' };
        raise!(
            NSInvalidArgumentException,
            "*** {sign}[{class} {method}]: NULL cString"
        )
    })
}
