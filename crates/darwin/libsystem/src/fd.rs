//! Descriptors as plain values: one that this library owns, and a set of them.

use std::sync::atomic::AtomicU64;

use crate::prelude::*;

/// A descriptor of our own, closed when dropped.
pub struct Owned(pub c_int);

impl Owned {
    /// Takes the result of a system call that makes a descriptor.
    pub fn new(made: Result<usize>) -> Result<Self> {
        made.map(|fd| Self(fd as c_int))
    }

    /// Hands the descriptor over to the program.
    pub fn release(self) -> c_int {
        std::mem::ManuallyDrop::new(self).0
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        _ = sys!(SYS_close, self.0);
    }
}

/// One bit for each descriptor, up to the kernel's default ceiling.
pub struct Marks([AtomicU64; 1 << 14]);

impl Marks {
    pub const fn new() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }

    /// `None` for a descriptor that has no bit.
    pub fn get(&self, fd: c_int) -> Option<bool> {
        Some(self.0.get(fd as usize / 64)?.load(Relaxed) >> (fd & 63) & 1 != 0)
    }

    pub fn set(&self, fd: c_int, marked: bool) -> Option<()> {
        if self.get(fd)? != marked {
            let bit = 1 << (fd & 63);
            self.0[fd as usize / 64].update(Relaxed, Relaxed, |bits| {
                if marked { bits | bit } else { bits & !bit }
            });
        }
        Some(())
    }

    /// Clears every bit up to that of `fd`, and perhaps a few more.
    pub fn clear_through(&self, fd: c_int) {
        for word in self.0.iter().take(fd as usize / 64 + 1) {
            word.store(0, Relaxed);
        }
    }
}
