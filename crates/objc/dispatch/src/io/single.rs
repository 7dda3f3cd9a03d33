//! A read or write with no channel, and one call of its handler.

use std::io;
use std::os::fd::RawFd;
use std::sync::Arc;

use objrun_locks::{Mutex, Rank};

use super::file::File;
use super::operation::{Delivery, Operation, Policy, Transfer};
use crate::data::Data;
use crate::queue::Queue;

/// Waits until there is something to read, and takes what is there, up to `length` bytes.
pub fn read(
    fd: RawFd,
    length: usize,
    queue: &Arc<Queue>,
    handler: impl FnOnce(Data, Option<io::Error>) + Send + 'static,
) {
    perform(
        fd,
        Transfer::Read(length, Data::EMPTY),
        queue.clone(),
        handler,
    );
}

/// The handler is given what could not be written.
pub fn write(
    fd: RawFd,
    data: Data,
    queue: &Arc<Queue>,
    handler: impl FnOnce(Data, Option<io::Error>) + Send + 'static,
) {
    perform(fd, Transfer::Write(data), queue.clone(), handler);
}

/// By the time of the handler the descriptor has been given back, unless something else uses it.
fn perform(
    fd: RawFd,
    transfer: Transfer,
    queue: Arc<Queue>,
    handler: impl FnOnce(Data, Option<io::Error>) + Send + 'static,
) {
    let outcome = Arc::new(Mutex::new(Rank::Leaf, (Data::EMPTY, None)));
    let gathered = outcome.clone();
    let gather = Box::new(move |Delivery { data, error, .. }| {
        let mut gathered = gathered.lock();
        gathered.0.append(&data.unwrap_or_default());
        gathered.1 = error;
    });
    let finish = move || {
        let (data, error) = std::mem::take(&mut *outcome.lock());
        queue.submit(move || handler(data, error));
    };
    let takes_what_is_there = matches!(transfer, Transfer::Read(..));
    let policy = Policy {
        low_water: usize::MAX,
        takes_what_is_there,
        ..Policy::DEFAULT
    };
    let mut operation = Operation::new(transfer, None, policy, Arc::default(), gather);
    match File::of_descriptor(fd) {
        Ok(file) => file.perform(operation, Some(finish.into())),
        Err(error) => {
            operation.fail(error);
            finish();
        }
    }
}
