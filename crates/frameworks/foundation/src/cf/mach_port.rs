//! CFMachPort.

use std::any::Any;
use std::ffi::c_void;
use std::sync::Arc;

use super::base::{CFAllocator, CFIndex};
use super::context::{KeptContext, callback};
use crate::concurrency::MachPortClient;
use crate::prelude::*;

cf_type!(CFMachPortGetTypeID for NSMachPort);

callback!(MessageCallback = fn(&NSMachPort, *mut u32, CFIndex, *mut c_void));
callback!(InvalidationCallback = fn(&NSMachPort, *mut c_void));

impl InvalidationCallback {
    fn call(self, port: &NSMachPort, info: *mut c_void) {
        // SAFETY: the program gave the function for this port.
        self.0.inspect(|callback| unsafe { callback(port, info) });
    }
}

struct Client {
    on_message: MessageCallback,
    on_invalidation: Property<InvalidationCallback>,
    context: KeptContext,
}

impl Client {
    fn of(port: &NSMachPort) -> Option<Arc<Self>> {
        let client: Arc<dyn Any + Send + Sync> = port.client().get()?;
        client.downcast().ok()
    }

    /// # Safety
    /// The context is null or a context.
    unsafe fn attach(port: &NSMachPort, on_message: MessageCallback, context: *mut c_void) {
        port.client().set(Some(Arc::new(Self {
            on_message,
            on_invalidation: InvalidationCallback(None).into(),
            // SAFETY: the caller's promise.
            context: unsafe { KeptContext::new(context) },
        })));
    }
}

impl MachPortClient for Client {
    fn receive(&self, port: &NSMachPort, message: *mut u32, size: usize) {
        let info = self.context.info();
        // SAFETY: the program gave the function with this `info`.
        (self.on_message.0)
            .inspect(|callback| unsafe { callback(port, message, size as CFIndex, info) });
    }

    fn close(&self, port: &NSMachPort) {
        self.on_invalidation.get().call(port, self.context.info());
    }
}

#[function]
unsafe fn CFMachPortCreate(
    _: Option<&CFAllocator>,
    callback: MessageCallback,
    context: *mut c_void,
    should_free_info: Out<bool>,
) -> Retained<NSMachPort> {
    let port = NSMachPort::new();
    // SAFETY: it is null or a context.
    unsafe { Client::attach(&port, callback, context) };
    should_free_info.set(false);
    port
}

/// A name that has an object already keeps that, with its callback.
#[function]
unsafe fn CFMachPortCreateWithPort(
    _: Option<&CFAllocator>,
    name: u32,
    callback: MessageCallback,
    context: *mut c_void,
    should_free_info: Out<bool>,
) -> Option<Retained<NSMachPort>> {
    let present = NSMachPort::named(name);
    should_free_info.set(name == 0 || present.is_some());
    present.or_else(|| {
        let port = (name != 0).then(|| NSMachPort::alloc().initWithMachPort(name))?;
        // SAFETY: it is null or a context.
        unsafe { Client::attach(&port, callback, context) };
        Some(port)
    })
}

#[function]
fn CFMachPortGetPort(port: &NSMachPort) -> u32 {
    port.machPort()
}

#[function]
unsafe fn CFMachPortGetContext(port: &NSMachPort, context: *mut c_void) {
    // SAFETY: there is room for a context.
    unsafe {
        KeptContext::copy_out(
            Client::of(port).as_ref().map(|client| &client.context),
            context,
        )
    };
}

#[function]
fn CFMachPortInvalidate(port: &NSMachPort) {
    port.invalidate();
}

#[function]
fn CFMachPortIsValid(port: &NSMachPort) -> bool {
    port.isValid()
}

#[function]
fn CFMachPortGetInvalidationCallBack(port: &NSMachPort) -> InvalidationCallback {
    Client::of(port).map_or(InvalidationCallback(None), |client| {
        client.on_invalidation.get()
    })
}

#[function]
fn CFMachPortSetInvalidationCallBack(port: &NSMachPort, callback: InvalidationCallback) {
    if !port.isValid() {
        return callback.call(port, std::ptr::null_mut());
    }
    if Client::of(port).is_none() {
        // SAFETY: the context is null.
        unsafe { Client::attach(port, MessageCallback(None), std::ptr::null_mut()) };
    }
    Client::of(port).inspect(|client| client.on_invalidation.set(callback));
}

#[function]
fn CFMachPortCreateRunLoopSource(
    _: Option<&CFAllocator>,
    port: &NSMachPort,
    order: CFIndex,
) -> Option<Retained<RunLoopSource>> {
    port.source(order)
}
