//! Blocks that run a Rust closure, as clang's "Block Implementation Specification" lays them out.

use std::ffi::{c_char, c_void};

use crate::object::RawId;
use crate::{ObjectType, Retained, ffi};

const HAS_HELPERS: u32 = 1 << 25;
const IS_GLOBAL: u32 = 1 << 28;
const HAS_SIGNATURE: u32 = 1 << 30;

#[repr(C)]
struct Literal {
    isa: *const u8,
    flags: u32,
    reserved: u32,
    invoke: *const (),
    descriptor: *const Descriptor,
    closure: *const c_void,
}

#[repr(C)]
pub struct Descriptor {
    reserved: usize,
    size: usize,
    copy: extern "C" fn(),
    dispose: unsafe extern "C-unwind" fn(RawId),
    signature: *const c_char,
}

impl Descriptor {
    pub const fn of<F>(signature: *const c_char) -> Self {
        // The block on the stack is copied once and then forgotten, so the closure moves.
        extern "C" fn copy() {}
        unsafe extern "C-unwind" fn dispose<F>(block: RawId) {
            // SAFETY: only a block from `new_block` ends, and that owns its box.
            drop(unsafe { Box::from_raw((*block.0.cast::<Literal>()).closure as *mut F) });
        }
        Self {
            reserved: 0,
            size: size_of::<Literal>(),
            copy,
            dispose: dispose::<F>,
            signature,
        }
    }

    fn literal(
        &'static self,
        is_global: bool,
        invoke: *const (),
        closure: *const c_void,
    ) -> Literal {
        let (isa, flags) = match is_global {
            true => (&raw const ffi::_NSConcreteGlobalBlock, IS_GLOBAL),
            false => (&raw const ffi::_NSConcreteStackBlock, 0),
        };
        Literal {
            isa,
            flags: flags | HAS_HELPERS | HAS_SIGNATURE,
            reserved: 0,
            invoke,
            descriptor: self,
            closure,
        }
    }
}

/// # Safety
/// The descriptor is `F`'s, and `invoke` calls an `F` as a `B` is called.
pub unsafe fn new_block<B: ObjectType, F>(
    closure: F,
    invoke: *const (),
    descriptor: &'static Descriptor,
) -> Retained<B> {
    let literal = descriptor.literal(false, invoke, Box::into_raw(Box::new(closure)).cast());
    // SAFETY: it is a block on the stack, so this makes one on the heap.
    unsafe { Retained::from_raw(ffi::objc_retainBlock(RawId((&raw const literal).cast()))) }
}

/// As clang does for a block that does not escape, this makes one that copying leaves where it is.
///
/// # Safety
/// As for [`new_block`].
#[inline]
pub unsafe fn lend_block<B: ObjectType, F, R>(
    closure: &F,
    invoke: *const (),
    descriptor: &'static Descriptor,
    body: impl FnOnce(&B) -> R,
) -> R {
    let mut literal = descriptor.literal(true, invoke, std::ptr::from_ref(closure).cast());
    // SAFETY: it is a block of that type until this returns.
    body(unsafe { &*(&raw mut literal).cast() })
}

/// A block that is never freed, whose code finds `data` by [`closure_of`].
pub fn permanent_block<T>(data: &'static T, invoke: *const ()) -> RawId {
    let descriptor = const { &Descriptor::of::<()>(std::ptr::null()) };
    let literal = descriptor.literal(true, invoke, std::ptr::from_ref(data).cast());
    RawId(Box::into_raw(Box::new(literal)).cast())
}

/// # Safety
/// The block was made here, from an `F`.
#[inline(always)]
pub unsafe fn closure_of<'a, F>(block: RawId) -> &'a F {
    // SAFETY: the caller's promise.
    unsafe { &*(*block.0.cast::<Literal>()).closure.cast() }
}

/// # Safety
/// It is a block.
#[inline(always)]
pub unsafe fn code_of(block: RawId) -> *const () {
    // SAFETY: every block begins as a literal does.
    unsafe { (*block.0.cast::<Literal>()).invoke }
}
