//! Ends the calls that wait on a descriptor when another thread closes it.
//!
//! Darwin's `close` does so, and returns when they have left. On Linux they would sleep on and keep
//! the file open. So a call that may block publishes its descriptor in its thread's record. The
//! closer marks those records, and signals their threads until they clear them: one signal might
//! land just before the system call.
//!
//! Marks are made and signals sent under the thread list's lock. All is safe in a signal handler.

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use super::futex::{self, Deadline, EVERYONE, INTERRUPTED, Sharing::Private};
use super::lock::single_threaded;
use super::state::DESCRIPTOR_CLASSES;
use super::thread::{self, Thread};
use crate::errno::{Errno, Result};
use crate::signal::internal::{self, resuming};
use crate::sys;

/// A thread's target is `NOTHING`, `SEVERAL`, or a descriptor plus one, and then two marks.
const NOTHING: u32 = 0;
const SEVERAL: u32 = WAS_PIPE - 1;
const WAS_PIPE: u32 = 1 << 30;
const CLOSED: u32 = 1 << 31;

const SIGNAL_AGAIN: Duration = Duration::from_millis(2);
/// A thread that is suspended, or waits for a disk, leaves in its own time.
const PATIENCE: Duration = Duration::from_secs(2);

/// Tells a closer whether to look at the threads at all. Each has a cache line to itself.
#[repr(align(64))]
struct Class {
    callers: AtomicU32,
    /// Set by `select` and `poll`, and cleared by a closer, so that a long loop only reads it.
    is_polled: AtomicBool,
}

static CLASSES: [Class; DESCRIPTOR_CLASSES] = [const {
    Class {
        callers: AtomicU32::new(0),
        is_polled: AtomicBool::new(false),
    }
}; _];

/// Advances when a marked thread leaves its call.
static DEPARTURES: AtomicU32 = AtomicU32::new(0);

fn class_of(fd: c_int) -> usize {
    fd as usize % DESCRIPTOR_CLASSES
}

fn target_for(fd: c_int) -> u32 {
    (fd as u32).saturating_add(1).min(SEVERAL - 1)
}

fn callers_of(target: u32) -> Option<&'static AtomicU32> {
    let is_one = target != NOTHING && target != SEVERAL;
    is_one.then(|| &CLASSES[class_of(target as c_int - 1)].callers)
}

/// Publishes what this thread waits on.
#[inline]
pub fn enter(target: u32) {
    Thread::local().waiting.target.store(target, Relaxed);
    if let Some(callers) = callers_of(target & SEVERAL) {
        callers.fetch_add(1, SeqCst);
    }
}

/// Withdraws it, and gives it with its marks. A handler, which may never return, does this too.
#[inline]
pub fn leave() -> u32 {
    let target = Thread::local().waiting.target.swap(NOTHING, SeqCst);
    if let Some(callers) = callers_of(target & SEVERAL) {
        callers.fetch_sub(1, SeqCst);
    }
    if target & CLOSED != 0 {
        thread::receive_interruptions();
        DEPARTURES.fetch_add(1, SeqCst);
        futex::wake(&DEPARTURES, EVERYONE, Private);
    }
    target
}

/// What a call gives when its descriptor is closed under it.
pub struct Ending {
    pub pipe: Result<usize>,
    pub other: Result<usize>,
}

impl Ending {
    pub const BAD_DESCRIPTOR: Self = Self::error(libc::EBADF);

    pub const fn error(code: c_int) -> Self {
        Self {
            pipe: Err(Errno(code)),
            other: Err(Errno(code)),
        }
    }
}

/// Makes a system call that may block on `fd`.
#[inline]
pub fn waiting_on(fd: c_int, ending: Ending, call: impl FnMut() -> Result<usize>) -> Result<usize> {
    if single_threaded() {
        return resuming(call);
    }
    enter(target_for(fd));
    match (resuming(call), leave() & !SEVERAL) {
        (Err(INTERRUPTED), CLOSED) => ending.other,
        (Err(INTERRUPTED), 1..) => ending.pipe,
        (result, _) => result,
    }
}

/// Makes a system call that may block on many descriptors. If one is closed the call is made
/// again, and reports that by itself. `amend` sees a result that it gave during the closing.
pub fn waiting_on_any(
    descriptors: impl Iterator<Item = c_int> + Clone,
    mut call: impl FnMut() -> Result<usize>,
    amend: impl FnOnce(usize) -> Result<usize>,
) -> Result<usize> {
    if single_threaded() {
        return call();
    }
    let waiting = &Thread::local().waiting;
    let mut classes = [0u64; DESCRIPTOR_CLASSES / 64];
    for class in descriptors.clone().map(class_of) {
        classes[class / 64] |= 1 << (class % 64);
    }
    loop {
        for (published, bits) in waiting.classes.iter().zip(classes) {
            published.store(bits, Relaxed);
        }
        waiting.target.store(SEVERAL, SeqCst);
        for fd in descriptors.clone() {
            let is_polled = &CLASSES[class_of(fd)].is_polled;
            if !is_polled.load(SeqCst) {
                is_polled.store(true, SeqCst);
            }
        }
        let handled = internal::handled();
        match (call(), leave() & CLOSED) {
            (Err(INTERRUPTED), CLOSED) if internal::handled() == handled => {}
            (Ok(ready), CLOSED) => return amend(ready),
            (result, _) => return result,
        }
    }
}

/// Lives while a descriptor is closed or replaced.
#[must_use = "the descriptor is to be closed before this is dropped"]
pub struct Closing(c_int);

impl Closing {
    #[inline]
    pub fn new(fd: c_int) -> Self {
        let closing = Self(fd);
        // Afterwards the number may be another file's, whose callers must be left alone.
        if closing.has_callers() {
            let is_pipe = sys!(SYS_fcntl, fd, libc::F_GETPIPE_SZ).is_ok();
            closing.mark_callers(CLOSED | if is_pipe { WAS_PIPE } else { 0 });
        }
        closing
    }

    fn class(&self) -> &'static Class {
        &CLASSES[class_of(self.0)]
    }

    fn has_callers(&self) -> bool {
        !single_threaded() && self.0 >= 0 && self.class().callers.load(SeqCst) != 0
    }

    fn mark_callers(&self, marks: u32) {
        let target = target_for(self.0);
        for thread in thread::running().others() {
            _ = (thread.waiting.target).compare_exchange(target, target | marks, SeqCst, SeqCst);
        }
    }

    fn mark_pollers(&self) {
        let class = class_of(self.0);
        for Thread { waiting, .. } in thread::running().others() {
            if waiting.target.load(SeqCst) == SEVERAL
                && waiting.classes[class / 64].load(Relaxed) >> (class % 64) & 1 != 0
            {
                _ = (waiting.target).compare_exchange(SEVERAL, SEVERAL | CLOSED, SeqCst, SeqCst);
            }
        }
    }

    /// Signals the marked threads, and says whether there were any.
    fn interrupt_marked(&self) -> bool {
        let ours = [target_for(self.0) | CLOSED, SEVERAL | CLOSED];
        let running = thread::running();
        let is_marked = |it: &&Thread| ours.contains(&(it.waiting.target.load(SeqCst) & !WAS_PIPE));
        let mut marked = running.others().filter(is_marked).peekable();
        let found = marked.peek().is_some();
        if found {
            internal::handle(internal::CLOSE, 0, on_signal);
        }
        marked.for_each(|thread| thread.interrupt(internal::CLOSE));
        found
    }

    #[cold]
    fn finish(&self) {
        // A call may have begun since the marking.
        if self.has_callers() && sys!(SYS_fcntl, self.0, libc::F_GETFD).is_err() {
            self.mark_callers(CLOSED);
        }
        if self.class().is_polled.swap(false, SeqCst) {
            self.mark_pollers();
        }
        let began = Instant::now();
        while let seen = DEPARTURES.load(SeqCst)
            && self.interrupt_marked()
            && began.elapsed() < PATIENCE
        {
            _ = futex::wait(&DEPARTURES, seen, Private, Deadline::after(SIGNAL_AGAIN));
        }
    }
}

impl Drop for Closing {
    #[inline]
    fn drop(&mut self) {
        if self.has_callers() || !single_threaded() && self.class().is_polled.load(SeqCst) {
            self.finish();
        }
    }
}

/// Its arrival is all that matters: the system call fails with `EINTR`.
extern "C-unwind" fn on_signal(_: c_int, _: usize, _: &mut libc::ucontext_t) {}
