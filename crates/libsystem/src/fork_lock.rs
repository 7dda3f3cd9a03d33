//! Locks that `fork` waits for, so that its child finds what they guard whole and unlocked.
//!
//! Nobody takes one while holding another, or calls the program. They are taken after the
//! program's own handlers have run, which may therefore use them.

use crate::prelude::*;
use crate::threads::futex::Sharing::Private;
use crate::threads::lock::{ANYONE, RawLock, single_threaded};

pub struct ForkLock(RawLock);

pub static ENVIRONMENT: ForkLock = ForkLock(RawLock::new());
/// Held around the calls that take glibc's own lock on the time zone, which `fork` does not free.
pub static TIME_ZONE: ForkLock = ForkLock(RawLock::new());
/// Likewise, for its lock on the connection to the system's log.
pub static SYSLOG: ForkLock = ForkLock(RawLock::new());
/// For small tables that are held only for a moment.
pub static TABLES: ForkLock = ForkLock(RawLock::new());

impl ForkLock {
    #[inline]
    pub fn with<T>(&self, work: impl FnOnce() -> T) -> T {
        if single_threaded() {
            return work();
        }
        self.0.lock(ANYONE, Private);
        let result = work();
        self.0.unlock(Private);
        result
    }
}

fn all() -> [&'static RawLock; 4] {
    [&ENVIRONMENT.0, &TIME_ZONE.0, &SYSLOG.0, &TABLES.0]
}

pub fn initialize() {
    extern "C" fn lock_all() {
        all().iter().for_each(|lock| lock.lock(ANYONE, Private));
    }
    extern "C" fn unlock_all() {
        all().iter().for_each(|lock| lock.unlock(Private));
    }
    let [before, after] = [lock_all, unlock_all].map(|handler| handler as usize);
    linked!(pthread_atfork(before, after, after) -> c_int);
}
