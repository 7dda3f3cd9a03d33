//! The few classes that come with the runtime, such as dispatch's. They are in no image, and have
//! their methods as C functions. A framework uses `objrun_interface` instead.
//!
//! A declared class is static data, as a compiler would write it. Until it is used it costs nothing,
//! or one table entry if it is [registered](register_classes), which takes the runtime lock.

use std::ffi::CStr;
use std::ops::Deref;

use crate::builtin::{NS_OBJECT, itself, nothing};
use crate::class::{Class, RawClass};
use crate::metadata::{ClassRo, MethodList};
use crate::object::{Object, lifecycle};
use crate::support::slot::Slot;
use crate::{fatal, methods, state};

/// The state of a class's instances. No superclass has any, and it is never dropped.
pub trait Declared: Copy + Sync + 'static {
    const CLASS: Class;
}

#[derive(Clone, Copy)]
pub struct NSObject;

impl Declared for NSObject {
    const CLASS: Class = NS_OBJECT;
}

/// An instance of `T`'s class. It dereferences to the state.
#[repr(C)]
pub struct Instance<T: Declared> {
    isa: Slot<Class>,
    state: T,
}

impl<T: Declared> Instance<T> {
    /// A new instance, which the caller owns. No message is sent.
    pub fn create(state: T) -> Object {
        let class = T::CLASS.realized();
        let object = lifecycle::allocate(class, 0)
            .unwrap_or_else(|| fatal!("attempt to allocate object of class '{class}' failed"));
        // SAFETY: it is a new instance of the class.
        unsafe { (&raw mut (*object.as_ptr().cast::<Self>()).state).write(state) };
        object
    }

    /// The state of an object, if it is of this class.
    pub fn state_of(object: Object) -> Option<T> {
        // SAFETY: an instance has this layout.
        (object.class() == T::CLASS).then(|| unsafe { (*object.as_ptr().cast::<Self>()).state })
    }

    /// An instance for a `static`, which is valid before any code has run.
    ///
    /// # Safety
    /// It is never moved or dropped once it is used, and the class is [`UNCOUNTED`].
    pub const unsafe fn permanent(state: T) -> Self {
        Self {
            isa: Slot::new(T::CLASS),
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

/// The methods of a class whose instances are never freed.
pub const UNCOUNTED: MethodList = methods! {
    c"retain", c"@16@0:8" => itself;
    c"release", c"v16@0:8" => nothing;
    c"autorelease", c"@16@0:8" => itself;
    c"_tryRetain", c"c16@0:8" => yes;
};

extern "C" fn yes() -> bool {
    true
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
/// `methods` and the optional `class_methods` are lists from [`methods!`](crate::methods).
#[macro_export]
macro_rules! declare_class {
    ($state:path {
        name: $name:expr,
        superclass: $superclass:path,
        methods: $methods:expr
        $(, class_methods: $class_methods:expr)? $(,)?
    }) => {
        impl $crate::Declared for $state {
            const CLASS: $crate::Class = {
                use $crate::expansion::*;
                const OF_CLASS: MethodList = [$($class_methods,)? MethodList::EMPTY][0];
                static RO: ClassRo = ro::<$state, $superclass>($name, $methods);
                static META_RO: ClassRo = meta_ro($name, OF_CLASS, &CLASS);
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

    use super::{Declared, Instance};
    pub use crate::builtin::metaclass;
    use crate::builtin::{class_ro, metaclass_ro};
    use crate::class::Class;
    pub use crate::class::RawClass;
    pub use crate::metadata::{ClassRo, MethodList};

    pub const fn ro<T: Declared, Superclass>(name: &'static CStr, methods: MethodList) -> ClassRo {
        assert!(size_of::<Superclass>() == 0, "a superclass has no state");
        class_ro(name, size_of::<Instance<T>>(), methods)
    }

    pub const fn meta_ro(
        name: &'static CStr,
        methods: MethodList,
        class: &'static RawClass,
    ) -> ClassRo {
        metaclass_ro(name, methods).describing(Some(Class(class)))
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
