//! `CFStream.h`. A read stream is an NSInputStream, and a write stream an NSOutputStream.

use std::ffi::{c_int, c_void};
use std::sync::Arc;

use crate::cf::data::CFDataCreateWithBytesNoCopy;
use crate::prelude::*;
use crate::system::streams::{
    Channel, ConcreteInputStream, DataSource, Listener, bound_pair, host_pair, socket_pair,
    streams_over,
};

cf_type!(CFReadStreamGetTypeID for NSInputStream);
cf_type!(CFWriteStreamGetTypeID for NSOutputStream);

string_constants! {
    kCFStreamPropertyAppendToFile,
    kCFStreamPropertyDataWritten,
    kCFStreamPropertyFileCurrentOffset,
    kCFStreamPropertyShouldCloseNativeSocket,
    kCFStreamPropertySocketNativeHandle,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CFStreamError {
    domain: CFIndex,
    error: i32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct CFStreamClientContext {
    version: CFIndex,
    info: *mut c_void,
    retain: Option<unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void>,
    release: Option<unsafe extern "C-unwind" fn(*mut c_void)>,
    describe: *const c_void,
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct ClientCallback(
    Option<unsafe extern "C-unwind" fn(&NSStream, NSStreamEvent, *mut c_void)>,
);

plain!(
    CFStreamError = "{?=qi}",
    CFStreamClientContext = "{?=q^v^?^?^?}",
    ClientCallback = "^?"
);

/// A callback, with a reference to its `info`.
struct Client {
    events: NSStreamEvent,
    callback: ClientCallback,
    context: CFStreamClientContext,
}

// SAFETY: the program chooses the threads that its callbacks run on.
unsafe impl Send for Client {}
// SAFETY: as above.
unsafe impl Sync for Client {}

impl Client {
    fn tell(&self, stream: &NSStream, event: NSStreamEvent) {
        if let Some(callback) = self.callback.0.filter(|_| self.events.contains(event)) {
            // SAFETY: it is the program's function, with its own `info`.
            unsafe { callback(stream, event, self.context.info) };
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // SAFETY: as in `tell`.
        self.context
            .release
            .inspect(|release| unsafe { release(self.context.info) });
    }
}

/// A subclass of the program's sends its own events, and cannot have a client.
fn set_client(
    stream: &NSStream,
    events: NSStreamEvent,
    callback: ClientCallback,
    context: Option<CFStreamClientContext>,
) -> bool {
    let Some(engine) = stream.engine() else {
        return false;
    };
    let listener = context
        .filter(|_| callback.0.is_some() && !events.is_empty())
        .map(|mut context| {
            // SAFETY: it is the program's function, with its own `info`.
            context.info = context
                .retain
                .map_or(context.info, |retain| unsafe { retain(context.info) });
            let client = Client {
                events,
                callback,
                context,
            };
            Arc::new(move |stream: &NSStream, event| client.tell(stream, event)) as Listener
        });
    engine.listener.set(listener);
    true
}

fn old_error(stream: &NSStream) -> CFStreamError {
    stream
        .streamError()
        .map_or_else(Default::default, |error| CFStreamError {
            domain: match &*error
                .domain()
                .as_deref()
                .map(NSString::text)
                .unwrap_or_default()
            {
                "NSPOSIXErrorDomain" => 1,
                "NSOSStatusErrorDomain" => 2,
                _ => -1,
            },
            error: error.code() as i32,
        })
}

/// The functions that the two kinds have alike.
macro_rules! both_kinds {
    (
        $open:ident, $close:ident, $status:ident, $copy_error:ident, $get_error:ident, $copy_property:ident,
        $set_property:ident, $set_client:ident, $schedule:ident, $unschedule:ident, $set_queue:ident, $copy_queue:ident
    ) => {
        #[function]
        fn $open(stream: &NSStream) -> bool {
            stream.streamStatus() == NSStreamStatus::NOT_OPEN && {
                stream.open();
                stream.streamStatus() != NSStreamStatus::ERROR
            }
        }

        #[function]
        fn $close(stream: &NSStream) {
            stream.close();
        }

        #[function]
        fn $status(stream: &NSStream) -> CFIndex {
            stream.streamStatus().0 as CFIndex
        }

        #[function]
        fn $copy_error(stream: &NSStream) -> Option<Retained<NSError>> {
            stream.streamError()?.bridged()
        }

        #[function]
        fn $get_error(stream: &NSStream) -> CFStreamError {
            old_error(stream)
        }

        #[function]
        fn $copy_property(stream: &NSStream, key: &NSString) -> Option<Id> {
            let value = stream.propertyForKey(key)?;
            let data = value.as_kind::<NSData>().map(|data| data.bridged().cast());
            data.or(Some(value))
        }

        #[function]
        fn $set_property(stream: &NSStream, key: &NSString, value: Option<&AnyObject>) -> bool {
            stream.setProperty_forKey(value, key)
        }

        #[function]
        fn $set_client(
            stream: &NSStream,
            events: NSStreamEvent,
            callback: ClientCallback,
            context: Out<CFStreamClientContext>,
        ) -> bool {
            set_client(stream, events, callback, context.get())
        }

        #[function]
        fn $schedule(stream: &NSStream, run_loop: Unbridged<NSRunLoop>, mode: &NSString) {
            stream.scheduleInRunLoop_forMode(&run_loop, mode);
        }

        #[function]
        fn $unschedule(stream: &NSStream, run_loop: Unbridged<NSRunLoop>, mode: &NSString) {
            stream.removeFromRunLoop_forMode(&run_loop, mode);
        }

        #[function]
        fn $set_queue(stream: &NSStream, queue: Option<&AnyObject>) {
            stream.engine().inspect(|engine| engine.set_queue(queue));
        }

        #[function]
        fn $copy_queue(stream: &NSStream) -> Option<Id> {
            stream.engine()?.queue()
        }
    };
}

both_kinds! {
    CFReadStreamOpen, CFReadStreamClose, CFReadStreamGetStatus, CFReadStreamCopyError, CFReadStreamGetError,
    CFReadStreamCopyProperty, CFReadStreamSetProperty, CFReadStreamSetClient, CFReadStreamScheduleWithRunLoop,
    CFReadStreamUnscheduleFromRunLoop, CFReadStreamSetDispatchQueue, CFReadStreamCopyDispatchQueue
}

both_kinds! {
    CFWriteStreamOpen, CFWriteStreamClose, CFWriteStreamGetStatus, CFWriteStreamCopyError, CFWriteStreamGetError,
    CFWriteStreamCopyProperty, CFWriteStreamSetProperty, CFWriteStreamSetClient, CFWriteStreamScheduleWithRunLoop,
    CFWriteStreamUnscheduleFromRunLoop, CFWriteStreamSetDispatchQueue, CFWriteStreamCopyDispatchQueue
}

type Allocator<'a> = Option<&'a CFAllocator>;
type InputOut<'a> = Out<'a, Option<Retained<NSInputStream>>>;
type OutputOut<'a> = Out<'a, Option<Retained<NSOutputStream>>>;

fn give_streams(ends: Option<[impl Channel; 2]>, input: InputOut, output: OutputOut) {
    let streams = streams_over(ends);
    input.give(streams.0);
    output.give(streams.1);
}

#[function]
fn CFStreamCreateBoundPair(_: Allocator, input: InputOut, output: OutputOut, capacity: CFIndex) {
    give_streams(capacity.try_into().ok().and_then(bound_pair), input, output);
}

#[function]
fn CFStreamCreatePairWithSocket(_: Allocator, socket: c_int, input: InputOut, output: OutputOut) {
    give_streams(Some(socket_pair(socket)), input, output);
}

#[function]
fn CFStreamCreatePairWithSocketToHost(
    _: Allocator,
    host: Option<&NSString>,
    port: u32,
    input: InputOut,
    output: OutputOut,
) {
    give_streams(
        host.map(|host| host_pair(host, port.try_into().ok())),
        input,
        output,
    );
}

#[function]
fn CFReadStreamCreateWithFile(
    _: Allocator,
    url: Option<&NSURL>,
) -> Option<Retained<NSInputStream>> {
    NSInputStream::alloc().initWithURL(url)
}

/// # Safety
/// The bytes last as long as the stream, or are given up to the deallocator.
#[function]
unsafe fn CFReadStreamCreateWithBytesNoCopy(
    allocator: Allocator,
    bytes: *const u8,
    length: CFIndex,
    deallocator: Allocator,
) -> Retained<NSInputStream> {
    // SAFETY: the caller's promise.
    let data = unsafe {
        CFDataCreateWithBytesNoCopy(allocator, bytes.cast_mut().cast(), length, deallocator)
    };
    ConcreteInputStream::over(DataSource::of(data)).cast()
}

#[function]
fn CFReadStreamHasBytesAvailable(stream: &NSInputStream) -> bool {
    stream.hasBytesAvailable()
}

/// # Safety
/// The buffer has that much room.
#[function]
unsafe fn CFReadStreamRead(stream: &NSInputStream, buffer: *mut u8, room: CFIndex) -> CFIndex {
    // SAFETY: the caller's promise.
    room.try_into()
        .map_or(-1, |room| unsafe { stream.read_maxLength(buffer, room) })
}

/// Unlike the method, this counts the bytes as read. A limit below 1 is none.
#[function]
fn CFReadStreamGetBuffer(
    stream: &NSInputStream,
    limit: CFIndex,
    length: Out<CFIndex>,
) -> *const u8 {
    let mut start = std::ptr::null();
    let engine = stream.engine().filter(|engine| {
        engine
            .open_channel()
            .is_none_or(|channel| channel.remainder().is_some())
    });
    length.set(engine.map_or(0, |engine| {
        engine.transfer(1, |channel| {
            let rest = channel.remainder().unwrap_or_default();
            let count = if limit > 0 {
                rest.len().min(limit as usize)
            } else {
                rest.len()
            };
            start = rest.as_ptr();
            channel.consume(count);
            Ok(count)
        })
    }));
    start
}

#[function]
fn CFWriteStreamCreateWithFile(
    _: Allocator,
    url: Option<&NSURL>,
) -> Option<Retained<NSOutputStream>> {
    NSOutputStream::alloc().initWithURL_append(url, false)
}

#[function]
fn CFWriteStreamCreateWithAllocatedBuffers(
    _: Allocator,
    _for_buffers: Allocator,
) -> Retained<NSOutputStream> {
    NSOutputStream::alloc().initToMemory()
}

/// # Safety
/// The buffer has that much room, for as long as the stream is written to.
#[function]
unsafe fn CFWriteStreamCreateWithBuffer(
    _: Allocator,
    buffer: *mut u8,
    capacity: CFIndex,
) -> Retained<NSOutputStream> {
    // SAFETY: the caller's promise.
    unsafe { NSOutputStream::alloc().initToBuffer_capacity(buffer, capacity.max(0) as usize) }
}

#[function]
fn CFWriteStreamCanAcceptBytes(stream: &NSOutputStream) -> bool {
    stream.hasSpaceAvailable()
}

/// # Safety
/// There are that many bytes.
#[function]
unsafe fn CFWriteStreamWrite(
    stream: &NSOutputStream,
    bytes: *const u8,
    length: CFIndex,
) -> CFIndex {
    // SAFETY: the caller's promise.
    length.try_into().map_or(-1, |length| unsafe {
        stream.write_maxLength(bytes, length)
    })
}
