//! A thread's name, ids, stack and scheduling.
//!
//! Priorities and quality-of-service classes are hints. They are checked and remembered but not
//! applied, since Linux lets an ordinary user lower a thread's priority and never raise it again.

use std::ffi::c_int;

use super::thread::{self, NO_SUCH_THREAD, Thread};
use crate::errno::{Errno, INVALID, Result, number, status};
use crate::pointer::{Ptr, Text};
use crate::sys;

/// `SCHED_OTHER`, at its middle priority.
pub const DEFAULT_SCHEDULING: (c_int, c_int) = (1, 31);
pub const DEFAULT_CLASS: u32 = 0x15;
const INTERACTIVE_CLASS: u32 = 0x21;

pub fn is_policy(policy: c_int) -> bool {
    matches!(policy, 1 | 2 | 4)
}

pub fn check_quality_of_service(class: u32, priority: c_int) -> Result<(u32, c_int)> {
    let known = matches!(
        class,
        INTERACTIVE_CLASS | 0x19 | DEFAULT_CLASS | 0x11 | 0x09 | 0x05
    );
    let valid = known && (-15..=0).contains(&priority);
    valid.then_some((class, priority)).ok_or(INVALID)
}

extern "C" fn pthread_setname_np(name: Text) -> c_int {
    number(|| {
        let mut stored = [0; 64];
        let start = stored[..63].get_mut(..name.bytes().len());
        start
            .ok_or(Errno(libc::ENAMETOOLONG))?
            .copy_from_slice(name.bytes());
        let thread = Thread::current();
        *thread.name.lock() = stored;
        // For debuggers. The main thread's name is the process's on Linux, but not on Darwin.
        if !thread.is_main() {
            sys!(SYS_prctl, libc::PR_SET_NAME, &stored)?;
        }
        Ok(())
    })
}

extern "C" fn pthread_getname_np(thread: Option<&Thread>, buffer: Ptr<u8>, size: usize) -> c_int {
    number(|| {
        let name = thread.ok_or(NO_SUCH_THREAD)?.name();
        let length = name.iter().take_while(|&&byte| byte != 0).count();
        buffer.copy_text(&name[..length], size);
        Ok(())
    })
}

extern "C" fn pthread_threadid_np(thread: Option<&Thread>, id: Ptr<u64>) -> c_int {
    number(|| {
        let thread = thread.unwrap_or_else(|| Thread::current());
        id.write(thread.id()? as u64).or(Err(INVALID))
    })
}

extern "C" fn pthread_main_np() -> c_int {
    Thread::current().is_main().into()
}

extern "C" fn pthread_main_thread_np() -> Option<&'static Thread> {
    Thread::main()
}

extern "C" fn pthread_is_threaded_np() -> c_int {
    (!super::lock::single_threaded()).into()
}

extern "C" fn pthread_mach_thread_np(thread: Option<&Thread>) -> u32 {
    thread.map_or(0, Thread::port)
}

extern "C" fn pthread_from_mach_thread_np(port: u32) -> Option<&'static Thread> {
    thread::with_port(port, Ok).ok()
}

extern "C" fn pthread_get_stackaddr_np(thread: &Thread) -> usize {
    thread.stack().end
}

extern "C" fn pthread_get_stacksize_np(thread: &Thread) -> usize {
    thread.stack().len()
}

extern "C" fn pthread_cpu_number_np(result: Ptr<usize>) -> c_int {
    number(|| result.write(crate::host!(sched_getcpu() -> c_int) as usize))
}

extern "C" fn pthread_getschedparam(
    thread: Option<&Thread>,
    policy: Ptr<c_int>,
    priority: Ptr<c_int>,
) -> c_int {
    number(|| {
        let scheduling = match *thread.ok_or(NO_SUCH_THREAD)?.scheduling.lock() {
            (0, _) => DEFAULT_SCHEDULING,
            chosen => chosen,
        };
        policy.set(scheduling.0);
        priority.set(scheduling.1);
        Ok(())
    })
}

extern "C" fn pthread_setschedparam(thread: Option<&Thread>, policy: c_int, to: &c_int) -> c_int {
    number(|| {
        let chosen = is_policy(policy).then_some((policy, *to)).ok_or(INVALID)?;
        *thread.ok_or(NO_SUCH_THREAD)?.scheduling.lock() = chosen;
        Ok(())
    })
}

extern "C" fn sched_get_priority_min(policy: c_int) -> c_int {
    status(|| is_policy(policy).then_some(15).ok_or(INVALID))
}

extern "C" fn sched_get_priority_max(policy: c_int) -> c_int {
    status(|| is_policy(policy).then_some(47).ok_or(INVALID))
}

fn quality_of_service(thread: &Thread) -> (u32, c_int) {
    // A dispatch job's class is known only to the thread that runs it.
    let of_job =
        objrun_dispatch::Qos::current().filter(|_| std::ptr::eq(thread, Thread::current()));
    if let Some(class) = of_job {
        return (class.number(), 0);
    }
    match *thread.quality_of_service.lock() {
        (0, _) if thread.is_main() => (qos_class_main(), 0),
        (0, _) => (DEFAULT_CLASS, 0),
        chosen => chosen,
    }
}

extern "C" fn qos_class_main() -> u32 {
    INTERACTIVE_CLASS
}

extern "C" fn qos_class_self() -> u32 {
    quality_of_service(Thread::current()).0
}

extern "C" fn pthread_get_qos_class_np(
    of: &Thread,
    class: Ptr<u32>,
    priority: Ptr<c_int>,
) -> c_int {
    let chosen = quality_of_service(of);
    class.set(chosen.0);
    priority.set(chosen.1);
    0
}

extern "C" fn pthread_set_qos_class_self_np(class: u32, priority: c_int) -> c_int {
    let chosen = check_quality_of_service(class, priority);
    number(|| chosen.map(|chosen| *Thread::current().quality_of_service.lock() = chosen))
}

/// Intel Macs have no per-thread protection of JIT pages either.
extern "C" fn pthread_jit_write_protect_supported_np() -> c_int {
    0
}

extern "C" fn pthread_jit_write_protect_np(_enabled: c_int) {}

objrun_exports::exports! {
    host(c"libc.so.6"): [sched_yield, pthread_getconcurrency, pthread_setconcurrency],
    own: [
        pthread_setname_np, pthread_getname_np, pthread_threadid_np, pthread_main_np,
        pthread_main_thread_np, pthread_is_threaded_np, pthread_mach_thread_np,
        pthread_from_mach_thread_np, pthread_get_stackaddr_np, pthread_get_stacksize_np,
        pthread_cpu_number_np, pthread_getschedparam, pthread_setschedparam,
        sched_get_priority_min, sched_get_priority_max, qos_class_main, qos_class_self,
        pthread_get_qos_class_np, pthread_set_qos_class_self_np,
        pthread_jit_write_protect_supported_np, pthread_jit_write_protect_np,
    ],
    named: ["pthread_yield_np" => objrun_exports::host_symbol(c"libc.so.6", c"sched_yield")],
}
