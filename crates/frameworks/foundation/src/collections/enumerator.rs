//! NSEnumerator.

use std::cell::RefCell;

use super::fast_enumeration::ForIn;
use crate::prelude::*;

#[class(NSObject, NSFastEnumeration)]
pub struct NSEnumerator;

impl NSEnumerator {
    /// An enumerator of anything that has fast enumeration.
    pub fn over(collection: &AnyObject) -> Retained<Self> {
        let mut variables = Box::<ForIn>::default();
        Self::stepping(collection, move |collection| variables.next(collection))
    }

    /// An enumerator that keeps a collection, and asks `step` for each of its items.
    pub(super) fn stepping(
        collection: &AnyObject,
        step: impl FnMut(&AnyObject) -> Option<CollectionItem> + 'static,
    ) -> Retained<Self> {
        let source = RefCell::new(Some((collection.to_id(), Box::new(step) as Step)));
        Stepper::with(StepperIvars { source }).cast()
    }

    pub fn iter(&self) -> impl Iterator<Item = Id> {
        std::iter::from_fn(|| self.nextObject())
    }

    pub(super) fn next_item(&self) -> Option<CollectionItem> {
        // SAFETY: this is the method's type.
        let item = unsafe { self.send(sel!(c"nextObject"), ()) };
        (item != CollectionItem::NIL).then_some(item)
    }
}

#[methods]
impl NSEnumerator {
    pub fn nextObject(&self) -> Option<Id>;

    pub fn allObjects(&self) -> Retained<NSArray> {
        NSArray::of(self.iter())
    }

    /// It gives one at a time, so that a loop which is left early takes no more than it saw.
    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize {
        state.watch_nothing();
        let count = buffer.len().min(1);
        state.fill(&mut buffer[..count], |_| self.next_item())
    }
}

type Step = Box<dyn FnMut(&AnyObject) -> Option<CollectionItem>>;

#[class(NSEnumerator, name = "__NSFastEnumerationEnumerator")]
struct Stepper {
    source: RefCell<Option<(Id, Step)>>,
}

#[methods]
impl Stepper {
    fn nextObject(&self) -> CollectionItem {
        let Ok(mut source) = self.ivars().source.try_borrow_mut() else {
            raise!(
                NSGenericException,
                "*** -[NSEnumerator nextObject]: the enumerator is already in use"
            );
        };
        let Some((collection, step)) = &mut *source else {
            return CollectionItem::NIL;
        };
        step(collection).unwrap_or_else(|| {
            // The caller may still be using objects that only the collection keeps.
            if let Some((collection, _)) = source.take() {
                collection.autorelease();
            }
            CollectionItem::NIL
        })
    }
}
