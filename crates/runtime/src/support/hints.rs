//! Remembers what the text at an address last named.
//!
//! Programs look the same few strings up again and again, usually literals. A hint is one word, read
//! with no lock and checked by comparing names, so a wrong one only costs time. What is remembered
//! must last for ever.

use std::arch::asm;
use std::arch::x86_64::*;

use super::PAGE;
use super::ffi::Text;
use super::maps::{Named, hash_address};
use super::slot::Slot;

const SLOTS: usize = 512;

pub struct Hints<T: Copy>([Slot<Option<T>>; SLOTS]);

impl<T: Named> Hints<T> {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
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

/// `==`, 16 bytes at a time. Most names take one step, which is less than calling `strcmp` costs.
#[inline(always)]
fn same_text(left: Text, right: Text) -> bool {
    let mut at = [left, right].map(|text| text.as_ptr());
    while at
        .iter()
        .all(|&at| at as usize % PAGE <= PAGE - size_of::<__m128i>())
    {
        // SAFETY: each load starts within its string and stays within that page. It may pass the
        // string's end, so it is in assembly, and those bytes are then ignored.
        unsafe {
            let [left, right] = at.map(|at| {
                let bytes: __m128i;
                asm!("movdqu {}, [{}]", out(xmm_reg) bytes, in(reg) at, options(pure, readonly, nostack, preserves_flags));
                bytes
            });
            let differences = _mm_movemask_epi8(_mm_cmpeq_epi8(left, right)) ^ 0xffff;
            let ends = _mm_movemask_epi8(_mm_cmpeq_epi8(left, _mm_setzero_si128()));
            if differences | ends != 0 {
                // Only the bytes up to the first NUL count.
                return differences & (ends ^ (ends - 1)) == 0;
            }
        }
        at = at.map(|at| at.wrapping_add(size_of::<__m128i>()));
    }
    std::hint::cold_path();
    left == right
}
