//! x86-64.

pub mod frames;
pub mod registers;
pub mod transfer;
