//! Deadlines. Each clock in use has a thread, which sleeps on that clock and needs no descriptor.
//!
//! A schedule's lock is a leaf. Jobs run and are dropped outside it.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use objrun_locks::Mutex;

use crate::base::job::Job;
use crate::base::per_process::{PerProcess, unique_number};
use crate::base::time::{Clock, Deadline};
use crate::base::{futex, thread};

#[derive(Default)]
struct Schedule {
    state: Mutex<State>,
    /// Advances, under the lock, when the thread must wake sooner.
    changes: AtomicU32,
}

#[derive(Default)]
struct State {
    /// By reading, and then in the order of their requests.
    jobs: BTreeMap<(u64, u64), Job>,
    has_thread: bool,
    /// While the thread sleeps, the reading at which it will wake.
    wakes_at: Option<u64>,
}

fn schedule(clock: Clock) -> &'static Schedule {
    static SCHEDULES: PerProcess<[Schedule; 3]> = PerProcess::new(Default::default);
    &SCHEDULES.get()[clock as usize]
}

/// A request to run a job once, at a deadline.
#[must_use = "dropping a timer cancels it"]
pub struct Timer {
    clock: Clock,
    key: (u64, u64),
}

impl Timer {
    pub fn at(Deadline { clock, nanoseconds }: Deadline, job: impl Into<Job>) -> Self {
        let (schedule, key) = (schedule(clock), (nanoseconds, unique_number()));
        let mut state = schedule.state.lock();
        state.jobs.insert(key, job.into());
        if !std::mem::replace(&mut state.has_thread, true) {
            thread::start("dispatch timers", move || schedule.serve(clock));
        } else if state
            .wakes_at
            .take_if(|reading| nanoseconds < *reading)
            .is_some()
        {
            schedule.changes.fetch_add(1, Relaxed);
            drop(state);
            futex::wake(&schedule.changes, 1);
        }
        Self { clock, key }
    }

    pub fn after(delay: Duration, job: impl Into<Job>) -> Self {
        Self::at(Deadline::after(delay), job)
    }

    /// Gives up the means to cancel it.
    pub fn detach(self) {
        std::mem::forget(self);
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        let job = schedule(self.clock).state.lock().jobs.remove(&self.key);
        drop(job);
    }
}

impl Schedule {
    fn serve(&self, clock: Clock) {
        loop {
            let mut state = self.state.lock();
            let first = state.jobs.first_entry();
            let next = first.as_ref().map(|entry| entry.key().0);
            if let Some(due) = first.filter(|entry| entry.key().0 <= clock.now()) {
                let job = due.remove();
                state.wakes_at = None;
                drop(state);
                job.run();
                continue;
            }
            state.wakes_at = Some(next.unwrap_or(u64::MAX));
            let seen = self.changes.load(Relaxed);
            drop(state);
            let deadline = next.map(|nanoseconds| Deadline { clock, nanoseconds });
            futex::wait(&self.changes, seen, deadline);
        }
    }
}
