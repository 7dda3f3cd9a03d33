//! Locks that `fork` waits for, so that its child finds what they guard whole and unlocked.
//!
//! They are taken after the program's own handlers have run, which may therefore use them. [`Rank`]
//! has their place in the order.

use objrun_locks::{Rank, Ranked};

use crate::prelude::*;
use crate::threads::futex::Sharing::Private;
use crate::threads::lock::{ANYONE, RawLock, single_threaded};

/// Each has a cache line to itself.
#[repr(align(64))]
pub struct ForkLock(RawLock, Ranked);

pub static ENVIRONMENT: ForkLock = ForkLock::new(Rank::Environment);
/// Held around the calls that take glibc's own lock on the time zone, which `fork` does not free.
pub static TIME_ZONE: ForkLock = ForkLock::new(Rank::TimeZone);
/// Likewise, for its lock on the connection to the system's log.
pub static SYSLOG: ForkLock = ForkLock::new(Rank::Syslog);
/// Likewise, for its locks on the positions of `getpwent` and its relatives. `fork` itself takes
/// this one, before any handler runs.
pub static POSITIONS: ForkLock = ForkLock::new(Rank::DatabasePositions);
/// For changes to the list of `malloc` zones.
pub static ZONE_LIST: ForkLock = ForkLock::new(Rank::ZoneList);
/// Created zones take these in turn, for their chains of blocks.
pub static ZONE_CHAINS: [ForkLock; 16] = [const { ForkLock::new(Rank::ZoneChain) }; _];
/// For small tables that are held only for a moment.
pub static TABLES: ForkLock = ForkLock::new(Rank::SmallTables);

impl ForkLock {
    const fn new(rank: Rank) -> Self {
        Self(RawLock::new(), Ranked::new(rank))
    }

    /// `work` must not be the first call of a [`host!`] function: see [`prepared!`].
    #[inline]
    pub fn with<T>(&self, work: impl FnOnce() -> T) -> T {
        let _held = self.1.hold();
        if single_threaded() {
            return work();
        }
        self.0.lock(ANYONE, Private);
        let result = work();
        self.0.unlock(Private);
        result
    }
}

const SINGLE: [&ForkLock; 5] = [&ENVIRONMENT, &TIME_ZONE, &SYSLOG, &TABLES, &ZONE_LIST];

fn all() -> impl Iterator<Item = &'static RawLock> {
    SINGLE.into_iter().chain(&ZONE_CHAINS).map(|lock| &lock.0)
}

/// This comes before the runtime starts, since glibc runs the newest handler first.
pub fn register_fork_handlers() {
    #[cfg(debug_assertions)]
    use {crate::threads::lock::Lock, objrun_locks::Held};
    #[cfg(debug_assertions)]
    static HELD: Lock<Option<[Held; SINGLE.len()]>> = Lock::new(None);
    extern "C" fn lock_all() {
        all().for_each(|lock| lock.lock(ANYONE, Private));
        #[cfg(debug_assertions)]
        HELD.lock().replace(SINGLE.map(|lock| lock.1.hold()));
    }
    extern "C" fn unlock_all() {
        #[cfg(debug_assertions)]
        HELD.lock().take();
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
