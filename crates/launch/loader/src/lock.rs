//! The load lock: the right to change the set of images, or to begin initializing one.
//!
//! It is recursive. `dlopen` and `dlclose` hold it throughout, while they run the program's code.
//! The launch holds it for each image's `+load` methods, and lets go of it for the constructors, which
//! may wait for a thread that calls `dlopen`. `fork` holds it, so a child has no image half loaded.
//!
//! It is also the lock around a Mach-O image's `+load` methods, for which the runtime has none of its
//! own. Lazy binding, `dlsym` and the address queries do without it. [`Rank`] has its place in the order.

use std::cell::{Cell, UnsafeCell};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use objrun_locks::{Held, Rank};
use objrun_plan::ImageId;

struct Mutex(UnsafeCell<libc::pthread_mutex_t>);

// SAFETY: a pthread mutex is made to be shared.
unsafe impl Sync for Mutex {}

static LOADING: Mutex = Mutex(UnsafeCell::new(libc::PTHREAD_MUTEX_INITIALIZER));

/// The last image whose constructors the launch began. Guarded by the lock.
static LEFT_TO_LAUNCH: AtomicUsize = AtomicUsize::new(NO_IMAGE);
const NO_IMAGE: usize = usize::MAX;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static IS_LAUNCHING_THREAD: Cell<bool> = const { Cell::new(false) };
}

pub struct LoadLock {
    _held: Held,
    stays_on_thread: PhantomData<*const ()>,
}

impl LoadLock {
    pub fn acquire() -> LoadLock {
        let held = Rank::Loader.hold();
        if DEPTH.replace(DEPTH.get() + 1) == 0 {
            // SAFETY: the mutex is initialized, and this thread does not hold it.
            unsafe { libc::pthread_mutex_lock(LOADING.0.get()) };
        }
        LoadLock {
            _held: held,
            stays_on_thread: PhantomData,
        }
    }

    /// By this thread.
    pub fn is_held() -> bool {
        DEPTH.get() > 0
    }

    /// Unlocks, for the launch to run this image's constructors.
    pub fn release_for_constructors(self, image: ImageId) {
        IS_LAUNCHING_THREAD.set(true);
        LEFT_TO_LAUNCH.store(image.0, Relaxed);
    }

    /// The image whose constructors the launch may be running, if this thread can wait for them.
    /// It has to unlock first, since they may call `dlopen`, and a nested call cannot unlock.
    pub fn image_to_wait_for(&self) -> Option<ImageId> {
        let image = LEFT_TO_LAUNCH.load(Relaxed);
        (image != NO_IMAGE && DEPTH.get() == 1 && !IS_LAUNCHING_THREAD.get())
            .then_some(ImageId(image))
    }

    /// In the child of a `fork`, nothing will finish another thread's constructors.
    pub fn forget_other_threads(&self) {
        if !IS_LAUNCHING_THREAD.get() {
            LEFT_TO_LAUNCH.store(NO_IMAGE, Relaxed);
        }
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
