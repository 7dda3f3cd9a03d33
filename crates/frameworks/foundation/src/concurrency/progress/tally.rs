//! The arithmetic of a progress and its children.

/// Parts of units are kept in fixed point, so that taking a child's old share back leaves no error.
const ONE_UNIT: f64 = (1u64 << 60) as f64;

/// What a child adds to its parent.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Share {
    pub is_finished: bool,
    /// All that it stands for, once it has finished.
    units: i64,
    /// Until then, a part of that.
    partial: i128,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub struct Tally {
    pub total: i64,
    pub completed: i64,
    /// The sum for its unfinished children.
    partial: i128,
}

impl Tally {
    pub fn is_indeterminate(self) -> bool {
        self.total < 0 || self.completed < 0 || self.total == 0 && self.completed == 0
    }

    pub fn is_finished(self) -> bool {
        !self.is_indeterminate() && self.completed >= self.total
    }

    pub fn fraction(self) -> f64 {
        match self.total {
            _ if self.is_indeterminate() => 0.0,
            0 => 1.0,
            total => (self.completed as f64 + self.partial as f64 / ONE_UNIT) / total as f64,
        }
    }

    /// Its share in a parent, where it stands for so many units.
    pub fn share(self, units: i64) -> Share {
        let is_finished = self.is_finished();
        let partial = (self.fraction() * units as f64 * ONE_UNIT) as i128;
        let (units, partial) = if is_finished {
            (units, 0)
        } else {
            (0, partial)
        };
        Share {
            is_finished,
            units,
            partial,
        }
    }

    pub fn replacing(self, old: Share, new: Share) -> Self {
        Self {
            total: self.total,
            completed: self
                .completed
                .saturating_sub(old.units)
                .saturating_add(new.units),
            partial: self
                .partial
                .wrapping_sub(old.partial)
                .wrapping_add(new.partial),
        }
    }
}
