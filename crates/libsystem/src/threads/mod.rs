//! Threads, locks and semaphores.

pub static TABLES: &[&objrun_exports::Table] = &[];
