//! NSNotificationQueue. Each waiting notification is a job in the run loop of the thread that queued it.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::run_loop::{ItemKind, Key, default_modes};
use crate::prelude::*;

enumeration! {
    pub struct NSPostingStyle: usize {
        const WHEN_IDLE = 1;
        const ASAP = 2;
        const NOW = 3;
    }
}

options! {
    pub struct NSNotificationCoalescing: usize {
        const ON_NAME = 1;
        const ON_SENDER = 2;
    }
}

/// What coalescing compares.
struct Identity {
    name: String,
    sender: usize,
}

impl Identity {
    fn of(notification: &NSNotification) -> Self {
        Self {
            name: notification
                .name()
                .map(|name| name.text().into())
                .unwrap_or_default(),
            sender: notification.object().map_or(0, |object| object.address()),
        }
    }

    fn matches(&self, other: &Self, mask: NSNotificationCoalescing) -> bool {
        (!mask.contains(NSNotificationCoalescing::ON_NAME) || self.name == other.name)
            && (!mask.contains(NSNotificationCoalescing::ON_SENDER) || self.sender == other.sender)
    }
}

/// Whether the calling thread's loop is in one of the modes, or is not running.
fn may_post_in(modes: &NSArray) -> bool {
    let mode = NSRunLoop::current().current_mode();
    mode.is_none_or(|mode| modes.iter().any(|each| each.isEqual(Some(&mode))))
}

struct Waiting {
    identity: Identity,
    run_loop: Retained<NSRunLoop>,
    kind: ItemKind,
}

#[class(NSObject)]
pub struct NSNotificationQueue {
    center: Property<Option<Retained<NSNotificationCenter>>>,
    waiting: Arc<Mutex<BTreeMap<Key, Waiting>>>,
}

impl NSNotificationQueue {
    fn dequeue(&self, test: impl Fn(&Identity) -> bool) {
        let removed: Vec<_> = (self.ivars().waiting.lock())
            .extract_if(.., |_, waiting| test(&waiting.identity))
            .collect();
        for (key, waiting) in removed {
            waiting.run_loop.dequeue(waiting.kind, key);
        }
    }
}

#[methods]
impl NSNotificationQueue {
    fn defaultQueue() -> Retained<Self> {
        let own = NSThread::current().notification_queue();
        own.get().unwrap_or_else(|| {
            let new = Self::new();
            own.set(Some(new.clone()));
            new
        })
    }

    fn init(&self) -> Retained<Self> {
        self.initWithNotificationCenter(&NSNotificationCenter::defaultCenter())
    }

    pub fn initWithNotificationCenter(&self, center: &NSNotificationCenter) -> Retained<Self> {
        self.ivars().center.set(Some(center.retained()));
        self.retained()
    }

    fn dealloc(&self) {
        self.dequeue(|_| true);
    }

    fn enqueueNotification_postingStyle(
        &self,
        notification: &NSNotification,
        style: NSPostingStyle,
    ) {
        let mask = NSNotificationCoalescing::all();
        self.enqueueNotification_postingStyle_coalesceMask_forModes(
            notification,
            style,
            mask,
            None,
        );
    }

    pub fn enqueueNotification_postingStyle_coalesceMask_forModes(
        &self,
        notification: &NSNotification,
        style: NSPostingStyle,
        mask: NSNotificationCoalescing,
        modes: Option<&NSArray>,
    ) {
        let Some(center) = self.ivars().center.get() else {
            return;
        };
        let kind = match style {
            NSPostingStyle::ASAP => ItemKind::Ordered,
            NSPostingStyle::WHEN_IDLE => ItemKind::Idle,
            _ => {
                self.dequeueNotificationsMatching_coalesceMask(notification, mask);
                if modes.is_none_or(may_post_in) {
                    center.postNotification(Some(notification));
                }
                return;
            }
        };
        let (identity, list) = (Identity::of(notification), self.ivars().waiting.clone());
        let coalesces = |waiting: &Waiting| waiting.identity.matches(&identity, mask);
        if !mask.is_empty() && list.lock().values().any(coalesces) {
            return;
        }
        let (key, run_loop) = (Key::new(0), NSRunLoop::current());
        list.lock().insert(
            key,
            Waiting {
                identity,
                run_loop: run_loop.clone(),
                kind,
            },
        );
        let notification = notification.retained();
        let job = Job::new(move || {
            list.lock().remove(&key);
            center.postNotification(Some(&notification));
        });
        let modes = modes.map_or_else(default_modes, NSArray::retained);
        run_loop.enqueue(kind, key, modes.iter(), &job);
        run_loop.wake_up();
    }

    pub fn dequeueNotificationsMatching_coalesceMask(
        &self,
        notification: &NSNotification,
        mask: NSNotificationCoalescing,
    ) {
        if !mask.is_empty() {
            let identity = Identity::of(notification);
            self.dequeue(|other| other.matches(&identity, mask));
        }
    }
}
