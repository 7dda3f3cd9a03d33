//! Unloads the images that nothing holds any more.

use std::cell::Cell;
use std::sync::Arc;

use objrun_plan::ImageId;

use crate::initialize::run_terminators;
use crate::process::{LoadLock, Process, current};

thread_local! {
    /// The calls of `dlclose` that have released an image, and whose unloading is not finished.
    /// One made by a terminator leaves the work to the call that it runs within.
    static PENDING: Cell<usize> = const { Cell::new(0) };
}

pub fn unload_unused(lock: &LoadLock) {
    let mut is_ours = PENDING.replace(PENDING.get() + 1) == 0;
    while is_ours {
        unload_once(lock);
        is_ours = PENDING.replace(PENDING.get() - 1) > 1;
    }
}

fn unload_once(lock: &LoadLock) {
    let process = current();
    let mut doomed = process.each(process.unused());
    if doomed.is_empty() {
        return;
    }
    doomed.iter().for_each(|image| run_terminators(image));
    // A terminator may have opened one of them again.
    if !Arc::ptr_eq(&process, &current()) {
        let still_unused = current().unused();
        doomed.retain(|image| still_unused.contains(&image.id));
    }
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

impl Process {
    /// The images that are neither held nor linked by one that is, clients first.
    fn unused(&self) -> Vec<ImageId> {
        let mut is_used = vec![false; self.plan.next_id().0];
        let mut reached: Vec<_> = self
            .images
            .iter()
            .filter(|image| image.is_held())
            .map(|image| image.id)
            .collect();
        while let Some(id) = reached.pop() {
            if !std::mem::replace(&mut is_used[id.0], true) {
                reached.extend(self.plan[id].dependencies.iter().flatten());
            }
        }
        let unused = self
            .images
            .iter()
            .map(|image| image.id)
            .filter(|id| !is_used[id.0]);
        let order = self.plan.dependencies_first(unused);
        order
            .into_iter()
            .rev()
            .filter(|id| !is_used[id.0])
            .collect()
    }
}
