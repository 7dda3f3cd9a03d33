//! CoreFoundation: C functions over the same objects, a module for each header.

pub mod base;
mod character_set;
mod data;
mod error;
mod number;
mod property_list;
mod string;
mod string_tokenizer;
pub mod url;
mod uuid;
mod xml_parser;
