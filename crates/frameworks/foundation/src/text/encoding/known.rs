//! Each encoding that can be converted, under its several names and numbers.

use std::num::NonZero;

use objrun_formats::text_bytes::ByteOrder::{Big, Little};

use super::Codec::{self, Ascii, Icu, Latin1, NonLossyAscii, Page, Utf8, Utf16, Utf32};
use super::Encoding;
use super::pages::{LATIN_10, MAC_ROMAN, NEXTSTEP, SYMBOL};

const EXTENDED: Codec = Icu { keeps_ascii: true };
const OTHER: Codec = Icu { keeps_ascii: false };

/// The numbers are CoreFoundation's, Foundation's, Windows' and that of the nearest Mac OS encoding. Zero
/// in the middle two is none.
const fn known(
    numbers: (u32, u8, u16, u32),
    codec: Codec,
    iana_name: &'static str,
    name: &'static str,
) -> Encoding {
    Encoding {
        number: numbers.0,
        foundation_number: NonZero::new(numbers.1),
        windows_page: NonZero::new(numbers.2),
        mac_number: numbers.3,
        codec,
        iana_name,
        name,
    }
}

/// UTF-8 is first, and the system's encoding second.
#[rustfmt::skip]
pub static ENCODINGS: [Encoding; 82] = [
    known((0x0800_0100, 4, 65001, 0x100), Utf8, "utf-8", "Unicode (UTF-8)"),
    known((0x0000, 30, 10000, 0), Page(&MAC_ROMAN), "macintosh", "Western (Mac OS Roman)"),
    known((0x0600, 1, 20127, 0), Ascii, "us-ascii", "Western (ASCII)"),
    known((0x0201, 5, 28591, 0), Latin1, "iso-8859-1", "Western (ISO Latin 1)"),
    known((0x0100, 10, 1200, 0x100), Utf16(None), "utf-16", "Unicode (UTF-16)"),
    known((0x1000_0100, 0, 1201, 0x100), Utf16(Some(Big)), "utf-16be", "Unicode (UTF-16BE)"),
    known((0x1400_0100, 0, 1200, 0x100), Utf16(Some(Little)), "utf-16le", "Unicode (UTF-16LE)"),
    known((0x0c00_0100, 0, 65005, 0x100), Utf32(None), "utf-32", "Unicode (UTF-32)"),
    known((0x1800_0100, 0, 65006, 0x100), Utf32(Some(Big)), "utf-32be", "Unicode (UTF-32BE)"),
    known((0x1c00_0100, 0, 65005, 0x100), Utf32(Some(Little)), "utf-32le", "Unicode (UTF-32LE)"),
    known((0x0400_0100, 0, 65000, 0x100), OTHER, "utf-7", "Unicode (UTF-7)"),
    known((0x0a10, 0, 0, 0x100), OTHER, "imap-mailbox-name", "Unicode (UTF-7 for IMAP)"),
    known((0x0bff, 7, 0, 0x100), NonLossyAscii, "", "Non-lossy ASCII"),
    known((0x0b01, 2, 0, 0), Page(&NEXTSTEP), "x-nextstep", "Western (NextStep)"),
    known((0x0021, 6, 0, 33), Page(&SYMBOL), "x-mac-symbol", "Symbol (Mac OS)"),
    known((0x0006, 0, 10006, 6), EXTENDED, "x-mac-greek", "Greek (Mac OS)"),
    known((0x0007, 0, 10007, 7), EXTENDED, "x-mac-cyrillic", "Cyrillic (Mac OS)"),
    known((0x001d, 0, 10029, 29), EXTENDED, "x-mac-centraleurroman", "Central European (Mac OS)"),
    known((0x0023, 0, 10081, 35), EXTENDED, "x-mac-turkish", "Turkish (Mac OS)"),
    known((0x0202, 9, 28592, 29), EXTENDED, "iso-8859-2", "Central European (ISO Latin 2)"),
    known((0x0203, 0, 28593, 0), EXTENDED, "iso-8859-3", "Western (ISO Latin 3)"),
    known((0x0204, 0, 28594, 29), EXTENDED, "iso-8859-4", "Central European (ISO Latin 4)"),
    known((0x0205, 0, 28595, 7), EXTENDED, "iso-8859-5", "Cyrillic (ISO 8859-5)"),
    known((0x0206, 0, 28596, 4), EXTENDED, "iso-8859-6", "Arabic (ISO 8859-6)"),
    known((0x0207, 0, 28597, 6), EXTENDED, "iso-8859-7", "Greek (ISO 8859-7)"),
    known((0x0208, 0, 28598, 5), EXTENDED, "iso-8859-8", "Hebrew (ISO 8859-8)"),
    known((0x0209, 0, 28599, 35), EXTENDED, "iso-8859-9", "Turkish (ISO Latin 5)"),
    known((0x020a, 0, 0, 37), EXTENDED, "iso-8859-10", "Nordic (ISO Latin 6)"),
    known((0x020b, 0, 0, 21), EXTENDED, "iso-8859-11", "Thai (ISO 8859-11)"),
    known((0x020d, 0, 28603, 29), EXTENDED, "iso-8859-13", "Baltic (ISO Latin 7)"),
    known((0x020e, 0, 0, 39), EXTENDED, "iso-8859-14", "Celtic (ISO Latin 8)"),
    known((0x020f, 0, 28605, 0), EXTENDED, "iso-8859-15", "Western (ISO Latin 9)"),
    known((0x0210, 0, 0, 38), Page(&LATIN_10), "iso-8859-16", "Romanian (ISO Latin 10)"),
    known((0x0400, 0, 437, 0), EXTENDED, "cp437", "Latin-US (DOS)"),
    known((0x0405, 0, 737, 6), EXTENDED, "cp737", "Greek (DOS)"),
    known((0x0406, 0, 775, 29), EXTENDED, "cp775", "Baltic (DOS)"),
    known((0x0410, 0, 850, 0), EXTENDED, "cp850", "Western (DOS Latin 1)"),
    known((0x0411, 0, 851, 6), EXTENDED, "cp851", "Greek (DOS Greek 1)"),
    known((0x0412, 0, 852, 29), EXTENDED, "cp852", "Central European (DOS Latin 2)"),
    known((0x0413, 0, 855, 7), EXTENDED, "cp855", "Cyrillic (DOS)"),
    known((0x0414, 0, 857, 35), EXTENDED, "cp857", "Turkish (DOS)"),
    known((0x0415, 0, 860, 0), EXTENDED, "cp860", "Portuguese (DOS)"),
    known((0x0416, 0, 861, 37), EXTENDED, "cp861", "Icelandic (DOS)"),
    known((0x0417, 0, 862, 5), EXTENDED, "cp862", "Hebrew (DOS)"),
    known((0x0418, 0, 863, 0), EXTENDED, "cp863", "Canadian French (DOS)"),
    known((0x0419, 0, 864, 4), EXTENDED, "cp864", "Arabic (DOS)"),
    known((0x041a, 0, 865, 0), EXTENDED, "cp865", "Nordic (DOS)"),
    known((0x041b, 0, 866, 7), EXTENDED, "cp866", "Russian (DOS)"),
    known((0x041c, 0, 869, 6), EXTENDED, "cp869", "Greek (DOS Greek 2)"),
    known((0x041d, 0, 874, 21), EXTENDED, "windows-874", "Thai (Windows, DOS)"),
    known((0x0420, 8, 932, 1), EXTENDED, "cp932", "Japanese (Windows, DOS)"),
    known((0x0421, 0, 936, 25), EXTENDED, "cp936", "Simplified Chinese (Windows, DOS)"),
    known((0x0422, 0, 949, 3), EXTENDED, "windows-949", "Korean (Windows, DOS)"),
    known((0x0423, 0, 950, 2), EXTENDED, "windows-950", "Traditional Chinese (Windows, DOS)"),
    known((0x0500, 12, 1252, 0), EXTENDED, "windows-1252", "Western (Windows Latin 1)"),
    known((0x0501, 15, 1250, 29), EXTENDED, "windows-1250", "Central European (Windows Latin 2)"),
    known((0x0502, 11, 1251, 7), EXTENDED, "windows-1251", "Cyrillic (Windows)"),
    known((0x0503, 13, 1253, 6), EXTENDED, "windows-1253", "Greek (Windows)"),
    known((0x0504, 14, 1254, 35), EXTENDED, "windows-1254", "Turkish (Windows Latin 5)"),
    known((0x0505, 0, 1255, 5), EXTENDED, "windows-1255", "Hebrew (Windows)"),
    known((0x0506, 0, 1256, 4), EXTENDED, "windows-1256", "Arabic (Windows)"),
    known((0x0507, 0, 1257, 29), EXTENDED, "windows-1257", "Baltic (Windows)"),
    known((0x0508, 0, 1258, 0), EXTENDED, "windows-1258", "Vietnamese (Windows)"),
    known((0x0631, 0, 936, 25), EXTENDED, "gbk", "Chinese (GBK)"),
    known((0x0632, 0, 54936, 25), EXTENDED, "gb18030", "Chinese (GB 18030)"),
    known((0x0820, 21, 50221, 1), OTHER, "iso-2022-jp", "Japanese (ISO 2022-JP)"),
    known((0x0821, 0, 0, 1), OTHER, "iso-2022-jp-2", "Japanese (ISO 2022-JP-2)"),
    known((0x0822, 0, 0, 1), OTHER, "iso-2022-jp-1", "Japanese (ISO 2022-JP-1)"),
    known((0x0830, 0, 50227, 25), OTHER, "iso-2022-cn", "Chinese (ISO 2022-CN)"),
    known((0x0831, 0, 0, 25), OTHER, "iso-2022-cn-ext", "Chinese (ISO 2022-CN-EXT)"),
    known((0x0840, 0, 50225, 3), OTHER, "iso-2022-kr", "Korean (ISO 2022-KR)"),
    known((0x0920, 3, 51932, 1), EXTENDED, "euc-jp", "Japanese (EUC)"),
    known((0x0930, 0, 51936, 25), EXTENDED, "gb2312", "Simplified Chinese (GB 2312)"),
    known((0x0931, 0, 51950, 2), EXTENDED, "euc-tw", "Traditional Chinese (EUC)"),
    known((0x0940, 0, 51949, 3), EXTENDED, "euc-kr", "Korean (EUC)"),
    known((0x0a01, 0, 0, 1), EXTENDED, "shift_jis", "Japanese (Shift JIS)"),
    known((0x0a02, 0, 20866, 7), EXTENDED, "koi8-r", "Cyrillic (KOI8-R)"),
    known((0x0a03, 0, 950, 2), EXTENDED, "big5", "Traditional Chinese (Big 5)"),
    known((0x0a05, 0, 52936, 25), OTHER, "hz-gb-2312", "Simplified Chinese (HZ GB 2312)"),
    known((0x0a06, 0, 0, 2), EXTENDED, "big5-hkscs", "Traditional Chinese (Big 5 HKSCS)"),
    known((0x0a08, 0, 21866, 7), EXTENDED, "koi8-u", "Ukrainian (KOI8-U)"),
    known((0x0c02, 0, 37, 0), OTHER, "ibm037", "Western (EBCDIC Latin 1)"),
];
