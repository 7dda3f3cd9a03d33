//! `@try` and `@catch (id)` for a framework that is written in Rust.

use std::ffi::{c_int, c_void};

use objrun_unwind::{Actions, CallSite, Context, Exception, Reason};

use super::catching::{objc_begin_catch, objc_end_catch};
use super::thrown::Thrown;
use crate::arch::barrier::call_guarded;
use crate::object::{Id, arc};

pub type Body = unsafe extern "C-unwind" fn(*mut c_void);

/// Calls `body`. Returns nil, or a reference to the object that it threw. Anything else that
/// unwinds the stack goes on, nil too.
///
/// # Safety
/// `body` may be called with `context`.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objrun_catch(body: Body, context: *mut c_void) -> Id {
    // SAFETY: the caller's promise.
    let exception = unsafe { call_guarded(context, body) };
    if exception.is_null() {
        return None;
    }
    // SAFETY: it has just arrived.
    let object = arc::retain(unsafe { objc_begin_catch(exception) });
    objc_end_catch();
    object
}

/// # Safety
/// An unwinder calls this, for a frame of [`call_guarded`].
pub unsafe extern "C-unwind" fn personality(
    _: c_int,
    actions: Actions,
    _: u64,
    exception: *mut Exception,
    context: *mut Context,
) -> Reason {
    // SAFETY: the unwinder lends the frame and the exception for this call.
    let (frame, thrown) = unsafe { (&mut *context, Thrown::inside(exception)) };
    if actions.has(Actions::SEARCH_PHASE) && thrown.is_some_and(|thrown| thrown.object.is_some()) {
        return Reason::HANDLER_FOUND;
    }
    // SAFETY: the frame's table is in the usual format.
    match unsafe { frame.call_site() } {
        CallSite::Lands(landing) if actions.has(Actions::HANDLER_FRAME) => {
            landing.enter(frame, exception.cast(), 0)
        }
        _ => Reason::CONTINUE_UNWIND,
    }
}
