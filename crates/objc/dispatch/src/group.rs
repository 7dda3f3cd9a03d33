//! Groups. Notifications are submitted outside the lock.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

use objrun_locks::Mutex;

use crate::base::job::Job;
use crate::base::time::Deadline;
use crate::base::{fatal, futex};
use crate::pool;
use crate::queue::{Options, Queue, Targeted};

#[derive(Default)]
pub struct Group {
    pub(crate) object: Targeted,
    state: Mutex<State>,
    /// How often it has become empty: a waiter is done even if it has filled again since.
    rounds: AtomicU32,
}

#[derive(Default)]
struct State {
    members: usize,
    is_awaited: bool,
    notifications: Vec<(Arc<Queue>, Job, Options)>,
}

impl Group {
    pub fn enter(&self) {
        self.state.lock().members += 1;
    }

    pub fn leave(&self) {
        let mut state = self.state.lock();
        let members = state.members.checked_sub(1);
        state.members =
            members.unwrap_or_else(|| fatal("a group was left more often than it was entered"));
        if state.members > 0 {
            return;
        }
        let State {
            is_awaited,
            notifications,
            ..
        } = std::mem::take(&mut *state);
        let round = self.rounds.load(Acquire);
        self.rounds.store(round.wrapping_add(1), Release);
        drop(state);
        for (queue, job, options) in notifications {
            queue.submit_with(job, options);
        }
        if is_awaited {
            futex::wake(&self.rounds, futex::EVERYONE);
        }
    }

    /// Submits a job that is a member until it has run.
    pub fn submit(self: &Arc<Self>, queue: &Arc<Queue>, job: Job, options: Options) {
        self.enter();
        let group = self.clone();
        let member = move || {
            job.run();
            group.leave();
        };
        queue.submit_with(member.into(), options);
    }

    /// Waits until it is empty. False if the deadline passed first.
    pub fn wait(&self, deadline: Option<Deadline>) -> bool {
        let mut state = self.state.lock();
        if state.members == 0 || deadline.is_some_and(Deadline::has_passed) {
            return state.members == 0;
        }
        state.is_awaited = true;
        let round = self.rounds.load(Acquire);
        drop(state);
        let is_over = || self.rounds.load(Acquire) != round;
        pool::blocking(|| while !is_over() && futex::wait(&self.rounds, round, deadline) {});
        is_over()
    }

    /// Submits `job` once the group is empty, which it may be already.
    pub fn notify(&self, queue: &Arc<Queue>, job: Job, options: Options) {
        let mut state = self.state.lock();
        if state.members == 0 {
            drop(state);
            queue.submit_with(job, options);
        } else {
            state.notifications.push((queue.clone(), job, options));
        }
    }
}
