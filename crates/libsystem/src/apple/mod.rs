//! The calls that only Apple's systems have.

pub static TABLES: &[&objrun_exports::Table] = &[];
