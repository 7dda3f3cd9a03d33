//! Compares names with SSE2.

use std::arch::asm;
use std::arch::x86_64::*;

use objrun_arch::pages::SMALLEST as PAGE;

use crate::support::ffi::Text;

/// `==`, 16 bytes at a time. Most names take one step, which is less than calling `strcmp` costs.
#[inline(always)]
pub fn same_text(left: Text, right: Text) -> bool {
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
