//! How objdump writes this processor's instructions. Its listings are in the folder of its name.

#[cfg(target_arch = "x86_64")]
pub use x86_64::*;

#[cfg(target_arch = "x86_64")]
mod x86_64 {
    pub const LISTINGS: &str = "tests/machine_code/arch/x86_64";
    pub const SYNTAX: &str = "-Mintel";
    pub const PADDING: &str = r"int3|nop|xchg +ax,ax";
    /// An operand that the linker chose, and what a listing has in its place.
    pub const DISTANCE: &str = r"rip[+-]0x[0-9a-f]+";
    pub const ANY_DISTANCE: &str = "rip+...";
}
