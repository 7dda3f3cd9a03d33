//! Stopping another thread and reaching its registers, as garbage collectors and profilers do.
//!
//! The target is sent a real-time signal, whose handler publishes the interrupted context and
//! sleeps. The thread list's lock is held until then, so no thread is stopped while it holds it.

use std::ffi::c_int;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;

use libc::ucontext_t;

use super::futex::{self, Deadline, EVERYONE, Sharing::Private};
use super::thread::{self, Thread};
use crate::apple::port::{self, FAILURE, INVALID_ARGUMENT, NOT_SUPPORTED, Outcome, Port, Status};
use crate::arch::registers::Flavor;
use crate::host;
use crate::pointer::Ptr;
use crate::signal::{Blocked, internal};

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

/// The caller holds the thread list's lock, here and in [`resume`].
fn suspend(thread: &Thread) -> Outcome {
    if thread.port() == Thread::local().port() {
        return Err(NOT_SUPPORTED);
    }
    if thread.suspension.count.fetch_add(1, SeqCst) == 0 {
        internal::handle(internal::SUSPEND, libc::SA_RESTART, on_signal);
        host!(pthread_kill(thread.host(), internal::SUSPEND) -> c_int);
        await_value(&thread.suspension.stopped, 1);
    }
    Ok(())
}

fn resume(Thread { suspension, .. }: &Thread) -> Outcome {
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
}

extern "C" fn thread_suspend(port: Port) -> Status {
    port::call(|| thread::with_port(port, suspend))
}

extern "C" fn thread_resume(port: Port) -> Status {
    port::call(|| thread::with_port(port, resume))
}

/// Runs `body` on another thread's registers: those at its fault, if it waits for an exception
/// handler, and otherwise those at which it is stopped.
fn with_registers(port: Port, body: impl FnOnce(&mut ucontext_t) -> Outcome) -> Outcome {
    thread::with_port(port, |thread| {
        // SAFETY: a faulted thread clears this pointer under the lock before it goes on.
        if let Some(context) = unsafe { thread.exceptions.context.load(SeqCst).as_mut() } {
            return body(context);
        }
        suspend(thread)?;
        // SAFETY: the context is on the stack of the handler, which sleeps while the count is set.
        let result = body(unsafe { &mut *thread.suspension.context.load(SeqCst) });
        resume(thread).and(result)
    })
}

extern "C" fn thread_get_state(
    port: Port,
    flavor: u32,
    state: Ptr<u32>,
    words: &mut u32,
) -> Status {
    port::call(|| {
        let flavor = Flavor::new(flavor).filter(|it| it.length() <= *words as usize);
        let flavor = flavor.ok_or(INVALID_ARGUMENT)?;
        with_registers(port, |context| {
            flavor.get(context, state);
            *words = flavor.length() as u32;
            Ok(())
        })
    })
}

extern "C" fn thread_set_state(port: Port, flavor: u32, state: Ptr<u32>, words: u32) -> Status {
    port::call(|| {
        let (flavor, state) = (
            Flavor::new(flavor).ok_or(INVALID_ARGUMENT)?,
            state.slice(words as usize),
        );
        with_registers(port, |context| {
            flavor.set(context, state).ok_or(INVALID_ARGUMENT)
        })
    })
}

objrun_exports::exports! {
    own: [thread_suspend, thread_resume, thread_get_state, thread_set_state],
}
