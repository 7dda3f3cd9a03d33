//! Mach semaphores.
//!
//! Programs signal them from signal handlers, so nothing here takes a lock: each is one entry of a
//! fixed table, found from its port name.

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use super::port::{
    ABORTED, FIRST_SEMAPHORE, INVALID_ARGUMENT, INVALID_NAME, INVALID_VALUE, Outcome, Port,
    RESOURCE_SHORTAGE, Status, TASK, TERMINATED, TIMED_OUT, call, call_on,
};
use crate::pointer::Ptr;
use crate::threads::futex::{self, Deadline, EVERYONE, Sharing::Private};

const MOST: usize = 1 << 16;

struct Semaphore {
    /// Odd while the entry is in use.
    generation: AtomicU32,
    count: AtomicU32,
    waiters: AtomicU32,
    /// Counts the calls of `semaphore_signal_all`.
    broadcasts: AtomicU32,
    /// What waiters sleep on. It advances after each change to the others.
    changes: AtomicU32,
}

// SAFETY: every field is an integer.
static TABLE: [Semaphore; MOST] = unsafe { std::mem::zeroed() };
static NEXT: AtomicUsize = AtomicUsize::new(0);

fn find(port: Port) -> Outcome<&'static Semaphore> {
    let entry = TABLE.get((port.wrapping_sub(FIRST_SEMAPHORE) >> 2) as usize);
    entry
        .filter(|it| it.generation.load(SeqCst) % 2 == 1)
        .ok_or(INVALID_NAME)
}

impl Semaphore {
    fn changed(&self, waking: c_int) {
        self.changes.fetch_add(1, SeqCst);
        if self.waiters.load(SeqCst) != 0 {
            futex::wake(&self.changes, waking, Private);
        }
    }

    fn wait(&self, deadline: Deadline) -> Outcome {
        let (generation, broadcasts) = (self.generation.load(SeqCst), self.broadcasts.load(SeqCst));
        self.waiters.fetch_add(1, SeqCst);
        let result = loop {
            let changes = self.changes.load(SeqCst);
            if self.generation.load(SeqCst) != generation {
                break Err(TERMINATED);
            }
            let take = |count: u32| count.checked_sub(1);
            if self.broadcasts.load(SeqCst) != broadcasts
                || self.count.try_update(SeqCst, SeqCst, take).is_ok()
            {
                break Ok(());
            }
            match futex::wait(&self.changes, changes, Private, deadline) {
                Ok(()) => {}
                Err(futex::TIMED_OUT) => break Err(TIMED_OUT),
                Err(_) => break Err(ABORTED),
            }
        };
        self.waiters.fetch_sub(1, SeqCst);
        result
    }
}

extern "C" fn semaphore_create(
    task: Port,
    result: Ptr<Port>,
    _policy: c_int,
    value: c_int,
) -> Status {
    call_on(task, TASK, || {
        let value = value.try_into().or(Err(INVALID_ARGUMENT))?;
        let claim = |generation: u32| generation.is_multiple_of(2).then_some(generation + 1);
        let mut indices = (0..MOST).map(|_| NEXT.fetch_add(1, Relaxed) % MOST);
        let index = indices.find(|&at| {
            TABLE[at]
                .generation
                .try_update(SeqCst, SeqCst, claim)
                .is_ok()
        });
        let index = index.ok_or(RESOURCE_SHORTAGE)?;
        TABLE[index].count.store(value, SeqCst);
        result.set(FIRST_SEMAPHORE + ((index as u32) << 2));
        Ok(())
    })
}

extern "C" fn semaphore_destroy(task: Port, port: Port) -> Status {
    call_on(task, TASK, || {
        let semaphore = find(port)?;
        semaphore.generation.fetch_add(1, SeqCst);
        semaphore.changed(EVERYONE);
        Ok(())
    })
}

extern "C" fn semaphore_signal(port: Port) -> Status {
    call(|| {
        let semaphore = find(port)?;
        semaphore.count.fetch_add(1, SeqCst);
        semaphore.changed(1);
        Ok(())
    })
}

extern "C" fn semaphore_signal_all(port: Port) -> Status {
    call(|| {
        let semaphore = find(port)?;
        semaphore.broadcasts.fetch_add(1, SeqCst);
        semaphore.changed(EVERYONE);
        Ok(())
    })
}

extern "C" fn semaphore_wait(port: Port) -> Status {
    call(|| find(port)?.wait(Deadline::Never))
}

/// `mach_timespec_t`.
#[repr(C)]
struct Wait {
    seconds: u32,
    nanoseconds: u32,
}

extern "C" fn semaphore_timedwait(port: Port, wait: Wait) -> Status {
    if wait.nanoseconds >= 1_000_000_000 {
        return INVALID_VALUE;
    }
    let wait = Duration::new(wait.seconds.into(), wait.nanoseconds);
    call(|| find(port)?.wait(Deadline::after(wait)))
}

objrun_exports::exports! {
    own: [
        semaphore_create, semaphore_destroy, semaphore_signal, semaphore_signal_all,
        semaphore_wait, semaphore_timedwait,
    ],
}
