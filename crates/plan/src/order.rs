//! The two orders of a launch: how images are announced, and how they are initialized.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use crate::{ImageId, Plan, is_system_path};

impl Plan {
    /// The order in which a launch initializes its images: inserted libraries, then the root.
    ///
    /// Each image runs its `+load` methods, its `-init` routine, then its constructors.
    pub fn initialization_order(&self) -> Vec<ImageId> {
        let roots = self.inserted.iter().copied().chain([ImageId::ROOT]);
        self.dependencies_first(roots, |_| true)
    }

    /// Each root and all that it needs initialized, once each, depth first in load-command order.
    /// An upward link waits until its root's walk has ended. The walk enters only `wanted` images.
    pub fn dependencies_first(
        &self,
        roots: impl IntoIterator<Item = ImageId>,
        wanted: impl Fn(ImageId) -> bool,
    ) -> Vec<ImageId> {
        let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
        let mut enter = |id| (seen.insert(id) && wanted(id)).then(|| (id, self[id].links()));
        for root in roots {
            let mut waiting = VecDeque::from([root]);
            while let Some(root) = waiting.pop_front() {
                let mut walk = Vec::from_iter(enter(root));
                while let Some((id, links)) = walk.last_mut() {
                    match links.next() {
                        Some((library, link)) if link.delayed && self.can_wait(library) => {}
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

    /// Others call an interposing library without knowing it, and so without opening it first.
    fn can_wait(&self, library: ImageId) -> bool {
        (self[library].image()).is_none_or(|image| image.interposing_section().is_none())
    }

    /// Ends the delay of `roots` and of what they need, and returns those images in load order.
    /// Every image is delayed until its launch or a `dlopen` does this.
    pub fn activate(&mut self, roots: impl IntoIterator<Item = ImageId>) -> Vec<ImageId> {
        let mut batch = self.dependencies_first(roots, |id| self[id].delayed);
        for &id in &batch {
            let below = (self[id].links())
                .filter(|(_, link)| !link.upward && !link.delayed)
                .map(|(library, _)| self[library].depth)
                .max();
            let node = self.node_mut(id);
            let is_system = node.file().is_none() || is_system_path(&node.path);
            (node.depth, node.delayed) = (below.unwrap_or(0) + usize::from(!is_system), false);
        }
        batch.sort_unstable();
        batch
    }

    /// The images that are not delayed, in load order.
    pub fn active(&self) -> Vec<ImageId> {
        let active = self.images().filter(|(_, node)| !node.delayed);
        active.map(|(id, _)| id).collect()
    }

    /// The images as batch notifications list them: clients before the libraries they link, and in
    /// load order where the depth is equal.
    ///
    /// The Objective-C runtime walks this backwards, so an earlier image's categories win.
    pub fn batch_order(&self, batch: &[ImageId]) -> Vec<ImageId> {
        let mut batch = batch.to_vec();
        batch.sort_by_cached_key(|&id| (Reverse(self[id].depth), id));
        batch
    }
}
