//! Finds the description of an address in an ELF object.
//!
//! glibc's `_dl_find_object` takes no lock, unlike `dl_iterate_phdr`, whose lock a `fork` can leave
//! held for ever. The price is that nothing tells us of a `dlclose`.

use std::ffi::{c_char, c_int, c_void};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{mem, ptr, slice};

use crate::dwarf::Fde;
use crate::step::Source;

/// `struct link_map`, as far as it is public.
#[repr(C)]
struct LinkMap {
    bias: usize,
    name: *const c_char,
    dynamic: *const c_void,
    next: *const LinkMap,
    previous: *const LinkMap,
}

/// `struct dl_find_object`.
#[repr(C)]
struct Object {
    flags: u64,
    start: usize,
    end: usize,
    link_map: *const LinkMap,
    eh_frame_hdr: *const FrameIndex,
    reserved: [u64; 7],
}

/// `.eh_frame_hdr`. A sorted table follows, of each function's offset from here and its FDE's.
#[repr(C)]
struct FrameIndex {
    format: [u8; 4],
    eh_frame: i32,
    count: u32,
}

/// Version 1, with the encodings that every linker uses for the three fields.
const INDEX_FORMAT: [u8; 4] = [1, 0x1b, 0x03, 0x3b];

unsafe extern "C" {
    safe fn _dl_find_object(address: usize, result: &mut mem::MaybeUninit<Object>) -> c_int;
}

/// Where the objects of [`note_permanent`] start. Any more than this are only slower to unwind.
static PERMANENT: [AtomicUsize; 128] = [const { AtomicUsize::new(0) }; 128];

/// Says that the ELF object which holds an address will never be unloaded, so that its steps need
/// no check against its tables at each use.
pub fn note_permanent(address: usize) {
    if let Some(object) = Object::holding(address).filter(|object| !object.is_permanent()) {
        let claim = |slot: &AtomicUsize| slot.compare_exchange(0, object.start, Relaxed, Relaxed);
        PERMANENT.iter().any(|slot| claim(slot).is_ok());
    }
}

impl Object {
    fn holding(address: usize) -> Option<Self> {
        let mut object = mem::MaybeUninit::zeroed();
        // SAFETY: any mixture of zeros and glibc's values is an `Object`.
        (_dl_find_object(address, &mut object) == 0).then(|| unsafe { object.assume_init() })
    }

    fn is_permanent(&self) -> bool {
        let noted = PERMANENT.iter().map(|slot| slot.load(Relaxed));
        let mut noted = noted.take_while(|&start| start != 0);
        noted.any(|start| start == self.start) || self.came_at_start_up()
    }

    /// Whether this is certainly one of the objects that the process started with, which stay.
    /// `dlopen` appends to the list, so all that precede the dynamic linker's own entry are.
    fn came_at_start_up(&self) -> bool {
        // SAFETY: this only reads the auxiliary vector.
        let linker = Self::holding(unsafe { libc::getauxval(libc::AT_BASE) } as usize);
        let mut map = linker.map_or(ptr::null(), |linker| linker.link_map);
        while !map.is_null() && map != self.link_map {
            // SAFETY: the entry is that of an object that is never unloaded.
            map = unsafe { (*map).previous };
        }
        !map.is_null()
    }
}

pub(crate) fn in_loaded_object(pc: usize) -> Option<Source> {
    let object = Object::holding(pc)?;
    // SAFETY: glibc gives the object's `PT_GNU_EH_FRAME` segment, or null.
    let index = unsafe { object.eh_frame_hdr.as_ref() }?;
    if index.format != INDEX_FORMAT {
        return None;
    }
    // SAFETY: in this format, `count` pairs of offsets follow the header.
    let table: &[[i32; 2]] =
        unsafe { slice::from_raw_parts(object.eh_frame_hdr.add(1).cast(), index.count as usize) };
    let address = |offset: i32| (object.eh_frame_hdr as usize).wrapping_add_signed(offset as isize);
    let after = table.partition_point(|&[function, _]| address(function) <= pc);
    let &[_, fde] = table[..after].last()?;
    // SAFETY: the linker's table points at FDEs, in an object that is running.
    let fde = unsafe { Fde::at_address(address(fde)) }.filter(|fde| fde.covers(pc))?;
    Some(if object.is_permanent() {
        Source::Lasting(fde)
    } else {
        Source::Unloadable(fde)
    })
}
