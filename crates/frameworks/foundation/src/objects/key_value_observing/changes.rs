//! From an object's announcements to its observers.
//!
//! A change is announced before and after, on one thread. What the first announcement gathers waits
//! on that thread's stack for the second.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::observers::{Observation, Observers, Watch};
use super::subclass;
use crate::objects::key_value_coding::or_null;
use crate::prelude::*;

type Options = NSKeyValueObservingOptions;

#[derive(Clone, Copy)]
pub enum Change<'a> {
    Setting,
    Indexed(NSKeyValueChange, &'a NSIndexSet),
    OfSet(NSKeyValueSetMutationKind, &'a NSSet),
}

/// What one observation is to be told.
struct Notice {
    observation: Arc<Observation>,
    kind: NSKeyValueChange,
    indexes: Option<Retained<NSIndexSet>>,
    old: Option<Id>,
    /// What a set gains, which can only be known beforehand.
    added: Option<Id>,
}

struct Pending {
    object: usize,
    watches: SmallVec<[Arc<Watch>; 2]>,
    notices: SmallVec<[Notice; 1]>,
}

thread_local! {
    /// It has no destructor, since exit handlers and a thread's last pool change objects after those
    /// have run. Instead it owns no memory while it is empty.
    static PENDING: ManuallyDrop<RefCell<SmallVec<[Pending; 4]>>> = ManuallyDrop::default();
    /// The object and key of a setter that is about to be called for a change already announced.
    static COVERED: Cell<Option<(usize, *const NSString)>> = const { Cell::new(None) };
}

/// Lends the observed object. The one that is changing is there even while it deallocates.
fn with_root(observation: &Observation, changing: &AnyObject, body: impl FnOnce(&AnyObject)) {
    if !observation.is_active() {
        return;
    }
    let root = &observation.root.object;
    if root.is(changing) {
        body(changing);
    } else if let Some(root) = root.get() {
        body(&root);
    }
}

fn objects_at(collection: Option<Id>, indexes: &NSIndexSet) -> Option<Id> {
    // SAFETY: this is the method's type.
    unsafe { collection?.send(sel!(c"objectsAtIndexes:"), (indexes,)) }
}

/// The members of the first that the second has, or else those that it lacks.
fn select(set: Option<&NSSet>, other: Option<&NSSet>, is_shared: bool) -> Option<Id> {
    let members = set.into_iter().flat_map(NSSet::iter);
    Some(
        NSSet::of(members.filter(|member| {
            other.is_some_and(|other| other.containsObject(Some(member))) == is_shared
        }))
        .cast(),
    )
}

impl Notice {
    fn new(observation: &Arc<Observation>) -> Self {
        Self {
            observation: observation.clone(),
            kind: NSKeyValueChange::SETTING,
            indexes: None,
            old: None,
            added: None,
        }
    }

    fn value(&self, root: &AnyObject) -> Option<Id> {
        root.valueForKeyPath(Some(&self.observation.path))
    }

    fn wants(&self, options: Options) -> bool {
        self.observation.options.intersects(options)
    }

    fn prepare(&mut self, root: &AnyObject, change: Change) {
        use NSKeyValueSetMutationKind as Mutation;
        let wants_old = self.wants(Options::OLD);
        match change {
            Change::Setting => self.old = wants_old.then(|| or_null(self.value(root))),
            Change::Indexed(kind, indexes) => {
                (self.kind, self.indexes) = (kind, Some(indexes.copy().cast()));
                if wants_old && kind != NSKeyValueChange::INSERTION {
                    self.old = objects_at(self.value(root), indexes);
                }
            }
            Change::OfSet(mutation, objects) => {
                self.kind = match mutation {
                    Mutation::UNION => NSKeyValueChange::INSERTION,
                    Mutation::SET => NSKeyValueChange::REPLACEMENT,
                    _ => NSKeyValueChange::REMOVAL,
                };
                let before = self
                    .wants(Options::OLD | Options::NEW)
                    .then(|| self.value(root))
                    .flatten();
                let (before, objects) = (before.as_deref().map(AnyObject::cast), Some(objects));
                self.old = match mutation {
                    _ if !wants_old => None,
                    Mutation::UNION => None,
                    Mutation::MINUS => select(objects, before, true),
                    _ => select(before, objects, false),
                };
                if self.wants(Options::NEW) && self.kind != NSKeyValueChange::REMOVAL {
                    self.added = select(objects, before, false);
                }
            }
        }
    }

    fn new_value(&self, root: &AnyObject) -> Option<Id> {
        match (self.kind, &self.indexes) {
            _ if !self.wants(Options::NEW) => None,
            (NSKeyValueChange::SETTING, _) => Some(or_null(self.value(root))),
            (NSKeyValueChange::REMOVAL, _) => None,
            (_, Some(indexes)) => objects_at(self.value(root), indexes),
            (_, None) => self.added.clone(),
        }
    }

    fn send(&self, root: &AnyObject, is_prior: bool) {
        let observation = &self.observation;
        let Some(observer) = observation.observer.get() else {
            return;
        };
        let entries = [
            (
                &NSKeyValueChangeKindKey,
                Some(NSNumber::of(self.kind.0).cast()),
            ),
            (
                &NSKeyValueChangeNewKey,
                if is_prior { None } else { self.new_value(root) },
            ),
            (&NSKeyValueChangeOldKey, self.old.clone()),
            (
                &NSKeyValueChangeIndexesKey,
                self.indexes.clone().map(Retained::cast),
            ),
            (
                &NSKeyValueChangeNotificationIsPriorKey,
                is_prior.then(|| NSNumber::of(true).cast()),
            ),
        ];
        let entries = entries
            .into_iter()
            .filter_map(|(key, value)| value.map(|value| (key.to_id(), value)));
        let change = NSDictionary::of(SmallVec::<[_; 5]>::from_iter(entries));
        let context = std::ptr::with_exposed_provenance_mut(observation.context);
        observer.observeValueForKeyPath_ofObject_change_context(
            Some(&observation.path),
            Some(root),
            Some(&change),
            context,
        );
    }
}

pub fn send_initial(observation: &Arc<Observation>, object: &AnyObject) {
    Notice::new(observation).send(object, false);
}

pub fn will_change(object: &AnyObject, key: Option<&NSString>, change: Change) {
    let Some((observers, key)) = Observers::of(object).zip(key) else {
        return;
    };
    let watches = key.with_text(|key| observers.watches(key));
    if watches.is_empty() {
        return;
    }
    // An observation that depends on the key in several ways is told once.
    let mut seen = (watches.len() > 1).then(HashSet::new);
    let mut notices = SmallVec::new();
    for watch in &watches {
        if seen
            .as_mut()
            .is_some_and(|seen| !seen.insert(Arc::as_ptr(&watch.observation)))
        {
            continue;
        }
        with_root(&watch.observation, object, |root| {
            let mut notice = Notice::new(&watch.observation);
            notice.prepare(
                root,
                if watch.is_exact {
                    change
                } else {
                    Change::Setting
                },
            );
            if notice.wants(Options::PRIOR) {
                notice.send(root, true);
            }
            notices.push(notice);
        });
    }
    let pending = Pending {
        object: object.address(),
        watches,
        notices,
    };
    PENDING.with(|stack| stack.borrow_mut().push(pending));
}

fn take_pending(object: &AnyObject, key: &NSString) -> Option<Pending> {
    let is_for = |pending: &Pending| pending.object == object.address();
    if !PENDING.with(|stack| stack.borrow().iter().any(is_for)) {
        return None;
    }
    key.with_text(|key| {
        PENDING.with(|stack| {
            let mut stack = stack.borrow_mut();
            let place = stack
                .iter()
                .rposition(|pending| is_for(pending) && pending.watches[0].name == key)?;
            let pending = stack.remove(place);
            if stack.is_empty() {
                stack.shrink_to_fit();
            }
            Some(pending)
        })
    })
}

/// As on a Mac, the latest observer is told first.
pub fn did_change(object: &AnyObject, key: Option<&NSString>) {
    let Some(pending) = key.and_then(|key| take_pending(object, key)) else {
        return;
    };
    pending.watches.iter().for_each(Watch::follow_change);
    for notice in pending.notices.iter().rev() {
        with_root(&notice.observation, object, |root| notice.send(root, false));
    }
}

/// Announces a change by the messages that a class may override.
pub fn notifying(object: &AnyObject, key: &NSString, change: Change, make: impl FnOnce()) {
    if COVERED.get().is_some_and(|(owner, covered)| {
        // SAFETY: `covering_setter` has the key until it clears this.
        owner == object.address() && key.isEqualToString(unsafe { covered.as_ref() })
    }) {
        COVERED.set(None);
        return make();
    }
    let depth = || PENDING.with(|stack| stack.borrow().len());
    let (named, before) = (Some(key), depth());
    match change {
        Change::Setting => object.willChangeValueForKey(named),
        Change::Indexed(kind, indexes) => {
            object.willChange_valuesAtIndexes_forKey(kind, Some(indexes), named)
        }
        Change::OfSet(mutation, objects) => object
            .willChangeValueForKey_withSetMutation_usingObjects(named, mutation, Some(objects)),
    }
    // A change that raises is not reported.
    let forget = Finally(|| drop((depth() > before).then(|| take_pending(object, key))));
    make();
    std::mem::forget(forget);
    match change {
        Change::Setting => object.didChangeValueForKey(named),
        Change::Indexed(kind, indexes) => {
            object.didChange_valuesAtIndexes_forKey(kind, Some(indexes), named)
        }
        Change::OfSet(mutation, objects) => {
            object.didChangeValueForKey_withSetMutation_usingObjects(named, mutation, Some(objects))
        }
    }
}

fn is_automatic(object: &AnyObject, key: &NSString) -> bool {
    Observers::of(object).is_some_and(|observers| key.with_text(|key| observers.is_watching(key)))
        && subclass::plan(object, key).is_automatic
}

/// For a change that passes through no setter.
pub fn notifying_if_observed(
    object: &AnyObject,
    key: &NSString,
    change: Change,
    make: impl FnOnce(),
) {
    match is_automatic(object, key) {
        true => notifying(object, key, change, make),
        false => make(),
    }
}

/// For a change that is made by setting a whole new value, which is not announced again.
pub fn covering_setter(object: &AnyObject, key: &NSString, change: Change, set: impl FnOnce()) {
    notifying_if_observed(object, key, change, || {
        let outer = COVERED.replace(Some((object.address(), key)));
        let _restore = Finally(|| COVERED.set(outer));
        set();
    });
}
