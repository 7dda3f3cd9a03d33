//! NSUUID.

use ::uuid::Uuid;

use crate::prelude::*;

#[class(NSObject, NSCopying, NSSecureCoding)]
pub struct NSUUID;

#[class(NSUUID, name = "__NSConcreteUUID")]
struct ConcreteUuid {
    value: Uuid,
}

/// Of version 4, from the kernel's randomness.
pub fn random_uuid() -> Uuid {
    let mut bytes = [0; 16];
    let flags = rustix::rand::GetRandomFlags::empty();
    // So few bytes come whole or not at all.
    if let Err(error) = rustix::io::retry_on_intr(|| rustix::rand::getrandom(&mut bytes, flags)) {
        raise!(
            NSInternalInconsistencyException,
            "*** getrandom failed: {error}"
        );
    }
    ::uuid::Builder::from_random_bytes(bytes).into_uuid()
}

pub fn uuid_string(value: Uuid) -> Retained<NSString> {
    NSString::of(value.hyphenated().encode_upper(&mut Uuid::encode_buffer()))
}

impl NSUUID {
    pub fn of(value: Uuid) -> Retained<Self> {
        ConcreteUuid::with(ConcreteUuidIvars { value }).cast()
    }

    pub fn get(&self) -> Uuid {
        let mut bytes = [0; 16];
        // SAFETY: there is room for them.
        unsafe { self.getUUIDBytes(bytes.as_mut_ptr()) };
        Uuid::from_bytes(bytes)
    }

    /// A subclass keeps its own bytes.
    fn init_with(&self, value: impl FnOnce() -> Uuid) -> Retained<Self> {
        match [Self::CLASS, ConcreteUuid::CLASS].contains(&self.class()) {
            true => Self::of(value()),
            false => self.retained(),
        }
    }
}

#[methods]
impl NSUUID {
    pub unsafe fn getUUIDBytes(&self, bytes: *mut u8);

    pub fn UUID(class: Class) -> Retained<Self> {
        class.alloc::<Self>().init()
    }

    pub fn init(&self) -> Retained<Self> {
        self.init_with(random_uuid)
    }

    pub unsafe fn initWithUUIDBytes(&self, bytes: *const u8) -> Retained<Self> {
        // SAFETY: the caller gives sixteen bytes, or null for zeros.
        let bytes = unsafe { bytes.cast::<[u8; 16]>().as_ref() };
        self.init_with(|| bytes.copied().map_or(Uuid::nil(), Uuid::from_bytes))
    }

    pub fn initWithUUIDString(&self, string: Option<&NSString>) -> Option<Retained<Self>> {
        let value = string?
            .text()
            .parse::<::uuid::fmt::Hyphenated>()
            .ok()?
            .into_uuid();
        // SAFETY: there are sixteen.
        Some(unsafe { self.initWithUUIDBytes(value.as_bytes().as_ptr()) })
    }

    pub fn UUIDString(&self) -> Retained<NSString> {
        uuid_string(self.get())
    }

    pub fn compare(&self, other: &NSUUID) -> NSComparisonResult {
        self.get().cmp(&other.get()).into()
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::as_kind::<Self>)).is_some_and(|other| self.get() == other.get())
    }

    fn hash(&self) -> usize {
        hash_of_bytes(self.get().as_bytes())
    }

    fn description(&self) -> Retained<NSString> {
        self.UUIDString()
    }

    fn copyWithZone(&self, _zone: Zone) -> &Self {
        self
    }

    fn supportsSecureCoding() -> bool {
        true
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        coder.encodeBytes_length_forKey(self.get().as_bytes(), ns!("NS.uuidbytes"));
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Option<Retained<Self>> {
        match coder.bytes(ns!("NS.uuidbytes")) {
            Some(bytes) if bytes.len() == 16 => {
                // SAFETY: there are sixteen.
                Some(unsafe { self.initWithUUIDBytes(bytes.as_ptr()) })
            }
            _ => coder.fail("An NSUUID needs 16 bytes"),
        }
    }
}

#[methods]
impl ConcreteUuid {
    unsafe fn getUUIDBytes(&self, bytes: *mut u8) {
        // SAFETY: the caller has room for sixteen.
        unsafe {
            bytes
                .cast::<[u8; 16]>()
                .write(self.ivars().value.into_bytes())
        }
    }

    fn classForCoder(&self) -> Class {
        NSUUID::CLASS
    }
}
