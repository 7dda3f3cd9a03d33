//! Classes, and the instance variables of those that are declared in Rust.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::fmt;
use std::ops::Deref;
use std::ptr::{self, NonNull};

use crate::metadata::RawClass;
use crate::object::RawId;
use crate::{AnyObject, ObjectType, Retained, ffi, refusal};

/// A class or a metaclass. It dereferences to an object, as a receiver or an argument.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Class(NonNull<RawClass>);

// SAFETY: only the runtime writes to a class.
unsafe impl Send for Class {}
// SAFETY: as above.
unsafe impl Sync for Class {}

impl Class {
    #[doc(hidden)]
    pub const fn of(class: &'static RawClass) -> Self {
        Self(NonNull::from_ref(class))
    }

    /// # Safety
    /// A class is there.
    #[inline(always)]
    pub(crate) unsafe fn at(address: usize) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { NonNull::new_unchecked(ptr::with_exposed_provenance_mut(address)) })
    }

    pub fn named(name: &CStr) -> Option<Self> {
        // SAFETY: the name is a C string.
        unsafe { ffi::objc_getClass(name.as_ptr()) }
    }

    pub fn name(self) -> &'static CStr {
        // SAFETY: a class's name is a C string that lasts as long as the class.
        unsafe { CStr::from_ptr(ffi::class_getName(self)) }
    }

    /// Its superclass as the runtime has it. No message is sent.
    pub fn real_superclass(self) -> Option<Self> {
        ffi::class_getSuperclass(self)
    }

    pub fn is_metaclass(self) -> bool {
        ffi::class_isMetaClass(self)
    }

    /// The class, then each of its ancestors.
    #[inline]
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        // SAFETY: it is a class.
        std::iter::successors(Some(self), |class| unsafe { class.0.as_ref() }.superclass())
    }

    /// Whether it is that class or a descendant.
    #[inline]
    pub fn inherits_from(self, ancestor: Self) -> bool {
        self.lineage().any(|class| class == ancestor)
    }

    /// `+alloc`, whose result is taken for a `T`.
    #[inline]
    pub fn alloc<T: ClassType>(self) -> Retained<T> {
        self.owned(ffi::objc_alloc(self))
    }

    /// NSObject's own `+allocWithZone:`: an instance of this very class, with no message sent.
    pub fn create_instance<T: ClassType>(self) -> Retained<T> {
        self.owned(ffi::class_createInstance(self, 0))
    }

    #[inline]
    fn owned<T: ClassType>(self, object: RawId) -> Retained<T> {
        if object == RawId::NIL {
            refusal::refuse(format_args!("*** cannot make an instance of {self}"));
        }
        // SAFETY: each caller has just been given the object.
        unsafe { Retained::from_raw(object) }
    }

    pub fn as_object(self) -> &'static AnyObject {
        // SAFETY: a class is an object, which lasts as long as its handle may be used.
        unsafe { self.0.cast().as_ref() }
    }
}

impl Deref for Class {
    type Target = AnyObject;

    #[inline(always)]
    fn deref(&self) -> &AnyObject {
        self.as_object()
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.name().to_string_lossy())
    }
}

/// The type of a class's instances.
///
/// # Safety
/// Only [`class`](crate::class) implements this.
pub unsafe trait ClassType: ObjectType<Raw = RawId> {
    const CLASS: Class;
    const METACLASS: Class;
    /// The bytes in an instance.
    const SIZE: usize;

    /// `+alloc`.
    #[inline]
    fn alloc() -> Retained<Self> {
        Self::CLASS.alloc()
    }

    /// `+alloc`, then `-init`.
    #[inline]
    fn new() -> Retained<Self> {
        Self::CLASS.owned(ffi::objc_alloc_init(Self::CLASS))
    }
}

// SAFETY: these are the runtime's, and an instance is just an isa.
unsafe impl ClassType for AnyObject {
    // SAFETY: the runtime defines it as a class.
    const CLASS: Class = Class::of(unsafe { &ffi::NS_OBJECT });
    // SAFETY: as above.
    const METACLASS: Class = Class::of(unsafe { &ffi::NS_OBJECT_METACLASS });
    const SIZE: usize = size_of::<Class>();
}

/// A class that is declared in Rust. `+alloc` gives its variables their default, and the object's end
/// drops them.
///
/// # Safety
/// Only [`class`](crate::class) implements this.
pub unsafe trait Declared: ClassType {
    type Ivars: Default;
    /// The bytes in an instance of the superclass.
    const INHERITED_SIZE: usize;

    /// A new instance, with no message sent. The variables of its superclasses have their default.
    #[inline]
    fn with(ivars: Self::Ivars) -> Retained<Self> {
        Self::with_extra_bytes(ivars, 0)
    }

    /// The same, with zeroed room at [`Declared::extra_bytes`].
    #[inline]
    fn with_extra_bytes(ivars: Self::Ivars, count: usize) -> Retained<Self> {
        let object = ffi::objrun_allocate_without_own_ivars(Self::CLASS, count);
        let object = Self::CLASS.owned::<Self>(object);
        // SAFETY: it is a new instance, which lacks only these.
        unsafe { place::<Self>(RawId::of(&*object)).write(ivars) };
        object
    }

    /// The first word after an instance of exactly this class.
    #[inline(always)]
    fn extra_bytes(&self) -> *mut u8 {
        let start = RawId::of(self).0.cast::<u8>().cast_mut();
        start.wrapping_add(Self::SIZE.next_multiple_of(size_of::<usize>()))
    }
}

/// # Safety
/// It is the receiver of a class method.
#[inline(always)]
pub unsafe fn class_at(receiver: RawId) -> Class {
    // SAFETY: the caller's promise.
    unsafe { Class::at(receiver.0.expose_provenance()) }
}

pub const fn ivars_offset<T: Declared>() -> usize {
    assert!(
        align_of::<T::Ivars>() <= 16,
        "objects are aligned to 16 bytes"
    );
    T::INHERITED_SIZE.next_multiple_of(align_of::<T::Ivars>())
}

#[inline(always)]
fn place<T: Declared>(object: RawId) -> *mut T::Ivars {
    let offset = const { ivars_offset::<T>() };
    object.0.cast_mut().wrapping_byte_add(offset).cast()
}

#[inline(always)]
pub fn ivars<T: Declared>(object: &T) -> &T::Ivars {
    check_class(object.as_any(), T::CLASS);
    // SAFETY: an instance of the class has them there.
    unsafe { &*place::<T>(RawId::of(object)) }
}

#[inline]
fn check_class(object: &AnyObject, class: Class) {
    #[inline(never)]
    fn check_ancestors(object: &AnyObject, class: Class) {
        let real = object.real_class();
        if object.is_tagged() || !real.inherits_from(class) {
            refusal::refuse(format_args!(
                "*** expected an instance of {class}, but {object:p} is of class {real}"
            ));
        }
    }
    if object.is_tagged() || object.real_class() != class {
        check_ancestors(object, class);
    }
}

/// `.cxx_construct`.
///
/// # Safety
/// The runtime calls this once, on a new instance.
pub unsafe extern "C-unwind" fn construct<T: Declared>(this: RawId) -> RawId {
    // SAFETY: the caller's promise.
    unsafe { place::<T>(this).write(T::Ivars::default()) };
    this
}

/// `.cxx_destruct`.
///
/// # Safety
/// The runtime calls this once, at the instance's end.
pub unsafe extern "C-unwind" fn destruct<T: Declared>(this: RawId) {
    // SAFETY: the caller's promise.
    unsafe { place::<T>(this).drop_in_place() };
}

/// An instance for a `static`, which is valid before any code has run. Its class must be `uncounted`.
#[repr(C)]
pub struct Permanent<T: Declared> {
    isa: UnsafeCell<Class>,
    ivars: T::Ivars,
}

// SAFETY: it is an object like any other.
unsafe impl<T: Declared> Sync for Permanent<T> {}

impl<T: Declared> Permanent<T> {
    pub const fn new(ivars: T::Ivars) -> Self {
        assert!(
            T::INHERITED_SIZE == size_of::<Class>(),
            "no superclass may have variables"
        );
        Self {
            isa: UnsafeCell::new(T::CLASS),
            ivars,
        }
    }

    /// The object, as its own type or a superclass's.
    #[inline(always)]
    pub const fn get<U: ClassType>(&'static self) -> &'static U {
        // SAFETY: it is laid out as an instance.
        unsafe { &*ptr::from_ref(self).cast() }
    }
}
