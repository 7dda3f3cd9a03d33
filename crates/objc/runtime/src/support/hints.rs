//! Remembers what the text at an address last named.
//!
//! Programs look the same few strings up again and again, usually literals. A hint is one word, read
//! with no lock and checked by comparing names, so a wrong one only costs time. What is remembered
//! must last for ever.

use super::ffi::Text;
use super::maps::{Named, hash_address};
use super::slot::Slot;
use crate::arch::text::same_text;

const SLOTS: usize = 512;

pub struct Hints<T: Copy>([Slot<Option<T>>; SLOTS]);

impl<T: Named> Hints<T> {
    pub const fn new() -> Self {
        Self([const { Slot::new(None) }; _])
    }

    #[inline(always)]
    fn slot(&self, name: Text) -> &Slot<Option<T>> {
        &self.0[hash_address(name.as_ptr() as usize) as usize % SLOTS]
    }

    #[inline(always)]
    pub fn get(&self, name: Text) -> Option<T> {
        self.slot(name)
            .get()
            .filter(|hint| same_text(hint.key(), name))
    }

    pub fn remember(&self, name: Text, named: T) {
        // valgrind would report the reads past a string's end.
        if !crate::heap::under_valgrind() {
            self.slot(name).set(Some(named));
        }
    }
}
