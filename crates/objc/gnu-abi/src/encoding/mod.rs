//! GCC's functions over type encodings. Like GCC's, they stop at an encoding that they cannot read.

pub mod call;

use std::ffi::{c_char, c_int, c_uint};
use std::mem::MaybeUninit;

use objrun_arch::encoding;
use objrun_arch::types::{Abi, Kind, RecordLayout, Type, WORD};
use objrun_runtime::internals::Out;
use objrun_runtime::{Text, fatal};

fn unknown(encoding: Text) -> ! {
    fatal!("unknown type {encoding}")
}

fn parse(encoding: Text) -> Type {
    encoding::parse(encoding.bytes(), Abi::Host).unwrap_or_else(|| unknown(encoding))
}

/// GCC gives `void` a byte, and a bit-field the bytes whose end it reaches.
fn size(of_type: &Type) -> usize {
    match of_type.kind {
        Kind::Void => 1,
        Kind::BitField { position, width } => width.saturating_add(position.unwrap_or(0) % 8) / 8,
        _ => of_type.size,
    }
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
    size(&parse(encoding)) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_alignof_type(encoding: Text) -> c_int {
    parse(encoding).alignment as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_aligned_size(encoding: Text) -> c_int {
    let parsed = parse(encoding);
    size(&parsed).next_multiple_of(parsed.alignment) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_promoted_size(encoding: Text) -> c_int {
    size(&parse(encoding)).next_multiple_of(WORD) as c_int
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_type_qualifiers(encoding: Text) -> *const c_char {
    tail(encoding, encoding::skip_qualifiers)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_typespec(encoding: Text) -> *const c_char {
    tail(encoding, encoding::skip)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_offset(encoding: Text) -> *const c_char {
    tail(encoding, encoding::skip_offset)
}

#[unsafe(no_mangle)]
extern "C" fn objc_skip_argspec(encoding: Text) -> *const c_char {
    tail(encoding, |rest| encoding::skip_offset(encoding::skip(rest)))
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

/// `struct objc_struct_layout`: a walk over a record, as the caller keeps it between steps.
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
    fn new(
        inside: Text,
        layout: &RecordLayout,
        current: Option<Text>,
        rest: &'static [u8],
    ) -> Self {
        Self {
            inside,
            rest: if rest.is_empty() {
                unknown(inside)
            } else {
                text(rest)
            },
            current,
            bits: layout.bits as c_uint,
            alignment_in_bits: 8 * layout.alignment as c_uint,
        }
    }

    fn layout(&self) -> RecordLayout {
        RecordLayout {
            // SAFETY: `objc_layout_structure` found the bracket there.
            is_union: unsafe { *self.inside.as_ptr().sub(1) } as u8 == b'(',
            bits: self.bits as usize,
            alignment: self.alignment_in_bits as usize / 8,
        }
    }

    fn advanced(&self) -> Option<Self> {
        let (mut layout, rest) = (self.layout(), self.rest.bytes());
        if let Some(member) = self.current {
            layout.pass(&parse(member))?;
        }
        if let b'}' | b')' = rest.first()? {
            return Some(Self::new(self.inside, &layout, None, rest));
        }
        layout.start(&parse(self.rest))?;
        Some(Self::new(
            self.inside,
            &layout,
            Some(self.rest),
            encoding::skip(rest),
        ))
    }
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure(encoding: Text, walk: &mut MaybeUninit<Walk>) {
    let (layout, members) =
        encoding::open_record(encoding.bytes()).unwrap_or_else(|| unknown(encoding));
    walk.write(Walk::new(
        text(&encoding.bytes()[1..]),
        &layout,
        None,
        members,
    ));
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_next_member(walk: &mut Walk) -> bool {
    *walk = walk.advanced().unwrap_or_else(|| unknown(walk.rest));
    walk.current.is_some()
}

/// The alignment is the structure's so far.
#[unsafe(no_mangle)]
extern "C" fn objc_layout_structure_get_info(
    walk: &Walk,
    offset: Out<c_uint>,
    alignment: Out<c_uint>,
    encoding: Out<Option<Text>>,
) {
    offset.write((walk.layout().bit_offset() / 8) as c_uint);
    alignment.write(walk.alignment_in_bits / 8);
    encoding.write(walk.current);
}

#[unsafe(no_mangle)]
extern "C" fn objc_layout_finish_structure(walk: &Walk, size: Out<c_uint>, alignment: Out<c_uint>) {
    let layout = walk.layout();
    size.write(layout.size() as c_uint);
    alignment.write(layout.alignment as c_uint);
}
