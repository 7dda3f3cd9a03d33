//! Builds the dependency graph: finds each library once, and records those that cannot be found.

use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use objrun_image::{Image, Kind};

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
    #[error("Incompatible library version: requires version {} or later, but it provides version {}", dotted(*.required), dotted(*.provided))]
    TooOld { required: u32, provided: u32 },
    #[error(
        "the limit of {MOST_IMAGES} images or {MOST_PATHS_TRIED} paths searched has been reached"
    )]
    TooMany,
}

fn dotted(version: u32) -> String {
    format!(
        "{}.{}.{}",
        version >> 16,
        version >> 8 & 0xff,
        version & 0xff
    )
}

fn check_version(library: Option<&Image>, request: Request) -> Result<(), Refusal> {
    let required = request.compatibility_version;
    match library.filter(|library| !library.satisfies(required)) {
        Some(library) => Err(Refusal::TooOld {
            required,
            provided: library.compatibility_version,
        }),
        None => Ok(()),
    }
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
        for setting in &root.image.environment {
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
            nodes: Vec::new(),
            inserted: Vec::new(),
            missing: Vec::new(),
        };
        let mut builder = Builder::new(&mut plan, host);
        builder.add(root.file.path.clone(), Source::File(Arc::new(root)), None);
        for name in &settings.inserted_libraries {
            match builder.find(
                Request {
                    name,
                    client: ImageId::ROOT,
                    by_dlopen: false,
                    compatibility_version: 0,
                },
                Presume::Nothing,
            ) {
                Ok(id) => builder.plan.inserted.push(id),
                Err(missing) => builder.plan.missing.push(missing),
            }
        }
        builder.link(ImageId::ROOT);
        for id in builder.plan.inserted.clone() {
            builder.link(id);
        }
        plan
    }

    /// Adds the library that `caller` names to `dlopen`, and those it links. They get ids from
    /// [`Plan::next_id`] on; one that is already in the plan keeps its own.
    pub fn open(
        &mut self,
        host: &dyn Host,
        name: &Path,
        caller: ImageId,
    ) -> Result<ImageId, MissingLibrary> {
        self.missing.clear();
        let mut builder = Builder::new(self, host);
        let id = builder.find(
            Request {
                name,
                client: caller,
                by_dlopen: true,
                compatibility_version: 0,
            },
            Presume::Nothing,
        )?;
        builder.link(id);
        Ok(id)
    }

    /// The gaps that unloaded images leave do not count.
    fn is_full(&self) -> bool {
        self.nodes.len() >= MOST_IMAGES && self.images().count() >= MOST_IMAGES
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
}

impl<'a> Builder<'a> {
    fn new(plan: &'a mut Plan, host: &'a dyn Host) -> Self {
        Builder {
            batch: plan.next_id(),
            plan,
            host,
            paths_tried: 0,
        }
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
                        compatibility_version: library.compatibility_version,
                    };
                    let missing = |missing| MissingLibrary {
                        client: Some(client),
                        weak: library.weak,
                        ..missing
                    };
                    self.find(request, Presume::MacOsHasIt)
                        .map_err(|error| self.plan.missing.push(missing(error)))
                        .ok()
                })
                .collect();
            pending.extend(found.iter().rev().flatten());
            self.plan.node_mut(client).dependencies = found;
        }
    }

    fn find(&mut self, request: Request, presume: Presume) -> Result<ImageId, MissingLibrary> {
        let name = request.name;
        let missing = |tried| MissingLibrary {
            install_name: name.to_owned(),
            client: None,
            weak: false,
            tried,
        };
        if let Some(id) = self.find_by_install_name(name, presume) {
            let loaded = &self.plan[id];
            return check_version(loaded.image(), request)
                .map(|()| id)
                .map_err(|refusal| missing(vec![(loaded.path.clone(), refusal)]));
        }
        if self.paths_tried > MOST_PATHS_TRIED || self.plan.is_full() {
            return Err(missing(vec![(name.to_owned(), Refusal::TooMany)]));
        }
        let mut tried = Vec::new();
        let newest = self.newest_version(name);
        let direct = newest
            .into_iter()
            .chain(self.plan.direct_paths(request))
            .collect();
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
            None => Err(missing(tried)),
        }
    }

    /// A long path counts as several, since each refused one is kept.
    fn count(&mut self, paths: &[PathBuf]) {
        let weights = paths.iter().map(|path| 1 + path.as_os_str().len() / 256);
        self.paths_tried += weights.sum::<usize>();
    }

    fn try_each(
        &mut self,
        paths: Vec<PathBuf>,
        request: Request,
        tried: &mut Vec<(PathBuf, Refusal)>,
    ) -> Option<ImageId> {
        self.count(&paths);
        let observer = self
            .plan
            .settings
            .on_rpath
            .filter(|_| request.name.starts_with("@rpath"));
        paths.into_iter().find_map(|path| {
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
        self.plan
            .images()
            .find(|(_, node)| answers(node))
            .map(|(id, _)| id)
    }

    /// The copy in a versioned path with the highest version, if it is newer than the original.
    fn newest_version(&mut self, name: &Path) -> Option<PathBuf> {
        let paths = self.plan.versioned_paths(name);
        self.count(&paths);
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
        (Some(newest) > version(name)).then_some(path)
    }

    fn try_path(&mut self, path: &Path, request: Request) -> Result<ImageId, Refusal> {
        let (file, shown_as) = match self.host.system_library(path).transpose()? {
            Some(SystemLibrary::BuiltIn(name)) => {
                return Ok(self.add_system(name.to_owned(), Source::System, request.client));
            }
            Some(SystemLibrary::File(elsewhere)) => {
                (self.host.open(&elsewhere)?, Some(path.to_owned()))
            }
            None => (self.host.open(path)?, None),
        };
        let loaded = self
            .plan
            .images()
            .find(|(_, node)| node.file().is_some_and(|loaded| loaded.file.is(&file)));
        if let Some((id, node)) = loaded {
            return check_version(node.image(), request).map(|()| id);
        }
        let file = ImageFile::parse(file, self.plan.settings.arch)?;
        if file.image.kind != Kind::Dylib && !request.by_dlopen {
            return Err(Refusal::NotADylib);
        }
        check_version(Some(&file.image), request)?;
        let path = shown_as.unwrap_or_else(|| file.file.path.clone());
        Ok(self.add(path, Source::File(Arc::new(file)), Some(request.client)))
    }

    fn add_system(&mut self, path: PathBuf, source: Source, client: ImageId) -> ImageId {
        let loaded = self
            .plan
            .images()
            .find(|(_, node)| node.path.as_os_str() == path)
            .map(|(id, _)| id);
        loaded.unwrap_or_else(|| self.add(path, source, Some(client)))
    }

    fn add(&mut self, path: PathBuf, source: Source, loaded_by: Option<ImageId>) -> ImageId {
        let id = self.plan.next_id();
        let node = Node {
            path,
            source,
            loaded_by,
            dependencies: Vec::new(),
            batch: self.batch,
            hidden: false,
        };
        self.plan.nodes.push(Some(Arc::new(node)));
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
