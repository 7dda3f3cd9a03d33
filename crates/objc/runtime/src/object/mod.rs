//! Objects: their isa, their life from `alloc` to `dealloc`, and what may be attached to them.
//!
//! Nothing in this file takes a lock. Each side table has stripes of its own.

pub mod accessor;
pub mod arc;
pub mod association;
pub mod count;
pub mod handoff;
pub mod ivars;
pub mod lifecycle;
pub mod monitor;
pub mod pool;
pub mod shortcuts;
pub mod tagged;
pub mod weak;
mod weak_scan;
pub(crate) mod weak_table;
pub mod zombie;

use std::ffi::c_void;
use std::fmt;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicUsize};

use objrun_arch::object::isa::{CLASS_MASK, NON_POINTER};
use objrun_arch::object::tag;

use crate::class::{Class, RawClass};
use crate::message::lookup;
use crate::metadata::ClassRo;
use crate::selector::Sel;
use crate::{inform_if, options};

#[unsafe(no_mangle)]
pub static objc_debug_isa_class_mask: usize = CLASS_MASK;

/// A live object, a class or a tagged pointer. Callers of the C functions promise as much of
/// every `id` that they pass, which is what lets the code here be safe.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Object(NonNull<AtomicUsize>);

/// An object or nil.
pub type Id = Option<Object>;

// SAFETY: all that the runtime itself reads or writes in an object is atomic.
unsafe impl Send for Object {}
// SAFETY: as above.
unsafe impl Sync for Object {}

impl Object {
    /// # Safety
    /// `pointer` is null or an object, which stays alive while the result is used.
    #[inline(always)]
    pub unsafe fn from_ptr(pointer: *const c_void) -> Id {
        NonNull::new(pointer.cast_mut().cast()).map(Self)
    }

    #[inline(always)]
    pub fn from_class(class: Class) -> Self {
        Self(NonNull::from_ref(class.0).cast())
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut c_void {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline(always)]
    pub fn is_tagged(self) -> bool {
        self.address() & tag::BASIC.mask != 0
    }

    /// The first word of an object that is not a tagged pointer.
    #[inline(always)]
    fn isa(self) -> &'static AtomicUsize {
        debug_assert!(!self.is_tagged());
        // SAFETY: every object in memory begins with its isa.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        if self.is_tagged() {
            return tagged::class_of(self).unwrap_or_else(|| tagged::unregistered(Some(self)));
        }
        class_in(self.isa().load(Relaxed))
    }

    /// Like [`Object::class`], for memory with no isa yet and for tags that have no class.
    #[inline(always)]
    pub fn class_if_any(self) -> Option<Class> {
        if self.is_tagged() {
            tagged::class_of(self)
        } else {
            class_if_any_in(self.isa().load(Relaxed))
        }
    }

    /// The object as a class or metaclass, if it is one.
    pub fn as_class(self) -> Option<Class> {
        // SAFETY: an instance of a metaclass is a class.
        (!self.is_tagged() && self.class().is_metaclass())
            .then(|| Class(unsafe { self.0.cast().as_ref() }))
    }

    /// Tells a class that counts for itself, and has a plain isa, what the count word would know.
    #[cold]
    fn tell_own_counter(self, news: Sel) {
        if self.isa().load(Relaxed) & NON_POINTER == 0 && lookup::responds(self.class(), news) {
            self.tell(news);
        }
    }

    /// Under GCC's runtime a `-dealloc` may keep its object for reuse, and is sent again at its next end.
    #[cold]
    fn outlives_dealloc(self) -> bool {
        let mut lineage = self.class_if_any().into_iter().flat_map(Class::lineage);
        lineage.any(|class| class.ro().flags & ClassRo::COMPILED_BY_GCC != 0)
    }

    /// Returns the class that it had.
    pub fn set_class(self, class: Class) -> Option<Class> {
        class_if_any_in(count::replace_class(self, class))
    }

    /// The variable `offset` bytes into the object.
    ///
    /// # Safety
    /// The object has a `T` there.
    #[inline(always)]
    pub unsafe fn field<T>(self, offset: isize) -> &'static T {
        // SAFETY: the caller's promise.
        unsafe { self.0.byte_offset(offset).cast().as_ref() }
    }
}

#[inline(always)]
fn class_if_any_in(isa: usize) -> Option<Class> {
    (isa & CLASS_MASK != 0).then(|| class_in(isa))
}

#[inline(always)]
fn class_in(isa: usize) -> Class {
    // SAFETY: these bits of an isa are a class's address.
    Class(unsafe { &*((isa & CLASS_MASK) as *const RawClass) })
}

impl fmt::Pointer for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

const UNDECIDED: u8 = 0;
const NON_POINTER_ISA: u8 = 1;
const RAW_ISA: u8 = 2;
/// Some objects have the other kind.
const RAW_ISA_LATE: u8 = 3;

/// The first allocation decides, because live objects cannot be converted.
static ISA_MODE: AtomicU8 = AtomicU8::new(UNDECIDED);

#[inline(always)]
fn uses_non_pointer_isa() -> bool {
    #[cold]
    fn decide() -> u8 {
        if options::DISABLE_NONPOINTER_ISA.is_on() {
            require_raw_isa("OBJC_DISABLE_NONPOINTER_ISA is set");
        }
        ISA_MODE
            .compare_exchange(UNDECIDED, NON_POINTER_ISA, Relaxed, Relaxed)
            .err()
            .unwrap_or(NON_POINTER_ISA)
    }
    match ISA_MODE.load(Relaxed) {
        UNDECIDED => decide() == NON_POINTER_ISA,
        mode => mode == NON_POINTER_ISA,
    }
}

/// Gives every new object a plain class pointer as its isa. Says whether that came in time for all.
pub fn require_raw_isa(reason: &str) -> bool {
    let raw = |mode| match mode {
        UNDECIDED => Some(RAW_ISA),
        NON_POINTER_ISA => Some(RAW_ISA_LATE),
        _ => None,
    };
    if ISA_MODE.fetch_update(Relaxed, Relaxed, raw).is_ok() {
        inform_if!(
            PRINT_RAW_ISA,
            "RAW ISA: disabling non-pointer isa because {reason}"
        );
    }
    ISA_MODE.load(Relaxed) == RAW_ISA
}
