//! An object's beginning and end: allocate, construct, destruct, free.
//!
//! Constructors, destructors and `dealloc` run with no lock held. The runtime lock is taken once for
//! each class, to remember its bin.

use std::ffi::{c_uint, c_void};
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use super::count::{self, ASSOCIATED, HeapWord, WEAKLY_REFERENCED};
use super::{
    Id, NON_POINTER, Object, association, ivars, uses_non_pointer_isa, weak_table, zombie,
};
use crate::class::{Class, Flags};
use crate::heap::{self, Bin, Layout};
use crate::selector::known;
use crate::{fatal, inform_if, options, state};

/// What `[class alloc]` compiles to.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_alloc(class: Option<Class>) -> Id {
    alloc(class?, false)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_allocWithZone(class: Option<Class>) -> Id {
    alloc(class?, true)
}

/// NSObject's `+alloc`.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAlloc(class: Class) -> Id {
    alloc(class, true)
}

#[inline(always)]
pub(crate) fn alloc(class: Class, with_zone: bool) -> Id {
    alloc_quickly(class).or_else(|| callAlloc(class, with_zone))
}

/// [`callAlloc`]'s usual outcome, in line, once it has come to that outcome for this class.
#[inline(always)]
pub(crate) fn alloc_quickly(class: Class) -> Id {
    let bin = has_default_alloc(class).then(|| class.bin())?;
    // A copy for each layout has no arithmetic on the prefix.
    if bin.layout() == Layout::Packed {
        return Some(with_isa(
            heap::allocate_quickly(bin, Layout::Packed)?,
            class,
            Layout::Packed,
        ));
    }
    std::hint::cold_path();
    Some(with_isa(
        heap::allocate_quickly(bin, Layout::Prefixed)?,
        class,
        Layout::Prefixed,
    ))
}

/// The receiver of `alloc` may be any object that stands in for a class.
#[inline(always)]
fn has_default_alloc(class: Class) -> bool {
    class
        .as_object()
        .class()
        .has(Flags::DEFAULT_ALLOC | Flags::META)
}

/// Allocates at once if the class is initialized and overrides nothing, and otherwise sends the
/// message. So a class's first `alloc` comes here twice: the send runs `+initialize`, and then
/// NSObject's `+alloc`, which calls this again.
#[inline(never)]
#[expect(non_snake_case, reason = "Apple's name for this step")]
extern "C-unwind" fn callAlloc(class: Class, with_zone: bool) -> Id {
    let receiver = class.as_object();
    if has_default_alloc(class) {
        inform_if!(PRINT_ALLOC, "ALLOC: callAlloc({class}): allocating");
        // A metaclass has the root metaclass for its isa, so it can get here unrealized.
        let class = class.realized();
        remember_bin(class);
        create_or_stop(class)
    } else if with_zone {
        inform_if!(
            PRINT_ALLOC,
            "ALLOC: callAlloc({}): sending +allocWithZone:",
            receiver.class()
        );
        receiver.ask_with_zone(known::ALLOC_WITH_ZONE)
    } else {
        inform_if!(
            PRINT_ALLOC,
            "ALLOC: callAlloc({}): sending +alloc",
            receiver.class()
        );
        receiver.ask(known::ALLOC)
    }
}

#[inline(always)]
fn remember_bin(class: Class) {
    let is_undecided = !class
        .flags()
        .intersects(Flags::BIN | Flags::CONSTRUCTS_IVARS);
    if is_undecided
        && !options::PRINT_ALLOC.is_on()
        && let Some(bin) = Bin::holding(class.instance_size(), layout())
    {
        class.remember_bin(bin, &state::lock());
    }
}

/// NSObject's `+allocWithZone:`. Zones are ignored.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn _objc_rootAllocWithZone(class: Class, _zone: *const c_void) -> Id {
    create_or_stop(class.realized())
}

#[inline(always)]
fn create_or_stop(class: Class) -> Id {
    #[cold]
    fn failed(class: Class) -> ! {
        fatal!("attempt to allocate object of class '{class}' failed")
    }
    construct(allocate(class, 0).unwrap_or_else(|| failed(class)), class)
}

/// A zeroed instance of a realized class, whose ivars are not yet constructed.
#[inline(always)]
pub fn allocate(class: Class, extra_bytes: usize) -> Id {
    let size = class.instance_size().checked_add(extra_bytes)?;
    let layout = layout();
    Some(with_isa(heap::allocate(size, layout)?, class, layout))
}

/// An instance that lacks only the ivars of the class itself, which a framework then writes.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objrun_allocate_without_own_ivars(class: Class, extra_bytes: usize) -> Id {
    let class = class.realized();
    let object = allocate(class, extra_bytes)?;
    (class.superclass()).map_or(Some(object), |superclass| construct(object, superclass))
}

#[inline(always)]
fn layout() -> Layout {
    if uses_non_pointer_isa() {
        Layout::Packed
    } else {
        Layout::Prefixed
    }
}

#[inline(always)]
fn with_isa(memory: NonNull<u8>, class: Class, layout: Layout) -> Object {
    let object = Object(memory.cast());
    let non_pointer = if layout == Layout::Packed {
        NON_POINTER
    } else {
        0
    };
    object.isa().store(class.address() | non_pointer, Relaxed);
    object
}

#[inline(always)]
fn construct(object: Object, class: Class) -> Id {
    #[inline(never)]
    fn construct_or_free(object: Object, class: Class) -> Id {
        let constructed = construct_ivars(object, class);
        if constructed.is_none() {
            // SAFETY: the object was never handed out.
            unsafe { heap::free(object.as_ptr()) };
        }
        constructed
    }
    if class.has(Flags::CONSTRUCTS_IVARS) {
        construct_or_free(object, class)
    } else {
        Some(object)
    }
}

/// Base classes first. If one fails, those before it are destructed again.
fn construct_ivars(object: Object, class: Class) -> Id {
    if let Some(superclass) = class
        .superclass()
        .filter(|parent| parent.has(Flags::CONSTRUCTS_IVARS))
    {
        construct_ivars(object, superclass)?;
    }
    let Some(method) = class.rw().ivar_constructor.get() else {
        return Some(object);
    };
    inform_if!(
        PRINT_CXX_CTORS,
        "CXX: calling C++ constructors for class {class}"
    );
    // SAFETY: `.cxx_construct` takes no arguments and returns the object, or nil.
    let constructed: Id = unsafe { method.imp().call(object, known::CXX_CONSTRUCT, ()) };
    if let (None, Some(superclass)) = (constructed, class.superclass()) {
        destruct_ivars(object, superclass);
    }
    constructed
}

#[inline(always)]
fn destruct_ivars(object: Object, class: Class) {
    for class in class
        .lineage()
        .take_while(|class| class.has(Flags::DESTRUCTS_IVARS))
    {
        if let Some(method) = class.rw().ivar_destructor.get() {
            inform_if!(
                PRINT_CXX_CTORS,
                "CXX: calling C++ destructors for class {class}"
            );
            // SAFETY: `.cxx_destruct` takes no arguments and returns nothing.
            unsafe { method.imp().call::<_, ()>(object, known::CXX_DESTRUCT, ()) };
        }
    }
}

/// Releases what is associated with a dying object, and clears the weak references to it.
#[inline(always)]
pub(crate) fn forget_references(object: Object) {
    let marks = count::marks(object);
    if marks & ASSOCIATED != 0 {
        association::remove_all(object);
    }
    if marks & WEAKLY_REFERENCED != 0 {
        weak_table::clear_all(object);
    }
    count::forget(object);
}

/// Clears the weak references to a dying object, for a class that frees its instances by itself.
#[unsafe(no_mangle)]
pub extern "C" fn objc_clear_deallocating(object: Id) {
    if let Some(object) = object.filter(|object| !object.is_tagged()) {
        weak_table::clear_all(object);
        count::forget(object);
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_createInstance(class: Option<Class>, extra_bytes: usize) -> Id {
    let class = class?.realized();
    construct(allocate(class, extra_bytes)?, class)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_createInstanceFromZone(
    class: Option<Class>,
    extra_bytes: usize,
    _zone: *const c_void,
) -> Id {
    class_createInstance(class, extra_bytes)
}

/// # Safety
/// `objects` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_createInstances(
    class: Option<Class>,
    extra_bytes: usize,
    objects: *mut MaybeUninit<Object>,
    count: c_uint,
) -> c_uint {
    let made = (0..count as usize).map_while(|index| {
        let object = class_createInstance(class, extra_bytes)?;
        // SAFETY: the caller's promise.
        Some(unsafe { &mut *objects.add(index) }.write(object))
    });
    made.count() as c_uint
}

/// # Safety
/// `memory` is null, or zeroed, aligned and large enough for an instance.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_constructInstance(
    class: Option<Class>,
    memory: *mut c_void,
) -> Id {
    // SAFETY: the caller's promise; the next line makes it an object.
    let (class, object) = (class?.realized(), unsafe { Object::from_ptr(memory) }?);
    count::adopt(object, class);
    construct_ivars(object, class)
}

/// Ends an object's life without freeing its memory.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_destructInstance(object: Id) -> Id {
    object.inspect(|&object| {
        if !object.is_tagged() {
            destruct(object);
        }
    })
}

#[inline(always)]
fn destruct(object: Object) {
    destruct_ivars(object, object.class());
    forget_references(object);
}

/// NSObject's `-dealloc`.
///
/// # Safety
/// Nothing uses the object again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn _objc_rootDealloc(object: Object) {
    if object.is_tagged() {
        return;
    }
    destruct(object);
    if options::DEBUG_ZOMBIES.is_on() {
        return zombie::turn_into_zombie(object);
    }
    // SAFETY: the caller's promise.
    unsafe { free(object) };
}

/// Frees the memory of an object, wherever it came from.
///
/// # Safety
/// Nothing uses the object again.
#[inline(always)]
pub(crate) unsafe fn free(object: Object) {
    // SAFETY: the caller's promise.
    unsafe {
        match HeapWord::of(Some(object)) {
            Some(word) => word.free(),
            None => heap::free(object.as_ptr()),
        }
    }
}

/// # Safety
/// Nothing uses the object again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_dispose(object: Id) -> Id {
    // SAFETY: the caller's promise.
    unsafe { _objc_rootDealloc(object?) };
    None
}

/// Copies the bytes, then makes the copy own its strong and weak ivars.
///
/// # Safety
/// The original has at least `extra_bytes` after its ivars.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_copy(object: Id, extra_bytes: usize) -> Id {
    let Some(original) = object.filter(|object| !object.is_tagged()) else {
        return object;
    };
    let class = original.class().realized();
    let (copy, isa) = (allocate(class, extra_bytes)?, size_of::<Class>());
    let size = (class.instance_size() + extra_bytes).saturating_sub(isa);
    // SAFETY: both have that many bytes after the isa.
    unsafe {
        copy.as_ptr()
            .add(isa)
            .copy_from_nonoverlapping(original.as_ptr().add(isa), size)
    };
    ivars::take_ownership(copy, original);
    Some(copy)
}

/// # Safety
/// As for [`object_copy`].
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn object_copyFromZone(
    object: Id,
    extra_bytes: usize,
    _zone: *const c_void,
) -> Id {
    // SAFETY: the caller's promise.
    unsafe { object_copy(object, extra_bytes) }
}

#[unsafe(no_mangle)]
pub extern "C" fn object_getIndexedIvars(object: Id) -> *mut c_void {
    let object = object.filter(|object| !object.is_tagged());
    object.map_or(std::ptr::null_mut(), |object| {
        let size = match object.as_class().and_then(Class::swift_extent) {
            Some(extent) => extent.end - object.address(),
            None => object.class().realized().instance_size(),
        };
        object.as_ptr().wrapping_add(size)
    })
}
