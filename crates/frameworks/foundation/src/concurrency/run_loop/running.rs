//! A run, in the order of Apple's "Threading Programming Guide". Each callout has a pool of its own.

use smallvec::SmallVec;

use super::schedule::{Key, Kind, ModeId, Run};
use crate::concurrency::{Finally, Moment, dispatch};
use crate::prelude::*;

enumeration! {
    pub struct CFRunLoopRunResult: i32 {
        const FINISHED = 1;
        const STOPPED = 2;
        const TIMED_OUT = 3;
        const HANDLED_SOURCE = 4;
    }
}

thread_local! {
    /// The main queue is serial, so a run inside one of its jobs cannot serve it.
    static IS_IN_MAIN_QUEUE: Cell<bool> = const { Cell::new(false) };
}

/// A run that is under way on this thread.
pub(super) struct Running<'a> {
    pub run_loop: &'a NSRunLoop,
    pub mode: ModeId,
    pub limit: Moment,
    returns_after_source: bool,
}

impl NSRunLoop {
    pub(super) fn serves_main_queue(&self, mode: ModeId) -> bool {
        self.is(Self::main()) && !IS_IN_MAIN_QUEUE.get() && self.schedule().is_common(mode)
    }

    fn has_work(&self, mode: ModeId) -> bool {
        let is_empty = self.schedule().is_empty(mode);
        !is_empty || self.serves_main_queue(mode)
    }

    pub(super) fn runnable_mode(&self, name: &NSString) -> Option<ModeId> {
        (self.find_mode(name)).filter(|&mode| mode != ModeId::COMMON && self.has_work(mode))
    }

    /// `CFRunLoopRunInMode`. This must be the calling thread's loop.
    pub(crate) fn run_in_mode(
        &self,
        mode: &NSString,
        limit: Moment,
        returns_after_source: bool,
    ) -> CFRunLoopRunResult {
        let Some(mode) = self.runnable_mode(mode) else {
            return CFRunLoopRunResult::FINISHED;
        };
        self.schedule().runs.push(Run {
            mode,
            is_stopped: false,
        });
        let _done = Finally(|| {
            let mut schedule = self.schedule();
            schedule.runs.pop();
            // This run may have used up a wake-up that was meant for the one outside it.
            schedule.is_woken = true;
        });
        Running {
            run_loop: self,
            mode,
            limit,
            returns_after_source,
        }
        .run()
    }
}

impl Running<'_> {
    fn run(&self) -> CFRunLoopRunResult {
        self.notify(CFRunLoopActivity::ENTRY);
        let mut result = self.is_stopped().then_some(CFRunLoopRunResult::STOPPED);
        let result = loop {
            match result {
                Some(result) => break result,
                None => result = self.outcome(self.pass()),
            }
        };
        self.do_jobs(Kind::Ordered);
        self.notify(CFRunLoopActivity::EXIT);
        result
    }

    /// Says whether a source was handled.
    fn pass(&self) -> bool {
        let polls = self.limit.has_come();
        self.run_loop.schedule().is_woken = false;
        self.do_jobs(Kind::Ordered);
        self.notify(CFRunLoopActivity::BEFORE_TIMERS);
        self.notify(CFRunLoopActivity::BEFORE_SOURCES);
        self.do_jobs(Kind::Block);
        let mut handled = self.do_signalled_sources();
        if handled {
            self.do_jobs(Kind::Block);
        }

        let waits = !handled && !polls;
        if waits {
            self.do_jobs(Kind::Ordered);
            self.do_jobs(Kind::Idle);
            self.notify(CFRunLoopActivity::BEFORE_WAITING);
        }
        let events = self.wait(waits);
        if waits {
            self.notify(CFRunLoopActivity::AFTER_WAITING);
        }

        self.do_timers();
        if events.main_queue {
            IS_IN_MAIN_QUEUE.set(true);
            let _done = Finally(|| IS_IN_MAIN_QUEUE.set(false));
            dispatch::drain_main_queue();
            handled = true;
        }
        for source in events.sources {
            handled |= self.has(&*source) && source.perform_if_ready();
        }
        self.do_jobs(Kind::Block);
        handled
    }

    fn outcome(&self, handled: bool) -> Option<CFRunLoopRunResult> {
        if handled && self.returns_after_source {
            Some(CFRunLoopRunResult::HANDLED_SOURCE)
        } else if self.limit.has_come() {
            Some(CFRunLoopRunResult::TIMED_OUT)
        } else if self.is_stopped() {
            Some(CFRunLoopRunResult::STOPPED)
        } else {
            (!self.run_loop.has_work(self.mode)).then_some(CFRunLoopRunResult::FINISHED)
        }
    }

    fn is_stopped(&self) -> bool {
        self.run_loop
            .schedule()
            .runs
            .last()
            .is_some_and(|run| run.is_stopped)
    }

    /// An earlier callout may have removed it.
    fn has(&self, item: &impl RunLoopItem) -> bool {
        item.with_membership(|membership| membership.is_in(self.run_loop, self.mode))
    }

    fn select<T: ClassType>(
        &self,
        kind: Kind,
        test: impl Fn(&T) -> bool,
    ) -> SmallVec<[Retained<T>; 8]> {
        let schedule = self.run_loop.schedule();
        let items = schedule.items::<T>(self.mode, kind);
        items.filter(|item| test(item)).map(T::retained).collect()
    }

    fn notify(&self, activity: CFRunLoopActivity) {
        let wants = |observer: &RunLoopObserver| observer.activities().contains(activity);
        for observer in self.select(Kind::Observer, wants) {
            if self.has(&*observer) {
                observer.fire(activity);
            }
        }
    }

    /// Runs those that are waiting now, and says whether there were any.
    fn do_jobs(&self, kind: Kind) -> bool {
        let keys: Vec<_> = self
            .run_loop
            .schedule()
            .list(self.mode, kind)
            .keys()
            .copied()
            .collect();
        let jobs = keys
            .into_iter()
            .filter_map(|key| self.run_loop.dequeue(kind, key));
        let mut ran = false;
        for job in jobs {
            // SAFETY: `enqueue` takes only jobs.
            let job = unsafe { Retained::<Job>::from_raw(job.into_raw()) };
            autoreleasepool(move || job.call());
            ran = true;
        }
        ran
    }

    fn do_signalled_sources(&self) -> bool {
        let mut handled = self.do_jobs(Kind::Request);
        for source in self.select(Kind::Source, RunLoopSource::is_signalled) {
            if handled && self.returns_after_source {
                break;
            }
            handled |= self.has(&*source) && source.perform_if_signalled();
        }
        handled
    }

    fn do_timers(&self) {
        let due: SmallVec<[Retained<NSTimer>; 8]> = {
            let schedule = self.run_loop.schedule();
            let timers = schedule.list(self.mode, Kind::Timer);
            let due = timers.range(..=Key::LAST.with_order(Moment::now().0));
            due.map(|(_, timer)| timer.clone().cast()).collect()
        };
        for timer in due {
            if self.has(&*timer) {
                timer.fire_if_due();
            }
        }
    }
}
