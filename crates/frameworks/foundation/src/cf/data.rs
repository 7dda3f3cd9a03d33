//! CFData. A mutable one may grow past the capacity that it was made with.

use std::ffi::c_void;

use super::bridged::is_mutable_data;
use crate::prelude::*;

cf_type!(CFDataGetTypeID for NSData);

#[function]
fn CFDataCreate(_: Option<&CFAllocator>, bytes: &[u8]) -> Retained<NSData> {
    NSData::of(bytes).bridged()
}

#[function]
pub(super) unsafe fn CFDataCreateWithBytesNoCopy(
    _: Option<&CFAllocator>,
    start: *mut c_void,
    length: CFIndex,
    deallocator: Option<&CFAllocator>,
) -> Retained<NSData> {
    let deallocator = deallocator.unwrap_or(CFAllocatorGetDefault()).retained();
    // SAFETY: the caller keeps the bytes, or gives them up to that allocator.
    unsafe {
        let free = (!deallocator.is(&kCFAllocatorNull)).then(|| {
            DataDeallocator::new(move |start, _| CFAllocatorDeallocate(Some(&deallocator), start))
        });
        NSData::alloc()
            .initWithBytesNoCopy_length_deallocator(start, length as usize, free.as_deref())
            .bridged()
    }
}

#[function]
fn CFDataCreateCopy(_: Option<&CFAllocator>, data: &NSData) -> Retained<NSData> {
    NSData::dataWithData(NSData::CLASS, Some(data)).bridged()
}

#[function]
fn CFDataCreateMutable(_: Option<&CFAllocator>, capacity: CFIndex) -> Retained<NSMutableData> {
    NSMutableData::dataWithCapacity(NSMutableData::CLASS, capacity as usize)
        .bridged()
        .cast()
}

#[function]
fn CFDataCreateMutableCopy(
    allocator: Option<&CFAllocator>,
    capacity: CFIndex,
    data: &NSData,
) -> Retained<NSMutableData> {
    let copy = CFDataCreateMutable(allocator, capacity);
    copy.appendData(Some(data));
    copy
}

#[function]
fn CFDataGetLength(data: &NSData) -> CFIndex {
    data.length() as CFIndex
}

#[function]
fn CFDataGetBytePtr(data: &NSData) -> *const c_void {
    data.bytes()
}

#[function]
fn CFDataGetMutableBytePtr(data: &NSData) -> *mut c_void {
    match is_mutable_data(data) {
        true => data.cast::<NSMutableData>().mutableBytes(),
        false => std::ptr::null_mut(),
    }
}

#[function]
unsafe fn CFDataGetBytes(data: &NSData, range: CFRange, buffer: *mut c_void) {
    // SAFETY: the caller has room for the range.
    unsafe { data.getBytes_range(buffer, range.into()) }
}

#[function]
fn CFDataSetLength(data: &NSMutableData, length: CFIndex) {
    data.setLength(length as usize);
}

#[function]
fn CFDataIncreaseLength(data: &NSMutableData, extra: CFIndex) {
    data.increaseLengthBy(extra as usize);
}

#[function]
fn CFDataAppendBytes(data: &NSMutableData, bytes: &[u8]) {
    data.appendBytes_length(bytes);
}

#[function]
fn CFDataReplaceBytes(data: &NSMutableData, range: CFRange, bytes: &[u8]) {
    // SAFETY: they are a slice.
    unsafe {
        data.replaceBytesInRange_withBytes_length(range.into(), bytes.as_ptr().cast(), bytes.len())
    }
}

#[function]
fn CFDataDeleteBytes(data: &NSMutableData, range: CFRange) {
    CFDataReplaceBytes(data, range, &[]);
}

#[function]
fn CFDataFind(
    data: &NSData,
    sought: &NSData,
    range: CFRange,
    options: NSDataSearchOptions,
) -> CFRange {
    data.rangeOfData_options_range(sought, options, range.into())
        .into()
}
