//! Classes that are made, re-parented and freed while the program runs.
//!
//! Each entry point takes the runtime lock.

use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;

use super::realize::realize_class;
use super::registry::class_named;
use super::{Class, Flags, RawClass, defaults};
use crate::inform;
use crate::metadata::{ClassRo, MethodEntry};
use crate::reflect::class::objc_lookUpClass;
use crate::state::{self, Runtime};
use crate::support::ffi::Text;
use crate::support::slot::Slot;

/// The ro of a class that is made here, and the size of the block that holds the class.
#[repr(C)]
struct Made(ClassRo, usize);

/// A class structure with `extra_bytes` after it, and an ro of its own.
fn allocate(
    runtime: &mut Runtime,
    [isa, superclass]: [Option<Class>; 2],
    ro: ClassRo,
    extra_bytes: usize,
) -> Class {
    let size = size_of::<RawClass>().saturating_add(extra_bytes);
    let memory = runtime.slab.allocate(size).cast::<RawClass>();
    let Made(ro, _) = Box::leak(Box::new(Made(ro, size)));
    // SAFETY: the block is large enough, and lasts until `objc_disposeClassPair`.
    unsafe {
        memory.write(RawClass::new(isa, superclass, ro));
        Class(memory.as_ref())
    }
}

/// Makes a realized class and metaclass that are not yet registered.
pub fn allocate_pair(
    runtime: &mut Runtime,
    superclass: Option<Class>,
    name: Text,
    extra_bytes: usize,
) -> Class {
    let (root, start, size) = match superclass {
        Some(superclass) => {
            realize_class(runtime, superclass);
            let inherited = superclass.rw().instance_size.load(Relaxed);
            (0, inherited, inherited)
        }
        None => (ClassRo::ROOT, 0, size_of::<Class>() as u32),
    };
    let (name, class_size) = (Text::leak(name.bytes()), size_of::<RawClass>() as u32);
    let meta_ro = ClassRo::new(name, root | ClassRo::META, class_size, class_size);
    let metaclass = allocate(runtime, [None, None], meta_ro, extra_bytes);
    let class = allocate(
        runtime,
        [Some(metaclass), superclass],
        ClassRo::new(name, root, start, size),
        extra_bytes,
    );
    realize_class(runtime, class);
    for half in [class, metaclass] {
        half.set(
            Flags::ALLOCATED | Flags::MORTAL | Flags::UNDER_CONSTRUCTION,
            runtime,
        );
    }
    class
}

pub fn register_pair(runtime: &mut Runtime, class: Class) {
    for half in [class, class.metaclass()] {
        half.clear(Flags::UNDER_CONSTRUCTION, runtime);
    }
    runtime.add_name(class);
    runtime.add_unlisted_class(class);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_allocateClassPair(
    superclass: Option<Class>,
    name: Option<Text>,
    extra_bytes: usize,
) -> Option<Class> {
    // Asking gives the `getClass` hook its chance to supply a class of this name.
    if objc_lookUpClass(name).is_some() {
        return None;
    }
    let runtime = &mut *state::lock();
    let unfit = |parent: Class| parent.has(Flags::UNDER_CONSTRUCTION) || parent.is_metaclass();
    if class_named(name?).is_some() || superclass.is_some_and(unfit) {
        return None;
    }
    Some(allocate_pair(runtime, superclass, name?, extra_bytes))
}

#[unsafe(no_mangle)]
pub extern "C" fn objc_registerClassPair(class: Option<Class>) {
    let (Some(class), runtime) = (class, &mut *state::lock()) else {
        return;
    };
    if !class.has(Flags::ALLOCATED) || class.is_metaclass() {
        inform!(
            "objc_registerClassPair: class '{class}' was not allocated with objc_allocateClassPair!"
        );
    } else if !class.has(Flags::UNDER_CONSTRUCTION) {
        inform!("objc_registerClassPair: class '{class}' was already registered!");
    } else {
        register_pair(runtime, class);
    }
}

/// # Safety
/// Nothing uses the class, its instances or its methods again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_disposeClassPair(class: Option<Class>) {
    let Some(class) = class else { return };
    let halves = [class.metaclass(), class];
    if !halves.iter().all(|half| half.has(Flags::ALLOCATED))
        || class.metaclass().rw().subject != class
    {
        return inform!(
            "objc_disposeClassPair: class '{class}' was not allocated with objc_allocateClassPair!"
        );
    }
    let heir = class
        .members(&state::lock())
        .subclasses
        .iter()
        .copied()
        .find(|&heir| heir != class.metaclass());
    if let Some(heir) = heir {
        return inform!(
            "objc_disposeClassPair: class '{class}' still has subclasses, including '{heir}'!"
        );
    }
    halves
        .iter()
        .for_each(|half| crate::object::lifecycle::forget_references(half.as_object()));

    let (runtime, name) = (&mut *state::lock(), class.name());
    runtime.remove_class(class);
    halves
        .iter()
        .for_each(|half| half.unlink_from_superclass(runtime));
    // SAFETY: the caller's promise. Each part was allocated by `allocate_pair` in the matching way.
    unsafe {
        for half in halves {
            half.free_rw(runtime);
            let made = Box::from_raw(std::ptr::from_ref(half.ro()).cast::<Made>().cast_mut());
            runtime.slab.free(half.address(), made.1);
        }
        libc::free(name.as_ptr() as *mut c_void);
    }
}

/// Registers a sibling of `original` that has copies of its members and shares its metaclass.
#[unsafe(no_mangle)]
pub extern "C" fn objc_duplicateClass(original: Class, name: Text, extra_bytes: usize) -> Class {
    let runtime = &mut *state::lock();
    realize_class(runtime, original);
    let rw = original.rw();
    let ro = ClassRo {
        name: Slot::new(Some(Text::leak(name.bytes()))),
        instance_start: rw.instance_start.load(Relaxed),
        instance_size: rw.instance_size.load(Relaxed),
        ..*rw.ro
    };
    let class = allocate(
        runtime,
        [Some(original.metaclass()), original.superclass()],
        ro,
        extra_bytes,
    );
    class.allocate_rw(class);
    class.link_to_superclass(runtime);

    let methods = original.members(runtime).methods.iter();
    let methods: Vec<_> = methods
        .map(|method| MethodEntry {
            name: method.name.name(),
            types: method.types,
            imp: Some(method.imp()),
        })
        .collect();
    class.attach_methods(methods, runtime);
    if let Some(added) = original.added(runtime).cloned() {
        *class.added_mut(runtime) = added;
    }
    for protocol in original.protocols() {
        if !class.adopts(protocol) {
            class.add_protocol(protocol, runtime);
        }
    }
    class.set(original.flags() | Flags::ALLOCATED | Flags::MORTAL, runtime);
    runtime.add_name(class);
    runtime.add_unlisted_class(class);
    class
}

/// Registers and realizes a compiled class that is in no image's class list.
#[unsafe(no_mangle)]
pub extern "C" fn objc_readClassPair(class: Class, _image_info: *const c_void) -> Option<Class> {
    let runtime = &mut *state::lock();
    if class
        .superclass()
        .is_some_and(|superclass| superclass.has(Flags::UNDER_CONSTRUCTION))
    {
        return None;
    }
    let class = runtime.read_class(class)?;
    runtime.add_unlisted_class(class);
    realize_class(runtime, class);
    Some(class)
}

/// Realizes a class whose metadata was completed at run time, perhaps in place of an earlier one.
#[unsafe(no_mangle)]
pub extern "C" fn _objc_realizeClassFromSwift(
    class: Option<Class>,
    previously: Option<Class>,
) -> Option<Class> {
    let (class, runtime) = (class?, &mut *state::lock());
    if previously != Some(class) {
        if let Some(previously) = previously {
            runtime.replace_class(previously, Some(class));
            if let Some(waiting) = runtime.unattached_categories.remove(&previously) {
                runtime.unattached_categories.insert(class, waiting);
            }
        }
        runtime.read_class(class)?;
        runtime.add_unlisted_class(class);
    }
    realize_class(runtime, class);
    Some(class)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_setSuperclass(class: Class, superclass: Class) -> Option<Class> {
    // An initialized class must never have an uninitialized ancestor.
    if class.has(Flags::INITIALIZED) {
        super::initialize::initialize_class(superclass);
    }
    let runtime = &mut *state::lock();
    realize_class(runtime, class);
    realize_class(runtime, superclass);
    let old = class.superclass();
    let mut halves = vec![(class, superclass)];
    if !class.is_metaclass() {
        halves.push((class.metaclass(), superclass.metaclass()));
    }
    for (half, parent) in halves {
        half.unlink_from_superclass(runtime);
        half.0.superclass.set(Some(parent));
        half.link_to_superclass(runtime);
        defaults::withdraw(runtime, half, Flags::DEFAULTS - parent.flags());
        let ivar_flags = parent.flags() & Flags::INHERITED;
        half.visit_family(runtime, |heir| {
            heir.set(ivar_flags, runtime);
            heir.clear(Flags::BIN, runtime);
        });
    }
    class.flush_caches(runtime);
    old
}
