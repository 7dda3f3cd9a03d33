//! Locks that `fork` waits for, so that its child finds what they guard whole and unlocked.
//!
//! Nobody takes one while holding another, but for a zone's, or calls the program. They are taken
//! after the program's own handlers have run, which may therefore use them.

use crate::prelude::*;
use crate::threads::futex::Sharing::Private;
use crate::threads::lock::{ANYONE, RawLock, single_threaded};

/// Each has a cache line to itself.
#[repr(align(64))]
pub struct ForkLock(RawLock);

pub static ENVIRONMENT: ForkLock = ForkLock(RawLock::new());
/// Held around the calls that take glibc's own lock on the time zone, which `fork` does not free.
pub static TIME_ZONE: ForkLock = ForkLock(RawLock::new());
/// Likewise, for its lock on the connection to the system's log.
pub static SYSLOG: ForkLock = ForkLock(RawLock::new());
/// Likewise, for its locks on the positions of `getpwent` and its relatives.
pub static POSITIONS: ForkLock = ForkLock(RawLock::new());
/// For changes to the list of `malloc` zones.
pub static ZONE_LIST: ForkLock = ForkLock(RawLock::new());
/// Created zones take these in turn, for their chains of blocks. They are the last that `fork`
/// takes, since a replaced `malloc` may use a zone under any other lock.
pub static ZONE_CHAINS: [ForkLock; 16] = [const { ForkLock(RawLock::new()) }; _];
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

fn all() -> impl Iterator<Item = &'static RawLock> {
    let single = [
        &ENVIRONMENT,
        &TIME_ZONE,
        &SYSLOG,
        &POSITIONS,
        &TABLES,
        &ZONE_LIST,
    ];
    single.into_iter().chain(&ZONE_CHAINS).map(|lock| &lock.0)
}

pub fn initialize() {
    extern "C" fn lock_all() {
        all().for_each(|lock| lock.lock(ANYONE, Private));
    }
    extern "C" fn unlock_all() {
        all().for_each(|lock| lock.unlock(Private));
    }
    let [before, after] = [lock_all, unlock_all].map(|handler| handler as usize);
    linked!(pthread_atfork(before, after, after) -> c_int);
}

/// Defines glibc's `setpwent` and the like, under [`POSITIONS`]. Some of them take no argument.
macro_rules! moving_position {
    ($($name:ident),*) => {$(
        extern "C" fn $name(stays_open: c_int) {
            POSITIONS.with(|| host!($name(stays_open)));
        }
    )*};
}
pub(crate) use moving_position;
