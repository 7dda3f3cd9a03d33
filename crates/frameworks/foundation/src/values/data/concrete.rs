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
    _owner: Option<Box<dyn Owner>>,
}

/// Anything whose end frees some bytes.
pub(super) trait Owner {}
impl<T> Owner for T {}

#[class(NSData, name = "_NSZeroData", uncounted)]
struct EmptyData;

static EMPTY: Permanent<EmptyData> = Permanent::new(EmptyDataIvars {});

impl NSData {
    pub fn of(bytes: &[u8]) -> Retained<Self> {
        let length = bytes.len();
        if length == 0 {
            return EMPTY.get::<Self>().retained();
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
    pub(super) unsafe fn owned_by(
        bytes: *const [u8],
        owner: impl Owner + 'static,
    ) -> Retained<Self> {
        let _owner = Some(Box::new(owner) as _);
        NSConcreteData::with(NSConcreteDataIvars { bytes, _owner }).cast()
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
