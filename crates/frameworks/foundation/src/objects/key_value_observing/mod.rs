//! Key-value observing.
//!
//! | Module | Job |
//! |---|---|
//! | `observers` | What is watched on each object, and for whom |
//! | `subclass` | The subclass whose setters announce their changes |
//! | `changes` | From the announcements to the observers |
//!
//! Any thread may observe, stop observing or change an object. Each object's observers have a lock,
//! and so has the table of subclasses. No message is sent under either.

mod changes;
mod observers;
mod subclass;

use std::ffi::c_void;

use objrun_interface::expansion::RawId;
use parking_lot::Mutex;

pub(super) use self::changes::{Change, covering_setter, notifying_if_observed};
use self::observers::{Observation, Observers};
use super::key_value_coding::accessors::KeyOfClass;
use super::key_value_coding::culprit;
use super::runtime;
use crate::prelude::*;

options! {
    pub struct NSKeyValueObservingOptions: usize {
        const NEW = 1;
        const OLD = 2;
        const INITIAL = 4;
        const PRIOR = 8;
    }
}

enumeration! {
    pub struct NSKeyValueChange: usize {
        const SETTING = 1;
        const INSERTION = 2;
        const REMOVAL = 3;
        const REPLACEMENT = 4;
    }
}

enumeration! {
    pub struct NSKeyValueSetMutationKind: usize {
        const UNION = 1;
        const MINUS = 2;
        const INTERSECT = 3;
        const SET = 4;
    }
}

string_constants! {
    NSKeyValueChangeIndexesKey = "indexes",
    NSKeyValueChangeKindKey = "kind",
    NSKeyValueChangeNewKey = "new",
    NSKeyValueChangeNotificationIsPriorKey = "notificationIsPrior",
    NSKeyValueChangeOldKey = "old",
}

/// What `+setKeys:triggerChangeNotificationsForDependentKey:` was told: a class, a key and its causes.
static TRIGGERS: Mutex<Vec<(Class, String, Retained<NSSet>)>> = Mutex::new(Vec::new());

/// Its address is the key of an association.
static OBSERVATION_INFO: u8 = 0;

fn remove_observer(
    object: &AnyObject,
    observer: &AnyObject,
    path: &NSString,
    context: Option<*mut c_void>,
) {
    let observers = Observers::of(object);
    let removed =
        observers.is_some_and(|observers| observers.remove(observer, &path.text(), context));
    // An object's observers go with its other associations, any of which may still be at work.
    if !removed && !runtime::_objc_rootIsDeallocating(object) {
        raise!(
            NSRangeException,
            "Cannot remove an observer <{} {observer:p}> for the key path \"{path}\" from <{} {object:p}> because it is not registered as an observer.",
            observer.class(),
            object.class(),
        );
    }
}

#[methods]
impl KeyValueObserving for NSObject {
    fn addObserver_forKeyPath_options_context(
        &self,
        observer: &AnyObject,
        path: &NSString,
        options: NSKeyValueObservingOptions,
        context: *mut c_void,
    ) {
        let observation = Observation::begin(self, observer, path, options, context);
        if options.contains(NSKeyValueObservingOptions::INITIAL) {
            changes::send_initial(&observation, self);
        }
    }

    fn removeObserver_forKeyPath(&self, observer: &AnyObject, path: &NSString) {
        remove_observer(self, observer, path, None);
    }

    fn removeObserver_forKeyPath_context(
        &self,
        observer: &AnyObject,
        path: &NSString,
        context: *mut c_void,
    ) {
        remove_observer(self, observer, path, Some(context));
    }

    fn observeValueForKeyPath_ofObject_change_context(
        &self,
        path: Option<&NSString>,
        object: Option<&AnyObject>,
        change: Option<&NSDictionary>,
        context: *mut c_void,
    ) {
        let [path, object, change] = [
            path.map(NSString::as_any),
            object,
            change.map(NSDictionary::as_any),
        ]
        .map(|object| object.map_or("(null)".into(), AnyObject::to_string));
        raise!(
            NSInternalInconsistencyException,
            "{self}: An -observeValueForKeyPath:ofObject:change:context: message was received but not handled.\n\
             Key path: {path}\nObserved object: {object}\nChange: {change}\nContext: {context:p}"
        )
    }

    fn willChangeValueForKey(&self, key: Option<&NSString>) {
        changes::will_change(self, key, Change::Setting);
    }

    fn didChangeValueForKey(&self, key: Option<&NSString>) {
        changes::did_change(self, key);
    }

    fn willChange_valuesAtIndexes_forKey(
        &self,
        kind: NSKeyValueChange,
        indexes: Option<&NSIndexSet>,
        key: Option<&NSString>,
    ) {
        let indexes = indexes.filter(|_| kind != NSKeyValueChange::SETTING);
        changes::will_change(
            self,
            key,
            indexes.map_or(Change::Setting, |indexes| Change::Indexed(kind, indexes)),
        );
    }

    fn didChange_valuesAtIndexes_forKey(
        &self,
        _: NSKeyValueChange,
        _: Option<&NSIndexSet>,
        key: Option<&NSString>,
    ) {
        changes::did_change(self, key);
    }

    fn willChangeValueForKey_withSetMutation_usingObjects(
        &self,
        key: Option<&NSString>,
        mutation: NSKeyValueSetMutationKind,
        objects: Option<&NSSet>,
    ) {
        let objects = objects.map_or_else(NSSet::new, NSSet::retained);
        changes::will_change(self, key, Change::OfSet(mutation, &objects));
    }

    fn didChangeValueForKey_withSetMutation_usingObjects(
        &self,
        key: Option<&NSString>,
        _: NSKeyValueSetMutationKind,
        _: Option<&NSSet>,
    ) {
        changes::did_change(self, key);
    }

    fn automaticallyNotifiesObserversForKey(class: Class, key: &NSString) -> bool {
        let method =
            KeyOfClass::new(class, &key.text()).class_method("automaticallyNotifiesObserversOf^");
        // SAFETY: this is the type of such a method.
        method.is_none_or(|method| unsafe { class.send(method, ()) })
    }

    fn keyPathsForValuesAffectingValueForKey(
        class: Class,
        key: &NSString,
    ) -> Option<Retained<NSSet>> {
        let key = key.text();
        if let Some(method) =
            KeyOfClass::new(class, &key).class_method("keyPathsForValuesAffecting^")
        {
            // SAFETY: this is the type of such a method.
            return unsafe { class.send(method, ()) };
        }
        let triggers = TRIGGERS.lock();
        let mut latest = triggers.iter().rev();
        let found =
            latest.find(|(owner, dependent, _)| *dependent == key && class.inherits_from(*owner));
        let causes = found.map(|(.., causes)| causes.clone());
        drop(triggers);
        causes.or_else(|| Some(NSSet::of([])))
    }

    fn setKeys_triggerChangeNotificationsForDependentKey(
        class: Class,
        causes: &NSArray,
        key: &NSString,
    ) {
        let trigger = (class, key.to_string(), NSSet::of(causes.iter()));
        TRIGGERS.lock().push(trigger);
    }

    /// It says only whether the object is observed. The observers are kept apart from it.
    fn observationInfo(&self) -> *mut c_void {
        runtime::objc_getAssociatedObject(self, (&raw const OBSERVATION_INFO).cast())
            .0
            .cast_mut()
    }

    fn setObservationInfo(&self, info: *mut c_void) {
        // SAFETY: what is only assigned need not be an object.
        unsafe {
            runtime::objc_setAssociatedObject(
                self,
                (&raw const OBSERVATION_INFO).cast(),
                RawId(info),
                runtime::ASSIGN,
            )
        }
    }

    /// A proxy forwards this, and so gives the object whose changes are really announced.
    fn _objectForObserving(&self) -> Id {
        self.to_id()
    }
}

/// The members of a collection can be observed, and it cannot.
fn refuse_collection(collection: &AnyObject, method: &str, path: &dyn std::fmt::Display) -> ! {
    raise!(
        NSInvalidArgumentException,
        "{} is not supported. Key path: {path}",
        culprit(collection, method)
    )
}

macro_rules! unobservable {
    ($($class:ident),*) => {
        fn is_unobservable(object: &AnyObject) -> bool {
            $(object.downcast::<$class>().is_some())||*
        }
        $(
            #[methods]
            impl $class {
                fn addObserver_forKeyPath_options_context(
                    &self,
                    _: Option<&AnyObject>,
                    path: &NSString,
                    _: NSKeyValueObservingOptions,
                    _: *mut c_void,
                ) {
                    refuse_collection(self, "addObserver:forKeyPath:options:context:", path)
                }

                fn removeObserver_forKeyPath(&self, _: Option<&AnyObject>, path: &NSString) {
                    refuse_collection(self, "removeObserver:forKeyPath:", path)
                }

                fn removeObserver_forKeyPath_context(&self, _: Option<&AnyObject>, path: &NSString, _: *mut c_void) {
                    refuse_collection(self, "removeObserver:forKeyPath:context:", path)
                }
            }
        )*
    };
}

unobservable!(NSArray, NSOrderedSet, NSSet);

#[methods]
impl NSArray {
    fn addObserver_toObjectsAtIndexes_forKeyPath_options_context(
        &self,
        observer: &AnyObject,
        indexes: &NSIndexSet,
        path: &NSString,
        options: NSKeyValueObservingOptions,
        context: *mut c_void,
    ) {
        for index in indexes.iter() {
            self.objectAtIndex(index)
                .addObserver_forKeyPath_options_context(observer, path, options, context);
        }
    }

    fn removeObserver_fromObjectsAtIndexes_forKeyPath(
        &self,
        observer: &AnyObject,
        indexes: &NSIndexSet,
        path: &NSString,
    ) {
        indexes.iter().for_each(|index| {
            self.objectAtIndex(index)
                .removeObserver_forKeyPath(observer, path)
        });
    }

    fn removeObserver_fromObjectsAtIndexes_forKeyPath_context(
        &self,
        observer: &AnyObject,
        indexes: &NSIndexSet,
        path: &NSString,
        context: *mut c_void,
    ) {
        indexes.iter().for_each(|index| {
            self.objectAtIndex(index)
                .removeObserver_forKeyPath_context(observer, path, context)
        });
    }
}
