//! The calls that ask what lies at an address: `dladdr`, and those of crash reporters and profilers.
//!
//! A system library's code is objrun's own or a host library's. Every call here gives it the header
//! and path that the list of images does. None takes the load lock or allocates; an address outside
//! the Mach-O images is looked for under glibc's lock.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use libc::{Dl_info, Elf64_Ehdr, Elf64_Phdr, PF_W, PT_LOAD};

use crate::error::log;
use crate::image::Loaded;
use crate::options::options;
use crate::process::{Process, current, published};
use crate::system::{LIBOBJC, LIBSYSTEM, system};

/// What glibc knows of an address.
fn in_host(address: u64) -> Option<Dl_info> {
    let mut info = MaybeUninit::uninit();
    // SAFETY: glibc fills `info` when it succeeds. Darwin's `Dl_info` is the same.
    unsafe {
        (libc::dladdr(address as *const _, info.as_mut_ptr()) != 0).then(|| info.assume_init())
    }
}

fn in_image(loaded: &Loaded, address: u64) -> Dl_info {
    let symbol = (loaded.image())
        .and_then(|image| image.symbol_at(address.wrapping_sub(loaded.slide)))
        .filter(|symbol| !symbol.name().is_empty());
    let (name, start) = match symbol {
        _ if address == loaded.header => (c"__dso_handle".as_ptr(), address),
        Some(symbol) => (
            crate::debug::c_name(symbol.name()).as_ptr().cast(),
            loaded.slid(symbol.address),
        ),
        None => (std::ptr::null(), 0),
    };
    Dl_info {
        dli_fname: loaded.path.as_ptr(),
        dli_fbase: loaded.header as *mut _,
        dli_sname: name,
        dli_saddr: start as *mut _,
    }
}

/// The image and the nearest symbol at `address`, which may also be in one of the host's libraries.
pub fn describe_address(address: u64) -> Option<Dl_info> {
    match published()?.image_at(address) {
        Some(loaded) => Some(in_image(loaded, address)),
        None => in_host(address),
    }
}

impl Process {
    fn system_library_holding(&self, found: &Dl_info) -> Option<&Loaded> {
        let install_name = system().library_holding(found)?;
        // The runtime is there even in a program that does not link it.
        let instead = || (self.system_library(LIBSYSTEM)).filter(|_| install_name == LIBOBJC);
        self.system_library(install_name).or_else(instead)
    }

    fn owner_of(&self, address: u64) -> Option<&Loaded> {
        match self.image_at(address) {
            Some(image) => Some(image),
            None => self.system_library_holding(&in_host(address)?),
        }
    }
}

extern "C" fn dladdr(address: u64, info: Option<&mut MaybeUninit<Dl_info>>) -> c_int {
    if options().print_apis {
        log(format_args!("dladdr({address:#x})"));
    }
    let (Some(info), Some(mut found)) = (info, describe_address(address)) else {
        return 0;
    };
    let process = current();
    if process.image_at(address).is_none()
        && let Some(library) = process.system_library_holding(&found)
    {
        (found.dli_fname, found.dli_fbase) = (library.path.as_ptr(), library.header as *mut _);
        // The host has no names for our own functions, nor for the variant that it picked of one.
        if found.dli_sname.is_null()
            && let Some(name) = system().symbol_at(address)
        {
            (found.dli_sname, found.dli_saddr) = (name.as_ptr(), address as *mut _);
        }
    }
    info.write(found);
    1
}

extern "C" fn dyld_image_header_containing_address(address: u64) -> u64 {
    (current().owner_of(address)).map_or(0, |image| image.header)
}

extern "C" fn dyld_image_path_containing_address(address: u64) -> *const c_char {
    (current().owner_of(address)).map_or(std::ptr::null(), |image| image.path.as_ptr())
}

extern "C" fn _dyld_image_containing_address(address: u64) -> bool {
    current().owner_of(address).is_some()
}

/// `dyld_image_uuid_offset`.
#[repr(C)]
#[derive(Default)]
struct ImageOffset {
    uuid: [u8; 16],
    offset: u64,
    header: u64,
}

unsafe extern "C" fn _dyld_images_for_addresses(
    count: u32,
    addresses: *const u64,
    places: *mut ImageOffset,
) {
    let process = current();
    let place = |address| {
        process.owner_of(address).map(|image| ImageOffset {
            uuid: image.uuid(),
            offset: address.wrapping_sub(image.header),
            header: image.header,
        })
    };
    for index in 0..count as usize {
        // SAFETY: the caller gives two arrays of that length.
        unsafe { (places.add(index)).write(place(*addresses.add(index)).unwrap_or_default()) };
    }
}

/// Whether the bytes lie in one read-only segment of an image that will never be unloaded.
extern "C" fn _dyld_is_memory_immutable(address: u64, size: u64) -> bool {
    let process = current();
    let fits = |start: u64, length: u64| {
        let offset = address.wrapping_sub(start);
        offset < length && size <= length - offset
    };
    if let Some(loaded) = process.image_at(address) {
        let mut segments = loaded.image().into_iter().flat_map(|image| &image.segments);
        return loaded.is_pinned()
            && segments.any(|segment| {
                segment.is_mapped()
                    && !segment.is_writable()
                    && fits(loaded.slid(segment.address), segment.size)
            });
    }
    let Some(found) = in_host(address).filter(|it| process.system_library_holding(it).is_some())
    else {
        return false;
    };
    // SAFETY: an ELF object's first segment holds its header and its program headers, and those
    // that stand for system libraries are never unloaded.
    let headers = unsafe {
        let header = &*found.dli_fbase.cast::<Elf64_Ehdr>();
        let first = found.dli_fbase.byte_add(header.e_phoff as usize);
        std::slice::from_raw_parts(first.cast::<Elf64_Phdr>(), header.e_phnum.into())
    };
    let mut segments = headers.iter().filter(|it| it.p_type == PT_LOAD).peekable();
    let linked_at = segments.peek().map_or(0, |first| first.p_vaddr);
    segments.any(|segment| {
        let start = found.dli_fbase as u64 + (segment.p_vaddr - linked_at);
        segment.p_flags & PF_W == 0 && fits(start, segment.p_memsz)
    })
}

/// `dyld_unwind_sections` is the header, then the address and size of each of the two sections.
extern "C" fn _dyld_find_unwind_sections(
    address: u64,
    sections: &mut MaybeUninit<[u64; 5]>,
) -> bool {
    let process = current();
    let Some(loaded) = process.image_at(address) else {
        return false;
    };
    let [dwarf, compact] = ["__eh_frame", "__unwind_info"].map(|name| {
        let section = loaded.image().and_then(|image| image.section(name));
        section.map_or((0, 0), |it| (loaded.slid(it.address), it.size))
    });
    sections.write([loaded.header, dwarf.0, dwarf.1, compact.0, compact.1]);
    true
}

objrun_exports::exports! {
    own: [
        dladdr, dyld_image_header_containing_address, dyld_image_path_containing_address,
        _dyld_image_containing_address, _dyld_images_for_addresses, _dyld_is_memory_immutable,
        _dyld_find_unwind_sections,
    ],
    named: ["_dyld_get_image_header_containing_address" => dyld_image_header_containing_address],
}
