//! Huge pages. The kernel fills one in the time that about forty ordinary pages take.
//!
//! They are only asked for: where the kernel has none, the same memory comes a page at a time.

pub const SIZE: usize = 2 << 20;

/// Says whether the aligned block at `start` may become a huge page.
pub(crate) fn allow(start: usize, allowed: bool) {
    let advice = match allowed {
        true => libc::MADV_HUGEPAGE,
        false => libc::MADV_NOHUGEPAGE,
    };
    // SAFETY: this advice changes no contents.
    unsafe { libc::madvise(start as *mut _, SIZE, advice) };
}
