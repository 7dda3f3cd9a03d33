//! Thread-specific data. As on Darwin, a key is the index of a slot at the thread's key base.
//!
//! A key is claimed by one atomic exchange. Deleting one clears its slots under the thread list's lock.

use std::ffi::c_int;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

use super::destructors::{FIRST_DYNAMIC, FREE, KEYS, LIMIT, NO_DESTRUCTOR};
use super::thread::{self, Thread};
use crate::errno::{Errno, INVALID, Result, number};
use crate::pointer::Ptr;

const FIRST_RESERVED: usize = 10;

fn created(key: usize) -> Result<&'static AtomicUsize> {
    let state = KEYS.get(key).filter(|state| state.load(Acquire) != FREE);
    state.ok_or(INVALID)
}

extern "C" fn pthread_key_create(result: Ptr<usize>, destructor: usize) -> c_int {
    let state = destructor.max(NO_DESTRUCTOR);
    let claim = |&key: &usize| {
        KEYS[key]
            .compare_exchange(FREE, state, AcqRel, Relaxed)
            .is_ok()
    };
    number(|| {
        result.write(
            (FIRST_DYNAMIC..LIMIT)
                .find(claim)
                .ok_or(Errno(libc::EAGAIN))?,
        )
    })
}

/// Gives a reserved key a destructor.
extern "C" fn pthread_key_init_np(key: c_int, destructor: usize) -> c_int {
    let state = KEYS[..FIRST_DYNAMIC].get(key as usize).ok_or(INVALID);
    number(|| state.map(|state| state.store(destructor.max(NO_DESTRUCTOR), Release)))
}

extern "C" fn pthread_key_delete(key: usize) -> c_int {
    number(|| {
        let state = created(key)?;
        for thread in thread::running().iter() {
            thread.slots[key].store(0, Relaxed);
        }
        state.store(FREE, Release);
        Ok(())
    })
}

extern "C" fn pthread_getspecific(key: usize) -> usize {
    let slot = Thread::local().slots.get(key);
    slot.map_or(0, |slot| slot.load(Relaxed))
}

extern "C" fn pthread_setspecific(key: usize, value: usize) -> c_int {
    number(|| {
        if !(FIRST_RESERVED..FIRST_DYNAMIC).contains(&key) {
            created(key)?;
        }
        Thread::current().slots[key].store(value, Relaxed);
        Ok(())
    })
}

objrun_exports::exports! {
    own: [
        pthread_key_create, pthread_key_init_np, pthread_key_delete, pthread_getspecific,
        pthread_setspecific,
    ],
}
