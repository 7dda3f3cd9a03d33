//! NSAutoreleasePool: an object that stands for one of the runtime's pools, on one thread.
//!
//! A pool also ends when an outer one is drained, as after an exception. So the object is freed by
//! the first thing that is put in its pool, whichever way that ends.

use std::ffi::c_void;
use std::ptr::NonNull;

use objrun_interface::expansion::RawId;
use objrun_interface::ffi;

use super::runtime;
use crate::prelude::*;

#[class(NSObject)]
pub struct NSAutoreleasePool {
    token: Cell<Option<*mut c_void>>,
    /// References besides the first, which only `init` takes.
    borrowed: Cell<usize>,
}

#[class(NSObject, name = "_NSAutoreleasePoolEnd")]
struct PoolEnd {
    pool: Option<NonNull<NSAutoreleasePool>>,
}

#[methods]
impl PoolEnd {
    fn dealloc(&self) {
        if let Some(pool) = self.ivars().pool {
            // SAFETY: since `init`, the pool's one reference has been this object's.
            unsafe { runtime::_objc_rootRelease(pool.as_ref()) };
        }
    }
}

unsafe fn add_to_pool(object: Option<&AnyObject>) {
    // SAFETY: the caller gives up a reference. No `autorelease` is sent, since an override may be the caller.
    object.inspect(|object| unsafe { runtime::_objc_rootAutorelease(object) });
}

#[methods]
impl NSAutoreleasePool {
    fn init(&self) -> Retained<Self> {
        let this = self.retained();
        self.ivars()
            .token
            .set(Some(ffi::objc_autoreleasePoolPush()));
        PoolEnd::with(PoolEndIvars {
            pool: Some(self.into()),
        })
        .autorelease();
        this
    }

    fn retain(&self) -> &Self {
        let this = self.ivars();
        if this.token.get().is_some() {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSAutoreleasePool retain]: Cannot retain an autorelease pool"
            );
        }
        this.borrowed.set(this.borrowed.get() + 1);
        self
    }

    fn autorelease(&self) -> &Self {
        raise!(
            NSInvalidArgumentException,
            "*** -[NSAutoreleasePool autorelease]: Cannot autorelease an autorelease pool"
        )
    }

    unsafe fn release(&self) {
        let this = self.ivars();
        // SAFETY: the caller gives up the pool, on the thread that made it.
        unsafe {
            match (this.borrowed.get(), this.token.get()) {
                (count @ 1.., _) => this.borrowed.set(count - 1),
                (0, Some(token)) => ffi::objc_autoreleasePoolPop(token),
                (0, None) => runtime::_objc_rootRelease(self),
            }
        }
    }

    unsafe fn drain(&self) {
        // SAFETY: the caller gives up the pool.
        unsafe { ffi::objc_release(RawId::of(self)) }
    }

    unsafe fn addObject(&self, object: Option<&AnyObject>) {
        // SAFETY: the caller gives up a reference.
        unsafe { add_to_pool(object) }
    }

    #[selector("addObject:")]
    unsafe fn add_to_innermost(object: Option<&AnyObject>) {
        // SAFETY: as above.
        unsafe { add_to_pool(object) }
    }

    fn showPools() {
        unsafe extern "C-unwind" {
            safe fn _objc_autoreleasePoolPrint();
        }
        _objc_autoreleasePoolPrint();
    }
}
