//! `<notify.h>`, within this process. There is no daemon, so the system's own names are never posted.

use std::collections::BTreeMap;
use std::ffi::c_int;

use objrun_runtime::{Id, Instance, NSObject, Object, declare_class, methods};

use crate::fd::Owned;
use crate::pointer::{Ptr, Text};
use crate::sys;
use crate::threads::futex::read_clock;
use crate::threads::lock::Lock;

const OK: u32 = 0;
const INVALID_NAME: u32 = 1;
const INVALID_TOKEN: u32 = 2;
const FAILED: u32 = 1_000_000;

struct Registration {
    name: Vec<u8>,
    posted: bool,
    state: u64,
    listener: Listener,
}

enum Listener {
    None,
    Block(objrun_dispatch::Listener),
    /// The two ends of a pipe. The program reads each posted token from the first.
    Pipe([Owned; 2]),
}

/// The last token given out, and the registrations by token.
static TOKENS: Lock<(c_int, BTreeMap<c_int, Registration>)> = Lock::new((0, BTreeMap::new()));

fn register(name: Text, token: Ptr<c_int>, listener: Listener) -> u32 {
    if name.is_null() {
        return INVALID_NAME;
    }
    let (last, all) = &mut *TOKENS.lock();
    let state = all
        .values()
        .find(|other| other.name == name.bytes())
        .map_or(0, |other| other.state);
    *last += 1;
    // The first check always reports a change.
    all.insert(
        *last,
        Registration {
            name: name.bytes().into(),
            posted: true,
            state,
            listener,
        },
    );
    token.set(*last);
    OK
}

fn with_token(token: c_int, body: impl FnOnce(&mut Registration)) -> u32 {
    TOKENS
        .lock()
        .1
        .get_mut(&token)
        .map(body)
        .map_or(INVALID_TOKEN, |()| OK)
}

extern "C" fn notify_register_check(name: Text, token: Ptr<c_int>) -> u32 {
    register(name, token, Listener::None)
}

extern "C" fn notify_register_dispatch(
    name: Text,
    token: Ptr<c_int>,
    queue: &objrun_dispatch::Object,
    block: objrun_dispatch::BlockRef,
) -> u32 {
    register(
        name,
        token,
        Listener::Block(objrun_dispatch::Listener::new(queue, block)),
    )
}

extern "C" fn notify_register_file_descriptor(
    name: Text,
    descriptor: Ptr<c_int>,
    flags: c_int,
    token: Ptr<c_int>,
) -> u32 {
    let mut ends = [0; 2];
    // The only flag asks to share a descriptor among registrations.
    if flags != 0 || sys!(SYS_pipe2, &mut ends, libc::O_CLOEXEC).is_err() {
        return FAILED;
    }
    _ = sys!(SYS_fcntl, ends[1], libc::F_SETFL, libc::O_NONBLOCK);
    descriptor.set(ends[0]);
    register(name, token, Listener::Pipe(ends.map(Owned)))
}

extern "C" fn notify_post(name: Text) -> u32 {
    for (&token, registration) in TOKENS
        .lock()
        .1
        .iter_mut()
        .filter(|(_, it)| it.name == name.bytes())
    {
        registration.posted = true;
        match &registration.listener {
            Listener::None => {}
            Listener::Block(block) => block.tell(token as usize),
            Listener::Pipe([_, pipe]) => _ = sys!(SYS_write, pipe.0, &token.to_be_bytes(), 4),
        }
    }
    if name.is_null() { INVALID_NAME } else { OK }
}

extern "C" fn notify_check(token: c_int, posted: Ptr<c_int>) -> u32 {
    with_token(token, |it| {
        posted.set(std::mem::take(&mut it.posted).into())
    })
}

extern "C" fn notify_get_state(token: c_int, state: Ptr<u64>) -> u32 {
    with_token(token, |it| state.set(it.state))
}

extern "C" fn notify_set_state(token: c_int, state: u64) -> u32 {
    let all = &mut TOKENS.lock().1;
    let Some(name) = all.get(&token).map(|it| it.name.clone()) else {
        return INVALID_TOKEN;
    };
    all.values_mut()
        .filter(|it| it.name == name)
        .for_each(|it| it.state = state);
    OK
}

extern "C" fn notify_is_valid_token(token: c_int) -> bool {
    with_token(token, |_| ()) == OK
}

extern "C" fn notify_cancel(token: c_int) -> u32 {
    let removed = TOKENS.lock().1.remove(&token);
    removed.map_or(INVALID_TOKEN, |_| OK)
}

/// Nanoseconds since 1970.
#[derive(Clone, Copy)]
struct XpcDate(i64);

declare_class!(XpcDate {
    name: c"OS_xpc_date",
    superclass: NSObject,
    methods: methods! {},
});

/// All of XPC that is here. Go calls this, and `notify_is_valid_token`, to start both libraries early.
extern "C" fn xpc_date_create_from_current() -> Object {
    Instance::create(XpcDate(read_clock(libc::CLOCK_REALTIME).as_nanos() as i64))
}

extern "C" fn xpc_date_get_value(date: Id) -> i64 {
    let date = date.and_then(Instance::<XpcDate>::state_of);
    date.map_or(0, |date| date.0)
}

objrun_exports::exports! {
    own: [
        notify_register_check, notify_register_dispatch, notify_post, notify_check,
        notify_get_state, notify_set_state, notify_is_valid_token, notify_cancel,
        notify_register_file_descriptor, xpc_date_create_from_current, xpc_date_get_value,
    ],
    named: ["xpc_release" => objrun_runtime::ffi::objc_release],
}
