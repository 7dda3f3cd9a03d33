//! NSCondition.

use parking_lot::Condvar;

use super::Moment;
use super::lock::{BareMutex, describe_lock};
use crate::prelude::*;

#[class(NSObject, NSLocking)]
pub struct NSCondition {
    mutex: BareMutex,
    condition: Condvar,
    #[property(copy)]
    name: Property<Option<Retained<NSString>>>,
}

#[methods]
impl NSCondition {
    fn lock(&self) {
        self.ivars().mutex.lock();
    }

    fn unlock(&self) {
        self.ivars().mutex.unlock();
    }

    fn wait(&self) {
        self.ivars()
            .mutex
            .wait(&self.ivars().condition, Moment::NEVER);
    }

    fn waitUntilDate(&self, limit: Option<&NSDate>) -> bool {
        self.ivars()
            .mutex
            .wait(&self.ivars().condition, Moment::of(limit))
    }

    fn signal(&self) {
        self.ivars().condition.notify_one();
    }

    fn broadcast(&self) {
        self.ivars().condition.notify_all();
    }

    fn description(&self) -> Retained<NSString> {
        describe_lock(self, "", self.name())
    }
}
