//! Remembers the [`Step`] of each return address, for all threads.
//!
//! A slot is one cache line under a sequence lock. Nobody waits: a reader that meets a write has
//! missed, and a writer that meets another gives up. So the cache is safe in a signal handler and
//! after `fork`. Its pages are untouched until something unwinds.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, fence};

use crate::step::Step;

const SET_BITS: u32 = 10;
const STEP_WORDS: usize = size_of::<Step>() / 8;

#[repr(align(64))]
struct Slot {
    /// Odd during a write.
    sequence: AtomicU32,
    stamp: AtomicU32,
    address: AtomicUsize,
    step: [AtomicU64; STEP_WORDS],
}

const _: () = assert!(size_of::<Slot>() == 64);

/// Two slots to a set, so that two addresses of one throw cannot keep evicting each other.
static SETS: [[Slot; 2]; 1 << SET_BITS] = [const { [const { Slot::empty() }; 2] }; 1 << SET_BITS];

static GENERATION: AtomicU32 = AtomicU32::new(0);

/// Forgets every address. Call it when a Mach-O image is unmapped, before other code can be there.
pub fn forget_code() {
    GENERATION.fetch_add(1, AcqRel);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key {
    address: usize,
    stamp: u32,
}

impl Key {
    /// For a step that holds until [`forget_code`].
    #[inline]
    pub fn lasting(pc: usize) -> Self {
        // No code is at the top of the address space, so no key matches an empty slot.
        Self {
            address: !pc,
            stamp: GENERATION.load(Acquire),
        }
    }

    /// For a step that holds while the table it was derived from has this fingerprint.
    pub fn derived(pc: usize, fingerprint: u32) -> Self {
        Self {
            address: pc,
            stamp: fingerprint,
        }
    }

    #[inline]
    fn set(self) -> &'static [Slot; 2] {
        const GOLDEN_RATIO: usize = 0x9e37_79b9_7f4a_7c15;
        &SETS[self.address.wrapping_mul(GOLDEN_RATIO) >> (usize::BITS - SET_BITS)]
    }

    #[inline]
    pub fn get(self) -> Option<Step> {
        let mut step = Step::UNKNOWN;
        self.get_into(&mut step).then_some(step)
    }

    /// After a miss, `step` holds nonsense.
    #[inline]
    pub fn get_into(self, step: &mut Step) -> bool {
        let [first, second] = self.set();
        first.read(self, step) || second.read(self, step)
    }

    pub fn put(self, step: Step) {
        let set = self.set();
        let same = set
            .iter()
            .find(|slot| slot.address.load(Relaxed) == self.address);
        // Taking the slot that was written less often makes newcomers alternate.
        let next = set.iter().min_by_key(|slot| slot.sequence.load(Relaxed));
        if let Some(slot) = same.or(next) {
            slot.write(self, step);
        }
    }
}

impl Slot {
    const fn empty() -> Self {
        Self {
            sequence: AtomicU32::new(0),
            stamp: AtomicU32::new(0),
            address: AtomicUsize::new(0),
            step: [const { AtomicU64::new(0) }; STEP_WORDS],
        }
    }

    #[inline]
    fn read(&self, key: Key, step: &mut Step) -> bool {
        let before = self.sequence.load(Acquire);
        if self.address.load(Relaxed) != key.address || self.stamp.load(Relaxed) != key.stamp {
            return false;
        }
        *step = bytemuck::cast(self.step.each_ref().map(|word| word.load(Relaxed)));
        fence(Acquire);
        self.sequence.load(Relaxed) == before & !1
    }

    fn write(&self, key: Key, step: Step) {
        let before = self.sequence.fetch_or(1, Acquire);
        if before & 1 != 0 {
            return;
        }
        fence(Release);
        self.address.store(key.address, Relaxed);
        self.stamp.store(key.stamp, Relaxed);
        let words: [u64; STEP_WORDS] = bytemuck::cast(step);
        for (word, value) in self.step.iter().zip(words) {
            word.store(value, Relaxed);
        }
        self.sequence.store(before.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_never_sees_half_a_write() {
        let slot = Slot::empty();
        let key = |n: u64| Key::derived(n as usize, n as u32);
        std::thread::scope(|scope| {
            for n in 1..=3 {
                let slot = &slot;
                scope.spawn(move || {
                    for _ in 0..100_000 {
                        slot.write(key(n), bytemuck::cast([n; STEP_WORDS]));
                        let mut step = Step::UNKNOWN;
                        if slot.read(key(n), &mut step) {
                            assert_eq!(bytemuck::cast::<_, [u64; STEP_WORDS]>(step), [n; 6]);
                        }
                    }
                });
            }
        });
        let mut step = Step::UNKNOWN;
        assert!((1..=3).any(|n| slot.read(key(n), &mut step)));
    }
}
