//! Two ways of holding objects that Foundation's classes need beyond strong and weak.

use std::cell::RefCell;

use super::Finally;
use crate::prelude::*;

#[messages]
trait Deallocating {
    fn _isDeallocating(&self) -> bool;
}

/// What Apple documents as not retained. It is weak if the object allows that.
pub(crate) enum Unowned {
    Weak(Weak),
    Unchecked(&'static AnyObject),
}

impl Unowned {
    pub fn new(object: &AnyObject) -> Self {
        let weak = Weak::new(object);
        if weak.get().is_some() || object._isDeallocating() {
            return Self::Weak(weak);
        }
        // SAFETY: it is the program's promise that it withdraws such an object before that ends.
        Self::Unchecked(unsafe { &*std::ptr::from_ref(object) })
    }

    pub fn get(&self) -> Option<Id> {
        match self {
            Self::Weak(object) => object.get(),
            Self::Unchecked(object) => Some(object.to_id()),
        }
    }
}

/// For a `dealloc` whose objects may form a chain too long for the stack. The outermost call releases
/// those of the calls inside it.
pub(super) fn release_without_recursion(objects: impl Iterator<Item = Id>) {
    thread_local! {
        static WAITING: Cell<*const RefCell<Vec<Id>>> = const { Cell::new(std::ptr::null()) };
    }
    // SAFETY: it points into the frame of an outer call, until that returns.
    if let Some(waiting) = unsafe { WAITING.get().as_ref() } {
        return waiting.borrow_mut().extend(objects);
    }
    let waiting = RefCell::new(objects.collect::<Vec<_>>());
    WAITING.set(&raw const waiting);
    let _done = Finally(|| WAITING.set(std::ptr::null()));
    std::iter::from_fn(|| waiting.borrow_mut().pop()).for_each(drop);
}
