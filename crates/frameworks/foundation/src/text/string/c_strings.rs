//! C strings. The old methods, which name no encoding, use the system's.

use std::ffi::{CStr, c_char};

use crate::prelude::*;
use crate::text::encoding::{Encoding, Loss};
use crate::text::immutable_string::{ImmutableString, NoCopyString};

/// Keeps a C string until its pool is popped.
#[class(NSObject, name = "__NSCString")]
struct PooledBytes {
    _bytes: Vec<u8>,
}

impl NSString {
    /// Its own characters, if they are a C string in that encoding.
    #[inline]
    pub(crate) fn c_string_in_place(&self, encoding: &Encoding) -> Option<*const c_char> {
        match self.in_place()? {
            _ if !encoding.keeps_ascii() || self.exactly::<NoCopyString>().is_some() => None,
            Units::Ascii("") => Some(c"".as_ptr()),
            Units::Ascii(text) => Some(text.as_ptr().cast()),
            Units::Wide(_) => None,
        }
    }

    #[inline]
    fn c_string(&self, encoding: &Encoding, loss: Loss) -> Option<*const c_char> {
        self.c_string_in_place(encoding).or_else(|| {
            let contents = self.contents();
            if let (units @ Units::Ascii(_), true) = (contents.units(), encoding.keeps_ascii()) {
                let copy = ImmutableString::holding(units).autorelease();
                return copy.c_string_in_place(encoding);
            }
            let mut bytes = encoding.encode_all(contents.units(), loss, false)?;
            bytes.resize(bytes.len() + encoding.unit_size(), 0);
            let start = bytes.as_ptr();
            PooledBytes::with(PooledBytesIvars { _bytes: bytes }).autorelease();
            Some(start.cast())
        })
    }

    /// Copies all of it and a terminator, if they fit.
    ///
    /// # Safety
    /// The buffer is null or has that room.
    pub(crate) unsafe fn write_c_string(
        &self,
        buffer: *mut c_char,
        room: usize,
        encoding: &Encoding,
    ) -> bool {
        let (contents, terminator) = (self.contents(), encoding.unit_size());
        if buffer.is_null() || room < terminator {
            return false;
        }
        // SAFETY: the caller's promise.
        unsafe {
            let (consumed, size) = encoding.encode_into(
                contents.units(),
                Loss::None,
                false,
                buffer.cast(),
                room - terminator,
            );
            buffer.add(size).write_bytes(0, terminator);
            consumed == contents.units().len()
        }
    }

    #[cold]
    fn refuse_conversion(&self) -> ! {
        raise!(
            NSCharacterConversionException,
            "Conversion to encoding {} failed for string \"{}\"",
            Encoding::system().to_ns().0,
            self.text()
        )
    }

    /// # Safety
    /// The buffer has room for `limit` bytes and a terminator.
    unsafe fn write_old_c_string(
        &self,
        buffer: *mut c_char,
        limit: usize,
        range: NSRange,
    ) -> NSRange {
        let bytes = self.with_range(
            "getCString:maxLength:range:remainingRange:",
            range,
            |units| {
                Encoding::system().encode_all(
                    units.slice(0..units.len().min(limit)),
                    Loss::None,
                    false,
                )
            },
        );
        let bytes = bytes.unwrap_or_else(|| self.refuse_conversion());
        if !buffer.is_null() {
            // SAFETY: the caller's promise. No unit takes more than a byte.
            unsafe {
                buffer.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len());
                buffer.add(bytes.len()).write(0);
            }
        }
        (range.location + range.length.min(limit)..range.end()).into()
    }
}

#[methods]
impl NSString {
    /// Null if it has a lone surrogate.
    pub fn UTF8String(&self) -> *const c_char {
        self.c_string(Encoding::utf8(), Loss::None)
            .unwrap_or_default()
    }

    pub fn cStringUsingEncoding(&self, encoding: NSStringEncoding) -> *const c_char {
        Encoding::from_ns(encoding)
            .and_then(|encoding| self.c_string(encoding, Loss::None))
            .unwrap_or_default()
    }

    unsafe fn getCString_maxLength_encoding(
        &self,
        buffer: *mut c_char,
        room: usize,
        encoding: NSStringEncoding,
    ) -> bool {
        // SAFETY: the caller's promise.
        Encoding::from_ns(encoding)
            .is_some_and(|encoding| unsafe { self.write_c_string(buffer, room, encoding) })
    }

    fn cString(&self) -> *const c_char {
        self.c_string(Encoding::system(), Loss::None)
            .unwrap_or_else(|| self.refuse_conversion())
    }

    fn lossyCString(&self) -> *const c_char {
        self.c_string(Encoding::system(), Loss::Nearest)
            .unwrap_or_default()
    }

    fn cStringLength(&self) -> usize {
        self.encoded(Encoding::system().to_ns())
            .unwrap_or_else(|| self.refuse_conversion())
            .len()
    }

    unsafe fn getCString(&self, buffer: *mut c_char) {
        // SAFETY: the caller's promise.
        unsafe { self.write_old_c_string(buffer, usize::MAX, self.whole_range()) };
    }

    unsafe fn getCString_maxLength(&self, buffer: *mut c_char, limit: usize) {
        // SAFETY: the caller's promise.
        let remaining = unsafe { self.write_old_c_string(buffer, limit, self.whole_range()) };
        if remaining.length > 0 {
            self.refuse_conversion();
        }
    }

    unsafe fn getCString_maxLength_range_remainingRange(
        &self,
        buffer: *mut c_char,
        limit: usize,
        range: NSRange,
        remaining: Out<NSRange>,
    ) {
        // SAFETY: the caller's promise.
        remaining.set(unsafe { self.write_old_c_string(buffer, limit, range) });
    }

    fn initWithCString(&self, text: Option<&CStr>) -> Option<Retained<Self>> {
        self.initWithCString_encoding(text, Encoding::system().to_ns())
    }

    fn initWithCString_length(&self, text: &[c_char]) -> Option<Retained<Self>> {
        self.initWithBytes_length_encoding(unsigned(text), Encoding::system().to_ns())
    }

    unsafe fn initWithCStringNoCopy_length_freeWhenDone(
        &self,
        text: *mut c_char,
        length: usize,
        frees: bool,
    ) -> Option<Retained<Self>> {
        // SAFETY: the caller's promise.
        unsafe {
            self.initWithBytesNoCopy_length_encoding_freeWhenDone(
                text.cast(),
                length,
                Encoding::system().to_ns(),
                frees,
            )
        }
    }

    fn stringWithCString(class: Class, text: Option<&CStr>) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithCString_encoding(text, Encoding::system().to_ns())
    }

    fn stringWithCString_length(class: Class, text: &[c_char]) -> Option<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithBytes_length_encoding(unsigned(text), Encoding::system().to_ns())
    }
}

fn unsigned(text: &[c_char]) -> &[u8] {
    // SAFETY: both are bytes.
    unsafe { text.align_to().1 }
}
