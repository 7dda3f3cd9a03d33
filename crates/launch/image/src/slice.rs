//! Finds one architecture's slice in a thin or fat file.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use object::macho;
use object::read::macho::{FatArch, MachOFatFile};

use crate::error::{Error, Result, file_range};

/// Java's class files share the fat magic, and have their version, at least 45, in the count's place.
const MOST_SLICES: u32 = 40;

/// An architecture that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arch {
    X86_64,
    Arm64,
    Arm64e,
}

impl Default for Arch {
    fn default() -> Self {
        Self::RUNNABLE
    }
}

impl Arch {
    fn named(name: &str) -> Option<Arch> {
        match name {
            "x86_64" | "x86_64h" => Some(Arch::X86_64),
            "arm64" => Some(Arch::Arm64),
            "arm64e" => Some(Arch::Arm64e),
            _ => None,
        }
    }

    /// The one whose programs this build of objrun runs.
    pub const RUNNABLE: Self = match macho::CpuType(objrun_arch::target::CPU_TYPE) {
        macho::CPU_TYPE_X86_64 => Arch::X86_64,
        macho::CPU_TYPE_ARM64 => Arch::Arm64,
        _ => panic!("objrun cannot read this processor's programs"),
    };

    pub fn name(self) -> &'static str {
        match self {
            Arch::X86_64 => "x86_64",
            Arch::Arm64 => "arm64",
            Arch::Arm64e => "arm64e",
        }
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Arch {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        Arch::named(name).ok_or_else(|| format!("{name} is not one of x86_64, arm64 and arm64e"))
    }
}

struct Slice {
    name: &'static str,
    offset: u64,
    size: u64,
}

/// Whether a file that starts with these bytes (8 are enough) is a Mach-O, thin or fat.
pub fn is_mach_o(start: &[u8]) -> bool {
    match word(start, 0) {
        Some(macho::FAT_MAGIC | macho::FAT_MAGIC_64) => {
            word(start, 1).is_some_and(|count| (1..=MOST_SLICES).contains(&count))
        }
        Some(macho::MH_MAGIC | macho::MH_CIGAM | macho::MH_MAGIC_64 | macho::MH_CIGAM_64) => true,
        _ => false,
    }
}

/// The names of a file's architectures, including those that are no [`Arch`].
pub fn architectures(file: &[u8]) -> Result<Vec<&'static str>> {
    Ok(slices(file)?.iter().map(|slice| slice.name).collect())
}

pub(crate) fn select(file: &[u8], wanted: Arch) -> Result<Range<usize>> {
    let slices = slices(file)?;
    let exact = slices.iter().find(|slice| slice.name == wanted.name());
    let Some(slice) = exact.or_else(|| {
        slices
            .iter()
            .find(|slice| Arch::named(slice.name) == Some(wanted))
    }) else {
        let found = slices.iter().map(|slice| slice.name.to_owned()).collect();
        return Err(Error::WrongArchitecture { wanted, found });
    };
    file_range(
        file,
        slice.offset,
        slice.size.max(1),
        format_args!("the {wanted} slice"),
    )?;
    Ok(slice.offset as usize..(slice.offset + slice.size) as usize)
}

/// Whether a file that starts with these bytes has code for `wanted`. `None` if it is no Mach-O.
///
/// This allocates nothing, so the child of a `vfork` may call it.
pub fn has_code_for(start: &[u8], wanted: Arch) -> Option<bool> {
    is_mach_o(start).then_some(())?;
    let mut found = false;
    for_each_slice(start, |slice| {
        found |= Arch::named(slice.name) == Some(wanted)
    })
    .ok()?;
    Some(found)
}

fn slices(file: &[u8]) -> Result<Vec<Slice>> {
    if !is_mach_o(file) {
        return Err(Error::NotMachO);
    }
    file_range(file, 0, 12, "the header")?;
    let entry_size = match word(file, 0) {
        Some(macho::FAT_MAGIC) => size_of::<macho::FatArch32>(),
        Some(macho::FAT_MAGIC_64) => size_of::<macho::FatArch64>(),
        _ => 0,
    };
    let size = u64::from(word(file, 1).unwrap_or_default()) * entry_size as u64;
    file_range(file, 8, size, "the list of architectures")?;
    let mut slices = Vec::new();
    for_each_slice(file, |slice| slices.push(slice))?;
    Ok(slices)
}

fn for_each_slice(file: &[u8], mut visit: impl FnMut(Slice)) -> object::Result<()> {
    let field = |index| word(file, index).unwrap_or_default();
    let name = match field(0) {
        macho::FAT_MAGIC => return for_each_fat_slice::<macho::FatArch32>(file, visit),
        macho::FAT_MAGIC_64 => return for_each_fat_slice::<macho::FatArch64>(file, visit),
        macho::MH_MAGIC | macho::MH_MAGIC_64 => name(field(1), field(2)),
        _ => name(field(1).swap_bytes(), field(2).swap_bytes()),
    };
    visit(Slice {
        name,
        offset: 0,
        size: file.len() as u64,
    });
    Ok(())
}

fn for_each_fat_slice<A: FatArch>(file: &[u8], mut visit: impl FnMut(Slice)) -> object::Result<()> {
    for arch in MachOFatFile::<A>::parse(file)?.arches() {
        let (offset, size) = arch.file_range();
        visit(Slice {
            name: name(arch.cputype().0, arch.cpusubtype().0),
            offset,
            size,
        });
    }
    Ok(())
}

fn name(cpu: u32, subtype: u32) -> &'static str {
    // The subtype's top byte holds capabilities.
    match (
        macho::CpuType(cpu),
        macho::CpuSubtypeId(subtype & 0x00ff_ffff),
    ) {
        (macho::CPU_TYPE_X86_64, macho::CPU_SUBTYPE_X86_64_H) => "x86_64h",
        (macho::CPU_TYPE_X86_64, _) => "x86_64",
        (macho::CPU_TYPE_ARM64, macho::CPU_SUBTYPE_ARM64E) => "arm64e",
        (macho::CPU_TYPE_ARM64, _) => "arm64",
        (macho::CPU_TYPE_ARM64_32, _) => "arm64_32",
        (macho::CPU_TYPE_ARM, _) => "32-bit arm",
        (macho::CPU_TYPE_X86, _) => "i386",
        (macho::CPU_TYPE_POWERPC, _) => "ppc",
        (macho::CPU_TYPE_POWERPC64, _) => "ppc64",
        _ => "an unknown architecture",
    }
}

/// The file's big-endian word at `index`.
fn word(file: &[u8], index: usize) -> Option<u32> {
    file.as_chunks()
        .0
        .get(index)
        .copied()
        .map(u32::from_be_bytes)
}
