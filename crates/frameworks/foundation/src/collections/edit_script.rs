//! The fewest removals and insertions that turn one list into another, by the greedy search of Myers's
//! "An O(ND) Difference Algorithm and Its Variations".
//!
//! The search keeps no history. It notes only where its path was after half of the edits, and the two
//! halves are then searched in turn, so memory is linear.

use std::ops::Range;

/// Both ascend.
#[derive(Default)]
pub struct EditScript {
    /// Indexes in the old list.
    pub removals: Vec<usize>,
    /// Indexes in the new list.
    pub insertions: Vec<usize>,
}

/// It takes an index in the old list and one in the new.
type AreEqual<'a> = &'a dyn Fn(usize, usize) -> bool;

impl EditScript {
    pub fn between(old: usize, new: usize, are_equal: AreEqual) -> Self {
        let mut script = Self::default();
        script.add(0..old, 0..new, None, are_equal);
        script
    }

    fn add(
        &mut self,
        mut old: Range<usize>,
        mut new: Range<usize>,
        edits: Option<usize>,
        are_equal: AreEqual,
    ) {
        while !old.is_empty() && !new.is_empty() && are_equal(old.start, new.start) {
            (old.start, new.start) = (old.start + 1, new.start + 1);
        }
        let is_plain = old.is_empty() || new.is_empty();
        let edits = match edits {
            _ if is_plain => old.len() + new.len(),
            Some(edits) => edits,
            None => search(&old, &new, 0, are_equal).0,
        };
        if edits >= old.len() + new.len() {
            self.removals.extend(old);
            self.insertions.extend(new);
        } else if edits <= 1 {
            // The lengths differ by one, unless the comparison contradicts itself.
            self.removals
                .extend(old.clone().take(old.len().saturating_sub(new.len())));
            self.insertions
                .extend(new.clone().take(new.len().saturating_sub(old.len())));
        } else {
            let half = edits / 2;
            let (_, (x, y)) = search(&old, &new, half, are_equal);
            let (x, y) = (old.end.min(old.start + x), new.end.min(new.start + y));
            self.add(old.start..x, new.start..y, Some(half), are_equal);
            self.add(x..old.end, y..new.end, Some(edits - half), are_equal);
        }
    }
}

/// The number of edits, and how much of each list lies behind the path after `noted` of them.
fn search(
    old: &Range<usize>,
    new: &Range<usize>,
    noted: usize,
    are_equal: AreEqual,
) -> (usize, (usize, usize)) {
    // For each number of removals among the edits so far: how far into the old list a path gets.
    let mut paths = vec![(0, (0, 0))];
    for edits in 0_usize.. {
        for removals in (0..=edits).rev() {
            let by_removal = removals
                .checked_sub(1)
                .map(|fewer| (paths[fewer].0 + 1, paths[fewer].1));
            let by_insertion = (removals < edits || edits == 0).then(|| paths[removals]);
            let (mut x, note) = match (by_removal, by_insertion) {
                (Some(removal), Some(insertion)) if removal.0 > insertion.0 => removal,
                _ => by_insertion
                    .or(by_removal)
                    .expect("there is one or the other"),
            };
            let mut y = x + edits - 2 * removals;
            while x < old.len() && y < new.len() && are_equal(old.start + x, new.start + y) {
                (x, y) = (x + 1, y + 1);
            }
            let note = if edits == noted { (x, y) } else { note };
            if x >= old.len() && y >= new.len() {
                return (edits, note);
            }
            paths[removals] = (x, note);
        }
        paths.push((0, (0, 0)));
    }
    unreachable!("removing and inserting everything is a path")
}
