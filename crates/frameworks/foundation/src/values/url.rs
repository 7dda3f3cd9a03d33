//! NSURL.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::prelude::*;

#[class(NSObject)]
pub struct NSURL {
    text: String,
}

impl NSURL {
    /// A file URL, which ends in a slash if a folder is there.
    pub fn from_path(path: &Path) -> Retained<Self> {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.');
        let text = format!(
            "file://{}",
            percent_encode(path.as_os_str().as_bytes(), ESCAPED)
        );
        Self::with(NSURLIvars { text })
    }

    /// The absolute path of a file URL.
    pub fn to_path(&self) -> Option<PathBuf> {
        let path = self.ivars().text.strip_prefix("file://")?;
        Some(OsString::from_vec(percent_decode_str(path).collect()).into())
    }
}

#[methods]
impl NSURL {
    pub fn URLWithString(string: Option<&NSString>) -> Option<Retained<Self>> {
        Some(Self::with(NSURLIvars {
            text: string?.to_string(),
        }))
    }

    pub fn fileURLWithPath(path: &NSString) -> Option<Retained<Self>> {
        Some(Self::from_path(path.to_string().as_ref()))
    }

    pub fn absoluteString(&self) -> Option<Retained<NSString>> {
        Some(NSString::of(&self.ivars().text))
    }

    pub fn path(&self) -> Option<Retained<NSString>> {
        Some(NSString::of(&self.to_path()?.to_string_lossy()))
    }

    pub fn isFileURL(&self) -> bool {
        self.to_path().is_some()
    }
}
