//! The layout of a Mach message, as 32-bit words.

use super::port::{Port, Status};
use crate::prelude::*;

darwin! { u32:
    MACH_MSGH_BITS_COMPLEX = 0x80000000, MACH_MSG_TYPE_MOVE_SEND = 17,
    MACH_MSG_TYPE_MOVE_SEND_ONCE = 18, MACH_MSG_TYPE_COPY_SEND = 19, MACH_MSG_TYPE_MAKE_SEND = 20,
    MACH_MSG_TYPE_MAKE_SEND_ONCE = 21, MACH_MSG_PORT_DESCRIPTOR = 0,
}

pub const HEADER_WORDS: usize = 6;
/// What follows every received message: a type and a size.
pub const TRAILER: [u32; 2] = [0, 8];
/// `NDR_record`, with which MIG says that data is little-endian.
pub const DATA_FORMAT: [u32; 2] = [0, 1];
/// What MIG adds to a request's id.
pub const REPLY_OFFSET: u32 = 100;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Header {
    /// The rights to the two ports, in a byte each, and [`MACH_MSGH_BITS_COMPLEX`].
    pub msgh_bits: u32,
    pub msgh_size: u32,
    pub msgh_remote_port: Port,
    pub msgh_local_port: Port,
    pub msgh_voucher_port: Port,
    pub msgh_id: u32,
}
layout! { Header = "mach_msg_header_t", 24, msgh_remote_port @ 8, msgh_local_port @ 12, msgh_id @ 20 }

impl Header {
    pub fn split(words: &[u32]) -> Option<(Self, &[u32])> {
        let (&first, body) = words.split_first_chunk::<HEADER_WORDS>()?;
        Some((Ptr::array(&mut { first }).cast().get()?, body))
    }

    pub fn words(self) -> [u32; HEADER_WORDS] {
        let Self {
            msgh_bits: bits,
            msgh_size: size,
            msgh_remote_port: remote,
            msgh_local_port: local,
            msgh_voucher_port: voucher,
            msgh_id: id,
        } = self;
        [bits, size, remote, local, voucher, id]
    }

    pub fn is_complex(self) -> bool {
        self.msgh_bits & MACH_MSGH_BITS_COMPLEX != 0
    }

    pub fn remote_right(self) -> u32 {
        self.msgh_bits & 0x1F
    }

    pub fn local_right(self) -> u32 {
        self.msgh_bits >> 8 & 0x1F
    }
}

/// The right that the receiver gets when the sender gives `sent`.
pub fn received_right(sent: u32) -> u32 {
    match sent {
        MACH_MSG_TYPE_COPY_SEND | MACH_MSG_TYPE_MAKE_SEND => MACH_MSG_TYPE_MOVE_SEND,
        MACH_MSG_TYPE_MAKE_SEND_ONCE => MACH_MSG_TYPE_MOVE_SEND_ONCE,
        moved => moved,
    }
}

/// `mach_msg_port_descriptor_t`.
pub fn port_descriptor(name: Port, right: u32) -> [u32; 3] {
    [name, 0, MACH_MSG_PORT_DESCRIPTOR << 24 | right << 16]
}

/// `mig_reply_error_t`, with which every reply starts.
#[repr(C)]
pub struct Reply {
    pub header: Header,
    pub format: [u32; 2],
    pub status: Status,
}
layout! { Reply = "mig_reply_error_t", 36 }

impl Reply {
    pub fn to(request: &Header, status: Status) -> Self {
        let header = Header {
            msgh_bits: request.remote_right(),
            msgh_size: size_of::<Self>() as u32,
            msgh_remote_port: request.msgh_remote_port,
            msgh_id: request.msgh_id.wrapping_add(REPLY_OFFSET),
            ..Header::default()
        };
        Self {
            header,
            format: DATA_FORMAT,
            status,
        }
    }
}
