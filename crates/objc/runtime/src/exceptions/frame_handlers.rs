//! `objc_addExceptionHandler`: a function to call if an exception unwinds as far as the nearest
//! `@try` around the call. Each thread has its own list.
//!
//! Exception tables do not name a `@try`. They give each call a landing pad and the clauses of all
//! the statements around it, innermost first, so a statement is recognised by those.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use objrun_unwind::{CallSite, Clause, Context, Personality, Reason};

use super::personality::__objc_personality_v0;
use crate::fatal;
use crate::object::Id;

type Function = extern "C-unwind" fn(Id, *mut c_void);

struct Handler {
    token: usize,
    frame: Frame,
    site: Site,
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

/// What a frame's table says about one call.
struct Site {
    pad: usize,
    /// The selectors of the clauses that catch.
    catches: Vec<isize>,
    has_cleanup: bool,
}

impl Site {
    /// # Safety
    /// The frame is live, and has our own personality routine.
    unsafe fn of(context: &Context) -> Option<Self> {
        // SAFETY: the caller's promise.
        let CallSite::Lands(landing) = (unsafe { context.call_site() }) else {
            return None;
        };
        let catches = landing
            .clauses()
            .filter(|clause| matches!(clause, Clause::Catch { .. }));
        Some(Self {
            pad: landing.pad(),
            catches: catches.map(|clause| clause.selector()).collect(),
            has_cleanup: landing
                .clauses()
                .any(|clause| matches!(clause, Clause::Cleanup)),
        })
    }

    /// Whether an exception from this call gets as far as the `@try` around `other`. The frame
    /// catches it with the clause `chosen`, if at all.
    fn reaches(&self, other: &Site, chosen: Option<isize>) -> bool {
        match (self.catches.strip_suffix(&*other.catches), chosen) {
            (None, _) => false,
            (Some(_), None) => true,
            // A compiler lists a type once, so an inner `@try` for the same types shows only in its
            // pad. The outer one has other pads too, wherever it has something more to clean up.
            (Some([]), Some(_)) => self.pad == other.pad || self.has_cleanup != other.has_cleanup,
            (Some(inner), Some(chosen)) => !inner.contains(&chosen),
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
extern "C" fn objc_addExceptionHandler(function: Option<Function>, argument: *mut c_void) -> usize {
    let mut found = None;
    objrun_unwind::walk(|context, personality| {
        found = site_inside_try(context, personality).map(|site| (Frame::of(context), site));
        found.is_none()
    });
    let (Some((frame, site)), Some(function)) = (found, function) else {
        return 0;
    };
    let token = LAST_TOKEN.fetch_add(1, Relaxed) + 1;
    let handler = Handler {
        token,
        frame,
        site,
        function,
        argument,
    };
    HANDLERS
        .try_with(|list| list.borrow_mut().push(handler))
        .map_or(0, |()| token)
}

fn site_inside_try(context: &Context, personality: Option<Personality>) -> Option<Site> {
    personality
        .filter(|&routine| std::ptr::fn_addr_eq(routine, __objc_personality_v0 as Personality))?;
    // SAFETY: the frame is on this thread's stack, and has our own personality routine.
    unsafe { Site::of(context) }.filter(|site| !site.catches.is_empty())
}

#[unsafe(no_mangle)]
extern "C" fn objc_removeExceptionHandler(token: usize) {
    if token != 0 && take(|handler| handler.token == token).is_none() {
        fatal!(
            "objc_removeExceptionHandler() called with unknown alt handler {token}: it has been \
             called or removed, or is another thread's"
        );
    }
}

#[inline(always)]
pub fn are_in_use() -> bool {
    LAST_TOKEN.load(Relaxed) != 0
}

/// Lets `decide` say what an exception does in a frame that it is unwinding. Then calls and removes
/// the handlers that it has reached, newest first.
///
/// # Safety
/// The frame is live, and has our own personality routine.
#[cold]
pub unsafe fn around(context: *mut Context, decide: impl FnOnce() -> Reason) -> Reason {
    // SAFETY: the caller's promise. Deciding moves the frame to its landing pad, so this comes first.
    let (frame, site) = unsafe { (Frame::of(&*context), Site::of(&*context)) };
    let reason = decide();
    let Some(site) = site else { return reason };
    // SAFETY: as above. The C++ library may have been the one to choose.
    let chosen =
        (reason == Reason::INSTALL_CONTEXT).then(|| unsafe { (*context).chosen_selector() });
    let chosen = chosen.filter(|&selector| selector > 0);
    while let Some(handler) =
        take(|handler| handler.frame == frame && site.reaches(&handler.site, chosen))
    {
        (handler.function)(None, handler.argument);
    }
    reason
}

fn take(wanted: impl Fn(&Handler) -> bool) -> Option<Handler> {
    let taken = HANDLERS.try_with(|list| {
        let mut list = list.borrow_mut();
        let index = list.iter().rposition(wanted)?;
        Some(list.remove(index))
    });
    taken.ok().flatten()
}
