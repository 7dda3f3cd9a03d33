//! Plans a launch from file bytes: which images load, what each import means, and what runs first.
//!
//! Planning is pure: files come through [`Host`], and what is missing is recorded, not raised.
//! `objrun run` performs the plan and `objrun explain` prints it. A plan is cheap to clone, so
//! `dlopen` extends a copy and keeps it only if all goes well.

#![forbid(unsafe_code)]

mod graph;
mod host;
mod order;
mod resolve;
mod search;

use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use objrun_image::{Arch, Image};

pub use graph::{MOST_IMAGES, MissingLibrary, Refusal};
pub use host::{File, FileId, Host, Stamp, SystemLibrary, is_system_path};
pub use resolve::{Definition, Resolution, Scope};
pub use search::SearchPaths;

/// The images of one process, and the links between them.
#[derive(Clone)]
pub struct Plan {
    settings: Arc<Settings>,
    /// In load order. An unloaded image leaves a gap, so that the others keep their ids.
    nodes: Vec<Option<Arc<Node>>>,
    inserted: Vec<ImageId>,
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
    /// Is told of each `@rpath` name, a path tried for it, and whether the library was there.
    pub on_rpath: Option<fn(&Path, &Path, bool)>,
}

/// An image's place in load order.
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
    /// The image that first asked for this one.
    pub loaded_by: Option<ImageId>,
    /// One for each of [`Image::dependencies`]; `None` if it is missing.
    pub dependencies: Vec<Option<ImageId>>,
    /// The first image of the launch or `dlopen` that brought this one in.
    pub batch: ImageId,
    /// Opened with `RTLD_LOCAL`, so flat look-ups pass it by.
    pub hidden: bool,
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

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("/"))
    }
}

impl Plan {
    /// Every image, in load order.
    pub fn images(&self) -> impl DoubleEndedIterator<Item = (ImageId, &Node)> + Clone {
        self.images_from(ImageId::ROOT)
    }

    /// The images loaded from `first` on.
    pub fn images_from(
        &self,
        first: ImageId,
    ) -> impl DoubleEndedIterator<Item = (ImageId, &Node)> + Clone {
        let nodes = self.nodes.iter().enumerate().skip(first.0);
        nodes.filter_map(|(index, node)| Some((ImageId(index), node.as_deref()?)))
    }

    /// The id that the next image will get. All present ones are lower.
    pub fn next_id(&self) -> ImageId {
        ImageId(self.nodes.len())
    }

    pub fn inserted(&self) -> &[ImageId] {
        &self.inserted
    }

    pub fn set_hidden(&mut self, id: ImageId, hidden: bool) {
        self.node_mut(id).hidden = hidden;
    }

    /// Forgets an image. No image that stays may link it.
    pub fn remove(&mut self, id: ImageId) {
        self.nodes[id.0] = None;
        for node in self
            .nodes
            .iter_mut()
            .flatten()
            .filter(|node| node.loaded_by == Some(id))
        {
            Arc::make_mut(node).loaded_by = None;
        }
        while let Some(None) = self.nodes.last() {
            self.nodes.pop();
        }
    }

    fn node_mut(&mut self, id: ImageId) -> &mut Node {
        Arc::make_mut(self.nodes[id.0].as_mut().expect("the image is in the plan"))
    }
}

impl Index<ImageId> for Plan {
    type Output = Node;

    fn index(&self, id: ImageId) -> &Node {
        self.nodes[id.0].as_ref().expect("the image is in the plan")
    }
}
