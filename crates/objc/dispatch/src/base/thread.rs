//! The library's own threads, and signal masks.

use std::ffi::{CString, c_int, c_void};
use std::io;

use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};

use super::fatal;
use super::sys::sys;

/// Twice a Mac's, since glibc's functions need more.
const STACK: usize = 1 << 20;

/// What a thread causes itself. As on a Mac, ours take no other signal.
pub const OWN_SIGNALS: [c_int; 9] = [
    SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP,
];
/// The real-time signals that are the program's: glibc has those below, and libSystem those above.
const REAL_TIME: std::ops::Range<c_int> = 34..56;

/// The kernel's set of signals.
pub type Signals = u64;

pub const fn signal_bit(signal: c_int) -> Signals {
    1 << (signal - 1)
}

/// Changes this thread's mask as `sigprocmask` does, and gives the old one.
pub fn change_mask(how: c_int, signals: Signals) -> Signals {
    let mut old = 0;
    // SAFETY: both sets have the size given. The call fails only for an unknown `how`.
    _ = unsafe {
        sys!(
            SYS_rt_sigprocmask,
            how,
            &raw const signals,
            &raw mut old,
            size_of::<Signals>()
        )
    };
    old
}

pub fn id() -> c_int {
    // SAFETY: `gettid` has no arguments and cannot fail.
    unsafe { sys!(SYS_gettid) }.map_or(0, |id| id as c_int)
}

pub fn try_start(name: &str, body: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let name = CString::new(name)?;
    let others = (1..32)
        .chain(REAL_TIME)
        .filter(|signal| !OWN_SIGNALS.contains(signal));
    let mask = others.map(signal_bit).sum();
    // The thread inherits this, so no signal reaches it even as it starts.
    let before = change_mask(libc::SIG_BLOCK, mask);
    let started = spawn(Box::new(move || {
        // SAFETY: the name is a C string.
        _ = unsafe { sys!(SYS_prctl, libc::PR_SET_NAME, name.as_ptr()) };
        change_mask(libc::SIG_SETMASK, mask);
        body();
    }));
    change_mask(libc::SIG_SETMASK, before);
    started
}

/// Callers hold locks, and the first `std::thread::spawn` calls `dlsym`, whose lock is earlier in the order.
fn spawn(body: Box<dyn FnOnce() + Send>) -> io::Result<()> {
    extern "C" fn begin(body: *mut c_void) -> *mut c_void {
        // SAFETY: it is the box below, which this thread now owns.
        let body = unsafe { Box::<Box<dyn FnOnce() + Send>>::from_raw(body.cast()) };
        body();
        std::ptr::null_mut()
    }
    let body = Box::into_raw(Box::new(body));
    // SAFETY: the attributes are initialized before use, and the box is freed by one side only.
    unsafe {
        let (mut thread, mut attributes) = std::mem::zeroed();
        libc::pthread_attr_init(&mut attributes);
        libc::pthread_attr_setstacksize(&mut attributes, STACK);
        libc::pthread_attr_setdetachstate(&mut attributes, libc::PTHREAD_CREATE_DETACHED);
        let error = libc::pthread_create(&mut thread, &attributes, begin, body.cast());
        libc::pthread_attr_destroy(&mut attributes);
        if error != 0 {
            drop(Box::from_raw(body));
            return Err(io::Error::from_raw_os_error(error));
        }
    }
    Ok(())
}

/// Starts a thread without which work would never be done.
pub fn start(name: &str, body: impl FnOnce() + Send + 'static) {
    if let Err(error) = try_start(name, body) {
        fatal(format_args!("cannot start a thread: {error}"));
    }
}

/// How many processors this process may use.
pub fn processors() -> usize {
    static COUNT: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *COUNT
}
