//! The conventions that ICU's C functions share: error codes, out-buffers, objects to close,
//! and enumerations.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::NonNull;

use crate::library::functions;

functions! {
    fn u_errorName(code: i32) -> *const c_char;
    fn uenum_next(enumeration: Raw, length: *mut i32, status: &mut Status) -> *const c_char;
    fn uenum_close(enumeration: Raw);
}

/// One of ICU's objects, whatever its C type.
pub(crate) type Raw = *mut c_void;

/// `UErrorCode`: zero for success, and negative for a warning.
#[derive(Default)]
#[repr(transparent)]
pub(crate) struct Status(pub(crate) i32);

/// A `UErrorCode` that means failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(pub i32);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub const ILLEGAL_ARGUMENT: Self = Self(1);
    pub const OUT_OF_MEMORY: Self = Self(7);
    pub const INDEX_OUT_OF_BOUNDS: Self = Self(8);
    pub const BUFFER_OVERFLOW: Self = Self(15);
    pub const STOPPED_BY_CALLER: Self = Self(0x10313);
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // SAFETY: every code has a name, which is a static C string.
        f.write_str(&unsafe { CStr::from_ptr(u_errorName(self.0)) }.to_string_lossy())
    }
}

impl std::error::Error for Error {}

/// Makes a call that reports through a status.
#[inline]
pub(crate) fn checked<T>(call: impl FnOnce(&mut Status) -> T) -> Result<T> {
    let mut status = Status::default();
    let result = call(&mut status);
    if status.0 > 0 {
        Err(Error(status.0))
    } else {
        Ok(result)
    }
}

/// Makes a call that fills a buffer of a given capacity and returns the length that it needs:
/// again with a larger buffer, if the first was too small.
pub(crate) fn filled<T: Copy + Default>(
    mut call: impl FnMut(*mut T, i32, &mut Status) -> i32,
) -> Result<Vec<T>> {
    let mut buffer = vec![T::default(); 128];
    loop {
        let (mut status, capacity) = (Status::default(), length(&buffer)?);
        let needed = call(buffer.as_mut_ptr(), capacity, &mut status);
        if Error(status.0) == Error::BUFFER_OVERFLOW {
            // Some functions report only how far they came.
            let least = (needed.max(0) as usize + 1).max(buffer.len() * 2);
            buffer.resize(least, T::default());
        } else if status.0 > 0 {
            return Err(Error(status.0));
        } else {
            buffer.truncate(needed.max(0) as usize);
            return Ok(buffer);
        }
    }
}

/// As `filled`, for UTF-16 that is wanted as a `String`.
pub(crate) fn filled_string(call: impl FnMut(*mut u16, i32, &mut Status) -> i32) -> Result<String> {
    Ok(String::from_utf16_lossy(&filled(call)?))
}

/// As `filled`, for `char`s.
pub(crate) fn filled_ascii(
    mut call: impl FnMut(*mut c_char, i32, &mut Status) -> i32,
) -> Result<String> {
    let bytes = filled(|buffer: *mut u8, capacity, status| call(buffer.cast(), capacity, status))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A slice's length, which ICU takes in 32 bits.
#[inline]
pub(crate) fn length<T>(slice: &[T]) -> Result<i32> {
    slice
        .len()
        .try_into()
        .map_err(|_| Error::INDEX_OUT_OF_BOUNDS)
}

pub(crate) fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// A name as C would read it: up to its first NUL.
pub(crate) fn c_string(name: &str) -> CString {
    CString::new(name.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// Owns one of ICU's objects.
pub(crate) struct Handle {
    object: NonNull<c_void>,
    close: unsafe fn(Raw),
}

// SAFETY: ICU's objects belong to no thread.
unsafe impl Send for Handle {}

impl Handle {
    /// # Safety
    /// What `open` returns on success is null, or the caller's to give to `close`.
    pub(crate) unsafe fn open(
        close: unsafe fn(Raw),
        open: impl FnOnce(&mut Status) -> Raw,
    ) -> Result<Self> {
        let object = NonNull::new(checked(open)?).ok_or(Error::ILLEGAL_ARGUMENT)?;
        Ok(Self { object, close })
    }

    #[inline]
    pub(crate) fn raw(&self) -> Raw {
        self.object.as_ptr()
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: `open`'s caller promised that this closes the object.
        unsafe { (self.close)(self.raw()) }
    }
}

/// The items of a `UEnumeration`, which are ASCII.
///
/// # Safety
/// What `open` returns on success is null, or an enumeration that the caller must close.
pub(crate) unsafe fn enumerated(open: impl FnOnce(&mut Status) -> Raw) -> Result<Vec<String>> {
    // SAFETY: the caller's promise.
    let enumeration = unsafe { Handle::open(uenum_close, open) }?;
    let mut items = Vec::new();
    loop {
        // SAFETY: the enumeration is open, and the length is optional.
        let item = checked(|status| unsafe {
            uenum_next(enumeration.raw(), std::ptr::null_mut(), status)
        })?;
        if item.is_null() {
            return Ok(items);
        }
        // SAFETY: the item is a C string until the next call.
        items.push(
            unsafe { CStr::from_ptr(item) }
                .to_string_lossy()
                .into_owned(),
        );
    }
}
