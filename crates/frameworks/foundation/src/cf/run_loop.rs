//! CFRunLoop, and its sources, observers and timers.

use std::ffi::c_void;
use std::sync::Arc;

use super::base::{CFAllocator, CFHashCode, CFIndex, CFOptionFlags};
use super::context::{Context, KeptContext, callback};
use crate::concurrency::{ItemKind, Key, Moment};
use crate::prelude::*;

#[unsafe(no_mangle)]
static kCFRunLoopDefaultMode: Constant<NSString> = Constant(NSDefaultRunLoopMode.0);
#[unsafe(no_mangle)]
static kCFRunLoopCommonModes: Constant<NSString> = Constant(NSRunLoopCommonModes.0);

cf_type!(CFRunLoopGetTypeID);

impl HasCounterpart for NSRunLoop {
    const TYPE_ID: fn() -> CFTypeID = CFRunLoopGetTypeID;
}

cf_type!(CFRunLoopSourceGetTypeID for RunLoopSource);
cf_type!(CFRunLoopObserverGetTypeID for RunLoopObserver);
cf_type!(CFRunLoopTimerGetTypeID for NSTimer);

#[function]
fn CFRunLoopGetCurrent() -> &'static Counterpart {
    NSThread::current().run_loop().counterpart()
}

#[function]
fn CFRunLoopGetMain() -> &'static Counterpart {
    NSRunLoop::main().counterpart()
}

#[function]
fn CFRunLoopCopyCurrentMode(run_loop: Unbridged<NSRunLoop>) -> Option<Retained<NSString>> {
    run_loop.current_mode()
}

#[function]
fn CFRunLoopCopyAllModes(run_loop: Unbridged<NSRunLoop>) -> Retained<NSArray> {
    run_loop.all_modes()
}

#[function]
fn CFRunLoopAddCommonMode(run_loop: Unbridged<NSRunLoop>, mode: &NSString) {
    run_loop.add_common_mode(mode);
}

#[function]
fn CFRunLoopGetNextTimerFireDate(run_loop: Unbridged<NSRunLoop>, mode: &NSString) -> f64 {
    run_loop.next_fire_date(mode).unwrap_or(0.0)
}

#[function]
fn CFRunLoopRun() {
    NSRunLoop::current().run_in_mode(&NSDefaultRunLoopMode, Moment::NEVER, false);
}

#[function]
fn CFRunLoopRunInMode(
    mode: &NSString,
    seconds: f64,
    returns_after_source: bool,
) -> CFRunLoopRunResult {
    NSRunLoop::current().run_in_mode(mode, Moment::now().plus(seconds), returns_after_source)
}

#[function]
fn CFRunLoopIsWaiting(run_loop: Unbridged<NSRunLoop>) -> bool {
    run_loop.is_waiting()
}

#[function]
fn CFRunLoopWakeUp(run_loop: Unbridged<NSRunLoop>) {
    run_loop.wake_up();
}

#[function]
fn CFRunLoopStop(run_loop: Unbridged<NSRunLoop>) {
    run_loop.stop();
}

#[function]
fn CFRunLoopPerformBlock(
    run_loop: Unbridged<NSRunLoop>,
    modes: Option<&AnyObject>,
    block: Option<&Job>,
) {
    let (Some(modes), Some(block)) = (modes, block) else {
        return;
    };
    let modes: Vec<_> = match modes.as_kind::<NSString>() {
        Some(mode) => vec![mode.to_id()],
        None => objects_in(modes).collect(),
    };
    run_loop.enqueue(ItemKind::Block, Key::new(0), modes, block);
}

/// The functions that each kind of item has.
macro_rules! item_functions {
    ($type:ident: $add:ident, $remove:ident, $contains:ident, $invalidate:ident, $is_valid:ident) => {
        #[function]
        fn $add(run_loop: Unbridged<NSRunLoop>, item: &$type, mode: &NSString) {
            item.add_to(&run_loop, mode);
        }

        #[function]
        fn $remove(run_loop: Unbridged<NSRunLoop>, item: &$type, mode: &NSString) {
            item.remove_from(&run_loop, mode);
        }

        #[function]
        fn $contains(run_loop: Unbridged<NSRunLoop>, item: &$type, mode: &NSString) -> bool {
            item.is_in(&run_loop, mode)
        }

        #[function]
        fn $invalidate(item: &$type) {
            item.invalidate_item();
        }

        #[function]
        fn $is_valid(item: &$type) -> bool {
            item.is_valid()
        }
    };
}

item_functions!(RunLoopSource: CFRunLoopAddSource, CFRunLoopRemoveSource, CFRunLoopContainsSource,
    CFRunLoopSourceInvalidate, CFRunLoopSourceIsValid);
item_functions!(RunLoopObserver: CFRunLoopAddObserver, CFRunLoopRemoveObserver,
    CFRunLoopContainsObserver, CFRunLoopObserverInvalidate, CFRunLoopObserverIsValid);
item_functions!(NSTimer: CFRunLoopAddTimer, CFRunLoopRemoveTimer, CFRunLoopContainsTimer,
    CFRunLoopTimerInvalidate, CFRunLoopTimerIsValid);

type ModeCallback = Option<unsafe extern "C-unwind" fn(*mut c_void, &Counterpart, &NSString)>;

/// What follows the common fields in a `CFRunLoopSourceContext`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct SourceCallbacks {
    equal: Option<unsafe extern "C-unwind" fn(*mut c_void, *mut c_void) -> u8>,
    hash: Option<unsafe extern "C-unwind" fn(*mut c_void) -> CFHashCode>,
    schedule: ModeCallback,
    cancel: ModeCallback,
    perform: Option<unsafe extern "C-unwind" fn(*mut c_void)>,
}

fn callbacks_in(context: *mut c_void) -> *mut SourceCallbacks {
    context.wrapping_byte_add(size_of::<Context>()).cast()
}

struct SourceFunctions(SourceCallbacks, KeptContext);

impl RunLoopInput for SourceFunctions {
    fn perform(&self, _: Readiness) {
        // SAFETY: the program gave the function with this `info`.
        self.0
            .perform
            .inspect(|perform| unsafe { perform(self.1.info()) });
    }

    fn schedule(&self, run_loop: &NSRunLoop, mode: &NSString) {
        // SAFETY: as above.
        self.0
            .schedule
            .inspect(|schedule| unsafe { schedule(self.1.info(), run_loop.counterpart(), mode) });
    }

    fn cancel(&self, run_loop: &NSRunLoop, mode: &NSString) {
        // SAFETY: as above.
        self.0
            .cancel
            .inspect(|cancel| unsafe { cancel(self.1.info(), run_loop.counterpart(), mode) });
    }
}

#[methods]
impl RunLoopSource {
    fn hash(&self) -> usize {
        self.input::<SourceFunctions>()
            .map_or(self.address(), |input| match input.0.hash {
                // SAFETY: the program gave the function with this `info`.
                Some(hash) => unsafe { hash(input.1.info()) },
                None => input.1.info().addr(),
            })
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        let Some(other) = other.and_then(AnyObject::downcast::<Self>) else {
            return false;
        };
        let (Some(own), Some(others)) = (
            self.input::<SourceFunctions>(),
            other.input::<SourceFunctions>(),
        ) else {
            return self.is(other);
        };
        let kind = |source, callbacks: SourceCallbacks| {
            let perform = callbacks.perform.map(|code| code as usize);
            (
                CFRunLoopSourceGetOrder(source),
                perform,
                callbacks.equal.map(|code| code as usize),
            )
        };
        kind(self, own.0) == kind(other, others.0)
            && match own.0.equal {
                // SAFETY: the program gave the function for both.
                Some(equal) => unsafe { equal(own.1.info(), others.1.info()) != 0 },
                None => own.1.info() == others.1.info(),
            }
    }
}

#[function]
unsafe fn CFRunLoopSourceCreate(
    _: Option<&CFAllocator>,
    order: CFIndex,
    context: *mut c_void,
) -> Retained<RunLoopSource> {
    // SAFETY: it is null or a context, and one of version 0 has the callbacks.
    unsafe {
        if context
            .cast::<Context>()
            .as_ref()
            .is_none_or(|context| context.version != 0)
        {
            raise!(
                NSInvalidArgumentException,
                "*** CFRunLoopSourceCreate: the context must be of version 0"
            );
        }
        let input = SourceFunctions(callbacks_in(context).read(), KeptContext::new(context));
        RunLoopSource::with_input(order, None, Arc::new(input))
    }
}

#[function]
unsafe fn CFRunLoopSourceGetContext(source: &RunLoopSource, context: *mut c_void) {
    let input = source.input::<SourceFunctions>();
    // SAFETY: there is room for a source's context.
    unsafe {
        KeptContext::copy_out(input.as_ref().map(|input| &input.1), context);
        callbacks_in(context).write(input.map(|input| input.0).unwrap_or_default());
    }
}

#[function]
fn CFRunLoopSourceGetOrder(source: &RunLoopSource) -> CFIndex {
    source.with_membership(|membership| membership.order()) as CFIndex
}

#[function]
fn CFRunLoopSourceSignal(source: &RunLoopSource) {
    source.signal();
}

callback!(ObserverCallback = fn(&RunLoopObserver, CFRunLoopActivity, *mut c_void));

struct ObserverFunction(ObserverCallback, KeptContext);

impl ObserverAction for ObserverFunction {
    fn observe(&self, observer: &RunLoopObserver, activity: CFRunLoopActivity) {
        // SAFETY: the program gave the function with this `info`.
        (self.0.0).inspect(|callback| unsafe { callback(observer, activity, self.1.info()) });
    }
}

#[block]
pub type ObserverBlock = fn(&RunLoopObserver, CFRunLoopActivity);

impl ObserverAction for Retained<ObserverBlock> {
    fn observe(&self, observer: &RunLoopObserver, activity: CFRunLoopActivity) {
        self.call(observer, activity);
    }
}

#[function]
unsafe fn CFRunLoopObserverCreate(
    _: Option<&CFAllocator>,
    activities: CFRunLoopActivity,
    repeats: bool,
    order: CFIndex,
    callback: ObserverCallback,
    context: *mut c_void,
) -> Retained<RunLoopObserver> {
    // SAFETY: it is null or a context.
    let action = ObserverFunction(callback, unsafe { KeptContext::new(context) });
    let spent = action.1.spent();
    let observer = RunLoopObserver::of(activities, repeats, order, action);
    _ = observer.spent_context().set(spent);
    observer
}

#[function]
fn CFRunLoopObserverCreateWithHandler(
    _: Option<&CFAllocator>,
    activities: CFRunLoopActivity,
    repeats: bool,
    order: CFIndex,
    handler: &ObserverBlock,
) -> Retained<RunLoopObserver> {
    RunLoopObserver::of(activities, repeats, order, handler.retained())
}

#[function]
fn CFRunLoopObserverGetActivities(observer: &RunLoopObserver) -> CFRunLoopActivity {
    observer.activities()
}

#[function]
fn CFRunLoopObserverDoesRepeat(observer: &RunLoopObserver) -> bool {
    observer.repeats()
}

#[function]
fn CFRunLoopObserverGetOrder(observer: &RunLoopObserver) -> CFIndex {
    observer.with_membership(|membership| membership.order()) as CFIndex
}

#[function]
unsafe fn CFRunLoopObserverGetContext(observer: &RunLoopObserver, context: *mut c_void) {
    let action = observer.action::<ObserverFunction>();
    let kept = action.as_ref().map(|action| &action.1);
    // SAFETY: there is room for a context.
    unsafe { KeptContext::copy_out_or(kept, observer.spent_context().get(), context) };
}

callback!(TimerCallback = fn(&NSTimer, *mut c_void));

struct TimerFunction(TimerCallback, KeptContext);

impl TimerAction for TimerFunction {
    fn fire(&self, timer: &NSTimer) {
        // SAFETY: the program gave the function with this `info`.
        (self.0.0).inspect(|callback| unsafe { callback(timer, self.1.info()) });
    }
}

#[function]
unsafe fn CFRunLoopTimerCreate(
    _: Option<&CFAllocator>,
    date: f64,
    interval: f64,
    _flags: CFOptionFlags,
    order: CFIndex,
    callback: TimerCallback,
    context: *mut c_void,
) -> Retained<NSTimer> {
    // SAFETY: it is null or a context.
    let action = TimerFunction(callback, unsafe { KeptContext::new(context) });
    let spent = action.1.spent();
    let timer = NSTimer::of(date, interval, order, action);
    _ = timer.spent_context().set(spent);
    timer
}

#[function]
fn CFRunLoopTimerCreateWithHandler(
    _: Option<&CFAllocator>,
    date: f64,
    interval: f64,
    _flags: CFOptionFlags,
    order: CFIndex,
    handler: &TimerBlock,
) -> Retained<NSTimer> {
    NSTimer::of(date, interval, order, handler.retained())
}

#[function]
fn CFRunLoopTimerGetNextFireDate(timer: &NSTimer) -> f64 {
    timer.fire_date()
}

#[function]
fn CFRunLoopTimerSetNextFireDate(timer: &NSTimer, date: f64) {
    timer.set_fire_date(date);
}

#[function]
fn CFRunLoopTimerGetInterval(timer: &NSTimer) -> f64 {
    timer.timeInterval()
}

#[function]
fn CFRunLoopTimerDoesRepeat(timer: &NSTimer) -> bool {
    timer.timeInterval() > 0.0
}

#[function]
fn CFRunLoopTimerGetOrder(timer: &NSTimer) -> CFIndex {
    timer.order()
}

#[function]
fn CFRunLoopTimerGetTolerance(timer: &NSTimer) -> f64 {
    timer.tolerance()
}

#[function]
fn CFRunLoopTimerSetTolerance(timer: &NSTimer, tolerance: f64) {
    timer.setTolerance(tolerance);
}

#[function]
unsafe fn CFRunLoopTimerGetContext(timer: &NSTimer, context: *mut c_void) {
    let action = timer.action::<TimerFunction>();
    let kept = action.as_ref().map(|action| &action.1);
    // SAFETY: there is room for a context.
    unsafe { KeptContext::copy_out_or(kept, timer.spent_context().get(), context) };
}
