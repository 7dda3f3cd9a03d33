//! Selectors: one copy of each name, so that names compare by address.
//!
//! Every name is copied into the runtime's own memory. It then outlives its image, and its address
//! is a good hash as it stands: names start on 16-byte boundaries, the size of a cache bucket, and
//! take an odd number of such units, so those registered together fall into different buckets.
//!
//! [`TABLE`] has a lock of its own.

use std::ffi::CStr;
use std::fmt;
use std::ptr::NonNull;

use crate::support::ffi::Text;
use crate::support::hints::Hints;
use crate::support::maps::{NameTable, Named};
use crate::support::slot::Slot;
use crate::support::spin::SpinLock;
use crate::support::sync::Rank;

pub const ALIGNMENT: usize = 16;

/// A registered selector.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Sel(Text);

impl Sel {
    pub fn register(name: Text) -> Self {
        TABLE.lock().data().register(name)
    }

    pub(crate) fn registered(name: Text) -> Option<Self> {
        TABLE.lock().data().names.get(name)
    }

    #[inline]
    pub fn name(self) -> Text {
        self.0
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.as_ptr() as usize
    }
}

impl Text {
    /// A lasting copy. Signatures and member names repeat, so they share the selectors' copies.
    pub fn interned(self) -> Self {
        Sel::register(self).name()
    }

    pub fn intern(text: &CStr) -> Self {
        // SAFETY: the string outlives the call, which keeps only a copy.
        unsafe { Self::from_ptr(text.as_ptr()).unwrap_unchecked() }.interned()
    }
}

impl PartialEq for Sel {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Named for Sel {
    #[inline]
    fn key(self) -> Text {
        self.0
    }
}

impl fmt::Display for Sel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A `SEL` as a caller passes it: null, a registered selector, or an [`Alias`] of one.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct SelRef(Option<NonNull<u8>>);

/// Code built by GCC uses the address of an entry in its own table as a selector.
///
/// The first word is an address over a mark, a byte that begins no name: that of the name until
/// the entry is first used, and of the selector from then on.
#[repr(C)]
pub struct Alias {
    word: Slot<usize>,
    pub types: Option<Text>,
}

impl Alias {
    const UNUSED: u8 = 0xfe;
    pub const REGISTERED: u8 = 0xff;

    pub fn new(selector: Sel, types: Option<Text>) -> Self {
        let word = Slot::new(Self::word(selector.address(), Self::REGISTERED));
        Self { word, types }
    }

    fn word(address: usize, mark: u8) -> usize {
        address << 8 | usize::from(mark)
    }

    /// Marks an entry as GCC wrote it, and says whether it is one: a null name ends a table.
    #[inline]
    pub fn adopt(&self) -> bool {
        let name = self.word.get();
        self.word.set(Self::word(name, Self::UNUSED));
        name != 0
    }

    #[cold]
    fn register(&self, name: Text) -> Sel {
        let selector = Sel::register(name);
        self.word
            .set(Self::word(selector.address(), Self::REGISTERED));
        selector
    }

    #[inline(always)]
    pub fn selector(&self) -> Sel {
        let word = self.word.get();
        // SAFETY: under either mark, the word has the address of a name.
        let name = unsafe { Text::from_ptr((word >> 8) as _).unwrap_unchecked() };
        match word as u8 {
            Self::REGISTERED => Sel(name),
            _ => self.register(name),
        }
    }
}

impl SelRef {
    #[inline(always)]
    pub fn alias(self) -> Option<&'static Alias> {
        let target = self.0?;
        // SAFETY: a selector points to a name or, if it begins with a mark, to an alias.
        unsafe { (target.read() >= Alias::UNUSED).then(|| target.cast().as_ref()) }
    }

    #[inline(always)]
    pub fn address(self) -> usize {
        self.0.map_or(0, |name| name.as_ptr() as usize)
    }

    /// [`Self::get`], unless this is an alias that has not been used yet. It calls nothing.
    #[inline(always)]
    pub fn registered(self) -> Option<Sel> {
        self.alias()
            .is_none_or(|alias| alias.word.get() as u8 == Alias::REGISTERED)
            .then(|| self.get())?
    }

    #[inline(always)]
    pub fn get(self) -> Option<Sel> {
        match self.alias() {
            Some(alias) => Some(alias.selector()),
            // SAFETY: what is not an alias is a name.
            None => unsafe { Text::from_ptr(self.0?.as_ptr().cast()) }.map(Sel),
        }
    }
}

impl From<Option<Sel>> for SelRef {
    #[inline(always)]
    fn from(selector: Option<Sel>) -> Self {
        selector.map_or(Self(None), Self::from)
    }
}

impl From<&'static Alias> for SelRef {
    fn from(alias: &'static Alias) -> Self {
        Self(Some(NonNull::from_ref(alias).cast()))
    }
}

impl From<Sel> for SelRef {
    #[inline(always)]
    fn from(selector: Sel) -> Self {
        Self(NonNull::new(selector.0.as_ptr().cast_mut().cast()))
    }
}

#[repr(C, align(16))]
#[derive(Clone, Copy)]
struct Unit([u8; ALIGNMENT]);

/// The registered names, and the unused end of the block that the newest was copied into.
pub struct Table {
    names: NameTable<Sel>,
    spare: &'static mut [Unit],
}

pub static TABLE: SpinLock<Table> = SpinLock::new(Rank::Selectors);

impl Default for Table {
    /// The runtime's own selectors come first, so their addresses are constants.
    fn default() -> Self {
        let mut names = NameTable::default();
        names.reserve(2 * known::NAMES.len());
        for selector in known::all() {
            names.get_or_add(selector.0, || selector);
        }
        Self {
            names,
            spare: &mut [],
        }
    }
}

impl Table {
    /// A page, with `calloc`'s header. It writes every byte, so a larger block would slow a launch.
    const BLOCK_UNITS: usize = 255;

    #[inline]
    pub fn register(&mut self, name: Text) -> Sel {
        self.names
            .get_or_add(name, || Self::copy(&mut self.spare, name.as_c_str()))
    }

    pub fn reserve(&mut self, additional: usize) {
        self.names.reserve(additional);
    }

    fn copy(spare: &mut &'static mut [Unit], name: &CStr) -> Sel {
        let bytes = name.to_bytes_with_nul();
        let units = bytes.len().div_ceil(ALIGNMENT) | 1;
        if spare.len() < units {
            let count = units.max(Self::BLOCK_UNITS);
            // SAFETY: a unit is plain bytes.
            *spare = Box::leak(unsafe { Box::new_zeroed_slice(count).assume_init() });
        }
        let copy = spare
            .split_off_mut(..units)
            .expect("room was made")
            .as_mut_ptr();
        // SAFETY: the units hold the name with its terminator, and are never freed.
        unsafe {
            copy.cast::<u8>()
                .copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Sel(Text::from_ptr(copy.cast()).unwrap_unchecked())
        }
    }
}

/// The selectors that the runtime itself sends or watches.
pub mod known {
    use super::{ALIGNMENT, Sel, Text};

    #[repr(C, align(16))]
    pub(super) struct Name([u8; 3 * ALIGNMENT]);

    const fn name(text: &str) -> Name {
        let mut bytes = [0; _];
        assert!(text.len() < size_of::<Name>());
        bytes
            .split_at_mut(text.len())
            .0
            .copy_from_slice(text.as_bytes());
        Name(bytes)
    }

    const fn at(position: usize) -> Sel {
        // SAFETY: each name is static and ends in zeros.
        Sel(unsafe { Text::from_ptr(NAMES[position].0.as_ptr().cast()) }.unwrap())
    }

    pub fn all() -> impl Iterator<Item = Sel> {
        (0..NAMES.len()).map(at)
    }

    /// Whether `selector` is one of these.
    #[inline]
    pub fn contains(selector: Sel) -> bool {
        NAMES.as_ptr_range().contains(&selector.0.as_ptr().cast())
    }

    macro_rules! selectors {
        ($($constant:ident = $name:literal,)+) => {
            #[expect(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($constant),+ }
            pub(super) static NAMES: [Name; [$($name),+].len()] = [$(name($name)),+];
            $(pub const $constant: Sel = at(Position::$constant as usize);)+
        };
    }

    selectors! {
        LOAD = "load",
        INITIALIZE = "initialize",
        RESOLVE_INSTANCE_METHOD = "resolveInstanceMethod:",
        RESOLVE_CLASS_METHOD = "resolveClassMethod:",
        FORWARDING_TARGET = "forwardingTargetForSelector:",
        DOES_NOT_RECOGNIZE = "doesNotRecognizeSelector:",
        CXX_CONSTRUCT = ".cxx_construct",
        CXX_DESTRUCT = ".cxx_destruct",
        ALLOC = "alloc",
        ALLOC_WITH_ZONE = "allocWithZone:",
        NEW = "new",
        INIT = "init",
        DEALLOC = "dealloc",
        RETAIN = "retain",
        RELEASE = "release",
        AUTORELEASE = "autorelease",
        RETAIN_COUNT = "retainCount",
        TRY_RETAIN = "_tryRetain",
        IS_DEALLOCATING = "_isDeallocating",
        ALLOWS_WEAK_REFERENCE = "allowsWeakReference",
        RETAIN_WEAK_REFERENCE = "retainWeakReference",
        SET_WEAKLY_REFERENCED = "_setWeaklyReferenced",
        NOTE_ASSOCIATED_OBJECTS = "_noteAssociatedObjects",
        INITIATE_DEALLOC = "_objc_initiateDealloc",
        COPY = "copy",
        COPY_WITH_ZONE = "copyWithZone:",
        MUTABLE_COPY_WITH_ZONE = "mutableCopyWithZone:",
        SELF = "self",
        CLASS = "class",
        IS_KIND_OF_CLASS = "isKindOfClass:",
        RESPONDS_TO_SELECTOR = "respondsToSelector:",
        DESCRIPTION = "description",
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_registerName(name: Option<Text>) -> Option<Sel> {
    static HINTS: Hints<Sel> = Hints::new();
    #[inline(never)]
    fn register(name: Text) -> Sel {
        if let [mark @ Alias::UNUSED..=u8::MAX, ..] = name.bytes() {
            crate::fatal!(
                "a selector's name cannot begin with the byte {mark:#x}, which is not UTF-8"
            );
        }
        let selector = Sel::register(name);
        HINTS.remember(name, selector);
        selector
    }
    name.map(|name| HINTS.get(name).unwrap_or_else(|| register(name)))
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_getUid(name: Option<Text>) -> Option<Sel> {
    sel_registerName(name)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_getName(selector: SelRef) -> Text {
    selector
        .get()
        .map_or(Text::new(c"<null selector>"), Sel::name)
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_isMapped(selector: SelRef) -> bool {
    selector
        .get()
        .is_some_and(|selector| Sel::registered(selector.0) == Some(selector))
}

#[unsafe(no_mangle)]
pub extern "C" fn sel_isEqual(left: SelRef, right: SelRef) -> bool {
    left.get() == right.get()
}
