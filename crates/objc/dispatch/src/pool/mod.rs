//! The worker threads.
//!
//! The most urgent job is taken first. In the shared pool it starts only while fewer workers than
//! there are processors are busy at its class or above. A worker that is blocked is not busy: our own
//! waits say so, and while jobs are held back a monitor thread [asks the kernel](probe) about the rest.
//!
//! To keep a burst of short jobs from starting many threads, only one is summoned at a time: it
//! summons the next if it finds more to do than the job that it takes.
//!
//! A pool's lock is a leaf.

mod probe;

use std::cell::Cell;
use std::collections::VecDeque;
use std::ffi::c_int;
use std::sync::{Condvar, Once};
use std::time::Duration;

use probe::Sample;

use objrun_locks::{Guard, Mutex};

use crate::base::job::Job;
use crate::base::per_process::PerProcess;
use crate::base::qos::Qos;
use crate::base::{fatal, report, thread};

const IDLE_LIFETIME: Duration = Duration::from_secs(5);
/// The monitor looks less and less often while it finds that nothing can start.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

/// The most workers that overcommit. This and the shared pool's limits are a Mac's.
pub const MOST_THREADS: usize = 512;
const LEAST_SHARED_LIMIT: usize = 64;
const SHARED_PER_PROCESSOR: usize = 5;

/// The queue on whose behalf a job runs.
pub trait Runner: Sync {
    fn run(&self, job: Job);
}

pub struct Pool {
    /// How many workers may be busy, and how many there may be.
    width: usize,
    limit: usize,
    state: Mutex<State>,
    summons: Condvar,
    held_back: Condvar,
}

#[derive(Default)]
struct State {
    /// By class, the jobs that wait and the number of busy workers.
    waiting: [VecDeque<(Job, &'static dyn Runner)>; Qos::ALL.len()],
    busy: [usize; Qos::ALL.len()],
    /// A worker keeps its place while it lives.
    workers: Vec<Option<Worker>>,
    threads: usize,
    idle: usize,
    /// A thread has been woken or started, and has not yet looked for a job.
    summoned: bool,
    monitor: Monitor,
}

#[derive(Default, PartialEq)]
enum Monitor {
    #[default]
    Unstarted,
    Watching,
    Asleep,
}

#[derive(Clone, Copy)]
struct Worker {
    thread: c_int,
    /// The class of the job that it is running.
    class: Option<Qos>,
    is_blocked: bool,
    /// Advances with each change, so that the monitor can tell that its finding is out of date.
    changes: u64,
    sample: Option<Sample>,
}

thread_local! {
    /// The place of this thread, if it works for the shared pool.
    static PLACE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// For the global queues.
pub fn shared() -> &'static Pool {
    static POOL: PerProcess<Pool> = PerProcess::new(|| {
        // Programs assume a second processor, which every Mac has.
        let width = thread::processors().max(2);
        Pool::new(width, LEAST_SHARED_LIMIT.max(SHARED_PER_PROCESSOR * width))
    });
    POOL.get()
}

/// For work that gets a thread however busy the processors are.
pub fn overcommitted() -> &'static Pool {
    static POOL: PerProcess<Pool> = PerProcess::new(|| Pool::new(usize::MAX, MOST_THREADS));
    POOL.get()
}

/// Runs a wait that may be long. If this is a worker, another takes its processor at once.
pub fn blocking<T>(wait: impl FnOnce() -> T) -> T {
    let Some(place) = PLACE.get() else {
        return wait();
    };
    let pool = shared();
    let mut state = pool.state.lock();
    state.update(place, |worker| worker.is_blocked = true);
    pool.summon(state);
    let result = wait();
    pool.state
        .lock()
        .update(place, |worker| worker.is_blocked = false);
    result
}

impl State {
    /// Changes a worker, and keeps the count of busy ones.
    fn update(&mut self, place: usize, change: impl FnOnce(&mut Worker)) {
        let Some(Some(worker)) = self.workers.get_mut(place) else {
            return;
        };
        let busy_at = |worker: &Worker| worker.class.filter(|_| !worker.is_blocked);
        if let Some(class) = busy_at(worker) {
            self.busy[class as usize] -= 1;
        }
        change(worker);
        worker.changes += 1;
        if let Some(class) = busy_at(worker) {
            self.busy[class as usize] += 1;
        }
    }

    fn has_jobs(&self) -> bool {
        self.waiting.iter().any(|jobs| !jobs.is_empty())
    }

    /// The class of the most urgent job, if it may start.
    fn admissible(&self, width: usize) -> Option<Qos> {
        let class = Qos::ALL
            .into_iter()
            .rfind(|&class| !self.waiting[class as usize].is_empty())?;
        (self.busy[class as usize..].iter().sum::<usize>() < width).then_some(class)
    }

    fn enroll(&mut self) -> usize {
        let vacancy = self.workers.iter().position(Option::is_none);
        let place = vacancy.unwrap_or(self.workers.len());
        self.workers.resize(self.workers.len().max(place + 1), None);
        self.workers[place] = Some(Worker {
            thread: thread::id(),
            class: None,
            is_blocked: false,
            changes: 0,
            sample: None,
        });
        place
    }
}

impl Pool {
    fn new(width: usize, limit: usize) -> Self {
        Self {
            width,
            limit,
            state: Mutex::default(),
            summons: Condvar::new(),
            held_back: Condvar::new(),
        }
    }

    pub fn push(&'static self, job: Job, class: Qos, runner: &'static dyn Runner) {
        let mut state = self.state.lock();
        state.waiting[class as usize].push_back((job, runner));
        self.summon(state);
    }

    /// Sees to it that the waiting jobs get a thread, and unlocks.
    fn summon(&'static self, mut state: Guard<State>) {
        if state.summoned || !state.has_jobs() {
            return;
        }
        if state.idle == 0 {
            // Even if the jobs are held back, since the monitor can only wake a worker.
            if state.threads < self.limit {
                (state.summoned, state.threads) = (true, state.threads + 1);
                drop(state);
                self.start_worker();
            }
        } else if state.admissible(self.width).is_some() {
            state.summoned = true;
            drop(state);
            self.summons.notify_one();
        } else {
            self.watch(&mut state);
        }
    }

    #[cold]
    fn start_worker(&'static self) {
        let Err(error) = thread::try_start("dispatch", || self.work()) else {
            return;
        };
        let mut state = self.state.lock();
        (state.summoned, state.threads) = (false, state.threads - 1);
        if state.threads == 0 {
            fatal(format_args!("cannot start a thread: {error}"));
        }
        // A worker may have gone idle, and left the jobs to this one.
        self.summons.notify_one();
        drop(state);
        static REPORTED: Once = Once::new();
        REPORTED.call_once(|| {
            report(format_args!(
                "jobs wait, since no further thread can start: {error}"
            ))
        });
    }

    fn work(&'static self) {
        let mut state = self.state.lock();
        let place = state.enroll();
        PLACE.set((self.width < self.limit).then_some(place));
        let mut has_expired = false;
        loop {
            state.summoned = false;
            while let Some(class) = state.admissible(self.width)
                && let Some((job, runner)) = state.waiting[class as usize].pop_front()
            {
                state.update(place, |worker| worker.class = Some(class));
                self.summon(state);
                Qos::during(Some(class), || runner.run(job));
                state = self.state.lock();
                state.update(place, |worker| {
                    (worker.class, worker.is_blocked) = (None, false)
                });
                has_expired = false;
            }
            if has_expired && (state.idle > 0 || !state.has_jobs()) {
                (state.workers[place], state.threads) = (None, state.threads - 1);
                PLACE.set(None);
                return self.summon(state);
            }
            state.idle += 1;
            if state.has_jobs() {
                self.watch(&mut state);
            }
            (state, has_expired) = state.wait_for(&self.summons, IDLE_LIFETIME);
            state.idle -= 1;
        }
    }

    /// Has the monitor look for blocked workers.
    fn watch(&'static self, state: &mut State) {
        match std::mem::replace(&mut state.monitor, Monitor::Watching) {
            Monitor::Watching => {}
            Monitor::Asleep => self.held_back.notify_one(),
            Monitor::Unstarted => thread::start("dispatch pool", || self.monitor()),
        }
    }

    fn monitor(&self) {
        probe::leave_descriptor_table();
        let mut pause = SHORTEST_PAUSE;
        loop {
            std::thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
            let mut state = self.state.lock();
            if !state.has_jobs() || state.idle == 0 {
                state.monitor = Monitor::Asleep;
                drop(state.wait_while(&self.held_back, |state| state.monitor == Monitor::Asleep));
                continue;
            }
            state = self.sample_workers(state);
            if state.admissible(self.width).is_some() {
                pause = SHORTEST_PAUSE;
                if state.idle > 0 && !std::mem::replace(&mut state.summoned, true) {
                    self.summons.notify_one();
                }
            }
        }
    }

    /// Finds out which workers are blocked, with the pool unlocked meanwhile.
    fn sample_workers<'a>(&'a self, state: Guard<'a, State>) -> Guard<'a, State> {
        let mut seen = state.workers.clone();
        drop(state);
        for worker in seen
            .iter_mut()
            .flatten()
            .filter(|worker| worker.class.is_some())
        {
            worker.sample = Some(Sample::take(worker.thread, worker.sample));
        }
        let mut state = self.state.lock();
        for (place, seen) in seen.into_iter().enumerate() {
            let Some(seen) = seen.filter(|seen| seen.class.is_some()) else {
                continue;
            };
            state.update(place, |worker| {
                if (worker.thread, worker.changes) == (seen.thread, seen.changes) {
                    worker.sample = seen.sample;
                    worker.is_blocked = seen.sample.is_some_and(|sample| sample.is_blocked);
                }
            });
        }
        state
    }
}
