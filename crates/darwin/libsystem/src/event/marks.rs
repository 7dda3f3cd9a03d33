//! The descriptors whose closing matters to a queue. Closing any other takes no lock.
//!
//! A mark may outlast its reason, which costs one needless search.

use crate::fd::{Marks, Owned};
use crate::prelude::*;

/// Those that may be queues, have notes or be a queue's own.
pub static INVOLVED: Marks = Marks::new();
/// Those that may be a queue's own. A Mac has no such descriptors, so a program may close one or
/// duplicate onto it, and it then moves to another number.
pub static OWN: Marks = Marks::new();

/// Takes the result of a system call that makes a descriptor for a queue's own use.
pub fn own(made: Result<usize>) -> Result<Owned> {
    let made = Owned::new(made)?;
    INVOLVED.set(made.0, true);
    OWN.set(made.0, true);
    Ok(made)
}

/// One of a queue's own descriptors, whose number the program is about to take.
pub struct Move {
    pub from: c_int,
    to: std::cell::OnceCell<c_int>,
}

impl Move {
    pub fn new(from: c_int) -> Self {
        Self {
            from,
            to: Default::default(),
        }
    }

    /// With no number free it is -1, and each later use fails.
    pub fn to(&self) -> c_int {
        let duplicate = || {
            own(sys!(
                SYS_fcntl,
                self.from,
                libc::F_DUPFD_CLOEXEC,
                libc::STDERR_FILENO + 1
            ))
        };
        *self
            .to
            .get_or_init(|| duplicate().map_or(-1, Owned::release))
    }

    pub fn apply(&self, fd: &mut Owned) {
        if fd.0 == self.from {
            fd.0 = self.to();
        }
    }
}
