//! `<pwd.h>` and `<grp.h>`. A group's entry is the same on both systems.
//!
//! As on Darwin, each thread has its own results.

use libc::{group, passwd};

use crate::fork_lock::{POSITIONS, moving_position};
use crate::kept::permanent;
use crate::look_up;
use crate::prelude::*;

#[repr(C)]
#[derive(Clone, Copy)]
struct User {
    pw_name: *mut libc::c_char,
    pw_passwd: *mut libc::c_char,
    pw_uid: u32,
    pw_gid: u32,
    pw_change: i64,
    pw_class: Text,
    pw_gecos: *mut libc::c_char,
    pw_dir: *mut libc::c_char,
    pw_shell: *mut libc::c_char,
    pw_expire: i64,
}
layout! { User = "struct passwd", 72, pw_uid @ 16, pw_class @ 32, pw_dir @ 48, pw_shell @ 56 }

zeroed!(passwd);

impl From<passwd> for User {
    fn from(host: passwd) -> Self {
        let passwd {
            pw_name,
            pw_passwd,
            pw_uid,
            pw_gid,
            pw_gecos,
            pw_dir,
            pw_shell,
        } = host;
        Self {
            pw_name,
            pw_passwd,
            pw_uid,
            pw_gid,
            pw_change: 0,
            pw_class: c"".into(),
            pw_gecos,
            pw_dir,
            pw_shell,
            pw_expire: 0,
        }
    }
}

/// Looks a user up, and keeps Darwin's form of the entry for this thread and call site.
macro_rules! user {
    ($function:ident($($key:expr)?)) => {
        status(|| {
            let found = look_up!($function($($key)?) -> passwd)?.get();
            Ok(found.map_or(Ptr::NULL, |user| per_thread!(User, user.into())))
        })
    };
}

extern "C" fn getpwnam(name: Text) -> Ptr<User> {
    // The name may lie in the last result.
    let name = joined(&[name.bytes()]);
    user!(getpwnam_r(&*name))
}

extern "C" fn getpwuid(id: u32) -> Ptr<User> {
    user!(getpwuid_r(id))
}

extern "C" fn getpwent() -> Ptr<User> {
    POSITIONS.with(|| user!(getpwent_r()))
}

extern "C" fn getgrnam(name: Text) -> Ptr<group> {
    let name = joined(&[name.bytes()]);
    status(|| look_up!(getgrnam_r(&*name) -> group))
}

extern "C" fn getgrgid(id: u32) -> Ptr<group> {
    status(|| look_up!(getgrgid_r(id) -> group))
}

extern "C" fn getgrent() -> Ptr<group> {
    status(|| POSITIONS.with(|| look_up!(getgrent_r() -> group)))
}

/// Darwin's number for the result of an `_r` lookup. An entry that is absent is no error.
fn outcome(look_up: impl FnOnce() -> c_int) -> c_int {
    match errno::preserved(look_up) {
        libc::ENOENT => 0,
        error => errno::to_darwin(error),
    }
}

extern "C" fn getgrnam_r(
    name: Text,
    entry: usize,
    buffer: usize,
    room: usize,
    result: usize,
) -> c_int {
    outcome(|| host!(getgrnam_r(name, entry, buffer, room, result) -> c_int))
}

extern "C" fn getgrgid_r(
    id: u32,
    entry: usize,
    buffer: usize,
    room: usize,
    result: usize,
) -> c_int {
    outcome(|| host!(getgrgid_r(id, entry, buffer, room, result) -> c_int))
}

fn fill_in(
    user: Ptr<User>,
    result: Ptr<Ptr<User>>,
    look_up: impl FnOnce(&mut passwd, &mut Ptr<passwd>) -> c_int,
) -> c_int {
    let (mut host, mut found) = (passwd::zeroed(), Ptr::NULL);
    let error = outcome(|| look_up(&mut host, &mut found));
    found.get().inspect(|&host| user.set(host.into()));
    result.set(if found.is_null() { Ptr::NULL } else { user });
    error
}

extern "C" fn getpwnam_r(
    name: Text,
    user: Ptr<User>,
    buffer: Ptr<u8>,
    room: usize,
    result: Ptr<Ptr<User>>,
) -> c_int {
    fill_in(
        user,
        result,
        |host, found| host!(getpwnam_r(name, host, buffer, room, found) -> c_int),
    )
}

extern "C" fn getpwuid_r(
    id: u32,
    user: Ptr<User>,
    buffer: Ptr<u8>,
    room: usize,
    result: Ptr<Ptr<User>>,
) -> c_int {
    fill_in(
        user,
        result,
        |host, found| host!(getpwuid_r(id, host, buffer, room, found) -> c_int),
    )
}

/// Darwin gives 0 on success, and on failure leaves in `count` how many groups it stored.
extern "C" fn getgrouplist(name: Text, base: u32, groups: Ptr<u32>, count: &mut c_int) -> c_int {
    let room = *count;
    let result = host!(getgrouplist(name, base, groups, &mut *count) -> c_int);
    *count = room.min(*count);
    result.min(0)
}

/// The name that starts a user's or group's entry. It stays valid, so a caller may hold several.
fn name_in<T>(entry: Result<Ptr<T>>) -> Option<&'static CStr> {
    Some(permanent(entry.ok()?.cast::<Text>().get()?.get()?))
}

fn user_name(id: u32) -> Option<&'static CStr> {
    name_in(look_up!(getpwuid_r(id) -> passwd))
}

fn name_or_number(name: Option<&'static CStr>, id: u32, only_names: c_int) -> Text {
    let number = || (only_names == 0).then(|| permanent(&joined(&[id.to_string().as_bytes()])));
    name.or_else(number).map_or(Text::NULL, Text::from)
}

extern "C" fn user_from_uid(id: u32, only_names: c_int) -> Text {
    name_or_number(user_name(id), id, only_names)
}

extern "C" fn group_from_gid(id: u32, only_names: c_int) -> Text {
    name_or_number(name_in(look_up!(getgrgid_r(id) -> group)), id, only_names)
}

/// Every session on a Mac has a login name. One that has none here goes by its real user's.
fn login_name() -> Result<&'static CStr> {
    let mut name = [0u8; 256];
    let room = name.len();
    let error = errno::preserved(|| host!(getlogin_r(&mut name, room) -> c_int));
    match CStr::from_bytes_until_nul(&name) {
        Ok(name) if error == 0 => Ok(permanent(name)),
        _ => user_name(sys!(SYS_getuid)? as u32).ok_or(Errno(libc::ENOENT)),
    }
}

extern "C" fn getlogin() -> Text {
    status(|| login_name().map(Text::from))
}

extern "C" fn getlogin_r(into: Ptr<u8>, room: usize) -> c_int {
    errno::number(|| {
        let name = login_name()?.to_bytes();
        require(name.len() < room, libc::ERANGE).map(|()| into.copy_text(name, room))
    })
}

/// On Darwin the effective group is always the first of the list.
extern "C" fn getgroups(room: c_int, into: Ptr<u32>) -> c_int {
    status(|| {
        let (effective, mut groups) = (
            sys!(SYS_getegid)? as u32,
            vec![0u32; sys!(SYS_getgroups, 0, 0)?],
        );
        let count = groups.len();
        sys!(SYS_getgroups, count, &mut groups[..])?;
        groups.retain(|&group| group != effective);
        groups.insert(0, effective);
        if room != 0 {
            require(room >= groups.len() as c_int, libc::EINVAL)?;
            into.copy_from(&groups);
        }
        Ok(groups.len())
    })
}

moving_position!(setpwent, endpwent, setgrent, endgrent);

extern "C" fn setpassent(_stays_open: c_int) -> c_int {
    setpwent(0);
    1
}

extern "C" fn setgroupent(_stays_open: c_int) -> c_int {
    setgrent(0);
    1
}

exports! {
    own: [
        getpwnam, getpwuid, getpwent, getpwnam_r, getpwuid_r, getgrnam, getgrgid, getgrent, getgrnam_r,
        getgrgid_r, getgrouplist, user_from_uid, group_from_gid, getlogin, getlogin_r, getgroups,
        setpassent, setgroupent, setpwent, endpwent, setgrent, endgrent,
    ],
    named: ["getgroups$DARWIN_EXTSN" => getgroups],
}
