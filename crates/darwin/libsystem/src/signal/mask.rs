//! The threads' signal masks, as the program sees them.
//!
//! Linux hides a blocked signal from the whole process, and lets a thread change only its own mask.
//! On Darwin a kqueue sees blocked signals, and `sigprocmask` changes every thread. So the program's
//! mask has two parts: the signals that the kernel blocks, and *deferred* ones. A deferred signal
//! reaches objrun's handler, which counts it and *holds* it. It is sent again, as a *replay*, to the
//! first thread that unblocks it or waits for it. Most programs never have a deferred signal.
//!
//! One who holds a signal then looks at the masks, and one who changes a mask then looks at what is
//! held, so neither misses the other. Other threads are reached under the thread list's lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use libc::{SIG_BLOCK, SIG_SETMASK, SIG_UNBLOCK, siginfo_t, ucontext_t};

use super::internal::{self, resuming};
use super::{
    BLOCKABLE, BY_PROCESSOR, Blocked, HOST_SET_SIZE, HostSet, Set, change_host_mask, host_bit,
    members, set_to_darwin, set_to_host,
};
use crate::prelude::*;
use crate::threads::state::Signals;
use crate::threads::thread::{self, Thread};

/// In `si_errno`, this marks a replay.
const REPLAY: c_int = 0x4F42_4A52;

/// The signals that objrun must see at once. To block one is to defer it.
static URGENT: AtomicU64 = AtomicU64::new(0);
/// What was sent to the whole process and is held.
static HELD: AtomicU64 = AtomicU64::new(0);
/// The start of each held signal's `siginfo_t`: its code, sender and status.
static DETAILS: [[AtomicU64; 4]; 32] = [const { [const { AtomicU64::new(0) }; _] }; _];

fn own() -> &'static Signals {
    &Thread::local().signals
}

/// The part of this thread's mask that the kernel does not know.
pub fn deferred() -> HostSet {
    own().deferred.load(SeqCst)
}

pub fn current() -> Set {
    set_to_darwin(change(SIG_BLOCK, 0))
}

pub fn set(set: Set) {
    change(SIG_SETMASK, set_to_host(set));
}

/// Learns the mask that the process started with.
pub fn read_inherited() {
    change(SIG_BLOCK, 0);
}

/// Changes this thread's mask by the host's `how`, and gives the old one.
pub fn change(how: c_int, set: HostSet) -> HostSet {
    let (state, set) = (own(), set & BLOCKABLE);
    unblock_overdue();
    let for_kernel = set & !URGENT.load(SeqCst);
    // A signal that moves from one part to the other is in both for a moment, never in neither.
    let (old_deferred, old, blocked);
    match how {
        SIG_BLOCK => {
            old_deferred = state.deferred.fetch_or(set & !for_kernel, SeqCst);
            old = change_host_mask(how, for_kernel);
            blocked = old | for_kernel;
        }
        SIG_UNBLOCK => {
            old_deferred = state.deferred.fetch_and(!set, SeqCst);
            old = change_host_mask(how, set);
            blocked = old & !set;
        }
        _ => {
            old_deferred = state.deferred.swap(set, SeqCst);
            old = change_host_mask(how, for_kernel);
            state.deferred.fetch_and(!for_kernel, SeqCst);
            blocked = for_kernel;
        }
    }
    state.blocked.store(blocked & BLOCKABLE, SeqCst);
    state.is_known.store(true, Relaxed);
    offer(Thread::local());
    old | old_deferred
}

/// Changes the mask of every other thread. The signals that it blocks have objrun's handler, so
/// those threads are disturbed only to unblock what their kernel masks have.
pub fn change_others(how: c_int, set: HostSet) {
    let (closed, opened) = match how {
        SIG_BLOCK => (set, 0),
        SIG_UNBLOCK => (0, set),
        _ => (set, !set),
    };
    // On Darwin a thread that faults meanwhile tries again until it can be told. Here it would die.
    let closed = closed & !BY_PROCESSOR;
    for thread in thread::running().others() {
        let state = &thread.signals;
        (state.deferred).update(SeqCst, SeqCst, |old| old & !opened | closed & BLOCKABLE);
        let overdue = state.blocked.load(SeqCst) & opened;
        if overdue != 0 {
            state.to_unblock.fetch_or(overdue, SeqCst);
            remind(thread);
        }
        offer(thread);
    }
}

/// From now on no thread has the kernel block these `signals`, which have objrun's handler.
pub fn make_urgent(signals: HostSet) {
    let new = signals & BLOCKABLE & !URGENT.load(SeqCst);
    if new == 0 {
        return;
    }
    // What is pending came earlier, and is not an arrival to be counted.
    let mut information = siginfo_t::zeroed();
    let (pending, at_once) = (new & own().blocked.load(SeqCst), [0u64; 2]);
    while sys!(
        SYS_rt_sigtimedwait,
        &pending,
        &mut information,
        &at_once,
        HOST_SET_SIZE
    )
    .is_ok()
    {
        hold(&original(&information).0);
    }
    URGENT.fetch_or(new, SeqCst);
    for thread in thread::running().iter() {
        if thread.signals.blocked.load(SeqCst) & new != 0 {
            remind(thread);
        }
    }
}

fn remind(thread: &Thread) {
    extern "C-unwind" fn on_signal(_: c_int, _: usize, context: &mut ucontext_t) {
        internal::note_unseen();
        *mask_of(context) &= !take_overdue();
        offer(Thread::local());
    }
    internal::handle(internal::MASK, libc::SA_RESTART, on_signal);
    thread.interrupt(internal::MASK);
}

/// Gives the signals that the kernel should no longer block in this thread. The caller tells it.
fn take_overdue() -> HostSet {
    let state = own();
    let urgent = state.blocked.load(SeqCst) & URGENT.load(SeqCst);
    if urgent | state.to_unblock.load(SeqCst) == 0 {
        return 0;
    }
    let opened = state.to_unblock.swap(0, SeqCst);
    state.deferred.fetch_or(urgent & !opened, SeqCst);
    state.blocked.fetch_and(!(urgent | opened), SeqCst);
    urgent | opened
}

fn unblock_overdue() {
    if let overdue @ 1.. = take_overdue() {
        change_host_mask(SIG_UNBLOCK, overdue);
    }
}

/// Acts on what other threads have asked of this one, and takes the held signals that it can.
pub fn catch_up() {
    unblock_overdue();
    offer(Thread::local());
}

/// Keeps a deferred signal for later, unless another thread can take it.
pub fn hold(information: &siginfo_t) {
    let (signal, mut copy) = (information.si_signo, *information);
    for (detail, &word) in DETAILS[signal as usize]
        .iter()
        .zip(Ptr::from(&mut copy).cast().slice(4))
    {
        detail.store(word, Relaxed);
    }
    if information.si_code == libc::SI_TKILL || signal == libc::SIGPIPE {
        own().held.fetch_or(host_bit(signal), SeqCst);
        offer(Thread::local());
    } else {
        HELD.fetch_or(host_bit(signal), SeqCst);
        thread::running().iter().for_each(offer);
    }
}

/// Replays to `thread` the held signals that it wants.
#[inline]
fn offer(thread: &Thread) {
    let state = &thread.signals;
    if state.held.load(SeqCst) | HELD.load(SeqCst) == 0 {
        return;
    }
    let open = !(state.deferred.load(SeqCst) | state.blocked.load(SeqCst));
    let awaited = state.awaited.load(SeqCst);
    let shared = if state.is_known.load(Relaxed) {
        open
    } else {
        0
    };
    replay(thread, open | awaited, shared | awaited);
}

/// Sends `thread` those of its held signals that are in `own`, and of the process's in `shared`.
fn replay(thread: &Thread, own: HostSet, shared: HostSet) {
    let Some(id) = thread.started_id() else {
        return;
    };
    let take = |held: &AtomicU64, wanted: HostSet| held.fetch_and(!wanted, SeqCst) & wanted;
    for signal in members(take(&thread.signals.held, own) | take(&HELD, shared)) {
        // The kernel lets a thread give another only this kind of code.
        let mut mark = siginfo_t::zeroed();
        (mark.si_signo, mark.si_errno, mark.si_code) = (signal, REPLAY, libc::SI_QUEUE);
        _ = sys!(SYS_rt_tgsigqueueinfo, std::process::id(), id, signal, &mark);
    }
}

/// A signal as it first arrived, and whether that is now.
pub fn original(information: &siginfo_t) -> (siginfo_t, bool) {
    let (mut original, is_new) = (*information, information.si_errno != REPLAY);
    let details = DETAILS[information.si_signo as usize].each_ref();
    // A replay that came through `exec` has no details.
    if !is_new && details[0].load(Relaxed) != 0 {
        let words = details.map(|word| word.load(Relaxed));
        Ptr::from(&mut original).cast().set(words);
    }
    (original, is_new)
}

pub fn held() -> HostSet {
    own().held.load(SeqCst) | HELD.load(SeqCst)
}

pub fn discard_held(signals: HostSet) {
    own().held.fetch_and(!signals, SeqCst);
    HELD.fetch_and(!signals, SeqCst);
}

/// Runs `execute` with the whole mask and all pending signals in the kernel, to be inherited.
pub fn while_in_kernel<T>(execute: impl FnOnce() -> T) -> T {
    let old = change_host_mask(SIG_BLOCK, deferred());
    replay(Thread::local(), !0, !0);
    let result = execute();
    change_host_mask(SIG_SETMASK, old);
    result
}

/// Carries the mask to a new thread, whose kernel mask has all of it until its record is ready.
pub struct Inheritance {
    deferred: HostSet,
    _blocked: Option<Blocked>,
}

impl Inheritance {
    pub fn new() -> Self {
        let deferred = deferred();
        let _blocked = (deferred != 0).then(|| Blocked::new(deferred));
        Self { deferred, _blocked }
    }

    /// The thread then calls [`catch_up`].
    pub fn leave_to(self, thread: &Thread) {
        let blocked = own().blocked.load(SeqCst) | self.deferred;
        thread.signals.blocked.store(blocked, SeqCst);
        if self.deferred != 0 {
            // `Blocked` has this one too.
            let reminders = host_bit(internal::MASK);
            thread.signals.to_unblock.store(reminders, SeqCst);
        }
    }
}

fn mask_of(context: &mut ucontext_t) -> &mut HostSet {
    // SAFETY: glibc's set is an array of such words, and starts with the kernel's.
    unsafe { &mut *(&raw mut context.uc_sigmask).cast() }
}

/// This thread's mask, put aside. It has no destructor, since a handler may leave by `siglongjmp`.
#[derive(Clone, Copy)]
struct Saved {
    blocked: HostSet,
    deferred: HostSet,
}

impl Saved {
    fn now() -> Self {
        Self {
            blocked: own().blocked.load(SeqCst),
            deferred: deferred(),
        }
    }

    fn of(mask: HostSet) -> Self {
        let deferred = mask & URGENT.load(SeqCst);
        Self {
            blocked: mask & BLOCKABLE & !deferred,
            deferred,
        }
    }

    fn restore(self) {
        own().deferred.store(self.deferred, SeqCst);
        own().blocked.store(self.blocked, SeqCst);
    }
}

/// Runs a program's `handler`, which finds the whole mask in `context` and may change it there.
pub fn around_handler(context: &mut ucontext_t, handler: impl FnOnce(&mut ucontext_t)) {
    let (saved, in_kernel) = (Saved::now(), *mask_of(context));
    let awaited = own().awaited.swap(0, SeqCst);
    *mask_of(context) |= saved.deferred;
    handler(context);
    let wanted = *mask_of(context);
    if wanted == in_kernel | saved.deferred {
        saved.restore();
        *mask_of(context) = in_kernel;
    } else {
        let changed = Saved::of(wanted);
        changed.restore();
        *mask_of(context) &= !changed.deferred;
    }
    *mask_of(context) &= !take_overdue();
    own().awaited.store(awaited, SeqCst);
    offer(Thread::local());
}

/// Makes a system call, `wait`, that sets the kernel's mask for its own duration.
pub fn waiting_with(
    mask: HostSet,
    mut wait: impl FnMut(&HostSet) -> Result<usize>,
) -> Result<usize> {
    // What the new mask lets in must not be handled before the call.
    let blocked = Blocked::new(deferred());
    let saved = Saved::now();
    Saved::of(mask).restore();
    offer(Thread::local());
    let result = resuming(|| wait(&own().blocked.load(SeqCst)));
    saved.restore();
    drop(blocked);
    catch_up();
    result
}

/// Waits for one of `signals`, and takes it.
pub fn accept(signals: HostSet) -> Result<siginfo_t> {
    let _blocked = Blocked::new(signals);
    let mut information = siginfo_t::zeroed();
    own().awaited.store(signals, SeqCst);
    offer(Thread::local());
    let result = sys!(
        SYS_rt_sigtimedwait,
        &signals,
        &mut information,
        0,
        HOST_SET_SIZE
    );
    own().awaited.store(0, SeqCst);
    result.map(|_| information)
}
