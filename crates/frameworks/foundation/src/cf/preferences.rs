//! `CFPreferences.h`, over the domains of NSUserDefaults.

use crate::prelude::*;
use crate::system::defaults::{
    Change, Domain, GLOBAL, Owner, Scope, SearchList, change_domain, dictionary_from,
    own_domain_name,
};

string_constants! {
    kCFPreferencesAnyApplication, kCFPreferencesCurrentApplication,
    kCFPreferencesAnyHost, kCFPreferencesCurrentHost,
    kCFPreferencesAnyUser, kCFPreferencesCurrentUser,
}

fn domain_name(application: &NSString) -> String {
    match &*application.text() {
        "kCFPreferencesCurrentApplication" => own_domain_name().into(),
        "kCFPreferencesAnyApplication" => GLOBAL.into(),
        name => name.into(),
    }
}

fn list(application: &NSString) -> &'static SearchList {
    SearchList::named(&domain_name(application))
}

fn scope(user: &NSString, host: &NSString) -> Scope {
    let user = match &*user.text() {
        "kCFPreferencesAnyUser" => Owner::Everyone,
        "kCFPreferencesCurrentUser" => Owner::Current,
        name => Owner::Named(name.into()),
    };
    Scope {
        user,
        is_for_this_host: !host.isEqual(Some(&kCFPreferencesAnyHost)),
    }
}

fn domain(application: &NSString, user: &NSString, host: &NSString) -> &'static Domain {
    scope(user, host).domain(&domain_name(application))
}

#[function]
fn CFPreferencesCopyAppValue(key: &NSString, application: &NSString) -> Option<Id> {
    list(application).get(&key.text())
}

#[function]
fn CFPreferencesGetAppBooleanValue(
    key: &NSString,
    application: &NSString,
    is_valid: Out<bool>,
) -> bool {
    let truth = CFPreferencesCopyAppValue(key, application).and_then(|value| {
        match value.as_kind::<NSString>() {
            Some(text) => match &*text.text().to_ascii_lowercase() {
                "yes" | "true" | "1" => Some(true),
                "no" | "false" | "0" => Some(false),
                _ => None,
            },
            None => value.as_kind().map(NSNumber::boolValue),
        }
    });
    is_valid.set(truth.is_some());
    truth.unwrap_or(false)
}

#[function]
fn CFPreferencesGetAppIntegerValue(
    key: &NSString,
    application: &NSString,
    is_valid: Out<bool>,
) -> isize {
    let integer = CFPreferencesCopyAppValue(key, application).and_then(|value| {
        match value.as_kind::<NSString>() {
            Some(text) => text.text().trim().parse().ok(),
            None => value.as_kind().map(NSNumber::integerValue),
        }
    });
    is_valid.set(integer.is_some());
    integer.unwrap_or(0)
}

#[function]
fn CFPreferencesSetAppValue(key: &NSString, value: Option<&AnyObject>, application: &NSString) {
    change_domain(list(application).own, Change::of_key(key, value));
}

#[function]
fn CFPreferencesAddSuitePreferencesToApp(application: &NSString, suite: &NSString) {
    list(application).set_suite(&domain_name(suite), true);
}

#[function]
fn CFPreferencesRemoveSuitePreferencesFromApp(application: &NSString, suite: &NSString) {
    list(application).set_suite(&domain_name(suite), false);
}

#[function]
fn CFPreferencesAppSynchronize(application: &NSString) -> bool {
    list(application).synchronize()
}

/// No administrator's profile forces a value.
#[function]
fn CFPreferencesAppValueIsForced(_key: &NSString, _application: &NSString) -> bool {
    false
}

#[function]
fn CFPreferencesCopyValue(
    key: &NSString,
    application: &NSString,
    user: &NSString,
    host: &NSString,
) -> Option<Id> {
    domain(application, user, host).get(&key.text(), std::time::Instant::now())
}

#[function]
fn CFPreferencesCopyMultiple(
    keys: Option<&NSArray>,
    application: &NSString,
    user: &NSString,
    host: &NSString,
) -> Retained<NSDictionary> {
    let mut values = domain(application, user, host).values();
    if let Some(keys) = keys {
        values = keys
            .iter()
            .filter_map(|key| values.remove_entry(&*key.cast::<NSString>().text()))
            .collect();
    }
    dictionary_from(&values)
}

#[function]
fn CFPreferencesSetValue(
    key: &NSString,
    value: Option<&AnyObject>,
    application: &NSString,
    user: &NSString,
    host: &NSString,
) {
    change_domain(domain(application, user, host), Change::of_key(key, value));
}

#[function]
fn CFPreferencesSetMultiple(
    values: Option<&NSDictionary>,
    removed: Option<&NSArray>,
    application: &NSString,
    user: &NSString,
    host: &NSString,
) {
    let mut change = Change::to_values(values, false);
    for key in removed.into_iter().flat_map(NSArray::iter) {
        change
            .entries
            .entry(key.cast::<NSString>().text().into())
            .or_insert(None);
    }
    change_domain(domain(application, user, host), change);
}

#[function]
fn CFPreferencesSynchronize(application: &NSString, user: &NSString, host: &NSString) -> bool {
    domain(application, user, host).synchronize()
}

fn unless_empty(array: Retained<NSArray>) -> Option<Retained<NSArray>> {
    (array.count() > 0).then_some(array)
}

#[function]
fn CFPreferencesCopyKeyList(
    application: &NSString,
    user: &NSString,
    host: &NSString,
) -> Option<Retained<NSArray>> {
    unless_empty(NSArray::of(
        domain(application, user, host)
            .values()
            .keys()
            .map(|key| NSString::of(key).cast()),
    ))
}

#[function]
fn CFPreferencesCopyApplicationList(user: &NSString, host: &NSString) -> Option<Retained<NSArray>> {
    unless_empty(scope(user, host).domain_names())
}
