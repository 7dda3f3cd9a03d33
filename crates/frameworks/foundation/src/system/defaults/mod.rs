//! NSUserDefaults. An instance is only a view of a search list, and any thread may use it.

mod domain;
mod search_list;

use std::sync::OnceLock;

use domain::values_in;
pub(crate) use domain::{Change, Domain, Values, dictionary_from};
use parking_lot::Mutex;
pub(crate) use search_list::{GLOBAL, Owner, Scope, SearchList, own_domain_name};
use search_list::{REGISTRATION, volatile_domains};

use super::property_lists::{binary_form, parsed};
use crate::prelude::*;

string_constants! {
    NSArgumentDomain,
    NSGlobalDomain,
    NSRegistrationDomain,
    NSUserDefaultsDidChangeNotification,
    NSUserDefaultsSizeLimitExceededNotification = "com.apple.CFPreferences.byteCountLimitReached",
}

#[class(NSObject)]
pub struct NSUserDefaults {
    list: OnceLock<&'static SearchList>,
}

/// Programs keep it without a reference of their own, so one that is reset is not freed.
static STANDARD: Mutex<Option<&NSUserDefaults>> = Mutex::new(None);

/// Every instance, since one's observers hear of a change that is made through another.
static INSTANCES: Mutex<Vec<Weak<NSUserDefaults>>> = Mutex::new(Vec::new());

fn instances() -> Vec<Retained<NSUserDefaults>> {
    let mut living = Vec::new();
    INSTANCES
        .lock()
        .retain(|weak| weak.get().map(|defaults| living.push(defaults)).is_some());
    living
}

/// A deep and immutable copy of a value, which must be a property list.
pub(crate) fn storable(value: &AnyObject, key: &str) -> Id {
    binary_form(value)
        .and_then(|bytes| parsed(&bytes))
        .unwrap_or_else(|| {
            raise!(
                NSInvalidArgumentException,
                "Attempt to insert non-property list object {value} for key {key}"
            )
        })
}

/// Changes a domain, and tells the observers of each key whose value that changes.
pub(crate) fn change_domain(domain: &Domain, change: Change) {
    let mut observed = Vec::new();
    for defaults in instances() {
        if !defaults.observationInfo().is_null() && defaults.list().has(domain) {
            observed.push(defaults);
        }
    }
    let mut keys = Vec::new();
    if !observed.is_empty() {
        let now = std::time::Instant::now();
        let differs = |key: &&String| match (
            domain.get(key, now),
            change.entries.get(*key).cloned().flatten(),
        ) {
            (Some(old), Some(new)) => !old.isEqual(Some(&new)),
            (old, new) => old.is_some() != new.is_some(),
        };
        let removed = if change.removes_all {
            domain.values()
        } else {
            Values::new()
        };
        let touched = change.entries.keys().chain(
            removed
                .keys()
                .filter(|key| !change.entries.contains_key(*key)),
        );
        keys.extend(touched.filter(differs).map(|key| NSString::of(key)));
    }
    let pairs = || {
        observed
            .iter()
            .flat_map(|defaults| keys.iter().map(move |key| (defaults, key)))
    };
    pairs().for_each(|(defaults, key)| defaults.willChangeValueForKey(Some(key)));
    domain.change(change);
    pairs()
        .rev()
        .for_each(|(defaults, key)| defaults.didChangeValueForKey(Some(key)));
}

impl Change {
    pub(crate) fn of_key(key: &NSString, value: Option<&AnyObject>) -> Self {
        let key = key.text().into_owned();
        let value = value.map(|value| storable(value, &key));
        Self {
            removes_all: false,
            entries: [(key, value)].into(),
        }
    }

    pub(crate) fn to_values(values: Option<&NSDictionary>, removes_all: bool) -> Self {
        let values = values.map(values_in).unwrap_or_default().into_iter();
        let entries = values
            .map(|(key, value)| (key.clone(), Some(storable(&value, &key))))
            .collect();
        Self {
            removes_all,
            entries,
        }
    }
}

/// What strings and numbers both answer.
#[messages]
trait Scalar {
    fn integerValue(&self) -> isize;
    fn floatValue(&self) -> f32;
    fn doubleValue(&self) -> f64;
    fn boolValue(&self) -> bool;
}

impl NSUserDefaults {
    fn list(&self) -> &'static SearchList {
        self.ivars()
            .list
            .get()
            .copied()
            .unwrap_or_else(|| SearchList::named(own_domain_name()))
    }

    fn announce_change(&self) {
        NSNotificationCenter::defaultCenter()
            .postNotificationName_object(Some(&NSUserDefaultsDidChangeNotification), Some(self));
    }

    fn change(&self, domain: &Domain, change: Change) {
        change_domain(domain, change);
        self.announce_change();
    }

    fn typed<T: ClassType>(&self, key: Option<&NSString>) -> Option<Retained<T>> {
        self.objectForKey(key)?.as_kind().map(ObjectType::retained)
    }

    fn scalar<T: Default>(&self, key: Option<&NSString>, read: fn(&AnyObject) -> T) -> T {
        let is_scalar = |value: &Id| {
            value.isKindOfClass(NSNumber::CLASS) || value.isKindOfClass(NSString::CLASS)
        };
        self.objectForKey(key)
            .filter(is_scalar)
            .map(|value| read(&value))
            .unwrap_or_default()
    }
}

#[methods]
impl NSUserDefaults {
    pub fn standardUserDefaults() -> &'static NSUserDefaults {
        let known = *STANDARD.lock();
        known.unwrap_or_else(|| {
            let made = NSUserDefaults::new();
            *STANDARD.lock().get_or_insert_with(|| made.clone().leak())
        })
    }

    fn resetStandardUserDefaults() {
        let old = STANDARD.lock().take();
        old.map(NSUserDefaults::synchronize);
    }

    fn init(&self) -> Option<Retained<Self>> {
        self.initWithSuiteName(None)
    }

    pub fn initWithSuiteName(&self, suite: Option<&NSString>) -> Option<Retained<Self>> {
        let suite = suite.map(NSString::text);
        if let Some(suite) = &suite {
            let identifier = NSBundle::mainBundle().bundleIdentifier();
            if suite == GLOBAL || identifier.is_some_and(|identifier| identifier.text() == *suite) {
                return None;
            }
        }
        _ = self.ivars().list.set(SearchList::named(
            suite.as_deref().unwrap_or(own_domain_name()),
        ));
        // This forgets those that have ended.
        drop(instances());
        INSTANCES.lock().push(Weak::new(self));
        Some(self.retained())
    }

    /// Another user's cannot be had.
    fn initWithUser(&self, user: &NSString) -> Option<Retained<Self>> {
        (user.text() == NSUserName().text()).then(|| self.initWithSuiteName(None))?
    }

    pub fn objectForKey(&self, key: Option<&NSString>) -> Option<Id> {
        let key = key?.text();
        self.list()
            .get(&key)
            .or_else(|| crate::locale::preferences::from_environment(&key))
    }

    pub fn setObject_forKey(&self, value: Option<&AnyObject>, key: &NSString) {
        self.change(self.list().own, Change::of_key(key, value));
    }

    pub fn removeObjectForKey(&self, key: &NSString) {
        self.change(self.list().own, Change::of_key(key, None));
    }

    fn valueForKey(&self, key: Option<&NSString>) -> Option<Id> {
        self.objectForKey(key)
    }

    fn setValue_forKey(&self, value: Option<&AnyObject>, key: &NSString) {
        self.setObject_forKey(value, key);
    }

    fn automaticallyNotifiesObserversForKey(_key: Option<&NSString>) -> bool {
        false
    }

    pub fn synchronize(&self) -> bool {
        self.list().synchronize()
    }

    /// No administrator's profile forces a value.
    fn objectIsForcedForKey(&self, _key: Option<&NSString>) -> bool {
        false
    }

    fn objectIsForcedForKey_inDomain(
        &self,
        _key: Option<&NSString>,
        _domain: Option<&NSString>,
    ) -> bool {
        false
    }
}

#[methods]
impl NSUserDefaults {
    pub fn stringForKey(&self, key: Option<&NSString>) -> Option<Retained<NSString>> {
        let value = self.objectForKey(key)?;
        (value.as_kind::<NSNumber>().map(NSNumber::stringValue))
            .or_else(|| value.as_kind().map(ObjectType::retained))
    }

    fn arrayForKey(&self, key: Option<&NSString>) -> Option<Retained<NSArray>> {
        self.typed(key)
    }

    fn dictionaryForKey(&self, key: Option<&NSString>) -> Option<Retained<NSDictionary>> {
        self.typed(key)
    }

    fn dataForKey(&self, key: Option<&NSString>) -> Option<Retained<NSData>> {
        self.typed(key)
    }

    pub fn stringArrayForKey(&self, key: Option<&NSString>) -> Option<Retained<NSArray>> {
        self.typed::<NSArray>(key)
            .filter(|array| array.iter().all(|each| each.isKindOfClass(NSString::CLASS)))
    }

    pub fn integerForKey(&self, key: Option<&NSString>) -> isize {
        self.scalar(key, Scalar::integerValue)
    }

    fn floatForKey(&self, key: Option<&NSString>) -> f32 {
        self.scalar(key, Scalar::floatValue)
    }

    fn doubleForKey(&self, key: Option<&NSString>) -> f64 {
        self.scalar(key, Scalar::doubleValue)
    }

    pub fn boolForKey(&self, key: Option<&NSString>) -> bool {
        self.scalar(key, Scalar::boolValue)
    }

    fn URLForKey(&self, key: Option<&NSString>) -> Option<Retained<NSURL>> {
        let value = self.objectForKey(key)?;
        if let Some(path) = value.as_kind::<NSString>() {
            // GNUstep Base stored any other URL as its text.
            if !path.isAbsolutePath() && path.text().contains("://") {
                return NSURL::URLWithString(NSURL::CLASS, Some(path));
            }
            return (path.length() > 0)
                .then(|| NSURL::from_path(&path.stringByExpandingTildeInPath().to_path()));
        }
        let url = NSKeyedUnarchiver::unarchivedObjectOfClass_fromData_error(
            NSKeyedUnarchiver::CLASS,
            Some(NSURL::CLASS),
            Some(value.as_kind()?),
        );
        Some(url.ok()?.cast())
    }

    fn setURL_forKey(&self, url: Option<&NSURL>, key: &NSString) {
        let value: Option<Id> = url.map(|url| match url.to_path() {
            Some(path) => NSString::from_path(&path)
                .stringByAbbreviatingWithTildeInPath()
                .cast(),
            None => NSKeyedArchiver::archivedDataWithRootObject(NSKeyedArchiver::CLASS, Some(url))
                .cast(),
        });
        self.setObject_forKey(value.as_deref(), key);
    }

    fn setInteger_forKey(&self, value: isize, key: &NSString) {
        self.setObject_forKey(Some(&NSNumber::of(value)), key);
    }

    fn setFloat_forKey(&self, value: f32, key: &NSString) {
        self.setObject_forKey(Some(&NSNumber::of(value)), key);
    }

    fn setDouble_forKey(&self, value: f64, key: &NSString) {
        self.setObject_forKey(Some(&NSNumber::of(value)), key);
    }

    fn setBool_forKey(&self, value: bool, key: &NSString) {
        self.setObject_forKey(Some(&NSNumber::of(value)), key);
    }
}

#[methods]
impl NSUserDefaults {
    fn registerDefaults(&self, values: Option<&NSDictionary>) {
        let values = Change::to_values(values, false)
            .entries
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        let mut domains = volatile_domains().write();
        let registered = domains.entry(REGISTRATION.into()).or_default();
        let replaced: Vec<_> = values
            .map(|(key, value)| registered.insert(key, value))
            .collect();
        drop(domains);
        drop(replaced);
        self.announce_change();
    }

    fn addSuiteNamed(&self, name: &NSString) {
        self.list().set_suite(&name.text(), true);
    }

    fn removeSuiteNamed(&self, name: &NSString) {
        self.list().set_suite(&name.text(), false);
    }

    fn dictionaryRepresentation(&self) -> Retained<NSDictionary> {
        dictionary_from(&self.list().values())
    }

    fn volatileDomainNames(&self) -> Retained<NSArray> {
        let names: Vec<_> = volatile_domains().read().keys().cloned().collect();
        NSArray::of(names.iter().map(|name| NSString::of(name).cast()))
    }

    fn volatileDomainForName(&self, name: &NSString) -> Retained<NSDictionary> {
        let name = name.text();
        let values = volatile_domains().read().get(&*name).cloned();
        dictionary_from(&values.unwrap_or_default())
    }

    fn setVolatileDomain_forName(&self, values: &NSDictionary, name: &NSString) {
        let (name, values) = (name.text().into_owned(), values_in(values));
        let old = volatile_domains().write().insert(name, values);
        drop(old);
        self.announce_change();
    }

    fn removeVolatileDomainForName(&self, name: &NSString) {
        let name = name.text();
        let old = volatile_domains().write().remove(&*name);
        drop(old);
        self.announce_change();
    }

    fn persistentDomainNames(&self) -> Retained<NSArray> {
        Scope::USUAL.domain_names()
    }

    fn persistentDomainForName(&self, name: Option<&NSString>) -> Option<Retained<NSDictionary>> {
        let values = Scope::USUAL.domain(&name?.text()).values();
        (!values.is_empty()).then(|| dictionary_from(&values))
    }

    fn setPersistentDomain_forName(&self, values: Option<&NSDictionary>, name: &NSString) {
        self.change(
            Scope::USUAL.domain(&name.text()),
            Change::to_values(values, true),
        );
    }

    fn removePersistentDomainForName(&self, name: Option<&NSString>) {
        if let Some(name) = name {
            self.change(
                Scope::USUAL.domain(&name.text()),
                Change::to_values(None, true),
            );
        }
    }
}
