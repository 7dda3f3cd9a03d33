//! Legacy encodings, and guessing which one some bytes are in.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};

use crate::Result;
use crate::calls::{Handle, Raw, Status, c_string, checked, filled, length};
use crate::library::functions;

/// Called at what cannot be converted, with arguments that none here reads.
type Callback = extern "C" fn();

functions! {
    fn ucnv_open(name: *const c_char, status: &mut Status) -> Raw;
    fn ucnv_close(converter: Raw);
    fn ucnv_setFromUCallBack(converter: Raw, new: Callback, context: *const c_void, old: Raw, old_context: Raw, status: &mut Status);
    fn ucnv_setToUCallBack(converter: Raw, new: Callback, context: *const c_void, old: Raw, old_context: Raw, status: &mut Status);
    fn ucnv_fromUChars(converter: Raw, bytes: *mut u8, capacity: i32, text: *const u16, length: i32, status: &mut Status) -> i32;
    fn ucnv_toUChars(converter: Raw, text: *mut u16, capacity: i32, bytes: *const u8, length: i32, status: &mut Status) -> i32;
    fn ucnv_getMaxCharSize(converter: Raw) -> i8;
    fn ucnv_countAliases(name: *const c_char, status: &mut Status) -> u16;
    fn ucnv_getAlias(name: *const c_char, index: u16, status: &mut Status) -> *const c_char;
    fn ucsdet_open(status: &mut Status) -> Raw;
    fn ucsdet_close(detector: Raw);
    fn ucsdet_setText(detector: Raw, bytes: *const u8, length: i32, status: &mut Status);
    fn ucsdet_detectAll(detector: Raw, count: &mut i32, status: &mut Status) -> *const Raw;
    fn ucsdet_getName(guess: Raw, status: &mut Status) -> *const c_char;
    fn ucsdet_getLanguage(guess: Raw, status: &mut Status) -> *const c_char;
}

/// It leaves the error as it is, which ends the conversion. ICU's own drops invisible characters.
extern "C" fn stop() {}

/// # Safety
/// It is null or a C string.
unsafe fn owned(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.unwrap_or_default().to_string_lossy().into_owned()
}

/// Converts whole texts, and fails where it would have to substitute.
pub struct Converter(Handle);

impl Converter {
    pub fn new(name: &str) -> Result<Self> {
        let name = c_string(name);
        // SAFETY: the name is a C string, and the places for the old callbacks are optional.
        unsafe {
            let handle = Handle::open(ucnv_close, |status| ucnv_open(name.as_ptr(), status))?;
            checked(|status| {
                ucnv_setFromUCallBack(handle.raw(), stop, null(), null_mut(), null_mut(), status);
                ucnv_setToUCallBack(handle.raw(), stop, null(), null_mut(), null_mut(), status);
            })?;
            Ok(Self(handle))
        }
    }

    pub fn encode(&self, text: &[u16]) -> Result<Vec<u8>> {
        let count = length(text)?;
        // SAFETY: it is open, and both buffers have their lengths.
        filled(|bytes, capacity, status| unsafe {
            ucnv_fromUChars(self.0.raw(), bytes, capacity, text.as_ptr(), count, status)
        })
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<Vec<u16>> {
        let count = length(bytes)?;
        // SAFETY: as in `encode`.
        filled(|text, capacity, status| unsafe {
            ucnv_toUChars(self.0.raw(), text, capacity, bytes.as_ptr(), count, status)
        })
    }

    /// The most bytes that one UTF-16 unit can take.
    pub fn max_unit_size(&self) -> usize {
        // SAFETY: it is open.
        unsafe { ucnv_getMaxCharSize(self.0.raw()) as usize }
    }
}

/// Every name of the encoding that has this one.
pub fn encoding_aliases(name: &str) -> Vec<String> {
    let name = c_string(name);
    // SAFETY: the name is a C string, and each alias is a static one.
    let aliases = checked(|status| unsafe {
        let indexes = 0..ucnv_countAliases(name.as_ptr(), status);
        indexes
            .map(|index| owned(ucnv_getAlias(name.as_ptr(), index, status)))
            .collect()
    });
    aliases.unwrap_or_default()
}

pub struct EncodingGuess {
    /// IANA's name.
    pub encoding: String,
    /// An ISO code, or empty.
    pub language: String,
}

/// What the bytes may be, the likeliest first.
pub fn guess_encodings(bytes: &[u8]) -> Result<Vec<EncodingGuess>> {
    let (size, mut count) = (length(bytes)?, 0);
    // SAFETY: the bytes outlive the detector, which owns the guesses and their names.
    unsafe {
        let detector = Handle::open(ucsdet_close, |status| ucsdet_open(status))?;
        let guesses = checked(|status| {
            ucsdet_setText(detector.raw(), bytes.as_ptr(), size, status);
            ucsdet_detectAll(detector.raw(), &mut count, status)
        })?;
        checked(|status| {
            (0..count as usize)
                .map(|index| EncodingGuess {
                    encoding: owned(ucsdet_getName(*guesses.add(index), status)),
                    language: owned(ucsdet_getLanguage(*guesses.add(index), status)),
                })
                .collect()
        })
    }
}
