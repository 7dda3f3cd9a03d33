//! Signal sources, which count deliveries whatever the signal's action is.
//!
//! The handler takes no lock: it rings one bell for each signal. The monitor thread then tells the
//! signal's listeners, under `LISTENERS`.

use std::ffi::c_int;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use crate::events::Bell;
use crate::source::Source;
use crate::{lock, monitor};

const SIGNALS: usize = 65;

static BELLS: [OnceLock<Bell>; SIGNALS] = [const { OnceLock::new() }; SIGNALS];
static LISTENERS: Mutex<Vec<(usize, Weak<Source>)>> = Mutex::new(Vec::new());
static OBSERVE: OnceLock<fn(c_int)> = OnceLock::new();

/// Replaces the way that deliveries are noticed. Mach-O programs have their own signal numbers and
/// actions, so libSystem gives a function that arranges for [`delivered`] to be called.
pub fn set_observer(observe: fn(signal: c_int)) {
    _ = OBSERVE.set(observe);
}

/// Counts one delivery, by the program's number for the signal. Safe in a signal handler.
pub fn delivered(signal: c_int) {
    if let Some(bell) = BELLS.get(signal as usize).and_then(OnceLock::get) {
        bell.ring();
    }
}

/// For native programs: puts a handler in front of the action that the signal has now.
fn observe_natively(signal: c_int) {
    static PREVIOUS: [AtomicUsize; SIGNALS] = [const { AtomicUsize::new(0) }; SIGNALS];
    extern "C" fn handle(signal: c_int, information: usize, context: usize) {
        use libc::{SIGCHLD, SIGCONT, SIGURG, SIGWINCH};
        delivered(signal);
        // SAFETY: what `PREVIOUS` holds, if not a constant, is a handler of one or three arguments.
        unsafe {
            match PREVIOUS[signal as usize].load(Relaxed) {
                libc::SIG_IGN => {}
                libc::SIG_DFL if matches!(signal, SIGCHLD | SIGCONT | SIGURG | SIGWINCH) => {}
                libc::SIG_DFL => {
                    libc::signal(signal, libc::SIG_DFL);
                    libc::raise(signal);
                }
                handler => std::mem::transmute::<usize, extern "C" fn(c_int, usize, usize)>(
                    handler,
                )(signal, information, context),
            }
        }
    }
    let ours = handle as *const () as usize;
    // SAFETY: a plain C structure, which the first call fills in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        if action.sa_sigaction != ours {
            PREVIOUS[signal as usize].store(action.sa_sigaction, Relaxed);
            if action.sa_sigaction <= libc::SIG_IGN {
                action.sa_flags |= libc::SA_RESTART;
            }
            action.sa_sigaction = ours;
            action.sa_flags |= libc::SA_SIGINFO;
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

pub(crate) fn is_valid(signal: usize) -> bool {
    (1..SIGNALS).contains(&signal)
}

fn await_ring(signal: usize, bell: &'static Bell) {
    let announce = move || {
        let count = bell.silence();
        let mut listeners = lock(&LISTENERS);
        listeners.retain(|listener| listener.1.strong_count() > 0);
        let chosen = listeners.iter().filter(|listener| listener.0 == signal);
        let sources: Vec<_> = chosen.filter_map(|listener| listener.1.upgrade()).collect();
        drop(listeners);
        sources.iter().for_each(|source| source.merge(count));
        await_ring(signal, bell);
    };
    monitor::when_ready(bell.descriptor(), libc::POLLIN, Box::new(announce));
}

pub(crate) fn listen(signal: usize, source: &Arc<Source>) {
    let mut listeners = lock(&LISTENERS);
    listeners.push((signal, Arc::downgrade(source)));
    if BELLS[signal].get().is_none() {
        await_ring(signal, BELLS[signal].get_or_init(Bell::new));
    }
    OBSERVE.get().copied().unwrap_or(observe_natively)(signal as c_int);
}
