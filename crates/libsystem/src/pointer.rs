//! The pointers that a C caller passes.
//!
//! A value of one of these types arrives as the argument of an exported function, or in a
//! structure behind one, so its validity is that function's C contract. Stating this once, here,
//! lets the functions themselves be safe code. All of them may be null.

use std::ffi::{CStr, c_char};
use std::{ptr, slice};

use crate::errno::{Errno, Result};

/// `const char *`: a terminated string.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Text {
    pub const NULL: Self = Self(ptr::null());

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn get(&self) -> Option<&CStr> {
        // SAFETY: a non-null `Text` is a terminated string that outlives the call it was passed to.
        (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0) })
    }

    /// The string, or `EFAULT` as from the kernel.
    pub fn required(&self) -> Result<&CStr> {
        self.get().ok_or(Errno(libc::EFAULT))
    }

    /// The bytes before the terminator; none for a null pointer.
    pub fn bytes(&self) -> &[u8] {
        self.get().map_or(&[], CStr::to_bytes)
    }

    pub fn as_ptr(self) -> *const c_char {
        self.0
    }
}

impl From<&'static CStr> for Text {
    fn from(text: &'static CStr) -> Self {
        Self(text.as_ptr())
    }
}

/// `T *`: one value, or an array whose length the C contract gives.
#[repr(transparent)]
pub struct Ptr<T>(*mut T);

impl<T> Clone for Ptr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ptr<T> {}

impl<T> Ptr<T> {
    pub const NULL: Self = Self(ptr::null_mut());

    /// # Safety
    /// `pointer` is null, or valid for every use that is made of the result.
    pub const unsafe fn new(pointer: *mut T) -> Self {
        Self(pointer)
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn as_ptr(self) -> *mut T {
        self.0
    }

    /// The same memory, where the C contract says that it holds a `U`.
    pub fn cast<U>(self) -> Ptr<U> {
        Ptr(self.0.cast())
    }

    /// The element at `index` of an array.
    pub fn at(self, index: usize) -> Self {
        Self(self.0.wrapping_add(index))
    }

    pub fn get(self) -> Option<T>
    where
        T: Copy,
    {
        // SAFETY: a non-null `Ptr` that is read points to an initialised `T`.
        (!self.is_null()).then(|| unsafe { self.0.read_unaligned() })
    }

    /// The value, or `EFAULT` as from the kernel.
    pub fn read(self) -> Result<T>
    where
        T: Copy,
    {
        self.get().ok_or(Errno(libc::EFAULT))
    }

    /// Stores an optional result: a null pointer means that the caller does not want it.
    pub fn set(self, value: T) {
        if !self.is_null() {
            // SAFETY: a non-null `Ptr` that is written has room for a `T`.
            unsafe { self.0.write_unaligned(value) }
        }
    }

    /// Stores a result, or fails with `EFAULT` as the kernel does.
    pub fn write(self, value: T) -> Result<()> {
        self.set(value);
        if self.is_null() {
            Err(Errno(libc::EFAULT))
        } else {
            Ok(())
        }
    }

    /// The first `count` elements; none for a null pointer.
    pub fn slice(&self, count: usize) -> &[T] {
        if self.is_null() {
            return &[];
        }
        // SAFETY: `count` is the length that the caller gave with the array.
        unsafe { slice::from_raw_parts(self.0, count) }
    }

    /// Copies `items` to the start of the array, which the caller has made long enough.
    pub fn copy_from(self, items: &[T])
    where
        T: Copy,
    {
        if !self.is_null() {
            // SAFETY: the array has room for `items`, and `copy` allows them to overlap.
            unsafe {
                ptr::copy(
                    items.as_ptr().cast::<u8>(),
                    self.0.cast(),
                    size_of_val(items),
                )
            }
        }
    }
}

impl Ptr<u8> {
    /// Stores as much of `text` as fits in `capacity` bytes with a terminator, as `strlcpy` does.
    pub fn copy_text(self, text: &[u8], capacity: usize) {
        if let Some(room) = capacity.checked_sub(1) {
            let kept = &text[..text.len().min(room)];
            self.copy_from(kept);
            self.at(kept.len()).set(0);
        }
    }

    /// The buffer, once it holds a terminated string.
    pub fn text(self) -> Text {
        Text(self.0.cast())
    }
}

/// A C structure for which all bits zero is a value.
///
/// # Safety
/// The type holds only integers, raw pointers, the pointer types here, and arrays of them.
pub unsafe trait Zeroed: Sized {
    fn zeroed() -> Self {
        // SAFETY: the implementor's promise.
        unsafe { std::mem::zeroed() }
    }
}

/// Marks plain C structures as [`Zeroed`].
#[macro_export]
macro_rules! zeroed {
    ($($structure:ty),* $(,)?) => {$(
        // SAFETY: only C structures of integers and pointers are listed.
        unsafe impl $crate::pointer::Zeroed for $structure {}
    )*};
}
