//! What a handler calls: each thread's stack of the exceptions that it is handling.

use std::cell::Cell;
use std::ptr;

use objrun_unwind::{_Unwind_DeleteException, _Unwind_Resume_or_Rethrow, Exception};

use super::thrown::{self, Thrown};
use super::{cxx, terminate};
use crate::inform_if;
use crate::object::Id;

/// One handler that has begun and not ended.
struct Handler {
    exception: *mut Exception,
    owner: Cell<Owner>,
    outer: *mut Handler,
}

/// Who disposes of the exception.
#[derive(Clone, Copy)]
enum Owner {
    Handler,
    /// The library counts the exception's handlers.
    Cxx(&'static cxx::CxxLibrary),
    /// It is another language's, so it could not be copied, and is itself in flight again.
    Unwinder,
}

thread_local! {
    // A raw pointer needs no destructor, so other destructors can still catch as a thread exits.
    static INNERMOST: Cell<*mut Handler> = const { Cell::new(ptr::null_mut()) };
}

/// It stays valid until the matching `objc_end_catch`, in a frame above the caller's.
fn innermost<'a>() -> Option<&'a Handler> {
    // SAFETY: the pointer is null, or this thread's own box.
    unsafe { INNERMOST.get().as_ref() }
}

/// What the innermost handler has caught, if that is an Objective-C exception.
pub fn being_handled<'a>() -> Option<&'a Thrown> {
    let handler = innermost().filter(|handler| !matches!(handler.owner.get(), Owner::Unwinder))?;
    // SAFETY: the exception lasts as long as its handler.
    unsafe { Thrown::inside(handler.exception) }
}

/// # Safety
/// The exception has just arrived at the caller's landing pad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_begin_catch(exception: *mut Exception) -> Id {
    inform_if!(
        PRINT_EXCEPTIONS,
        "EXCEPTIONS: handling exception {:p}",
        exception.wrapping_add(1)
    );
    // SAFETY: the exception is valid, and is now this handler's to begin.
    let (owner, thrown) = unsafe {
        let library = cxx::bound().filter(|_| thrown::is_cxx((*exception).class));
        if let Some(library) = library {
            (library.begin_catch)(exception);
        }
        (
            library.map_or(Owner::Handler, Owner::Cxx),
            Thrown::inside(exception),
        )
    };
    INNERMOST.set(Box::into_raw(Box::new(Handler {
        exception,
        owner: Cell::new(owner),
        outer: INNERMOST.get(),
    })));
    thrown?.object
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_end_catch() {
    inform_if!(PRINT_EXCEPTIONS, "EXCEPTIONS: finishing handler");
    let Some(handler) = innermost() else { return };
    let (exception, owner) = (handler.exception, handler.owner.get());
    // SAFETY: the box is unlinked before it is freed, and its exception was valid until now.
    unsafe {
        drop(Box::from_raw(INNERMOST.replace(handler.outer)));
        match owner {
            Owner::Unwinder => {}
            Owner::Cxx(library) => (library.end_catch)(),
            // On a Mac no handler can keep a thread from exiting, and glibc would abort.
            Owner::Handler if (*exception).is_forced() => _ = _Unwind_Resume_or_Rethrow(exception),
            Owner::Handler => _Unwind_DeleteException(exception),
        }
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_exception_rethrow() -> ! {
    inform_if!(PRINT_EXCEPTIONS, "EXCEPTIONS: rethrowing current exception");
    let handler = innermost();
    match handler.map(|handler| (handler, handler.owner.get())) {
        Some((_, Owner::Cxx(library))) => (library.rethrow)(),
        Some((handler, Owner::Handler)) => {
            // A second exception for the same object leaves the first to its handler.
            if let Some(thrown) = being_handled() {
                thrown::throw(thrown.object);
            }
            handler.owner.set(Owner::Unwinder);
            // SAFETY: the handler has just given the exception up.
            unsafe { _Unwind_Resume_or_Rethrow(handler.exception) };
        }
        Some((_, Owner::Unwinder)) => {}
        None => {
            if let Some(library) = cxx::bound() {
                (library.rethrow)()
            }
        }
    }
    terminate::objc_terminate()
}
