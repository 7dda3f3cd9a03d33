//! Memory for code that is made at run time. It is never writable and executable at once.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use objrun_arch::code::flush_instruction_cache;
use objrun_linux::memory;

use super::PAGE;

/// How far below its caller new code goes: clear of the caller's own image, as a rule.
const CLEARANCE: usize = 64 << 20;

/// Maps `code`, and in the pages after it `data_size` zeroed and writable bytes. Returns the address
/// of the code, which is never unmapped.
///
/// Branches are fastest between neighbours, so it goes near `caller`. If that place is taken, the
/// kernel chooses one beside the shared libraries.
pub fn map_code(caller: usize, code: &[u8], data_size: usize) -> io::Result<usize> {
    static TAKEN: AtomicUsize = AtomicUsize::new(0);
    let size = code.len().next_multiple_of(PAGE) + data_size;
    let below = CLEARANCE + TAKEN.fetch_add(size, Relaxed) + size;
    let near = (caller - caller % PAGE).saturating_sub(below);
    let start = memory::allocate(near, size, memory::READ_WRITE)?;
    // SAFETY: the mapping is new, and has room for the code.
    unsafe {
        (start as *mut u8).copy_from_nonoverlapping(code.as_ptr(), code.len());
        flush_instruction_cache(start..start + code.len());
        memory::protect(start, code.len(), libc::PROT_READ | libc::PROT_EXEC)?;
    }
    Ok(start)
}
