//! `<errno.h>`, and how a function here reports failure.
//!
//! Each thread has two: the host's, and Darwin's, which the program sees. A function here stores
//! Darwin's value before it returns, since a program may keep the address of `errno` across calls.
//! The host's other libraries cannot, so `__error` also takes over any value that they have left.

use std::cell::Cell;
use std::ffi::c_int;

use libc::{__errno_location, EDOM, EINVAL, ENOTSUP, ERANGE};
use objrun_apple_abi::errors;
pub use objrun_apple_abi::errors::{to_darwin, to_host};

/// An error, by the host's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub c_int);

pub type Result<T> = std::result::Result<T, Errno>;

pub const INVALID: Errno = Errno(EINVAL);
pub const UNSUPPORTED: Errno = Errno(ENOTSUP);
pub const WRONG_ARCHITECTURE: Errno = Errno(errors::WRONG_ARCHITECTURE);
pub const NOT_FOR_SOCKET: Errno = Errno(errors::NOT_FOR_SOCKET);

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
