//! The report's list of images: each one's part in the launch, its links and its counts.

use std::path::Path;

use indexmap::IndexMap;
use objrun_plan::ImageId;

use super::Unreadable;
use super::process::{PlannedProcess, Processes, role_if_unlinked};
use super::world::Catalogue;
use crate::input::Input;
use crate::report::{Counts, Dependency, ImageSummary, Link, Role};

pub fn list(
    input: &Input,
    processes: &Processes,
    catalogue: &Catalogue,
    unreadable: &Unreadable,
    realized_classes: &[usize],
) -> Vec<ImageSummary> {
    // The first process to load an image speaks for it.
    let mut places = IndexMap::<&Path, Option<(&PlannedProcess, ImageId)>>::new();
    for process in processes.all() {
        for (id, file) in process.files() {
            places.entry(&file.file.path).or_insert(Some((process, id)));
        }
    }
    for path in catalogue
        .keys()
        .copied()
        .chain(unreadable.keys().map(|path| &**path))
    {
        places.entry(path).or_default();
    }
    let describe = |(real_path, place): (&Path, Option<(&PlannedProcess, ImageId)>)| {
        let (path, facts) = (input.relative(real_path), catalogue.get(real_path));
        let at_launch = place.filter(|(process, _)| std::ptr::eq(*process, &processes.main));
        let loaded_by = place
            .filter(|(process, id)| !process.roots.contains(id))
            .and_then(|(process, id)| {
                process.plan[id]
                    .loaded_by
                    .map(|client| input.relative(&process.plan[client].path))
            });
        ImageSummary {
            role: match (&loaded_by, at_launch) {
                (Some(_), _) => Role::Linked,
                (None, Some(_)) => Role::Main,
                (None, None) => role_if_unlinked(&path, facts.map(|facts| facts.image)),
            },
            path,
            loaded_at_launch: at_launch.is_some(),
            delayed: at_launch.is_some_and(|(process, id)| process.plan[id].delayed),
            loaded_by,
            dependencies: place
                .map_or(Vec::new(), |(process, id)| dependencies(input, process, id)),
            encrypted: facts.is_some_and(|facts| facts.image.encrypted.is_some()),
            unreadable: unreadable.get(real_path).map(ToString::to_string),
            counts: Counts {
                realized_classes: at_launch.map_or(0, |(_, id)| realized_classes[id.0]),
                ..facts.map(|facts| facts.counts.clone()).unwrap_or_default()
            },
        }
    };
    let mut images: Vec<_> = places.into_iter().map(describe).collect();
    let at_launch = images.partition_point(|image| image.loaded_at_launch);
    images[at_launch..].sort_by(|a, b| a.path.cmp(&b.path));
    images
}

fn dependencies(input: &Input, process: &PlannedProcess, id: ImageId) -> Vec<Dependency> {
    let node = &process.plan[id];
    let commands = node
        .image()
        .into_iter()
        .flat_map(|image| &image.dependencies);
    let describe = |(command, found): (&objrun_image::Dependency, &Option<ImageId>)| {
        let found = found.map(|id| &process.plan[id]);
        Dependency {
            install_name: command.install_name.display().to_string(),
            link: match command {
                _ if command.weak => Link::Weak,
                _ if command.upward => Link::Upward,
                _ if command.reexport => Link::Reexport,
                _ => Link::Regular,
            },
            delayed: command.delayed,
            path: found
                .filter(|node| node.file().is_some())
                .map(|node| input.relative(&node.path)),
            system: found.is_some_and(|node| node.file().is_none()),
        }
    };
    commands.zip(&node.dependencies).map(describe).collect()
}
