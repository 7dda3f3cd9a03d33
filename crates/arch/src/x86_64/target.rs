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

/// The type encoding of `BOOL`.
pub const BOOL_ENCODING: &str = "c";

/// Whether a result of this size takes the first argument's register for its address, and so needs
/// `objc_msgSend_stret`. It has no `long double`, vector or misaligned field.
pub const fn result_displaces_receiver(size: usize) -> bool {
    size > 16
}

/// ELF's `EM_X86_64`.
pub const ELF_MACHINE: u16 = 62;
