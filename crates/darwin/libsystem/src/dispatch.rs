//! What libdispatch needs to serve a Mach-O program: Darwin's numbers, its ports and its formats.

use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::sync::Arc;

use objrun_dispatch::{Dialect, Object};

use crate::apple::message::{self, Mailbox};
use crate::prelude::*;
use crate::stdio::format::to_vec;
use crate::{descriptor, fcntl, signal};

darwin! { c_int: AT_FDCWD = -2, O_NONBLOCK = 4, O_CREAT = 0x200 }

static DARWIN: Dialect = Dialect {
    error: errno::to_darwin,
    host_signal: |number| signal::to_host(number).ok(),
    open: |path, flags, mode| {
        fcntl::open_file(AT_FDCWD, path.into(), flags, mode as u16).map_err(to_io)
    },
    close: |fd| {
        let _closing = descriptor::closing(fd);
        sys!(SYS_close, fd).map(drop).map_err(to_io)
    },
    create_flag: O_CREAT,
    nonblocking_flag: O_NONBLOCK,
    port: |name| Some(Arc::new(Port(message::find(name)?))),
};

struct Port(Arc<Mailbox>);

impl AsRawFd for Port {
    fn as_raw_fd(&self) -> RawFd {
        self.0.descriptor()
    }
}

fn to_io(Errno(code): Errno) -> io::Error {
    io::Error::from_raw_os_error(code)
}

pub fn initialize() {
    objrun_dispatch::dialect::set(&DARWIN);
    objrun_dispatch::signals::set_observer(|number| {
        // A source for a signal that cannot be caught never fires.
        _ = signal::listen(number, objrun_dispatch::signals::delivered);
    });
}

extern "C" fn dispatch_debugv(object: &Object, format: Text, list: VaListParameter) {
    if let Ok(message) = to_vec(format.bytes(), list) {
        objrun_dispatch::debug(object, &message);
    }
}

variadic! { dispatch_debug(2) => dispatch_debugv }

exports! {
    own: [dispatch_debug, dispatch_debugv],
}
