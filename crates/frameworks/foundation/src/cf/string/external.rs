//! A mutable string in a buffer of the program's, which the program may also write to.

use super::Allocator;
use crate::cf::base::*;
use crate::prelude::*;

#[class(NSMutableString, name = "__NSCFExternalString")]
pub struct ExternalString {
    #[default(Cell::new(std::ptr::null_mut()))]
    start: Cell<*mut u16>,
    length: Cell<usize>,
    capacity: Cell<usize>,
    /// What grows and frees the buffer.
    allocator: Option<Retained<CFAllocator>>,
    /// Where the characters move to if that is the null allocator.
    overflow: Cell<Vec<u16>>,
}

impl ExternalString {
    pub fn start(&self) -> *mut u16 {
        self.ivars().start.get()
    }

    fn reserve(&self, length: usize) {
        let ivars = self.ivars();
        if length <= ivars.capacity.get() {
            return;
        }
        let capacity = length.max(ivars.capacity.get() * 2);
        let size = (capacity * size_of::<u16>()) as CFIndex;
        let start = if (ivars.allocator.as_deref())
            .is_some_and(|allocator| allocator.is(&kCFAllocatorNull))
        {
            let mut units = self.utf16().into_owned();
            units.resize(capacity, 0);
            let start = units.as_mut_ptr();
            ivars.overflow.set(units);
            start.cast()
        } else {
            // SAFETY: the buffer is null or the allocator's.
            unsafe {
                CFAllocatorReallocate(ivars.allocator.as_deref(), self.start().cast(), size, 0)
            }
        };
        if start.is_null() {
            raise!(
                NSMallocException,
                "*** a string's external buffer cannot grow to {length} characters"
            );
        }
        ivars.start.set(start.cast());
        ivars.capacity.set(capacity);
    }
}

#[methods]
impl ExternalString {
    fn length(&self) -> usize {
        self.ivars().length.get()
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        if index >= self.ivars().length.get() {
            self.refuse_bounds("characterAtIndex:");
        }
        // SAFETY: the program promised that many.
        unsafe { self.start().add(index).read() }
    }

    fn replaceCharactersInRange_withString(&self, range: NSRange, string: &NSString) {
        let new = string.utf16().into_owned();
        let length = self.ivars().length.get();
        let range = self.checked("replaceCharactersInRange:withString:", range, length);
        let new_length = length - range.len() + new.len();
        self.reserve(new_length);
        if new_length > 0 {
            // SAFETY: the buffer has room for the old length and the new.
            unsafe {
                let place = self.start().add(range.start);
                place
                    .add(new.len())
                    .copy_from(place.add(range.len()), length - range.end);
                place.copy_from_nonoverlapping(new.as_ptr(), new.len());
            }
        }
        self.ivars().length.set(new_length);
    }

    fn dealloc(&self) {
        // SAFETY: the buffer is null or the allocator's.
        unsafe { CFAllocatorDeallocate(self.ivars().allocator.as_deref(), self.start().cast()) };
    }
}

#[function]
unsafe fn CFStringCreateMutableWithExternalCharactersNoCopy(
    _allocator: Allocator,
    start: *mut u16,
    length: CFIndex,
    capacity: CFIndex,
    buffers: Allocator,
) -> Retained<ExternalString> {
    let allocator = Some(
        buffers
            .unwrap_or_else(|| CFAllocatorGetDefault())
            .retained(),
    );
    let string = ExternalString::with(ExternalStringIvars {
        allocator,
        ..Default::default()
    });
    // SAFETY: the caller's promise.
    unsafe { CFStringSetExternalCharactersNoCopy(&string, start, length, capacity) };
    string
}

/// The old buffer is the program's again.
#[function]
unsafe fn CFStringSetExternalCharactersNoCopy(
    string: &ExternalString,
    start: *mut u16,
    length: CFIndex,
    capacity: CFIndex,
) {
    if !(0..=capacity).contains(&length) || (start.is_null() && capacity > 0) {
        raise!(
            NSInvalidArgumentException,
            "*** {length} characters do not fit in {capacity} at {start:p}"
        );
    }
    let ivars = string.ivars();
    ivars.start.set(start);
    ivars.length.set(length as usize);
    ivars.capacity.set(capacity as usize);
}
