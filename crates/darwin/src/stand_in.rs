//! Stands in for a function or variable that macOS has and objrun lacks.
//!
//! Nothing in an import says which of the two it is, so each gets its own address in memory that
//! cannot be touched. Calling, reading or writing it faults, and the fault names the symbol.
//!
//! The one lock is a leaf. A fault takes it only once it is known to come from the program.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use objrun_exports::Address;
use objrun_loader::{Lacking, halt};

/// Room for the fields of a structure.
const SLOT: usize = 512;
const MOST_SLOTS: usize = 1 << 16;

static REGION: AtomicUsize = AtomicUsize::new(0);
static SLOTS: Mutex<BTreeMap<Use, usize>> = Mutex::new(BTreeMap::new());

/// An image's use of something that we lack.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    pub symbol: String,
    library: String,
    client: String,
}

impl Use {
    pub fn of(lacking: Lacking) -> Use {
        Use {
            symbol: lacking.symbol.escape_ascii().to_string(),
            library: lacking.library.display().to_string(),
            client: lacking.client.display().to_string(),
        }
    }

    pub fn stop(&self) -> ! {
        let Use {
            symbol,
            library,
            client,
        } = self;
        // What the program has printed so far shows how far it got.
        crate::crash::flush_output();
        halt(format_args!(
            "objrun: the program used {symbol}, which macOS has and objrun lacks\n  Referenced from: {client}\n  Expected in: {library}\n\
             `objrun doctor PROGRAM` lists every such import."
        ))
    }
}

pub fn address_for(lacking: Lacking) -> io::Result<Address> {
    let mut slots = SLOTS.lock().unwrap_or_else(PoisonError::into_inner);
    if slots.len() == MOST_SLOTS {
        return Err(io::Error::other(format!(
            "it imports more than {MOST_SLOTS} symbols that objrun lacks"
        )));
    }
    if slots.is_empty() {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: this is a new mapping, wherever the kernel likes.
        match unsafe {
            libc::mmap(
                std::ptr::null_mut(),
                SLOT * MOST_SLOTS,
                libc::PROT_NONE,
                flags,
                -1,
                0,
            )
        } {
            libc::MAP_FAILED => return Err(io::Error::last_os_error()),
            region => REGION.store(region as usize, Relaxed),
        }
    }
    let next = slots.len();
    let slot = *slots.entry(Use::of(lacking)).or_insert(next);
    Ok(
        Address::new((REGION.load(Relaxed) + slot * SLOT) as *mut ())
            .expect("a mapping is not at 0"),
    )
}

/// Stops the program if a fault at `address` is its use of a stand-in.
pub fn check_fault(address: usize) {
    let region = REGION.load(Relaxed);
    let slot = address.wrapping_sub(region) / SLOT;
    if region != 0 && slot < MOST_SLOTS {
        let slots = SLOTS.lock().unwrap_or_else(PoisonError::into_inner);
        slots
            .iter()
            .find(|(_, index)| **index == slot)
            .inspect(|(found, _)| found.stop());
    }
}
