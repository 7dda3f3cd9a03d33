//! What a source, an observer or a timer knows of the run loops that it is in.
//!
//! A loop and its items hold each other, until the item leaves or the loop's thread ends.

use smallvec::SmallVec;

use super::schedule::{Key, Kind, ModeId, ModeIds};
use crate::prelude::*;

/// It lies under its item's lock, and whoever calls these holds the item and the loop.
pub struct Membership {
    kind: Kind,
    key: Key,
    loops: SmallVec<[Retained<NSRunLoop>; 1]>,
    is_valid: bool,
}

impl Membership {
    pub fn new(kind: Kind, order: i64) -> Self {
        Self {
            kind,
            key: Key::new(order),
            loops: SmallVec::new(),
            is_valid: true,
        }
    }

    pub fn is_valid(&self) -> bool {
        self.is_valid
    }

    pub fn order(&self) -> i64 {
        self.key.order
    }

    pub fn loops(&self) -> &[Retained<NSRunLoop>] {
        &self.loops
    }

    /// Gives the modes that it has joined. Only a source can be in several loops.
    pub fn join(&mut self, item: &AnyObject, run_loop: &NSRunLoop, mode: ModeId) -> ModeIds {
        let is_member = self.loops.iter().any(|each| each.is(run_loop));
        let is_taken = self.kind != Kind::Source && !is_member && !self.loops.is_empty();
        if !self.is_valid || is_taken {
            return ModeIds::new();
        }
        let joined = run_loop.schedule().add(mode, self.kind, self.key, item);
        if !is_member && !joined.is_empty() {
            self.loops.push(run_loop.retained());
        }
        joined
    }

    /// Leaves one mode, or all of them, and gives those that it has left.
    pub fn leave(&mut self, run_loop: &NSRunLoop, mode: Option<ModeId>) -> ModeIds {
        let (kind, key, mut schedule) = (self.kind, self.key, run_loop.schedule());
        let modes = mode.map_or_else(|| schedule.modes_with(kind, key), |mode| [mode][..].into());
        let left = modes
            .into_iter()
            .flat_map(|mode| schedule.remove(mode, kind, key));
        let left = left.collect();
        if schedule.modes_with(kind, key).is_empty() {
            self.loops.retain(|each| !each.is(run_loop));
        }
        left
    }

    pub fn is_in(&self, run_loop: &NSRunLoop, mode: ModeId) -> bool {
        run_loop
            .schedule()
            .list(mode, self.kind)
            .contains_key(&self.key)
    }

    /// Leaves every loop for good, and gives the modes that it has left in each.
    pub fn invalidate(&mut self) -> SmallVec<[(Retained<NSRunLoop>, ModeIds); 1]> {
        self.is_valid = false;
        let loops = std::mem::take(&mut self.loops).into_iter();
        loops
            .map(|each| (each.clone(), self.leave(&each, None)))
            .collect()
    }

    pub fn set_order(&mut self, order: i64) {
        let new = self.key.with_order(order);
        for run_loop in &self.loops {
            run_loop.schedule().change_key(self.kind, self.key, new);
        }
        self.key = new;
    }
}

/// What a source, an observer and a timer can all do.
pub trait RunLoopItem: ClassType {
    #[doc(hidden)]
    fn with_membership<R>(&self, body: impl FnOnce(&mut Membership) -> R) -> R;

    #[doc(hidden)]
    fn was_added(&self, _: &NSRunLoop, _: &[ModeId]) {}

    #[doc(hidden)]
    fn was_removed(&self, _: &NSRunLoop, _: &[ModeId]) {}

    fn is_valid(&self) -> bool {
        self.with_membership(|membership| membership.is_valid())
    }

    /// The loop keeps it. The mode may be `NSRunLoopCommonModes`.
    fn add_to(&self, run_loop: &NSRunLoop, mode: &NSString) {
        let mode = run_loop.make_mode(mode);
        let joined = self.with_membership(|it| it.join(self.as_any(), run_loop, mode));
        self.was_added(run_loop, &joined);
    }

    fn remove_from(&self, run_loop: &NSRunLoop, mode: &NSString) {
        if let Some(mode) = run_loop.find_mode(mode) {
            let this = self.retained();
            let left = this.with_membership(|it| it.leave(run_loop, Some(mode)));
            this.was_removed(run_loop, &left);
        }
    }

    /// Leaves all of a loop's modes.
    fn leave(&self, run_loop: &NSRunLoop) {
        let this = self.retained();
        let left = this.with_membership(|it| it.leave(run_loop, None));
        this.was_removed(run_loop, &left);
    }

    fn is_in(&self, run_loop: &NSRunLoop, mode: &NSString) -> bool {
        let mode = run_loop.find_mode(mode);
        mode.is_some_and(|mode| self.with_membership(|it| it.is_in(run_loop, mode)))
    }

    /// Takes it out of every loop for good, and lets go of what it would call.
    fn invalidate_item(&self) {
        let this = self.retained();
        for (run_loop, left) in this.with_membership(Membership::invalidate) {
            this.was_removed(&run_loop, &left);
        }
        this.forget_callout();
    }

    #[doc(hidden)]
    fn forget_callout(&self);
}
