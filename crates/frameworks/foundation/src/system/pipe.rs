//! NSPipe.

use std::os::fd::IntoRawFd;
use std::sync::OnceLock;

use crate::prelude::*;

#[class(NSObject)]
pub struct NSPipe {
    ends: OnceLock<[Retained<NSFileHandle>; 2]>,
}

impl NSPipe {
    fn end(&self, index: usize) -> Retained<NSFileHandle> {
        match self.ivars().ends.get() {
            Some(ends) => ends[index].clone(),
            None => raise!(
                NSInvalidArgumentException,
                "*** an NSPipe was used before -init"
            ),
        }
    }
}

#[methods]
impl NSPipe {
    fn pipe(class: Class) -> Option<Retained<Self>> {
        class.alloc::<Self>().init()
    }

    /// It gives nil if no descriptors are free.
    pub fn init(&self) -> Option<Retained<Self>> {
        let (reader, writer) = std::io::pipe().ok()?;
        let ends =
            [reader.into_raw_fd(), writer.into_raw_fd()].map(|end| NSFileHandle::of(end, true));
        _ = self.ivars().ends.set(ends);
        Some(self.retained())
    }

    pub fn fileHandleForReading(&self) -> Retained<NSFileHandle> {
        self.end(0)
    }

    pub fn fileHandleForWriting(&self) -> Retained<NSFileHandle> {
        self.end(1)
    }
}
