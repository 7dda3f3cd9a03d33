//! Classes that are made, re-parented and freed while the program runs.
//!
//! Each entry point takes the runtime lock.

use std::ffi::c_void;
use std::ops::Range;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use super::realize::realize_class;
use super::registry::{self, class_named};
use super::{Class, Flags, RawClass, defaults, known, swift};
use crate::metadata::{ClassRo, MethodEntry};
use crate::reflect::class::objc_lookUpClass;
use crate::state::{self, Runtime, RuntimeGuard};
use crate::support::ffi::Text;
use crate::support::slot::Slot;
use crate::{fatal, inform};

/// The ro of a class that is made here, and the part of the slab that holds the class.
#[repr(C)]
struct Made(ClassRo, Option<Range<usize>>);

/// Memory for a class.
struct Room {
    class: NonNull<RawClass>,
    /// `None` if it is the program's.
    block: Option<Range<usize>>,
    /// The Swift class of which it holds a copy.
    copied: Option<Class>,
}

impl Room {
    /// Room for a class like `model`, with `extra_bytes` after it. Swift calls methods through a
    /// table in the class itself, so a subclass or duplicate of one of its classes needs all of that.
    fn allocate(runtime: &mut Runtime, model: Option<Class>, extra_bytes: usize) -> Self {
        let swift = model.and_then(|model| Some((model, model.swift_extent()?)));
        let size = swift
            .as_ref()
            .map_or(size_of::<RawClass>(), |(_, extent)| extent.len());
        let size = size.saturating_add(extra_bytes);
        let mut memory = runtime.slab.allocate(size);
        let block = Some(memory.addr().get()..memory.addr().get() + size);
        if let Some((model, extent)) = &swift {
            // SAFETY: the block is at least as large as the extent, which holds the model's address.
            unsafe {
                memory
                    .as_ptr()
                    .copy_from_nonoverlapping(extent.start as *const u8, extent.len());
                memory = memory.add(model.address() - extent.start);
            }
        }
        Self {
            class: memory.cast(),
            block,
            copied: swift.map(|(model, _)| model),
        }
    }

    /// Makes it an unrealized class with an ro of its own.
    fn fill(self, [isa, superclass]: [Option<Class>; 2], ro: ClassRo) -> Class {
        let Made(ro, _) = Box::leak(Box::new(Made(ro, self.block)));
        // SAFETY: the room is large enough, and lasts until `objc_disposeClassPair`.
        unsafe {
            self.class.write(RawClass::new(isa, superclass, ro));
            let class = Class(self.class.as_ref());
            self.copied
                .inspect(|&original| class.mark_as_copy_of(original));
            class
        }
    }
}

/// Makes a realized class and metaclass that are not yet registered.
pub fn allocate_pair(
    runtime: &mut Runtime,
    superclass: Option<Class>,
    name: Text,
    extra_bytes: usize,
) -> Class {
    let rooms = [(); 2].map(|()| Room::allocate(runtime, superclass, extra_bytes));
    make_pair(runtime, superclass, name, rooms)
}

fn make_pair(
    runtime: &mut Runtime,
    superclass: Option<Class>,
    name: Text,
    [room, meta_room]: [Room; 2],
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
    let metaclass = meta_room.fill([None, None], meta_ro);
    let class = room.fill(
        [Some(metaclass), superclass],
        ClassRo::new(name, root, start, size),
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
    let superclass = superclass.map(Class::checked);
    let class = allocate_pair(
        &mut *lock_if_fit(superclass, name?)?,
        superclass,
        name?,
        extra_bytes,
    );
    superclass
        .inspect(|&superclass| swift::announce_copies(superclass, &[class, class.metaclass()]));
    Some(class)
}

/// Takes the runtime lock if there can be a new class with this superclass and name.
fn lock_if_fit(superclass: Option<Class>, name: Text) -> Option<RuntimeGuard> {
    // Asking gives the `getClass` hook its chance to supply a class of this name.
    if objc_lookUpClass(Some(name)).is_some() {
        return None;
    }
    let runtime = state::lock();
    let unfit = |parent: Class| parent.has(Flags::UNDER_CONSTRUCTION) || parent.is_metaclass();
    (class_named(name).is_none() && !superclass.is_some_and(unfit)).then_some(runtime)
}

/// [`objc_allocateClassPair`], in memory that stays the caller's.
///
/// # Safety
/// `class` and `metaclass` are null, or each has room for a class for as long as the pair is used.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_initializeClassPair(
    superclass: Option<Class>,
    name: Option<Text>,
    class: Option<NonNull<RawClass>>,
    metaclass: Option<NonNull<RawClass>>,
) -> Option<Class> {
    let superclass = superclass.map(Class::checked);
    let rooms = [class?, metaclass?].map(|class| Room {
        class,
        block: None,
        copied: None,
    });
    Some(make_pair(
        &mut *lock_if_fit(superclass, name?)?,
        superclass,
        name?,
        rooms,
    ))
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
    } else if class.rw().owner != class {
        known::unknown(class);
    } else {
        register_pair(runtime, class);
    }
}

/// # Safety
/// Nothing uses the class, its instances or its methods again.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_disposeClassPair(class: Option<Class>) {
    let Some(class) = class.map(Class::checked) else {
        return;
    };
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
            if let Some(block) = made.1 {
                runtime.slab.free(block.start, block.len());
            }
        }
        libc::free(name.as_ptr() as *mut c_void);
    }
}

/// Registers a sibling of `original` that has copies of its members and shares its metaclass.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_duplicateClass(
    original: Option<Class>,
    name: Option<Text>,
    extra_bytes: usize,
) -> Option<Class> {
    let (original, name) = (original?.checked(), name?);
    if original.is_metaclass() {
        fatal!("objc_duplicateClass: the metaclass of '{original}' cannot be duplicated");
    }
    let class = duplicate(&mut state::lock(), original, name, extra_bytes);
    swift::announce_copies(original, &[class]);
    Some(class)
}

fn duplicate(runtime: &mut Runtime, original: Class, name: Text, extra_bytes: usize) -> Class {
    let rw = original.rw();
    let ro = ClassRo {
        name: Slot::new(Some(Text::leak(name.bytes()))),
        instance_start: rw.instance_start.load(Relaxed),
        instance_size: rw.instance_size.load(Relaxed),
        ..*rw.ro
    };
    let room = Room::allocate(runtime, Some(original), extra_bytes);
    let class = room.fill([Some(original.metaclass()), original.superclass()], ro);
    registry::note_change_of_realized();
    class.allocate_rw(class);
    class.link_to_superclass(runtime);

    let methods = original.members(runtime).methods.iter();
    let methods: Vec<_> = methods
        .map(|method| MethodEntry {
            name: method.name.name(),
            types: method.types,
            imp: method.code(),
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
pub extern "C" fn objc_readClassPair(
    class: Option<Class>,
    _image_info: *const c_void,
) -> Option<Class> {
    let (class, runtime) = (class?, &mut *state::lock());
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

/// A class that is not realized stays so, and its ivars will slide past those of the new superclass.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_setSuperclass(
    class: Option<Class>,
    superclass: Option<Class>,
) -> Option<Class> {
    let class = if class?.is_metaclass() {
        class?.checked()
    } else {
        class?
    };
    let superclass = superclass.map_or_else(
        || fatal!("class_setSuperclass: class '{class}' cannot become a root class"),
        Class::checked,
    );
    // An initialized class must never have an uninitialized ancestor.
    if class.has(Flags::INITIALIZED) {
        super::initialize::initialize_class(superclass);
    }
    let runtime = &mut *state::lock();
    if superclass.inherits_from(class) {
        fatal!("class_setSuperclass: class '{class}' would be its own superclass");
    }
    let old = runtime.remap_class(class.superclass());
    if !class.has(Flags::REALIZED) {
        class.0.superclass.set(Some(superclass));
        return old;
    }
    let mut halves = vec![(class, superclass)];
    if !class.is_metaclass() {
        halves.push((class.metaclass(), superclass.metaclass()));
    }
    for (half, parent) in halves {
        half.unlink_from_superclass(runtime);
        half.0.superclass.set(Some(parent));
        half.link_to_superclass(runtime);
        defaults::withdraw(runtime, half, Flags::DEFAULTS - parent.flags());
        half.visit_family(runtime, |heir| {
            heir.set(parent.flags() & Flags::INHERITED, runtime);
            heir.clear(Flags::BIN, runtime);
        });
    }
    class.flush_caches(runtime);
    old
}
