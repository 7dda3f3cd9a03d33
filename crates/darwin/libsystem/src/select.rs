//! `<sys/select.h>` and `<poll.h>`.

use std::time::Duration;

use libc::timespec;

use crate::prelude::*;
use crate::signal::internal::resuming;
use crate::signal::{HOST_SET_SIZE, HostSet, Set, mask, set_to_host};
use crate::threads::closing::waiting_on_any;
use crate::threads::futex::to_timespec;
use crate::time::Microtime;

darwin! { c_int: FD_SETSIZE = 1024 }

type Descriptors = Ptr<u32>;

const WORD_BITS: usize = u32::BITS as usize;
const USUAL_WORDS: usize = FD_SETSIZE as usize / WORD_BITS;

/// Darwin touches a set in words of 32 bits, and the host in words of 64. So a set with an odd
/// number of words is copied to one that has another.
fn wait(
    count: c_int,
    sets: [Descriptors; 3],
    timeout: Option<timespec>,
    mask: Option<Set>,
) -> Result<usize> {
    let count = usize::try_from(count).or(Err(INVALID))?;
    let words = count.div_ceil(WORD_BITS);
    if words % 2 == 0 {
        return wait_in_host(count, sets, timeout, mask);
    }
    // Both systems look no further than the open descriptors, so a count may overstate the sets.
    let even = (words - 1) * WORD_BITS;
    if words > USUAL_WORDS && !(even..count).rev().any(is_open) {
        return wait_in_host(even, sets, timeout, mask);
    }
    // A signal handler may call this, so sets of the usual size need no heap.
    let (mut usual, mut large) = ([0; 3 * USUAL_WORDS], Vec::new());
    let room = if words < USUAL_WORDS {
        Ptr::array(&mut usual)
    } else {
        large.resize(3 * (words + 1), 0);
        Ptr::array(&mut large)
    };
    let mut copies = [Ptr::NULL; 3];
    for (index, set) in sets.iter().enumerate().filter(|(_, set)| !set.is_null()) {
        copies[index] = room.at(index * (words + 1));
        copies[index].copy_from(set.slice(words));
    }
    let ready = wait_in_host(count, copies, timeout, mask)?;
    for (set, copy) in sets.iter().zip(copies) {
        set.copy_from(copy.slice(words));
    }
    Ok(ready)
}

fn is_open(fd: usize) -> bool {
    sys!(SYS_fcntl, fd, libc::F_GETFD).is_ok()
}

/// The descriptors in a set of `words` words.
fn members(set: Descriptors, words: usize) -> impl Iterator<Item = c_int> + Clone {
    (0..words).flat_map(move |index| {
        let without_lowest = |&bits: &u32| Some(bits & bits.wrapping_sub(1));
        std::iter::successors(set.at(index).get(), without_lowest)
            .take_while(|&bits| bits != 0)
            .map(move |bits| (index * WORD_BITS) as c_int + bits.trailing_zeros() as c_int)
    })
}

/// Darwin leaves the caller's timeout as it was, so the kernel is given a copy.
fn wait_in_host(
    count: usize,
    sets: [Descriptors; 3],
    mut timeout: Option<timespec>,
    mask: Option<Set>,
) -> Result<usize> {
    let [reading, writing, failing] = sets;
    let mut select = |mask: Option<&HostSet>| {
        let sized = mask.map(|mask| [std::ptr::from_ref(mask) as usize, HOST_SET_SIZE]);
        let (left, mask) = (timeout.as_mut(), sized.as_ref());
        sys!(SYS_pselect6, count, reading, writing, failing, left, mask)
    };
    let is_honest = count <= FD_SETSIZE as usize || is_open(count - 1);
    let words = if is_honest {
        count.div_ceil(WORD_BITS)
    } else {
        USUAL_WORDS
    };
    let given = sets.into_iter().filter(|set| !set.is_null());
    let descriptors = given.flat_map(|set| members(set, words));
    let call = || match mask {
        Some(mask) => mask::waiting_with(set_to_host(mask), |mask| select(Some(mask))),
        None => resuming(|| select(None)),
    };
    // The host calls a descriptor ready that was closed during the wait.
    waiting_on_any(descriptors.clone(), call, |ready| {
        let are_open = descriptors.into_iter().all(|fd| is_open(fd as usize));
        require(are_open, libc::EBADF).map(|()| ready)
    })
}

extern "C" fn select(
    count: c_int,
    reading: Descriptors,
    writing: Descriptors,
    failing: Descriptors,
    timeout: Ptr<Microtime>,
) -> c_int {
    let timeout = timeout.get().map(timespec::from);
    status(|| wait(count, [reading, writing, failing], timeout, None))
}

extern "C" fn pselect(
    count: c_int,
    reading: Descriptors,
    writing: Descriptors,
    failing: Descriptors,
    timeout: Ptr<timespec>,
    mask: Ptr<Set>,
) -> c_int {
    status(|| {
        wait(
            count,
            [reading, writing, failing],
            timeout.get(),
            mask.get(),
        )
    })
}

/// The events agree. Darwin's `POLLWRBAND` is the host's `POLLWRNORM`, and is met as early.
extern "C" fn poll(mut watched: Ptr<libc::pollfd>, count: c_uint, milliseconds: c_int) -> c_int {
    let wait = u64::try_from(milliseconds).map(Duration::from_millis);
    let mut left = wait.ok().map(to_timespec);
    status(|| {
        let mut poll = || resuming(|| sys!(SYS_ppoll, watched, count, left.as_mut(), 0, 0));
        let ready = if milliseconds == 0 {
            poll()
        } else {
            let entries = (0..count as usize).filter_map(|index| watched.at(index).get());
            require(count == 0 || !watched.is_null(), libc::EFAULT)?;
            waiting_on_any(
                entries.map(|entry| entry.fd).filter(|&fd| fd >= 0),
                poll,
                Ok,
            )
        }?;
        for entry in watched.slice_mut(count as usize) {
            if entry.revents & libc::POLLERR != 0
                && crate::event::socket_error::dismiss_error(entry.fd)
            {
                entry.revents &= !libc::POLLERR;
            }
            // On Darwin the end of a pipe counts as input.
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
    own: [__darwin_check_fd_set_overflow],
    named: [
        "poll" => cancellable!(poll), "poll$NOCANCEL" => poll,
        "select" => cancellable!(select), "select$NOCANCEL" => select,
        "select$1050" => cancellable!(select),
        "select$DARWIN_EXTSN" => cancellable!(select), "select$DARWIN_EXTSN$NOCANCEL" => select,
        "pselect" => cancellable!(pselect), "pselect$NOCANCEL" => pselect,
        "pselect$1050" => cancellable!(pselect),
        "pselect$DARWIN_EXTSN" => cancellable!(pselect), "pselect$DARWIN_EXTSN$NOCANCEL" => pselect,
    ],
}
