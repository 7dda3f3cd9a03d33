//! Collections.
//!
//! Only NSCache has a lock. Any number of threads may read any other collection, so reading writes
//! nothing, and the program keeps a change apart from every other use.

#[macro_use]
mod sequence;

mod array;
mod checks;
mod cluster;
mod concrete_array;
mod concrete_dictionary;
mod concrete_ordered_set;
mod concrete_set;
mod contents;
mod description;
mod dictionary;
mod enumerator;
mod fast_enumeration;
mod index_set;
mod item;
mod mutable_array;
mod mutable_dictionary;
mod mutable_index_set;
mod mutable_ordered_set;
mod mutable_set;
mod ordered_set;
mod ranges;
mod set;
mod sort_descriptor;
mod sorting;
mod table;
mod visiting;

pub use array::*;
pub use dictionary::*;
pub use enumerator::*;
pub use fast_enumeration::*;
pub use index_set::*;
pub use item::*;
pub use mutable_array::*;
pub use mutable_dictionary::*;
pub use mutable_index_set::*;
pub use mutable_ordered_set::*;
pub use mutable_set::*;
pub use ordered_set::*;
pub use sequence::*;
pub use set::*;
pub use sort_descriptor::*;
pub use sorting::NSSortOptions;
