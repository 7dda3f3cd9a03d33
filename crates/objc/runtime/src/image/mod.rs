//! A loaded image, as the runtime sees it: a path, some sections, and what may be written.
//!
//! [`macho`] and [`elf`] each find those in their own format. Nothing past this module knows which
//! one an image came from. An image does not change, and needs no lock.

pub mod elf;
pub mod macho;

use std::collections::BTreeMap;
use std::ffi::CString;
use std::ops::Range;
use std::sync::Arc;

pub use objrun_linux::elf::{Segment, entries};
use objrun_linux::memory;

use crate::class::Class;
use crate::fatal;
use crate::metadata::{Category, List, Property, Stub};
use crate::protocol::Protocol;
use crate::support::ffi::Text;
use crate::support::slot::Slot;

#[derive(Default)]
pub struct Sections {
    pub selector_refs: &'static [Slot<Text>],
    pub classes: &'static [Class],
    pub non_lazy_classes: &'static [Class],
    pub stubs: &'static [Stub],
    pub class_refs: &'static [Slot<Option<Class>>],
    pub super_refs: &'static [Slot<Option<Class>>],
    pub categories: &'static [&'static Category],
    /// Those that an older runtime must not see, since their classes may be stubs.
    pub stub_categories: &'static [&'static Category],
    pub non_lazy_categories: &'static [&'static Category],
    pub protocols: &'static [Protocol],
    pub protocol_refs: &'static [Slot<Protocol>],
    /// The addresses of the string literals, which are Foundation's concern.
    pub constant_strings: Range<usize>,
}

impl Sections {
    /// Collects the sections by their names, which both formats spell alike but for underscores.
    ///
    /// # Safety
    /// `find` gives the addresses of the named section of a loaded image, or an empty range.
    pub unsafe fn find(find: impl Fn(&str) -> Range<usize>) -> Self {
        // SAFETY: the caller's promise, and the ABI's for what each section holds.
        unsafe {
            Self {
                selector_refs: entries(find("objc_selrefs")),
                classes: entries(find("objc_classlist")),
                non_lazy_classes: entries(find("objc_nlclslist")),
                stubs: entries(find("objc_stublist")),
                class_refs: entries(find("objc_classrefs")),
                super_refs: entries(find("objc_superrefs")),
                categories: entries(find("objc_catlist")),
                stub_categories: entries(find("objc_catlist2")),
                non_lazy_categories: entries(find("objc_nlcatlist")),
                protocols: entries(find("objc_protolist")),
                protocol_refs: entries(find("objc_protorefs")),
                constant_strings: find("cfstring"),
            }
        }
    }
}

pub struct ObjcImage {
    pub path: CString,
    /// The address of the Mach-O or ELF header.
    pub header: usize,
    /// Where two overlap, the first holds.
    pub segments: Vec<Segment>,
    pub sections: Sections,
    pub is_bundle: bool,
    pub categories_have_class_properties: bool,
    /// Why this executable's objects must have a raw isa, if they must.
    pub needs_raw_isa: Option<&'static str>,
    /// Whether this is an executable so old that popping a stale pool only warns.
    pub tolerates_bad_pool_pops: bool,
}

impl ObjcImage {
    /// Valid while the image is loaded.
    pub fn path(&self) -> Text {
        // SAFETY: it is a C string, and the runtime keeps the image while it is loaded.
        unsafe { Text::from_ptr(self.path.as_ptr()) }.expect("a CString is not null")
    }

    pub fn segment_at(&self, address: usize) -> Option<&Segment> {
        self.segments
            .iter()
            .find(|segment| segment.addresses.contains(&address))
    }

    pub fn contains(&self, address: usize) -> bool {
        self.segment_at(address).is_some()
    }

    pub(crate) fn class_properties(&self, category: &'static Category) -> List<Property> {
        match self.categories_have_class_properties {
            // SAFETY: the image says that this field follows the others.
            true => unsafe { *std::ptr::from_ref(category).add(1).cast() },
            false => List::EMPTY,
        }
    }

    /// Runs `write`, which changes `cells`, lifting their write protection meanwhile if they have any.
    pub fn patch<T>(&self, cells: &[T], write: impl FnOnce()) {
        let start = cells.as_ptr() as usize;
        let segment = self
            .segment_at(start)
            .filter(|segment| segment.protection & libc::PROT_WRITE == 0);
        let Some(&Segment { protection, .. }) = segment else {
            return write();
        };
        let protect = |protection| {
            let into_page = start % objrun_arch::pages::host();
            let (first_page, size) = (start - into_page, into_page + size_of_val(cells));
            // SAFETY: the pages are this image's, and stay readable throughout.
            if let Err(error) = unsafe { memory::protect(first_page, size, protection) } {
                fatal!("cannot write to {}: {error}", self.path());
            }
        };
        protect(protection | libc::PROT_WRITE);
        write();
        protect(protection);
    }
}

/// Images in the order of their reading, of which any can be found by address.
#[derive(Default)]
pub struct Images {
    list: Vec<Arc<ObjcImage>>,
    by_segment_start: BTreeMap<usize, Arc<ObjcImage>>,
}

impl Images {
    pub const fn new() -> Self {
        Self {
            list: Vec::new(),
            by_segment_start: BTreeMap::new(),
        }
    }

    pub fn push(&mut self, image: Arc<ObjcImage>) {
        for segment in image.segments.iter().filter(|it| !it.addresses.is_empty()) {
            (self.by_segment_start).insert(segment.addresses.start, image.clone());
        }
        self.list.push(image);
    }

    pub fn with_header(&self, header: usize) -> Option<&Arc<ObjcImage>> {
        containing(self, header).filter(|image| image.header == header)
    }

    pub fn remove(&mut self, header: usize) -> Option<Arc<ObjcImage>> {
        let image = self.with_header(header)?.clone();
        for segment in image.segments.iter().filter(|it| !it.addresses.is_empty()) {
            self.by_segment_start.remove(&segment.addresses.start);
        }
        let position = self.list.iter().rposition(|it| Arc::ptr_eq(it, &image))?;
        Some(self.list.remove(position))
    }
}

impl std::ops::Deref for Images {
    type Target = Vec<Arc<ObjcImage>>;

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

pub fn containing(images: &Images, address: usize) -> Option<&Arc<ObjcImage>> {
    let (_, nearest) = images.by_segment_start.range(..=address).next_back()?;
    nearest.contains(address).then_some(nearest)
}

/// [`ObjcImage::patch`], in whichever image holds `cells`.
pub fn patch<T>(images: &Images, cells: &[T], write: impl FnOnce()) {
    match containing(images, cells.as_ptr() as usize) {
        Some(image) => image.patch(cells, write),
        None => write(),
    }
}
