//! The record behind Darwin's `pthread_t`.
//!
//! It is a thread-local of the executable. So it lasts exactly as long as glibc's `pthread_t`,
//! until a join or a detached exit, and lies at a fixed distance from it. The key base points at its
//! key slots, which Go, mimalloc and JavaScript engines read directly.
//!
//! `RUNNING` lists the records of threads that have not ended. Signal handlers use it, so signals
//! are blocked under its lock, no other lock is taken, and nothing is allocated.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU32, AtomicUsize};

use super::destructors;
use super::futex::{self, Deadline, EVERYONE, Sharing::Private};
use super::lock::{Guard, Lock};
use super::state::{Cancellation, Exceptions, Signals, Suspension, Waiting};
use crate::apple::port::{self, INVALID_DESTINATION, Outcome, Port};
use crate::errno::{self, Errno, Result};
use crate::signal::{Blocked, host_bit, internal};
use crate::{host, sys};

pub const NO_SUCH_THREAD: Errno = Errno(libc::ESRCH);

const SIGNATURE: usize = 0x5448_5244;
const SELF_SLOT: usize = 0;
const PORT_SLOT: usize = 3;

/// The values of `Thread::ending`, after zero.
const AWAITED: u32 = 1;
const ENDED: u32 = 2;

/// What `pthread_cleanup_push` links into the record, inline.
#[repr(C)]
pub struct Cleanup {
    pub routine: extern "C" fn(*mut c_void),
    pub argument: *mut c_void,
    pub next: *mut Cleanup,
}

/// The first two fields are public in Darwin's headers. A new record is all zeros.
#[repr(C)]
pub struct Thread {
    signature: AtomicUsize,
    pub(super) cleanups: AtomicPtr<Cleanup>,
    /// Non-zero once the creator has filled in the record and stored the `pthread_t`.
    pub(super) released: AtomicU32,
    ending: AtomicU32,
    /// The kernel's id, once the thread has started.
    host_id: AtomicI32,
    /// Its neighbours in `RUNNING`, which is a ring.
    previous: AtomicPtr<Thread>,
    next: AtomicPtr<Thread>,
    pub(crate) signals: Signals,
    pub(crate) exceptions: Exceptions,
    pub(super) waiting: Waiting,
    pub(super) quality_of_service: Lock<(u32, c_int)>,
    pub(super) scheduling: Lock<(c_int, c_int)>,
    pub(super) cancellation: Cancellation,
    pub(super) suspension: Suspension,
    pub(super) name: Lock<[u8; 64]>,
    stack: [AtomicUsize; 2],
    pub(super) slots: [AtomicUsize; destructors::LIMIT],
}

thread_local! {
    // SAFETY: every field is an integer or a pointer.
    static CURRENT: Thread = const { unsafe { std::mem::zeroed() } };
}

static FORKS: AtomicU32 = AtomicU32::new(0);
static MAIN: AtomicPtr<Thread> = AtomicPtr::new(ptr::null_mut());
/// The oldest thread.
static RUNNING: Lock<Option<&'static Thread>> = Lock::new(None);

/// Readies the main thread, before any of the program's code runs.
pub fn initialize() {
    let main = Thread::local();
    MAIN.store(ptr::from_ref(main).cast_mut(), Release);
    main.occupy();
    main.enroll();
    crate::linked!(pthread_atfork(0, 0, in_child_of_fork as *const () as usize) -> c_int);
}

/// How many forks led to this process. What a lock says of its waiters holds for one value only.
pub(super) fn forks() -> u32 {
    FORKS.load(Relaxed)
}

/// The threads that have not ended. None of them ends while this lives.
pub struct Running {
    oldest: Guard<'static, Option<&'static Thread>>,
    _blocked: Blocked,
}

pub fn running() -> Running {
    // The lock's holder may be waiting for this thread to be suspended.
    let _blocked = Blocked::exactly(!host_bit(internal::SUSPEND));
    Running {
        oldest: RUNNING.lock(),
        _blocked,
    }
}

impl Running {
    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &'static Thread> {
        std::iter::successors(*self.oldest, |thread| {
            Some(self.follow(&thread.next)).filter(|&next| !self.is_oldest(next))
        })
    }

    /// All but the calling thread.
    pub fn others(&self) -> impl Iterator<Item = &'static Thread> {
        self.iter().filter(|&it| !ptr::eq(it, Thread::local()))
    }

    fn is_oldest(&self, thread: &Thread) -> bool {
        self.oldest.is_some_and(|oldest| ptr::eq(oldest, thread))
    }

    fn follow(&self, link: &AtomicPtr<Thread>) -> &'static Thread {
        // SAFETY: a listed thread's neighbours are listed, and cannot end while the lock is held.
        unsafe { &*link.load(Relaxed) }
    }

    fn link(first: &Thread, second: &Thread) {
        first.next.store(ptr::from_ref(second).cast_mut(), Relaxed);
        second
            .previous
            .store(ptr::from_ref(first).cast_mut(), Relaxed);
    }

    fn add(&mut self, thread: &'static Thread) {
        let youngest = self.oldest.map_or(thread, |it| self.follow(&it.previous));
        Self::link(youngest, thread);
        Self::link(thread, self.oldest.get_or_insert(thread));
    }

    fn remove(&mut self, thread: &Thread) {
        // A key's destructor may have the thread end twice.
        if thread.next.load(Relaxed).is_null() {
            return;
        }
        let next = self.follow(&thread.next);
        Self::link(self.follow(&thread.previous), next);
        if self.is_oldest(thread) {
            *self.oldest = Some(next).filter(|&next| !ptr::eq(next, thread));
        }
        thread.next.store(ptr::null_mut(), Relaxed);
    }
}

/// Receives any signal that another thread has decided, under the list's lock, to send to this one.
pub(super) fn receive_interruptions() {
    drop(running());
}

/// Runs `body` on the thread that `port` names, which cannot end meanwhile.
pub fn with_port<T>(port: Port, body: impl FnOnce(&'static Thread) -> Outcome<T>) -> Outcome<T> {
    let running = running();
    let thread = running.iter().find(|thread| thread.port() == port);
    body(thread.ok_or(INVALID_DESTINATION)?)
}

fn host_self() -> usize {
    // SAFETY: `pthread_self` has no precondition.
    unsafe { libc::pthread_self() as usize }
}

/// How far every thread's record lies below glibc's descriptor of it.
fn distance() -> usize {
    host_self().wrapping_sub(Thread::local().address())
}

impl Thread {
    #[inline]
    pub(crate) fn local() -> &'static Self {
        // SAFETY: the record has no destructor, so it outlives all code that runs on its thread.
        // Other threads hold it only under `RUNNING`, or as a `pthread_t` that is still valid.
        CURRENT.with(|thread| unsafe { &*ptr::from_ref(thread) })
    }

    /// The calling thread's record.
    #[inline]
    pub fn current() -> &'static Self {
        let thread = Self::local();
        if thread.signature.load(Relaxed) != SIGNATURE {
            thread.adopt();
        }
        thread
    }

    /// `None` unless the process runs a Mach-O program.
    pub fn main() -> Option<&'static Self> {
        // SAFETY: the main thread's thread-locals are never freed.
        unsafe { MAIN.load(Acquire).as_ref() }
    }

    /// # Safety
    /// `host` is a glibc `pthread_t` that stays valid while the result is used.
    pub(super) unsafe fn of_host(host: usize) -> &'static Self {
        // SAFETY: static thread-locals lie at the same offset from every thread's descriptor.
        unsafe { &*ptr::with_exposed_provenance(host.wrapping_sub(distance())) }
    }

    /// Takes on a thread that the host started.
    #[cold]
    fn adopt(&'static self) {
        self.occupy();
        self.enroll();
        self.watch_for_end();
    }

    /// Gives the record its identity. The thread or its creator does this, once.
    pub(super) fn enroll(&'static self) {
        self.slots[SELF_SLOT].store(self.address(), Relaxed);
        self.slots[PORT_SLOT].store(port::for_new_thread() as usize, Relaxed);
        self.signature.store(SIGNATURE, Relaxed);
        running().add(self);
    }

    /// Points the calling thread's key base at its slots. It starts with its creator's.
    pub(super) fn occupy(&self) {
        crate::arch::thread::set_key_base(&self.slots).expect("cannot set the thread's key base");
        self.note_host_id();
    }

    fn note_host_id(&self) {
        let id = sys!(SYS_gettid).unwrap_or(0);
        self.host_id.store(id as c_int, Relaxed);
    }

    /// The kernel's id of a running thread, unless it has yet to start. Safe in a signal handler.
    pub(crate) fn started_id(&self) -> Option<c_int> {
        Some(self.host_id.load(Relaxed)).filter(|&id| id != 0)
    }

    /// Sends a running thread one of objrun's own signals.
    pub(crate) fn interrupt(&self, signal: c_int) {
        if let Some(id) = self.started_id() {
            _ = sys!(SYS_tgkill, std::process::id(), id, signal);
        }
    }

    /// Sleeps until the thread's destructors have run, or a signal arrives. True if they have.
    pub(super) fn await_end(&self) -> bool {
        if self.ending.fetch_max(AWAITED, Acquire) != ENDED {
            _ = futex::wait(&self.ending, AWAITED, Private, Deadline::Never);
        }
        self.ending.load(Acquire) == ENDED
    }

    /// Has glibc run Darwin's key destructors when the calling thread ends.
    pub(super) fn watch_for_end(&self) {
        // Every new thread comes here, so a lock could be held by one that a `fork` leaves behind.
        static KEY: AtomicU32 = AtomicU32::new(NO_KEY);
        const NO_KEY: u32 = !0;
        if KEY.load(Acquire) == NO_KEY {
            let mut made = 0;
            let failed = host!(pthread_key_create(&mut made, ended as *const () as usize) -> c_int);
            assert!(failed == 0, "the host has no thread key left");
            if KEY
                .compare_exchange(NO_KEY, made, Release, Acquire)
                .is_err()
            {
                host!(pthread_key_delete(made) -> c_int);
            }
        }
        let key = KEY.load(Acquire);
        host!(pthread_setspecific(key, self) -> c_int);
    }

    /// Has the calling thread ignore requests to cancel it from now on.
    pub(super) fn ignore_cancellation(&self) {
        self.cancellation.disabled.store(true, SeqCst);
        self.cancellation.at_point.store(false, SeqCst);
        self.quieten_cancellation();
    }

    /// Sees to it that no signal is left to interrupt a call that is not a cancellation point.
    #[inline]
    pub(super) fn quieten_cancellation(&self) {
        if self.cancellation.requested.load(SeqCst) {
            receive_interruptions();
            self.cancellation.delete_timer();
        }
    }

    pub fn address(&self) -> usize {
        ptr::from_ref(self).expose_provenance()
    }

    pub fn is_main(&self) -> bool {
        ptr::eq(self, MAIN.load(Relaxed))
    }

    /// glibc's `pthread_t`.
    pub fn host(&self) -> usize {
        self.address().wrapping_add(distance())
    }

    /// The name of the thread's Mach port. It stays the same in the child of a `fork`.
    pub fn port(&self) -> u32 {
        self.slots[PORT_SLOT].load(Relaxed) as u32
    }

    /// What marks a lock as this thread's.
    #[inline]
    pub(crate) fn token(&self) -> u32 {
        self.port() & !1
    }

    /// The kernel's id of the thread, unless it has ended.
    pub fn id(&self) -> Result<c_int> {
        // glibc's only way to it: the id of a thread's CPU clock holds the complement.
        let mut clock = 0;
        match host!(pthread_getcpuclockid(self.host(), &mut clock) -> c_int) {
            0 => Ok(!(clock >> 3)),
            _ => Err(NO_SUCH_THREAD),
        }
    }

    pub fn name(&self) -> [u8; 64] {
        *self.name.lock()
    }

    pub fn stack(&self) -> Range<usize> {
        if self.stack[1].load(Acquire) == 0 {
            self.set_stack(errno::preserved(|| self.host_stack()));
        }
        self.stack[0].load(Relaxed)..self.stack[1].load(Relaxed)
    }

    fn set_stack(&self, stack: Range<usize>) {
        self.stack[0].store(stack.start, Relaxed);
        self.stack[1].store(stack.end, Release);
    }

    fn host_stack(&self) -> Range<usize> {
        /// Darwin's hard limit. Linux reports all free address space for an unlimited stack.
        const LARGEST_MAIN_STACK: usize = 64 << 20;
        let mut attributes = MaybeUninit::<libc::pthread_attr_t>::zeroed();
        let (mut low, mut size) = (0, 0);
        host!(pthread_getattr_np(self.host(), &mut attributes) -> c_int);
        host!(pthread_attr_getstack(&attributes, &mut low, &mut size) -> c_int);
        host!(pthread_attr_destroy(&mut attributes) -> c_int);
        let high = low + size;
        if self.is_main() {
            low = high - size.min(LARGEST_MAIN_STACK);
        }
        low..high
    }
}

extern "C" fn ended(thread: &'static Thread) {
    thread.ignore_cancellation();
    destructors::run(&thread.slots);
    running().remove(thread);
    if thread.ending.swap(ENDED, Release) == AWAITED {
        futex::wake(&thread.ending, EVERYONE, Private);
    }
}

/// The list is not locked ahead of a `fork`, so the child starts it afresh.
extern "C" fn in_child_of_fork() {
    let survivor = Thread::local();
    MAIN.store(ptr::from_ref(survivor).cast_mut(), Release);
    survivor.note_host_id();
    // SAFETY: this is the only thread, and it does not fork under the lock.
    unsafe { RUNNING.reset(None) };
    if survivor.signature.load(Relaxed) == SIGNATURE {
        running().add(survivor);
    }
    FORKS.fetch_add(1, Relaxed);
}
