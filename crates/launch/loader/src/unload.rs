//! Unloads the images that nothing holds any more. Holds the load lock.
//!
//! Libraries can link each other, so counting links is not enough. What a closed image reaches is
//! garbage unless it is held, or some link to it comes from outside that set.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use objrun_locks::{Guard, Mutex, Rank};
use objrun_plan::ImageId;

use crate::at_exit::run_terminators;
use crate::error::{Error, Result};
use crate::image::Loaded;
use crate::image_list;
use crate::lock::LoadLock;
use crate::process::{Process, current};
use crate::state::State;

/// Gives up one use of the image with this header.
pub fn close(header: u64) -> Result<()> {
    let lock = LoadLock::acquire();
    let (id, opens) = {
        let process = current();
        let image = process.image_with_header(header).ok_or(Error::Handle)?;
        let opens = (image.opens).fetch_update(Relaxed, Relaxed, |opens| opens.checked_sub(1));
        (image.id, opens)
    };
    if opens.map_err(|_| Error::Other("called too many times".into()))? > 1 {
        return Ok(());
    }
    released(&lock).push(id);
    // A call that a terminator makes leaves the work to the call that it runs within.
    let mut next = Some(id).filter(|_| released(&lock).len() == 1);
    while let Some(id) = next {
        unload_from(&lock, id);
        let mut released = released(&lock);
        released.swap_remove(0);
        next = released.first().copied();
    }
    Ok(())
}

/// The images whose last use has been given up. The first is being unloaded.
fn released(_: &LoadLock) -> Guard<'static, Vec<ImageId>> {
    static RELEASED: Mutex<Vec<ImageId>> = Mutex::new(Rank::Leaf, Vec::new());
    RELEASED.lock()
}

fn unload_from(lock: &LoadLock, root: ImageId) {
    let process = current();
    let mut doomed = process.each(&process.unused(root));
    if doomed.is_empty() {
        return;
    }
    doomed.iter().for_each(|image| run_terminators(image));
    // A terminator may have opened one of them again.
    if !Arc::ptr_eq(&process, &current()) {
        let still_unused = current().unused(root);
        doomed.retain(|image| still_unused.contains(&image.id));
    }
    for image in &doomed {
        // Nobody has heard of one that is still delayed.
        if image.has_reached(State::Bound) {
            current().notify_removal(image);
            image_list::remove(lock, image);
        }
        image.log_library("unloaded");
        for library in process.libraries_of(image.id) {
            library.clients.fetch_sub(1, Relaxed);
        }
    }
    lock.update(|process| doomed.iter().for_each(|image| process.remove(image)));
}

impl Process {
    /// Those of `root` and all that it links which nothing else needs, clients first.
    fn unused(&self, root: ImageId) -> Vec<ImageId> {
        let is_loose = |image: &&Loaded| !image.is_held();
        // Each candidate, and how many of its links come from candidates.
        let mut candidates = BTreeMap::new();
        let mut pending = Vec::from_iter(self.get(root).map(Arc::as_ref).filter(is_loose));
        candidates.extend(pending.iter().map(|root| (root.id, 0)));
        while let Some(client) = pending.pop() {
            for library in self.libraries_of(client.id).filter(is_loose) {
                *candidates.entry(library.id).or_insert_with(|| {
                    pending.push(library);
                    0
                }) += 1;
            }
        }
        let linked_from_outside = (candidates.iter())
            .filter(|&(&id, &links)| self[id].clients.load(Relaxed) > links)
            .map(|(&id, _)| &self[id]);
        pending.extend(linked_from_outside);
        while let Some(needed) = pending.pop() {
            if candidates.remove(&needed.id).is_some() {
                pending.extend(self.libraries_of(needed.id));
            }
        }
        let is_unused = |id| candidates.contains_key(&id);
        let mut order = (self.plan).dependencies_first(candidates.keys().copied(), is_unused);
        order.reverse();
        order
    }
}
