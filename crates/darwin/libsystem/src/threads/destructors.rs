//! Which thread-specific keys exist, and running their destructors. There is no lock.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

/// The keys below this are the system's, or reserved for a language's runtime.
pub const FIRST_DYNAMIC: usize = 256;
pub const LIMIT: usize = FIRST_DYNAMIC + 512;
const ROUNDS: usize = 4;

pub const FREE: usize = 0;
pub const NO_DESTRUCTOR: usize = 1;

/// For each key: `FREE`, `NO_DESTRUCTOR` or its destructor.
pub static KEYS: [AtomicUsize; LIMIT] = [const { AtomicUsize::new(FREE) }; LIMIT];

/// Empties the calling thread's slots as it ends. A destructor may fill one again.
pub fn run(slots: &[AtomicUsize; LIMIT]) {
    for _ in 0..ROUNDS {
        let mut ran = false;
        for (state, slot) in KEYS.iter().zip(slots) {
            let (destructor, value) = (state.load(Acquire), slot.load(Relaxed));
            if destructor > NO_DESTRUCTOR && value != 0 {
                slot.store(0, Relaxed);
                // SAFETY: the program gave this function for the key's values.
                unsafe { crate::host::call::<(), 1>(destructor as *const (), [value]) };
                ran = true;
            }
        }
        if !ran {
            break;
        }
    }
}
