//! CFPropertyList.

use super::base::{CFAllocator, CFIndex};
use crate::prelude::*;

type Mutability = NSPropertyListMutabilityOptions;
type Description<'a> = Out<'a, Option<Retained<NSString>>>;

#[function]
fn CFPropertyListIsValid(list: Option<&AnyObject>, format: NSPropertyListFormat) -> bool {
    NSPropertyListSerialization::propertyList_isValidForFormat(list, format)
}

#[function]
fn CFPropertyListCreateDeepCopy(
    _: Option<&CFAllocator>,
    list: Option<&AnyObject>,
    mutability: Mutability,
) -> Option<Id> {
    copy_property_list(list?, mutability)
}

#[function]
fn CFPropertyListCreateWithData(
    _: Option<&CFAllocator>,
    data: Option<&NSData>,
    mutability: Mutability,
    format: Out<NSPropertyListFormat>,
) -> Result<Id> {
    let (list, found) = read_property_list(data.map_or(&[], NSData::as_bytes), mutability)?;
    format.set(found);
    Ok(list)
}

/// A length of zero means all of it.
#[function]
fn CFPropertyListCreateWithStream(
    allocator: Option<&CFAllocator>,
    stream: &NSInputStream,
    length: CFIndex,
    mutability: Mutability,
    format: Out<NSPropertyListFormat>,
) -> Result<Id> {
    let bytes = read_stream(
        stream,
        if length > 0 {
            length as usize
        } else {
            usize::MAX
        },
    )?;
    CFPropertyListCreateWithData(
        allocator,
        Some(&NSData::from_vec(bytes)),
        mutability,
        format,
    )
}

#[function]
fn CFPropertyListCreateData(
    _: Option<&CFAllocator>,
    list: Option<&AnyObject>,
    format: NSPropertyListFormat,
    _options: usize,
) -> Result<Retained<NSData>> {
    write_property_list(list, format).map(|bytes| NSData::from_vec(bytes).bridged())
}

#[function]
fn CFPropertyListWrite(
    list: Option<&AnyObject>,
    stream: &NSOutputStream,
    format: NSPropertyListFormat,
    options: usize,
) -> Result<CFIndex> {
    NSPropertyListSerialization::writePropertyList_toStream_format_options_error(
        list, stream, format, options,
    )
}

#[function]
fn CFPropertyListCreateFromXMLData(
    allocator: Option<&CFAllocator>,
    data: Option<&NSData>,
    mutability: Mutability,
    description: Description,
) -> Option<Id> {
    described(
        CFPropertyListCreateWithData(allocator, data, mutability, Out::NONE),
        description,
    )
}

#[function]
fn CFPropertyListCreateXMLData(
    allocator: Option<&CFAllocator>,
    list: Option<&AnyObject>,
) -> Option<Retained<NSData>> {
    CFPropertyListCreateData(allocator, list, NSPropertyListFormat::XML, 0).ok()
}

#[function]
fn CFPropertyListCreateFromStream(
    allocator: Option<&CFAllocator>,
    stream: &NSInputStream,
    length: CFIndex,
    mutability: Mutability,
    format: Out<NSPropertyListFormat>,
    description: Description,
) -> Option<Id> {
    described(
        CFPropertyListCreateWithStream(allocator, stream, length, mutability, format),
        description,
    )
}

#[function]
fn CFPropertyListWriteToStream(
    list: Option<&AnyObject>,
    stream: &NSOutputStream,
    format: NSPropertyListFormat,
    description: Description,
) -> CFIndex {
    described(CFPropertyListWrite(list, stream, format, 0), description).unwrap_or(0)
}
