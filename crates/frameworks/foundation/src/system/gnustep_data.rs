//! Keeps within reach what programs stored while their Foundation was GNUstep Base.
//!
//! Nothing is moved, since programs that GCC built still use Base's folders. Instead each item of
//! `~/GNUstep/Library` gets a symbolic link at its place in `~/Library`. A list of the items that have
//! had one keeps an item that a program has since removed from coming back.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::accounts::{Account, fixed_home};
use super::search_paths::make_private_folders;
use super::walk::names_in;

const RECORD: &str = ".linked-from-gnustep";

/// A Mac's name for each of the user's folders that Base calls otherwise.
const RENAMED: [(&str, &str); 3] = [
    ("Applications", "GNUstep/Applications"),
    ("Movies", "Videos"),
    ("Pictures", "Images"),
];
const APPLICATION_SUPPORT: (&str, &str) = ("Application Support", "ApplicationSupport");

/// Where Base may have kept things. It took the account's home, whatever `HOME` said.
fn old_homes(home: &Path) -> Vec<PathBuf> {
    let account = fixed_home().is_none().then(Account::current).flatten();
    let other = account
        .map(|account| account.home)
        .filter(|other| other != home);
    std::iter::once(home.into()).chain(other).collect()
}

/// The folders in which Base kept a property list for each domain of defaults.
pub fn defaults_folders(home: &Path) -> Vec<PathBuf> {
    old_homes(home)
        .iter()
        .map(|home| home.join("GNUstep/Defaults"))
        .collect()
}

/// The folder to use for a path in a Mac's home.
pub fn folder_for(home: &Path, place: &str) -> PathBuf {
    let usual = home.join(place);
    let old = match place.strip_prefix("Library") {
        Some(_) if has_linked_library(home) => return usual,
        Some(rest) => format!(
            "GNUstep/Library{}",
            rest.replace(APPLICATION_SUPPORT.0, APPLICATION_SUPPORT.1)
        ),
        None => match RENAMED.iter().find(|names| names.0 == place) {
            Some(names) => names.1.into(),
            None => return usual,
        },
    };
    if usual.exists() {
        return usual;
    }
    old_homes(home)
        .iter()
        .map(|home| home.join(&old))
        .find(|old| old.is_dir())
        .unwrap_or(usual)
}

/// Links once for each home that the process has. It fails in one that cannot be written.
fn has_linked_library(home: &Path) -> bool {
    static DONE: Mutex<Option<(PathBuf, bool)>> = Mutex::new(None);
    let mut done = DONE.lock();
    match &*done {
        Some((known, has_linked)) if known == home => *has_linked,
        _ => {
            let libraries = old_homes(home)
                .into_iter()
                .map(|old| old.join("GNUstep/Library"));
            let has_linked = (libraries.filter(|old| old.is_dir()))
                .all(|old| link_library(&old, &home.join("Library")).is_ok());
            done.insert((home.into(), has_linked)).1
        }
    }
}

fn link_library(old: &Path, new: &Path) -> io::Result<()> {
    make_private_folders(new)?;
    let mut record = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(new.join(RECORD))?;
    rustix::fs::flock(&record, rustix::fs::FlockOperation::LockExclusive)?;
    let mut recorded = Vec::new();
    record.read_to_end(&mut recorded)?;
    let linked: HashSet<_> = recorded.split(|&byte| byte == 0).collect();

    // A folder that both have, such as Caches, is shared, so its items are linked one by one.
    let mut link = |old: &Path, new: &Path| -> io::Result<bool> {
        let key = old.as_os_str().as_bytes();
        if linked.contains(key) {
            return Ok(false);
        }
        match std::os::unix::fs::symlink(old, new) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Ok(old.is_dir() && new.is_dir())
            }
            result => result
                .and_then(|()| record.write_all(&[key, &[0]].concat()))
                .map(|()| false),
        }
    };
    let mut names = names_in(old)?;
    // A program may have made a folder with the Mac's name too. Base's own goes first.
    names.sort_by_key(|name| name != APPLICATION_SUPPORT.1);
    for name in names {
        let renamed = if name == APPLICATION_SUPPORT.1 {
            APPLICATION_SUPPORT.0.as_ref()
        } else {
            &*name
        };
        let (old, new) = (old.join(&name), new.join(renamed));
        if link(&old, &new)? {
            for name in names_in(&old)? {
                link(&old.join(&name), &new.join(&name))?;
            }
        }
    }
    Ok(())
}
