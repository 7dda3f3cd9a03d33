//! What each thread holds. In a release build these types are empty and these functions do nothing.

use std::cell::Cell;
use std::io::Write;

use crate::order::{Nesting, Rank};

/// For each rank that is held, how many times.
type Holdings = [Option<(Rank, u32)>; Rank::COUNT];

thread_local! {
    static HOLDINGS: [Cell<Option<(Rank, u32)>>; Rank::COUNT] =
        const { [const { Cell::new(None) }; _] };
    /// A bit for each entry above that is in use.
    static RANKS: Cell<u64> = const { Cell::new(0) };
}

fn latest_held() -> Option<Rank> {
    let index = RANKS.get().checked_ilog2()?;
    Some(HOLDINGS.with(|holdings| holdings[index as usize].get())?.0)
}

#[cold]
fn stop(what: std::fmt::Arguments) -> ! {
    // A panic could be caught, or meet the same lock on its way out.
    let trace = std::backtrace::Backtrace::capture();
    _ = writeln!(std::io::stderr(), "objrun: lock order: {what}\n{trace}");
    std::process::abort()
}

impl Rank {
    /// Says that this thread is about to take such a lock, and will hold it as long as the result.
    #[inline(always)]
    pub fn hold(self) -> Held {
        self.check();
        self.hold_without_waiting()
    }

    /// The same for a lock that was only tried, which cannot deadlock in any order.
    #[inline(always)]
    pub fn hold_without_waiting(self) -> Held {
        #[cfg(debug_assertions)]
        self.count(1);
        Held(Ranked::new(self))
    }

    /// Stops a debug build unless this thread may take such a lock now.
    #[inline(always)]
    pub fn check(self) {
        if cfg!(debug_assertions)
            && let Some(held) = self.obstacle()
        {
            stop(format_args!("{self:?} is taken while {held:?} is held"));
        }
    }

    fn obstacle(self) -> Option<Rank> {
        latest_held().filter(|&latest| match self.nesting() {
            Nesting::Nothing => latest >= self,
            Nesting::Itself => latest > self && RANKS.get() & 1 << self as u32 == 0,
            Nesting::Others => latest > self,
        })
    }

    #[cfg(debug_assertions)]
    fn count(self, change: i32) {
        let times = HOLDINGS.with(|holdings| {
            let entry = &holdings[self as usize];
            // A signal handler that left by `longjmp` has not given back what was set aside.
            let times = (entry.get().map_or(0, |held| held.1)).saturating_add_signed(change);
            entry.set((times > 0).then_some((self, times)));
            times
        });
        RANKS.set(RANKS.get() & !(1 << self as u32) | u64::from(times > 0) << self as u32);
    }
}

/// A rank for a lock to keep. A release build drops it, so a static lock can be all zeros.
#[derive(Clone, Copy)]
pub struct Ranked(#[cfg(debug_assertions)] Rank);

impl Ranked {
    pub const fn new(_rank: Rank) -> Self {
        Self(
            #[cfg(debug_assertions)]
            _rank,
        )
    }

    /// As [`Rank::hold`].
    #[inline(always)]
    pub fn hold(self) -> Held {
        cfg_select! {
            debug_assertions => self.0.hold(),
            _ => Held(self),
        }
    }
}

#[must_use]
pub struct Held(Ranked);

#[cfg(debug_assertions)]
impl Drop for Held {
    fn drop(&mut self) {
        self.0.0.count(-1);
    }
}

/// Runs the program's code, which starts afresh in the order. Only some locks may be held for that.
#[inline(always)]
pub fn calling_program<T>(call: impl FnOnce() -> T) -> T {
    if cfg!(debug_assertions)
        && let Some(held) = latest_held().filter(|held| !held.admits_program())
    {
        stop(format_args!("the program is called while {held:?} is held"));
    }
    in_signal_handler(call)
}

/// Runs a handler, which starts afresh in the order, whatever it has interrupted.
#[inline(always)]
pub fn in_signal_handler<T>(handler: impl FnOnce() -> T) -> T {
    struct SetAside(u64, Holdings);
    impl Drop for SetAside {
        fn drop(&mut self) {
            HOLDINGS.with(|cells| (cells.iter().zip(self.1)).for_each(|(cell, was)| cell.set(was)));
            RANKS.set(self.0);
        }
    }
    let _set_aside = (cfg!(debug_assertions) && RANKS.get() != 0).then(|| {
        SetAside(
            RANKS.take(),
            HOLDINGS.with(|cells| cells.each_ref().map(Cell::take)),
        )
    });
    handler()
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;

    #[test]
    fn only_later_locks_may_be_taken() {
        let held = Rank::Runtime.hold();
        assert_eq!(Rank::Selectors.obstacle(), None);
        assert_eq!(Rank::Runtime.obstacle(), Some(Rank::Runtime));
        assert_eq!(Rank::GlibcLoader.obstacle(), Some(Rank::Runtime));
        drop(held);
        assert_eq!(Rank::GlibcLoader.obstacle(), None);
    }

    #[test]
    fn locks_may_be_let_go_in_any_order() {
        let [heaps, first, second] = [Rank::Heaps, Rank::Heap, Rank::Heap].map(Rank::hold);
        drop((heaps, first));
        assert_eq!(Rank::Heaps.obstacle(), Some(Rank::Heap));
        drop(second);
        assert_eq!(latest_held(), None);
    }

    #[test]
    fn a_recursive_lock_may_be_taken_again_under_later_ones() {
        let _held = [Rank::GlibcLoader, Rank::NativeImages].map(Rank::hold);
        assert_eq!(Rank::GlibcLoader.obstacle(), None);
        assert_eq!(Rank::Loader.obstacle(), Some(Rank::NativeImages));
    }

    #[test]
    fn the_program_starts_afresh() {
        let _held = Rank::WeakVariables.hold();
        calling_program(|| assert_eq!(Rank::Associations.obstacle(), None));
        assert_eq!(Rank::Associations.obstacle(), Some(Rank::WeakVariables));
    }
}
