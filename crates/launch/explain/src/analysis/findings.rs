//! What is missing from a process, and which classes it has twice.

use indexmap::{IndexMap, IndexSet};
use objrun_image::objc::class_in_symbol;
use objrun_image::{Lazy, Ordinal};
use objrun_plan::{ImageId, MissingLibrary, Refusal, Resolution, is_system_path};
use path_clean::PathClean;

use super::clashes;
use super::facts::class_name;
use super::world::{ClassId, Met, World};
use crate::error::Result;
use crate::input::Input;
use crate::report::{Finding, FindingKind, leaf, listed};
use objrun_image::demangle;

const EMBED: &str = "Embed it in a folder that a run path (LC_RPATH) names, or link it weakly.";
const HOST_SUPPLIES: &str = "Ship it alongside, or tell users that their app must embed it.";
const REBUILD: &str = "Embed a sound build of it, for the right architecture and platform.";
const MATCH_VERSIONS: &str =
    "Embed the version of the library that its client was linked against, or relink the client.";
const KEEP_ONE: &str =
    "Link its code into one image only (often a static library is in two), or rename one.";

/// In no particular order.
pub fn find(world: &World) -> Result<Vec<Finding>> {
    let mut findings = missing_libraries(world)?;
    findings.extend(missing_symbols(world)?);
    findings.extend(duplicate_classes(world)?);
    findings.extend(clashes::find(world)?);
    Ok(findings)
}

impl World<'_, '_> {
    pub fn finding(
        &self,
        kind: FindingKind,
        subject: String,
        images: &IndexSet<ImageId>,
        detail: String,
        remedy: &'static str,
    ) -> Result<Finding> {
        let images: Vec<_> = images
            .iter()
            .map(|&id| self.facts(id).path.clone())
            .collect();
        self.spend(subject.len() + detail.len() + images.iter().map(String::len).sum::<usize>())?;
        Ok(Finding {
            kind,
            subject,
            images,
            winner: None,
            losers: Vec::new(),
            detail,
            remedy,
            within: None,
        })
    }

    pub fn image_name(&self, id: ImageId) -> &str {
        leaf(&self.facts(id).path)
    }

    fn image_names(&self, images: &IndexSet<ImageId>) -> String {
        listed(images.iter().map(|&id| self.image_name(id).to_owned()))
    }
}

/// A file that was there, and why it would not do.
pub fn refusal(world: &World, library: &MissingLibrary) -> Option<String> {
    let (path, refusal) = library
        .tried
        .iter()
        .find(|(_, why)| *why != Refusal::NoSuchFile)?;
    Some(format!(
        "{}: {refusal}",
        world.input.relative(&path.clean())
    ))
}

/// The folders that `@rpath` stood for, other than the system's.
fn run_paths_tried(world: &World, library: &MissingLibrary) -> IndexSet<String> {
    let Input { base, .. } = world.input;
    let depth = library.install_name.components().count().saturating_sub(1);
    (library.tried.iter())
        .filter_map(|(path, _)| path.ancestors().nth(depth))
        .filter(|folder| folder.starts_with(base) || !is_system_path(folder))
        .map(|folder| match folder.clean() {
            folder if folder == *base => "./".to_owned(),
            folder if folder.starts_with(base) => world.input.relative(&folder) + "/",
            folder if base.parent() == Some(&folder) => "../".to_owned(),
            folder => folder.join("").display().to_string(),
        })
        .collect()
}

fn missing_libraries(world: &World) -> Result<Vec<Finding>> {
    let mut by_name = IndexMap::<_, (&MissingLibrary, IndexSet<ImageId>)>::new();
    for library in world.process.missing.iter().filter(|library| !library.weak) {
        let (_, clients) = by_name
            .entry(&library.install_name)
            .or_insert((library, IndexSet::new()));
        clients.insert(library.client.unwrap_or(ImageId::ROOT));
    }
    let describe = |(library, clients): (&MissingLibrary, IndexSet<ImageId>)| {
        let name = &library.install_name;
        let folders = run_paths_tried(world, library);
        let supply = if world.process.is_program() {
            EMBED
        } else {
            HOST_SUPPLIES
        };
        let (cause, remedy) = match refusal(world, library) {
            Some(refusal) => (format!("Found {refusal}"), REBUILD),
            None if !name.starts_with("@rpath") => ("There is no such file".to_owned(), supply),
            None if folders.is_empty() => ("No run path leads to it".to_owned(), supply),
            None => (format!("Looked in {}", listed(folders.into_iter())), supply),
        };
        let detail = format!("Needed by {}. {cause}.", world.image_names(&clients));
        let subject = match library.client {
            Some(_) => name.display().to_string(),
            None => world.input.relative(name),
        };
        world.finding(
            FindingKind::MissingLibrary,
            subject,
            &clients,
            detail,
            remedy,
        )
    };
    by_name.into_values().map(describe).collect()
}

fn missing_symbols(world: &World) -> Result<Vec<Finding>> {
    let mut missing = IndexMap::<_, IndexSet<ImageId>>::new();
    for (client, facts) in world.in_load_order() {
        for import in facts
            .image
            .imports(Lazy::Include)
            .map_err(world.blame(client))?
        {
            // Any system library might satisfy a flat look-up, and any host a plug-in's.
            let is_checkable = match import.library {
                Ordinal::Dependency(_) | Ordinal::Itself => true,
                Ordinal::Executable => world.process.is_program(),
                Ordinal::Flat | Ordinal::Coalesced => false,
            };
            if is_checkable
                && !import.weak
                && let Resolution::Missing {
                    expected_in: Some(library),
                } = world.resolve(client, &import)?
            {
                missing
                    .entry((import.name, library))
                    .or_default()
                    .insert(client);
            }
        }
    }
    let describe = |((name, library), mut images): ((&[u8], ImageId), IndexSet<ImageId>)| {
        let subject = String::from_utf8_lossy(name).into_owned();
        let plain = match class_in_symbol(name) {
            class @ Some(_) => format!("class {}", class_name(class)),
            None => demangle::symbol(&subject),
        };
        let (clients, provider) = (world.image_names(&images), world.image_name(library));
        let detail = format!("{provider} does not export {plain}, which is needed by {clients}.");
        images.insert(library);
        world.finding(
            FindingKind::MissingSymbol,
            subject,
            &images,
            detail,
            MATCH_VERSIONS,
        )
    };
    missing.into_iter().map(describe).collect()
}

fn duplicate_classes(world: &World) -> Result<Vec<Finding>> {
    let mut first = std::collections::HashMap::new();
    let mut repeated = IndexMap::<_, Vec<_>>::new();
    for (image, facts) in world.images(world.process.plan.active()) {
        for (index, class) in facts.classes.iter().enumerate() {
            let Some(name) = class.name else { continue };
            let original = *first.entry(name).or_insert((image, index));
            if original != (image, index) {
                repeated
                    .entry(name)
                    .or_insert_with(|| vec![original])
                    .push((image, index));
            }
        }
    }
    let (mut findings, mut met) = (Vec::new(), Met::new());
    for (name, classes) in repeated {
        let mut copies = Vec::new();
        for (image, index) in classes {
            if world
                .lineage(ClassId::Listed(image, index), &mut met)?
                .exists
            {
                copies.push(image);
            }
        }
        if copies.len() > 1 {
            let places = listed(copies.iter().map(|&id| world.image_name(id).to_owned()));
            let detail = format!(
                "Implemented in {places}. Each copy has its own state, and a look-up by name finds only one."
            );
            let images = copies.into_iter().collect();
            findings.push(world.finding(
                FindingKind::DuplicateClass,
                class_name(Some(name)),
                &images,
                detail,
                KEEP_ONE,
            )?);
        }
    }
    Ok(findings)
}
