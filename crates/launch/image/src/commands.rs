//! Reads the header and the load commands.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use object::read::macho::{
    LoadCommandData, LoadCommandVariant as Command, MachHeader, Segment as _,
};
use object::{LittleEndian as LE, U64, macho};

use crate::error::{Error, Result, file_range, malformed};
use crate::{Arch, Bytes, Dependency, Entry, Image, Kind, Name, Platform, Section, Segment, slice};

type Header = macho::MachHeader64<LE>;

/// No system opens a longer one.
const LONGEST_PATH: usize = 4096;

impl Image {
    /// Reads the `arch` slice of a thin or fat file.
    pub fn parse(file: &Bytes, arch: Arch) -> Result<Image> {
        let range = slice::select(file, arch)?;
        let data = &file[range.clone()];
        if data.starts_with(b"!<arch>\n") {
            return Err(Error::NotAnImage("static library"));
        }
        file_range(data, 0, size_of::<Header>() as u64, "the header")?;
        let header = Header::parse(data, 0)?;
        header.endian()?;
        slice::select(data, arch)?;
        let size = header.sizeofcmds.get(LE).into();
        file_range(
            data,
            size_of::<Header>() as u64,
            size,
            "the list of load commands",
        )?;

        let mut image = Image {
            file_offset: range.start as u64,
            data: file.slice(range),
            arch,
            kind: kind(header.filetype.get(LE))?,
            flags: header.flags.get(LE),
            ..Image::default()
        };
        for command in header.load_commands(LE, data, 0)? {
            image.read_command(command?)?;
        }
        let first = image
            .segments
            .iter()
            .find(|segment| segment.file_offset == 0 && segment.file_size != 0);
        image.base = first
            .ok_or_else(|| malformed("no segment holds the header"))?
            .address;
        if let Some(Entry::Main { address, .. }) = &mut image.entry {
            *address = address.wrapping_add(image.base);
        }
        Ok(image)
    }

    fn read_command(&mut self, command: LoadCommandData<LE>) -> Result<()> {
        let string = |offset| match command.string(LE, offset)? {
            text if text.len() <= LONGEST_PATH => Ok(OsStr::from_bytes(text)),
            _ => Err(malformed(format!(
                "it names a path of over {LONGEST_PATH} bytes"
            ))),
        };
        match command.variant()? {
            Command::Segment64(segment, sections) => self.read_segment(segment, sections)?,
            Command::Dylib(dylib) => {
                let uses = command.dylib_use_flags(LE, dylib)?.unwrap_or_default();
                let is = |kind, flag: macho::DylibUseFlags| {
                    command.cmd() == kind || uses.0 & flag.0 != 0
                };
                self.dependencies.push(Dependency {
                    install_name: string(dylib.dylib.name)?.into(),
                    current_version: dylib.dylib.current_version.get(LE).0,
                    weak: is(macho::LC_LOAD_WEAK_DYLIB, macho::DYLIB_USE_WEAK_LINK),
                    reexport: is(macho::LC_REEXPORT_DYLIB, macho::DYLIB_USE_REEXPORT),
                    upward: is(macho::LC_LOAD_UPWARD_DYLIB, macho::DYLIB_USE_UPWARD),
                    delayed: uses.0 & macho::DYLIB_USE_DELAYED_INIT.0 != 0,
                });
            }
            Command::IdDylib(id) => {
                self.install_name = Some(string(id.dylib.name)?.into());
                self.current_version = id.dylib.current_version.get(LE).0;
            }
            Command::Rpath(rpath) => self.rpaths.push(string(rpath.path)?.into()),
            Command::DyldEnvironment(setting) => {
                self.environment.push(string(setting.name)?.into())
            }
            Command::Uuid(uuid) => self.uuid = uuid.uuid,
            Command::EntryPoint(main) => {
                self.entry = Some(Entry::Main {
                    address: main.entryoff.get(LE),
                    stack_size: main.stacksize.get(LE),
                });
            }
            Command::Thread(_, state) if command.cmd() == macho::LC_UNIXTHREAD => {
                self.entry = Some(Entry::Thread {
                    address: program_counter(state, self.arch)?,
                });
            }
            Command::Routines64(routines) => {
                self.init_routine = Some(routines.init_address.get(LE))
            }
            Command::EncryptionInfo64(info) if info.cryptid.get(LE) != 0 => {
                let start = u64::from(info.cryptoff.get(LE));
                self.encrypted = Some(start..start + u64::from(info.cryptsize.get(LE)));
            }
            Command::BuildVersion(..) | Command::VersionMin(_) => {
                self.platform = self.platform.or(Platform::named_by(command, self.arch));
            }
            Command::Symtab(symtab) => self.tables.symtab = Some(*symtab),
            Command::Dysymtab(dysymtab) => self.tables.dysymtab = Some(*dysymtab),
            Command::DyldInfo(info) => {
                self.tables.dyld_info = Some(*info);
                self.read_export_trie(info.export_off.get(LE), info.export_size.get(LE))?;
            }
            Command::LinkeditData(table) if command.cmd() == macho::LC_DYLD_EXPORTS_TRIE => {
                self.read_export_trie(table.dataoff.get(LE), table.datasize.get(LE))?;
            }
            Command::LinkeditData(table) if command.cmd() == macho::LC_DYLD_CHAINED_FIXUPS => {
                self.tables.chained_fixups = Some(*table);
            }
            Command::LinkeditData(table) if command.cmd() == macho::LC_FUNCTION_STARTS => {
                self.tables.function_starts = Some(*table);
            }
            _ if command.cmd().0 & macho::LC_REQ_DYLD != 0 => {
                self.unknown_command = Some(command.cmd().0)
            }
            _ => {}
        }
        Ok(())
    }

    fn read_export_trie(&mut self, offset: u32, size: u32) -> Result<()> {
        let trie = file_range(&self.data, offset.into(), size.into(), "the export trie")?;
        self.tables.export_trie = Some(self.data.slice_ref(trie));
        Ok(())
    }

    fn read_segment(
        &mut self,
        command: &macho::SegmentCommand64<LE>,
        sections: &[u8],
    ) -> Result<()> {
        let segment = Segment {
            name: Name(command.segname),
            address: command.vmaddr.get(LE),
            size: command.vmsize.get(LE),
            file_offset: command.fileoff.get(LE),
            file_size: command.filesize.get(LE),
            protection: command.initprot.get(LE).0,
            read_only_after_fixups: command.flags.get(LE).0 & macho::SG_READ_ONLY.0 != 0,
        };
        let name = segment.name;
        file_range(
            &self.data,
            segment.file_offset,
            segment.file_size,
            format_args!("segment {name}"),
        )?;
        if segment.address.checked_add(segment.size).is_none() {
            return Err(malformed(format!(
                "segment {name} wraps around the address space"
            )));
        }
        self.sections.extend(
            command
                .sections(LE, sections)?
                .iter()
                .map(|section| Section {
                    name: Name(section.sectname),
                    segment: self.segments.len(),
                    address: section.addr.get(LE),
                    size: section.size.get(LE),
                    align: section.align.get(LE),
                    kind: macho::SectionType(section.flags.get(LE).0 as u8),
                    first_indirect_symbol: section.reserved1.get(LE),
                }),
        );
        self.segments.push(segment);
        if self.segments.len() > Segment::LIMIT {
            return Err(malformed(format!(
                "it has more than {} segments",
                Segment::LIMIT
            )));
        }
        Ok(())
    }
}

fn kind(file_type: macho::FileType) -> Result<Kind> {
    match file_type {
        macho::MH_EXECUTE => Ok(Kind::Executable),
        macho::MH_DYLIB => Ok(Kind::Dylib),
        macho::MH_BUNDLE => Ok(Kind::Bundle),
        macho::MH_OBJECT => Err(Error::NotAnImage("object file")),
        macho::MH_DSYM => Err(Error::NotAnImage("debug-symbol file")),
        macho::MH_DYLIB_STUB => Err(Error::NotAnImage("link stub")),
        _ => Err(Error::NotAnImage("file of another type")),
    }
}

impl Platform {
    /// `None` for a command that is about something else.
    pub fn named_by(command: LoadCommandData<LE>, arch: Arch) -> Option<Platform> {
        let (id, minimum, sdk) = match command.variant().ok()? {
            Command::BuildVersion(build, _) => (build.platform.get(LE), build.minos, build.sdk),
            Command::VersionMin(old) => (old_platform(command.cmd(), arch), old.version, old.sdk),
            _ => return None,
        };
        Some(Platform {
            id,
            minimum: minimum.get(LE).0,
            sdk: sdk.get(LE).0,
        })
    }
}

/// Before `LC_BUILD_VERSION`, a simulator was told from its device by the architecture.
fn old_platform(command: macho::LoadCommandType, arch: Arch) -> macho::Platform {
    let (device, simulator) = match command {
        macho::LC_VERSION_MIN_IPHONEOS => (macho::PLATFORM_IOS, macho::PLATFORM_IOSSIMULATOR),
        macho::LC_VERSION_MIN_TVOS => (macho::PLATFORM_TVOS, macho::PLATFORM_TVOSSIMULATOR),
        macho::LC_VERSION_MIN_WATCHOS => {
            (macho::PLATFORM_WATCHOS, macho::PLATFORM_WATCHOSSIMULATOR)
        }
        _ => return macho::PLATFORM_MACOS,
    };
    if arch == Arch::X86_64 {
        simulator
    } else {
        device
    }
}

/// A thread state is a flavour and a count, then the registers.
fn program_counter(state: &[u8], arch: Arch) -> Result<u64> {
    let register = if arch == Arch::X86_64 { 16 } else { 32 };
    let value = object::Bytes(state).read_at::<U64<LE>>(8 + 8 * register);
    Ok(value
        .map_err(|()| malformed("LC_UNIXTHREAD has no program counter"))?
        .get(LE))
}
