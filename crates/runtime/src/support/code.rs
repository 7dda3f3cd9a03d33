//! Memory for code that is made at run time. It is never writable and executable at once.

use std::ffi::c_void;
use std::io;

/// Maps `code`, a whole number of pages, followed by `data_size` zeroed and writable bytes, at
/// `near` if that place is free. Returns the address of the code. It is never unmapped.
pub fn map_code(near: usize, code: &[u8], data_size: usize) -> io::Result<usize> {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: the mapping is new, and has room for the code.
    unsafe {
        let start = libc::mmap(
            near as *mut c_void,
            code.len() + data_size,
            access,
            flags,
            -1,
            0,
        );
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        start
            .cast::<u8>()
            .copy_from_nonoverlapping(code.as_ptr(), code.len());
        match libc::mprotect(start, code.len(), libc::PROT_READ | libc::PROT_EXEC) {
            0 => Ok(start as usize),
            _ => Err(io::Error::last_os_error()),
        }
    }
}
