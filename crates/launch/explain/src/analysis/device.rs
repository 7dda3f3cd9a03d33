//! The Apple device that a launch is planned for: which files it would have, and accept.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};

use objrun_image::{Arch, Image, macho};
use objrun_plan::{File, Host, MissingLibrary, Refusal, SystemLibrary, is_system_path};

use crate::input::{Case, Input, has_extension};
use crate::limits;

const SWIFT_FOLDER: &str = "/usr/lib/swift";

#[derive(Clone, Copy)]
pub struct Device<'a> {
    input: &'a Input,
    /// Bytes in the paths that were asked for, by all of the input's processes.
    searched: &'a Cell<usize>,
    arch: Arch,
    kind: Option<Kind>,
}

/// Code for one of these does not load on another, though all may be arm64.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Mac,
    Phone,
    Simulator,
}

fn platform(image: &Image) -> Option<(&'static str, Kind)> {
    Some(match image.platform?.id {
        macho::PLATFORM_MACOS => ("macOS", Kind::Mac),
        macho::PLATFORM_MACCATALYST => ("Mac Catalyst", Kind::Mac),
        macho::PLATFORM_IOS => ("iOS", Kind::Phone),
        macho::PLATFORM_TVOS => ("tvOS", Kind::Phone),
        macho::PLATFORM_WATCHOS => ("watchOS", Kind::Phone),
        macho::PLATFORM_VISIONOS => ("visionOS", Kind::Phone),
        macho::PLATFORM_IOSSIMULATOR => ("iOS Simulator", Kind::Simulator),
        macho::PLATFORM_TVOSSIMULATOR => ("tvOS Simulator", Kind::Simulator),
        macho::PLATFORM_WATCHOSSIMULATOR => ("watchOS Simulator", Kind::Simulator),
        macho::PLATFORM_VISIONOSSIMULATOR => ("visionOS Simulator", Kind::Simulator),
        _ => return None,
    })
}

pub fn platform_name(image: &Image) -> Option<&'static str> {
    platform(image).map(|(name, _)| name)
}

/// One of Swift's own libraries. An app carries copies for systems too old to have them.
pub fn is_swift_runtime(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("libswift") && !name.contains("XCTest")
}

impl<'a> Device<'a> {
    pub fn running(program: &Image, input: &'a Input, searched: &'a Cell<usize>) -> Self {
        Self {
            input,
            searched,
            arch: program.arch,
            kind: platform(program).map(|(_, kind)| kind),
        }
    }

    /// Refuses to go on once searching has passed its limit, or one plan's.
    pub fn check_effort(&self, missing: &[MissingLibrary]) -> crate::error::Result<()> {
        let mut refusals = missing.iter().flat_map(|library| &library.tried);
        let cause = if refusals.any(|(_, why)| *why == Refusal::TooMany) {
            Refusal::TooMany.to_string()
        } else if self.searched.get() > limits::SEARCHED_BYTES {
            format!(
                "its libraries are sought in over {} MiB of paths",
                limits::SEARCHED_BYTES >> 20
            )
        } else {
            return Ok(());
        };
        Err(self.input.source.error(&self.input.main, cause))
    }

    fn find(&self, path: &Path) -> Option<PathBuf> {
        let Input { base, source, .. } = self.input;
        let case = match self.kind {
            Some(Kind::Phone | Kind::Simulator) => Case::Exact,
            Some(Kind::Mac) | None => Case::Ignored,
        };
        let (path, _) = if path.is_absolute() {
            source.tree.file(path, case)?
        } else if self.input.is_bundle {
            return None;
        } else {
            // Such a tool is run from here, or else from its own folder.
            let here = std::path::absolute(path).ok()?;
            (source.tree.file(&here, case)).or_else(|| source.tree.file(&base.join(path), case))?
        };
        // Nothing of this machine's reaches a phone but the app, nor stands in for a system library.
        let is_sealed = self.kind == Some(Kind::Phone) && has_extension(base.as_os_str(), "app");
        (path.starts_with(base) || !is_sealed && !is_system_path(&path)).then_some(path)
    }
}

impl Host for Device<'_> {
    fn open(&self, path: &Path) -> io::Result<File> {
        self.searched
            .update(|bytes| bytes + path.as_os_str().len().max(64));
        let path = self.find(path).ok_or(io::ErrorKind::NotFound)?;
        let bytes = self.input.source.read(&path).map_err(io::Error::other)?;
        if let Some((name, kind)) = Image::parse(&bytes, self.arch)
            .ok()
            .as_ref()
            .and_then(platform)
            && self.kind.is_some_and(|own| own != kind && own != Kind::Mac)
        {
            return Err(io::Error::other(format!(
                "built for another platform: {name}"
            )));
        }
        Ok(File {
            path,
            bytes,
            stamp: None,
        })
    }

    fn system_library(&self, path: &Path) -> Option<io::Result<SystemLibrary>> {
        (path.starts_with(SWIFT_FOLDER) && is_swift_runtime(path))
            .then(|| Ok(SystemLibrary::BuiltIn(Path::new(SWIFT_FOLDER))))
    }
}
