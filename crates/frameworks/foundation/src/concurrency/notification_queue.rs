//! NSNotificationQueue. Each waiting notification is a job in the run loop of the thread that queued it.

use std::collections::{BTreeMap, BTreeSet};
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

/// What coalescing compares under one mask: the name, the sender's address, or both.
type Likeness = (Option<String>, Option<usize>);

fn likeness(notification: &NSNotification, mask: NSNotificationCoalescing) -> Likeness {
    let name = || {
        notification
            .name()
            .map(|name| name.text().into())
            .unwrap_or_default()
    };
    let sender = || notification.object().map_or(0, |object| object.address());
    (
        mask.contains(NSNotificationCoalescing::ON_NAME).then(name),
        mask.contains(NSNotificationCoalescing::ON_SENDER)
            .then(sender),
    )
}

/// Whether the calling thread's loop is in one of the modes, or is not running.
fn may_post_in(modes: &NSArray) -> bool {
    let mode = NSRunLoop::current().current_mode();
    mode.is_none_or(|mode| modes.iter().any(|each| each.isEqual(Some(&mode))))
}

struct Waiting {
    /// One for each mask.
    likenesses: [Likeness; 3],
    run_loop: Retained<NSRunLoop>,
    kind: ItemKind,
}

impl Waiting {
    fn withdraw((key, waiting): (Key, Self)) {
        waiting.run_loop.dequeue(waiting.kind, key);
    }
}

#[derive(Default)]
struct List {
    by_key: BTreeMap<Key, Waiting>,
    by_likeness: BTreeSet<(Likeness, Key)>,
}

impl List {
    fn add(&mut self, key: Key, waiting: Waiting) {
        self.by_likeness
            .extend(waiting.likenesses.clone().map(|likeness| (likeness, key)));
        self.by_key.insert(key, waiting);
    }

    fn remove(&mut self, key: Key) -> Option<(Key, Waiting)> {
        let waiting = self.by_key.remove(&key)?;
        for likeness in waiting.likenesses.clone() {
            self.by_likeness.remove(&(likeness, key));
        }
        Some((key, waiting))
    }

    fn find(&self, likeness: &Likeness) -> Option<Key> {
        let (found, key) = self
            .by_likeness
            .range((likeness.clone(), Key::FIRST)..)
            .next()?;
        (found == likeness).then_some(*key)
    }

    fn remove_like(&mut self, likeness: &Likeness) -> Vec<(Key, Waiting)> {
        std::iter::from_fn(|| self.remove(self.find(likeness)?)).collect()
    }
}

#[class(NSObject)]
pub struct NSNotificationQueue {
    center: Property<Option<Retained<NSNotificationCenter>>>,
    waiting: Arc<Mutex<List>>,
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
        let list = std::mem::take(&mut *self.ivars().waiting.lock());
        list.by_key.into_iter().for_each(Waiting::withdraw);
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
        let (own, list) = (likeness(notification, mask), self.ivars().waiting.clone());
        if list.lock().find(&own).is_some() {
            return;
        }
        let masks = [1, 2, 3].map(NSNotificationCoalescing::from_bits_retain);
        let likenesses = masks.map(|mask| likeness(notification, mask));
        let (key, run_loop) = (Key::new(0), NSRunLoop::current());
        list.lock().add(
            key,
            Waiting {
                likenesses,
                run_loop: run_loop.clone(),
                kind,
            },
        );
        let notification = notification.retained();
        let job = Job::new(move || {
            list.lock().remove(key);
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
        let likeness = likeness(notification, mask);
        let removed = self.ivars().waiting.lock().remove_like(&likeness);
        removed.into_iter().for_each(Waiting::withdraw);
    }
}
