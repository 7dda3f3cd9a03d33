//! Which file a domain is in, and the order in which an application's domains are searched.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use parking_lot::{Mutex, RwLock};

use super::domain::{Domain, Values, domain_of_file};
use crate::prelude::*;
use crate::program;
use crate::system::accounts::{home, home_of};
use crate::system::property_lists::parsed;
use crate::system::walk::names_in;
use crate::system::{gnustep_data, kept};

pub const GLOBAL: &str = "NSGlobalDomain";
pub const ARGUMENTS: &str = "NSArgumentDomain";
pub const REGISTRATION: &str = "NSRegistrationDomain";
const GLOBAL_FILE: &str = ".GlobalPreferences";

/// The main bundle's identifier, or else the process's name.
pub fn own_domain_name() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    kept::<String>(&NAME, || {
        let identifier = NSBundle::mainBundle().bundleIdentifier();
        identifier
            .unwrap_or_else(|| NSProcessInfo::processInfo().processName())
            .text()
            .into()
    })
}

#[derive(PartialEq)]
pub enum Owner {
    Current,
    Named(String),
    Everyone,
}

/// Whose preferences, and for which machines.
#[derive(PartialEq)]
pub struct Scope {
    pub user: Owner,
    pub is_for_this_host: bool,
}

impl Scope {
    pub const USUAL: Self = Self {
        user: Owner::Current,
        is_for_this_host: false,
    };
    const THIS_HOST: Self = Self {
        user: Owner::Current,
        is_for_this_host: true,
    };
    const ANY_USER: Self = Self {
        user: Owner::Everyone,
        is_for_this_host: false,
    };

    /// The folder, and what follows a domain's name there.
    fn place(&self) -> (PathBuf, String) {
        let root = match &self.user {
            Owner::Current => home(),
            // No folder can be made there, so saving fails.
            Owner::Named(name) => home_of(name).unwrap_or_else(|| "/dev/null".into()),
            Owner::Everyone => "/".into(),
        };
        let folder = root.join("Library/Preferences");
        if self.user == Owner::Everyone || !self.is_for_this_host {
            return (folder, String::new());
        }
        (
            folder.join("ByHost"),
            format!(".{}", rustix::system::uname().nodename().to_string_lossy()),
        )
    }

    fn old_folders(&self) -> Vec<PathBuf> {
        if *self == Self::USUAL {
            gnustep_data::defaults_folders(&home())
        } else {
            Vec::new()
        }
    }

    /// A name that is an absolute path gives the file itself.
    pub fn domain(&self, name: &str) -> &'static Domain {
        if Path::new(name).is_absolute() {
            return Domain::in_file(
                format!("{}.plist", name.strip_suffix(".plist").unwrap_or(name)).into(),
                Vec::new,
            );
        }
        let ((folder, suffix), name) = (self.place(), name.replace('/', ":"));
        let stem = if name == GLOBAL { GLOBAL_FILE } else { &name };
        Domain::in_file(folder.join(format!("{stem}{suffix}.plist")), || {
            // GNUstep Base named a program's domain after its process, whatever its identifier.
            let process =
                (name == own_domain_name()).then(|| NSProcessInfo::processInfo().processName());
            let name = if stem == GLOBAL_FILE { GLOBAL } else { stem };
            let names = process
                .iter()
                .map(|process| process.text())
                .chain([name.into()]);
            let folders = self.old_folders();
            names
                .flat_map(|name| {
                    folders
                        .iter()
                        .map(move |folder| folder.join(format!("{name}.plist")))
                })
                .collect()
        })
    }

    pub fn domain_names(&self) -> Retained<NSArray> {
        let (folder, suffix) = self.place();
        let files = self
            .old_folders()
            .into_iter()
            .chain([folder])
            .flat_map(|folder| names_in(&folder).unwrap_or_default());
        let names: BTreeSet<_> = files
            .filter_map(|file| {
                Some(
                    domain_of_file(file.to_str()?)?
                        .strip_suffix(&suffix)?
                        .replace(GLOBAL_FILE, GLOBAL),
                )
            })
            .collect();
        let in_use = names
            .iter()
            .filter(|name| !self.domain(name).values().is_empty());
        NSArray::of(in_use.map(|name| NSString::of(name).cast()))
    }
}

/// The domains that are not saved, which all of a process shares. No object is dropped under the lock.
pub fn volatile_domains() -> &'static RwLock<BTreeMap<String, Values>> {
    static DOMAINS: OnceLock<RwLock<BTreeMap<String, Values>>> = OnceLock::new();
    kept(&DOMAINS, || {
        RwLock::new(
            [
                (ARGUMENTS.into(), values_in_arguments()),
                (REGISTRATION.into(), Values::new()),
            ]
            .into(),
        )
    })
}

/// Each `-key value`. A value that looks like a property list is taken for one.
fn values_in_arguments() -> Values {
    let mut words = program::arguments().into_iter().skip(1);
    let mut values = Values::new();
    while let Some(word) = words.next() {
        if let Some(key) = word
            .to_str()
            .and_then(|word| word.strip_prefix('-'))
            .filter(|key| !key.is_empty())
            && let Some(text) = words.next()
        {
            let bytes = text.as_encoded_bytes();
            let list = matches!(bytes, [b'(' | b'{' | b'<' | b'"', ..])
                .then(|| parsed(bytes))
                .flatten();
            values.insert(
                key.into(),
                list.unwrap_or_else(|| NSString::from_path(text.as_ref()).cast()),
            );
        }
    }
    values
}

/// What an application, or a suite on its own, sees.
pub struct SearchList {
    name: String,
    pub own: &'static Domain,
    suites: Mutex<Vec<String>>,
    domains: RwLock<Vec<&'static Domain>>,
}

impl SearchList {
    pub fn named(name: &str) -> &'static Self {
        static LISTS: Mutex<BTreeMap<String, &'static SearchList>> = Mutex::new(BTreeMap::new());
        if let Some(known) = LISTS.lock().get(name) {
            return known;
        }
        let list = Self {
            name: name.into(),
            own: Scope::USUAL.domain(name),
            suites: Mutex::default(),
            domains: RwLock::default(),
        };
        list.arrange(&[]);
        LISTS
            .lock()
            .entry(name.into())
            .or_insert_with(|| Box::leak(Box::new(list)))
    }

    fn arrange(&self, suites: &[String]) {
        let names = || {
            [&*self.name]
                .into_iter()
                .chain(suites.iter().map(String::as_str))
                .chain([GLOBAL])
        };
        let of_user = names()
            .flat_map(|name| [Scope::THIS_HOST, Scope::USUAL].map(|scope| scope.domain(name)));
        let domains = of_user
            .chain(names().map(|name| Scope::ANY_USER.domain(name)))
            .collect();
        *self.domains.write() = domains;
    }

    pub fn set_suite(&self, name: &str, is_searched: bool) {
        let mut suites = self.suites.lock();
        suites.retain(|suite| suite != name);
        suites.extend(is_searched.then(|| name.into()));
        self.arrange(&suites);
    }

    pub fn has(&self, domain: &Domain) -> bool {
        self.domains
            .read()
            .iter()
            .any(|each| std::ptr::eq(*each, domain))
    }

    pub fn get(&self, key: &str) -> Option<Id> {
        let (volatile, now) = (volatile_domains(), Instant::now());
        let in_volatile = |name| volatile.read().get(name)?.get(key).cloned();
        (in_volatile(ARGUMENTS).or_else(|| {
            self.domains
                .read()
                .iter()
                .find_map(|domain| domain.get(key, now))
        }))
        .or_else(|| in_volatile(REGISTRATION))
    }

    pub fn values(&self) -> Values {
        let volatile = |name| {
            volatile_domains()
                .read()
                .get(name)
                .cloned()
                .unwrap_or_default()
        };
        let stored: Vec<_> = self
            .domains
            .read()
            .iter()
            .rev()
            .map(|domain| domain.values())
            .collect();
        let mut all = volatile(REGISTRATION);
        all.extend(stored.into_iter().flatten().chain(volatile(ARGUMENTS)));
        all
    }

    pub fn synchronize(&self) -> bool {
        self.domains
            .read()
            .iter()
            .filter(|domain| !domain.synchronize())
            .count()
            == 0
    }
}
