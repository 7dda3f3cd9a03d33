//! Two streams over one socket, which lasts until both are closed.

use std::ffi::c_int;
use std::io;
use std::net::TcpStream;
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd, RawFd};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use rustix::event::{PollFd, PollFlags, poll};

use super::{Channel, Setting, streams_over};
use crate::prelude::*;

pub const CLOSES_KEY: &str = "kCFStreamPropertyShouldCloseNativeSocket";
const HANDLE_KEY: &str = "kCFStreamPropertySocketNativeHandle";

/// A descriptor, or the number of an error.
type Connection = std::result::Result<RawFd, c_int>;

struct Socket {
    /// Unless the program made it, the first stream to be opened does.
    connection: OnceLock<Connection>,
    host: String,
    port: Option<u16>,
    closes: AtomicBool,
}

impl Socket {
    fn descriptor(&self) -> Option<RawFd> {
        self.connection.get()?.ok()
    }

    fn connect(&self) -> Connection {
        *self.connection.get_or_init(|| {
            TcpStream::connect((&*self.host, self.port.ok_or(libc::EINVAL)?))
                .map(IntoRawFd::into_raw_fd)
                .map_err(|error| error.raw_os_error().unwrap_or(libc::EHOSTUNREACH))
        })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let Some(descriptor) = self.descriptor().filter(|_| self.closes.load(Relaxed)) {
            // SAFETY: it was made here, or the program has given it up.
            unsafe { libc::close(descriptor) };
        }
    }
}

/// It lets go of the socket when it is closed.
struct End(Option<Arc<Socket>>);

impl End {
    fn pair(socket: Socket) -> [Self; 2] {
        let socket = Arc::new(socket);
        [Self(Some(socket.clone())), Self(Some(socket))]
    }

    /// Waits only until some bytes can pass, whether or not the socket is one that blocks.
    fn transfer(
        &self,
        ready: PollFlags,
        mut call: impl FnMut(RawFd) -> isize,
    ) -> io::Result<usize> {
        let descriptor = self.descriptor().ok_or(rustix::io::Errno::BADF)?;
        loop {
            match usize::try_from(call(descriptor.as_raw_fd()))
                .map_err(|_| io::Error::last_os_error())
            {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    poll(&mut [PollFd::new(&descriptor, ready)], None)?
                }
                outcome => return outcome,
            };
        }
    }
}

impl Channel for End {
    fn open(&mut self) -> io::Result<()> {
        let connection = self
            .0
            .as_ref()
            .map_or(Err(libc::EBADF), |socket| socket.connect());
        connection.map(drop).map_err(io::Error::from_raw_os_error)
    }

    fn close(&mut self) {
        self.0 = None;
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the buffer has that much room.
        self.transfer(PollFlags::IN, |socket| unsafe {
            libc::recv(
                socket,
                buffer.as_mut_ptr().cast(),
                buffer.len(),
                libc::MSG_DONTWAIT,
            )
        })
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let flags = libc::MSG_DONTWAIT | libc::MSG_NOSIGNAL;
        // SAFETY: there are that many.
        self.transfer(PollFlags::OUT, |socket| unsafe {
            libc::send(socket, bytes.as_ptr().cast(), bytes.len(), flags)
        })
    }

    fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        // SAFETY: it is not negative, and stays open while a stream has it.
        Some(unsafe { BorrowedFd::borrow_raw(self.0.as_ref()?.descriptor()?) })
    }

    fn setting(&self, key: &str) -> Option<Setting> {
        let socket = self.0.as_ref()?;
        match key {
            CLOSES_KEY => Some(Setting::Closes(socket.closes.load(Relaxed))),
            HANDLE_KEY => Some(Setting::Bytes(socket.descriptor()?.to_ne_bytes().into())),
            _ => None,
        }
    }

    fn apply(&mut self, setting: Setting) -> bool {
        let (Setting::Closes(closes), Some(socket)) = (setting, &self.0) else {
            return false;
        };
        socket.closes.store(closes, Relaxed);
        true
    }
}

/// The socket stays the program's to close, unless it sets the property that says otherwise.
pub(crate) fn socket_pair(descriptor: RawFd) -> [impl Channel; 2] {
    let connection = match descriptor {
        0.. => Ok(descriptor),
        _ => Err(libc::EBADF),
    };
    End::pair(Socket {
        connection: connection.into(),
        host: String::new(),
        port: None,
        closes: false.into(),
    })
}

pub(crate) fn host_pair(host: &NSString, port: Option<u16>) -> [impl Channel + use<>; 2] {
    End::pair(Socket {
        connection: OnceLock::new(),
        host: host.text().into_owned(),
        port,
        closes: true.into(),
    })
}

#[methods]
impl NSStream {
    fn getStreamsToHostWithName_port_inputStream_outputStream(
        host: Option<&NSString>,
        port: isize,
        input: Out<Option<Retained<NSInputStream>>>,
        output: Out<Option<Retained<NSOutputStream>>>,
    ) {
        let streams = streams_over(host.map(|host| host_pair(host, port.try_into().ok())));
        input.set(streams.0);
        output.set(streams.1);
    }
}
