//! CoreFoundation: C functions over the same objects, a module for each header.

pub mod base;
mod bundle;
mod character_set;
mod data;
mod error;
mod neighbours;
mod number;
mod preferences;
mod property_list;
mod stream;
mod string;
mod string_tokenizer;
pub mod url;
mod url_resources;
mod uuid;
mod xml_parser;
