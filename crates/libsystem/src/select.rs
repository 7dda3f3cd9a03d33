//! `<sys/select.h>` and `<poll.h>`.

use libc::timespec;

use crate::prelude::*;
use crate::signal::{HOST_SET_SIZE, Set, set_to_host};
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

/// Whether the `FD_SET` macros may touch `fd`. If not they do nothing.
extern "C" fn __darwin_check_fd_set_overflow(
    fd: c_int,
    _set: Descriptors,
    is_unlimited: c_int,
) -> c_int {
    (fd >= 0 && (fd < FD_SETSIZE || is_unlimited != 0)).into()
}

exports! {
    own: [select, pselect, __darwin_check_fd_set_overflow],
    named: [
        // The events agree. Darwin's `POLLWRBAND` is the host's `POLLWRNORM`, and is met as early.
        "poll" => kernel!(SYS_poll), "poll$NOCANCEL" => kernel!(SYS_poll),
        "select$1050" => select, "select$NOCANCEL" => select, "select$DARWIN_EXTSN" => select,
        "select$DARWIN_EXTSN$NOCANCEL" => select,
        "pselect$1050" => pselect, "pselect$NOCANCEL" => pselect, "pselect$DARWIN_EXTSN" => pselect,
        "pselect$DARWIN_EXTSN$NOCANCEL" => pselect,
    ],
}
