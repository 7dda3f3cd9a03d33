//! Sending and receiving, with control messages.

use super::address::Address;
use super::options::SOL_SOCKET;
use super::status;
use crate::descriptor;
use crate::prelude::*;
use crate::signal::internal::completing;

darwin! { c_int: MSG_CTRUNC = 0x20 }

const MESSAGE_FLAGS: Flags = Flags(rows! {
    MSG_OOB = 1, MSG_PEEK = 2, MSG_DONTROUTE = 4, MSG_EOR = 8, MSG_TRUNC = 0x10, MSG_CTRUNC = 0x20,
    MSG_WAITALL = 0x40, MSG_DONTWAIT = 0x80, MSG_NOSIGNAL = 0x80000,
});

/// The types of control message at each level, which is Darwin's and then the host's.
const CONTROLS: [(c_int, c_int, Values); 3] = [
    (
        SOL_SOCKET,
        libc::SOL_SOCKET,
        Values(rows! { SCM_RIGHTS = 1, SCM_TIMESTAMP = 2 }),
    ),
    (
        libc::IPPROTO_IP,
        libc::IPPROTO_IP,
        Values(rows! {
            IP_RECVTTL = 24 => libc::IP_TTL, IP_PKTINFO = 26, IP_RECVTOS = 27 => libc::IP_TOS, IP_TOS = 3,
        }),
    ),
    (
        libc::IPPROTO_IPV6,
        libc::IPPROTO_IPV6,
        Values(rows! { IPV6_TCLASS = 36, IPV6_PKTINFO = 46, IPV6_HOPLIMIT = 47 }),
    ),
];

#[repr(C)]
#[derive(Clone, Copy)]
struct Message {
    msg_name: Ptr<u8>,
    msg_namelen: u32,
    msg_iov: Ptr<libc::iovec>,
    msg_iovlen: c_int,
    msg_control: Ptr<u8>,
    msg_controllen: u32,
    msg_flags: c_int,
}
layout! { Message = "struct msghdr", 48, msg_iov @ 16, msg_control @ 32, msg_controllen @ 40, msg_flags @ 44 }

/// A control message. Its header is a length, a level and a type, where the length and the
/// alignment are `WORD` bytes: 4 on Darwin and 8 on the host.
struct Control<'a> {
    level: c_int,
    kind: c_int,
    data: &'a [u8],
}

const DARWIN: usize = 4;
const HOST: usize = 8;

impl<'a> Control<'a> {
    /// Takes the first message off `bytes`.
    fn parse<const WORD: usize>(bytes: &mut &'a [u8]) -> Option<Self> {
        let number = |start: usize| Some(c_int::from_ne_bytes(*bytes.get(start..)?.first_chunk()?));
        let length = usize::try_from(number(0)?).ok()?;
        let control = Self {
            level: number(WORD)?,
            kind: number(WORD + 4)?,
            data: bytes.get(WORD + 8..length)?,
        };
        *bytes = bytes
            .get(length.next_multiple_of(WORD)..)
            .unwrap_or_default();
        Some(control)
    }

    fn append_to<const WORD: usize>(&self, bytes: &mut Vec<u8>) {
        bytes.extend(&(WORD + 8 + self.data.len()).to_le_bytes()[..WORD]);
        bytes.extend(
            [self.level, self.kind]
                .iter()
                .flat_map(|number| number.to_ne_bytes()),
        );
        bytes.extend(self.data);
        bytes.resize(bytes.len().next_multiple_of(WORD), 0);
    }
}

fn controls_to_host(mut darwin: &[u8]) -> Result<Vec<u8>> {
    let mut host = Vec::new();
    while !darwin.is_empty() {
        let control = Control::parse::<DARWIN>(&mut darwin).ok_or(INVALID)?;
        let (_, level, kinds) = CONTROLS
            .iter()
            .find(|row| row.0 == control.level)
            .ok_or(INVALID)?;
        Control {
            level: *level,
            kind: kinds.to_host(control.kind).ok_or(INVALID)?,
            ..control
        }
        .append_to::<HOST>(&mut host);
    }
    Ok(host)
}

/// As much as fits in `room`, and whether that is all. Descriptors that do not fit are closed.
fn controls_to_darwin(mut host: &[u8], room: usize) -> (Vec<u8>, bool) {
    let (mut darwin, mut is_whole) = (Vec::new(), true);
    while let Some(mut control) = Control::parse::<HOST>(&mut host) {
        let Some((level, _, kinds)) = CONTROLS.iter().find(|row| row.1 == control.level) else {
            continue;
        };
        let Some(kind) = kinds.to_darwin(control.kind) else {
            continue;
        };
        if (control.level, control.kind) == (libc::IPPROTO_IP, libc::IP_TTL) {
            control.data = control.data.get(..1).unwrap_or_default();
        }
        let available = room
            .checked_sub(darwin.len() + DARWIN + 8)
            .map(|bytes| bytes / DARWIN * DARWIN);
        let (data, lost) = control
            .data
            .split_at(control.data.len().min(available.unwrap_or(0)));
        if (control.level, control.kind) == (libc::SOL_SOCKET, libc::SCM_RIGHTS) {
            lost.as_chunks()
                .0
                .iter()
                .for_each(|&fd| _ = sys!(SYS_close, c_int::from_ne_bytes(fd)));
        }
        is_whole &= lost.is_empty();
        if available.is_some() {
            Control {
                level: *level,
                kind,
                data,
            }
            .append_to::<DARWIN>(&mut darwin);
        }
    }
    (darwin, is_whole)
}

fn sending_flags(fd: c_int, flags: c_int) -> Result<c_int> {
    let quiet = if descriptor::is_quiet(fd) {
        libc::MSG_NOSIGNAL
    } else {
        0
    };
    Ok(MESSAGE_FLAGS.to_host(flags).ok_or(UNSUPPORTED)? | quiet)
}

/// On Darwin `MSG_TRUNC` is only a result. On the host it would discard a stream's data.
fn receiving_flags(flags: c_int) -> Result<c_int> {
    Ok(MESSAGE_FLAGS.to_host(flags).ok_or(UNSUPPORTED)? & !libc::MSG_TRUNC)
}

extern "C" fn sendto(
    fd: c_int,
    from: Ptr<u8>,
    count: usize,
    flags: c_int,
    address: Ptr<u8>,
    length: u32,
) -> isize {
    status(|| {
        let address = Address::optional(address, length)?;
        let length = address.as_ref().map_or(0, |address| address.length);
        let (flags, address) = (sending_flags(fd, flags)?, address.as_ref());
        completing(count, |done| {
            let (from, count) = (from.at(done), count - done);
            descriptor::sending(fd, || {
                sys!(SYS_sendto, fd, from, count, flags, address, length)
            })
        })
    })
}

extern "C" fn send(fd: c_int, from: Ptr<u8>, count: usize, flags: c_int) -> isize {
    sendto(fd, from, count, flags, Ptr::NULL, 0)
}

extern "C" fn recvfrom(
    fd: c_int,
    into: Ptr<u8>,
    room: usize,
    flags: c_int,
    sender: Ptr<u8>,
    sender_room: Ptr<u32>,
) -> isize {
    status(|| {
        let mut address = Address::ROOM;
        let (flags, Address { bytes, length, .. }) = (receiving_flags(flags)?, &mut address);
        let count = receive(fd, into, room, flags, Ptr::array(bytes), Ptr::from(length))?;
        address.store(sender, sender_room);
        Ok(count)
    })
}

extern "C" fn recv(fd: c_int, into: Ptr<u8>, room: usize, flags: c_int) -> isize {
    status(|| {
        receive(
            fd,
            into,
            room,
            receiving_flags(flags)?,
            Ptr::NULL,
            Ptr::NULL,
        )
    })
}

/// The host's `recvfrom`.
fn receive(
    fd: c_int,
    into: Ptr<u8>,
    room: usize,
    flags: c_int,
    sender: Ptr<u8>,
    length: Ptr<u32>,
) -> Result<usize> {
    let receive = |done| {
        let (into, room) = (into.at(done), room - done);
        descriptor::reading(fd, || {
            sys!(SYS_recvfrom, fd, into, room, flags, sender, length)
        })
    };
    let is_stream =
        || crate::event::socket_error::socket_option(fd, libc::SO_TYPE) == Ok(libc::SOCK_STREAM);
    if flags == libc::MSG_WAITALL && is_stream() {
        completing(room, receive)
    } else {
        receive(0)
    }
}

fn host_message(
    message: &Message,
    address: Option<&mut Address>,
    controls: &mut [u8],
) -> libc::msghdr {
    let (msg_name, msg_namelen) = address.map_or((std::ptr::null_mut(), 0), |address| {
        (address.bytes.as_mut_ptr().cast(), address.length)
    });
    libc::msghdr {
        msg_name,
        msg_namelen,
        msg_iov: message.msg_iov.as_ptr(),
        msg_iovlen: message.msg_iovlen as usize,
        msg_control: controls.as_mut_ptr().cast(),
        msg_controllen: controls.len(),
        msg_flags: 0,
    }
}

extern "C" fn sendmsg(fd: c_int, message: Ptr<Message>, flags: c_int) -> isize {
    status(|| {
        let message = message.read()?;
        let mut address = Address::optional(message.msg_name, message.msg_namelen)?;
        let mut controls =
            controls_to_host(message.msg_control.slice(message.msg_controllen as usize))?;
        let host = host_message(&message, address.as_mut(), &mut controls);
        let flags = sending_flags(fd, flags)?;
        descriptor::sending(fd, || sys!(SYS_sendmsg, fd, &host, flags))
    })
}

extern "C" fn recvmsg(fd: c_int, mut message: Ptr<Message>, flags: c_int) -> isize {
    status(|| {
        let message = message.object()?;
        let room = if message.msg_control.is_null() {
            0
        } else {
            message.msg_controllen as usize
        };
        let (mut address, mut controls) = (Address::ROOM, vec![0; room * HOST / DARWIN]);
        let mut host = host_message(message, Some(&mut address), &mut controls);
        let flags = receiving_flags(flags)?;
        let count = descriptor::reading(fd, || sys!(SYS_recvmsg, fd, &mut host, flags))?;
        address.length = host.msg_namelen;
        address.store(message.msg_name, Ptr::from(&mut message.msg_namelen));
        let (controls, is_whole) = controls_to_darwin(&controls[..host.msg_controllen], room);
        message.msg_control.copy_from(&controls);
        message.msg_controllen = controls.len() as u32;
        message.msg_flags =
            MESSAGE_FLAGS.to_darwin(host.msg_flags) | if is_whole { 0 } else { MSG_CTRUNC };
        Ok(count)
    })
}

exports! {
    named: [
        "send" => cancellable!(send), "send$NOCANCEL" => send,
        "sendto" => cancellable!(sendto), "sendto$NOCANCEL" => sendto,
        "sendmsg" => cancellable!(sendmsg), "sendmsg$NOCANCEL" => sendmsg,
        "recv" => cancellable!(recv), "recv$NOCANCEL" => recv,
        "recvfrom" => cancellable!(recvfrom), "recvfrom$NOCANCEL" => recvfrom,
        "recvmsg" => cancellable!(recvmsg), "recvmsg$NOCANCEL" => recvmsg,
    ],
}
