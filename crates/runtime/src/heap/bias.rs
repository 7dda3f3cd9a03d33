//! Retain counts without atomic instructions, while one thread alone uses a page's objects.
//!
//! A page starts out biased to the heap that it belongs to. That heap's thread, the owner, changes
//! counts there with a plain load and store. The first other thread to change one revokes the bias,
//! and from then until the page is empty everyone uses compare-and-swap.
//!
//! ```text
//! owner                          revoker, holding HEAPS
//!   busy = true                    bias = REVOKING
//!   if bias == mine                membarrier()
//!     load, change, store          wait until !busy
//!   busy = false                   bias = SHARED
//! ```
//!
//! `membarrier` puts a full fence into the owner's thread, wherever it is. So either the revoker
//! sees `busy`, or the owner sees that its bias is gone, and the owner needs no fence of its own.

use std::cell::Cell;
use std::hint::cold_path;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize, compiler_fence};

use rustix::thread::{MembarrierCommand, membarrier};

use super::local::HEAPS;
use super::region::Place;
use crate::state::acquire;
use crate::support::spin::spin_until;
use crate::thread;

// Any other bias word is a heap's number plus one. A thread with no heap has zero.
const SHARED: u32 = u32::MAX;
const REVOKING: u32 = u32::MAX - 1;

static CAN_REVOKE: AtomicBool = AtomicBool::new(false);

/// Registering is quick only while the process has one thread, so it is done at start-up.
pub(super) fn bias_init() {
    CAN_REVOKE.store(
        membarrier(MembarrierCommand::RegisterPrivateExpedited).is_ok(),
        Relaxed,
    );
}

pub(super) fn assign(empty_page: Place, heap: usize) {
    empty_page.bias().store(
        if CAN_REVOKE.load(Relaxed) {
            heap as u32 + 1
        } else {
            SHARED
        },
        Relaxed,
    );
}

/// A thread's side of the protocol.
pub(super) struct Owner {
    bias: Cell<u32>,
    /// A whole word: after a byte store, some processors stop forwarding the count between calls.
    busy: AtomicUsize,
}

/// A thread's `busy` flag. It is valid while it is in [`HEAPS`].
pub(super) struct OwnerRef(NonNull<AtomicUsize>);

// SAFETY: it points to an atomic.
unsafe impl Send for OwnerRef {}

impl Owner {
    pub(super) fn claim(&self, heap: usize) -> OwnerRef {
        self.bias.set(heap as u32 + 1);
        OwnerRef(NonNull::from_ref(&self.busy))
    }

    pub(super) fn resign(&self) {
        self.bias.set(0);
    }
}

/// Like [`AtomicUsize::fetch_update`] on the count word of the object at `place`, which this thread
/// has just seen to be `old`. It gives `None`, having done nothing, if the page must first be passed
/// to [`revoke`].
#[inline(always)]
pub(crate) fn try_update(
    place: Place,
    word: &AtomicUsize,
    mut old: usize,
    change: impl Fn(usize) -> Option<usize>,
) -> Option<Result<usize, usize>> {
    let Some(mut new) = change(old) else {
        return Some(Err(old));
    };
    let owner = &thread::current().heap.owner;
    owner.busy.store(1, Relaxed);
    compiler_fence(SeqCst);
    let bias = place.bias().load(Acquire);
    if bias == owner.bias.get() {
        // A bias is never regained, so nobody else has written since `old` was read.
        word.store(new, Release);
        owner.busy.store(0, Release);
        return Some(Ok(old));
    }
    cold_path();
    owner.busy.store(0, Relaxed);
    if bias != SHARED {
        return None;
    }
    while let Err(seen) = word.compare_exchange(old, new, AcqRel, Acquire) {
        let Some(changed) = change(seen) else {
            return Some(Err(seen));
        };
        (old, new) = (seen, changed);
    }
    Some(Ok(old))
}

/// Makes the counts in `place`'s page atomic.
#[cold]
pub(crate) fn revoke(place: Place) {
    let heaps = acquire(&HEAPS);
    let bias = place.bias().load(Relaxed);
    if bias == SHARED {
        return;
    }
    place.bias().store(REVOKING, SeqCst);
    if let Some(OwnerRef(busy)) = &heaps.owners[bias as usize - 1] {
        if let Err(error) = membarrier(MembarrierCommand::PrivateExpedited) {
            crate::fatal!("cannot share an object between threads: membarrier failed: {error}");
        }
        // SAFETY: the owner cannot exit while we hold the lock.
        spin_until(|| unsafe { busy.as_ref() }.load(Acquire) == 0);
    }
    place.bias().store(SHARED, Release);
}
