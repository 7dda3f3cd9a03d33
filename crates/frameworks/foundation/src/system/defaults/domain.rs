//! A persistent domain: a property list, and a journal of the changes since it was written.
//!
//! Each change is appended to the journal before it returns, so a kill loses none and costs little.
//! The journal is folded into the property list when it has outgrown that, on request and at exit.
//! Replaying it twice does no harm, and a record that was cut short is dropped.
//!
//! Threads take the domain's lock, and then processes take `flock` on the folder. A domain holds only
//! immutable objects of Foundation's own, so no code of the program's runs under either.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;
use rustix::fs::{FlockOperation, flock};

use crate::prelude::*;
use crate::system::property_lists::{binary_form, dictionary_in_file, parsed};
use crate::system::search_paths::make_private_folders;
use crate::system::whole_files::replace_file;

/// For how long a read trusts that no other process has made a change.
const FRESH_FOR: Duration = Duration::from_millis(1);
/// A program may synchronize after every change, which must not cost the whole file each time.
const FOLD_INTERVAL: Duration = Duration::from_secs(1);
const SMALL_JOURNAL: u64 = 1 << 18;

pub type Values = BTreeMap<String, Id>;

pub fn values_in(dictionary: &NSDictionary) -> Values {
    dictionary
        .iter()
        .map(|(key, value)| (key.cast::<NSString>().text().into(), value))
        .collect()
}

pub fn dictionary_from(values: &Values) -> Retained<NSDictionary> {
    NSDictionary::of(
        values
            .iter()
            .map(|(key, value)| (NSString::of(key).cast(), value.clone())),
    )
}

#[derive(Default)]
pub struct Change {
    pub removes_all: bool,
    /// `None` removes the key.
    pub entries: BTreeMap<String, Option<Id>>,
}

impl Change {
    fn is_empty(&self) -> bool {
        !self.removes_all && self.entries.is_empty()
    }

    fn apply(&self, values: &mut Values) {
        if self.removes_all {
            values.clear();
        }
        for (key, value) in &self.entries {
            match value {
                Some(value) => values.insert(key.clone(), value.clone()),
                None => values.remove(key),
            };
        }
    }

    /// Its length, then a property list: the flag, then an array of each key and any value.
    fn to_record(&self) -> Option<Vec<u8>> {
        let entry = |(key, value): (&String, &Option<Id>)| {
            NSArray::of([NSString::of(key).cast()].into_iter().chain(value.clone())).cast()
        };
        let list = NSArray::of(
            [NSNumber::of(self.removes_all).cast()]
                .into_iter()
                .chain(self.entries.iter().map(entry)),
        );
        let bytes = binary_form(&list)?;
        Some([&(bytes.len() as u64).to_le_bytes()[..], &bytes].concat())
    }

    /// Takes one record from the front.
    fn from_record(bytes: &mut &[u8]) -> Option<Self> {
        let (length, rest) = bytes.split_first_chunk()?;
        let (record, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
        let list = parsed(record)?;
        let mut items = list.downcast::<NSArray>()?.iter();
        let removes_all = items.next()?.downcast::<NSNumber>()?.boolValue();
        let entry = |item: Id| {
            let mut parts = item.downcast::<NSArray>()?.iter();
            Some((
                parts.next()?.downcast::<NSString>()?.text().into(),
                parts.next(),
            ))
        };
        let entries = items.map(entry).collect::<Option<_>>()?;
        *bytes = rest;
        Some(Self {
            removes_all,
            entries,
        })
    }
}

/// What tells one version of a property list's file from another.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    inode: u64,
    length: u64,
    modified: (i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let found = path.metadata().ok()?;
        Some(Self {
            inode: found.ino(),
            length: found.len(),
            modified: (found.mtime(), found.mtime_nsec()),
        })
    }
}

/// The folder's `flock`. It is given up by name, since a forked child shares the descriptor.
struct FolderLock(File);

impl FolderLock {
    /// Some network file systems cannot lock a folder, and are used without.
    fn take(folder: &Path, operation: FlockOperation) -> Option<Self> {
        let folder = File::open(folder).ok()?;
        rustix::io::retry_on_intr(|| flock(&folder, operation))
            .ok()
            .map(|()| Self(folder))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        _ = flock(&self.0, FlockOperation::Unlock);
    }
}

#[derive(Default)]
struct State {
    values: Values,
    /// Changes that could not be written. They hold in this process, and are tried again.
    unsaved: Change,
    stamp: Option<Stamp>,
    /// The file is there, but gave no dictionary.
    is_damaged: bool,
    /// How much of the journal is in `values`.
    replayed: u64,
    checked: Option<Instant>,
    folded: Option<Instant>,
    has_written: bool,
}

pub struct Domain {
    file: PathBuf,
    journal: PathBuf,
    /// Files to start from while it has none of its own. They are only read.
    forerunners: Vec<PathBuf>,
    state: Mutex<State>,
}

static DOMAINS: Mutex<BTreeMap<PathBuf, &'static Domain>> = Mutex::new(BTreeMap::new());

/// The name of the domain that a file in a folder of preferences belongs to.
pub fn domain_of_file(name: &str) -> Option<&str> {
    name.strip_suffix(".plist")
        .or_else(|| name.strip_prefix('.')?.strip_suffix(".plist.journal"))
}

extern "C" fn fold_at_exit() {
    let patience = Duration::from_millis(200);
    let domains = DOMAINS
        .try_lock_for(patience)
        .map(|domains| domains.values().copied().collect::<Vec<_>>());
    for domain in domains.unwrap_or_default() {
        if let Some(mut state) = domain
            .state
            .try_lock_for(patience)
            .filter(|state| state.has_written)
        {
            // The journal is still there if this fails.
            _ = autoreleasepool(|| domain.save(&mut state, true));
        }
    }
}

impl Domain {
    pub fn in_file(file: PathBuf, forerunners: impl FnOnce() -> Vec<PathBuf>) -> &'static Self {
        if let Some(known) = DOMAINS.lock().get(&file) {
            return known;
        }
        let journal = file.with_file_name(format!(
            ".{}.journal",
            file.file_name().unwrap_or_default().display()
        ));
        let domain = Self {
            file: file.clone(),
            journal,
            forerunners: forerunners(),
            state: Mutex::default(),
        };
        DOMAINS
            .lock()
            .entry(file)
            .or_insert_with(|| Box::leak(Box::new(domain)))
    }

    pub fn get(&self, key: &str, now: Instant) -> Option<Id> {
        let mut state = self.state.lock();
        if state
            .checked
            .is_none_or(|checked| now.saturating_duration_since(checked) >= FRESH_FOR)
        {
            self.refresh(&mut state);
        }
        state.values.get(key).cloned()
    }

    pub fn values(&self) -> Values {
        let mut state = self.state.lock();
        self.refresh(&mut state);
        state.values.clone()
    }

    pub fn change(&self, mut change: Change) {
        static AT_EXIT: Once = Once::new();
        // SAFETY: the library is never unloaded.
        AT_EXIT.call_once(|| _ = unsafe { libc::atexit(fold_at_exit) });
        let mut state = self.state.lock();
        change.apply(&mut state.values);
        match change.removes_all {
            true => state.unsaved = change,
            false => state
                .unsaved
                .entries
                .extend(std::mem::take(&mut change.entries)),
        }
        state.has_written = true;
        // `synchronize` reports a failure.
        _ = autoreleasepool(|| self.save(&mut state, false));
    }

    /// Reads others' changes, and says whether all of ours are saved.
    pub fn synchronize(&self) -> bool {
        let mut state = self.state.lock();
        self.refresh(&mut state);
        let folds = state
            .folded
            .is_none_or(|folded| folded.elapsed() >= FOLD_INTERVAL);
        if state.has_written && (folds || !state.unsaved.is_empty()) {
            _ = autoreleasepool(|| self.save(&mut state, folds));
        }
        state.unsaved.is_empty()
    }

    fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(&self.file)
    }

    fn journal_length(&self) -> u64 {
        self.journal.metadata().map_or(0, |found| found.len())
    }

    fn refresh(&self, state: &mut State) {
        if state.checked.is_none()
            || self.journal_length() != state.replayed
            || Stamp::of(&self.file) != state.stamp
        {
            let _lock = FolderLock::take(self.folder(), FlockOperation::LockShared);
            autoreleasepool(|| self.catch_up(state));
        }
        state.checked = Some(Instant::now());
    }

    /// The folder is locked.
    fn catch_up(&self, state: &mut State) {
        let (stamp, length) = (Stamp::of(&self.file), self.journal_length());
        if state.checked.is_none() || stamp != state.stamp || length < state.replayed {
            let stored = match stamp {
                Some(_) => dictionary_in_file(&self.file),
                None => self
                    .forerunners
                    .iter()
                    .find_map(|file| dictionary_in_file(file)),
            };
            state.is_damaged = stamp.is_some() && stored.is_none();
            state.values = stored.as_deref().map(values_in).unwrap_or_default();
            (state.stamp, state.replayed, state.checked) = (stamp, 0, Some(Instant::now()));
        }
        let mut bytes = Vec::new();
        if length > state.replayed
            && let Ok(mut journal) = File::open(&self.journal)
        {
            _ = journal
                .seek(SeekFrom::Start(state.replayed))
                .and_then(|_| journal.read_to_end(&mut bytes));
        }
        let mut rest = &bytes[..];
        while let Some(change) = Change::from_record(&mut rest) {
            change.apply(&mut state.values);
        }
        state.replayed += (bytes.len() - rest.len()) as u64;
        state.unsaved.apply(&mut state.values);
    }

    fn save(&self, state: &mut State, folds: bool) -> io::Result<()> {
        if !self.folder().exists() {
            make_private_folders(self.folder())?;
        }
        let _lock = FolderLock::take(self.folder(), FlockOperation::LockExclusive);
        if !state.unsaved.is_empty() {
            let journal = File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .mode(0o600)
                .open(&self.journal)?;
            self.catch_up(state);
            let record = state
                .unsaved
                .to_record()
                .ok_or(io::ErrorKind::InvalidData)?;
            if journal.metadata()?.len() > state.replayed {
                journal.set_len(state.replayed)?;
            }
            journal.write_all_at(&record, state.replayed)?;
            state.replayed += record.len() as u64;
            state.unsaved = Change::default();
        } else {
            self.catch_up(state);
        }
        let outgrown = SMALL_JOURNAL + state.stamp.map_or(0, |stamp| stamp.length);
        if state.replayed > if folds { 0 } else { outgrown } {
            self.fold(state)?;
        }
        Ok(())
    }

    /// The folder is locked, and `values` is up to date.
    fn fold(&self, state: &mut State) -> io::Result<()> {
        let bytes =
            binary_form(&dictionary_from(&state.values)).ok_or(io::ErrorKind::InvalidData)?;
        if state.is_damaged {
            fs::rename(&self.file, self.file.with_extension("plist.damaged"))?;
        }
        replace_file(&self.file, &bytes, 0o600)?;
        // The kernel's own time is too coarse to tell two versions apart.
        File::open(&self.file)?.set_modified(SystemTime::now())?;
        fs::remove_file(&self.journal)?;
        (state.stamp, state.replayed, state.is_damaged) = (Stamp::of(&self.file), 0, false);
        state.folded = Some(Instant::now());
        Ok(())
    }
}
