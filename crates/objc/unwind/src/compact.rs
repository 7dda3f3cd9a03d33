//! Reads `__unwind_info`, where a Mach-O describes most of its frames in 32 bits each.
//!
//! The section is a two-level index from a function's offset in the image to its opcode, with
//! side tables for personality routines and LSDAs. `macho-unwind-info` decodes the records. The
//! search is done here, since the crate's own leaves the side tables out and trusts the indexes.

#![forbid(unsafe_code)]

use macho_unwind_info::opcodes::OpcodeBitfield;
use macho_unwind_info::raw::consts::{PAGE_KIND_COMPRESSED, PAGE_KIND_REGULAR};
use macho_unwind_info::raw::{
    CompactUnwindInfoHeader, CompressedFunctionEntry, CompressedPage, PageEntry, RegularPage,
};

use crate::arch::frames;
pub use crate::step::Frame;

/// One entry. All addresses are offsets from the image's header.
pub struct Function {
    /// Linkers merge neighbours that have the same opcode and no LSDA: this is the first one's.
    pub start: u32,
    /// The pointer that holds the personality routine's address.
    pub personality_slot: Option<u32>,
    pub lsda: Option<u32>,
    opcode: u32,
}

impl Function {
    /// The entry that covers an offset in the image. A damaged section covers nothing.
    pub fn find(section: &[u8], offset: u32) -> Option<Self> {
        let header = CompactUnwindInfoHeader::parse(section).ok()?;
        let pages = header.pages(section).ok()?;
        let index = pages.partition_point(|page| page.first_address() <= offset);
        // The last page only marks the end of the one before it.
        let (page, next) = (pages.get(index.checked_sub(1)?)?, pages.get(index)?);
        let (start, opcode) = search_page(section, header, page, offset)?;

        let bits = OpcodeBitfield::new(opcode);
        let personality_slot = match usize::from(bits.personality_index()) {
            0 => None,
            number => {
                let table = u32::from(header.personalities_offset) as usize;
                Some(word(section.get(table + 4 * (number - 1)..)?)?)
            }
        };
        let lsda = if bits.has_lsda() {
            let range = page.lsda_index_offset() as usize..next.lsda_index_offset() as usize;
            let (pairs, _) = section.get(range)?.as_chunks::<8>();
            let found = pairs.binary_search_by_key(&Some(start), |pair| word(pair));
            word(&pairs[found.ok()?][4..])
        } else {
            None
        };
        Some(Self {
            start,
            personality_slot,
            lsda,
            opcode,
        })
    }

    /// The frame at any call in the function. `code` reads 32 bits at an offset in the image.
    pub fn frame(&self, code: impl FnOnce(u32) -> Option<u32>) -> Option<Frame> {
        frames::of_opcode(self.opcode, |into_function| {
            code(self.start.checked_add(into_function)?)
        })
    }
}

/// The start and opcode of the last function that begins at or before `offset`.
fn search_page(
    section: &[u8],
    header: &CompactUnwindInfoHeader,
    entry: &PageEntry,
    offset: u32,
) -> Option<(u32, u32)> {
    let at = entry.page_offset();
    match entry.page_kind(section).ok()? {
        PAGE_KIND_REGULAR => {
            let page = RegularPage::parse(section, at.into()).ok()?;
            let functions = page.functions(section, at).ok()?;
            let after = functions.partition_point(|function| function.address() <= offset);
            let function = functions[..after].last()?;
            Some((function.address(), function.opcode()))
        }
        PAGE_KIND_COMPRESSED => {
            let page = CompressedPage::parse(section, at.into()).ok()?;
            let functions = page.functions(section, at).ok()?;
            let start = |function: CompressedFunctionEntry| {
                let base = entry.first_address();
                base.saturating_add(function.relative_address())
            };
            let after = functions.partition_point(|&raw| start(u32::from(raw).into()) <= offset);
            let function = CompressedFunctionEntry::new((*functions[..after].last()?).into());
            let shared = header.global_opcodes(section).ok()?.iter();
            let mut opcodes = shared.chain(page.local_opcodes(section, at).ok()?);
            let opcode = opcodes.nth(function.opcode_index().into())?.opcode();
            Some((start(function), opcode))
        }
        _ => None,
    }
}

fn word(bytes: &[u8]) -> Option<u32> {
    bytes.first_chunk().copied().map(u32::from_le_bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::arch::frames::samples;

    /// A regular page for a function at 0x100, then a compressed one for two from 0x200 to 0x400.
    fn section() -> Vec<u8> {
        let words: [&[u32]; 7] = [
            &[1, 28, 1, 32, 1, 36, 3],
            &[samples::FRAMELESS],
            &[0x8000],
            &[0x100, 80, 72, 0x200, 96, 72, 0x400, 0, 80],
            &[0x280, 0x5000],
            &[
                PAGE_KIND_REGULAR,
                8 | 1 << 16,
                0x100,
                samples::DWARF_AT_0X18,
            ],
            &[
                PAGE_KIND_COMPRESSED,
                12 | 2 << 16,
                20 | 1 << 16,
                0,
                0x0100_0080,
                0x5000_0000 | samples::FRAMED,
            ],
        ];
        words
            .concat()
            .into_iter()
            .flat_map(u32::to_le_bytes)
            .collect()
    }

    fn look_up(section: &[u8], offset: u32) -> Option<(u32, Option<u32>, Option<u32>, Frame)> {
        let found = Function::find(section, offset)?;
        let frame = found.frame(|_| Some(u32::MAX / 3))?;
        Some((found.start, found.personality_slot, found.lsda, frame))
    }

    #[test]
    fn both_kinds_of_page_are_searched() {
        let section = section();
        let [frameless, framed] = samples::rules();
        let expected = [
            (0xff, None),
            (0x1ff, Some((0x100, None, None, Frame::Dwarf(0x18)))),
            (0x200, Some((0x200, None, None, Frame::Regular(frameless)))),
            (
                0x3ff,
                Some((0x280, Some(0x8000), Some(0x5000), Frame::Regular(framed))),
            ),
            (0x400, None),
        ];
        for (offset, expected) in expected {
            assert_eq!(look_up(&section, offset), expected, "{offset:#x}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_damaged_section_gives_no_function_past_the_address(
            damage in prop::collection::vec((0..120usize, any::<u8>()), 1..6),
            length in 100..=120usize,
            offset in 0..0x500u32,
        ) {
            let mut section = section();
            for (place, byte) in damage {
                section[place] = byte;
            }
            if let Some((start, ..)) = look_up(&section[..length], offset) {
                prop_assert!(start <= offset);
            }
        }
    }
}
