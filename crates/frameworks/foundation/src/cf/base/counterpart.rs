//! The types that a Mac does not bridge: CFBundle, CFRunLoop and CFNotificationCenter.
//!
//! Bridges to other languages choose a wrapper by `CFGetTypeID`, so an NSRunLoop must not claim to be
//! a CFRunLoop. Each such object has one small counterpart that does, and that stands for it in C.

use std::collections::BTreeMap;
use std::ops::Deref;

use objrun_interface::Value;
use objrun_interface::expansion::RawId;
use parking_lot::Mutex;

use crate::prelude::*;

#[class(CFType, name = "__NSCFCounterpart")]
pub struct Counterpart {
    #[default(NSObject::CLASS.to_id())]
    object: Id,
    type_id: CFTypeID,
}

#[methods]
impl Counterpart {
    fn _cfTypeID(&self) -> CFTypeID {
        self.ivars().type_id
    }

    fn description(&self) -> Option<Retained<NSString>> {
        self.ivars().object.description()
    }
}

/// By the address of the object, which each keeps.
static COUNTERPARTS: Mutex<BTreeMap<usize, Retained<Counterpart>>> = Mutex::new(BTreeMap::new());

pub trait HasCounterpart: ClassType {
    const TYPE_ID: fn() -> CFTypeID;

    /// It lasts until it is forgotten.
    fn counterpart(&self) -> &Counterpart {
        let mut all = COUNTERPARTS.lock();
        let make = || {
            Counterpart::with(CounterpartIvars {
                object: self.to_id(),
                type_id: Self::TYPE_ID(),
            })
        };
        let found = RawId::of(&**all.entry(self.as_any().address()).or_insert_with(make));
        // SAFETY: the table keeps it, and only the object's own end takes it out.
        unsafe { found.borrow() }.expect("it is not nil")
    }

    /// For an object that does not last for good, when its work is over.
    fn forget_counterpart(&self) {
        let old = COUNTERPARTS.lock().remove(&self.as_any().address());
        drop(old);
    }
}

/// An argument that is a counterpart, as the object that it stands for. That object itself will do too.
pub struct Unbridged<'a, T>(pub &'a T);

impl<T> Deref for Unbridged<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<'a, T: HasCounterpart> Unbridged<'a, T> {
    pub fn of(argument: &'a AnyObject) -> Self {
        Self(
            argument
                .exactly::<Counterpart>()
                .map_or(argument, |found| &found.ivars().object)
                .cast(),
        )
    }
}

// SAFETY: it crosses as an object.
unsafe impl<T: HasCounterpart> Value for Unbridged<'_, T> {
    type Raw = RawId;

    fn into_raw(self, owned: bool) -> RawId {
        Value::into_raw(self.0.counterpart(), owned)
    }

    unsafe fn from_raw(raw: RawId, owned: bool) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { Value::from_raw(raw, owned) }.map(Self::of)
    }
}
