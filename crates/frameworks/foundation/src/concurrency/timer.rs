//! NSTimer, which is CFRunLoopTimer too.
//!
//! Its place in a loop's lists is its deadline. While it fires that is never, so that a run inside its
//! callout neither calls it again nor wakes for it.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::run_loop::{ItemKind, Membership};
use super::{Finally, Moment};
use crate::cf::context::Context;
use crate::prelude::*;

/// What NSTimer makes of an interval that is not positive.
const SHORTEST_INTERVAL: f64 = 0.0001;

pub trait TimerAction: Any + Send + Sync {
    fn fire(&self, timer: &NSTimer);
}

#[block]
pub type TimerBlock = fn(&NSTimer);

impl TimerAction for Retained<TimerBlock> {
    fn fire(&self, timer: &NSTimer) {
        self.call(timer);
    }
}

impl TimerAction for Retained<NSInvocation> {
    fn fire(&self, _: &NSTimer) {
        self.invoke();
    }
}

struct Target {
    target: Option<Id>,
    selector: Sel,
    user_info: Option<Id>,
}

impl TimerAction for Target {
    fn fire(&self, timer: &NSTimer) {
        if let Some(target) = &self.target {
            target.send_action(self.selector, Some(timer));
        }
    }
}

struct State {
    membership: Membership,
    date: f64,
    deadline: Moment,
    /// Zero if it does not repeat.
    interval: f64,
    tolerance: f64,
    order: isize,
    is_firing: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            membership: Membership::new(ItemKind::Timer, Moment::NEVER.0),
            date: 0.0,
            deadline: Moment::NEVER,
            interval: 0.0,
            tolerance: 0.0,
            order: 0,
            is_firing: false,
        }
    }
}

impl State {
    fn take_place(&mut self) {
        let place = if self.is_firing {
            Moment::NEVER
        } else {
            self.deadline
        };
        self.membership.set_order(place.0);
    }

    /// Moves on by whole intervals, so that it does not drift, and skips those that were missed.
    fn advance(&mut self) {
        let now = Moment::now();
        let missed = (now.seconds_since(self.deadline) / self.interval).floor();
        let step = (missed.max(0.0) + 1.0) * self.interval;
        self.deadline = self.deadline.plus(step);
        self.date = self.deadline.date();
    }
}

#[class(NSObject)]
pub struct NSTimer {
    state: Mutex<State>,
    action: Property<Option<Arc<dyn TimerAction>>>,
    spent_context: OnceLock<Context>,
}

#[class(NSTimer, name = "__NSCFTimer")]
struct ConcreteTimer;

impl NSTimer {
    /// One that first fires at a date, in seconds since 2001, and repeats if the interval is positive.
    pub fn of(date: f64, interval: f64, order: isize, action: impl TimerAction) -> Retained<Self> {
        let timer = ConcreteTimer::with(ConcreteTimerIvars {}).prepare(date, interval, action);
        timer.ivars().state.lock().order = order;
        timer
    }

    /// As on a Mac, it is only reported back.
    pub(crate) fn order(&self) -> isize {
        self.ivars().state.lock().order
    }

    fn prepare(&self, date: f64, interval: f64, action: impl TimerAction) -> Retained<Self> {
        self.ivars().action.set(Some(Arc::new(action)));
        self.ivars().state.lock().interval = interval.max(0.0);
        self.set_fire_date(date);
        self.retained()
    }

    /// With no date, it first fires after one interval.
    fn prepare_repeating(
        &self,
        date: Option<&NSDate>,
        interval: f64,
        repeats: bool,
        action: impl TimerAction,
    ) -> Retained<Self> {
        let interval = if interval > 0.0 {
            interval
        } else {
            SHORTEST_INTERVAL
        };
        let date = match date {
            Some(date) => date.timeIntervalSinceReferenceDate(),
            None => NSDate::current_seconds() + interval,
        };
        self.prepare(date, if repeats { interval } else { 0.0 }, action)
    }

    /// Set for one that CoreFoundation made with a context.
    pub(crate) fn spent_context(&self) -> &OnceLock<Context> {
        &self.ivars().spent_context
    }

    /// Its action, if that is a `T` and it is still valid.
    pub fn action<T: TimerAction>(&self) -> Option<Arc<T>> {
        let action: Arc<dyn Any + Send + Sync> = self.ivars().action.get()?;
        action.downcast().ok()
    }

    /// Zero once it is invalid.
    pub(crate) fn fire_date(&self) -> f64 {
        let state = self.ivars().state.lock();
        if state.membership.is_valid() {
            state.date
        } else {
            0.0
        }
    }

    pub(crate) fn set_fire_date(&self, date: f64) {
        let mut state = self.ivars().state.lock();
        (state.date, state.deadline) = (date, Moment::at(date).max(Moment::now()));
        state.take_place();
    }

    fn call_out(&self) {
        let _done = Finally(|| {
            let repeats = self.ivars().state.lock().interval > 0.0;
            if !repeats {
                self.invalidate_item();
            }
        });
        if let Some(action) = self.ivars().action.get() {
            action.fire(self);
        }
    }

    pub(super) fn fire_if_due(&self) {
        let mut state = self.ivars().state.lock();
        if state.is_firing || !state.deadline.has_come() {
            return;
        }
        let due = state.deadline;
        state.is_firing = true;
        state.take_place();
        drop(state);

        let _done = Finally(|| {
            let mut state = self.ivars().state.lock();
            // A later date that the callout has set stands.
            if state.interval > 0.0 && state.deadline <= due {
                state.advance();
            }
            state.is_firing = false;
            state.take_place();
        });
        autoreleasepool(|| self.call_out());
    }

    fn scheduled(timer: Retained<Self>) -> Retained<Self> {
        NSRunLoop::currentRunLoop().addTimer_forMode(&timer, &NSDefaultRunLoopMode);
        timer
    }
}

impl RunLoopItem for NSTimer {
    fn with_membership<R>(&self, body: impl FnOnce(&mut Membership) -> R) -> R {
        body(&mut self.ivars().state.lock().membership)
    }

    fn forget_callout(&self) {
        self.ivars().action.set(None);
    }
}

#[methods]
impl NSTimer {
    fn allocWithZone(class: Class, _: Zone) -> Id {
        let is_abstract = class == Self::CLASS;
        if is_abstract {
            ConcreteTimer::CLASS
        } else {
            class
        }
        .create_instance()
    }

    pub fn initWithFireDate_interval_target_selector_userInfo_repeats(
        &self,
        date: Option<&NSDate>,
        interval: f64,
        target: Option<&AnyObject>,
        selector: Sel,
        user_info: Option<&AnyObject>,
        repeats: bool,
    ) -> Retained<Self> {
        let action = Target {
            target: target.map(AnyObject::to_id),
            selector,
            user_info: user_info.map(AnyObject::to_id),
        };
        self.prepare_repeating(date, interval, repeats, action)
    }

    pub fn initWithFireDate_interval_repeats_block(
        &self,
        date: Option<&NSDate>,
        interval: f64,
        repeats: bool,
        block: &TimerBlock,
    ) -> Retained<Self> {
        self.prepare_repeating(date, interval, repeats, block.retained())
    }

    pub fn timerWithTimeInterval_invocation_repeats(
        class: Class,
        interval: f64,
        invocation: &NSInvocation,
        repeats: bool,
    ) -> Retained<Self> {
        invocation.retainArguments();
        (class.alloc::<Self>()).prepare_repeating(None, interval, repeats, invocation.retained())
    }

    pub fn timerWithTimeInterval_target_selector_userInfo_repeats(
        class: Class,
        interval: f64,
        target: Option<&AnyObject>,
        selector: Sel,
        user_info: Option<&AnyObject>,
        repeats: bool,
    ) -> Retained<Self> {
        let date = NSDate::at(NSDate::current_seconds() + interval);
        (class.alloc::<Self>()).initWithFireDate_interval_target_selector_userInfo_repeats(
            Some(&date),
            interval,
            target,
            selector,
            user_info,
            repeats,
        )
    }

    pub fn timerWithTimeInterval_repeats_block(
        class: Class,
        interval: f64,
        repeats: bool,
        block: &TimerBlock,
    ) -> Retained<Self> {
        let date = NSDate::at(NSDate::current_seconds() + interval);
        (class.alloc::<Self>()).initWithFireDate_interval_repeats_block(
            Some(&date),
            interval,
            repeats,
            block,
        )
    }

    fn scheduledTimerWithTimeInterval_invocation_repeats(
        class: Class,
        interval: f64,
        invocation: &NSInvocation,
        repeats: bool,
    ) -> Retained<Self> {
        Self::scheduled(Self::timerWithTimeInterval_invocation_repeats(
            class, interval, invocation, repeats,
        ))
    }

    pub fn scheduledTimerWithTimeInterval_target_selector_userInfo_repeats(
        class: Class,
        interval: f64,
        target: Option<&AnyObject>,
        selector: Sel,
        user_info: Option<&AnyObject>,
        repeats: bool,
    ) -> Retained<Self> {
        Self::scheduled(
            Self::timerWithTimeInterval_target_selector_userInfo_repeats(
                class, interval, target, selector, user_info, repeats,
            ),
        )
    }

    pub fn scheduledTimerWithTimeInterval_repeats_block(
        class: Class,
        interval: f64,
        repeats: bool,
        block: &TimerBlock,
    ) -> Retained<Self> {
        Self::scheduled(Self::timerWithTimeInterval_repeats_block(
            class, interval, repeats, block,
        ))
    }

    pub fn fire(&self) {
        self.retained().call_out();
    }

    pub fn fireDate(&self) -> Retained<NSDate> {
        NSDate::at(self.fire_date())
    }

    pub fn setFireDate(&self, date: Option<&NSDate>) {
        self.set_fire_date(date.map_or(0.0, NSDate::timeIntervalSinceReferenceDate));
    }

    pub fn timeInterval(&self) -> f64 {
        self.ivars().state.lock().interval
    }

    /// It permits a delay, of which none is made.
    pub fn tolerance(&self) -> f64 {
        self.ivars().state.lock().tolerance
    }

    pub fn setTolerance(&self, tolerance: f64) {
        let mut state = self.ivars().state.lock();
        let most = if state.interval > 0.0 {
            state.interval / 2.0
        } else {
            f64::INFINITY
        };
        state.tolerance = tolerance.max(0.0).min(most);
    }

    pub fn invalidate(&self) {
        self.invalidate_item();
    }

    pub fn isValid(&self) -> bool {
        self.is_valid()
    }

    pub fn userInfo(&self) -> Option<Id> {
        self.action::<Target>()?.user_info.clone()
    }
}
