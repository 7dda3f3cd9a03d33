//! How a collection of pointers compares them and keeps them: by NSPointerFunctions, by the callbacks
//! of a map or hash table, or by CoreFoundation's.

use std::sync::Arc;

use objrun_interface::expansion::RawId;
use objrun_interface::ffi;

use crate::prelude::*;

pub trait Custody {
    fn hash(&self, item: CollectionItem) -> usize;
    /// It is asked only of different pointers.
    fn are_equal(&self, held: CollectionItem, wanted: CollectionItem) -> bool;
    fn acquire(&self, item: CollectionItem) -> Claim;
    /// Ends a [`Claim::ToRelinquish`].
    fn relinquish(&self, item: CollectionItem);
    fn describe(&self, item: CollectionItem) -> Option<Retained<NSString>>;

    fn is_weak(&self) -> bool {
        false
    }

    fn functions(&self) -> Option<&NSPointerFunctions> {
        None
    }

    /// The custody for a copy of the collection, if it must differ.
    fn for_copy(&self, _copy: &AnyObject) -> Option<Keeper> {
        None
    }
}

pub enum Claim {
    Complete(Held),
    ToRelinquish(CollectionItem),
}

#[derive(Clone)]
pub struct Keeper(Arc<dyn Custody>);

impl std::ops::Deref for Keeper {
    type Target = dyn Custody;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Keeper {
    pub fn new(custody: impl Custody + 'static) -> Self {
        Self(Arc::new(custody))
    }

    pub fn keep(&self, item: CollectionItem) -> Held {
        match self.acquire(item) {
            Claim::Complete(held) => held,
            Claim::ToRelinquish(item) => Held::Acquired(Box::new(Acquired(item, self.clone()))),
        }
    }

    pub fn matches(&self, held: CollectionItem, wanted: CollectionItem) -> bool {
        held == wanted || self.are_equal(held, wanted)
    }

    pub fn text_of(&self, item: CollectionItem) -> String {
        (self.describe(item)).map_or_else(|| format!("{:#x}", item.0), |text| text.text().into())
    }

    pub fn copied_for(&self, copy: &AnyObject) -> Self {
        self.for_copy(copy).unwrap_or_else(|| self.clone())
    }
}

/// An item in a collection. Dropping it lets the item go.
pub enum Held {
    Bare(CollectionItem),
    Strong(Id),
    Weak(Weak),
    Acquired(Box<Acquired>),
}

pub struct Acquired(CollectionItem, Keeper);

impl Drop for Acquired {
    fn drop(&mut self) {
        self.1.relinquish(self.0);
    }
}

impl Held {
    pub const NOTHING: Self = Self::Bare(CollectionItem::NIL);

    /// # Safety
    /// It is nil, or an object to which the caller gives up a reference.
    pub unsafe fn owning(item: CollectionItem) -> Self {
        match item.object() {
            // SAFETY: the caller's promise.
            Some(object) => Self::Strong(unsafe { Id::from_raw(RawId::of(object)) }),
            None => Self::NOTHING,
        }
    }

    /// `None` if it was weak and has gone.
    #[inline]
    pub fn load(&self) -> Option<Loan> {
        let (item, owner) = match self {
            Self::Bare(item) => (*item, None),
            Self::Strong(object) => (CollectionItem::of(object), None),
            Self::Weak(weak) => weak
                .get()
                .map(|object| (CollectionItem::of(&object), Some(object)))?,
            Self::Acquired(acquired) => (acquired.0, None),
        };
        Some(Loan { item, owner })
    }
}

/// An item that is being used. A weak one stays alive meanwhile.
pub struct Loan {
    pub item: CollectionItem,
    owner: Option<Id>,
}

impl Loan {
    /// The item, for returning to the program.
    #[inline]
    pub fn give(self) -> CollectionItem {
        if let Some(owner) = self.owner {
            owner.autorelease();
        }
        self.item
    }

    pub fn to_id(&self) -> Option<Id> {
        self.item.object().map(AnyObject::to_id)
    }
}

/// Callbacks for items that are objects.
pub mod of_objects {
    use super::*;

    pub fn hash(item: CollectionItem) -> usize {
        item.object().map_or(0, AnyObject::hash)
    }

    pub fn are_equal(held: CollectionItem, wanted: CollectionItem) -> bool {
        held == wanted || (wanted.object()).is_some_and(|wanted| wanted.isEqual(held.object()))
    }

    pub fn retain(item: CollectionItem) -> CollectionItem {
        (item.object()).map_or(item, |object| CollectionItem::of(object.to_id().leak()))
    }

    pub fn copy(item: CollectionItem) -> CollectionItem {
        (item.object()).map_or(item, |object| CollectionItem::of(object.copy().leak()))
    }

    pub fn release(item: CollectionItem) {
        // SAFETY: a collection gives up only what it acquired.
        unsafe { ffi::objc_release(RawId(item.pointer())) };
    }

    pub fn describe(item: CollectionItem) -> Option<Retained<NSString>> {
        item.object()?.description()
    }
}

/// Callbacks for items that are not.
pub mod of_words {
    use super::*;

    /// Text for a callback to return.
    pub fn autoreleased(text: Option<Retained<NSString>>) -> CollectionItem {
        text.map_or(CollectionItem::NIL, |text| {
            CollectionItem::of(text.autorelease())
        })
    }

    pub fn describe_pointer(item: CollectionItem) -> Option<Retained<NSString>> {
        Some(string!("{:#x}", item.0))
    }

    pub fn describe_integer(item: CollectionItem) -> Option<Retained<NSString>> {
        Some(string!("{}", item.0 as isize))
    }

    pub fn free(item: CollectionItem) {
        // SAFETY: the program gave the collection memory from `malloc`.
        unsafe { libc::free(item.pointer()) };
    }
}
