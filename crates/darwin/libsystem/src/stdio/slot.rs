//! Where streams live, and their locks.
//!
//! A slot is never freed, only used again, so the list of all streams is walked with no lock of
//! its own. Each slot has a recursive mutex, which is skipped while the process has one thread.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32};

use super::device::Device;
use super::stream::{__SLBF, __SNBF, __SRD, __SWR, Stream};
use crate::prelude::*;
use crate::threads::futex::Sharing::Private;
use crate::threads::lock::{RawLock, single_threaded};
use crate::threads::thread::Thread;

/// A `FILE *`.
pub type File = &'static Slot;

#[repr(C)]
pub struct Slot {
    stream: UnsafeCell<Stream>,
    mutex: RawLock,
    /// How many more times the owner has locked it.
    depth: AtomicU32,
    taken: AtomicBool,
    next: AtomicPtr<Slot>,
}

// SAFETY: the stream is reached only through `Locked`; the other fields are atomic.
unsafe impl Sync for Slot {}

static STANDARD: [Slot; 3] = [
    Slot::new(Stream::new(Device::descriptor(0), 0, __SRD)),
    Slot::new(Stream::new(Device::descriptor(1), 1, __SWR)),
    Slot::new(Stream::new(Device::descriptor(2), 2, __SWR | __SNBF)),
];

/// `stdin`, `stdout` and `stderr`, which are variables that a program may assign.
pub static STANDARD_POINTERS: [AtomicPtr<Slot>; 3] = [
    standard_pointer(0),
    standard_pointer(1),
    standard_pointer(2),
];

static OPENED: AtomicPtr<Slot> = AtomicPtr::new(ptr::null_mut());

const fn standard_pointer(index: usize) -> AtomicPtr<Slot> {
    AtomicPtr::new(ptr::from_ref(&STANDARD[index]).cast_mut())
}

/// The stream in a `FILE *` variable.
pub fn load(pointer: &AtomicPtr<Slot>) -> Option<File> {
    // SAFETY: every `FILE *` is a slot, and slots are never freed.
    unsafe { pointer.load(Acquire).as_ref() }
}

fn standard(index: usize) -> File {
    load(&STANDARD_POINTERS[index]).unwrap_or(&STANDARD[index])
}

pub fn stdin() -> File {
    standard(0)
}

pub fn stdout() -> File {
    standard(1)
}

pub fn stderr() -> File {
    standard(2)
}

fn opened() -> impl Iterator<Item = File> {
    std::iter::successors(load(&OPENED), |slot| load(&slot.next))
}

/// Every slot, open or not.
pub fn all() -> impl Iterator<Item = File> {
    opened().chain(&STANDARD)
}

impl Slot {
    const fn new(stream: Stream) -> Self {
        Self {
            stream: UnsafeCell::new(stream),
            mutex: RawLock::new(),
            depth: AtomicU32::new(0),
            taken: AtomicBool::new(true),
            next: AtomicPtr::new(ptr::null_mut()),
        }
    }

    /// Gives `stream` a slot.
    pub fn open(stream: Stream) -> File {
        let claim = |slot: &File| !slot.taken.load(Relaxed) && !slot.taken.swap(true, Acquire);
        if let Some(slot) = opened().find(claim) {
            *slot.lock() = stream;
            return slot;
        }
        let slot: File = Box::leak(Box::new(Self::new(stream)));
        OPENED.update(Release, Acquire, |first| {
            slot.next.store(first, Relaxed);
            ptr::from_ref(slot).cast_mut()
        });
        slot
    }

    pub fn close(&'static self) -> Result<()> {
        let result = self.lock().close();
        self.taken.store(false, Release);
        result
    }

    /// Locks again if this thread is the owner, and otherwise by `take`, which is given its token.
    #[inline]
    fn enter(&self, take: impl FnOnce(u32) -> bool) -> bool {
        let token = Thread::current().token();
        if self.mutex.owner() != token {
            return take(token);
        }
        self.depth.store(self.depth.load(Relaxed) + 1, Relaxed);
        true
    }

    #[inline]
    pub extern "C" fn acquire(&self) {
        self.enter(|token| {
            self.mutex.lock(token, Private);
            true
        });
    }

    pub extern "C" fn try_acquire(&self) -> c_int {
        -c_int::from(!self.enter(|token| self.mutex.try_lock(token, Private)))
    }

    #[inline]
    pub extern "C" fn release(&self) {
        match self.depth.load(Relaxed) {
            0 => self.mutex.unlock(Private),
            depth => self.depth.store(depth - 1, Relaxed),
        }
    }

    #[inline]
    pub fn lock(&'static self) -> Locked {
        let held = !single_threaded();
        if held {
            self.acquire();
        }
        Locked { slot: self, held }
    }

    /// For the `_unlocked` functions, whose caller holds the lock.
    pub fn locked_by_caller(&'static self) -> Locked {
        Locked {
            slot: self,
            held: false,
        }
    }

    /// Reads the flags without waiting for a thread that may be blocked in a read.
    fn has(&self, flags: u16) -> bool {
        // SAFETY: an aligned read of a field that programs too read without the lock.
        unsafe { (&raw const (*self.stream.get())._flags).read_volatile() & flags == flags }
    }
}

pub struct Locked {
    slot: File,
    held: bool,
}

impl Deref for Locked {
    type Target = Stream;

    #[inline]
    fn deref(&self) -> &Stream {
        // SAFETY: this thread holds the lock, or is the only one.
        unsafe { &*self.slot.stream.get() }
    }
}

impl DerefMut for Locked {
    #[inline]
    fn deref_mut(&mut self) -> &mut Stream {
        // SAFETY: this thread holds the lock, or is the only one.
        unsafe { &mut *self.slot.stream.get() }
    }
}

impl Drop for Locked {
    #[inline]
    fn drop(&mut self) {
        if self.held {
            self.slot.release();
        }
    }
}

/// Flushes a line-buffered standard output before `reader` waits for a person.
pub fn show_prompt(reader: &Stream) {
    let output = stdout();
    if !ptr::eq(output.stream.get(), reader) && output.has(__SWR | __SLBF) {
        // A failure stays in standard output's own error flag.
        _ = errno::preserved(|| output.lock().flush());
    }
}

/// Flushes every stream, and reports the last failure to write.
pub fn flush_all() -> Result<()> {
    let mut result = Ok(());
    for slot in all().filter(|slot| slot.has(__SWR)) {
        result = slot.lock().flush().and(result);
    }
    // The thread that holds an input stream may be waiting for input that never comes.
    for slot in all().filter(|slot| slot.has(__SRD) && slot.try_acquire() == 0) {
        _ = slot.locked_by_caller().flush();
        slot.release();
    }
    result
}

/// Frees, in a new child process, the locks of the threads that it did not inherit.
pub fn reset_locks() {
    for slot in all().filter(|slot| slot.mutex.owner() != 0) {
        slot.depth.store(0, Relaxed);
        slot.mutex.unlock(Private);
    }
}

/// The executable's finalizers run after every `atexit` handler, whenever that was registered.
#[used]
#[unsafe(link_section = ".fini_array")]
static FLUSH_AT_EXIT: extern "C" fn() = {
    extern "C" fn flush() {
        _ = flush_all();
    }
    flush
};
