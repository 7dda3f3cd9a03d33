//! `<signal.h>`: signal numbers, sets, masks and stacks. All of it is safe in a signal handler.

pub mod action;
pub mod context;
pub mod jump;

use std::cell::Cell;

pub use action::{listen, observe_faults};

use crate::prelude::*;

darwin! { c_int: NSIG = 32, SS_ONSTACK = 1, SS_DISABLE = 4 }
darwin! { usize: MINSIGSTKSZ = 32768 }

/// The two that only Darwin has borrow the numbers of two that only the host has.
const SIGNALS: Values = Values(rows! {
    SIGHUP = 1, SIGINT = 2, SIGQUIT = 3, SIGILL = 4, SIGTRAP = 5, SIGABRT = 6,
    SIGEMT = 7 => libc::SIGSTKFLT, SIGFPE = 8, SIGKILL = 9, SIGBUS = 10, SIGSEGV = 11, SIGSYS = 12,
    SIGPIPE = 13, SIGALRM = 14, SIGTERM = 15, SIGURG = 16, SIGSTOP = 17, SIGTSTP = 18, SIGCONT = 19,
    SIGCHLD = 20, SIGTTIN = 21, SIGTTOU = 22, SIGIO = 23, SIGXCPU = 24, SIGXFSZ = 25, SIGVTALRM = 26,
    SIGPROF = 27, SIGWINCH = 28, SIGINFO = 29 => libc::SIGPWR, SIGUSR1 = 30, SIGUSR2 = 31,
});

const MASK_CHANGES: Values = Values(rows! { SIG_BLOCK = 1, SIG_UNBLOCK = 2, SIG_SETMASK = 3 });

const STACK_FLAGS: Flags = Flags(rows! { SS_ONSTACK = 1, SS_DISABLE = 4 });

/// Darwin's `sigset_t`.
pub type Set = u32;
/// The kernel's set of signals, which is also the start of glibc's.
pub type HostSet = u64;
pub const HOST_SET_SIZE: usize = size_of::<HostSet>();

/// The host's number for a Darwin signal, or for the null signal.
pub fn to_host(darwin: c_int) -> Result<c_int> {
    SIGNALS
        .to_host(darwin)
        .or((darwin == 0).then_some(0))
        .ok_or(INVALID)
}

/// Darwin's number for a host signal. A real-time signal keeps its own.
pub fn to_darwin(host: c_int) -> c_int {
    SIGNALS.to_darwin(host).unwrap_or(host)
}

pub fn host_bit(host: c_int) -> HostSet {
    1 << (host - 1)
}

pub fn set_to_host(set: Set) -> HostSet {
    SIGNALS.0.iter().fold(0, |all, (darwin, host)| {
        all | HostSet::from(set >> (darwin - 1) & 1) << (host - 1)
    })
}

pub fn set_to_darwin(set: HostSet) -> Set {
    SIGNALS.0.iter().fold(0, |all, (darwin, host)| {
        all | (set >> (host - 1) & 1) << (darwin - 1)
    }) as Set
}

/// Changes this thread's mask by the host's `how`, and gives the old one.
pub fn change_host_mask(how: c_int, set: HostSet) -> HostSet {
    let mut old = 0;
    // It fails only for an unknown `how`.
    _ = sys!(SYS_rt_sigprocmask, how, &set, &mut old, HOST_SET_SIZE);
    old
}

pub fn mask() -> Set {
    set_to_darwin(change_host_mask(libc::SIG_BLOCK, 0))
}

pub fn set_mask(set: Set) -> Set {
    set_to_darwin(change_host_mask(libc::SIG_SETMASK, set_to_host(set)))
}

/// Blocks signals in this thread while it lives, and holds the mask from before.
pub struct Blocked(pub HostSet);

impl Blocked {
    pub fn new(signals: HostSet) -> Self {
        Self(change_host_mask(libc::SIG_BLOCK, signals))
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        change_host_mask(libc::SIG_SETMASK, self.0);
    }
}

fn change_mask(how: c_int, set: Ptr<Set>, old: Ptr<Set>) -> Result<()> {
    old.set(match set.get() {
        Some(set) => set_to_darwin(change_host_mask(
            MASK_CHANGES.to_host(how).ok_or(INVALID)?,
            set_to_host(set),
        )),
        None => mask(),
    });
    Ok(())
}

extern "C" fn sigprocmask(how: c_int, set: Ptr<Set>, old: Ptr<Set>) -> c_int {
    status(|| change_mask(how, set, old))
}

extern "C" fn pthread_sigmask(how: c_int, set: Ptr<Set>, old: Ptr<Set>) -> c_int {
    errno::number(|| change_mask(how, set, old))
}

extern "C" fn sigblock(set: Set) -> Set {
    set_to_darwin(change_host_mask(libc::SIG_BLOCK, set_to_host(set)))
}

extern "C" fn sigsetmask(set: Set) -> Set {
    set_mask(set)
}

fn bit(signal: c_int) -> Result<Set> {
    require((1..=NSIG).contains(&signal), libc::EINVAL).map(|()| 1 << (signal - 1))
}

extern "C" fn hold<const HOW: c_int>(signal: c_int) -> c_int {
    status(|| bit(signal).map(|bit| _ = change_host_mask(HOW, set_to_host(bit))))
}

extern "C" fn sigemptyset(set: Ptr<Set>) -> c_int {
    status(|| set.write(0))
}

extern "C" fn sigfillset(set: Ptr<Set>) -> c_int {
    status(|| set.write(!0))
}

extern "C" fn sigaddset(set: Ptr<Set>, signal: c_int) -> c_int {
    status(|| set.write(set.read()? | bit(signal)?))
}

extern "C" fn sigdelset(set: Ptr<Set>, signal: c_int) -> c_int {
    status(|| set.write(set.read()? & !bit(signal)?))
}

extern "C" fn sigismember(set: Ptr<Set>, signal: c_int) -> c_int {
    status(|| Ok(c_int::from(set.read()? & bit(signal)? != 0)))
}

extern "C" fn sigpending(set: Ptr<Set>) -> c_int {
    status(|| {
        let mut pending = 0;
        sys!(SYS_rt_sigpending, &mut pending, HOST_SET_SIZE)?;
        set.write(set_to_darwin(pending))
    })
}

fn suspend(mask: Set) -> Result<usize> {
    action::resuming(|| sys!(SYS_rt_sigsuspend, &set_to_host(mask), HOST_SET_SIZE))
}

extern "C" fn sigsuspend(set: Ptr<Set>) -> c_int {
    status(|| suspend(set.read()?))
}

extern "C" fn sigpause(signal: c_int) -> c_int {
    status(|| suspend(mask() & !bit(signal)?))
}

extern "C" fn pause() -> c_int {
    status(|| action::resuming(|| sys!(SYS_pause)))
}

extern "C" fn sigwait(set: Ptr<Set>, received: Ptr<c_int>) -> c_int {
    errno::number(|| {
        loop {
            match sys!(
                SYS_rt_sigtimedwait,
                &set_to_host(set.read()?),
                0,
                0,
                HOST_SET_SIZE
            ) {
                Err(Errno(libc::EINTR)) => {}
                signal => return received.write(to_darwin(signal? as c_int)),
            }
        }
    })
}

extern "C" fn kill(process: c_int, signal: c_int) -> c_int {
    status(|| sys!(SYS_kill, process, to_host(signal)?))
}

extern "C" fn killpg(group: c_int, signal: c_int) -> c_int {
    // Group 1 would mean every process.
    status(|| {
        require(group >= 0, libc::EINVAL)
            .and(require(group != 1, libc::EPERM))
            .map(|()| kill(-group, signal))
    })
}

/// Sends this thread a signal, by the host's number.
pub fn raise_host(signal: c_int) -> Result<usize> {
    sys!(SYS_tgkill, sys!(SYS_getpid)?, sys!(SYS_gettid)?, signal)
}

extern "C-unwind" fn raise(signal: c_int) -> c_int {
    status(|| raise_host(to_host(signal)?))
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Stack {
    ss_sp: usize,
    ss_size: usize,
    ss_flags: c_int,
}
layout! { Stack = "stack_t", 24, ss_size @ 8, ss_flags @ 16 }

impl From<libc::stack_t> for Stack {
    fn from(host: libc::stack_t) -> Self {
        Self {
            ss_sp: host.ss_sp as usize,
            ss_size: host.ss_size,
            ss_flags: STACK_FLAGS.to_darwin(host.ss_flags),
        }
    }
}

zeroed!(libc::stack_t);

thread_local! {
    /// Until the program has set one, any signal stack is objrun's own and is not shown.
    static HAS_SET_STACK: Cell<bool> = const { Cell::new(false) };
}

extern "C" fn sigaltstack(new: Ptr<Stack>, old: Ptr<Stack>) -> c_int {
    status(|| {
        let translate = |Stack {
                             ss_sp,
                             ss_size,
                             ss_flags,
                         }|
         -> Result<_> {
            require(ss_flags & !SS_DISABLE == 0, libc::EINVAL)?;
            require(
                ss_flags == SS_DISABLE || ss_size >= MINSIGSTKSZ,
                libc::ENOMEM,
            )?;
            Ok(libc::stack_t {
                ss_sp: ss_sp as _,
                ss_size,
                ss_flags: STACK_FLAGS.known_to_host(ss_flags),
            })
        };
        let (new, mut previous) = (
            new.get().map(translate).transpose()?,
            libc::stack_t::zeroed(),
        );
        sys!(SYS_sigaltstack, new.as_ref(), &mut previous)?;
        let is_shown = HAS_SET_STACK.replace(HAS_SET_STACK.get() || new.is_some());
        old.set(if is_shown {
            previous.into()
        } else {
            Stack {
                ss_sp: 0,
                ss_size: 0,
                ss_flags: SS_DISABLE,
            }
        });
        Ok(())
    })
}

exports! {
    own: [
        sigprocmask, pthread_sigmask, sigblock, sigsetmask, sigemptyset, sigfillset, sigaddset,
        sigdelset, sigismember, sigpending, sigsuspend, sigpause, sigwait, kill, killpg, raise, sigaltstack, pause,
    ],
    named: [
        "sighold" => hold::<{ libc::SIG_BLOCK }>, "sigrelse" => hold::<{ libc::SIG_UNBLOCK }>,
        "sigsuspend$NOCANCEL" => sigsuspend, "sigwait$NOCANCEL" => sigwait,
        "sigpause$NOCANCEL" => sigpause, "pause$NOCANCEL" => pause,
    ],
}
