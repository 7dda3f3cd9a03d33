//! `performSelector:withObject:afterDelay:` and `performSelector:target:argument:order:modes:`.
//!
//! A loop lists them by target, so that cancelling does not look at the rest.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use super::{ItemKind, Key, default_modes};
use crate::prelude::*;

/// A message with one argument, and what it needs kept until it is sent.
#[derive(Clone)]
pub(crate) struct Action {
    pub target: Id,
    pub selector: Sel,
    pub argument: Option<Id>,
}

impl Action {
    pub fn new(target: &AnyObject, selector: Sel, argument: Option<&AnyObject>) -> Self {
        Self {
            target: target.to_id(),
            selector,
            argument: argument.map(AnyObject::to_id),
        }
    }

    pub fn send(&self) {
        self.target
            .send_action(self.selector, self.argument.as_deref());
    }

    fn matches(&self, selector: Sel, argument: Option<&AnyObject>) -> bool {
        self.selector == selector
            && match (self.argument.as_deref(), argument) {
                (Some(own), Some(other)) => own.is(other) || other.isEqual(Some(own)),
                (own, other) => own.is_none() && other.is_none(),
            }
    }
}

/// The target's address, and then the key that an ordered one has in the loop.
type Place = (usize, Key);

#[derive(Clone)]
struct Perform {
    action: Action,
    /// An ordered one has none.
    timer: Option<Retained<NSTimer>>,
}

#[derive(Default)]
pub(super) struct Pending(Mutex<BTreeMap<Place, Perform>>);

impl Pending {
    fn take(&self, place: Place) -> Option<Perform> {
        self.0.lock().remove(&place)
    }

    pub fn clear(&self) {
        let performs = std::mem::take(&mut *self.0.lock());
        drop(performs);
    }
}

/// It is called by the loop that lists it.
fn send_listed(place: Place) {
    if let Some(perform) = NSRunLoop::current().ivars().performs.take(place) {
        perform.action.send();
    }
}

struct Delayed(Place);

impl TimerAction for Delayed {
    fn fire(&self, _: &NSTimer) {
        send_listed(self.0);
    }
}

impl NSRunLoop {
    fn list_perform(&self, place: Place, perform: Perform) {
        self.ivars().performs.0.lock().insert(place, perform);
    }

    fn cancel_performs(
        &self,
        target: &AnyObject,
        are_delayed: bool,
        test: impl Fn(&Action) -> bool,
    ) {
        let (pending, address) = (&self.ivars().performs, target.address());
        let candidates: Vec<_> = (pending.0.lock())
            .range((address, Key::FIRST)..=(address, Key::LAST))
            .filter(|(_, perform)| perform.timer.is_some() == are_delayed)
            .map(|(&place, perform)| (place, perform.clone()))
            .collect();
        for (place, perform) in candidates.iter().filter(|(_, it)| test(&it.action)) {
            pending.take(*place);
            match &perform.timer {
                Some(timer) => timer.invalidate_item(),
                None => drop(self.dequeue(ItemKind::Ordered, place.1)),
            }
        }
    }
}

#[methods]
impl NSRunLoop {
    pub fn performSelector_target_argument_order_modes(
        &self,
        selector: Sel,
        target: &AnyObject,
        argument: Option<&AnyObject>,
        order: usize,
        modes: Option<&NSArray>,
    ) {
        let Some(modes) = modes.filter(|modes| modes.count() > 0) else {
            return;
        };
        let place = (
            target.address(),
            Key::new(order.try_into().unwrap_or(i64::MAX)),
        );
        let action = Action::new(target, selector, argument);
        self.list_perform(
            place,
            Perform {
                action,
                timer: None,
            },
        );
        let job = Job::new(move || send_listed(place));
        self.enqueue(ItemKind::Ordered, place.1, modes.iter(), &job);
        self.wake_up();
    }

    pub fn cancelPerformSelector_target_argument(
        &self,
        selector: Sel,
        target: Option<&AnyObject>,
        argument: Option<&AnyObject>,
    ) {
        if let Some(target) = target {
            self.cancel_performs(target, false, |action| action.matches(selector, argument));
        }
    }

    pub fn cancelPerformSelectorsWithTarget(&self, target: Option<&AnyObject>) {
        if let Some(target) = target {
            self.cancel_performs(target, false, |_| true);
        }
    }
}

#[methods]
impl NSDelayedPerforming for NSObject {
    fn performSelector_withObject_afterDelay_inModes(
        &self,
        selector: Sel,
        argument: Option<&AnyObject>,
        delay: f64,
        modes: Option<&NSArray>,
    ) {
        let Some(modes) = modes.filter(|modes| modes.count() > 0) else {
            return;
        };
        let (run_loop, place) = (NSRunLoop::current(), (self.address(), Key::new(0)));
        let date = NSDate::current_seconds() + delay.max(0.0);
        let timer = NSTimer::of(date, 0.0, 0, Delayed(place));
        let action = Action::new(self, selector, argument);
        run_loop.list_perform(
            place,
            Perform {
                action,
                timer: Some(timer.clone()),
            },
        );
        for mode in modes.iter() {
            timer.add_to(&run_loop, (*mode).cast());
        }
    }

    fn performSelector_withObject_afterDelay(
        &self,
        selector: Sel,
        argument: Option<&AnyObject>,
        delay: f64,
    ) {
        let modes = default_modes();
        self.performSelector_withObject_afterDelay_inModes(selector, argument, delay, Some(&modes));
    }

    fn cancelPreviousPerformRequestsWithTarget_selector_object(
        target: Option<&AnyObject>,
        selector: Sel,
        argument: Option<&AnyObject>,
    ) {
        if let Some(target) = target {
            let matches = |action: &Action| action.matches(selector, argument);
            NSRunLoop::current().cancel_performs(target, true, matches);
        }
    }

    fn cancelPreviousPerformRequestsWithTarget(target: Option<&AnyObject>) {
        if let Some(target) = target {
            NSRunLoop::current().cancel_performs(target, true, |_| true);
        }
    }
}
