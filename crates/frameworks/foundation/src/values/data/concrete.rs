//! The classes behind an immutable NSData.

use std::ffi::c_void;
use std::ptr;

use crate::prelude::*;

/// Its bytes follow the instance.
#[class(NSData, name = "_NSInlineData")]
#[repr(align(16))]
struct InlineData {
    length: usize,
}

/// Its bytes are elsewhere, and last as long as their owner.
#[class(NSData)]
struct NSConcreteData {
    #[default(ptr::slice_from_raw_parts(ptr::null(), 0))]
    bytes: *const [u8],
    owner: Option<Box<dyn Owner>>,
}

/// Anything whose end frees some bytes.
trait Owner {}
impl<T> Owner for T {}

/// Its bytes are some of another's.
#[class(NSData)]
struct NSSubrangeData {
    #[default(ptr::slice_from_raw_parts(ptr::null(), 0))]
    bytes: *const [u8],
    whole: Option<Retained<NSData>>,
}

#[class(NSData, name = "_NSZeroData", uncounted)]
struct EmptyData;

static EMPTY: Permanent<EmptyData> = Permanent::new(EmptyDataIvars {});

impl NSData {
    /// The empty data, which is also what `+alloc` gives, since each initializer makes its own result.
    pub(super) fn empty() -> Retained<Self> {
        EMPTY.get::<Self>().retained()
    }

    pub fn of(bytes: &[u8]) -> Retained<Self> {
        let length = bytes.len();
        if length == 0 {
            return Self::empty();
        }
        let data = InlineData::with_extra_bytes(InlineDataIvars { length }, length);
        // SAFETY: it has just been given that much room.
        unsafe {
            data.extra_bytes()
                .copy_from_nonoverlapping(bytes.as_ptr(), length)
        };
        data.cast()
    }

    pub fn from_vec(mut bytes: Vec<u8>) -> Retained<Self> {
        const WORTH_KEEPING: usize = 1024;
        if bytes.len() < WORTH_KEEPING {
            return Self::of(&bytes);
        }
        bytes.shrink_to_fit();
        // SAFETY: a vector's bytes stay where they are when it moves.
        unsafe { Self::owned_by(ptr::from_ref(bytes.as_slice()), bytes) }
    }

    /// # Safety
    /// The bytes last until the owner is dropped, which any thread may do.
    pub(crate) unsafe fn owned_by(
        bytes: *const [u8],
        owner: impl Sized + 'static,
    ) -> Retained<Self> {
        let owner = Some(Box::new(owner) as _);
        NSConcreteData::with(NSConcreteDataIvars { bytes, owner }).cast()
    }

    /// # Safety
    /// The whole keeps those bytes as they are.
    pub(super) unsafe fn part_of(whole: &Self, bytes: &[u8]) -> Retained<Self> {
        let whole = Some(whole.retained());
        NSSubrangeData::with(NSSubrangeDataIvars { bytes, whole }).cast()
    }

    /// The data that keeps its bytes, if they can be shared. Those that a program has only lent cannot.
    pub(super) fn whole_owner(&self) -> Option<&Self> {
        if let Some(part) = self.exactly::<NSSubrangeData>() {
            return part.ivars().whole.as_deref();
        }
        let is_lent = self
            .exactly::<NSConcreteData>()
            .is_some_and(|data| data.ivars().owner.is_none());
        (Self::is_cluster(self.real_class()) && !is_lent).then_some(self)
    }

    /// # Safety
    /// The bytes outlast it.
    pub(crate) unsafe fn borrowing(bytes: *const [u8]) -> Retained<Self> {
        NSConcreteData::with(NSConcreteDataIvars { bytes, owner: None }).cast()
    }

    /// Its bytes with no message sent, if it is of a class that never changes them.
    #[inline]
    pub(super) fn constant_bytes(&self) -> Option<*const [u8]> {
        if let Some(data) = self.exactly::<InlineData>() {
            return Some(ptr::slice_from_raw_parts(
                data.extra_bytes(),
                data.ivars().length,
            ));
        }
        Some(self.exactly::<NSConcreteData>()?.ivars().bytes)
    }

    /// Whether the class is NSData, or one of those that stand for it.
    pub(super) fn is_cluster(class: Class) -> bool {
        [
            Self::CLASS,
            InlineData::CLASS,
            NSConcreteData::CLASS,
            NSSubrangeData::CLASS,
            EmptyData::CLASS,
        ]
        .contains(&class)
    }
}

#[methods]
impl InlineData {
    fn length(&self) -> usize {
        self.ivars().length
    }

    fn bytes(&self) -> *const c_void {
        self.extra_bytes().cast()
    }
}

#[methods]
impl NSConcreteData {
    fn length(&self) -> usize {
        self.ivars().bytes.len()
    }

    fn bytes(&self) -> *const c_void {
        self.ivars().bytes.cast()
    }
}

#[methods]
impl EmptyData {
    fn length(&self) -> usize {
        0
    }

    fn bytes(&self) -> *const c_void {
        ptr::null()
    }
}

#[methods]
impl NSSubrangeData {
    fn length(&self) -> usize {
        self.ivars().bytes.len()
    }

    fn bytes(&self) -> *const c_void {
        self.ivars().bytes.cast()
    }
}
