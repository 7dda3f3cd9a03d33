//! Watching signals, whatever their actions are.
//!
//! A handler counts each arrival, and one thread tells the watches. Callbacks run outside the lock.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::Acquire;
use std::sync::{Arc, OnceLock};

use objrun_locks::{Guard, Mutex, Rank};

use super::native_signals;
pub use super::signal_counts::delivered;
use super::signal_counts::{CHANGES, arrivals};
use crate::base::per_process::{PerProcess, unique_number};
use crate::base::{dialect, futex, thread};

static OBSERVE: OnceLock<fn(c_int)> = OnceLock::new();

/// Replaces the way that arrivals are noticed. Mach-O programs have their own signal numbers and
/// actions, so libSystem gives a function that arranges for [`delivered`] to be called.
pub fn set_observer(observe: fn(signal: c_int)) {
    _ = OBSERVE.set(observe);
}

struct Listener {
    signal: c_int,
    /// The count of arrivals that it has been told of.
    told: usize,
    tell: Arc<dyn Fn(usize) + Send + Sync>,
}

#[derive(Default)]
struct State {
    listeners: BTreeMap<u64, Listener>,
    has_thread: bool,
}

fn state() -> Guard<'static, State> {
    static STATE: PerProcess<Mutex<State>> =
        PerProcess::new(|| Mutex::new(Rank::DispatchSignals, Default::default()));
    STATE.get().lock()
}

#[must_use = "dropping a watch ends it"]
pub struct SignalWatch {
    number: u64,
    signal: c_int,
}

impl SignalWatch {
    /// Checks one of the program's signal numbers.
    pub fn check(signal: c_int) -> io::Result<()> {
        let known = (dialect::get().host_signal)(signal).filter(|_| signal != 0);
        known
            .map(drop)
            .ok_or_else(|| io::Error::from_raw_os_error(libc::EINVAL))
    }

    /// `tell` is given the number of arrivals since its last call.
    pub fn new(signal: c_int, tell: impl Fn(usize) + Send + Sync + 'static) -> io::Result<Self> {
        Self::check(signal)?;
        let (mut state, number) = (state(), unique_number());
        let (told, tell) = (arrivals(signal), Arc::new(tell));
        state
            .listeners
            .insert(number, Listener { signal, told, tell });
        OBSERVE.get().copied().unwrap_or(native_signals::watch)(signal);
        if !std::mem::replace(&mut state.has_thread, true) {
            thread::start("dispatch signal", serve);
        }
        Ok(Self { number, signal })
    }
}

impl Drop for SignalWatch {
    fn drop(&mut self) {
        let mut state = state();
        let listener = state.listeners.remove(&self.number);
        if OBSERVE.get().is_none() && state.listeners.values().all(|it| it.signal != self.signal) {
            native_signals::unwatch(self.signal);
        }
        drop((state, listener));
    }
}

fn serve() {
    loop {
        let seen = CHANGES.load(Acquire);
        if OBSERVE.get().is_none() {
            native_signals::catch_blocked();
        }
        let news = |listener: &mut Listener| {
            let now = arrivals(listener.signal);
            let count = now - std::mem::replace(&mut listener.told, now);
            (count != 0).then(|| (listener.tell.clone(), count))
        };
        let due: Vec<_> = state().listeners.values_mut().filter_map(news).collect();
        due.into_iter().for_each(|(tell, count)| tell(count));
        futex::wait(&CHANGES, seen, None);
    }
}
