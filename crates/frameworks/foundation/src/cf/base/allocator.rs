//! CFAllocator. An allocator never changes, and each thread has its own default.

use std::ffi::c_void;
use std::ptr::null_mut;

use super::{CFIndex, CFOptionFlags};
use crate::prelude::*;

type Info = *mut c_void;
type Memory = *mut c_void;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct CFAllocatorContext {
    version: CFIndex,
    info: Info,
    retain: Option<extern "C-unwind" fn(Info) -> Info>,
    release: Option<extern "C-unwind" fn(Info)>,
    copy_description: Option<extern "C-unwind" fn(Info) -> Option<Retained<NSString>>>,
    allocate: Option<extern "C-unwind" fn(CFIndex, CFOptionFlags, Info) -> Memory>,
    reallocate: Option<unsafe extern "C-unwind" fn(Memory, CFIndex, CFOptionFlags, Info) -> Memory>,
    deallocate: Option<unsafe extern "C-unwind" fn(Memory, Info)>,
    preferred_size: Option<extern "C-unwind" fn(CFIndex, CFOptionFlags, Info) -> CFIndex>,
}

plain!(CFAllocatorContext = "{?=q^v^?^?^?^?^?^?^?}");

#[class(CFType, name = "__NSCFAllocator")]
pub struct CFAllocator;

cf_type!(CFAllocatorGetTypeID for CFAllocator);

#[class(CFAllocator, name = "__NSCFSystemAllocator", uncounted)]
struct SystemAllocator {
    name: &'static str,
}

#[class(CFAllocator, name = "__NSCFCustomAllocator")]
struct CustomAllocator {
    context: CFAllocatorContext,
}

macro_rules! system_allocators {
    ($($name:ident),*) => {$(
        #[unsafe(no_mangle)]
        pub static $name: Constant<CFAllocator> = {
            static ALLOCATOR: Permanent<SystemAllocator> =
                Permanent::new(SystemAllocatorIvars { name: stringify!($name) });
            Constant(ALLOCATOR.get())
        };
    )*};
}

system_allocators!(
    kCFAllocatorSystemDefault,
    kCFAllocatorMalloc,
    kCFAllocatorMallocZone,
    kCFAllocatorNull,
    kCFAllocatorUseContext
);

#[unsafe(no_mangle)]
static kCFAllocatorDefault: Option<&CFAllocator> = None;

thread_local! {
    static DEFAULT: Cell<Option<&'static CFAllocator>> = const { Cell::new(None) };
}

const MALLOC: CFAllocatorContext = {
    extern "C-unwind" fn allocate(size: CFIndex, _: CFOptionFlags, _: Info) -> Memory {
        // SAFETY: any size may be asked for.
        unsafe { libc::malloc(size as usize) }
    }
    unsafe extern "C-unwind" fn reallocate(
        memory: Memory,
        size: CFIndex,
        _: CFOptionFlags,
        _: Info,
    ) -> Memory {
        // SAFETY: the memory is this allocator's.
        unsafe { libc::realloc(memory, size as usize) }
    }
    unsafe extern "C-unwind" fn deallocate(memory: Memory, _: Info) {
        // SAFETY: as above.
        unsafe { libc::free(memory) }
    }
    CFAllocatorContext {
        version: 0,
        info: null_mut(),
        retain: None,
        release: None,
        copy_description: None,
        allocate: Some(allocate),
        reallocate: Some(reallocate),
        deallocate: Some(deallocate),
        preferred_size: None,
    }
};

fn context_of(allocator: Option<&CFAllocator>) -> CFAllocatorContext {
    let allocator = allocator.unwrap_or(CFAllocatorGetDefault());
    match allocator.downcast::<CustomAllocator>() {
        Some(custom) => custom.ivars().context,
        None if allocator.is(&kCFAllocatorNull) => CFAllocatorContext::default(),
        None => MALLOC,
    }
}

#[methods]
impl SystemAllocator {
    fn description(&self) -> Retained<NSString> {
        string!("<CFAllocator {self:p}>{{{}}}", self.ivars().name)
    }
}

#[methods]
impl CustomAllocator {
    fn description(&self) -> Retained<NSString> {
        let context = &self.ivars().context;
        match context
            .copy_description
            .and_then(|describe| describe(context.info))
        {
            Some(text) => string!("<CFAllocator {self:p}>{{info = {text}}}"),
            None => string!("<CFAllocator {self:p}>{{info = {:p}}}", context.info),
        }
    }

    fn dealloc(&self) {
        let context = &self.ivars().context;
        if let Some(release) = context.release {
            release(context.info);
        }
    }
}

#[function]
fn CFAllocatorCreate(
    _: Option<&CFAllocator>,
    context: Out<CFAllocatorContext>,
) -> Option<Retained<CFAllocator>> {
    let mut context = context.get()?;
    context.info = context
        .retain
        .map_or(context.info, |retain| retain(context.info));
    Some(CustomAllocator::with(CustomAllocatorIvars { context }).cast())
}

#[function]
pub fn CFAllocatorGetDefault() -> &'static CFAllocator {
    DEFAULT.get().unwrap_or(kCFAllocatorSystemDefault.0)
}

/// As on a Mac, one that has been the default is kept for good, since memory may still be its.
#[function]
fn CFAllocatorSetDefault(allocator: Option<&CFAllocator>) {
    if let Some(allocator) = allocator {
        DEFAULT.set(Some(allocator.retained().leak()));
    }
}

#[function]
fn CFGetAllocator(_: Option<&AnyObject>) -> &'static CFAllocator {
    kCFAllocatorSystemDefault.0
}

#[function]
fn CFAllocatorGetContext(allocator: Option<&CFAllocator>, context: Out<CFAllocatorContext>) {
    context.set(context_of(allocator));
}

#[function]
pub fn CFAllocatorAllocate(
    allocator: Option<&CFAllocator>,
    size: CFIndex,
    hint: CFOptionFlags,
) -> *mut c_void {
    let context = context_of(allocator);
    let allocate = context.allocate.filter(|_| size > 0);
    allocate.map_or(null_mut(), |allocate| allocate(size, hint, context.info))
}

/// # Safety
/// The memory is null or the allocator's.
#[function]
pub unsafe fn CFAllocatorReallocate(
    allocator: Option<&CFAllocator>,
    memory: *mut c_void,
    size: CFIndex,
    hint: CFOptionFlags,
) -> *mut c_void {
    let context = context_of(allocator);
    // SAFETY: the caller's promise.
    unsafe {
        match context.reallocate {
            _ if memory.is_null() => CFAllocatorAllocate(allocator, size, hint),
            _ if size == 0 => {
                CFAllocatorDeallocate(allocator, memory);
                null_mut()
            }
            Some(reallocate) if size > 0 => reallocate(memory, size, hint, context.info),
            _ => null_mut(),
        }
    }
}

/// # Safety
/// The memory is null or the allocator's.
#[function]
pub unsafe fn CFAllocatorDeallocate(allocator: Option<&CFAllocator>, memory: *mut c_void) {
    let context = context_of(allocator);
    if let Some(deallocate) = context.deallocate.filter(|_| !memory.is_null()) {
        // SAFETY: the caller's promise.
        unsafe { deallocate(memory, context.info) }
    }
}

#[function]
fn CFAllocatorGetPreferredSizeForSize(
    allocator: Option<&CFAllocator>,
    size: CFIndex,
    hint: CFOptionFlags,
) -> CFIndex {
    let context = context_of(allocator);
    (context.preferred_size).map_or(size, |prefer| prefer(size, hint, context.info).max(size))
}

#[function]
fn CFAllocatorAllocateBytes(
    allocator: Option<&CFAllocator>,
    size: CFIndex,
    hint: CFOptionFlags,
) -> *mut c_void {
    CFAllocatorAllocate(allocator, size, hint)
}

#[function]
fn CFAllocatorAllocateTyped(
    allocator: Option<&CFAllocator>,
    size: CFIndex,
    _: u64,
    hint: CFOptionFlags,
) -> *mut c_void {
    CFAllocatorAllocate(allocator, size, hint)
}

#[function]
unsafe fn CFAllocatorReallocateBytes(
    allocator: Option<&CFAllocator>,
    memory: *mut c_void,
    size: CFIndex,
    hint: CFOptionFlags,
) -> *mut c_void {
    // SAFETY: the memory is the allocator's.
    unsafe { CFAllocatorReallocate(allocator, memory, size, hint) }
}

#[function]
unsafe fn CFAllocatorReallocateTyped(
    allocator: Option<&CFAllocator>,
    memory: *mut c_void,
    size: CFIndex,
    _: u64,
    hint: CFOptionFlags,
) -> *mut c_void {
    // SAFETY: the memory is the allocator's.
    unsafe { CFAllocatorReallocate(allocator, memory, size, hint) }
}
