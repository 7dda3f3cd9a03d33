//! Immutable bytes, in regions that values share without copying.

use std::ops::Range;
use std::sync::Arc;

/// What keeps some bytes alive, and frees them when it is dropped.
type Owner = Arc<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Clone)]
struct Region {
    owner: Owner,
    /// Its part of the owner's bytes, which is not empty.
    range: Range<usize>,
    /// Where it starts in the whole.
    offset: usize,
}

impl Region {
    fn bytes(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }

    fn end(&self) -> usize {
        self.offset + self.range.len()
    }
}

#[derive(Clone, Default)]
pub struct Data(Vec<Region>);

impl Data {
    pub const EMPTY: Self = Self(Vec::new());

    /// Takes over a `Vec<u8>`, or anything else that holds bytes. They are not copied.
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let (mut data, length) = (Self::EMPTY, owner.as_ref().len());
        data.push(Arc::new(owner), 0..length);
        data
    }

    fn push(&mut self, owner: Owner, range: Range<usize>) {
        if !range.is_empty() {
            let offset = self.len();
            self.0.push(Region {
                owner,
                range,
                offset,
            });
        }
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, Region::end)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn append(&mut self, other: &Self) {
        for region in &other.0 {
            self.push(region.owner.clone(), region.range.clone());
        }
    }

    /// The regions from the one that holds `offset` on, each with where it starts.
    pub fn regions_from(&self, offset: usize) -> impl Iterator<Item = (usize, &[u8])> {
        self.tail(offset)
            .iter()
            .map(|region| (region.offset, region.bytes()))
    }

    fn tail(&self, offset: usize) -> &[Region] {
        &self.0[self.0.partition_point(|region| region.end() <= offset)..]
    }

    /// As much of a range as there is.
    pub fn slice(&self, offset: usize, length: usize) -> Self {
        let (mut part, end) = (Self::EMPTY, offset.saturating_add(length));
        for region in self
            .tail(offset)
            .iter()
            .take_while(|region| region.offset < end)
        {
            let inside = |at: usize| {
                region.range.start + at.clamp(region.offset, region.end()) - region.offset
            };
            part.push(region.owner.clone(), inside(offset)..inside(end));
        }
        part
    }

    /// The bytes, if they lie together.
    pub fn as_contiguous(&self) -> Option<&[u8]> {
        match &self.0[..] {
            [] => Some(&[]),
            [only] => Some(only.bytes()),
            _ => None,
        }
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.0
            .iter()
            .map(Region::bytes)
            .collect::<Vec<_>>()
            .concat()
    }
}
