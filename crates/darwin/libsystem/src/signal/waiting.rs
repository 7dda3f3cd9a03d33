//! The calls that block signals and wait for them.

use libc::{SIG_BLOCK, SIG_SETMASK, SIG_UNBLOCK};

use super::internal::resuming;
use super::{
    HOST_SET_SIZE, HostSet, Set, action, bit, mask, set_to_darwin, set_to_host, to_darwin,
};
use crate::prelude::*;
use crate::threads::cancel;
use crate::threads::lock::single_threaded;

const MASK_CHANGES: Values = Values(rows! { SIG_BLOCK = 1, SIG_UNBLOCK = 2, SIG_SETMASK = 3 });

/// Changes the mask of every thread, as all of Darwin's calls but `pthread_sigmask` do.
fn change_everywhere(how: c_int, set: HostSet) -> HostSet {
    if single_threaded() {
        return mask::change(how, set);
    }
    if how != SIG_UNBLOCK {
        action::intercept(set);
    }
    // This thread goes last: it may run a handler at once, and that may never return.
    mask::change_others(how, set);
    mask::change(how, set)
}

fn change(
    apply: fn(c_int, HostSet) -> HostSet,
    how: c_int,
    set: Ptr<Set>,
    old: Ptr<Set>,
) -> Result<()> {
    old.set(match set.get() {
        Some(set) => {
            let how = MASK_CHANGES.to_host(how).ok_or(INVALID)?;
            set_to_darwin(apply(how, set_to_host(set)))
        }
        None => mask::current(),
    });
    Ok(())
}

extern "C" fn sigprocmask(how: c_int, set: Ptr<Set>, old: Ptr<Set>) -> c_int {
    status(|| change(change_everywhere, how, set, old))
}

extern "C" fn pthread_sigmask(how: c_int, set: Ptr<Set>, old: Ptr<Set>) -> c_int {
    errno::number(|| change(mask::change, how, set, old))
}

/// `sigblock` or `sigsetmask`.
extern "C" fn change_set<const HOW: c_int>(set: Set) -> Set {
    set_to_darwin(change_everywhere(HOW, set_to_host(set)))
}

/// `sighold` or `sigrelse`.
extern "C" fn change_one<const HOW: c_int>(signal: c_int) -> c_int {
    status(|| bit(signal).map(|bit| _ = change_set::<HOW>(bit)))
}

/// System V's `signal`, which also holds or releases the signal.
extern "C" fn sigset(signal: c_int, handler: usize) -> usize {
    const SIG_HOLD: usize = 5;
    status(|| {
        let old = action::exchange_handler(signal, (handler != SIG_HOLD).then_some(handler))?;
        let bit = set_to_host(bit(signal)?);
        let how = if handler == SIG_HOLD {
            SIG_BLOCK
        } else {
            SIG_UNBLOCK
        };
        let was_held = change_everywhere(how, bit) & bit != 0;
        Ok(if was_held { SIG_HOLD } else { old })
    })
}

extern "C" fn sigpending(set: Ptr<Set>) -> c_int {
    status(|| {
        let mut pending: HostSet = 0;
        sys!(SYS_rt_sigpending, &mut pending, HOST_SET_SIZE)?;
        set.write(set_to_darwin(pending | mask::held()))
    })
}

fn suspend(mask: Set) -> Result<usize> {
    mask::waiting_with(set_to_host(mask), |mask| {
        sys!(SYS_rt_sigsuspend, mask, HOST_SET_SIZE)
    })
}

extern "C" fn sigsuspend(set: Ptr<Set>) -> c_int {
    status(|| suspend(set.read()?))
}

extern "C" fn sigpause(signal: c_int) -> c_int {
    status(|| suspend(mask::current() & !bit(signal)?))
}

extern "C" fn pause() -> c_int {
    status(|| resuming(|| sys!(SYS_ppoll, 0, 0, 0, 0, 0)))
}

extern "C-unwind" fn sigwait<const CANCELS: bool>(set: Ptr<Set>, received: Ptr<c_int>) -> c_int {
    errno::number(|| {
        let signals = set_to_host(set.read()?);
        let accept = || mask::accept(signals);
        let information = loop {
            match if CANCELS {
                cancel::point(accept)
            } else {
                accept()
            } {
                Err(Errno(libc::EINTR)) => {}
                accepted => break accepted?,
            }
        };
        if let (_, true) = mask::original(&information) {
            action::announce(information.si_signo);
        }
        received.write(to_darwin(information.si_signo))
    })
}

exports! {
    own: [sigprocmask, pthread_sigmask, sigset, sigpending],
    named: [
        "sigblock" => change_set::<SIG_BLOCK>, "sigsetmask" => change_set::<SIG_SETMASK>,
        "sighold" => change_one::<SIG_BLOCK>, "sigrelse" => change_one::<SIG_UNBLOCK>,
        "sigsuspend" => cancellable!(sigsuspend), "sigsuspend$NOCANCEL" => sigsuspend,
        "sigpause" => cancellable!(sigpause), "sigpause$NOCANCEL" => sigpause,
        "pause" => cancellable!(pause), "pause$NOCANCEL" => pause,
        "sigwait" => sigwait::<true>, "sigwait$NOCANCEL" => sigwait::<false>,
    ],
}
