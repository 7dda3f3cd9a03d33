//! The context and the callback that a program gives to a timer, an observer, a source or a port.

use std::ffi::c_void;

use crate::cf::base::CFIndex;

/// What all of CoreFoundation's context structures begin with.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Context {
    pub version: CFIndex,
    pub info: *mut c_void,
    retain: Option<unsafe extern "C-unwind" fn(*mut c_void) -> *mut c_void>,
    release: Option<unsafe extern "C-unwind" fn(*mut c_void)>,
    copy_description: *const c_void,
}

impl Context {
    pub const EMPTY: Self = Self {
        version: 0,
        info: std::ptr::null_mut(),
        retain: None,
        release: None,
        copy_description: std::ptr::null(),
    };
}

/// A context whose `info` has been retained, and is released when this is dropped.
pub struct KeptContext(Context);

// SAFETY: it is the program's promise that its callbacks may be called where it schedules them.
unsafe impl Send for KeptContext {}
// SAFETY: as above.
unsafe impl Sync for KeptContext {}

impl KeptContext {
    /// # Safety
    /// It is null, or a context.
    pub unsafe fn new(context: *const c_void) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            let mut context = context
                .cast::<Context>()
                .as_ref()
                .copied()
                .unwrap_or(Context::EMPTY);
            context.info = context
                .retain
                .map_or(context.info, |retain| retain(context.info));
            Self(context)
        }
    }

    pub fn info(&self) -> *mut c_void {
        self.0.info
    }

    /// What is left of it in a timer or an observer that is no longer valid.
    pub fn spent(&self) -> Context {
        Context {
            info: std::ptr::null_mut(),
            ..self.0
        }
    }

    /// As [`Self::copy_out`], for an object that remembers its spent context.
    ///
    /// # Safety
    /// There is room for a context.
    pub unsafe fn copy_out_or(this: Option<&Self>, spent: Option<&Context>, place: *mut c_void) {
        let context = this
            .map(|this| &this.0)
            .or(spent)
            .unwrap_or(&Context::EMPTY);
        // SAFETY: the caller's promise.
        unsafe { place.cast::<Context>().write(*context) };
    }

    /// What `CF…GetContext` does. An object that is no longer valid has none.
    ///
    /// # Safety
    /// There is room for a context.
    pub unsafe fn copy_out(this: Option<&Self>, place: *mut c_void) {
        // SAFETY: the caller's promise.
        unsafe { Self::copy_out_or(this, None, place) };
    }
}

impl Drop for KeptContext {
    fn drop(&mut self) {
        // SAFETY: it is the context's own function, and its `info` was retained.
        self.0
            .release
            .inspect(|release| unsafe { release(self.0.info) });
    }
}

/// Declares the type of a C function pointer that may be null.
macro_rules! callback {
    ($name:ident = fn($($parameter:ty),*)) => {
        #[repr(transparent)]
        #[derive(Clone, Copy)]
        pub struct $name(Option<unsafe extern "C-unwind" fn($($parameter),*)>);

        ::objrun_interface::plain!($name = "^?");
    };
}

pub(crate) use callback;
