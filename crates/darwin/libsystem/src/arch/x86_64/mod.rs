pub mod builtins;
pub mod context;
pub mod cpu;
pub mod float;
pub mod jump;
pub mod registers;
pub mod thread;
