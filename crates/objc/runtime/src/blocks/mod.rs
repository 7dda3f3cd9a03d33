//! The blocks runtime, as clang's "Block Implementation Specification" lays it out.
//!
//! A block on the heap is an ordinary object of our allocator, with the usual count word. So ARC,
//! weak references and associations treat it as they do any other. A `__block` variable on the heap
//! is counted the same way. There are no locks here.

pub mod imp;

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::class::Class;
use crate::heap::{self, Layout};
use crate::message::Imp;
use crate::object::count::HeapWord;
use crate::object::{Id, Object, arc, count, lifecycle};
use crate::support::ffi::Text;
use crate::support::slot::Slot;
use crate::{builtin, fatal};

const ON_HEAP: u32 = 1 << 24;
const HAS_HELPERS: u32 = 1 << 25;
const IS_GLOBAL: u32 = 1 << 28;
const RETURNS_IN_MEMORY: u32 = 1 << 29;
const HAS_SIGNATURE: u32 = 1 << 30;

/// The start of a block. Its captures follow.
#[repr(C)]
pub struct Block {
    isa: Slot<Class>,
    flags: AtomicU32,
    reserved: u32,
    pub invoke: Imp,
    descriptor: NonNull<Descriptor>,
}

/// The helpers follow, if the block has them, and then the signature, if it has one.
#[repr(C)]
struct Descriptor {
    reserved: usize,
    size: usize,
}

#[repr(C)]
struct Helpers<T> {
    copy: unsafe extern "C-unwind" fn(to: *const T, from: *const T),
    dispose: unsafe extern "C-unwind" fn(*const T),
}

/// The start of a `__block` variable. Its helpers, if it has them, and its value follow.
#[repr(C)]
struct Shared {
    isa: usize,
    /// Itself, or its copy on the heap.
    forwarding: Slot<NonNull<Shared>>,
    flags: AtomicU32,
    size: u32,
}

impl Block {
    #[inline(always)]
    fn has(&self, flags: u32) -> bool {
        self.flags.load(Relaxed) & flags == flags
    }

    #[inline(always)]
    pub fn as_object(&self) -> Object {
        as_object(self)
    }

    #[inline(always)]
    fn helpers(&self) -> Option<&Helpers<Self>> {
        // SAFETY: the flag says that they are there.
        self.has(HAS_HELPERS)
            .then(|| unsafe { self.descriptor.add(1).cast().as_ref() })
    }

    pub fn signature(&self) -> Option<Text> {
        let skipped = self.helpers().map_or(0, size_of_val);
        if !self.has(HAS_SIGNATURE) {
            return None;
        }
        // SAFETY: the flag says that it is there.
        unsafe { self.descriptor.add(1).byte_add(skipped).cast().read() }
    }

    /// The flag means this only in blocks that have a signature.
    pub fn returns_in_memory(&self) -> bool {
        self.has(RETURNS_IN_MEMORY | HAS_SIGNATURE)
    }
}

/// Both kinds begin with an isa, which is all that counting needs.
#[inline(always)]
fn as_object<T>(block_or_variable: &T) -> Object {
    // SAFETY: a reference is not null, and the result is not kept past it.
    unsafe { Object::from_ptr(std::ptr::from_ref(block_or_variable).cast()).unwrap_unchecked() }
}

/// # Safety
/// `original` begins `size` bytes.
#[inline(always)]
unsafe fn copy_to_heap<T>(original: *const T, size: usize) -> &'static T {
    let copy = heap::allocate(size, Layout::Prefixed)
        .unwrap_or_else(|| fatal!("out of memory for a block"));
    // SAFETY: the caller's promise, and the new memory is as large.
    unsafe {
        copy.as_ptr()
            .copy_from_nonoverlapping(original.cast(), size);
        copy.cast().as_ref()
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_copy(block: Option<&'static Block>) -> Option<&'static Block> {
    let block = block?;
    if block.has(ON_HEAP) {
        count::retain(block.as_object());
        return Some(block);
    }
    if block.has(IS_GLOBAL) {
        return Some(block);
    }
    // SAFETY: the descriptor gives the block's size, and the helper takes a bytewise copy of it.
    unsafe {
        let copy = copy_to_heap(block, block.descriptor.as_ref().size);
        copy.isa.set(builtin::MALLOC_BLOCK);
        copy.flags
            .store(block.flags.load(Relaxed) | ON_HEAP, Relaxed);
        if let Some(helpers) = block.helpers() {
            (helpers.copy)(copy, block);
        }
        Some(copy)
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retainBlock(block: Option<&'static Block>) -> Option<&'static Block> {
    _Block_copy(block)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn _Block_release(block: Option<&Block>) {
    if let Some(block) = block.filter(|block| block.has(ON_HEAP)) {
        match HeapWord::of(Some(block.as_object())) {
            // SAFETY: that was the only reference, and the block captured nothing to release.
            Some(word) if word.is_pristine() && !block.has(HAS_HELPERS) => unsafe { word.free() },
            // SAFETY: that was the last reference.
            _ if count::release_was_last(block.as_object()) => unsafe { dealloc(block) },
            _ => {}
        }
    }
}

/// A heap block's `-dealloc`.
///
/// # Safety
/// Nothing uses the block again.
pub(crate) unsafe extern "C-unwind" fn dealloc(block: *const Block) {
    // SAFETY: the caller's promise.
    unsafe {
        if let Some(helpers) = (*block).helpers() {
            (helpers.dispose)(block);
        }
        lifecycle::_objc_rootDealloc((*block).as_object());
    }
}

impl Shared {
    fn helpers(&self) -> Option<&Helpers<Self>> {
        // SAFETY: the flag says that they follow.
        (self.flags.load(Relaxed) & HAS_HELPERS != 0)
            .then(|| unsafe { &*std::ptr::from_ref(self).add(1).cast() })
    }

    fn on_heap(&self) -> Option<&'static Self> {
        // SAFETY: `forwarding` always leads to the live variable.
        Some(unsafe { self.forwarding.get().as_ref() })
            .filter(|live| live.flags.load(Relaxed) & ON_HEAP != 0)
    }

    fn retain(&self) -> &'static Self {
        // SAFETY: `size` is the variable's whole size, and the helper moves its value.
        let live = self.on_heap().unwrap_or_else(|| unsafe {
            // The first reference is the stack frame's, which it gives up when the scope ends.
            let copy = copy_to_heap(self, self.size as usize);
            copy.flags
                .store(self.flags.load(Relaxed) | ON_HEAP, Relaxed);
            copy.forwarding.set(copy.into());
            self.forwarding.set(copy.into());
            if let Some(helpers) = self.helpers() {
                (helpers.copy)(copy, self);
            }
            copy
        });
        count::retain(as_object(live));
        live
    }

    fn release(&self) {
        let Some(live) = self
            .on_heap()
            .filter(|&live| count::release_was_last(as_object(live)))
        else {
            return;
        };
        // SAFETY: that was the last reference.
        unsafe {
            if let Some(helpers) = live.helpers() {
                (helpers.dispose)(live);
            }
            lifecycle::forget_references(as_object(live));
            lifecycle::free(as_object(live));
        }
    }
}

// What a helper says a capture is. From a `__block` variable's helper, which adds a further bit,
// objects and blocks are stored unretained, as code without ARC expects.
const OBJECT: u32 = 3;
const BLOCK: u32 = 7;
const SHARED: u32 = 8;
const WEAK_SHARED: u32 = SHARED | 16;

/// # Safety
/// `value` is what `kind` says, and `to` is writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_object_assign(
    to: *mut *const c_void,
    value: *const c_void,
    kind: u32,
) {
    // SAFETY: the caller's promise.
    unsafe {
        let kept: Id = match kind {
            OBJECT => arc::retain(Object::from_ptr(value)),
            BLOCK => _Block_copy(value.cast::<Block>().as_ref()).map(as_object),
            SHARED | WEAK_SHARED => Some(as_object((*value.cast::<Shared>()).retain())),
            _ => Object::from_ptr(value),
        };
        to.cast::<Id>().write(kept);
    }
}

/// # Safety
/// `value` is what `kind` says.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _Block_object_dispose(value: *const c_void, kind: u32) {
    // SAFETY: the caller's promise.
    unsafe {
        match kind {
            OBJECT => arc::release(Object::from_ptr(value)),
            BLOCK => _Block_release(value.cast::<Block>().as_ref()),
            SHARED | WEAK_SHARED => (*value.cast::<Shared>()).release(),
            _ => {}
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn _Block_signature(block: Option<&Block>) -> Option<Text> {
    block?.signature()
}

#[unsafe(no_mangle)]
pub extern "C" fn _Block_has_signature(block: Option<&Block>) -> bool {
    _Block_signature(block).is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn _Block_use_stret(block: Option<&Block>) -> bool {
    block.is_some_and(Block::returns_in_memory)
}
