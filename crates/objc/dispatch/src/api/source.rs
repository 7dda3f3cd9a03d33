//! `<dispatch/source.h>`.

use std::ffi::c_int;
use std::sync::Arc;
use std::time::Duration;

use super::object::{Body, Created, Object};
use crate::base::block::{BlockRef, Function};
use crate::base::time::Time;
use crate::base::{dialect, fatal};
use crate::source::{Handler, Kind, Occasion, PROCESS_EXIT, Source};

/// What a `dispatch_source_type_t` points at: the kind for a handle and a mask, or none if they are
/// refused.
#[repr(transparent)]
struct Type(fn(usize, usize) -> Option<Kind>);

macro_rules! types {
    ($($(#[$doc:meta])* $name:literal => $kind:expr;)*) => {$(
        const _: () = {
            $(#[$doc])*
            #[unsafe(export_name = concat!("_dispatch_source_type_", $name))]
            static TYPE: Type = Type($kind);
        };
    )*};
}

fn number(handle: usize) -> Option<c_int> {
    handle.try_into().ok()
}

types! {
    "data_add" => |_, mask| (mask == 0).then_some(Kind::Add);
    "data_or" => |_, mask| (mask == 0).then_some(Kind::Or);
    "data_replace" => |_, mask| (mask == 0).then_some(Kind::Replace);
    "timer" => |_, _| Some(Kind::Timer);
    "read" => |handle, mask| number(handle).filter(|_| mask == 0).map(Kind::Read);
    "write" => |handle, mask| number(handle).filter(|_| mask == 0).map(Kind::Write);
    "signal" => |handle, mask| number(handle).filter(|_| mask == 0).map(Kind::Signal);
    "vnode" => |handle, mask| Some(Kind::File(number(handle)?, mask.try_into().ok().filter(|_| mask != 0)?));
    /// Linux reports a process's forks, execs and signals only to its debugger.
    "proc" => |handle, mask| number(handle).filter(|_| mask == PROCESS_EXIT).map(Kind::ProcessExit);
    /// Nothing is ever merged into it: the pressure stays normal.
    "memorypressure" => |_, _| Some(Kind::Or);
    "mach_recv" => |handle, _| (dialect::get().port)(handle.try_into().ok()?).map(Kind::Port);
    /// Rights to send are not counted, so none can be seen to die.
    "mach_send" => |_, _| None;
}

/// A reference of its own: a call's effect may be that a handler releases the source.
fn source(object: &Object) -> Arc<Source> {
    parts(object).0.clone()
}

fn parts(object: &Object) -> (&Arc<Source>, usize, usize) {
    match object.body() {
        &Body::Source(ref source, handle, mask) => (source, handle, mask),
        _ => fatal("not a source"),
    }
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_create(
    of_type: &Type,
    handle: usize,
    mask: usize,
    target: Option<&Object>,
) -> Option<Created> {
    let source = Source::new(of_type.0(handle, mask)?, target.map(Object::queue)).ok()?;
    Some(Object::create(Body::Source(source, handle, mask)))
}

fn block_handler(block: BlockRef) -> Handler {
    let block = block.copy();
    Arc::new(move |_| block.get().call())
}

fn function_handler(function: Function) -> Handler {
    Arc::new(move |source| function.call(source.object.context.value()))
}

macro_rules! handlers {
    ($($occasion:ident: $with_block:ident, $with_function:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $with_block(object: &Object, block: Option<BlockRef>) {
            source(object).set_handler(Occasion::$occasion, block.map(block_handler));
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_function(object: &Object, function: Option<Function>) {
            source(object).set_handler(Occasion::$occasion, function.map(function_handler));
        }
    )*};
}

handlers! {
    Event: dispatch_source_set_event_handler, dispatch_source_set_event_handler_f;
    Cancellation: dispatch_source_set_cancel_handler, dispatch_source_set_cancel_handler_f;
    Registration: dispatch_source_set_registration_handler,
        dispatch_source_set_registration_handler_f;
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_cancel(object: &Object) {
    source(object).cancel();
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_testcancel(object: &Object) -> isize {
    parts(object).0.is_cancelled().into()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_get_handle(object: &Object) -> usize {
    parts(object).1
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_get_mask(object: &Object) -> usize {
    parts(object).2
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_get_data(object: &Object) -> usize {
    parts(object).0.data()
}

#[unsafe(no_mangle)]
extern "C" fn dispatch_source_merge_data(object: &Object, value: usize) {
    let source = source(object);
    match source.kind() {
        Kind::Add | Kind::Or | Kind::Replace => source.merge(value),
        _ => fatal("dispatch_source_merge_data needs a data source"),
    }
}

/// The leeway allows a timer to be late, and none is.
#[unsafe(no_mangle)]
extern "C" fn dispatch_source_set_timer(object: &Object, start: Time, interval: u64, _leeway: u64) {
    let (source, repeats) = (source(object), interval < i64::MAX as u64);
    match source.kind() {
        Kind::Timer => source.set_timer(
            start.deadline(),
            repeats.then(|| Duration::from_nanos(interval)),
        ),
        _ => fatal("dispatch_source_set_timer needs a timer source"),
    }
}
