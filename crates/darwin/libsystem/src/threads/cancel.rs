//! `pthread_cancel`.
//!
//! glibc's unwinds the stack, which Darwin's does not. Here a cancellation point looks for a
//! request as it begins, and again if it is interrupted. A thread that is inside one is sent a
//! signal. That might land just before the system call, so its handler sets a timer to repeat it.
//!
//! The signal is sent under the thread list's lock, so that it cannot outlive the call.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Duration;
use std::{mem, ptr};

use super::exit::pthread_exit;
use super::futex::to_timespec;
use super::state::Cancellation;
use super::thread::{self, NO_SUCH_THREAD, Thread};
use crate::errno::{self, Errno, INVALID, number};
use crate::pointer::Ptr;
use crate::signal::internal::{self, resuming};
use crate::sys;

const CANCELED: usize = 1;
const ENABLE: c_int = 1;
const DEFERRED: c_int = 2;
const LOOK_AGAIN: Duration = Duration::from_millis(5);

impl Cancellation {
    fn due(&self) -> bool {
        self.requested.load(SeqCst) && !self.disabled.load(SeqCst)
    }

    /// Runs `sleep`, unless a request is due already. One that comes calls `wake` in a signal handler.
    pub fn waking<T>(&self, wake: &dyn Fn(), sleep: impl FnOnce() -> T) -> Option<T> {
        self.waker
            .store((&raw const wake).cast_mut().cast(), SeqCst);
        let result = (!self.due()).then(sleep);
        self.waker.store(ptr::null_mut(), SeqCst);
        result
    }

    fn look_again_soon(&self) {
        self.delete_timer();
        // SAFETY: a C structure of integers.
        let mut event: libc::sigevent = unsafe { mem::zeroed() };
        event.sigev_notify = libc::SIGEV_THREAD_ID;
        event.sigev_signo = internal::CANCEL;
        event.sigev_notify_thread_id = sys!(SYS_gettid).unwrap_or(0) as c_int;
        let mut timer = 0;
        if sys!(SYS_timer_create, libc::CLOCK_MONOTONIC, &event, &mut timer).is_ok() {
            self.timer.store(timer + 1, SeqCst);
            let once = [Duration::ZERO, LOOK_AGAIN].map(to_timespec);
            _ = sys!(SYS_timer_settime, timer, 0, &once, 0);
        }
    }
}

extern "C-unwind" fn on_signal(_: c_int, _: usize, _: &mut libc::ucontext_t) {
    let state = &Thread::local().cancellation;
    if !state.due() {
        return;
    }
    // SAFETY: the pointer is set only while this thread is inside `waking`.
    if let Some(wake) = unsafe { state.waker.load(SeqCst).as_ref() } {
        wake();
    } else if state.asynchronous.load(Relaxed) {
        pthread_exit(CANCELED);
    } else if state.at_point.load(SeqCst) {
        state.look_again_soon();
    }
}

/// Leaves any cancellation point, for a signal handler's time. True if the thread was in one.
pub fn leave_point() -> bool {
    let state = &Thread::local().cancellation;
    let was_at_point = state.at_point.swap(false, SeqCst);
    Thread::local().quieten_cancellation();
    was_at_point
}

/// Undoes [`leave_point`].
pub fn return_to_point() {
    let state = &Thread::local().cancellation;
    state.at_point.store(true, SeqCst);
    if state.due() {
        state.look_again_soon();
    }
}

/// Runs `wait` as a cancellation point. A request makes its system calls fail with `EINTR`, and
/// the caller then acts on it with [`pthread_testcancel`].
#[inline]
pub fn point<T>(wait: impl FnOnce() -> T) -> T {
    Thread::local().cancellation.at_point.store(true, SeqCst);
    pthread_testcancel();
    let result = wait();
    leave_point();
    result
}

/// Runs the body of a C function as a cancellation point. What it has done is never lost: the
/// thread ends only before it, or when it fails with `EINTR`.
#[inline]
pub fn as_point(function: impl Fn() -> usize) -> usize {
    let mut result = 0;
    let call = || {
        result = function();
        match result as c_int {
            -1 if errno::get() == libc::EINTR => Err(Errno(libc::EINTR)),
            _ => Ok(0),
        }
    };
    if point(|| resuming(call)).is_err() {
        pthread_testcancel();
    }
    result
}

/// The form of a C function that is a cancellation point, for an `exports!` table. The function
/// itself is the `$NOCANCEL` form, which the library's own code calls too.
macro_rules! cancellable {
    ($function:expr) => {{
        extern "C-unwind" fn point(
            a: usize,
            b: usize,
            c: usize,
            d: usize,
            e: usize,
            f: usize,
        ) -> usize {
            let function = $function as *const ();
            // SAFETY: these are the C caller's arguments for that function.
            $crate::threads::cancel::as_point(|| unsafe {
                $crate::host::call(function, [a, b, c, d, e, f])
            })
        }
        point
    }};
}
pub(crate) use cancellable;

extern "C-unwind" fn pthread_cancel(thread: Option<&Thread>) -> c_int {
    number(|| {
        let thread = thread.ok_or(NO_SUCH_THREAD)?;
        let state = &thread.cancellation;
        internal::handle(internal::CANCEL, 0, on_signal);
        state.requested.store(true, SeqCst);
        let _running = thread::running();
        let is_listening = state.at_point.load(SeqCst)
            || state.asynchronous.load(SeqCst)
            || !state.waker.load(SeqCst).is_null();
        if is_listening && state.due() {
            thread.interrupt(internal::CANCEL);
        }
        Ok(())
    })
}

#[inline]
pub extern "C-unwind" fn pthread_testcancel() {
    if Thread::local().cancellation.due() {
        pthread_exit(CANCELED);
    }
}

/// Sets a switch that Darwin spells as `when_clear` or zero, and reports its old value.
fn switch(flag: &AtomicBool, when_clear: c_int, value: c_int, old: Ptr<c_int>) -> c_int {
    number(|| {
        if value != 0 && value != when_clear {
            return Err(INVALID);
        }
        let was_set = flag.swap(value == 0, SeqCst);
        old.set(if was_set { 0 } else { when_clear });
        let state = &Thread::local().cancellation;
        Thread::local().quieten_cancellation();
        if state.asynchronous.load(Relaxed) {
            pthread_testcancel();
        }
        Ok(())
    })
}

extern "C-unwind" fn pthread_setcancelstate(state: c_int, old: Ptr<c_int>) -> c_int {
    switch(&Thread::local().cancellation.disabled, ENABLE, state, old)
}

extern "C-unwind" fn pthread_setcanceltype(kind: c_int, old: Ptr<c_int>) -> c_int {
    switch(
        &Thread::local().cancellation.asynchronous,
        DEFERRED,
        kind,
        old,
    )
}

objrun_exports::exports! {
    own: [pthread_cancel, pthread_testcancel, pthread_setcancelstate, pthread_setcanceltype],
}
