//! The two concrete streams.

use super::{Channel, Engine};
use crate::prelude::*;

macro_rules! concrete_stream {
    ($class:ident($ivars:ident): $superclass:ident, $name:literal, $ready_event:ident) => {
        #[class($superclass, name = $name)]
        pub struct $class {
            engine: Engine,
        }

        impl $class {
            pub fn over(channel: impl Channel) -> Retained<Self> {
                let stream = Self::with($ivars {
                    engine: Engine::new(channel, NSStreamEvent::$ready_event),
                });
                stream.ivars().engine.belong_to(&stream);
                stream
            }
        }

        #[methods]
        impl $class {
            fn open(&self) {
                self.ivars().engine.open();
            }

            fn close(&self) {
                self.ivars().engine.close();
            }

            /// A stream with no other is its own.
            fn delegate(&self) -> Id {
                self.ivars()
                    .engine
                    .delegate
                    .get()
                    .unwrap_or_else(|| self.to_id())
            }

            fn setDelegate(&self, delegate: Option<&AnyObject>) {
                self.ivars().engine.delegate.set(delegate);
            }

            fn propertyForKey(&self, key: Option<&NSString>) -> Option<Id> {
                self.ivars().engine.property(key?)
            }

            fn setProperty_forKey(
                &self,
                value: Option<&AnyObject>,
                key: Option<&NSString>,
            ) -> bool {
                key.is_some_and(|key| self.ivars().engine.set_property(key, value))
            }

            fn scheduleInRunLoop_forMode(&self, run_loop: &NSRunLoop, mode: &NSString) {
                self.ivars().engine.schedule(run_loop, mode);
            }

            fn removeFromRunLoop_forMode(&self, run_loop: &NSRunLoop, mode: &NSString) {
                self.ivars().engine.unschedule(run_loop, mode);
            }

            fn streamStatus(&self) -> NSStreamStatus {
                self.ivars().engine.status()
            }

            fn streamError(&self) -> Option<Retained<NSError>> {
                self.ivars().engine.error()
            }
        }
    };
}

concrete_stream!(ConcreteInputStream(ConcreteInputStreamIvars): NSInputStream, "__NSCFInputStream", HAS_BYTES_AVAILABLE);
concrete_stream!(ConcreteOutputStream(ConcreteOutputStreamIvars): NSOutputStream, "__NSCFOutputStream", HAS_SPACE_AVAILABLE);

/// The streams for a pair of channels, of which the first reads.
pub fn streams_over(
    ends: Option<[impl Channel; 2]>,
) -> (
    Option<Retained<NSInputStream>>,
    Option<Retained<NSOutputStream>>,
) {
    ends.map(|[input, output]| {
        (
            ConcreteInputStream::over(input).cast(),
            ConcreteOutputStream::over(output).cast(),
        )
    })
    .unzip()
}

impl NSStream {
    /// An instance of a program's subclass has none.
    pub(crate) fn engine(&self) -> Option<&Engine> {
        let of_input = self
            .downcast::<ConcreteInputStream>()
            .map(|stream| &stream.ivars().engine);
        of_input.or_else(|| Some(&self.downcast::<ConcreteOutputStream>()?.ivars().engine))
    }
}

fn bad_address() -> std::io::Error {
    std::io::Error::from_raw_os_error(libc::EFAULT)
}

#[methods]
impl ConcreteInputStream {
    /// # Safety
    /// The buffer is null or has that much room.
    unsafe fn read_maxLength(&self, buffer: *mut u8, room: usize) -> isize {
        self.ivars().engine.transfer(room, |channel| {
            match buffer.is_null() || room > isize::MAX as usize {
                true => Err(bad_address()),
                // SAFETY: the caller's promise.
                false => channel.read(unsafe { std::slice::from_raw_parts_mut(buffer, room) }),
            }
        })
    }

    /// The bytes stay to be read.
    fn getBuffer_length(&self, buffer: Out<*mut u8>, length: Out<usize>) -> bool {
        let channel = self.ivars().engine.open_channel();
        let rest = channel.as_ref().and_then(|channel| channel.remainder());
        rest.inspect(|rest| {
            buffer.set(rest.as_ptr().cast_mut());
            length.set(rest.len());
        })
        .is_some()
    }

    fn hasBytesAvailable(&self) -> bool {
        self.ivars().engine.is_ready()
    }
}

#[methods]
impl ConcreteOutputStream {
    /// # Safety
    /// The pointer is null or there are that many bytes.
    unsafe fn write_maxLength(&self, bytes: *const u8, length: usize) -> isize {
        self.ivars().engine.transfer(length, |channel| {
            match bytes.is_null() || length > isize::MAX as usize {
                true => Err(bad_address()),
                // SAFETY: the caller's promise.
                false => channel.write(unsafe { std::slice::from_raw_parts(bytes, length) }),
            }
        })
    }

    fn hasSpaceAvailable(&self) -> bool {
        self.ivars().engine.is_ready()
    }
}
