//! Reads a Mach-O image that the loader has mapped, and has already checked.
//!
//! The loader knows the runtime only by the three callbacks here.

use std::ffi::c_char;
use std::ops::Range;

use object::LittleEndian as LE;
use object::macho::{self, MachHeader64};
use object::read::macho::{LoadCommandVariant, MachHeader, Section, Segment as _};

use super::{ObjcImage, Sections, Segment};
use crate::support::ffi::Text;
use crate::{fatal, launch};

const MACOS_10_11: u32 = 0x000a_0b00;
const MACOS_10_12: u32 = 0x000a_0c00;

pub type Mapped = unsafe extern "C-unwind" fn(u32, *const *const c_char, *const *const ());
pub type Notified = unsafe extern "C-unwind" fn(*const c_char, *const ());
/// The loader's `_dyld_objc_notify_register(mapped, init, unmapped)`.
pub type NotifyRegister = unsafe extern "C-unwind" fn(Mapped, Notified, Notified);

pub(crate) unsafe extern "C-unwind" fn mapped(
    count: u32,
    paths: *const *const c_char,
    headers: *const *const (),
) {
    // SAFETY: the loader passes that many paths and headers of bound images.
    let batch = (0..count as usize)
        .map(|index| unsafe { read(*paths.add(index), (*headers.add(index)).cast()) });
    launch::map_images(batch.collect());
}

pub(crate) extern "C-unwind" fn initializing(_path: *const c_char, header: *const ()) {
    launch::load_images(header as usize);
}

pub(crate) unsafe extern "C-unwind" fn unmapping(_path: *const c_char, header: *const ()) {
    // SAFETY: the loader is about to unmap the image, so nothing may use its classes again.
    unsafe { launch::unmap_image(header as usize) };
}

/// # Safety
/// `path` is a C string, and `header` begins a mapped image.
unsafe fn read(path: *const c_char, header: *const MachHeader64<LE>) -> ObjcImage {
    // SAFETY: the caller's promise. The load commands follow the header.
    let (path, header, commands) = unsafe {
        let size = size_of::<MachHeader64<LE>>() + (*header).sizeofcmds(LE) as usize;
        (
            Text::from_ptr(path).unwrap_or(Text::new(c"??")),
            &*header,
            std::slice::from_raw_parts(header.cast(), size),
        )
    };
    let layout = Layout::read(header, commands)
        .unwrap_or_else(|error| fatal!("cannot read {path}: {error}"));

    const HAS_CATEGORY_CLASS_PROPERTIES: u32 = 1 << 6;
    // SAFETY: the image info is a version and flags, and the other sections are what their names say.
    let (info, sections) = unsafe {
        (
            super::entries::<u32>(layout.section("objc_imageinfo")),
            Sections::find(|name| layout.section(name)),
        )
    };
    let needs_raw_isa = match header.filetype(LE) {
        macho::MH_EXECUTE if layout.has_section("objc_rawisa") => {
            Some("the app has a __DATA,__objc_rawisa section")
        }
        macho::MH_EXECUTE if layout.predates(MACOS_10_11) => {
            Some("the app is too old (SDK before 10.11)")
        }
        _ => None,
    };
    let tolerates_bad_pool_pops =
        header.filetype(LE) == macho::MH_EXECUTE && layout.predates(MACOS_10_12);
    ObjcImage {
        path: path.as_c_str().into(),
        header: commands.as_ptr() as usize,
        segments: layout.segments,
        sections,
        is_bundle: header.filetype(LE) == macho::MH_BUNDLE,
        categories_have_class_properties: info
            .get(1)
            .is_some_and(|flags| flags & HAS_CATEGORY_CLASS_PROPERTIES != 0),
        needs_raw_isa,
        tolerates_bad_pool_pops,
    }
}

#[derive(Default)]
struct Layout<'a> {
    segments: Vec<Segment>,
    data_sections: Vec<(&'a [u8], Range<usize>)>,
    /// Only the older load command can name an SDK that is old enough to matter.
    old_sdk: Option<u32>,
}

impl<'a> Layout<'a> {
    fn read(header: &MachHeader64<LE>, bytes: &'a [u8]) -> object::Result<Self> {
        let mut layout = Self::default();
        let mut slide = 0;
        for command in header.load_commands(LE, bytes, 0)? {
            let command = command?;
            match command.variant()? {
                LoadCommandVariant::Segment64(segment, sections) => {
                    // The segment that holds the header comes before all but the null page.
                    if segment.fileoff(LE) == 0 && segment.filesize(LE) != 0 {
                        slide = (bytes.as_ptr() as u64).wrapping_sub(segment.vmaddr(LE));
                    }
                    let slid = |address: u64, size: u64| {
                        let start = address.wrapping_add(slide) as usize;
                        start..start + size as usize
                    };
                    // Mach's three protection bits are those of mprotect.
                    let mut protection = segment.initprot(LE).0 as i32;
                    if segment.flags.get(LE).contains(macho::SG_READ_ONLY) {
                        protection &= !libc::PROT_WRITE;
                    }
                    if protection != 0 {
                        let addresses = slid(segment.vmaddr(LE), segment.vmsize(LE));
                        layout.segments.push(Segment {
                            addresses,
                            protection,
                        });
                    }
                    if segment.name().starts_with(b"__DATA") {
                        let sections = segment.sections(LE, sections)?.iter();
                        layout.data_sections.extend(
                            sections.map(|each| (each.name(), slid(each.addr(LE), each.size(LE)))),
                        );
                    }
                }
                LoadCommandVariant::VersionMin(version)
                    if command.cmd() == macho::LC_VERSION_MIN_MACOSX =>
                {
                    layout.old_sdk = Some(version.sdk.get(LE).0);
                }
                _ => {}
            }
        }
        Ok(layout)
    }

    fn predates(&self, sdk: u32) -> bool {
        self.old_sdk.is_some_and(|own| own < sdk)
    }

    fn find(&self, name: &str) -> Option<&Range<usize>> {
        let named = self
            .data_sections
            .iter()
            .find(|(each, _)| each.strip_prefix(b"__") == Some(name.as_bytes()));
        named.map(|(_, addresses)| addresses)
    }

    fn has_section(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn section(&self, name: &str) -> Range<usize> {
        self.find(name).cloned().unwrap_or_default()
    }
}
