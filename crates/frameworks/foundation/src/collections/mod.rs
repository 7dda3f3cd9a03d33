//! Collections.

mod array;
mod dictionary;
mod enumerator;
mod index_set;
mod mutable_array;
mod mutable_dictionary;
mod mutable_ordered_set;
mod mutable_set;
mod ordered_set;
mod set;
mod sort_descriptor;

pub use array::*;
pub use dictionary::*;
pub use enumerator::*;
pub use index_set::*;
pub use mutable_array::*;
pub use mutable_dictionary::*;
pub use mutable_ordered_set::*;
pub use mutable_set::*;
pub use ordered_set::*;
pub use set::*;
pub use sort_descriptor::*;
