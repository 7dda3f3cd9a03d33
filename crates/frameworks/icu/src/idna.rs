//! International domain names, by UTS #46.

use std::ffi::c_char;

use crate::calls::{Handle, Raw, Status, filled_ascii, length};
use crate::library::functions;

/// `UIDNAInfo`.
#[repr(C)]
#[derive(Default)]
struct Info {
    size: i16,
    _flags: [u8; 2],
    errors: u32,
    _reserved: [i32; 2],
}

functions! {
    fn uidna_openUTS46(options: u32, status: &mut Status) -> Raw;
    fn uidna_close(idna: Raw);
    fn uidna_nameToASCII_UTF8(
        idna: Raw, name: *const u8, length: i32, buffer: *mut c_char, capacity: i32, info: &mut Info,
        status: &mut Status,
    ) -> i32;
    fn uidna_nameToUnicodeUTF8(
        idna: Raw, name: *const u8, length: i32, buffer: *mut c_char, capacity: i32, info: &mut Info,
        status: &mut Status,
    ) -> i32;
}

type Conversion = unsafe fn(Raw, *const u8, i32, *mut c_char, i32, &mut Info, &mut Status) -> i32;

fn convert(name: &str, conversion: Conversion) -> Option<String> {
    /// Checks direction and joiners, and keeps `ß` and its kin.
    const OPTIONS: u32 = 0x4 | 0x8 | 0x10 | 0x20;
    let size = size_of::<Info>() as i16;
    let (mut info, length) = (
        Info {
            size,
            ..Info::default()
        },
        length(name.as_bytes()).ok()?,
    );
    // SAFETY: the object is open, and each pointer comes with its length.
    let converted = unsafe {
        let idna = Handle::open(uidna_close, |status| uidna_openUTS46(OPTIONS, status)).ok()?;
        filled_ascii(|buffer, capacity, status| {
            conversion(
                idna.raw(),
                name.as_ptr(),
                length,
                buffer,
                capacity,
                &mut info,
                status,
            )
        })
    };
    converted.ok().filter(|_| info.errors == 0)
}

/// `bücher.de` as `xn--bcher-kva.de`.
pub fn to_ascii(name: &str) -> Option<String> {
    convert(name, uidna_nameToASCII_UTF8)
}

pub fn to_unicode(name: &str) -> Option<String> {
    convert(name, uidna_nameToUnicodeUTF8)
}
