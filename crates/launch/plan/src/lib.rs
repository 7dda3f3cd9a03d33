//! Plans a launch from file bytes: which images load, what each import means, and what runs first.
//!
//! Planning is pure: files come through [`Host`], and what is missing is recorded, not raised.
//! `objrun run` performs the plan and `objrun explain` prints it. A plan is made of persistent trees,
//! so a copy costs the same however many images it has. `dlopen` extends a copy, and keeps it only
//! if all goes well.

#![forbid(unsafe_code)]

mod graph;
mod host;
mod index;
mod order;
mod resolve;
mod search;
mod visibility;

use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use objrun_image::{Arch, Image};
use rpds::RedBlackTreeMapSync;

use crate::index::Key;

pub use graph::{MOST_IMAGES, MissingLibrary, Refusal, Wanted};
pub use host::{File, FileId, Host, Stamp, SystemLibrary, is_system_path};
pub use resolve::{Definition, Resolution, Scope};
pub use search::SearchPaths;

/// The images of one process, and the links between them.
#[derive(Clone)]
pub struct Plan {
    settings: Arc<Settings>,
    nodes: RedBlackTreeMapSync<ImageId, Node>,
    next_id: ImageId,
    index: index::Index,
    inserted: Arc<[ImageId]>,
    /// Libraries that were needed and not found. Weak ones are listed too.
    pub missing: Vec<MissingLibrary>,
}

/// What shapes a plan, besides the files.
#[derive(Clone, Default)]
pub struct Settings {
    pub arch: Arch,
    pub search: SearchPaths,
    /// The folder that `@executable_path` names, if not the root image's own.
    pub executable_folder: Option<PathBuf>,
    /// Run paths tried after all others, for a root whose host program is not in the plan.
    pub extra_rpaths: Vec<PathBuf>,
    pub inserted_libraries: Vec<PathBuf>,
    pub force_flat_namespace: bool,
    /// The executable's surroundings may not supply its libraries. A `__RESTRICT` segment sets this.
    pub restricted: bool,
    /// Is told of each `@rpath` name, a path tried for it, and whether the library was there.
    pub on_rpath: Option<fn(&Path, &Path, bool)>,
}

/// An image's place in load order. That of an unloaded image is not given out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub usize);

impl ImageId {
    /// The executable, or whatever else the plan began with.
    pub const ROOT: ImageId = ImageId(0);
}

/// One image of the plan.
#[derive(Clone)]
pub struct Node {
    /// A file's real path, or a system library's install name.
    pub path: PathBuf,
    pub source: Source,
    /// The image that first asked for this one. It may since have been unloaded.
    pub loaded_by: Option<ImageId>,
    /// The nearest image with run paths up that chain, or else the root.
    inherits_run_paths_from: ImageId,
    /// One for each of [`Image::dependencies`]; `None` if it is missing.
    pub dependencies: Vec<Option<ImageId>>,
    /// The first image of the launch or `dlopen` that brought this one in.
    pub batch: ImageId,
    /// Opened only with `RTLD_LOCAL`, so flat look-ups pass it by.
    hidden: bool,
    /// Only delayed links lead to it. It is mapped and bound, and the rest waits for a `dlopen`.
    pub delayed: bool,
    /// The longest chain of files from it down. The system's own depth is unknown, so it adds none.
    depth: usize,
}

#[derive(Clone)]
pub enum Source {
    File(Arc<ImageFile>),
    /// A system library that the [`Host`] provides.
    System,
    /// A library that macOS presumably has, and of which the [`Host`] knows nothing.
    AbsentSystem,
}

pub struct ImageFile {
    pub image: Image,
    pub file: File,
}

impl Node {
    pub fn file(&self) -> Option<&Arc<ImageFile>> {
        match &self.source {
            Source::File(file) => Some(file),
            Source::System | Source::AbsentSystem => None,
        }
    }

    /// `None` for a system library.
    pub fn image(&self) -> Option<&Image> {
        self.file().map(|file| &file.image)
    }

    /// The libraries that were found, each with the load command that names it.
    pub fn links(&self) -> impl DoubleEndedIterator<Item = (ImageId, &objrun_image::Dependency)> {
        let commands = self.image().map_or(&[][..], |image| &image.dependencies);
        self.dependencies
            .iter()
            .zip(commands)
            .filter_map(|(id, command)| Some(((*id)?, command)))
    }

    /// Its entries in the index, other than those of [`visibility`].
    fn names(&self) -> impl Iterator<Item = Key<'_>> {
        let file = self.file().map(|file| &file.file);
        let path = file.map_or(&self.path, |file| &file.path);
        let install_name = self.image().and_then(|image| image.install_name.as_ref());
        [
            Some(Key::Path(path.as_os_str())),
            install_name.map(|name| Key::InstallName(name.as_os_str())),
            file.and_then(|file| Some(Key::File(file.stamp?.id))),
        ]
        .into_iter()
        .flatten()
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("/"))
    }
}

impl Plan {
    /// Every image, in load order.
    pub fn images(&self) -> impl Iterator<Item = (ImageId, &Node)> {
        self.images_from(ImageId::ROOT)
    }

    /// The images loaded from `first` on.
    pub fn images_from(&self, first: ImageId) -> impl Iterator<Item = (ImageId, &Node)> {
        self.nodes.range(first..).map(|(&id, node)| (id, node))
    }

    /// The id that the next image will get. All present ones are lower.
    pub fn next_id(&self) -> ImageId {
        self.next_id
    }

    pub fn inserted(&self) -> &[ImageId] {
        &self.inserted
    }

    pub fn is_restricted(&self) -> bool {
        self.settings.restricted
    }

    /// Forgets an image. No image that stays may link it.
    pub fn remove(&mut self, id: ImageId) {
        self.withdraw(id);
        for key in self.nodes[&id].names() {
            self.index.remove(key, id);
        }
        self.nodes.remove_mut(&id);
    }

    /// The first image under `key` that is `wanted`.
    fn find_listed(&self, key: Key, wanted: impl Fn(&Node) -> bool) -> Option<ImageId> {
        self.index.get(key).find(|&id| wanted(&self[id]))
    }

    fn node_mut(&mut self, id: ImageId) -> &mut Node {
        self.nodes.get_mut(&id).expect("the image is in the plan")
    }
}

impl Index<ImageId> for Plan {
    type Output = Node;

    fn index(&self, id: ImageId) -> &Node {
        self.nodes.get(&id).expect("the image is in the plan")
    }
}
