//! An image in memory.

use std::ffi::{CStr, CString, OsStr};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::*};
use std::sync::{Arc, OnceLock};

use objrun_image::{Image, Kind, Section, macho};
use objrun_plan::{ImageFile, ImageId, Node};

use crate::error::{Error, Result};
use crate::mapping::Mapping;
use crate::state::State;
use crate::system::system;
use crate::system_header::SystemHeader;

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
    /// The links to it from images that `dlopen` loaded.
    pub(crate) clients: AtomicUsize,
    pinned: AtomicBool,
    /// Is set when its constructors have returned.
    pub(crate) constructed: OnceLock<()>,
    /// Its symbols as gdb reads them, while gdb is attached.
    _debug_symbols: Option<crate::debug::gdb::Registration>,
}

pub(crate) enum Body {
    File(Arc<ImageFile>, Mapping),
    System(SystemHeader),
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
                let header = SystemHeader::of_library(
                    node.path.as_os_str().as_bytes(),
                    system().version(&node.path),
                );
                (header.addresses().start, 0, Body::System(header))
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
            clients: AtomicUsize::new(0),
            constructed: OnceLock::new(),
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

    /// All zeros if it has none.
    pub(crate) fn uuid(&self) -> [u8; 16] {
        self.image().map(|image| image.uuid).unwrap_or_default()
    }

    /// Its file's time of modification, in seconds. 0 if it has no file.
    pub(crate) fn modified(&self) -> i64 {
        match &self.body {
            Body::File(file, _) => file.file.stamp.map_or(0, |stamp| stamp.modified.0),
            Body::System(_) => 0,
        }
    }

    pub(crate) fn addresses(&self) -> Range<u64> {
        match &self.body {
            Body::File(_, mapping) => mapping.range.clone(),
            Body::System(header) => header.addresses(),
        }
    }

    /// For when the runtime has had its chance to rewrite the image's lists.
    pub(crate) fn protect_constant_data(&self) {
        if let Body::File(file, mapping) = &self.body {
            mapping.protect_constant_data(&file.image);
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

    pub(crate) fn is_pinned(&self) -> bool {
        self.pinned.load(Relaxed)
    }

    pub(crate) fn is_held(&self) -> bool {
        self.is_pinned() || self.opens.load(Relaxed) != 0
    }

    pub(crate) fn fault(&self, reason: impl ToString) -> Error {
        Error::file(self.path(), reason)
    }
}

/// The runtime keeps pointers into a dylib's metadata, and threads into their variables' image.
fn must_stay(image: &Image) -> bool {
    image.kind != Kind::Bundle && image.has_objc() || image.has_flag(macho::MH_HAS_TLV_DESCRIPTORS)
}
