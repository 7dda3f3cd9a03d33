//! A line of operations on one descriptor, performed in order.
//!
//! Everything here runs on the lane's serial queue, so its lock is never contended, needs no rank,
//! and may be held while an operation is dropped.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::descriptor::Descriptor;
use super::operation::{Operation, Step};
use crate::base::job::Job;
use crate::base::per_process::unique_number;
use crate::base::qos::Qos;
use crate::events::poller::Readiness;
use crate::events::timer::Timer;
use crate::queue::{Attributes, Queue};

pub struct Lane {
    queue: Arc<Queue>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// In the order of their arrival.
    entries: BTreeMap<u64, Entry>,
    readiness: Option<Readiness>,
    has_step_queued: bool,
}

struct Entry {
    interval: Option<Timer>,
    descriptor: Arc<Descriptor>,
    operation: Operation,
    on_completion: Job,
}

/// A serial queue for the library's own work on a file.
pub fn private_queue() -> Arc<Queue> {
    Queue::new(
        c"com.apple.libdispatch-io",
        Attributes::SERIAL,
        Some(Queue::global(Qos::Default)),
    )
}

impl Lane {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            queue: private_queue(),
            state: Mutex::default(),
        })
    }

    fn later(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>, &mut State) + Send + 'static) {
        let lane = self.clone();
        self.queue.submit(move || {
            work(
                &lane,
                &mut lane.state.lock().unwrap_or_else(PoisonError::into_inner),
            )
        });
    }

    pub fn add(
        self: &Arc<Self>,
        descriptor: Arc<Descriptor>,
        mut operation: Operation,
        on_completion: Job,
    ) {
        self.later(move |lane, state| {
            if operation.is_stopped() {
                operation.cancel();
                return on_completion.run();
            }
            let number = unique_number();
            let interval = lane.start_interval(number, &operation);
            state.entries.insert(
                number,
                Entry {
                    interval,
                    descriptor,
                    operation,
                    on_completion,
                },
            );
            if state.readiness.is_none() && !state.has_step_queued {
                lane.step(state);
            }
        });
    }

    /// Ends the operations of channels that have been stopped.
    pub fn cancel_stopped(self: &Arc<Self>) {
        self.later(|lane, state| {
            state.readiness = None;
            for (_, mut entry) in state
                .entries
                .extract_if(.., |_, entry| entry.operation.is_stopped())
            {
                entry.operation.cancel();
                entry.on_completion.run();
            }
            lane.queue_step(state);
        });
    }

    fn start_interval(self: &Arc<Self>, number: u64, operation: &Operation) -> Option<Timer> {
        let lane = self.clone();
        let tick = move |lane: &Arc<Self>, state: &mut State| {
            if let Some(entry) = state.entries.get_mut(&number) {
                entry.operation.tell_progress();
                entry.interval = lane.start_interval(number, &entry.operation);
            }
        };
        Some(Timer::after(operation.policy.strict_interval?, move || {
            lane.later(tick)
        }))
    }

    /// Each chunk is a job, so that a stop or an interval is seen between them.
    fn queue_step(self: &Arc<Self>, state: &mut State) {
        if !state.entries.is_empty() && !std::mem::replace(&mut state.has_step_queued, true) {
            self.later(|lane, state| {
                state.has_step_queued = false;
                lane.step(state);
            });
        }
    }

    fn step(self: &Arc<Self>, state: &mut State) {
        state.readiness = None;
        let Some(mut first) = state.entries.first_entry() else {
            return;
        };
        let Entry {
            descriptor,
            operation,
            ..
        } = first.get_mut();
        match if operation.is_stopped() {
            operation.cancel()
        } else {
            operation.step(descriptor)
        } {
            Step::Again => {}
            Step::Done => first.remove().on_completion.run(),
            Step::Wait => {
                let lane = self.clone();
                let go_on = move || lane.later(Self::step);
                state.readiness = Some(Readiness::new(descriptor.fd, operation.direction(), go_on));
                return;
            }
        }
        self.queue_step(state);
    }
}
