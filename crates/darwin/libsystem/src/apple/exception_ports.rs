//! Setting and getting the exception ports of the task and its threads.

use std::sync::atomic::Ordering::SeqCst;

use super::exception::{
    self, EXCEPTION_DEFAULT, EXCEPTION_STATE, EXCEPTION_STATE_IDENTITY, Handler, TASK_PORTS,
};
use super::mailbox;
use super::port::{
    self, ARRAY_TOO_LARGE, DEAD, INVALID_ARGUMENT, INVALID_DESTINATION, NOT_SUPPORTED, Outcome,
    Port, SEND_INVALID_RIGHT, Status, TASK,
};
use crate::arch::registers::Flavor;
use crate::prelude::*;
use crate::signal::{action, stack};
use crate::threads::state::ExceptionPorts;
use crate::threads::thread::{self, Thread};

darwin! { u32: EXCEPTION_IDENTITY_PROTECTED = 4 }

const KINDS: usize = TASK_PORTS.len();

/// The handlers of the exceptions in a mask.
type Handlers = [Option<Handler>; KINDS];

fn check(handler: Handler) -> Outcome {
    if !Flavor::exists(handler.flavor) {
        return Err(INVALID_ARGUMENT);
    }
    if handler.port == 0 || handler.port == DEAD {
        return Ok(());
    }
    mailbox::find(handler.port)
        .filter(|it| !it.is_set)
        .ok_or(SEND_INVALID_RIGHT)?;
    match handler.kind() {
        EXCEPTION_DEFAULT => Ok(()),
        EXCEPTION_STATE | EXCEPTION_STATE_IDENTITY => {
            Flavor::new(handler.flavor).map(drop).ok_or(NOT_SUPPORTED)
        }
        EXCEPTION_IDENTITY_PROTECTED => Err(NOT_SUPPORTED),
        _ => Err(INVALID_ARGUMENT),
    }
}

/// Gives the handlers of the exceptions in `mask`, and replaces them with any `new` one.
fn exchange<const OF_TASK: bool>(
    target: Port,
    mask: u32,
    new: Option<Handler>,
) -> Outcome<Handlers> {
    // Exceptions are numbered from one.
    if mask & 1 != 0 || mask >> KINDS != 0 {
        return Err(INVALID_ARGUMENT);
    }
    new.map_or(Ok(()), check)?;
    if new.is_some_and(|handler| handler.port != 0) {
        action::catch_faults(exception::raise);
        if OF_TASK {
            stack::want_spares();
        }
        if OF_TASK || target == Thread::current().port() {
            stack::provide_spare();
        }
    }
    let exchange = |ports: &ExceptionPorts| -> Handlers {
        std::array::from_fn(|kind| {
            let word = || match new {
                Some(new) => ports[kind].swap(new.packed(), SeqCst),
                None => ports[kind].load(SeqCst),
            };
            (mask >> kind & 1 != 0).then(word).map(Handler::unpack)
        })
    };
    if OF_TASK {
        (target == TASK)
            .then(|| exchange(&TASK_PORTS))
            .ok_or(INVALID_DESTINATION)
    } else {
        thread::with_port(target, |thread| Ok(exchange(&thread.exceptions.ports)))
    }
}

/// Lists each distinct handler once, with the mask of its exceptions.
fn report(
    handlers: Handlers,
    count: &mut u32,
    [masks, ports, behaviors, flavors]: [Ptr<u32>; 4],
) -> Outcome {
    let room = std::mem::take(count);
    for (kind, &entry) in handlers.iter().enumerate() {
        let Some(handler) = entry.filter(|_| !handlers[..kind].contains(&entry)) else {
            continue;
        };
        if *count == room {
            return Err(ARRAY_TOO_LARGE);
        }
        let index = *count as usize;
        masks.at(index).set(
            (kind..KINDS)
                .filter(|&it| handlers[it] == entry)
                .map(|it| 1 << it)
                .sum(),
        );
        ports.at(index).set(handler.port);
        behaviors.at(index).set(handler.behavior);
        flavors.at(index).set(handler.flavor);
        *count += 1;
    }
    Ok(())
}

extern "C" fn set<const OF_TASK: bool>(
    target: Port,
    mask: u32,
    port: Port,
    behavior: u32,
    flavor: u32,
) -> Status {
    let new = Handler {
        port,
        behavior,
        flavor,
    };
    port::call(|| exchange::<OF_TASK>(target, mask, Some(new)).map(drop))
}

extern "C" fn get<const OF_TASK: bool>(
    target: Port,
    mask: u32,
    masks: Ptr<u32>,
    count: &mut u32,
    ports: Ptr<Port>,
    behaviors: Ptr<u32>,
    flavors: Ptr<u32>,
) -> Status {
    let lists = [masks, ports, behaviors, flavors];
    port::call(|| report(exchange::<OF_TASK>(target, mask, None)?, count, lists))
}

extern "C" fn swap<const OF_TASK: bool>(
    target: Port,
    mask: u32,
    port: Port,
    behavior: u32,
    flavor: u32,
    masks: Ptr<u32>,
    count: &mut u32,
    ports: Ptr<Port>,
    behaviors: Ptr<u32>,
    flavors: Ptr<u32>,
) -> Status {
    let (new, lists) = (
        Handler {
            port,
            behavior,
            flavor,
        },
        [masks, ports, behaviors, flavors],
    );
    port::call(|| report(exchange::<OF_TASK>(target, mask, Some(new))?, count, lists))
}

exports! {
    named: [
        "task_set_exception_ports" => set::<true>, "thread_set_exception_ports" => set::<false>,
        "task_get_exception_ports" => get::<true>, "thread_get_exception_ports" => get::<false>,
        "task_swap_exception_ports" => swap::<true>, "thread_swap_exception_ports" => swap::<false>,
    ],
}
