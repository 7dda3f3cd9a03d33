//! NSOperationQueue. It hands each operation to libdispatch when that is ready and there is room.
//!
//! A queue and its operations hold each other until those finish. Jobs are submitted under the queue's
//! lock, which keeps them in order, and no operation is asked anything under it.

mod agenda;

use std::sync::OnceLock;

use parking_lot::{Condvar, Mutex, MutexGuard};

use self::agenda::Agenda;
pub(super) use self::agenda::Ticket;
use super::dispatch::Queue;
use super::operation::ALREADY_ENQUEUED;
use super::{Finally, changing};
use crate::prelude::*;

/// `NSOperationQueueDefaultMaxConcurrentOperationCount`.
const UNLIMITED: isize = -1;

thread_local! {
    /// The queue whose operation this thread is starting.
    static CURRENT: Cell<*const NSOperationQueue> = const { Cell::new(std::ptr::null()) };
}

struct State {
    agenda: Agenda,
    limit: isize,
    is_suspended: bool,
    quality: NSQualityOfService,
    underlying: Option<Id>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            agenda: Agenda::default(),
            limit: UNLIMITED,
            is_suspended: false,
            quality: NSQualityOfService::DEFAULT,
            underlying: None,
        }
    }
}

#[class(NSObject, NSProgressReporting)]
pub struct NSOperationQueue {
    state: Mutex<State>,
    emptied: Condvar,
    name: Property<Option<Retained<NSString>>>,
    progress: OnceLock<Retained<NSProgress>>,
    /// The main queue's settings cannot be changed.
    is_main: bool,
}

impl NSOperationQueue {
    pub fn main_queue() -> &'static Self {
        static MAIN: OnceLock<&NSOperationQueue> = OnceLock::new();
        if let Some(main) = MAIN.get() {
            return main;
        }
        let new = Self::with(NSOperationQueueIvars {
            state: Mutex::new(State {
                limit: 1,
                quality: NSQualityOfService::USER_INTERACTIVE,
                underlying: Some(Queue::main().as_object().to_id()),
                ..Default::default()
            }),
            name: Some(ns!("NSOperationQueue Main Queue").retained()).into(),
            is_main: true,
            ..Default::default()
        });
        MAIN.get_or_init(|| new.leak())
    }

    pub(super) fn is_current(&self) -> bool {
        std::ptr::eq(self, CURRENT.get()) || self.is(Self::main_queue()) && NSThread::is_main()
    }

    /// Its progress, once the program has given that a total.
    pub(super) fn counting_progress(&self) -> Option<Retained<NSProgress>> {
        self.ivars()
            .progress
            .get()
            .filter(|it| it.totalUnitCount() > 0)
            .cloned()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.ivars().state.lock()
    }

    /// Makes a change, and submits whatever can start after it.
    fn update<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.state();
        let result = change(&mut state);
        let limit = if state.is_suspended {
            0
        } else {
            state.limit as usize
        };
        while let Some((ticket, operation)) = state.agenda.start_next(limit) {
            let quality = match operation.quality() {
                NSQualityOfService::DEFAULT => state.quality,
                own => own,
            };
            let target = state
                .underlying
                .as_deref()
                .map_or(Queue::global(quality), Queue::of);
            let this = self.retained();
            target.spawn(move || this.start(&operation, ticket));
        }
        result
    }

    fn configure<R>(&self, change: impl FnOnce(&mut State) -> R) {
        if !self.ivars().is_main {
            self.update(change);
        }
    }

    fn changing_operations<R>(&self, change: impl FnOnce() -> R) -> R {
        changing(self, &[ns!("operations"), ns!("operationCount")], change)
    }

    fn start(&self, operation: &NSOperation, ticket: Ticket) {
        if operation.isFinished() {
            return operation.conclude_if_finished();
        }
        // It may have gained a dependency since it was found ready.
        if !operation.isReady() {
            self.update(|state| state.agenda.make_waiting(ticket));
            return self.reconsider(operation, ticket);
        }
        let outer = CURRENT.replace(self);
        let _done = Finally(|| CURRENT.set(outer));
        operation.start();
    }

    fn mark_if_ready(&self, operation: &NSOperation, ticket: Ticket) {
        if operation.isReady() {
            let priority = operation.queuePriority();
            self.state().agenda.make_ready(ticket, priority);
        }
    }

    pub(super) fn reconsider(&self, operation: &NSOperation, ticket: Ticket) {
        self.mark_if_ready(operation, ticket);
        self.update(|_| ());
    }

    pub(super) fn retire(&self, ticket: Ticket) {
        let (_operation, is_empty) = self.changing_operations(|| {
            self.update(|state| (state.agenda.remove(ticket), state.agenda.len() == 0))
        });
        if is_empty {
            self.ivars().emptied.notify_all();
        }
    }

    /// Gives the number that something else took first. None starts until all have been looked at.
    fn enqueue(&self, operations: &[Retained<NSOperation>], are_barriers: bool) -> usize {
        let tickets: smallvec::SmallVec<[_; 1]> = self.changing_operations(|| {
            let add = |operation: &Retained<NSOperation>| {
                self.state().agenda.add(operation.clone(), are_barriers)
            };
            operations.iter().map(add).collect()
        });
        let mut refused = 0;
        for (operation, ticket) in operations.iter().zip(tickets) {
            if operation.take_place(self, ticket) {
                self.mark_if_ready(operation, ticket);
            } else {
                refused += 1;
                self.retire(ticket);
            }
        }
        self.update(|_| ());
        refused
    }

    fn refuse(&self, method: &str, reason: impl std::fmt::Display) -> ! {
        raise!(
            NSInvalidArgumentException,
            "*** -[{} {method}]: {reason}",
            self.class()
        )
    }
}

#[methods]
impl NSOperationQueue {
    pub fn mainQueue() -> Retained<Self> {
        Self::main_queue().retained()
    }

    pub fn currentQueue() -> Option<Retained<Self>> {
        // SAFETY: a queue is kept for as long as it is current.
        let current = unsafe { CURRENT.get().as_ref() };
        current
            .or_else(|| NSThread::is_main().then(Self::main_queue))
            .map(Self::retained)
    }

    pub fn addOperation(&self, operation: Option<&NSOperation>) {
        let Some(operation) = operation else { return };
        let enqueue =
            || (self.enqueue(&[operation.retained()], false) > 0).then_some(ALREADY_ENQUEUED);
        if let Some(obstacle) = operation.obstacle().or_else(enqueue) {
            self.refuse("addOperation:", format_args!("operation {obstacle}"));
        }
    }

    pub fn addOperations_waitUntilFinished(&self, operations: Option<&NSArray>, waits: bool) {
        let Some(operations) = operations else { return };
        let operations: Vec<Retained<NSOperation>> =
            operations.iter().map(Retained::cast).collect();
        let refused = match operations.iter().filter_map(|it| it.obstacle()).count() {
            0 => self.enqueue(&operations, false),
            refused => refused,
        };
        if refused > 0 {
            let (count, are) = (operations.len(), if refused == 1 { " is" } else { "s are" });
            self.refuse(
                "addOperations:waitUntilFinished:",
                format_args!("{refused} (of {count}) operation{are} finished, executing, or already in a queue, and cannot be enqueued"),
            );
        }
        if waits {
            operations
                .iter()
                .for_each(|operation| operation.waitUntilFinished());
        }
    }

    pub fn addOperationWithBlock(&self, block: Option<&Job>) {
        let operation = NSBlockOperation::blockOperationWithBlock(NSBlockOperation::CLASS, block);
        self.addOperation(Some(&operation));
    }

    fn addBarrierBlock(&self, block: &Job) {
        self.enqueue(&[NSBlockOperation::of(block).cast()], true);
    }

    pub fn cancelAllOperations(&self) {
        let operations = self.state().agenda.operations();
        operations.iter().for_each(|operation| operation.cancel());
    }

    pub fn waitUntilAllOperationsAreFinished(&self) {
        self.ivars()
            .emptied
            .wait_while(&mut self.state(), |state| state.agenda.len() > 0);
    }

    fn operations(&self) -> Retained<NSArray> {
        let operations = self.state().agenda.operations();
        NSArray::of(operations.into_iter().map(Retained::cast))
    }

    fn operationCount(&self) -> usize {
        self.state().agenda.len()
    }

    fn maxConcurrentOperationCount(&self) -> isize {
        self.state().limit
    }

    pub fn setMaxConcurrentOperationCount(&self, count: isize) {
        if count < UNLIMITED {
            self.refuse(
                "setMaxConcurrentOperationCount:",
                "count cannot be negative",
            );
        }
        self.configure(|state| state.limit = count);
    }

    fn isSuspended(&self) -> bool {
        self.state().is_suspended
    }

    fn setSuspended(&self, is_suspended: bool) {
        changing(self, &[ns!("isSuspended")], || {
            self.configure(|state| state.is_suspended = is_suspended)
        });
    }

    fn qualityOfService(&self) -> NSQualityOfService {
        self.state().quality
    }

    fn setQualityOfService(&self, quality: NSQualityOfService) {
        self.configure(|state| state.quality = quality.known());
    }

    fn underlyingQueue(&self) -> Option<Id> {
        self.state().underlying.clone()
    }

    fn setUnderlyingQueue(&self, queue: Option<&AnyObject>) {
        if self.state().agenda.len() > 0 {
            let reason =
                "operation queue must be empty in order to change underlying dispatch queue";
            self.refuse("setUnderlyingQueue:", reason);
        }
        self.configure(|state| {
            std::mem::replace(&mut state.underlying, queue.map(AnyObject::to_id))
        });
    }

    pub fn name(&self) -> Retained<NSString> {
        self.ivars()
            .name
            .get()
            .unwrap_or_else(|| string!("NSOperationQueue {self:p}"))
    }

    pub fn setName(&self, name: Option<&NSString>) {
        if !self.ivars().is_main {
            self.ivars().name.set(name.map(|name| name.copy().cast()));
        }
    }

    fn progress(&self) -> Retained<NSProgress> {
        let progress = &self.ivars().progress;
        progress.get().cloned().unwrap_or_else(|| {
            let new = NSProgress::new();
            progress.get_or_init(|| new).clone()
        })
    }

    fn description(&self) -> Retained<NSString> {
        string!("<{}: {self:p}>{{name = '{}'}}", self.class(), self.name())
    }
}
