//! `<util.h>`: a new pseudo-terminal, and a child that runs on one.

use crate::fd::Owned;
use crate::prelude::*;
use crate::termios::{Settings, TCSAFLUSH, tcsetattr};

extern "C" fn openpty(
    master: Ptr<c_int>,
    slave: Ptr<c_int>,
    name: Ptr<u8>,
    settings: Ptr<Settings>,
    size: Ptr<libc::winsize>,
) -> c_int {
    status(|| {
        check(host!(openpty(master, slave, name, 0, size) -> c_int))?;
        let ends = [Owned(master.read()?), Owned(slave.read()?)];
        if !settings.is_null() && tcsetattr(ends[1].0, TCSAFLUSH, settings) != 0 {
            return Err(Errno::of_program());
        }
        _ = ends.map(Owned::release);
        Ok(())
    })
}

extern "C" fn forkpty(
    master: Ptr<c_int>,
    name: Ptr<u8>,
    settings: Ptr<Settings>,
    size: Ptr<libc::winsize>,
) -> c_int {
    let (mut outer, mut inner) = (-1, -1);
    if openpty(
        Ptr::from(&mut outer),
        Ptr::from(&mut inner),
        name,
        settings,
        size,
    ) != 0
    {
        return -1;
    }
    let (outer, inner) = (Owned(outer), Owned(inner));
    match crate::process::fork() {
        0 => {
            drop(outer);
            host!(login_tty(inner.release()) -> c_int)
        }
        -1 => -1,
        child => {
            master.set(outer.release());
            child
        }
    }
}

exports! {
    own: [openpty, forkpty],
}
