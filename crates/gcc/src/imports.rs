//! Points an ELF image's imports at other definitions.
//!
//! The order of libraries cannot be relied on for that: programs list GNUstep before the runtime,
//! and GNUstep has definitions of its own. No lock is needed, as the image's code has not run yet.

use std::ffi::CStr;

use libc::Elf64_Sym;
use objrun_runtime::Text;
use objrun_runtime::image::Image;
use objrun_runtime::image::elf::objects::LoadedObject;
use objrun_runtime::support::slot::Slot;

const DT_STRTAB: usize = 5;
const DT_SYMTAB: usize = 6;
const DT_GNU_HASH: usize = 0x6fff_fef5;

const R_X86_64_GLOB_DAT: u32 = 6;
const R_X86_64_JUMP_SLOT: u32 = 7;

/// The slots of the global offset table, each with the name of its symbol.
pub fn slots(object: &LoadedObject) -> impl Iterator<Item = (Text, &'static Slot<*const ()>)> {
    (object.imports())
        .filter(|each| matches!(each.kind, R_X86_64_GLOB_DAT | R_X86_64_JUMP_SLOT))
        // SAFETY: glibc has applied the relocation, so its slot is sound.
        .map(|each| (each.name, unsafe { &*(each.slot as *const Slot<_>) }))
}

/// The address of an object's own definition. `dlsym` would need a handle, and to open a library
/// during a launch runs other libraries' constructors early.
pub fn definition(object: &LoadedObject, name: &CStr) -> Option<*const ()> {
    let hash = (name.to_bytes().iter()).fold(5381u32, |hash, &byte| {
        hash.wrapping_mul(33).wrapping_add(byte.into())
    });
    let table = object.dynamic_address(DT_GNU_HASH)? as *const u32;
    let symbols = object.dynamic_address(DT_SYMTAB)? as *const Elf64_Sym;
    let strings = object.dynamic_address(DT_STRTAB)?;
    // SAFETY: the table is a header, a filter of 64-bit words, the buckets, and a word for each
    // defined symbol, whose lowest bit ends its bucket's run.
    unsafe {
        let [bucket_count, first, filter_size, _] =
            table.cast::<[u32; 4]>().read().map(|word| word as usize);
        let buckets = table.add(4 + 2 * filter_size);
        let mut index = Some(*buckets.add(hash as usize % bucket_count) as usize)
            .filter(|&index| index != 0)?;
        loop {
            let symbol = &*symbols.add(index);
            if CStr::from_ptr((strings + symbol.st_name as usize) as _) == name {
                return Some((object.bias + symbol.st_value as usize) as _);
            }
            if *buckets.add(bucket_count + index - first) & 1 != 0 {
                return None;
            }
            index += 1;
        }
    }
}

/// Gives each import the address that `replacement` has for its name, if it has one.
pub fn rebind(
    object: &LoadedObject,
    image: &Image,
    replacement: impl Fn(&[u8]) -> Option<*const ()>,
) {
    let mut changes: Vec<_> = slots(object)
        .filter_map(|(name, slot)| Some((slot, replacement(name.bytes())?)))
        .filter(|(slot, new)| slot.get() != *new)
        .collect();
    changes.sort_by_key(|(slot, _)| slot.address());
    let segment = |slot: &Slot<_>| image.segment_at(slot.address()).map(std::ptr::from_ref);
    // The write protection of each segment is lifted once.
    for run in changes.chunk_by(|(one, _), (other, _)| segment(one) == segment(other)) {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let count = (last.address() - first.address()) / size_of::<usize>() + 1;
        // SAFETY: these words lie within one segment.
        let span =
            unsafe { std::slice::from_raw_parts(first.address() as *const Slot<usize>, count) };
        image.patch(span, || run.iter().for_each(|(slot, new)| slot.set(*new)));
    }
}
