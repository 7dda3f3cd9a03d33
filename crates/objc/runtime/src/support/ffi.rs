//! C strings, out-parameters and arrays that the caller frees.

use std::ffi::{CStr, c_char, c_uint};
use std::fmt;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

/// Objective-C's `BOOL`: a signed char, true when non-zero.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Bool(i8);

impl Bool {
    #[inline]
    pub fn get(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Bool {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

/// A C string that outlives its use here: one from a caller, an image or [`Text::leak`].
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(NonNull<c_char>);

// SAFETY: the bytes are never written through a `Text`.
unsafe impl Send for Text {}
// SAFETY: as above.
unsafe impl Sync for Text {}

impl Text {
    pub const fn new(text: &'static CStr) -> Self {
        Self(NonNull::new(text.as_ptr().cast_mut()).unwrap())
    }

    /// # Safety
    /// `pointer` is null, or a C string that lasts as long as the result is used.
    #[inline]
    pub const unsafe fn from_ptr(pointer: *const c_char) -> Option<Self> {
        match NonNull::new(pointer.cast_mut()) {
            Some(pointer) => Some(Self(pointer)),
            None => None,
        }
    }

    /// A copy from `malloc`, which lasts unless its owner frees it.
    pub fn leak(bytes: &[u8]) -> Self {
        Self(NonNull::new(malloc_text(bytes)).expect("allocation failure aborts"))
    }

    #[inline]
    pub fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    #[inline]
    pub fn as_c_str(self) -> &'static CStr {
        // SAFETY: the type's invariant.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    /// This reads no further than the first byte that differs.
    #[inline(always)]
    pub fn starts_with(self, prefix: &str) -> bool {
        // SAFETY: the bytes before this one matched and were not NUL, so it is within the string.
        let byte_at = |index| unsafe { *self.as_ptr().add(index) } as u8;
        (prefix.bytes().enumerate()).all(|(index, byte)| byte != 0 && byte_at(index) == byte)
    }

    #[inline]
    pub fn bytes(self) -> &'static [u8] {
        self.as_c_str().to_bytes()
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: both are C strings.
        self.0 == other.0 || unsafe { libc::strcmp(self.as_ptr(), other.as_ptr()) == 0 }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_c_str().to_string_lossy().fmt(formatter)
    }
}

/// An optional out-parameter.
#[repr(transparent)]
pub struct Out<'a, T>(Option<&'a mut MaybeUninit<T>>);

impl<T> Out<'_, T> {
    pub fn write(self, value: T) {
        if let Some(place) = self.0 {
            place.write(value);
        }
    }
}

/// Zeroed memory from `calloc`. Running out ends the process.
pub fn zeroed(size: usize) -> NonNull<u8> {
    // SAFETY: calloc has no preconditions.
    let memory = unsafe { libc::calloc(1, size) };
    NonNull::new(memory.cast()).unwrap_or_else(|| crate::fatal!("out of memory for {size} bytes"))
}

/// A C string for the caller to free.
pub fn malloc_text(bytes: &[u8]) -> *mut c_char {
    malloc_terminated(bytes).cast()
}

/// A zero-terminated array for the caller to free, or null for no items.
pub fn malloc_list<T: Copy>(items: impl IntoIterator<Item = T>, count: Out<c_uint>) -> *mut T {
    let items: Vec<T> = items.into_iter().collect();
    count.write(items.len() as c_uint);
    if items.is_empty() {
        ptr::null_mut()
    } else {
        malloc_terminated(&items)
    }
}

fn malloc_terminated<T: Copy>(items: &[T]) -> *mut T {
    let copy = zeroed(size_of_val(items) + size_of::<T>())
        .cast::<T>()
        .as_ptr();
    // SAFETY: the new block has room for the items and one more.
    unsafe { copy.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    copy
}
