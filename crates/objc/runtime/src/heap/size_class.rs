//! Size classes: steps of 16 bytes up to 512, then four steps for each doubling up to 8 KiB.

/// The size of the count word that precedes an object with a raw isa.
pub const PREFIX: usize = size_of::<usize>();

/// What a count word holds where an isa has its class. An isa that the program stored in the middle
/// of a block has the program's own data before it, and is told apart by this.
pub(crate) const SEAL: usize = 0x2b9d_61c7_a4e8;

/// Each layout has pages of its own.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Layout {
    /// For objects that keep their count in the isa.
    Packed,
    /// Each slot is a count word, which starts as [`SEAL`], and then the block.
    Prefixed,
}

impl Layout {
    #[inline(always)]
    pub(super) fn prefix(self) -> usize {
        self as usize * PREFIX
    }
}

const STEP: usize = 16;
const LINEAR_LIMIT: usize = 512;
const LINEAR_CLASSES: usize = LINEAR_LIMIT / STEP;
const LARGEST: usize = 8192;
const CLASSES: usize = LINEAR_CLASSES + 4 * (LARGEST / LINEAR_LIMIT).ilog2() as usize;

/// A size class and a layout.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Bin(pub u8);

impl Bin {
    pub const COUNT: usize = 2 * CLASSES;

    #[inline(always)]
    pub fn holding(size: usize, layout: Layout) -> Option<Self> {
        let last_byte = size.saturating_add(layout.prefix()).saturating_sub(1);
        let class = match last_byte {
            ..LINEAR_LIMIT => last_byte / STEP,
            LINEAR_LIMIT..LARGEST => {
                let doublings = (last_byte / LINEAR_LIMIT).ilog2() as usize;
                LINEAR_CLASSES + 4 * doublings + (last_byte >> doublings) / (LINEAR_LIMIT / 4) - 4
            }
            _ => return None,
        };
        Some(Self((2 * class + layout as usize) as u8))
    }

    /// The size of a slot in steps, if it is at most eight.
    #[inline(always)]
    pub fn small_units(self) -> Option<usize> {
        (self.0 < 2 * 8).then(|| usize::from(self.0 / 2) + 1)
    }

    #[inline(always)]
    pub fn layout(self) -> Layout {
        if self.0.is_multiple_of(2) {
            Layout::Packed
        } else {
            Layout::Prefixed
        }
    }

    pub fn slot_size(self) -> usize {
        let class = usize::from(self.0 / 2);
        match class.checked_sub(LINEAR_CLASSES) {
            None => (class + 1) * STEP,
            Some(step) => ((5 + step % 4) * (LINEAR_LIMIT / 4)) << (step / 4),
        }
    }

    pub fn usable_size(self) -> usize {
        self.slot_size() - self.layout().prefix()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_gets_the_smallest_class_that_holds_it() {
        for layout in [Layout::Packed, Layout::Prefixed] {
            for size in 1..=LARGEST - layout.prefix() {
                let bin = Bin::holding(size, layout).unwrap();
                assert!(usize::from(bin.0) < Bin::COUNT && bin.layout() == layout);
                assert!(bin.usable_size() >= size && bin.slot_size().is_multiple_of(STEP));
                assert!(bin.0 < 2 || Bin(bin.0 - 2).usable_size() < size);
            }
            assert_eq!(Bin::holding(LARGEST + 1, layout), None);
            assert_eq!(Bin::holding(usize::MAX, layout), None);
        }
    }
}
