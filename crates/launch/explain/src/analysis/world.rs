//! One process as the Objective-C runtime would see it: its images, and which class a reference means.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use objrun_image::objc::{Reference, class_in_symbol};
use objrun_image::{Import, Ordinal};
use objrun_plan::{Definition, ImageId, Resolution};

use super::facts::{Class, Facts, class_name};
use super::process::PlannedProcess;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::limits;

/// The facts of every image that could be read, by real path.
pub type Catalogue<'a> = HashMap<&'a Path, Facts<'a>>;

/// Two classes of one name are two classes, and a category extends only the one it was linked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassId<'a> {
    /// An index into the image's [`Facts::classes`].
    Listed(ImageId, usize),
    /// Of the system, of a missing library, or built by Swift at run time: known by its symbol alone.
    Foreign(&'a [u8]),
    /// The same, with no symbol.
    Anonymous(ImageId, u64),
}

pub enum Target<'a> {
    Class(ClassId<'a>),
    /// A root class's superclass.
    Null,
    /// Weakly linked, and missing. The runtime drops its subclasses and categories.
    Absent,
}

/// A class's ancestors, as far as they were not met before.
pub struct Lineage {
    /// The class first.
    pub classes: Vec<(ImageId, usize)>,
    pub exists: bool,
}

/// Whether each class met so far exists.
pub type Met = HashMap<(ImageId, usize), bool>;

pub struct World<'p, 'a> {
    pub process: &'a PlannedProcess<'a>,
    pub input: &'a Input,
    /// By [`ImageId`]. The system's libraries have none.
    facts: Vec<Option<&'p Facts<'a>>>,
    report_bytes: &'p Cell<usize>,
}

impl<'p, 'a> World<'p, 'a> {
    pub fn new(
        process: &'a PlannedProcess<'a>,
        input: &'a Input,
        catalogue: &'p Catalogue<'a>,
        report_bytes: &'p Cell<usize>,
    ) -> Self {
        let facts = process
            .plan
            .images()
            .map(|(_, node)| catalogue.get(&*node.path));
        Self {
            process,
            input,
            facts: facts.collect(),
            report_bytes,
        }
    }

    /// Those among `ids` that are not the system's.
    pub fn images(
        &self,
        ids: impl IntoIterator<Item = ImageId>,
    ) -> impl Iterator<Item = (ImageId, &'p Facts<'a>)> {
        ids.into_iter()
            .filter_map(|id| Some((id, self.facts[id.0]?)))
    }

    pub fn in_load_order(&self) -> impl Iterator<Item = (ImageId, &'p Facts<'a>)> {
        self.images((0..self.facts.len()).map(ImageId))
    }

    pub fn facts(&self, id: ImageId) -> &'p Facts<'a> {
        self.facts[id.0].expect("only an image that was read has classes")
    }

    pub fn class(&self, image: ImageId, index: usize) -> &'p Class<'a> {
        &self.facts(image).classes[index]
    }

    pub fn name(&self, class: ClassId) -> String {
        class_name(match class {
            ClassId::Listed(image, index) => self.class(image, index).name,
            ClassId::Foreign(symbol) => class_in_symbol(symbol).or(Some(symbol)),
            ClassId::Anonymous(..) => None,
        })
    }

    /// Blames an image for an error.
    pub fn blame<E: std::fmt::Display>(&self, id: ImageId) -> impl Fn(E) -> Error {
        move |cause| self.input.source.error(&self.process.plan[id].path, cause)
    }

    /// Accounts for text added to the report: a small file can use one long name many times.
    pub fn spend(&self, bytes: usize) -> Result<()> {
        const PER_ITEM: usize = 128;
        self.report_bytes
            .set(self.report_bytes.get() + PER_ITEM + bytes);
        if self.report_bytes.get() > limits::REPORT_BYTES {
            let limit = limits::REPORT_BYTES >> 20;
            let cause = format!("its steps and findings would exceed {limit} MiB");
            return Err(self.blame(ImageId::ROOT)(cause));
        }
        Ok(())
    }

    pub fn resolve(&self, client: ImageId, import: &Import<'a>) -> Result<Resolution<'a>> {
        let PlannedProcess { plan, device, .. } = self.process;
        let library = match import.library {
            Ordinal::Dependency(index) => plan[client].dependencies[index],
            _ => None,
        };
        (plan.resolve(device, client, import)).map_err(self.blame(library.unwrap_or(client)))
    }

    pub fn target(&self, client: ImageId, reference: Reference<'a>) -> Result<Target<'a>> {
        let listed = |image: ImageId, address| {
            let index = self.facts[image.0]?.class_at.get(&address)?;
            Some(ClassId::Listed(image, *index))
        };
        Ok(Target::Class(match reference {
            Reference::Null => return Ok(Target::Null),
            Reference::Local(address) => {
                listed(client, address).unwrap_or(ClassId::Anonymous(client, address))
            }
            Reference::Import(import) => match self.resolve(client, &import)? {
                Resolution::Found(Definition::File { image, address, .. }) => {
                    listed(image, address).unwrap_or(ClassId::Foreign(import.name))
                }
                Resolution::LibraryMissing
                | Resolution::Missing {
                    expected_in: Some(_),
                } if self.is_weak(client, &import) => {
                    return Ok(Target::Absent);
                }
                // What is missing stops the launch and is a finding. The rest of the report
                // describes the launch once that is mended.
                _ => ClassId::Foreign(import.name),
            },
        }))
    }

    pub fn is_weak(&self, client: ImageId, import: &Import) -> bool {
        import.weak
            || matches!(import.library, Ordinal::Dependency(index)
                if self.facts(client).image.dependencies[index].weak
                    && self.process.plan[client].dependencies[index].is_none())
    }

    /// Follows superclasses up to one in `met`, to which it adds them.
    pub fn lineage(&self, class: ClassId<'a>, met: &mut Met) -> Result<Lineage> {
        let (mut classes, mut seen) = (Vec::new(), HashSet::new());
        let mut next = Target::Class(class);
        let exists = loop {
            let Target::Class(class @ ClassId::Listed(image, index)) = next else {
                break !matches!(next, Target::Absent);
            };
            if let Some(&exists) = met.get(&(image, index)) {
                break exists;
            }
            if !seen.insert(class) {
                let cause = format!("class {} is its own superclass", self.name(class));
                return Err(self.blame(image)(cause));
            }
            classes.push((image, index));
            next = self.target(image, self.class(image, index).superclass)?;
        };
        met.extend(classes.iter().map(|&class| (class, exists)));
        Ok(Lineage { classes, exists })
    }
}
