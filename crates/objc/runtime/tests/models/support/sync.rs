//! The runtime's `support::sync`, on loom.
//!
//! Loom's own types cannot be in statics or in zeroed memory, and the runtime's are. So these have the
//! real layouts and never change. Each holds only its first value, and its address leads to an
//! object of loom's that lasts for one execution.

use std::cell::{self, RefMut, UnsafeCell};
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::ptr;
pub use std::sync::atomic::Ordering;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};

use loom::sync::atomic::AtomicUsize as LoomAtomic;
pub use objrun_locks::Rank;

use crate::explore::{self, at, find, granted};

#[derive(Default)]
pub struct Word {
    /// How the bits differ from the first value.
    change: LoomAtomic,
    /// Loom looks for a race only with a word's latest access, so a thread's own load hides other
    /// threads' loads from its store. A write to this makes every access count. It orders nothing.
    accesses: LoomAtomic,
}

fn word(address: usize) -> &'static LoomAtomic {
    let word = at(address, Word::default);
    word.accesses.fetch_add(1, Relaxed);
    &word.change
}

struct PlainStores;

/// Makes each store to this word a plain [write](explore::write), and each exchange a read. Loom lets
/// an exchange see a store that it is not ordered with, but the store might as well overwrite it.
pub fn forbid_racing_stores(address: usize) {
    at(address, || PlainStores);
}

macro_rules! atomic {
    ($name:ident $(<$generic:ident>)?, $type:ty, $from_bits:expr) => {
        #[repr(transparent)]
        #[derive(Default)]
        pub struct $name $(<$generic>)? (UnsafeCell<$type>);

        // SAFETY: it is never written.
        unsafe impl $(<$generic>)? Sync for $name $(<$generic>)? {}
        // SAFETY: as with the real one, a pointer in it is only a value.
        unsafe impl $(<$generic>)? Send for $name $(<$generic>)? {}

        impl $(<$generic>)? From<$type> for $name $(<$generic>)? {
            fn from(value: $type) -> Self {
                Self::new(value)
            }
        }

        impl $(<$generic>)? $name $(<$generic>)? {
            pub const fn new(value: $type) -> Self {
                Self(UnsafeCell::new(value))
            }

            pub unsafe fn from_ptr<'a>(pointer: *mut $type) -> &'a Self {
                // SAFETY: the caller's promise, as for the real one.
                unsafe { &*pointer.cast() }
            }

            pub fn as_ptr(&self) -> *mut $type {
                self.0.get()
            }

            pub fn into_inner(self) -> $type {
                self.value(find::<Word>(self.address()).map_or(0, |word| word.change.load(Relaxed)))
            }

            fn address(&self) -> usize {
                self.as_ptr().addr()
            }

            fn change(&self, value: $type) -> usize {
                // SAFETY: it is never written.
                value as usize ^ unsafe { *self.as_ptr() } as usize
            }

            fn value(&self, change: usize) -> $type {
                $from_bits(change ^ self.change($from_bits(0)))
            }

            #[track_caller]
            pub fn load(&self, order: Ordering) -> $type {
                self.value(word(self.address()).load(granted(order)))
            }

            #[track_caller]
            pub fn store(&self, value: $type, order: Ordering) {
                let word = word(self.address());
                find::<PlainStores>(self.address()).inspect(|_| explore::write(self.address(), 0));
                word.store(self.change(value), granted(order));
            }

            #[track_caller]
            pub fn swap(&self, value: $type, order: Ordering) -> $type {
                self.value(word(self.address()).swap(self.change(value), granted(order)))
            }

            #[track_caller]
            pub fn compare_exchange(
                &self,
                old: $type,
                new: $type,
                success: Ordering,
                failure: Ordering,
            ) -> Result<$type, $type> {
                let (word, old, new) = (word(self.address()), self.change(old), self.change(new));
                find::<PlainStores>(self.address()).inspect(|_| _ = explore::read(self.address()));
                let seen = word.compare_exchange(old, new, granted(success), granted(failure));
                seen.map(|seen| self.value(seen)).map_err(|seen| self.value(seen))
            }

            #[track_caller]
            pub fn fetch_update(
                &self,
                success: Ordering,
                failure: Ordering,
                mut change: impl FnMut($type) -> Option<$type>,
            ) -> Result<$type, $type> {
                let mut old = self.load(failure);
                while let Some(new) = change(old) {
                    match self.compare_exchange(old, new, success, failure) {
                        Ok(old) => return Ok(old),
                        Err(seen) => old = seen,
                    }
                }
                Err(old)
            }
        }
    };
}

atomic!(AtomicBool, bool, |bits: usize| bits != 0);
atomic!(AtomicU8, u8, |bits: usize| bits as u8);
atomic!(AtomicU32, u32, |bits: usize| bits as u32);
atomic!(AtomicUsize, usize, |bits: usize| bits);
atomic!(AtomicPtr<T>, *mut T, |bits: usize| bits as *mut T);

/// `membarrier`, restated. It falls in each thread either before or after each compiler fence there, and
/// orders the two threads accordingly. That is what exchanges on one word for each thread do.
struct Barriers([LoomAtomic; 3], cell::RefCell<Vec<usize>>);

fn barriers() -> &'static Barriers {
    at(0, || Barriers(Default::default(), Default::default()))
}

pub fn compiler_fence(_: Ordering) {
    let (Barriers(words, threads), me) = (barriers(), crate::thread::id());
    let known = threads.borrow().iter().position(|&thread| thread == me);
    let index = known.unwrap_or_else(|| {
        threads.borrow_mut().push(me);
        threads.borrow().len() - 1
    });
    words[index].fetch_add(1, AcqRel);
}

#[track_caller]
pub fn membarrier(_: rustix::thread::MembarrierCommand) -> std::io::Result<()> {
    for word in &barriers().0 {
        word.fetch_add(1, granted(AcqRel));
    }
    Ok(())
}

pub fn single_threaded() -> bool {
    !explore::has_threads()
}

pub fn spin_until(mut done: impl FnMut() -> bool) {
    while !done() {
        loom::thread::yield_now();
    }
}

/// A wait may always end early.
pub mod futex {
    pub use rustix::thread::futex::{Flags, Timespec};

    use super::AtomicU32;

    pub fn wait(_: &AtomicU32, _: Flags, _: u32, _: Option<&Timespec>) -> bool {
        true
    }

    pub fn wake(_: &AtomicU32, _: Flags, _: u32) -> bool {
        true
    }
}

/// Each execution works on its own copy of the first value. Every borrow counts as a write.
pub struct RefCell<T>(ManuallyDrop<cell::RefCell<T>>);

impl<T> RefCell<T> {
    pub const fn new(value: T) -> Self {
        Self(ManuallyDrop::new(cell::RefCell::new(value)))
    }

    pub fn borrow_mut<'a>(&self) -> RefMut<'a, T> {
        /// `T` need not be `Any`, so the copy is kept without its type.
        struct Copied(*mut (), unsafe fn(*mut ()));
        impl Drop for Copied {
            fn drop(&mut self) {
                // SAFETY: the function was made for this pointer.
                unsafe { self.1(self.0) }
            }
        }
        let address = ptr::from_ref(self).addr();
        explore::write(address, 0);
        // SAFETY: first values are constants, which own nothing, and one address has one type.
        unsafe {
            let copied = at(address, || {
                Copied(
                    Box::into_raw(Box::new(ptr::read(&*self.0))).cast(),
                    |copy| drop(Box::from_raw(copy.cast::<cell::RefCell<T>>())),
                )
            });
            (*copied.0.cast::<cell::RefCell<T>>()).borrow_mut()
        }
    }
}

pub struct Mutex<T>(RefCell<T>);

// SAFETY: loom's threads take turns on one real one, and each execution has its own copy of the data.
unsafe impl<T> Sync for Mutex<T> {}

pub struct Guard<T: 'static> {
    data: RefMut<'static, T>,
    lock: loom::sync::MutexGuard<'static, ()>,
    mutex: &'static Mutex<T>,
}

impl<T> Mutex<T> {
    pub const fn new(_: Rank, value: T) -> Self {
        Self(RefCell::new(value))
    }

    pub fn lock(&'static self) -> Guard<T> {
        let lock = at(ptr::from_ref(self).addr(), loom::sync::Mutex::default);
        self.guard(lock.lock().unwrap())
    }

    fn guard(&'static self, lock: loom::sync::MutexGuard<'static, ()>) -> Guard<T> {
        Guard {
            data: self.0.borrow_mut(),
            lock,
            mutex: self,
        }
    }
}

impl<T> Guard<T> {
    pub fn wait(self, condition: &Condvar) -> Self {
        drop(self.data);
        self.mutex.guard(condition.inner().wait(self.lock).unwrap())
    }
}

impl<T> Deref for Guard<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.data
    }
}

impl<T> DerefMut for Guard<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.data
    }
}

/// The byte gives each its own address.
pub struct Condvar(u8);

impl Condvar {
    pub const fn new() -> Self {
        Self(0)
    }

    fn inner(&self) -> &'static loom::sync::Condvar {
        at(ptr::from_ref(self).addr(), loom::sync::Condvar::new)
    }

    pub fn notify_all(&self) {
        self.inner().notify_all();
    }
}

/// The real check keeps what each real thread holds. Loom finds deadlocks for itself.
#[derive(Clone, Copy)]
pub struct Ranked;
pub struct Held;

impl Ranked {
    pub const fn new(_: Rank) -> Self {
        Self
    }

    pub fn hold(self) -> Held {
        Held
    }
}
