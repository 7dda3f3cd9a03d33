//! String literals: each that clang wrote for CoreFoundation is rewritten as one of Base's.

use std::ffi::c_void;

use objrun_runtime::ffi::objc_addLoadImageFunc;
use objrun_runtime::internals::{Slot, image_containing, lock_runtime};
use objrun_runtime::{Class, Text};

/// clang writes flags, characters and a length. Base reads UTF-8 and a length, a word earlier.
#[repr(C)]
struct Literal {
    isa: Slot<Option<Class>>,
    words: [Slot<usize>; 3],
}

const IS_UTF16: usize = 0x10;

/// What a literal's isa is linked to, and the class that it stands for.
static PLACEHOLDER: Slot<Option<Class>> = Slot::new(None);
static CLASS: Slot<Option<Class>> = Slot::new(None);

pub fn convert_from_now_on(placeholder: Class, class: Class) {
    PLACEHOLDER.set(Some(placeholder));
    CLASS.set(Some(class));
    objc_addLoadImageFunc(Some(convert_image));
}

extern "C-unwind" fn convert_image(header: *const c_void) {
    let runtime = lock_runtime();
    let Some(image) = image_containing(&runtime.images, header.addr()) else {
        return;
    };
    let section = &image.sections.constant_strings;
    if section.is_empty() {
        return;
    }
    // SAFETY: the section is an array of literals.
    let literals = unsafe {
        std::slice::from_raw_parts(
            section.start as *const Literal,
            section.len() / size_of::<Literal>(),
        )
    };
    let ours = literals
        .iter()
        .filter(|literal| literal.isa.get() == PLACEHOLDER.get());
    image.patch(literals, || ours.for_each(convert));
}

fn convert(literal: &Literal) {
    let [flags, mut characters, mut length] = literal.words.each_ref().map(Slot::get);
    if flags & IS_UTF16 != 0 {
        // SAFETY: the literal has that many units, which the compiler need not have aligned.
        let units = (0..length)
            .map(|index| unsafe { (characters as *const u16).add(index).read_unaligned() });
        let text = String::from_utf16_lossy(&units.collect::<Vec<_>>());
        (characters, length) = (Text::leak(text.as_bytes()).as_ptr() as usize, text.len());
    }
    literal.words[0].set(characters);
    literal.words[1].set(length);
    literal.isa.set(CLASS.get());
}
