//! Calls into the kernel and glibc: the fence around most of this crate's `unsafe`.
//!
//! Neither kind of call adds an import to objrun's executable, where each would be bound at every
//! launch. A call's arguments must be those of the callee's manual page. Pointers among them are
//! references, or come from the C caller (see [`crate::pointer`]), which keeps them valid. The macros
//! name their callee and are safe to write. Calling an address or a number is `unsafe`.

use std::ffi::{CStr, c_long};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use crate::errno::{self, Errno, Result};
use crate::pointer::{Ptr, Text};

/// A value that is passed in one integer register.
pub trait Argument {
    fn word(self) -> usize;
}

macro_rules! arguments {
    ($($(<$parameter:ident>)? for $type:ty: |$value:ident| $word:expr;)*) => {$(
        impl$(<$parameter>)? Argument for $type {
            fn word(self) -> usize {
                let $value = self;
                $word as usize
            }
        }
    )*};
}

arguments! {
    for i32: |number| number;
    for u32: |number| number;
    for i64: |number| number;
    for u64: |number| number;
    for isize: |number| number;
    for usize: |number| number;
    for Text: |text| text.as_ptr();
    for &CStr: |text| text.as_ptr();
    <T> for Ptr<T>: |pointer| pointer.as_ptr();
    <T> for &T: |value| std::ptr::from_ref(value);
    <T> for &mut T: |value| std::ptr::from_mut(value);
    <T> for &[T]: |items| items.as_ptr();
    <T> for &mut [T]: |items| items.as_mut_ptr();
}

impl<T: Argument> Argument for Option<T> {
    fn word(self) -> usize {
        self.map_or(0, T::word)
    }
}

/// Makes a system call: `sys!(SYS_fchdir, fd)?`. Safe in a signal handler; leaves `errno` alone.
macro_rules! sys {
    ($number:ident $(, $argument:expr)* $(,)?) => {
        match [$($crate::host::Argument::word($argument)),*] {
            // SAFETY: the call is named, and its arguments follow this module's rule.
            arguments => unsafe { $crate::host::system_call(libc::$number, arguments) },
        }
    };
}
pub(crate) use sys;

/// Calls a glibc function, found on first use: `host!(fileno(stream) -> c_int)`.
#[macro_export]
macro_rules! host {
    ($name:ident($($argument:expr),* $(,)?) $(-> $result:ty)?) => {{
        static FUNCTION: $crate::host::Symbol = $crate::host::Symbol::new();
        let function = FUNCTION.address(objrun_exports::c_name!($name));
        match [$($crate::host::Argument::word($argument)),*] {
            // SAFETY: the function is named, and its arguments follow this module's rule.
            #[allow(unused_unsafe, reason = "the macro may be used in an unsafe block")]
            arguments => unsafe { $crate::host::call::<$crate::result_type!($($result)?), _>(function, arguments) },
        }
    }};
}

/// As [`host!`], but gives a closure that makes the call. That may run under a lock, where finding the
/// function may not: it takes glibc's loader lock.
macro_rules! prepared {
    ($name:ident($($argument:expr),* $(,)?) $(-> $result:ty)?) => {{
        static FUNCTION: $crate::host::Symbol = $crate::host::Symbol::new();
        let function = FUNCTION.address(objrun_exports::c_name!($name));
        let arguments = [$($crate::host::Argument::word($argument)),*];
        // SAFETY: the function is named, and its arguments follow this module's rule.
        move || unsafe { $crate::host::call::<$crate::result_type!($($result)?), _>(function, arguments) }
    }};
}
pub(crate) use prepared;

/// As [`host!`], for a function bound at launch: one that Rust's own library imports anyway, or
/// that a signal handler may be the first to call.
macro_rules! linked {
    ($name:ident($($argument:expr),* $(,)?) $(-> $result:ty)?) => {
        match [$($crate::host::Argument::word($argument)),*] {
            // SAFETY: the function is named, and its arguments follow this module's rule.
            arguments => unsafe { $crate::host::call::<$crate::result_type!($($result)?), _>(libc::$name as *const (), arguments) },
        }
    };
}
pub(crate) use linked;

/// Defines functions that are glibc's but for [`errno::reporting`]: `forwarded! { c_int: setuid }`.
/// Each takes at most four arguments, all integers or pointers.
macro_rules! forwarded {
    ($result:ty: $($name:ident),* $(,)?) => {$(
        extern "C" fn $name(a: usize, b: usize, c: usize, d: usize) -> $result {
            $crate::errno::reporting(|| $crate::host!($name(a, b, c, d) -> $result))
        }
    )*};
}
pub(crate) use forwarded;

#[doc(hidden)]
#[macro_export]
macro_rules! result_type {
    () => {
        ()
    };
    ($result:ty) => {
        $result
    };
}

#[inline]
fn padded<const GIVEN: usize, const ALL: usize>(arguments: [usize; GIVEN]) -> [usize; ALL] {
    let mut all = [0; ALL];
    all[..GIVEN].copy_from_slice(&arguments);
    all
}

/// # Safety
/// The arguments are what that call needs.
#[inline]
pub(crate) unsafe fn system_call<const N: usize>(
    number: c_long,
    arguments: [usize; N],
) -> Result<usize> {
    // SAFETY: the caller's promise.
    let result = unsafe { objrun_arch::system::system_call(number, padded(arguments)) };
    if (-4095..0).contains(&result) {
        Err(Errno(-result as i32))
    } else {
        Ok(result as usize)
    }
}

pub(crate) unsafe extern "C" fn direct<const NUMBER: c_long>(
    a: usize,
    b: usize,
    c: usize,
    d: usize,
    e: usize,
    f: usize,
) -> isize {
    // SAFETY: the arguments are the C caller's.
    errno::status(|| unsafe { system_call(NUMBER, [a, b, c, d, e, f]) })
}

/// The C function for a system call that takes Darwin's arguments as they are.
macro_rules! kernel {
    ($number:ident) => {
        $crate::host::direct::<{ libc::$number }>
    };
}
pub(crate) use kernel;

/// Calls a C function whose arguments are all integers or pointers.
///
/// # Safety
/// `function` is one that returns `R`, and the arguments are what it needs.
#[inline]
pub unsafe fn call<R, const N: usize>(function: *const (), arguments: [usize; N]) -> R {
    type Function<R> = unsafe extern "C-unwind" fn(usize, ...) -> R;
    let [a, b, c, d, e, f, g] = padded(arguments);
    // SAFETY: the callee ignores surplus integer arguments, and the rest is the caller's promise.
    unsafe { std::mem::transmute::<*const (), Function<R>>(function)(a, b, c, d, e, f, g) }
}

/// The address of one of glibc's symbols, looked up once.
pub struct Symbol(AtomicPtr<()>);

impl Symbol {
    #[expect(clippy::new_without_default, reason = "only ever a static")]
    pub const fn new() -> Self {
        Self(AtomicPtr::new(std::ptr::null_mut()))
    }

    #[inline]
    pub fn address(&self, name: &CStr) -> *const () {
        let known = self.0.load(Relaxed);
        if known.is_null() {
            self.look_up(name)
        } else {
            known
        }
    }

    #[cold]
    fn look_up(&self, name: &CStr) -> *const () {
        objrun_locks::Rank::GlibcLoader.check();
        // SAFETY: `name` is a C string.
        let found = errno::preserved(|| unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) });
        assert!(!found.is_null(), "the host's C library lacks {name:?}");
        self.0.store(found.cast(), Relaxed);
        found.cast()
    }
}
