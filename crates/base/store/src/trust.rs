//! Decides whether another user could have put code in a folder.

use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::unistd::{Gid, Group, User, geteuid};

const GROUP_WRITE: u32 = 0o020;
const OTHER_WRITE: u32 = 0o002;
const NOBODY: u32 = 65534;
const STICKY: u32 = 0o1000;

/// Succeeds if `path` exists, and only this user and root can change or replace it.
pub fn check_trusted(path: &Path) -> io::Result<()> {
    check(path, false)
}

/// Succeeds if a private folder inside `path` would be trusted.
pub(crate) fn check_parent(path: &Path) -> io::Result<()> {
    check(path, true)
}

fn check(path: &Path, is_parent: bool) -> io::Result<()> {
    for (depth, step) in path.ancestors().enumerate() {
        let is_parent = is_parent || depth > 0;
        let metadata = fs::symlink_metadata(step)?;
        let owned = [0, geteuid().as_raw()].contains(&metadata.uid())
            || is_roots_in_sandbox(step, &metadata);
        // In a sticky folder such as /tmp, others can add names but cannot replace ours.
        let guarded = is_parent && metadata.mode() & STICKY != 0;
        if owned && metadata.is_symlink() {
            check(&step.canonicalize()?, is_parent)?;
        } else if !owned || !guarded && others_can_write(&metadata) {
            let reason = format!("another user can write to {}", step.display());
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, reason));
        }
    }
    Ok(())
}

/// A user namespace shows the owners that it does not map as nobody. That could hide anyone, so
/// it is taken to be root only for `/` and the folders directly in it.
fn is_roots_in_sandbox(path: &Path, metadata: &Metadata) -> bool {
    let maps_everyone = |map: String| map.contains(&u32::MAX.to_string());
    metadata.uid() == NOBODY
        && path.components().count() <= 2
        && !fs::read_to_string("/proc/self/uid_map").map_or(true, maps_everyone)
}

fn others_can_write(metadata: &Metadata) -> bool {
    metadata.mode() & OTHER_WRITE != 0
        || metadata.mode() & GROUP_WRITE != 0 && !is_own_group(Gid::from_raw(metadata.gid()))
}

/// Many systems give each user a group of their own, and then use a umask of 002.
fn is_own_group(id: Gid) -> bool {
    let (Ok(Some(user)), Ok(Some(group))) = (User::from_uid(geteuid()), Group::from_gid(id)) else {
        return false;
    };
    user.gid == id && group.name == user.name && group.mem.iter().all(|name| *name == user.name)
}
