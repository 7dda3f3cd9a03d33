//! What `printf` and `wprintf` differ in.

use std::borrow::Cow;

use crate::prelude::*;
use crate::wchar::{self, Wide};

/// A unit of output: a byte, or a wide character.
pub trait Unit: Copy + From<u8> + Into<u32> {
    /// At most `limit` units of a multibyte string.
    fn narrow(text: &Ptr<u8>, limit: usize) -> Result<Cow<'_, [Self]>>;
    /// At most `limit` units of a wide string, in whole characters.
    fn wide(text: &Ptr<Wide>, limit: usize) -> Result<Cow<'_, [Self]>>;
    fn widen(bytes: &[u8]) -> Cow<'_, [Self]>;
}

impl Unit for u8 {
    fn narrow(text: &Ptr<u8>, limit: usize) -> Result<Cow<'_, [u8]>> {
        Ok(text.slice(linked!(strnlen(*text, limit) -> usize)).into())
    }

    fn wide(text: &Ptr<Wide>, limit: usize) -> Result<Cow<'_, [u8]>> {
        wchar::encode(text.until(limit, |unit| unit == 0), limit).map(Cow::Owned)
    }

    fn widen(bytes: &[u8]) -> Cow<'_, [u8]> {
        bytes.into()
    }
}

impl Unit for Wide {
    fn narrow(text: &Ptr<u8>, limit: usize) -> Result<Cow<'_, [Wide]>> {
        wchar::decode(*text, limit).map(Cow::Owned)
    }

    fn wide(text: &Ptr<Wide>, limit: usize) -> Result<Cow<'_, [Wide]>> {
        Ok(text.until(limit, |unit| unit == 0).into())
    }

    fn widen(bytes: &[u8]) -> Cow<'_, [Wide]> {
        bytes.iter().map(|&byte| Wide::from(byte)).collect()
    }
}
