//! The immutable strings on the heap: one that holds its characters, and one that uses the program's.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::prelude::*;

/// Its characters follow it. ASCII ones end in a null, so that they are its C string too.
#[class(NSString, name = "__NSCFString")]
pub struct ImmutableString {
    /// Zero until it is asked for.
    hash: AtomicUsize,
    /// Twice the length, plus one if it is wide.
    form: usize,
}

impl ImmutableString {
    /// # Safety
    /// Unless it is wide, `fill` writes only ASCII.
    #[inline]
    pub unsafe fn filled(
        length: usize,
        is_wide: bool,
        fill: impl FnOnce(&mut [u8]),
    ) -> Retained<Self> {
        let ivars = ImmutableStringIvars {
            hash: AtomicUsize::new(0),
            form: length << 1 | usize::from(is_wide),
        };
        let size = length << u8::from(is_wide);
        let string = Self::with_extra_bytes(ivars, size + 1);
        // SAFETY: it has that room, zeroed, which nothing else has seen.
        fill(unsafe { std::slice::from_raw_parts_mut(string.extra_bytes(), size) });
        string
    }

    #[inline]
    pub fn holding(units: Units) -> Retained<Self> {
        let is_wide = matches!(units, Units::Wide(_));
        // SAFETY: they keep their form.
        unsafe {
            Self::filled(units.len(), is_wide, |room| {
                room.copy_from_slice(units.as_bytes())
            })
        }
    }

    #[inline]
    pub fn stored(&self) -> Units<'_> {
        let form = self.ivars().form;
        // SAFETY: `filled` put them there.
        unsafe { units_at(self.extra_bytes(), form >> 1, form & 1 != 0) }
    }
}

/// # Safety
/// So many ASCII bytes or aligned units are there, and stay as they are for `'a`.
#[inline]
pub unsafe fn units_at<'a>(start: *const u8, length: usize, is_wide: bool) -> Units<'a> {
    use std::slice::from_raw_parts;
    // SAFETY: the caller's promise.
    unsafe {
        match (length, is_wide) {
            (0, _) => Units::EMPTY,
            (_, true) => Units::Wide(from_raw_parts(start.cast(), length)),
            (_, false) => Units::Ascii(str::from_utf8_unchecked(from_raw_parts(start, length))),
        }
    }
}

#[methods]
impl ImmutableString {
    fn length(&self) -> usize {
        self.ivars().form >> 1
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        (self.stored().get(index)).unwrap_or_else(|| self.refuse_bounds("characterAtIndex:"))
    }

    fn hash(&self) -> usize {
        let cached = &self.ivars().hash;
        let mut hash = cached.load(Relaxed);
        if hash == 0 {
            hash = self.stored().hash();
            cached.store(hash, Relaxed);
        }
        hash
    }
}

/// Characters of the program's, and how to give them back.
pub struct Loan {
    pub start: *const u8,
    pub length: usize,
    pub is_wide: bool,
    pub give_back: Option<Box<dyn FnOnce()>>,
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(give_back) = self.give_back.take() {
            give_back();
        }
    }
}

/// The result of an `init…NoCopy:`.
#[class(NSString, name = "__NSCFNoCopyString")]
pub struct NoCopyString {
    loan: Option<Loan>,
}

impl NoCopyString {
    /// # Safety
    /// As for [`units_at`], until they are given back.
    pub unsafe fn using(loan: Loan) -> Retained<Self> {
        Self::with(NoCopyStringIvars { loan: Some(loan) })
    }

    pub fn stored(&self) -> Units<'_> {
        // SAFETY: the promise of the caller of `using`.
        let units = |loan: &Loan| unsafe { units_at(loan.start, loan.length, loan.is_wide) };
        self.ivars().loan.as_ref().map_or(Units::EMPTY, units)
    }
}

#[methods]
impl NoCopyString {
    fn length(&self) -> usize {
        self.stored().len()
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        (self.stored().get(index)).unwrap_or_else(|| self.refuse_bounds("characterAtIndex:"))
    }
}
