//! Between a string of any class and Rust.

use std::borrow::Cow;
use std::io::Write;
use std::sync::Arc;

use crate::prelude::*;
use crate::text::immutable_string::{ImmutableString, NoCopyString};
use crate::text::mutable_string::GrowingString;
use crate::text::tagged_string::{ShortText, TaggedString};

/// A string's characters at one moment. They may be kept across any message: a mutable string that
/// is changed meanwhile moves to a copy.
pub struct StringContents<'a>(Source<'a>);

enum Source<'a> {
    InPlace(Units<'a>),
    Tagged(ShortText),
    Shared(Arc<UnitBuffer>),
}

impl StringContents<'_> {
    #[inline]
    pub fn units(&self) -> Units<'_> {
        match &self.0 {
            Source::InPlace(units) => *units,
            Source::Tagged(text) => Units::Ascii(text.as_str()),
            Source::Shared(buffer) => buffer.units(),
        }
    }
}

impl NSString {
    #[inline]
    pub fn of(text: &str) -> Retained<Self> {
        match text.is_ascii() {
            true => Self::from_units(Units::Ascii(text)),
            false => Self::from_utf16(&utf16_of(text)),
        }
    }

    pub fn from_utf16(units: &[u16]) -> Retained<Self> {
        Self::from_units(Units::Wide(units))
    }

    pub fn from_units(units: Units) -> Retained<Self> {
        units.narrowed(|units| {
            let short = match units {
                Units::Ascii("") => Some(ns!("").retained()),
                Units::Ascii(text) => TaggedString::pack(text),
                Units::Wide(_) => None,
            };
            short.unwrap_or_else(|| ImmutableString::holding(units).cast())
        })
    }

    /// Has `fill` write a string where it is to stay.
    ///
    /// # Safety
    /// It writes only ASCII.
    #[inline]
    pub(crate) unsafe fn filled(length: usize, fill: impl FnOnce(&mut [u8])) -> Retained<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            match [0; TaggedString::CAPACITY].get_mut(..length) {
                Some(short) => {
                    fill(short);
                    Self::from_units(Units::Ascii(str::from_utf8_unchecked(short)))
                }
                None => ImmutableString::filled(length, false, fill).cast(),
            }
        }
    }

    pub fn joining(parts: &[Units]) -> Retained<Self> {
        let length = parts.iter().map(|part| part.len()).sum();
        if parts.iter().all(|part| matches!(part, Units::Ascii(_))) {
            let fill = |mut room: &mut [u8]| {
                parts
                    .iter()
                    .for_each(|part| _ = room.write(part.as_bytes()))
            };
            // SAFETY: they are all ASCII.
            return unsafe { Self::filled(length, fill) };
        }
        let mut buffer = UnitBuffer::with_capacity(length);
        parts.iter().for_each(|&part| buffer.push_units(part));
        buffer.to_ns_string()
    }

    /// As UTF-8, with U+FFFD for a lone surrogate.
    pub fn text(&self) -> Cow<'_, str> {
        match self.in_place() {
            Some(units) => units.to_text(),
            None => self.with_text(str::to_owned).into(),
        }
    }

    /// Lends what [`NSString::text`] gives, with no allocation for any ASCII string.
    #[inline]
    pub fn with_text<R>(&self, body: impl FnOnce(&str) -> R) -> R {
        body(&self.contents().units().to_text())
    }

    pub fn utf16(&self) -> Cow<'_, [u16]> {
        match self.in_place() {
            Some(units) => units.to_utf16(),
            None => self.contents().units().to_utf16().into_owned().into(),
        }
    }

    /// Its characters. Only a program's subclass is sent any message.
    #[inline]
    pub fn contents(&self) -> StringContents<'_> {
        (self.own_contents()).unwrap_or_else(|| self.fetch(0..self.length()))
    }

    /// Some of its characters, at a cost that the others do not add to.
    #[inline]
    pub fn with_range<R>(&self, method: &str, range: NSRange, body: impl FnOnce(Units) -> R) -> R {
        match self.own_contents() {
            Some(contents) => {
                let units = contents.units();
                body(units.slice(self.checked(method, range, units.len())))
            }
            None => body(
                self.fetch(self.checked(method, range, self.length()))
                    .units(),
            ),
        }
    }

    /// The characters that an immutable string keeps for its whole life.
    #[inline]
    pub fn in_place(&self) -> Option<Units<'_>> {
        if self.is_tagged() {
            None
        } else if let Some(string) = self.exactly::<ImmutableString>() {
            Some(string.stored())
        } else if let Some(literal) = self.exactly::<Literal>() {
            literal.stored()
        } else {
            self.exactly().map(NoCopyString::stored)
        }
    }

    /// The characters of a string of one of Foundation's own classes.
    #[inline]
    pub fn own_contents(&self) -> Option<StringContents<'_>> {
        Some(StringContents(if self.is_tagged() {
            Source::Tagged(TaggedString::unpack(self)?)
        } else if let Some(units) = self.in_place() {
            Source::InPlace(units)
        } else {
            Source::Shared(self.exactly::<GrowingString>()?.share())
        }))
    }

    #[cold]
    pub(super) fn fetch(&self, range: std::ops::Range<usize>) -> StringContents<'_> {
        let mut units = vec![0; range.len()];
        // SAFETY: there is room for the range.
        unsafe { self.getCharacters_range(units.as_mut_ptr(), range.into()) };
        StringContents(Source::Shared(Arc::new(Units::Wide(&units).into())))
    }
}

impl UnitBuffer {
    #[inline]
    pub fn push_string(&mut self, string: &NSString) {
        self.push_units(string.contents().units());
    }

    #[inline]
    pub fn to_ns_string(&self) -> Retained<NSString> {
        NSString::from_units(self.units())
    }
}
