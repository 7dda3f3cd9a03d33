//! The two orders of a launch: how images are announced, and how they are initialized.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::{ImageId, Plan, is_system_path};

impl Plan {
    /// The order in which a launch initializes its images: inserted libraries, then the root.
    ///
    /// Each image runs its `+load` methods, its `-init` routine, then its constructors.
    pub fn initialization_order(&self) -> Vec<ImageId> {
        self.dependencies_first(self.inserted.iter().copied().chain([ImageId::ROOT]))
    }

    /// Each root and all that it links, once each, depth first in load-command order. An upward
    /// link waits until its root's walk has ended.
    pub fn dependencies_first(&self, roots: impl IntoIterator<Item = ImageId>) -> Vec<ImageId> {
        let mut order = Vec::new();
        let mut seen = vec![false; self.nodes.len()];
        let mut enter = |id: ImageId| {
            (!std::mem::replace(&mut seen[id.0], true)).then(|| (id, self[id].links()))
        };
        for root in roots {
            let mut waiting = VecDeque::from([root]);
            while let Some(root) = waiting.pop_front() {
                let mut walk = Vec::from_iter(enter(root));
                while let Some((id, links)) = walk.last_mut() {
                    match links.next() {
                        Some((library, link)) if link.upward => waiting.push_back(library),
                        Some((library, _)) => walk.extend(enter(library)),
                        None => {
                            order.push(*id);
                            walk.pop();
                        }
                    }
                }
            }
        }
        order
    }

    /// The images from `first` on, as batch notifications list them: clients before the libraries
    /// they link, and in load order where the depth is equal.
    ///
    /// The Objective-C runtime walks this backwards, so an earlier image's categories win.
    pub fn batch_order(&self, first: ImageId) -> Vec<ImageId> {
        let mut batch: Vec<_> = self.images_from(first).map(|(id, _)| id).collect();
        // The longest chain of files below each image. The system's own depth is unknown, so it adds none.
        let mut depths = vec![0; self.nodes.len()];
        for id in self.dependencies_first(batch.iter().copied()) {
            let below = self[id]
                .links()
                .filter(|(_, link)| !link.upward)
                .map(|(library, _)| depths[library.0])
                .max();
            let is_system = self[id].file().is_none() || is_system_path(&self[id].path);
            depths[id.0] = below.unwrap_or(0) + usize::from(!is_system);
        }
        batch.sort_unstable_by_key(|&id| (Reverse(depths[id.0]), id));
        batch
    }
}
