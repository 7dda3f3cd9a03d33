//! The notes of one queue that have no descriptor and may have something to report.
//!
//! One eventfd in the queue's set stands for them all. The lock is a leaf, and its holder has blocked
//! signals.

use std::collections::{BTreeSet, VecDeque};

use super::marks::{Move, own};
use crate::fd::Owned;
use crate::prelude::*;
use crate::threads::lock::Lock;

pub struct ActiveNotes(Lock<State>);

struct State {
    /// Readable while the list is not empty. None once the queue is closed.
    counter: Option<Owned>,
    list: VecDeque<u64>,
    members: BTreeSet<u64>,
}

pub fn new_counter() -> Result<Owned> {
    own(sys!(
        SYS_eventfd2,
        0,
        libc::EFD_CLOEXEC | libc::EFD_NONBLOCK
    ))
}

/// Makes a counter readable. It fails only if the program has closed it.
pub fn raise(counter: c_int) {
    _ = sys!(SYS_write, counter, &1u64, size_of::<u64>());
}

impl ActiveNotes {
    pub fn new(counter: Owned) -> Self {
        Self(Lock::new(State {
            counter: Some(counter),
            list: VecDeque::new(),
            members: BTreeSet::new(),
        }))
    }

    pub fn add(&self, number: u64) {
        let state = &mut *self.0.lock();
        if let Some(counter) = &state.counter
            && state.members.insert(number)
        {
            state.list.push_back(number);
            if state.list.len() == 1 {
                raise(counter.0);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.0.lock().list.len()
    }

    /// The one that has waited longest.
    pub fn take(&self) -> Option<u64> {
        let state = &mut *self.0.lock();
        let number = state.list.pop_front()?;
        state.members.remove(&number);
        if let Some(counter) = state.counter.as_ref().filter(|_| state.list.is_empty()) {
            _ = sys!(SYS_read, counter.0, &mut 0u64, size_of::<u64>());
        }
        Some(number)
    }

    pub fn follow(&self, moved: &Move) {
        self.0
            .lock()
            .counter
            .iter_mut()
            .for_each(|fd| moved.apply(fd));
    }

    /// Closes the descriptor, without freeing memory.
    pub fn shut(&self) {
        self.0.lock().counter = None;
    }
}
