//! Work that is to run later.

use objrun_runtime::autoreleasepool;

use super::block::{Block, Function};

/// Something to run once, on another thread. A closure or a [`Block`] converts into one.
pub struct Job(Code);

/// The program's own code needs no allocation of ours.
enum Code {
    Block(Block),
    Function(Function, usize),
    Closure(Box<dyn FnOnce() + Send>),
}

impl Job {
    pub(crate) fn function(function: Function, context: usize) -> Self {
        Self(Code::Function(function, context))
    }

    pub fn run(self) {
        match self.0 {
            Code::Block(block) => block.get().call(),
            Code::Function(function, context) => function.call(context),
            Code::Closure(closure) => closure(),
        }
    }

    /// Runs inside an autorelease pool of its own.
    pub(crate) fn run_in_pool(self) {
        autoreleasepool(|| self.run());
    }
}

impl From<Block> for Job {
    fn from(block: Block) -> Self {
        Self(Code::Block(block))
    }
}

impl<F: FnOnce() + Send + 'static> From<F> for Job {
    fn from(closure: F) -> Self {
        Self(Code::Closure(Box::new(closure)))
    }
}
