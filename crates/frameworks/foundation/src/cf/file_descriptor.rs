//! CFFileDescriptor. Each kind of callback is made once, and must then be enabled again.

use std::ffi::{c_int, c_void};
use std::sync::Arc;

use parking_lot::Mutex;

use super::base::{CFAllocator, CFIndex};
use super::context::{KeptContext, callback};
use crate::prelude::*;

callback!(DescriptorCallback = fn(&CFFileDescriptor, Readiness, *mut c_void));

#[class(CFType, name = "__NSCFFileDescriptor")]
pub struct CFFileDescriptor {
    descriptor: c_int,
    closes: bool,
    /// There is none once it is invalid.
    callout: Property<Option<Arc<(DescriptorCallback, KeptContext)>>>,
    /// The source's interest is set under this lock.
    enabled: Mutex<Readiness>,
    source: SharedSource,
}

cf_type!(CFFileDescriptorGetTypeID for CFFileDescriptor);

impl CFFileDescriptor {
    fn change_enabled(&self, change: impl FnOnce(&mut Readiness)) {
        let source = self.ivars().source.get();
        let mut enabled = self.ivars().enabled.lock();
        change(&mut enabled);
        source
            .as_ref()
            .inspect(|source| source.set_interest(*enabled));
    }

    fn call_out(&self, ready: Readiness) {
        CFFileDescriptorDisableCallBacks(self, ready);
        if let Some((DescriptorCallback(Some(callback)), context)) =
            self.ivars().callout.get().as_deref()
        {
            // SAFETY: the program gave the function with this `info`.
            unsafe { callback(self, ready, context.info()) };
        }
    }

    fn close(&self) {
        let this = self.ivars();
        if let Some(_callout) = this.callout.replace(None) {
            this.source.get().inspect(|source| source.invalidate_item());
            if this.closes {
                // SAFETY: the program has given the descriptor up, and this happens once.
                unsafe { libc::close(this.descriptor) };
            }
        }
    }
}

#[methods]
impl CFFileDescriptor {
    fn dealloc(&self) {
        self.close();
    }
}

#[function]
unsafe fn CFFileDescriptorCreate(
    _: Option<&CFAllocator>,
    descriptor: c_int,
    closes: bool,
    callback: DescriptorCallback,
    context: *mut c_void,
) -> Option<Retained<CFFileDescriptor>> {
    (descriptor >= 0).then(|| {
        // SAFETY: it is null or a context.
        let callout = Some(Arc::new((callback, unsafe { KeptContext::new(context) }))).into();
        CFFileDescriptor::with(CFFileDescriptorIvars {
            descriptor,
            closes,
            callout,
            ..Default::default()
        })
    })
}

#[function]
fn CFFileDescriptorGetNativeDescriptor(this: &CFFileDescriptor) -> c_int {
    if CFFileDescriptorIsValid(this) {
        this.ivars().descriptor
    } else {
        -1
    }
}

#[function]
unsafe fn CFFileDescriptorGetContext(this: &CFFileDescriptor, context: *mut c_void) {
    let callout = this.ivars().callout.get();
    // SAFETY: there is room for a context.
    unsafe { KeptContext::copy_out(callout.as_ref().map(|callout| &callout.1), context) };
}

#[function]
fn CFFileDescriptorEnableCallBacks(this: &CFFileDescriptor, kinds: Readiness) {
    this.change_enabled(|enabled| enabled.insert(kinds));
}

#[function]
fn CFFileDescriptorDisableCallBacks(this: &CFFileDescriptor, kinds: Readiness) {
    this.change_enabled(|enabled| enabled.remove(kinds));
}

#[function]
fn CFFileDescriptorInvalidate(this: &CFFileDescriptor) {
    this.retained().close();
}

#[function]
fn CFFileDescriptorIsValid(this: &CFFileDescriptor) -> bool {
    this.ivars().callout.get().is_some()
}

#[function]
fn CFFileDescriptorCreateRunLoopSource(
    _: Option<&CFAllocator>,
    this: &CFFileDescriptor,
    order: CFIndex,
) -> Option<Retained<RunLoopSource>> {
    this.ivars().callout.get()?;
    let source = this.ivars().source.get_or_make(|| {
        let owner = this.retained();
        let input = Arc::new(move |ready: Readiness| {
            if !ready.is_empty() {
                owner.call_out(ready);
            }
        });
        RunLoopSource::with_input(order, Some(this.ivars().descriptor), input)
    });
    this.change_enabled(|_| ());
    Some(source)
}
