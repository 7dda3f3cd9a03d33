//! Which of the objects that glibc has loaded need which.

use hashbrown::HashMap;
pub use objrun_linux::elf::{LoadedObject, file_name, loaded_objects, while_none_is_unloaded};

/// For each object, the positions of those that it needs.
pub fn dependencies(objects: &[LoadedObject]) -> Vec<Vec<usize>> {
    let mut by_name = HashMap::new();
    for (index, object) in objects.iter().enumerate().rev() {
        by_name.extend(object.names().map(|name| (name, index)));
    }
    let needs = |object: &LoadedObject| {
        let names = object.needed().map(file_name);
        names
            .filter_map(|name| by_name.get(name).copied())
            .collect()
    };
    objects.iter().map(needs).collect()
}

/// Marks `start` and all that it needs. To need the executable, as libobjc, is not to need its libraries.
pub fn closure(dependencies: &[Vec<usize>], start: usize) -> Vec<bool> {
    closure_of_all(dependencies, [start])
}

pub fn closure_of_all(
    dependencies: &[Vec<usize>],
    starts: impl IntoIterator<Item = usize>,
) -> Vec<bool> {
    let mut marked = vec![false; dependencies.len()];
    let mut pending = Vec::from_iter(starts);
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut marked[index], true) {
            pending.extend(dependencies[index].iter().filter(|&&needed| needed != 0));
        }
    }
    marked
}
