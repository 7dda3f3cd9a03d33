//! `<semaphore.h>`. Darwin has only named semaphores, whose handles are opaque, so they are glibc's.

use std::ffi::{CString, c_int};

use objrun_arch::variadic::VaListParameter;

use crate::errno::{self, Errno, INVALID, Result, check, status};
use crate::pointer::{Required, Text};
use crate::translate::Flags;

use crate::{cancellable, host};

const OPEN_FLAGS: Flags = Flags(&[(0x200, libc::O_CREAT), (0x800, libc::O_EXCL)]);
const LONGEST_NAME: usize = 31;
const LARGEST_VALUE: u32 = 32767;
const FAILED: usize = !0;

fn host_name(name: Text) -> Result<CString> {
    errno::require(
        name.required()?.count_bytes() <= LONGEST_NAME,
        libc::ENAMETOOLONG,
    )?;
    Ok(crate::fcntl::shared_name(name))
}

fn opened(semaphore: usize) -> Result<usize> {
    let valid = semaphore != 0 && semaphore != FAILED;
    valid.then_some(semaphore).ok_or(Errno(libc::EBADF))
}

objrun_arch::variadic! { sem_open(2) => open }

extern "C" fn open(name: Text, flags: c_int, list: VaListParameter) -> usize {
    let (mode, value) = (list.word() as u32, list.word() as u32);
    status(|| {
        let (name, flags) = (host_name(name)?, OPEN_FLAGS.known_to_host(flags));
        if flags & libc::O_CREAT != 0 && value > LARGEST_VALUE {
            return Err(INVALID);
        }
        errno::preserved(
            || match host!(sem_open(&*name, flags, mode, value) -> usize) {
                0 => Err(Errno::last()),
                semaphore => Ok(semaphore),
            },
        )
    })
}

extern "C" fn sem_unlink(name: Text) -> c_int {
    status(|| check(host!(sem_unlink(&*host_name(name)?) -> c_int)))
}

extern "C" fn sem_close(semaphore: usize) -> c_int {
    status(|| check(host!(sem_close(opened(semaphore)?) -> c_int)))
}

extern "C" fn sem_post(semaphore: usize) -> c_int {
    status(|| check(host!(sem_post(opened(semaphore)?) -> c_int)))
}

extern "C" fn sem_trywait(semaphore: usize) -> c_int {
    status(|| check(host!(sem_trywait(opened(semaphore)?) -> c_int)))
}

extern "C" fn sem_wait(semaphore: usize) -> c_int {
    status(|| check(host!(sem_wait(opened(semaphore)?) -> c_int)))
}

/// What Darwin's calls on unnamed semaphores do.
extern "C" fn not_implemented() -> c_int {
    Errno(libc::ENOSYS).fail()
}

objrun_exports::exports! {
    own: [sem_open, sem_unlink, sem_close, sem_post, sem_trywait],
    named: [
        "sem_wait" => cancellable!(sem_wait),
        "sem_wait$NOCANCEL" => sem_wait,
        "sem_init" => not_implemented,
        "sem_destroy" => not_implemented,
        "sem_getvalue" => not_implemented,
    ],
}
