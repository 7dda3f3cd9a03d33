//! `<dispatch/semaphore.h>`. It takes no lock, so a signal handler may signal one.

use std::cell::UnsafeCell;
use std::ffi::c_int;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use crate::object::{Body, Context, Created, Object};
use crate::time::Time;
use crate::{TIMED_OUT, misuse};

unsafe extern "C" {
    fn sem_clockwait(semaphore: *mut libc::sem_t, clock: c_int, until: &libc::timespec) -> c_int;
}

pub struct Semaphore {
    pub context: Context,
    /// Below zero, the number of waiters that no signal has yet chosen.
    value: AtomicIsize,
    /// Counts the signals that are on their way to waiters.
    wakeups: UnsafeCell<libc::sem_t>,
}

// SAFETY: a `sem_t` is made to be shared, and this one is used only through glibc's calls.
unsafe impl Sync for Semaphore {}

impl Semaphore {
    /// False if the deadline passed first.
    fn await_wakeup(&self, deadline: Option<libc::timespec>) -> bool {
        loop {
            // SAFETY: the semaphore was initialised where it lies.
            let failed = unsafe {
                match &deadline {
                    Some(time) => sem_clockwait(self.wakeups.get(), libc::CLOCK_MONOTONIC, time),
                    None => libc::sem_wait(self.wakeups.get()),
                }
            };
            if failed == 0 || std::io::Error::last_os_error().raw_os_error() != Some(libc::EINTR) {
                return failed == 0;
            }
        }
    }
}

fn semaphore(object: &Object) -> &Semaphore {
    match object.body() {
        Body::Semaphore(semaphore) => semaphore,
        _ => misuse("not a semaphore"),
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_semaphore_create(value: isize) -> Option<Created> {
    // SAFETY: a `sem_t` is plain bytes, and is initialised at its final address.
    let semaphore = unsafe {
        let wakeups = std::mem::zeroed();
        let semaphore = Box::new(Semaphore {
            context: Context::default(),
            value: value.into(),
            wakeups,
        });
        libc::sem_init(semaphore.wakeups.get(), 0, 0);
        semaphore
    };
    (value >= 0).then(|| Object::create(Body::Semaphore(semaphore)))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_semaphore_signal(object: &Object) -> isize {
    let semaphore = semaphore(object);
    let awaited = semaphore.value.fetch_add(1, AcqRel) < 0;
    if awaited {
        // SAFETY: a waiter keeps the semaphore alive until this reaches it.
        unsafe { libc::sem_post(semaphore.wakeups.get()) };
    }
    awaited.into()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_semaphore_wait(object: &Object, until: Time) -> isize {
    let semaphore = semaphore(object);
    if semaphore.value.fetch_sub(1, AcqRel) > 0
        || until != Time::NOW && semaphore.await_wakeup(until.timespec())
    {
        return 0;
    }
    let give_up = |value: isize| (value < 0).then_some(value + 1);
    if semaphore
        .value
        .try_update(Relaxed, Relaxed, give_up)
        .is_ok()
    {
        return TIMED_OUT;
    }
    // A signal chose this waiter just as its time ran out.
    semaphore.await_wakeup(None);
    0
}
