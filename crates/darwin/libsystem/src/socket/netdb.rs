//! `<netdb.h>` and `<arpa/inet.h>`: names and addresses, through the host's resolver.

use super::address::{Address, FAMILIES, host_family};
use crate::prelude::*;

darwin! { c_int: EAI_BADFLAGS = 3, EAI_FAIL = 4, EAI_FAMILY = 5, EAI_MEMORY = 6 }

const LOOKUP_FLAGS: Flags = Flags(rows! {
    AI_PASSIVE = 1, AI_CANONNAME = 2, AI_NUMERICHOST = 4, AI_ALL = 0x100,
    AI_V4MAPPED_CFG = 0x200 => libc::AI_V4MAPPED, AI_ADDRCONFIG = 0x400, AI_V4MAPPED = 0x800,
    AI_NUMERICSERV = 0x1000, AI_UNUSABLE = 0x10000000 => 0,
});

const NAME_FLAGS: Flags = Flags(rows! {
    NI_NOFQDN = 1, NI_NUMERICHOST = 2, NI_NAMEREQD = 4, NI_NUMERICSERV = 8, NI_DGRAM = 0x10,
    NI_WITHSCOPEID = 0x20 => 0, NI_NUMERICSCOPE = 0x100 => 0,
});

const FAILURES: Values = Values(rows! {
    EAI_ADDRFAMILY = 1 => -9, EAI_AGAIN = 2, EAI_BADFLAGS = 3, EAI_FAIL = 4, EAI_FAMILY = 5,
    EAI_MEMORY = 6, EAI_NONAME = 8, EAI_NONAME = 8 => libc::EAI_NODATA, EAI_SERVICE = 9,
    EAI_SOCKTYPE = 10, EAI_SYSTEM = 11, EAI_OVERFLOW = 14,
});

/// The message of each failure, by Darwin's number.
const MESSAGES: &str = "\
    Unknown error\0Address family for nodename not supported\0Temporary failure in name resolution\0\
    Invalid value for ai_flags\0Non-recoverable failure in name resolution\0ai_family not supported\0\
    Memory allocation failure\0No address associated with nodename\0\
    nodename nor servname provided, or not known\0servname not supported for ai_socktype\0\
    ai_socktype not supported\0System error\0Bad hints\0ai_protocol not supported\0\
    argument buffer overflow\0";

static ANY_ADDRESS: u128 = 0;
static LOOPBACK_ADDRESS: u128 = 1u128.to_be();

#[repr(C)]
#[derive(Clone, Copy)]
struct Lookup {
    ai_flags: c_int,
    ai_family: c_int,
    ai_socktype: c_int,
    ai_protocol: c_int,
    ai_addrlen: u32,
    ai_canonname: Ptr<u8>,
    ai_addr: Ptr<u8>,
    ai_next: Ptr<Lookup>,
}
layout! { Lookup = "struct addrinfo", 48, ai_addrlen @ 16, ai_canonname @ 24, ai_addr @ 32, ai_next @ 40 }

zeroed!(Lookup, libc::addrinfo);

/// Runs a call of the host's resolver, and gives Darwin's number for its result.
fn resolved(call: impl FnOnce() -> c_int) -> c_int {
    let (result, cause) = errno::preserved(|| (call(), Errno::last()));
    if result == libc::EAI_SYSTEM {
        cause.fail::<c_int>();
    }
    match result {
        0 => 0,
        failure => FAILURES.to_darwin(failure).unwrap_or(EAI_FAIL),
    }
}

/// Puts a copy of the host's answer before `next`. Its three parts are each from `malloc`.
fn prepend(host: &libc::addrinfo, next: Ptr<Lookup>) -> Result<Ptr<Lookup>> {
    // SAFETY: glibc's answer has an address, and a name or null.
    let (address, name) = unsafe {
        (
            Ptr::new(host.ai_addr.cast()),
            Ptr::new(host.ai_canonname.cast()),
        )
    };
    let Some(address) = Address::copied(address) else {
        return Ok(next);
    };
    let ((bytes, length), name) = (address.to_darwin(), name.text());
    let node = Ptr::NULL.reallocate(1)?;
    node.set(Lookup {
        ai_flags: 0,
        ai_family: bytes[1].into(),
        ai_socktype: host.ai_socktype,
        ai_protocol: host.ai_protocol,
        ai_addrlen: length as u32,
        ai_canonname: if name.is_null() {
            Ptr::NULL
        } else {
            Ptr::duplicate(name.bytes())?
        },
        ai_addr: Ptr::duplicate(&bytes[..length])?,
        ai_next: next,
    });
    Ok(node)
}

extern "C" fn getaddrinfo(
    node: Text,
    service: Text,
    hints: Ptr<Lookup>,
    result: Ptr<Ptr<Lookup>>,
) -> c_int {
    let Lookup {
        ai_flags,
        ai_family,
        ai_socktype,
        ai_protocol,
        ..
    } = hints.get().unwrap_or_else(Lookup::zeroed);
    let Some(ai_flags) = LOOKUP_FLAGS.to_host(ai_flags) else {
        return EAI_BADFLAGS;
    };
    let Some(ai_family) = FAMILIES.to_host(ai_family) else {
        return EAI_FAMILY;
    };
    let hints = libc::addrinfo {
        ai_flags,
        ai_family,
        ai_socktype,
        ai_protocol,
        ..Zeroed::zeroed()
    };
    let mut first = Ptr::<libc::addrinfo>::NULL;
    let failed = resolved(|| host!(getaddrinfo(node, service, &hints, &mut first) -> c_int));
    if failed != 0 {
        return failed;
    }
    let answers: Vec<_> = std::iter::successors(first.get(), |answer| {
        // SAFETY: glibc's answers are a list that ends with null.
        unsafe { Ptr::new(answer.ai_next) }.get()
    })
    .collect();
    // Darwin offers raw sockets only to those who ask for them.
    let mut wanted = answers.iter().filter(|answer| {
        answer.ai_socktype != libc::SOCK_RAW || ai_socktype != 0 || ai_protocol != 0
    });
    let list = wanted.try_rfold(Ptr::NULL, |next, answer| {
        prepend(answer, next).inspect_err(|_| freeaddrinfo(next))
    });
    host!(freeaddrinfo(first));
    list.and_then(|list| result.write(list))
        .map_or(EAI_MEMORY, |()| 0)
}

extern "C" fn freeaddrinfo(mut list: Ptr<Lookup>) {
    while let Some(node) = list.get() {
        [node.ai_canonname, node.ai_addr, list.cast()]
            .into_iter()
            .for_each(Ptr::free);
        list = node.ai_next;
    }
}

extern "C" fn getnameinfo(
    address: Ptr<u8>,
    length: u32,
    node: Ptr<u8>,
    node_room: u32,
    service: Ptr<u8>,
    service_room: u32,
    flags: c_int,
) -> c_int {
    let Ok(address) = Address::from_darwin(address, length) else {
        return EAI_FAMILY;
    };
    let Some(flags) = NAME_FLAGS.to_host(flags) else {
        return EAI_BADFLAGS;
    };
    resolved(
        || host!(getnameinfo(&address, address.length, node, node_room, service, service_room, flags) -> c_int),
    )
}

extern "C" fn gai_strerror(failure: c_int) -> Text {
    crate::string::entry(MESSAGES, failure)
        .unwrap_or(c"Unknown error")
        .into()
}

extern "C" fn inet_pton(family: c_int, text: Text, address: Ptr<u8>) -> c_int {
    status(|| Ok(host!(inet_pton(host_family(family)?, text, address) -> c_int)))
}

extern "C" fn inet_ntop(family: c_int, address: Ptr<u8>, text: Ptr<u8>, room: u32) -> Text {
    status(|| check(host!(inet_ntop(host_family(family)?, address, text, room) -> Text)))
}

exports! {
    host(c"libc.so.6"): [
        inet_addr, inet_aton, inet_ntoa, inet_network, inet_makeaddr, inet_lnaof, inet_netof, htonl,
        htons, ntohl, ntohs,
    ],
    own: [
        getaddrinfo, freeaddrinfo, getnameinfo, gai_strerror, inet_pton, inet_ntop,
    ],
    named: [
        "in6addr_any" => &raw const ANY_ADDRESS,
        "in6addr_loopback" => &raw const LOOPBACK_ADDRESS,
    ],
}
