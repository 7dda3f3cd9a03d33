//! To and from bytes.

enumeration! {
    pub struct NSStringEncoding: usize {
        const ASCII = 1;
        const NEXTSTEP = 2;
        const JAPANESE_EUC = 3;
        const UTF8 = 4;
        const ISO_LATIN1 = 5;
        const SYMBOL = 6;
        const NON_LOSSY_ASCII = 7;
        const SHIFT_JIS = 8;
        const ISO_LATIN2 = 9;
        const UNICODE = 10;
        const WINDOWS_CP1251 = 11;
        const WINDOWS_CP1252 = 12;
        const WINDOWS_CP1253 = 13;
        const WINDOWS_CP1254 = 14;
        const WINDOWS_CP1250 = 15;
        const ISO2022_JP = 21;
        const MAC_OS_ROMAN = 30;
        const UTF16 = 10;
        const UTF16_BIG_ENDIAN = 0x9000_0100;
        const UTF16_LITTLE_ENDIAN = 0x9400_0100;
        const UTF32 = 0x8c00_0100;
        const UTF32_BIG_ENDIAN = 0x9800_0100;
        const UTF32_LITTLE_ENDIAN = 0x9c00_0100;
    }
}
