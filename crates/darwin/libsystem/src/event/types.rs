//! Darwin's event structure and constants.

use crate::prelude::*;

darwin! { u16:
    EV_ADD = 1, EV_DELETE = 2, EV_ENABLE = 4, EV_DISABLE = 8, EV_ONESHOT = 0x10, EV_CLEAR = 0x20,
    EV_RECEIPT = 0x40, EV_DISPATCH = 0x80, EV_ERROR = 0x4000, EV_EOF = 0x8000,
}
darwin! { i16:
    EVFILT_READ = -1, EVFILT_WRITE = -2, EVFILT_VNODE = -4, EVFILT_PROC = -5, EVFILT_SIGNAL = -6,
    EVFILT_TIMER = -7, EVFILT_MACHPORT = -8, EVFILT_USER = -10,
}

#[repr(C, packed(4))]
#[derive(Clone, Copy)]
pub struct Event {
    pub ident: usize,
    pub filter: i16,
    pub flags: u16,
    pub fflags: u32,
    pub data: isize,
    pub udata: usize,
}
layout! { Event = "struct kevent", 32, filter @ 8, flags @ 10, fflags @ 12, data @ 16, udata @ 24 }

impl Event {
    pub fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}
