//! libiconv and libcharset, on glibc's converters.

use std::ffi::{CStr, CString, c_int};

use objrun_libsystem::errno::{self, Errno, INVALID, status};
use objrun_libsystem::host;
use objrun_libsystem::pointer::{Ptr, Required, Text};

use crate::HostLibrary;

pub const LIBRARY: HostLibrary =
    HostLibrary::new("/usr/lib/libiconv.2.dylib", "libc6", &[]).replacing(&EXPORTS);
pub const CHARSET: HostLibrary =
    HostLibrary::new("/usr/lib/libcharset.1.dylib", "libc6", &[]).replacing(&EXPORTS);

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

const FAILED: usize = usize::MAX;

/// One side of a conversion, as glibc names it.
struct Encoding {
    /// In big-endian and in little-endian order, if a mark chooses between them.
    names: [CString; 2],
    /// The big-endian byte order mark, or nothing.
    mark: &'static [u8],
}

impl Encoding {
    /// Keeps any `//TRANSLIT` or `//IGNORE`.
    fn new(name: Text) -> errno::Result<Self> {
        let name = name.required()?.to_str().or(Err(INVALID))?;
        let (encoding, options) = name.split_at(name.find("//").unwrap_or(name.len()));
        let upper = encoding.to_ascii_uppercase();
        // Darwin's default order for these is big-endian, and glibc's is the processor's.
        let (names, mark): (_, &[u8]) = match upper.as_str() {
            "UTF-16" => (["UTF-16BE", "UTF-16LE"], b"\xFE\xFF"),
            "UTF-32" => (["UTF-32BE", "UTF-32LE"], b"\0\0\xFE\xFF"),
            _ => {
                let row = ENCODINGS.iter().find(|row| row.0 == upper);
                ([row.map_or(encoding, |row| row.1); 2], b"")
            }
        };
        let names = names.map(|name| CString::new([name, options].concat()).unwrap_or_default());
        Ok(Self { names, mark })
    }
}

/// One of glibc's converters.
struct Host(usize);

impl Host {
    fn open(to: &CStr, from: &CStr) -> errno::Result<Self> {
        errno::preserved(|| errno::check(host!(iconv_open(to, from) -> usize))).map(Self)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        host!(iconv_close(self.0));
    }
}

/// An `iconv_t`.
struct Converter {
    usual: Host,
    /// For input that starts with a little-endian mark.
    swapping: Option<Host>,
    /// The byte order marks of the input and of the output.
    marks: [&'static [u8]; 2],
    /// Whether the input is little-endian. Unknown until its start has been seen.
    swaps: Option<bool>,
    has_marked: bool,
    /// Whether it leaves out what it cannot convert.
    ignores: bool,
}

impl Converter {
    /// Takes any mark off the start of the input, and puts one before the first character.
    fn begin(
        &mut self,
        input: &mut Ptr<u8>,
        left: &mut usize,
        output: &mut Ptr<u8>,
        room: &mut usize,
    ) -> errno::Result<()> {
        let [read, written] = self.marks;
        if self.swaps.is_none() && *left >= read.len() {
            let start = input.slice(read.len());
            let swaps = !read.is_empty() && start.iter().rev().eq(read);
            if swaps || start == read {
                (*input, *left) = (input.at(read.len()), *left - read.len());
            }
            self.swaps = Some(swaps);
        }
        if !self.has_marked && *left > 0 {
            *room = room.checked_sub(written.len()).ok_or(Errno(libc::E2BIG))?;
            output.copy_from(written);
            (*output, self.has_marked) = (output.at(written.len()), true);
        }
        Ok(())
    }
}

extern "C" fn iconv_open(to: Text, from: Text) -> usize {
    status(|| {
        let upper = to.bytes().to_ascii_uppercase();
        let ignores = upper
            .split(|byte| b"/,".contains(byte))
            .skip(1)
            .any(|option| option == b"IGNORE");
        let (to, from) = (Encoding::new(to)?, Encoding::new(from)?);
        let open = |order: usize| Host::open(&to.names[0], &from.names[order]);
        let converter = Converter {
            usual: open(0)?,
            swapping: (!from.mark.is_empty()).then(|| open(1)).transpose()?,
            marks: [from.mark, to.mark],
            swaps: None,
            has_marked: false,
            ignores,
        };
        Ok(Ptr::boxed(converter).as_ptr() as usize)
    })
}

fn opened(handle: usize) -> errno::Result<Ptr<Converter>> {
    errno::require(handle != 0 && handle != FAILED, libc::EBADF)?;
    // SAFETY: the C caller's handle is one that `iconv_open` boxed.
    Ok(unsafe { Ptr::from_word(handle as u64) })
}

extern "C" fn iconv(
    handle: usize,
    mut input: Ptr<Ptr<u8>>,
    mut left: Ptr<usize>,
    mut output: Ptr<Ptr<u8>>,
    mut room: Ptr<usize>,
) -> usize {
    status(|| {
        let mut handle = opened(handle)?;
        let converter = handle.object()?;
        if input.get().is_none_or(Ptr::is_null) {
            (converter.swaps, converter.has_marked) = (None, false);
        } else if converter.marks != [b""; 2] {
            converter.begin(
                input.object()?,
                left.object()?,
                output.object()?,
                room.object()?,
            )?;
        }
        let swapping = converter
            .swapping
            .as_ref()
            .filter(|_| converter.swaps == Some(true));
        let chosen = swapping.unwrap_or(&converter.usual);
        // glibc leaves characters out as it is asked to, but then stops at the end of a batch and fails.
        let mut lossy_batches = 0;
        loop {
            let before = left.get();
            match errno::check(host!(iconv(chosen.0, input, left, output, room) -> usize)) {
                Err(Errno(libc::EILSEQ)) if converter.ignores && left.get() != before => {
                    lossy_batches += 1
                }
                result => return result.map(|inexact| inexact + lossy_batches),
            }
        }
    })
}

extern "C" fn iconv_close(handle: usize) -> c_int {
    status(|| opened(handle).map(|converter| drop(converter.unbox())))
}

/// glibc's converters have no settings that can be read or changed after opening.
extern "C" fn iconvctl() -> c_int {
    INVALID.fail()
}

extern "C" fn locale_charset() -> usize {
    const CODESET: usize = 0;
    crate::call_darwin!(nl_langinfo(CODESET))
}

objrun_exports::exports! {
    own: [iconv_open, iconv, iconv_close, iconvctl, locale_charset],
    named: [
        "_libiconv_version" => &raw const VERSION,
        "libiconv_open" => iconv_open,
        "libiconv" => iconv,
        "libiconv_close" => iconv_close,
        "libiconvctl" => iconvctl,
    ],
}
