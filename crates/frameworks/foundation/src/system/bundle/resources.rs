//! Finding a bundle's resources.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::prelude::*;
use crate::system::file_errors::path_in;
use crate::system::paths::path_array;
use crate::system::walk::names_in;

type Text<'a> = Option<&'a NSString>;

/// An extension with its dot, or nothing.
fn suffix_for(extension: Text) -> String {
    match extension.map(NSString::text).unwrap_or_default() {
        text if text.is_empty() || text.starts_with('.') => text.into(),
        text => format!(".{text}"),
    }
}

/// A program's path is inside the bundle even if it begins with a slash.
fn relative(path: Text) -> PathBuf {
    let path = path_in(path);
    path.strip_prefix("/")
        .unwrap_or(&path)
        .components()
        .collect()
}

fn url_array(paths: &NSArray) -> Retained<NSArray> {
    NSArray::of(
        paths
            .iter()
            .map(|path| NSURL::from_path(&path.cast::<NSString>().to_path()).cast()),
    )
}

impl NSBundle {
    /// The folders to look in: the one for all languages, then each localization's.
    pub(super) fn resource_folders(&self, inner: &Path, localizations: &[String]) -> Vec<PathBuf> {
        let resources = &self.layout().resources;
        let localized = localizations
            .iter()
            .map(|name| resources.join(format!("{name}.lproj")));
        [resources.clone()]
            .into_iter()
            .chain(localized)
            .map(|folder| folder.join(inner))
            .collect()
    }

    fn folders_for(&self, inner: Text, localization: Text) -> Vec<PathBuf> {
        let localizations = match localization
            .map(NSString::text)
            .filter(|name| !name.is_empty())
        {
            Some(name) => self.only_localization(&name),
            None => self.searched_localizations(),
        };
        self.resource_folders(&relative(inner), &localizations)
    }

    /// Of resources with one name, only the first counts.
    fn resources(&self, extension: Text, inner: Text, localization: Text) -> Vec<PathBuf> {
        let (suffix, mut seen) = (suffix_for(extension), HashSet::new());
        let mut found = Vec::new();
        for folder in self.folders_for(inner, localization) {
            let names = names_in(&folder).unwrap_or_default().into_iter();
            let wanted = names.filter(|name| {
                name.as_encoded_bytes().ends_with(suffix.as_bytes()) && seen.insert(name.clone())
            });
            found.extend(wanted.map(|name| folder.join(name)));
        }
        found
    }

    fn resource(
        &self,
        name: Text,
        extension: Text,
        inner: Text,
        localization: Text,
    ) -> Option<PathBuf> {
        let (name, suffix) = (OsString::from(relative(name)), suffix_for(extension));
        if name.is_empty() {
            return (!suffix.is_empty())
                .then(|| self.resources(extension, inner, localization))?
                .into_iter()
                .next();
        }
        let mut whole = name.clone();
        whole.push(&suffix);
        let has_suffix = !suffix.is_empty() && name.as_encoded_bytes().ends_with(suffix.as_bytes());
        let names = [Some(whole), has_suffix.then_some(name)];
        let folders = self.folders_for(inner, localization);
        folders
            .iter()
            .flat_map(|folder| names.iter().flatten().map(|name| folder.join(name)))
            .find(|path| path.exists())
    }
}

#[methods]
impl NSBundle {
    pub fn pathForResource_ofType_inDirectory_forLocalization(
        &self,
        name: Text,
        extension: Text,
        inner: Text,
        localization: Text,
    ) -> Option<Retained<NSString>> {
        Some(NSString::from_path(&self.resource(
            name,
            extension,
            inner,
            localization,
        )?))
    }

    fn pathForResource_ofType_inDirectory(
        &self,
        name: Text,
        extension: Text,
        inner: Text,
    ) -> Option<Retained<NSString>> {
        self.pathForResource_ofType_inDirectory_forLocalization(name, extension, inner, None)
    }

    fn pathForResource_ofType(&self, name: Text, extension: Text) -> Option<Retained<NSString>> {
        self.pathForResource_ofType_inDirectory_forLocalization(name, extension, None, None)
    }

    pub fn pathsForResourcesOfType_inDirectory_forLocalization(
        &self,
        extension: Text,
        inner: Text,
        localization: Text,
    ) -> Retained<NSArray> {
        path_array(self.resources(extension, inner, localization))
    }

    fn pathsForResourcesOfType_inDirectory(
        &self,
        extension: Text,
        inner: Text,
    ) -> Retained<NSArray> {
        self.pathsForResourcesOfType_inDirectory_forLocalization(extension, inner, None)
    }

    pub fn URLForResource_withExtension_subdirectory_localization(
        &self,
        name: Text,
        extension: Text,
        inner: Text,
        localization: Text,
    ) -> Option<Retained<NSURL>> {
        Some(NSURL::from_path(&self.resource(
            name,
            extension,
            inner,
            localization,
        )?))
    }

    fn URLForResource_withExtension_subdirectory(
        &self,
        name: Text,
        extension: Text,
        inner: Text,
    ) -> Option<Retained<NSURL>> {
        self.URLForResource_withExtension_subdirectory_localization(name, extension, inner, None)
    }

    fn URLForResource_withExtension(&self, name: Text, extension: Text) -> Option<Retained<NSURL>> {
        self.URLForResource_withExtension_subdirectory_localization(name, extension, None, None)
    }

    pub fn URLsForResourcesWithExtension_subdirectory_localization(
        &self,
        extension: Text,
        inner: Text,
        localization: Text,
    ) -> Retained<NSArray> {
        url_array(&self.pathsForResourcesOfType_inDirectory_forLocalization(
            extension,
            inner,
            localization,
        ))
    }

    fn URLsForResourcesWithExtension_subdirectory(
        &self,
        extension: Text,
        inner: Text,
    ) -> Retained<NSArray> {
        self.URLsForResourcesWithExtension_subdirectory_localization(extension, inner, None)
    }
}

#[methods]
impl NSBundle {
    #[selector("pathForResource:ofType:inDirectory:")]
    fn path_in_bundle(name: Text, extension: Text, root: Text) -> Option<Retained<NSString>> {
        Self::at(&path_in(root))?
            .pathForResource_ofType_inDirectory_forLocalization(name, extension, None, None)
    }

    #[selector("pathsForResourcesOfType:inDirectory:")]
    fn paths_in_bundle(extension: Text, root: Text) -> Retained<NSArray> {
        path_array(
            Self::at(&path_in(root))
                .map(|bundle| bundle.resources(extension, None, None))
                .unwrap_or_default(),
        )
    }

    pub fn URLForResource_withExtension_subdirectory_inBundleWithURL(
        name: Text,
        extension: Text,
        inner: Text,
        root: Option<&NSURL>,
    ) -> Option<Retained<NSURL>> {
        Self::at(&root?.to_path()?)?
            .URLForResource_withExtension_subdirectory_localization(name, extension, inner, None)
    }

    pub fn URLsForResourcesWithExtension_subdirectory_inBundleWithURL(
        extension: Text,
        inner: Text,
        root: Option<&NSURL>,
    ) -> Option<Retained<NSArray>> {
        Some(
            Self::at(&root?.to_path()?)?
                .URLsForResourcesWithExtension_subdirectory_localization(extension, inner, None),
        )
    }
}
