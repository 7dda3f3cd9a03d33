//! The layouts of Apple's bundles: where each keeps its property list and its executable.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::info::{self, Info, XcframeworkEntry};
use super::tree::{Case, Entry};
use super::{Choice, Input, Source, file_name};
use crate::error::Result;
use crate::limits;

/// A place for `Info.plist`, and the folder of the executable that it names.
const LAYOUTS: [(&str, &str); 5] = [
    ("Contents/Info.plist", "Contents/MacOS"),
    ("Versions/Current/Resources/Info.plist", "Versions/Current"),
    ("Versions/A/Resources/Info.plist", "Versions/A"),
    ("Resources/Info.plist", ""),
    ("Info.plist", ""),
];

/// Where an `.ipa` or an `.xcarchive` keeps its app, and where a plain zip has it.
const WRAPPERS: [&str; 3] = ["Payload", "Products/Applications", ""];

const EXTENSIONS: [&str; 8] = [
    "app",
    "appex",
    "bundle",
    "framework",
    "plugin",
    "xcframework",
    "xctest",
    "xpc",
];

/// Of an XCFramework's builds, those for devices come first, and then this order.
const PLATFORMS: [&str; 2] = ["ios", "macos"];

/// Finder's metadata and debug symbols, which hold no code.
pub fn is_litter(name: &OsStr) -> bool {
    name == "__MACOSX" || name.as_encoded_bytes().starts_with(b"._") || has_extension(name, "dSYM")
}

pub fn has_extension(name: &OsStr, wanted: &str) -> bool {
    (Path::new(name).extension()).is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_bundle_name(name: &OsStr) -> bool {
    !is_litter(name) && EXTENSIONS.iter().any(|wanted| has_extension(name, wanted))
}

/// Opens the bundle that `folder` is, or wraps.
pub fn open(source: Source, folder: &Path, choice: &Choice) -> Result<Input> {
    let base = source.unwrap(folder)?;
    let mut notes = Vec::new();
    let product = match source.info(&base)?.libraries {
        Some(libraries) => source.choose(&base, &libraries, choice, &mut notes)?,
        None => base.clone(),
    };
    let (main, images) = match source.tree.file(&product, Case::Exact) {
        Some((library, _)) => (library, Vec::new()),
        None => (source.executable(&product)?, source.images_in(&product)?),
    };
    Ok(Input {
        name: match base.parent() {
            Some(_) => file_name(&base),
            None => file_name(&main),
        },
        source,
        base,
        main,
        images,
        is_bundle: true,
        notes,
    })
}

impl Source {
    fn folder(&self, path: &Path) -> Option<PathBuf> {
        let (path, entry) = self.tree.resolve(path, Case::Ignored)?;
        matches!(entry, Entry::Folder).then_some(path)
    }

    fn unwrap(&self, folder: &Path) -> Result<PathBuf> {
        if folder.file_name().is_some_and(is_bundle_name) {
            return Ok(folder.to_owned());
        }
        let info = self.info(folder)?;
        if info.executable.is_some() || info.libraries.is_some() {
            return Ok(folder.to_owned());
        }
        // Compressing a folder puts it around whatever it held.
        let around = match &self.folders_in(folder)[..] {
            [only] => Some(only.clone()),
            _ => None,
        };
        for outer in [folder].into_iter().chain(around.as_deref()) {
            for wrapper in WRAPPERS
                .iter()
                .filter_map(|name| self.folder(&outer.join(name)))
            {
                let mut bundles = self.folders_in(&wrapper);
                bundles.retain(|path| path.file_name().is_some_and(is_bundle_name));
                match &bundles[..] {
                    [] => {}
                    [only] => return Ok(only.clone()),
                    [first, second, ..] => {
                        let (first, second) = (file_name(first), file_name(second));
                        let cause =
                            format!("it holds both {first} and {second}: give the path of one");
                        return Err(self.error(&wrapper, cause));
                    }
                }
            }
        }
        Err(self.error(
            folder,
            "it neither is nor holds an app, a framework or another bundle",
        ))
    }

    fn folders_in(&self, parent: &Path) -> Vec<PathBuf> {
        let names = self.tree.store.children(parent).into_iter();
        let mut folders: Vec<_> = (names.filter(|name| !is_litter(name)))
            .filter_map(|name| self.folder(&parent.join(name)))
            .collect();
        folders.sort();
        folders.dedup();
        folders
    }

    /// The first property list that says what the bundle is. A framework can do without one.
    fn info(&self, bundle: &Path) -> Result<Info> {
        let places = LAYOUTS.iter().map(|(place, _)| bundle.join(place));
        for (path, size) in places.filter_map(|place| self.tree.file(&place, Case::Ignored)) {
            if size > limits::PLIST_BYTES {
                return Err(self.error(&path, info::too_large()));
            }
            let info = Info::parse(&self.read(&path)?).map_err(|cause| self.error(&path, cause))?;
            if info.executable.is_some() || info.libraries.is_some() {
                return Ok(info);
            }
        }
        Ok(Info::default())
    }

    fn executable(&self, bundle: &Path) -> Result<PathBuf> {
        let stem = || bundle.file_stem().unwrap_or_default().into();
        let name: PathBuf = self
            .info(bundle)?
            .executable
            .map_or_else(stem, PathBuf::from);
        let places = LAYOUTS
            .iter()
            .map(|(_, folder)| bundle.join(folder).join(&name));
        (places.filter_map(|place| self.tree.file(&place, Case::Ignored)))
            .map(|(path, _)| path)
            .next()
            .ok_or_else(|| {
                self.error(
                    bundle,
                    format!("its executable, {}, is missing", name.display()),
                )
            })
    }

    /// The framework or library, among an XCFramework's builds, that `choice` asks for.
    fn choose(
        &self,
        bundle: &Path,
        libraries: &[XcframeworkEntry],
        choice: &Choice,
        notes: &mut Vec<String>,
    ) -> Result<PathBuf> {
        let identifiers: Vec<_> = libraries.iter().map(|it| &*it.library_identifier).collect();
        let identifiers = identifiers.join(", ");
        let fitting = libraries.iter().filter(|library| {
            choice.arch.is_none_or(|arch| library.supports(arch.name()))
                && (choice.platform.as_ref())
                    .is_none_or(|name| name.eq_ignore_ascii_case(&library.platform()))
        });
        let library = fitting
            .min_by_key(|library| {
                let rank = PLATFORMS
                    .iter()
                    .position(|name| *name == library.supported_platform);
                (
                    !library.supports("arm64"),
                    library.supported_platform_variant.is_some(),
                    rank.unwrap_or(PLATFORMS.len()),
                    &library.library_identifier,
                )
            })
            .ok_or_else(|| {
                let cause =
                    format!("no build has that architecture and platform: there are {identifiers}");
                self.error(bundle, cause)
            })?;
        if libraries.len() > 1 {
            notes.push(format!(
                "This is the {} build, of {identifiers}. --arch and --platform choose another.",
                library.library_identifier
            ));
        }
        let path = bundle
            .join(&library.library_identifier)
            .join(&library.library_path);
        match self.tree.resolve(&path, Case::Ignored) {
            Some((path, _)) if path.starts_with(bundle) => Ok(path),
            _ => Err(self.error(
                &path,
                "Info.plist lists it, but the bundle does not hold it",
            )),
        }
    }
}
