//! `<objc/thr.h>`: threads, recursive mutexes and conditions. Failure is -1, or null.

use std::cell::{Cell, UnsafeCell};
use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};

use objrun_runtime::internals::{Slot, thread_id};
use objrun_runtime::{Id, Imp, SelRef};

use crate::arch::lookup::objc_msg_lookup;

const FAILED: c_int = -1;

#[unsafe(no_mangle)]
static __objc_thread_exit_status: AtomicI32 = AtomicI32::new(0);

type Callback = extern "C-unwind" fn();

static CALLBACK: Slot<Option<Callback>> = Slot::new(None);
static HAS_THREADS: AtomicBool = AtomicBool::new(false);

thread_local! {
    static DATA: Cell<*mut c_void> = const { Cell::new(ptr::null_mut()) };
}

// The libc crate declares these as never unwinding, and ending a thread does.
unsafe extern "C-unwind" {
    fn pthread_exit(result: *const c_void) -> !;
    fn pthread_create(
        thread: &mut usize,
        attributes: *const libc::pthread_attr_t,
        start: extern "C-unwind" fn(*mut Message) -> *const c_void,
        argument: *mut Message,
    ) -> c_int;
}

#[unsafe(no_mangle)]
extern "C" fn __objc_init_thread_system() -> c_int {
    0
}

/// The callback runs on the first thread that is detached, unless another was added before.
#[unsafe(no_mangle)]
extern "C" fn objc_set_thread_callback(callback: Option<Callback>) -> Option<Callback> {
    CALLBACK.replace(callback)
}

#[repr(C)]
struct Message {
    receiver: Id,
    selector: SelRef,
    argument: Id,
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_detach(selector: SelRef, receiver: Id, argument: Id) -> usize {
    extern "C-unwind" fn start(message: *mut Message) -> *const c_void {
        // SAFETY: the box was given to this thread.
        let Message {
            receiver,
            selector,
            argument,
        } = *unsafe { Box::from_raw(message) };
        if !HAS_THREADS.swap(true, Relaxed) {
            CALLBACK.get().inspect(|callback| callback());
        }
        type Method = extern "C-unwind" fn(Id, SelRef, Id);
        // SAFETY: the method of a detached thread takes one object.
        let method =
            unsafe { std::mem::transmute::<Imp, Method>(objc_msg_lookup(receiver, selector)) };
        method(receiver, selector, argument);
        __objc_thread_exit_status.as_ptr().cast()
    }
    let message = Box::into_raw(Box::new(Message {
        receiver,
        selector,
        argument,
    }));
    let mut thread = 0;
    // SAFETY: the message goes to the new thread, or is taken back if there is none.
    unsafe {
        if pthread_create(&mut thread, ptr::null(), start, message) != 0 {
            drop(Box::from_raw(message));
            return 0;
        }
        libc::pthread_detach(thread as libc::pthread_t);
    }
    thread
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_thread_exit() -> c_int {
    // SAFETY: no frame of ours below a thread's method has anything to drop.
    unsafe { pthread_exit(__objc_thread_exit_status.as_ptr().cast()) }
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_add() {
    HAS_THREADS.store(true, Relaxed);
}

/// The runtime cleans up after any thread by itself.
#[unsafe(no_mangle)]
extern "C" fn objc_thread_remove() {}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_id() -> usize {
    thread_id()
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_yield() {
    std::thread::yield_now();
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_get_data() -> *mut c_void {
    DATA.get()
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_set_data(data: *mut c_void) -> c_int {
    DATA.set(data);
    0
}

/// This thread's policy and priority.
fn schedule() -> Option<(c_int, c_int)> {
    let (mut policy, mut parameters) = (0, libc::sched_param { sched_priority: 0 });
    // SAFETY: both results are writable.
    let status =
        unsafe { libc::pthread_getschedparam(libc::pthread_self(), &mut policy, &mut parameters) };
    (status == 0).then_some((policy, parameters.sched_priority))
}

#[unsafe(no_mangle)]
extern "C" fn objc_thread_get_priority() -> c_int {
    schedule().map_or(FAILED, |(_, priority)| priority)
}

/// The priority is held within what the thread's policy allows.
#[unsafe(no_mangle)]
extern "C" fn objc_thread_set_priority(priority: c_int) -> c_int {
    // SAFETY: these calls take no pointers.
    schedule().map_or(FAILED, |(policy, _)| unsafe {
        let (least, most) = (
            libc::sched_get_priority_min(policy),
            libc::sched_get_priority_max(policy),
        );
        status(libc::pthread_setschedprio(
            libc::pthread_self(),
            priority.clamp(least, most),
        ))
    })
}

fn status(error: c_int) -> c_int {
    if error == 0 { 0 } else { FAILED }
}

/// Programs read the first two fields. Locking and unlocking return the depth.
#[repr(C)]
struct Mutex {
    owner: AtomicUsize,
    depth: AtomicI32,
    backend: Box<UnsafeCell<libc::pthread_mutex_t>>,
}

impl Mutex {
    fn is_mine(&self) -> bool {
        self.owner.load(Relaxed) == thread_id()
    }

    fn hand_to(&self, owner: usize, depth: c_int) -> c_int {
        self.owner.store(owner, Relaxed);
        self.depth.store(depth, Relaxed);
        depth
    }

    fn take(&self, lock: unsafe extern "C" fn(*mut libc::pthread_mutex_t) -> c_int) -> c_int {
        // SAFETY: the backend is initialized, and does not move.
        if !self.is_mine() && unsafe { lock(self.backend.get()) } != 0 {
            return FAILED;
        }
        self.hand_to(thread_id(), self.depth.load(Relaxed) + 1)
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_allocate() -> Box<Mutex> {
    Box::new(Mutex {
        owner: 0.into(),
        depth: 0.into(),
        backend: Box::new(libc::PTHREAD_MUTEX_INITIALIZER.into()),
    })
}

/// Waits until no other thread holds it.
#[unsafe(no_mangle)]
unsafe extern "C" fn objc_mutex_deallocate(mutex: *mut Mutex) -> c_int {
    // SAFETY: it is null or came from `objc_mutex_allocate`, and once it is ours nothing else uses it.
    unsafe {
        let depth = objc_mutex_lock(mutex.as_ref());
        if depth != FAILED {
            drop(Box::from_raw(mutex));
        }
        depth
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_lock(mutex: Option<&Mutex>) -> c_int {
    mutex.map_or(FAILED, |mutex| mutex.take(libc::pthread_mutex_lock))
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_trylock(mutex: Option<&Mutex>) -> c_int {
    mutex.map_or(FAILED, |mutex| mutex.take(libc::pthread_mutex_trylock))
}

#[unsafe(no_mangle)]
extern "C" fn objc_mutex_unlock(mutex: Option<&Mutex>) -> c_int {
    let Some(mutex) = mutex.filter(|mutex| mutex.is_mine()) else {
        return FAILED;
    };
    match mutex.depth.load(Relaxed) {
        depth @ 2.. => mutex.hand_to(thread_id(), depth - 1),
        _ => {
            mutex.hand_to(0, 0);
            // SAFETY: this thread locked the backend.
            status(unsafe { libc::pthread_mutex_unlock(mutex.backend.get()) })
        }
    }
}

#[repr(C)]
struct Condition(Box<UnsafeCell<libc::pthread_cond_t>>);

impl Condition {
    fn call(
        this: Option<&Self>,
        function: unsafe extern "C" fn(*mut libc::pthread_cond_t) -> c_int,
    ) -> c_int {
        this.map_or(FAILED, |condition| {
            // SAFETY: the backend is initialized, and does not move.
            status(unsafe { function(condition.0.get()) })
        })
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_allocate() -> Box<Condition> {
    Box::new(Condition(Box::new(libc::PTHREAD_COND_INITIALIZER.into())))
}

/// Wakes its waiters first.
#[unsafe(no_mangle)]
extern "C" fn objc_condition_deallocate(condition: Option<Box<Condition>>) -> c_int {
    objc_condition_broadcast(condition.as_deref());
    Condition::call(condition.as_deref(), libc::pthread_cond_destroy)
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_signal(condition: Option<&Condition>) -> c_int {
    Condition::call(condition, libc::pthread_cond_signal)
}

#[unsafe(no_mangle)]
extern "C" fn objc_condition_broadcast(condition: Option<&Condition>) -> c_int {
    Condition::call(condition, libc::pthread_cond_broadcast)
}

/// The mutex must be held exactly once.
#[unsafe(no_mangle)]
extern "C" fn objc_condition_wait(condition: Option<&Condition>, mutex: Option<&Mutex>) -> c_int {
    let held = mutex.filter(|mutex| mutex.is_mine() && mutex.depth.load(Relaxed) == 1);
    let Some((condition, mutex)) = condition.zip(held) else {
        return FAILED;
    };
    mutex.hand_to(0, 0);
    // SAFETY: both backends are initialized, and this thread locked the mutex's.
    let error = unsafe { libc::pthread_cond_wait(condition.0.get(), mutex.backend.get()) };
    mutex.hand_to(thread_id(), 1);
    status(error)
}
