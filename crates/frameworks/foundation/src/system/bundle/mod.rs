//! NSBundle. There is one for each folder, which lasts for good and which any thread may use.
//!
//! What a bundle reads from its files is made with no lock held, and the first result is kept.

mod code;
mod layout;
mod localizations;
mod resources;
mod ruled_string;
mod string_tables;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use code::{NSBundleDidLoadNotification, NSLoadedClasses};
pub(crate) use code::{architectures_in, can_load_architecture};
use indexmap::IndexMap;
use layout::{Layout, root_around};
use parking_lot::Mutex;
pub(crate) use ruled_string::RuledString;

use super::kept;
use super::paths::standardized;
use super::property_lists::dictionary_in;
use crate::prelude::*;
use crate::program;

/// The frameworks that this library is. They have no folder, but programs ask for their bundles.
const OWN_FRAMEWORKS: [&str; 2] = ["Foundation", "CoreFoundation"];

/// A table's name, and the localizations if they are not the user's.
type TableKey = (String, Option<Vec<String>>);

#[class(NSObject)]
pub struct NSBundle {
    layout: OnceLock<Layout>,
    info: OnceLock<Retained<NSDictionary>>,
    localized_info: OnceLock<Option<Retained<NSDictionary>>>,
    localization_folders: OnceLock<Vec<String>>,
    preferred_localizations: OnceLock<Vec<String>>,
    tables: Mutex<HashMap<TableKey, Option<Retained<NSDictionary>>>>,
    code: Property<code::State>,
}

/// By the folder's real path.
static BUNDLES: Mutex<Option<IndexMap<PathBuf, &'static NSBundle>>> = Mutex::new(None);

fn framework_root(name: &str) -> PathBuf {
    format!("/System/Library/Frameworks/{name}.framework").into()
}

fn own_framework_at(root: &Path) -> Option<&'static str> {
    OWN_FRAMEWORKS
        .into_iter()
        .find(|name| framework_root(name) == root)
}

fn folder_url(path: Option<Retained<NSString>>) -> Option<Retained<NSURL>> {
    Some(NSURL::from_path_of_kind(&path?.to_path(), true))
}

fn file_url(path: Option<Retained<NSString>>) -> Option<Retained<NSURL>> {
    Some(NSURL::from_path_of_kind(&path?.to_path(), false))
}

fn main_executable() -> PathBuf {
    standardized(program::executable())
}

impl NSBundle {
    /// The one bundle of a folder.
    pub(crate) fn at(root: &Path) -> Option<&'static Self> {
        let root = standardized(&std::path::absolute(root).ok()?);
        let real = match own_framework_at(&root) {
            Some(_) => root.clone(),
            None => root.canonicalize().ok().filter(|real| real.is_dir())?,
        };
        let mut bundles = BUNDLES.lock();
        Some(
            bundles
                .get_or_insert_default()
                .entry(real)
                .or_insert_with(|| {
                    Self::with(NSBundleIvars {
                        layout: Layout::of(root).into(),
                        ..Default::default()
                    })
                    .leak()
                }),
        )
    }

    fn main() -> &'static Self {
        static MAIN: OnceLock<&NSBundle> = OnceLock::new();
        kept::<&Self>(&MAIN, || {
            Self::at(root_around(&main_executable()))
                .unwrap_or_else(|| Self::with(Default::default()).leak())
        })
    }

    fn is_main(&self) -> bool {
        self.is(Self::main())
    }

    /// Those that have been asked for, and those whose code is loaded.
    pub(crate) fn known() -> Vec<&'static Self> {
        Self::main();
        for name in OWN_FRAMEWORKS {
            Self::at(&framework_root(name));
        }
        for image in program::images() {
            let root = root_around(&image);
            root.extension().and_then(|_| Self::at(root));
        }
        BUNDLES
            .lock()
            .get_or_insert_default()
            .values()
            .copied()
            .collect()
    }

    fn layout(&self) -> &Layout {
        self.ivars().layout.get_or_init(Layout::default)
    }

    pub(crate) fn support_folder(&self) -> &Path {
        &self.layout().support
    }

    pub(crate) fn info(&self) -> &NSDictionary {
        kept::<Retained<_>>(&self.ivars().info, || self.read_info())
    }

    pub(crate) fn read_info(&self) -> Retained<NSDictionary> {
        let stated = match own_framework_at(&self.layout().root) {
            Some(name) => Some(info_of_own_framework(name)),
            None => self.layout().read_info(),
        };
        let embedded = || dictionary_in(self.is_main().then(program::embedded_info)??);
        stated
            .or_else(embedded)
            .unwrap_or_else(|| NSDictionary::of([]))
    }

    fn is_framework(&self) -> bool {
        self.layout().root.extension() == Some("framework".as_ref())
    }

    fn executable(&self) -> Option<PathBuf> {
        let layout = self.layout();
        if self.is_main() {
            return Some(main_executable());
        }
        if let Some(name) = own_framework_at(&layout.root) {
            return Some(layout.root.join(name));
        }
        let stated = [ns!("CFBundleExecutable"), ns!("NSExecutable")]
            .into_iter()
            .find_map(|key| self.info().typed::<NSString>(key));
        layout.executable_named(
            &stated
                .map(|name| name.to_path())
                .or(layout.root.file_stem().map(Into::into))?,
        )
    }

    fn support_path(&self, name: &str) -> Option<Retained<NSString>> {
        Some(NSString::from_path(&self.support_folder().join(name)))
    }
}

fn info_of_own_framework(name: &str) -> Retained<NSDictionary> {
    let entries = [
        ("CFBundleIdentifier", &*format!("com.apple.{name}")),
        ("CFBundleName", name),
        ("CFBundleExecutable", name),
        ("CFBundlePackageType", "FMWK"),
    ];
    NSDictionary::of(
        entries.map(|(key, value)| (NSString::of(key).cast(), NSString::of(value).cast())),
    )
}

#[methods]
impl NSBundle {
    pub fn mainBundle() -> &'static NSBundle {
        Self::main()
    }

    fn bundleWithPath(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithPath(path)
    }

    fn bundleWithURL(class: Class, url: &NSURL) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithURL(url)
    }

    /// An instance of a subclass stays itself.
    pub fn initWithPath(&self, path: Option<&NSString>) -> Option<Retained<Self>> {
        Self::main();
        let shared = Self::at(&path?.to_path())?;
        if self.exactly::<Self>().is_some() {
            return Some(shared.retained());
        }
        _ = self
            .ivars()
            .layout
            .set(Layout::of(shared.layout().root.clone()));
        Some(self.retained())
    }

    pub fn initWithURL(&self, url: &NSURL) -> Option<Retained<Self>> {
        let Some(path) = url.to_path() else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSBundle initWithURL:]: non-file URL argument"
            );
        };
        self.initWithPath(Some(&NSString::from_path(&path)))
    }

    pub fn bundleForClass(class_to_find: Option<Class>) -> &'static NSBundle {
        let image = class_to_find.and_then(|class| program::image_holding(class.address()));
        let found = image.and_then(|image| match image {
            _ if image == program::executable() => None,
            _ if Some(&image) == code::own_file().as_ref() => {
                Self::at(&framework_root(OWN_FRAMEWORKS[0]))
            }
            _ => Self::at(root_around(&image)),
        });
        found.unwrap_or_else(Self::main)
    }

    pub fn bundleWithIdentifier(identifier: Option<&NSString>) -> Option<&'static NSBundle> {
        let identifier = identifier?;
        let has_it = |bundle: &&NSBundle| {
            bundle
                .bundleIdentifier()
                .is_some_and(|own| own.isEqual(Some(identifier)))
        };
        Some(Self::main())
            .filter(has_it)
            .or_else(|| Self::known().into_iter().find(has_it))
    }

    fn allBundles() -> Retained<NSArray> {
        NSArray::of(
            Self::known()
                .into_iter()
                .filter(|bundle| !bundle.is_framework())
                .map(ObjectType::to_id),
        )
    }

    fn allFrameworks() -> Retained<NSArray> {
        NSArray::of(
            Self::known()
                .into_iter()
                .filter(|bundle| bundle.is_framework())
                .map(ObjectType::to_id),
        )
    }

    fn description(&self) -> Retained<NSString> {
        let state = if self.isLoaded() {
            "loaded"
        } else {
            "not yet loaded"
        };
        string!("{} <{}> ({state})", self.class(), self.bundlePath())
    }

    pub fn infoDictionary(&self) -> Option<&NSDictionary> {
        Some(self.info())
    }

    pub fn localizedInfoDictionary(&self) -> Option<&NSDictionary> {
        kept(&self.ivars().localized_info, || {
            self.read_table("InfoPlist", &self.searched_localizations())
        })
        .as_deref()
    }

    pub fn objectForInfoDictionaryKey(&self, key: Option<&NSString>) -> Option<Id> {
        let value =
            |info: Option<Retained<NSDictionary>>| info?.objectForKey(key.map(ObjectType::as_any));
        value(self.localizedInfoDictionary()).or_else(|| value(self.infoDictionary()))
    }

    pub fn bundleIdentifier(&self) -> Option<Retained<NSString>> {
        self.infoDictionary()?.typed(ns!("CFBundleIdentifier"))
    }
}

#[methods]
impl NSBundle {
    pub fn bundlePath(&self) -> Retained<NSString> {
        NSString::from_path(&self.layout().root)
    }

    pub fn resourcePath(&self) -> Option<Retained<NSString>> {
        Some(NSString::from_path(&self.layout().resources))
    }

    pub fn executablePath(&self) -> Option<Retained<NSString>> {
        Some(NSString::from_path(&self.executable()?))
    }

    pub fn pathForAuxiliaryExecutable(
        &self,
        name: Option<&NSString>,
    ) -> Option<Retained<NSString>> {
        Some(NSString::from_path(
            &self.layout().executable_named(&name?.to_path())?,
        ))
    }

    pub fn privateFrameworksPath(&self) -> Option<Retained<NSString>> {
        self.support_path("Frameworks")
    }

    pub fn sharedFrameworksPath(&self) -> Option<Retained<NSString>> {
        self.support_path("SharedFrameworks")
    }

    pub fn sharedSupportPath(&self) -> Option<Retained<NSString>> {
        self.support_path("SharedSupport")
    }

    pub fn builtInPlugInsPath(&self) -> Option<Retained<NSString>> {
        self.support_path("PlugIns")
    }

    pub fn bundleURL(&self) -> Retained<NSURL> {
        NSURL::from_path_of_kind(&self.layout().root, true)
    }

    pub fn resourceURL(&self) -> Option<Retained<NSURL>> {
        folder_url(self.resourcePath())
    }

    pub fn executableURL(&self) -> Option<Retained<NSURL>> {
        file_url(self.executablePath())
    }

    pub fn URLForAuxiliaryExecutable(&self, name: Option<&NSString>) -> Option<Retained<NSURL>> {
        file_url(self.pathForAuxiliaryExecutable(name))
    }

    pub fn privateFrameworksURL(&self) -> Option<Retained<NSURL>> {
        folder_url(self.privateFrameworksPath())
    }

    pub fn sharedFrameworksURL(&self) -> Option<Retained<NSURL>> {
        folder_url(self.sharedFrameworksPath())
    }

    pub fn sharedSupportURL(&self) -> Option<Retained<NSURL>> {
        folder_url(self.sharedSupportPath())
    }

    pub fn builtInPlugInsURL(&self) -> Option<Retained<NSURL>> {
        folder_url(self.builtInPlugInsPath())
    }

    fn appStoreReceiptURL(&self) -> Option<Retained<NSURL>> {
        file_url(self.support_path("_MASReceipt/receipt"))
    }
}
