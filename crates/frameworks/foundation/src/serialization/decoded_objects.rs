//! The objects that an unarchiver has made, by their number in the archive.
//!
//! An object is known from its allocation on, so that its members can refer back to it. A collection is
//! not, since `+alloc` gives only a placeholder. A member that refers back to one gets an empty mutable
//! collection, which is filled at the end and takes its place.

use std::cell::RefCell;

use crate::prelude::*;

/// How deep Foundation's own objects may lie directly in each other. Releasing them takes as much stack.
const NESTING_LIMIT: usize = 2_000;

#[derive(Default, Clone)]
enum Slot {
    #[default]
    Unread,
    /// A collection that is being decoded, with its mutable class.
    Collecting(Class),
    Known(Option<Id>),
}

#[derive(Default)]
pub(super) struct DecodedObjects {
    slots: RefCell<Vec<Slot>>,
    depth: Cell<usize>,
    nesting: Cell<usize>,
}

fn mutable_form(class: Class) -> Option<Class> {
    let forms = [
        [NSArray::CLASS, NSMutableArray::CLASS],
        [NSDictionary::CLASS, NSMutableDictionary::CLASS],
        [NSSet::CLASS, NSMutableSet::CLASS],
        [NSOrderedSet::CLASS, NSMutableOrderedSet::CLASS],
    ];
    Some(forms.into_iter().find(|pair| pair.contains(&class))?[1])
}

fn fill(stand_in: &AnyObject, collection: &AnyObject) {
    match stand_in.downcast::<NSMutableDictionary>() {
        Some(dictionary) => dictionary.setDictionary(Some(collection.cast())),
        None => objects_in(collection)
            .for_each(|member| stand_in.send_action(sel!(c"addObject:"), Some(&member))),
    }
}

/// Puts a cell's value back, even if an exception passes.
struct Restore<'a>(&'a Cell<usize>, usize);

impl<'a> Restore<'a> {
    fn after_setting(cell: &'a Cell<usize>, value: usize) -> Self {
        Self(cell, cell.replace(value))
    }
}

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

impl DecodedObjects {
    /// The outer `None` is for one that has not been met.
    pub fn get(&self, number: usize) -> Option<Option<Id>> {
        let slot = self.slots.borrow().get(number)?.clone();
        match slot {
            Slot::Unread => None,
            Slot::Known(object) => Some(object),
            Slot::Collecting(class) => {
                Some(self.set(number, Some(class.alloc::<AnyObject>().init())))
            }
        }
    }

    pub fn set(&self, number: usize, object: Option<Id>) -> Option<Id> {
        self.replace(number, Slot::Known(object.clone()));
        object
    }

    pub fn position_of(&self, object: &AnyObject) -> Option<usize> {
        (self.slots.borrow().iter())
            .position(|slot| matches!(slot, Slot::Known(Some(known)) if known.is(object)))
    }

    fn replace(&self, number: usize, slot: Slot) -> Slot {
        let mut slots = self.slots.borrow_mut();
        if slots.len() <= number {
            slots.resize(number + 1, Slot::Unread);
        }
        std::mem::replace(&mut slots[number], slot)
    }

    /// Allocates an instance for `initialize`. What that leaves half made, if it raises, is forgotten.
    pub fn decode(
        &self,
        coder: &NSCoder,
        number: usize,
        class: Class,
        initialize: impl FnOnce(&AnyObject) -> Option<Id>,
    ) -> Option<Id> {
        struct Unfinished<'a>(&'a DecodedObjects, usize);
        impl Drop for Unfinished<'_> {
            fn drop(&mut self) {
                self.0.replace(self.1, Slot::Unread);
            }
        }

        let mutable = mutable_form(class);
        let is_foundations = class.name().to_bytes().starts_with(b"NS");
        let nesting = if is_foundations {
            self.nesting.get() + 1
        } else {
            0
        };
        if nesting > NESTING_LIMIT {
            return coder.fail("objects are nested too deeply");
        }
        let _nesting = Restore::after_setting(&self.nesting, nesting);
        let _depth = Restore::after_setting(&self.depth, self.depth.get() + 1);

        let allocated = class.alloc::<AnyObject>();
        self.replace(
            number,
            mutable.map_or_else(|| Slot::Known(Some(allocated.clone())), Slot::Collecting),
        );
        let unfinished = Unfinished(self, number);
        let mut object = with_stack_room(self.depth.get(), || initialize(&allocated));
        std::mem::forget(unfinished);
        if let (Some(_), Some(collection), Slot::Known(Some(stand_in))) =
            (mutable, &object, self.replace(number, Slot::Unread))
        {
            fill(&stand_in, collection);
            object = Some(stand_in);
        }
        self.set(number, object)
    }
}

#[messages]
trait Initializing {
    fn init(&self) -> Id;
}
