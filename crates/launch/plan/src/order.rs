//! The two orders of a launch: how images are announced, and how they are initialized.

use objrun_apple_abi::image_order::{self, Link};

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
        image_order::dependencies_first(roots, |id| {
            let links = wanted(id).then(|| self[id].links())?;
            Some(links.filter_map(|(library, link)| match link {
                _ if link.delayed && self.can_wait(library) => None,
                _ if link.upward => Some(Link::Upward(library)),
                _ => Some(Link::Ordinary(library)),
            }))
        })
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
                .map(|(library, _)| self[library].depth);
            let depth = image_order::depth_above(below);
            let node = self.node_mut(id);
            let is_system = node.file().is_none() || is_system_path(&node.path);
            (node.depth, node.delayed) = (depth - usize::from(is_system), false);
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
        image_order::sort_batch(&mut batch, |id| self[id].depth);
        batch
    }
}
