//! CFRunLoopObserver.

use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{ItemKind, Membership};
use crate::cf::context::Context;
use crate::concurrency::Finally;
use crate::prelude::*;

options! {
    pub struct CFRunLoopActivity: usize {
        const ENTRY = 1;
        const BEFORE_TIMERS = 1 << 1;
        const BEFORE_SOURCES = 1 << 2;
        const BEFORE_WAITING = 1 << 5;
        const AFTER_WAITING = 1 << 6;
        const EXIT = 1 << 7;
    }
}

pub trait ObserverAction: Any + Send + Sync {
    fn observe(&self, observer: &RunLoopObserver, activity: CFRunLoopActivity);
}

#[class(CFType, name = "__NSCFRunLoopObserver")]
pub struct RunLoopObserver {
    #[default(Mutex::new(Membership::new(ItemKind::Observer, 0)))]
    membership: Mutex<Membership>,
    action: Property<Option<Arc<dyn ObserverAction>>>,
    spent_context: OnceLock<Context>,
    activities: CFRunLoopActivity,
    repeats: bool,
    /// A run inside its callout does not call it again.
    is_firing: AtomicBool,
}

impl RunLoopObserver {
    pub fn of(
        activities: CFRunLoopActivity,
        repeats: bool,
        order: isize,
        action: impl ObserverAction,
    ) -> Retained<Self> {
        Self::with(RunLoopObserverIvars {
            membership: Mutex::new(Membership::new(ItemKind::Observer, order as i64)),
            action: Property::new(Some(Arc::new(action))),
            spent_context: OnceLock::new(),
            activities,
            repeats,
            is_firing: false.into(),
        })
    }

    pub fn activities(&self) -> CFRunLoopActivity {
        self.ivars().activities
    }

    pub fn repeats(&self) -> bool {
        self.ivars().repeats
    }

    /// Set for one that CoreFoundation made with a context.
    pub(crate) fn spent_context(&self) -> &OnceLock<Context> {
        &self.ivars().spent_context
    }

    /// Its action, if that is a `T` and it is still valid.
    pub fn action<T: ObserverAction>(&self) -> Option<Arc<T>> {
        let action: Arc<dyn Any + Send + Sync> = self.ivars().action.get()?;
        action.downcast().ok()
    }

    pub(super) fn fire(&self, activity: CFRunLoopActivity) {
        let Some(action) = self.ivars().action.get() else {
            return;
        };
        if self.ivars().is_firing.swap(true, Acquire) {
            return;
        }
        autoreleasepool(move || {
            let _done = Finally(|| {
                if !self.repeats() {
                    self.invalidate_item();
                }
                self.ivars().is_firing.store(false, Release);
            });
            action.observe(self, activity);
        });
    }
}

impl RunLoopItem for RunLoopObserver {
    fn with_membership<R>(&self, body: impl FnOnce(&mut Membership) -> R) -> R {
        body(&mut self.ivars().membership.lock())
    }

    fn forget_callout(&self) {
        self.ivars().action.set(None);
    }
}
