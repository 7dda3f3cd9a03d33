//! NSRunLoop, which is CFRunLoop too.
//!
//! | Module | Job |
//! |---|---|
//! | `schedule` | What is in each mode, and the runs under way |
//! | `membership` | An item's knowledge of the loops that it is in |
//! | `running`, `sleeping` | A pass of the loop, and the wait in the middle of it |
//! | `source`, `observer` | Two kinds of item. Timers are the third. |
//! | `performs` | Messages that are sent later, unless cancelled |
//!
//! Any thread may change a loop, and only its own runs it. An item's lock is taken before a loop's.
//! Nothing is called out to, or released for the last time, under either.

mod membership;
mod observer;
mod performs;
mod running;
mod schedule;
mod sleeping;
mod source;

use parking_lot::{Mutex, MutexGuard};

pub(crate) use membership::Membership;
pub use observer::*;
pub(crate) use performs::Action;
pub use performs::NSDelayedPerforming;
pub use running::CFRunLoopRunResult;
use schedule::Schedule;
pub(crate) use schedule::{Key, Kind as ItemKind, ModeId};
pub use source::*;

use super::Moment;
use crate::prelude::*;

string_constants! {
    NSDefaultRunLoopMode = "kCFRunLoopDefaultMode",
    NSRunLoopCommonModes = "kCFRunLoopCommonModes",
}

#[class(NSObject)]
pub struct NSRunLoop {
    schedule: Mutex<Schedule>,
    performs: performs::Pending,
}

impl NSRunLoop {
    pub fn current() -> Retained<Self> {
        NSThread::current().run_loop().retained()
    }

    pub fn main() -> &'static Self {
        NSThread::main_thread().run_loop()
    }

    fn schedule(&self) -> MutexGuard<'_, Schedule> {
        self.ivars().schedule.lock()
    }

    fn find_mode(&self, name: &NSString) -> Option<ModeId> {
        name.with_text(|text| self.schedule().find(text))
    }

    /// A mode exists from the time that something is added to it.
    fn make_mode(&self, name: &NSString) -> ModeId {
        self.find_mode(name).unwrap_or_else(|| {
            let (text, name) = (name.text(), name.copy().cast());
            self.schedule().find_or_add(&text, &name)
        })
    }

    pub(crate) fn current_mode(&self) -> Option<Retained<NSString>> {
        let schedule = self.schedule();
        Some(schedule.name(schedule.runs.last()?.mode).retained())
    }

    pub(crate) fn all_modes(&self) -> Retained<NSArray> {
        let names = self.schedule().names();
        NSArray::of(names)
    }

    pub(crate) fn add_common_mode(&self, name: &NSString) {
        let mode = self.make_mode(name);
        let sources = self.schedule().make_common(mode);
        for source in sources {
            source.was_added(self, &[mode]);
        }
    }

    /// The date of the timer that fires next in a mode.
    pub(crate) fn next_fire_date(&self, mode: &NSString) -> Option<f64> {
        let mode = self.find_mode(mode)?;
        let timer = self.schedule().first::<NSTimer>(mode, ItemKind::Timer)?;
        Some(timer.fire_date())
    }

    /// Ends the wait, or else keeps the present pass from waiting.
    pub fn wake_up(&self) {
        self.schedule().wake_up();
    }

    /// Ends the innermost run, if there is one.
    pub fn stop(&self) {
        let mut schedule = self.schedule();
        if let Some(run) = schedule.runs.last_mut() {
            run.is_stopped = true;
            schedule.wake_up();
        }
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.schedule().alarm.is_set()
    }

    /// Has a job run once, in the first of the modes that runs. The loop is not woken.
    pub(crate) fn enqueue(
        &self,
        kind: ItemKind,
        key: Key,
        modes: impl IntoIterator<Item = Id>,
        job: &Job,
    ) {
        let modes = modes.into_iter().map(|name| self.make_mode(&name.cast()));
        let (modes, job): (Vec<_>, _) = (modes.collect(), job.to_id());
        let mut schedule = self.schedule();
        for mode in modes {
            schedule.add(mode, kind, key, &job);
        }
    }

    /// Takes a job back, if it has not begun.
    pub(crate) fn dequeue(&self, kind: ItemKind, key: Key) -> Option<Id> {
        self.schedule().remove_everywhere(kind, key)
    }

    /// Lets go of everything, for good, since its thread is ending.
    pub(super) fn end(&self) {
        let items = self.schedule().end();
        for (kind, key, item) in items {
            match kind {
                ItemKind::Source => item.cast::<RunLoopSource>().leave(self),
                ItemKind::Observer => item.cast::<RunLoopObserver>().leave(self),
                ItemKind::Timer => item.cast::<NSTimer>().leave(self),
                _ => drop(self.dequeue(kind, key)),
            }
        }
        self.ivars().performs.clear();
        self.forget_counterpart();
    }
}

/// The list of modes that a method without one means.
pub(super) fn default_modes() -> Retained<NSArray> {
    NSArray::of([NSDefaultRunLoopMode.to_id()])
}

#[methods]
impl NSRunLoop {
    pub fn currentRunLoop() -> Retained<Self> {
        Self::current()
    }

    pub fn mainRunLoop() -> Retained<Self> {
        Self::main().retained()
    }

    pub fn currentMode(&self) -> Option<Retained<NSString>> {
        self.current_mode()
    }

    fn getCFRunLoop(&self) -> CFRunLoopRef {
        CFRunLoopRef(self.counterpart().address())
    }

    pub fn addTimer_forMode(&self, timer: &NSTimer, mode: &NSString) {
        timer.add_to(self, mode);
    }

    pub fn addPort_forMode(&self, port: &NSPort, mode: &NSString) {
        port.scheduleInRunLoop_forMode(self, mode);
    }

    pub fn removePort_forMode(&self, port: &NSPort, mode: &NSString) {
        port.removeFromRunLoop_forMode(self, mode);
    }

    fn limitDateForMode(&self, mode: &NSString) -> Option<Retained<NSDate>> {
        self.runnable_mode(mode)?;
        Self::current().run_in_mode(mode, Moment::PAST, true);
        self.runnable_mode(mode)?;
        Some((self.next_fire_date(mode)).map_or_else(NSDate::distantFuture, NSDate::at))
    }

    fn acceptInputForMode_beforeDate(&self, mode: &NSString, limit: Option<&NSDate>) {
        Self::current().run_in_mode(mode, Moment::of(limit), true);
    }

    /// As on a Mac, it is the calling thread's loop that runs.
    pub fn runMode_beforeDate(&self, mode: &NSString, limit: Option<&NSDate>) -> bool {
        let run_loop = Self::current();
        let can_run = run_loop.runnable_mode(mode).is_some();
        if can_run {
            run_loop.run_in_mode(mode, Moment::of(limit), true);
        }
        can_run
    }

    pub fn runUntilDate(&self, limit: Option<&NSDate>) {
        while autoreleasepool(|| {
            self.runMode_beforeDate(&NSDefaultRunLoopMode, limit) && !Moment::of(limit).has_come()
        }) {}
    }

    pub fn run(&self) {
        self.runUntilDate(Some(&NSDate::distantFuture()));
    }

    /// Apple documents that it does nothing.
    fn configureAsServer(&self) {}

    pub fn performInModes_block(&self, modes: &NSArray, block: &Job) {
        self.enqueue(ItemKind::Block, Key::new(0), modes.iter(), block);
        self.wake_up();
    }

    pub fn performBlock(&self, block: &Job) {
        self.performInModes_block(&default_modes(), block);
    }
}

/// The object, with the type that `-getCFRunLoop` has for it.
#[repr(transparent)]
#[derive(Clone, Copy)]
struct CFRunLoopRef(usize);

plain!(CFRunLoopRef = "^{__CFRunLoop=}");
