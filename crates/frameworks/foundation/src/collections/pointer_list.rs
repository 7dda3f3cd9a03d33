//! A list of pointers in [custody](super::custody).

use std::collections::VecDeque;

use super::checks::Method;
use super::contents::Contents;
use super::custody::{Held, Keeper, Loan};
use super::mutable_array::splice_deque;
use crate::prelude::*;

pub struct PointerList {
    pub items: Contents<VecDeque<Held>>,
    pub keeper: Keeper,
}

impl PointerList {
    pub fn new(keeper: Keeper) -> Self {
        Self {
            items: Contents::default(),
            keeper,
        }
    }

    pub fn duplicate(&self) -> Self {
        let items = self
            .iter()
            .map(|loan| loan.map_or(Held::NOTHING, |loan| self.keeper.keep(loan.item)));
        Self {
            items: Contents::new(items.collect()),
            keeper: self.keeper.clone(),
        }
    }

    pub fn count(&self) -> usize {
        self.items.read(VecDeque::len)
    }

    /// The item, or null if it has gone.
    pub fn get(&self, index: usize) -> Option<CollectionItem> {
        let loan = self.items.read(|items| items.get(index).map(Held::load))?;
        Some(loan.map(Loan::give).unwrap_or_default())
    }

    /// `None` stands for an item that has gone.
    pub fn iter(&self) -> impl Iterator<Item = Option<Loan>> {
        (0..).map_while(|index| self.items.read(|items| items.get(index).map(Held::load)))
    }

    pub fn splice(&self, range: NSRange, added: &[CollectionItem], method: Method) {
        method.check_range(range, self.count());
        let added = added.iter().map(|&item| self.keeper.keep(item)).collect();
        // A callback may have changed the list.
        let indexes = method.check_range(range, self.count());
        drop(
            self.items
                .write(|items| splice_deque(items, indexes, added)),
        );
    }

    pub fn has_same_items(&self, count: usize, item_at: impl Fn(usize) -> CollectionItem) -> bool {
        let is_same = |index| {
            self.get(index)
                .is_some_and(|ours| self.keeper.matches(ours, item_at(index)))
        };
        self.count() == count && (0..count).all(is_same)
    }

    /// It gives weak items one at a time, since the pool that keeps them may not last for more.
    pub fn enumerate(
        &self,
        owner: &AnyObject,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        state.watch(owner, self.items.mutations(), self.count());
        let count = buffer
            .len()
            .min(if self.keeper.is_weak() { 1 } else { usize::MAX });
        state.fill(&mut buffer[..count], |index| self.get(index))
    }
}
