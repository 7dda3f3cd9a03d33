//! GNUstep Base and our layer over it, as the framework Foundation.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use objrun_exports::Address;
use objrun_libobjc::gnustep::macho;

use crate::framework::{Framework, ListSymbols};

pub struct GnustepFoundation;

/// Its symbols depend on the Base that is installed, and are listed when the layer is built.
static SURVEYED: OnceLock<BTreeSet<String>> = OnceLock::new();

impl Framework for GnustepFoundation {
    fn name(&self) -> &'static str {
        "Foundation"
    }

    fn covers(&self, symbol: &str) -> bool {
        macho::is_symbol(symbol)
    }

    fn exports(&self, symbol: &str) -> bool {
        match SURVEYED.get() {
            Some(all) => all.contains(symbol) || all.contains(&format!("{symbol}$MACHO")),
            None => macho::is_pending() || self.find(symbol).is_some(),
        }
    }

    fn survey(&self, list: ListSymbols) {
        // What cannot be built has no symbols, as at a launch.
        SURVEYED.get_or_init(|| list().into_iter().flatten().collect());
    }

    fn link(&self) {
        macho::link();
    }

    fn load(&self) {
        macho::load();
    }

    fn find(&self, symbol: &str) -> Option<Address> {
        macho::find(symbol)
    }

    fn failure(&self) -> Option<&'static str> {
        macho::failure()
    }
}
