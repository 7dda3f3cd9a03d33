//! NSOperation.
//!
//! Its dependents, its queue and those who wait for it learn of a change from `readiness_changed` and
//! `conclude`. The class's own methods call those. A subclass that has its own `isReady` or `isFinished`
//! is observed instead.
//!
//! No other lock is taken, and no message is sent, under an operation's lock.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU64};

use hashbrown::hash_map::{Entry, HashMap};
use parking_lot::{Condvar, Mutex};

use super::dispatch::Queue;
use super::operation_queue::Ticket;
use super::{changing, release_without_recursion, thread_identity};
use crate::objects::runtime::class_getMethodImplementation;
use crate::prelude::*;

enumeration! {
    pub struct NSOperationQueuePriority: isize {
        const VERY_LOW = -8;
        const LOW = -4;
        const NORMAL = 0;
        const HIGH = 4;
        const VERY_HIGH = 8;
    }
}

#[derive(Clone, Copy, PartialEq, Default)]
enum Stage {
    #[default]
    New,
    /// `-start` has been entered, but observers have yet to be told.
    Starting,
    Executing,
    Finished,
}

struct Dependency {
    operation: Retained<NSOperation>,
    /// Its age, and its key among that operation's dependents.
    serial: u64,
    is_met: bool,
}

impl Dependency {
    fn withdraw(self) -> Id {
        self.operation.state().dependents.remove(&self.serial);
        self.operation.cast()
    }
}

#[derive(Default)]
struct State {
    stage: Stage,
    is_cancelled: bool,
    priority: NSOperationQueuePriority,
    /// By address.
    dependencies: HashMap<usize, Dependency>,
    unmet_count: usize,
    dependents: BTreeMap<u64, Weak<NSOperation>>,
    place: Option<(Retained<NSOperationQueue>, Ticket)>,
    /// The thread in `-start`, whose observers may wait for it.
    runner: usize,
    /// Whether `conclude` has begun, and whether it has got so far that waits may end.
    is_concluding: bool,
    is_concluded: bool,
}

#[class(NSObject)]
pub struct NSOperation {
    state: Mutex<State>,
    concluded: Condvar,
    /// For each of the replaceable getters.
    are_watched: [AtomicBool; 2],
    completion: Property<Option<Retained<Job>>>,
    #[property(copy)]
    name: Property<Option<Retained<NSString>>>,
    #[property]
    #[default(NSQualityOfService::DEFAULT.into())]
    qualityOfService: Property<NSQualityOfService>,
    #[default(0.5.into())]
    thread_priority: Property<f64>,
}

/// The observer of every operation that needs one.
#[class(NSObject, name = "__NSOperationWatcher", uncounted)]
struct Watcher;

static WATCHER: Permanent<Watcher> = Permanent::new(WatcherIvars {});

/// The getters that a subclass may replace. It may announce a change under either key.
fn replaceable_getters() -> [(Sel, [&'static NSString; 2]); 2] {
    [
        (sel!(c"isFinished"), [ns!("isFinished"), ns!("finished")]),
        (sel!(c"isReady"), [ns!("isReady"), ns!("ready")]),
    ]
}

#[methods]
impl Watcher {
    fn observeValueForKeyPath_ofObject_change_context(
        &self,
        key: &NSString,
        operation: &NSOperation,
        _change: Option<&NSDictionary>,
        _context: *mut c_void,
    ) {
        match key.text().ends_with("eady") {
            true => operation.readiness_changed(),
            false => operation.conclude_if_finished(),
        }
    }
}

impl NSOperation {
    fn state(&self) -> parking_lot::MutexGuard<'_, State> {
        self.ivars().state.lock()
    }

    /// Sees to it that its changes will be noticed. A mock may change its class after `-init`.
    fn watch(&self) {
        let (class, code) = (self.real_class(), class_getMethodImplementation);
        for ((getter, keys), is_watched) in replaceable_getters()
            .into_iter()
            .zip(&self.ivars().are_watched)
        {
            if code(class, getter) == code(Self::CLASS, getter) || is_watched.swap(true, AcqRel) {
                continue;
            }
            for key in keys {
                let (options, context) =
                    (NSKeyValueObservingOptions::empty(), std::ptr::null_mut());
                self.addObserver_forKeyPath_options_context(WATCHER.get(), key, options, context);
            }
        }
    }

    fn place(&self) -> Option<(Retained<NSOperationQueue>, Ticket)> {
        self.state().place.clone()
    }

    fn readiness_changed(&self) {
        if let Some((queue, ticket)) = self.place() {
            queue.reconsider(self, ticket);
        }
    }

    pub(super) fn conclude_if_finished(&self) {
        if self.isFinished() {
            self.conclude();
        }
    }

    /// Dependents hear first, so that a serial queue has them to choose from.
    fn conclude(&self) {
        let mut state = self.state();
        if std::mem::replace(&mut state.is_concluding, true) {
            return;
        }
        let (dependents, place) = (std::mem::take(&mut state.dependents), state.place.take());
        drop(state);

        let this = self.retained();
        for dependent in dependents.values().filter_map(Weak::get) {
            dependent.meet(self);
        }
        if let Some((queue, ticket)) = place {
            queue.retire(ticket);
        }
        self.state().is_concluded = true;
        self.ivars().concluded.notify_all();
        if let Some(completion) = self.completionBlock() {
            Queue::global(self.qualityOfService()).spawn(move || {
                this.ivars().completion.set(None);
                completion.call();
            });
        }
    }

    fn changing_readiness(&self, change: impl FnOnce()) {
        changing(self, &[ns!("isReady")], change);
        self.readiness_changed();
    }

    fn meet(&self, dependency: &NSOperation) {
        let mut state = self.state();
        let found = state.dependencies.get_mut(&dependency.address());
        if found.is_none_or(|found| std::mem::replace(&mut found.is_met, true)) {
            return;
        }
        if state.unmet_count > 1 {
            state.unmet_count -= 1;
            return;
        }
        drop(state);
        self.changing_readiness(|| self.state().unmet_count -= 1);
    }

    /// Why it cannot be added to a queue, if that is so.
    pub(super) fn obstacle(&self) -> Option<&'static str> {
        if self.isFinished() {
            Some("is finished and cannot be enqueued")
        } else if self.isExecuting() {
            Some("is executing and cannot be enqueued")
        } else {
            self.place().map(|_| ALREADY_ENQUEUED)
        }
    }

    /// Says whether it was free to be taken.
    pub(super) fn take_place(&self, queue: &NSOperationQueue, ticket: Ticket) -> bool {
        self.watch();
        let (place, mut state) = ((queue.retained(), ticket), self.state());
        let is_free = state.place.is_none() && !state.is_concluding;
        if is_free {
            state.place = Some(place);
        }
        is_free
    }

    pub(super) fn quality(&self) -> NSQualityOfService {
        self.ivars().qualityOfService.get()
    }

    pub(super) fn has_started(&self) -> bool {
        self.state().stage != Stage::New
    }

    fn refuse_start(&self, reason: &str) -> ! {
        raise!(
            NSInvalidArgumentException,
            "*** -[{} start]: receiver is {reason}",
            self.class()
        )
    }
}

pub(super) const ALREADY_ENQUEUED: &str = "is already enqueued on a queue";

fn only(key: &NSString) -> Retained<NSSet> {
    NSSet::of([key.to_id()])
}

#[methods]
impl NSOperation {
    fn keyPathsForValuesAffectingReady() -> Retained<NSSet> {
        only(ns!("isReady"))
    }

    fn keyPathsForValuesAffectingExecuting() -> Retained<NSSet> {
        only(ns!("isExecuting"))
    }

    fn keyPathsForValuesAffectingFinished() -> Retained<NSSet> {
        only(ns!("isFinished"))
    }

    fn keyPathsForValuesAffectingCancelled() -> Retained<NSSet> {
        only(ns!("isCancelled"))
    }

    #[calls_super]
    pub fn init(&self) -> Retained<Self> {
        let this = self.super_init();
        this.watch();
        this
    }

    fn dealloc(&self) {
        for ((_, keys), is_watched) in replaceable_getters()
            .into_iter()
            .zip(&self.ivars().are_watched)
        {
            for key in keys.into_iter().filter(|_| is_watched.load(Acquire)) {
                self.removeObserver_forKeyPath(WATCHER.get(), key);
            }
        }
        let dependencies = std::mem::take(&mut self.state().dependencies);
        release_without_recursion(dependencies.into_values().map(Dependency::withdraw));
    }

    pub fn start(&self) {
        let stage = self.state().stage;
        if stage == Stage::Finished {
            return;
        }
        if stage == Stage::New && !self.isReady() {
            self.refuse_start("not yet ready to execute");
        }
        let mut state = self.state();
        if state.stage != Stage::New {
            drop(state);
            self.refuse_start("already executing");
        }
        (state.stage, state.runner) = (Stage::Starting, thread_identity());
        drop(state);

        let this = self.retained();
        let keys = [ns!("isFinished"), ns!("isExecuting")];
        let executes = !self.isCancelled();
        if executes {
            changing(self, &keys[1..], || self.state().stage = Stage::Executing);
            let main = || autoreleasepool(|| self.main());
            match self
                .place()
                .and_then(|(queue, _)| queue.counting_progress())
            {
                Some(progress) => progress.while_current(1, main),
                None => main(),
            }
        }
        let keys = if executes { &keys[..] } else { &keys[..1] };
        changing(self, keys, || self.state().stage = Stage::Finished);
        this.conclude_if_finished();
    }

    pub fn main(&self) {}

    pub fn cancel(&self) {
        let state = self.state();
        if state.is_cancelled || state.is_concluding {
            return;
        }
        let becomes_ready = state.unmet_count > 0;
        drop(state);
        let cancel = || {
            changing(self, &[ns!("isCancelled")], || {
                self.state().is_cancelled = true
            })
        };
        if becomes_ready {
            return self.changing_readiness(cancel);
        }
        cancel();
        self.readiness_changed();
    }

    pub fn isCancelled(&self) -> bool {
        self.state().is_cancelled
    }

    pub fn isExecuting(&self) -> bool {
        self.state().stage == Stage::Executing
    }

    pub fn isFinished(&self) -> bool {
        self.state().stage == Stage::Finished
    }

    pub fn isReady(&self) -> bool {
        let state = self.state();
        state.unmet_count == 0 || state.is_cancelled
    }

    fn isConcurrent(&self) -> bool {
        false
    }

    fn isAsynchronous(&self) -> bool {
        false
    }

    pub fn addDependency(&self, operation: Option<&NSOperation>) {
        let Some(operation) = operation else { return };
        if self.state().dependencies.contains_key(&operation.address()) {
            return;
        }
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let serial = SERIAL.fetch_add(1, Relaxed);
        operation.watch();
        changing(self, &[ns!("dependencies"), ns!("isReady")], || {
            let dependency = Dependency {
                operation: operation.retained(),
                serial,
                is_met: false,
            };
            let mut state = self.state();
            if let Entry::Vacant(entry) = state.dependencies.entry(operation.address()) {
                entry.insert(dependency);
                state.unmet_count += 1;
            }
        });
        let is_finished = operation.isFinished();
        let (this, mut other) = (Weak::new(self), operation.state());
        if is_finished || other.is_concluding {
            drop(other);
            self.meet(operation);
        } else {
            other.dependents.insert(serial, this);
        }
    }

    pub fn removeDependency(&self, operation: Option<&NSOperation>) {
        let Some(operation) = operation else { return };
        if !self.state().dependencies.contains_key(&operation.address()) {
            return;
        }
        let removed = changing(self, &[ns!("dependencies"), ns!("isReady")], || {
            let mut state = self.state();
            let removed = state.dependencies.remove(&operation.address());
            state.unmet_count -= usize::from(removed.as_ref().is_some_and(|it| !it.is_met));
            removed
        });
        self.readiness_changed();
        drop(removed.map(Dependency::withdraw));
    }

    pub fn dependencies(&self) -> Retained<NSArray> {
        let numbered = |dependency: &Dependency| (dependency.serial, dependency.operation.to_id());
        let all: BTreeMap<_, _> = self.state().dependencies.values().map(numbered).collect();
        NSArray::of(all.into_values())
    }

    pub fn queuePriority(&self) -> NSOperationQueuePriority {
        self.state().priority
    }

    /// A value without a name becomes the next one towards normal.
    fn setQueuePriority(&self, priority: NSOperationQueuePriority) {
        self.state().priority = NSOperationQueuePriority(priority.0.clamp(-8, 8) / 4 * 4);
        self.readiness_changed();
    }

    pub fn completionBlock(&self) -> Option<Retained<Job>> {
        self.ivars().completion.get()
    }

    pub fn setCompletionBlock(&self, block: Option<&Job>) {
        self.ivars().completion.set(block.map(Job::retained));
        if block.is_some() {
            self.watch();
        }
    }

    pub fn waitUntilFinished(&self) {
        self.watch();
        let [ends_itself, _] = &self.ivars().are_watched;
        let may_be_concluding_here =
            ends_itself.load(Acquire) || self.state().runner == thread_identity();
        if may_be_concluding_here && self.isFinished() {
            return;
        }
        self.ivars()
            .concluded
            .wait_while(&mut self.state(), |state| !state.is_concluded);
    }

    fn threadPriority(&self) -> f64 {
        self.ivars().thread_priority.get()
    }

    fn setThreadPriority(&self, priority: f64) {
        self.ivars().thread_priority.set(priority.clamp(0.0, 1.0));
    }

    fn description(&self) -> Retained<NSString> {
        let name = self.name().map(|name| format!("{{name = '{name}'}}"));
        string!("<{}: {self:p}>{}", self.class(), name.unwrap_or_default())
    }
}
