//! The pointers that a C caller passes.
//!
//! A value of one of these types arrives as the argument of an exported function, or in a
//! structure behind one, so its validity is that function's C contract. Stating this once, here,
//! lets the functions themselves be safe code. All of them may be null.

use std::ffi::CStr;
use std::{ptr, slice};

pub use objrun_exports::Text;
use objrun_exports::allocator;

use crate::errno::{Errno, Result, Returned};

pub trait Required {
    /// The string, or `EFAULT` as from the kernel.
    fn required(&self) -> Result<&CStr>;
}

impl Required for Text {
    fn required(&self) -> Result<&CStr> {
        self.get().ok_or(Errno(libc::EFAULT))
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

    /// # Safety
    /// `word` is zero, or an address that is valid for every use that is made of the result.
    pub const unsafe fn from_word(word: u64) -> Self {
        Self(ptr::with_exposed_provenance_mut(word as usize))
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

    /// The element `count` places earlier in an array.
    pub fn before(self, count: usize) -> Self {
        Self(self.0.wrapping_sub(count))
    }

    /// How many elements lie between `start` and here.
    pub fn distance_from(self, start: Self) -> usize {
        (self.0.addr() - start.0.addr()) / size_of::<T>()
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

    /// The first `count` elements, to change in place; none for a null pointer.
    pub fn slice_mut(&mut self, count: usize) -> &mut [T] {
        if self.is_null() {
            return &mut [];
        }
        // SAFETY: `count` is the length that the caller gave with the array, which it lends us.
        unsafe { slice::from_raw_parts_mut(self.0, count) }
    }

    /// The value in place, or `EINVAL`: for the objects that a caller initialises and then lends.
    pub fn object(&mut self) -> Result<&mut T> {
        self.slice_mut(1).first_mut().ok_or(Errno(libc::EINVAL))
    }

    /// The elements before the first for which `is_end` holds, and at most `limit` of them.
    pub fn until(&self, limit: usize, is_end: impl Fn(T) -> bool) -> &[T]
    where
        T: Copy,
    {
        let inside = |&index: &usize| self.at(index).get().is_some_and(|item| !is_end(item));
        self.slice((0..limit).take_while(inside).count())
    }

    /// Moves `value` to the heap, for the caller to hold as a handle.
    pub fn boxed(value: T) -> Self {
        Self(Box::into_raw(Box::new(value)))
    }

    /// Takes back a handle that [`Self::boxed`] made.
    pub fn unbox(self) -> Option<Box<T>> {
        // SAFETY: the caller gives a handle up once, in the call that destroys it.
        (!self.is_null()).then(|| unsafe { Box::from_raw(self.0) })
    }

    /// Resizes a block of the program's [`allocator`], or makes one if this is null, for the caller to `free`.
    pub fn reallocate(self, count: usize) -> Result<Self> {
        let bytes = count
            .checked_mul(size_of::<T>())
            .ok_or(Errno(libc::ENOMEM))?;
        let (allocator, bytes) = (allocator::get(), bytes.max(1));
        // SAFETY: the C contract says that the block is null or from this allocator.
        Self::allocated(unsafe {
            if self.is_null() {
                (allocator.malloc)(bytes)
            } else {
                (allocator.realloc)(self.0.cast(), bytes)
            }
        })
    }

    /// Frees a block of the program's [`allocator`].
    pub fn free(self) {
        // SAFETY: the block is null or from this allocator, and its owner is done with it.
        unsafe { (allocator::get().free)(self.0.cast()) }
    }

    /// A block of the host's, which only this library will free.
    pub fn allocate_private(bytes: usize) -> Result<Self> {
        // SAFETY: any size may be asked for.
        Self::allocated(unsafe { libc::malloc(bytes) })
    }

    pub fn free_private(self) {
        // SAFETY: the block is null or the host's, and its owner is done with it.
        unsafe { libc::free(self.0.cast()) }
    }

    fn allocated(block: *mut std::ffi::c_void) -> Result<Self> {
        crate::errno::require(!block.is_null(), libc::ENOMEM).map(|()| Self(block.cast()))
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

/// The value must outlive the result's last use.
impl<T> From<&mut T> for Ptr<T> {
    fn from(value: &mut T) -> Self {
        Self(value)
    }
}

impl<T> Ptr<T> {
    /// The start of `items`, which must outlive the result's last use.
    pub fn array(items: &mut [T]) -> Self {
        Self(items.as_mut_ptr())
    }

    /// As [`Self::array`], for a callee that only reads.
    pub(crate) fn lent(items: &[T]) -> Self {
        Self(items.as_ptr().cast_mut())
    }
}

impl Ptr<Text> {
    /// The strings of a list that ends with a null pointer, such as `argv`.
    pub fn list(&self) -> &[Text] {
        self.until(usize::MAX, Text::is_null)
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

    /// A terminated copy of `text`, for the caller to `free`.
    pub fn duplicate(text: &[u8]) -> Result<Self> {
        let copy = Self::NULL.reallocate(text.len() + 1)?;
        copy.copy_text(text, text.len() + 1);
        Ok(copy)
    }

    /// The buffer, once it holds a terminated string.
    pub fn text(self) -> Text {
        // SAFETY: the C contract that this pointer came with says so.
        unsafe { Text::new(self.0.cast()) }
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
macro_rules! zeroed {
    ($($structure:ty),* $(,)?) => {$(
        // SAFETY: only C structures of integers and pointers are listed.
        unsafe impl $crate::pointer::Zeroed for $structure {}
    )*};
}
pub(crate) use zeroed;

/// Keeps a result in storage that this call site has for each thread, and gives its address.
macro_rules! per_thread {
    ($type:ty, $value:expr) => {{
        thread_local!(static KEPT: std::cell::Cell<Option<$type>> = const { std::cell::Cell::new(None) });
        KEPT.with(|kept| $crate::pointer::keep(kept, $value))
    }};
}
pub(crate) use per_thread;

pub(crate) fn keep<T>(place: &std::cell::Cell<Option<T>>, value: T) -> Ptr<T> {
    // SAFETY: the place is this thread's, and no reference into it outlives a call.
    Ptr(unsafe { (*place.as_ptr()).insert(value) })
}

/// A block, as its callee sees it. `F` is its function, which takes the block first.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Block<F> {
    header: [usize; 2],
    pub invoke: F,
}

impl<T> Returned for Ptr<T> {
    const FAILURE: Self = Self::NULL;
    fn failed(&self) -> bool {
        self.is_null()
    }
}

impl Returned for Text {
    const FAILURE: Self = Self::NULL;
    fn failed(&self) -> bool {
        self.is_null()
    }
}
