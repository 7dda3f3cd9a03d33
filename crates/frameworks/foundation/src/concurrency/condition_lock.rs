//! NSConditionLock. Any thread may unlock it.

use parking_lot::{Condvar, Mutex};

use super::Moment;
use super::lock::describe_lock;
use crate::prelude::*;

#[derive(Default)]
struct State {
    is_locked: bool,
    condition: isize,
}

#[class(NSObject, NSLocking)]
pub struct NSConditionLock {
    state: Mutex<State>,
    unlocked: Condvar,
    #[property(copy)]
    name: Property<Option<Retained<NSString>>>,
}

impl NSConditionLock {
    fn acquire(&self, condition: Option<isize>, limit: Moment) -> bool {
        let mut state = self.ivars().state.lock();
        while state.is_locked || condition.is_some_and(|wanted| wanted != state.condition) {
            if limit.has_come() {
                return false;
            }
            limit.wait(&self.ivars().unlocked, &mut state);
        }
        state.is_locked = true;
        true
    }

    fn relinquish(&self, condition: Option<isize>) {
        let mut state = self.ivars().state.lock();
        state.is_locked = false;
        state.condition = condition.unwrap_or(state.condition);
        self.ivars().unlocked.notify_all();
    }
}

#[methods]
impl NSConditionLock {
    fn init(&self) -> Retained<Self> {
        self.initWithCondition(0)
    }

    pub fn initWithCondition(&self, condition: isize) -> Retained<Self> {
        self.ivars().state.lock().condition = condition;
        self.retained()
    }

    pub fn condition(&self) -> isize {
        self.ivars().state.lock().condition
    }

    fn lock(&self) {
        self.acquire(None, Moment::NEVER);
    }

    fn lockWhenCondition(&self, condition: isize) {
        self.acquire(Some(condition), Moment::NEVER);
    }

    fn tryLock(&self) -> bool {
        self.acquire(None, Moment::PAST)
    }

    fn tryLockWhenCondition(&self, condition: isize) -> bool {
        self.acquire(Some(condition), Moment::PAST)
    }

    fn lockBeforeDate(&self, limit: Option<&NSDate>) -> bool {
        self.acquire(None, Moment::of(limit))
    }

    fn lockWhenCondition_beforeDate(&self, condition: isize, limit: Option<&NSDate>) -> bool {
        self.acquire(Some(condition), Moment::of(limit))
    }

    fn unlock(&self) {
        self.relinquish(None);
    }

    fn unlockWithCondition(&self, condition: isize) {
        self.relinquish(Some(condition));
    }

    fn description(&self) -> Retained<NSString> {
        describe_lock(
            self,
            &format!("condition = {}, ", self.condition()),
            self.name(),
        )
    }
}
