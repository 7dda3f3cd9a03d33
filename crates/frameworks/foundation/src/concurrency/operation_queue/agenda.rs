//! Which of a queue's operations starts next. Each step takes logarithmic time, and sends no message.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::prelude::*;

/// An operation's number in its queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Waiting,
    Ready(NSOperationQueuePriority),
    Started,
}

struct Entry {
    operation: Retained<NSOperation>,
    /// Nothing starts while an earlier round has an operation left. A barrier is alone in its round.
    round: u64,
    status: Status,
}

#[derive(Default)]
pub struct Agenda {
    entries: BTreeMap<Ticket, Entry>,
    /// In the order in which they start.
    ready: BTreeSet<(u64, Reverse<NSOperationQueuePriority>, Ticket)>,
    started_count: usize,
    round: u64,
    tickets_given: u64,
}

impl Agenda {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn operations(&self) -> Vec<Retained<NSOperation>> {
        self.entries
            .values()
            .map(|entry| entry.operation.clone())
            .collect()
    }

    pub fn add(&mut self, operation: Retained<NSOperation>, is_barrier: bool) -> Ticket {
        let (ticket, round) = (
            Ticket(self.tickets_given),
            self.round + u64::from(is_barrier),
        );
        self.tickets_given += 1;
        self.round = round + u64::from(is_barrier);
        self.entries.insert(
            ticket,
            Entry {
                operation,
                round,
                status: Status::Waiting,
            },
        );
        ticket
    }

    fn set_status(&mut self, ticket: Ticket, status: Status) {
        let Some(entry) = self.entries.get_mut(&ticket) else {
            return;
        };
        match std::mem::replace(&mut entry.status, status) {
            Status::Waiting => {}
            Status::Ready(priority) => {
                _ = self.ready.remove(&(entry.round, Reverse(priority), ticket))
            }
            Status::Started => self.started_count -= 1,
        }
        match status {
            Status::Waiting => {}
            Status::Ready(priority) => {
                _ = self.ready.insert((entry.round, Reverse(priority), ticket))
            }
            Status::Started => self.started_count += 1,
        }
    }

    pub fn make_ready(&mut self, ticket: Ticket, priority: NSOperationQueuePriority) {
        if self
            .entries
            .get(&ticket)
            .is_some_and(|entry| entry.status != Status::Started)
        {
            self.set_status(ticket, Status::Ready(priority));
        }
    }

    pub fn make_waiting(&mut self, ticket: Ticket) {
        self.set_status(ticket, Status::Waiting);
    }

    pub fn remove(&mut self, ticket: Ticket) -> Option<Retained<NSOperation>> {
        self.make_waiting(ticket);
        Some(self.entries.remove(&ticket)?.operation)
    }

    /// Counts the next one as started, if fewer than `limit` are.
    pub fn start_next(&mut self, limit: usize) -> Option<(Ticket, Retained<NSOperation>)> {
        let &(round, _, ticket) = self.ready.first()?;
        if self.started_count >= limit || round != self.entries.values().next()?.round {
            return None;
        }
        self.set_status(ticket, Status::Started);
        Some((ticket, self.entries.get(&ticket)?.operation.clone()))
    }
}
