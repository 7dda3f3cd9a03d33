//! Socket addresses. Darwin's start with a length byte and a family byte, the host's with a 16-bit
//! family; the rest is the same.

use crate::prelude::*;

pub const FAMILIES: Values =
    Values(rows! { AF_UNSPEC = 0, AF_UNIX = 1, AF_INET = 2, AF_INET6 = 30 });

const STORAGE: usize = size_of::<libc::sockaddr_storage>();

pub fn host_family(darwin: c_int) -> Result<c_int> {
    FAMILIES.to_host(darwin).ok_or(Errno(libc::EAFNOSUPPORT))
}

/// An address in the host's form.
#[repr(C, align(8))]
pub struct Address {
    pub bytes: [u8; STORAGE],
    pub length: u32,
}

impl Address {
    /// Room for the kernel to fill in.
    pub const ROOM: Self = Self {
        bytes: [0; STORAGE],
        length: STORAGE as u32,
    };

    /// A copy of one of the host's, whose family gives its length. `None` if Darwin has no such family.
    pub fn copied(host: Ptr<u8>) -> Option<Self> {
        let length = match c_int::from(host.cast::<u16>().get()?) {
            libc::AF_INET => size_of::<libc::sockaddr_in>(),
            libc::AF_INET6 => size_of::<libc::sockaddr_in6>(),
            _ => return None,
        };
        let mut address = Self {
            length: length as u32,
            ..Self::ROOM
        };
        address.bytes[..length].copy_from_slice(host.slice(length));
        Some(address)
    }

    pub fn from_darwin(darwin: Ptr<u8>, length: u32) -> Result<Self> {
        let [_length, family, rest @ ..] = darwin.slice(length as usize) else {
            return Err(INVALID);
        };
        let (family, mut rest) = (host_family((*family).into())?, rest);
        if family == libc::AF_UNIX {
            rest = rest.split(|&byte| byte == 0).next().unwrap_or_default();
            // To the host an empty path means an abstract name.
            require(!rest.is_empty(), libc::ENOENT)?;
            require(
                rest.len() + 2 <= size_of::<libc::sockaddr_un>(),
                libc::ENAMETOOLONG,
            )?;
        }
        let mut address = Self {
            length: rest.len() as u32 + 2,
            ..Self::ROOM
        };
        address.bytes[0] = family as u8;
        address.bytes[2..]
            .get_mut(..rest.len())
            .ok_or(INVALID)?
            .copy_from_slice(rest);
        Ok(address)
    }

    /// As [`Self::from_darwin`], where a null pointer means no address.
    pub fn optional(darwin: Ptr<u8>, length: u32) -> Result<Option<Self>> {
        (!darwin.is_null() && length > 0)
            .then(|| Self::from_darwin(darwin, length))
            .transpose()
    }

    /// The address in Darwin's form, and its length.
    pub fn to_darwin(&self) -> ([u8; STORAGE], usize) {
        // An unnamed local socket has the length of a plain `sockaddr`.
        let length = if self.length == 2 {
            size_of::<libc::sockaddr>()
        } else {
            self.length as usize
        };
        let mut bytes = self.bytes;
        (bytes[0], bytes[1]) = (
            length as u8,
            FAMILIES.to_darwin(self.bytes[0].into()).unwrap_or(0) as u8,
        );
        (bytes, length.min(STORAGE))
    }

    /// Stores as much as fits in the caller's `room`, and the whole length there.
    pub fn store(&self, into: Ptr<u8>, room: Ptr<u32>) {
        if let Some(available) = room.get().filter(|_| !into.is_null()) {
            let (bytes, length) = self.to_darwin();
            into.copy_from(&bytes[..length.min(available as usize)]);
            room.set(length as u32);
        }
    }
}
