//! The errors of the calls that came before `dlopen`: `NSLinkEditError`, and a program's handlers.
//!
//! Unless it is asked to return on an error, such a call ends the process, as a lazy bind does. A
//! program may install handlers that are called first. There are no locks.

#![allow(non_snake_case)]

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::{CString, c_char, c_int};
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use objrun_exports::Text;

use crate::error::{Error, Result, halt};
use crate::system::preserving_errno;

pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// What `NSLinkEditError` tells.
#[derive(Default)]
struct Failure {
    class: u32,
    number: c_int,
    file: CString,
    message: CString,
}

thread_local! {
    static LAST_FAILURE: RefCell<Failure> = RefCell::default();
}

impl Failure {
    fn new(file: Text, error: &Error) -> Failure {
        const FILE_ACCESS: u32 = 0;
        const FILE_FORMAT: u32 = 1;
        const UNDEFINED: u32 = 7;
        let (class, number) = match error {
            Error::SymbolNotFound { .. } => (UNDEFINED, 0),
            Error::File { .. } => (FILE_FORMAT, 0),
            _ => (FILE_ACCESS, libc::ENOENT),
        };
        Failure {
            class,
            number,
            file: CString::new(file.bytes()).unwrap_or_default(),
            message: CString::new(error.to_string()).unwrap_or_default(),
        }
    }
}

/// Runs a call that is about `file`, and leaves its error for `NSLinkEditError`.
pub fn reporting<T>(file: Text, action: impl FnOnce() -> Result<T>) -> Result<T> {
    preserving_errno(action).inspect_err(|error| {
        let _ = LAST_FAILURE.try_with(|last| last.replace(Failure::new(file, error)));
    })
}

extern "C" fn NSLinkEditError(
    class: Out<u32>,
    number: Out<c_int>,
    file: Out<*const c_char>,
    message: Out<*const c_char>,
) {
    let last = LAST_FAILURE.try_with(|last| {
        let last = last.borrow();
        (
            last.class,
            last.number,
            last.file.as_ptr(),
            last.message.as_ptr(),
        )
    });
    let last = last.unwrap_or((0, 0, c"".as_ptr(), c"".as_ptr()));
    class.map(|it| it.write(last.0));
    number.map(|it| it.write(last.1));
    file.map(|it| it.write(last.2));
    message.map(|it| it.write(last.3));
}

/// `NSLinkEditErrorHandlers`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Handlers {
    undefined: Option<extern "C-unwind" fn(symbol: *const c_char)>,
    /// Two definitions of a symbol are never an error, so this is never called.
    _multiple: usize,
    /// Takes what `NSLinkEditError` tells.
    link_edit: Option<extern "C-unwind" fn(u32, c_int, *const c_char, *const c_char)>,
}

static HANDLERS: AtomicPtr<Handlers> = AtomicPtr::new(std::ptr::null_mut());

extern "C" fn NSInstallLinkEditErrorHandlers(handlers: Option<&Handlers>) {
    let copy = Box::new(handlers.copied().unwrap_or_default());
    HANDLERS.store(Box::into_raw(copy), Release);
}

fn handlers() -> Handlers {
    // SAFETY: each copy is whole before it is stored, and is never freed.
    unsafe { HANDLERS.load(Acquire).as_ref() }
        .copied()
        .unwrap_or_default()
}

/// Repeats `action` while it lacks a symbol that the program's handler has not yet been told of.
/// The handler may load an image that defines it.
pub fn asking_for_undefined<T>(action: impl Fn() -> Result<T>) -> Result<T> {
    let mut asked = BTreeSet::new();
    loop {
        match (action(), handlers().undefined) {
            (Err(Error::SymbolNotFound { ref symbol, .. }), Some(undefined))
                if asked.insert(symbol.clone()) =>
            {
                undefined(CString::new(&**symbol).unwrap_or_default().as_ptr());
            }
            (result, _) => return result,
        }
    }
}

/// Runs a call that loads `file` and was not asked to return on an error. It returns 0 only if the
/// program's handler has taken the error.
pub fn handling(call: &str, file: Text, action: impl Fn() -> Result<u64>) -> u64 {
    asking_for_undefined(|| reporting(file, &action)).unwrap_or_else(|error| {
        let Some(link_edit) = handlers().link_edit else {
            halt(format_args!("dyld: {call}({file}) failed: {error}"))
        };
        let Failure {
            class,
            number,
            file,
            message,
        } = Failure::new(file, &error);
        link_edit(class, number, file.as_ptr(), message.as_ptr());
        0
    })
}

objrun_exports::exports! {
    own: [NSLinkEditError, NSInstallLinkEditErrorHandlers],
}
