//! Stack unwinding through Mach-O and ELF frames.

/// The symbols that this crate gives Mach-O programs.
pub static TABLES: &[&objrun_exports::Table] = &[];
