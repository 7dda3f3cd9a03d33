//! CoreFoundation: C functions over the same objects, a module for each header.

pub mod base;
mod bundle;
mod calendar;
mod character_set;
pub mod collections;
pub mod context;
mod data;
mod date;
mod error;
mod file_descriptor;
mod formatters;
mod locale;
mod mach_port;
mod neighbours;
mod notification_center;
mod number;
mod preferences;
mod property_list;
mod run_loop;
mod stream;
mod string;
mod string_tokenizer;
mod time_zone;
pub mod url;
mod url_resources;
mod uuid;
mod xml_parser;
