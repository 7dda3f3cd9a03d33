//! Builds the dependency graph: finds each library once, and records those that cannot be found.

use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use objrun_image::{Image, Kind};

use crate::index::Key;
use crate::search::Request;
use crate::{
    File, Host, ImageFile, ImageId, Node, Plan, Settings, Source, SystemLibrary, is_system_path,
};

/// The largest apps have a few hundred.
pub const MOST_IMAGES: usize = 8192;

/// Bounds the work of searching, which is links times run paths. Real apps try a few thousand paths.
const MOST_PATHS_TRIED: usize = 1 << 18;

#[derive(Clone, Debug)]
pub struct MissingLibrary {
    pub install_name: PathBuf,
    /// `None` for an inserted library, or the one named to `dlopen`.
    pub client: Option<ImageId>,
    pub weak: bool,
    pub tried: Vec<(PathBuf, Refusal)>,
}

/// Why a path did not supply a library.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("no such file")]
    NoSuchFile,
    #[error("{0}")]
    Unreadable(String),
    #[error(transparent)]
    Image(#[from] objrun_image::Error),
    #[error("not a dylib")]
    NotADylib,
    #[error("a restricted program may not use such a path")]
    Restricted,
    #[error(
        "the limit of {MOST_IMAGES} images or {MOST_PATHS_TRIED} paths searched has been reached"
    )]
    TooMany,
}

/// What `dlopen` or one of its kin is asked for.
#[derive(Clone)]
pub enum Wanted<'a> {
    /// Whatever a search for this name finds.
    Named(&'a Path),
    /// This very file.
    File(Arc<ImageFile>),
    /// An image from memory. It is new each time, and its path is only what it is called.
    Copy(Arc<ImageFile>, &'a Path),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Refusal::NoSuchFile,
            _ => Refusal::Unreadable(error.to_string()),
        }
    }
}

impl Plan {
    /// Plans the launch of `root`: an executable, or a dylib or bundle considered by itself.
    pub fn new(host: &dyn Host, root: ImageFile, mut settings: Settings) -> Plan {
        settings.restricted |= root.image.is_restricted();
        for setting in (root.image.environment.iter()).filter(|_| !settings.restricted) {
            let mut parts = setting.as_bytes().splitn(2, |&byte| byte == b'=');
            // Suffixes would multiply the paths to try, so a file may add only folders.
            if let (Some(name), Some(value)) = (parts.next(), parts.next())
                && name.ends_with(b"_PATH")
            {
                settings
                    .search
                    .add(name, std::ffi::OsStr::from_bytes(value));
            }
        }
        let settings = Arc::new(settings);
        let mut plan = Plan {
            settings: settings.clone(),
            nodes: Default::default(),
            next_id: ImageId::ROOT,
            index: Default::default(),
            inserted: Arc::default(),
            missing: Vec::new(),
        };
        let mut builder = Builder::new(&mut plan, host);
        builder.add(root.file.path.clone(), Source::File(Arc::new(root)), None);
        let mut roots = Vec::new();
        for name in &settings.inserted_libraries {
            let request = Request {
                name,
                client: ImageId::ROOT,
                by_dlopen: false,
            };
            match builder.find(request, Presume::Nothing) {
                Ok(id) if roots.contains(&id) => {}
                Ok(id) => roots.push(id),
                Err(missing) => builder.missing.push(missing),
            }
        }
        builder.plan.inserted = roots[..].into();
        roots.insert(0, ImageId::ROOT);
        roots.iter().for_each(|&id| builder.link(id));
        builder.finish(None);
        plan.activate(roots);
        plan
    }

    /// Adds the image that `caller` opens, and those it links. They get ids from [`Plan::next_id`]
    /// on; one that is already in the plan keeps its own. [`Plan::activate`] comes next, and
    /// [`Plan::make_global`] unless the image is to be local.
    pub fn open(
        &mut self,
        host: &dyn Host,
        wanted: Wanted,
        caller: ImageId,
    ) -> Result<ImageId, MissingLibrary> {
        self.missing.clear();
        let mut builder = Builder::new(self, host);
        let id = match wanted {
            Wanted::Named(name) => {
                let request = Request {
                    name,
                    client: caller,
                    by_dlopen: true,
                };
                builder.find(request, Presume::Nothing)?
            }
            Wanted::File(file) => match builder.find_by_file(&file.file) {
                Some(id) => id,
                None => {
                    builder.check_limits(&file.file.path)?;
                    builder.add(file.file.path.clone(), Source::File(file), Some(caller))
                }
            },
            Wanted::Copy(file, name) => {
                builder.check_limits(name)?;
                builder.add_nameless(name.to_owned(), Source::File(file), Some(caller))
            }
        };
        builder.link(id);
        builder.finish(Some(id));
        Ok(id)
    }
}

impl MissingLibrary {
    fn new(install_name: &Path, tried: Vec<(PathBuf, Refusal)>) -> Self {
        MissingLibrary {
            install_name: install_name.to_owned(),
            client: None,
            weak: false,
            tried,
        }
    }
}

impl ImageFile {
    pub fn parse(file: File, arch: objrun_image::Arch) -> objrun_image::Result<ImageFile> {
        Ok(ImageFile {
            image: Image::parse(&file.bytes, arch)?,
            file,
        })
    }
}

/// What to make of a system library that the host does not know.
#[derive(Clone, Copy, PartialEq)]
enum Presume {
    MacOsHasIt,
    Nothing,
}

struct Builder<'a> {
    plan: &'a mut Plan,
    host: &'a dyn Host,
    batch: ImageId,
    paths_tried: usize,
    missing: Vec<MissingLibrary>,
}

impl<'a> Builder<'a> {
    fn new(plan: &'a mut Plan, host: &'a dyn Host) -> Self {
        Builder {
            batch: plan.next_id(),
            plan,
            host,
            paths_tried: 0,
            missing: Vec::new(),
        }
    }

    /// Makes the new images global, but for the one that was `opened`.
    fn finish(self, opened: Option<ImageId>) {
        let new = (self.batch.0..self.plan.next_id.0).map(ImageId);
        for id in new.filter(|&id| Some(id) != opened) {
            self.plan.make_global(id);
        }
        self.plan.missing = self.missing;
    }

    /// Finds all of an image's own libraries, then those of each in turn.
    fn link(&mut self, root: ImageId) {
        let mut pending = vec![root];
        while let Some(client) = pending.pop() {
            let node = &self.plan[client];
            let Some(file) = node
                .file()
                .filter(|_| node.dependencies.is_empty())
                .cloned()
            else {
                continue;
            };
            let found: Vec<_> = file
                .image
                .dependencies
                .iter()
                .map(|library| {
                    let request = Request {
                        name: &library.install_name,
                        client,
                        by_dlopen: false,
                    };
                    let missing = |missing| MissingLibrary {
                        client: Some(client),
                        weak: library.weak,
                        ..missing
                    };
                    self.find(request, Presume::MacOsHasIt)
                        .map_err(|error| self.missing.push(missing(error)))
                        .ok()
                })
                .collect();
            pending.extend(found.iter().rev().flatten());
            self.plan.node_mut(client).dependencies = found;
        }
    }

    fn find(&mut self, request: Request, presume: Presume) -> Result<ImageId, MissingLibrary> {
        let name = request.name;
        if let Some(id) = self.find_by_install_name(name, presume) {
            return Ok(id);
        }
        self.check_limits(name)?;
        let mut tried = Vec::new();
        let (newest, so_far) = (self.newest_version(name), self.plan.clone());
        let direct = newest.into_iter().chain(so_far.direct_paths(request));
        if let Some(id) = self.try_each(direct, request, &mut tried) {
            return Ok(id);
        }
        let system_path = tried
            .iter()
            .map(|(path, _)| path)
            .find(|path| is_presumably_in_macos(name, path))
            .cloned();
        if let Some(id) = self.try_each(self.plan.fallback_paths(request), request, &mut tried) {
            return Ok(id);
        }
        // A library of ours that could not be obtained is an error, not an absence.
        let is_absent = |path: &PathBuf| {
            tried
                .iter()
                .all(|(other, refusal)| other != path || *refusal == Refusal::NoSuchFile)
        };
        match system_path.filter(|path| presume == Presume::MacOsHasIt && is_absent(path)) {
            Some(path) => Ok(self.add_system(path, Source::AbsentSystem, request.client)),
            None => Err(MissingLibrary::new(name, tried)),
        }
    }

    fn check_limits(&self, name: &Path) -> Result<(), MissingLibrary> {
        if self.paths_tried > MOST_PATHS_TRIED || self.plan.nodes.size() >= MOST_IMAGES {
            let tried = vec![(name.to_owned(), Refusal::TooMany)];
            return Err(MissingLibrary::new(name, tried));
        }
        Ok(())
    }

    /// A long path counts as several, since each refused one is kept.
    fn count(&mut self, path: &Path) {
        self.paths_tried += 1 + path.as_os_str().len() / 256;
    }

    fn try_each(
        &mut self,
        paths: impl IntoIterator<Item = PathBuf>,
        request: Request,
        tried: &mut Vec<(PathBuf, Refusal)>,
    ) -> Option<ImageId> {
        let observer = self
            .plan
            .settings
            .on_rpath
            .filter(|_| request.name.starts_with("@rpath"));
        paths.into_iter().find_map(|path| {
            self.count(&path);
            let result = self.try_path(&path, request);
            observer.inspect(|observe| observe(request.name, &path, result.is_ok()));
            result.map_err(|refusal| tried.push((path, refusal))).ok()
        })
    }

    /// A library that is already loaded answers to its install name, wherever it was found.
    fn find_by_install_name(&self, name: &Path, presume: Presume) -> Option<ImageId> {
        let name = Some(name.as_os_str()).filter(|_| !name.starts_with("@loader_path"))?;
        let answers = |node: &Node| match &node.source {
            Source::File(file) => file
                .image
                .install_name
                .as_ref()
                .is_some_and(|own| own.as_os_str() == name),
            Source::System => node.path.as_os_str() == name,
            Source::AbsentSystem => presume == Presume::MacOsHasIt && node.path.as_os_str() == name,
        };
        [Key::InstallName(name), Key::Path(name)]
            .into_iter()
            .filter_map(|key| self.plan.find_listed(key, answers))
            .min()
    }

    fn find_by_file(&self, file: &File) -> Option<ImageId> {
        let is_it = |node: &Node| node.file().is_some_and(|loaded| loaded.file.is(file));
        let by_path = (self.plan).find_listed(Key::Path(file.path.as_os_str()), is_it);
        by_path.or_else(|| self.plan.find_listed(Key::File(file.stamp?.id), is_it))
    }

    /// The copy in a versioned path with the highest version, if it is newer than the original.
    fn newest_version(&mut self, name: &Path) -> Option<PathBuf> {
        let paths = self.plan.versioned_paths(name);
        paths.iter().for_each(|path| self.count(path));
        let version = |path: &Path| {
            let image =
                Image::parse(&self.host.open(path).ok()?.bytes, self.plan.settings.arch).ok()?;
            (image.install_name.as_deref() == Some(name)).then_some(image.current_version)
        };
        let copies = paths
            .into_iter()
            .rev()
            .filter_map(|path| Some((version(&path)?, path)));
        let (newest, path) = copies.max_by_key(|(version, _)| *version)?;
        let original = match self.host.system_library(name).and_then(Result::ok) {
            Some(SystemLibrary::BuiltIn(name)) => self.host.system_version(name),
            Some(SystemLibrary::File(elsewhere)) => version(&elsewhere),
            None => version(name),
        };
        (Some(newest) > original).then_some(path)
    }

    fn try_path(&mut self, path: &Path, request: Request) -> Result<ImageId, Refusal> {
        if self.plan.forbids(path) {
            return Err(Refusal::Restricted);
        }
        let (file, shown_as) = match self.host.system_library(path).transpose()? {
            Some(SystemLibrary::BuiltIn(name)) => {
                return Ok(self.add_system(name.to_owned(), Source::System, request.client));
            }
            Some(SystemLibrary::File(elsewhere)) => {
                (self.host.open(&elsewhere)?, Some(path.to_owned()))
            }
            None => (self.host.open(path)?, None),
        };
        if let Some(id) = self.find_by_file(&file) {
            return Ok(id);
        }
        let file = ImageFile::parse(file, self.plan.settings.arch)?;
        if file.image.kind != Kind::Dylib && !request.by_dlopen {
            return Err(Refusal::NotADylib);
        }
        let path = shown_as.unwrap_or_else(|| file.file.path.clone());
        Ok(self.add(path, Source::File(Arc::new(file)), Some(request.client)))
    }

    fn add_system(&mut self, path: PathBuf, source: Source, client: ImageId) -> ImageId {
        let key = Key::Path(path.as_os_str());
        let loaded = self.plan.find_listed(key, |node| node.path == path);
        loaded.unwrap_or_else(|| self.add(path, source, Some(client)))
    }

    fn add(&mut self, path: PathBuf, source: Source, loaded_by: Option<ImageId>) -> ImageId {
        let id = self.add_nameless(path, source, loaded_by);
        for key in self.plan.nodes[&id].names() {
            self.plan.index.insert(key, id);
        }
        id
    }

    /// Adds an image that no search will find.
    fn add_nameless(
        &mut self,
        path: PathBuf,
        source: Source,
        loaded_by: Option<ImageId>,
    ) -> ImageId {
        let inherits_run_paths_from = loaded_by.map_or(ImageId::ROOT, |id| {
            let client = &self.plan[id];
            match client.image().is_some_and(|image| !image.rpaths.is_empty()) {
                true => id,
                false => client.inherits_run_paths_from,
            }
        });
        let node = Node {
            path,
            source,
            loaded_by,
            inherits_run_paths_from,
            dependencies: Vec::new(),
            batch: self.batch,
            hidden: true,
            delayed: true,
            depth: 0,
        };
        let id = self.plan.next_id;
        self.plan.nodes.insert_mut(id, node);
        self.plan.next_id.0 += 1;
        id
    }
}

/// Whether macOS would have found `name` at `path`. Apps put `/usr/lib/swift` among their run
/// paths, but only Swift's own libraries are there.
fn is_presumably_in_macos(name: &Path, path: &Path) -> bool {
    let is_swift = || {
        name.starts_with("@rpath")
            && path.starts_with("/usr/lib/swift")
            && path
                .file_name()
                .is_some_and(|leaf| leaf.as_bytes().starts_with(b"libswift"))
    };
    is_system_path(path) && (path == name || is_swift())
}
