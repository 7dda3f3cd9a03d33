//! Starting and joining threads.

use std::ffi::{c_int, c_void};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;

use super::attributes::{Attributes, HostAttributes};
use super::cancel;
use super::exit::pthread_exit;
use super::futex::{self, Deadline, Sharing, TIMED_OUT};
use super::thread::{NO_SUCH_THREAD, Thread};
use crate::errno::{self, Result, check_number, number};
use crate::host;
use crate::pointer::Ptr;
use crate::signal::{mask, stack};

type Routine = extern "C-unwind" fn(usize) -> usize;

/// glibc's `pthread_create`, which the one below hides.
fn host_create(thread: usize, attributes: usize, routine: Routine, argument: usize) -> c_int {
    static CREATE: AtomicPtr<()> = AtomicPtr::new(std::ptr::null_mut());
    if CREATE.load(Relaxed).is_null() {
        // SAFETY: the name is a C string.
        let found = unsafe { libc::dlsym(libc::RTLD_NEXT, c"pthread_create".as_ptr()) };
        CREATE.store(found.cast(), Relaxed);
    }
    let arguments = [thread, attributes, routine as usize, argument];
    // SAFETY: this is glibc's function, and the arguments are in its order.
    unsafe { host::call(CREATE.load(Relaxed), arguments) }
}

/// Starts a thread, which waits until `prepare` has seen its record.
fn spawn(
    attributes: usize,
    routine: Routine,
    argument: usize,
    prepare: impl FnOnce(&'static Thread),
) -> Result<()> {
    extern "C-unwind" fn begin(start: usize) -> usize {
        // SAFETY: `spawn` passes a box of this type, and gives it up.
        let (routine, argument) = *unsafe { Box::from_raw(start as *mut (Routine, usize)) };
        let thread = Thread::local();
        thread.occupy();
        while thread.released.load(Acquire) == 0 {
            _ = futex::wait(&thread.released, 0, Sharing::Private, Deadline::Never);
        }
        thread.watch_for_end();
        mask::catch_up();
        stack::prepare_new_thread();
        errno::set(0);
        routine(argument)
    }

    let start = Box::into_raw(Box::new((routine, argument)));
    let mut host = 0usize;
    let result = (&raw mut host).expose_provenance();
    let inheritance = mask::Inheritance::new();
    check_number(errno::preserved(|| {
        host_create(result, attributes, begin, start as usize)
    }))
    // SAFETY: no thread was started, so the box is still ours.
    .inspect_err(|_| drop(unsafe { Box::from_raw(start) }))?;
    // SAFETY: the thread cannot end before it is released.
    let thread = unsafe { Thread::of_host(host) };
    inheritance.leave_to(thread);
    thread.enroll();
    prepare(thread);
    let released = &raw const thread.released;
    thread.released.store(1, Release);
    futex::wake(released, 1, Sharing::Private);
    Ok(())
}

/// Stands in for glibc's function, for Foundation, libdispatch and the host's libraries. Their
/// threads run Mach-O code too, which would otherwise see the key base of the thread's creator.
#[unsafe(export_name = "pthread_create")]
extern "C" fn create_for_host(
    result: Ptr<usize>,
    attributes: usize,
    routine: Routine,
    argument: usize,
) -> c_int {
    if Thread::main().is_none() {
        return host_create(result.as_ptr() as usize, attributes, routine, argument);
    }
    let started = spawn(attributes, routine, argument, |new| result.set(new.host()));
    started.map_or_else(|error| error.0, |()| 0)
}

extern "C" fn pthread_create(
    result: Ptr<&'static Thread>,
    attributes: Option<&Attributes>,
    routine: Routine,
    argument: usize,
) -> c_int {
    number(|| {
        let attributes = attributes.unwrap_or(&Attributes::DEFAULT).valid()?;
        let host = HostAttributes::new(attributes)?;
        let host = (&raw const host).expose_provenance();
        spawn(host, routine, argument, |thread| {
            attributes.apply_to(thread);
            thread.signals.is_known.store(true, Relaxed);
            result.set(thread);
        })
    })
}

extern "C" fn pthread_join(thread: Option<&Thread>, value: Ptr<*mut c_void>) -> c_int {
    number(|| {
        let host = thread.ok_or(NO_SUCH_THREAD)?.host();
        check_number(errno::preserved(
            || host!(pthread_join(host, value) -> c_int),
        ))
    })
}

/// No signal ends glibc's join. So that gets a moment, in which it also finds any misuse, and a
/// longer wait is made on the thread's record.
extern "C-unwind" fn join_as_point(thread: Option<&Thread>, value: Ptr<*mut c_void>) -> c_int {
    const MOMENT: Duration = Duration::from_millis(10);
    cancel::pthread_testcancel();
    number(|| {
        let thread = thread.ok_or(NO_SUCH_THREAD)?;
        let (host, clock) = (thread.host(), libc::CLOCK_MONOTONIC);
        let until = futex::to_timespec(futex::uptime() + MOMENT);
        let join = || host!(pthread_clockjoin_np(host, value, clock, &until) -> c_int);
        match check_number(errno::preserved(join)) {
            Err(TIMED_OUT) => while !cancel::point(|| thread.await_end()) {},
            joined => return joined,
        }
        check_number(pthread_join(Some(thread), value))
    })
}

extern "C" fn pthread_detach(thread: Option<&Thread>) -> c_int {
    number(|| check_number(host!(pthread_detach(thread.ok_or(NO_SUCH_THREAD)?.host()) -> c_int)))
}

extern "C" fn pthread_self() -> &'static Thread {
    Thread::current()
}

extern "C" fn pthread_equal(one: usize, other: usize) -> c_int {
    (one == other).into()
}

extern "C" fn pthread_kill(thread: Option<&Thread>, signal: c_int) -> c_int {
    number(|| {
        let thread = thread.ok_or(NO_SUCH_THREAD)?;
        let signal = crate::signal::to_host(signal)?;
        // glibc reports success for a thread that has ended, where Darwin does not.
        thread.id()?;
        check_number(host!(pthread_kill(thread.host(), signal) -> c_int))
    })
}

/// Darwin's is a signature and then a word, which serves as glibc's `pthread_once_t`.
extern "C-unwind" fn pthread_once(once: Ptr<u64>, routine: usize) -> c_int {
    host!(pthread_once(once.at(1), routine) -> c_int)
}

objrun_exports::exports! {
    own: [
        pthread_create, pthread_exit, pthread_detach, pthread_self, pthread_equal,
        pthread_kill, pthread_once,
    ],
    named: ["pthread_join" => join_as_point, "pthread_join$NOCANCEL" => pthread_join],
}
