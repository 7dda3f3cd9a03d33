//! Objects, as they are borrowed.

use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::fmt;
use std::marker::{PhantomData, PhantomPinned};
use std::ptr;

use objrun_arch::object::{isa, tag};

use crate::root::Describing;
use crate::{Class, ClassType, Encode, Encoding, Id, Retained, Sel, ffi};

/// An `id` as C passes it.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RawId(pub *const c_void);

/// A block as C passes it.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct RawBlock(RawId);

impl RawId {
    pub const NIL: Self = Self(ptr::null());

    #[inline(always)]
    pub fn of<T: ObjectType>(object: &T) -> Self {
        Self(ptr::from_ref(object).cast())
    }

    /// # Safety
    /// It is nil, or an object that lives for `'a`. If `T` is a block type, so is the object.
    #[inline(always)]
    pub unsafe fn borrow<'a, T: ObjectType>(self) -> Option<&'a T> {
        // SAFETY: the caller's promise, and an object type has no size or alignment.
        unsafe { self.0.cast::<T>().as_ref() }
    }
}

impl From<RawId> for RawBlock {
    #[inline(always)]
    fn from(object: RawId) -> Self {
        Self(object)
    }
}

impl From<RawBlock> for RawId {
    #[inline(always)]
    fn from(block: RawBlock) -> Self {
        block.0
    }
}

// SAFETY: these are clang's encodings.
unsafe impl Encode for RawId {
    const ENCODING: Encoding = Encoding::Text("@");
}
// SAFETY: as above.
unsafe impl Encode for RawBlock {
    const ENCODING: Encoding = Encoding::Text("@?");
}

/// An object of any class, a class, a block or a tagged pointer. It exists only behind a reference,
/// and has no size or alignment since a tagged pointer points to nothing.
#[repr(C)]
pub struct AnyObject(UnsafeCell<[u8; 0]>, PhantomData<PhantomPinned>);

/// As a class, [`AnyObject`] is the root.
pub type NSObject = AnyObject;

// SAFETY: it gives no access to the object's memory.
unsafe impl Sync for AnyObject {}

/// [`AnyObject`], a class's type or a block's.
///
/// # Safety
/// The type is a transparent wrapper of [`AnyObject`].
pub unsafe trait ObjectType: Sync + Sized + 'static {
    type Raw: Encode + Copy + From<RawId> + Into<RawId>;
    const IS_BLOCK: bool = false;

    #[inline(always)]
    fn as_any(&self) -> &AnyObject {
        // SAFETY: the trait's promise.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// A strong reference to it. A block is copied.
    #[inline]
    fn retained(&self) -> Retained<Self> {
        // SAFETY: it is an object, and both functions return a reference for the caller.
        unsafe {
            Retained::from_raw(if Self::IS_BLOCK {
                ffi::objc_retainBlock(RawId::of(self))
            } else {
                ffi::objc_retain(RawId::of(self));
                RawId::of(self)
            })
        }
    }

    /// A strong reference to it, as an `id`.
    #[inline]
    fn to_id(&self) -> Id {
        self.retained().cast()
    }
}

// SAFETY: it is itself.
unsafe impl ObjectType for AnyObject {
    type Raw = RawId;
}

impl AnyObject {
    #[inline(always)]
    pub fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// Whether the two are one object.
    #[inline(always)]
    pub fn is(&self, other: &AnyObject) -> bool {
        ptr::eq(self, other)
    }

    #[inline(always)]
    pub fn is_tagged(&self) -> bool {
        self.address() & tag::BASIC.mask != 0
    }

    /// Its class as the runtime has it, whatever `-class` would say.
    #[inline]
    pub fn real_class(&self) -> Class {
        // SAFETY: it is an object, and one in memory begins with its isa.
        unsafe {
            if self.is_tagged() {
                return ffi::object_getClass(RawId::of(self));
            }
            let word = &*ptr::from_ref(self).cast::<std::sync::atomic::AtomicUsize>();
            Class::at(word.load(std::sync::atomic::Ordering::Relaxed) & isa::CLASS_MASK)
        }
    }

    /// `-class`.
    #[inline]
    pub fn class(&self) -> Class {
        // SAFETY: it is an object.
        unsafe { ffi::objc_opt_class(RawId::of(self)) }
    }

    /// The object as a class, if it is one.
    pub fn as_class(&self) -> Option<Class> {
        // SAFETY: an instance of a metaclass is a class.
        (self.real_class().is_metaclass()).then(|| unsafe { Class::at(self.address()) })
    }

    /// Takes it for a `T`, with no check.
    #[inline(always)]
    pub fn cast<T: ClassType>(&self) -> &T {
        // SAFETY: a class's type promises nothing of the object.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// Takes it for a `T` if its real class is that or a subclass. No message is sent.
    #[inline]
    pub fn downcast<T: ClassType>(&self) -> Option<&T> {
        (self.real_class().inherits_from(T::CLASS)).then(|| self.cast())
    }

    /// Takes it for a `T` if its real class is exactly that, so that nothing can be overridden.
    #[inline]
    pub fn exactly<T: ClassType>(&self) -> Option<&T> {
        (self.real_class() == T::CLASS).then(|| self.cast())
    }

    /// Takes it for a `T` if `-isKindOfClass:` says so, as a proxy or a mock may.
    #[inline]
    pub fn as_kind<T: ClassType>(&self) -> Option<&T> {
        self.isKindOfClass(T::CLASS).then(|| self.cast())
    }

    #[inline]
    #[expect(non_snake_case, reason = "it is the selector")]
    pub fn isKindOfClass(&self, class: Class) -> bool {
        // SAFETY: it is an object.
        unsafe { ffi::objc_opt_isKindOfClass(RawId::of(self), class) }
    }

    #[inline]
    #[expect(non_snake_case, reason = "it is the selector")]
    pub fn respondsToSelector(&self, selector: Sel) -> bool {
        // SAFETY: it is an object.
        unsafe { ffi::objc_opt_respondsToSelector(RawId::of(self), selector) }
    }
}

/// Its `-description`.
impl fmt::Display for AnyObject {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Some(text) = self.description_object() else {
            return formatter.pad("(null)");
        };
        let mut units = vec![0; text.length()];
        text.getCharacters(units.as_mut_ptr());
        formatter.pad(&String::from_utf16_lossy(&units))
    }
}

/// `@autoreleasepool`. As there, an exception leaves the pool for an outer one to pop, since the
/// thrown object may be in it.
#[inline]
pub fn autoreleasepool<R>(body: impl FnOnce() -> R) -> R {
    let token = ffi::objc_autoreleasePoolPush();
    let result = body();
    // SAFETY: the pool is this thread's, and is popped once.
    unsafe { ffi::objc_autoreleasePoolPop(token) };
    result
}

/// `@throw`.
pub fn throw(exception: &AnyObject) -> ! {
    // SAFETY: it is an object, which the pool keeps while the frames that own it are unwound.
    unsafe { ffi::objc_exception_throw(RawId::of(exception.retained().autorelease())) }
}

/// `@try` and `@catch (id)`. A C++ exception, a panic or the end of the thread passes through.
pub fn catch<R>(body: impl FnOnce() -> R) -> Result<R, Id> {
    unsafe extern "C-unwind" fn enter(context: *mut c_void) {
        // SAFETY: it is the closure below.
        unsafe { (*context.cast::<&mut dyn FnMut()>())() }
    }
    let (mut body, mut result) = (Some(body), None);
    let mut run: &mut dyn FnMut() = &mut || result = body.take().map(|body| body());
    // SAFETY: the two agree on the context.
    let thrown = unsafe { ffi::objrun_catch(enter, (&raw mut run).cast()) };
    // SAFETY: with no result, an object was thrown, and the runtime has retained it.
    result.ok_or_else(|| unsafe { Id::from_raw(thrown) })
}
