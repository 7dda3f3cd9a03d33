//! CFUUID. As on a Mac, it is not an NSUUID.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use ::uuid::Uuid;
use parking_lot::Mutex;

use crate::prelude::*;

#[class(CFType, name = "__NSCFUUID")]
struct CFUUID {
    value: Uuid,
}

cf_type!(CFUUIDGetTypeID for CFUUID);

#[repr(C)]
#[derive(Clone, Copy)]
struct CFUUIDBytes([u8; 16]);

plain!(CFUUIDBytes = "{?=CCCCCCCCCCCCCCCC}");

/// There is one object for each value, so programs may compare them by address.
static LIVING: Mutex<BTreeMap<Uuid, (usize, Weak<CFUUID>)>> = Mutex::new(BTreeMap::new());

/// Those that are kept for good. Its lock is taken first.
static CONSTANTS: Mutex<BTreeMap<Uuid, &CFUUID>> = Mutex::new(BTreeMap::new());

impl CFUUID {
    fn of(value: Uuid) -> Retained<Self> {
        let mut living = LIVING.lock();
        let known = living.get(&value).and_then(|(_, known)| known.get());
        known.unwrap_or_else(|| {
            let new = Self::with(CFUUIDIvars { value });
            living.insert(value, (new.address(), Weak::new(&*new)));
            new
        })
    }

    fn constant(value: Uuid) -> &'static Self {
        CONSTANTS
            .lock()
            .entry(value)
            .or_insert_with(|| Self::of(value).leak())
    }
}

#[methods]
impl CFUUID {
    /// Another may have taken its place already.
    fn dealloc(&self) {
        if let Entry::Occupied(entry) = LIVING.lock().entry(self.ivars().value)
            && entry.get().0 == self.address()
        {
            entry.remove();
        }
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast::<Self>))
            .is_some_and(|other| self.ivars().value == other.ivars().value)
    }

    fn hash(&self) -> usize {
        hash_of_bytes(self.ivars().value.as_bytes())
    }

    fn description(&self) -> Retained<NSString> {
        string!("<CFUUID {self:p}> {:X}", self.ivars().value)
    }
}

#[function]
fn CFUUIDCreate(_: Option<&CFAllocator>) -> Retained<CFUUID> {
    CFUUID::of(random_uuid())
}

#[function]
fn CFUUIDCreateFromUUIDBytes(_: Option<&CFAllocator>, bytes: CFUUIDBytes) -> Retained<CFUUID> {
    CFUUID::of(Uuid::from_bytes(bytes.0))
}

/// It also takes braces, or no hyphens.
#[function]
fn CFUUIDCreateFromString(
    _: Option<&CFAllocator>,
    string: Option<&NSString>,
) -> Option<Retained<CFUUID>> {
    Uuid::try_parse(&string?.text()).ok().map(CFUUID::of)
}

#[function]
fn CFUUIDCreateString(_: Option<&CFAllocator>, uuid: &CFUUID) -> Retained<NSString> {
    uuid_string(uuid.ivars().value)
}

#[function]
fn CFUUIDGetUUIDBytes(uuid: &CFUUID) -> CFUUIDBytes {
    CFUUIDBytes(uuid.ivars().value.into_bytes())
}

macro_rules! from_each_byte {
    ($($byte:ident)*) => {
        #[function]
        fn CFUUIDCreateWithBytes(_: Option<&CFAllocator>, $($byte: u8),*) -> Retained<CFUUID> {
            CFUUID::of(Uuid::from_bytes([$($byte),*]))
        }

        #[function]
        fn CFUUIDGetConstantUUIDWithBytes(_: Option<&CFAllocator>, $($byte: u8),*) -> &'static CFUUID {
            CFUUID::constant(Uuid::from_bytes([$($byte),*]))
        }
    };
}

from_each_byte!(a b c d e f g h i j k l m n o p);
