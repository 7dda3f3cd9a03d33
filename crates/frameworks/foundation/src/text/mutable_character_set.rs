//! NSMutableCharacterSet. Its lock is held only to share or change the points.

use std::sync::Arc;

use objrun_formats::code_points::CodePointSet;
use parking_lot::Mutex;

use super::character_set::{point_range, points_in};
use crate::prelude::*;

#[class(NSCharacterSet)]
pub struct NSMutableCharacterSet;

#[class(NSMutableCharacterSet, name = "__NSCFMutableCharacterSet")]
pub(super) struct ChangingCharacterSet {
    points: Mutex<Arc<CodePointSet>>,
}

impl ChangingCharacterSet {
    pub(super) fn holding(points: CodePointSet) -> Retained<Self> {
        Self::with(ChangingCharacterSetIvars {
            points: Arc::new(points).into(),
        })
    }

    pub(super) fn share(&self) -> Arc<CodePointSet> {
        self.ivars().points.lock().clone()
    }

    fn edit(&self, body: impl FnOnce(&mut CodePointSet)) {
        body(Arc::make_mut(&mut self.ivars().points.lock()));
    }
}

#[methods]
impl ChangingCharacterSet {
    fn characterIsMember(&self, unit: u16) -> bool {
        self.ivars().points.lock().contains(unit.into())
    }

    fn longCharacterIsMember(&self, point: u32) -> bool {
        self.ivars().points.lock().contains(point)
    }

    fn addCharactersInRange(&self, range: NSRange) {
        let range = point_range(range);
        self.edit(|points| points.set(range, true));
    }

    fn removeCharactersInRange(&self, range: NSRange) {
        let range = point_range(range);
        self.edit(|points| points.set(range, false));
    }
}

impl NSMutableCharacterSet {
    fn add(&self, points: &CodePointSet) {
        match self.exactly::<ChangingCharacterSet>() {
            Some(own) => own.edit(|own| *own = own.union(points)),
            None => ranges(points).for_each(|range| self.addCharactersInRange(range)),
        }
    }

    fn remove(&self, points: &CodePointSet) {
        match self.exactly::<ChangingCharacterSet>() {
            Some(own) => own.edit(|own| *own = own.difference(points)),
            None => ranges(points).for_each(|range| self.removeCharactersInRange(range)),
        }
    }
}

fn ranges(points: &CodePointSet) -> impl Iterator<Item = NSRange> {
    points
        .runs()
        .map(|run| (run.start as usize..run.end as usize).into())
}

#[methods]
impl NSMutableCharacterSet {
    pub fn addCharactersInRange(&self, range: NSRange);
    pub fn removeCharactersInRange(&self, range: NSRange);

    pub fn addCharactersInString(&self, string: &NSString) {
        self.add(&points_in(string));
    }

    pub fn removeCharactersInString(&self, string: &NSString) {
        self.remove(&points_in(string));
    }

    pub fn formUnionWithCharacterSet(&self, other: &NSCharacterSet) {
        self.add(&other.code_points());
    }

    pub fn formIntersectionWithCharacterSet(&self, other: &NSCharacterSet) {
        self.remove(&other.code_points().inverse());
    }

    pub fn invert(&self) {
        let old = self.code_points();
        self.add(&old.inverse());
        self.remove(&old);
    }
}
