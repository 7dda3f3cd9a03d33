//! What synthesized property accessors call.
//!
//! An atomic property is guarded by the stripe for its address. A copy that needs two stripes takes
//! them in address order.

use std::ffi::c_void;

use super::{Id, Object, arc, handoff};
use crate::class::Class;
use crate::class::initialize::initialize_class;
use crate::selector::{SelRef, known};
use crate::support::ffi::Bool;
use crate::support::slot::Slot;
use crate::support::spin::Striped;
use crate::support::sync::Rank;

pub(crate) static OBJECT_LOCKS: Striped<()> = Striped::new(Rank::ObjectProperties);
pub(crate) static STRUCT_LOCKS: Striped<()> = Striped::new(Rank::StructProperties);

/// The offset of an object ivar, as a compiled accessor passes it.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Offset(isize);

impl Offset {
    #[inline(always)]
    fn within(self, object: Object) -> &'static Slot<Id> {
        // SAFETY: only compiled accessors make an `Offset`, for an ivar of their own receiver.
        unsafe { object.field(self.0) }
    }
}

/// Getters tail-call this, so the result can be handed off to their caller.
#[unsafe(naked)]
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_getProperty(
    object: Object,
    selector: SelRef,
    offset: Offset,
    atomic: Bool,
) -> Id {
    objrun_arch::pass_return_address!(1 => get)
}

extern "C-unwind" fn get(object: Object, resumes_at: usize, offset: Offset, atomic: Bool) -> Id {
    if offset.0 == 0 {
        return Some(object.class().as_object());
    }
    let variable = offset.within(object);
    if !atomic.get() {
        return variable.get();
    }
    let guard = OBJECT_LOCKS.lock(variable.address());
    let retained = arc::retain_under_stripe(variable.get());
    drop(guard);
    match retained {
        Ok(value) => handoff::offer(value, resumes_at),
        Err(class) => initialize_and_get(object, resumes_at, offset, class),
    }
}

#[cold]
#[inline(never)]
fn initialize_and_get(object: Object, resumes_at: usize, offset: Offset, class: Class) -> Id {
    initialize_class(class);
    get(object, resumes_at, offset, true.into())
}

const RETAIN: i8 = 0;
const COPY: i8 = 1;
const MUTABLE_COPY: i8 = 2;

#[inline(always)]
fn set(object: Object, offset: Offset, value: Id, atomic: bool, how: i8) {
    if offset.0 == 0 {
        value
            .and_then(Object::as_class)
            .map(|class| object.set_class(class));
        return;
    }
    let variable = offset.within(object);
    let value = match how {
        RETAIN if variable.get() == value => return,
        RETAIN => arc::retain(value),
        MUTABLE_COPY => value.and_then(|value| value.ask_with_zone(known::MUTABLE_COPY_WITH_ZONE)),
        _ => value.and_then(|value| value.ask_with_zone(known::COPY_WITH_ZONE)),
    };
    let guard = atomic.then(|| OBJECT_LOCKS.lock(variable.address()));
    let old = variable.get();
    variable.set(value);
    drop(guard);
    arc::release(old);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty(
    object: Object,
    _: SelRef,
    offset: Offset,
    value: Id,
    atomic: Bool,
    how: i8,
) {
    set(object, offset, value, atomic.get(), how);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_atomic(
    object: Object,
    _: SelRef,
    value: Id,
    offset: Offset,
) {
    set(object, offset, value, true, RETAIN);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_nonatomic(
    object: Object,
    _: SelRef,
    value: Id,
    offset: Offset,
) {
    set(object, offset, value, false, RETAIN);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_atomic_copy(
    object: Object,
    _: SelRef,
    value: Id,
    offset: Offset,
) {
    set(object, offset, value, true, COPY);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setProperty_nonatomic_copy(
    object: Object,
    _: SelRef,
    value: Id,
    offset: Offset,
) {
    set(object, offset, value, false, COPY);
}

/// Either address may be the ivar, so both are locked.
fn with_both_locked(to: *mut c_void, from: *const c_void, copy: impl FnOnce()) {
    let _guards = STRUCT_LOCKS.lock_both([to as usize, from as usize]);
    copy();
}

/// # Safety
/// Both addresses have `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_copyStruct(
    to: *mut c_void,
    from: *const c_void,
    size: usize,
    atomic: Bool,
    _has_strong: Bool,
) {
    // SAFETY: the caller's promise.
    let copy = || unsafe { to.copy_from(from, size) };
    if atomic.get() {
        with_both_locked(to, from, copy)
    } else {
        copy()
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyCppObjectAtomic(
    to: *mut c_void,
    from: *const c_void,
    assign: extern "C-unwind" fn(*mut c_void, *const c_void),
) {
    with_both_locked(to, from, || {
        objrun_locks::calling_program(|| assign(to, from))
    });
}
