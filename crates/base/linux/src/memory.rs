//! Private mappings, their protection, and advice on them.
//!
//! The kernel fills a huge page in the time that about forty ordinary pages take. Huge pages are
//! only asked for: where the kernel has none, the same memory comes a page at a time.

use std::ffi::c_int;
use std::io;
use std::ops::Range;
use std::os::fd::RawFd;

use objrun_arch::pages::HUGE;

pub const READ_WRITE: c_int = libc::PROT_READ | libc::PROT_WRITE;

/// `mmap`, always with `MAP_PRIVATE`. Without a file and an offset in it, the memory is zeros.
///
/// # Safety
/// The caller owns whatever `MAP_FIXED` replaces.
pub unsafe fn map(
    address: usize,
    size: usize,
    protection: c_int,
    flags: c_int,
    source: Option<(RawFd, u64)>,
) -> io::Result<usize> {
    let flags = flags | libc::MAP_PRIVATE | source.map_or(libc::MAP_ANONYMOUS, |_| 0);
    let (file, offset) = source.unwrap_or((-1, 0));
    // SAFETY: the caller's promise.
    match unsafe { libc::mmap(address as _, size, protection, flags, file, offset as _) } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        start => Ok(start as usize),
    }
}

/// New zeroed memory: at `near` if that is free, and otherwise, or for 0, where the kernel likes.
/// With `PROT_NONE` it is only addresses, for which no memory is set aside.
pub fn allocate(near: usize, size: usize, protection: c_int) -> io::Result<usize> {
    let flags = match protection {
        libc::PROT_NONE => libc::MAP_NORESERVE,
        _ => 0,
    };
    // SAFETY: this replaces nothing.
    unsafe { map(near, size, protection, flags, None) }
}

/// New memory with room for `before` bytes below the start of a huge page, and `size` from there on.
/// Returns that start, and the whole mapping.
pub fn allocate_around_huge_page(
    before: usize,
    size: usize,
    protection: c_int,
) -> io::Result<(usize, Range<usize>)> {
    let room = before + size + HUGE;
    let start = allocate(0, room, protection)?;
    Ok(((start + before).next_multiple_of(HUGE), start..start + room))
}

/// # Safety
/// The caller owns the pages, and nothing goes on to use them in a way that this forbids.
pub unsafe fn protect(address: usize, size: usize, protection: c_int) -> io::Result<()> {
    // SAFETY: the caller's promise.
    match unsafe { libc::mprotect(address as _, size, protection) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// # Safety
/// The caller owns the pages, and nothing refers to them.
pub unsafe fn unmap(pages: Range<usize>) {
    // SAFETY: the caller's promise.
    unsafe { libc::munmap(pages.start as _, pages.len()) };
}

/// Gives the pages' memory back to the kernel. They stay mapped, and read as zeros.
///
/// # Safety
/// The caller owns the pages, and their contents may go.
pub unsafe fn discard(address: usize, size: usize) {
    // SAFETY: the caller's promise.
    unsafe { libc::madvise(address as _, size, libc::MADV_DONTNEED) };
}

/// Asks for writable pages to be made present, in one call in place of a fault for each.
pub fn populate(address: usize, size: usize) {
    // SAFETY: this advice changes no contents.
    unsafe { libc::madvise(address as _, size, libc::MADV_POPULATE_WRITE) };
}

/// Says whether the aligned blocks of this range may become huge pages.
pub fn allow_huge_pages(address: usize, size: usize, allowed: bool) {
    let advice = match allowed {
        true => libc::MADV_HUGEPAGE,
        false => libc::MADV_NOHUGEPAGE,
    };
    // SAFETY: this advice changes no contents.
    unsafe { libc::madvise(address as _, size, advice) };
}
