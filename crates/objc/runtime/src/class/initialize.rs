//! `+initialize`: sent once to each class, superclass first, before its first other message.
//!
//! A class is uninitialized, in progress on one thread, or initialized. While it is in progress,
//! that thread may message it freely, and other threads that need it wait. Nothing is cached for
//! it until it is initialized, so each of their sends comes here.
//!
//! A subclass whose `+initialize` returns inside its superclass's stays in progress until that one
//! returns too. Otherwise other threads could use the subclass with its superclass half set up.
//!
//! GCC's runtime has one lock over every `+initialize`, and its programs count on that. So a class
//! that [`Flags::INITIALIZES_ALONE`] also waits while another thread is in that of any such class.
//!
//! Where threads would wait for one another in a ring, the last to arrive goes on instead, as it
//! would if all the classes were its own.
//!
//! Neither [`IN_PROGRESS`] nor the runtime lock is held while `+initialize` runs.

use super::methods::Method;
use super::{Class, Flags, defaults};
use crate::selector::known;
use crate::support::sync::{Condvar, Mutex, Rank, single_threaded};
use crate::{state, thread};

pub(crate) struct Claim {
    class: Class,
    thread: usize,
    /// Its `+initialize` has returned, but its superclass's has not.
    returned: bool,
    /// The class for which its thread is waiting.
    held_up_by: Option<Class>,
}

pub(crate) static IN_PROGRESS: Mutex<Vec<Claim>> = Mutex::new(Rank::InitializeClaims, Vec::new());
static FINISHED: Condvar = Condvar::new();

type Observer = extern "C-unwind" fn(context: usize, Class);

/// It is taken only under [`IN_PROGRESS`], so that each observer hears of each class once.
static OBSERVERS: Mutex<Vec<(Observer, usize)>> = Mutex::new(Rank::InitializeObservers, Vec::new());

macro_rules! step {
    ($($format:tt)+) => {
        crate::inform_if!(
            PRINT_INITIALIZE_METHODS,
            "INITIALIZE: thread {:#x}: {}", thread::id(), format_args!($($format)+)
        )
    };
}

/// Returns once this thread may message `class`, which may be a metaclass. No lock may be held.
#[inline]
pub fn initialize_class(class: Class) {
    if !class.has(Flags::INITIALIZED) {
        initialize_lineage(class.checked().rw().subject);
    }
}

#[inline(never)]
fn initialize_lineage(class: Class) {
    let is_pending = |class: &Class| !class.has(Flags::INITIALIZED);
    // Usually there are none, and this allocates nothing.
    let ancestors: Vec<_> = class.lineage().skip(1).take_while(is_pending).collect();
    for class in ancestors.into_iter().rev().chain([class]) {
        if let Some(observers) = claim(class) {
            call_initialize(class, &observers);
        }
    }
}

/// Has `+initialize` sent to a class once more, before the first message to any new subclass.
pub fn initialize_again(runtime: &state::Runtime, class: Class) {
    for half in [class, class.metaclass()] {
        half.clear(Flags::INITIALIZED, runtime);
    }
}

/// Calls `observer` before each `+initialize`, and at once for each that has begun.
#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_addWillInitializeClassFunc(observer: Option<Observer>, context: usize) {
    let Some(observer) = observer else { return };
    let claims = IN_PROGRESS.lock();
    OBSERVERS.lock().push((observer, context));
    let is_done = |class: &Class| class.has(Flags::INITIALIZED);
    let mut begun: Vec<_> = state::lock().all_classes().filter(is_done).collect();
    begun.extend(claims.iter().map(|claim| claim.class));
    drop(claims);
    begun.into_iter().for_each(|class| observer(context, class));
}

/// Waits while another thread is in the way. If it then falls to this one to send `+initialize`,
/// returns whom to tell.
fn claim(class: Class) -> Option<Vec<(Observer, usize)>> {
    let mut claims = IN_PROGRESS.lock();
    while !class.has(Flags::INITIALIZED) {
        let is_claimed = claims.iter().any(|claim| claim.class == class);
        let awaited = if is_claimed {
            Some(class)
        } else {
            rival_of(&claims, class)
        };
        match awaited.filter(|&awaited| !depends_on_this_thread(&claims, awaited)) {
            Some(awaited) => {
                step!("blocking until +[{awaited} initialize] completes");
                note_wait(&mut claims, Some(awaited));
                claims = claims.wait(&FINISHED);
                note_wait(&mut claims, None);
            }
            None if is_claimed => break,
            None => {
                claims.push(Claim {
                    class,
                    thread: thread::id(),
                    returned: false,
                    held_up_by: None,
                });
                return Some(OBSERVERS.lock().clone());
            }
        }
    }
    None
}

/// The outermost running `+initialize` that `class`'s may not run beside. It may be this thread's.
fn rival_of(claims: &[Claim], class: Class) -> Option<Class> {
    let running = claims.iter().filter(|claim| !claim.returned);
    let mut rivals = running.map(|claim| claim.class);
    class
        .has(Flags::INITIALIZES_ALONE)
        .then(|| rivals.find(|rival| rival.has(Flags::INITIALIZES_ALONE)))?
}

/// Keeps the class's `+initialize` from running beside that of any other class that is so marked.
pub fn initialize_alone(runtime: &state::Runtime, class: Class) {
    class.set(Flags::INITIALIZES_ALONE, runtime);
}

fn note_wait(claims: &mut [Claim], class: Option<Class>) {
    let own = claims
        .iter_mut()
        .filter(|claim| claim.thread == thread::id());
    own.for_each(|claim| claim.held_up_by = class);
}

/// Whether a class that is in progress cannot finish before this thread goes on.
fn depends_on_this_thread(claims: &[Claim], class: Class) -> bool {
    let claim_on = |class| claims.iter().find(|claim| claim.class == class);
    let chain = std::iter::successors(claim_on(class), |claim| match claim.returned {
        true => claim_on(claim.class.superclass()?),
        false => claim_on(claim.held_up_by?),
    });
    chain
        .take(claims.len())
        .any(|claim| claim.thread == thread::id())
}

fn call_initialize(class: Class, observers: &[(Observer, usize)]) {
    /// A `+initialize` that throws still counts as done.
    struct Finish(Class);
    impl Drop for Finish {
        fn drop(&mut self) {
            finish(self.0);
        }
    }

    Rank::Initialize.check();
    let _finish = Finish(class);
    observers
        .iter()
        .for_each(|&(observer, context)| observer(context, class));
    // Another root class need not implement it.
    let method = class
        .metaclass()
        .find_method(known::INITIALIZE, &state::lock());
    if let Some(code) = method.and_then(Method::code) {
        let _span = objrun_trace::span("initialize", || format!("+[{class} initialize]"));
        step!("calling +[{class} initialize]");
        // SAFETY: `+initialize` takes no arguments and returns nothing.
        unsafe { code.call::<_, ()>(class.as_object(), known::INITIALIZE, ()) };
        step!("finished +[{class} initialize]");
    }
}

fn finish(class: Class) {
    let mut claims = IN_PROGRESS.lock();
    let is_mine = |claim: &&Claim| claim.class == class && claim.thread == thread::id();
    debug_assert_eq!(claims.iter().filter(is_mine).count(), 1);
    claims
        .iter_mut()
        .filter(|claim| claim.class == class)
        .for_each(|claim| claim.returned = true);
    if let Some(superclass) = class
        .superclass()
        .filter(|parent| !parent.has(Flags::INITIALIZED))
    {
        step!(
            "class {class} will be marked as fully +initialized after superclass +[{superclass} initialize] completes"
        );
    }
    complete_returned(&mut claims);
}

/// Marks as initialized each class whose `+initialize` and whose ancestors' have all returned.
fn complete_returned(claims: &mut Vec<Claim>) {
    let runtime = state::lock();
    // A superclass is always claimed before its subclasses, so one pass is enough.
    claims.retain(
        |&Claim {
             class, returned, ..
         }| {
            let complete = returned
                && class
                    .superclass()
                    .is_none_or(|parent| parent.has(Flags::INITIALIZED));
            if complete {
                debug_assert!(class.has(Flags::REALIZED));
                step!("{class} is fully +initialized");
                step!("setInitialized({class})");
                for half in [class, class.metaclass()] {
                    half.set(
                        defaults::kept_by(&runtime, half) | Flags::INITIALIZED,
                        &runtime,
                    );
                }
            }
            !complete
        },
    );
    if !single_threaded() {
        FINISHED.notify_all();
    }
}

/// In the child of `fork`, a `+initialize` that another thread had begun can never end. It is not
/// sent twice: the class is taken as it was left.
pub(crate) fn forget_other_threads() {
    let mut claims = IN_PROGRESS.lock();
    claims
        .iter_mut()
        .filter(|claim| claim.thread != thread::id())
        .for_each(|claim| claim.returned = true);
    complete_returned(&mut claims);
}

/// Whether this thread can message `class` without running or waiting for a `+initialize`.
pub(crate) fn is_ready(class: Class) -> bool {
    class.has(Flags::INITIALIZED)
        || class.has(Flags::REALIZED)
            && depends_on_this_thread(&IN_PROGRESS.lock(), class.rw().subject)
}
