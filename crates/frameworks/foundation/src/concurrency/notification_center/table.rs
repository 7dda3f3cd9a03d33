//! A center's registrations, listed once for posting and once for removal.
//!
//! Observers and objects are known by address, and nil is zero. Nothing here sends a message: what is
//! removed is handed back, to be dropped outside the center's lock.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Recipient;

/// Dead observers are not looked for in a table smaller than this.
const SMALLEST_SWEEP: usize = 64;

pub struct Registration {
    name: Option<Box<str>>,
    object: usize,
    observer: usize,
    serial: u64,
    /// A post that is under way has its own list, and skips these.
    is_removed: AtomicBool,
    pub recipient: Recipient,
}

impl Registration {
    pub fn is_removed(&self) -> bool {
        self.is_removed.load(Acquire)
    }
}

pub type Registrations = SmallVec<[Arc<Registration>; 8]>;

/// By object, then by age.
type ByObject = BTreeMap<(usize, u64), Arc<Registration>>;

#[derive(Default)]
pub struct Table {
    by_name: HashMap<String, ByObject>,
    nameless: ByObject,
    /// By observer, then as above.
    by_observer: BTreeMap<(usize, usize, u64), Arc<Registration>>,
    serial: u64,
    additions_until_sweep: usize,
}

impl Table {
    pub fn add(
        &mut self,
        observer: usize,
        name: Option<&str>,
        object: usize,
        recipient: Recipient,
    ) {
        self.serial += 1;
        let serial = self.serial;
        let registration = Arc::new(Registration {
            name: name.map(Box::from),
            object,
            observer,
            serial,
            is_removed: false.into(),
            recipient,
        });
        let list = match name {
            Some(name) => self.by_name.entry_ref(name).or_default(),
            None => &mut self.nameless,
        };
        list.insert((object, serial), registration.clone());
        self.by_observer
            .insert((observer, object, serial), registration);
    }

    /// All of them, but so seldom that each addition pays for a constant share.
    pub fn due_for_sweep(&mut self) -> Registrations {
        if self.additions_until_sweep > 0 {
            self.additions_until_sweep -= 1;
            return Registrations::new();
        }
        self.additions_until_sweep = SMALLEST_SWEEP.max(self.by_observer.len() / 2);
        self.by_observer.values().cloned().collect()
    }

    /// Those that a post reaches, oldest first.
    pub fn matching(&self, name: &str, object: usize) -> Registrations {
        let mut found = Registrations::new();
        let lists = self.by_name.get(name).into_iter().chain([&self.nameless]);
        for list in lists.filter(|list| !list.is_empty()) {
            for object in std::iter::once(0).chain((object != 0).then_some(object)) {
                found.extend(
                    list.range((object, 0)..=(object, u64::MAX))
                        .map(|(_, it)| it.clone()),
                );
            }
        }
        found.sort_unstable_by_key(|registration| registration.serial);
        found
    }

    /// With no name or no object, any will do.
    pub fn remove_matching(
        &mut self,
        observer: usize,
        name: Option<&str>,
        object: usize,
    ) -> Registrations {
        let last_object = if object == 0 { usize::MAX } else { object };
        let range = (observer, object, 0)..=(observer, last_object, u64::MAX);
        let found: Registrations = (self.by_observer.range(range).map(|(_, it)| it))
            .filter(|it| name.is_none() || it.name.as_deref() == name)
            .cloned()
            .collect();
        found
            .iter()
            .for_each(|registration| self.remove(registration));
        found
    }

    pub fn remove(&mut self, registration: &Registration) {
        let &Registration {
            object,
            observer,
            serial,
            ..
        } = registration;
        registration.is_removed.store(true, Release);
        self.by_observer.remove(&(observer, object, serial));
        let Some(name) = &registration.name else {
            self.nameless.remove(&(object, serial));
            return;
        };
        if let Some(list) = self.by_name.get_mut(&**name) {
            list.remove(&(object, serial));
            if list.is_empty() {
                self.by_name.remove(&**name);
            }
        }
    }
}
