//! `<ifaddrs.h>` and `<net/if.h>`.

use super::address::Address;
use crate::prelude::*;

darwin! { u8: AF_LINK = 18 }

/// `IFT_OTHER`, `IFT_ETHER` and `IFT_LOOP`.
const OTHER_TYPE: u8 = 1;
const ETHERNET_TYPE: u8 = 6;
const LOOPBACK_TYPE: u8 = 0x18;

const INTERFACE_FLAGS: Flags = Flags(rows! {
    IFF_UP = 1, IFF_BROADCAST = 2, IFF_DEBUG = 4, IFF_LOOPBACK = 8, IFF_POINTOPOINT = 0x10,
    IFF_RUNNING = 0x40, IFF_NOARP = 0x80, IFF_PROMISC = 0x100, IFF_ALLMULTI = 0x200,
    IFF_MULTICAST = 0x8000,
});

/// Both systems' `struct ifaddrs`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Interface {
    ifa_next: Ptr<Interface>,
    ifa_name: Text,
    ifa_flags: c_int,
    /// The address, the mask, and the broadcast or destination address.
    addresses: [Ptr<u8>; 3],
    ifa_data: Ptr<u8>,
}
layout! { Interface = "struct ifaddrs", 56, ifa_name @ 8, ifa_flags @ 16, ifa_data @ 48 }

/// One entry, with all that it points to.
#[repr(C)]
struct Node {
    interface: Interface,
    name: [u8; libc::IFNAMSIZ],
    addresses: [[u8; 128]; 3],
    /// A `struct if_data`, which programs expect with each link. Its counters are zero.
    data: [u8; 96],
}

zeroed!(Node);

/// A `sockaddr_dl`: the interface's index and type, and then its name and hardware address.
fn link_address(host: Ptr<u8>, name: &[u8]) -> Option<[u8; 128]> {
    host.cast::<u16>()
        .get()
        .filter(|&family| c_int::from(family) == libc::AF_PACKET)?;
    let link = host.cast::<libc::sockaddr_ll>().get()?;
    let (kind, hardware) = match link.sll_hatype {
        libc::ARPHRD_ETHER => (ETHERNET_TYPE, &link.sll_addr[..6]),
        libc::ARPHRD_LOOPBACK => (LOOPBACK_TYPE, &[][..]),
        _ => (OTHER_TYPE, &[][..]),
    };
    let ([low, high], length) = (
        (link.sll_ifindex as u16).to_ne_bytes(),
        (8 + name.len() + hardware.len()).max(20),
    );
    let header = [
        length as u8,
        AF_LINK,
        low,
        high,
        kind,
        name.len() as u8,
        hardware.len() as u8,
        0,
    ];
    Some(fixed_text(&[&header, name, hardware].concat()))
}

fn prepend(host: &Interface, next: Ptr<Node>) -> Result<Ptr<Node>> {
    let link = link_address(host.addresses[0], host.ifa_name.bytes());
    let mut addresses = host
        .addresses
        .map(|address| Some(Address::copied(address)?.to_darwin().0));
    addresses[0] = addresses[0].or(link);
    // Programs do not expect an entry with no address.
    if addresses[0].is_none() {
        return Ok(next);
    }
    let mut handle = Ptr::boxed(Node::zeroed());
    let node = handle.object()?;
    node.name = fixed_text(host.ifa_name.bytes());
    node.addresses = addresses.map(|address| address.unwrap_or([0; _]));
    node.data[0] = link.map_or(0, |link| link[4]);
    node.interface = Interface {
        ifa_next: next.cast(),
        ifa_name: Ptr::array(&mut node.name).text(),
        ifa_flags: INTERFACE_FLAGS.to_darwin(host.ifa_flags),
        addresses: std::array::from_fn(|index| {
            addresses[index].map_or(Ptr::NULL, |_| Ptr::array(&mut node.addresses[index]))
        }),
        ifa_data: link.map_or(Ptr::NULL, |_| Ptr::array(&mut node.data)),
    };
    Ok(handle)
}

extern "C" fn getifaddrs(result: Ptr<Ptr<Node>>) -> c_int {
    status(|| {
        let mut first = Ptr::<Interface>::NULL;
        check(host!(getifaddrs(&mut first) -> c_int))?;
        let all: Vec<_> =
            std::iter::successors(first.get(), |interface| interface.ifa_next.get()).collect();
        let list = all
            .iter()
            .try_rfold(Ptr::NULL, |next, interface| prepend(interface, next));
        host!(freeifaddrs(first));
        result.write(list?)
    })
}

extern "C" fn freeifaddrs(mut list: Ptr<Node>) {
    while let Some(node) = list.unbox() {
        list = node.interface.ifa_next.cast();
    }
}

/// glibc's error for an unknown name is `ENODEV`.
extern "C" fn if_nametoindex(name: Text) -> c_uint {
    let index = errno::reporting(|| host!(if_nametoindex(name) -> c_uint));
    if index == 0 && errno::get() == libc::ENODEV {
        errno::set(libc::ENXIO);
    }
    index
}

crate::forwarded! { usize: if_indextoname, if_nameindex }

exports! {
    host(c"libc.so.6"): [if_freenameindex],
    own: [getifaddrs, freeifaddrs, if_nametoindex, if_indextoname, if_nameindex],
}
