//! Preloads [`objrun_relay`] into a Linux shell, so that it can run Mach-O programs.

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::OnceLock;

use objrun_relay::{PRELOAD, Program, identify};

use crate::descriptor::keeping_locks;
use crate::prelude::*;

static LIBRARY: OnceLock<fn() -> Option<PathBuf>> = OnceLock::new();

/// Says how to obtain the library as a file. That happens only when a launcher is started.
pub fn set_library(obtain: fn() -> Option<PathBuf>) {
    _ = LIBRARY.set(obtain);
}

/// An environment with one more entry.
pub struct Extended {
    _entry: CString,
    pub list: Vec<Text>,
}

/// The environment for the first of `candidates` that exists, if that is a launcher.
pub fn extend(candidates: &[CString], environment: Ptr<Text>) -> Option<Extended> {
    let given = environment.list();
    let library = errno::preserved(|| {
        let program = keeping_locks(|| Ok(candidates.iter().find_map(|path| identify(path))));
        let wanted = program.ok()?? == Program::Launcher
            && !given.iter().any(|entry| entry.bytes().starts_with(PRELOAD));
        wanted.then(LIBRARY.get()?)?
    })?;
    let path = library.as_os_str().as_bytes();
    // The variable is a list, with no way to quote these.
    path.iter()
        .all(|byte| !b" :".contains(byte))
        .then_some(())?;
    let entry = joined(&[PRELOAD, path]);
    let list = [given, &[entry.as_c_str().into(), Text::NULL]].concat();
    Some(Extended {
        _entry: entry,
        list,
    })
}
