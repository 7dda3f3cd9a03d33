//! Loom runs the runtime's own concurrent code, through each interleaving and each value that a
//! weakly ordered processor may give a load.
//!
//! This crate has the runtime's shape. The files that hold protocols are the real ones, by `#[path]`.
//! Under them [`support::sync`] is loom's, and around them are stand-ins for the rest of the runtime.
//! Each model names orderings that it depends on, and must fail when any one of those is relaxed.
//!
//! Two things cannot run here. `membarrier` is restated in [`support::sync`]. The assembly that probes
//! a method cache is not modelled: it must order its loads as `Cache::get` does, which is.

#![allow(dead_code, reason = "the real files have more than the models use")]

/// A release build has none, so their loads must not order anything.
macro_rules! debug_assert {
    ($($rule:tt)+) => { crate::explore::unordered(|| assert!($($rule)+)) };
}
macro_rules! fail {
    ($($format:tt)+) => { panic!($($format)+) };
}
macro_rules! fail_if {
    ($switch:ident, $($format:tt)+) => { panic!($($format)+) };
}
macro_rules! ignore_if {
    ($switch:ident, $($format:tt)+) => { _ = format_args!($($format)+) };
}
use {fail as fatal, fail_if as warn_if, ignore_if as inform_if};

mod class;
mod explore;
mod heap;
mod message;
mod object;
mod support;

mod launch {
    pub fn start() {}
}

mod options {
    pub const DEBUG_WEAK_ERRORS: () = ();
}

mod report {
    pub fn warn((): (), message: std::fmt::Arguments) {
        panic!("{message}");
    }
}

mod selector {
    use std::fmt;
    use std::num::NonZero;

    pub const ALIGNMENT: usize = 16;

    #[derive(Clone, Copy)]
    pub struct Sel(NonZero<usize>);
    pub type SelRef = Sel;

    impl Sel {
        pub const fn number(number: usize) -> Self {
            Self(NonZero::new(number * ALIGNMENT).unwrap())
        }

        pub fn address(self) -> usize {
            self.0.get()
        }
    }

    impl fmt::Display for Sel {
        fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            self.0.fmt(formatter)
        }
    }

    pub mod known {
        pub const INITIALIZE: super::Sel = super::Sel::number(1);
    }
}

mod state {
    use crate::class::Class;
    use crate::support::slab::Slab;
    use crate::support::sync::{Guard, Mutex, Rank};

    pub struct Runtime {
        pub slab: Slab,
    }

    impl Runtime {
        pub fn all_classes(&self) -> impl Iterator<Item = Class> {
            std::iter::empty()
        }
    }

    pub fn lock() -> Guard<Runtime> {
        static RUNTIME: Mutex<Runtime> = Mutex::new(Rank::Runtime, Runtime { slab: Slab });
        RUNTIME.lock()
    }
}

mod thread {
    use crate::explore::keep;
    use crate::heap::ThreadHeap;

    pub struct Thread {
        pub heap: ThreadHeap,
    }

    impl Thread {
        pub fn clean_up_at_exit(&self) {}
    }

    pub fn current() -> &'static Thread {
        loom::thread_local! {
            // SAFETY: a thread's state starts as zeros.
            static CURRENT: &'static Thread = keep(unsafe { std::mem::zeroed() });
        }
        CURRENT.with(|thread| *thread)
    }

    pub fn id() -> usize {
        std::ptr::from_ref(current()).addr()
    }
}
