//! `<dispatch/io.h>`.

use std::ffi::{CStr, c_char, c_int};
use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::object::{Body, Created, Object, queue_or_default};
use crate::base::block::BlockRef;
use crate::base::{dialect, fatal};
use crate::data::Data;
use crate::io::{Access, Channel, Cleanup, Delivery, Handler, Path};

/// The program's `errno` value, as a block's argument.
fn error_number(error: Option<io::Error>) -> usize {
    error.map_or(0, |error| {
        (dialect::get().error)(error.raw_os_error().unwrap_or(libc::EIO)) as usize
    })
}

/// A reference of its own: a call's effect may be that a handler releases the channel.
fn channel(object: &Object) -> Arc<Channel> {
    match object.body() {
        Body::Channel(channel) => channel.clone(),
        _ => fatal("not an I/O channel"),
    }
}

fn create(
    kind: usize,
    queue: Option<&Object>,
    cleanup: Option<BlockRef>,
    make: impl FnOnce(Access, Option<Cleanup>) -> Arc<Channel>,
) -> Option<Created> {
    let access = *[Access::Stream, Access::Random].get(kind)?;
    let cleanup = cleanup.map(BlockRef::copy).map(|block| -> Cleanup {
        let call = move |error| _ = block.get().call_with([error_number(error), 0, 0, 0]);
        (queue_or_default(queue).clone(), Box::new(call))
    });
    Some(Object::create(Body::Channel(make(access, cleanup))))
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_create(
    kind: usize,
    fd: c_int,
    queue: Option<&Object>,
    cleanup: Option<BlockRef>,
) -> Option<Created> {
    create(kind, queue, cleanup, |access, cleanup| {
        Channel::of_descriptor(fd, access, cleanup)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn dispatch_io_create_with_path(
    kind: usize,
    path: *const c_char,
    flags: c_int,
    // Darwin's `mode_t`. Linux's is wider, and has nothing in the rest.
    mode: u16,
    queue: Option<&Object>,
    cleanup: Option<BlockRef>,
) -> Option<Created> {
    // SAFETY: a path is a C string.
    let path = (!path.is_null()).then(|| unsafe { CStr::from_ptr(path) });
    let path = path
        .filter(|path| path.to_bytes().starts_with(b"/"))?
        .into();
    let path = Path {
        path,
        flags,
        mode: mode.into(),
    };
    create(kind, queue, cleanup, |access, cleanup| {
        Channel::at_path(path, access, cleanup)
    })
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_create_with_io(
    kind: usize,
    other: &Object,
    queue: Option<&Object>,
    cleanup: Option<BlockRef>,
) -> Option<Created> {
    create(kind, queue, cleanup, |access, cleanup| {
        channel(other).sibling(access, cleanup)
    })
}

/// It keeps the channel, which the block may use though C's blocks retain nothing.
fn handler(block: BlockRef, object: &Object) -> Handler {
    let (block, channel) = (block.copy(), channel(object));
    Arc::new(
        move |Delivery {
                  is_done,
                  data,
                  error,
              }| {
            let _kept = &channel;
            let call = |data| {
                block
                    .get()
                    .call_with([is_done.into(), data, error_number(error), 0])
            };
            Object::lending_data(data, call);
        },
    )
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_read(
    object: &Object,
    offset: i64,
    length: usize,
    queue: &Object,
    block: BlockRef,
) {
    channel(object).read(offset, length, queue.queue(), handler(block, object));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_write(
    object: &Object,
    offset: i64,
    data: &Object,
    queue: &Object,
    block: BlockRef,
) {
    channel(object).write(
        offset,
        data.data().clone(),
        queue.queue(),
        handler(block, object),
    );
}

fn single_handler(
    block: BlockRef,
    has_data: fn(&Data) -> bool,
) -> impl FnOnce(Data, Option<io::Error>) + Send {
    let block = block.copy();
    move |data, error| {
        let call = |data| block.get().call_with([data, error_number(error), 0, 0]);
        Object::lending_data(Some(data).filter(has_data), call);
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_read(fd: c_int, length: usize, queue: &Object, block: BlockRef) {
    crate::io::read(fd, length, queue.queue(), single_handler(block, |_| true));
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_write(fd: c_int, data: &Object, queue: &Object, block: BlockRef) {
    let handler = single_handler(block, |unwritten| !unwritten.is_empty());
    crate::io::write(fd, data.data().clone(), queue.queue(), handler);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_close(object: &Object, flags: usize) {
    const STOP: usize = 1;
    channel(object).close(flags & STOP != 0);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_barrier(object: &Object, block: BlockRef) {
    let (kept, block) = (channel(object), block.copy());
    let barrier = move || {
        block.get().call();
        drop(kept);
    };
    channel(object).barrier(barrier.into());
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_get_descriptor(object: &Object) -> c_int {
    channel(object).descriptor().unwrap_or(-1)
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_set_high_water(object: &Object, bytes: usize) {
    channel(object).set_high_water(bytes);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_set_low_water(object: &Object, bytes: usize) {
    channel(object).set_low_water(bytes);
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_io_set_interval(object: &Object, nanoseconds: u64, flags: usize) {
    const STRICT: usize = 1;
    let is_strict = flags & STRICT != 0 && nanoseconds != 0;
    channel(object).set_strict_interval(is_strict.then(|| Duration::from_nanos(nanoseconds)));
}
