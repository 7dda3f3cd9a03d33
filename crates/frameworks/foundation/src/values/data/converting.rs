//! Data in base64, and compressed.

use objrun_formats::base64;
use objrun_formats::compression::Algorithm;

use crate::prelude::*;

options! {
    pub struct NSDataBase64EncodingOptions: usize {
        const LINES_OF_64 = 1;
        const LINES_OF_76 = 2;
        const CARRIAGE_RETURN = 16;
        const LINE_FEED = 32;
    }
}

options! {
    pub struct NSDataBase64DecodingOptions: usize {
        const IGNORE_UNKNOWN_CHARACTERS = 1;
    }
}

enumeration! {
    pub struct NSDataCompressionAlgorithm: isize {
        const LZFSE = 0;
        const LZ4 = 1;
        const LZMA = 2;
        const ZLIB = 3;
    }
}

impl NSDataCompressionAlgorithm {
    fn known(self) -> Algorithm {
        match self {
            Self::LZFSE => Algorithm::Lzfse,
            Self::LZ4 => Algorithm::Lz4,
            Self::LZMA => Algorithm::Lzma,
            Self::ZLIB => Algorithm::Zlib,
            Self(other) => raise!(
                NSInvalidArgumentException,
                "*** Unknown compression algorithm {other}"
            ),
        }
    }

    fn compress(self, data: &NSData) -> Result<Vec<u8>> {
        (self.known().compress(data.as_bytes()))
            .map_err(|_| NSError::cocoa(NSCompressionFailedError, &[]))
    }

    fn expand(self, data: &NSData) -> Result<Vec<u8>> {
        const LIMIT: usize = 4 << 30;
        (self.known().expand(data.as_bytes(), LIMIT))
            .ok_or_else(|| NSError::cocoa(NSDecompressionFailedError, &[]))
    }
}

impl NSData {
    fn base64(&self, options: NSDataBase64EncodingOptions) -> String {
        use NSDataBase64EncodingOptions as Options;
        let ending = match options & (Options::CARRIAGE_RETURN | Options::LINE_FEED) {
            Options::CARRIAGE_RETURN => "\r",
            Options::LINE_FEED => "\n",
            _ => "\r\n",
        };
        match options {
            _ if options.contains(Options::LINES_OF_64) => {
                base64::encode_lines(self.as_bytes(), 64, ending)
            }
            _ if options.contains(Options::LINES_OF_76) => {
                base64::encode_lines(self.as_bytes(), 76, ending)
            }
            _ => base64::encode(self.as_bytes()),
        }
    }

    fn init_from_base64(
        &self,
        text: &[u8],
        options: NSDataBase64DecodingOptions,
    ) -> Option<Retained<Self>> {
        let skips = options.contains(NSDataBase64DecodingOptions::IGNORE_UNKNOWN_CHARACTERS);
        Some(self.adopt(Self::from_vec(base64::decode(text, skips)?)))
    }

    fn alike(&self, bytes: Vec<u8>) -> Retained<Self> {
        match self.isKindOfClass(NSMutableData::CLASS) {
            true => NSMutableData::from_vec(bytes).cast(),
            false => Self::from_vec(bytes),
        }
    }
}

#[methods]
impl NSData {
    pub fn initWithBase64EncodedString_options(
        &self,
        string: &NSString,
        options: NSDataBase64DecodingOptions,
    ) -> Option<Retained<Self>> {
        self.init_from_base64(string.text().as_bytes(), options)
    }

    pub fn initWithBase64EncodedData_options(
        &self,
        data: &NSData,
        options: NSDataBase64DecodingOptions,
    ) -> Option<Retained<Self>> {
        self.init_from_base64(data.as_bytes(), options)
    }

    fn initWithBase64Encoding(&self, string: &NSString) -> Option<Retained<Self>> {
        self.initWithBase64EncodedString_options(
            string,
            NSDataBase64DecodingOptions::IGNORE_UNKNOWN_CHARACTERS,
        )
    }

    pub fn base64EncodedStringWithOptions(
        &self,
        options: NSDataBase64EncodingOptions,
    ) -> Retained<NSString> {
        NSString::of(&self.base64(options))
    }

    pub fn base64EncodedDataWithOptions(
        &self,
        options: NSDataBase64EncodingOptions,
    ) -> Retained<NSData> {
        Self::from_vec(self.base64(options).into())
    }

    fn base64Encoding(&self) -> Retained<NSString> {
        self.base64EncodedStringWithOptions(Default::default())
    }

    pub fn compressedDataUsingAlgorithm_error(
        &self,
        algorithm: NSDataCompressionAlgorithm,
    ) -> Result<Retained<Self>> {
        Ok(self.alike(algorithm.compress(self)?))
    }

    pub fn decompressedDataUsingAlgorithm_error(
        &self,
        algorithm: NSDataCompressionAlgorithm,
    ) -> Result<Retained<Self>> {
        Ok(self.alike(algorithm.expand(self)?))
    }
}

#[methods]
impl NSMutableData {
    fn compressUsingAlgorithm_error(&self, algorithm: NSDataCompressionAlgorithm) -> Result<()> {
        self.setData(Some(&NSData::from_vec(algorithm.compress(self)?)));
        Ok(())
    }

    fn decompressUsingAlgorithm_error(&self, algorithm: NSDataCompressionAlgorithm) -> Result<()> {
        self.setData(Some(&NSData::from_vec(algorithm.expand(self)?)));
        Ok(())
    }
}
