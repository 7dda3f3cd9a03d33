//! Comparing text with some of its distinctions removed.

use crate::prelude::*;

pub struct Folding;

impl Folding {
    pub fn new(_options: NSStringCompareOptions) -> Self {
        Self
    }

    pub fn order(&self, left: Units, right: Units) -> std::cmp::Ordering {
        left.order(right)
    }
}
