//! Stands in for a function or variable that macOS has and objrun lacks.
//!
//! A function gets its own trampoline, which knows it by its return address. Most imports do not
//! say whether they are functions, and get their own address in memory that cannot be touched:
//! calling, reading or writing that faults, and the fault names the symbol.
//!
//! The one lock is a leaf. A fault takes it only once it is known to come from the program.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use objrun_exports::Address;
use objrun_loader::{Lacking, halt};
use objrun_locks::{Mutex, Rank};

use crate::arch::{self, TRAMPOLINE_SIZE};

/// Room for the fields of a structure.
const SLOT: usize = 512;
const MOST_SLOTS: usize = 1 << 16;
/// Any further functions are left to fault, which a thread that blocks signals cannot report.
const TRAMPOLINES: usize = 4096;

static REGION: AtomicUsize = AtomicUsize::new(0);
static SLOTS: Mutex<BTreeMap<Use, usize>> = Mutex::new(Rank::Leaf, BTreeMap::new());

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
        let _ = objrun_libsystem::flush_all();
        if let Some(framework) = crate::catalogue::find(library).and_then(|own| own.framework)
            && let Some(reason) = framework.failure()
        {
            let name = framework.name();
            halt(format_args!(
                "objrun: {client} used {symbol}, but {name} cannot be loaded: {reason}"
            ));
        }
        let advice = advice(library);
        halt(format_args!(
            "objrun: the program used {symbol}, which macOS has and objrun lacks\n  Referenced from: {client}\n  Expected in: {library}\n\
             {advice}`objrun doctor PROGRAM` lists every such import."
        ))
    }
}

/// A line on how to get the library, if the host provides it. Otherwise nothing.
pub fn advice(library: &str) -> String {
    objrun_hostlibs::library(library)
        .and_then(|host| host.advice())
        .unwrap_or_default()
}

pub fn address_for(lacking: Lacking, is_function: bool) -> io::Result<Address> {
    let mut slots = SLOTS.lock();
    if slots.len() == MOST_SLOTS {
        return Err(io::Error::other(format!(
            "it imports more than {MOST_SLOTS} symbols that objrun lacks"
        )));
    }
    if slots.is_empty() {
        let region = objrun_linux::memory::allocate(0, SLOT * MOST_SLOTS, libc::PROT_NONE)?;
        REGION.store(region, Relaxed);
    }
    let next = slots.len();
    let slot = *slots.entry(Use::of(lacking)).or_insert(next);
    let address = if is_function && slot < TRAMPOLINES {
        trampolines as *const () as usize + slot * TRAMPOLINE_SIZE
    } else {
        REGION.load(Relaxed) + slot * SLOT
    };
    Ok(Address::new(address as *mut ()).expect("a mapping is not at 0"))
}

#[unsafe(naked)]
unsafe extern "C" fn trampolines() {
    extern "C" fn called(end: usize) {
        stop_at((end - trampolines as *const () as usize) / TRAMPOLINE_SIZE - 1);
    }
    arch::trampolines!(TRAMPOLINES => called)
}

/// Stops the program if a fault at `address` is its use of a stand-in.
pub fn check_fault(address: usize) {
    let region = REGION.load(Relaxed);
    let slot = address.wrapping_sub(region) / SLOT;
    if region != 0 && slot < MOST_SLOTS {
        stop_at(slot);
    }
}

fn stop_at(slot: usize) {
    let found =
        (SLOTS.lock().iter()).find_map(|(used, &index)| (index == slot).then(|| used.clone()));
    found.inspect(|used| used.stop());
}
