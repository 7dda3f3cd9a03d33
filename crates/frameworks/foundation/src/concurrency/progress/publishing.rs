//! Publishing a file's progress, to subscribers in this process. Their handlers run on the main queue.

use std::collections::BTreeMap;
use std::path::PathBuf;

use parking_lot::Mutex;

use crate::concurrency::dispatch::Queue;
use crate::prelude::*;

#[block]
pub type PublishingHandler = fn(&NSProgress) -> Option<Retained<Job>>;

#[class(NSObject, name = "_NSProgressSubscriber")]
struct Subscriber {
    path: PathBuf,
    handler: Option<Retained<PublishingHandler>>,
    /// What the handler returned for each progress, by address.
    farewells: Mutex<BTreeMap<usize, Retained<Job>>>,
}

struct Registry {
    published: Vec<(Retained<NSProgress>, PathBuf)>,
    subscribers: Vec<Retained<Subscriber>>,
}

/// Jobs are submitted under it, which keeps them in order.
static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    published: Vec::new(),
    subscribers: Vec::new(),
});

impl Subscriber {
    /// It follows a file, or the items directly in a folder.
    fn greet(&self, (progress, path): &(Retained<NSProgress>, PathBuf)) {
        if *path != self.ivars().path && path.parent() != Some(&self.ivars().path) {
            return;
        }
        let (this, progress) = (self.retained(), progress.clone());
        Queue::main().spawn(move || {
            if let Some(farewell) = this
                .ivars()
                .handler
                .as_ref()
                .and_then(|it| it.call(&progress))
            {
                let _old = this
                    .ivars()
                    .farewells
                    .lock()
                    .insert(progress.address(), farewell);
            }
        });
    }

    fn part_from(&self, progress: &NSProgress) {
        let (this, progress) = (self.retained(), progress.retained());
        Queue::main().spawn(move || {
            let farewell = this.ivars().farewells.lock().remove(&progress.address());
            farewell.inspect(|farewell| farewell.call());
        });
    }
}

#[methods]
impl NSProgress {
    fn publish(&self) {
        let Some(path) = self.fileURL().and_then(|url| url.to_path()) else {
            return;
        };
        let (entry, mut registry) = ((self.retained(), path), REGISTRY.lock());
        if !registry.published.iter().any(|(other, _)| other.is(self)) {
            registry
                .subscribers
                .iter()
                .for_each(|subscriber| subscriber.greet(&entry));
            registry.published.push(entry);
        }
    }

    fn unpublish(&self) {
        let (this, mut registry) = (self.retained(), REGISTRY.lock());
        registry.published.retain(|(other, _)| !other.is(&this));
        registry
            .subscribers
            .iter()
            .for_each(|subscriber| subscriber.part_from(&this));
    }

    fn addSubscriberForFileURL_withPublishingHandler(
        url: &NSURL,
        handler: &PublishingHandler,
    ) -> Id {
        let subscriber = Subscriber::with(SubscriberIvars {
            path: url.to_path().unwrap_or_default(),
            handler: Some(handler.retained()),
            farewells: Mutex::default(),
        });
        let mut registry = REGISTRY.lock();
        registry
            .published
            .iter()
            .for_each(|entry| subscriber.greet(entry));
        registry.subscribers.push(subscriber.clone());
        subscriber.cast()
    }

    fn removeSubscriber(subscriber: &AnyObject) {
        let (subscriber, mut registry) = (subscriber.to_id(), REGISTRY.lock());
        if let Some(place) = registry
            .subscribers
            .iter()
            .position(|other| other.is(&subscriber))
        {
            let removed = registry.subscribers.remove(place);
            registry
                .published
                .iter()
                .for_each(|(progress, _)| removed.part_from(progress));
        }
    }
}
