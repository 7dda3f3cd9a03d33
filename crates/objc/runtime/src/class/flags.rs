//! A class's flags. They are read with no lock, and written under the runtime lock.
//!
//! A thread that sees a flag also sees what was done before it was set, such as the work of `+initialize`.

use super::Class;
use crate::state::Runtime;
use crate::support::sync::Ordering::{Acquire, Release};

bitflags::bitflags! {
    /// Zero, as the compiler leaves it, sends everything down the slow paths.
    #[derive(Clone, Copy, PartialEq, Default)]
    pub struct Flags: u32 {
        /// `-retain` and `-release` are NSObject's. This and the next five are set when
        /// `+initialize` ends, and cleared for good by an override; see [`super::defaults`].
        const DEFAULT_COUNTING = 1 << 0;
        const DEFAULT_AUTORELEASE = 1 << 1;
        const DEFAULT_DEALLOC = 1 << 2;
        const DEFAULT_INIT = 1 << 3;
        /// On a metaclass: `+alloc` and `+allocWithZone:`.
        const DEFAULT_ALLOC = 1 << 4;
        /// `+new`, `self`, `class`, `isKindOfClass:` and `respondsToSelector:`.
        const DEFAULT_CORE = 1 << 5;
        const DEFAULTS = (1 << 6) - 1;

        /// The class or an ancestor has ivars to construct.
        const CONSTRUCTS_IVARS = 1 << 6;
        const DESTRUCTS_IVARS = 1 << 7;
        const META = 1 << 8;
        const REALIZED = 1 << 9;
        const INITIALIZED = 1 << 10;
        /// Made by `objc_allocateClassPair` or `objc_duplicateClass`.
        const ALLOCATED = 1 << 11;
        /// Allocated, but not yet registered.
        const UNDER_CONSTRUCTION = 1 << 12;
        /// Its cache may hold a trampoline in place of a method's own address.
        const CACHES_TRAMPOLINES = 1 << 13;
        /// Its superclass is being realized on its behalf.
        const REALIZING = 1 << 14;
        /// Its `+load` has been queued, or it has none.
        const LOAD_SCHEDULED = 1 << 15;
        /// None of its ancestors is a missing weak import.
        const ANCESTRY_CHECKED = 1 << 16;
        /// It may be freed or unmapped: it was made at run time, or is in a bundle.
        const MORTAL = 1 << 17;
        /// Its ro or an ancestor's says that instances may have no associated objects.
        const FORBIDS_ASSOCIATIONS = 1 << 18;
        /// Its `+initialize` must not run beside that of another class with this flag.
        const INITIALIZES_ALONE = 1 << 19;
        /// Its instances' last release sends `_objc_initiateDealloc`.
        const INITIATES_DEALLOC = 1 << 23;
        /// What a class takes from its superclass.
        const INHERITED = Self::CONSTRUCTS_IVARS.bits()
            | Self::DESTRUCTS_IVARS.bits()
            | Self::FORBIDS_ASSOCIATIONS.bits()
            | Self::INITIATES_DEALLOC.bits();
        /// Where [`Class::bin`] is kept, inverted.
        const BIN = 0xff << 24;
    }
}

impl Class {
    #[inline(always)]
    pub fn flags(self) -> Flags {
        Flags::from_bits_retain(self.0.cache.flags.load(Acquire))
    }

    #[inline(always)]
    pub fn has(self, flags: Flags) -> bool {
        self.flags().contains(flags)
    }

    pub(crate) fn set(self, flags: Flags, _: &Runtime) {
        self.0
            .cache
            .flags
            .store((self.flags() | flags).bits(), Release);
    }

    pub(crate) fn clear(self, flags: Flags, _: &Runtime) {
        self.0
            .cache
            .flags
            .store((self.flags() - flags).bits(), Release);
    }
}
