//! `<errno.h>`, and how a function here reports failure.
//!
//! Each thread has two: the host's, and Darwin's, which the program sees. A function here stores
//! Darwin's value before it returns, since a program may keep the address of `errno` across calls.
//! The host's other libraries cannot, so `__error` also takes over any value that they have left.

use std::cell::Cell;
use std::ffi::c_int;

use libc::{__errno_location, EDOM, EINVAL, EIO, ENOTSUP, ERANGE};

use crate::translate::Values;

/// An error, by the host's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub c_int);

pub type Result<T> = std::result::Result<T, Errno>;

pub const INVALID: Errno = Errno(EINVAL);
pub const UNSUPPORTED: Errno = Errno(ENOTSUP);
/// Darwin's `EBADARCH`, under a number that the host does not use.
pub const WRONG_ARCHITECTURE: Errno = Errno(1000);
/// Darwin's `EOPNOTSUPP`, likewise. The host has one number for this and `ENOTSUP`.
pub const NOT_FOR_SOCKET: Errno = Errno(1001);

/// The errors whose numbers differ. The others, up to `ERANGE`, are Unix's original ones.
const ERRORS: Values = Values(crate::rows! {
    EDEADLK = 11, EAGAIN = 35, EINPROGRESS = 36, EALREADY = 37, ENOTSOCK = 38, EDESTADDRREQ = 39,
    EMSGSIZE = 40, EPROTOTYPE = 41, ENOPROTOOPT = 42, EPROTONOSUPPORT = 43, ESOCKTNOSUPPORT = 44,
    ENOTSUP = 45, EPFNOSUPPORT = 46, EAFNOSUPPORT = 47, EADDRINUSE = 48, EADDRNOTAVAIL = 49,
    ENETDOWN = 50, ENETUNREACH = 51, ENETRESET = 52, ECONNABORTED = 53, ECONNRESET = 54,
    ENOBUFS = 55, EISCONN = 56, ENOTCONN = 57, ESHUTDOWN = 58, ETOOMANYREFS = 59, ETIMEDOUT = 60,
    ECONNREFUSED = 61, ELOOP = 62, ENAMETOOLONG = 63, EHOSTDOWN = 64, EHOSTUNREACH = 65,
    ENOTEMPTY = 66, EUSERS = 68, EDQUOT = 69, ESTALE = 70, EREMOTE = 71, ENOLCK = 77, ENOSYS = 78,
    EOVERFLOW = 84, ECANCELED = 89, EIDRM = 90, ENOMSG = 91, EILSEQ = 92,
    ENOATTR = 93 => libc::ENODATA, EBADMSG = 94, EMULTIHOP = 95, ENODATA = 96, ENOLINK = 97,
    ENOSR = 98, ENOSTR = 99, EPROTO = 100, ETIME = 101, EOPNOTSUPP = 102, ENOTRECOVERABLE = 104,
    EOWNERDEAD = 105,
    EBADARCH = 86 => WRONG_ARCHITECTURE.0, EOPNOTSUPP = 102 => NOT_FOR_SOCKET.0,
});

/// Darwin's number for a host error. One that Darwin has no name for is `EIO`.
pub fn to_darwin(host: c_int) -> c_int {
    ERRORS
        .to_darwin(host)
        .unwrap_or(if host <= ERANGE { host } else { EIO })
}

/// The host's number for a Darwin error. One that the host has no name for is `EIO`.
pub fn to_host(darwin: c_int) -> c_int {
    ERRORS
        .to_host(darwin)
        .unwrap_or(if darwin <= ERANGE { darwin } else { EIO })
}

thread_local! {
    static DARWIN: Cell<c_int> = const { Cell::new(0) };
}

fn replace_host(value: c_int) -> c_int {
    // SAFETY: glibc's slot for this thread, which lives as long as the thread.
    unsafe { __errno_location().replace(value) }
}

extern "C" fn __error() -> *mut c_int {
    match replace_host(0) {
        // These two are left by the host's mathematics. Darwin's never sets `errno`.
        0 | EDOM | ERANGE => {}
        host => DARWIN.set(to_darwin(host)),
    }
    DARWIN.with(Cell::as_ptr)
}

/// The program's `errno`, by Darwin's number.
pub fn get() -> c_int {
    __error();
    DARWIN.get()
}

/// Sets the program's `errno`, by Darwin's number.
pub fn set(darwin: c_int) {
    replace_host(0);
    DARWIN.set(darwin);
}

/// Runs `work`, which starts with no host error pending, and then puts both `errno`s back.
pub fn preserved<T>(work: impl FnOnce() -> T) -> T {
    let (host, darwin) = (replace_host(0), DARWIN.get());
    let result = work();
    replace_host(host);
    DARWIN.set(darwin);
    result
}

/// Runs a call of glibc's, and makes any error that it reports the program's at once.
#[inline]
pub fn reporting<T>(work: impl FnOnce() -> T) -> T {
    __error();
    let result = work();
    if let host @ 1.. = replace_host(0) {
        DARWIN.set(to_darwin(host));
    }
    result
}

impl Errno {
    /// Takes the error of the glibc call that has just failed.
    pub fn last() -> Self {
        Self(replace_host(0))
    }

    /// The error that one of the program's callbacks has just reported.
    pub fn of_program() -> Self {
        Self(to_host(get()))
    }

    /// Makes this the host's `errno`, for glibc to find when our callback returns.
    pub fn raise_in_host(self) {
        replace_host(self.0);
    }

    /// Makes this the program's `errno`, and gives the failure value of a C function.
    #[cold]
    pub fn fail<T: Returned>(self) -> T {
        set(to_darwin(self.0));
        T::FAILURE
    }
}

/// The result type of a C function that reports failure through `errno`.
pub trait Returned: Sized {
    const FAILURE: Self;
    fn failed(&self) -> bool;
}

macro_rules! returned {
    ($($integer:ty),*) => {$(
        impl Returned for $integer {
            const FAILURE: Self = !0;
            fn failed(&self) -> bool {
                *self == !0
            }
        }
        impl Success<$integer> for () {
            fn returned(self) -> $integer {
                0
            }
        }
    )*};
}
returned!(i32, i64, isize, usize);

/// What a successful body gives, for a C function that returns `T`.
pub trait Success<T> {
    fn returned(self) -> T;
}

impl<T: Returned> Success<T> for T {
    fn returned(self) -> T {
        self
    }
}

macro_rules! from_the_kernel {
    ($($integer:ty),*) => {$(
        impl Success<$integer> for usize {
            fn returned(self) -> $integer {
                self as $integer
            }
        }
    )*};
}
from_the_kernel!(i32, i64, isize);

/// Runs the body of a C function: its value, or else -1 or null with `errno` set.
#[inline]
pub fn status<T: Returned, S: Success<T>>(body: impl FnOnce() -> Result<S>) -> T {
    body().map_or_else(Errno::fail, S::returned)
}

/// Runs the body of a C function that returns 0 or an error number.
pub fn number<T>(body: impl FnOnce() -> Result<T>) -> c_int {
    body().map_or_else(|error| to_darwin(error.0), |_| 0)
}

/// Fails with the host's error `code` unless `condition` holds.
#[inline]
pub fn require(condition: bool, code: c_int) -> Result<()> {
    if condition { Ok(()) } else { Err(Errno(code)) }
}

/// Turns a glibc function's result, 0 or an error number, into a `Result`.
pub fn check_number(code: c_int) -> Result<()> {
    require(code == 0, code)
}

/// Turns a glibc function's -1 or null into its error.
#[inline]
pub fn check<T: Returned>(result: T) -> Result<T> {
    if result.failed() {
        Err(Errno::last())
    } else {
        Ok(result)
    }
}

objrun_exports::exports! {
    own: [__error],
}
