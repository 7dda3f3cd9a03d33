//! A run loop's input: CFRunLoopSource, and the way that Foundation's own classes get their turn.
//!
//! ```ignore
//! let source = RunLoopSource::watching(descriptor, Readiness::READ, move |ready| { ... });
//! source.add_to(&NSRunLoop::current(), &NSDefaultRunLoopMode);
//! source.set_interest(Readiness::empty());
//! source.invalidate_item(); // before the descriptor is closed
//! ```

use std::any::Any;
use std::os::fd::RawFd;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

use parking_lot::Mutex;

pub use super::membership::RunLoopItem;
use super::{ItemKind, Membership, ModeId};
use crate::concurrency::Finally;
use crate::prelude::*;

options! {
    /// What can be done with a descriptor without blocking. Its end or an error counts as ready.
    pub struct Readiness: usize {
        const READ = 1;
        const WRITE = 2;
    }
}

/// What a source calls, on the thread of its loop and inside a pool.
pub trait RunLoopInput: Any + Send + Sync {
    /// `ready` is empty if it was signalled.
    fn perform(&self, ready: Readiness);

    /// Called for each mode that it joins, on the thread that added it.
    fn schedule(&self, _: &NSRunLoop, _mode: &NSString) {}

    /// The same, for each that it leaves.
    fn cancel(&self, _: &NSRunLoop, _mode: &NSString) {}
}

impl<F: Fn(Readiness) + Send + Sync + 'static> RunLoopInput for F {
    fn perform(&self, ready: Readiness) {
        self(ready);
    }
}

#[class(CFType, name = "__NSCFRunLoopSource")]
pub struct RunLoopSource {
    #[default(Mutex::new(Membership::new(ItemKind::Source, 0)))]
    membership: Mutex<Membership>,
    input: Property<Option<Arc<dyn RunLoopInput>>>,
    is_signalled: AtomicBool,
    descriptor: Option<RawFd>,
    interest: AtomicUsize,
    /// While its readiness is being handled, no other run may see that too.
    is_busy: AtomicBool,
}

impl RunLoopSource {
    /// One that performs when it has been signalled.
    pub fn of(perform: impl Fn() + Send + Sync + 'static) -> Retained<Self> {
        Self::with_input(0, None, Arc::new(move |_| perform()))
    }

    /// One that also performs for as long as the descriptor is ready. It does not close that.
    pub fn watching(
        descriptor: RawFd,
        interest: Readiness,
        perform: impl Fn(Readiness) + Send + Sync + 'static,
    ) -> Retained<Self> {
        let source = Self::with_input(0, Some(descriptor), Arc::new(perform));
        source.set_interest(interest);
        source
    }

    pub fn with_input(
        order: isize,
        descriptor: Option<RawFd>,
        input: Arc<dyn RunLoopInput>,
    ) -> Retained<Self> {
        Self::with(RunLoopSourceIvars {
            membership: Mutex::new(Membership::new(ItemKind::Source, order as i64)),
            input: Some(input).into(),
            descriptor,
            ..Default::default()
        })
    }

    /// Its input, if that is a `T` and it is still valid.
    pub fn input<T: RunLoopInput>(&self) -> Option<Arc<T>> {
        let input: Arc<dyn Any + Send + Sync> = self.ivars().input.get()?;
        input.downcast().ok()
    }

    /// Has it perform in the next pass. A loop that is waiting does not notice.
    pub fn signal(&self) {
        self.ivars().is_signalled.store(true, Release);
    }

    pub fn signal_and_wake(&self) {
        self.signal();
        for run_loop in self.ivars().membership.lock().loops() {
            run_loop.wake_up();
        }
    }

    pub fn interest(&self) -> Readiness {
        Readiness::from_bits_truncate(self.ivars().interest.load(Acquire))
    }

    pub fn set_interest(&self, interest: Readiness) {
        if self.ivars().interest.swap(interest.bits(), AcqRel) != interest.bits() {
            self.restart_waits();
        }
    }

    fn restart_waits(&self) {
        for run_loop in self.ivars().membership.lock().loops() {
            run_loop.schedule().alarm.ring();
        }
    }

    pub(super) fn is_signalled(&self) -> bool {
        self.ivars().is_signalled.load(Acquire)
    }

    /// What a loop should wait for.
    pub(super) fn watched(&self) -> Option<(RawFd, Readiness)> {
        let (descriptor, interest) = (self.ivars().descriptor?, self.interest());
        (!interest.is_empty() && !self.ivars().is_busy.load(Acquire))
            .then_some((descriptor, interest))
    }

    fn perform(&self, ready: Readiness) -> bool {
        let input = self.ivars().input.get();
        autoreleasepool(|| input.map(|input| input.perform(ready)).is_some())
    }

    /// Says whether it performed.
    pub(super) fn perform_if_signalled(&self) -> bool {
        self.ivars().is_signalled.swap(false, AcqRel) && self.perform(Readiness::empty())
    }

    /// The same. It asks the kernel again, since an earlier callout may have used up the readiness.
    pub(super) fn perform_if_ready(&self) -> bool {
        let Some(watched) = self.watched() else {
            return false;
        };
        if self.ivars().is_busy.swap(true, AcqRel) {
            return false;
        }
        let _done = Finally(|| {
            self.ivars().is_busy.store(false, Release);
            self.restart_waits();
        });
        let Some(ready) = super::sleeping::readiness(watched) else {
            self.set_interest(Readiness::empty());
            return false;
        };
        !ready.is_empty() && self.perform(ready)
    }

    fn tell_input(
        &self,
        run_loop: &NSRunLoop,
        modes: &[ModeId],
        tell: fn(&dyn RunLoopInput, &NSRunLoop, &NSString),
    ) {
        let Some(input) = self.ivars().input.get() else {
            return;
        };
        for &mode in modes.iter().filter(|&&mode| mode != ModeId::COMMON) {
            let name = run_loop.schedule().name(mode).retained();
            tell(&*input, run_loop, &name);
        }
    }
}

impl RunLoopItem for RunLoopSource {
    fn with_membership<R>(&self, body: impl FnOnce(&mut Membership) -> R) -> R {
        body(&mut self.ivars().membership.lock())
    }

    fn was_added(&self, run_loop: &NSRunLoop, modes: &[ModeId]) {
        self.tell_input(run_loop, modes, |input, run_loop, mode| {
            input.schedule(run_loop, mode)
        });
    }

    fn was_removed(&self, run_loop: &NSRunLoop, modes: &[ModeId]) {
        self.tell_input(run_loop, modes, |input, run_loop, mode| {
            input.cancel(run_loop, mode)
        });
    }

    fn forget_callout(&self) {
        self.ivars().input.set(None);
    }
}

/// The one source of a port or a descriptor. That holds its owner, so the owner holds it weakly.
#[derive(Default)]
pub struct SharedSource(Mutex<Weak<RunLoopSource>>);

impl SharedSource {
    pub fn get(&self) -> Option<Retained<RunLoopSource>> {
        self.0.lock().get()
    }

    /// The present one, if it is valid.
    pub fn get_or_make(
        &self,
        make: impl FnOnce() -> Retained<RunLoopSource>,
    ) -> Retained<RunLoopSource> {
        let weak = self.0.lock();
        let present = weak.get();
        let source = present
            .clone()
            .filter(|source| source.is_valid())
            .unwrap_or_else(make);
        weak.set(Some(&source));
        drop(weak);
        source
    }
}
