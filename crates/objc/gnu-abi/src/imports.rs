//! Points an ELF image's imports at other definitions.
//!
//! The order of libraries cannot be relied on for that: programs list GNUstep before the runtime,
//! and GNUstep has definitions of its own. No lock is needed, as the image's code has not run yet.

use objrun_runtime::Text;
use objrun_runtime::internals::{LoadedObject, ObjcImage, Slot};

use crate::arch::relocations::{GLOB_DAT, JUMP_SLOT};

/// The slots of the global offset table, each with the name of its symbol.
pub fn slots(object: &LoadedObject) -> impl Iterator<Item = (Text, &'static Slot<*const ()>)> {
    (object.imports())
        .filter(|each| matches!(each.kind, GLOB_DAT | JUMP_SLOT))
        .map(|each| {
            // SAFETY: glibc has applied the relocation, so its slot is sound.
            let slot = unsafe { &*(each.slot as *const Slot<_>) };
            (Text::new(each.name), slot)
        })
}

/// Gives each import the address that `replacement` has for its name, if it has one.
pub fn rebind(
    object: &LoadedObject,
    image: &ObjcImage,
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
