//! Which images a look-up asks when its symbol names no library, and in what order.
//!
//! The order is inserted libraries, then the rest as they were loaded. An image opened with
//! `RTLD_LOCAL` is left out, but for those that were loaded with it.
//!
//! A flat look-up stops at its first find. Coalescing has to go on in case a strong definition
//! follows, so a process of many C++ libraries would ask each about every other's inline functions.
//! Past the first few dozen, small libraries therefore have their exports entered in the index.

use objrun_image::{Image, macho};

use crate::index::Key;
use crate::{ImageId, Plan};

/// Asking this many images is cheaper than listing their exports.
const ALWAYS_ASKED: usize = 32;
/// Listing a longer export trie would cost more than loading its image does.
const LONGEST_LISTED_TRIE: usize = 8 << 10;

fn coalesces(image: &Image) -> bool {
    image.has_flag(macho::MH_WEAK_DEFINES | macho::MH_BINDS_TO_WEAK)
}

impl Plan {
    /// Lets every look-up see the image, for as long as it is loaded.
    pub fn make_global(&mut self, id: ImageId) {
        if !self[id].hidden {
            return;
        }
        self.node_mut(id).hidden = false;
        self.index.insert(Key::Global, id);
        let Some(image) = self.nodes[&id].image().filter(|image| coalesces(image)) else {
            return;
        };
        let has_many = self.index.get(Key::Coalescing).nth(ALWAYS_ASKED).is_some();
        match has_many.then(|| image.list_exports(LONGEST_LISTED_TRIE)) {
            Some(Some(exports)) => {
                for &(ref name, weak) in &exports {
                    self.index.insert(Key::Defining { name, weak }, id);
                }
            }
            _ => self.index.insert(Key::Coalescing, id),
        }
    }

    /// Undoes [`Plan::make_global`], for an image that is being removed.
    pub(crate) fn withdraw(&mut self, id: ImageId) {
        if self.index.remove(Key::Global, id)
            && !self.index.remove(Key::Coalescing, id)
            && let Some(image) = self.nodes[&id].image().filter(|image| coalesces(image))
        {
            for &(ref name, weak) in image.list_exports(LONGEST_LISTED_TRIE).iter().flatten() {
                self.index.remove(Key::Defining { name, weak }, id);
            }
        }
    }

    /// The one hidden image that `caller` may see: the one whose `dlopen` loaded it.
    fn hidden_companion(&self, caller: ImageId) -> Option<ImageId> {
        let first = self[caller].batch;
        self.nodes.get(&first)?.hidden.then_some(first)
    }

    /// The images that a flat look-up by `caller` asks.
    pub(crate) fn flat_order(&self, caller: ImageId) -> impl Iterator<Item = ImageId> {
        let mut global = self.index.get(Key::Global).peekable();
        let mut companion = self.hidden_companion(caller);
        let merged = std::iter::from_fn(move || {
            companion
                .take_if(|own| global.peek().is_none_or(|next| *own < *next))
                .or_else(|| global.next())
        });
        let others = merged.filter(|id| !self.inserted.contains(id));
        self.inserted.iter().copied().chain(others)
    }

    /// The images whose definition of `name` could win for `client`.
    pub(crate) fn coalescing_order(&self, client: ImageId, name: &[u8]) -> Vec<ImageId> {
        let first_defining = |weak| self.index.get(Key::Defining { name, weak }).next();
        let companion = self.hidden_companion(client);
        let mut images: Vec<_> = (self.index.get(Key::Coalescing))
            .chain([false, true].into_iter().filter_map(first_defining))
            .chain(companion.filter(|&id| self[id].image().is_some_and(coalesces)))
            .chain([client])
            .collect();
        images.sort_unstable_by_key(|&id| (!self.inserted.contains(&id), id));
        images.dedup();
        images
    }
}
