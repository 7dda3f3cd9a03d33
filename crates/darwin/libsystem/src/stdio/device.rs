//! What lies behind a stream: a descriptor, or the program's own functions.

use crate::prelude::*;

pub type Cookie = Ptr<()>;
pub type Transfer = extern "C-unwind" fn(Cookie, Ptr<u8>, c_int) -> c_int;
pub type Seek = extern "C-unwind" fn(Cookie, i64, c_int) -> i64;
pub type Close = extern "C-unwind" fn(Cookie) -> c_int;

/// What a stream reads and writes. The functions report errors in the program's `errno`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Device {
    pub cookie: Cookie,
    pub close: Option<Close>,
    pub read: Option<Transfer>,
    pub seek: Option<Seek>,
    pub write: Option<Transfer>,
}

impl Device {
    pub const NONE: Self = Self {
        cookie: Ptr::NULL,
        close: None,
        read: None,
        seek: None,
        write: None,
    };

    pub const fn descriptor(fd: c_int) -> Self {
        fn fd_of(cookie: Cookie) -> c_int {
            cookie.as_ptr().addr() as c_int
        }
        extern "C-unwind" fn close(cookie: Cookie) -> c_int {
            crate::unistd::close(fd_of(cookie))
        }
        extern "C-unwind" fn read(cookie: Cookie, into: Ptr<u8>, count: c_int) -> c_int {
            crate::unistd::read(fd_of(cookie), into, count as usize) as c_int
        }
        extern "C-unwind" fn seek(cookie: Cookie, offset: i64, whence: c_int) -> i64 {
            status(|| sys!(SYS_lseek, fd_of(cookie), offset, whence))
        }
        extern "C-unwind" fn write(cookie: Cookie, from: Ptr<u8>, count: c_int) -> c_int {
            crate::unistd::write(fd_of(cookie), from, count as usize) as c_int
        }
        // SAFETY: only the functions above see the cookie, and they take it as a number.
        let cookie = unsafe { Ptr::from_word(fd as u64) };
        Self {
            cookie,
            close: Some(close),
            read: Some(read),
            seek: Some(seek),
            write: Some(write),
        }
    }
}
