//! Checked views of a Mach-O file.
//!
//! [`Image::parse`] picks one architecture's slice and reads its load commands. Everything else
//! (fixups, exports, symbols) is read when asked for, so a large file costs only what is used.
//! Addresses are the file's own, before any slide.

#![forbid(unsafe_code)]

mod chains;
mod commands;
pub mod demangle;
mod error;
mod exports;
mod fixup_types;
mod fixups;
mod initializers;
mod layout;
pub mod objc;
mod opcodes;
mod relocations;
mod slice;
mod symbols;

use std::ffi::OsString;
use std::ops::Range;
use std::path::PathBuf;

pub use bytes::Bytes;
use object::LittleEndian as LE;
pub use object::macho;

pub use error::{Error, Result};
pub use exports::Export;
pub use fixup_types::{Binding, Fixup, Import, Lazy, Ordinal, Value};
pub use layout::{Name, PAGE_SIZE, Section, Segment};
pub use slice::{Arch, architectures, has_code_for, is_mach_o};
pub use symbols::Symbol;

/// One architecture of an executable, dylib or bundle.
#[derive(Default)]
pub struct Image {
    data: Bytes,
    /// Where this slice starts in a fat file.
    pub file_offset: u64,
    pub arch: Arch,
    pub kind: Kind,
    pub flags: macho::FileFlags,
    /// The address of the Mach-O header.
    pub base: u64,
    pub segments: Vec<Segment>,
    pub sections: Vec<Section>,
    pub install_name: Option<PathBuf>,
    pub current_version: u32,
    /// In load-command order: library ordinal 1 is the first.
    pub dependencies: Vec<Dependency>,
    pub rpaths: Vec<PathBuf>,
    /// `NAME=value` settings from `LC_DYLD_ENVIRONMENT`.
    pub environment: Vec<OsString>,
    pub uuid: [u8; 16],
    pub platform: Option<Platform>,
    pub entry: Option<Entry>,
    /// The slice's bytes that the App Store has encrypted.
    pub encrypted: Option<Range<u64>>,
    /// The function named by the linker's `-init`.
    pub init_routine: Option<u64>,
    /// A command that the file says its loader must understand, and we do not.
    unknown_command: Option<u32>,
    tables: Tables,
}

/// The load commands that point into `__LINKEDIT`.
#[derive(Default)]
struct Tables {
    dyld_info: Option<macho::DyldInfoCommand<LE>>,
    chained_fixups: Option<macho::LinkeditDataCommand<LE>>,
    export_trie: Option<Bytes>,
    function_starts: Option<macho::LinkeditDataCommand<LE>>,
    symtab: Option<macho::SymtabCommand<LE>>,
    dysymtab: Option<macho::DysymtabCommand<LE>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Executable,
    Dylib,
    Bundle,
}

/// A library that an image links.
#[derive(Clone, Debug)]
pub struct Dependency {
    pub install_name: PathBuf,
    /// That of the copy which the image was linked against.
    pub current_version: u32,
    /// May be missing.
    pub weak: bool,
    /// Its exports count as this image's own.
    pub reexport: bool,
    /// Links back to this image, so need not be initialized first.
    pub upward: bool,
    /// Is mapped and bound with this image, but initialized only by a `dlopen`.
    pub delayed: bool,
}

/// What an image was built for. Versions are packed as `xxxx.yy.zz`.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    pub id: macho::Platform,
    pub minimum: u32,
    pub sdk: u32,
}

/// Where an executable starts.
#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// `LC_MAIN`: `main` itself. A `stack_size` of 0 means the default.
    Main { address: u64, stack_size: u64 },
    /// `LC_UNIXTHREAD`: start-up code that expects the stack of a new process.
    Thread { address: u64 },
}

impl Image {
    /// The whole slice.
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    pub fn has_flag(&self, flag: macho::FileFlags) -> bool {
        self.flags.0 & flag.0 != 0
    }

    /// Whether the executable asks that nothing outside it steer its launch.
    pub fn is_restricted(&self) -> bool {
        (self.segments.iter()).any(|segment| segment.name == "__RESTRICT")
    }

    /// The pairs of a replacement and the function that it replaces.
    pub fn interposing_section(&self) -> Option<&Section> {
        (self.sections.iter())
            .find(|section| section.name == "__interpose" || section.kind == macho::S_INTERPOSING)
    }

    /// Whether the Objective-C runtime is told of this image.
    pub fn has_objc(&self) -> bool {
        self.section("__objc_imageinfo").is_some()
    }
}
