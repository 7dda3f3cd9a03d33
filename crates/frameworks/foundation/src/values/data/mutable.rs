//! NSMutableData. It adds the primitives `mutableBytes` and `setLength:`.
//!
//! As on a Mac, nothing is locked: while one thread changes it, no other may use it.

use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::ptr;

use crate::prelude::*;

#[class(NSData)]
pub struct NSMutableData;

#[class(NSMutableData)]
pub struct NSConcreteMutableData {
    vector: UnsafeCell<Vec<u8>>,
}

impl NSMutableData {
    pub fn of(bytes: &[u8]) -> Retained<Self> {
        Self::from_vec(bytes.into())
    }

    pub fn from_vec(bytes: Vec<u8>) -> Retained<Self> {
        NSConcreteMutableData::with(NSConcreteMutableDataIvars {
            vector: bytes.into(),
        })
        .cast()
    }

    /// Puts `new` in the range's place. It may be some of the data's own bytes, and null means zeros.
    ///
    /// # Safety
    /// It is null or readable.
    unsafe fn replace(&self, range: NSRange, new: *const [u8], method: &str) {
        let length = self.length();
        if range.location > length || range.location.checked_add(range.length).is_none() {
            self.refuse_range(range, method);
        }
        let tail = range.end().min(length)..length;
        let new_end = range.location.saturating_add(new.len());
        let new_length = new_end.saturating_add(tail.len());
        let start = self.mutableBytes().addr();
        let is_own = !new.is_null() && (start..start + length).contains(&new.addr());
        // SAFETY: the caller's promise.
        let saved = is_own.then(|| unsafe { &*new }.to_vec());
        let new = saved.as_deref().map_or(new, ptr::from_ref);

        if new_length > length {
            self.setLength(new_length);
        }
        let bytes = self.mutableBytes().cast::<u8>();
        if !bytes.is_null() {
            // SAFETY: it now has the greater of the two lengths, and the new bytes are not among its own.
            unsafe {
                if new_end != tail.start {
                    bytes
                        .add(new_end)
                        .copy_from(bytes.add(tail.start), tail.len());
                }
                match new.is_null() {
                    true => bytes.add(range.location).write_bytes(0, new.len()),
                    false => bytes.add(range.location).copy_from(new.cast(), new.len()),
                }
            }
        }
        if new_length < length {
            self.setLength(new_length);
        }
    }

    fn replace_with(&self, range: NSRange, new: &[u8], method: &str) {
        // SAFETY: it is a slice.
        unsafe { self.replace(range, new, method) }
    }

    #[cold]
    fn refuse_length(&self, length: usize, method: &str) -> ! {
        const GREATEST: usize = 1 << 63;
        let class = self.class();
        match length {
            GREATEST.. => raise!(
                NSInvalidArgumentException,
                "*** -[{class} {method}]: absurd length: {length}, maximum size: {GREATEST} bytes"
            ),
            _ => raise!(
                NSMallocException,
                "*** -[{class} {method}]: unable to allocate memory for length ({length})"
            ),
        }
    }
}

fn raw(start: *const c_void, length: usize) -> *const [u8] {
    ptr::slice_from_raw_parts(start.cast(), length)
}

#[methods]
impl NSMutableData {
    pub fn mutableBytes(&self) -> *mut c_void;
    pub fn setLength(&self, length: usize);

    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        if class == Self::CLASS {
            NSConcreteMutableData::CLASS
        } else {
            class
        }
        .create_instance()
    }

    fn initWithBytes_length(&self, bytes: &[u8]) -> Retained<Self> {
        let this = self.initWithCapacity(bytes.len());
        this.appendBytes_length(bytes);
        this
    }

    pub fn initWithCapacity(&self, _capacity: usize) -> Retained<Self> {
        self.retained()
    }

    pub fn initWithLength(&self, length: usize) -> Retained<Self> {
        let this = self.initWithCapacity(0);
        this.setLength(length);
        this
    }

    pub fn dataWithCapacity(class: Class, capacity: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithCapacity(capacity)
    }

    pub fn dataWithLength(class: Class, length: usize) -> Retained<Self> {
        class.alloc::<Self>().initWithLength(length)
    }

    pub fn appendBytes_length(&self, bytes: &[u8]) {
        self.replace_with(NSRange::new(self.length(), 0), bytes, "appendBytes:length:");
    }

    pub fn appendData(&self, other: Option<&NSData>) {
        self.appendBytes_length(other.map_or(&[], NSData::as_bytes));
    }

    pub fn increaseLengthBy(&self, extra: usize) {
        self.setLength(self.length().saturating_add(extra));
    }

    pub unsafe fn replaceBytesInRange_withBytes(&self, range: NSRange, new: *const c_void) {
        // SAFETY: the caller gives as many as the range has.
        unsafe {
            self.replace(
                range,
                raw(new, range.length),
                "replaceBytesInRange:withBytes:",
            )
        }
    }

    pub unsafe fn replaceBytesInRange_withBytes_length(
        &self,
        range: NSRange,
        new: *const c_void,
        length: usize,
    ) {
        const METHOD: &str = "replaceBytesInRange:withBytes:length:";
        // Only bytes that overwrite as many may run past the end.
        if length != range.length && range.within(self.length()).is_none() {
            self.refuse_range(range, METHOD);
        }
        // SAFETY: the caller gives that many.
        unsafe { self.replace(range, raw(new, length), METHOD) }
    }

    pub fn resetBytesInRange(&self, range: NSRange) {
        // SAFETY: it is null.
        unsafe { self.replace(range, raw(ptr::null(), range.length), "resetBytesInRange:") }
    }

    pub fn setData(&self, other: Option<&NSData>) {
        self.replace_with(
            NSRange::new(0, self.length()),
            other.map_or(&[], NSData::as_bytes),
            "setData:",
        );
    }

    fn classForCoder(&self) -> Class {
        Self::CLASS
    }
}

impl NSConcreteMutableData {
    #[inline]
    fn vector(&self) -> &Vec<u8> {
        // SAFETY: nothing is changing it, since `change` runs none of the program's code.
        unsafe { &*self.ivars().vector.get() }
    }

    /// The body must send no message.
    #[inline]
    pub(super) fn change<R>(&self, body: impl FnOnce(&mut Vec<u8>) -> R) -> R {
        // SAFETY: the program lets no other thread use it meanwhile, and the body cannot come back to it.
        body(unsafe { &mut *self.ivars().vector.get() })
    }
}

/// The system's zeroed pages cost nothing until they are touched.
fn zeros(length: usize) -> Option<Vec<u8>> {
    let layout = std::alloc::Layout::array::<u8>(length)
        .ok()
        .filter(|_| length > 0)?;
    // SAFETY: the size is not zero, and the vector is given the block that it would have asked for.
    unsafe {
        let start = std::alloc::alloc_zeroed(layout);
        (!start.is_null()).then(|| Vec::from_raw_parts(start, length, length))
    }
}

#[methods]
impl NSConcreteMutableData {
    fn length(&self) -> usize {
        self.vector().len()
    }

    fn bytes(&self) -> *const c_void {
        let vector = self.vector();
        if vector.capacity() == 0 {
            ptr::null()
        } else {
            vector.as_ptr().cast()
        }
    }

    fn mutableBytes(&self) -> *mut c_void {
        self.bytes().cast_mut()
    }

    fn setLength(&self, length: usize) {
        let resized = self.change(|vector| {
            if vector.capacity() == 0 && length > 0 {
                return zeros(length).map(|zeros| *vector = zeros);
            }
            vector
                .try_reserve(length.saturating_sub(vector.len()))
                .ok()?;
            vector.resize(length, 0);
            Some(())
        });
        if resized.is_none() {
            self.refuse_length(length, "setLength:");
        }
    }

    /// The room is only a hint, so failing to get it is no error.
    fn initWithCapacity(&self, capacity: usize) -> Retained<Self> {
        if capacity > isize::MAX as usize {
            self.refuse_length(capacity, "initWithCapacity:");
        }
        _ = self.change(|vector| vector.try_reserve_exact(capacity));
        self.retained()
    }

    #[calls_super]
    fn appendBytes_length(&self, bytes: &[u8]) {
        let is_own = self.vector().as_ptr_range().contains(&bytes.as_ptr());
        let append = |vector: &mut Vec<u8>| {
            vector
                .try_reserve(bytes.len())
                .map(|()| vector.extend_from_slice(bytes))
        };
        if is_own || self.change(append).is_err() {
            self.super_appendBytes_length(bytes);
        }
    }
}
