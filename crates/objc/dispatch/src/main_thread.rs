//! The main queue's way onto the main thread: [`run`], or a run loop.
//!
//! A run loop calls [`drain`] when its [waker](set_waker) has been called or the [`descriptor`] is
//! readable. The main queue is serial, so it has at most one batch of jobs waiting here.
//!
//! Jobs and the waker run outside the lock.

use std::io;
use std::os::fd::RawFd;
use std::sync::{Condvar, OnceLock};

use objrun_locks::{Mutex, Rank};

use crate::base::job::Job;
use crate::base::sys::sys;
use crate::base::{fatal, thread};
use crate::events::Private;

struct State {
    ready: Option<Job>,
    /// An eventfd, once someone has asked for one.
    counter: Option<Private>,
    is_asleep: bool,
}

static STATE: Mutex<State> = Mutex::new(
    Rank::DispatchMainThread,
    State {
        ready: None,
        counter: None,
        is_asleep: false,
    },
);
static READY: Condvar = Condvar::new();
static WAKER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

impl State {
    fn counter(&self) -> Option<RawFd> {
        self.counter.as_ref()?.get()
    }
}

pub fn is_current() -> bool {
    thread_local! {
        static IS_MAIN: bool = thread::id() as u32 == std::process::id();
    }
    IS_MAIN.with(|&is_main| is_main)
}

pub(crate) fn push(job: Job) {
    let mut state = STATE.lock();
    state.ready = Some(job);
    if let Some(counter) = state.counter() {
        // SAFETY: the call reads eight bytes. It cannot fail, since `drain` resets the count.
        _ = unsafe { sys!(SYS_write, counter, [1u64].as_ptr(), size_of::<u64>()) };
    }
    let is_asleep = state.is_asleep;
    drop(state);
    if is_asleep {
        READY.notify_one();
    }
    WAKER.get().inspect(|wake| wake());
}

/// Has `wake` called, on any thread, whenever the main queue gains work. It runs under the main
/// queue's lock, so it must only wake the run loop. Only the first call counts.
pub fn set_waker(wake: impl Fn() + Send + Sync + 'static) {
    _ = WAKER.set(Box::new(wake));
}

/// A descriptor that is readable while the main queue has work. Do not read or close it.
pub fn descriptor() -> io::Result<RawFd> {
    let mut state = STATE.lock();
    if state.counter().is_none() {
        let (count, flags) = (
            state.ready.is_some(),
            libc::EFD_CLOEXEC | libc::EFD_NONBLOCK,
        );
        // SAFETY: only integers are passed.
        state.counter = Some(Private::open(|| unsafe {
            sys!(SYS_eventfd2, count, flags)
        })?);
    }
    state
        .counter()
        .ok_or_else(|| io::Error::from_raw_os_error(libc::EBADF))
}

/// Runs the main queue's jobs that are waiting now, on the main thread, and says whether there were any.
/// Inside one of them there are none.
pub fn drain() -> bool {
    let mut state = STATE.lock();
    if let Some(counter) = state.counter() {
        let mut count = 0u64;
        // SAFETY: the call stores eight bytes. It fails if the count is already zero.
        _ = unsafe { sys!(SYS_read, counter, &raw mut count, size_of::<u64>()) };
    }
    let ready = state.ready.take();
    drop(state);
    ready.map(Job::run).is_some()
}

/// Gives the main thread over to the main queue.
pub fn run() -> ! {
    if !is_current() {
        fatal("dispatch_main must be called on the main thread");
    }
    loop {
        drop(STATE.lock().wait_while(&READY, |state| {
            state.is_asleep = state.ready.is_none();
            state.is_asleep
        }));
        drain();
    }
}
