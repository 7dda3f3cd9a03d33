//! Watching for a process's exit.
//!
//! A pidfd tells at once. A timer stands in while there can be none, and notices if the program
//! closes it.

use std::sync::{Arc, Weak};
use std::time::Duration;

use objrun_locks::{Mutex, Rank};

use super::poller::{Direction, Readiness};
use super::private::Private;
use super::timer::Timer;
use crate::base::job::Job;
use crate::base::sys::{failed_with, poll_now, sys};

const PERIOD_WITH_PIDFD: Duration = Duration::from_secs(1);
const PERIOD_WITHOUT: Duration = Duration::from_millis(20);

/// A request to run a job once a process has exited, which it may have already.
#[must_use = "dropping a watch ends it"]
pub struct ExitWatch {
    _state: Arc<Mutex<State>>,
}

struct State {
    process: libc::pid_t,
    job: Option<Job>,
    readiness: Option<Readiness>,
    pidfd: Option<Private>,
    timer: Option<Timer>,
}

impl ExitWatch {
    pub fn new(process: libc::pid_t, job: impl Into<Job>) -> Self {
        let shared = Arc::new(Mutex::new(
            Rank::DispatchExitWatch,
            State {
                process,
                job: Some(job.into()),
                readiness: None,
                pidfd: None,
                timer: None,
            },
        ));
        shared.lock().watch(Arc::downgrade(&shared));
        Self { _state: shared }
    }
}

impl State {
    fn watch(&mut self, shared: Weak<Mutex<Self>>) {
        self.readiness = None;
        if self.pidfd.as_ref().and_then(Private::get).is_none() {
            // SAFETY: only integers are passed.
            self.pidfd = Private::open(|| unsafe { sys!(SYS_pidfd_open, self.process, 0) }).ok();
        }
        let check = move || _ = shared.upgrade().map(|shared| check(&shared));
        let pidfd = self.pidfd.as_ref().and_then(Private::get);
        self.readiness = pidfd.map(|fd| Readiness::new(fd, Direction::Read, check.clone()));
        let period = match pidfd {
            Some(_) => PERIOD_WITH_PIDFD,
            None if self.has_exited() => Duration::ZERO,
            None => PERIOD_WITHOUT,
        };
        self.timer = Some(Timer::after(period, check));
    }

    fn has_exited(&self) -> bool {
        if let Some(pidfd) = self.pidfd.as_ref().and_then(Private::get) {
            return poll_now(pidfd, libc::POLLIN) & libc::POLLIN != 0;
        }
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: `waitid` fills in a plain C structure and leaves the child for the program to
        // reap. The null signal is not sent.
        unsafe {
            let mut ended: libc::siginfo_t = std::mem::zeroed();
            match sys!(
                SYS_waitid,
                libc::P_PID,
                self.process,
                &raw mut ended,
                options
            ) {
                Ok(_) => ended.si_pid() != 0,
                Err(_) => failed_with(&sys!(SYS_kill, self.process, 0), libc::ESRCH),
            }
        }
    }
}

fn check(shared: &Arc<Mutex<State>>) {
    let mut state = shared.lock();
    if state.job.is_some() && !state.has_exited() {
        return state.watch(Arc::downgrade(shared));
    }
    let job = state.job.take();
    state.readiness = None;
    (state.pidfd, state.timer) = (None, None);
    drop(state);
    job.into_iter().for_each(Job::run);
}
