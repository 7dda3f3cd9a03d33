//! The relocations that fill a slot of the global offset table with an import's address.

/// `R_X86_64_GLOB_DAT`.
pub const GLOB_DAT: u32 = 6;
/// `R_X86_64_JUMP_SLOT`.
pub const JUMP_SLOT: u32 = 7;
