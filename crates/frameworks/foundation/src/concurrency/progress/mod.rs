//! NSProgress.
//!
//! A parent keeps its unfinished children and the sum of their shares, so a change costs one step for
//! each ancestor. A parent's lock is taken before its child's. Observers are told outside both.

mod current;
mod details;
mod publishing;
mod tally;
mod wording;

use std::sync::Arc;

use hashbrown::HashMap;
use parking_lot::{Mutex, MutexGuard};
use smallvec::SmallVec;

pub(super) use self::current::CurrentProgresses;
pub use self::details::*;
use self::tally::{Share, Tally};
use super::dispatch::Queue;
use super::{changing, release_without_recursion};
use crate::prelude::*;

#[protocol(NSObjectProtocol)]
pub trait NSProgressReporting {
    fn progress(&self) -> Retained<NSProgress>;
}

/// A child's tie to its parent.
struct Link {
    parent: Weak<NSProgress>,
    units: i64,
}

#[derive(Clone, Copy)]
enum Event {
    Cancel,
    Pause,
    Resume,
}

#[derive(Default)]
struct State {
    tally: Tally,
    link: Option<Arc<Link>>,
    /// What the parent has counted for it.
    reported: Share,
    children: HashMap<usize, Retained<NSProgress>>,
    has_had_children: bool,
    is_cancelled: bool,
    is_paused: bool,
    /// For each event.
    handlers: [Option<Retained<Job>>; 3],
}

#[class(NSObject)]
pub struct NSProgress {
    state: Mutex<State>,
    details: details::Details,
    #[property(copy)]
    kind: Property<Option<Retained<NSString>>>,
    #[property(getter = isCancellable)]
    #[default(true.into())]
    cancellable: Property<bool>,
    #[property(getter = isPausable)]
    pausable: Property<bool>,
}

/// The keys whose values differ between two tallies.
fn keys_between(old: Tally, new: Tally) -> SmallVec<[&'static NSString; 8]> {
    let counts_differ = (old.total, old.completed) != (new.total, new.completed);
    let keys = [
        (old != new, ns!("localizedDescription")),
        (counts_differ, ns!("localizedAdditionalDescription")),
        (
            old.is_indeterminate() != new.is_indeterminate(),
            ns!("indeterminate"),
        ),
        (old.fraction() != new.fraction(), ns!("fractionCompleted")),
        (old.total != new.total, ns!("totalUnitCount")),
        (old.completed != new.completed, ns!("completedUnitCount")),
        (old.is_finished() != new.is_finished(), ns!("finished")),
    ];
    keys.into_iter()
        .filter_map(|(differs, key)| differs.then_some(key))
        .collect()
}

impl NSProgress {
    fn state(&self) -> MutexGuard<'_, State> {
        self.ivars().state.lock()
    }

    fn tally(&self) -> Tally {
        self.state().tally
    }

    fn parent(&self) -> Option<(Retained<Self>, i64)> {
        let link = self.state().link.clone()?;
        Some((link.parent.get()?, link.units))
    }

    fn count(&self, change: impl Fn(&mut Tally)) {
        let old = self.tally();
        let mut new = old;
        change(&mut new);
        changing(self, &keys_between(old, new), || {
            change(&mut self.state().tally)
        });
        self.report_upwards();
    }

    fn report_upwards(&self) {
        let mut child = self.retained();
        while let Some((parent, units)) = child.parent() {
            parent.take_report(&child, units);
            child = parent;
        }
    }

    fn take_report(&self, child: &Retained<Self>, units: i64) {
        let shares = |child: &State| (child.reported, child.tally.share(units));
        let (old, new) = shares(&child.state());
        let tally = self.tally();
        if old == new {
            return;
        }
        changing(
            self,
            &keys_between(tally, tally.replacing(old, new)),
            || {
                let (mut state, mut of_child) = (self.state(), child.state());
                let (old, new) = shares(&of_child);
                (state.tally, of_child.reported) = (state.tally.replacing(old, new), new);
                match (old.is_finished, new.is_finished) {
                    (false, true) => state.children.remove(&child.address()),
                    (true, false) => state.children.insert(child.address(), child.clone()),
                    _ => None,
                }
            },
        );
    }

    fn has_ancestor(&self, other: &Self) -> bool {
        let parent = |progress: &Retained<Self>| Some(progress.parent()?.0);
        std::iter::successors(Some(self.retained()), parent).any(|each| each.is(other))
    }

    fn run_handler(handler: Option<Retained<Job>>) {
        if let Some(handler) = handler {
            Queue::global(NSQualityOfService::DEFAULT).spawn(move || handler.call());
        }
    }

    /// Applies an event to it and to all below it.
    fn spread(&self, event: Event) {
        let (key, flag, value): (_, fn(&mut State) -> &mut bool, _) = match event {
            Event::Cancel => (ns!("cancelled"), |state| &mut state.is_cancelled, true),
            Event::Pause => (ns!("paused"), |state| &mut state.is_paused, true),
            Event::Resume => (ns!("paused"), |state| &mut state.is_paused, false),
        };
        let mut waiting = vec![self.retained()];
        while let Some(progress) = waiting.pop() {
            if *flag(&mut progress.state()) != value {
                Self::run_handler(changing(&progress, &[key], || {
                    let mut state = progress.state();
                    let is_new = std::mem::replace(flag(&mut state), value) != value;
                    is_new.then(|| state.handlers[event as usize].clone())?
                }));
            }
            waiting.extend(progress.state().children.values().cloned());
        }
    }

    fn handler(&self, event: Event) -> Option<Retained<Job>> {
        self.state().handlers[event as usize].clone()
    }

    /// One for a state that it is already in runs at once.
    fn set_handler(&self, event: Event, handler: Option<&Job>) {
        let (handler, mut state) = (handler.map(Job::retained), self.state());
        let _old = std::mem::replace(&mut state.handlers[event as usize], handler.clone());
        let is_due = [state.is_cancelled, state.is_paused, false][event as usize];
        drop(state);
        Self::run_handler(handler.filter(|_| is_due));
    }

    fn with_total(class: Class, parent: Option<&Self>, total: i64) -> Retained<Self> {
        let progress = class.alloc::<Self>().initWithParent_userInfo(parent, None);
        progress.setTotalUnitCount(total);
        progress
    }
}

#[methods]
impl NSProgress {
    fn automaticallyNotifiesObserversOfTotalUnitCount() -> bool {
        false
    }

    fn automaticallyNotifiesObserversOfCompletedUnitCount() -> bool {
        false
    }

    pub fn progressWithTotalUnitCount(class: Class, total: i64) -> Retained<Self> {
        Self::with_total(class, Self::currentProgress().as_deref(), total)
    }

    pub fn discreteProgressWithTotalUnitCount(class: Class, total: i64) -> Retained<Self> {
        Self::with_total(class, None, total)
    }

    fn progressWithTotalUnitCount_parent_pendingUnitCount(
        class: Class,
        total: i64,
        parent: Option<&Self>,
        units: i64,
    ) -> Retained<Self> {
        let progress = Self::with_total(class, None, total);
        parent.inspect(|parent| parent.addChild_withPendingUnitCount(Some(&progress), units));
        progress
    }

    fn init(&self) -> Retained<Self> {
        self.initWithParent_userInfo(None, None)
    }

    pub fn initWithParent_userInfo(
        &self,
        parent: Option<&Self>,
        user_info: Option<&NSDictionary>,
    ) -> Retained<Self> {
        self.ivars().details.replace_user_info(user_info);
        parent.inspect(|parent| parent.adopt_implicitly(self));
        self.retained()
    }

    fn dealloc(&self) {
        let children = std::mem::take(&mut self.state().children);
        release_without_recursion(children.into_values().map(Retained::cast));
    }

    pub fn addChild_withPendingUnitCount(&self, child: Option<&Self>, units: i64) {
        let Some(child) = child else { return };
        if let Some((parent, _)) = child.parent() {
            raise!(
                NSInvalidArgumentException,
                "NSProgress {child:p} was already the child of another progress {:p}",
                &*parent
            );
        }
        let may_be_above = child.is(self) || child.state().has_had_children;
        if may_be_above && self.has_ancestor(child) {
            raise!(
                NSInvalidArgumentException,
                "NSProgress {child:p} cannot be its own descendant"
            );
        }
        let link = Arc::new(Link {
            parent: Weak::new(self),
            units,
        });
        let (mut state, mut of_child) = (self.state(), child.state());
        (of_child.link, of_child.reported) = (Some(link), Share::default());
        state.children.insert(child.address(), child.retained());
        state.has_had_children = true;
        let (is_cancelled, is_paused) = (state.is_cancelled, state.is_paused);
        drop((state, of_child));

        if is_cancelled {
            child.cancel();
        }
        if is_paused {
            child.pause();
        }
        child.report_upwards();
    }

    pub fn totalUnitCount(&self) -> i64 {
        self.tally().total
    }

    pub fn setTotalUnitCount(&self, count: i64) {
        self.count(|tally| tally.total = count);
    }

    pub fn completedUnitCount(&self) -> i64 {
        self.tally().completed
    }

    pub fn setCompletedUnitCount(&self, count: i64) {
        self.count(|tally| tally.completed = count);
    }

    pub fn fractionCompleted(&self) -> f64 {
        self.tally().fraction()
    }

    pub fn isIndeterminate(&self) -> bool {
        self.tally().is_indeterminate()
    }

    pub fn isFinished(&self) -> bool {
        self.tally().is_finished()
    }

    pub fn isCancelled(&self) -> bool {
        self.state().is_cancelled
    }

    pub fn isPaused(&self) -> bool {
        self.state().is_paused
    }

    pub fn cancel(&self) {
        self.spread(Event::Cancel);
    }

    pub fn pause(&self) {
        self.spread(Event::Pause);
    }

    pub fn resume(&self) {
        self.spread(Event::Resume);
    }

    fn cancellationHandler(&self) -> Option<Retained<Job>> {
        self.handler(Event::Cancel)
    }

    pub fn setCancellationHandler(&self, handler: Option<&Job>) {
        self.set_handler(Event::Cancel, handler);
    }

    fn pausingHandler(&self) -> Option<Retained<Job>> {
        self.handler(Event::Pause)
    }

    fn setPausingHandler(&self, handler: Option<&Job>) {
        self.set_handler(Event::Pause, handler);
    }

    fn resumingHandler(&self) -> Option<Retained<Job>> {
        self.handler(Event::Resume)
    }

    fn setResumingHandler(&self, handler: Option<&Job>) {
        self.set_handler(Event::Resume, handler);
    }

    fn description(&self) -> Retained<NSString> {
        let (parent, units) = self
            .parent()
            .map_or((0, 0), |(parent, units)| (parent.address(), units));
        let tally = self.tally();
        string!(
            "<{}: {self:p}> : Parent: {parent:#x} (portion: {units}) / Fraction completed: {:.4} / Completed: {} of {}  ",
            self.class(),
            tally.fraction(),
            tally.completed,
            tally.total
        )
    }
}
