//! The class model, which every kind of image is read into.
//!
//! A class is the five words that the compiler wrote. They point to its constant part, [`ClassRo`],
//! until the class is first needed. Realizing it then adds an [`Rw`], and a category or a change at
//! run time adds an [`RwExt`] to that. A class that nothing uses never gets either.
//!
//! What sends and allocation read is atomic. The rest is [`Locked`] by the runtime lock.

pub mod category;
mod compiled;
pub mod defaults;
mod flags;
pub mod initialize;
mod known;
pub mod methods;
pub mod pair;
pub mod realize;
pub mod registry;
pub(crate) mod swift;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use crate::heap::Bin;
use crate::message::cache::{self, Cache, CacheBooks};
use crate::metadata::{ClassRo, Ivar, Property};
use crate::names::{self, Kind};
use crate::object::Object;
use crate::protocol::Protocol;
use crate::state::{Locked, Runtime};
use crate::support::ffi::Text;
use crate::support::slot::Slot;
pub use flags::Flags;
use methods::{Method, MethodTable};

/// `struct objc_class`. The cache and flags take the words once used for a cache and a vtable.
#[repr(C)]
pub struct RawClass {
    pub(crate) isa: Slot<Option<Class>>,
    pub(crate) superclass: Slot<Option<Class>>,
    pub(crate) cache: Cache,
    /// The address of the ro or, with [`IS_RW`], of the rw. Swift uses the lowest two bits.
    data: Slot<*const ()>,
}

const IS_RW: usize = 4;
const SWIFT_BITS: usize = 3;
const DATA_ADDRESS: usize = !7;

/// A longer chain of superclasses is taken for a cycle.
const DEEPEST_HIERARCHY: u32 = 1 << 20;

impl RawClass {
    pub const fn new(isa: Option<Class>, superclass: Option<Class>, ro: &'static ClassRo) -> Self {
        Self {
            isa: Slot::new(isa),
            superclass: Slot::new(superclass),
            cache: Cache::new(),
            data: Slot::new(std::ptr::from_ref(ro).cast()),
        }
    }
}

/// What a class gains by being realized.
pub struct Rw {
    pub ro: &'static ClassRo,
    /// The ro's figures, after sliding.
    pub instance_start: AtomicU32,
    pub instance_size: AtomicU32,
    /// The class that has this rw, and not a copy of its bytes.
    owner: Class,
    /// For a metaclass, the class that it describes. For a class, itself.
    pub subject: Class,
    pub(crate) ivar_constructor: Slot<Option<&'static Method>>,
    pub(crate) ivar_destructor: Slot<Option<&'static Method>>,
    pub members: Locked<Members>,
    ext: OnceLock<Box<RwExt>>,
}

#[derive(Default)]
pub struct Members {
    pub methods: MethodTable,
    /// The realized ones.
    pub(crate) subclasses: Vec<Class>,
    /// This class's index in its superclass's `subclasses`.
    pub(crate) position: usize,
    /// The defaults that this class itself overrides.
    pub(crate) overrides: Flags,
    pub(crate) cache: CacheBooks,
}

/// What categories and changes at run time add, other than methods.
#[derive(Default)]
pub struct RwExt {
    protocols: AddedProtocols,
    pub added: Locked<Added>,
}

#[derive(Clone, Default)]
pub struct Added {
    /// Oldest first.
    pub properties: Vec<&'static Property>,
    pub ivars: Vec<&'static Ivar>,
    pub ivar_layout: Option<Text>,
    pub weak_ivar_layout: Option<Text>,
    pub version: Option<i32>,
    /// What the lists above point to, where no image holds it.
    storage: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Added {
    fn keep<T: Any + Send + Sync>(&mut self, value: T) -> &'static T {
        let value = Arc::new(value);
        let address = Arc::as_ptr(&value);
        self.storage.push(value);
        // SAFETY: it is freed only with the class, and its duplicates, when nothing may use their members.
        unsafe { &*address }
    }

    pub fn add_ivar(&mut self, offset: u32, ivar: Ivar) {
        let offset = Some(self.keep(AtomicU32::new(offset)));
        let ivar = self.keep(Ivar { offset, ..ivar });
        self.ivars.push(ivar);
    }

    pub fn add_property(&mut self, property: Property) {
        let property = self.keep(property);
        self.properties.push(property);
    }
}

/// A list that only grows, so that `conformsToProtocol:` needs no lock.
#[derive(Default)]
struct AddedProtocols(OnceLock<Box<(Protocol, AddedProtocols)>>);

impl Rw {
    pub fn ext(&self) -> Option<&RwExt> {
        self.ext.get().map(Box::as_ref)
    }

    pub fn ext_for_writing(&self) -> &RwExt {
        self.ext.get_or_init(Box::default)
    }
}

/// A class or metaclass, realized or not. It is valid until its bundle is unloaded or it is
/// disposed of, which the program may do only once nothing uses it.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Class(pub &'static RawClass);

impl Class {
    #[inline(always)]
    pub fn address(self) -> usize {
        std::ptr::from_ref(self.0) as usize
    }

    #[inline(always)]
    pub const fn as_ptr(self) -> *mut () {
        std::ptr::from_ref(self.0).cast_mut().cast()
    }

    #[inline(always)]
    pub fn as_object(self) -> Object {
        Object::from_class(self)
    }

    #[inline(always)]
    pub fn metaclass(self) -> Class {
        // SAFETY: only `allocate_pair` makes a null isa, and realizes the class before handing it out.
        unsafe { self.0.isa.get().unwrap_unchecked() }
    }

    #[inline(always)]
    pub fn superclass(self) -> Option<Class> {
        self.0.superclass.get()
    }

    /// This class, then each superclass.
    #[inline(always)]
    pub fn lineage(self) -> impl Iterator<Item = Class> {
        #[cold]
        fn circular() -> ! {
            crate::fatal!("Memory corruption in class list.")
        }
        let mut steps_left = DEEPEST_HIERARCHY;
        std::iter::successors(Some(self), move |class| {
            steps_left -= 1;
            if steps_left == 0 {
                circular();
            }
            class.superclass()
        })
    }

    #[inline(always)]
    pub fn inherits_from(self, other: Class) -> bool {
        self.lineage().any(|class| class == other)
    }

    #[inline]
    pub fn ro(self) -> &'static ClassRo {
        let data = self.0.data.get() as usize;
        // SAFETY: the tag says which of the two the word points to.
        unsafe {
            match data & IS_RW {
                0 => &*((data & DATA_ADDRESS) as *const ClassRo),
                _ => (*((data & DATA_ADDRESS) as *const Rw)).ro,
            }
        }
    }

    /// The class must be realized.
    #[inline(always)]
    pub fn rw(self) -> &'static Rw {
        let data = self.0.data.get() as usize;
        if data & IS_RW == 0 {
            known::unknown(self);
        }
        // SAFETY: the tag says that the word points to an rw.
        unsafe { &*((data & DATA_ADDRESS) as *const Rw) }
    }

    /// Comes before any use of the flags of a compiled class or its metaclass.
    pub(crate) fn clear_vtable_words(self) {
        self.0.cache.clear_vtable_word();
        self.metaclass().0.cache.clear_vtable_word();
    }

    /// Gives the class an rw with no members.
    fn allocate_rw(self, subject: Class) {
        debug_assert!(
            self.0.data.get() as usize & IS_RW == 0,
            "{self} is realized twice"
        );
        let ro = self.ro();
        let rw = Box::new(Rw {
            ro,
            instance_start: ro.instance_start.into(),
            instance_size: ro.instance_size.into(),
            owner: self,
            subject,
            ivar_constructor: Slot::new(None),
            ivar_destructor: Slot::new(None),
            members: Locked::default(),
            ext: OnceLock::new(),
        });
        let swift_bits = self.swift_bits();
        self.0
            .data
            .set((Box::into_raw(rw) as usize | IS_RW | swift_bits) as *const ());
    }

    /// The class to use: this one, realized if need be, or that which has taken its place.
    /// No lock may be held, since Swift's code may run.
    #[inline(always)]
    pub fn realized(self) -> Self {
        match self.has(Flags::REALIZED) {
            true => self,
            false => realize::realize_on_demand(self),
        }
    }

    /// [`Self::realized`], for a class that a program has passed. It stops at a forged one.
    #[inline]
    pub fn checked(self) -> Self {
        let class = self.realized();
        if class.rw().owner != class {
            known::unknown(class);
        }
        class
    }

    #[inline(always)]
    pub(crate) fn forbids_associations(self) -> bool {
        // An instance that was compiled into an image can come before its class is realized.
        let is_unsettled = !self.has(Flags::REALIZED) && !self.is_metaclass();
        let class = if is_unsettled { self.realized() } else { self };
        class.has(Flags::FORBIDS_ASSOCIATIONS)
    }

    #[inline]
    pub fn is_metaclass(self) -> bool {
        match self.flags() {
            flags if flags.contains(Flags::REALIZED) => flags.contains(Flags::META),
            _ => self.ro().flags & ClassRo::META != 0,
        }
    }

    /// The name as it is registered, which for Swift is mangled. A class that is named on demand has an empty one until `class_getName` asks.
    #[inline]
    pub fn name(self) -> Text {
        self.ro().name.get().unwrap_or(Text::new(c""))
    }

    /// `+` for a metaclass and `-` for a class, as in `-[Class selector]`.
    pub fn sign(self) -> char {
        if self.is_metaclass() { '+' } else { '-' }
    }

    /// In whole words.
    #[inline(always)]
    pub fn instance_size(self) -> usize {
        (self.rw().instance_size.load(Relaxed) as usize).next_multiple_of(size_of::<usize>())
    }

    /// Where instances come from, for a class whose allocation is no more than that. Until it is
    /// remembered, this is a bin that does not exist.
    #[inline(always)]
    pub(crate) fn bin(self) -> Bin {
        Bin(!(self.flags().bits() >> 24) as u8)
    }

    pub(crate) fn remember_bin(self, bin: Bin, runtime: &Runtime) {
        self.set(Flags::from_bits_retain(u32::from(!bin.0) << 24), runtime);
    }

    /// The protocols that this realized class itself adopts.
    #[inline]
    pub fn protocols(self) -> impl Iterator<Item = Protocol> {
        let rw = self.rw();
        let first_added = rw.ext().and_then(|ext| ext.protocols.0.get());
        let added = std::iter::successors(first_added, |link| link.1.0.get()).map(|link| link.0);
        added.chain(rw.ro.protocols.as_slice().iter().copied())
    }

    #[inline]
    pub fn adopts(self, protocol: Protocol) -> bool {
        self.protocols().any(|own| own.conforms_to(protocol))
    }

    pub fn add_protocol(self, protocol: Protocol, _: &mut Runtime) {
        let mut end = &self.rw().ext_for_writing().protocols;
        while let Some(link) = end.0.get() {
            end = &link.1;
        }
        end.0
            .get_or_init(|| Box::new((protocol, AddedProtocols::default())));
    }

    /// What was added to this realized class, if anything.
    pub fn added(self, runtime: &Runtime) -> Option<&Added> {
        Some(self.rw().ext()?.added.get(runtime))
    }

    pub fn added_mut(self, runtime: &mut Runtime) -> &mut Added {
        self.rw().ext_for_writing().added.get_mut(runtime)
    }

    pub fn members(self, runtime: &Runtime) -> &Members {
        self.rw().members.get(runtime)
    }

    pub fn members_mut(self, runtime: &mut Runtime) -> &mut Members {
        self.rw().members.get_mut(runtime)
    }

    /// This realized class's own ivars.
    pub fn ivars(self, runtime: &Runtime) -> impl Iterator<Item = &'static Ivar> {
        let added = self
            .added(runtime)
            .into_iter()
            .flat_map(|added| added.ivars.iter().copied());
        self.ro()
            .ivars
            .iter()
            .chain(added)
            .filter(|ivar| ivar.offset.is_some())
    }

    /// This realized class's own properties, newest first.
    pub fn properties(self, runtime: &Runtime) -> impl Iterator<Item = &'static Property> {
        let added = self
            .added(runtime)
            .into_iter()
            .flat_map(|added| added.properties.iter().rev());
        added.copied().chain(self.ro().properties.iter())
    }

    /// Visits this realized class and its realized descendants, each before its subclasses.
    pub fn visit_family(self, runtime: &Runtime, mut visit: impl FnMut(Class)) {
        visit(self);
        let mut pending = Vec::new();
        let mut next = Some(self);
        while let Some(parent) = next {
            for &class in &parent.members(runtime).subclasses {
                visit(class);
                if !class.members(runtime).subclasses.is_empty() {
                    pending.push(class);
                }
            }
            next = pending.pop();
        }
    }

    pub(crate) fn link_to_superclass(self, runtime: &mut Runtime) {
        if let Some(superclass) = self.superclass() {
            debug_assert!(superclass != self);
            let siblings = &mut superclass.members_mut(runtime).subclasses;
            siblings.push(self);
            self.members_mut(runtime).position = siblings.len() - 1;
        }
    }

    pub(crate) fn unlink_from_superclass(self, runtime: &mut Runtime) {
        if let Some(superclass) = self.superclass() {
            let position = self.members(runtime).position;
            let siblings = &mut superclass.members_mut(runtime).subclasses;
            debug_assert!(siblings.get(position) == Some(&self));
            siblings.swap_remove(position);
            if let Some(&moved) = siblings.get(position) {
                moved.members_mut(runtime).position = position;
            }
        }
    }

    /// Undoes realization.
    ///
    /// # Safety
    /// The class is realized and unlinked, and nothing uses it or its methods again.
    pub(crate) unsafe fn free_rw(self, runtime: &mut Runtime) {
        // SAFETY: the caller's promise. The rw came from a box in `allocate_rw`.
        unsafe {
            registry::note_change_of_realized();
            cache::free(runtime, self);
            let rw = Box::from_raw(std::ptr::from_ref(self.rw()).cast_mut());
            self.clear(Flags::all(), runtime);
            self.0.data.set(std::ptr::from_ref(rw.ro).cast());
        }
    }
}

impl PartialEq for Class {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Class {}

impl Hash for Class {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.address().hash(hasher);
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match names::dotted(Kind::Class, self.name()) {
            Some(dotted) => dotted.fmt(formatter),
            None => self.name().fmt(formatter),
        }
    }
}

impl fmt::Pointer for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Pointer::fmt(&self.0, formatter)
    }
}
