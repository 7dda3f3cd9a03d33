//! NSData. Its primitives are `bytes` and `length`.

mod concrete;
mod converting;
mod creating;
mod dispatch;
mod files;
mod mutable;
mod purgeable;

use std::ffi::c_void;
use std::fmt::Write;
use std::hash::BuildHasher;

pub use converting::*;
pub use creating::*;
pub use files::*;
use memchr::memmem;
pub use mutable::*;
pub use purgeable::*;

use crate::prelude::*;
use crate::program;

#[class(NSObject, NSCopying, NSMutableCopying, NSSecureCoding)]
pub struct NSData;

options! {
    pub struct NSDataSearchOptions: usize {
        const BACKWARDS = 1;
        const ANCHORED = 2;
    }
}

#[block]
pub type ByteRangeVisitor = fn(*const c_void, NSRange, Out<bool>);

/// Of many bytes, only the two ends and the length count.
pub fn hash_of_bytes(bytes: &[u8]) -> usize {
    const END: usize = 80;
    let (head, rest) = bytes.split_at(bytes.len().min(END));
    let tail = &rest[rest.len().saturating_sub(END)..];
    foldhash::quality::FixedState::default().hash_one((head, tail, bytes.len())) as usize
}

/// In hexadecimal, with a space between groups of that many bytes.
fn hexadecimal(bytes: &[u8], group: usize) -> String {
    let mut text = String::new();
    for (index, byte) in bytes.iter().enumerate() {
        let space = if index > 0 && index % group == 0 {
            " "
        } else {
            ""
        };
        _ = write!(text, "{space}{byte:02x}");
    }
    text
}

fn ends(bytes: &[u8], head: usize, tail: usize) -> String {
    format!(
        "{} ... {}",
        hexadecimal(&bytes[..head], 4),
        hexadecimal(&bytes[bytes.len() - tail..], 4)
    )
}

/// The description of some bytes. Older programs get them all, and some parse that.
pub(super) fn summary(bytes: &[u8]) -> String {
    match bytes.len() {
        _ if !program::is_linked_since(10, 15) => format!("<{}>", hexadecimal(bytes, 4)),
        length @ ..=24 => format!(
            "{{length = {length}, bytes = 0x{}}}",
            hexadecimal(bytes, usize::MAX)
        ),
        length => format!("{{length = {length}, bytes = 0x{} }}", ends(bytes, 16, 8)),
    }
}

impl NSData {
    /// Its bytes. Those of a mutable one last only until it changes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        let bytes = (self.constant_bytes())
            .unwrap_or_else(|| std::ptr::slice_from_raw_parts(self.bytes().cast(), self.length()));
        // SAFETY: the primitives promise that many bytes there.
        unsafe { bytes.as_ref() }.unwrap_or_default()
    }

    fn bytes_in(&self, range: NSRange, method: &str) -> &[u8] {
        let bytes = self.as_bytes();
        let Some(indexes) = range.within(bytes.len()) else {
            self.refuse_range(range, method)
        };
        &bytes[indexes]
    }

    #[cold]
    fn refuse_range(&self, range: NSRange, method: &str) -> ! {
        let (class, length) = (self.class(), self.length());
        match range.location.checked_add(range.length) {
            Some(_) => raise!(
                NSRangeException,
                "*** -[{class} {method}]: range {range} exceeds data length {length}"
            ),
            None => raise!(
                NSRangeException,
                "*** -[{class} {method}]: range {range} causes integer overflow"
            ),
        }
    }
}

/// # Safety
/// There is room for them.
unsafe fn copy_out(bytes: &[u8], buffer: *mut c_void) {
    if !bytes.is_empty() {
        // SAFETY: the caller's promise.
        unsafe { buffer.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) }
    }
}

#[methods]
impl NSData {
    pub fn length(&self) -> usize;
    pub fn bytes(&self) -> *const c_void;

    unsafe fn getBytes(&self, buffer: *mut c_void) {
        // SAFETY: the caller has room for them all.
        unsafe { copy_out(self.as_bytes(), buffer) }
    }

    pub unsafe fn getBytes_length(&self, buffer: *mut c_void, length: usize) {
        let bytes = self.as_bytes();
        // SAFETY: the caller has that much room.
        unsafe { copy_out(bytes.get(..length).unwrap_or(bytes), buffer) }
    }

    pub unsafe fn getBytes_range(&self, buffer: *mut c_void, range: NSRange) {
        // SAFETY: the caller has room for the range.
        unsafe { copy_out(self.bytes_in(range, "getBytes:range:"), buffer) }
    }

    pub fn subdataWithRange(&self, range: NSRange) -> Retained<NSData> {
        const WORTH_SHARING: usize = 4096;
        let part = self.bytes_in(range, "subdataWithRange:");
        // A small part must not keep a large whole alive.
        match self.whole_owner() {
            Some(whole) if part.len() >= WORTH_SHARING.max(whole.length() / 2) => {
                // SAFETY: the whole keeps these bytes, and never changes them.
                unsafe { Self::part_of(whole, part) }
            }
            _ => Self::of(part),
        }
    }

    pub fn rangeOfData_options_range(
        &self,
        sought: &NSData,
        options: NSDataSearchOptions,
        range: NSRange,
    ) -> NSRange {
        let (bytes, sought) = (
            self.bytes_in(range, "rangeOfData:options:range:"),
            sought.as_bytes(),
        );
        let is_backwards = options.contains(NSDataSearchOptions::BACKWARDS);
        let offset = match (
            options.contains(NSDataSearchOptions::ANCHORED),
            is_backwards,
        ) {
            _ if sought.is_empty() => None,
            (true, true) => bytes.strip_suffix(sought).map(<[u8]>::len),
            (true, false) => bytes.starts_with(sought).then_some(0),
            (false, true) => memmem::rfind(bytes, sought),
            (false, false) => memmem::find(bytes, sought),
        };
        offset.map_or(NSRange::NOT_FOUND, |offset| {
            NSRange::new(range.location + offset, sought.len())
        })
    }

    pub fn enumerateByteRangesUsingBlock(&self, visit: &ByteRangeVisitor) {
        visit.call(
            self.bytes(),
            NSRange::new(0, self.length()),
            OutSlot::default().out(),
        );
    }

    pub fn isEqualToData(&self, other: Option<&NSData>) -> bool {
        other.is_some_and(|other| self.is(other) || self.as_bytes() == other.as_bytes())
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        self.isEqualToData(other.and_then(AnyObject::as_kind))
    }

    fn hash(&self) -> usize {
        hash_of_bytes(self.as_bytes())
    }

    fn description(&self) -> Retained<NSString> {
        NSString::of(&summary(self.as_bytes()))
    }

    fn debugDescription(&self) -> Retained<NSString> {
        match self.as_bytes() {
            bytes if bytes.len() > 1024 => string!("<{}>", ends(bytes, 512, 512)),
            bytes => string!("<{}>", hexadecimal(bytes, 4)),
        }
    }

    fn copyWithZone(&self, _zone: Zone) -> Retained<Self> {
        self.whole_owner()
            .map_or_else(|| Self::of(self.as_bytes()), |_| self.retained())
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Retained<NSMutableData> {
        NSMutableData::of(self.as_bytes())
    }

    fn classForCoder(&self) -> Class {
        Self::CLASS
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        match coder.allowsKeyedCoding() {
            true => coder.encodeBytes_length_forKey(self.as_bytes(), ns!("NS.data")),
            false => coder.encodeDataObject(self),
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        if !coder.allowsKeyedCoding() {
            return Some(self.adopt(coder.decodeDataObject()?));
        }
        match [ns!("NS.data"), ns!("NS.bytes")]
            .into_iter()
            .find_map(|key| coder.bytes(key))
        {
            Some(bytes) => Some(self.adopt(Self::from_vec(bytes))),
            None => coder.fail("An NSData has no bytes"),
        }
    }
}
