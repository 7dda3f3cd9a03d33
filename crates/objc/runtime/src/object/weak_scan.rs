//! `OBJC_DEBUG_SCAN_WEAK_TABLES`: a thread that looks for weak variables written behind our back.
//!
//! A store registers its variable before it writes it, so a variable may differ while any store is
//! under way. A store that registered in a stripe which the scanner now holds has either ended or
//! is still counted in [`STORES`].

use std::sync::Once;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use crate::options;

static STORES: AtomicUsize = AtomicUsize::new(0);

/// A store that is under way.
pub(super) struct Store(());

impl Store {
    /// The first one starts a thread that calls `scan` for ever.
    #[inline(always)]
    pub fn begin(scan: fn()) -> Option<Self> {
        #[cold]
        fn begin_watched(scan: fn()) -> Store {
            static SCANNER: Once = Once::new();
            SCANNER.call_once(|| {
                std::thread::spawn(move || {
                    loop {
                        std::thread::sleep(Duration::from_millis(1));
                        scan();
                    }
                });
            });
            STORES.fetch_add(1, SeqCst);
            Store(())
        }
        (options::DEBUG_SCAN_WEAK_TABLES.is_on()).then(|| begin_watched(scan))
    }

    pub fn any_under_way() -> bool {
        STORES.load(SeqCst) != 0
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        STORES.fetch_sub(1, SeqCst);
    }
}
