//! A host library as a [`Framework`]. Opening one runs its constructors, so planning only guesses
//! that it has a symbol, and it is opened when one is bound. There is no lock.

use std::ptr;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use objrun_exports::Address;
use objrun_hostlibs::{HostLibrary, LIBRARIES};

use crate::framework::{Framework, ListSymbols};

struct OnDemand {
    library: &'static HostLibrary,
    may_open: AtomicBool,
}

/// The host library that a path names.
pub fn find(path: &str) -> Option<&'static dyn Framework> {
    static ALL: LazyLock<Vec<OnDemand>> = LazyLock::new(|| {
        let unopened = |library| OnDemand {
            library,
            may_open: AtomicBool::new(false),
        };
        LIBRARIES.iter().map(unopened).collect()
    });
    let library = objrun_hostlibs::library(path)?;
    Some(ALL.iter().find(|it| ptr::eq(it.library, library))?)
}

impl Framework for OnDemand {
    fn name(&self) -> &'static str {
        self.library.install_name
    }

    fn covers(&self, _: &str) -> bool {
        true
    }

    fn exports(&self, symbol: &str) -> bool {
        !self.may_open.load(Relaxed) || self.find(symbol).is_some()
    }

    /// Only glibc knows which file it would load, so `doctor` does open the library.
    fn survey(&self, _: ListSymbols) {
        self.load();
    }

    fn link(&self) {}

    fn load(&self) {
        self.may_open.store(true, Relaxed);
    }

    fn find(&self, symbol: &str) -> Option<Address> {
        self.library.find(symbol)
    }

    /// One that is not installed just lacks every symbol.
    fn failure(&self) -> Option<&'static str> {
        None
    }
}
