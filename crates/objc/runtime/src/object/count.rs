//! The word that holds an object's retain count and flags, and the logic over it.
//!
//! [`isa`] has its layout. The count is one more than `extra count`, so a new object's word is zero
//! but for its class. The word lives in one of three places:
//!
//! - in the isa, if that is non-pointer;
//! - just before the object, if it has a raw isa and our allocator put a [seal](heap::SEAL) there;
//! - in [`SIDE_WORDS`] otherwise, and only while it is not zero.
//!
//! When the count outgrows its bits, half moves to [`SPILLS`]. Nothing here takes a tagged pointer.

use std::hint::cold_path;

use objrun_arch::object::isa::{self, CLASS_MASK, DEALLOCATING, NON_POINTER, SPILLED};
pub use objrun_arch::object::isa::{ASSOCIATED, WEAKLY_REFERENCED};

use super::{Object, class_in, zombie};
use crate::class::Class;
use crate::heap::{self, HeapAddress, Layout, bias};
use crate::support::maps::{AddressMap, remove_and_trim};
use crate::support::spin::Striped;
use crate::support::sync::Ordering::{AcqRel, Acquire, Relaxed};
use crate::support::sync::{AtomicUsize, Rank};

const ONE: usize = 1 << isa::COUNT_SHIFT;
const HALF: usize = 1 << (usize::BITS - isa::COUNT_SHIFT - 1);

pub(crate) static SPILLS: Striped<AddressMap<usize, usize>> = Striped::new(Rank::SpilledCounts);
pub(crate) static SIDE_WORDS: Striped<AddressMap<usize, usize>> = Striped::new(Rank::SideCounts);

/// The word of an object from our allocator, as just read: the case that the fast paths serve.
#[derive(Clone, Copy)]
pub struct HeapWord {
    place: HeapAddress,
    isa: usize,
    word: &'static AtomicUsize,
    seen: usize,
}

impl HeapWord {
    /// It is `None` for nil and for tagged pointers too, so callers need no other test.
    #[inline(always)]
    pub fn of(object: Option<Object>) -> Option<Self> {
        Self::with(object, Some)
    }

    /// `of(object).and_then(body)`, with a copy of `body` for each kind of isa, so that neither
    /// has to jump back to the other's.
    #[inline(always)]
    pub fn with<R>(object: Option<Object>, body: impl FnOnce(Self) -> Option<R>) -> Option<R> {
        let Some(place) = HeapAddress::of(object.map_or(0, Object::address)) else {
            cold_path();
            return None;
        };
        // SAFETY: nil is in no place.
        let object = unsafe { object.unwrap_unchecked() };
        let (word, seen) = (object.isa(), object.isa().load(Acquire));
        let isa = seen;
        if seen & NON_POINTER != 0 {
            return body(Self {
                place,
                isa,
                word,
                seen,
            });
        }
        cold_path();
        let (word, seen) = prefix(object)?;
        body(Self {
            place,
            isa,
            word,
            seen,
        })
    }

    /// Not for a `__block` variable, which is counted but has no class.
    #[inline(always)]
    pub fn class(self) -> Class {
        class_in(self.isa)
    }

    #[inline(always)]
    fn try_update(self, change: impl Fn(usize) -> Option<usize>) -> Option<Result<usize, usize>> {
        bias::try_update(self.place, self.word, self.seen, change)
    }

    /// Retains, unless that needs a lock.
    #[inline(always)]
    pub fn retain_quickly(self) -> Option<()> {
        self.try_update(incremented)?.ok().map(drop)
    }

    /// Releases, unless that needs a lock or ends the object's life.
    #[inline(always)]
    pub fn release_quickly(self) -> Option<()> {
        self.try_update(decremented)?.ok().map(drop)
    }

    /// Frees the object's memory.
    ///
    /// # Safety
    /// Nothing uses the object again.
    #[inline(always)]
    pub unsafe fn free(self) {
        // SAFETY: the caller's promise. This word was found by one mark or the other.
        unsafe {
            match self.isa & NON_POINTER {
                0 => heap::free_marked(self.place, Layout::Prefixed),
                _ => heap::free_marked(self.place, Layout::Packed),
            }
        }
    }

    #[inline(always)]
    pub fn has_extra_count(self) -> bool {
        self.seen >= ONE
    }

    /// Whether the caller's is the only reference, and nothing is attached to the object.
    #[inline(always)]
    pub fn is_pristine(self) -> bool {
        self.seen & !(CLASS_MASK | NON_POINTER) == 0
    }
}

/// The count word before an object in the allocator's range, if it has one, and what it holds.
#[inline(always)]
fn prefix(object: Object) -> Option<(&'static AtomicUsize, usize)> {
    // SAFETY: the range is accessible from its tables up to its last page in use.
    let word: &AtomicUsize = unsafe { object.field(-(heap::PREFIX as isize)) };
    let seen = word.load(Acquire);
    (seen & CLASS_MASK == heap::SEAL).then_some((word, seen))
}

#[inline(always)]
fn incremented(word: usize) -> Option<usize> {
    word.checked_add(ONE)
}

#[inline(always)]
fn decremented(word: usize) -> Option<usize> {
    word.checked_sub(ONE)
}

/// Like [`AtomicUsize::fetch_update`], wherever the word is.
#[inline(always)]
fn update(object: Object, change: impl Fn(usize) -> Option<usize> + Copy) -> Result<usize, usize> {
    HeapWord::of(Some(object))
        .and_then(|found| found.try_update(change))
        .unwrap_or_else(|| update_slowly(object, change))
}

#[inline(never)]
fn update_slowly(
    object: Object,
    change: impl Fn(usize) -> Option<usize> + Copy,
) -> Result<usize, usize> {
    zombie::stop_if_freed(object, "use of");
    let (isa, address) = (object.isa().load(Relaxed), object.address());
    let place = HeapAddress::of(address);
    let word = match place.and_then(|_| prefix(object)) {
        _ if isa & NON_POINTER != 0 => object.isa(),
        Some((word, _)) => word,
        None => {
            let guard = SIDE_WORDS.lock(address);
            let mut words = guard.data();
            let old = words.get(&address).copied().unwrap_or(0);
            match change(old).ok_or(old)? {
                0 => remove_and_trim(&mut words, address),
                new => words.insert(address, new),
            };
            return Ok(old);
        }
    };
    place
        .and_then(|place| bias::try_update(place, word, word.load(Acquire), change))
        .unwrap_or_else(|| {
            if let Some(place) = place {
                bias::revoke(place);
            }
            word.fetch_update(AcqRel, Acquire, change)
        })
}

#[inline(always)]
fn read(object: Object) -> usize {
    match HeapWord::of(Some(object)) {
        Some(found) => found.seen,
        None => update_slowly(object, |_| None).unwrap_or_else(|word| word),
    }
}

#[inline(always)]
pub fn retain(object: Object) {
    while update(object, incremented).is_err() {
        spill(object);
    }
}

/// Retains, unless the object has begun to deallocate.
#[inline(always)]
pub fn try_retain(object: Object) -> bool {
    loop {
        match update(object, |word| {
            incremented(word).filter(|_| word & DEALLOCATING == 0)
        }) {
            Ok(_) => return true,
            Err(word) if word & DEALLOCATING != 0 => return false,
            Err(_) => spill(object),
        }
    }
}

/// Releases, and says whether the caller must now deallocate. That happens once, unless the object
/// [outlives its `dealloc`](Object::outlives_dealloc): retains and releases during `dealloc` do no harm.
#[inline(always)]
pub fn release_was_last(object: Object) -> bool {
    loop {
        match update(object, |word| {
            decremented(word).or((word & SPILLED == 0).then_some(word | DEALLOCATING))
        }) {
            Ok(old) => return old < ONE && (old & DEALLOCATING == 0 || object.outlives_dealloc()),
            Err(_) => unspill(object),
        }
    }
}

#[cold]
fn spill(object: Object) {
    let guard = SPILLS.lock(object.address());
    if update(object, |word| {
        incremented(word)
            .is_none()
            .then(|| (word - HALF * ONE) | SPILLED)
    })
    .is_ok()
    {
        *guard.data().entry(object.address()).or_default() += HALF;
    }
}

#[cold]
fn unspill(object: Object) {
    let guard = SPILLS.lock(object.address());
    let mut spills = guard.data();
    let Some(spilled) = spills.get_mut(&object.address()) else {
        if read(object) & SPILLED != 0 {
            crate::fatal!("release of {object:p}, which is freed or corrupt");
        }
        return;
    };
    debug_assert!(*spilled >= HALF && read(object) & SPILLED != 0);
    let cleared = if *spilled == HALF { SPILLED } else { 0 };
    if update(object, |word| {
        (word < ONE).then(|| (word + HALF * ONE) & !cleared)
    })
    .is_ok()
    {
        *spilled -= HALF;
        if *spilled == 0 {
            spills.remove(&object.address());
        }
    }
}

pub fn retain_count(object: Object) -> usize {
    let guard = SPILLS.lock(object.address());
    let (word, spilled) = (read(object), guard.data().get(&object.address()).copied());
    usize::from(word & DEALLOCATING == 0 || object.outlives_dealloc())
        + word / ONE
        + spilled.unwrap_or(0)
}

#[inline]
pub fn is_deallocating(object: Object) -> bool {
    read(object) & DEALLOCATING != 0
}

/// Sets [`ASSOCIATED`] or [`WEAKLY_REFERENCED`]. Says whether the object is still alive.
#[inline(always)]
pub(super) fn mark(object: Object, flag: usize) -> bool {
    debug_assert!(flag == ASSOCIATED || flag == WEAKLY_REFERENCED);
    let word = read(object);
    if word & flag != 0 {
        return word & DEALLOCATING == 0;
    }
    update(object, |word| Some(word | flag)).is_ok_and(|old| old & DEALLOCATING == 0)
}

/// Which of [`ASSOCIATED`] and [`WEAKLY_REFERENCED`] are set.
#[inline(always)]
pub(super) fn marks(object: Object) -> usize {
    read(object) & (ASSOCIATED | WEAKLY_REFERENCED)
}

/// Drops what the side tables hold for an object whose life has ended.
#[inline(always)]
pub(super) fn forget(object: Object) {
    #[cold]
    fn forget_slowly(object: Object) {
        let old = update(object, |word| Some(word & (CLASS_MASK | NON_POINTER)));
        if old.is_ok_and(|word| word & SPILLED != 0) {
            SPILLS
                .lock(object.address())
                .data()
                .remove(&object.address());
        }
    }
    if HeapWord::of(Some(object)).is_none_or(|found| found.seen & SPILLED != 0) {
        forget_slowly(object);
    }
}

/// Gives a first word to an object that is constructed in memory of the program's choosing.
pub(super) fn adopt(object: Object, class: Class) {
    object.isa().store(class.address(), Relaxed);
    // The memory's last object may have left a word behind.
    let _ = update(object, |word| Some(word & CLASS_MASK));
}

/// Changes the class bits of the isa, and returns the old isa. Zeroed memory becomes an object.
pub(super) fn replace_class(object: Object, class: Class) -> usize {
    let isa = object.isa().load(Relaxed);
    if isa & NON_POINTER == 0 {
        return object.isa().swap(class.address(), AcqRel);
    }
    debug_assert_eq!(
        class.address() & !CLASS_MASK,
        0,
        "the class would spill into the count"
    );
    update(object, |isa| Some(isa & !CLASS_MASK | class.address())).unwrap_or_else(|isa| isa)
}

#[cfg(debug_assertions)]
pub(crate) fn check_tables() {
    for guard in SPILLS.each() {
        for (address, &spilled) in guard.data().iter() {
            assert!(
                spilled > 0 && spilled.is_multiple_of(HALF),
                "{address:#x} has spilled {spilled}"
            );
        }
    }
    for guard in SIDE_WORDS.each() {
        for (address, &word) in guard.data().iter() {
            assert!(
                word != 0 && word & (CLASS_MASK | NON_POINTER) == 0,
                "{address:#x} has the count word {word:#x}"
            );
        }
    }
}
