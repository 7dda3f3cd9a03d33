//! How a framework supplies what the runtime finds missing.
//!
//! A framework that a program links may not be loaded yet, so a class or method that is not found
//! may only be late. And the last resort of a send, `forwardInvocation:`, takes an object that only
//! a framework can make. The runtime asks its suppliers, newest first, and knows none by name.
//!
//! The list only grows, and has no lock. A supplier is asked with no lock of the runtime's held.

use crate::support::slot::Slot;
use crate::{Imp, Object, Sel, Text};

/// What the runtime has looked for in vain.
#[derive(Clone, Copy)]
pub enum Missing {
    Class(Text),
    Method,
}

/// Gives the function that will turn this message into a `forwardInvocation:`, if there is one.
pub type InvocationMaker = fn(Object, Sel) -> Option<Imp>;

pub enum Supplier {
    /// Loads what may define the missing thing, and says whether it has just loaded anything.
    Definitions(fn(Missing) -> bool),
    /// Takes the place of any earlier one of its kind.
    Invocations(InvocationMaker),
}

struct Entry {
    supplier: Supplier,
    older: Slot<Option<&'static Entry>>,
}

static NEWEST: Slot<Option<&'static Entry>> = Slot::new(None);

impl Supplier {
    /// Adds the supplier for good.
    pub fn register(self) {
        let entry: &Entry = Box::leak(Box::new(Entry {
            supplier: self,
            older: Slot::new(NEWEST.get()),
        }));
        while !NEWEST.set_if(entry.older.get(), Some(entry)) {
            entry.older.set(NEWEST.get());
        }
    }
}

fn suppliers() -> impl Iterator<Item = &'static Supplier> {
    std::iter::successors(NEWEST.get(), |entry| entry.older.get()).map(|entry| &entry.supplier)
}

/// Whether the search that has just failed is worth making again.
#[cold]
pub(crate) fn load_for(missing: Missing) -> bool {
    suppliers().any(|supplier| matches!(supplier, Supplier::Definitions(load) if load(missing)))
}

pub(crate) fn invocation_maker() -> Option<InvocationMaker> {
    suppliers().find_map(|supplier| match supplier {
        Supplier::Invocations(maker) => Some(*maker),
        Supplier::Definitions(_) => None,
    })
}
