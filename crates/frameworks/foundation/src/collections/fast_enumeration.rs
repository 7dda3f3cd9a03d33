//! `for…in`, from both sides.

use std::ptr;

use objrun_interface::Value;

use crate::prelude::*;

#[repr(C)]
pub struct NSFastEnumerationState {
    /// Zero at first. Ours keep the number of items given so far.
    pub state: usize,
    pub items: *const CollectionItem,
    pub mutations: *const usize,
    pub extra: [usize; 5],
}

// SAFETY: this is clang's encoding of it.
unsafe impl objrun_interface::Encode for NSFastEnumerationState {
    const ENCODING: objrun_interface::Encoding = objrun_interface::Encoding::Text("{?=Q^@^Q[5Q]}");
}

// SAFETY: C passes a pointer.
unsafe impl Value for &mut NSFastEnumerationState {
    type Raw = *mut NSFastEnumerationState;

    #[inline(always)]
    fn into_raw(self, _: bool) -> Self::Raw {
        self
    }

    #[inline(always)]
    unsafe fn from_raw(raw: Self::Raw, _: bool) -> Option<Self> {
        // SAFETY: the caller's promise.
        unsafe { raw.as_mut() }
    }
}

#[protocol]
pub trait NSFastEnumeration {
    fn countByEnumeratingWithState_objects_count(
        &self,
        state: &mut NSFastEnumerationState,
        buffer: &mut [CollectionItem],
    ) -> usize;
}

static NEVER_MUTATED: usize = 0;

impl NSFastEnumerationState {
    /// Has the loop watch a collection's changes. The loop looks only when it is given an item, so a
    /// change that would cut it short is reported here.
    #[inline]
    pub(crate) fn watch(&mut self, owner: &AnyObject, mutations: &Cell<usize>, count: usize) {
        if self.state == 0 {
            self.mutations = mutations.as_ptr();
            self.extra[0] = count;
        } else if self.state >= self.extra[0] {
            self.state = usize::MAX;
        } else if count != self.extra[0] {
            report_mutation(owner);
        }
    }

    pub(crate) fn watch_nothing(&mut self) {
        self.mutations = &raw const NEVER_MUTATED;
    }

    /// Gives the next items where they lie.
    #[inline]
    pub(crate) fn lend(&mut self, objects: &[Id]) -> usize {
        self.items = objects.as_ptr().cast();
        self.state += objects.len();
        objects.len()
    }

    /// Gives the next items in the loop's buffer. `item_at` takes a position.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        buffer: &mut [CollectionItem],
        mut item_at: impl FnMut(usize) -> Option<CollectionItem>,
    ) -> usize {
        let mut count = 0;
        while count < buffer.len()
            && let Some(item) = item_at(self.state)
        {
            buffer[count] = item;
            count += 1;
            self.state += 1;
        }
        self.items = buffer.as_ptr();
        count
    }

    /// For a subclass whose primitive is an enumerator, which the pool keeps for the loop.
    pub(crate) fn fill_from_enumerator(
        &mut self,
        buffer: &mut [CollectionItem],
        make: impl FnOnce() -> Option<Retained<NSEnumerator>>,
    ) -> usize {
        if self.state == 0 {
            self.watch_nothing();
            self.extra[0] = make().map_or(0, |made| CollectionItem::of(made.autorelease()).0);
        }
        let Some(enumerator) = CollectionItem(self.extra[0]).object() else {
            return 0;
        };
        self.fill(buffer, |_| enumerator.cast::<NSEnumerator>().next_item())
    }
}

unsafe extern "C-unwind" {
    safe fn objc_enumerationMutation(collection: CollectionItem);
    safe fn objc_setEnumerationMutationHandler(handler: extern "C-unwind" fn(CollectionItem));
}

fn report_mutation(collection: &AnyObject) {
    objc_enumerationMutation(CollectionItem::of(collection));
}

extern "C-unwind" fn raise_for_mutation(collection: CollectionItem) {
    let class = (collection.object()).map_or(NSObject::CLASS, AnyObject::real_class);
    raise!(
        NSGenericException,
        "*** Collection <{class}: {:#x}> was mutated while being enumerated.",
        collection.0
    );
}

fn install_mutation_handler() {
    objc_setEnumerationMutationHandler(raise_for_mutation);
}

on_load!(install_mutation_handler);

/// The variables of a `for…in` loop. Once it has begun it points into itself, and must not move.
pub(super) struct ForIn {
    state: NSFastEnumerationState,
    buffer: [CollectionItem; 16],
    batch: std::ops::Range<usize>,
    mutations: Option<usize>,
    has_ended: bool,
}

impl Default for ForIn {
    fn default() -> Self {
        Self {
            state: NSFastEnumerationState {
                state: 0,
                items: ptr::null(),
                mutations: ptr::null(),
                extra: [0; _],
            },
            buffer: Default::default(),
            batch: 0..0,
            mutations: None,
            has_ended: false,
        }
    }
}

impl ForIn {
    #[inline]
    pub fn next(&mut self, collection: &AnyObject) -> Option<CollectionItem> {
        if self.batch.is_empty() && !self.has_ended {
            self.batch = 0..collection
                .countByEnumeratingWithState_objects_count(&mut self.state, &mut self.buffer);
            self.has_ended = self.batch.is_empty();
        }
        let position = self.batch.next()?;
        // SAFETY: a collection that gives items also gives a word to watch, or null.
        let mutations = unsafe { self.state.mutations.as_ref() }.map_or(0, |word| *word);
        if *self.mutations.get_or_insert(mutations) != mutations {
            (self.batch, self.has_ended) = (0..0, true);
            report_mutation(collection);
            return None;
        }
        // SAFETY: the collection is as it was when it gave the batch.
        Some(unsafe { self.state.items.add(position).read() })
    }
}

/// What a `for…in` loop would see, with nothing retained.
pub(crate) fn items_in(collection: &AnyObject) -> impl Iterator<Item = CollectionItem> {
    let mut variables = Box::<ForIn>::default();
    std::iter::from_fn(move || variables.next(collection))
}

/// The objects of anything that has fast enumeration. It raises if that changes meanwhile.
pub fn objects_in(collection: &AnyObject) -> CollectionObjects<'_> {
    CollectionObjects(match collection.cast::<NSArray>().fixed() {
        Some(objects) => Source::Fixed(objects.iter()),
        None => Source::Loop(collection, Box::default()),
    })
}

pub struct CollectionObjects<'a>(Source<'a>);

enum Source<'a> {
    Fixed(std::slice::Iter<'a, Id>),
    Loop(&'a AnyObject, Box<ForIn>),
}

impl Iterator for CollectionObjects<'_> {
    type Item = Id;

    #[inline]
    fn next(&mut self) -> Option<Id> {
        match &mut self.0 {
            Source::Fixed(objects) => objects.next().cloned(),
            Source::Loop(collection, variables) => loop {
                if let Some(object) = variables.next(collection)?.object() {
                    return Some(object.to_id());
                }
            },
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.0 {
            Source::Fixed(objects) => objects.size_hint(),
            Source::Loop(_, variables) => (variables.batch.len(), None),
        }
    }
}
