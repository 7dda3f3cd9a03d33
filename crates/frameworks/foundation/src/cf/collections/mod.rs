//! CoreFoundation's collections.
//!
//! An array, dictionary or set with the standard callbacks is Foundation's own. One with others is of
//! a subclass here, which keeps any word that it is given. A bad index or range raises, where a Mac
//! would halt or go astray.

mod array;
mod bag;
mod binary_heap;
mod bit_vector;
mod callbacks;
mod dictionary;
mod set;
mod tree;

pub(super) use array::array_of_boxed;
