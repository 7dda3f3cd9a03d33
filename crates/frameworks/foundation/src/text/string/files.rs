//! Reading and writing files and URLs. As on a Mac, an extended attribute records a file's encoding.

use std::path::Path;

use rustix::fs::XattrFlags;

use super::detection::marked_encoding;
use crate::prelude::*;
use crate::text::encoding::{Encoding, Loss};

/// It holds an IANA name, a semicolon and a CFStringEncoding.
const ENCODING_ATTRIBUTE: &str = "user.com.apple.TextEncoding";

fn recorded_encoding(path: &Path) -> Option<NSStringEncoding> {
    let mut value = [0; 128];
    let size = rustix::fs::getxattr(path, ENCODING_ATTRIBUTE, &mut value).ok()?;
    let value = str::from_utf8(&value[..size]).ok()?;
    let (name, number) = value.split_once(';').unwrap_or((value, ""));
    let encoding = number
        .parse()
        .ok()
        .and_then(Encoding::from_cf)
        .or_else(|| Encoding::from_iana(name));
    encoding.map(Encoding::to_ns)
}

#[derive(Clone, Copy)]
enum Place<'a> {
    File(Option<&'a NSString>),
    Url(Option<&'a NSURL>),
}

impl Place<'_> {
    fn path(self) -> Option<std::path::PathBuf> {
        match self {
            Self::File(path) => path.map(NSString::to_path),
            Self::Url(url) => url?.to_path(),
        }
    }

    fn error(self, code: isize, encoding: Option<NSStringEncoding>) -> Retained<NSError> {
        let (path, encoding) = (
            self.path().map(|path| NSString::from_path(&path)),
            encoding.map(|it| NSNumber::of(it.0)),
        );
        let url = if let Self::Url(url) = self { url } else { None };
        let info = [
            (
                &*NSFilePathErrorKey,
                path.as_deref().map(ObjectType::as_any),
            ),
            (&*NSURLErrorKey, url.map(ObjectType::as_any)),
            (
                &*NSStringEncodingErrorKey,
                encoding.as_deref().map(ObjectType::as_any),
            ),
        ];
        NSError::cocoa(
            code,
            &info
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?)))
                .collect::<Vec<_>>(),
        )
    }

    fn read(self) -> Result<Retained<NSData>> {
        match self {
            Self::File(Some(path)) => read_file(&path.to_path()).map(NSData::from_vec),
            Self::Url(Some(url)) => {
                NSData::dataWithContentsOfURL_options_error(NSData::CLASS, url, Default::default())
            }
            _ => Err(self.error(NSFileReadInvalidFileNameError, None)),
        }
    }
}

impl NSString {
    fn init_reading(&self, place: Place, encoding: NSStringEncoding) -> Result<Retained<Self>> {
        (self.init_decoding(place.read()?.as_bytes(), encoding))
            .ok_or_else(|| place.error(NSFileReadInapplicableStringEncodingError, Some(encoding)))
    }

    fn init_detecting(&self, place: Place, used: Out<NSStringEncoding>) -> Result<Retained<Self>> {
        let data = place.read()?;
        let recorded = place.path().and_then(|path| recorded_encoding(&path));
        let candidates = [
            marked_encoding(data.as_bytes()),
            recorded,
            Some(NSStringEncoding::UTF8),
        ];
        (candidates.into_iter().flatten())
            .find_map(|encoding| {
                self.init_decoding(data.as_bytes(), encoding)
                    .inspect(|_| used.set(encoding))
            })
            .ok_or_else(|| place.error(NSFileReadUnknownStringEncodingError, None))
    }

    /// The old methods know marks, and take anything else for the system's encoding.
    fn init_reading_old(&self, place: Place) -> Option<Retained<Self>> {
        let data = place.read().ok()?;
        self.init_decoding(
            data.as_bytes(),
            marked_encoding(data.as_bytes()).unwrap_or(Encoding::system().to_ns()),
        )
    }

    fn write(&self, place: Place, atomically: bool, number: NSStringEncoding) -> Result<()> {
        let path = place.path().ok_or_else(|| match place {
            Place::Url(Some(_)) => place.error(NSFileWriteUnsupportedSchemeError, None),
            _ => place.error(NSFileWriteInvalidFileNameError, None),
        })?;
        let (encoding, bytes) = Encoding::from_ns(number)
            .and_then(|encoding| {
                Some((
                    encoding,
                    encoding.encode_all(self.contents().units(), Loss::None, true)?,
                ))
            })
            .ok_or_else(|| place.error(NSFileWriteInapplicableStringEncodingError, Some(number)))?;
        write_file(&path, &bytes, atomically)?;
        // Some file systems have no attributes, and the text is whole without this one.
        let value = format!("{};{}", encoding.iana_name, encoding.number);
        _ = rustix::fs::setxattr(
            &path,
            ENCODING_ATTRIBUTE,
            value.as_bytes(),
            XattrFlags::empty(),
        );
        Ok(())
    }

    fn write_old(&self, place: Place, atomically: bool) -> bool {
        self.write(place, atomically, self.smallestEncoding())
            .is_ok()
    }
}

#[methods]
impl NSString {
    pub fn initWithContentsOfFile_encoding_error(
        &self,
        path: Option<&NSString>,
        encoding: NSStringEncoding,
    ) -> Result<Retained<Self>> {
        self.init_reading(Place::File(path), encoding)
    }

    pub fn initWithContentsOfFile_usedEncoding_error(
        &self,
        path: Option<&NSString>,
        used: Out<NSStringEncoding>,
    ) -> Result<Retained<Self>> {
        self.init_detecting(Place::File(path), used)
    }

    fn initWithContentsOfFile(&self, path: Option<&NSString>) -> Option<Retained<Self>> {
        self.init_reading_old(Place::File(path))
    }

    pub fn stringWithContentsOfFile_encoding_error(
        class: Class,
        path: Option<&NSString>,
        encoding: NSStringEncoding,
    ) -> Result<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithContentsOfFile_encoding_error(path, encoding)
    }

    pub fn stringWithContentsOfFile_usedEncoding_error(
        class: Class,
        path: Option<&NSString>,
        used: Out<NSStringEncoding>,
    ) -> Result<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithContentsOfFile_usedEncoding_error(path, used)
    }

    fn stringWithContentsOfFile(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
        class.alloc::<Self>().init_reading_old(Place::File(path))
    }

    pub fn writeToFile_atomically_encoding_error(
        &self,
        path: Option<&NSString>,
        atomically: bool,
        encoding: NSStringEncoding,
    ) -> Result<()> {
        self.write(Place::File(path), atomically, encoding)
    }

    fn writeToFile_atomically(&self, path: Option<&NSString>, atomically: bool) -> bool {
        self.write_old(Place::File(path), atomically)
    }

    pub fn initWithContentsOfURL_encoding_error(
        &self,
        url: Option<&NSURL>,
        encoding: NSStringEncoding,
    ) -> Result<Retained<Self>> {
        self.init_reading(Place::Url(url), encoding)
    }

    pub fn initWithContentsOfURL_usedEncoding_error(
        &self,
        url: Option<&NSURL>,
        used: Out<NSStringEncoding>,
    ) -> Result<Retained<Self>> {
        self.init_detecting(Place::Url(url), used)
    }

    fn initWithContentsOfURL(&self, url: Option<&NSURL>) -> Option<Retained<Self>> {
        self.init_reading_old(Place::Url(url))
    }

    pub fn stringWithContentsOfURL_encoding_error(
        class: Class,
        url: Option<&NSURL>,
        encoding: NSStringEncoding,
    ) -> Result<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithContentsOfURL_encoding_error(url, encoding)
    }

    pub fn stringWithContentsOfURL_usedEncoding_error(
        class: Class,
        url: Option<&NSURL>,
        used: Out<NSStringEncoding>,
    ) -> Result<Retained<Self>> {
        class
            .alloc::<Self>()
            .initWithContentsOfURL_usedEncoding_error(url, used)
    }

    fn stringWithContentsOfURL(class: Class, url: Option<&NSURL>) -> Option<Retained<Self>> {
        class.alloc::<Self>().init_reading_old(Place::Url(url))
    }

    pub fn writeToURL_atomically_encoding_error(
        &self,
        url: Option<&NSURL>,
        atomically: bool,
        encoding: NSStringEncoding,
    ) -> Result<()> {
        self.write(Place::Url(url), atomically, encoding)
    }

    fn writeToURL_atomically(&self, url: Option<&NSURL>, atomically: bool) -> bool {
        self.write_old(Place::Url(url), atomically)
    }
}
