//! Calling the program's blocks and functions.

use std::ffi::c_int;
use std::ptr::NonNull;

use objrun_runtime::Class;
use objrun_runtime::ffi::{self, _Block_copy, _Block_release};

/// The start of every block.
#[repr(C)]
pub struct Literal {
    pub isa: Class,
    pub flags: c_int,
    pub reserved: c_int,
    pub invoke: Function,
}

/// A block that the program has passed in, valid for the length of that call.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct BlockRef(pub NonNull<Literal>);

/// `dispatch_function_t`. A block's code is one too, with the block as its context.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Function(pub NonNull<()>);

// SAFETY: the program hands over its blocks and functions so that other threads run them.
unsafe impl Send for BlockRef {}
// SAFETY: as above. Running one is a shared use.
unsafe impl Sync for BlockRef {}
// SAFETY: an address of code.
unsafe impl Send for Function {}
// SAFETY: an address of code.
unsafe impl Sync for Function {}

impl Function {
    /// Calls the function with as many of these arguments as it takes. As on a Mac, an exception
    /// that leaves it is uncaught, and the thrower terminates with its usual report.
    pub fn call_with(self, [a, b, c, d, e]: [usize; 5]) -> usize {
        // SAFETY: a `Function` is one that the program gave, and it ignores surplus arguments.
        unsafe { crate::arch::call_out(a, b, c, d, e, self.0) }
    }

    pub fn call(self, context: usize) {
        self.call_with([context, 0, 0, 0, 0]);
    }
}

impl BlockRef {
    pub fn function(self) -> Function {
        // SAFETY: a `BlockRef` is a live block.
        unsafe { self.0.as_ref().invoke }
    }

    pub fn context(self) -> usize {
        self.0.as_ptr().expose_provenance()
    }

    pub fn call(self) {
        self.function().call(self.context());
    }

    /// Calls the block with as many of these arguments as it takes.
    pub fn call_with(self, [a, b, c, d]: [usize; 4]) -> usize {
        self.function().call_with([self.context(), a, b, c, d])
    }

    fn for_runtime(self) -> Option<&'static ffi::Block> {
        // SAFETY: a `BlockRef` is a live block, and the runtime keeps only what it has retained.
        Some(unsafe { self.0.cast().as_ref() })
    }

    pub fn copy(self) -> Block {
        let copy = _Block_copy(self.for_runtime()).unwrap_or_else(|| super::fatal("out of memory"));
        Block(Self(NonNull::from(copy).cast()))
    }
}

/// A block on the heap, of which this holds one reference.
#[repr(transparent)]
pub struct Block(BlockRef);

impl Block {
    pub fn get(&self) -> BlockRef {
        self.0
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        _Block_release(self.0.for_runtime());
    }
}
