//! Work done in a child process that shares our memory. There a file can be opened and closed
//! without costing the program its record locks.

use std::cell::Cell;
use std::sync::atomic::AtomicI32;

use crate::prelude::*;
use crate::signal;

const CHILD_STACK: usize = 256 * 1024;

/// Runs `body` in a process that shares our memory, and gives its id once it has executed or ended.
/// The caller blocks all signals. With no `exit_signal`, the program's `wait` does not see the child.
pub fn in_child(exit_signal: c_int, mut body: &mut dyn FnMut() -> c_int) -> Result<c_int> {
    extern "C" fn main(body: &mut &mut dyn FnMut() -> c_int) -> c_int {
        body()
    }
    let mut stack = Vec::<u128>::with_capacity(CHILD_STACK / size_of::<u128>());
    let top = Ptr::array(stack.spare_capacity_mut())
        .cast::<u8>()
        .at(CHILD_STACK);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | exit_signal;
    check(host!(clone(main as *const () as usize, top, flags, &mut body) -> c_int))
}

/// Runs `work` with a copy of our descriptors. Closing any descriptor of a file drops the record
/// locks that its owner holds there, so a file that the program did not ask to open is opened here.
pub fn apart(work: impl Fn() -> Result<()>) -> Result<()> {
    let _blocked = signal::Blocked::new(!0);
    let mut exit_status = || work().map_or_else(|error| error.0, |()| 0);
    let (child, mut ended) = (in_child(0, &mut exit_status)?, 0);
    sys!(SYS_wait4, child, &mut ended, libc::__WCLONE, 0)?;
    require(libc::WIFEXITED(ended), libc::EINTR)?;
    check_number(libc::WEXITSTATUS(ended))
}

/// The last process to ask for a record lock. The child of a `fork` or spawn has none of them.
static LOCKER: AtomicI32 = AtomicI32::new(0);

pub fn note_record_lock() {
    LOCKER.store(std::process::id() as c_int, Relaxed);
}

/// Runs `read`, which opens and closes files, [`apart`] if that could cost this process a lock.
pub fn keeping_locks<T>(read: impl Fn() -> Result<T>) -> Result<T> {
    if LOCKER.load(Relaxed) != std::process::id() as c_int {
        return read();
    }
    let result = Cell::new(Err(Errno(libc::EIO)));
    apart(|| {
        result.set(read());
        Ok(())
    })?;
    result.into_inner()
}
