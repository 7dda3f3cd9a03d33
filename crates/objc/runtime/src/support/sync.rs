//! All that the runtime's concurrent protocols ask of the processor, the kernel and the C library.
//!
//! `tests/models` compiles those protocols' files against another module of this name, which loom
//! drives. So they take these from here, and never from `std`.

pub use std::cell::RefCell;
pub use std::sync::Condvar;
pub use std::sync::atomic::{
    AtomicBool, AtomicPtr, AtomicU8, AtomicU32, AtomicUsize, Ordering, compiler_fence,
};
use std::time::Duration;

pub use objrun_locks::{Held, Mutex, Rank, Ranked};
pub use rustix::thread::{futex, membarrier};

/// Whether the process has never started a second thread.
#[inline(always)]
pub fn single_threaded() -> bool {
    unsafe extern "C" {
        safe static __libc_single_threaded: AtomicBool;
    }
    __libc_single_threaded.load(Ordering::Relaxed)
}

/// Waits for something that another thread is about to do. It spins, then yields, then sleeps, so a
/// thread that was preempted always gets to finish.
pub fn spin_until(mut done: impl FnMut() -> bool) {
    let mut attempts = 0u32;
    while !done() {
        match attempts {
            0..6 => (0..1 << attempts).for_each(|_| std::hint::spin_loop()),
            6..64 => std::thread::yield_now(),
            // Yielding does not let a holder of lower priority run.
            _ => std::thread::sleep(Duration::from_micros(50)),
        }
        attempts = attempts.saturating_add(1);
    }
}
