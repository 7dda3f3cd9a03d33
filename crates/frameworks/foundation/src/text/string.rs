//! NSString.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSString;

impl NSString {
    pub fn of(text: &str) -> Retained<Self> {
        Self::stringWithUTF8String(&std::ffi::CString::new(text).unwrap_or_default())
    }
}

#[methods]
impl NSString {
    pub fn length(&self) -> usize;
    pub fn characterAtIndex(&self, index: usize) -> u16;
    pub fn stringWithUTF8String(text: &std::ffi::CStr) -> Retained<Self>;

    /// # Safety
    /// There is room for them all.
    unsafe fn getCharacters(&self, units: *mut u16) {
        for index in 0..self.length() {
            // SAFETY: the caller's promise.
            unsafe { units.add(index).write(self.characterAtIndex(index)) };
        }
    }
}
