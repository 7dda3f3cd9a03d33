//! Signal numbers.

use std::ffi::c_int;

use crate::translate::Values;

/// The two that only Darwin has borrow the numbers of two that only the host has.
pub const SIGNALS: Values = Values(crate::rows! {
    SIGHUP = 1, SIGINT = 2, SIGQUIT = 3, SIGILL = 4, SIGTRAP = 5, SIGABRT = 6,
    SIGEMT = 7 => libc::SIGSTKFLT, SIGFPE = 8, SIGKILL = 9, SIGBUS = 10, SIGSEGV = 11, SIGSYS = 12,
    SIGPIPE = 13, SIGALRM = 14, SIGTERM = 15, SIGURG = 16, SIGSTOP = 17, SIGTSTP = 18, SIGCONT = 19,
    SIGCHLD = 20, SIGTTIN = 21, SIGTTOU = 22, SIGIO = 23, SIGXCPU = 24, SIGXFSZ = 25, SIGVTALRM = 26,
    SIGPROF = 27, SIGWINCH = 28, SIGINFO = 29 => libc::SIGPWR, SIGUSR1 = 30, SIGUSR2 = 31,
});

/// Darwin's number for a host signal. A real-time signal keeps its own.
pub fn to_darwin(host: c_int) -> c_int {
    SIGNALS.to_darwin(host).unwrap_or(host)
}
