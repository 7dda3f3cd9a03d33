//! Functions made at run time, with no page that is both writable and executable.
//!
//! Trampolines come in pairs of pages. The first is filled once with identical code and then made
//! executable. The second stays writable, and holds a [`Record`] at the same offset as each
//! trampoline. A trampoline puts its record's address in a scratch register and
//! jumps to the record's target.
//!
//! [`POOL`] has a lock of its own.

use super::Imp;
use crate::arch::trampoline::CODE;
use crate::fatal;
use crate::support::PAGE;
use crate::support::code::map_code;
use crate::support::slot::Slot;
use crate::support::sync::{Mutex, Rank};

#[repr(C)]
pub struct Record {
    pub(crate) target: Slot<Option<Imp>>,
    /// A word for the target to find through that register.
    pub context: Slot<usize>,
}

const _: () = assert!(CODE.len() == size_of::<Record>());

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Trampoline(&'static Record);

pub(crate) struct Pool {
    /// Sorted.
    code_pages: Vec<usize>,
    unused: Vec<Trampoline>,
}

pub(crate) static POOL: Mutex<Pool> = Mutex::new(
    Rank::Trampolines,
    Pool {
        code_pages: Vec::new(),
        unused: Vec::new(),
    },
);

impl Trampoline {
    pub fn new(target: Imp, context: usize) -> Self {
        let trampoline = POOL.lock().take();
        trampoline.0.context.set(context);
        trampoline.retarget(target);
        trampoline
    }

    /// The trampoline in use at `imp`, if there is one.
    pub fn at(imp: Imp) -> Option<Self> {
        let address = imp.address();
        POOL.lock()
            .code_pages
            .binary_search(&(address - address % PAGE))
            .ok()?;
        // SAFETY: the page after a code page is its records.
        let found = address
            .is_multiple_of(CODE.len())
            .then(|| Self(unsafe { &*((address + PAGE) as *const Record) }));
        found.filter(|trampoline| trampoline.target().is_some())
    }

    pub fn imp(self) -> Imp {
        crate::imp!(std::ptr::from_ref(self.0).wrapping_byte_sub(PAGE))
    }

    pub fn target(self) -> Option<Imp> {
        self.0.target.get()
    }

    pub fn context(self) -> usize {
        self.0.context.get()
    }

    pub fn retarget(self, target: Imp) {
        self.0.target.set(Some(target));
    }

    pub fn free(self) {
        self.0.target.set(None);
        POOL.lock().unused.push(self);
    }
}

impl Pool {
    fn take(&mut self) -> Trampoline {
        if self.unused.is_empty() {
            self.add_pages();
        }
        self.unused.pop().expect("pages were added")
    }

    fn add_pages(&mut self) {
        let near = Self::add_pages as *const () as usize;
        let code = map_code(near, [CODE; PAGE / CODE.len()].as_flattened(), PAGE)
            .unwrap_or_else(|error| fatal!("cannot map trampolines: {error}"));
        // SAFETY: the data page follows the code for good, and zeroed records are valid.
        let records = unsafe { &*((code + PAGE) as *const [Record; PAGE / CODE.len()]) };
        self.code_pages
            .insert(self.code_pages.partition_point(|&page| page < code), code);
        self.unused.extend(records.iter().rev().map(Trampoline));
    }
}
