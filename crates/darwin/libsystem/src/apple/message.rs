//! `mach_msg` between the threads of this process, and the loops that serve MIG's interfaces.
//!
//! A message may carry ports. One that carries memory is refused.

use std::time::Duration;

use super::exception;
use super::header::{
    DATA_FORMAT, Header, MACH_MSG_PORT_DESCRIPTOR, MACH_MSG_TYPE_MOVE_SEND_ONCE,
    MACH_MSGH_BITS_COMPLEX, Reply, TRAILER, port_descriptor, received_right,
};
use super::mailbox::KEEP_IF_TOO_LARGE;
pub use super::mailbox::{Mailbox, find};
use super::port::{
    self, BAD_ID, INVALID_DESTINATION, NO_REPLY, Outcome, Port, RECEIVE_INVALID_NAME,
    RECEIVE_TOO_LARGE, SEND_INVALID_TYPE, SEND_TIMED_OUT, SEND_TOO_SMALL, SUCCESS, Status,
};
use crate::pointer::Ptr;
use crate::threads::futex::Deadline;

const SEND: u32 = 1;
pub const RECEIVE: u32 = 2;
const SEND_TIMEOUT: u32 = 0x10;
const RECEIVE_TIMEOUT: u32 = 0x100;

/// The body of a complex message, as its receiver sees it.
fn with_received_rights(body: &[u32]) -> Outcome<Vec<u32>> {
    let mut body = body.to_vec();
    let (&mut count, rest) = body.split_first_mut().ok_or(SEND_TOO_SMALL)?;
    let mut descriptors = rest.as_chunks_mut::<3>().0.iter_mut();
    for _ in 0..count {
        let descriptor = descriptors.next().ok_or(SEND_TOO_SMALL)?;
        let [name, _, last] = *descriptor;
        if last >> 24 != MACH_MSG_PORT_DESCRIPTOR {
            return Err(SEND_INVALID_TYPE);
        }
        *descriptor = port_descriptor(name, received_right(last >> 16));
    }
    Ok(body)
}

fn send(words: &[u32], deadline: Deadline) -> Outcome {
    let (sent, body) = Header::split(words).ok_or(SEND_TOO_SMALL)?;
    if port::is_for_reply(sent.msgh_remote_port) {
        return exception::answer(sent, body);
    }
    let translated = sent
        .is_complex()
        .then(|| with_received_rights(body))
        .transpose()?;
    // The receiver sees the two ports the other way round.
    let (to, back) = (
        received_right(sent.remote_right()),
        received_right(sent.local_right()),
    );
    let received = Header {
        msgh_bits: sent.msgh_bits & MACH_MSGH_BITS_COMPLEX | to << 8 | back,
        msgh_remote_port: sent.msgh_local_port,
        msgh_local_port: sent.msgh_remote_port,
        msgh_voucher_port: 0,
        ..sent
    };
    let deadline = (to != MACH_MSG_TYPE_MOVE_SEND_ONCE).then_some(deadline);
    let mailbox = find(sent.msgh_remote_port).ok_or(INVALID_DESTINATION)?;
    mailbox.post(received, &[translated.as_deref().unwrap_or(body)], deadline)
}

fn receive(
    from: Port,
    message: Ptr<u32>,
    room: usize,
    options: u32,
    deadline: Deadline,
) -> Outcome {
    let mailbox = find(from).ok_or(RECEIVE_INVALID_NAME)?;
    mailbox.receive(message, room, options, deadline).map(drop)
}

fn deadline(is_timed: bool, milliseconds: u32) -> Deadline {
    if is_timed {
        Deadline::after(Duration::from_millis(milliseconds.into()))
    } else {
        Deadline::Never
    }
}

extern "C" fn mach_msg(
    message: Ptr<u32>,
    options: u32,
    size: u32,
    room: u32,
    from: Port,
    milliseconds: u32,
) -> Status {
    let deadline = |flag| deadline(options & flag != 0, milliseconds);
    port::call(|| {
        if options & SEND != 0 {
            send(message.slice(size as usize / 4), deadline(SEND_TIMEOUT))?;
        }
        if options & RECEIVE != 0 {
            receive(
                from,
                message,
                room as usize,
                options,
                deadline(RECEIVE_TIMEOUT),
            )?;
        }
        Ok(())
    })
}

extern "C" fn mach_msg_send(message: Ptr<Header>) -> Status {
    let size = message.get().unwrap_or_default().msgh_size;
    mach_msg(message.cast(), SEND, size, 0, 0, 0)
}

extern "C" fn mach_msg_receive(message: Ptr<Header>) -> Status {
    let header = message.get().unwrap_or_default();
    mach_msg(
        message.cast(),
        RECEIVE,
        0,
        header.msgh_size,
        header.msgh_local_port,
        0,
    )
}

extern "C" fn mach_msg_destroy(message: &Header) {
    exception::abandon(message.msgh_remote_port);
}

extern "C" fn mig_reply_setup(request: &Header, reply: Ptr<Reply>) {
    reply.set(Reply::to(request, BAD_ID));
}

/// Fills in the reply to a request.
type Server = extern "C-unwind" fn(Ptr<u32>, Ptr<u32>) -> u32;

fn serve_one(server: Server, size: u32, port: Port, options: u32) -> Outcome {
    let buffer =
        |bytes: u32| vec![0; (bytes as usize).max(size_of::<Reply>()).div_ceil(4) + TRAILER.len()];
    let (mut request, mut reply) = (buffer(size), buffer(size));
    loop {
        let (room, deadline) = (
            size_of_val(&request[..]),
            deadline(options & RECEIVE_TIMEOUT != 0, 0),
        );
        match receive(port, Ptr::array(&mut request), room, options, deadline) {
            Err(RECEIVE_TOO_LARGE) if options & KEEP_IF_TOO_LARGE != 0 => {
                request = buffer(request[1])
            }
            received => break received?,
        }
    }
    server(Ptr::array(&mut request), Ptr::array(&mut reply));
    let Some((header, &[_, _, status, ..])) = Header::split(&reply) else {
        unreachable!("the buffer holds a reply");
    };
    if header.msgh_remote_port == 0 || !header.is_complex() && Status(status as i32) == NO_REPLY {
        return Ok(());
    }
    let words = reply.get(..header.msgh_size as usize / 4).unwrap_or(&reply);
    match send(words, deadline(true, 0)) {
        // A client that has gone, or does not listen, must not stop the server.
        Err(INVALID_DESTINATION | SEND_TIMED_OUT) => Ok(()),
        sent => sent,
    }
}

extern "C-unwind" fn mach_msg_server_once(
    server: Server,
    size: u32,
    port: Port,
    options: u32,
) -> Status {
    port::call(|| serve_one(server, size, port, options))
}

extern "C-unwind" fn mach_msg_server(
    server: Server,
    size: u32,
    port: Port,
    options: u32,
) -> Status {
    loop {
        match mach_msg_server_once(server, size, port, options) {
            SUCCESS | RECEIVE_TOO_LARGE => {}
            error => return error,
        }
    }
}

static NDR_RECORD: [u32; 2] = DATA_FORMAT;

objrun_exports::exports! {
    own: [
        mach_msg, mach_msg_send, mach_msg_receive, mach_msg_destroy, mach_msg_server,
        mach_msg_server_once, mig_reply_setup,
    ],
    named: ["NDR_record" => &raw const NDR_RECORD],
}
