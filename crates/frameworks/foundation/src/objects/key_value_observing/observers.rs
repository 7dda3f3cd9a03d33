//! What is watched on each object, and for whom.
//!
//! An [`Observation`] is one `addObserver:…`. It is served by a tree of [`Watch`]es, each on one key
//! of one object: along its path, and along the paths that those keys depend on. A [`Branch`] owns a
//! watch, and takes it off its object when it is dropped. Nothing here retains an observer or an
//! observed object.

use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{self, Arc};

use hashbrown::HashMap;
use objrun_interface::expansion::RawId;
use parking_lot::Mutex;
use smallvec::SmallVec;

use super::{is_unobservable, refuse_collection, subclass};
use crate::objects::key_value_coding::split_path;
use crate::objects::runtime;
use crate::prelude::*;

/// An object that is not retained.
pub struct Unowned {
    address: usize,
    /// `None` if its class allows no weak reference.
    weak: Option<Weak>,
}

impl Unowned {
    fn new(object: &AnyObject) -> Self {
        let weak = Some(Weak::new(object));
        Self {
            address: RawId::of(object).0.expose_provenance(),
            weak: weak
                .filter(|weak| weak.get().is_some() || runtime::_objc_rootIsDeallocating(object)),
        }
    }

    pub fn is(&self, object: &AnyObject) -> bool {
        self.address == object.address()
    }

    pub fn get(&self) -> Option<Id> {
        match &self.weak {
            Some(weak) => weak.get(),
            // SAFETY: as on a Mac, the program must end the observation before the object.
            None => unsafe { RawId(std::ptr::with_exposed_provenance(self.address)).borrow() }
                .map(AnyObject::to_id),
        }
    }
}

pub struct Observation {
    pub observer: Unowned,
    /// Those of the object that the path begins at.
    pub root: Arc<Observers>,
    pub path: Retained<NSString>,
    pub options: NSKeyValueObservingOptions,
    pub context: usize,
    is_active: AtomicBool,
}

impl Observation {
    pub fn begin(
        object: &AnyObject,
        observer: &AnyObject,
        path: &NSString,
        options: NSKeyValueObservingOptions,
        context: *mut c_void,
    ) -> Arc<Self> {
        let observation = Arc::new(Self {
            observer: Unowned::new(observer),
            root: Observers::made_for(object),
            path: NSString::of(&path.text()),
            options,
            context: context.expose_provenance(),
            is_active: true.into(),
        });
        let branch = Branch::grow(&observation, object, &observation.path, None, true);
        let entry = (observation.path.to_string(), observation.clone(), branch);
        observation.root.state.lock().observations.push(entry);
        observation
    }

    pub fn is_active(&self) -> bool {
        self.is_active.load(Relaxed)
    }
}

pub struct Watch {
    pub observation: Arc<Observation>,
    /// Whether its key's value is the observation's own, and not just something that it depends on.
    pub is_exact: bool,
    observers: Arc<Observers>,
    key: Retained<NSString>,
    pub name: String,
    /// The path that is watched from here, and what remains of it after the key.
    path: String,
    rest: Option<Retained<NSString>>,
    /// Whether it is on the observation's own path.
    is_on_path: bool,
    parent: Option<sync::Weak<Watch>>,
    /// The watch on the key's present value, and the ticket of the reading that found that.
    next: Mutex<(u64, Option<Branch>)>,
    tickets: AtomicU64,
}

impl Watch {
    fn lineage(self: &Arc<Self>) -> impl Iterator<Item = Arc<Self>> + use<> {
        std::iter::successors(Some(self.clone()), |watch| watch.parent.as_ref()?.upgrade())
    }

    /// Its key has changed, so any path through that or through a dependent key may lead elsewhere.
    pub fn follow_change(self: &Arc<Self>) {
        if self.rest.is_some() || self.parent.is_some() {
            self.lineage().for_each(|watch| watch.follow_value());
        }
    }

    /// Moves the rest of the path to the key's present value.
    fn follow_value(self: &Arc<Self>) {
        let Some((rest, object)) = self
            .rest
            .as_ref()
            .and_then(|rest| Some((rest, self.observers.object.get()?)))
        else {
            return;
        };
        // Of two threads that get here at once, the one that reads later wins.
        let ticket = self.tickets.fetch_add(1, sync::atomic::Ordering::AcqRel) + 1;
        let value = object.valueForKey(Some(&self.key)).and_then(observable);
        let observers = value.as_deref().and_then(Observers::of).cloned();
        let mut next = self.next.lock();
        if let (Some(branch), Some(observers)) = (&next.1, &observers)
            && Arc::ptr_eq(&branch.watch.observers, observers)
        {
            next.0 = next.0.max(ticket);
            return;
        }
        drop(next);
        let branch = value.and_then(|value| {
            if is_unobservable(&value) {
                refuse_collection(&value, "addObserver:forKeyPath:options:context:", rest);
            }
            Branch::grow(&self.observation, &value, rest, Some(self), self.is_on_path)
        });
        let mut next = self.next.lock();
        let unwanted = match ticket > next.0 {
            true => std::mem::replace(&mut *next, (ticket, branch)).1,
            false => branch,
        };
        drop(next);
        drop(unwanted);
    }
}

/// The object that announces a value's changes, if it can have any.
fn observable(value: Id) -> Option<Id> {
    if value.is_tagged() || value.is(&NSNull::null()) {
        return None;
    }
    if value.real_class().inherits_from(NSObject::CLASS) {
        return Some(value);
    }
    value.methodSignatureForSelector(sel!(c"_objectForObserving"))?;
    // SAFETY: this is the method's type. A mock may answer nil.
    unsafe { value.send(sel!(c"_objectForObserving"), ()) }
}

struct Branch {
    watch: Arc<Watch>,
    /// The paths that its key depends on.
    causes: Vec<Branch>,
}

impl Branch {
    /// `None` where keys depend on one another in a circle that is already watched.
    fn grow(
        observation: &Arc<Observation>,
        object: &AnyObject,
        path: &NSString,
        parent: Option<&Arc<Watch>>,
        is_on_path: bool,
    ) -> Option<Self> {
        let (observers, text) = (Observers::made_for(object), path.to_string());
        let mut ancestors = parent.into_iter().flat_map(Watch::lineage);
        if ancestors.any(|watch| Arc::ptr_eq(&watch.observers, &observers) && watch.path == text) {
            return None;
        }
        let (key, rest) =
            split_path(path).map_or((path.retained(), None), |(key, rest)| (key, Some(rest)));
        let plan = subclass::plan(object, &key);
        let watch = Arc::new(Watch {
            observation: observation.clone(),
            is_exact: is_on_path && rest.is_none(),
            observers,
            name: key.to_string(),
            key,
            path: text,
            // An operator's value changes with its collection.
            rest: rest.filter(|rest| !rest.text().starts_with('@')),
            is_on_path,
            parent: parent.map(Arc::downgrade),
            next: Mutex::default(),
            tickets: AtomicU64::new(0),
        });
        let mut branch = Self {
            watch,
            causes: Vec::new(),
        };
        branch
            .watch
            .observers
            .add(object, &branch.watch, plan.subclass);
        for cause in plan.causes.iter() {
            let cause = Self::grow(
                observation,
                object,
                &NSString::of(cause),
                Some(&branch.watch),
                false,
            );
            branch.causes.extend(cause);
        }
        branch.watch.follow_value();
        Some(branch)
    }
}

impl Drop for Branch {
    fn drop(&mut self) {
        // No reading that is still under way can replace this one.
        let next = std::mem::replace(&mut *self.watch.next.lock(), (u64::MAX, None));
        drop(next);
        self.watch.observers.take_off(&self.watch);
    }
}

/// One object's watches, and the observations that begin at it.
pub struct Observers {
    pub object: Unowned,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    watches: HashMap<String, Vec<Arc<Watch>>>,
    observations: Vec<(String, Arc<Observation>, Option<Branch>)>,
}

/// It is associated with the observed object, and so ends that object's observations when it goes.
#[class(NSObject, name = "_NSKeyValueObservationInfo")]
struct ObservationInfo {
    observers: Option<Arc<Observers>>,
}

#[methods]
impl ObservationInfo {
    fn dealloc(&self) {
        if let Some(observers) = &self.ivars().observers {
            let ended = std::mem::take(&mut observers.state.lock().observations);
            ended
                .iter()
                .for_each(|(_, observation, _)| observation.is_active.store(false, Relaxed));
        }
    }
}

impl ObservationInfo {
    fn key() -> *const c_void {
        RawId::of(&*Self::CLASS).0
    }

    fn of(object: &AnyObject) -> Option<&Self> {
        // SAFETY: once it is there it stays for as long as the object.
        unsafe { runtime::objc_getAssociatedObject(object, Self::key()).borrow() }
    }
}

impl Observers {
    #[inline]
    pub fn of(object: &AnyObject) -> Option<&Arc<Self>> {
        ObservationInfo::of(object)?.ivars().observers.as_ref()
    }

    fn made_for(object: &AnyObject) -> Arc<Self> {
        static MAKING: Mutex<()> = Mutex::new(());
        Self::of(object).cloned().unwrap_or_else(|| {
            let new = Arc::new(Self {
                object: Unowned::new(object),
                state: Mutex::default(),
            });
            let info = ObservationInfo::with(ObservationInfoIvars {
                observers: Some(new.clone()),
            });
            let _making = MAKING.lock();
            Self::of(object).cloned().unwrap_or_else(|| {
                // SAFETY: the value is an object.
                unsafe {
                    runtime::objc_setAssociatedObject(
                        object,
                        ObservationInfo::key(),
                        RawId::of(&*info),
                        runtime::RETAIN,
                    )
                };
                new
            })
        })
    }

    /// In the order in which they were added.
    pub fn watches(&self, key: &str) -> SmallVec<[Arc<Watch>; 2]> {
        self.state
            .lock()
            .watches
            .get(key)
            .into_iter()
            .flatten()
            .cloned()
            .collect()
    }

    pub fn is_watching(&self, key: &str) -> bool {
        self.state.lock().watches.contains_key(key)
    }

    fn add(&self, object: &AnyObject, watch: &Arc<Watch>, subclass: Option<Class>) {
        let mut state = self.state.lock();
        let was_unobserved = state.watches.is_empty();
        state
            .watches
            .entry_ref(&watch.name)
            .or_default()
            .push(watch.clone());
        subclass.inspect(|&subclass| subclass::enter(object, subclass));
        drop(state);
        if was_unobserved {
            self.publish(object);
        }
    }

    fn take_off(&self, watch: &Arc<Watch>) {
        let object = self.object.get();
        let mut state = self.state.lock();
        let Some(watches) = state.watches.get_mut(&watch.name) else {
            return;
        };
        if let Some(place) = watches.iter().rposition(|other| Arc::ptr_eq(other, watch)) {
            watches.remove(place);
        }
        if watches.is_empty() {
            state.watches.remove(&watch.name);
        }
        if let Some(object) = object.as_deref().filter(|_| state.watches.is_empty()) {
            subclass::leave(object);
            drop(state);
            self.publish(object);
        }
    }

    /// Brings the object's `observationInfo` up to date.
    fn publish(&self, object: &AnyObject) {
        let is_observed = || !self.state.lock().watches.is_empty();
        let mut published = None;
        while let Some(now) = Some(is_observed()).filter(|&now| published != Some(now)) {
            let info = ObservationInfo::of(object).filter(|_| now);
            object.setObservationInfo(info.map_or(RawId::NIL, RawId::of).0.cast_mut());
            published = Some(now);
        }
    }

    /// Ends the latest observation that fits, and says whether there was one.
    pub fn remove(&self, observer: &AnyObject, path: &str, context: Option<*mut c_void>) -> bool {
        let mut state = self.state.lock();
        let place = state
            .observations
            .iter()
            .rposition(|(observed, observation, _)| {
                observation.observer.is(observer)
                    && observed == path
                    && context.is_none_or(|it| it.addr() == observation.context)
            });
        let ended = place.map(|place| state.observations.remove(place));
        drop(state);
        ended
            .inspect(|(_, observation, _)| observation.is_active.store(false, Relaxed))
            .is_some()
    }
}
