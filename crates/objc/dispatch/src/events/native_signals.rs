//! How a native program's signals are seen.
//!
//! While a signal is watched, our handler stands in front of the program's action. Each image's
//! start-up code leads its `sigaction` and `signal` to the wrappers here, so it stays there.
//!
//! A source also sees a signal that every thread blocks. So the signal thread accepts the watched
//! ones, counts them, and sends each on to a thread of the program's, where it may stay pending.
//!
//! Handlers take no lock: the actions are atomics.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize};

use libc::{
    SA_NODEFER, SA_RESETHAND, SA_RESTART, SA_SIGINFO, SIG_DFL, SIG_ERR, SIG_IGN, sighandler_t,
};

use super::signal_counts::{SIGNALS, delivered, wake_thread};
use crate::base::sys::sys;
use crate::base::thread::{self, OWN_SIGNALS, Signals, change_mask, signal_bit};

// glibc's other names for the wrapped functions.
unsafe extern "C" {
    safe fn __sigaction(
        signal: c_int,
        new: Option<&libc::sigaction>,
        old: Option<&mut libc::sigaction>,
    ) -> c_int;
    safe fn ssignal(signal: c_int, handler: sighandler_t) -> sighandler_t;
}

/// The program's handler and flags for each watched signal. The kernel keeps its mask.
static ACTIONS: [(AtomicUsize, AtomicI32); SIGNALS] =
    [const { (AtomicUsize::new(SIG_DFL), AtomicI32::new(0)) }; SIGNALS];
static WATCHED: AtomicU64 = AtomicU64::new(0);
static SIGNAL_THREAD: AtomicI32 = AtomicI32::new(0);
/// Those that the signal thread has counted and must send on, and those that it has sent.
static CAUGHT: AtomicU64 = AtomicU64::new(0);
static SENT_ON: AtomicU64 = AtomicU64::new(0);

fn is_watched(signal: c_int) -> bool {
    (1..SIGNALS as c_int).contains(&signal) && WATCHED.load(SeqCst) & signal_bit(signal) != 0
}

fn plain_action(handler: sighandler_t, sa_flags: c_int) -> libc::sigaction {
    // SAFETY: a plain C structure.
    libc::sigaction {
        sa_sigaction: handler,
        sa_flags,
        ..unsafe { std::mem::zeroed() }
    }
}

fn our_handler() -> sighandler_t {
    handle as *const () as sighandler_t
}

/// The action as the program knows it.
fn action(signal: c_int) -> libc::sigaction {
    let mut action = plain_action(SIG_DFL, 0);
    __sigaction(signal, None, Some(&mut action));
    if action.sa_sigaction == our_handler() {
        let (handler, flags) = &ACTIONS[signal as usize];
        (action.sa_sigaction, action.sa_flags) = (handler.load(SeqCst), flags.load(SeqCst));
    }
    action
}

/// Makes `action` the program's, behind our handler.
fn install(signal: c_int, mut action: libc::sigaction) -> c_int {
    let (handler, flags) = &ACTIONS[signal as usize];
    flags.store(action.sa_flags, SeqCst);
    handler.store(action.sa_sigaction, SeqCst);
    action.sa_flags = action.sa_flags & !SA_RESETHAND
        | SA_SIGINFO
        | match action.sa_sigaction {
            SIG_IGN => SA_RESTART | libc::SA_NOCLDWAIT,
            SIG_DFL => SA_RESTART,
            _ => 0,
        };
    action.sa_sigaction = our_handler();
    __sigaction(signal, Some(&action), None)
}

/// A source for a signal that cannot be caught never fires, as on a Mac.
pub fn watch(signal: c_int) {
    if install(signal, action(signal)) == 0 {
        WATCHED.fetch_or(signal_bit(signal), SeqCst);
        wake_thread();
    }
}

/// Our handler stays until the program next sets an action, since the signal thread accepts the
/// signal for a moment longer. An ignored signal is safe from that, and must be inherited as one.
pub fn unwatch(signal: c_int) {
    if is_watched(signal) {
        WATCHED.fetch_and(!signal_bit(signal), SeqCst);
        wake_thread();
        let action = action(signal);
        if action.sa_sigaction == SIG_IGN {
            __sigaction(signal, Some(&action), None);
        }
    }
}

extern "C" fn handle(signal: c_int, information: &libc::siginfo_t, context: usize) {
    let bit = signal_bit(signal);
    let is_counted =
        information.si_code == libc::SI_TKILL && SENT_ON.fetch_and(!bit, SeqCst) & bit != 0;
    let (handler, flags) = &ACTIONS[signal as usize];
    let action = handler.load(SeqCst);
    let is_ours = thread::id() == SIGNAL_THREAD.load(SeqCst) && !OWN_SIGNALS.contains(&signal);
    if is_ours && action != SIG_IGN {
        CAUGHT.fetch_or(bit, SeqCst);
    }
    if !is_counted {
        delivered(signal);
    }
    match action {
        _ if is_ours => {}
        SIG_IGN => {}
        SIG_DFL => act_by_default(signal),
        action => {
            if flags.load(SeqCst) & SA_RESETHAND != 0 {
                handler.store(SIG_DFL, SeqCst);
            }
            type Handler = extern "C" fn(c_int, &libc::siginfo_t, usize);
            // SAFETY: the program's handler takes these arguments, or the first alone.
            let action = unsafe { std::mem::transmute::<sighandler_t, Handler>(action) };
            action(signal, information, context);
        }
    }
}

fn send(thread: c_int, signal: c_int) -> bool {
    // SAFETY: only integers are passed.
    unsafe { sys!(SYS_tgkill, std::process::id(), thread, signal) }.is_ok()
}

/// Does what the kernel would have done, had our handler not been there.
fn act_by_default(signal: c_int) {
    if [libc::SIGCHLD, libc::SIGCONT, libc::SIGURG, libc::SIGWINCH].contains(&signal) {
        return;
    }
    let mut ours = plain_action(SIG_DFL, 0);
    __sigaction(signal, Some(&plain_action(SIG_DFL, 0)), Some(&mut ours));
    change_mask(libc::SIG_UNBLOCK, signal_bit(signal));
    send(thread::id(), signal);
    // The signal was one that stops, and the process has been continued.
    __sigaction(signal, Some(&ours), None);
}

/// A thread of the program's that accepts the signal or waits for it, or else the main thread.
fn recipient(signal: c_int) -> c_int {
    let accepting = |task: std::fs::DirEntry| {
        let status = std::fs::read_to_string(task.path().join("status")).ok()?;
        let blocked = status
            .lines()
            .find_map(|line| line.strip_prefix("SigBlk:"))?;
        let accepts = Signals::from_str_radix(blocked.trim(), 16).ok()? & signal_bit(signal) == 0;
        let id = task.file_name().to_str()?.parse().ok()?;
        (accepts && id != thread::id()).then_some(id)
    };
    let mut tasks = std::fs::read_dir("/proc/self/task")
        .into_iter()
        .flatten()
        .flatten();
    tasks
        .find_map(accepting)
        .unwrap_or(std::process::id() as c_int)
}

fn members(signals: Signals) -> impl Iterator<Item = c_int> {
    (1..SIGNALS as c_int).filter(move |&signal| signals & signal_bit(signal) != 0)
}

/// The signal thread's part, each time that it wakes.
pub fn catch_blocked() {
    static ACCEPTED: AtomicU64 = AtomicU64::new(0);
    SIGNAL_THREAD.store(thread::id(), SeqCst);
    let watched = WATCHED.load(SeqCst);
    let ended = ACCEPTED.swap(watched, SeqCst) & !watched;
    change_mask(libc::SIG_UNBLOCK, watched);
    change_mask(libc::SIG_BLOCK, ended);
    for signal in members(CAUGHT.swap(0, SeqCst)) {
        SENT_ON.fetch_or(signal_bit(signal), SeqCst);
        _ = send(recipient(signal), signal) || send(std::process::id() as c_int, signal);
    }
}

#[unsafe(export_name = "objrun_sigaction")]
unsafe extern "C" fn wrap_sigaction(
    signal: c_int,
    new: *const libc::sigaction,
    old: *mut libc::sigaction,
) -> c_int {
    // SAFETY: each is null or valid. They may be the same structure, so the new one is copied.
    let (new, old) = unsafe { (new.as_ref().copied(), old.as_mut()) };
    let mut before = plain_action(SIG_DFL, 0);
    if __sigaction(signal, None, Some(&mut before)) != 0 {
        return -1;
    }
    if let Some(old) = old {
        *old = if before.sa_sigaction == our_handler() {
            action(signal)
        } else {
            before
        };
    }
    match new {
        None => 0,
        Some(new) if is_watched(signal) => install(signal, new),
        Some(new) => __sigaction(signal, Some(&new), None),
    }
}

fn exchange_handler(signal: c_int, handler: sighandler_t, flags: c_int) -> sighandler_t {
    let mut old = plain_action(SIG_ERR, 0);
    // SAFETY: both structures are live.
    match unsafe { wrap_sigaction(signal, &plain_action(handler, flags), &mut old) } {
        0 => old.sa_sigaction,
        _ => SIG_ERR,
    }
}

#[unsafe(export_name = "objrun_signal")]
extern "C" fn wrap_signal(signal: c_int, handler: sighandler_t) -> sighandler_t {
    if is_watched(signal) {
        return exchange_handler(signal, handler, SA_RESTART);
    }
    // Only glibc knows what `siginterrupt` asked for.
    match ssignal(signal, handler) {
        old if old == our_handler() => ACTIONS[signal as usize].0.load(SeqCst),
        old => old,
    }
}

/// What `signal` means in strict ISO C.
#[unsafe(export_name = "objrun_sysv_signal")]
extern "C" fn wrap_sysv_signal(signal: c_int, handler: sighandler_t) -> sighandler_t {
    exchange_handler(signal, handler, SA_RESETHAND | SA_NODEFER)
}
