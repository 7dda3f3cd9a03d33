//! NSAutoreleasePool, as a place on the runtime's one stack of pools.
//!
//! The object lies between two boundaries. Whatever pops past it therefore releases it, with its
//! inner boundary already gone, and that is the only release which frees it.

use std::cell::Cell;
use std::ffi::c_uint;

use objrun_runtime::ffi::{_objc_rootAutorelease, _objc_rootDealloc, class_createInstance};
use objrun_runtime::internals::{Pool, Runtime, class_named, pending, thread_id};
use objrun_runtime::{Class, Id, Object, SelRef, Text, methods};

use crate::base;
use crate::methods::add_in_front;

pub fn take_over(runtime: &mut Runtime, class: Class) {
    let instance_methods = methods! {
        c"init", c"@16@0:8" => init;
        c"dealloc", c"v16@0:8" => dealloc;
        c"emptyPool", c"v16@0:8" => empty;
        c"addObject:", c"v24@0:8@16" => add_object;
        c"autoreleaseCount", c"I16@0:8" => count;
        c"autoreleaseCountForObject:", c"I24@0:8@16" => count_of;
    };
    let class_methods = methods! {
        c"allocWithZone:", c"@24@0:8^{_NSZone=}16" => alloc;
        c"addObject:", c"v24@0:8@16" => add_object;
        c"autoreleaseCountForObject:", c"I24@0:8@16" => count_in_all;
        c"currentPool", c"@16@0:8" => current;
    };
    add_in_front(runtime, class, instance_methods);
    add_in_front(runtime, class.metaclass(), class_methods);
}

/// It follows Base's ivars, and is all zeros until `-init`.
struct PoolLinks {
    thread: Cell<usize>,
    outer: Cell<Pool>,
    inner: Cell<Pool>,
}

impl PoolLinks {
    fn of(pool: Object) -> &'static Self {
        // SAFETY: every pool comes from `alloc`, which made zeroed room there.
        unsafe { pool.field(pool.class().instance_size() as isize) }
    }

    /// Base releases the oldest object first, and its programs rely on that.
    fn release_objects(&self) {
        self.inner.get().reverse();
        self.inner.get().pop();
    }
}

extern "C-unwind" fn alloc(class: Class) -> Id {
    // A thread's first pool is how Base gets to know of it.
    (base::loaded().current_thread)();
    class_createInstance(Some(class), size_of::<PoolLinks>())
}

extern "C" fn init(pool: Object) -> Object {
    let place = PoolLinks::of(pool);
    place.thread.set(thread_id());
    place.outer.set(Pool::push());
    _objc_rootAutorelease(pool);
    place.inner.set(Pool::push());
    pool
}

/// Base's `-release` and `-drain` both come here.
unsafe extern "C-unwind" fn dealloc(pool: Object) {
    let place = PoolLinks::of(pool);
    if ![0, thread_id()].contains(&place.thread.get()) {
        // Its own thread will free it.
    } else if place.inner.get().is_open() {
        place.release_objects();
        place.outer.get().pop();
    } else {
        // SAFETY: it is off the stack, and a pool cannot be retained.
        unsafe { _objc_rootDealloc(pool) };
    }
}

extern "C-unwind" fn empty(pool: Object) {
    let place = PoolLinks::of(pool);
    if place.inner.get().is_open() {
        place.release_objects();
        place.inner.set(Pool::push());
    }
}

extern "C" fn add_object(_: Id, _: SelRef, object: Id) {
    if let Some(object) = object {
        _objc_rootAutorelease(object);
    }
}

/// The objects in this pool, and not in an inner one.
fn members(pool: Object) -> impl Iterator<Item = Object> {
    let from_pool = pending()
        .into_iter()
        .skip_while(move |&entry| entry != Some(pool));
    from_pool.skip(2).map_while(|entry| entry)
}

extern "C" fn count(pool: Object) -> c_uint {
    members(pool).count() as c_uint
}

extern "C" fn count_of(pool: Object, _: SelRef, object: Id) -> c_uint {
    members(pool)
        .filter(|&member| Some(member) == object)
        .count() as c_uint
}

extern "C" fn count_in_all(_: Id, _: SelRef, object: Id) -> c_uint {
    let objects = pending().into_iter().flatten();
    objects.filter(|&member| Some(member) == object).count() as c_uint
}

extern "C" fn current() -> Id {
    let class = class_named(Text::new(c"NSAutoreleasePool"))?;
    let mut objects = pending().into_iter().flatten();
    objects.rfind(|object| object.class().inherits_from(class))
}
