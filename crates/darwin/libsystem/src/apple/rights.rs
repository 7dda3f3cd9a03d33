//! `<mach/mach_port.h>`: making and destroying ports and port sets.
//!
//! Rights are not counted: whoever knows a name may send to it.

use std::sync::Arc;

use super::exception;
use super::mailbox::{self, DEFAULT_LIMIT, Mailbox};
use super::port::{
    INVALID_ARGUMENT, INVALID_NAME, INVALID_RIGHT, NOT_IN_SET, NOT_SUPPORTED, Outcome, Port,
    Status, TASK, call_on,
};
use crate::prelude::*;

darwin! { u32: MACH_PORT_RIGHT_RECEIVE = 1, MACH_PORT_RIGHT_PORT_SET = 3, MPO_QLIMIT = 2, MACH_PORT_LIMITS_INFO = 1 }

fn find(name: Port, is_set: bool) -> Outcome<Arc<Mailbox>> {
    let mailbox = mailbox::find(name).ok_or(INVALID_NAME)?;
    (mailbox.is_set == is_set)
        .then_some(mailbox)
        .ok_or(INVALID_RIGHT)
}

extern "C" fn mach_port_allocate(task: Port, right: u32, name: Ptr<Port>) -> Status {
    call_on(task, TASK, || {
        let limit = match right {
            MACH_PORT_RIGHT_RECEIVE => Some(DEFAULT_LIMIT),
            MACH_PORT_RIGHT_PORT_SET => None,
            _ => return Err(NOT_SUPPORTED),
        };
        mailbox::create(limit).map(|made| name.set(made))
    })
}

extern "C" fn mach_port_construct(
    task: Port,
    &[flags, limit]: &[u32; 2],
    _context: u64,
    name: Ptr<Port>,
) -> Status {
    let limit = if flags & MPO_QLIMIT == 0 {
        DEFAULT_LIMIT
    } else {
        limit as usize
    };
    call_on(task, TASK, || {
        mailbox::create(Some(limit)).map(|made| name.set(made))
    })
}

extern "C" fn mach_reply_port() -> Port {
    mailbox::create(Some(DEFAULT_LIMIT)).unwrap_or(0)
}

extern "C" fn mach_port_insert_right(task: Port, name: Port) -> Status {
    call_on(task, TASK, || find(name, false).map(drop))
}

extern "C" fn mach_port_set_attributes(
    task: Port,
    name: Port,
    flavor: u32,
    &limit: &u32,
) -> Status {
    call_on(task, TASK, || match flavor {
        MACH_PORT_LIMITS_INFO => find(name, false).map(|it| it.set_limit(limit as usize)),
        _ => Err(INVALID_ARGUMENT),
    })
}

extern "C" fn mach_port_insert_member(task: Port, member: Port, set: Port) -> Status {
    call_on(task, TASK, || {
        find(set, true)?.insert(&find(member, false)?)
    })
}

extern "C" fn mach_port_extract_member(task: Port, member: Port, set: Port) -> Status {
    call_on(task, TASK, || {
        find(set, true)?.extract(&*find(member, false)?)
    })
}

extern "C" fn mach_port_move_member(task: Port, member: Port, set: Port) -> Status {
    call_on(task, TASK, || {
        let (member, set) = (
            find(member, false)?,
            (set != 0).then(|| find(set, true)).transpose()?,
        );
        match (member.unlink_all(), set) {
            (_, Some(set)) => set.insert(&member),
            (was_in_set, None) => was_in_set.then_some(()).ok_or(NOT_IN_SET),
        }
    })
}

extern "C" fn mach_port_destroy(task: Port, name: Port) -> Status {
    call_on(task, TASK, || {
        for lost in mailbox::destroy(name)? {
            exception::abandon(lost.msgh_remote_port);
        }
        Ok(())
    })
}

/// Only the loss of a fault's reply port has an effect.
extern "C" fn mach_port_deallocate(task: Port, name: Port) -> Status {
    call_on(task, TASK, || {
        exception::abandon(name);
        Ok(())
    })
}

extern "C" fn mach_port_mod_refs(task: Port, name: Port, right: u32, change: c_int) -> Status {
    match (right, change) {
        (MACH_PORT_RIGHT_RECEIVE | MACH_PORT_RIGHT_PORT_SET, -1) => mach_port_destroy(task, name),
        (_, ..0) => mach_port_deallocate(task, name),
        _ => call_on(task, TASK, || Ok(())),
    }
}

exports! {
    own: [
        mach_port_allocate, mach_port_construct, mach_reply_port, mach_port_insert_right,
        mach_port_set_attributes, mach_port_insert_member, mach_port_extract_member,
        mach_port_move_member, mach_port_destroy, mach_port_deallocate, mach_port_mod_refs,
    ],
    named: ["mach_port_destruct" => mach_port_destroy],
}
