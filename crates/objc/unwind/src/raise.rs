//! Throwing. A first phase searches the stack for a handler and changes nothing. A second goes over
//! the same frames and enters each landing pad; a cleanup's pad ends by resuming that phase.

#![allow(non_snake_case)]

use std::ffi::{c_int, c_void};
use std::{mem, process, ptr};

use objrun_arch::weak_symbol;

use crate::abi::{Stop, VERSION};
use crate::arch::transfer::{self, Caller, entry_point};
use crate::cursor::Cursor;
use crate::step::Search;
use crate::{Actions, Context, Exception, Reason, macho};

/// Throws. It returns only if nothing would catch the exception, with the stack untouched.
///
/// # Safety
/// The exception stays valid until it is deleted, and is not already in flight.
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Unwind_RaiseException(exception: *mut Exception) -> Reason {
    entry_point!(raise)
}

/// Throws a caught exception again, or goes on with a forced unwind.
///
/// # Safety
/// The exception was caught and not deleted.
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Unwind_Resume_or_Rethrow(exception: *mut Exception) -> Reason {
    entry_point!(rethrow)
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Unwind_Resume(exception: *mut Exception) -> ! {
    entry_point!(resume)
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Unwind_ForcedUnwind(
    exception: *mut Exception,
    stop: Stop,
    argument: *mut c_void,
) -> Reason {
    entry_point!(start_forced)
}

/// # Safety
/// The exception was caught, and is not used afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Unwind_DeleteException(exception: *mut Exception) {
    // SAFETY: the thrower supplied this function for this purpose.
    unsafe {
        if let Some(delete) = (*exception).delete {
            delete(Reason::FOREIGN_EXCEPTION_CAUGHT, exception);
        }
    }
}

/// An exception that its thrower keeps valid until a landing pad is entered. Personality routines
/// write to it, so no reference is held.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct InFlight(*mut Exception);

impl InFlight {
    fn header(self) -> Exception {
        // SAFETY: the exception is valid.
        unsafe { self.0.read() }
    }

    fn aim(self, stop: Option<Stop>, target: usize) {
        // SAFETY: the exception is valid, and these words are the unwinder's.
        unsafe { ((*self.0).stop, (*self.0).target) = (stop, target) }
    }

    #[inline]
    fn show_to(self, cursor: &mut Cursor, actions: Actions) -> Reason {
        let Some(personality) = cursor.personality() else {
            return Reason::CONTINUE_UNWIND;
        };
        let class = self.header().class;
        // SAFETY: this is the frame's own routine, with the arguments that the ABI gives it.
        unsafe { personality(VERSION, actions, class, self.0, &raw mut cursor.context) }
    }
}

extern "C-unwind" fn raise(exception: InFlight, _: usize, _: usize, caller: &Caller) -> Reason {
    let mut cursor = Cursor::new(Search::Thorough);
    cursor.start_at(caller);
    let Some(first_concerned) = cursor.skip_bystanders() else {
        return Reason::END_OF_STACK;
    };
    loop {
        match exception.show_to(&mut cursor, Actions::SEARCH_PHASE) {
            Reason::HANDLER_FOUND => break,
            Reason::CONTINUE_UNWIND if cursor.advance().is_some() => {}
            Reason::CONTINUE_UNWIND => return Reason::END_OF_STACK,
            _ => return Reason::FATAL_PHASE1_ERROR,
        }
    }
    exception.aim(None, cursor.context.identity());
    clean_up(exception, &first_concerned)
}

extern "C-unwind" fn rethrow(exception: InFlight, _: usize, _: usize, caller: &Caller) -> Reason {
    match exception.header().stop {
        Some(stop) => force(exception, stop, caller),
        None => raise(exception, 0, 0, caller),
    }
}

extern "C-unwind" fn resume(exception: InFlight, _: usize, _: usize, caller: &Caller) -> ! {
    match exception.header().stop {
        Some(stop) if !ptr::fn_addr_eq(stop, take_back as Stop) => force(exception, stop, caller),
        _ => clean_up(exception, caller),
    };
    eprintln!("objrun: an exception cannot reach the handler that was found for it");
    process::abort()
}

extern "C-unwind" fn start_forced(
    exception: InFlight,
    stop: Stop,
    argument: usize,
    caller: &Caller,
) -> Reason {
    exception.aim(Some(stop), argument);
    force(exception, stop, caller)
}

/// The second phase. It returns only on an error.
fn clean_up(exception: InFlight, caller: &Caller) -> Reason {
    let handler = exception.header().target;
    if macho::runs_mach_o() {
        exception.aim(Some(take_back), handler);
    }
    let mut cursor = Cursor::new(Search::Thorough);
    cursor.start_at(caller);
    loop {
        let arrived = cursor.context.identity() == handler;
        let mut actions = Actions::CLEANUP_PHASE;
        if arrived {
            // This is the last chance to write to the exception: the handler's routine may free it.
            exception.aim(None, handler);
            actions = actions | Actions::HANDLER_FRAME;
        }
        match exception.show_to(&mut cursor, actions) {
            Reason::INSTALL_CONTEXT => land(&cursor.context),
            Reason::CONTINUE_UNWIND if !arrived && cursor.advance().is_some() => {}
            _ => return Reason::FATAL_PHASE2_ERROR,
        }
    }
}

/// The cleanups inside glibc resume with libgcc, which could not pass a Mach-O frame. So on the
/// way to its handler an exception poses as a forced unwind, and libgcc calls this at once.
#[inline(never)]
unsafe extern "C-unwind" fn take_back(
    _version: c_int,
    _: Actions,
    _class: u64,
    exception: *mut Exception,
    _: *mut Context,
    _: *mut c_void,
) -> Reason {
    // SAFETY: the exception is in its second phase, and libgcc's frames have nothing to clean up.
    unsafe { _Unwind_Resume(exception) }
}

/// The only phase of a forced unwind.
fn force(exception: InFlight, stop: Stop, caller: &Caller) -> Reason {
    // glibc unwinds a thread that exits or is cancelled. Darwin does not, and Mach-O code counts
    // on that, so for the host's purposes the stack ends where such code begins.
    let by_host = macho::sections(stop as usize).is_none();
    let Exception { class, target, .. } = exception.header();
    let mut cursor = Cursor::new(Search::Thorough);
    cursor.start_at(caller);
    let mut moved = true;
    loop {
        let ended = !moved
            || !cursor.is_described()
            || (by_host && macho::sections(cursor.context.pc()).is_some());
        let mut actions = Actions::CLEANUP_PHASE | Actions::FORCE_UNWIND;
        if ended {
            actions = actions | Actions::END_OF_STACK;
        }
        let (context, argument) = (&raw mut cursor.context, target as *mut c_void);
        // SAFETY: these are the routine and argument that the unwind was started with.
        if unsafe { stop(VERSION, actions, class, exception.0, context, argument) } != Reason::NONE
        {
            return Reason::FATAL_PHASE2_ERROR;
        }
        if ended {
            return Reason::END_OF_STACK;
        }
        match exception.show_to(&mut cursor, actions) {
            Reason::INSTALL_CONTEXT => land(&cursor.context),
            Reason::CONTINUE_UNWIND => moved = cursor.advance().is_some(),
            _ => return Reason::FATAL_PHASE2_ERROR,
        }
    }
}

/// Enters the landing pad that a personality routine chose, abandoning all frames below it.
fn land(context: &Context) -> ! {
    // AddressSanitizer would otherwise keep the abandoned frames' red zones poisoned.
    let unpoison = weak_symbol!("__asan_handle_no_return");
    // SAFETY: that function takes nothing and returns nothing.
    if let Some(unpoison) = unsafe { mem::transmute::<usize, Option<extern "C" fn()>>(unpoison) } {
        unpoison();
    }
    // SAFETY: the context is that of a live frame, and the frames below it have had their cleanups.
    unsafe { transfer::enter(context) }
}

objrun_exports::exports! {
    own: [
        _Unwind_RaiseException, _Unwind_Resume, _Unwind_Resume_or_Rethrow, _Unwind_ForcedUnwind,
        _Unwind_DeleteException,
    ],
}
