//! `<sys/select.h>` and `<poll.h>`.

use std::time::Duration;

use libc::timespec;

use crate::prelude::*;
use crate::signal::action::resuming;
use crate::signal::{HOST_SET_SIZE, Set, set_to_host};
use crate::threads::futex::to_timespec;
use crate::time::Microtime;

darwin! { c_int: FD_SETSIZE = 1024 }

type Descriptors = Ptr<u32>;

/// Darwin leaves the caller's timeout as it was, so the kernel is given a copy.
fn wait(
    count: c_int,
    [reading, writing, failing]: [Descriptors; 3],
    mut timeout: Option<timespec>,
    mask: Option<Set>,
) -> c_int {
    let mask = mask.map(set_to_host);
    let sized_mask = mask
        .as_ref()
        .map(|mask| [std::ptr::from_ref(mask) as usize, HOST_SET_SIZE]);
    status(|| {
        resuming(|| {
            sys!(
                SYS_pselect6,
                count,
                reading,
                writing,
                failing,
                timeout.as_mut(),
                sized_mask.as_ref()
            )
        })
    })
}

extern "C" fn select(
    count: c_int,
    reading: Descriptors,
    writing: Descriptors,
    failing: Descriptors,
    timeout: Ptr<Microtime>,
) -> c_int {
    wait(
        count,
        [reading, writing, failing],
        timeout.get().map(timespec::from),
        None,
    )
}

extern "C" fn pselect(
    count: c_int,
    reading: Descriptors,
    writing: Descriptors,
    failing: Descriptors,
    timeout: Ptr<timespec>,
    mask: Ptr<Set>,
) -> c_int {
    wait(
        count,
        [reading, writing, failing],
        timeout.get(),
        mask.get(),
    )
}

/// The events agree. Darwin's `POLLWRBAND` is the host's `POLLWRNORM`, and is met as early.
extern "C" fn poll(mut watched: Ptr<libc::pollfd>, count: c_uint, milliseconds: c_int) -> c_int {
    let wait = u64::try_from(milliseconds).map(Duration::from_millis);
    let mut left = wait.ok().map(to_timespec);
    status(|| {
        let ready = resuming(|| sys!(SYS_ppoll, watched, count, left.as_mut(), 0, 0))?;
        // On Darwin the end of a pipe counts as input.
        for entry in watched.slice_mut(count as usize) {
            if entry.revents & libc::POLLHUP != 0 {
                entry.revents |= entry.events & (libc::POLLIN | libc::POLLRDNORM);
            }
        }
        Ok(ready)
    })
}

/// Whether the `FD_SET` macros may touch `fd`. If not they do nothing.
extern "C" fn __darwin_check_fd_set_overflow(
    fd: c_int,
    _set: Descriptors,
    is_unlimited: c_int,
) -> c_int {
    (fd >= 0 && (fd < FD_SETSIZE || is_unlimited != 0)).into()
}

exports! {
    own: [poll, select, pselect, __darwin_check_fd_set_overflow],
    named: [
        "poll$NOCANCEL" => poll,
        "select$1050" => select, "select$NOCANCEL" => select, "select$DARWIN_EXTSN" => select,
        "select$DARWIN_EXTSN$NOCANCEL" => select,
        "pselect$1050" => pselect, "pselect$NOCANCEL" => pselect, "pselect$DARWIN_EXTSN" => pselect,
        "pselect$DARWIN_EXTSN$NOCANCEL" => pselect,
    ],
}
