//! The private folders where objrun keeps what it fetches and builds.
//!
//! An entry is a folder named `group/key`. It is filled under another name and then renamed, so it
//! is either absent or whole, and it never changes afterwards: the key must cover everything that
//! shapes it. Readers take no lock. A writer holds a `flock` on the group, which the kernel drops
//! if the writer is killed, so `fill` may obtain from another group but not from its own.

#![forbid(unsafe_code)]

mod digest;
mod trust;

use std::env;
use std::io::{self, ErrorKind};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use fs_err as fs;
use nix::sys::statvfs::{FsFlags, statvfs};

pub use digest::{Key, sha256_of_file};
pub use trust::check_trusted;

/// A cache group keeps this many entries, and any others that may still be in use.
const ENTRIES_KEPT: usize = 32;
const MAY_BE_IN_USE: Duration = Duration::from_secs(15 * 60);

/// In bytes. The largest entry takes half of this while it is made.
const ROOM_FOR_AN_ENTRY: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Store {
    /// Under `XDG_DATA_HOME`: what takes a network to replace. None of it is run.
    Downloads,
    /// Under `XDG_DATA_HOME`: what users' programs link to.
    Data,
    /// Under `XDG_CACHE_HOME`: what can be rebuilt unasked. The least recently used entries go.
    Cache,
}

impl Store {
    /// The entry, if it exists where no other user can have written it.
    pub fn find(self, group: &str, key: &str) -> Option<PathBuf> {
        let mut candidates = self.entry_roots().map(|root| root.join(group).join(key));
        let entry = candidates.find(|entry| check_trusted(entry).is_ok())?;
        if self == Store::Cache {
            // A read-only cache cannot record the use, and is not trimmed either.
            let _ = std::fs::File::open(&entry).and_then(|f| f.set_modified(SystemTime::now()));
        }
        Some(entry)
    }

    /// The entry, made by `fill` in an empty folder if no process has made it yet.
    ///
    /// The folder is renamed afterwards, so `fill` must not record its path. If the disk turns out
    /// to be full, `fill` is called again for the next place.
    pub fn obtain(
        self,
        group: &str,
        key: &str,
        mut fill: impl FnMut(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        if let Some(entry) = self.find(group, key) {
            return Ok(entry);
        }
        let mut refusals = String::new();
        for root in self.entry_roots() {
            let folder = root.join(group);
            let refusal = match create_private(&folder).and_then(|()| lock(&folder)) {
                Err(error) => anyhow::Error::from(error),
                Ok(_held) => match self.make_entry(&folder, key, &mut fill) {
                    Err(error) if is_out_of_space(&error) || is_nearly_full(&folder) => error,
                    result => return result,
                },
            };
            refusals += &format!("\n  {}: {refusal:#}", root.display());
        }
        let (variable, _) = self.location();
        anyhow::bail!(
            "no folder can hold objrun's files; set {variable} to a private one{refusals}"
        )
    }

    /// A private folder, for a caller that manages the files in it by itself.
    pub fn folder(self, group: &str) -> Option<PathBuf> {
        let mut candidates = self.roots().map(|root| root.join(group));
        candidates.find(|folder| check_trusted(folder).is_ok() || create_private(folder).is_ok())
    }

    fn location(self) -> (&'static str, &'static str) {
        match self {
            Store::Downloads | Store::Data => ("XDG_DATA_HOME", ".local/share"),
            Store::Cache => ("XDG_CACHE_HOME", ".cache"),
        }
    }

    /// The user's own folder, then a temporary one for when that is unusable.
    fn roots(self) -> impl Iterator<Item = PathBuf> {
        let (variable, in_home) = self.location();
        let usual = absolute(variable).or_else(|| Some(absolute("HOME")?.join(in_home)));
        usual
            .map(|base| base.join("objrun"))
            .into_iter()
            .chain([spare_root()])
    }

    /// Entries hold programs and libraries, so a root on a `noexec` mount is passed over, if
    /// another is not on one.
    fn entry_roots(self) -> impl Iterator<Item = PathBuf> {
        self.roots().filter(move |root| {
            self == Store::Downloads || runs_code(root) || !self.roots().any(|r| runs_code(&r))
        })
    }

    /// The root that a new entry would go to.
    pub fn root(self) -> Option<PathBuf> {
        self.entry_roots().find(|root| create_private(root).is_ok())
    }

    /// The caller holds the group's lock.
    fn make_entry(
        self,
        folder: &Path,
        key: &str,
        fill: &mut impl FnMut(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let entry = folder.join(key);
        if check_trusted(&entry).is_ok() {
            return Ok(entry);
        }
        if entry.exists() {
            discard(&entry)?;
        }
        // The tools of a killed writer may outlive it, so its folder is removed and not reused.
        let staging = folder.join(format!(".partial-{}", std::process::id()));
        self.trim(folder)?;
        create_private(&staging)?;
        if let Err(error) = fill(&staging) {
            let _ = fs::remove_dir_all(&staging);
            return Err(error);
        }
        fs::rename(&staging, &entry)?;
        Ok(entry)
    }

    /// Removes what killed writers left and, from a cache, the least recently used entries.
    fn trim(self, folder: &Path) -> io::Result<()> {
        let mut by_age = Vec::new();
        for entry in fs::read_dir(folder)?.flatten() {
            if entry
                .file_name()
                .as_encoded_bytes()
                .starts_with(b".partial-")
            {
                let _ = fs::remove_dir_all(entry.path());
            } else if let Ok(metadata) = entry.metadata()
                && metadata.is_dir()
                && self == Store::Cache
            {
                by_age.push((
                    metadata.modified()?.elapsed().unwrap_or_default(),
                    entry.path(),
                ));
            }
        }
        by_age.sort();
        for (age, entry) in by_age.iter().skip(ENTRIES_KEPT) {
            if *age > MAY_BE_IN_USE {
                let _ = discard(entry);
            }
        }
        Ok(())
    }
}

/// Every folder that may hold entries.
pub fn roots() -> impl Iterator<Item = PathBuf> {
    Store::Data.roots().chain(Store::Cache.roots())
}

/// Whether a program could be run from this folder, once it exists.
pub fn runs_code(folder: &Path) -> bool {
    let disk = folder.ancestors().find_map(|path| statvfs(path).ok());
    disk.is_none_or(|disk| !disk.flags().contains(FsFlags::ST_NOEXEC))
}

/// The place of last resort. Once it is cleared another user can take its name, so no program
/// may be built to load code from it.
pub fn spare_root() -> PathBuf {
    let temporary = absolute("TMPDIR").unwrap_or_else(|| "/tmp".into());
    temporary.join(format!("objrun-{}", nix::unistd::geteuid()))
}

fn absolute(variable: &str) -> Option<PathBuf> {
    env::var_os(variable)
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
}

/// Removes an entry, in such a way that no reader finds half of it.
pub fn discard(entry: &Path) -> Result<()> {
    let key = entry.file_name().context("not an entry")?.display();
    let doomed = entry.with_file_name(format!(".partial-{}-{key}", std::process::id()));
    fs::rename(entry, &doomed)?;
    // The next writer removes whatever stays.
    let _ = fs::remove_dir_all(doomed);
    Ok(())
}

fn create_private(folder: &Path) -> io::Result<()> {
    // Check first, so that nothing is created in a place that is then refused.
    folder
        .ancestors()
        .find(|path| path.exists())
        .map_or(Ok(()), trust::check_parent)?;
    std::fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(folder)?;
    check_trusted(folder)
}

fn lock(folder: &Path) -> io::Result<fs::File> {
    let file = fs::File::create(folder.join(".lock"))?;
    file.file().lock()?;
    Ok(file)
}

/// A tool that `fill` runs does not say why it failed, and may remove what it had written.
fn is_nearly_full(folder: &Path) -> bool {
    let disk = statvfs(folder);
    disk.is_ok_and(|disk| disk.blocks_available() * disk.fragment_size() < ROOM_FOR_AN_ENTRY)
}

fn is_out_of_space(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| {
        matches!(
            cause.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded
        )
    })
}
