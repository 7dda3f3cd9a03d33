//! NSStream, NSInputStream and NSOutputStream. They are abstract, and their initializers give one of
//! the two concrete classes.
//!
//! A concrete stream is an [`Engine`], which has the status and sends the events, around a [`Channel`],
//! which only moves bytes. A new kind of stream is a new channel.

mod bound_pair;
mod channels;
mod concrete;
mod engine;
mod socket;

pub(crate) use bound_pair::bound_pair;
pub(crate) use channels::*;
pub(crate) use concrete::{ConcreteInputStream, ConcreteOutputStream, streams_over};
pub(crate) use engine::{Engine, Listener};
pub(crate) use socket::{host_pair, socket_pair};

use crate::prelude::*;

string_constants! {
    NSStreamDataWrittenToMemoryStreamKey = "kCFStreamPropertyDataWritten",
    NSStreamFileCurrentOffsetKey = "kCFStreamPropertyFileCurrentOffset",
}

enumeration! {
    pub struct NSStreamStatus: usize {
        const NOT_OPEN = 0;
        const OPENING = 1;
        const OPEN = 2;
        const READING = 3;
        const WRITING = 4;
        const AT_END = 5;
        const CLOSED = 6;
        const ERROR = 7;
    }
}

options! {
    pub struct NSStreamEvent: usize {
        const OPEN_COMPLETED = 1 << 0;
        const HAS_BYTES_AVAILABLE = 1 << 1;
        const HAS_SPACE_AVAILABLE = 1 << 2;
        const ERROR_OCCURRED = 1 << 3;
        const END_ENCOUNTERED = 1 << 4;
    }
}

#[protocol(NSObjectProtocol)]
pub trait NSStreamDelegate {
    #[optional]
    fn stream_handleEvent(&self, stream: &NSStream, event: NSStreamEvent);
}

#[class(NSObject)]
pub struct NSStream;

#[methods]
impl NSStream {
    pub fn open(&self);
    pub fn close(&self);
    pub fn delegate(&self) -> Option<Id>;
    pub fn setDelegate(&self, delegate: Option<&AnyObject>);
    pub fn propertyForKey(&self, key: &NSString) -> Option<Id>;
    pub fn setProperty_forKey(&self, value: Option<&AnyObject>, key: &NSString) -> bool;
    pub fn scheduleInRunLoop_forMode(&self, run_loop: &NSRunLoop, mode: &NSString);
    pub fn removeFromRunLoop_forMode(&self, run_loop: &NSRunLoop, mode: &NSString);
    pub fn streamStatus(&self) -> NSStreamStatus;
    pub fn streamError(&self) -> Option<Retained<NSError>>;
}

#[class(NSStream)]
pub struct NSInputStream;

impl NSInputStream {
    /// An instance of a subclass stays itself, and does its own reading.
    fn become_concrete(&self, channel: impl Channel) -> Retained<Self> {
        match self.exactly::<Self>() {
            Some(_) => ConcreteInputStream::over(channel).cast(),
            None => self.retained(),
        }
    }
}

#[methods]
impl NSInputStream {
    /// # Safety
    /// The buffer has that much room.
    pub unsafe fn read_maxLength(&self, buffer: *mut u8, room: usize) -> isize;
    pub fn getBuffer_length(&self, buffer: Out<*mut u8>, length: Out<usize>) -> bool;
    pub fn hasBytesAvailable(&self) -> bool;

    pub fn initWithData(&self, data: Option<&NSData>) -> Retained<Self> {
        self.become_concrete(DataSource::of(
            data.map_or_else(|| NSData::of(&[]), |data| data.copy().cast()),
        ))
    }

    pub fn initWithFileAtPath(&self, path: Option<&NSString>) -> Option<Retained<Self>> {
        Some(self.become_concrete(FileChannel::reading(path?.to_path())))
    }

    pub fn initWithURL(&self, url: Option<&NSURL>) -> Option<Retained<Self>> {
        Some(self.become_concrete(FileChannel::reading(url?.to_path()?)))
    }

    pub fn inputStreamWithData(class: Class, data: Option<&NSData>) -> Retained<Self> {
        class.alloc::<Self>().initWithData(data)
    }

    fn inputStreamWithFileAtPath(class: Class, path: Option<&NSString>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithFileAtPath(path)
    }

    pub fn inputStreamWithURL(class: Class, url: Option<&NSURL>) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithURL(url)
    }
}

#[class(NSStream)]
pub struct NSOutputStream;

impl NSOutputStream {
    fn become_concrete(&self, channel: impl Channel) -> Retained<Self> {
        match self.exactly::<Self>() {
            Some(_) => ConcreteOutputStream::over(channel).cast(),
            None => self.retained(),
        }
    }
}

#[methods]
impl NSOutputStream {
    /// # Safety
    /// There are that many bytes.
    pub unsafe fn write_maxLength(&self, bytes: *const u8, length: usize) -> isize;
    pub fn hasSpaceAvailable(&self) -> bool;

    pub fn initToMemory(&self) -> Retained<Self> {
        self.become_concrete(MemorySink::default())
    }

    /// # Safety
    /// The buffer has that much room, for as long as the stream is written to.
    pub unsafe fn initToBuffer_capacity(&self, buffer: *mut u8, capacity: usize) -> Retained<Self> {
        // SAFETY: the caller's promise.
        self.become_concrete(unsafe { BufferSink::at(buffer, capacity) })
    }

    pub fn initToFileAtPath_append(
        &self,
        path: Option<&NSString>,
        appends: bool,
    ) -> Option<Retained<Self>> {
        Some(self.become_concrete(FileChannel::writing(path?.to_path(), appends)))
    }

    pub fn initWithURL_append(&self, url: Option<&NSURL>, appends: bool) -> Option<Retained<Self>> {
        Some(self.become_concrete(FileChannel::writing(url?.to_path()?, appends)))
    }

    pub fn outputStreamToMemory(class: Class) -> Retained<Self> {
        class.alloc::<Self>().initToMemory()
    }

    /// # Safety
    /// As for the initializer.
    pub unsafe fn outputStreamToBuffer_capacity(
        class: Class,
        buffer: *mut u8,
        capacity: usize,
    ) -> Retained<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            class
                .alloc::<Self>()
                .initToBuffer_capacity(buffer, capacity)
        }
    }

    fn outputStreamToFileAtPath_append(
        class: Class,
        path: Option<&NSString>,
        appends: bool,
    ) -> Option<Retained<Self>> {
        class.alloc::<Self>().initToFileAtPath_append(path, appends)
    }

    pub fn outputStreamWithURL_append(
        class: Class,
        url: Option<&NSURL>,
        appends: bool,
    ) -> Option<Retained<Self>> {
        class.alloc::<Self>().initWithURL_append(url, appends)
    }
}
