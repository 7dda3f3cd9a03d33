//! `<sys/socket.h>`: making sockets and connecting them.

mod address;
pub mod entries;
pub mod interfaces;
pub mod message;
pub mod netdb;
pub mod options;

use address::{Address, host_family};

use crate::descriptor;
use crate::prelude::*;
use crate::threads::closing::{Ending, waiting_on};

/// The prelude's `status`, for a call on a socket.
fn status<T: errno::Returned, S: errno::Success<T>>(body: impl FnOnce() -> Result<S>) -> T {
    errno::status(|| {
        body().map_err(|error| {
            if error == UNSUPPORTED {
                errno::NOT_FOR_SOCKET
            } else {
                error
            }
        })
    })
}

/// The host takes flags in a socket's type, and Darwin does not.
fn host_type(kind: c_int) -> Result<c_int> {
    require(
        (libc::SOCK_STREAM..=libc::SOCK_SEQPACKET).contains(&kind),
        libc::EPROTONOSUPPORT,
    )
    .map(|()| kind)
}

extern "C" fn socket(family: c_int, kind: c_int, protocol: c_int) -> c_int {
    status(|| sys!(SYS_socket, host_family(family)?, host_type(kind)?, protocol))
}

extern "C" fn socketpair(
    family: c_int,
    kind: c_int,
    protocol: c_int,
    ends: Ptr<[c_int; 2]>,
) -> c_int {
    status(|| {
        sys!(
            SYS_socketpair,
            host_family(family)?,
            host_type(kind)?,
            protocol,
            ends
        )
    })
}

extern "C" fn bind(fd: c_int, address: Ptr<u8>, length: u32) -> c_int {
    status(|| {
        let address = Address::from_darwin(address, length)?;
        sys!(SYS_bind, fd, &address.bytes, address.length)
    })
}

extern "C" fn connect(fd: c_int, address: Ptr<u8>, length: u32) -> c_int {
    status(|| {
        let address = Address::from_darwin(address, length)?;
        crate::event::socket_error::take(fd).map_or(Ok(()), Err)?;
        let connect = || sys!(SYS_connect, fd, &address.bytes, address.length);
        waiting_on(fd, Ending::BAD_DESCRIPTOR, connect)
    })
}

/// `getsockname` or `getpeername`.
extern "C" fn get_address<const NUMBER: c_long>(fd: c_int, into: Ptr<u8>, room: Ptr<u32>) -> c_int {
    status(|| {
        let mut address = Address::ROOM;
        // SAFETY: both calls take a socket, a buffer and its length.
        unsafe {
            host::system_call(
                NUMBER,
                [
                    fd as usize,
                    &raw mut address.bytes as usize,
                    &raw mut address.length as usize,
                ],
            )
        }?;
        address.store(into, room);
        Ok(())
    })
}

extern "C" fn listen(fd: c_int, backlog: c_int) -> c_int {
    status(|| sys!(SYS_listen, fd, backlog))
}

/// On Darwin the new socket inherits the listener's `O_NONBLOCK` and `SO_NOSIGPIPE`.
extern "C" fn accept(listener: c_int, into: Ptr<u8>, room: Ptr<u32>) -> c_int {
    status(|| {
        let flags = sys!(SYS_fcntl, listener, libc::F_GETFL)? as c_int & libc::SOCK_NONBLOCK;
        let mut address = Address::ROOM;
        let Address { bytes, length, .. } = &mut address;
        let accept = || sys!(SYS_accept4, listener, &mut *bytes, &mut *length, flags);
        let fd = waiting_on(listener, Ending::error(libc::ECONNABORTED), accept)?;
        address.store(into, room);
        if descriptor::is_quiet(listener) {
            // This fails only if the program has already closed it.
            _ = descriptor::set_quiet(fd as c_int, true);
        }
        Ok(fd)
    })
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Wrapping {
    headers: Ptr<libc::iovec>,
    hdr_cnt: c_int,
    trailers: Ptr<libc::iovec>,
    trl_cnt: c_int,
}
layout! { Wrapping = "struct sf_hdtr", 32, hdr_cnt @ 8, trailers @ 16, trl_cnt @ 24 }

/// Sends all of `pieces`, or up to the first error, counting in `sent`.
fn send_pieces(socket: c_int, pieces: &[libc::iovec], sent: &mut usize) -> Result<()> {
    for piece in pieces {
        let mut done = 0;
        while done < piece.iov_len {
            // SAFETY: the piece is the C caller's.
            let rest = unsafe { Ptr::new(piece.iov_base.cast()) }.at(done);
            let count = descriptor::write(socket, rest, piece.iov_len - done)?;
            (done, *sent) = (done + count, *sent + count);
        }
    }
    Ok(())
}

/// `length` counts the headers too, and 0 means up to the end. It receives what was sent, even on failure.
extern "C" fn sendfile(
    file: c_int,
    socket: c_int,
    mut offset: i64,
    length: Ptr<usize>,
    wrapping: Ptr<Wrapping>,
    flags: c_int,
) -> c_int {
    let mut sent = 0;
    let result = status(|| {
        let limit = length.get().filter(|_| flags == 0).ok_or(INVALID)?;
        let limit = if limit == 0 { usize::MAX } else { limit };
        sys!(
            SYS_getsockopt,
            socket,
            libc::SOL_SOCKET,
            libc::SO_TYPE,
            &mut 0,
            &mut 4
        )?;
        let around = wrapping.get().unwrap_or(Wrapping {
            headers: Ptr::NULL,
            hdr_cnt: 0,
            trailers: Ptr::NULL,
            trl_cnt: 0,
        });
        send_pieces(
            socket,
            around.headers.slice(around.hdr_cnt.max(0) as usize),
            &mut sent,
        )?;
        while sent < limit {
            match descriptor::writing(socket, || {
                sys!(
                    SYS_sendfile,
                    socket,
                    file,
                    &mut offset,
                    (limit - sent).min(1 << 30)
                )
            })? {
                0 => break,
                count => sent += count,
            }
        }
        send_pieces(
            socket,
            around.trailers.slice(around.trl_cnt.max(0) as usize),
            &mut sent,
        )
    });
    length.set(sent);
    result
}

crate::forwarded! { c_int: sockatmark }

exports! {
    own: [socket, socketpair, bind, listen, sendfile, sockatmark],
    named: [
        "connect" => cancellable!(connect), "connect$NOCANCEL" => connect,
        "accept" => cancellable!(accept), "accept$NOCANCEL" => accept,
        "getsockname" => get_address::<{ libc::SYS_getsockname }>,
        "getpeername" => get_address::<{ libc::SYS_getpeername }>,
        "shutdown" => kernel!(SYS_shutdown),
    ],
}
