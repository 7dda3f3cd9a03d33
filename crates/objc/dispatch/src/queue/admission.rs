//! How a queue's items come to run.
//!
//! A queue admits its items in order: as many at once as it is wide, or one barrier alone. On a
//! serial queue every item is a barrier. An admitted job goes to the queue's target. For barriers
//! what goes is a turn, which runs those at the front. A synchronous caller waits in line like a job,
//! then enters the target the same way, and runs its work on its own thread.
//!
//! When urgent work arrives behind a turn that is still waiting, the turn is submitted again at the
//! higher class. Whichever copy starts first takes it.

use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use objrun_locks::Guard;

use super::{Item, Options, Queue, Role, State, Work};
use crate::base::fatal;
use crate::base::job::Job;
use crate::base::qos::Qos;
use crate::{main_thread, pool};

/// How many jobs a turn runs before the other users of its target have theirs.
const BATCH: usize = 64;
/// The same where those users get threads of their own, up to the pool's limit.
const OVERCOMMITTED_BATCH: usize = 4096;

fn rank(class: Option<Qos>) -> Qos {
    class.unwrap_or(Qos::Default)
}

impl State {
    fn admit(&mut self, barrier: bool, width: usize) -> bool {
        let room = self.admitted == 0 || !barrier && !self.exclusive && self.admitted < width;
        let admitted = room && self.suspension.is_running();
        if admitted {
            self.admitted += 1;
            debug_assert!(!barrier || self.admitted == 1);
            self.exclusive = barrier;
        }
        admitted
    }

    fn next_barrier_job(&mut self) -> Option<(Job, Option<Qos>)> {
        let running = self.suspension.is_running();
        let wanted = |item: &mut Item| running && item.barrier && matches!(item.work, Work::Job(_));
        match self.waiting.pop_front_if(wanted)? {
            Item {
                work: Work::Job(job),
                class,
                ..
            } => Some((job, class)),
            _ => None,
        }
    }

    fn overcommits(&self) -> bool {
        let role = self.target.as_ref().map(|target| target.role);
        matches!(
            role,
            Some(Role::Global {
                overcommits: true,
                ..
            })
        )
    }

    /// The target, unless it is a global queue, which admits everyone.
    fn target_to_enter(&self) -> Option<Arc<Queue>> {
        self.target
            .as_ref()
            .filter(|target| !matches!(target.role, Role::Global { .. }))
            .cloned()
    }
}

impl Queue {
    pub fn submit(self: &Arc<Self>, job: impl Into<Job>) {
        self.submit_with(job.into(), Options::default());
    }

    pub fn submit_with(self: &Arc<Self>, job: Job, options: Options) {
        if let Role::Global { class, overcommits } = self.role {
            let pool = if overcommits {
                pool::overcommitted()
            } else {
                pool::shared()
            };
            // The default class is only a fallback.
            let chosen = match class {
                Qos::Default => options.class,
                class => options.class_on(Some(class)),
            };
            return pool.push(job, rank(chosen), Self::global_with(class, overcommits));
        }
        let state = self.state.lock();
        let item = Item {
            barrier: options.barrier || !self.is_concurrent(),
            class: options.class_on(state.class).max(state.floor),
            work: Work::Job(job),
        };
        self.enqueue(state, item);
    }

    fn enqueue<'a>(self: &'a Arc<Self>, mut state: Guard<'a, State>, item: Item) {
        let class = item.class;
        let is_more_urgent = rank(class) > rank(state.most_urgent);
        if is_more_urgent || state.waiting.is_empty() {
            state.most_urgent = class;
        }
        if self.is_workloop() {
            if state.suspension.inactive {
                fatal(format_args!(
                    "work was submitted to the inactive workloop {:?}",
                    self.label
                ));
            }
            let place = state
                .waiting
                .partition_point(|other| rank(other.class) >= rank(class));
            state.waiting.insert(place, item);
        } else {
            state.waiting.push_back(item);
        }

        if is_more_urgent
            && state.has_turn_waiting
            && state.target.is_some()
            && !state.overcommits()
        {
            self.submit_turn(state);
        } else {
            self.admit_waiting(state);
        }
    }

    pub(super) fn admit_waiting(self: &Arc<Self>, mut state: Guard<State>) {
        while let Some(item) = state.waiting.front() {
            let (barrier, is_job) = (item.barrier, matches!(item.work, Work::Job(_)));
            if !state.admit(barrier, self.width()) {
                return;
            }
            if barrier && is_job {
                (state.turns, state.has_turn_waiting) = (state.turns + 1, true);
                return self.submit_turn(state);
            }
            match (state.waiting.pop_front(), &state.target) {
                (
                    Some(Item {
                        work: Work::Caller(caller),
                        ..
                    }),
                    _,
                ) => _ = caller.send(()),
                (
                    Some(Item {
                        work: Work::Job(job),
                        class,
                        ..
                    }),
                    Some(target),
                ) => {
                    let queue = self.clone();
                    let admitted = move || queue.run_one(job, class);
                    target.submit_with(admitted.into(), Options::enforcing(class));
                }
                _ => unreachable!("only the main queue has no target, and it is serial"),
            }
        }
    }

    fn submit_turn(self: &Arc<Self>, state: Guard<State>) {
        debug_assert!(state.has_turn_waiting && state.exclusive && state.admitted == 1);
        let (queue, number) = (self.clone(), state.turns);
        let turn = Job::from(move || queue.run_turn(number));
        let (target, class) = (state.target.clone(), state.most_urgent);
        drop(state);
        match target {
            Some(target) => target.submit_with(turn, Options::enforcing(class)),
            None => main_thread::push(turn),
        }
    }

    fn run_one(self: &Arc<Self>, job: Job, class: Option<Qos>) {
        let mut state = self.state.lock();
        debug_assert!(state.admitted > 0 && !state.exclusive);
        if !state.suspension.is_running() {
            // The queue was suspended while the job waited for its target.
            state.admitted -= 1;
            let (barrier, work) = (false, Work::Job(job));
            return state.waiting.push_front(Item {
                barrier,
                class,
                work,
            });
        }
        drop(state);
        self.frame(false, || {
            Qos::during(Some(rank(class)), || job.run_in_pool())
        });
        self.leave();
    }

    fn run_turn(self: &Arc<Self>, number: u64) {
        let mut state = self.state.lock();
        if state.turns != number || !std::mem::take(&mut state.has_turn_waiting) {
            return;
        }
        let target = |state: &State| state.target.as_ref().map(Arc::as_ptr);
        let started_on = target(&state);
        let batch = match state.overcommits() {
            true => OVERCOMMITTED_BATCH,
            // What these jobs submit waits for the run loop's next pass.
            false if self.role == Role::Main => state.waiting.len(),
            // A workloop chooses again after every job.
            false if Self::is_inside_workloop() => 1,
            false => BATCH,
        };
        for _ in 0..batch {
            debug_assert!(state.exclusive && state.admitted == 1, "a turn runs alone");
            let Some((job, class)) = state.next_barrier_job() else {
                break;
            };
            drop(state);
            self.frame(true, || {
                Qos::during(Some(rank(class)), || job.run_in_pool())
            });
            state = self.state.lock();
            if target(&state) != started_on {
                break;
            }
        }
        state.admitted -= 1;
        self.admit_waiting(state);
    }

    fn leave(self: &Arc<Self>) {
        let mut state = self.state.lock();
        state.admitted -= 1;
        self.admit_waiting(state);
    }

    /// Waits to be admitted, and gives the next queue to enter.
    fn enter(self: &Arc<Self>, barrier: bool) -> Option<Arc<Self>> {
        let mut state = self.state.lock();
        if state.waiting.is_empty() && state.admit(barrier, self.width()) {
            return state.target_to_enter();
        }
        if self.held().is_some_and(|exclusive| exclusive || barrier) {
            self.report_deadlock();
        }
        let (caller, admission) = sync_channel(1);
        let on_main = || main_thread::is_current().then_some(Qos::UserInteractive);
        let (class, work) = (Qos::current().or_else(on_main), Work::Caller(caller));
        // A workloop's caller must not overtake what it submitted before.
        let class = if self.is_workloop() {
            Options::default().class_on(None).max(state.floor)
        } else {
            class
        };
        self.enqueue(
            state,
            Item {
                barrier,
                class,
                work,
            },
        );
        _ = admission.recv();
        self.state.lock().target_to_enter()
    }

    fn report_deadlock(&self) -> ! {
        fatal(format_args!(
            "dispatch_sync called on queue {:?}, which this thread already holds",
            self.label
        ))
    }

    /// Runs `work` on this queue and waits for it. Only the main queue moves it to another thread.
    pub fn sync<T: Send>(self: &Arc<Self>, barrier: bool, work: impl FnOnce() -> T + Send) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.run_synchronously(barrier, &mut || result = work.take().map(|work| work()));
        result.expect("the work has run")
    }

    fn run_synchronously(self: &Arc<Self>, barrier: bool, work: &mut (dyn FnMut() + Send)) {
        match self.role {
            Role::Global { .. } => self.frame(false, work),
            Role::Main if self.held().is_some() => self.report_deadlock(),
            Role::Main => {
                // SAFETY: only the lifetime changes, and this call waits until the job has run.
                let work: &'static mut (dyn FnMut() + Send) = unsafe { std::mem::transmute(work) };
                let (done, completion) = sync_channel(1);
                self.submit(move || {
                    work();
                    _ = done.send(());
                });
                _ = pool::blocking(|| completion.recv());
            }
            Role::Created | Role::Workloop => {
                let barrier = barrier || !self.is_concurrent();
                match self.enter(barrier) {
                    Some(target) => {
                        target.run_synchronously(false, &mut || self.frame(barrier, &mut *work))
                    }
                    None => self.frame(barrier, work),
                }
                self.leave();
            }
        }
    }
}
