//! What arrays, dictionaries and strings do with property lists.

use std::path::PathBuf;

use objrun_formats::plist;

use super::ObjectMaker;
use crate::prelude::*;

string_constants!(NSParseErrorException);

/// As on a Mac, what a mutable collection reads is mutable at every level.
fn read<T: ClassType>(bytes: &[u8], is_mutable: bool) -> Result<Retained<T>> {
    let mutability = match is_mutable {
        true => NSPropertyListMutabilityOptions::MUTABLE_CONTAINERS,
        false => NSPropertyListMutabilityOptions::IMMUTABLE,
    };
    let (list, _) = read_property_list(bytes, mutability)?;
    match list.isKindOfClass(T::CLASS) {
        true => Ok(list.cast()),
        false => Err(debug_error(
            NSFileReadCorruptFileError,
            format_args!("The property list is not an {}", T::CLASS),
        )),
    }
}

fn write(list: &AnyObject, path: Option<PathBuf>, atomically: bool) -> Result<()> {
    let path = path.ok_or_else(|| NSError::cocoa(NSFileWriteUnsupportedSchemeError, &[]))?;
    write_file(
        &path,
        &write_property_list(Some(list), NSPropertyListFormat::XML)?,
        atomically,
    )
}

macro_rules! file_methods {
    ($class:ident, $mutable:ident, $init:ident, $from_file:ident, $from_url:ident, $from_url_error:ident) => {
        #[methods]
        impl $class {
            pub fn $from_file(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
                class.alloc::<Self>().initWithContentsOfFile(path)
            }

            pub fn $from_url(class: Class, url: Option<&NSURL>) -> Option<Retained<Self>> {
                class.alloc::<Self>().initWithContentsOfURL(url)
            }

            pub fn $from_url_error(class: Class, url: &NSURL) -> Result<Retained<Self>> {
                class.alloc::<Self>().initWithContentsOfURL_error(url)
            }

            pub fn initWithContentsOfFile(
                &self,
                path: Option<&NSString>,
            ) -> Option<Retained<Self>> {
                self.init_with_list(&read_file(&path?.to_path()).ok()?).ok()
            }

            pub fn initWithContentsOfURL(&self, url: Option<&NSURL>) -> Option<Retained<Self>> {
                self.initWithContentsOfURL_error(url?).ok()
            }

            pub fn initWithContentsOfURL_error(&self, url: &NSURL) -> Result<Retained<Self>> {
                let data =
                    NSData::alloc().initWithContentsOfURL_options_error(url, Default::default())?;
                self.init_with_list(data.as_bytes())
            }

            pub fn writeToFile_atomically(
                &self,
                path: Option<&NSString>,
                atomically: bool,
            ) -> bool {
                write(self, path.map(NSString::to_path), atomically).is_ok()
            }

            pub fn writeToURL_atomically(&self, url: Option<&NSURL>, atomically: bool) -> bool {
                write(self, url.and_then(NSURL::to_path), atomically).is_ok()
            }

            pub fn writeToURL_error(&self, url: &NSURL) -> Result<()> {
                write(self, url.to_path(), true)
            }
        }

        impl $class {
            fn init_with_list(&self, bytes: &[u8]) -> Result<Retained<Self>> {
                let list = read::<Self>(bytes, self.isKindOfClass($mutable::CLASS))?;
                Ok(self.$init(Some(&list)))
            }
        }
    };
}

file_methods!(
    NSArray,
    NSMutableArray,
    initWithArray,
    arrayWithContentsOfFile,
    arrayWithContentsOfURL,
    arrayWithContentsOfURL_error
);
file_methods!(
    NSDictionary,
    NSMutableDictionary,
    initWithDictionary,
    dictionaryWithContentsOfFile,
    dictionaryWithContentsOfURL,
    dictionaryWithContentsOfURL_error
);

#[methods]
impl NSString {
    pub fn propertyList(&self) -> Id {
        let document = plist::read_decoded(self.text().trim_start_matches('\u{feff}'));
        let list = document.and_then(|document| {
            ObjectMaker::root(
                &document,
                NSPropertyListMutabilityOptions::MUTABLE_CONTAINERS,
            )
        });
        list.unwrap_or_else(|reason| raise!(NSParseErrorException, "{reason}"))
    }

    pub fn propertyListFromStringsFileFormat(&self) -> Option<Retained<NSDictionary>> {
        let list = self.propertyList();
        if !list.isKindOfClass(NSDictionary::CLASS) {
            raise!(
                NSParseErrorException,
                "The text is not in the format of a strings file"
            );
        }
        Some(list.cast())
    }
}
