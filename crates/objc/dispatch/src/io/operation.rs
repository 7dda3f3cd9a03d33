//! One read or write: its progress, and what its handler is told.

use std::io::{self, ErrorKind, IoSlice};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Acquire;
use std::time::Duration;

use super::descriptor::Descriptor;
use crate::data::Data;
use crate::events::poller::Direction;

/// The most that one system call moves, and the default low-water mark.
const CHUNK: usize = 1 << 20;
/// The most that is asked of a pipe or socket, which seldom has more.
const STREAM_CHUNK: usize = 1 << 16;
const MOST_PIECES: usize = libc::UIO_MAXIOV as usize;

/// What a handler is told.
pub struct Delivery {
    /// There will be no further delivery.
    pub is_done: bool,
    /// What has just been read, or what is still to be written. Empty at the end of the file.
    pub data: Option<Data>,
    pub error: Option<io::Error>,
}

pub type Handler = Arc<dyn Fn(Delivery) + Send + Sync>;

/// When handlers are told of progress. An operation keeps the one that its channel had at the start.
#[derive(Clone, Copy)]
pub struct Policy {
    pub low_water: usize,
    pub high_water: usize,
    /// They are told this often, even of nothing.
    pub strict_interval: Option<Duration>,
    /// A read is done as soon as it has something and would have to wait for more.
    pub takes_what_is_there: bool,
}

impl Policy {
    pub const DEFAULT: Self = Self {
        low_water: CHUNK,
        high_water: usize::MAX,
        strict_interval: None,
        takes_what_is_there: false,
    };
}

pub enum Transfer {
    /// How much to read, and what has been read but not delivered.
    Read(usize, Data),
    Write(Data),
}

pub enum Step {
    /// There is more to do at once.
    Again,
    Wait,
    Done,
}

/// Sends a delivery on its way to the handler.
type Deliver = Box<dyn Fn(Delivery) + Send>;

pub struct Operation {
    transfer: Transfer,
    /// None for a stream.
    offset: Option<u64>,
    pub policy: Policy,
    /// Set when the channel is stopped.
    is_stopped: Arc<AtomicBool>,
    deliver: Deliver,
    /// How many bytes have been moved, and how many of them the handler has been told of.
    moved: usize,
    told: usize,
}

impl Operation {
    pub fn new(
        transfer: Transfer,
        offset: Option<u64>,
        policy: Policy,
        is_stopped: Arc<AtomicBool>,
        deliver: Deliver,
    ) -> Self {
        Self {
            transfer,
            offset,
            policy,
            is_stopped,
            deliver,
            moved: 0,
            told: 0,
        }
    }

    pub fn direction(&self) -> Direction {
        match self.transfer {
            Transfer::Read(..) => Direction::Read,
            Transfer::Write(_) => Direction::Write,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Acquire)
    }

    fn length(&self) -> usize {
        match &self.transfer {
            Transfer::Read(length, _) => *length,
            Transfer::Write(data) => data.len(),
        }
    }

    /// Moves one chunk.
    pub fn step(&mut self, descriptor: &Descriptor) -> Step {
        let room = self.policy.high_water - (self.moved - self.told);
        let size = (self.length() - self.moved).min(room).min(CHUNK);
        match if size == 0 {
            Ok(0)
        } else {
            self.transfer(descriptor, size)
        } {
            Ok(count) => self.advance(count),
            Err(error) if error.kind() == ErrorKind::Interrupted => Step::Again,
            Err(error) if error.kind() != ErrorKind::WouldBlock => self.fail(error),
            Err(_) if self.policy.takes_what_is_there && self.moved > 0 => self.finish(),
            Err(_) => Step::Wait,
        }
    }

    fn transfer(&mut self, descriptor: &Descriptor, size: usize) -> io::Result<usize> {
        let offset = self
            .offset
            .map(|start| start.saturating_add(self.moved as u64));
        match &mut self.transfer {
            Transfer::Read(_, undelivered) => {
                let most = if descriptor.is_regular() {
                    CHUNK
                } else {
                    STREAM_CHUNK
                };
                let chunk = Data::new(descriptor.read(size.min(most), offset)?);
                undelivered.append(&chunk);
                Ok(chunk.len())
            }
            Transfer::Write(data) => {
                let (start, end) = (self.moved, self.moved + size);
                let regions = data
                    .regions_from(start)
                    .take(MOST_PIECES)
                    .take_while(|&(at, _)| at < end);
                let pieces = regions
                    .map(|(at, bytes)| &bytes[start.saturating_sub(at)..bytes.len().min(end - at)]);
                match descriptor.write(&pieces.map(IoSlice::new).collect::<Vec<_>>(), offset)? {
                    0 => Err(io::Error::from_raw_os_error(libc::EIO)),
                    count => Ok(count),
                }
            }
        }
    }

    fn advance(&mut self, count: usize) -> Step {
        self.moved += count;
        if self.moved == self.length() {
            return self.finish();
        }
        // The end of the file has a delivery of its own, with no bytes.
        let is_at_end = count == 0;
        let least = if is_at_end {
            1
        } else {
            self.policy.low_water.max(1)
        };
        if self.moved - self.told >= least {
            self.tell_progress();
        }
        if is_at_end {
            self.finish()
        } else {
            Step::Again
        }
    }

    fn take_news(&mut self) -> Data {
        self.told = self.moved;
        match &mut self.transfer {
            Transfer::Read(_, undelivered) => std::mem::take(undelivered),
            Transfer::Write(data) => data.slice(self.moved, usize::MAX),
        }
    }

    pub fn tell_progress(&mut self) {
        let data = Some(self.take_news());
        (self.deliver)(Delivery {
            is_done: false,
            data,
            error: None,
        });
    }

    fn finish(&mut self) -> Step {
        let data = (self.direction() == Direction::Read).then(|| self.take_news());
        (self.deliver)(Delivery {
            is_done: true,
            data,
            error: None,
        });
        Step::Done
    }

    pub fn fail(&mut self, error: io::Error) -> Step {
        let is_read = self.direction() == Direction::Read;
        if is_read && self.moved > self.told {
            self.tell_progress();
        }
        let data = (!is_read).then(|| self.take_news());
        (self.deliver)(Delivery {
            is_done: true,
            data,
            error: Some(error),
        });
        Step::Done
    }

    pub fn cancel(&mut self) -> Step {
        self.fail(io::Error::from_raw_os_error(libc::ECANCELED))
    }
}
