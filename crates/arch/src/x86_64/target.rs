//! What tools and file formats call the processor whose programs objrun runs.

/// In triples, after `-arch`, and from `uname`.
pub const NAME: &str = "x86_64";

/// In messages.
pub const TITLE: &str = "x86-64";

/// Debian's folder for its libraries, under `lib`.
pub const MULTIARCH: &str = "x86_64-linux-gnu";

/// Mach-O's `CPU_TYPE_X86_64`.
pub const CPU_TYPE: u32 = 0x0100_0007;

/// The subtype that any such processor runs: `CPU_SUBTYPE_X86_64_ALL`.
pub const CPU_SUBTYPE: u32 = 3;

/// ELF's `EM_X86_64`.
pub const ELF_MACHINE: u16 = 62;
