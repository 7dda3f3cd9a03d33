//! `pthread_cond_t`. glibc's would not fit after Darwin's signature.
//!
//! A waiter reads `sequence` while it holds the mutex and sleeps until that changes. POSIX lets a
//! program destroy the variable once its waiters are woken, so destruction waits for them to leave.

use std::ffi::c_int;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};

use libc::timespec;

use super::cancel;
use super::futex::{self, Deadline, EVERYONE, Sharing, TIMED_OUT, from_timespec};
use super::mutex::Mutex;
use super::thread::{self, Thread};
use crate::errno::{INVALID, Result, number};
use crate::pointer::Ptr;

const SIGNATURE: u64 = 0x3CB0_B1BB;
/// Set in `waiters` by a thread that waits for the count to reach zero.
const DESTROYING: u32 = 1 << 31;

#[repr(C)]
#[derive(Default)]
pub struct Condition {
    signature: u64,
    sequence: AtomicU32,
    waiters: AtomicU32,
    /// The value of [`thread::forks`] when the waiters came.
    process: AtomicU32,
    sharing: Sharing,
}

impl Condition {
    pub fn wake(&self, count: c_int) {
        if self.waiters.load(SeqCst) != 0 {
            let (sequence, sharing) = (&raw const self.sequence, self.sharing);
            self.sequence.fetch_add(1, SeqCst);
            futex::wake(sequence, count, sharing);
        }
    }

    /// Stops counting the waiters that a `fork` left behind. No other thread is beginning to wait.
    fn forget_parent(&self) {
        let process = thread::forks();
        if self.sharing == Sharing::Private && self.process.load(Relaxed) != process {
            self.process.store(process, Relaxed);
            self.waiters.store(0, SeqCst);
        }
    }

    fn leave(&self) {
        let (waiters, sharing) = (&raw const self.waiters, self.sharing);
        if self.waiters.fetch_sub(1, SeqCst) == DESTROYING | 1 {
            futex::wake(waiters, 1, sharing);
        }
    }

    fn wait(&self, mutex: &Mutex, deadline: Deadline, cancels: bool) -> Result<()> {
        let cancellation = &Thread::current().cancellation;
        self.forget_parent();
        self.waiters.fetch_add(1, SeqCst);
        let sequence = self.sequence.load(SeqCst);
        mutex.unlock().inspect_err(|_| self.leave())?;
        let sleep = || futex::wait(&self.sequence, sequence, self.sharing, deadline);
        let result = if cancels {
            cancellation.waking(&|| self.wake(EVERYONE), sleep)
        } else {
            Some(sleep())
        };
        self.leave();
        mutex.lock()?;
        if cancels {
            cancel::pthread_testcancel();
        }
        match result {
            Some(Err(TIMED_OUT)) => Err(TIMED_OUT),
            _ => Ok(()),
        }
    }
}

extern "C" fn pthread_cond_init(condition: Ptr<Condition>, with: Option<&Attributes>) -> c_int {
    number(|| {
        condition.write(Condition {
            signature: SIGNATURE,
            sharing: with.map_or(Sharing::Private, |attributes| attributes.sharing),
            ..Condition::default()
        })
    })
}

extern "C" fn pthread_cond_destroy(condition: &Condition) -> c_int {
    /// Long enough for any woken waiter to leave. One that is suspended may never do so.
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(1);
    let Condition { waiters, .. } = condition;
    condition.forget_parent();
    if waiters.load(Acquire) == 0 {
        return 0;
    }
    // A static variable is often destroyed at exit while threads still wait on it.
    if futex::wake(&condition.sequence, EVERYONE, condition.sharing) != 0 {
        return libc::EBUSY;
    }
    let deadline = Deadline::after(PATIENCE);
    let mut result = 0;
    while let count @ 1.. = waiters.fetch_or(DESTROYING, SeqCst) & !DESTROYING {
        if futex::wait(waiters, count | DESTROYING, condition.sharing, deadline) == Err(TIMED_OUT) {
            result = libc::EBUSY;
            break;
        }
    }
    waiters.fetch_and(!DESTROYING, Relaxed);
    result
}

extern "C" fn pthread_cond_signal(condition: &Condition) -> c_int {
    condition.wake(1);
    0
}

/// Also serves to signal one chosen thread, since the others may always wake spuriously.
extern "C" fn pthread_cond_broadcast(condition: &Condition) -> c_int {
    condition.wake(EVERYONE);
    0
}

extern "C-unwind" fn wait<const CANCELS: bool>(condition: &Condition, mutex: &Mutex) -> c_int {
    number(|| condition.wait(mutex, Deadline::Never, CANCELS))
}

extern "C-unwind" fn wait_until<const CANCELS: bool>(
    condition: &Condition,
    mutex: &Mutex,
    until: Option<&timespec>,
) -> c_int {
    let deadline = |&time| from_timespec(time).map(Deadline::Calendar);
    number(|| condition.wait(mutex, until.map_or(Ok(Deadline::Never), deadline)?, CANCELS))
}

extern "C-unwind" fn pthread_cond_timedwait_relative_np(
    condition: &Condition,
    mutex: &Mutex,
    wait: Option<&timespec>,
) -> c_int {
    let deadline = |&time| from_timespec(time).map(Deadline::after);
    number(|| condition.wait(mutex, wait.map_or(Ok(Deadline::Never), deadline)?, true))
}

/// `pthread_condattr_t` and `pthread_rwlockattr_t`.
#[repr(C)]
#[derive(Default)]
pub struct Attributes {
    pub sharing: Sharing,
}

extern "C" fn init(attributes: Ptr<Attributes>) -> c_int {
    number(|| attributes.write(Attributes::default()))
}

extern "C" fn destroy(attributes: Option<&Attributes>) -> c_int {
    number(|| attributes.ok_or(INVALID))
}

extern "C" fn get_sharing(attributes: &Attributes, sharing: Ptr<c_int>) -> c_int {
    number(|| sharing.write(attributes.sharing.to_darwin()))
}

extern "C" fn set_sharing(attributes: &mut Attributes, sharing: c_int) -> c_int {
    number(|| Sharing::from_darwin(sharing).map(|sharing| attributes.sharing = sharing))
}

objrun_exports::exports! {
    own: [
        pthread_cond_init, pthread_cond_destroy, pthread_cond_signal, pthread_cond_broadcast,
        pthread_cond_timedwait_relative_np,
    ],
    named: [
        "pthread_cond_signal_thread_np" => pthread_cond_broadcast,
        "pthread_cond_wait" => wait::<true>,
        "pthread_cond_wait$NOCANCEL" => wait::<false>,
        "pthread_cond_timedwait" => wait_until::<true>,
        "pthread_cond_timedwait$NOCANCEL" => wait_until::<false>,
        "pthread_condattr_init" => init,
        "pthread_condattr_destroy" => destroy,
        "pthread_condattr_getpshared" => get_sharing,
        "pthread_condattr_setpshared" => set_sharing,
        "pthread_rwlockattr_init" => init,
        "pthread_rwlockattr_destroy" => destroy,
        "pthread_rwlockattr_getpshared" => get_sharing,
        "pthread_rwlockattr_setpshared" => set_sharing,
    ],
}
