//! Autorelease pools: one stack for each thread, of objects and the boundaries between pools.
//!
//! A boundary is its own token: its position, a mark of its thread, and a low bit that no object in
//! the stack has. So popping a stale or foreign token is noticed. No lock is needed.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::{Object, arc};
use crate::{fatal, inform, options, thread};

/// All zeros is an empty stack.
pub(crate) struct PoolStack {
    top: Cell<*mut usize>,
    /// Where [`PoolStack::add_quickly`] stops: the end, or null while a switch watches every addition.
    limit: Cell<*mut usize>,
    base: Cell<*mut usize>,
    capacity: Cell<usize>,
    /// See [`super::handoff`].
    pub(super) offered_to: Cell<usize>,
    peak: Cell<usize>,
}

const FIRST_CAPACITY: usize = 256;
/// A stack larger than this shrinks once it is mostly empty.
const KEPT_CAPACITY: usize = 1 << 14;

/// Set for a program whose SDK is older than macOS 10.12's.
pub(crate) static TOLERATES_BAD_POPS: AtomicBool = AtomicBool::new(false);

/// A pool on this thread's stack.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub struct Pool(usize);

impl Pool {
    const POSITION_SHIFT: u32 = 24;

    #[inline(always)]
    fn at(position: usize) -> Self {
        let thread = (thread::id() >> 11) % (1 << Self::POSITION_SHIFT);
        Self(position << Self::POSITION_SHIFT | thread | 1)
    }

    #[inline(always)]
    pub fn push() -> Self {
        #[cold]
        fn push_slowly(stack: &PoolStack) -> Pool {
            static SERIAL: AtomicUsize = AtomicUsize::new(0);
            let mut pool = Pool::at(stack.len());
            crate::launch::start();
            if options::DEBUG_POOL_ALLOCATION.is_on() {
                // A stale token then matches no later pool in its position.
                pool.0 ^= SERIAL.fetch_add(2, Relaxed) % (1 << Pool::POSITION_SHIFT);
            }
            stack.push(pool.0);
            pool
        }
        let stack = &thread::current().pools;
        let pool = Self::at(stack.len());
        match stack.push_quickly(pool.0) {
            true => pool,
            false => push_slowly(stack),
        }
    }

    #[cold]
    fn refuse(self) {
        static WARNED: AtomicBool = AtomicBool::new(false);
        let complaint = format!(
            "Invalid or prematurely-freed autorelease pool {:#x}.",
            self.0
        );
        if !TOLERATES_BAD_POPS.load(Relaxed) || options::DEBUG_POOL_ALLOCATION.is_on() {
            fatal!("{complaint}");
        }
        if !WARNED.swap(true, Relaxed) {
            inform!(
                "{complaint} Proceeding anyway because the app is old. Memory errors are likely."
            );
        }
    }

    /// Releases what was autoreleased since [`Pool::push`], inner pools included.
    #[inline(always)]
    pub fn pop(self) {
        let (stack, position) = (&thread::current().pools, self.0 >> Self::POSITION_SHIFT);
        if stack.entries().get(position) != Some(&self.0) {
            return self.refuse();
        }
        if stack.limit.get().is_null() {
            stack.report_peak();
        }
        stack.release_down_to(position);
        if stack.capacity.get() > KEPT_CAPACITY && stack.len() < stack.capacity.get() / 4 {
            stack.resize(KEPT_CAPACITY.max(2 * stack.len()));
        }
    }

    /// Turns this open pool's own objects around, so that the oldest is released first.
    pub fn reverse(self) {
        let (stack, first) = (
            &thread::current().pools,
            (self.0 >> Self::POSITION_SHIFT) + 1,
        );
        let above = stack.entries()[first..].iter();
        let count = above.take_while(|&entry| entry & 1 == 0).count();
        // SAFETY: these entries were just read, and nothing else borrows them.
        unsafe { std::slice::from_raw_parts_mut(stack.base.get().add(first), count) }.reverse();
    }

    /// Whether it is still on this thread's stack.
    pub fn is_open(self) -> bool {
        thread::current()
            .pools
            .entries()
            .get(self.0 >> Self::POSITION_SHIFT)
            == Some(&self.0)
    }
}

/// This thread's stack, oldest first: each autoreleased object, and `None` where a pool begins.
pub fn pending() -> Vec<Option<Object>> {
    thread::current()
        .pools
        .entries()
        .iter()
        .map(|&entry| object_in(entry))
        .collect()
}

fn object_in(entry: usize) -> Option<Object> {
    if entry & 1 == 0 {
        // SAFETY: an entry that is not a boundary is an object that the pool keeps alive.
        unsafe { Object::from_ptr(entry as *const c_void) }
    } else {
        None
    }
}

impl PoolStack {
    #[inline(always)]
    fn len(&self) -> usize {
        (self.top.get() as usize - self.base.get() as usize) / size_of::<usize>()
    }

    /// Not to be kept across a push or a release.
    #[inline(always)]
    fn entries(&self) -> &[usize] {
        // SAFETY: what lies between the base and the top has been written.
        unsafe { ptr::slice_from_raw_parts(self.base.get(), self.len()).as_ref() }
            .unwrap_or_default()
    }

    #[inline(always)]
    fn push_quickly(&self, entry: usize) -> bool {
        let has_room = self.top.get() < self.limit.get();
        if has_room {
            // SAFETY: the top is short of the end.
            unsafe { self.push_into_room(entry) };
        }
        has_room
    }

    /// # Safety
    /// The stack is not full.
    #[inline(always)]
    unsafe fn push_into_room(&self, entry: usize) {
        debug_assert!(self.len() < self.capacity.get());
        let top = self.top.replace(self.top.get().wrapping_add(1));
        // SAFETY: the caller's promise.
        unsafe { top.write(entry) };
    }

    #[inline(always)]
    fn push(&self, entry: usize) {
        #[cold]
        fn push_slowly(stack: &PoolStack, entry: usize) {
            if stack.len() == stack.capacity.get() {
                crate::launch::start();
                thread::current().clean_up_at_exit();
                stack.resize(FIRST_CAPACITY.max(2 * stack.len()));
            }
            // SAFETY: there is room now.
            unsafe { stack.push_into_room(entry) };
        }
        if !self.push_quickly(entry) {
            push_slowly(self, entry);
        }
    }

    fn resize(&self, capacity: usize) {
        let len = self.len();
        debug_assert!(len <= capacity);
        // SAFETY: the base is null or came from this call.
        let base = unsafe { libc::realloc(self.base.get().cast(), capacity * size_of::<usize>()) }
            .cast::<usize>();
        if base.is_null() {
            fatal!("out of memory for {len} pending autoreleases");
        }
        let watchers = [
            options::DEBUG_MISSING_POOLS,
            options::DEBUG_POOL_ALLOCATION,
            options::PRINT_POOL_HIGHWATER,
        ];
        let watched = watchers.iter().any(|switch| switch.is_on());
        self.limit.set(if watched {
            ptr::null_mut()
        } else {
            base.wrapping_add(capacity)
        });
        self.top.set(base.wrapping_add(len));
        self.base.set(base);
        self.capacity.set(capacity);
    }

    #[inline(always)]
    pub(super) fn add_quickly(&self, object: Object) -> bool {
        debug_assert!(!object.is_tagged(), "it would pass for a boundary");
        self.push_quickly(object.address())
    }

    pub(super) fn add_unchecked(&self, object: Object) {
        debug_assert!(!object.is_tagged(), "it would pass for a boundary");
        self.push(object.address());
    }

    /// With no pool in place, the object is released when the thread exits.
    pub(super) fn add(&self, object: Object) {
        if options::DEBUG_MISSING_POOLS.is_on() && self.len() == 0 {
            return objc_autoreleaseNoPool(object);
        }
        self.add_unchecked(object);
    }

    /// Takes `object` back, if it was the last to be added.
    #[inline(always)]
    pub(super) fn take_top(&self, object: Object) -> bool {
        let (top, base) = (self.top.get(), self.base.get());
        // SAFETY: the stack is not empty, so the entry below the top has been written.
        let on_top = top != base && unsafe { top.sub(1).read() } == object.address();
        if on_top {
            self.top.set(top.wrapping_sub(1));
        }
        on_top
    }

    /// A `dealloc` may autorelease more, and even move the stack, so each turn looks afresh.
    #[inline(always)]
    fn release_down_to(&self, position: usize) {
        while self.top.get() > self.base.get().wrapping_add(position) {
            self.top.set(self.top.get().wrapping_sub(1));
            // SAFETY: that was the last entry.
            arc::release(object_in(unsafe { self.top.get().read() }));
        }
    }

    #[cold]
    fn report_peak(&self) {
        let (pending, thread) = (self.len(), thread::id());
        if options::PRINT_POOL_HIGHWATER.is_on() && pending > self.peak.get() + FIRST_CAPACITY {
            self.peak.set(pending);
            inform!(
                "POOL HIGHWATER: new high water mark of {pending} pending releases for thread {thread:#x}:"
            );
        }
    }

    pub(crate) fn drain_and_free(&self) {
        self.release_down_to(0);
        // SAFETY: the base is null or came from `realloc`, and is forgotten here.
        unsafe { libc::free(self.base.take().cast()) };
        self.top.take();
        self.limit.take();
        self.capacity.take();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_autoreleasePoolPush() -> Pool {
    Pool::push()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleasePoolPop(pool: Pool) {
    pool.pop();
}

/// A place for a breakpoint.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn objc_autoreleaseNoPool(object: Object) {
    crate::warn_if!(
        DEBUG_MISSING_POOLS,
        "MISSING POOLS: ({:#x}) Object {object:p} of class {} autoreleased with no pool in place - just leaking - \
         break on objc_autoreleaseNoPool() to debug",
        thread::id(),
        object.class(),
    );
}

#[unsafe(no_mangle)]
pub extern "C" fn _objc_autoreleasePoolPrint() {
    let entries = thread::current().pools.entries();
    inform!("##############");
    inform!("AUTORELEASE POOLS for thread {:#x}", thread::id());
    inform!("{} releases pending.", entries.len());
    for entry in entries {
        match object_in(*entry) {
            Some(object) => inform!("[{entry:p}]  {:#16x}  {}", object.address(), object.class()),
            None => inform!("[{entry:p}]  ################  POOL {entry:#x}"),
        }
    }
    inform!("##############");
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_autoreleasePoolPush() -> Pool {
    objc_autoreleasePoolPush()
}

#[unsafe(no_mangle)]
extern "C-unwind" fn _objc_autoreleasePoolPop(pool: Pool) {
    objc_autoreleasePoolPop(pool)
}

/// `@autoreleasepool`. As there, an exception leaves the pool for an outer one to pop, since the
/// thrown object may be in it.
#[inline]
pub fn autoreleasepool<R>(body: impl FnOnce() -> R) -> R {
    let pool = Pool::push();
    let result = body();
    pool.pop();
    result
}
