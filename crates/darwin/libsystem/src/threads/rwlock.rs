//! `pthread_rwlock_t`, in which readers and writers take turns.
//!
//! A waiting writer stops new readers, and its unlock admits every reader that has waited. So neither
//! side starves. A thread that holds a read lock may always take it again: the writer waits for it.
//!
//! The state is one word, and sleepers watch its lower half. An unlock's only write is to that word,
//! so the next owner may free the lock at once.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::condition::Attributes;
use super::futex::{self, Deadline, EVERYONE, Sharing};
use super::thread::{self, Thread};
use crate::errno::{Result, number, require};
use crate::pointer::Ptr;

const SIGNATURE: u64 = 0x2DA8_B3B4;

/// The fields of the state, as masks.
const READERS: u64 = 0x3F_FFFF;
const WRITER: u64 = 1 << 22;
/// Flips when the waiting readers are made readers.
const TURN: u64 = 1 << 23;
/// The value of [`thread::forks`] when the waiters came. They do not exist in a child.
const PROCESS: u64 = 0xFF << 24;
const WAITING_READERS: u64 = 0xFFFF << 32;
const WAITING_WRITERS: u64 = 0xFFFF << 48;
const WAITERS: u64 = WAITING_READERS | WAITING_WRITERS;

/// The futex's groups of sleepers.
const READING: u32 = 1;
const WRITING: u32 = 2;

/// One, in the units of `field`.
const fn one(field: u64) -> u64 {
    1 << field.trailing_zeros()
}

/// The read locks that a thread holds, one entry for each time that it locked.
struct Held {
    count: Cell<usize>,
    /// The addresses of as many as fit.
    locks: [Cell<usize>; 16],
}

thread_local! {
    static HELD: Held = const { Held { count: Cell::new(0), locks: [const { Cell::new(0) }; _] } };
}

impl Held {
    fn position(&self, lock: usize) -> Option<usize> {
        let mut listed = self.locks.iter().take(self.count.get());
        listed.rposition(|it| it.get() == lock)
    }

    /// An entry of zero stands for any lock, like those that did not fit.
    fn may_include(&self, lock: usize) -> bool {
        self.count.get() > self.locks.len() || self.position(lock).or(self.position(0)).is_some()
    }

    fn add(&self, lock: usize) {
        let index = self.count.replace(self.count.get() + 1);
        self.locks.get(index).inspect(|entry| entry.set(lock));
    }

    fn remove(&self, lock: usize) {
        let Some(last) = self.count.get().checked_sub(1) else {
            return;
        };
        let moved = self.locks.get(last).map_or(0, Cell::get);
        match self.position(lock).or_else(|| self.position(0)) {
            Some(index) => self.locks[index].set(moved),
            // Another thread took it.
            None if last < self.locks.len() => return,
            None => {}
        }
        self.count.set(last);
    }
}

#[repr(C)]
#[derive(Default)]
struct ReadWriteLock {
    signature: AtomicU64,
    state: AtomicU64,
    /// The writer's token, to refuse its second lock. Any thread may unlock.
    owner: AtomicU32,
    sharing: Sharing,
}

impl ReadWriteLock {
    fn check(&self) -> Result<()> {
        require(self.signature.load(Relaxed) == SIGNATURE, libc::EINVAL)
    }

    fn token(&self) -> u32 {
        match self.sharing {
            Sharing::Private => Thread::current().token(),
            Sharing::Processes => Thread::local().started_id().unwrap_or(-1) as u32,
        }
    }

    fn word(&self) -> *const AtomicU32 {
        const { assert!(cfg!(target_endian = "little")) };
        ptr::from_ref(&self.state).cast()
    }

    /// Replaces the state with what `next` makes of it, and gives the state that `next` saw.
    #[inline]
    fn change(&self, mut next: impl FnMut(u64) -> Result<u64>) -> Result<u64> {
        let process = match self.sharing {
            Sharing::Private => (u64::from(thread::forks()) * one(PROCESS)) & PROCESS,
            Sharing::Processes => 0,
        };
        let mut stored = self.state.load(Acquire);
        loop {
            let state = if stored & PROCESS == process {
                stored
            } else {
                stored & !(WAITERS | PROCESS) | process
            };
            match (self.state).compare_exchange_weak(stored, next(state)?, AcqRel, Acquire) {
                Ok(_) => return Ok(state),
                Err(other) => stored = other,
            }
        }
    }

    /// Counts the caller among the `waiters` of a lock that it cannot have yet.
    fn joined(&self, state: u64, waiters: u64, waits: bool) -> Result<u64> {
        require(waits, libc::EBUSY)?;
        let is_own = state & WRITER != 0 && self.owner.load(Relaxed) == self.token();
        require(!is_own, libc::EDEADLK)?;
        require(state & waiters != waiters, libc::EAGAIN)?;
        Ok(state + one(waiters))
    }

    /// Sleeps until `is_over` holds for the state.
    #[cold]
    fn sleep(&self, group: u32, is_over: impl Fn(u64) -> bool) {
        while let state = self.state.load(Acquire)
            && !is_over(state)
        {
            _ = futex::wait_in(
                group,
                self.word(),
                state as u32,
                self.sharing,
                Deadline::Never,
            );
        }
    }

    fn read(&self, waits: bool) -> Result<()> {
        self.check()?;
        let address = ptr::from_ref(self).addr();
        let admits = |state| {
            let is_again = || state & READERS != 0 && HELD.with(|held| held.may_include(address));
            state & WRITER == 0 && (state & WAITING_WRITERS == 0 || is_again())
        };
        let before = self.change(|state| {
            if admits(state) {
                require(state & READERS != READERS, libc::EAGAIN).map(|()| state + 1)
            } else {
                self.joined(state, WAITING_READERS, waits)
            }
        })?;
        if !admits(before) {
            // The turn cannot flip back, since this thread then holds the lock.
            self.sleep(READING, |state| (state ^ before) & TURN != 0);
        }
        HELD.with(|held| held.add(address));
        Ok(())
    }

    fn write(&self, waits: bool) -> Result<()> {
        self.check()?;
        let is_free = |state| state & (WRITER | READERS) == 0;
        let before = self.change(|state| {
            if is_free(state) {
                Ok(state | WRITER)
            } else {
                self.joined(state, WAITING_WRITERS, waits)
            }
        })?;
        if !is_free(before) {
            let take = |state| is_free(state).then(|| (state | WRITER) - one(WAITING_WRITERS));
            while self.state.try_update(AcqRel, Acquire, take).is_err() {
                self.sleep(WRITING, is_free);
            }
        }
        self.owner.store(self.token(), Relaxed);
        Ok(())
    }

    fn unlock(&self) -> Result<()> {
        self.check()?;
        let (word, sharing) = (self.word(), self.sharing);
        if self.state.load(Relaxed) & WRITER != 0 {
            self.owner.store(0, Relaxed);
        } else {
            HELD.with(|held| held.remove(ptr::from_ref(self).addr()));
        }
        let before = self.change(|state| {
            let admitted = (state & WAITING_READERS) / one(WAITING_READERS);
            Ok(match (state & WRITER, admitted) {
                (0, _) => state - u64::from(state & READERS != 0),
                (_, 0) => state & !WRITER,
                _ => ((state & !(WRITER | WAITING_READERS)) ^ TURN) + admitted,
            })
        })?;
        if before & WRITER != 0 && before & WAITING_READERS != 0 {
            futex::wake_in(READING, word, EVERYONE, sharing);
        } else if before & WAITING_WRITERS != 0 && before & READERS <= 1 {
            futex::wake_in(WRITING, word, 1, sharing);
        }
        Ok(())
    }
}

extern "C" fn pthread_rwlock_init(lock: Ptr<ReadWriteLock>, with: Option<&Attributes>) -> c_int {
    number(|| {
        lock.write(ReadWriteLock {
            signature: SIGNATURE.into(),
            sharing: with.map_or(Sharing::Private, |attributes| attributes.sharing),
            ..ReadWriteLock::default()
        })
    })
}

extern "C" fn pthread_rwlock_destroy(lock: &ReadWriteLock) -> c_int {
    number(|| {
        lock.check()?;
        let is_idle = lock.change(Ok)? & (READERS | WRITER | WAITERS) == 0;
        require(is_idle, libc::EBUSY).map(|()| lock.signature.store(0, Relaxed))
    })
}

extern "C" fn read<const WAITS: bool>(lock: &ReadWriteLock) -> c_int {
    number(|| lock.read(WAITS))
}

extern "C" fn write<const WAITS: bool>(lock: &ReadWriteLock) -> c_int {
    number(|| lock.write(WAITS))
}

extern "C" fn pthread_rwlock_unlock(lock: &ReadWriteLock) -> c_int {
    number(|| lock.unlock())
}

objrun_exports::exports! {
    own: [pthread_rwlock_init, pthread_rwlock_destroy, pthread_rwlock_unlock],
    named: [
        "pthread_rwlock_rdlock" => read::<true>,
        "pthread_rwlock_tryrdlock" => read::<false>,
        "pthread_rwlock_wrlock" => write::<true>,
        "pthread_rwlock_trywrlock" => write::<false>,
    ],
}
