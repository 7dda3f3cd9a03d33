//! Each thread's own state.
//!
//! It is one zeroed block of initial-exec thread-local storage, reached in two instructions even
//! from the shared library, where `thread_local!` would call `__tls_get_addr`.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;

use crate::heap::ThreadHeap;
use crate::object::pool::PoolStack;

/// All zeros is a valid value for every field. It is not `Sync`, so it stays on its thread.
pub struct Thread {
    pub(crate) heap: ThreadHeap,
    pub(crate) pools: PoolStack,
    /// How many times over this thread holds the lock that orders `+load` calls.
    pub(crate) native_images_lock_depth: Cell<u32>,
    cleans_up_at_exit: Cell<bool>,
}

#[inline(always)]
pub fn current() -> &'static Thread {
    // SAFETY: the block is valid when zeroed, and outlives all code on this thread.
    unsafe { &*crate::arch::thread::block() }
}

/// A non-zero number that no other live thread has. It is also `pthread_self()`.
#[inline(always)]
pub fn id() -> usize {
    crate::arch::thread::pthread()
}

/// Installs the per-thread destructor.
pub(crate) fn tls_init() -> libc::pthread_key_t {
    static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();
    *KEY.get_or_init(|| {
        let mut key = 0;
        // SAFETY: `key` is writable, and the destructor lives as long as the process.
        if unsafe { libc::pthread_key_create(&mut key, Some(thread_exit)) } != 0 {
            crate::fatal!("no thread-specific data key is left for the runtime");
        }
        key
    })
}

impl Thread {
    /// Asks for the destructor to run. If another key's destructor uses the runtime after ours
    /// has run, this asks again, and the C library makes another round.
    pub(crate) fn clean_up_at_exit(&self) {
        if !self.cleans_up_at_exit.replace(true) {
            // SAFETY: the key exists; the value only has to be non-null.
            unsafe { libc::pthread_setspecific(tls_init(), std::ptr::dangling()) };
        }
    }
}

extern "C" fn thread_exit(_: *mut c_void) {
    let thread = current();
    thread.pools.drain_and_free();
    thread.heap.abandon();
    thread.cleans_up_at_exit.set(false);
}
