//! libiconv and libcharset, on glibc's converters.

use std::ffi::{CString, c_int};

use objrun_libsystem::errno::{self, INVALID, status};
use objrun_libsystem::host;
use objrun_libsystem::pointer::Text;

use crate::Library;

pub const LIBRARY: Library =
    Library::new("/usr/lib/libiconv.2.dylib", "libc6", &[]).replacing(&EXPORTS);
pub const CHARSET: Library =
    Library::new("/usr/lib/libcharset.1.dylib", "libc6", &[]).replacing(&EXPORTS);

/// The encodings that glibc spells differently, or takes to have another byte order.
const ENCODINGS: &[(&str, &str)] = &[
    ("CHAR", ""),
    ("UCS-2", "UCS-2BE"),
    ("UCS-2-INTERNAL", "UCS-2LE"),
    ("UCS-2-SWAPPED", "UCS-2BE"),
    ("UCS-4-INTERNAL", "UCS-4LE"),
    ("UCS-4-SWAPPED", "UCS-4BE"),
    ("MACROMAN", "MACINTOSH"),
    ("MACCENTRALEUROPE", "MAC-CENTRALEUROPE"),
    ("MACICELAND", "MAC-IS"),
    ("MACUKRAINE", "MAC-UK"),
];

static VERSION: c_int = 0x010B;

/// Keeps any `//TRANSLIT` or `//IGNORE`.
fn host_name(name: Text) -> errno::Result<CString> {
    let name = name.required()?.to_str().or(Err(INVALID))?;
    let (encoding, options) = name.split_at(name.find("//").unwrap_or(name.len()));
    let row = ENCODINGS
        .iter()
        .find(|row| row.0.eq_ignore_ascii_case(encoding));
    CString::new([row.map_or(encoding, |row| row.1), options].concat()).or(Err(INVALID))
}

extern "C" fn iconv_open(to: Text, from: Text) -> usize {
    status(|| {
        let (to, from) = (host_name(to)?, host_name(from)?);
        errno::preserved(|| errno::check(host!(iconv_open(&*to, &*from) -> usize)))
    })
}

/// glibc's converters have no settings that can be read or changed after opening.
extern "C" fn iconvctl() -> c_int {
    INVALID.fail()
}

extern "C" fn locale_charset() -> usize {
    const CODESET: usize = 0;
    crate::call(crate::darwin("nl_langinfo"), [CODESET])
}

objrun_exports::exports! {
    host(c"libc.so.6"): [iconv, iconv_close],
    own: [iconv_open, iconvctl, locale_charset],
    named: [
        "_libiconv_version" => &raw const VERSION,
        "libiconv_open" => iconv_open,
        "libiconv" => objrun_exports::host_symbol(c"libc.so.6", c"iconv"),
        "libiconv_close" => objrun_exports::host_symbol(c"libc.so.6", c"iconv_close"),
        "libiconvctl" => iconvctl,
    ],
}
