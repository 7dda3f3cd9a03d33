//! Joins sections of the same name, and corrects what their contents say of addresses.
//!
//! A relocation that names a symbol needs only the symbol's new number. One that names a section has
//! the target's address in the bytes that it covers, which must move as far as the target has.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use object::LittleEndian as LE;
use object::macho::{self, Relocation, Section64};
use object::read::macho::Section as _;

use super::input::{Input, is_dwarf};
use super::symbols::Symbols;

/// In bytes. A file's offsets have 32 bits, and a relocation's 31.
const LARGEST: u64 = 1 << 31;

pub struct Section {
    pub header: Section64<LE>,
    /// Empty if it is filled with zeros as it is loaded.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation<LE>>,
}

/// Where an input's section went.
#[derive(Clone, Copy)]
pub struct Piece {
    pub section: usize,
    offset: u64,
    old_address: u64,
}

pub struct Sections {
    pub all: Vec<Section>,
    /// For each input, and each of its sections that is kept.
    pieces: Vec<Vec<Option<Piece>>>,
}

impl Sections {
    pub fn join(inputs: &[Input]) -> Result<Sections> {
        let mut joined = Sections {
            all: Vec::new(),
            pieces: inputs
                .iter()
                .map(|input| vec![None; input.sections.len()])
                .collect(),
        };
        // Those with no bytes in the file come last.
        for has_bytes in [true, false] {
            for (index, input) in inputs.iter().enumerate() {
                for (number, section) in input.sections.iter().enumerate() {
                    if section.file_size(LE).is_some() == has_bytes && !is_dwarf(section) {
                        let piece = joined.append(section, input);
                        joined.pieces[index][number] =
                            piece.with_context(|| input.name.to_owned())?;
                    }
                }
            }
        }
        ensure!(
            joined.all.len() <= 255,
            "an object cannot have more than 255 sections"
        );
        let mut address = 0u64;
        for Section { header, .. } in &mut joined.all {
            address = address.next_multiple_of(1 << header.align(LE));
            header.addr.set(LE, address);
            address += header.size(LE);
        }
        Ok(joined)
    }

    fn append(&mut self, new: &Section64<LE>, input: &Input) -> Result<Option<Piece>> {
        ensure!(
            new.align(LE) < 31 && new.size(LE) < LARGEST,
            "a section is too large"
        );
        let bytes = new.data(LE, input.bytes, new.offset(LE).into())?;
        let is_same = |old: &Section| {
            (old.header.segname, old.header.sectname) == (new.segname, new.sectname)
        };
        let index = self.all.iter().position(is_same).unwrap_or(self.all.len());
        if index == self.all.len() {
            let mut header = *new;
            header.size.set(LE, 0);
            self.all.push(Section {
                header,
                bytes: Vec::new(),
                relocations: Vec::new(),
            });
        } else if new.name() == b"__objc_imageinfo" {
            // An image has one, with the flags that all its objects have.
            let flags = self.all[index].bytes.iter_mut().zip(bytes);
            flags.for_each(|(old, new)| *old &= new);
            return Ok(None);
        }
        let Section {
            header,
            bytes: joined,
            ..
        } = &mut self.all[index];
        ensure!(
            header.file_size(LE).is_some() == new.file_size(LE).is_some(),
            "its {} is of another type",
            new.name().escape_ascii()
        );
        // Among unwinding records, a gap would read as their end.
        let alignment = if new.name() == b"__eh_frame" {
            1
        } else {
            1 << new.align(LE)
        };
        let offset = header.size(LE).next_multiple_of(alignment);
        header.size.set(LE, offset + new.size(LE));
        header.align.set(LE, header.align(LE).max(new.align(LE)));
        let attributes = new.flags(LE).0 & !0xFF;
        header
            .flags
            .set(LE, macho::SectionFlags(header.flags(LE).0 | attributes));
        if new.file_size(LE).is_some() {
            joined.resize(offset as usize, 0);
            joined.extend(bytes);
        }
        Ok(Some(Piece {
            section: index,
            offset,
            old_address: new.addr(LE),
        }))
    }

    /// Sections are numbered from one.
    pub fn piece(&self, input: usize, number: usize) -> Option<Piece> {
        *self.pieces[input].get(number.checked_sub(1)?)?
    }

    /// How far a piece has moved.
    pub fn shift(&self, piece: Piece) -> u64 {
        (self.all[piece.section].header.addr(LE) + piece.offset).wrapping_sub(piece.old_address)
    }

    pub fn relocate(&mut self, index: usize, input: &Input, symbols: &Symbols) -> Result<()> {
        for (number, old) in (1..).zip(&input.sections) {
            let Some(piece) = self.piece(index, number) else {
                continue;
            };
            let describes_code = [&b"__compact_unwind"[..], b"__eh_frame"].contains(&old.name());
            let mut relocated = HashSet::new();
            for relocation in old.relocations(LE, input.bytes)? {
                let mut info = relocation.info(LE);
                let (at, target) = (info.r_address, info.r_symbolnum as usize);
                ensure!(
                    u64::from(at) < old.size(LE),
                    "a relocation is outside its section"
                );
                info.r_symbolnum = if info.r_extern {
                    let number = symbols.number(index, target, describes_code);
                    number.context("a relocation has no symbol")?
                } else {
                    let target = self
                        .piece(index, target)
                        .context("a relocation has no section")?;
                    let mut change = self.shift(target);
                    if info.r_pcrel {
                        change = change.wrapping_sub(self.shift(piece));
                    } else if info.r_type == macho::X86_64_RELOC_SUBTRACTOR {
                        change = change.wrapping_neg();
                    }
                    self.add(piece, at as usize, 1 << info.r_length, change)?;
                    target.section as u32 + 1
                };
                relocated.insert(at as usize);
                info.r_address += piece.offset as u32;
                self.all[piece.section]
                    .relocations
                    .push(info.relocation(LE));
            }
            if old.name() == b"__eh_frame" {
                let bytes = old.data(LE, input.bytes, old.offset(LE).into())?;
                let pointers = frame_pointers(bytes).context("its __eh_frame is cut short")?;
                for (at, distance) in pointers
                    .into_iter()
                    .filter(|(at, _)| !relocated.contains(at))
                {
                    let address = old.addr(LE).wrapping_add(at as u64).wrapping_add(distance);
                    let holds = |section: &&Section64<LE>| {
                        address.wrapping_sub(section.addr(LE)) < section.size(LE)
                    };
                    let target = input.sections.iter().position(holds);
                    let target = target.and_then(|position| self.piece(index, position + 1));
                    let target = target.context("its __eh_frame is in an unknown form")?;
                    self.add(
                        piece,
                        at,
                        8,
                        self.shift(target).wrapping_sub(self.shift(piece)),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, piece: Piece, at: usize, size: usize, change: u64) -> Result<()> {
        let start = piece.offset as usize + at;
        let field = self.all[piece.section].bytes.get_mut(start..start + size);
        let (field, mut word) = (
            field.context("a relocation is outside its section")?,
            [0; 8],
        );
        word[..size].copy_from_slice(field);
        field.copy_from_slice(&u64::from_le_bytes(word).wrapping_add(change).to_le_bytes()[..size]);
        Ok(())
    }
}

/// The place and value of each frame record's distance to its function, and to its table of handlers.
/// The assembler works these out, and leaves no relocation.
fn frame_pointers(bytes: &[u8]) -> Option<Vec<(usize, u64)>> {
    const FUNCTION: usize = 8;
    const EXTRA_SIZE: usize = 24;
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let pointer = |at: usize| Some((at, u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
    let (mut pointers, mut start) = (Vec::new(), 0);
    while start < bytes.len() {
        let length = word(start)? as usize;
        // A record that others share has a zero after its length.
        if length != 0 && word(start + 4)? != 0 {
            pointers.push(pointer(start + FUNCTION)?);
            if *bytes.get(start + EXTRA_SIZE)? != 0 {
                pointers.extend(Some(pointer(start + EXTRA_SIZE + 1)?).filter(|&(_, to)| to != 0));
            }
        }
        start += 4 + length;
    }
    Some(pointers)
}
