//! One of the objects that are to be merged.

use anyhow::{Context, Result, ensure};
use object::LittleEndian as LE;
use object::macho::{self, MachHeader64, Nlist64, Section64};
use object::read::macho::{MachHeader, Nlist, Section, Segment};

pub struct Input<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub header: &'a MachHeader64<LE>,
    pub sections: Vec<&'a Section64<LE>>,
    pub symbols: Vec<(&'a [u8], Nlist64<LE>)>,
    /// The load command that gives its platform, and the oldest release that it runs on.
    pub platform: Option<(&'a [u8], u32)>,
    /// The load commands that ask the last link for libraries.
    pub linker_options: Vec<&'a [u8]>,
}

impl<'a> Input<'a> {
    pub fn parse(name: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let is_ours = |header: &&MachHeader64<LE>| {
            header.filetype(LE) == macho::MH_OBJECT && header.cputype(LE) == macho::CPU_TYPE_X86_64
        };
        let header = MachHeader64::<LE>::parse(bytes, 0).ok().filter(is_ours);
        let mut input = Input {
            header: header.context("-r takes only x86-64 Mach-O objects, built without -flto")?,
            name,
            bytes,
            sections: Vec::new(),
            symbols: Vec::new(),
            platform: None,
            linker_options: Vec::new(),
        };
        for command in input.header.load_commands(LE, bytes, 0)? {
            let command = command?;
            if let Some((segment, rest)) = command.segment_64()? {
                input.sections.extend(segment.sections(LE, rest)?);
            } else if let Some(table) = command.symtab()? {
                let table = table.symbols::<MachHeader64<LE>, _>(LE, bytes)?;
                for symbol in table.iter() {
                    const INDIRECT: u8 = 0xA;
                    ensure!(
                        symbol.n_type.0 & 0xEE != INDIRECT,
                        "-r cannot merge an alias of an import"
                    );
                    input
                        .symbols
                        .push((symbol.name(LE, table.strings())?, *symbol));
                }
            } else if command.cmd() == macho::LC_LINKER_OPTION {
                input.linker_options.push(command.raw_data());
            } else if command.cmd() == macho::LC_BUILD_VERSION {
                let version = command.data::<macho::BuildVersionCommand<LE>>()?.minos;
                input.platform = Some((command.raw_data(), version.get(LE).0));
            } else if command.cmd() == macho::LC_VERSION_MIN_MACOSX {
                let version = command.data::<macho::VersionMinCommand<LE>>()?.version;
                input.platform = Some((command.raw_data(), version.get(LE).0));
            }
        }
        Ok(input)
    }

    pub fn has_debugging_information(&self) -> bool {
        self.sections.iter().any(|section| is_dwarf(section))
    }

    pub fn defines(&self) -> impl Iterator<Item = &'a [u8]> {
        self.external(true)
    }

    pub fn needs(&self) -> impl Iterator<Item = &'a [u8]> {
        self.external(false)
    }

    fn external(&self, defined: bool) -> impl Iterator<Item = &'a [u8]> {
        let wanted =
            move |symbol: &Nlist64<LE>| is_external(symbol) && is_import(symbol) != defined;
        let symbols = self.symbols.iter();
        symbols.filter_map(move |(name, symbol)| wanted(symbol).then_some(*name))
    }
}

pub fn is_dwarf(section: &Section64<LE>) -> bool {
    section.segment_name() == b"__DWARF"
}

pub fn is_external(symbol: &Nlist64<LE>) -> bool {
    !symbol.is_stab() && symbol.n_type.0 & macho::N_EXT.0 != 0
}

/// A common symbol is undefined too, but has its size as its value.
pub fn is_import(symbol: &Nlist64<LE>) -> bool {
    is_undefined(symbol) && symbol.n_value.get(LE) == 0
}

pub fn is_undefined(symbol: &Nlist64<LE>) -> bool {
    const TYPE: u8 = 0xE;
    symbol.n_type.0 & TYPE == 0
}
