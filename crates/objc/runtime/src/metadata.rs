//! What the compiler writes for classes, categories and protocols in Apple's ABI.
//!
//! The runtime only reads these, so their pages stay as the loader left them, and they need no lock.

use std::marker::PhantomData;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;

use objrun_apple_abi::method_list;

use crate::class::Class;
use crate::message::Imp;
use crate::protocol::Protocol;
use crate::support::ffi::{Text, zeroed};
use crate::support::slot::Slot;

/// The constant part of a class or metaclass.
#[repr(C)]
pub struct ClassRo {
    pub flags: u32,
    /// The superclass's instance size, as the compiler believed it to be.
    pub instance_start: u32,
    pub instance_size: u32,
    /// Which words of this class's own ivars are strong references.
    pub ivar_layout: Option<Text>,
    /// Null in a class that is named on demand.
    pub name: Slot<Option<Text>>,
    pub methods: MethodList,
    pub protocols: ProtocolList,
    pub ivars: List<Ivar>,
    pub weak_ivar_layout: Option<Text>,
    pub properties: List<Property>,
}

impl ClassRo {
    pub const META: u32 = 1 << 0;
    pub const ROOT: u32 = 1 << 1;
    /// A function follows the ro, which completes the class.
    pub const HAS_SWIFT_INITIALIZER: u32 = 1 << 6;
    pub const COMPILED_WITH_ARC: u32 = 1 << 7;
    pub const WEAK_IVARS_WITHOUT_ARC: u32 = 1 << 9;
    pub const FORBIDS_ASSOCIATIONS: u32 = 1 << 10;
    /// Our own: no compiler sets it.
    pub const COMPILED_BY_GCC: u32 = 1 << 20;

    /// The class, if this is the ro of a metaclass that names it. One that is in no list and has no
    /// name does so, in place of an ivar layout.
    pub(crate) fn described_class(&self) -> Option<Class> {
        let address = self.ivar_layout.filter(|_| self.flags & Self::META != 0)?;
        // SAFETY: a metaclass has no ivars, so this is the word's only use.
        Some(Class(unsafe { &*address.as_ptr().cast() }))
    }

    /// Makes this the ro of a metaclass that names its class.
    pub(crate) const fn describing(mut self, class: Option<Class>) -> Self {
        if let Some(class) = class {
            // SAFETY: it is read only by `described_class`, and never as text.
            self.ivar_layout = unsafe { Text::from_ptr(std::ptr::from_ref(class.0).cast()) };
        }
        self
    }

    /// A class with no members.
    pub const fn new(name: Text, flags: u32, instance_start: u32, instance_size: u32) -> Self {
        Self {
            flags,
            instance_start,
            instance_size,
            ivar_layout: None,
            name: Slot::new(Some(name)),
            methods: MethodList::EMPTY,
            protocols: ProtocolList::EMPTY,
            ivars: List::EMPTY,
            weak_ivar_layout: None,
            properties: List::EMPTY,
        }
    }
}

/// Completes a Swift class, or makes the one that a stub stands for. It returns the class to use.
pub type SwiftInitializer = extern "C-unwind" fn(class: usize, unused: usize) -> Option<Class>;

/// Stands for a Swift class that exists only once its function has run.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Stub(&'static RawStub);

#[repr(C)]
struct RawStub {
    /// Where a class has its isa.
    mark: usize,
    initializer: SwiftInitializer,
}

impl Stub {
    const MARK: usize = 1;

    /// # Safety
    /// `address` is that of a class or a stub.
    pub(crate) unsafe fn at(address: usize) -> Option<Self> {
        let stub = address as *const RawStub;
        // SAFETY: the caller's promise, and the first word tells them apart.
        unsafe { ((*stub).mark == Self::MARK).then(|| Self(&*stub)) }
    }

    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0) as usize
    }

    /// No lock may be held.
    pub(crate) fn initialize(self) -> Option<Class> {
        (self.0.initializer)(self.address(), 0)
    }
}

#[repr(C)]
pub struct Category {
    pub name: Text,
    /// Null if the class was a weak import that is missing. It may be a [`Stub`].
    pub class: Option<Class>,
    pub instance_methods: MethodList,
    pub class_methods: MethodList,
    pub protocols: ProtocolList,
    pub instance_properties: List<Property>,
    // Class properties follow, in images whose flags say so.
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Ivar {
    /// The variable that code reads to find this ivar. Null for an unnamed bit-field.
    pub offset: Option<&'static AtomicU32>,
    pub name: Option<Text>,
    pub types: Option<Text>,
    /// A power of two, by its exponent. All ones means a word.
    pub alignment_shift: u32,
    pub size: u32,
}

impl Ivar {
    pub fn alignment(&self) -> u32 {
        1u32.checked_shl(self.alignment_shift)
            .unwrap_or(size_of::<usize>() as u32)
    }
}

#[repr(C)]
pub struct Property {
    pub name: Text,
    pub attributes: Slot<Option<Text>>,
}

impl Property {
    pub const fn new(name: Text, attributes: Text) -> Self {
        Self {
            name,
            attributes: Slot::new(Some(attributes)),
        }
    }
}

/// A method as compiled: its name is not yet a selector.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MethodEntry {
    pub name: Text,
    pub types: Option<Text>,
    /// Null in a protocol.
    pub imp: Option<Imp>,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct ListHeader {
    entry_size_and_flags: u32,
    count: u32,
}

/// A pointer, perhaps null, to a header and the entries that follow it.
#[repr(transparent)]
pub struct List<T>(Option<NonNull<ListHeader>>, PhantomData<*const T>);

impl<T> Copy for List<T> {}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

// SAFETY: a list changes only through `pushed`, whose caller has it to itself.
unsafe impl<T: Sync> Sync for List<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Send for List<T> {}

/// A list written out in the runtime's own source.
#[repr(C)]
pub struct FixedList<T, const N: usize>(ListHeader, [T; N]);

impl<T, const N: usize> FixedList<T, N> {
    pub const fn new(entries: [T; N]) -> Self {
        Self::first(N, entries)
    }

    pub const fn first(count: usize, entries: [T; N]) -> Self {
        assert!(count <= N);
        Self(
            ListHeader {
                entry_size_and_flags: size_of::<T>() as u32,
                count: count as u32,
            },
            entries,
        )
    }

    pub const fn list(&'static self) -> List<T> {
        List(Some(NonNull::from_ref(self).cast()), PhantomData)
    }
}

impl<T: 'static> List<T> {
    pub const EMPTY: Self = Self(None, PhantomData);

    /// A list that is never freed.
    pub fn leak(entries: impl IntoIterator<Item = T>) -> Self {
        let entries = Vec::from_iter(entries);
        let header = zeroed(size_of::<ListHeader>() + size_of_val(&*entries)).cast::<ListHeader>();
        let (entry_size_and_flags, count) = (size_of::<T>() as u32, entries.len() as u32);
        // SAFETY: the block has room for the header and, after it, the entries.
        unsafe {
            header.write(ListHeader {
                entry_size_and_flags,
                count,
            });
            (0..)
                .zip(entries)
                .for_each(|(index, entry)| header.add(1).cast::<T>().add(index).write(entry));
        }
        Self(Some(header), PhantomData)
    }

    /// This list with one more entry. See [`room_for_one_more`].
    ///
    /// # Safety
    /// The list is null or came from here, and no other thread is using it.
    pub unsafe fn pushed(self, entry: T) -> Self {
        let count = self.header().count;
        // SAFETY: the caller's promise. The block has room for the header and the entry.
        unsafe {
            let header = room_for_one_more::<_, T>(self.0, count as usize);
            header.add(1).cast::<T>().add(count as usize).write(entry);
            header.write(ListHeader {
                entry_size_and_flags: size_of::<T>() as u32,
                count: count + 1,
            });
            Self(Some(header), PhantomData)
        }
    }

    /// Makes a list of the entries that follow a count and four spare bytes.
    ///
    /// # Safety
    /// That is what `count` points to. It is writable, and lasts for good.
    pub unsafe fn adopt(count: NonNull<u32>) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            count.cast().write(ListHeader {
                entry_size_and_flags: size_of::<T>() as u32,
                count: count.read(),
            });
        }
        Self(Some(count.cast()), PhantomData)
    }

    fn header(self) -> ListHeader {
        // SAFETY: a non-null list begins with its header.
        self.0.map_or(
            ListHeader {
                entry_size_and_flags: 0,
                count: 0,
            },
            |list| unsafe { list.read() },
        )
    }

    /// The address of the entry at `index`, which is below the count.
    fn address(self, index: usize) -> usize {
        let header = self.header();
        assert!(index < header.count as usize);
        let first = self.0.map_or(0, |list| list.as_ptr() as usize) + size_of::<ListHeader>();
        first + index * method_list::entry_size(header.entry_size_and_flags)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'static T> + ExactSizeIterator {
        // SAFETY: the header counts the entries, and they last as long as their class.
        (0..self.header().count as usize)
            .map(move |index| unsafe { &*(self.address(index) as *const T) })
    }
}

/// The block for a growing list's next entry: its own, or a copy of twice the size when the count
/// is a power of two. Old blocks stay, since programs keep pointers to properties.
///
/// # Safety
/// `list` is null with a `count` of zero, or came from here and has `count` entries.
unsafe fn room_for_one_more<Header, T>(
    list: Option<NonNull<Header>>,
    count: usize,
) -> NonNull<Header> {
    let size = |count| size_of::<Header>() + count * size_of::<T>();
    match list {
        None => zeroed(size(1)).cast(),
        Some(list) if count.is_power_of_two() => {
            let larger = zeroed(size(2 * count));
            // SAFETY: the caller's promise.
            unsafe { larger.copy_from_nonoverlapping(list.cast(), size(count)) };
            larger.cast()
        }
        Some(list) => list,
    }
}

/// Methods as three pointers each, or as three 32-bit offsets that need no fixups.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct MethodList(List<MethodEntry>);

impl MethodList {
    pub const EMPTY: Self = Self(List::EMPTY);

    pub const fn new(list: List<MethodEntry>) -> Self {
        Self(list)
    }

    pub fn leak(entries: impl IntoIterator<Item = MethodEntry>) -> Self {
        Self(List::leak(entries))
    }

    /// # Safety
    /// As for [`List::pushed`].
    pub unsafe fn pushed(self, entry: MethodEntry) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { self.0.pushed(entry) })
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = MethodEntry> + ExactSizeIterator {
        (0..self.0.header().count as usize).map(move |index| self.get(index))
    }

    /// The code of the first method with this name, as the list itself gives it.
    pub fn imp_named(self, name: Text) -> Option<Imp> {
        self.iter().find(|entry| entry.name == name)?.imp
    }

    /// # Panics
    /// If the list is not that long.
    #[inline]
    pub fn get(self, index: usize) -> MethodEntry {
        let (flags, entry) = (self.0.header().entry_size_and_flags, self.0.address(index));
        // SAFETY: the flags tell the forms apart, and every method has a name.
        unsafe {
            if flags & method_list::RELATIVE == 0 {
                return *(entry as *const MethodEntry);
            }
            let field = |position| entry + position * method_list::field_size(flags);
            MethodEntry {
                name: match flags & method_list::DIRECT_NAMES {
                    0 => *follow::<Text>(field(method_list::NAME)),
                    _ => Text::from_ptr(follow(field(method_list::NAME))).unwrap_unchecked(),
                },
                types: Text::from_ptr(follow(field(method_list::TYPES))),
                imp: Imp::from_ptr(follow(field(method_list::IMPLEMENTATION))),
            }
        }
    }
}

/// Where the 32-bit self-relative offset at `field` points. An offset of zero is null.
///
/// # Safety
/// `field` is the address of such an offset.
pub(crate) unsafe fn follow<T>(field: usize) -> *const T {
    // SAFETY: the caller's promise.
    match unsafe { *(field as *const i32) } {
        0 => std::ptr::null(),
        offset => field.wrapping_add_signed(offset as isize) as *const T,
    }
}

/// A pointer, perhaps null, to a 64-bit count and that many protocols.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct ProtocolList(Option<NonNull<usize>>);

// SAFETY: a list changes only through `pushed`, whose caller has it to itself.
unsafe impl Sync for ProtocolList {}
// SAFETY: as above.
unsafe impl Send for ProtocolList {}

/// A list of one protocol, written out in the runtime's own source.
#[repr(C)]
pub struct OneProtocol(usize, Protocol);

impl OneProtocol {
    pub const fn new(protocol: Protocol) -> Self {
        Self(1, protocol)
    }

    pub const fn list(&'static self) -> ProtocolList {
        ProtocolList(Some(NonNull::from_ref(self).cast()))
    }
}

impl ProtocolList {
    pub const EMPTY: Self = Self(None);

    pub fn leak(protocols: &[Protocol]) -> Self {
        let words =
            std::iter::once(protocols.len()).chain(protocols.iter().map(|each| each.address()));
        Self(NonNull::new(words.collect::<Vec<_>>().leak().as_mut_ptr()))
    }

    /// # Safety
    /// As for [`List::pushed`].
    pub unsafe fn pushed(self, protocol: Protocol) -> Self {
        let count = self.as_slice().len();
        // SAFETY: the caller's promise. The block has room for the count and the protocol.
        unsafe {
            let list = room_for_one_more::<_, Protocol>(self.0, count);
            list.add(1 + count).cast().write(protocol);
            list.write(count + 1);
            Self(Some(list))
        }
    }

    #[inline]
    pub fn as_slice(self) -> &'static [Protocol] {
        // SAFETY: the count is followed by that many protocols, which last as long as their image.
        self.0.map_or(&[], |list| unsafe {
            std::slice::from_raw_parts(list.add(1).cast().as_ptr(), list.read())
        })
    }
}
