//! Turns an install name into the paths to try, in dyld's order.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::{ImageId, Plan};

/// The folders named by the `DYLD_*_PATH` variables. All are empty by default.
#[derive(Clone, Default)]
pub struct SearchPaths {
    library: Vec<PathBuf>,
    framework: Vec<PathBuf>,
    fallback_library: Option<Vec<PathBuf>>,
    fallback_framework: Option<Vec<PathBuf>>,
    versioned_library: Vec<PathBuf>,
    versioned_framework: Vec<PathBuf>,
    ld_library: Vec<PathBuf>,
    suffixes: Vec<PathBuf>,
    /// Whether fallback paths that are not set take macOS's defaults.
    pub default_fallbacks: bool,
    pub home: Option<PathBuf>,
}

impl SearchPaths {
    /// Adds a variable's colon-separated list. Variables that name no search path are ignored.
    pub fn add(&mut self, variable: &[u8], value: &OsStr) {
        let list = match variable {
            b"DYLD_LIBRARY_PATH" => &mut self.library,
            b"DYLD_FRAMEWORK_PATH" => &mut self.framework,
            b"DYLD_FALLBACK_LIBRARY_PATH" => self.fallback_library.get_or_insert_default(),
            b"DYLD_FALLBACK_FRAMEWORK_PATH" => self.fallback_framework.get_or_insert_default(),
            b"DYLD_VERSIONED_LIBRARY_PATH" => &mut self.versioned_library,
            b"DYLD_VERSIONED_FRAMEWORK_PATH" => &mut self.versioned_framework,
            b"DYLD_IMAGE_SUFFIX" => &mut self.suffixes,
            b"LD_LIBRARY_PATH" => &mut self.ld_library,
            _ => return,
        };
        list.extend(std::env::split_paths(value).filter(|path| !path.as_os_str().is_empty()));
    }

    fn fallbacks(
        &self,
        set: &Option<Vec<PathBuf>>,
        in_home: &str,
        others: &[&str],
    ) -> Vec<PathBuf> {
        match set {
            Some(folders) => folders.clone(),
            None if self.default_fallbacks => self
                .home
                .iter()
                .map(|home| home.join(in_home))
                .chain(others.iter().map(PathBuf::from))
                .collect(),
            None => Vec::new(),
        }
    }
}

/// A request for a library.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub name: &'a Path,
    pub client: ImageId,
    pub by_dlopen: bool,
}

impl Plan {
    /// The paths to try before the fallbacks: overrides, then the name itself.
    ///
    /// Run paths are expanded only as they are reached, since a long chain of libraries has many.
    pub(crate) fn direct_paths(&self, request: Request) -> impl Iterator<Item = PathBuf> {
        let (search, name) = (&self.settings.search, request.name);
        let bare = Some(name).filter(|_| request.by_dlopen && is_leaf(name));
        let after_rpath = name.strip_prefix("@rpath").ok();
        let itself = (after_rpath.is_none()).then(|| self.expand(name, request.client));
        let on_run_paths = after_rpath.or(bare).into_iter().flat_map(move |rest| {
            (self.run_paths(request.client)).map(move |folder| folder.join(rest))
        });
        let paths = (self.within(&search.ld_library, bare))
            .chain(self.within(&search.framework, framework_path(name)))
            .chain(self.within(&search.library, leaf(name)))
            .chain(itself)
            .chain(on_run_paths)
            .chain(self.within(&search.ld_library, after_rpath));
        paths.flat_map(|path| self.with_suffixes(path))
    }

    pub(crate) fn fallback_paths(&self, request: Request) -> Vec<PathBuf> {
        let (search, name) = (&self.settings.search, request.name);
        let defaults = [
            "/Library/Frameworks",
            "/Network/Library/Frameworks",
            "/System/Library/Frameworks",
        ];
        let frameworks =
            search.fallbacks(&search.fallback_framework, "Library/Frameworks", &defaults);
        let mut paths: Vec<_> = self.within(&frameworks, framework_path(name)).collect();
        if !request.by_dlopen || is_leaf(name) {
            let libraries = search.fallbacks(
                &search.fallback_library,
                "lib",
                &["/usr/local/lib", "/usr/lib"],
            );
            paths.extend(self.within(&libraries, leaf(name)));
        }
        let paths = paths.into_iter();
        paths.flat_map(|path| self.with_suffixes(path)).collect()
    }

    /// Where newer copies of the library with this install name may be.
    pub(crate) fn versioned_paths(&self, name: &Path) -> Vec<PathBuf> {
        let search = &self.settings.search;
        let paths = self
            .within(&search.versioned_framework, framework_path(name))
            .chain(self.within(&search.versioned_library, leaf(name)));
        paths.filter(|_| name.is_absolute()).collect()
    }

    /// The `LC_RPATH`s of `client` and of each image up the chain that loaded it.
    fn run_paths(&self, client: ImageId) -> impl Iterator<Item = PathBuf> {
        let chain = std::iter::successors(Some(client), |&id| {
            let next = Some(self[id].inherits_run_paths_from);
            let next = next.filter(|next| self.nodes.contains_key(next));
            (id != ImageId::ROOT).then(|| next.unwrap_or(ImageId::ROOT))
        });
        let own = chain.flat_map(move |id| {
            let is_restricted = self.settings.restricted && id == ImageId::ROOT;
            (self[id].image().into_iter())
                .flat_map(|image| &image.rpaths)
                .map(
                    move |path| match is_restricted && path.starts_with("@loader_path") {
                        true => path.clone(),
                        false => self.expand(path, id),
                    },
                )
        });
        own.chain(
            self.settings
                .extra_rpaths
                .iter()
                .map(|path| self.expand(path, ImageId::ROOT)),
        )
    }

    /// Whether this is a path that a restricted program has left unexpanded.
    pub(crate) fn forbids(&self, path: &Path) -> bool {
        self.settings.restricted
            && (path.starts_with("@loader_path") || path.starts_with("@executable_path"))
    }

    fn expand(&self, path: &Path, client: ImageId) -> PathBuf {
        if let Ok(rest) = path.strip_prefix("@loader_path") {
            self[client].folder().join(rest)
        } else if let Ok(rest) = path.strip_prefix("@executable_path")
            && (client == ImageId::ROOT || !self.settings.restricted)
        {
            self.settings
                .executable_folder
                .as_deref()
                .unwrap_or(self[ImageId::ROOT].folder())
                .join(rest)
        } else {
            path.to_owned()
        }
    }

    fn within(&self, folders: &[PathBuf], name: Option<&Path>) -> impl Iterator<Item = PathBuf> {
        folders.iter().filter_map(move |folder| {
            name.map(|name| self.expand(folder, ImageId::ROOT).join(name))
        })
    }

    /// Puts `libfoo_debug.dylib` before `libfoo.dylib`.
    fn with_suffixes(&self, path: PathBuf) -> impl Iterator<Item = PathBuf> {
        let suffixed = self.settings.search.suffixes.iter().map(|suffix| {
            let mut name = OsString::from(path.file_stem().unwrap_or_default());
            name.push(suffix);
            name.extend(
                path.extension()
                    .into_iter()
                    .flat_map(|extension| [".".as_ref(), extension]),
            );
            path.with_file_name(name)
        });
        Vec::from_iter(suffixed).into_iter().chain([path])
    }
}

fn is_leaf(name: &Path) -> bool {
    !name.as_os_str().as_bytes().contains(&b'/')
}

fn leaf(name: &Path) -> Option<&Path> {
    name.file_name().map(Path::new)
}

/// The tail `Foo.framework/…/Foo` of a framework's install name.
fn framework_path(name: &Path) -> Option<&Path> {
    let leaf = name.file_name()?;
    let is_bundle = |folder: &&Path| {
        folder.extension() == Some("framework".as_ref()) && folder.file_stem() == Some(leaf)
    };
    name.strip_prefix(name.ancestors().find(is_bundle)?.parent()?)
        .ok()
}
