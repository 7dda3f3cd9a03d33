//! `sigaction`, and the one host handler that stands before all of the program's.
//!
//! The program's actions are kept here, in atomics, so no lock is needed. The host's handler is
//! also installed for a default or ignored signal that objrun itself must see: a fault that is to
//! be reported, a signal that a kqueue counts, one that a thread may defer (see [`mask`]), or one
//! that only Darwin ignores by default.

use std::sync::atomic::{AtomicI32, AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Once, OnceLock};

use libc::{SIG_DFL, SIG_ERR, SIG_IGN, siginfo_t, ucontext_t};

use super::context::{Context, Information};
use super::{
    BLOCKABLE, BY_PROCESSOR, HostSet, Set, host_bit, internal, mask, members, raise_host,
    set_to_host, to_darwin, to_host,
};
use crate::prelude::*;
use crate::threads::{cancel, closing};

darwin! { c_int: SA_RESTART = 2, SA_RESETHAND = 4, SA_SIGINFO = 0x40 }

const ACTION_FLAGS: Flags = Flags(rows! {
    SA_ONSTACK = 1, SA_RESTART = 2, SA_NOCLDSTOP = 8, SA_NODEFER = 0x10, SA_NOCLDWAIT = 0x20,
});

/// The signals that mean a crash.
const CRASHES: HostSet = BY_PROCESSOR | host_bit(libc::SIGABRT);

/// Darwin's `SIGINFO` and `SIGIO`, which by default would end a process on the host.
const IGNORED_ONLY_BY_DARWIN: [c_int; 2] = [libc::SIGPWR, libc::SIGIO];

const IGNORED_BY_BOTH: [c_int; 4] = [libc::SIGCHLD, libc::SIGURG, libc::SIGWINCH, libc::SIGCONT];

#[repr(C)]
#[derive(Clone, Copy)]
struct Action {
    handler: usize,
    sa_mask: Set,
    sa_flags: c_int,
}
layout! { Action = "struct sigaction", 16, sa_mask @ 8, sa_flags @ 12 }

zeroed!(libc::sigaction);

/// What the program last asked for, by the host's signal number.
static ACTIONS: [(AtomicUsize, AtomicU32, AtomicI32); 32] = [const {
    (
        AtomicUsize::new(SIG_DFL),
        AtomicU32::new(0),
        AtomicI32::new(0),
    )
}; 32];

/// The signals that a kqueue counts.
static COUNTED: AtomicU64 = AtomicU64::new(0);

/// The signals that a thread may defer, so that the kernel must not act on them by default.
static INTERCEPTED: AtomicU64 = AtomicU64::new(0);

/// The signals for which `signal` does not ask for `SA_RESTART`.
static INTERRUPTING: AtomicU64 = AtomicU64::new(0);

/// Sees a fault, by the host's signal number and structures.
pub type Observer = fn(c_int, &siginfo_t, &ucontext_t);

static OBSERVERS: OnceLock<(Observer, Observer)> = OnceLock::new();

/// Is offered a fault before it becomes a signal. True if the thread is to go on.
pub type Catcher = fn(&siginfo_t, &mut ucontext_t) -> bool;

static CATCHER: OnceLock<Catcher> = OnceLock::new();

/// Who is told of every arrival of a signal, by the host's number.
static LISTENERS: [OnceLock<fn(c_int)>; 32] = [const { OnceLock::new() }; 32];

/// Runs `execute` with the watched signals that the program ignores really ignored, and the
/// deferred ones really blocked, to be inherited.
pub(crate) fn while_unwatched<T>(execute: impl FnOnce() -> T) -> T {
    let ignore = libc::sigaction {
        sa_sigaction: SIG_IGN,
        ..Zeroed::zeroed()
    };
    let hidden =
        (1..super::NSIG).filter(|&signal| is_watched(signal) && stored(signal).handler == SIG_IGN);
    hidden
        .clone()
        .for_each(|signal| _ = host_action(signal, Some(&ignore)));
    let result = mask::while_in_kernel(execute);
    hidden.for_each(|signal| _ = refresh(signal));
    result
}

fn observers_of(signal: c_int) -> Option<&'static (Observer, Observer)> {
    OBSERVERS.get().filter(|_| CRASHES & host_bit(signal) != 0)
}

fn is_caught(signal: c_int) -> bool {
    CATCHER.get().is_some() && BY_PROCESSOR & host_bit(signal) != 0
}

fn is_watched(signal: c_int) -> bool {
    is_caught(signal)
        || COUNTED.load(Relaxed) & host_bit(signal) != 0
        || LISTENERS[signal as usize].get().is_some()
}

fn stored(signal: c_int) -> Action {
    let (handler, mask, flags) = &ACTIONS[signal as usize];
    Action {
        handler: handler.load(Relaxed),
        sa_mask: mask.load(Relaxed),
        sa_flags: flags.load(Relaxed),
    }
}

fn our_handler() -> usize {
    deliver as *const () as usize
}

fn host_action(signal: c_int, new: Option<&libc::sigaction>) -> Result<libc::sigaction> {
    let mut old = libc::sigaction::zeroed();
    check(linked!(sigaction(signal, new, &mut old) -> c_int))?;
    Ok(old)
}

/// The action in force. The kernel is asked, since an ignored signal may have been inherited.
fn current(signal: c_int) -> Result<Action> {
    Ok(match host_action(signal, None)?.sa_sigaction {
        handler if handler == our_handler() => stored(signal),
        SIG_IGN => Action {
            handler: SIG_IGN,
            ..stored(signal)
        },
        _ => Action {
            handler: SIG_DFL,
            ..stored(signal)
        },
    })
}

fn install(signal: c_int, action: Action) -> Result<()> {
    let is_observed = observers_of(signal).is_some();
    let is_intercepted = INTERCEPTED.load(Relaxed) & host_bit(signal) != 0;
    let is_needed = is_watched(signal)
        || action.handler == SIG_DFL
            && (is_observed || is_intercepted || IGNORED_ONLY_BY_DARWIN.contains(&signal));
    let mut host = libc::sigaction::zeroed();
    host.sa_flags = ACTION_FLAGS.known_to_host(action.sa_flags) | libc::SA_SIGINFO;
    host.sa_sigaction = if action.handler > SIG_IGN || is_needed {
        our_handler()
    } else {
        action.handler
    };
    if action.handler <= SIG_IGN {
        host.sa_flags |= libc::SA_ONSTACK | libc::SA_RESTART;
    }
    if is_caught(signal) {
        host.sa_flags |= libc::SA_ONSTACK;
    }
    if action.handler == SIG_IGN {
        host.sa_flags |= libc::SA_NOCLDWAIT;
    }
    Ptr::from(&mut host.sa_mask)
        .cast()
        .set(set_to_host(action.sa_mask));

    require(
        signal != libc::SIGKILL && signal != libc::SIGSTOP,
        libc::EINVAL,
    )?;
    if action.handler == SIG_IGN {
        mask::discard_held(host_bit(signal));
    }
    let (handler, mask, flags) = &ACTIONS[signal as usize];
    mask.store(action.sa_mask, Relaxed);
    flags.store(action.sa_flags, Relaxed);
    handler.store(action.handler, Relaxed);
    host_action(signal, Some(&host)).map(drop)
}

/// Installs the present action again, after a change in what objrun needs to see.
fn refresh(signal: c_int) -> Result<()> {
    install(signal, current(signal)?)
}

/// Lets threads defer `signals`.
pub(super) fn intercept(signals: HostSet) {
    for signal in members(signals & BLOCKABLE & !INTERCEPTED.load(Relaxed)) {
        if !IGNORED_BY_BOTH.contains(&signal) {
            INTERCEPTED.fetch_or(host_bit(signal), Relaxed);
            // These are signals that can be caught.
            _ = refresh(signal);
        }
    }
}

/// Has every arrival of a signal reach [`deliver`], whatever its action and the threads' masks.
fn watch(signal: c_int) -> Result<()> {
    refresh(signal)?;
    // A terminal looks for these two in the kernel's mask, and would send them again and again.
    if ![libc::SIGTTIN, libc::SIGTTOU].contains(&signal) {
        intercept(host_bit(signal));
        mask::make_urgent(host_bit(signal));
    }
    Ok(())
}

pub(crate) fn initialize() {
    for signal in IGNORED_ONLY_BY_DARWIN {
        // These are signals that can be caught.
        _ = refresh(signal);
    }
}

/// Shows every fault and abort to `first`, before any handler of the program's, and to `fatal` if
/// the program has none. The process then dies by the signal. Only the first call counts.
pub fn observe_faults(first: Observer, fatal: Observer) {
    OBSERVERS.get_or_init(|| (first, fatal));
    for signal in members(CRASHES) {
        // These are signals that can be caught.
        _ = refresh(signal);
    }
}

/// Offers every fault to `catcher`, whatever the actions and masks. Only the first call counts.
pub(crate) fn catch_faults(catcher: Catcher) {
    static DONE: Once = Once::new();
    DONE.call_once(|| {
        CATCHER.get_or_init(|| catcher);
        for signal in members(BY_PROCESSOR) {
            // These are signals that can be caught.
            _ = watch(signal);
        }
    });
}

/// From now on calls `listener` with Darwin's `signal` each time that it arrives, even if it is
/// ignored or blocked. The call is made in a signal handler. A signal keeps its first listener.
pub fn listen(signal: c_int, listener: fn(c_int)) -> Result<()> {
    let signal = real_signal(signal)?;
    LISTENERS[signal as usize].get_or_init(|| listener);
    watch(signal)
}

/// Reports each arrival of the host's `signal` to the kqueues from now on, or no longer.
pub(crate) fn count(signal: c_int, wanted: bool) -> Result<()> {
    COUNTED.update(Relaxed, Relaxed, |set| {
        if wanted {
            set | host_bit(signal)
        } else {
            set & !host_bit(signal)
        }
    });
    if wanted {
        watch(signal)
    } else {
        refresh(signal)
    }
}

/// Readies a spawned child, which shares our memory until it executes: no handler may run in it.
pub(crate) fn reset_for_exec(to_default: Set) {
    for signal in 1..super::NSIG {
        let Ok(present) = host_action(signal, None) else {
            continue;
        };
        let mut action = libc::sigaction::zeroed();
        if set_to_host(to_default) & host_bit(signal) == 0
            && current(signal).is_ok_and(|action| action.handler == SIG_IGN)
        {
            action.sa_sigaction = SIG_IGN;
        }
        if action.sa_sigaction != present.sa_sigaction {
            _ = host_action(signal, Some(&action));
        }
    }
}

/// Does what the kernel would have done, had our handler not been there.
fn act_by_default(signal: c_int) {
    if IGNORED_ONLY_BY_DARWIN.contains(&signal) || IGNORED_BY_BOTH.contains(&signal) {
        return;
    }
    if let Ok(ours) = host_action(signal, Some(&libc::sigaction::zeroed())) {
        super::change_host_mask(libc::SIG_UNBLOCK, host_bit(signal));
        _ = raise_host(signal);
        // The signal was one that stops, and the process has been continued.
        _ = host_action(signal, Some(&ours));
    }
}

/// Tells the kqueues and the listener that a signal has arrived.
pub(super) fn announce(signal: c_int) {
    if COUNTED.load(Relaxed) & host_bit(signal) != 0 {
        crate::event::signal_arrived(signal);
    }
    if let Some(listener) = LISTENERS[signal as usize].get() {
        listener(to_darwin(signal));
    }
}

/// The handler may leave by `siglongjmp`, so nothing here has a destructor, and the thread first
/// leaves any call that it is recorded to be in.
fn run_handler(action: Action, information: &siginfo_t, host_context: &mut ucontext_t) {
    let signal = information.si_signo;
    internal::note_handled();
    if action.sa_flags & SA_RESETHAND != 0 {
        let default = Action {
            handler: SIG_DFL,
            sa_flags: action.sa_flags & !SA_SIGINFO,
            ..action
        };
        _ = install(signal, default);
    }
    let (target, was_at_point) = (closing::leave(), cancel::leave_point());
    mask::around_handler(host_context, |host_context| {
        let mut information = Information::from(information);
        let mut context = Context::interrupted(host_context);
        let arguments = [
            to_darwin(signal) as usize,
            &raw mut information as usize,
            context.address(),
        ];
        // SAFETY: this is the program's handler, which takes these or just the first.
        unsafe { host::call::<(), 3>(action.handler as *const (), arguments) };
        context.resume_in(host_context);
    });
    closing::enter(target);
    if was_at_point {
        cancel::return_to_point();
    }
}

/// Gives a signal what the program has chosen for it.
fn act(information: &siginfo_t, context: &mut ucontext_t, is_fault: bool) {
    let (signal, action) = (information.si_signo, stored(information.si_signo));
    let is_deferred = mask::deferred() & host_bit(signal) != 0;
    internal::note_unseen();
    match action.handler {
        // A fault cannot wait or be ignored: the instruction would only run again.
        SIG_IGN if !is_fault => {}
        _ if is_deferred && !is_fault => mask::hold(information),
        handler if handler > SIG_IGN && !is_deferred => run_handler(action, information, context),
        _ => {
            if let Some((_, fatal)) = observers_of(signal) {
                fatal(signal, information, context);
            }
            act_by_default(signal);
        }
    }
}

extern "C-unwind" fn deliver(signal: c_int, information: &siginfo_t, context: &mut ucontext_t) {
    // SAFETY: a fault's information has an address. Another sender's has other integers there.
    let address = unsafe { information.si_addr() }.addr();
    if signal == libc::SIGSEGV && crate::apple::commpage::supply(address) {
        return;
    }
    let interrupted_errno = Errno::last();
    let (information, is_new) = mask::original(information);
    let is_fault = BY_PROCESSOR & host_bit(signal) != 0 && information.si_code > 0;
    objrun_locks::in_signal_handler(|| {
        if let Some((first, _)) = observers_of(signal) {
            first(signal, &information, context);
        }
        let catcher = CATCHER.get().filter(|_| is_fault);
        if !catcher.is_some_and(|catch| catch(&information, context)) {
            if is_new {
                announce(signal);
            }
            act(&information, context, is_fault);
        }
    });
    // A host error that the handler left behind becomes the program's, as it would on a Mac.
    errno::get();
    interrupted_errno.raise_in_host();
}

fn real_signal(darwin: c_int) -> Result<c_int> {
    require(darwin != 0, libc::EINVAL).and(to_host(darwin))
}

fn exchange(darwin: c_int, new: Option<Action>) -> Result<Action> {
    let signal = real_signal(darwin)?;
    let old = current(signal)?;
    new.map_or(Ok(()), |new| install(signal, new)).map(|()| old)
}

extern "C" fn sigaction(signal: c_int, new: Ptr<Action>, old: Ptr<Action>) -> c_int {
    status(|| exchange(signal, new.get()).map(|previous| old.set(previous)))
}

extern "C" fn signal(signal: c_int, handler: usize) -> usize {
    const { assert!(SIG_ERR == usize::MAX) };
    status(|| {
        let restarts = INTERRUPTING.load(Relaxed) & host_bit(real_signal(signal)?) == 0;
        let action = Action {
            handler,
            sa_mask: 0,
            sa_flags: if restarts { SA_RESTART } else { 0 },
        };
        Ok(exchange(signal, Some(action))?.handler)
    })
}

/// Gives a signal's handler, and replaces it as System V would.
pub(super) fn exchange_handler(signal: c_int, new: Option<usize>) -> Result<usize> {
    let action = |handler| Action {
        handler,
        sa_mask: 0,
        sa_flags: 0,
    };
    Ok(exchange(signal, new.map(action))?.handler)
}

extern "C" fn sigignore(number: c_int) -> c_int {
    -c_int::from(signal(number, SIG_IGN) == SIG_ERR)
}

extern "C" fn siginterrupt(signal: c_int, interrupts: c_int) -> c_int {
    status(|| {
        let signal = real_signal(signal)?;
        let mut action = current(signal)?;
        if interrupts == 0 {
            INTERRUPTING.fetch_and(!host_bit(signal), Relaxed);
            action.sa_flags |= SA_RESTART;
        } else {
            INTERRUPTING.fetch_or(host_bit(signal), Relaxed);
            action.sa_flags &= !SA_RESTART;
        }
        install(signal, action)
    })
}

exports! {
    own: [sigaction, signal, sigignore, siginterrupt],
    named: ["bsd_signal" => signal],
}
