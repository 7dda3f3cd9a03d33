//! Fixups: the pointers that a loader slides (rebases) or fills with another image's symbol (binds).
//!
//! Linkers have recorded them in three ways: chains threaded through the pointers themselves
//! (macOS 12 on), opcode streams (10.6 on), and relocation tables before that. All three read
//! alike here, as a table of [`Import`]s and a run of [`Fixup`]s that refer to it by index.

use crate::error::{Error, Result, malformed};
use crate::fixup_types::{Edit, Fixup, Import, Lazy, Ordinal, Value, pointer_in, too_many_fixups};
use crate::{Image, PAGE_SIZE, chains, opcodes, relocations};

impl Image {
    pub fn has_chained_fixups(&self) -> bool {
        self.tables.chained_fixups.is_some()
    }

    /// The symbols that fixups refer to. One symbol may be listed more than once.
    pub fn imports(&self, lazy: Lazy) -> Result<Vec<Import<'_>>> {
        match (&self.tables.chained_fixups, &self.tables.dyld_info) {
            (Some(command), _) => chains::imports(self, command),
            (None, Some(info)) => opcodes::imports(self, info, lazy),
            (None, None) => relocations::imports(self),
        }
    }

    /// Visits the fixups in the order they apply: where two share an address, the later wins.
    pub fn for_each_fixup(&self, lazy: Lazy, mut visit: impl FnMut(Fixup)) -> Result<()> {
        if let Some(command) = &self.tables.chained_fixups {
            return chains::for_each(self, command, visit);
        }
        self.for_each_edit(lazy, |edit| {
            let Edit {
                segment, offset, ..
            } = edit;
            let pointer = self.segments.get(segment).and_then(|segment| {
                self.segment_data(segment)
                    .get(offset as usize..)?
                    .first_chunk()
            });
            let stored =
                u64::from_le_bytes(*pointer.ok_or_else(|| self.stray_fixup(segment, offset))?);
            let value = edit
                .bind
                .map_or(Value::Rebase(stored), |(import, addend)| Value::Bind {
                    import,
                    addend,
                });
            visit(Fixup {
                address: self.segments[segment].address.wrapping_add(offset),
                value,
            });
            Ok(())
        })
    }

    /// Applies the fixups in place.
    ///
    /// `memory` has each writable segment's file contents, and an empty slice for each of the
    /// others. `targets` has each import's address; `None` leaves its pointers as they are.
    pub fn apply_fixups(
        &self,
        lazy: Lazy,
        memory: &mut [&mut [u8]],
        slide: u64,
        targets: &[Option<u64>],
    ) -> Result<()> {
        if let Some(command) = &self.tables.chained_fixups {
            return chains::apply(self, command, memory, slide, targets);
        }
        self.for_each_edit(lazy, |edit| {
            let Edit {
                segment, offset, ..
            } = edit;
            let pointer = memory
                .get_mut(segment)
                .and_then(|bytes| pointer_in(bytes, offset as usize));
            let pointer = pointer.ok_or_else(|| self.stray_fixup(segment, offset))?;
            let value = match edit.bind {
                None => Some(u64::from_le_bytes(*pointer).wrapping_add(slide)),
                Some((import, addend)) => targets
                    .get(import)
                    .copied()
                    .flatten()
                    .map(|target| target.wrapping_add_signed(addend)),
            };
            if let Some(value) = value {
                *pointer = value.to_le_bytes();
            }
            Ok(())
        })
    }

    /// About how many bytes of the segment at `index` lie in pages that fixups will write.
    pub fn bytes_to_fix(&self, index: usize) -> Result<u64> {
        let (mut bytes, mut counted) = (0u64, 0);
        if let Some(command) = &self.tables.chained_fixups {
            return chains::bytes_to_fix(self, command, index);
        }
        let Some(info) = &self.tables.dyld_info else {
            return Ok(0);
        };
        // Linkers list rebases in address order, and binds seldom have a page to themselves.
        opcodes::for_each_rebase_run(self, info, |run| {
            let end = run
                .offset
                .saturating_add((run.count - 1).saturating_mul(run.stride))
                | (PAGE_SIZE - 1);
            if run.segment == index && end > counted {
                bytes = bytes.saturating_add(end - counted.max(run.offset & !(PAGE_SIZE - 1)));
                counted = end;
            }
            Ok(())
        })?;
        Ok(bytes)
    }

    /// Visits the edits, refusing more than a file of this size could need: an opcode of a few
    /// bytes can ask for 2^64.
    fn for_each_edit(&self, lazy: Lazy, mut visit: impl FnMut(Edit) -> Result<()>) -> Result<()> {
        let mut budget = self.fixup_budget();
        let bounded = |edit| {
            budget = budget.checked_sub(1).ok_or_else(too_many_fixups)?;
            visit(edit)
        };
        match &self.tables.dyld_info {
            Some(info) => opcodes::for_each(self, info, lazy, bounded),
            None => relocations::for_each(self, bounded),
        }
    }

    /// A pointer can be rebased, bound, and overridden.
    pub(crate) fn fixup_budget(&self) -> usize {
        self.data.len() / 8 * 3
    }

    pub(crate) fn ordinal(&self, ordinal: i32) -> Result<Ordinal> {
        match ordinal {
            0 => Ok(Ordinal::Itself),
            -1 => Ok(Ordinal::Executable),
            -2 => Ok(Ordinal::Flat),
            -3 => Ok(Ordinal::Coalesced),
            1.. if ordinal as usize <= self.dependencies.len() => {
                Ok(Ordinal::Dependency(ordinal as usize - 1))
            }
            _ => Err(malformed(format!(
                "an import names library {ordinal} of {}",
                self.dependencies.len()
            ))),
        }
    }

    #[cold]
    pub(crate) fn stray_fixup(&self, segment: usize, offset: u64) -> Error {
        malformed(match self.segments.get(segment) {
            Some(segment) => format!(
                "the fixup at {}+{offset:#x} lies outside writable data",
                segment.name
            ),
            None => format!("a fixup names segment {segment} of {}", self.segments.len()),
        })
    }
}
