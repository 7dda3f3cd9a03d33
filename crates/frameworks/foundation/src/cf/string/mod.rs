//! CFString: making strings, and getting their characters and bytes.

mod changing;
mod encodings;
mod external;
mod searching;

use std::collections::BTreeMap;
use std::ffi::{CStr, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use parking_lot::Mutex;

use super::base::{CFAllocator, CFAllocatorDeallocate, CFAllocatorGetDefault, CFIndex, CFRange};
use crate::prelude::*;
use crate::text::encoding::{Encoding, Loss};

cf_type!(CFStringGetTypeID for NSString);

type Allocator<'a> = Option<&'a CFAllocator>;

/// # Safety
/// So many are there for `'a`, unless the pointer is null or the count negative, which raises.
unsafe fn elements<'a, T>(start: *const T, count: CFIndex) -> &'a [T] {
    match count {
        0 => &[],
        // SAFETY: the caller's promise.
        1.. if !start.is_null() => unsafe { std::slice::from_raw_parts(start, count as usize) },
        _ => raise!(
            NSInvalidArgumentException,
            "*** cannot read {count} characters at {start:p}"
        ),
    }
}

/// # Safety
/// A length is there, and that many bytes after it.
unsafe fn pascal<'a>(text: *const u8) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { elements(text.wrapping_add(1), elements(text, 1)[0].into()) }
}

fn decoded(bytes: &[u8], encoding: u32, is_external: bool) -> Option<Retained<NSString>> {
    Encoding::from_cf(encoding)?.decode(bytes, is_external, NSString::from_units)
}

/// # Safety
/// `bytes` stay as they are until `memory`, which holds them, is given to the deallocator.
unsafe fn lent<T: 'static>(bytes: &[T], memory: *const T, deallocator: Allocator) -> NoCopyBytes {
    let deallocator = deallocator
        .unwrap_or_else(|| CFAllocatorGetDefault())
        .retained();
    // SAFETY: the caller's promise.
    unsafe {
        let give_back = move || CFAllocatorDeallocate(Some(&deallocator), memory.cast_mut().cast());
        NoCopyBytes::new(bytes.as_ptr().cast(), size_of_val(bytes), give_back)
    }
}

fn loss(byte: u8) -> Loss {
    if byte == 0 {
        Loss::None
    } else {
        Loss::Byte(byte)
    }
}

fn formatted(options: Option<&AnyObject>, format: &NSString, list: &mut VaList) -> UnitBuffer {
    // The caller may have no pool for the descriptions.
    autoreleasepool(|| UnitBuffer::formatted(format, options, list))
}

#[function]
fn CFStringCreateWithCString(
    _allocator: Allocator,
    text: Option<&CStr>,
    encoding: u32,
) -> Option<Retained<NSString>> {
    decoded(text?.to_bytes(), encoding, false)
}

#[function]
unsafe fn CFStringCreateWithPascalString(
    _allocator: Allocator,
    text: *const u8,
    encoding: u32,
) -> Option<Retained<NSString>> {
    // SAFETY: the caller's promise.
    decoded(unsafe { pascal(text) }, encoding, false)
}

#[function]
unsafe fn CFStringCreateWithBytes(
    _allocator: Allocator,
    bytes: *const u8,
    size: CFIndex,
    encoding: u32,
    is_external: bool,
) -> Option<Retained<NSString>> {
    // SAFETY: the caller's promise.
    decoded(unsafe { elements(bytes, size) }, encoding, is_external)
}

#[function]
fn CFStringCreateWithCharacters(_allocator: Allocator, units: &[u16]) -> Retained<NSString> {
    NSString::from_utf16(units)
}

#[function]
unsafe fn CFStringCreateWithCStringNoCopy(
    _allocator: Allocator,
    text: &CStr,
    encoding: u32,
    deallocator: Allocator,
) -> Option<Retained<NSString>> {
    // SAFETY: the caller's promise.
    unsafe { lent(text.to_bytes(), text.as_ptr().cast(), deallocator) }
        .into_string(Encoding::from_cf(encoding)?, false)
}

#[function]
unsafe fn CFStringCreateWithPascalStringNoCopy(
    _allocator: Allocator,
    text: *const u8,
    encoding: u32,
    deallocator: Allocator,
) -> Option<Retained<NSString>> {
    // SAFETY: the caller's promise.
    unsafe { lent(pascal(text), text, deallocator) }
        .into_string(Encoding::from_cf(encoding)?, false)
}

#[function]
unsafe fn CFStringCreateWithBytesNoCopy(
    _allocator: Allocator,
    bytes: *const u8,
    size: CFIndex,
    encoding: u32,
    is_external: bool,
    deallocator: Allocator,
) -> Option<Retained<NSString>> {
    // SAFETY: the caller's promise.
    unsafe { lent(elements(bytes, size), bytes, deallocator) }
        .into_string(Encoding::from_cf(encoding)?, is_external)
}

#[function]
unsafe fn CFStringCreateWithCharactersNoCopy(
    _allocator: Allocator,
    units: *const u16,
    length: CFIndex,
    deallocator: Allocator,
) -> Retained<NSString> {
    // SAFETY: the caller's promise.
    unsafe { lent(elements(units, length), units, deallocator) }.into_wide_string()
}

#[function]
fn CFStringCreateWithFileSystemRepresentation(
    _allocator: Allocator,
    path: Option<&CStr>,
) -> Option<Retained<NSString>> {
    Some(NSString::from_path(
        OsStr::from_bytes(path?.to_bytes()).as_ref(),
    ))
}

#[function]
fn CFStringCreateFromExternalRepresentation(
    _allocator: Allocator,
    data: &NSData,
    encoding: u32,
) -> Option<Retained<NSString>> {
    decoded(data.as_bytes(), encoding, true)
}

#[function]
fn CFStringCreateWithSubstring(
    _allocator: Allocator,
    string: &NSString,
    range: CFRange,
) -> Retained<NSString> {
    string.substringWithRange(range.into())
}

#[function]
fn CFStringCreateCopy(_allocator: Allocator, string: &NSString) -> Retained<NSString> {
    string.frozen()
}

#[function]
fn CFStringCreateWithFormatAndArguments(
    _allocator: Allocator,
    options: Option<&AnyObject>,
    format: &NSString,
    list: VaListParameter,
) -> Retained<NSString> {
    formatted(options, format, list).to_ns_string()
}

#[function]
fn CFStringCreateWithFormat(
    allocator: Allocator,
    options: Option<&AnyObject>,
    format: &NSString,
    list: Variadic,
) -> Retained<NSString> {
    CFStringCreateWithFormatAndArguments(allocator, options, format, list)
}

#[function]
fn CFStringCreateStringWithValidatedFormatAndArguments(
    _allocator: Allocator,
    options: Option<&AnyObject>,
    expected: &NSString,
    format: &NSString,
    list: VaListParameter,
) -> Result<Retained<NSString>> {
    validate_format(format, expected).map(|()| formatted(options, format, list).to_ns_string())
}

#[function]
fn CFStringCreateStringWithValidatedFormat(
    allocator: Allocator,
    options: Option<&AnyObject>,
    expected: &NSString,
    format: &NSString,
    error: Out<Retained<NSError>>,
    list: Variadic,
) -> Option<Retained<NSString>> {
    CFStringCreateStringWithValidatedFormatAndArguments(allocator, options, expected, format, list)
        .map_err(|failure| error.give(failure))
        .ok()
}

#[function]
fn CFStringCreateByCombiningStrings(
    _allocator: Allocator,
    strings: &NSArray,
    separator: &NSString,
) -> Retained<NSString> {
    strings.componentsJoinedByString(Some(separator))
}

/// `CFSTR`, for a compiler that cannot lay one out.
#[function]
fn __CFStringMakeConstantString(text: &CStr) -> &'static NSString {
    static CONSTANTS: Mutex<BTreeMap<Vec<u8>, &NSString>> = Mutex::new(BTreeMap::new());
    if let Some(known) = CONSTANTS.lock().get(text.to_bytes()) {
        return known;
    }
    let made = NSString::of(&text.to_string_lossy()).leak();
    CONSTANTS
        .lock()
        .entry(text.to_bytes().into())
        .or_insert(made)
}

#[function]
fn CFStringGetLength(string: &NSString) -> CFIndex {
    string.length() as CFIndex
}

#[function]
fn CFStringGetCharacterAtIndex(string: &NSString, index: CFIndex) -> u16 {
    string.characterAtIndex(index as usize)
}

#[function]
unsafe fn CFStringGetCharacters(string: &NSString, range: CFRange, buffer: *mut u16) {
    // SAFETY: the caller's promise.
    unsafe { string.getCharacters_range(buffer, range.into()) };
}

#[function]
unsafe fn CFStringGetCString(
    string: &NSString,
    buffer: *mut c_char,
    room: CFIndex,
    encoding: u32,
) -> bool {
    // SAFETY: the caller's promise.
    Encoding::from_cf(encoding).is_some_and(|encoding| unsafe {
        string.write_c_string(buffer, room.max(0) as usize, encoding)
    })
}

/// Copies the parts one after the other, if they fit.
///
/// # Safety
/// The buffer is null or has that room.
unsafe fn write_whole(parts: [&[u8]; 2], buffer: *mut u8, room: CFIndex) -> bool {
    let bytes = parts.concat();
    let fits = !buffer.is_null() && bytes.len() as CFIndex <= room;
    if fits {
        // SAFETY: the caller's promise.
        unsafe { buffer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }
    fits
}

#[function]
unsafe fn CFStringGetPascalString(
    string: &NSString,
    buffer: *mut u8,
    room: CFIndex,
    encoding: u32,
) -> bool {
    let bytes = string.encoded(NSStringEncoding::from_cf(encoding));
    let Some((size, bytes)) = bytes.and_then(|bytes| Some((bytes.len().try_into().ok()?, bytes)))
    else {
        return false;
    };
    // SAFETY: the caller's promise.
    unsafe { write_whole([&[size], &bytes], buffer, room) }
}

#[function]
unsafe fn CFStringGetFileSystemRepresentation(
    string: &NSString,
    buffer: *mut c_char,
    room: CFIndex,
) -> bool {
    let path = string.to_path();
    let bytes = path.as_os_str().as_bytes();
    // SAFETY: the caller's promise.
    !bytes.contains(&0) && unsafe { write_whole([bytes, &[0]], buffer.cast(), room) }
}

#[function]
fn CFStringGetMaximumSizeOfFileSystemRepresentation(string: &NSString) -> CFIndex {
    Encoding::utf8().max_size(string.length()) as CFIndex + 1
}

#[function]
fn CFStringGetCStringPtr(string: Option<&NSString>, encoding: u32) -> *const c_char {
    Encoding::from_cf(encoding)
        .and_then(|encoding| string?.c_string_in_place(encoding))
        .unwrap_or_default()
}

/// Null means that the string is not stored in that form, and none is.
#[function]
fn CFStringGetPascalStringPtr(_string: &NSString, _encoding: u32) -> *const u8 {
    ptr::null()
}

#[function]
fn CFStringGetCharactersPtr(string: &NSString) -> *const u16 {
    match (
        string.in_place(),
        string.exactly::<external::ExternalString>(),
    ) {
        (Some(Units::Wide(units)), _) => units.as_ptr(),
        (_, Some(external)) => external.start(),
        _ => ptr::null(),
    }
}

#[function]
#[expect(clippy::too_many_arguments, reason = "it is Apple's function")]
unsafe fn CFStringGetBytes(
    string: &NSString,
    range: CFRange,
    encoding: u32,
    loss_byte: u8,
    is_external: bool,
    buffer: *mut u8,
    room: CFIndex,
    used: Out<CFIndex>,
) -> CFIndex {
    let (consumed, size) = string
        .with_range("CFStringGetBytes", range.into(), |units| {
            // SAFETY: the caller's promise.
            Encoding::from_cf(encoding).map(|it| unsafe {
                it.encode_into(
                    units,
                    loss(loss_byte),
                    is_external,
                    buffer,
                    room.max(0) as usize,
                )
            })
        })
        .unwrap_or_default();
    used.set(size as CFIndex);
    consumed as CFIndex
}

#[function]
fn CFStringCreateExternalRepresentation(
    _allocator: Allocator,
    string: &NSString,
    encoding: u32,
    loss_byte: u8,
) -> Option<Retained<NSData>> {
    Encoding::from_cf(encoding)?
        .encode_all(string.contents().units(), loss(loss_byte), true)
        .map(|bytes| NSData::from_vec(bytes).bridged())
}

#[function]
fn CFStringGetSmallestEncoding(string: &NSString) -> u32 {
    string.smallestEncoding().to_cf()
}

#[function]
fn CFStringGetFastestEncoding(string: &NSString) -> u32 {
    string.fastestEncoding().to_cf()
}

#[function]
fn CFStringGetIntValue(string: &NSString) -> i32 {
    string.intValue()
}

#[function]
fn CFStringGetDoubleValue(string: &NSString) -> f64 {
    string.doubleValue()
}

#[function]
fn CFShowStr(string: Option<&NSString>) {
    use std::io::Write;
    let text = string.map_or("(null)\n".into(), |string| {
        let is_narrow = u8::from(string.fastestEncoding() == NSStringEncoding::ASCII);
        let is_mutable = u8::from(string.isKindOfClass(NSMutableString::CLASS));
        format!(
            "Length {}\nIsEightBit {is_narrow}\nMutable {is_mutable}\n",
            string.length()
        )
    });
    _ = std::io::stderr().write_all(text.as_bytes());
}
