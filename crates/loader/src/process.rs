//! The loaded images, as a snapshot that never changes once published.
//!
//! Readers (lazy binding, `dlsym`, `dladdr`, the unwinder, a crash handler) take no lock and
//! allocate nothing, so they work in signal handlers, and while another thread is in `dlopen`.
//! A writer holds the one [`LoadLock`], edits a copy, and publishes it. A failed `dlopen` just drops
//! its copy. An image is unmapped when the last snapshot that has it goes.
//!
//! The lock is recursive, and is held while `dlopen` and `dlclose` run the program's code. It is also
//! held for `+load`, so it always comes before the runtime's locks. The constructors of the launch
//! itself run without it.

use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Once};

use objrun_plan::{ImageId, Plan};

use crate::image::Loaded;
use crate::interpose::Interposer;
use crate::notify::Observers;

#[derive(Clone)]
pub struct Process {
    pub(crate) plan: Plan,
    /// In load order. A library that is absent is in the plan, but not here.
    pub(crate) images: Vec<Arc<Loaded>>,
    pub(crate) interposers: Vec<Interposer>,
    pub(crate) observers: Observers,
}

impl Process {
    pub(crate) fn new(plan: Plan) -> Process {
        Process {
            plan,
            images: Vec::new(),
            interposers: Vec::new(),
            observers: Observers::default(),
        }
    }

    pub(crate) fn get(&self, id: ImageId) -> Option<&Arc<Loaded>> {
        self.images
            .binary_search_by_key(&id, |image| image.id)
            .ok()
            .map(|index| &self.images[index])
    }

    pub(crate) fn each(&self, ids: Vec<ImageId>) -> Vec<&Loaded> {
        ids.into_iter()
            .filter_map(|id| self.get(id).map(Arc::as_ref))
            .collect()
    }

    pub fn executable(&self) -> &Loaded {
        &self.images[0]
    }

    pub fn image_at(&self, address: u64) -> Option<&Arc<Loaded>> {
        self.images.iter().find(|image| image.contains(address))
    }

    pub(crate) fn image_with_header(&self, header: u64) -> Option<&Arc<Loaded>> {
        self.images.iter().find(|image| image.header == header)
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

struct Mutex(UnsafeCell<libc::pthread_mutex_t>);

// SAFETY: a pthread mutex is made to be shared.
unsafe impl Sync for Mutex {}

static LOADING: Mutex = Mutex(UnsafeCell::new(libc::PTHREAD_MUTEX_INITIALIZER));

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// The right to change the set of images.
pub(crate) struct LoadLock(std::marker::PhantomData<*const ()>);

impl LoadLock {
    pub fn acquire() -> LoadLock {
        static FORK_HANDLER: Once = Once::new();
        FORK_HANDLER.call_once(|| {
            // SAFETY: the handler is a plain function that lasts as long as the process.
            unsafe { libc::pthread_atfork(None, None, Some(after_fork)) };
        });
        if DEPTH.replace(DEPTH.get() + 1) == 0 {
            // SAFETY: the mutex is initialized, and this thread does not hold it.
            unsafe { libc::pthread_mutex_lock(LOADING.0.get()) };
        }
        LoadLock(std::marker::PhantomData)
    }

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

impl Drop for LoadLock {
    fn drop(&mut self) {
        if DEPTH.replace(DEPTH.get() - 1) == 1 {
            // SAFETY: this thread locked it.
            unsafe { libc::pthread_mutex_unlock(LOADING.0.get()) };
        }
    }
}

/// The parent's other threads are gone, and whatever they had not published went with them.
extern "C" fn after_fork() {
    READERS.store(0, SeqCst);
    if DEPTH.get() == 0 {
        // SAFETY: this is the only thread, and it does not hold the mutex.
        unsafe { *LOADING.0.get() = libc::PTHREAD_MUTEX_INITIALIZER };
    }
}

/// Whether the launch has bound its images.
pub(crate) fn is_published() -> bool {
    !CURRENT.load(SeqCst).is_null()
}
