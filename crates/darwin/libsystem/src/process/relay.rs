//! Preloads [`objrun_relay`] into a Linux shell, so that it can run Mach-O programs.

use std::os::unix::ffi::OsStrExt;

use objrun_relay::{PRELOAD, Program, identify};

use crate::apart::keeping_locks;
use crate::prelude::*;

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
        wanted.then(crate::launch::get()?.relay_library)?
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
