//! Protocols, and the table that makes one copy of each the true one.
//!
//! Every image carries its own copy of each protocol that it mentions. The first registered is the
//! one that programs see. All copies get the same name pointer, so identity is one comparison.
//! A copy that GCC wrote ends after its list of protocols, so the rest is read from the true one.
//!
//! Reading takes no lock. [`NAMES`] has a lock of its own.

use std::sync::atomic::AtomicU32;

use crate::builtin;
use crate::class::Class;
use crate::inform_if;
use crate::metadata::{List, MethodList, Property, ProtocolList};
use crate::names::{self, Kind};
use crate::support::ffi::Text;
use crate::support::maps::{NameTable, Named};
use crate::support::slot::Slot;
use crate::support::spin::SpinLock;
use crate::support::sync::Rank;

/// A protocol as compiled. The lists change only while one is built at run time.
#[repr(C)]
pub struct RawProtocol {
    isa: Slot<Option<Class>>,
    name: Slot<Text>,
    pub protocols: Slot<ProtocolList>,
    /// Required instance, required class, optional instance and optional class methods.
    pub methods: [Slot<MethodList>; 4],
    instance_properties: Slot<List<Property>>,
    size: u32,
    pub(crate) flags: AtomicU32,
}

/// The fields that newer compilers add, as far as `size` reaches.
#[repr(C)]
pub struct FullProtocol {
    pub base: RawProtocol,
    extended_method_types: Slot<*const Text>,
    demangled_name: Option<Text>,
    class_properties: Slot<List<Property>>,
}

impl FullProtocol {
    pub const fn new(name: Text, methods: [MethodList; 4], properties: List<Property>) -> Self {
        let [first, second, third, fourth] = methods;
        Self {
            base: RawProtocol {
                isa: Slot::new(Some(builtin::PROTOCOL)),
                name: Slot::new(name),
                protocols: Slot::new(ProtocolList::EMPTY),
                methods: [
                    Slot::new(first),
                    Slot::new(second),
                    Slot::new(third),
                    Slot::new(fourth),
                ],
                instance_properties: Slot::new(properties),
                size: size_of::<Self>() as u32,
                flags: AtomicU32::new(0),
            },
            extended_method_types: Slot::new(std::ptr::null()),
            demangled_name: None,
            class_properties: Slot::new(List::EMPTY),
        }
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Protocol(pub &'static RawProtocol);

pub(crate) static NAMES: SpinLock<NameTable<Protocol>> = SpinLock::new(Rank::ProtocolNames);

impl PartialEq for Protocol {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Named for Protocol {
    fn key(self) -> Text {
        self.name()
    }
}

impl Protocol {
    pub fn named(name: Text) -> Option<Self> {
        crate::launch::start();
        let exactly = |name| NAMES.lock().data().get(name);
        exactly(name).or_else(|| names::find_mangled(Kind::Protocol, name, exactly))
    }

    pub fn name(self) -> Text {
        self.0.name.get()
    }

    pub fn address(self) -> usize {
        std::ptr::from_ref(self.0) as usize
    }

    /// Makes this copy an object, and the true one if it is the first of its name.
    pub fn register(self) {
        self.0.isa.set(Some(builtin::PROTOCOL));
        self.0.name.set(self.name().interned());
        let (name, first) = (
            self.name(),
            NAMES.lock().data().get_or_add(self.name(), || self),
        );
        if first == self {
            inform_if!(
                PRINT_PROTOCOL_SETUP,
                "PROTOCOLS: protocol at {:p} is {name}",
                self.0
            );
        } else {
            let (this, first) = (self.0, first.0);
            inform_if!(
                PRINT_PROTOCOL_SETUP,
                "PROTOCOLS: protocol at {this:p} is {name} (duplicate of {first:p})"
            );
        }
    }

    /// The copy that programs see.
    pub fn canonical(self) -> Self {
        NAMES.lock().data().get(self.name()).unwrap_or(self)
    }

    #[inline]
    pub fn is_same(self, other: Self) -> bool {
        self.name().as_ptr() == other.name().as_ptr()
    }

    #[inline]
    pub fn inherited(self) -> &'static [Self] {
        self.0.protocols.get().as_slice()
    }

    #[inline]
    pub fn conforms_to(self, other: Self) -> bool {
        self.is_same(other)
            || self
                .inherited()
                .iter()
                .any(|parent| parent.conforms_to(other))
    }

    /// The first answer from this protocol or, depth first, those it inherits.
    pub fn search<T>(self, ask: &impl Fn(Self) -> Option<T>) -> Option<T> {
        ask(self).or_else(|| {
            self.inherited()
                .iter()
                .find_map(|parent| parent.canonical().search(ask))
        })
    }

    /// The index into [`RawProtocol::methods`].
    pub fn method_kind(required: bool, instance: bool) -> usize {
        2 * usize::from(!required) + usize::from(!instance)
    }

    pub fn properties(self, instance: bool) -> Option<&'static Slot<List<Property>>> {
        match instance {
            true => Some(&self.0.instance_properties),
            false => self.later_field(std::mem::offset_of!(FullProtocol, class_properties)),
        }
    }

    /// The encoding with class names and block signatures, for a method counted through all lists.
    pub fn extended_method_types(self, position: usize) -> Option<Text> {
        let types: *const Text = self
            .later_field(std::mem::offset_of!(FullProtocol, extended_method_types))?
            .get();
        // SAFETY: the compiler writes one entry for each method.
        (!types.is_null()).then(|| unsafe { *types.add(position) })
    }

    fn later_field<T: Copy>(self, offset: usize) -> Option<&'static Slot<T>> {
        // SAFETY: `size` says that the field is there.
        (offset < self.0.size as usize)
            .then(|| unsafe { &*((self.address() + offset) as *const Slot<T>) })
    }
}
