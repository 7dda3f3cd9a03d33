//! perf's map file: a line of start, size and name for each function in anonymous memory.

use std::fmt::Write as _;
use std::fs;
use std::io::Write as _;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

use super::Function;

/// Whether our parent is `perf record`. Under `perf stat`, making the map would only skew the count.
pub fn is_recording() -> bool {
    let command = fs::read(format!(
        "/proc/{}/cmdline",
        std::os::unix::process::parent_id()
    ))
    .unwrap_or_default();
    command
        .split(|&byte| byte == 0)
        .take(3)
        .any(|word| word == b"record")
}

pub fn write_map(functions: &[Function], slide: u64) {
    let mut lines = String::new();
    for Function { name, range } in functions {
        let _ = writeln!(
            lines,
            "{:x} {:x} {}",
            range.start.wrapping_add(slide),
            range.end - range.start,
            name.escape_ascii()
        );
    }
    // perf looks nowhere else. Anyone can make a name there, so only a file of our own will do.
    let path = format!("/tmp/perf-{}.map", std::process::id());
    let opened = fs::File::options()
        .append(true)
        .create(true)
        .mode(0o600)
        .custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK)
        .open(&path);
    let written = opened.and_then(|mut file| {
        // SAFETY: `geteuid` has no preconditions.
        if file.metadata()?.uid() != unsafe { libc::geteuid() } {
            return Err(std::io::ErrorKind::PermissionDenied.into());
        }
        file.write_all(lines.as_bytes())
    });
    if let Err(error) = written {
        crate::error::log(format_args!("objrun: cannot write {path}: {error}"));
    }
}
