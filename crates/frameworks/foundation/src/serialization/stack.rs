//! Room to recurse. An object codes its members from within its own method, so a graph takes stack in
//! proportion to its longest path, which for a linked list or a network is most of its objects.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::prelude::*;

/// A graph no deeper than this does not ask where the stack ends, which is slow on the main thread.
const SHALLOW: usize = 16;
/// What one level may use, the program's method included.
const RESERVE: usize = 128 << 10;
const SEGMENT_SIZE: usize = 8 << 20;
const GUARD_SIZE: usize = 64 << 10;

thread_local! {
    /// The lowest address of the stack in use, or zero until it is needed.
    static FLOOR: Cell<usize> = const { Cell::new(0) };
    /// A `&mut dyn FnMut()`, for [`enter`], which can take no pointer.
    static JOB: Cell<*mut c_void> = const { Cell::new(std::ptr::null_mut()) };
}

/// Runs `body`, on a new stack if this one is nearly used up.
#[inline]
pub(crate) fn with_stack_room<R>(depth: usize, body: impl FnOnce() -> R) -> R {
    if depth <= SHALLOW || has_room() {
        body()
    } else {
        on_new_stack(body)
    }
}

fn has_room() -> bool {
    if FLOOR.get() == 0 {
        FLOOR.set(threads_floor());
    }
    let mark = 0_u8;
    // On a stack that the program made, the distance means nothing and is almost surely large.
    (&raw const mark).addr().wrapping_sub(FLOOR.get()) > RESERVE
}

fn threads_floor() -> usize {
    let (mut attributes, mut floor, mut size) = (MaybeUninit::uninit(), std::ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once they have been filled.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstack(attributes.as_ptr(), &mut floor, &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    floor.addr().max(1)
}

/// An exception cannot unwind from one stack to another, so it is caught and thrown again.
#[cold]
#[inline(never)]
fn on_new_stack<R>(body: impl FnOnce() -> R) -> R {
    let (mut body, mut outcome) = (Some(body), None);
    switch(&mut || outcome = body.take().map(catch));
    match outcome {
        Some(Ok(result)) => result,
        Some(Err(exception)) => throw(&exception),
        None => raise!(
            NSMallocException,
            "*** there is no memory for a deeper stack"
        ),
    }
}

extern "C" fn enter() {
    // SAFETY: `switch` has just set it, and waits.
    unsafe { (*JOB.get().cast::<&mut dyn FnMut()>())() }
}

fn switch(mut job: &mut dyn FnMut()) {
    let mut contexts = [MaybeUninit::<libc::ucontext_t>::zeroed(); 2];
    let [here, there] = contexts.each_mut().map(MaybeUninit::as_mut_ptr);
    let (access, flags) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_STACK,
    );
    // SAFETY: the mapping is ours, and the context that runs on it has ended before it goes.
    unsafe {
        let segment = libc::mmap(std::ptr::null_mut(), SEGMENT_SIZE, access, flags, -1, 0);
        if segment == libc::MAP_FAILED {
            return;
        }
        libc::mprotect(segment, GUARD_SIZE, libc::PROT_NONE);
        libc::getcontext(there);
        (*there).uc_stack.ss_sp = segment;
        (*there).uc_stack.ss_size = SEGMENT_SIZE;
        (*there).uc_link = here;
        libc::makecontext(there, enter, 0);
        JOB.set((&raw mut job).cast());
        let floor = FLOOR.replace(segment.addr() + GUARD_SIZE);
        libc::swapcontext(here, there);
        FLOOR.set(floor);
        libc::munmap(segment, SEGMENT_SIZE);
    }
}
