//! What the loader and the runtime both need of glibc and the kernel. It has no state and no lock.

pub mod elf;
pub mod memory;
