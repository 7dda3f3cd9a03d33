//! Runs a build's commands, unless they have been run before and all that they consulted is unchanged.
//!
//! Nothing here knows clang. [`objrun_recorder`] sees which files and variables the commands consult,
//! present or absent, and [`log`] sorts the inputs from what the build made for itself. The commands
//! name a [`manifest`], which holds the [`input`]s' states and the digest of the products.
//!
//! A stale or damaged cache costs a build. A manifest is replaced whole, so there is no lock.

mod input;
mod log;
mod manifest;

use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::SystemTime;

use anyhow::{Context, Result};
use fs_err as fs;
use objrun_store::{Key, Store, sha256_of_file};

use crate::{EmbeddedFiles, jobs};
use manifest::Manifest;

const PRODUCTS: &str = "programs";

/// Where a build writes. Both are empty at first.
pub struct Folders {
    /// The files directly in it are kept.
    pub products: PathBuf,
    pub scratch: PathBuf,
}

impl Folders {
    fn under(root: &Path) -> Folders {
        Folders {
            products: root.join("products"),
            scratch: root.join("scratch"),
        }
    }
}

/// A program's path and its arguments. It must take `@FILE` for all but the first of them.
pub type Words = Vec<OsString>;

/// Commands that are cached as one: a whole program's, or those of a single object or link.
pub struct Build<'a, Commands> {
    embedded: &'a EmbeddedFiles,
    commands: Commands,
    key: String,
}

impl<'a, Commands: Fn(&Folders) -> Vec<Words>> Build<'a, Commands> {
    pub fn new(embedded: &'a EmbeddedFiles, commands: Commands) -> Result<Self> {
        let mut key = Key::default();
        key.add(embedded.id)
            .add(env::current_dir()?.as_os_str().as_bytes());
        for words in commands(&Folders::under("".as_ref())) {
            key.add(words.join(OsStr::new("\0")).as_bytes());
        }
        let key = key.name();
        Ok(Build {
            embedded,
            commands,
            key,
        })
    }

    /// The folder of the products, if they are up to date.
    pub fn find(&self) -> Option<PathBuf> {
        let manifest = Manifest::read(&self.key).filter(Manifest::holds)?;
        let folder = Store::Cache.find(PRODUCTS, &manifest.products)?;
        (digest_of(&folder).ok()? == manifest.products).then_some(folder)
    }

    /// Runs the commands in turn. Gives the folder of the products, or the status of one that fails.
    pub fn run(&self) -> Result<Result<PathBuf, ExitStatus>> {
        let root = tempfile::tempdir()?;
        let (folders, log) = (Folders::under(root.path()), root.path().join("log"));
        fs::create_dir(&folders.products)?;
        fs::create_dir(&folders.scratch)?;
        fs::write(&log, "")?;
        let recorder = fs::File::open(self.embedded.folder()?.join("lib/objrun/recorder.so"))?;
        let preload = preload_list(&recorder)?;

        let (commands, started) = ((self.commands)(&folders), SystemTime::now());
        for words in &commands {
            let status = jobs::command(words, || Ok(folders.scratch.clone()))?
                .env("LD_PRELOAD", &preload)
                .env(OsStr::from_bytes(objrun_recorder::LOG.to_bytes()), &log)
                .status()
                .with_context(|| format!("cannot run {}", words[0].display()))?;
            if !status.success() {
                return Ok(Err(status));
            }
        }

        let (digest, folder) = keep(&folders.products)?;
        let programs = commands.iter().map(|words| Path::new(&words[0]));
        let inputs = log::inputs(&log, programs, root.path());
        if let Some(manifest) = inputs.and_then(|all| Manifest::take(digest, all, started)) {
            // Without it the products are still right, and are built again next time.
            let _ = manifest.write(&self.key);
        }
        Ok(Ok(folder))
    }
}

/// `LD_PRELOAD` cannot hold a path with a space or a colon, so it names the open file.
fn preload_list(recorder: &fs::File) -> Result<OsString> {
    let process = fs::canonicalize("/proc/self")?;
    let mut list = OsString::from(process.join(format!("fd/{}", recorder.as_raw_fd())));
    if let Some(theirs) = env::var_os("LD_PRELOAD") {
        list.extend([":".as_ref(), theirs.as_os_str()]);
    }
    Ok(list)
}

/// Copies the products into the cache, under their digest.
fn keep(products: &Path) -> Result<(String, PathBuf)> {
    let digest = digest_of(products)?;
    let copy = |folder: &Path| {
        for file in files_in(products)? {
            fs::copy(products.join(&file), folder.join(&file))?;
        }
        Ok(())
    };
    let mut folder = Store::Cache.obtain(PRODUCTS, &digest, copy)?;
    if digest_of(&folder).ok().as_ref() != Some(&digest) {
        // If this fails, another process has just done it.
        let _ = objrun_store::discard(&folder);
        folder = Store::Cache.obtain(PRODUCTS, &digest, copy)?;
    }
    Ok((digest, folder))
}

fn digest_of(folder: &Path) -> Result<String> {
    let mut key = Key::default();
    for file in files_in(folder)? {
        key.add(file.as_bytes())
            .add(sha256_of_file(&folder.join(&file))?);
    }
    Ok(key.name())
}

fn files_in(folder: &Path) -> Result<BTreeSet<OsString>> {
    let entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    let files = entries.iter().filter(|entry| entry.path().is_file());
    Ok(files.map(|entry| entry.file_name()).collect())
}
