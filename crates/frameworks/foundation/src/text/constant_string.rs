//! NSConstantString: what `@"..."` is under `-fno-constant-cfstrings`. It holds the source's UTF-8.

use crate::prelude::*;

#[class(NSString, uncounted)]
#[repr(C)]
pub struct NSConstantString {
    #[default(c"".as_ptr().cast())]
    bytes: *const u8,
    count: u32,
}

impl NSConstantString {
    fn with_units<R>(&self, body: impl FnOnce(Units) -> R) -> R {
        let own = self.ivars();
        // SAFETY: the compiler wrote that many.
        let text = String::from_utf8_lossy(unsafe {
            std::slice::from_raw_parts(own.bytes, own.count as usize)
        });
        match text.is_ascii() {
            true => body(Units::Ascii(&text)),
            false => body(UnitBuffer::from(text.into_owned()).units()),
        }
    }
}

#[methods]
impl NSConstantString {
    fn length(&self) -> usize {
        self.with_units(|units| units.len())
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        (self.with_units(|units| units.get(index)))
            .unwrap_or_else(|| self.refuse_bounds("characterAtIndex:"))
    }

    /// # Safety
    /// There is room for the range.
    unsafe fn getCharacters_range(&self, place: *mut u16, range: NSRange) {
        self.with_units(|units| {
            let range = self.checked("getCharacters:range:", range, units.len());
            // SAFETY: the caller's promise.
            unsafe { units.slice(range).write_utf16(place) }
        });
    }
}
