//! Page sizes. Mach-O's is fixed for a processor, but the host's is its kernel's choice.

/// What segments are aligned to, and what a Mach-O program takes a page to be.
pub const MACHO: usize = 4096;

/// The least that [`host`] can be. A read that stays within such a block stays within one page.
pub const SMALLEST: usize = 4096;

/// The most that [`host`] can be. A block of this size and alignment is whole pages on any host.
pub const LARGEST: usize = 4096;

/// The unit of `mmap` and `mprotect`.
#[inline(always)]
pub fn host() -> usize {
    4096
}

/// A transparent huge page.
pub const HUGE: usize = 2 << 20;
