//! `<errno.h>`, and how a function here reports failure.
//!
//! Each thread has two: the host's, and Darwin's, which the program sees. `__error` moves a
//! non-zero host value into Darwin's slot, translated, so a glibc function needs no wrapper for
//! the sake of its errors. Our own functions store Darwin's value at once, which also serves
//! programs that keep the address of `errno` across calls.

use std::cell::Cell;
use std::ffi::c_int;

use libc::*;

use crate::pointer::{Ptr, Text};
use crate::translate::Values;

/// An error, by the host's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub c_int);

pub type Result<T> = std::result::Result<T, Errno>;

pub const INVALID: Errno = Errno(EINVAL);
pub const UNSUPPORTED: Errno = Errno(ENOTSUP);

/// The errors whose numbers differ. The others, up to `ERANGE`, are Unix's original ones.
#[rustfmt::skip]
const ERRORS: Values = Values(&[
    (11, EDEADLK), (35, EAGAIN), (36, EINPROGRESS), (37, EALREADY), (38, ENOTSOCK),
    (39, EDESTADDRREQ), (40, EMSGSIZE), (41, EPROTOTYPE), (42, ENOPROTOOPT), (43, EPROTONOSUPPORT),
    (44, ESOCKTNOSUPPORT), (45, ENOTSUP), (46, EPFNOSUPPORT), (47, EAFNOSUPPORT), (48, EADDRINUSE),
    (49, EADDRNOTAVAIL), (50, ENETDOWN), (51, ENETUNREACH), (52, ENETRESET), (53, ECONNABORTED),
    (54, ECONNRESET), (55, ENOBUFS), (56, EISCONN), (57, ENOTCONN), (58, ESHUTDOWN),
    (59, ETOOMANYREFS), (60, ETIMEDOUT), (61, ECONNREFUSED), (62, ELOOP), (63, ENAMETOOLONG),
    (64, EHOSTDOWN), (65, EHOSTUNREACH), (66, ENOTEMPTY), (68, EUSERS), (69, EDQUOT), (70, ESTALE),
    (71, EREMOTE), (77, ENOLCK), (78, ENOSYS), (84, EOVERFLOW), (89, ECANCELED), (90, EIDRM),
    (91, ENOMSG), (92, EILSEQ), (93, ENODATA) /* ENOATTR */, (94, EBADMSG), (95, EMULTIHOP),
    (96, ENODATA), (97, ENOLINK), (98, ENOSR), (99, ENOSTR), (100, EPROTO), (101, ETIME),
    (102, EOPNOTSUPP), (104, ENOTRECOVERABLE), (105, EOWNERDEAD),
]);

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
        0 => {}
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

impl Errno {
    /// Takes the error of the glibc call that has just failed.
    pub fn last() -> Self {
        Self(replace_host(0))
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

impl<T> Returned for Ptr<T> {
    const FAILURE: Self = Self::NULL;
    fn failed(&self) -> bool {
        self.is_null()
    }
}

impl Returned for Text {
    const FAILURE: Self = Self::NULL;
    fn failed(&self) -> bool {
        self.is_null()
    }
}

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
