//! Two streams around one buffer: what is written to one is read from the other.
//!
//! Each end waits on an event counter of its own, which changes only under the buffer's lock.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;

use parking_lot::{Condvar, Mutex};
use rustix::event::{EventfdFlags, eventfd};

use super::{Channel, streams_over};
use crate::prelude::*;

/// A counter at this value is readable and not writable. At zero it is the reverse.
const FULL_COUNT: u64 = u64::MAX - 1;

#[derive(Default)]
struct Buffer {
    bytes: VecDeque<u8>,
    has_lost_an_end: bool,
}

struct Pair {
    capacity: usize,
    buffer: Mutex<Buffer>,
    changed: Condvar,
    readable: OwnedFd,
    writable: OwnedFd,
}

impl Pair {
    fn new(capacity: usize) -> io::Result<Self> {
        let counter = || eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK);
        Ok(Self {
            capacity,
            buffer: Mutex::default(),
            changed: Condvar::new(),
            readable: counter()?,
            writable: counter()?,
        })
    }

    fn can_read(&self, buffer: &Buffer) -> bool {
        buffer.has_lost_an_end || !buffer.bytes.is_empty()
    }

    fn can_write(&self, buffer: &Buffer) -> bool {
        buffer.has_lost_an_end || buffer.bytes.len() < self.capacity
    }

    /// Waits until the buffer is ready, changes it, and lets both ends know.
    fn change<R>(
        &self,
        is_ready: fn(&Self, &Buffer) -> bool,
        change: impl FnOnce(&mut Buffer) -> R,
    ) -> R {
        let mut buffer = self.buffer.lock();
        self.changed
            .wait_while(&mut buffer, |buffer| !is_ready(self, buffer));
        let result = change(&mut buffer);
        set_full(&self.readable, self.can_read(&buffer));
        set_full(&self.writable, !self.can_write(&buffer));
        self.changed.notify_all();
        result
    }
}

/// The call fails only if the counter is as wanted already.
fn set_full(counter: &OwnedFd, is_full: bool) {
    _ = match is_full {
        true => rustix::io::write(counter, &FULL_COUNT.to_ne_bytes()),
        false => rustix::io::read(counter, &mut [0; 8]),
    };
}

struct End {
    pair: Arc<Pair>,
    reads: bool,
}

impl Drop for End {
    fn drop(&mut self) {
        self.close();
    }
}

impl Channel for End {
    fn close(&mut self) {
        self.pair
            .change(|_, _| true, |buffer| buffer.has_lost_an_end = true);
    }

    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.pair.change(Pair::can_read, |buffer| {
            // The bytes may wrap around, and one read gives only those before the turn.
            let count = buffer.bytes.read(room)?;
            Ok(count + buffer.bytes.read(&mut room[count..])?)
        })
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.pair.change(Pair::can_write, |buffer| {
            let count = match buffer.has_lost_an_end {
                true => 0,
                false => bytes.len().min(self.pair.capacity - buffer.bytes.len()),
            };
            buffer.bytes.extend(&bytes[..count]);
            count
        }))
    }

    fn is_exhausted(&self) -> bool {
        let buffer = self.pair.buffer.lock();
        buffer.has_lost_an_end && (!self.reads || buffer.bytes.is_empty())
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        Some(match self.reads {
            true => self.pair.readable.as_fd(),
            false => self.pair.writable.as_fd(),
        })
    }
}

/// There are no streams if the buffer could hold nothing, or no descriptor is left.
pub(crate) fn bound_pair(capacity: usize) -> Option<[impl Channel; 2]> {
    let pair = Arc::new(Pair::new(capacity).ok().filter(|_| capacity > 0)?);
    Some([true, false].map(|reads| End {
        pair: pair.clone(),
        reads,
    }))
}

#[methods]
impl NSStream {
    fn getBoundStreamsWithBufferSize_inputStream_outputStream(
        capacity: usize,
        input: Out<Option<Retained<NSInputStream>>>,
        output: Out<Option<Retained<NSOutputStream>>>,
    ) {
        let streams = streams_over(bound_pair(capacity));
        input.set(streams.0);
        output.set(streams.1);
    }
}
