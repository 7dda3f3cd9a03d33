//! The loaded images, as a snapshot that never changes once published.
//!
//! Getting the snapshot, and finding an image in it by id or address, takes no lock and allocates
//! nothing. So the unwinder and a crash handler can do it, even while another thread is in `dlopen`.
//! A writer holds the load lock, edits a copy, and publishes it. A failed `dlopen` just drops its
//! copy. Copies share all but the edited branches of their trees, and an image is unmapped when the
//! last snapshot that has it goes.

use std::cmp::Ordering;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::SeqCst};

use objrun_plan::{ImageId, Plan};
use rpds::RedBlackTreeMapSync;

use crate::image::Loaded;
use crate::interpose::{self, Interposer};
use crate::lock::LoadLock;
use crate::observers::Observers;

#[derive(Clone)]
pub struct Process {
    pub(crate) plan: Plan,
    /// A library that is absent is in the plan, but not here.
    images: RedBlackTreeMapSync<ImageId, Arc<Loaded>>,
    by_address: RedBlackTreeMapSync<Addresses, Arc<Loaded>>,
    system_libraries: Vec<ImageId>,
    pub(crate) interposers: Arc<[Interposer]>,
    pub(crate) observers: Observers,
}

/// Compares equal to any range that it overlaps, so that one address finds the image around it.
#[derive(Clone, Eq)]
struct Addresses(Range<u64>);

impl Ord for Addresses {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.start >= other.0.end).cmp(&(self.0.end <= other.0.start))
    }
}

impl PartialOrd for Addresses {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Addresses {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Process {
    pub(crate) fn new(plan: Plan) -> Process {
        Process {
            plan,
            images: Default::default(),
            by_address: Default::default(),
            system_libraries: Vec::new(),
            interposers: Arc::default(),
            observers: Observers::default(),
        }
    }

    pub(crate) fn add(&mut self, image: Arc<Loaded>) {
        (self.system_libraries).extend(image.image().is_none().then_some(image.id));
        (self.by_address).insert_mut(Addresses(image.addresses()), image.clone());
        self.images.insert_mut(image.id, image);
    }

    /// A system library is never removed.
    pub(crate) fn remove(&mut self, image: &Loaded) {
        self.plan.remove(image.id);
        self.by_address.remove_mut(&Addresses(image.addresses()));
        self.images.remove_mut(&image.id);
    }

    pub(crate) fn get(&self, id: ImageId) -> Option<&Arc<Loaded>> {
        self.images.get(&id)
    }

    /// Those loaded from `first` on, in that order.
    pub(crate) fn images_from(&self, first: ImageId) -> impl Iterator<Item = &Loaded> {
        self.images.range(first..).map(|(_, image)| &**image)
    }

    pub(crate) fn images(&self) -> impl Iterator<Item = &Loaded> {
        self.images_from(ImageId::ROOT)
    }

    pub(crate) fn each(&self, ids: &[ImageId]) -> Vec<&Loaded> {
        ids.iter()
            .filter_map(|&id| self.get(id).map(Arc::as_ref))
            .collect()
    }

    /// One for each of the image's links to a library that is here.
    pub(crate) fn libraries_of(&self, client: ImageId) -> impl Iterator<Item = &Loaded> {
        (self.plan[client].links()).filter_map(|(library, _)| self.get(library).map(Arc::as_ref))
    }

    pub fn executable(&self) -> &Loaded {
        &self[ImageId::ROOT]
    }

    pub(crate) fn system_library(&self, install_name: &str) -> Option<&Loaded> {
        let mut libraries = self.system_libraries.iter().map(|&id| &self[id]);
        libraries.find(|library| library.path() == Path::new(install_name))
    }

    pub fn image_at(&self, address: u64) -> Option<&Arc<Loaded>> {
        (self.by_address).get(&Addresses(address..address.saturating_add(1)))
    }

    pub(crate) fn image_with_header(&self, header: u64) -> Option<&Arc<Loaded>> {
        self.image_at(header).filter(|image| image.header == header)
    }

    pub(crate) fn replacement(&self, address: u64, client: Option<ImageId>) -> Option<u64> {
        interpose::replacement(&self.interposers, address, client)
    }

    /// Code in no image, such as a host library's, counts as the executable's.
    pub(crate) fn caller(&self, return_address: u64) -> ImageId {
        self.image_at(return_address)
            .map_or(ImageId::ROOT, |image| image.id)
    }
}

impl std::ops::Index<ImageId> for Process {
    type Output = Loaded;

    fn index(&self, id: ImageId) -> &Loaded {
        self.get(id).expect("the image is loaded")
    }
}

/// Owns one count of the newest snapshot's `Arc`.
static CURRENT: AtomicPtr<Process> = AtomicPtr::new(std::ptr::null_mut());
/// The readers that have loaded `CURRENT` and not yet counted their reference.
static READERS: AtomicUsize = AtomicUsize::new(0);

/// The newest snapshot. The first is published before any of the program's code runs.
pub fn current() -> Arc<Process> {
    published().expect("no Mach-O program has been launched")
}

/// The same, for a host library's code, which may run while the launch is still binding.
pub fn published() -> Option<Arc<Process>> {
    READERS.fetch_add(1, SeqCst);
    let process = CURRENT.load(SeqCst);
    // SAFETY: `publish` keeps its own count until `READERS` has been zero, which is after this.
    let process = (!process.is_null()).then(|| unsafe {
        Arc::increment_strong_count(process);
        Arc::from_raw(process)
    });
    READERS.fetch_sub(1, SeqCst);
    process
}

impl LoadLock {
    pub fn publish(&self, process: Process) -> Arc<Process> {
        let process = Arc::new(process);
        let old = CURRENT.swap(Arc::into_raw(process.clone()).cast_mut(), SeqCst);
        while READERS.load(SeqCst) != 0 {
            std::thread::yield_now();
        }
        if !old.is_null() {
            // SAFETY: this is the count that `CURRENT` owned, and each reader of it now has its own.
            drop(unsafe { Arc::from_raw(old) });
        }
        process
    }

    /// Publishes a copy of the newest snapshot, changed by `edit`.
    pub fn update(&self, edit: impl FnOnce(&mut Process)) -> Arc<Process> {
        let mut process = Process::clone(&current());
        edit(&mut process);
        self.publish(process)
    }
}

/// Holds the load lock around `fork`, which says whether this is the child.
pub fn around_fork(fork: &mut dyn FnMut() -> bool) {
    let lock = LoadLock::acquire();
    if fork() {
        READERS.store(0, SeqCst);
        lock.forget_other_threads();
    }
}

/// Whether the launch has bound its images.
pub(crate) fn is_published() -> bool {
    !CURRENT.load(SeqCst).is_null()
}
