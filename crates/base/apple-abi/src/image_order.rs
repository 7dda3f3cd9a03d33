//! The two orders in which dyld takes images, over any graph of libraries.
//!
//! An image is initialized after all that it links. It is announced before them: the runtime reads
//! a batch backwards, so that a client's categories come last and win. Mach-O and native programs
//! follow the same two rules.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

pub enum Link<Image> {
    Ordinary(Image),
    /// To a library that in turn needs this one.
    Upward(Image),
}

/// Each root and all that it needs, once each, depth first in link order. An upward link waits until
/// its root's walk has ended. An image for which `links` gives `None` is left out, and not entered.
pub fn dependencies_first<Image: Copy + Ord, Links: Iterator<Item = Link<Image>>>(
    roots: impl IntoIterator<Item = Image>,
    links: impl Fn(Image) -> Option<Links>,
) -> Vec<Image> {
    let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
    let mut enter = |image| Some((image, seen.insert(image).then(|| links(image))??));
    for root in roots {
        let mut waiting = VecDeque::from([root]);
        while let Some(root) = waiting.pop_front() {
            let mut walk = Vec::from_iter(enter(root));
            while let Some((image, links)) = walk.last_mut() {
                match links.next() {
                    Some(Link::Upward(library)) => waiting.push_back(library),
                    Some(Link::Ordinary(library)) => walk.extend(enter(library)),
                    None => {
                        order.push(*image);
                        walk.pop();
                    }
                }
            }
        }
    }
    order
}

/// An image's depth, from those of the libraries that it links: the longest chain from it down.
pub fn depth_above(libraries: impl Iterator<Item = usize>) -> usize {
    libraries.max().unwrap_or(0) + 1
}

/// Puts a batch in the order of its announcement: deepest first, and otherwise in load order, which
/// is the order of `Image`.
pub fn sort_batch<Image: Copy + Ord>(batch: &mut [Image], depth: impl Fn(Image) -> usize) {
    batch.sort_by_cached_key(|&image| (Reverse(depth(image)), image));
}
