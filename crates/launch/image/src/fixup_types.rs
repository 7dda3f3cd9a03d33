//! What the readers of all three formats of fixups yield.

use crate::error::{Error, malformed};

/// A symbol that an image needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Import<'a> {
    /// With its leading underscore.
    pub name: &'a [u8],
    pub library: Ordinal,
    /// Null if it is missing.
    pub weak: bool,
    pub binding: Binding,
}

/// Where an import is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordinal {
    /// An index into [`Image::dependencies`](crate::Image::dependencies), known to be in range.
    Dependency(usize),
    Itself,
    Executable,
    /// In every image, in load order.
    Flat,
    /// In every image with weak definitions, so that all agree on one.
    Coalesced,
}

/// When an import is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    AtLoad,
    /// At load, over a pointer that already has a value to keep if no definition is found.
    Override,
    /// On its first call.
    Lazy,
}

/// Whether to list lazy imports and their pointers. They come last in the table of imports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lazy {
    Include,
    Skip,
}

/// Eight bytes of a segment's file contents that the loader rewrites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixup {
    pub address: u64,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// An address in this image.
    Rebase(u64),
    /// `import` is an index into [`Image::imports`](crate::Image::imports), known to be in range.
    Bind { import: usize, addend: i64 },
}

/// A fixup as the opcode and relocation formats give it: a rebase's target is in the pointer.
pub(crate) struct Edit {
    pub segment: usize,
    pub offset: u64,
    pub bind: Option<(usize, i64)>,
}

#[inline]
pub(crate) fn pointer_in(bytes: &mut [u8], offset: usize) -> Option<&mut [u8; 8]> {
    bytes.get_mut(offset..)?.first_chunk_mut()
}

pub(crate) fn too_many_fixups() -> Error {
    malformed("it has more fixups than pointers")
}
