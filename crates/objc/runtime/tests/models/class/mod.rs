#[path = "../../../src/class/flags.rs"]
mod flags;
#[path = "../../../src/class/initialize.rs"]
mod initialize;

mod initializing;

use std::cell::UnsafeCell;
use std::{fmt, ptr};

use crate::explore::keep;
use crate::message::Code;
use crate::message::cache::{Cache, CacheBooks};
use crate::selector::Sel;
use crate::state::Runtime;
use flags::Flags;
use methods::Method;

mod defaults {
    pub fn kept_by(_: &super::Runtime, _: super::Class) -> super::Flags {
        super::Flags::DEFAULTS
    }
}

mod methods {
    pub struct Method(pub super::Code);

    impl Method {
        pub fn code(&self) -> Option<super::Code> {
            Some(self.0)
        }
    }
}

pub struct RawClass {
    pub cache: Cache,
    superclass: Option<Class>,
    initialize: Method,
    members: UnsafeCell<Members>,
}

#[derive(Default)]
pub struct Members {
    pub cache: CacheBooks,
}

struct Rw {
    subject: Class,
}

/// It is realized, and is its own metaclass.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Class(pub &'static RawClass);

impl Class {
    pub fn new(superclass: Option<Class>, initialize: fn(Class)) -> Self {
        let class = Self(keep(RawClass {
            cache: Cache::new(),
            superclass,
            initialize: Method(Code(initialize)),
            members: UnsafeCell::default(),
        }));
        class.set(Flags::REALIZED, &crate::state::lock());
        class
    }

    pub fn address(self) -> usize {
        ptr::from_ref(self.0).addr()
    }

    pub fn members_mut(self, _: &mut Runtime) -> &mut Members {
        // SAFETY: the runtime is borrowed exclusively.
        unsafe { &mut *self.0.members.get() }
    }

    pub fn sign(self) -> char {
        '-'
    }

    fn superclass(self) -> Option<Class> {
        self.0.superclass
    }

    fn lineage(self) -> impl Iterator<Item = Class> {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    fn find_method(self, _: Sel, _: &Runtime) -> Option<&'static Method> {
        Some(&self.0.initialize)
    }

    fn rw(self) -> Rw {
        Rw { subject: self }
    }

    fn checked(self) -> Self {
        self
    }

    fn metaclass(self) -> Self {
        self
    }

    fn as_object(self) -> Self {
        self
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:p}", self.0)
    }
}
