//! GCC's functions over type encodings. Like GCC's, they stop at an encoding that they cannot read.

pub mod call;
mod types;

use std::ffi::{c_char, c_int, c_uint};
use std::mem::MaybeUninit;

use objrun_runtime::support::ffi::Out;
use objrun_runtime::{Text, fatal};
use types::{Layout, Record, WORD};

fn unknown(encoding: Text) -> ! {
    fatal!("unknown type {encoding}")
}

fn layout(encoding: Text) -> Layout {
    types::layout(encoding.bytes()).unwrap_or_else(|| unknown(encoding))
}

/// A tail of a C string, as a C string.
fn text(tail: &'static [u8]) -> Text {
    // SAFETY: every caller has sliced from the front only, so the terminator follows.
    unsafe { Text::from_ptr(tail.as_ptr().cast()) }.expect("a slice is not null")
}

/// The parsers may return an empty slice that points nowhere, so the tail is found by its length.
fn tail(encoding: Text, skip: impl FnOnce(&[u8]) -> &[u8]) -> *const c_char {
    let bytes = encoding.bytes();
    bytes[bytes.len() - skip(bytes).len()..].as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn objc_sizeof_type(encoding: Text) -> c_int {
    layout(encoding).size as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_alignof_type(encoding: Text) -> c_int {
    layout(encoding).alignment as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_aligned_size(encoding: Text) -> c_int {
    let Layout { size, alignment } = layout(encoding);
    size.next_multiple_of(alignment) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_promoted_size(encoding: Text) -> c_int {
    layout(encoding).size.next_multiple_of(WORD) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_type_qualifiers(encoding: Text) -> *const c_char {
    tail(encoding, types::skip_qualifiers)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_typespec(encoding: Text) -> *const c_char {
    tail(encoding, types::skip)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_offset(encoding: Text) -> *const c_char {
    tail(encoding, types::skip_offset)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_argspec(encoding: Text) -> *const c_char {
    tail(encoding, |rest| types::skip_offset(types::skip(rest)))
}

/// The `_F_` flags of `<objc/runtime.h>`.
#[unsafe(no_mangle)]
extern "C" fn objc_get_type_qualifiers(encoding: Text) -> c_uint {
    let flags = encoding.bytes().iter().map_while(|letter| match letter {
        b'r' | b'n' => Some(0x01),
        b'o' => Some(0x02),
        b'N' => Some(0x03),
        b'O' => Some(0x04),
        b'R' => Some(0x08),
        b'V' => Some(0x10),
        b'|' => Some(0x20),
        _ => None,
    });
    flags.fold(0, |all, flag| all | flag)
}

/// `struct objc_struct_layout`: a [`Record`], as the caller keeps it between steps.
#[repr(C)]
struct Walk {
    /// What follows the opening bracket.
    inside: Text,
    rest: Text,
    current: Option<Text>,
    bits: c_uint,
    alignment_in_bits: c_uint,
}

impl Walk {
    fn new(inside: Text, record: &Record<'static>) -> Self {
        Self {
            inside,
            rest: if record.rest.is_empty() {
                unknown(inside)
            } else {
                text(record.rest)
            },
            current: record.current.map(text),
            bits: record.bits as c_uint,
            alignment_in_bits: 8 * record.alignment as c_uint,
        }
    }

    fn record(&self) -> Record<'static> {
        Record {
            // SAFETY: `objc_layout_structure` found the bracket there.
            is_union: unsafe { *self.inside.as_ptr().sub(1) } as u8 == b'(',
            current: self.current.map(Text::bytes),
            rest: self.rest.bytes(),
            bits: self.bits as usize,
            alignment: self.alignment_in_bits as usize / 8,
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure(encoding: Text, walk: &mut MaybeUninit<Walk>) {
    let record = Record::open(encoding.bytes()).unwrap_or_else(|| unknown(encoding));
    walk.write(Walk::new(text(&encoding.bytes()[1..]), &record));
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_next_member(walk: &mut Walk) -> bool {
    let mut record = walk.record();
    let has_member = record.advance().unwrap_or_else(|| unknown(walk.rest));
    *walk = Walk::new(walk.inside, &record);
    has_member
}

/// The alignment is the structure's so far.
#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_get_info(
    walk: &Walk,
    offset: Out<c_uint>,
    alignment: Out<c_uint>,
    encoding: Out<Option<Text>>,
) {
    offset.write(walk.record().offset() as c_uint);
    alignment.write(walk.alignment_in_bits / 8);
    encoding.write(walk.current);
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_finish_structure(walk: &Walk, size: Out<c_uint>, alignment: Out<c_uint>) {
    let layout = walk.record().finish();
    size.write(layout.size as c_uint);
    alignment.write(layout.alignment as c_uint);
}
