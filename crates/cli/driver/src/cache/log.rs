//! Finds a build's inputs in the recorder's log.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use objrun_recorder::Event;

use super::input::{Input, Kind};

/// What tools consult about the machine or themselves, which does not shape their output.
const NOT_INPUTS: [&str; 6] = [
    "/proc",
    "/sys",
    "/dev/null",
    "/dev/tty",
    "/dev/random",
    "/dev/urandom",
];

/// The dynamic linker reads these before the recorder is there.
const LOADERS_VARIABLES: [&str; 2] = ["LD_LIBRARY_PATH", "LD_PRELOAD"];

struct Record<'a> {
    event: Event,
    existed: bool,
    name: &'a Path,
}

/// All that `programs` and their children consulted outside `workspace`, or nothing if that is not
/// known for sure.
pub fn inputs<'a>(
    log: &Path,
    mut programs: impl Iterator<Item = &'a Path>,
    workspace: &Path,
) -> Option<BTreeSet<Input>> {
    let log = fs::read(log).ok()?;
    let records = log.split_inclusive(|&byte| byte == 0).map(parse);
    let records: Vec<_> = records.collect::<Option<_>>()?;
    let names = |wanted: fn(&Record) -> bool| -> HashSet<&Path> {
        let records = records.iter().filter(|record| wanted(record));
        records.map(|record| record.name).collect()
    };

    // A program that is linked statically, or is given another environment, goes unrecorded.
    let started = names(|record| record.event == Event::Started);
    let spawned = names(|record| record.event == Event::Spawned && record.existed);
    (programs.all(|program| started.contains(program)) && spawned.is_subset(&started))
        .then_some(())?;

    let written = names(|record| record.event == Event::Wrote);
    let made = names(|record| record.event == Event::Wrote && !record.existed);
    // The store's entries never change, and their names say what is in them.
    let mut ignored: Vec<PathBuf> = objrun_store::roots().collect();
    ignored.extend(NOT_INPUTS.map(PathBuf::from));
    ignored.extend([workspace.to_owned(), workspace.canonicalize().ok()?]);
    let is_input = |path: &Path| {
        !written.contains(path)
            && !path.ancestors().any(|folder| made.contains(folder))
            && !ignored.iter().any(|folder| path.starts_with(folder))
    };

    let input = |kind, name: &OsStr| Input {
        kind,
        name: name.into(),
    };
    let mut inputs = BTreeSet::from(LOADERS_VARIABLES.map(|v| input(Kind::Variable, v.as_ref())));
    for record in &records {
        let kind = match record.event {
            Event::Variable => Kind::Variable,
            _ if !is_input(record.name) => continue,
            // It came or went during the build, or it is one of the process's own descriptors.
            _ if record.existed != record.name.exists() => return None,
            _ if record.name.starts_with("/dev/fd") || record.name == "/dev/stdin" => return None,
            Event::Listed => Kind::Listing,
            _ => Kind::Path,
        };
        inputs.insert(input(kind, record.name.as_ref()));
    }
    if started.into_iter().any(is_script) {
        inputs.insert(input(Kind::Environment, "".as_ref()));
    }
    Some(inputs)
}

fn parse(record: &[u8]) -> Option<Record<'_>> {
    let [event, existed, name @ .., 0] = record else {
        return None;
    };
    Some(Record {
        event: Event::from_byte(*event)?,
        existed: *existed == b'+',
        name: OsStr::from_bytes(name).as_ref(),
    })
}

fn is_script(program: &Path) -> bool {
    let mut start = [0; 2];
    let read = File::open(program).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == *b"#!"
}
