//! CoreFoundation: C functions over the same objects, a module for each header.

pub mod base;
mod bundle;
mod calendar;
mod character_set;
pub mod collections;
mod data;
mod date;
mod error;
mod formatters;
mod locale;
mod neighbours;
mod number;
mod preferences;
mod property_list;
mod stream;
mod string;
mod string_tokenizer;
mod time_zone;
pub mod url;
mod url_resources;
mod uuid;
mod xml_parser;
