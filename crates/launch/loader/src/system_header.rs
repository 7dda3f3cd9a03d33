//! The Mach-O header of a library that has no file.
//!
//! It is all that a system library shows to programs that walk the images: a `__TEXT` segment that
//! holds just the header, the library's name and version, and its platform.

use std::ops::Range;

use objrun_arch::target;
use objrun_image::macho;

/// The macOS that objrun presents itself as.
const MACOS: u32 = 14 << 16;

/// Pairs of 32-bit fields, since a header is aligned to 8 bytes.
pub struct SystemHeader(Box<[u64]>);

impl SystemHeader {
    pub fn of_library(install_name: &[u8], version: u32) -> SystemHeader {
        const COMPATIBILITY_VERSION: u32 = 1 << 16;
        let fields = [0, version, COMPATIBILITY_VERSION];
        SystemHeader::new(macho::MH_DYLIB, macho::LC_ID_DYLIB, &fields, install_name)
    }

    pub fn of_dyld(path: &[u8]) -> SystemHeader {
        SystemHeader::new(macho::MH_DYLINKER, macho::LC_ID_DYLINKER, &[], path)
    }

    /// `fields` are those of the `naming` command that lie between the name's offset and the name.
    fn new(
        kind: macho::FileType,
        naming: macho::LoadCommandType,
        fields: &[u32],
        name: &[u8],
    ) -> SystemHeader {
        const HEADER_SIZE: u32 = 32;
        const SEGMENT_SIZE: u32 = 72;
        const PLATFORM_SIZE: u32 = 24;
        let name_offset = 4 * (3 + fields.len() as u32);
        let naming_size = (name_offset + name.len() as u32 + 1).next_multiple_of(8);
        let commands_size = SEGMENT_SIZE + PLATFORM_SIZE + naming_size;
        let size = HEADER_SIZE + commands_size;

        let mut header = SystemHeader(vec![0; size as usize / 8].into());
        let (address, read) = (header.addresses().start, macho::VM_PROT_READ.0);
        let cpu = [target::CPU_TYPE, target::CPU_SUBTYPE];
        let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        let bytes = [
            words(&[macho::MH_MAGIC_64, cpu[0], cpu[1], kind.0]),
            words(&[3, commands_size, macho::MH_TWOLEVEL.0, 0]),
            words(&[macho::LC_SEGMENT_64.0, SEGMENT_SIZE]),
            b"__TEXT\0\0\0\0\0\0\0\0\0\0".to_vec(),
            ([address, size.into(), 0, size.into()].map(u64::to_le_bytes)).concat(),
            words(&[read, read, 0, 0]),
            words(&[macho::LC_BUILD_VERSION.0, PLATFORM_SIZE]),
            words(&[macho::PLATFORM_MACOS.0, MACOS, MACOS, 0]),
            words(&[naming.0, naming_size, name_offset]),
            words(fields),
            name.to_vec(),
        ]
        .concat();
        object::bytes_of_slice_mut(&mut header.0)[..bytes.len()].copy_from_slice(&bytes);
        header
    }

    pub fn addresses(&self) -> Range<u64> {
        let words = self.0.as_ptr_range();
        words.start as u64..words.end as u64
    }
}
