//! The pthread under an NSThread.
//!
//! A thread's key owns its object, and the key's destructor ends it. objrun stands in for glibc's
//! `pthread_create`, so a thread made here is ready for Mach-O code.

use std::ffi::{CString, c_char, c_int, c_void};
use std::mem::MaybeUninit;
use std::sync::OnceLock;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::{io, ptr};

use objrun_interface::expansion::RawId;

use crate::concurrency::darwin_function;
use crate::prelude::*;

/// glibc keeps thread-locals on a thread's stack, and its functions need more than Darwin's.
const EXTRA_STACK: usize = 128 << 10;

thread_local! {
    static CURRENT: Cell<Option<&'static NSThread>> = const { Cell::new(None) };
}

static MAIN: AtomicPtr<NSThread> = AtomicPtr::new(ptr::null_mut());

// Ending a thread unwinds these, which the `libc` crate's declarations do not allow.
unsafe extern "C-unwind" {
    safe fn pthread_exit(value: *mut c_void) -> !;
    fn pthread_create(
        thread: *mut libc::pthread_t,
        attributes: *const libc::pthread_attr_t,
        routine: unsafe extern "C-unwind" fn(RawId) -> *mut c_void,
        argument: RawId,
    ) -> c_int;
}

fn is_first_thread() -> bool {
    // SAFETY: neither has a precondition.
    unsafe { libc::gettid() == libc::getpid() }
}

pub fn main() -> &'static NSThread {
    // SAFETY: the pointer holds a reference for good.
    if let Some(main) = unsafe { MAIN.load(Acquire).as_ref() } {
        return main;
    }
    let new = NSThread::adopted(NSQualityOfService::USER_INTERACTIVE);
    new.ivars().number.get_or_init(|| 1);
    new.ivars().name.set(Some(ns!("main").retained()));
    let pointer = ptr::from_ref(&*new).cast_mut();
    match MAIN.compare_exchange(ptr::null_mut(), pointer, AcqRel, Acquire) {
        Ok(_) => new.leak(),
        Err(_) => main(),
    }
}

#[inline]
pub fn current() -> &'static NSThread {
    CURRENT.get().unwrap_or_else(|| {
        occupy(match is_first_thread() {
            true => main().retained(),
            false => NSThread::adopted(NSQualityOfService::current()),
        })
    })
}

/// Makes it the calling thread's object.
fn occupy(thread: Retained<NSThread>) -> &'static NSThread {
    static KEY: OnceLock<libc::pthread_key_t> = OnceLock::new();
    let key = *KEY.get_or_init(|| {
        let mut key = 0;
        // SAFETY: each function has the type that is asked for.
        let failure = unsafe {
            libc::pthread_atfork(None, None, Some(in_child_of_fork));
            libc::pthread_key_create(&mut key, Some(ended))
        };
        assert!(failure == 0, "the host has no thread key left");
        key
    });
    let thread = thread.leak();
    CURRENT.set(Some(thread));
    // SAFETY: the key takes over the reference.
    unsafe { libc::pthread_setspecific(key, ptr::from_ref(thread).cast()) };
    thread
}

unsafe extern "C" fn ended(thread: *mut c_void) {
    // SAFETY: it is the reference that `occupy` gave to the key.
    let thread = unsafe { Retained::<NSThread>::from_raw(RawId(thread)) };
    autoreleasepool(|| thread.end());
    CURRENT.set(None);
    autoreleasepool(|| drop(thread));
}

/// The one thread that a child has is its main thread.
extern "C" fn in_child_of_fork() {
    let survivor = CURRENT.get().map(|thread| thread.retained().leak());
    MAIN.store(
        survivor.map_or(ptr::null(), ptr::from_ref).cast_mut(),
        Release,
    );
}

pub fn spawn(thread: &NSThread, stack_size: usize) -> io::Result<()> {
    unsafe extern "C-unwind" fn begin(thread: RawId) -> *mut c_void {
        // SAFETY: it is the reference that is handed over below.
        occupy(unsafe { Retained::from_raw(thread) }).live();
        ptr::null_mut()
    }
    let (mut attributes, mut handle) = (MaybeUninit::uninit(), 0);
    let (attributes, thread) = (attributes.as_mut_ptr(), thread.retained().into_raw());
    // SAFETY: the attributes are initialized first, and the reference goes to the thread if there is one.
    unsafe {
        libc::pthread_attr_init(attributes);
        libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        libc::pthread_attr_setstacksize(attributes, stack_size + EXTRA_STACK);
        let failure = pthread_create(&mut handle, attributes, begin, thread);
        libc::pthread_attr_destroy(attributes);
        if failure != 0 {
            drop(Id::from_raw(thread));
            return Err(io::Error::from_raw_os_error(failure));
        }
    }
    Ok(())
}

pub fn exit() -> ! {
    // SAFETY: this is its type.
    match unsafe { darwin_function::<extern "C-unwind" fn(usize) -> !>(c"pthread_exit") } {
        Some(exit) => exit(0),
        None => pthread_exit(ptr::null_mut()),
    }
}

/// Names the calling thread, with as much of the text as fits.
pub fn set_name(name: &str) {
    const DARWIN_LIMIT: usize = 63;
    const LINUX_LIMIT: usize = 15;
    let within = |limit| CString::new(&name[..name.floor_char_boundary(limit)]).unwrap_or_default();
    // SAFETY: this is its type, and both take a C string.
    unsafe {
        match darwin_function::<unsafe extern "C" fn(*const c_char) -> c_int>(c"pthread_setname_np")
        {
            Some(set_name) => set_name(within(DARWIN_LIMIT).as_ptr()),
            // To Linux, the first thread's name is the process's.
            None if is_first_thread() => 0,
            None => libc::pthread_setname_np(libc::pthread_self(), within(LINUX_LIMIT).as_ptr()),
        };
    }
}

/// Only libSystem keeps a thread's class.
pub fn set_quality(quality: NSQualityOfService) {
    type SetClass = extern "C" fn(u32, c_int) -> c_int;
    // SAFETY: this is its type.
    if let Some(set) = unsafe { darwin_function::<SetClass>(c"pthread_set_qos_class_self_np") } {
        set(quality.class(), 0);
    }
}
