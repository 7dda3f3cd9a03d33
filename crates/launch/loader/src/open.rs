//! Loads an image after the launch, for `dlopen` and for the older calls.
//!
//! It repeats the launch's steps, but it may fail and return, and other threads are running. So the
//! new images are planned, mapped and bound in a copy of the process that nobody else can see. A
//! failure drops the copy. Only once it is published is anyone told, or any initializer run.
//!
//! It holds the load lock throughout.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use objrun_plan::{ImageId, Wanted};

use crate::closure::{Closure, Outcome};
use crate::error::{Error, Result, why_missing};
use crate::image_list;
use crate::lock::LoadLock;
use crate::process::{Process, current};
use crate::state::State;
use crate::system::Machine;

#[derive(Clone, Copy, Default)]
pub struct Mode {
    pub bind_now: bool,
    /// Flat look-ups are not to see it, unless they do already.
    pub local: bool,
    /// A probe, which neither loads nor initializes anything.
    pub only_if_loaded: bool,
    pub keep: bool,
    pub without_initializers: bool,
}

impl Process {
    /// A copy of the process whose plan also has what is wanted, and that image's id.
    pub(crate) fn with_planned(&self, wanted: Wanted, caller: u64) -> Result<(Process, ImageId)> {
        let mut draft = self.clone();
        let id = (draft.plan)
            .open(&Machine, wanted, self.caller(caller))
            .map_err(|missing| Error::Other(why_missing(&missing)))?;
        Ok((draft, id))
    }

    /// The image and what it needs, dependencies first, but for those that are fully initialized.
    fn unfinished(&self, root: ImageId) -> Vec<ImageId> {
        self.plan.dependencies_first([root], |id| {
            (self.get(id)).is_none_or(|image| image.constructed.get().is_none())
        })
    }
}

/// Loads and initializes the image, counts one more use of it, and returns its header.
pub fn open(wanted: Wanted, mode: Mode, caller: u64) -> Result<u64> {
    let lock = LoadLock::acquire();
    let before = current();
    let first = before.plan.next_id();
    let (mut draft, id) = before.with_planned(wanted.clone(), caller)?;
    if mode.only_if_loaded && draft.plan[id].delayed {
        return Err(Error::Other("image not already loaded".into()));
    }
    let unfinished = match mode.only_if_loaded || mode.without_initializers {
        true => Vec::new(),
        false => draft.unfinished(id),
    };
    if let Some(busy) = (lock.image_to_wait_for()).filter(|busy| unfinished.contains(busy)) {
        drop((lock, draft));
        before[busy].constructed.wait();
        return open(wanted, mode, caller);
    }

    if !mode.local {
        draft.plan.make_global(id);
    }
    let batch = draft.plan.activate([id]);
    let new = draft.map(first)?;
    let mut symbols = draft.find_symbols(&new, mode.bind_now, &mut Closure::Off(Outcome::Off))?;
    draft.load_frameworks(&mut symbols)?;
    draft.bind(symbols)?;
    drop(new);
    if !Arc::ptr_eq(&before, &current()) {
        return Err(Error::Other(
            "an image state handler changed the loaded images".into(),
        ));
    }
    drop(before);

    // Nothing can fail from here on.
    let process = lock.publish(draft);
    for client in process.images_from(first) {
        for library in process.libraries_of(client.id) {
            library.clients.fetch_add(1, Relaxed);
        }
    }
    let image = &process[id];
    image.opens.fetch_add(1, Relaxed);
    if mode.keep {
        image.pin();
    }
    image_list::add(&lock, &process.each(&batch));
    process.notify_added(&batch);
    if !unfinished.is_empty() && !image.has_reached(State::DependentsInitialized) {
        process.initialize(&batch, &unfinished, false);
    }
    Ok(image.header)
}
