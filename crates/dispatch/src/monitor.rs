//! The thread that waits for deadlines and descriptors.
//!
//! Each request fires once. Its job runs on this thread, outside the lock, and must only pass work on.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_short};
use std::sync::{LazyLock, Mutex};
use std::time::Instant;

use libc::pollfd;

use crate::events::{self, Bell};
use crate::{Job, lock, misuse, pool};

/// Names a request, to withdraw it.
#[derive(Clone, Copy)]
pub enum Ticket {
    Timer(Instant, u64),
    Descriptor(u64),
}

struct Requests {
    issued: u64,
    timers: BTreeMap<(Instant, u64), Job>,
    descriptors: BTreeMap<u64, (pollfd, Job)>,
}

static REQUESTS: Mutex<Requests> = Mutex::new(Requests {
    issued: 0,
    timers: BTreeMap::new(),
    descriptors: BTreeMap::new(),
});

/// Tells the thread that the requests have changed. Its first use starts the thread.
static CHANGED: LazyLock<Bell> = LazyLock::new(|| {
    if !pool::start_thread("dispatch monitor", watch) {
        misuse("cannot start a thread");
    }
    Bell::new()
});

pub fn at(deadline: Instant, job: Job) -> Ticket {
    let mut requests = lock(&REQUESTS);
    requests.issued += 1;
    let key = (deadline, requests.issued);
    requests.timers.insert(key, job);
    if requests.timers.keys().next() == Some(&key) {
        CHANGED.ring();
    }
    Ticket::Timer(key.0, key.1)
}

pub fn when_ready(fd: c_int, events: c_short, job: Job) -> Ticket {
    let mut requests = lock(&REQUESTS);
    requests.issued += 1;
    let number = requests.issued;
    requests.descriptors.insert(
        number,
        (
            pollfd {
                fd,
                events,
                revents: 0,
            },
            job,
        ),
    );
    CHANGED.ring();
    Ticket::Descriptor(number)
}

/// Does nothing if the request has fired, so its job may still be about to run.
pub fn withdraw(ticket: Ticket) {
    match ticket {
        Ticket::Timer(deadline, number) => _ = lock(&REQUESTS).timers.remove(&(deadline, number)),
        Ticket::Descriptor(number) => {
            lock(&REQUESTS).descriptors.remove(&number);
            // A `poll` in progress keeps the file open after the program closes it.
            CHANGED.ring();
        }
    }
}

fn watch() {
    let own = pollfd {
        fd: CHANGED.descriptor(),
        events: libc::POLLIN,
        revents: 0,
    };
    loop {
        let requests = lock(&REQUESTS);
        let watched = requests.descriptors.iter();
        let (numbers, mut polled): (Vec<u64>, Vec<pollfd>) =
            watched.map(|(number, it)| (number, it.0)).unzip();
        let deadline = requests.timers.keys().next().map(|key| key.0);
        drop(requests);

        polled.push(own);
        events::poll(
            &mut polled,
            deadline.map(|it| it.saturating_duration_since(Instant::now())),
        );
        CHANGED.silence();

        let mut requests = lock(&REQUESTS);
        let later = requests.timers.split_off(&(Instant::now(), u64::MAX));
        let due = std::mem::replace(&mut requests.timers, later);
        let ready = numbers
            .iter()
            .zip(&polled)
            .filter(|(_, it)| it.revents != 0);
        let ready: Vec<_> = ready
            .filter_map(|(number, _)| requests.descriptors.remove(number))
            .collect();
        drop(requests);
        due.into_values()
            .chain(ready.into_iter().map(|it| it.1))
            .for_each(|job| job());
    }
}
