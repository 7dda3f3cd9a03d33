//! `<pwd.h>` and `<grp.h>`. A group's entry is the same on both systems.

use libc::passwd;

use crate::prelude::*;

#[repr(C)]
#[derive(Clone, Copy)]
struct User {
    pw_name: *mut i8,
    pw_passwd: *mut i8,
    pw_uid: u32,
    pw_gid: u32,
    pw_change: i64,
    pw_class: Text,
    pw_gecos: *mut i8,
    pw_dir: *mut i8,
    pw_shell: *mut i8,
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

fn kept(found: Ptr<passwd>) -> Ptr<User> {
    found
        .get()
        .map_or(Ptr::NULL, |user| per_thread!(User, user.into()))
}

extern "C" fn getpwnam(name: Text) -> Ptr<User> {
    kept(host!(getpwnam(name) -> Ptr<_>))
}

extern "C" fn getpwuid(id: u32) -> Ptr<User> {
    kept(host!(getpwuid(id) -> Ptr<_>))
}

extern "C" fn getpwent() -> Ptr<User> {
    kept(host!(getpwent() -> Ptr<_>))
}

fn fill_in(
    user: Ptr<User>,
    result: Ptr<Ptr<User>>,
    look_up: impl FnOnce(&mut passwd, &mut Ptr<passwd>) -> c_int,
) -> c_int {
    let (mut host, mut found) = (passwd::zeroed(), Ptr::NULL);
    let error = look_up(&mut host, &mut found);
    found.get().inspect(|&host| user.set(host.into()));
    result.set(if found.is_null() { Ptr::NULL } else { user });
    errno::to_darwin(error)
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

/// The name that starts a user's or group's entry, or else the number, unless `only_names`.
fn name_or_number(entry: Ptr<Text>, id: u32, only_names: c_int) -> Text {
    let number = || {
        per_thread!([u8; 12], fixed_text(id.to_string().as_bytes()))
            .cast()
            .text()
    };
    entry.get().unwrap_or_else(|| {
        if only_names == 0 {
            number()
        } else {
            Text::NULL
        }
    })
}

extern "C" fn user_from_uid(id: u32, only_names: c_int) -> Text {
    name_or_number(host!(getpwuid(id) -> Ptr<_>), id, only_names)
}

extern "C" fn group_from_gid(id: u32, only_names: c_int) -> Text {
    name_or_number(host!(getgrgid(id) -> Ptr<_>), id, only_names)
}

extern "C" fn setpassent(_stays_open: c_int) -> c_int {
    host!(setpwent());
    1
}

extern "C" fn setgroupent(_stays_open: c_int) -> c_int {
    host!(setgrent());
    1
}

exports! {
    host(c"libc.so.6"): [
        setpwent, endpwent, getgrnam, getgrgid, getgrnam_r, getgrgid_r, getgrent, setgrent, endgrent,
    ],
    own: [
        getpwnam, getpwuid, getpwent, getpwnam_r, getpwuid_r, getgrouplist, user_from_uid,
        group_from_gid, setpassent, setgroupent,
    ],
}
