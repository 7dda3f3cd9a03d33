//! `<dispatch/block.h>`: blocks that can be cancelled and waited for.
//!
//! Each is a real block that wraps the program's, and is recognised by its code.

use std::ptr::NonNull;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

use crate::block::{Block, BlockRef, Function, Literal};
use crate::group::Group;
use crate::misuse;
use crate::object::Object;
use crate::time::Time;

const BARRIER: usize = 1;
const KNOWN_FLAGS: usize = 0x3F;
const HAS_COPY_AND_DISPOSE: i32 = 1 << 25;

struct State {
    block: Block,
    barrier: bool,
    cancelled: AtomicBool,
    has_run: AtomicBool,
    first_run: Group,
}

#[repr(C)]
struct Wrapper {
    literal: Literal,
    descriptor: &'static Descriptor,
    /// A box, which belongs to the one copy on the heap.
    state: *mut State,
}

#[repr(C)]
struct Descriptor {
    reserved: usize,
    size: usize,
    copy: extern "C" fn(),
    dispose: unsafe extern "C" fn(&Wrapper),
}

static DESCRIPTOR: Descriptor = {
    extern "C" fn copy() {}
    unsafe extern "C" fn dispose(wrapper: &Wrapper) {
        // SAFETY: the runtime disposes of the heap copy once, when it is last released.
        drop(unsafe { Box::from_raw(wrapper.state) });
    }
    Descriptor {
        reserved: 0,
        size: size_of::<Wrapper>(),
        copy,
        dispose,
    }
};

#[inline(never)]
extern "C" fn invoke(block: BlockRef) {
    // A waiter may release the block as soon as it is told.
    let block = block.copy();
    let state = required(block.get());
    if !state.cancelled.load(Acquire) {
        state.block.get().call();
    }
    if !state.has_run.swap(true, AcqRel) {
        state.first_run.leave();
    }
}

fn code() -> Function {
    Function(NonNull::new(invoke as *mut ()).expect("code has an address"))
}

fn state<'a>(block: BlockRef) -> Option<&'a State> {
    // SAFETY: a block with our code is a `Wrapper`, whose state lives as long as it does.
    (block.function().0 == code().0).then(|| unsafe { &*block.0.cast::<Wrapper>().as_ref().state })
}

fn required<'a>(block: BlockRef) -> &'a State {
    state(block).unwrap_or_else(|| misuse("the block was not made by dispatch_block_create"))
}

pub fn is_barrier(block: BlockRef) -> bool {
    state(block).is_some_and(|state| state.barrier)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_create(flags: usize, block: BlockRef) -> Option<BlockRef> {
    if flags & !KNOWN_FLAGS != 0 {
        return None;
    }
    let state = State {
        block: block.copy(),
        barrier: flags & BARRIER != 0,
        cancelled: AtomicBool::new(false),
        has_run: AtomicBool::new(false),
        first_run: Group::default(),
    };
    state.first_run.enter();
    let wrapper = Wrapper {
        literal: Literal {
            isa: objrun_runtime::builtin::STACK_BLOCK,
            flags: HAS_COPY_AND_DISPOSE,
            reserved: 0,
            invoke: code(),
        },
        descriptor: &DESCRIPTOR,
        state: Box::into_raw(Box::new(state)),
    };
    let copy = BlockRef(NonNull::from(&wrapper).cast()).copy();
    Some(std::mem::ManuallyDrop::new(copy).get())
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_create_with_qos_class(
    flags: usize,
    _class: u32,
    _priority: i32,
    block: BlockRef,
) -> Option<BlockRef> {
    dispatch_block_create(flags, block)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_perform(_flags: usize, block: BlockRef) {
    block.call();
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_cancel(block: BlockRef) {
    required(block).cancelled.store(true, Release);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_testcancel(block: BlockRef) -> isize {
    required(block).cancelled.load(Acquire).into()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_wait(block: BlockRef, until: Time) -> isize {
    required(block).first_run.wait(until)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_notify(block: BlockRef, queue: &Object, notification: BlockRef) {
    required(block)
        .first_run
        .notify(queue.queue(), notification.copy().into_job());
}
