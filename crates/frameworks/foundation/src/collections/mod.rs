//! Collections.
//!
//! Only NSCache has a lock. Any number of threads may read any other collection, so reading writes
//! nothing, and the program keeps a change apart from every other use.

#[macro_use]
mod sequence;

mod array;
mod cache;
mod checks;
mod cluster;
mod coding;
mod concrete_array;
mod concrete_dictionary;
mod concrete_ordered_set;
mod concrete_set;
mod contents;
mod counted_set;
mod custody;
mod description;
mod dictionary;
mod edit_script;
mod enumerator;
mod fast_enumeration;
mod hash_table;
mod index_path;
mod index_set;
mod item;
mod map_table;
mod mutable_array;
mod mutable_dictionary;
mod mutable_index_set;
mod mutable_ordered_set;
mod mutable_set;
mod ordered_collection_change;
mod ordered_collection_difference;
mod ordered_set;
mod pointer_array;
mod pointer_functions;
mod pointer_list;
mod pointer_table;
mod ranges;
mod set;
mod sort_descriptor;
mod sorting;
mod table;
mod table_callbacks;
mod visiting;

pub use array::*;
pub use cache::*;
pub use counted_set::*;
pub use dictionary::*;
pub use enumerator::*;
pub use fast_enumeration::*;
pub use hash_table::NSHashTable;
pub use index_path::*;
pub use index_set::*;
pub use item::*;
pub use map_table::NSMapTable;
pub use mutable_array::*;
pub use mutable_dictionary::*;
pub use mutable_index_set::*;
pub use mutable_ordered_set::*;
pub use mutable_set::*;
pub use ordered_collection_change::*;
pub use ordered_collection_difference::*;
pub use ordered_set::*;
pub use pointer_array::*;
pub use pointer_functions::{NSPointerFunctions, NSPointerFunctionsOptions};
pub use sequence::*;
pub use set::*;
pub use sort_descriptor::*;
pub use sorting::NSSortOptions;

/// What CoreFoundation's collections are made of.
pub(crate) mod collection_parts {
    pub use super::checks::Method;
    pub use super::cluster::write_out;
    pub use super::contents::Contents;
    pub use super::custody::{Claim, Custody, Held, Keeper, Loan, of_objects};
    pub use super::pointer_list::PointerList;
    pub use super::pointer_table::{PointerTable, Put};
    pub use super::sorting::{arranged, sorted_positions};
}
