//! To and from bytes.

use std::ffi::c_void;
use std::sync::OnceLock;

use crate::prelude::*;
use crate::text::encoding::{ENCODINGS, Encoding, Loss};

string_constants!(NSCharacterConversionException);

options! {
    pub struct NSStringEncodingConversionOptions: usize {
        const ALLOW_LOSSY = 1;
        const EXTERNAL_REPRESENTATION = 2;
    }
}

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

impl NSString {
    /// All of it in an encoding, with no mark.
    pub fn encoded(&self, encoding: NSStringEncoding) -> Option<Vec<u8>> {
        Encoding::from_ns(encoding)?.encode_all(self.contents().units(), Loss::None, false)
    }

    /// The text of some bytes, as `initWithData:encoding:` reads them.
    pub fn decoded(bytes: &[u8], encoding: NSStringEncoding) -> Option<Retained<Self>> {
        Encoding::from_ns(encoding)?.decode(bytes, true, Self::from_units)
    }
}

#[methods]
impl NSString {
    pub fn dataUsingEncoding(&self, encoding: NSStringEncoding) -> Option<Retained<NSData>> {
        self.dataUsingEncoding_allowLossyConversion(encoding, false)
    }

    pub fn dataUsingEncoding_allowLossyConversion(
        &self,
        encoding: NSStringEncoding,
        is_lossy: bool,
    ) -> Option<Retained<NSData>> {
        let loss = if is_lossy { Loss::Nearest } else { Loss::None };
        match (self.contents().units(), Encoding::from_ns(encoding)?) {
            (Units::Ascii(text), encoding) if encoding.keeps_ascii() => {
                Some(NSData::of(text.as_bytes()))
            }
            (units, encoding) => encoding.encode_all(units, loss, true).map(NSData::from_vec),
        }
    }

    pub fn canBeConvertedToEncoding(&self, encoding: NSStringEncoding) -> bool {
        self.encoded(encoding).is_some()
    }

    pub fn lengthOfBytesUsingEncoding(&self, encoding: NSStringEncoding) -> usize {
        match (self.contents().units(), Encoding::from_ns(encoding)) {
            (Units::Ascii(text), Some(encoding)) if encoding.keeps_ascii() => text.len(),
            _ => self.encoded(encoding).map_or(0, |bytes| bytes.len()),
        }
    }

    fn maximumLengthOfBytesUsingEncoding(&self, encoding: NSStringEncoding) -> usize {
        Encoding::from_ns(encoding).map_or(0, |encoding| encoding.max_size(self.length()))
    }

    /// With no buffer, it counts the bytes of the whole range.
    #[expect(clippy::too_many_arguments, reason = "it is Apple's method")]
    unsafe fn getBytes_maxLength_usedLength_encoding_options_range_remainingRange(
        &self,
        buffer: *mut c_void,
        room: usize,
        used: Out<usize>,
        encoding: NSStringEncoding,
        options: NSStringEncodingConversionOptions,
        range: NSRange,
        remaining: Out<NSRange>,
    ) -> bool {
        use NSStringEncodingConversionOptions as Options;
        const METHOD: &str = "getBytes:maxLength:usedLength:encoding:options:range:remainingRange:";
        let loss = if options.contains(Options::ALLOW_LOSSY) {
            Loss::Nearest
        } else {
            Loss::None
        };
        let is_external = options.contains(Options::EXTERNAL_REPRESENTATION);
        let (consumed, size) = self
            .with_range(METHOD, range, |units| {
                // SAFETY: the caller's promise.
                Encoding::from_ns(encoding).map(|it| unsafe {
                    it.encode_into(units, loss, is_external, buffer.cast(), room)
                })
            })
            .unwrap_or_default();
        used.set(size);
        remaining.set((range.location + consumed..range.end()).into());
        consumed > 0 || range.length == 0
    }

    pub fn fastestEncoding(&self) -> NSStringEncoding {
        match self.contents().units() {
            Units::Ascii(_) => NSStringEncoding::ASCII,
            Units::Wide(_) => NSStringEncoding::UNICODE,
        }
    }

    pub fn smallestEncoding(&self) -> NSStringEncoding {
        let mut narrow = [NSStringEncoding::ASCII, NSStringEncoding::MAC_OS_ROMAN].into_iter();
        narrow
            .find(|&encoding| self.encoded(encoding).is_some())
            .unwrap_or(NSStringEncoding::UNICODE)
    }

    fn defaultCStringEncoding() -> NSStringEncoding {
        Encoding::system().to_ns()
    }

    fn availableStringEncodings() -> *const NSStringEncoding {
        static LIST: OnceLock<Vec<NSStringEncoding>> = OnceLock::new();
        LIST.get_or_init(|| {
            ENCODINGS
                .iter()
                .map(Encoding::to_ns)
                .chain([NSStringEncoding(0)])
                .collect()
        })
        .as_ptr()
    }

    pub fn localizedNameOfStringEncoding(encoding: NSStringEncoding) -> Retained<NSString> {
        NSString::of(Encoding::from_ns(encoding).map_or("", |encoding| encoding.name))
    }
}
