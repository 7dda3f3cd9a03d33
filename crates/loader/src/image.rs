//! An image in memory.

use std::ffi::{CStr, CString, OsStr};
use std::mem::offset_of;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::*};

use objrun_image::{Image, Kind, Section, macho};
use objrun_plan::{ImageFile, ImageId, Node};

use crate::error::{Error, Result};
use crate::mapping::Mapping;
use crate::notify::State;

pub struct Loaded {
    pub(crate) id: ImageId,
    pub path: CString,
    /// The address of the Mach-O header, which is also the image's `dlopen` handle.
    pub header: u64,
    pub slide: u64,
    pub(crate) body: Body,
    /// The last [`State`] that the image has entered.
    state: AtomicU32,
    /// Calls of `dlopen` not yet matched by `dlclose`.
    pub(crate) opens: AtomicUsize,
    pinned: AtomicBool,
    /// Its symbols as gdb reads them, while gdb is attached.
    _debug_symbols: Option<crate::debug::gdb::Registration>,
}

pub(crate) enum Body {
    File(Arc<ImageFile>, Mapping),
    System(#[expect(dead_code, reason = "read through `Loaded::header`")] Box<SystemHeader>),
}

/// All that a system library shows to programs that walk the images: a `mach_header_64`, and a
/// `segment_command_64` for a `__TEXT` that holds just these two. Walkers count on finding one.
#[repr(C)]
#[derive(Default)]
pub(crate) struct SystemHeader {
    header: [u32; 8],
    command: [u32; 2],
    name: [u8; 16],
    text_address: u64,
    size_offset_and_file_size: [u64; 3],
    protections: [u32; 2],
    sections_and_flags: [u32; 2],
}

impl SystemHeader {
    fn new() -> Box<SystemHeader> {
        let size = size_of::<SystemHeader>();
        let command_size = (size - offset_of!(SystemHeader, command)) as u32;
        let mut this = Box::new(SystemHeader {
            header: [
                macho::MH_MAGIC_64,
                macho::CPU_TYPE_X86_64.0,
                macho::CPU_SUBTYPE_X86_64_ALL.0,
                macho::MH_DYLIB.0,
                1,
                command_size,
                macho::MH_TWOLEVEL.0,
                0,
            ],
            command: [macho::LC_SEGMENT_64.0, command_size],
            name: *b"__TEXT\0\0\0\0\0\0\0\0\0\0",
            size_offset_and_file_size: [size as u64, 0, size as u64],
            protections: [macho::VM_PROT_READ.0; 2],
            ..SystemHeader::default()
        });
        this.text_address = (&raw const *this) as u64;
        this
    }
}

impl Loaded {
    /// Checks a planned image and maps it.
    pub(crate) fn map(id: ImageId, node: &Node) -> Result<Loaded> {
        let (header, slide, body) = match node.file() {
            Some(file) => {
                file.image
                    .check_loadable()
                    .map_err(|error| Error::file(&node.path, error))?;
                let mapping = Mapping::new(file).map_err(|error| {
                    Error::file(&node.path, format_args!("cannot be mapped: {error}"))
                })?;
                (
                    file.image.base.wrapping_add(mapping.slide),
                    mapping.slide,
                    Body::File(file.clone(), mapping),
                )
            }
            None => {
                let header = SystemHeader::new();
                (header.text_address, 0, Body::System(header))
            }
        };
        Ok(Loaded {
            id,
            path: CString::new(node.path.as_os_str().as_bytes()).unwrap_or_default(),
            header,
            slide,
            body,
            state: AtomicU32::new(State::Mapped as u32),
            opens: AtomicUsize::new(0),
            pinned: AtomicBool::new(
                node.batch == ImageId::ROOT || node.image().is_none_or(must_stay),
            ),
            _debug_symbols: node
                .image()
                .and_then(|image| crate::debug::announce(image, slide)),
        })
    }

    pub fn path(&self) -> &Path {
        OsStr::from_bytes(self.path.as_bytes()).as_ref()
    }

    /// The last component of the path.
    pub fn name(&self) -> &str {
        let leaf = self
            .path
            .as_bytes_with_nul()
            .rsplit(|&byte| byte == b'/')
            .next()
            .unwrap_or_default();
        CStr::from_bytes_with_nul(leaf)
            .ok()
            .and_then(|leaf| leaf.to_str().ok())
            .unwrap_or("?")
    }

    /// `None` for a system library.
    pub fn image(&self) -> Option<&Image> {
        match &self.body {
            Body::File(file, _) => Some(&file.image),
            Body::System(_) => None,
        }
    }

    pub(crate) fn contains(&self, address: u64) -> bool {
        match &self.body {
            Body::File(_, mapping) => mapping.range.contains(&address),
            Body::System(_) => address == self.header,
        }
    }

    /// Where one of the file's addresses is in memory.
    pub(crate) fn slid(&self, address: u64) -> u64 {
        address.wrapping_add(self.slide)
    }

    /// One of the image's sections in memory. The program may be writing it, hence no reference.
    pub fn memory(&self, section: &Section) -> *mut [u8] {
        let is_mapped = self
            .image()
            .is_some_and(|image| image.segments[section.segment].is_mapped());
        std::ptr::slice_from_raw_parts_mut(
            self.slid(section.address) as *mut u8,
            if is_mapped { section.size as usize } else { 0 },
        )
    }

    pub(crate) fn has_reached(&self, state: State) -> bool {
        self.state.load(Acquire) >= state as u32
    }

    /// Moves on to `state`. False if the image had already got that far, perhaps on another thread.
    pub(crate) fn enter(&self, state: State) -> bool {
        self.state.fetch_max(state as u32, AcqRel) < state as u32
    }

    /// Keeps the image loaded for good.
    pub(crate) fn pin(&self) {
        self.pinned.store(true, Relaxed);
    }

    pub(crate) fn is_held(&self) -> bool {
        self.pinned.load(Relaxed) || self.opens.load(Relaxed) != 0
    }

    pub(crate) fn fault(&self, reason: impl ToString) -> Error {
        Error::file(self.path(), reason)
    }
}

/// The runtime keeps pointers into a dylib's metadata, and threads into their variables' image.
fn must_stay(image: &Image) -> bool {
    image.kind != Kind::Bundle && image.has_objc() || image.has_flag(macho::MH_HAS_TLV_DESCRIPTORS)
}
