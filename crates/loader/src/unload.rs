//! Unloads the images that nothing holds any more.

use std::cell::Cell;
use std::collections::BTreeSet;

use objrun_plan::ImageId;

use crate::initialize::run_terminators;
use crate::process::{LoadLock, Process, current};

thread_local! {
    /// A terminator's own `dlclose` leaves the unloading to the call that it runs within.
    static IS_UNLOADING: Cell<bool> = const { Cell::new(false) };
}

pub fn unload_unused(lock: &LoadLock) {
    if IS_UNLOADING.replace(true) {
        return;
    }
    loop {
        let process = current();
        let doomed = process.each(process.unused());
        if doomed.is_empty() {
            break;
        }
        doomed.iter().for_each(|image| run_terminators(image));
        // A terminator may have opened one of them again.
        let still_unused = current().unused();
        let doomed: Vec<_> = doomed
            .into_iter()
            .filter(|image| still_unused.contains(&image.id))
            .collect();
        for image in &doomed {
            current().notify_removal(image);
            image.log_library("unloaded");
        }
        lock.update(|process| {
            doomed
                .iter()
                .for_each(|image| process.plan.remove(image.id));
            process
                .images
                .retain(|image| doomed.iter().all(|gone| gone.id != image.id));
        });
    }
    IS_UNLOADING.set(false);
}

impl Process {
    /// The images that are neither held nor linked by one that is, clients first.
    fn unused(&self) -> Vec<ImageId> {
        let held = self
            .images
            .iter()
            .filter(|image| image.is_held())
            .map(|image| image.id);
        let used = BTreeSet::from_iter(self.plan.dependencies_first(held));
        let mut unused = self.plan.dependencies_first(
            self.images
                .iter()
                .map(|image| image.id)
                .filter(|id| !used.contains(id)),
        );
        unused.retain(|id| !used.contains(id));
        unused.reverse();
        unused
    }
}
