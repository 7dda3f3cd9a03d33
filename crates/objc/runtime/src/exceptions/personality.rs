//! The personality routines, which decide what a frame of Objective-C does with an exception.
//!
//! Apple's compiler and GCC write the same tables. They differ in what a clause's type is, and in
//! what a handler is given. The same exception can pass through frames of both.

use std::ffi::c_int;

use objrun_unwind::{Actions, CallSite, Clause, Context, Exception, Landing, Reason};

use super::thrown::{self, Thrown};
use super::type_info::{class_catches, logged};
use super::{TypeInfo, catching, cxx, frame_handlers, terminate};
use crate::class::registry::class_named;
use crate::inform_if;
use crate::object::Object;
use crate::support::ffi::Text;

/// Types are [`TypeInfo`]s, or C++'s own. A handler gets the exception, and begins and ends it.
///
/// # Safety
/// An unwinder calls this, for a live frame that names it.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn __objc_personality_v0(
    version: c_int,
    actions: Actions,
    class: u64,
    exception: *mut Exception,
    context: *mut Context,
) -> Reason {
    // SAFETY: these are the unwinder's own arguments.
    unsafe {
        let decide = || apple_personality(version, actions, class, exception, context);
        match frame_handlers::are_in_use() && actions.has(Actions::CLEANUP_PHASE) {
            true => frame_handlers::around(context, decide),
            false => decide(),
        }
    }
}

/// # Safety
/// As for [`__objc_personality_v0`].
unsafe fn apple_personality(
    version: c_int,
    actions: Actions,
    class: u64,
    exception: *mut Exception,
    context: *mut Context,
) -> Reason {
    // SAFETY: the unwinder lends the frame and the exception for this call.
    let (frame, thrown) = unsafe { (&mut *context, Thrown::inside(exception)) };
    log(actions, exception, frame);
    // SAFETY: the frame's table is in the usual format.
    let site = unsafe { frame.call_site() };
    if matches!(site, CallSite::Transparent) {
        return Reason::CONTINUE_UNWIND;
    }
    if thrown::is_cxx(class)
        && let Some(library) = cxx::bound()
    {
        // SAFETY: these are the unwinder's own arguments, and C++ reads the same table.
        return unsafe { (library.personality)(version, actions, class, exception, context) };
    }
    let CallSite::Lands(landing) = site else {
        if actions.has(Actions::FORCE_UNWIND) {
            return Reason::CONTINUE_UNWIND;
        }
        // SAFETY: the exception can go no further, so this is its handler.
        unsafe { catching::objc_begin_catch(exception) };
        terminate::objc_terminate();
    };

    let takes = |clause: &Clause| match *clause {
        // That is `@catch (...)` or `@finally`.
        Clause::Catch { caught, .. } if caught.is_null() => true,
        // SAFETY: a clause's type is a `std::type_info`, and this one is checked to be ours.
        Clause::Catch { caught, .. } => thrown.is_some_and(|thrown| unsafe {
            TypeInfo::is_objective_c(caught.cast())
                && (*caught.cast::<TypeInfo>()).catches(thrown.object)
        }),
        Clause::Specification { .. } => !actions.has(Actions::FORCE_UNWIND),
        Clause::Cleanup => false,
    };
    // SAFETY: `thrown` is what is inside the exception.
    match unsafe { decide(actions, exception, thrown, &landing, takes) } {
        Decision::Enter(selector) => landing.enter(frame, exception.cast(), selector),
        Decision::Answer(reason) => reason,
    }
}

/// Types are class names. A handler gets the object and never says that it has finished, so the
/// exception ends here. Other languages' exceptions only run cleanups, of which `@finally` is one.
///
/// # Safety
/// An unwinder calls this, for a live frame that names it.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn __gnu_objc_personality_v0(
    _version: c_int,
    actions: Actions,
    _class: u64,
    exception: *mut Exception,
    frame: &mut Context,
) -> Reason {
    log(actions, exception, frame);
    // SAFETY: the frame's table is in the usual format, and the exception is lent for this call.
    let (CallSite::Lands(landing), thrown) =
        (unsafe { (frame.call_site(), Thrown::inside(exception)) })
    else {
        return Reason::CONTINUE_UNWIND;
    };
    let takes = |clause: &Clause| {
        let (Clause::Catch { caught, .. }, Some(thrown)) = (clause, thrown) else {
            return false;
        };
        // SAFETY: GCC's types are C strings. For `id` it writes null, and clang writes "@id".
        match unsafe { Text::from_ptr(caught.cast()) }.filter(|name| name.bytes() != b"@id") {
            Some(name) => class_catches(name, class_named(name), thrown.object),
            None => logged(Text::new(c"id"), true),
        }
    };
    // SAFETY: `thrown` is what is inside the exception.
    let decision = unsafe { decide(actions, exception, thrown, &landing, takes) };
    match (decision, thrown) {
        (Decision::Answer(reason), _) => reason,
        (Decision::Enter(selector @ 1..), Some(thrown)) => {
            let object = thrown.object.map_or(0, Object::address);
            thrown.outlive_exception();
            // SAFETY: the exception has arrived, and an unwinder does not touch it after this.
            unsafe { catching::objc_begin_catch(exception) };
            catching::objc_end_catch();
            landing.enter(frame, object as *const (), selector)
        }
        (Decision::Enter(selector), _) => landing.enter(frame, exception.cast(), selector),
    }
}

enum Decision {
    /// Enter the landing pad with this selector, which is 0 for a cleanup.
    Enter(isize),
    Answer(Reason),
}

/// # Safety
/// The exception is in flight, and `thrown` is what is inside it.
#[inline(always)]
unsafe fn decide(
    actions: Actions,
    exception: *mut Exception,
    thrown: Option<&Thrown>,
    landing: &Landing,
    takes: impl Fn(&Clause) -> bool,
) -> Decision {
    // SAFETY: the exception has a `Thrown` inside.
    let chosen = thrown.map(|_| unsafe { thrown::chosen_selector(exception) });
    let search = || {
        landing
            .clauses()
            .find(&takes)
            .map(|clause| clause.selector())
    };
    if actions.has(Actions::SEARCH_PHASE) {
        let Some(selector) = search() else {
            return Decision::Answer(Reason::CONTINUE_UNWIND);
        };
        if let Some(chosen) = chosen {
            *chosen = selector as i32;
        }
        return Decision::Answer(Reason::HANDLER_FOUND);
    }
    // A forced unwind has had no search. Otherwise that found no handler in the frames below.
    let handler = match chosen {
        Some(chosen) if actions.has(Actions::HANDLER_FRAME) => Some(*chosen as isize),
        None if actions.has(Actions::HANDLER_FRAME | Actions::FORCE_UNWIND) => search(),
        _ => None,
    };
    let cleanup = || {
        landing
            .clauses()
            .map(|clause| clause.selector())
            .find(|&selector| selector == 0)
    };
    handler
        .or_else(cleanup)
        .map_or(Decision::Answer(Reason::CONTINUE_UNWIND), Decision::Enter)
}

#[inline(always)]
fn log(actions: Actions, exception: *mut Exception, frame: &Context) {
    inform_if!(
        PRINT_EXCEPTIONS,
        "EXCEPTIONS: {} through frame [ip={:#x} sp={:#x}] for exception {:p}",
        if actions.has(Actions::SEARCH_PHASE) {
            "searching"
        } else {
            "unwinding"
        },
        frame.pc(),
        frame.sp(),
        exception.wrapping_add(1),
    );
}
