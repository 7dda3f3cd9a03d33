//! The progress that is current on a thread, and the child that it gets without being named.

use parking_lot::Mutex;

use crate::concurrency::Finally;
use crate::prelude::*;

pub(crate) struct Current {
    progress: Retained<NSProgress>,
    /// The first new progress takes them. Otherwise they count as done when it resigns.
    pending_units: Option<i64>,
}

/// The innermost is last.
pub(crate) type CurrentProgresses = Mutex<Vec<Current>>;

fn stack() -> parking_lot::MutexGuard<'static, Vec<Current>> {
    NSThread::current().progresses().lock()
}

impl NSProgress {
    pub(crate) fn while_current(&self, units: i64, work: impl FnOnce()) {
        self.becomeCurrentWithPendingUnitCount(units);
        let _done = Finally(|| self.resign());
        work();
    }

    pub(super) fn adopt_implicitly(&self, child: &Self) {
        let innermost = (stack().last_mut())
            .filter(|current| current.progress.is(self))
            .map(|current| current.pending_units.take());
        match innermost {
            Some(Some(units)) => self.addChild_withPendingUnitCount(Some(child), units),
            Some(None) => {}
            None => raise!(
                NSInvalidArgumentException,
                "*** -[NSProgress initWithParent:userInfo:]: The parent of an NSProgress object must be the current progress or nil"
            ),
        }
    }

    fn resign(&self) {
        let current = stack().pop_if(|current| current.progress.is(self));
        if let Some(units) = current.as_ref().and_then(|current| current.pending_units) {
            self.count(|tally| tally.completed = tally.completed.saturating_add(units));
        }
    }

    fn is_current(&self) -> bool {
        stack()
            .last()
            .is_some_and(|current| current.progress.is(self))
    }
}

#[methods]
impl NSProgress {
    pub fn currentProgress() -> Option<Retained<Self>> {
        Some(stack().last()?.progress.clone())
    }

    pub fn becomeCurrentWithPendingUnitCount(&self, units: i64) {
        let current = Current {
            progress: self.retained(),
            pending_units: Some(units),
        };
        stack().push(current);
    }

    pub fn resignCurrent(&self) {
        if !self.is_current() {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSProgress resignCurrent]: NSProgress was not the current progress on this thread"
            );
        }
        self.resign();
    }

    fn performAsCurrentWithPendingUnitCount_usingBlock(&self, units: i64, work: &Job) {
        self.while_current(units, || work.call());
    }
}
