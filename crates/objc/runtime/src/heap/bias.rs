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

use std::hint::cold_path;
use std::ptr;

use rustix::thread::MembarrierCommand;

use super::local::{HEAPS, Heaps};
use super::region::HeapAddress;
use crate::support::sync::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use crate::support::sync::{AtomicBool, AtomicUsize, compiler_fence, membarrier, spin_until};
use crate::thread;

// Any other bias word is the address of an `Owner`.
const SHARED: usize = 1;
const REVOKING: usize = 2;

static CAN_REVOKE: AtomicBool = AtomicBool::new(false);

/// Registering is quick only while the process has one thread, so it is done at start-up.
pub(super) fn bias_init() {
    CAN_REVOKE.store(
        membarrier(MembarrierCommand::RegisterPrivateExpedited).is_ok(),
        Relaxed,
    );
}

pub(super) fn assign(empty_page: HeapAddress, owner: &'static Owner) {
    let bias = CAN_REVOKE.load(Relaxed).then(|| owner.bias());
    empty_page.bias().store(bias.unwrap_or(SHARED), Relaxed);
}

/// A heap's side of the protocol. It is not in the thread's own storage, which can go away unseen:
/// a thread may first allocate in the C library's last round of destructors.
#[derive(Default)]
pub(super) struct Owner {
    /// A whole word: after a byte store, some processors stop forwarding the count between calls.
    busy: AtomicUsize,
    has_thread: AtomicBool,
}

impl Owner {
    pub(super) fn set_has_thread(&self, has_thread: bool, _locked: &Heaps) {
        self.busy.store(0, Relaxed);
        self.has_thread.store(has_thread, Relaxed);
    }

    #[inline(always)]
    fn bias(&'static self) -> usize {
        ptr::from_ref(self).expose_provenance()
    }
}

/// Like [`AtomicUsize::fetch_update`] on the count word of the object at `place`, which this thread
/// has just seen to be `old`. It gives `None`, having done nothing, if the page must first be passed
/// to [`revoke`].
#[inline(always)]
pub(crate) fn try_update(
    place: HeapAddress,
    word: &AtomicUsize,
    mut old: usize,
    change: impl Fn(usize) -> Option<usize>,
) -> Option<Result<usize, usize>> {
    let Some(mut new) = change(old) else {
        return Some(Err(old));
    };
    if let Some(owner) = thread::current().heap.owner() {
        debug_assert!(owner.has_thread.load(Relaxed));
        owner.busy.store(1, Relaxed);
        compiler_fence(SeqCst);
        if place.bias().load(Relaxed) == owner.bias() {
            // A bias is never regained, so nobody else has written since `old` was read.
            word.store(new, Release);
            owner.busy.store(0, Release);
            return Some(Ok(old));
        }
        cold_path();
        // A revoker may see only this, and must still see the stores of earlier calls.
        owner.busy.store(0, Release);
    }
    cold_path();
    if place.bias().load(Acquire) != SHARED {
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
pub(crate) fn revoke(place: HeapAddress) {
    let _revoking = HEAPS.lock();
    let bias = place.bias().load(Relaxed);
    if bias == SHARED {
        return;
    }
    debug_assert!(bias > REVOKING, "the page has no owner");
    place.bias().store(REVOKING, SeqCst);
    // SAFETY: only the holder of the lock sees `REVOKING`, and owners are never freed.
    let owner = unsafe { &*ptr::with_exposed_provenance::<Owner>(bias) };
    if owner.has_thread.load(Relaxed) {
        if let Err(error) = membarrier(MembarrierCommand::PrivateExpedited) {
            crate::fatal!("cannot share an object between threads: membarrier failed: {error}");
        }
        spin_until(|| owner.busy.load(Acquire) == 0);
    }
    place.bias().store(SHARED, Release);
}
