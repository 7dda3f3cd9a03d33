//! One thing that a build consulted, and the state that it is in.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use objrun_store::{Key, sha256_of_file};

/// In bytes. A larger file, such as the compiler, counts as changed whenever its stamp is.
const LARGEST_HASHED: u64 = 8 << 20;

/// A shell changes these from one command to the next.
const PASSING_VARIABLES: [&str; 3] = ["_", "OLDPWD", "SHLVL"];

const ABSENT: &str = "absent";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Kind {
    /// What is at a path: nothing, a folder, or a file with its contents.
    Path = b'p',
    /// The names in a folder.
    Listing = b'l',
    Variable = b'v',
    /// Every variable, for a script, which reads them unseen.
    Environment = b'e',
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Input {
    pub kind: Kind,
    pub name: OsString,
}

pub struct State {
    /// Quick to take, and different after any change.
    pub stamp: String,
    /// A file's digest, which forgives a new stamp. Empty for anything else.
    pub digest: String,
}

impl Input {
    pub fn encode(&self) -> Vec<u8> {
        [&[self.kind as u8], self.name.as_bytes()].concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<Input> {
        let (&first, name) = bytes.split_first()?;
        let mut kinds = [Kind::Path, Kind::Listing, Kind::Variable, Kind::Environment].into_iter();
        Some(Input {
            kind: kinds.find(|&kind| kind as u8 == first)?,
            name: OsStr::from_bytes(name).into(),
        })
    }

    pub fn is_in(&self, state: &State) -> bool {
        self.stamp() == state.stamp || !state.digest.is_empty() && self.digest() == state.digest
    }

    /// Its state, unless that may differ from what a build that began at `started` saw.
    pub fn state_since(&self, started: SystemTime) -> Option<State> {
        let state = State {
            stamp: self.stamp(),
            digest: self.digest(),
        };
        let is_settled = match (self.kind, fs::metadata(&self.name)) {
            (Kind::Variable | Kind::Environment, _) | (_, Err(_)) => true,
            (Kind::Path, Ok(found)) if found.is_dir() => true,
            // A pipe or a device may give anything next time.
            (_, Ok(found)) => (found.is_file() || found.is_dir()) && last_change(&found) <= started,
        };
        is_settled.then_some(state)
    }

    fn stamp(&self) -> String {
        let mut key = Key::default();
        match self.kind {
            Kind::Path => return fs::metadata(&self.name).map_or(ABSENT.into(), stamp_of),
            Kind::Listing => {
                let entries = fs::read_dir(&self.name).into_iter().flatten().flatten();
                let names: BTreeSet<_> = entries.map(|entry| entry.file_name()).collect();
                names.iter().for_each(|name| _ = key.add(name.as_bytes()));
            }
            Kind::Variable => _ = env::var_os(&self.name).map(|value| key.add(value.as_bytes())),
            Kind::Environment => {
                for (name, value) in env::vars_os().collect::<BTreeMap<_, _>>() {
                    if !PASSING_VARIABLES.iter().any(|passing| name == *passing) {
                        key.add(name.as_bytes()).add(value.as_bytes());
                    }
                }
            }
        }
        key.name()
    }

    fn digest(&self) -> String {
        let path = Path::new(&self.name);
        let is_small = |file: Metadata| file.is_file() && file.size() <= LARGEST_HASHED;
        if self.kind != Kind::Path || !fs::metadata(path).is_ok_and(is_small) {
            return String::new();
        }
        sha256_of_file(path).unwrap_or_default()
    }
}

/// Unlike the time of modification, the time of change cannot be set back.
fn stamp_of(file: Metadata) -> String {
    if file.is_dir() {
        return "folder".into();
    }
    let times = (file.mtime(), file.ctime(), file.ctime_nsec());
    format!("{} {} {} {times:?}", file.dev(), file.ino(), file.size())
}

/// The latest that it can have been. Some file systems count in steps of up to two seconds.
fn last_change(file: &Metadata) -> SystemTime {
    let step = if file.ctime_nsec() == 0 { 2 } else { 0 };
    SystemTime::UNIX_EPOCH + Duration::new(file.ctime() as u64 + step, file.ctime_nsec() as u32)
}
