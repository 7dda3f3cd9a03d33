//! `random`: BSD's additive feedback generator. glibc's differs for a seed of zero and a small state.
//!
//! All of a generator is in its array, which the program may own: a header, and then the words.
//! [`TABLES`] is held while the current one is used.

use std::sync::atomic::AtomicUsize;

use super::random::{arc4random_buf, minimal_standard};
use crate::fork_lock::TABLES;
use crate::prelude::*;

/// For each kind of generator: the least size of its array in bytes, how many words it has, and how
/// far the word that changes is ahead of the one that is added to it.
const KINDS: [(usize, usize, usize); 5] = [
    (8, 1, 0),
    (32, 7, 3),
    (64, 15, 1),
    (128, 31, 3),
    (256, 63, 1),
];
const DEFAULT_KIND: usize = 3;

static CURRENT: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy)]
struct Generator(Ptr<u32>);

impl Generator {
    fn seeded(array: Ptr<u32>, kind: usize, seed: u32) -> Self {
        let (this, words) = (Self(array), KINDS[kind].1);
        this.set_header(kind, 0);
        let values = std::iter::successors(Some(seed), |&last| Some(signed_step(last)));
        for (index, value) in values.take(words).enumerate() {
            array.at(1 + index).set(value);
        }
        for _ in 0..if kind == 0 { 50 } else { 10 * words } {
            this.next();
        }
        this
    }

    /// The kind, and the index of the word that is added next.
    fn header(self) -> (usize, usize) {
        let header = self.0.get().unwrap_or(0) as usize;
        (header % KINDS.len(), header / KINDS.len())
    }

    fn set_header(self, kind: usize, rear: usize) {
        self.0.set((rear * KINDS.len() + kind) as u32);
    }

    fn next(self) -> u32 {
        let (kind, rear) = self.header();
        let (_, words, lead) = KINDS[kind];
        let word = |index| self.0.at(1 + index).get().unwrap_or(0);
        let wrapped = |index| if index < words { index } else { index - words };
        if kind == 0 {
            self.0.at(1).set(signed_step(word(0)));
            return word(0);
        }
        let front = wrapped(rear + lead);
        let sum = word(front).wrapping_add(word(rear));
        self.0.at(1 + front).set(sum);
        self.set_header(kind, wrapped(rear + 1));
        sum >> 1
    }

    fn current() -> Self {
        match CURRENT.load(Relaxed) {
            0 => {
                let array = vec![0; 1 + KINDS[DEFAULT_KIND].1].leak();
                Self::seeded(Ptr::array(array), DEFAULT_KIND, 1).select()
            }
            // SAFETY: this is the array that was last selected, which its owner keeps.
            array => Self(unsafe { Ptr::from_word(array as u64) }),
        }
    }

    fn select(self) -> Self {
        CURRENT.store(self.0.as_ptr() as usize, Relaxed);
        self
    }
}

/// Here a seed with its top bit set counts as negative.
fn signed_step(value: u32) -> u32 {
    minimal_standard(value.cast_signed().into())
}

extern "C" fn random() -> c_long {
    TABLES.with(|| Generator::current().next().into())
}

extern "C" fn srandom(seed: c_uint) {
    TABLES.with(|| {
        let current = Generator::current();
        Generator::seeded(current.0, current.header().0, seed);
    });
}

extern "C" fn srandomdev() {
    TABLES.with(|| {
        let current = Generator::current();
        arc4random_buf(
            current.0.at(1).cast(),
            KINDS[current.header().0].1 * size_of::<u32>(),
        );
    });
}

fn replace(new: impl FnOnce() -> Generator) -> Ptr<u32> {
    TABLES.with(|| {
        let old = Generator::current();
        new().select();
        old.0
    })
}

extern "C" fn initstate(seed: c_uint, array: Ptr<u32>, size: usize) -> Ptr<u32> {
    status(|| {
        let kind = KINDS
            .iter()
            .rposition(|kind| kind.0 <= size)
            .ok_or(INVALID)?;
        Ok(replace(|| Generator::seeded(array, kind, seed)))
    })
}

extern "C" fn setstate(array: Ptr<u32>) -> Ptr<u32> {
    let (kind, rear) = Generator(array).header();
    status(|| {
        require(!array.is_null() && rear < KINDS[kind].1, libc::EINVAL)?;
        Ok(replace(|| Generator(array)))
    })
}

exports! {
    own: [random, srandom, srandomdev, initstate, setstate],
}
