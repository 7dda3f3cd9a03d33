//! `<dispatch/once.h>`.
//!
//! A predicate is zero, then names the thread that runs the initializer, then is `DONE`, which
//! callers test inline. Waiting is rare, so all predicates share one lock and condition.

use std::sync::Condvar;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use objrun_locks::{Mutex, Rank};

use crate::base::block::{BlockRef, Function};
use crate::base::fatal;

const DONE: usize = !0;
const AWAITED: usize = 1;

static WAITING: Mutex<()> = Mutex::new(Rank::Leaf, ());
static FINISHED: Condvar = Condvar::new();

#[unsafe(no_mangle)]
extern "C" fn dispatch_once_f(predicate: &AtomicUsize, context: usize, function: Function) {
    if predicate.load(Acquire) == DONE {
        return;
    }
    // SAFETY: `pthread_self` has no precondition.
    let thread = unsafe { libc::pthread_self() } as usize;
    match predicate.compare_exchange(0, thread, Acquire, Acquire) {
        Ok(_) => {
            function.call(context);
            if predicate.swap(DONE, AcqRel) & AWAITED != 0 {
                let _waiting = WAITING.lock();
                FINISHED.notify_all();
            }
        }
        Err(owner) if owner & !AWAITED == thread => {
            fatal("dispatch_once called from its own initializer")
        }
        Err(_) => drop(
            WAITING
                .lock()
                .wait_while(&FINISHED, |()| predicate.fetch_or(AWAITED, AcqRel) != DONE),
        ),
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_once(predicate: &AtomicUsize, block: BlockRef) {
    dispatch_once_f(predicate, block.context(), block.function());
}
