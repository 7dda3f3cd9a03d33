//! The C values that sequential coding passes by their type encoding and address.

use std::ffi::{CStr, CString, c_char, c_void};

use objrun_arch::encoding;
use objrun_arch::types::{Abi, Kind, Type};

use super::substitution::class_named;
use crate::prelude::*;

pub(super) struct CType<'a> {
    /// With no qualifiers, and nothing after it.
    pub text: &'a [u8],
    layout: Type,
}

pub(super) enum Shape<'a> {
    /// `Number::read` and `Number::write` take its encoding.
    Number,
    Object,
    Named(Named),
    Array(usize, CType<'a>),
    /// Each member and its offset.
    Structure(Vec<(usize, CType<'a>)>),
}

/// A pointer that is archived as text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Named {
    Class,
    Selector,
    CString,
}

impl<'a> CType<'a> {
    /// The first type in the text.
    pub fn of(text: &'a [u8]) -> Self {
        let text = encoding::split_type(encoding::bare(text)).0;
        let layout = encoding::parse(text, Abi::Darwin).unwrap_or_else(|| refuse(text));
        Self { text, layout }
    }

    pub fn split(types: &CStr) -> impl Iterator<Item = CString> {
        encoding::signature_types(types.to_bytes()).filter_map(|text| CString::new(text).ok())
    }

    pub fn size(&self) -> usize {
        self.layout.size
    }

    pub fn check_size(&self, size: usize) {
        if size != self.size() {
            let (text, own) = (self.text.escape_ascii(), self.size());
            raise!(
                NSInvalidArgumentException,
                "*** a value of type '{text}' has {own} bytes, not {size}"
            );
        }
    }

    /// It raises for a type that no archive holds: a pointer, a union or a bit-field.
    pub fn shape(&self) -> Shape<'a> {
        match (self.text, &self.layout.kind) {
            ([letter], _) if b"BcCsSiIlLqQfd".contains(letter) => Shape::Number,
            ([b'@', ..], _) => Shape::Object,
            (b"#", _) => Shape::Named(Named::Class),
            (b":", _) => Shape::Named(Named::Selector),
            (b"*", _) => Shape::Named(Named::CString),
            ([b'[', rest @ ..], Kind::Array(element)) => Shape::Array(
                self.size().checked_div(element.size).unwrap_or(0),
                Self::of(encoding::skip_offset(rest)),
            ),
            ([b'{', ..], Kind::Record(members)) => {
                let first = encoding::open_record(self.text).map(|(_, text)| text);
                let texts = std::iter::successors(first, |text| Some(encoding::skip(text)));
                Shape::Structure(
                    members
                        .iter()
                        .zip(texts)
                        .map(|(member, text)| (member.bit_offset / 8, Self::of(text)))
                        .collect(),
                )
            }
            _ => refuse(self.text),
        }
    }
}

fn refuse(text: &[u8]) -> ! {
    raise!(
        NSInvalidArgumentException,
        "*** a value of type '{}' cannot be archived",
        text.escape_ascii()
    )
}

impl Named {
    /// # Safety
    /// A value of this kind is there, and outlasts the result.
    pub unsafe fn read<'a>(self, place: *const c_void) -> Option<&'a CStr> {
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Class => place
                    .cast::<Option<Class>>()
                    .read_unaligned()
                    .map(Class::name),
                Self::Selector => place.cast::<Option<Sel>>().read_unaligned().map(Sel::name),
                Self::CString => place
                    .cast::<*const c_char>()
                    .read_unaligned()
                    .as_ref()
                    .map(|start| CStr::from_ptr(start)),
            }
        }
    }

    /// A C string lasts as long as the current pool.
    ///
    /// # Safety
    /// There is room for a pointer.
    pub unsafe fn write(self, name: Option<&[u8]>, place: *mut c_void) {
        let name = name.and_then(|name| CString::new(name).ok());
        // SAFETY: the caller's promise.
        unsafe {
            match self {
                Self::Class => place
                    .cast::<Option<Class>>()
                    .write_unaligned(name.and_then(|name| class_named(name.to_str().ok()?))),
                Self::Selector => place
                    .cast::<Option<Sel>>()
                    .write_unaligned(name.map(|name| Sel::named(&name))),
                Self::CString => {
                    let text = name.map(|name| {
                        NSData::from_vec(name.into_bytes_with_nul())
                            .autorelease()
                            .bytes()
                    });
                    place
                        .cast::<*const c_void>()
                        .write_unaligned(text.unwrap_or(std::ptr::null()));
                }
            }
        }
    }
}

/// # Safety
/// An `id` is there, and outlasts the result.
pub(super) unsafe fn read_object<'a>(place: *const c_void) -> Option<&'a AnyObject> {
    // SAFETY: the caller's promise.
    unsafe { place.cast::<Option<&AnyObject>>().read_unaligned() }
}

/// The receiver owns the object.
///
/// # Safety
/// There is room for a pointer.
pub(super) unsafe fn write_object(object: Option<Id>, place: *mut c_void) {
    // SAFETY: the caller's promise.
    unsafe { place.cast::<Option<Id>>().write_unaligned(object) }
}

pub(super) fn next_address(arguments: &mut VaList) -> *mut c_void {
    std::ptr::with_exposed_provenance_mut(arguments.word() as usize)
}

/// Bytes for a caller, which last as long as the current pool.
pub(super) fn lend_bytes(bytes: Vec<u8>, length: Out<usize>) -> *mut c_void {
    length.set(bytes.len());
    NSData::from_vec(bytes)
        .autorelease()
        .as_bytes()
        .as_ptr()
        .cast_mut()
        .cast()
}
