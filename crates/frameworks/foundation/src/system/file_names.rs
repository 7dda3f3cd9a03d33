//! Between strings and the names of files.
//!
//! A name is passed on as it is spelled, since Linux tells composed letters from decomposed ones. A
//! byte that is not UTF-8 becomes a lone low surrogate, so that every name that is listed can be used.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use crate::prelude::*;

const ESCAPE: u16 = 0xdc00;

impl NSString {
    pub fn from_path(path: &Path) -> Retained<Self> {
        if let Some(text) = path.to_str() {
            return Self::of(text);
        }
        let mut units = Vec::new();
        for chunk in path.as_os_str().as_bytes().utf8_chunks() {
            units.extend(chunk.valid().encode_utf16());
            units.extend(chunk.invalid().iter().map(|&byte| ESCAPE | u16::from(byte)));
        }
        Self::from_utf16(&units)
    }

    pub fn to_path(&self) -> PathBuf {
        let text = self.text();
        if text.is_ascii() || !text.contains(char::REPLACEMENT_CHARACTER) {
            return text.into_owned().into();
        }
        let mut bytes = Vec::with_capacity(text.len());
        for decoded in char::decode_utf16(self.utf16().iter().copied()) {
            match decoded.map_err(|error| error.unpaired_surrogate()) {
                Err(escaped @ 0xdc80..=0xdcff) => bytes.push(escaped as u8),
                other => {
                    let character = other.unwrap_or(char::REPLACEMENT_CHARACTER);
                    bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
                }
            }
        }
        OsString::from_vec(bytes).into()
    }
}
