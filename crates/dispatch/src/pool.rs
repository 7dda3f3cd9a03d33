//! The worker threads.
//!
//! Any job may block, so a waiting job must get a thread even when all processors have one. To keep
//! a burst of short jobs from starting many threads, only one is summoned at a time: it summons the
//! next if it finds more waiting than the job that it takes.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::{Job, lock, misuse};

const IDLE_LIFETIME: Duration = Duration::from_secs(5);
/// Twice a Mac's, since glibc's functions need more.
const STACK: usize = 1 << 20;

/// For the global queues. As on a Mac, at most this many of their jobs run or block at once.
pub static SHARED: Pool = Pool::new(64);
/// For serial queues, which get a thread however busy the global ones are.
pub static OVERCOMMITTED: Pool = Pool::new(512);

pub struct Pool {
    limit: usize,
    state: Mutex<State>,
    summons: Condvar,
}

struct State {
    jobs: VecDeque<Job>,
    threads: usize,
    idle: usize,
    /// A thread has been woken or started, and has not yet looked for a job.
    summoned: bool,
}

/// Starts a thread that, like a Mac's workers, takes no signal but its own faults.
pub fn start_thread(name: &str, body: impl FnOnce() + Send + 'static) -> bool {
    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    let builder = std::thread::Builder::new()
        .name(name.into())
        .stack_size(STACK);
    let started = builder.spawn(|| {
        let own = [
            SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP,
        ];
        let blocked = (1..32).filter(|signal| !own.contains(signal));
        let mask: u64 = blocked.map(|signal| 1 << (signal - 1)).sum();
        // SAFETY: the kernel reads a mask of the size given.
        unsafe {
            libc::syscall(
                libc::SYS_rt_sigprocmask,
                libc::SIG_SETMASK,
                &mask,
                0usize,
                8usize,
            )
        };
        body();
    });
    started.is_ok()
}

impl Pool {
    const fn new(limit: usize) -> Self {
        let state = State {
            jobs: VecDeque::new(),
            threads: 0,
            idle: 0,
            summoned: false,
        };
        Self {
            limit,
            state: Mutex::new(state),
            summons: Condvar::new(),
        }
    }

    pub fn push(&'static self, job: Job) {
        let mut state = lock(&self.state);
        state.jobs.push_back(job);
        self.summon(&mut state);
    }

    fn summon(&'static self, state: &mut State) {
        if state.summoned || state.jobs.is_empty() {
            return;
        }
        if state.idle > 0 {
            state.summoned = true;
            self.summons.notify_one();
        } else if state.threads < self.limit && start_thread("dispatch", || self.work()) {
            state.summoned = true;
            state.threads += 1;
        } else if state.threads == 0 {
            misuse("cannot start a thread");
        }
    }

    fn work(&'static self) {
        let mut state = lock(&self.state);
        let mut expired = false;
        loop {
            state.summoned = false;
            while let Some(job) = state.jobs.pop_front() {
                self.summon(&mut state);
                drop(state);
                job();
                state = lock(&self.state);
                expired = false;
            }
            if expired {
                state.threads -= 1;
                return;
            }
            state.idle += 1;
            let waited = self.summons.wait_timeout(state, IDLE_LIFETIME);
            let (woken, outcome) = waited.unwrap_or_else(PoisonError::into_inner);
            (state, expired) = (woken, outcome.timed_out());
            state.idle -= 1;
        }
    }
}
