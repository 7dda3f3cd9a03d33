//! A bundle's `Info.plist`, XML or binary.

use std::io::Cursor;

use plist::stream::{Event, OwnedEvent, Reader};
use serde::Deserialize;

use crate::limits;

#[derive(Default, Deserialize)]
pub struct Info {
    #[serde(rename = "CFBundleExecutable")]
    pub executable: Option<String>,
    /// Only an XCFramework has these.
    #[serde(rename = "AvailableLibraries")]
    pub libraries: Option<Vec<XcframeworkEntry>>,
}

/// One platform's build in an XCFramework.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct XcframeworkEntry {
    pub library_identifier: String,
    pub library_path: String,
    pub supported_architectures: Vec<String>,
    pub supported_platform: String,
    pub supported_platform_variant: Option<String>,
}

impl XcframeworkEntry {
    pub fn supports(&self, arch: &str) -> bool {
        self.supported_architectures.iter().any(|name| name == arch)
    }

    /// Such as `macos` or `ios-simulator`.
    pub fn platform(&self) -> String {
        match &self.supported_platform_variant {
            Some(variant) => format!("{}-{variant}", self.supported_platform),
            None => self.supported_platform.clone(),
        }
    }
}

impl Info {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error: plist::Error| match error.is_eof() || error.is_io() {
            true => "damaged property list: it is cut short".to_owned(),
            false => format!("damaged property list: {error}"),
        };
        // In the binary form one object can appear many times, so a small file can expand vastly.
        let mut expanded = 0;
        let events = Reader::new(Cursor::new(bytes)).take_while(|event| {
            expanded += event.as_ref().map_or(0, weight);
            expanded <= limits::PLIST_BYTES
        });
        let info = Self::deserialize(&mut plist::Deserializer::new(events));
        if expanded > limits::PLIST_BYTES {
            return Err(too_large());
        }
        info.map_err(damaged)
    }
}

pub fn too_large() -> String {
    format!(
        "a property list may not exceed {} MiB",
        limits::PLIST_BYTES >> 20
    )
}

/// About the bytes that an event stands for. A collection's references are read as it starts.
fn weight(event: &OwnedEvent) -> u64 {
    8 + match event {
        Event::String(text) => text.len() as u64,
        Event::Data(data) => data.len() as u64,
        Event::StartArray(count) | Event::StartDictionary(count) => count.unwrap_or(0),
        _ => 0,
    }
}
