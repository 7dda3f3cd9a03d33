//! `pthread_cancel`.
//!
//! glibc's unwinds the stack, which Darwin's does not. Here the target is sent a real-time signal,
//! a kind that Darwin programs cannot see. Its handler ends the thread if it was blocked at a
//! cancellation point, and otherwise sets a timer to look again. So other calls pay nothing.

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr};
use std::time::Duration;
use std::{mem, ptr};

use super::condition::Condition;
use super::futex::{EVERYONE, to_timespec};
use super::lifecycle::pthread_exit;
use super::thread::{NO_SUCH_THREAD, Thread};
use crate::errno::{INVALID, number};
use crate::pointer::Ptr;
use crate::{host, sys};

const SIGNAL: c_int = 63;
const CANCELED: usize = 1;
const ENABLE: c_int = 1;
const DEFERRED: c_int = 2;
const LOOK_AGAIN: Duration = Duration::from_millis(5);
const SYSCALL_INSTRUCTION: [u8; 2] = [0x0F, 0x05];

/// The cancellation points that the kernel restarts after a signal. The others return `EINTR`.
const RESTARTED: &[i64] = {
    use libc::*;
    &[
        SYS_read,
        SYS_readv,
        SYS_write,
        SYS_writev,
        SYS_open,
        SYS_openat,
        SYS_accept,
        SYS_accept4,
        SYS_connect,
        SYS_recvfrom,
        SYS_recvmsg,
        SYS_sendto,
        SYS_sendmsg,
        SYS_wait4,
        SYS_waitid,
        SYS_fcntl,
    ]
};

/// One thread's state. Only `requested` is written by another thread.
pub struct Cancellation {
    requested: AtomicBool,
    disabled: AtomicBool,
    asynchronous: AtomicBool,
    /// Inside [`point`].
    at_point: AtomicBool,
    /// Inside [`Self::waking`].
    condition: AtomicPtr<Condition>,
    /// The kernel's id of the timer plus one, or zero.
    timer: AtomicI32,
}

impl Cancellation {
    fn due(&self) -> bool {
        self.requested.load(SeqCst) && !self.disabled.load(SeqCst)
    }

    /// Runs `sleep`, which a request ends by broadcasting on `condition`, unless one is due already.
    pub fn waking<T>(&self, condition: &Condition, sleep: impl FnOnce() -> T) -> Option<T> {
        self.condition
            .store(ptr::from_ref(condition).cast_mut(), SeqCst);
        let result = (!self.due()).then(sleep);
        self.condition.store(ptr::null_mut(), SeqCst);
        result
    }

    /// Ignores requests from now on.
    pub fn finish(&self) {
        self.disabled.store(true, SeqCst);
        self.delete_timer();
    }

    fn delete_timer(&self) {
        if let timer @ 1.. = self.timer.swap(0, SeqCst) {
            _ = sys!(SYS_timer_delete, timer - 1);
        }
    }

    fn look_again_soon(&self) {
        self.delete_timer();
        // SAFETY: a C structure of integers.
        let mut event: libc::sigevent = unsafe { mem::zeroed() };
        event.sigev_notify = libc::SIGEV_THREAD_ID;
        event.sigev_signo = SIGNAL;
        event.sigev_notify_thread_id = sys!(SYS_gettid).unwrap_or(0) as c_int;
        let mut timer = 0;
        if sys!(SYS_timer_create, libc::CLOCK_MONOTONIC, &event, &mut timer).is_ok() {
            self.timer.store(timer + 1, SeqCst);
            let once = [Duration::ZERO, LOOK_AGAIN].map(to_timespec);
            _ = sys!(SYS_timer_settime, timer, 0, &once, 0);
        }
    }

    fn interrupted_at_point(&self, context: &libc::ucontext_t) -> bool {
        let registers = &context.uc_mcontext.gregs;
        let next = registers[libc::REG_RIP as usize] as *const [u8; 2];
        let result = registers[libc::REG_RAX as usize];
        let restarted =
            RESTARTED.contains(&result) || result == libc::SYS_futex && self.at_point.load(SeqCst);
        // The `syscall` instruction leaves the address of its successor in rcx.
        let after_call = registers[libc::REG_RCX as usize] as *const [u8; 2];
        if restarted && next.wrapping_add(1) == after_call {
            // SAFETY: the thread is about to execute these bytes.
            return unsafe { next.read() } == SYSCALL_INSTRUCTION;
        }
        result == -i64::from(libc::EINTR) && next == after_call
    }
}

extern "C-unwind" fn on_signal(_: c_int, _: usize, context: &libc::ucontext_t) {
    let state = &Thread::local().cancellation;
    if !state.due() {
        return;
    }
    // SAFETY: the pointer is set only while this thread waits on that condition.
    if let Some(condition) = unsafe { state.condition.load(SeqCst).as_ref() } {
        condition.wake(EVERYONE);
    } else if state.asynchronous.load(Relaxed) || state.interrupted_at_point(context) {
        pthread_exit(CANCELED);
    } else {
        state.look_again_soon();
    }
}

/// Runs a wait on a futex as a cancellation point.
pub fn point<T>(wait: impl FnOnce() -> T) -> T {
    let state = &Thread::current().cancellation;
    pthread_testcancel();
    state.at_point.store(true, SeqCst);
    let result = wait();
    state.at_point.store(false, SeqCst);
    result
}

fn notify(thread: &Thread) {
    if thread.cancellation.due() {
        host!(pthread_kill(thread.host(), SIGNAL) -> c_int);
    }
}

extern "C-unwind" fn pthread_cancel(thread: Option<&Thread>) -> c_int {
    number(|| {
        let thread = thread.ok_or(NO_SUCH_THREAD)?;
        super::thread::handle_private_signal(SIGNAL, on_signal);
        thread.cancellation.requested.store(true, SeqCst);
        notify(thread);
        Ok(())
    })
}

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
        let thread = Thread::current();
        thread.cancellation.delete_timer();
        notify(thread);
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
