//! `<utmpx.h>`: reading the host's record of who is logged in.

use crate::prelude::*;

const KINDS: Values<i16> = Values(rows! {
    RUN_LVL = 1, BOOT_TIME = 2, OLD_TIME = 3, NEW_TIME = 4, INIT_PROCESS = 5, LOGIN_PROCESS = 6,
    USER_PROCESS = 7, DEAD_PROCESS = 8, ACCOUNTING = 9,
});

#[repr(C)]
#[derive(Clone, Copy)]
struct Login {
    ut_user: [u8; 256],
    ut_id: [i8; 4],
    ut_line: [i8; 32],
    ut_pid: c_int,
    ut_type: i16,
    ut_tv: [i64; 2],
    ut_host: [i8; 256],
    ut_pad: [u32; 16],
}
layout! { Login = "struct utmpx", 640, ut_line @ 260, ut_pid @ 292, ut_tv @ 304, ut_host @ 320 }

extern "C" fn getutxent() -> Ptr<Login> {
    let Some(host) = host!(getutxent() -> Ptr<libc::utmpx>).get() else {
        return Ptr::NULL;
    };
    let login = Login {
        ut_user: fixed_text(&host.ut_user.map(i8::cast_unsigned)),
        ut_id: host.ut_id,
        ut_line: host.ut_line,
        ut_pid: host.ut_pid,
        ut_type: KINDS.to_darwin(host.ut_type).unwrap_or(0),
        ut_tv: [host.ut_tv.tv_sec.into(), host.ut_tv.tv_usec.into()],
        ut_host: host.ut_host,
        ut_pad: [0; _],
    };
    per_thread!(Login, login)
}

/// Unlike glibc's, this gives 1 on success.
extern "C" fn utmpxname(path: Text) -> c_int {
    (host!(utmpxname(path) -> c_int) == 0).into()
}

exports! {
    host(c"libc.so.6"): [setutxent, endutxent],
    own: [getutxent, utmpxname],
}
