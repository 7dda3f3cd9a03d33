//! For a Base that was linked with `-Bsymbolic-functions`, as Ubuntu links every library.
//!
//! It calls its own allocator and blocks runtime directly, with no import to rebind. So each of those
//! functions is made to begin with a jump to ours. No lock is needed, as none of Base's code has run.

use std::cell::Cell;
use std::ffi::CStr;

use objrun_gcc::imports;
use objrun_runtime::image::Image;
use objrun_runtime::image::elf::objects::LoadedObject;

const FUNCTIONS: [&CStr; 10] = [
    c"NSAllocateObject",
    c"NSCopyObject",
    c"NSDeallocateObject",
    c"NSDecrementExtraRefCountWasZero",
    c"NSExtraRefCount",
    c"NSIncrementExtraRefCount",
    c"_Block_copy",
    c"_Block_object_assign",
    c"_Block_object_dispose",
    c"_Block_release",
];

/// GCC starts each function at a multiple of this when it optimises, so each has this much room.
const ALIGNMENT: usize = 16;

pub struct Entries(Vec<(&'static CStr, *const ())>);

impl Entries {
    /// `None` if a function is missing, or may be too short for a jump.
    pub fn of(base: &LoadedObject) -> Option<Self> {
        let entry = |name| {
            let address = imports::definition(base, name)?;
            (address.addr().is_multiple_of(ALIGNMENT)).then_some((name, address))
        };
        FUNCTIONS
            .into_iter()
            .map(entry)
            .collect::<Option<_>>()
            .map(Self)
    }

    pub fn redirect(self, image: &Image, replacement: impl Fn(&[u8]) -> Option<*const ()>) {
        for (name, entry) in self.0 {
            let ours = replacement(name.to_bytes()).expect("each function has a replacement");
            // movabs rax, ours; jmp rax
            let jump = [&[0x48, 0xb8][..], &ours.addr().to_le_bytes(), &[0xff, 0xe0]].concat();
            // SAFETY: the function has this much room, and nothing is running it.
            let room: &[Cell<u8>] = unsafe { std::slice::from_raw_parts(entry.cast(), jump.len()) };
            let write = |(cell, &byte): (&Cell<u8>, _)| cell.set(byte);
            image.patch(room, || room.iter().zip(&jump).for_each(write));
        }
    }
}
