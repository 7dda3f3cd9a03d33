//! Describing declared properties, and adding them.

use std::ffi::{CString, c_char, c_uint};

use crate::class::Class;
use crate::metadata::Property;
use crate::support::ffi::{Out, Text, malloc_list, malloc_text, zeroed};
use crate::{encoding, state};

pub(super) type PropertyRef = Option<&'static Property>;

/// `objc_property_attribute_t`.
#[repr(C)]
pub struct Attribute {
    name: Option<Text>,
    value: Option<Text>,
}

/// A property made from a caller's description.
///
/// # Safety
/// `attributes` is null, or has `count` entries.
pub(super) unsafe fn describe(name: Text, attributes: *const Attribute, count: c_uint) -> Property {
    // SAFETY: the caller's promise.
    let attributes = unsafe { std::ptr::slice_from_raw_parts(attributes, count as usize).as_ref() }
        .unwrap_or_default();
    let pairs = attributes
        .iter()
        .filter_map(|each| Some((each.name?.bytes(), each.value?.bytes())));
    let joined =
        CString::new(encoding::join_attributes(pairs)).expect("C strings have no NUL inside");
    Property::new(name.interned(), Text::intern(&joined))
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getProperty(
    class: Option<Class>,
    name: Option<Text>,
) -> PropertyRef {
    let (class, name, runtime) = (class?.checked(), name?, state::lock());
    class
        .lineage()
        .flat_map(|class| class.properties(&runtime))
        .find(|property| property.name == name)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_copyPropertyList(
    class: Option<Class>,
    count: Out<c_uint>,
) -> *mut &'static Property {
    let (class, runtime) = (class.map(Class::checked), state::lock());
    malloc_list(
        class
            .into_iter()
            .flat_map(|class| class.properties(&runtime)),
        count,
    )
}

/// # Safety
/// `attributes` is null, or has `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_addProperty(
    class: Option<Class>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
) -> bool {
    let Some((class, name)) = class
        .zip(name)
        .filter(|_| class_getProperty(class, name).is_none())
    else {
        return false;
    };
    // SAFETY: the caller's promise.
    let property = unsafe { describe(name, attributes, count) };
    class.added_mut(&mut state::lock()).add_property(property);
    true
}

/// Whoever holds the old property sees the new attributes, so it is changed where it is.
///
/// # Safety
/// `attributes` is null, or has `count` entries.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_replaceProperty(
    class: Option<Class>,
    name: Option<Text>,
    attributes: *const Attribute,
    count: c_uint,
) {
    // SAFETY: the caller's promise.
    unsafe {
        let Some(old) = class_getProperty(class, name) else {
            class_addProperty(class, name, attributes, count);
            return;
        };
        let new = describe(old.name, attributes, count).attributes;
        crate::image::patch(&state::lock().images, std::slice::from_ref(old), || {
            old.attributes.set(new.get())
        });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn property_getName(property: PropertyRef) -> Option<Text> {
    Some(property?.name)
}

#[unsafe(no_mangle)]
pub extern "C" fn property_getAttributes(property: PropertyRef) -> Option<Text> {
    property?.attributes.get()
}

fn attributes(property: PropertyRef) -> impl Iterator<Item = (&'static [u8], &'static [u8])> {
    encoding::attributes(property_getAttributes(property).map_or(b"", Text::bytes))
}

#[unsafe(no_mangle)]
pub extern "C" fn property_copyAttributeValue(
    property: PropertyRef,
    name: Option<Text>,
) -> *mut c_char {
    let found = attributes(property).find(|&(each, _)| Some(each) == name.map(Text::bytes));
    found.map_or(std::ptr::null_mut(), |(_, value)| malloc_text(value))
}

/// The strings follow the array in the same block, so that one `free` releases it all.
#[unsafe(no_mangle)]
pub extern "C" fn property_copyAttributeList(
    property: PropertyRef,
    count: Out<c_uint>,
) -> *mut Attribute {
    let strings: Vec<_> = attributes(property).flat_map(<[_; 2]>::from).collect();
    count.write((strings.len() / 2) as c_uint);
    if strings.is_empty() {
        return std::ptr::null_mut();
    }
    let array_size = (strings.len() + 2) * size_of::<Text>();
    let block =
        zeroed(array_size + strings.iter().map(|text| text.len() + 1).sum::<usize>()).as_ptr();
    let mut next = block.wrapping_add(array_size);
    for (index, text) in strings.into_iter().enumerate() {
        // SAFETY: the block was sized for these pointers, and these strings with their terminators.
        unsafe {
            block.cast::<*const u8>().add(index).write(next);
            next.copy_from_nonoverlapping(text.as_ptr(), text.len());
            next = next.add(text.len() + 1);
        }
    }
    block.cast()
}
