//! What `explain` knows about a launch. These types, serialized, are the JSON form; the terminal
//! and HTML forms are views of them.

use std::cmp::Reverse;

use serde::Serialize;

/// Rises only when a field is removed or changes its meaning.
pub const SCHEMA: u32 = 1;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub schema: u32,
    /// The bundle or file that was explained.
    pub name: String,
    pub arch: String,
    pub platform: Option<String>,
    /// Those of the launch in load order, then the rest by path.
    pub images: Vec<ImageSummary>,
    /// In execution order.
    pub steps: Vec<Step>,
    /// What is so whenever the program, or another executable of its bundle, is launched.
    pub findings: Vec<Finding>,
    /// What becomes so only if the program opens its plug-ins or uses its delayed libraries.
    pub plug_in_findings: Vec<Finding>,
    /// What could not be read, and what was assumed.
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
}

impl Report {
    pub fn launch_images(&self) -> impl Iterator<Item = &ImageSummary> {
        self.images.iter().filter(|image| image.loaded_at_launch)
    }

    pub fn other_images(&self) -> impl Iterator<Item = &ImageSummary> {
        self.images.iter().filter(|image| !image.loaded_at_launch)
    }

    /// The launch's images and then the others, costliest first. A dirtied page is a fault and a
    /// copy, which outweighs the fixups on it.
    pub fn heaviest(&self) -> Vec<&ImageSummary> {
        let mut images: Vec<_> = self
            .images
            .iter()
            .filter(|it| it.unreadable.is_none())
            .collect();
        images.sort_by_key(|it| {
            Reverse((it.loaded_at_launch, it.counts.dirty_pages, it.counts.fixups))
        });
        images
    }

    pub fn total(&self, count: impl Fn(&Counts) -> usize) -> usize {
        self.launch_images().map(|image| count(&image.counts)).sum()
    }

    pub fn count_steps(&self, kind: StepKind) -> usize {
        self.steps.iter().filter(|step| step.kind == kind).count()
    }
}

#[derive(Debug, Serialize)]
pub struct ImageSummary {
    pub path: String,
    pub role: Role,
    pub loaded_at_launch: bool,
    /// The launch maps and binds it, and leaves its classes and steps to its first use.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub delayed: bool,
    /// The first image to ask for it.
    pub loaded_by: Option<String>,
    pub dependencies: Vec<Dependency>,
    pub encrypted: bool,
    /// Why its counts are all zero, if it could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unreadable: Option<String>,
    pub counts: Counts,
}

impl ImageSummary {
    pub fn name(&self) -> &str {
        leaf(&self.path)
    }
}

/// The last component of a path or install name.
pub fn leaf(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, leaf)| leaf)
}

/// How an image comes to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// The image that was asked about.
    Main,
    /// A library that some executable or plug-in links.
    Linked,
    /// The executable of an `.appex`: a process of its own.
    Extension,
    /// Any other executable: a process of its own.
    Helper,
    /// A loadable bundle, which only `dlopen` brings in.
    PlugIn,
    /// A library that nothing in the bundle links.
    Unlinked,
    /// A file that could not be read.
    Unknown,
}

impl Role {
    pub fn label(self) -> &'static str {
        match self {
            Self::Main => "main image",
            Self::Linked => "linked",
            Self::Extension => "extension",
            Self::Helper => "helper program",
            Self::PlugIn => "plug-in",
            Self::Unlinked => "not linked",
            Self::Unknown => "unknown",
        }
    }
}

/// One library that an image's load commands name.
#[derive(Debug, Serialize)]
pub struct Dependency {
    pub install_name: String,
    pub link: Link,
    /// The link asks that the library be initialized at its first use.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub delayed: bool,
    /// Where it was found. Absent for the system's libraries and missing ones.
    pub path: Option<String>,
    pub system: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Regular,
    Weak,
    Upward,
    Reexport,
}

impl Link {
    pub fn label(self) -> &'static str {
        match self {
            Self::Regular => "regular",
            Self::Weak => "weak",
            Self::Upward => "upward",
            Self::Reexport => "reexport",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Counts {
    pub classes: usize,
    pub nonlazy_classes: usize,
    pub categories: usize,
    pub nonlazy_categories: usize,
    pub selrefs: usize,
    pub initializers: usize,
    /// Pointers written before `main`: rebases, and binds that are not lazy.
    pub fixups: usize,
    pub binds: usize,
    /// Pages that those writes touch, at the architecture's page size.
    pub dirty_pages: usize,
    /// Non-lazy classes, the classes of non-lazy categories, and their ancestors.
    pub realized_classes: usize,
    pub load_methods: usize,
}

#[derive(Debug, Serialize)]
pub struct Step {
    pub kind: StepKind,
    pub image: String,
    pub name: String,
    /// Where its code lies before sliding, which finds a stripped function in a dSYM.
    pub address: Option<u64>,
}

impl Step {
    /// The name, with the address where the name alone does not identify the code.
    pub fn title(&self) -> String {
        match self.address {
            Some(address) if self.name == UNNAMED => {
                format!("{} at {address:#x}", self.name)
            }
            _ => self.name.clone(),
        }
    }
}

/// The name of a stripped initializer. It holds no address, so that a rebuild which only moves code
/// is no change from a baseline.
pub const UNNAMED: &str = "(unnamed)";

/// Stands for the name of a class or category that encryption or merging has hidden.
pub const UNKNOWN: &str = "?";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    Load,
    Initializer,
}

impl StepKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Load => "+load",
            Self::Initializer => "initializer",
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub subject: String,
    pub images: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<String>,
    /// The definitions that the winner hides.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub losers: Vec<String>,
    pub detail: String,
    pub remedy: &'static str,
    /// The extension or helper that it arises in, if not in the main launch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<String>,
}

/// Gravest first: the first two stop a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    MissingLibrary,
    MissingSymbol,
    DuplicateClass,
    CategoryClash,
    CategoryOverride,
}

impl FindingKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::MissingLibrary => "missing-library",
            Self::MissingSymbol => "missing-symbol",
            Self::DuplicateClass => "duplicate-class",
            Self::CategoryClash => "category-clash",
            Self::CategoryOverride => "category-override",
        }
    }
}

/// An image of the launch, a step or a finding, as far as it is compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Item {
    /// `image`, or the kind of the step or finding.
    pub kind: String,
    pub name: String,
    /// The image that a step is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// A clash that another category now wins is a new finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<String>,
}

impl Item {
    /// The name, and what else tells it apart.
    pub fn title(&self) -> String {
        match (&self.image, &self.winner) {
            (Some(image), _) => format!("{} in {image}", self.name),
            (_, Some(winner)) => format!("{}, won by {winner}", self.name),
            _ => self.name.clone(),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Changes {
    pub added: Vec<Item>,
    pub removed: Vec<Item>,
}

impl Changes {
    pub fn is_regression(&self) -> bool {
        !self.added.is_empty()
    }
}

/// `a`, `a and b`, `a, b and c`, or `a, b, c and 4 more`.
pub fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 4;
    let count = items.len();
    let mut items: Vec<_> = items.take(MOST).collect();
    let last = items.pop().unwrap_or_default();
    match count {
        ..=1 => last,
        2..=MOST => format!("{} and {last}", items.join(", ")),
        _ => format!("{} and {} more", items.join(", "), count - items.len()),
    }
}
