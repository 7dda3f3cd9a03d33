//! CFBase: the types that every CoreFoundation header uses, and what all its objects have in common.
//!
//! A `CFTypeRef` is an `&AnyObject`, and an allocator is an `Option<&CFAllocator>`. Objects are
//! always in the runtime's own heap, whichever allocator their maker names.

mod allocator;
mod counterpart;
mod type_id;

use std::ops::Range;

use objrun_interface::expansion::RawId;
use objrun_interface::ffi;

pub use self::allocator::*;
pub use self::counterpart::*;
pub use self::type_id::*;
use crate::prelude::*;

pub type CFIndex = isize;
pub type CFOptionFlags = usize;
pub type CFHashCode = usize;

/// `kCFNotFound`.
pub const CF_NOT_FOUND: CFIndex = -1;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct CFRange {
    pub location: CFIndex,
    pub length: CFIndex,
}

plain!(CFRange = "{?=qq}");

impl CFRange {
    pub const NOT_FOUND: Self = Self {
        location: CF_NOT_FOUND,
        length: 0,
    };
}

/// A negative number becomes one that is beyond the end of anything.
impl From<CFRange> for NSRange {
    fn from(range: CFRange) -> Self {
        Self::new(range.location as usize, range.length as usize)
    }
}

impl From<NSRange> for CFRange {
    fn from(range: NSRange) -> Self {
        match range.location {
            NOT_FOUND => Self::NOT_FOUND,
            location => Self {
                location: location as CFIndex,
                length: range.length as CFIndex,
            },
        }
    }
}

impl From<Range<usize>> for CFRange {
    fn from(indexes: Range<usize>) -> Self {
        NSRange::from(indexes).into()
    }
}

/// That of macOS 14, as libSystem's version is.
const VERSION: f64 = 2048.101;

#[unsafe(no_mangle)]
static kCFCoreFoundationVersionNumber: f64 = VERSION;
#[unsafe(no_mangle)]
static NSFoundationVersionNumber: f64 = VERSION;

/// A Mac stops here too: code that passes NULL has lost track of an object.
#[inline]
fn required<'a>(object: Option<&'a AnyObject>, function: &str) -> &'a AnyObject {
    object.unwrap_or_else(|| {
        eprintln!("*** {function}() called with NULL ***");
        std::process::abort()
    })
}

#[function(owned)]
fn CFRetain(object: Option<&AnyObject>) -> Id {
    required(object, "CFRetain").retained()
}

#[function]
unsafe fn CFRelease(object: Option<&AnyObject>) {
    // SAFETY: the caller gives up a reference.
    unsafe { ffi::objc_release(RawId::of(required(object, "CFRelease"))) }
}

#[function]
unsafe fn CFAutorelease(object: Option<&AnyObject>) -> &AnyObject {
    // SAFETY: the caller gives up a reference.
    unsafe { Id::from_raw(RawId::of(required(object, "CFAutorelease"))) }.autorelease()
}

#[function]
fn CFMakeCollectable(object: Option<&AnyObject>) -> Option<&AnyObject> {
    object
}

#[function]
fn CFGetRetainCount(object: Option<&AnyObject>) -> CFIndex {
    let count = required(object, "CFGetRetainCount").retainCount();
    count.try_into().unwrap_or(CFIndex::MAX)
}

#[function]
pub fn CFEqual(first: Option<&AnyObject>, second: Option<&AnyObject>) -> bool {
    let (first, second) = (required(first, "CFEqual"), required(second, "CFEqual"));
    first.is(second) || first.isEqual(Some(second))
}

#[function]
pub fn CFHash(object: Option<&AnyObject>) -> CFHashCode {
    required(object, "CFHash").hash()
}

#[function]
pub fn CFCopyDescription(object: Option<&AnyObject>) -> Option<Retained<NSString>> {
    autoreleasepool(|| object?.description())
}

#[function]
fn CFShow(object: Option<&AnyObject>) {
    use std::io::Write;
    let text = autoreleasepool(|| object.map_or("(null)".into(), AnyObject::to_string));
    let end = if text.ends_with('\n') { "" } else { "\n" };
    _ = std::io::stderr().write_all(format!("{text}{end}").as_bytes());
}

cf_type!(CFNullGetTypeID for NSNull);
