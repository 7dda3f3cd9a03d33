//! Where a bundle keeps its parts.

use std::path::{Path, PathBuf};

use crate::prelude::*;
use crate::system::property_lists::dictionary_in_file;

#[derive(Default)]
pub struct Layout {
    pub root: PathBuf,
    /// `Contents`, a framework's current version, or else the root.
    pub support: PathBuf,
    pub resources: PathBuf,
}

impl Layout {
    pub fn of(root: PathBuf) -> Self {
        let inner: &[_] = match root.join("Resources").is_dir() {
            true => &["Contents"],
            false => &["Contents", "Versions/Current", "Versions/A"],
        };
        let support = inner
            .iter()
            .map(|name| root.join(name))
            .find(|folder| folder.is_dir());
        let resources = support.as_ref().unwrap_or(&root).join("Resources");
        Self {
            resources: if support.is_some() || resources.is_dir() {
                resources
            } else {
                root.clone()
            },
            support: support.unwrap_or_else(|| root.clone()),
            root,
        }
    }

    pub fn read_info(&self) -> Option<Retained<NSDictionary>> {
        let files = [
            (&self.support, "Info.plist"),
            (&self.resources, "Info.plist"),
            (&self.resources, "Info-gnustep.plist"),
        ];
        files
            .iter()
            .find_map(|(folder, name)| dictionary_in_file(&folder.join(name)))
    }

    pub fn executable_named(&self, name: &Path) -> Option<PathBuf> {
        let folders = [&self.support.join("MacOS"), &self.support, &self.root];
        folders
            .iter()
            .map(|folder| folder.join(name))
            .find(|path| path.is_file())
    }
}

/// The root of the bundle that an executable belongs to. A tool's is just its folder.
pub fn root_around(executable: &Path) -> &Path {
    let above = |steps| executable.ancestors().nth(steps).unwrap_or(executable);
    match above(1).ends_with("Contents/MacOS")
        || above(2).ends_with("Versions") && above(3).extension().is_some()
    {
        true => above(3),
        false => above(1),
    }
}
