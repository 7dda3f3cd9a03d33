//! Stopping another thread and reading its registers, as garbage collectors and profilers do.
//!
//! The target is sent a real-time signal, whose handler publishes the interrupted context and
//! sleeps. The thread list's lock is held until then, so no thread is stopped while it holds it.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicPtr, AtomicU32};

use libc::ucontext_t;

use super::futex::{self, Deadline, EVERYONE, Sharing::Private};
use super::thread::{self, Thread};
use crate::apple::port::{self, FAILURE, INVALID_ARGUMENT, NOT_SUPPORTED, Port, Status};
use crate::host;
use crate::pointer::Ptr;
use crate::signal::context::REGISTERS;
use crate::signal::{Blocked, internal};

pub struct Suspension {
    count: AtomicU32,
    /// Non-zero while the thread is in the handler.
    stopped: AtomicU32,
    context: AtomicPtr<ucontext_t>,
}

fn await_value(word: &AtomicU32, wanted: u32) {
    while let seen = word.load(SeqCst)
        && seen != wanted
    {
        _ = futex::wait(word, seen, Private, Deadline::Never);
    }
}

fn announce(word: &AtomicU32, value: u32) {
    word.store(value, SeqCst);
    futex::wake(word, EVERYONE, Private);
}

extern "C-unwind" fn on_signal(_: c_int, _: usize, context: &mut ucontext_t) {
    let _blocked = Blocked::new(!0);
    internal::note_unseen();
    let state = &Thread::local().suspension;
    state.context.store(context, SeqCst);
    announce(&state.stopped, 1);
    await_value(&state.count, 0);
    announce(&state.stopped, 0);
}

extern "C" fn thread_suspend(port: Port) -> Status {
    if port == Thread::current().port() {
        return NOT_SUPPORTED;
    }
    internal::handle(internal::SUSPEND, libc::SA_RESTART, on_signal);
    port::call(|| {
        thread::with_port(port, |thread| {
            if thread.suspension.count.fetch_add(1, SeqCst) == 0 {
                host!(pthread_kill(thread.host(), internal::SUSPEND) -> c_int);
                await_value(&thread.suspension.stopped, 1);
            }
            Ok(())
        })
    })
}

extern "C" fn thread_resume(port: Port) -> Status {
    port::call(|| {
        thread::with_port(port, |Thread { suspension, .. }| {
            let count = suspension
                .count
                .load(SeqCst)
                .checked_sub(1)
                .ok_or(FAILURE)?;
            announce(&suspension.count, count);
            if count == 0 {
                await_value(&suspension.stopped, 0);
            }
            Ok(())
        })
    })
}

/// Gives `x86_thread_state64_t`, of a suspended thread only.
extern "C" fn thread_get_state(
    port: Port,
    flavor: c_int,
    state: Ptr<i64>,
    words: &mut u32,
) -> Status {
    const GENERAL_64: c_int = 4;
    const WORDS: u32 = 42;
    if flavor != GENERAL_64 || *words < WORDS {
        return INVALID_ARGUMENT;
    }
    port::call(|| {
        thread::with_port(port, |Thread { suspension, .. }| {
            if suspension.count.load(SeqCst) == 0 {
                return Err(NOT_SUPPORTED);
            }
            // SAFETY: the context is on the stack of the handler, which sleeps while the count is set.
            let registers = unsafe { &(*suspension.context.load(SeqCst)).uc_mcontext.gregs };
            state.copy_from(&REGISTERS.map(|register| registers[register as usize]));
            state.at(REGISTERS.len()).copy_from(&[
                registers[libc::REG_CSGSFS as usize] & 0xFFFF,
                0,
                0,
            ]);
            *words = WORDS;
            Ok(())
        })
    })
}

objrun_exports::exports! {
    own: [thread_suspend, thread_resume, thread_get_state],
}
