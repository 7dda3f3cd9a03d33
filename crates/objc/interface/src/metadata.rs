//! What clang would write for a class, a category and a protocol. The runtime reads it.

use std::cell::UnsafeCell;
use std::ffi::{CStr, c_char, c_void};
use std::mem::needs_drop;
use std::ops::Deref;
use std::ptr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::class_type::{construct, destruct};
use crate::{AnyObject, Class, Declared, ffi};

/// A pointer in constant data.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Pointer(*const c_void);

// SAFETY: nothing in Rust follows it.
unsafe impl Sync for Pointer {}

impl Pointer {
    pub const NULL: Self = Self(ptr::null());

    pub const fn to<T>(target: &'static T) -> Self {
        Self(ptr::from_ref(target).cast())
    }

    const fn text(text: &'static CStr) -> Self {
        Self(text.as_ptr().cast())
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Method {
    name: Pointer,
    types: Pointer,
    code: Pointer,
}

impl Method {
    pub const fn new(name: &'static CStr, types: *const c_char, code: *const ()) -> Self {
        Self {
            name: Pointer::text(name),
            types: Pointer(types.cast()),
            code: Pointer(code.cast()),
        }
    }
}

#[repr(C)]
pub struct Methods<const N: usize> {
    entry_size: u32,
    count: u32,
    entries: [Method; N],
}

impl<const N: usize> Methods<N> {
    pub const fn new(entries: [Method; N]) -> Self {
        Self {
            entry_size: size_of::<Method>() as u32,
            count: N as u32,
            entries,
        }
    }
}

/// A class's own list makes and drops its variables, as clang's does for those of C++ classes. Its
/// other methods are in categories.
pub const fn lifecycle<T: Declared>() -> Methods<2> {
    let construct = construct::<T> as *const ();
    let destruct = destruct::<T> as *const ();
    Methods {
        count: (size_of::<T::Ivars>() > 0) as u32 + needs_drop::<T::Ivars>() as u32,
        ..Methods::new([
            Method::new(c".cxx_construct", c"@16@0:8".as_ptr(), construct),
            Method::new(c".cxx_destruct", c"v16@0:8".as_ptr(), destruct),
        ])
    }
}

#[repr(C)]
pub struct Protocols<const N: usize>(usize, [&'static Protocol; N]);

impl<const N: usize> Protocols<N> {
    pub const fn new(protocols: [&'static Protocol; N]) -> Self {
        Self(N, protocols)
    }
}

#[repr(C)]
pub struct ClassRo {
    flags: u32,
    instance_start: u32,
    instance_size: u32,
    ivar_layout: Pointer,
    name: Pointer,
    methods: Pointer,
    protocols: Pointer,
    ivars_and_properties: [Pointer; 3],
}

impl ClassRo {
    const META: u32 = 1 << 0;
    const ROOT: u32 = 1 << 1;

    pub const fn of<T: Declared>(
        name: &'static CStr,
        is_root: bool,
        methods: Pointer,
        protocols: Pointer,
    ) -> Self {
        Self {
            flags: if is_root { Self::ROOT } else { 0 },
            instance_start: T::INHERITED_SIZE as u32,
            instance_size: T::SIZE as u32,
            ivar_layout: Pointer::NULL,
            name: Pointer::text(name),
            methods,
            protocols,
            ivars_and_properties: [Pointer::NULL; 3],
        }
    }

    pub const fn for_metaclass(&self) -> Self {
        let size = size_of::<RawClass>() as u32;
        Self {
            flags: self.flags | Self::META,
            instance_start: size,
            instance_size: size,
            methods: Pointer::NULL,
            ..*self
        }
    }
}

#[repr(C)]
pub struct RawClass {
    isa: UnsafeCell<Class>,
    superclass: UnsafeCell<Option<Class>>,
    cache_and_data: UnsafeCell<[Pointer; 3]>,
}

// SAFETY: the runtime writes it, under its lock.
unsafe impl Sync for RawClass {}

impl RawClass {
    pub const fn new(isa: Class, superclass: Option<Class>, ro: &'static ClassRo) -> Self {
        let cache = Pointer((&raw const ffi::_objc_empty_cache).cast());
        Self {
            isa: UnsafeCell::new(isa),
            superclass: UnsafeCell::new(superclass),
            cache_and_data: UnsafeCell::new([cache, Pointer::NULL, Pointer::to(ro)]),
        }
    }

    #[inline(always)]
    pub(crate) fn superclass(&self) -> Option<Class> {
        // SAFETY: the runtime writes the word atomically, with null or a class.
        unsafe {
            let address = AtomicUsize::from_ptr(self.superclass.get().cast()).load(Relaxed);
            (address != 0).then(|| Class::at(address))
        }
    }
}

#[repr(C)]
pub struct Category {
    name: Pointer,
    class: Class,
    methods: [Pointer; 2],
    protocols_and_properties: [Pointer; 3],
}

impl Category {
    /// `methods` are for instances, then for the class.
    pub const fn new(name: &'static CStr, class: Class, methods: [Pointer; 2]) -> Self {
        Self {
            name: Pointer::text(name),
            class,
            methods,
            protocols_and_properties: [Pointer::NULL; 3],
        }
    }
}

/// A protocol. It dereferences to an object.
#[repr(C)]
pub struct Protocol {
    /// The isa, the name, the inherited protocols, four lists of methods, and the properties.
    words: UnsafeCell<[Pointer; 8]>,
    size_and_flags: UnsafeCell<[u32; 2]>,
}

// SAFETY: the runtime writes it, under its lock.
unsafe impl Sync for Protocol {}

impl Protocol {
    /// `methods` are the required ones for instances and for the class, then the optional ones.
    #[doc(hidden)]
    pub const fn new(name: &'static CStr, inherited: Pointer, methods: [Pointer; 4]) -> Self {
        let ([first, second, third, fourth], null) = (methods, Pointer::NULL);
        let name = Pointer::text(name);
        Self {
            words: UnsafeCell::new([null, name, inherited, first, second, third, fourth, null]),
            size_and_flags: UnsafeCell::new([size_of::<Self>() as u32, 0]),
        }
    }
}

impl Deref for Protocol {
    type Target = AnyObject;

    fn deref(&self) -> &AnyObject {
        // SAFETY: the runtime gave it an isa when it read the library.
        unsafe { &*ptr::from_ref(self).cast() }
    }
}
