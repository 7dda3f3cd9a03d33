//! `pthread_exit`, by which a cancelled thread ends too.

use super::thread::Thread;
use crate::arch::thread::call_as_outermost;
use crate::prelude::*;

pub(super) extern "C-unwind" fn pthread_exit(value: usize) -> ! {
    let thread = Thread::current();
    thread.ignore_cancellation();
    thread.watch_for_end();
    // SAFETY: each entry lives in a frame of this thread that has not returned.
    while let Some(cleanup) = unsafe { thread.cleanups.load(Relaxed).as_ref() } {
        thread.cleanups.store(cleanup.next, Relaxed);
        (cleanup.routine)(cleanup.argument);
    }
    static EXIT: host::Symbol = host::Symbol::new();
    // Darwin runs no destructors on the way out, but glibc unwinds the stack. At the outermost frame
    // it stops, and jumps to the end of the thread.
    // SAFETY: glibc's function takes the value, and does not return.
    unsafe { call_as_outermost(value, EXIT.address(c"pthread_exit")) }
}
