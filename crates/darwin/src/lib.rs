//! The system that a Mach-O program sees: its libraries, wired to the loader.
