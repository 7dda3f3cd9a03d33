//! The end of a program whose exception nothing catches.

use std::cell::Cell;
use std::process;

use super::cxx::{self, TerminateHandler};
use super::thrown::Thrown;
use super::{catching, replace_hook};
use crate::object::Id;
use crate::support::slot::Slot;
use crate::{inform, inform_if};

type UncaughtHandler = extern "C-unwind" fn(Id);

static UNCAUGHT_HANDLER: Slot<Option<UncaughtHandler>> = Slot::new(None);

/// The C++ handler that ours replaced.
static PREVIOUS: Slot<Option<TerminateHandler>> = Slot::new(None);

#[unsafe(no_mangle)]
extern "C" fn objc_setUncaughtExceptionHandler(new: Option<UncaughtHandler>) -> UncaughtHandler {
    extern "C-unwind" fn ignore(_: Id) {}
    replace_hook(&UNCAUGHT_HANDLER, new, ignore)
}

pub fn install_handler(library: &cxx::CxxLibrary) {
    PREVIOUS.set((library.set_terminate)(on_terminate));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_terminate() -> ! {
    if let Some(library) = cxx::bound() {
        (library.terminate)();
    }
    on_terminate();
    process::abort()
}

/// The uncaught handler only observes: what would have happened without it happens next.
extern "C-unwind" fn on_terminate() {
    thread_local! {
        static TERMINATING: Cell<bool> = const { Cell::new(false) };
    }
    inform_if!(PRINT_EXCEPTIONS, "EXCEPTIONS: terminating");
    // SAFETY: the library gives the type of the exception that it is handling, or null.
    let by_cxx = cxx::bound().and_then(|cxx| unsafe { Thrown::with_type((cxx.caught_type)()) });
    let thrown = by_cxx.or_else(|| catching::being_handled().filter(|_| cxx::bound().is_none()));
    // A handler that throws would otherwise come back here until the stack is full.
    if let (Some(thrown), Some(handler)) = (thrown, UNCAUGHT_HANDLER.get())
        && !TERMINATING.replace(true)
    {
        handler(thrown.object);
    }
    match (PREVIOUS.get(), thrown) {
        (Some(previous), _) => previous(),
        (None, Some(thrown)) => inform!(
            "terminating due to uncaught exception of type {}",
            thrown.type_name()
        ),
        (None, None) => inform!("terminating"),
    }
}
