//! CoreFoundation: C functions over the same objects, a module for each header.

pub mod base;
mod error;
mod data;
mod number;
mod uuid;
mod character_set;
mod string;
mod string_tokenizer;
mod xml_parser;
