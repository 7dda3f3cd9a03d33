//! `<signal.h>`: signal numbers and sets, and the kernel's mask. All of it is safe in a signal handler.

pub mod action;
pub mod context;
pub mod internal;
pub mod jump;
pub mod mask;
pub mod stack;
pub mod waiting;

pub use action::{listen, observe_faults};
use objrun_apple_abi::signals::SIGNALS;
pub use objrun_apple_abi::signals::to_darwin;

use crate::prelude::*;

darwin! { c_int: NSIG = 32 }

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

pub const fn host_bit(host: c_int) -> HostSet {
    1 << (host - 1)
}

/// The signals that a program can block.
pub const BLOCKABLE: HostSet =
    (host_bit(NSIG) - 1) & !host_bit(libc::SIGKILL) & !host_bit(libc::SIGSTOP);

/// The signals that report a thread's own faults.
pub const BY_PROCESSOR: HostSet = host_bit(libc::SIGSEGV)
    | host_bit(libc::SIGBUS)
    | host_bit(libc::SIGILL)
    | host_bit(libc::SIGFPE)
    | host_bit(libc::SIGTRAP);

/// The program's signals in `set`, by the host's numbers.
pub fn members(set: HostSet) -> impl Iterator<Item = c_int> {
    (1..NSIG).filter(move |&signal| set & host_bit(signal) != 0)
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

/// Changes the kernel's mask for this thread, and gives the old one. The program's is in [`mask`].
pub fn change_host_mask(how: c_int, set: HostSet) -> HostSet {
    let mut old = 0;
    // It fails only for an unknown `how`.
    _ = sys!(SYS_rt_sigprocmask, how, &set, &mut old, HOST_SET_SIZE);
    old
}

/// Blocks signals in this thread while it lives, and holds the kernel's mask from before.
pub struct Blocked(pub HostSet);

impl Blocked {
    pub fn new(signals: HostSet) -> Self {
        // A change that another thread asks for waits too, or the drop would undo it.
        Self(change_host_mask(
            libc::SIG_BLOCK,
            signals | host_bit(internal::MASK),
        ))
    }

    /// Also unblocks the rest.
    pub fn exactly(signals: HostSet) -> Self {
        Self(change_host_mask(libc::SIG_SETMASK, signals))
    }

    /// Runs `wait` with the mask from before.
    pub fn lifted<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        let blocked = change_host_mask(libc::SIG_SETMASK, self.0);
        let result = wait();
        self.0 = change_host_mask(libc::SIG_SETMASK, blocked);
        result
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        change_host_mask(libc::SIG_SETMASK, self.0);
    }
}

fn bit(signal: c_int) -> Result<Set> {
    require((1..=NSIG).contains(&signal), libc::EINVAL).map(|()| 1 << (signal - 1))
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

exports! {
    own: [sigemptyset, sigfillset, sigaddset, sigdelset, sigismember, kill, killpg, raise],
}
