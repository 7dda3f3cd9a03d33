//! `objc_addExceptionHandler`: a function to call if an exception unwinds as far as the nearest
//! frame that is inside a `@try`. Each thread has its own list.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use objrun_unwind::{CallSite, Clause, Context, Personality};

use super::personality::__objc_personality_v0;
use crate::object::Id;

type Function = extern "C-unwind" fn(Id, *mut c_void);

struct Handler {
    token: usize,
    frame: Frame,
    function: Function,
    argument: *mut c_void,
}

#[derive(Clone, Copy, PartialEq)]
struct Frame {
    function: usize,
    sp: usize,
}

impl Frame {
    fn of(context: &Context) -> Self {
        Self {
            function: context.function(),
            sp: context.sp(),
        }
    }
}

thread_local! {
    static HANDLERS: RefCell<Vec<Handler>> = const { RefCell::new(Vec::new()) };
}

/// While this is 0, no thread has a list to look at.
static LAST_TOKEN: AtomicUsize = AtomicUsize::new(0);

/// Returns 0 if no frame would catch anything.
#[unsafe(no_mangle)]
extern "C" fn objc_addExceptionHandler(function: Function, argument: *mut c_void) -> usize {
    let mut frame = None;
    objrun_unwind::walk(|context, personality| {
        frame = is_inside_try(context, personality).then(|| Frame::of(context));
        frame.is_none()
    });
    let Some(frame) = frame else { return 0 };
    let token = LAST_TOKEN.fetch_add(1, Relaxed) + 1;
    let handler = Handler {
        token,
        frame,
        function,
        argument,
    };
    HANDLERS
        .try_with(|list| list.borrow_mut().push(handler))
        .map_or(0, |()| token)
}

fn is_inside_try(context: &Context, personality: Option<Personality>) -> bool {
    personality.is_some_and(|routine| std::ptr::fn_addr_eq(routine, __objc_personality_v0 as Personality))
        // SAFETY: the frame is on this thread's stack, and has our own personality routine.
        && matches!(unsafe { context.call_site() }, CallSite::Lands(landing)
            if landing.clauses().any(|clause| matches!(clause, Clause::Catch { .. })))
}

#[unsafe(no_mangle)]
extern "C" fn objc_removeExceptionHandler(token: usize) {
    take(|handler| handler.token == token);
}

/// Calls and removes the handlers of a frame that an exception has reached, newest first.
#[inline]
pub fn call(context: &Context) {
    while LAST_TOKEN.load(Relaxed) != 0
        && let Some(handler) = take(|handler| handler.frame == Frame::of(context))
    {
        (handler.function)(None, handler.argument);
    }
}

fn take(wanted: impl Fn(&Handler) -> bool) -> Option<Handler> {
    let taken = HANDLERS.try_with(|list| {
        let mut list = list.borrow_mut();
        let index = list.iter().rposition(wanted)?;
        Some(list.remove(index))
    });
    taken.ok().flatten()
}
