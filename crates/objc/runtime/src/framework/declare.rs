//! Classes whose state is a Rust type.
//!
//! A declared class is static data, as a compiler would write it. Until it is used it costs nothing,
//! or one table entry if it is [registered](register_classes), which takes the runtime lock.

use std::ffi::CStr;
use std::ops::Deref;
use std::ptr;

use super::references::{AnyObject, ObjectType, Retained, borrow, handle};
use crate::builtin::NS_OBJECT;
use crate::class::{Class, RawClass};
use crate::metadata::ClassRo;
use crate::object::lifecycle;
use crate::support::slot::Slot;
use crate::{fatal, state};

/// The state that a class adds to its superclass's. `+alloc` gives it its default, and the object's
/// end drops it. Any thread may send a message, so it is shared.
///
/// # Safety
/// Only [`declare_class!`](crate::declare_class) implements this.
pub unsafe trait Declared: Default + Send + Sync + 'static {
    /// What comes before the state in an instance.
    type Base: Sync;
    const CLASS: Class;
}

/// The root class, which adds nothing to the isa.
#[derive(Default)]
pub struct NSObject;

// SAFETY: its instances are one word.
unsafe impl Declared for NSObject {
    type Base = Slot<Class>;
    const CLASS: Class = NS_OBJECT;
}

/// An instance of `T`'s class or of a subclass. It dereferences to the state.
#[repr(C)]
pub struct Instance<T: Declared> {
    base: T::Base,
    state: T,
}

// SAFETY: an object in memory that inherits from the class begins with this layout.
unsafe impl<T: Declared> ObjectType for Instance<T> {
    #[inline]
    fn includes(object: &AnyObject) -> bool {
        !handle(object).is_tagged() && object.class().inherits_from(T::CLASS)
    }
}

impl<T: Declared> Instance<T> {
    /// A new instance, with no message sent. The state of its superclasses is their default.
    #[inline]
    pub fn new(state: T) -> Retained<Self> {
        let class = T::CLASS;
        let object = lifecycle::objrun_allocate_without_own_ivars(class, 0)
            .unwrap_or_else(|| fatal!("attempt to allocate object of class '{class}' failed"));
        // SAFETY: it is a new instance of the class, which lacks only this state.
        unsafe {
            (&raw mut (*object.as_ptr().cast::<Self>()).state).write(state);
            Retained::from_raw(object)
        }
    }

    #[inline(always)]
    pub fn as_any(&self) -> &AnyObject {
        // SAFETY: it is an object, and the result borrows it.
        unsafe { borrow(handle(self)) }
    }

    /// The same object, as an instance of the superclass.
    #[inline(always)]
    pub fn base(&self) -> &T::Base {
        &self.base
    }

    /// An instance for a `static`, which is valid before any code has run.
    ///
    /// # Safety
    /// It is never moved or dropped once it is used, the class is [`uncounted`](super::uncounted),
    /// and no superclass has state.
    pub const unsafe fn permanent(state: T) -> Self {
        assert!(size_of::<T::Base>() == size_of::<Class>());
        Self {
            // SAFETY: the base is just an isa.
            base: unsafe { ptr::from_ref(&T::CLASS).cast::<T::Base>().read() },
            state,
        }
    }
}

impl<T: Declared> Deref for Instance<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.state
    }
}

/// Lets `objc_getClass` and the list of all classes find these. They work without it.
pub fn register_classes(classes: &[Class]) {
    state::lock().add_own_classes(classes);
}

/// A new class with the superclass, state and methods of `T`'s, under another name. It is not
/// registered, and making it does not start the runtime.
pub fn twin_named<T: Declared>(name: &'static CStr) -> Class {
    let renamed = |half: Class, described: Option<Class>| {
        let ro = half.ro();
        let blank = ClassRo::new(
            crate::Text::new(name),
            ro.flags,
            ro.instance_start,
            ro.instance_size,
        );
        &*Box::leak(Box::new(ClassRo {
            methods: ro.methods,
            ..blank.describing(described)
        }))
    };
    let (model, model_metaclass) = (T::CLASS, T::CLASS.metaclass());
    let class = RawClass::new(None, model.superclass(), renamed(model, None));
    let class = Class(Box::leak(Box::new(class)));
    let metaclass = crate::builtin::metaclass(renamed(model_metaclass, Some(class)));
    class.0.isa.set(Some(Class(Box::leak(Box::new(metaclass)))));
    class
}

/// Declares a class whose state is the named type, and implements [`Declared`] for that.
///
/// `methods` and the optional `class_methods` are arrays of [`method`](super::method)s.
#[macro_export]
macro_rules! declare_class {
    ($state:path {
        name: $name:expr,
        superclass: $superclass:path,
        methods: $methods:expr
        $(, class_methods: $class_methods:expr)? $(,)?
    }) => {
        // SAFETY: the class is made from this type's own layout.
        unsafe impl $crate::Declared for $state {
            type Base = $crate::Instance<$superclass>;
            const CLASS: $crate::Class = {
                use $crate::expansion::*;
                const OWN: &[InstanceMethod<$state>] = &$methods;
                const OF_CLASS: &[ClassMethod] = [$(&$class_methods as &[_],)? &[]][0];
                static METHODS: Methods<{ OWN.len() + 2 }> = instance_methods(OWN);
                static CLASS_METHODS: Methods<{ OF_CLASS.len() }> = class_methods(OF_CLASS);
                static RO: ClassRo = ro::<$state, _>($name, &METHODS);
                static META_RO: ClassRo = meta_ro($name, &CLASS_METHODS, &CLASS);
                static METACLASS: RawClass = metaclass(&META_RO);
                static CLASS: RawClass = class::<$superclass>(&METACLASS, &RO);
                handle(&CLASS)
            };
        }
    };
}

/// What [`declare_class!`](crate::declare_class) expands to.
#[doc(hidden)]
pub mod expansion {
    use std::ffi::CStr;
    use std::mem::{needs_drop, offset_of};

    use super::{Declared, Instance};
    pub use crate::builtin::metaclass;
    use crate::builtin::metaclass_ro;
    use crate::class::Class;
    pub use crate::class::RawClass;
    use crate::framework::Method;
    pub use crate::metadata::ClassRo;
    use crate::metadata::{FixedList, MethodEntry, MethodList};
    use crate::support::ffi::Text;

    pub type InstanceMethod<T> = Method<Instance<T>>;
    pub type ClassMethod = Method<crate::ClassObject>;
    pub type Methods<const N: usize> = FixedList<MethodEntry, N>;

    const fn entries<S, const N: usize>(methods: &[Method<S>]) -> [MethodEntry; N] {
        let mut entries = [entry(c"", c"", std::ptr::null()); N];
        let mut index = 0;
        while index < methods.len() {
            entries[index] = methods[index].0;
            index += 1;
        }
        entries
    }

    const fn entry(name: &'static CStr, types: &'static CStr, code: *const ()) -> MethodEntry {
        // SAFETY: each caller's encoding describes its code.
        unsafe { Method::<()>::from_raw(name, types, code) }.0
    }

    pub const fn class_methods<const N: usize>(methods: &[ClassMethod]) -> Methods<N> {
        FixedList::new(entries(methods))
    }

    /// Adds what makes and drops the state, as clang does for ivars of C++ classes.
    pub const fn instance_methods<T: Declared, const N: usize>(
        methods: &[InstanceMethod<T>],
    ) -> Methods<N> {
        unsafe extern "C-unwind" fn construct<T: Declared>(
            this: *mut Instance<T>,
        ) -> *mut Instance<T> {
            // SAFETY: the runtime calls this once, on a new instance.
            unsafe { (&raw mut (*this).state).write(T::default()) };
            this
        }
        unsafe extern "C-unwind" fn destruct<T: Declared>(this: *mut Instance<T>) {
            // SAFETY: the runtime calls this once, at the instance's end.
            unsafe { (&raw mut (*this).state).drop_in_place() };
        }
        let (mut all, mut count) = (entries(methods), methods.len());
        if size_of::<T>() > 0 {
            all[count] = entry(c".cxx_construct", c"@16@0:8", construct::<T> as _);
            count += 1;
        }
        if needs_drop::<T>() {
            all[count] = entry(c".cxx_destruct", c"v16@0:8", destruct::<T> as _);
            count += 1;
        }
        FixedList::first(count, all)
    }

    pub const fn ro<T: Declared, const N: usize>(
        name: &'static CStr,
        methods: &'static Methods<N>,
    ) -> ClassRo {
        assert!(align_of::<T>() <= 16, "objects are aligned to 16 bytes");
        let (start, size) = (offset_of!(Instance<T>, state), size_of::<Instance<T>>());
        ClassRo {
            methods: MethodList::new(methods.list()),
            ..ClassRo::new(Text::new(name), 0, start as u32, size as u32)
        }
    }

    pub const fn meta_ro<const N: usize>(
        name: &'static CStr,
        methods: &'static Methods<N>,
        class: &'static RawClass,
    ) -> ClassRo {
        metaclass_ro(name, MethodList::new(methods.list())).describing(Some(Class(class)))
    }

    pub const fn class<Superclass: Declared>(
        metaclass: &'static RawClass,
        ro: &'static ClassRo,
    ) -> RawClass {
        RawClass::new(Some(Class(metaclass)), Some(Superclass::CLASS), ro)
    }

    pub const fn handle(class: &'static RawClass) -> Class {
        Class(class)
    }
}
