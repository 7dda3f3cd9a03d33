//! NSPropertyListSerialization. It has no state.

mod files;
mod reading;
mod writing;

use objrun_formats::plist::{self, Document};
pub(super) use reading::ObjectMaker;
use writing::DocumentMaker;

use super::streams::write_stream;
use crate::prelude::*;

enumeration! {
    pub struct NSPropertyListFormat: usize {
        const OPEN_STEP = 1;
        const XML = 100;
        const BINARY = 200;
    }
}

options! {
    pub struct NSPropertyListMutabilityOptions: usize {
        const IMMUTABLE = 0;
        const MUTABLE_CONTAINERS = 1;
        const MUTABLE_CONTAINERS_AND_LEAVES = 2;
    }
}

/// Reads a list in any format.
pub fn read_property_list(
    bytes: &[u8],
    mutability: NSPropertyListMutabilityOptions,
) -> Result<(Id, NSPropertyListFormat)> {
    let corrupt = |reason| debug_error(NSPropertyListReadCorruptError, reason);
    let (document, format) = plist::read(bytes).map_err(corrupt)?;
    let format = match format {
        plist::Format::OpenStep => NSPropertyListFormat::OPEN_STEP,
        plist::Format::Xml => NSPropertyListFormat::XML,
        plist::Format::Binary => NSPropertyListFormat::BINARY,
    };
    Ok((
        ObjectMaker::root(&document, mutability).map_err(corrupt)?,
        format,
    ))
}

pub fn write_property_list(
    list: Option<&AnyObject>,
    format: NSPropertyListFormat,
) -> Result<Vec<u8>> {
    let bytes = DocumentMaker::whole(list, format)
        .map_err(|reason| format!("Property list invalid for format: {} ({reason})", format.0))
        .and_then(|document| write_document(&document, format));
    bytes.map_err(|reason| debug_error(NSPropertyListWriteStreamError, reason))
}

/// `None` if it is not a property list.
pub fn copy_property_list(
    list: &AnyObject,
    mutability: NSPropertyListMutabilityOptions,
) -> Option<Id> {
    let document = DocumentMaker::whole(Some(list), NSPropertyListFormat::BINARY).ok()?;
    ObjectMaker::root(&document, mutability).ok()
}

pub(super) fn write_document(
    document: &Document,
    format: NSPropertyListFormat,
) -> plist::Result<Vec<u8>> {
    match format {
        NSPropertyListFormat::XML => plist::write_xml(document).map(String::into_bytes),
        NSPropertyListFormat::BINARY => Ok(plist::write_binary(document)),
        NSPropertyListFormat::OPEN_STEP => Err(
            "Property list format kCFPropertyListOpenStepFormat not supported for writing".into(),
        ),
        NSPropertyListFormat(other) => Err(format!("Unknown format option: {other}")),
    }
}

/// Why a list could not be read or written, for the older interfaces that give a string.
pub(crate) fn reason_of(error: &NSError) -> Retained<NSString> {
    let reason = error
        .userInfo()
        .and_then(|info| info.objectForKey(Some(&NSDebugDescriptionErrorKey)));
    reason.map_or_else(|| error.localizedDescription(), Retained::cast)
}

#[class(NSObject)]
pub struct NSPropertyListSerialization;

#[methods]
impl NSPropertyListSerialization {
    pub fn propertyList_isValidForFormat(
        list: Option<&AnyObject>,
        format: NSPropertyListFormat,
    ) -> bool {
        DocumentMaker::whole(list, format).is_ok()
    }

    pub fn dataWithPropertyList_format_options_error(
        list: Option<&AnyObject>,
        format: NSPropertyListFormat,
        _options: usize,
    ) -> Result<Retained<NSData>> {
        write_property_list(list, format).map(NSData::from_vec)
    }

    pub fn writePropertyList_toStream_format_options_error(
        list: Option<&AnyObject>,
        stream: &NSOutputStream,
        format: NSPropertyListFormat,
        _options: usize,
    ) -> Result<isize> {
        write_stream(stream, &write_property_list(list, format)?)
    }

    pub fn propertyListWithData_options_format_error(
        data: Option<&NSData>,
        mutability: NSPropertyListMutabilityOptions,
        format: Out<NSPropertyListFormat>,
    ) -> Result<Id> {
        let Some(data) = data else {
            raise!(NSInvalidArgumentException, "data parameter is nil");
        };
        let (list, found) = read_property_list(data.as_bytes(), mutability)?;
        format.set(found);
        Ok(list)
    }

    fn propertyListWithStream_options_format_error(
        stream: &NSInputStream,
        mutability: NSPropertyListMutabilityOptions,
        format: Out<NSPropertyListFormat>,
    ) -> Result<Id> {
        let data = NSData::from_vec(read_stream(stream, usize::MAX)?);
        Self::propertyListWithData_options_format_error(Some(&data), mutability, format)
    }

    /// The caller owns the description, here and below.
    fn dataFromPropertyList_format_errorDescription(
        list: Option<&AnyObject>,
        format: NSPropertyListFormat,
        description: Out<Option<Retained<NSString>>>,
    ) -> Option<Retained<NSData>> {
        described(
            write_property_list(list, format).map(NSData::from_vec),
            description,
        )
    }

    fn propertyListFromData_mutabilityOption_format_errorDescription(
        data: Option<&NSData>,
        mutability: NSPropertyListMutabilityOptions,
        format: Out<NSPropertyListFormat>,
        description: Out<Option<Retained<NSString>>>,
    ) -> Option<Id> {
        let list = read_property_list(data.map_or(&[], NSData::as_bytes), mutability);
        let (list, found) = described(list, description)?;
        format.set(found);
        Some(list)
    }
}

/// Gives the caller a reason that it owns, or nil.
pub(crate) fn described<T>(
    result: Result<T>,
    description: Out<Option<Retained<NSString>>>,
) -> Option<T> {
    description.give(result.as_ref().err().map(|error| reason_of(error)));
    result.ok()
}

/// An object's number, as it appears when a keyed archive is read as a property list.
#[class(NSObject, NSCopying, name = "_NSKeyedArchiverUID")]
struct Uid {
    value: u32,
}

#[methods]
impl Uid {
    fn description(&self) -> Retained<NSString> {
        string!(
            "<CFKeyedArchiverUID {self:p}>{{value = {}}}",
            self.ivars().value
        )
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast::<Self>))
            .is_some_and(|other| other.ivars().value == self.ivars().value)
    }

    fn hash(&self) -> usize {
        self.ivars().value as usize
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }
}
