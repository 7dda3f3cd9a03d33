//! Making data from bytes. Each initializer makes an immutable data, and then adopts that.

use std::ffi::c_void;
use std::ptr;

use crate::prelude::*;

#[block]
pub type DataDeallocator = fn(*mut c_void, usize);

/// Frees some bytes when it is dropped.
struct Freeing<F: FnMut()>(F);

impl<F: FnMut()> Drop for Freeing<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl NSData {
    /// # Safety
    /// The bytes last until `free` is called, which any thread may do.
    pub unsafe fn freed_by(bytes: &[u8], free: impl FnMut() + 'static) -> Retained<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::owned_by(ptr::from_ref(bytes), Freeing(free)) }
    }

    /// Ends an initializer. A mutable data or a subclass takes a copy of the bytes.
    pub(super) fn adopt(&self, data: Retained<Self>) -> Retained<Self> {
        match Self::is_cluster(self.real_class()) && Self::is_cluster(data.real_class()) {
            true => data,
            false => self.initWithBytes_length(data.as_bytes()),
        }
    }

    /// # Safety
    /// That many bytes are there.
    unsafe fn given<'a>(&self, start: *mut c_void, length: usize) -> &'a [u8] {
        if length > isize::MAX as usize || (start.is_null() && length > 0) {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} initWithBytesNoCopy:length:]: no {length} bytes at {start:p}",
                self.class()
            );
        }
        // SAFETY: the caller's promise.
        unsafe { ptr::slice_from_raw_parts(start.cast::<u8>(), length).as_ref() }
            .unwrap_or_default()
    }
}

#[methods]
impl NSData {
    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        if Self::is_cluster(class) {
            Self::empty()
        } else {
            class.create_instance()
        }
    }

    pub fn initWithBytes_length(&self, bytes: &[u8]) -> Retained<Self> {
        match Self::is_cluster(self.real_class()) {
            true => Self::of(bytes),
            false if bytes.is_empty() => self.retained(),
            false => objrun_interface::expansion::is_abstract(self, sel!(c"initWithBytes:length:")),
        }
    }

    pub fn initWithData(&self, data: Option<&NSData>) -> Retained<Self> {
        match data {
            Some(data) if data.whole_owner().is_some() => self.adopt(data.retained()),
            _ => self.initWithBytes_length(data.map_or(&[], NSData::as_bytes)),
        }
    }

    pub unsafe fn initWithBytesNoCopy_length(
        &self,
        start: *mut c_void,
        length: usize,
    ) -> Retained<Self> {
        // SAFETY: the caller gives up a block from `malloc`.
        unsafe { self.initWithBytesNoCopy_length_freeWhenDone(start, length, true) }
    }

    pub unsafe fn initWithBytesNoCopy_length_freeWhenDone(
        &self,
        start: *mut c_void,
        length: usize,
        frees: bool,
    ) -> Retained<Self> {
        // SAFETY: the caller gives up a block from `malloc`, or keeps the bytes.
        self.adopt(unsafe {
            match frees {
                true => Self::freed_by(self.given(start, length), move || libc::free(start)),
                false => Self::borrowing(self.given(start, length)),
            }
        })
    }

    pub unsafe fn initWithBytesNoCopy_length_deallocator(
        &self,
        start: *mut c_void,
        length: usize,
        deallocator: Option<&DataDeallocator>,
    ) -> Retained<Self> {
        // SAFETY: the caller keeps the bytes until the block is called, if there is one.
        self.adopt(unsafe {
            match deallocator.map(DataDeallocator::retained) {
                Some(free) => {
                    Self::freed_by(self.given(start, length), move || free.call(start, length))
                }
                None => Self::borrowing(self.given(start, length)),
            }
        })
    }

    pub fn data(class: Class) -> Retained<Self> {
        class.alloc::<Self>().initWithBytes_length(&[])
    }

    pub fn dataWithBytes_length(class: Class, bytes: &[u8]) -> Retained<Self> {
        match class == Self::CLASS {
            true => Self::of(bytes),
            false => class.alloc::<Self>().initWithBytes_length(bytes),
        }
    }

    pub fn dataWithData(class: Class, data: Option<&NSData>) -> Retained<Self> {
        class.alloc::<Self>().initWithData(data)
    }

    pub unsafe fn dataWithBytesNoCopy_length(
        class: Class,
        start: *mut c_void,
        length: usize,
    ) -> Retained<Self> {
        // SAFETY: the caller makes the initializer's promise.
        unsafe {
            class
                .alloc::<Self>()
                .initWithBytesNoCopy_length(start, length)
        }
    }

    pub unsafe fn dataWithBytesNoCopy_length_freeWhenDone(
        class: Class,
        start: *mut c_void,
        length: usize,
        frees: bool,
    ) -> Retained<Self> {
        // SAFETY: the caller makes the initializer's promise.
        unsafe {
            class
                .alloc::<Self>()
                .initWithBytesNoCopy_length_freeWhenDone(start, length, frees)
        }
    }
}
