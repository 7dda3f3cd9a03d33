//! A `dispatch_data_t` is an NSData. Dispatch knows nothing of that: its class is moved under this one.

use std::ffi::c_void;
use std::ptr;

use objrun_interface::expansion::RawId;

use crate::objects::runtime::{objc_getAssociatedObject, objc_setAssociatedObject};
use crate::prelude::*;

/// It must have no variables, since dispatch lays out the instances.
#[class(NSData, name = "_NSDispatchData")]
struct DispatchData;

#[block]
type RegionVisitor = fn(&AnyObject, usize, *const c_void, usize) -> bool;

unsafe extern "C-unwind" {
    fn class_setSuperclass(class: Class, superclass: Class) -> Option<Class>;
    safe static _dispatch_data_empty: AnyObject;
    fn dispatch_data_get_size(data: RawId) -> usize;
    fn dispatch_data_apply(data: RawId, visit: RawId) -> bool;
}

fn adopt_dispatch_class() {
    // The class has no entry by name, but the empty data is of its one subclass.
    if let Some(class) = _dispatch_data_empty.real_class().real_superclass() {
        // SAFETY: neither the old superclass nor the new has any variable but the isa.
        unsafe { class_setSuperclass(class, DispatchData::CLASS) };
    }
}
on_load!(adopt_dispatch_class);

impl DispatchData {
    /// Visits each run of bytes, with its offset, until that gives false.
    fn each_region(&self, visit: impl Fn(usize, &[u8]) -> bool) {
        // SAFETY: it is dispatch's data, whose regions are as long as it says.
        unsafe {
            let visit = |_: &AnyObject, offset, start: *const c_void, length| {
                visit(offset, std::slice::from_raw_parts(start.cast(), length))
            };
            RegionVisitor::lend(visit, |block| {
                dispatch_data_apply(RawId::of(self), RawId::of(block))
            });
        }
    }

    /// A copy of its regions in one run, which lasts as long as it does.
    fn flattened(&self) -> &NSData {
        const RETAIN_NONATOMIC: usize = 1;
        /// Lets only the first copy be kept. Its address is the key.
        static PUBLISHING: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
        let (this, key) = (self.as_any(), (&raw const PUBLISHING).cast());
        // SAFETY: it is an object, and what it has under the key is a data that is never replaced.
        let kept = || unsafe { objc_getAssociatedObject(this, key).borrow::<NSData>() };
        loop {
            if let Some(data) = kept() {
                return data;
            }
            let copy = NSMutableData::dataWithCapacity(NSMutableData::CLASS, self.length());
            self.each_region(|_, bytes| {
                copy.appendBytes_length(bytes);
                true
            });
            let _only = PUBLISHING.lock();
            if kept().is_none() {
                // SAFETY: both are objects.
                unsafe { objc_setAssociatedObject(this, key, RawId::of(&*copy), RETAIN_NONATOMIC) };
            }
        }
    }
}

#[methods]
impl DispatchData {
    fn allocWithZone(_zone: Zone) -> Retained<NSData> {
        NSData::empty()
    }

    fn length(&self) -> usize {
        // SAFETY: it is dispatch's data.
        unsafe { dispatch_data_get_size(RawId::of(self)) }
    }

    fn bytes(&self) -> *const c_void {
        let first = Cell::new(ptr::slice_from_raw_parts(ptr::null::<u8>(), 0));
        self.each_region(|_, bytes| {
            first.set(bytes);
            false
        });
        if first.get().len() == self.length() {
            first.get().cast()
        } else {
            self.flattened().bytes()
        }
    }

    fn enumerateByteRangesUsingBlock(&self, visit: &ByteRangeVisitor) {
        self.each_region(|offset, bytes| {
            let stop = OutSlot::default();
            visit.call(
                bytes.as_ptr().cast(),
                NSRange::new(offset, bytes.len()),
                stop.out(),
            );
            !stop.get()
        });
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }
}
