//! The strings that a C caller passes.
//!
//! One arrives as the argument of an exported function, or in a structure behind one, so its
//! validity is that function's C contract. Stating this once lets the functions be safe code.

use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{fmt, ptr};

/// `const char *`: a terminated string, or null.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    pub const NULL: Self = Self(ptr::null());

    /// # Safety
    /// `pointer` is null, or a terminated string that outlives every use of the result.
    pub const unsafe fn new(pointer: *const c_char) -> Self {
        Self(pointer)
    }

    #[inline]
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    #[inline]
    pub fn get(&self) -> Option<&CStr> {
        // SAFETY: a non-null `Text` is a terminated string that outlives the call it was passed to.
        (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0) })
    }

    /// The bytes before the terminator; none for a null pointer.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.get().map_or(&[], CStr::to_bytes)
    }

    #[inline]
    pub fn path(&self) -> Option<&Path> {
        Some(OsStr::from_bytes(self.get()?.to_bytes()).as_ref())
    }

    /// The rest of the string, from byte `index` on.
    #[inline]
    pub fn at(self, index: usize) -> Self {
        Self(self.0.wrapping_add(index))
    }

    #[inline]
    pub fn as_ptr(self) -> *const c_char {
        self.0
    }
}

/// The string must outlive the result's last use.
impl From<&CStr> for Text {
    #[inline]
    fn from(text: &CStr) -> Self {
        Self(text.as_ptr())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path()
            .unwrap_or("NULL".as_ref())
            .display()
            .fmt(formatter)
    }
}
