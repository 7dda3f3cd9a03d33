//! Which of CoreFoundation's types an object is. Its class says, by `-_cfTypeID`: see `cf_type!`.

use super::required;
use crate::prelude::*;

pub type CFTypeID = usize;

/// Each type's number is one more than its place.
#[rustfmt::skip]
const TYPES: &[&str] = &[
    "CFType", "CFAllocator", "CFArray", "CFAttributedString", "CFBag", "CFBinaryHeap", "CFBitVector",
    "CFBoolean", "CFBundle", "CFCalendar", "CFCharacterSet", "CFData", "CFDate", "CFDateFormatter",
    "CFDictionary", "CFError", "CFFileDescriptor", "CFLocale", "CFMachPort", "CFNotificationCenter",
    "CFNull", "CFNumber", "CFNumberFormatter", "CFReadStream", "CFRunLoop", "CFRunLoopObserver",
    "CFRunLoopSource", "CFRunLoopTimer", "CFSet", "CFSocket", "CFString", "CFStringTokenizer",
    "CFTimeZone", "CFTree", "CFURL", "CFURLEnumerator", "CFUUID", "CFWriteStream",
];

/// What the function of this name, such as `CFArrayGetTypeID`, returns.
pub const fn type_id_from(function: &str) -> CFTypeID {
    let (name, _) = function.split_at(function.len() - "GetTypeID".len());
    let mut place = 0;
    while !TYPES[place].eq_ignore_ascii_case(name) {
        place += 1;
    }
    place + 1
}

#[messages]
trait Typed {
    fn _cfTypeID(&self) -> CFTypeID;
}

#[function]
pub fn CFGetTypeID(object: Option<&AnyObject>) -> CFTypeID {
    let object = required(object, "CFGetTypeID");
    // A proxy is what it stands for.
    match object.respondsToSelector(sel!(c"_cfTypeID")) {
        true => object._cfTypeID(),
        false => const { type_id_from("CFTypeGetTypeID") },
    }
}

#[function]
fn CFCopyTypeIDDescription(type_id: CFTypeID) -> Option<Retained<NSString>> {
    TYPES
        .get(type_id.checked_sub(1)?)
        .map(|name| NSString::of(name))
}

/// The ancestor of the types that have no counterpart in Foundation. Bridges look it up by name.
#[class(NSObject, name = "__NSCFType")]
pub struct CFType;

/// Its earlier name, which they look up too.
#[class(CFType)]
struct NSCFType;

/// A Mac's names for the classes of bridged types. Where one is missing, a bridge takes the type for
/// an unbridged one, and gives its objects no methods. Ours are the public classes' own instances.
macro_rules! bridged_names {
    ($($class:ident: $superclass:ident = $name:literal),*) => {$(
        #[class($superclass, name = $name)]
        struct $class;
    )*};
}

bridged_names! {
    BridgedCalendar: NSCalendar = "__NSCFCalendar",
    BridgedLocale: NSLocale = "__NSCFLocale"
}
