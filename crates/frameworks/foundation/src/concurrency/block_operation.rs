//! NSBlockOperation.

use parking_lot::Mutex;
use smallvec::SmallVec;

use super::dispatch;
use crate::prelude::*;

#[class(NSOperation)]
pub struct NSBlockOperation {
    blocks: Mutex<SmallVec<[Retained<Job>; 1]>>,
}

impl NSBlockOperation {
    pub fn of(block: &Job) -> Retained<Self> {
        let blocks = Mutex::new([block.retained()].into());
        Self::with(NSBlockOperationIvars { blocks })
    }
}

#[methods]
impl NSBlockOperation {
    pub fn blockOperationWithBlock(class: Class, block: Option<&Job>) -> Retained<Self> {
        let operation = class.alloc::<Self>().init().cast::<Self>();
        operation.addExecutionBlock(block);
        operation
    }

    pub fn addExecutionBlock(&self, block: Option<&Job>) {
        let refuse = |reason| -> ! {
            raise!(
                NSInvalidArgumentException,
                "*** -[{} addExecutionBlock:]: {reason}",
                self.class()
            )
        };
        let block = block.unwrap_or_else(|| refuse("block is nil")).retained();
        if self.has_started() {
            refuse("blocks cannot be added after the operation has started executing or finished");
        }
        self.ivars().blocks.lock().push(block);
    }

    fn executionBlocks(&self) -> Retained<NSArray> {
        let blocks = self.ivars().blocks.lock().clone();
        NSArray::of(blocks.into_iter().map(Retained::cast))
    }

    fn main(&self) {
        let blocks = self.ivars().blocks.lock().clone();
        dispatch::run_together(&blocks);
    }
}
