//! Socket options.

use crate::descriptor;
use crate::event::socket_error::socket_option as get;
use crate::prelude::*;
use crate::time::Microtime;

darwin! { c_int:
    SOL_SOCKET = 0xffff, SOL_LOCAL = 0, SO_NREAD = 0x1020, SO_NOSIGPIPE = 0x1022, SO_NWRITE = 0x1024,
    LOCAL_PEERCRED = 1, LOCAL_PEERPID = 2, LOCAL_PEEREPID = 3,
}

const SOCKET_OPTIONS: Values = Values(rows! {
    SO_DEBUG = 1, SO_ACCEPTCONN = 2, SO_REUSEADDR = 4, SO_KEEPALIVE = 8, SO_DONTROUTE = 0x10,
    SO_BROADCAST = 0x20, SO_LINGER = 0x80, SO_OOBINLINE = 0x100, SO_REUSEPORT = 0x200,
    SO_TIMESTAMP = 0x400, SO_SNDBUF = 0x1001, SO_RCVBUF = 0x1002, SO_SNDLOWAT = 0x1003,
    SO_RCVLOWAT = 0x1004, SO_SNDTIMEO = 0x1005, SO_RCVTIMEO = 0x1006, SO_ERROR = 0x1007,
    SO_TYPE = 0x1008, SO_LINGER_SEC = 0x1080 => libc::SO_LINGER, SO_BINDTODEVICE = 0x1134,
});

const IP_OPTIONS: Values = Values(rows! {
    IP_OPTIONS = 1, IP_HDRINCL = 2, IP_TOS = 3, IP_TTL = 4, IP_MULTICAST_IF = 9,
    IP_MULTICAST_TTL = 10, IP_MULTICAST_LOOP = 11, IP_ADD_MEMBERSHIP = 12, IP_DROP_MEMBERSHIP = 13,
    IP_RECVTTL = 24, IP_PKTINFO = 26, IP_RECVTOS = 27,
});

const IPV6_OPTIONS: Values = Values(rows! {
    IPV6_UNICAST_HOPS = 4, IPV6_MULTICAST_IF = 9, IPV6_MULTICAST_HOPS = 10, IPV6_MULTICAST_LOOP = 11,
    IPV6_JOIN_GROUP = 12 => libc::IPV6_ADD_MEMBERSHIP, IPV6_LEAVE_GROUP = 13 => libc::IPV6_DROP_MEMBERSHIP,
    IPV6_CHECKSUM = 26, IPV6_V6ONLY = 27, IPV6_RECVTCLASS = 35, IPV6_TCLASS = 36,
    IPV6_RECVHOPLIMIT = 37, IPV6_RECVPKTINFO = 61, IPV6_DONTFRAG = 62,
});

const TCP_OPTIONS: Values = Values(rows! {
    TCP_NODELAY = 1, TCP_MAXSEG = 2, TCP_NOPUSH = 4 => libc::TCP_CORK,
    TCP_KEEPALIVE = 0x10 => libc::TCP_KEEPIDLE, TCP_KEEPINTVL = 0x101, TCP_KEEPCNT = 0x102,
    TCP_FASTOPEN = 0x105, TCP_NOTSENT_LOWAT = 0x201,
});

#[repr(C)]
#[derive(Clone, Copy)]
struct Credentials {
    cr_version: c_uint,
    cr_uid: u32,
    cr_ngroups: u32,
    cr_groups: [u32; 16],
}
layout! { Credentials = "struct xucred", 76, cr_uid @ 4, cr_ngroups @ 8, cr_groups @ 12 }

/// The host's level and name of an option.
fn host_option(level: c_int, name: c_int) -> Result<(c_int, c_int)> {
    let (level, names) = match level {
        SOL_SOCKET => (libc::SOL_SOCKET, SOCKET_OPTIONS),
        libc::IPPROTO_IP => (level, IP_OPTIONS),
        libc::IPPROTO_IPV6 => (level, IPV6_OPTIONS),
        libc::IPPROTO_TCP => (level, TCP_OPTIONS),
        _ => return Err(Errno(libc::ENOPROTOOPT)),
    };
    Ok((level, names.to_host(name).ok_or(Errno(libc::ENOPROTOOPT))?))
}

/// The peer's process, user and group.
fn peer(fd: c_int) -> Result<[u32; 3]> {
    let peer: [u32; 3] = get(fd, libc::SO_PEERCRED)?;
    require(peer[1] != u32::MAX, libc::ENOTCONN).map(|()| peer)
}

extern "C" fn setsockopt(
    fd: c_int,
    level: c_int,
    name: c_int,
    value: Ptr<u8>,
    length: u32,
) -> c_int {
    status(|| {
        if (level, name) == (SOL_SOCKET, SO_NOSIGPIPE) {
            require(length >= 4, libc::EINVAL).and(get::<c_int>(fd, libc::SO_TYPE))?;
            return descriptor::set_quiet(fd, value.cast::<c_int>().read()? != 0).map(|()| 0);
        }
        match host_option(level, name)? {
            (libc::SOL_SOCKET, name @ (libc::SO_SNDTIMEO | libc::SO_RCVTIMEO)) => {
                require(length as usize >= size_of::<Microtime>(), libc::EINVAL)?;
                let time = libc::timeval::from(value.cast::<Microtime>().read()?);
                sys!(
                    SYS_setsockopt,
                    fd,
                    libc::SOL_SOCKET,
                    name,
                    &time,
                    size_of_val(&time)
                )
            }
            (level, name) => sys!(SYS_setsockopt, fd, level, name, value, length),
        }
    })
}

extern "C" fn getsockopt(
    fd: c_int,
    level: c_int,
    name: c_int,
    into: Ptr<u8>,
    room: Ptr<u32>,
) -> c_int {
    fn store<T>(mut value: T, into: Ptr<u8>, room: Ptr<u32>) -> Result<()> {
        let length = size_of::<T>().min(room.read()? as usize);
        into.copy_from(Ptr::from(&mut value).cast().slice(length));
        room.write(length as u32)
    }
    let pending = |request: u64| {
        let mut count: c_int = 0;
        sys!(SYS_ioctl, fd, request, &mut count).map(|_| count)
    };
    status(|| match (level, name) {
        (SOL_SOCKET, SO_NOSIGPIPE) => store(
            get::<c_int>(fd, libc::SO_TYPE).map(|_| c_int::from(descriptor::is_quiet(fd)))?,
            into,
            room,
        ),
        (SOL_SOCKET, SO_NREAD) => store(pending(libc::FIONREAD)?, into, room),
        (SOL_SOCKET, SO_NWRITE) => store(pending(libc::TIOCOUTQ)?, into, room),
        // `SOL_LOCAL` has the number of `IPPROTO_IP`.
        (SOL_LOCAL, LOCAL_PEERCRED | LOCAL_PEERPID | LOCAL_PEEREPID)
            if get(fd, libc::SO_DOMAIN) == Ok(libc::AF_UNIX) =>
        {
            let ([process, cr_uid, group], mut cr_groups) = (peer(fd)?, [0; _]);
            cr_groups[0] = group;
            match name {
                LOCAL_PEERCRED => store(
                    Credentials {
                        cr_version: 0,
                        cr_uid,
                        cr_ngroups: 1,
                        cr_groups,
                    },
                    into,
                    room,
                ),
                _ => store(process, into, room),
            }
        }
        _ => match host_option(level, name)? {
            (libc::SOL_SOCKET, libc::SO_ERROR) => store(
                errno::to_darwin(crate::event::socket_error::take_error(fd)?),
                into,
                room,
            ),
            // The host doubles the size that it is given, for its own bookkeeping.
            (libc::SOL_SOCKET, name @ (libc::SO_SNDBUF | libc::SO_RCVBUF)) => {
                store(get::<c_int>(fd, name)? / 2, into, room)
            }
            (level, name) => sys!(SYS_getsockopt, fd, level, name, into, room).map(drop),
        },
    })
}

extern "C" fn getpeereid(fd: c_int, user: Ptr<u32>, group: Ptr<u32>) -> c_int {
    status(|| peer(fd).and_then(|peer| user.write(peer[1]).and(group.write(peer[2]))))
}

exports! {
    own: [setsockopt, getsockopt, getpeereid],
}
