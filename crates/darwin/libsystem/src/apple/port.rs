//! Mach port names and result codes.
//!
//! There is no Mach kernel. A name stands for this task, the host, a clock, a thread, a semaphore,
//! a mailbox or a fault's reply within the process, and each kind has its own range of names.

use std::ffi::{CStr, c_int};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::pointer::{Ptr, Text};
use crate::sys;

pub type Port = u32;

pub const TASK: Port = 0x203;
pub const HOST: Port = 0x303;
pub const FIRST_CLOCK: Port = 0x403;
pub const FIRST_SEMAPHORE: Port = 0x1_0003;
pub const FIRST_MAILBOX: Port = 0x10_0003;
const FIRST_THREAD: Port = 0x4000_0003;
const FIRST_REPLY: Port = 0x2000_0003;
pub const DEAD: Port = !0;

/// `kern_return_t`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Status(pub c_int);

pub type Outcome<T = ()> = Result<T, Status>;

macro_rules! statuses {
    ($($name:ident = $code:literal, $text:literal;)*) => {
        $(pub const $name: Status = Status($code);)*

        fn describe(status: Status) -> &'static CStr {
            match status {
                $($name => $text,)*
                _ => c"unknown error code",
            }
        }
    };
}

statuses! {
    SUCCESS = 0, c"(os/kern) successful";
    INVALID_ADDRESS = 1, c"(os/kern) invalid address";
    PROTECTION_FAILURE = 2, c"(os/kern) protection failure";
    NO_SPACE = 3, c"(os/kern) no space available";
    INVALID_ARGUMENT = 4, c"(os/kern) invalid argument";
    FAILURE = 5, c"(os/kern) failure";
    RESOURCE_SHORTAGE = 6, c"(os/kern) resource shortage";
    ALREADY_IN_SET = 11, c"(os/kern) already in set";
    NOT_IN_SET = 12, c"(os/kern) not in set";
    ABORTED = 14, c"(os/kern) aborted";
    INVALID_NAME = 15, c"(os/kern) invalid name";
    INVALID_RIGHT = 17, c"(os/kern) invalid right";
    INVALID_VALUE = 18, c"(os/kern) invalid value";
    TERMINATED = 37, c"(os/kern) object terminated";
    NOT_SUPPORTED = 46, c"(os/kern) service not supported";
    TIMED_OUT = 49, c"(os/kern) operation timed out";
    INVALID_DESTINATION = 0x1000_0003, c"(ipc/send) invalid destination port";
    SEND_TIMED_OUT = 0x1000_0004, c"(ipc/send) timed out";
    SEND_TOO_SMALL = 0x1000_0008, c"(ipc/send) message too small";
    SEND_INVALID_RIGHT = 0x1000_000A, c"(ipc/send) invalid port right";
    SEND_INVALID_TYPE = 0x1000_000F, c"(ipc/send) invalid msg-type specification";
    RECEIVE_INVALID_NAME = 0x1000_4002, c"(ipc/rcv) invalid name";
    RECEIVE_TIMED_OUT = 0x1000_4003, c"(ipc/rcv) timed out";
    RECEIVE_TOO_LARGE = 0x1000_4004, c"(ipc/rcv) msg too large";
    RECEIVE_PORT_DIED = 0x1000_4009, c"(ipc/rcv) port died";
    BAD_ID = -303, c"(ipc/mig) bad request message ID";
    BAD_ARGUMENTS = -304, c"(ipc/mig) server type check failure";
    NO_REPLY = -305, c"(ipc/mig) no reply should be sent";
    ARRAY_TOO_LARGE = -307, c"(ipc/mig) array not large enough";
}

/// Runs the body of a Mach call.
pub fn call(body: impl FnOnce() -> Outcome) -> Status {
    body().err().unwrap_or(SUCCESS)
}

/// Runs the body of a Mach call that is addressed to `port`, which must be `expected`.
pub fn call_on(port: Port, expected: Port, body: impl FnOnce() -> Outcome) -> Status {
    if port == expected {
        call(body)
    } else {
        INVALID_DESTINATION
    }
}

pub fn for_new_thread() -> Port {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(4, Relaxed) | FIRST_THREAD
}

/// A name for the port at which a faulted thread awaits one reply.
pub fn for_new_reply() -> Port {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    (NEXT.fetch_add(4, Relaxed) % (FIRST_REPLY & !3)) | FIRST_REPLY
}

pub fn is_for_reply(name: Port) -> bool {
    (FIRST_REPLY..FIRST_THREAD).contains(&name)
}

static TASK_SELF: Port = TASK;
/// There is no launchd to reach.
static BOOTSTRAP_PORT: Port = 0;

extern "C" fn mach_task_self() -> Port {
    TASK
}

extern "C" fn mach_host_self() -> Port {
    HOST
}

extern "C" fn task_for_pid(task: Port, process: c_int, result: Ptr<Port>) -> Status {
    let own = sys!(SYS_getpid) == Ok(process as usize);
    result.set(if own { TASK } else { 0 });
    call_on(task, TASK, || own.then_some(()).ok_or(FAILURE))
}

extern "C" fn pid_for_task(task: Port, result: Ptr<c_int>) -> Status {
    result.set(sys!(SYS_getpid).map_or(-1, |id| id as c_int));
    if task == TASK { SUCCESS } else { FAILURE }
}

/// For calls that programs can do without: they copy the memory.
extern "C" fn not_supported() -> Status {
    NOT_SUPPORTED
}

extern "C" fn bootstrap_look_up() -> Status {
    const UNKNOWN_SERVICE: Status = Status(1102);
    UNKNOWN_SERVICE
}

extern "C" fn mach_error_string(status: Status) -> Text {
    describe(status).into()
}

extern "C" fn mach_error(prefix: Text, status: Status) {
    let text = describe(status).to_string_lossy();
    eprintln!("{} {text}", String::from_utf8_lossy(prefix.bytes()));
}

objrun_exports::exports! {
    own: [
        mach_task_self, mach_host_self, task_for_pid, pid_for_task,
        mach_error_string, mach_error, bootstrap_look_up,
    ],
    named: [
        "mach_task_self_" => &raw const TASK_SELF,
        "bootstrap_port" => &raw const BOOTSTRAP_PORT,
        "task_self_trap" => mach_task_self,
        "host_self_trap" => mach_host_self,
        "vm_remap" => not_supported,
        "mach_vm_remap" => not_supported,
        "mach_make_memory_entry_64" => not_supported,
    ],
}
