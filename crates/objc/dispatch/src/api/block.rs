//! `<dispatch/block.h>`: blocks that can be cancelled and waited for.
//!
//! Each is a real block that wraps the program's, and is recognised by its code.

use std::ptr::NonNull;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

use super::object::{Object, checked_class};
use super::wait_result;
use crate::base::block::{Block, BlockRef, Function, Literal};
use crate::base::fatal;
use crate::base::job::Job;
use crate::base::qos::Qos;
use crate::base::time::Time;
use crate::group::Group;
use crate::queue::Options;

const BARRIER: usize = 1;
const DETACHED: usize = 2;
const ASSIGN_CURRENT: usize = 4;
const NO_CLASS: usize = 8;
const ENFORCE_CLASS: usize = 0x20;
const KNOWN_FLAGS: usize = 0x3F;
const HAS_COPY_AND_DISPOSE: i32 = 1 << 25;

struct State {
    block: Block,
    options: Options,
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

/// A block that is called, directly or synchronously, enforces its class.
#[inline(never)]
extern "C" fn invoke(block: BlockRef) {
    // A waiter may release the block as soon as it is told.
    run(block.copy().get(), required(block).options.class);
}

fn run(block: BlockRef, least_class: Option<Qos>) {
    let state = required(block);
    if !state.cancelled.load(Acquire) {
        Qos::during(Qos::current().max(least_class), || state.block.get().call());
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
    state(block).unwrap_or_else(|| fatal("the block was not made by dispatch_block_create"))
}

/// How a block is to be submitted.
pub fn options_of(block: BlockRef) -> Options {
    state(block).map_or_else(Options::default, |state| state.options)
}

/// The job for a block that is submitted to run later. Its queue has then settled its class.
pub fn job_of(block: BlockRef) -> Job {
    let copy = block.copy();
    match state(block) {
        None => copy.into(),
        Some(_) => Job::from(move || run(copy.get(), None)),
    }
}

fn create(flags: usize, class: Option<Qos>, block: BlockRef) -> Option<BlockRef> {
    if flags & !KNOWN_FLAGS != 0 {
        return None;
    }
    let assigns_current = flags & (ASSIGN_CURRENT | NO_CLASS) == ASSIGN_CURRENT;
    let class = class.or_else(|| Qos::current().filter(|_| assigns_current));
    let refuses_class = class.is_none() && flags & (NO_CLASS | DETACHED) != 0;
    let state = State {
        block: block.copy(),
        options: Options {
            barrier: flags & BARRIER != 0,
            class,
            // Enforcing no class keeps the submitter's from being taken.
            enforces_class: flags & ENFORCE_CLASS != 0 && class.is_some() || refuses_class,
        },
        cancelled: AtomicBool::new(false),
        has_run: AtomicBool::new(false),
        first_run: Group::default(),
    };
    state.first_run.enter();
    let wrapper = Wrapper {
        literal: Literal {
            isa: objrun_runtime::ffi::STACK_BLOCK,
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
extern "C" fn dispatch_block_create(flags: usize, block: BlockRef) -> Option<BlockRef> {
    create(flags, None, block)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_create_with_qos_class(
    flags: usize,
    class: u32,
    relative_priority: i32,
    block: BlockRef,
) -> Option<BlockRef> {
    create(flags, checked_class(class, relative_priority)?, block)
}

/// No flag changes a call that is made at once with no class of its own.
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
    wait_result(required(block).first_run.wait(until.into()))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_block_notify(block: BlockRef, queue: &Object, notification: BlockRef) {
    required(block).first_run.notify(
        queue.queue(),
        job_of(notification),
        options_of(notification),
    );
}
