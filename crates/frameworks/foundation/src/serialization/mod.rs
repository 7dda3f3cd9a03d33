//! JSON, property lists and archives.

mod archiver;
mod c_types;
mod coder;
mod coder_extras;
mod decoded_objects;
mod gnustep_classes;
mod json_serialization;
mod keyed_archiver;
mod keyed_unarchiver;
mod keyed_values;
mod plain;
mod property_list;
mod stack;
mod streams;
mod substitution;
mod unarchiver;
mod value_transformer;

pub use archiver::*;
pub use coder::*;
pub use json_serialization::*;
pub use keyed_archiver::*;
pub use keyed_unarchiver::*;
pub use property_list::*;
pub(crate) use stack::with_stack_room;
pub(crate) use streams::read_stream;
pub use substitution::ArchiverSubstitution;
pub use unarchiver::*;
pub use value_transformer::*;
