//! Finds images by name, by file or by what they export, without looking at each in turn.

use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rpds::RedBlackTreeSetSync;

use crate::{FileId, ImageId};

/// What an image is listed under.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Key<'a> {
    InstallName(&'a OsStr),
    Path(&'a OsStr),
    File(FileId),
    /// Flat look-ups see it.
    Global,
    /// It takes part in coalescing, and has to be asked for each name.
    Coalescing,
    /// It takes part in coalescing, and exports this name.
    Defining {
        name: &'a [u8],
        weak: bool,
    },
}

/// Holds only the keys' hashes, so a caller checks the images that it is given.
#[derive(Clone, Default)]
pub(crate) struct Index(RedBlackTreeSetSync<(u64, ImageId)>);

fn hash(key: Key) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(key)
}

impl Index {
    pub fn insert(&mut self, key: Key, id: ImageId) {
        self.0.insert_mut((hash(key), id));
    }

    /// Whether the image was listed.
    pub fn remove(&mut self, key: Key, id: ImageId) -> bool {
        self.0.remove_mut(&(hash(key), id))
    }

    /// In load order.
    pub fn get<'a>(&'a self, key: Key) -> impl Iterator<Item = ImageId> + use<'a> {
        let hash = hash(key);
        let listed = (hash, ImageId::ROOT)..=(hash, ImageId(usize::MAX));
        self.0.range(listed).map(|&(_, id)| id)
    }
}
