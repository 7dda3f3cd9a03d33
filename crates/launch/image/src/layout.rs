//! Segments and sections: what lies at an address, and whether the layout is fit to map.

use std::fmt;
use std::ops::Range;

use object::macho;

use crate::error::{Error, Result, malformed};
use crate::{Entry, Image, Kind};

/// The page size of the programs that can be run.
pub const PAGE_SIZE: u64 = objrun_arch::pages::MACHO as u64;

/// No process has addresses beyond this.
const ADDRESS_LIMIT: u64 = 1 << 47;

/// A segment's or section's name. Compares with `&str`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name(pub(crate) [u8; 16]);

impl Name {
    pub fn as_bytes(&self) -> &[u8] {
        self.0.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.0.starts_with(other.as_bytes())
            && self.0.get(other.len()).is_none_or(|&byte| byte == 0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.as_bytes().escape_ascii().to_string())
    }
}

/// Its file range lies inside the slice, and its addresses do not wrap.
#[derive(Clone, Copy)]
pub struct Segment {
    pub name: Name,
    pub address: u64,
    pub size: u64,
    pub file_offset: u64,
    pub file_size: u64,
    /// Read 1, write 2, execute 4.
    pub protection: u32,
    /// As `__DATA_CONST` is.
    pub read_only_after_fixups: bool,
}

impl Segment {
    /// Fixup opcodes can name only 16, and real images have about five.
    pub(crate) const LIMIT: usize = 255;

    pub fn range(&self) -> Range<u64> {
        self.address..self.address + self.size
    }

    pub fn is_writable(&self) -> bool {
        self.protection & macho::VM_PROT_WRITE.0 != 0
    }

    pub fn is_executable(&self) -> bool {
        self.protection & macho::VM_PROT_EXECUTE.0 != 0
    }

    /// False for `__PAGEZERO`, and for debug information that stays in the file.
    pub fn is_mapped(&self) -> bool {
        self.size != 0 && (self.protection != 0 || self.address != 0)
    }
}

#[derive(Clone, Copy)]
pub struct Section {
    pub name: Name,
    /// An index into [`Image::segments`].
    pub segment: usize,
    pub address: u64,
    pub size: u64,
    /// As a power of two.
    pub align: u32,
    pub kind: macho::SectionType,
    pub(crate) first_indirect_symbol: u32,
}

impl Section {
    pub fn range(&self) -> Range<u64> {
        self.address..self.address.saturating_add(self.size)
    }
}

impl Image {
    /// The first section of this name, in any segment.
    pub fn section(&self, name: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.name == name)
    }

    /// What the file holds for a section.
    pub fn section_data(&self, section: &Section) -> Result<&[u8]> {
        let bytes = self
            .bytes_from(section.address)
            .unwrap_or_default()
            .get(..section.size as usize);
        bytes.ok_or_else(|| malformed(format!("section {} lies outside the file", section.name)))
    }

    /// What the file holds for a segment.
    pub fn segment_data(&self, segment: &Segment) -> &[u8] {
        let bytes = self
            .data
            .get(segment.file_offset as usize..)
            .unwrap_or_default();
        &bytes[..segment.file_size as usize]
    }

    /// The file's bytes from `address` to the end of its segment.
    pub fn bytes_from(&self, address: u64) -> Option<&[u8]> {
        let segment = self.segment_at(address)?;
        self.segment_data(segment)
            .get((address - segment.address) as usize..)
    }

    pub fn segment_at(&self, address: u64) -> Option<&Segment> {
        self.segments
            .iter()
            .find(|segment| segment.range().contains(&address))
    }

    /// The addresses from the first mapped segment to the end of the last.
    pub fn span(&self) -> Range<u64> {
        let mapped = self.segments.iter().filter(|segment| segment.is_mapped());
        let start = mapped
            .clone()
            .map(|segment| segment.address)
            .min()
            .unwrap_or(self.base);
        start
            ..mapped
                .map(|segment| segment.range().end)
                .max()
                .unwrap_or(start)
    }

    /// Checks what a loader relies on before it maps anything.
    pub fn check_loadable(&self) -> Result<()> {
        if self.encrypted.is_some() {
            return Err(Error::Encrypted);
        }
        if let Some(command) = self.unknown_command {
            return Err(Error::Unsupported(format!(
                "the required load command {command:#x}"
            )));
        }
        self.check_segments()?;
        for section in &self.sections {
            let (inner, segment) = (section.range(), &self.segments[section.segment]);
            let is_inside = segment.address <= inner.start && inner.end <= segment.range().end;
            // Go leaves its debug sections in a segment of no size.
            let is_debug = !segment.is_mapped() && segment.name == "__DWARF";
            if !(is_debug
                || section.size == 0
                || is_inside && segment.protection & macho::VM_PROT_READ.0 != 0)
            {
                return Err(malformed(format!(
                    "section {} lies outside segment {}",
                    section.name, segment.name
                )));
            }
        }
        match (self.kind, self.entry) {
            (Kind::Executable, Some(Entry::Main { address, .. } | Entry::Thread { address })) => {
                self.check_code(address, "the entry point")
            }
            (Kind::Executable, None) => Err(malformed("the executable has no entry point")),
            _ => Ok(()),
        }
    }

    fn check_segments(&self) -> Result<()> {
        let mapped = self.segments.iter().filter(|segment| segment.is_mapped());
        for (index, segment) in mapped.clone().enumerate() {
            let fault = |what| Err(malformed(format!("segment {} {what}", segment.name)));
            let file_offset = if segment.file_size == 0 {
                0
            } else {
                self.file_offset + segment.file_offset
            };
            if !(segment.address | file_offset).is_multiple_of(PAGE_SIZE) {
                return fault("does not start on a page");
            }
            if segment.range().end > ADDRESS_LIMIT {
                return fault("lies outside the address space");
            }
            if segment.file_size > segment.size.next_multiple_of(PAGE_SIZE) {
                return fault("is larger in the file than in memory");
            }
            if mapped.clone().take(index).any(|other| {
                other.address < segment.range().end && segment.address < other.range().end
            }) {
                return fault("overlaps another");
            }
        }
        // The runtime and the program read the load commands from memory.
        let commands_end = self
            .data
            .as_chunks()
            .0
            .get(5)
            .map_or(0, |size| 32 + u64::from(u32::from_le_bytes(*size)));
        match self.segment_at(self.base) {
            Some(first)
                if first.protection & macho::VM_PROT_READ.0 != 0
                    && first.file_offset == 0
                    && first.file_size >= commands_end =>
            {
                Ok(())
            }
            _ => Err(malformed("no readable segment holds the load commands")),
        }
    }

    /// Checks that the function called `what` lies in the image's code.
    pub fn check_code(&self, address: u64, what: &str) -> Result<()> {
        match self.segment_at(address) {
            Some(segment) if segment.is_executable() => Ok(()),
            _ => Err(malformed(format!(
                "{what} at {address:#x} lies outside the image's code"
            ))),
        }
    }
}
