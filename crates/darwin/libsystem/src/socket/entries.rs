//! The older lookups of `<netdb.h>`. As on Darwin, each thread has its own results.

use std::sync::atomic::AtomicI32;

use libc::{hostent, protoent, servent};

use super::address::host_family;
use crate::fork_lock::{POSITIONS, moving_position};
use crate::kept::key;
use crate::look_up;
use crate::prelude::*;

darwin! { c_int: NETDB_INTERNAL = -1 }

/// `struct netent`, which is the same on both systems.
type Network = [usize; 3];

/// `h_errno`, which on Darwin is one variable for all threads.
static HOST_ERROR: AtomicI32 = AtomicI32::new(0);

/// Runs a lookup that says why it failed in its last argument, which becomes `h_errno`.
fn resolving<T>(look_up: impl FnOnce(Ptr<c_int>) -> Result<Ptr<T>>) -> Ptr<T> {
    let mut cause = NETDB_INTERNAL;
    let entry: Ptr<T> = status(|| look_up(Ptr::from(&mut cause)));
    if entry.is_null() {
        HOST_ERROR.store(cause, Relaxed);
    }
    entry
}

fn in_family(mut entry: Ptr<hostent>, family: c_int) -> Ptr<hostent> {
    if let Ok(entry) = entry.object() {
        entry.h_addrtype = family;
    }
    entry
}

extern "C" fn gethostbyname2(name: Text, family: c_int) -> Ptr<hostent> {
    let entry = resolving(|cause| {
        let (name, family) = (joined(&[name.bytes()]), host_family(family)?);
        look_up!(gethostbyname2_r(&*name, family; cause) -> hostent)
    });
    in_family(entry, family)
}

extern "C" fn gethostbyname(name: Text) -> Ptr<hostent> {
    gethostbyname2(name, libc::AF_INET)
}

extern "C" fn gethostbyaddr(address: Ptr<u8>, length: u32, family: c_int) -> Ptr<hostent> {
    let entry = resolving(|cause| {
        let (address, family) = (
            address.slice(length as usize).to_vec(),
            host_family(family)?,
        );
        look_up!(gethostbyaddr_r(&address[..], address.len(), family; cause) -> hostent)
    });
    in_family(entry, family)
}

extern "C" fn herror(label: Text) {
    crate::err::report_labelled(label, host!(hstrerror(HOST_ERROR.load(Relaxed)) -> Text));
}

extern "C" fn getnetbyname(name: Text) -> Ptr<Network> {
    let name = joined(&[name.bytes()]);
    resolving(|cause| look_up!(getnetbyname_r(&*name; cause) -> Network))
}

extern "C" fn getnetbyaddr(number: u32, family: c_int) -> Ptr<Network> {
    resolving(|cause| look_up!(getnetbyaddr_r(number, family; cause) -> Network))
}

extern "C" fn getnetent() -> Ptr<Network> {
    resolving(|cause| POSITIONS.with(|| look_up!(getnetent_r(; cause) -> Network)))
}

extern "C" fn getservbyname(name: Text, protocol: Text) -> Ptr<servent> {
    let (name, protocol) = (joined(&[name.bytes()]), key(protocol));
    status(|| look_up!(getservbyname_r(&*name, protocol.as_deref()) -> servent))
}

extern "C" fn getservbyport(port: c_int, protocol: Text) -> Ptr<servent> {
    let protocol = key(protocol);
    status(|| look_up!(getservbyport_r(port, protocol.as_deref()) -> servent))
}

extern "C" fn getservent() -> Ptr<servent> {
    status(|| POSITIONS.with(|| look_up!(getservent_r() -> servent)))
}

extern "C" fn getprotobyname(name: Text) -> Ptr<protoent> {
    let name = joined(&[name.bytes()]);
    status(|| look_up!(getprotobyname_r(&*name) -> protoent))
}

extern "C" fn getprotobynumber(number: c_int) -> Ptr<protoent> {
    status(|| look_up!(getprotobynumber_r(number) -> protoent))
}

extern "C" fn getprotoent() -> Ptr<protoent> {
    status(|| POSITIONS.with(|| look_up!(getprotoent_r() -> protoent)))
}

moving_position!(
    sethostent,
    endhostent,
    setservent,
    endservent,
    setprotoent,
    endprotoent,
    setnetent,
    endnetent
);

exports! {
    host(c"libc.so.6"): [hstrerror],
    own: [
        sethostent, endhostent, setservent, endservent, setprotoent, endprotoent, setnetent, endnetent,
        gethostbyname, gethostbyname2, gethostbyaddr, herror, getnetbyname, getnetbyaddr, getnetent,
        getservbyname, getservbyport, getservent, getprotobyname, getprotobynumber, getprotoent,
    ],
    named: ["h_errno" => HOST_ERROR.as_ptr()],
}
