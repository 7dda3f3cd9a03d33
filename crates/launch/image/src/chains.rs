//! Chained fixups (`LC_DYLD_CHAINED_FIXUPS`).
//!
//! Each page names its first fixup. The pointer there packs its target or import with the
//! distance to the next one, so applying a chain reads nothing but the page it is about to write.

use object::read::macho::{self as read, DyldChainedFixups};
use object::{LittleEndian as LE, macho};

use crate::error::{Error, Result, malformed};
use crate::fixup_types::{pointer_in, too_many_fixups};
use crate::{Binding, Fixup, Image, Import, Value};

type Command = macho::LinkeditDataCommand<LE>;

pub fn imports<'a>(image: &'a Image, command: &Command) -> Result<Vec<Import<'a>>> {
    let mut imports = Vec::new();
    let mut budget = image.name_budget();
    for import in command.chained_fixups(LE, image.data())?.imports(LE)? {
        let import = import?;
        budget.spend(import.name)?;
        let library = image.ordinal(import.dylib.0)?;
        imports.push(Import {
            name: import.name,
            library,
            weak: import.weak_import,
            binding: Binding::AtLoad,
        });
    }
    Ok(imports)
}

/// Each import's own addend, for when a pointer has too few bits to hold it.
fn addends(image: &Image, chains: &DyldChainedFixups<LE>) -> Result<Vec<i64>> {
    let count = chains.header().imports_count.get(LE) as usize;
    if chains.header().imports_format.get(LE) == macho::DYLD_CHAINED_IMPORT
        && count <= image.data.len() / 4
    {
        return Ok(vec![0; count]);
    }
    let mut budget = image.name_budget();
    chains
        .imports(LE)?
        .map(|import| {
            import
                .map_err(Error::from)
                .and_then(|import| budget.spend(import.name).map(|()| import.addend))
        })
        .collect()
}

pub fn for_each(image: &Image, command: &Command, mut visit: impl FnMut(Fixup)) -> Result<()> {
    let chains = command.chained_fixups(LE, image.data())?;
    let addends = addends(image, &chains)?;
    let mut budget = image.fixup_budget();
    for starts in chains.segments(LE)? {
        let starts = starts?;
        let index = starts.index() as usize;
        let segment = image
            .segments
            .get(index)
            .ok_or_else(|| image.stray_fixup(index, 0))?;
        let format = starts.header().pointer_format.get(LE);
        for fixup in starts.fixups(LE, image.base, image.segment_data(segment)) {
            budget = budget.checked_sub(1).ok_or_else(too_many_fixups)?;
            let (offset, fixup) = fixup?;
            let value = match fixup {
                read::Fixup::Rebase(rebase) => {
                    Value::Rebase(image.base.wrapping_add(rebase.target_offset))
                }
                read::Fixup::Bind(bind) => {
                    let import = bind.ordinal as usize;
                    let addend = addends.get(import).ok_or_else(|| stray_import(import))?;
                    Value::Bind {
                        import,
                        addend: addend.wrapping_add(bind.addend.into()),
                    }
                }
                _ => return Err(unsupported(format)),
            };
            visit(Fixup {
                address: segment.address.wrapping_add(offset),
                value,
            });
        }
    }
    Ok(())
}

/// Applies the two formats that x86-64 programs use. This loop is most of a large launch.
pub fn apply(
    image: &Image,
    command: &Command,
    memory: &mut [&mut [u8]],
    slide: u64,
    targets: &[Option<u64>],
) -> Result<()> {
    let chains = command.chained_fixups(LE, image.data())?;
    let bound = addends(image, &chains)?.into_iter().zip(targets);
    let targets: Vec<u64> = bound
        .map(|(addend, target)| target.unwrap_or(0).wrapping_add_signed(addend))
        .collect();
    for starts in chains.segments(LE)? {
        let starts = starts?;
        let (index, header) = (starts.index() as usize, starts.header());
        let bytes = memory
            .get_mut(index)
            .ok_or_else(|| image.stray_fixup(index, 0))?;
        let origin = match header.pointer_format.get(LE) {
            macho::DYLD_CHAINED_PTR_64 => slide,
            macho::DYLD_CHAINED_PTR_64_OFFSET => slide.wrapping_add(image.base),
            format => return Err(unsupported(format)),
        };
        let page_size = usize::from(header.page_size.get(LE));
        for (page, start) in page_starts(image, header)?.iter().enumerate() {
            let start = u16::from_le_bytes(*start);
            if start == macho::DYLD_CHAINED_PTR_START_NONE {
                continue;
            }
            let (mut offset, page_end) = (
                page * page_size + usize::from(start),
                (page + 1) * page_size,
            );
            loop {
                offset +=
                    rebase_adjacent(bytes.get_mut(offset..page_end).unwrap_or_default(), origin);
                let pointer = pointer_in(bytes, offset).filter(|_| offset < page_end);
                let pointer = pointer.ok_or_else(|| image.stray_fixup(index, offset as u64))?;
                let packed = macho::DyldChainedPtr64(u64::from_le_bytes(*pointer));
                let value = if packed.is_bind() {
                    let import = packed.bind().ordinal() as usize;
                    targets
                        .get(import)
                        .ok_or_else(|| stray_import(import))?
                        .wrapping_add_signed(packed.bind().addend().into())
                } else {
                    rebased(packed, origin)
                };
                *pointer = value.to_le_bytes();
                if packed.next() == 0 {
                    break;
                }
                offset += 4 * packed.next() as usize;
            }
        }
    }
    Ok(())
}

/// Applies the opening rebases that each lead to the very next pointer, and returns their length.
///
/// Most fixups are like that. Here, finding one need not wait for the one before it to be decoded.
#[inline]
fn rebase_adjacent(bytes: &mut [u8], origin: u64) -> usize {
    let mut length = 0;
    for pointer in bytes.as_chunks_mut().0 {
        let packed = macho::DyldChainedPtr64(u64::from_le_bytes(*pointer));
        if packed.is_bind() || packed.next() != 2 {
            break;
        }
        *pointer = rebased(packed, origin).to_le_bytes();
        length += 8;
    }
    length
}

#[inline]
fn rebased(packed: macho::DyldChainedPtr64, origin: u64) -> u64 {
    packed.rebase().target().wrapping_add(origin) | packed.rebase().high8() << 56
}

pub fn bytes_to_fix(image: &Image, command: &Command, index: usize) -> Result<u64> {
    let Some(header) = starts_of(image, command, index)? else {
        return Ok(0);
    };
    let pages = page_starts(image, header)?
        .iter()
        .filter(|start| u16::from_le_bytes(**start) != macho::DYLD_CHAINED_PTR_START_NONE);
    Ok(pages.count() as u64 * u64::from(header.page_size.get(LE)))
}

fn starts_of<'a>(
    image: &'a Image,
    command: &Command,
    index: usize,
) -> Result<Option<&'a macho::DyldChainedStartsInSegment<LE>>> {
    let mut segments = command.chained_fixups(LE, image.data())?.segments(LE)?;
    let first = segments
        .find(|starts| !starts.is_ok_and(|starts| (starts.index() as usize) < index))
        .transpose()?;
    Ok(first
        .filter(|starts| starts.index() as usize == index)
        .map(|starts| starts.header()))
}

/// The offsets that follow `header` in the file. `object` walks them only for bytes it cannot write.
fn page_starts<'a>(
    image: &'a Image,
    header: &macho::DyldChainedStartsInSegment<LE>,
) -> Result<&'a [[u8; 2]]> {
    let offset =
        std::ptr::from_ref(header).addr() - image.data.as_ptr().addr() + size_of_val(header);
    let starts = image.data[offset..]
        .as_chunks()
        .0
        .get(..header.page_count.get(LE).into());
    starts.ok_or_else(|| malformed("the chain starts lie outside the file"))
}

/// Unpacks one pointer of the segment at `index` without walking its chain. The addend is left out.
pub fn unpack(image: &Image, command: &Command, index: usize, packed: u64) -> Result<Value> {
    let starts = starts_of(image, command, index)?;
    let format = starts
        .ok_or_else(|| malformed("a list of functions has no fixups"))?
        .pointer_format
        .get(LE);
    let bind = |ordinal: u32| Value::Bind {
        import: ordinal as usize,
        addend: 0,
    };
    let rebase = |target: u64, is_offset| {
        Value::Rebase(target.wrapping_add(if is_offset { image.base } else { 0 }))
    };
    match format {
        macho::DYLD_CHAINED_PTR_64 | macho::DYLD_CHAINED_PTR_64_OFFSET => {
            Ok(match macho::DyldChainedPtr64(packed) {
                pointer if pointer.is_bind() => bind(pointer.bind().ordinal()),
                pointer => rebase(
                    pointer.rebase().target(),
                    format == macho::DYLD_CHAINED_PTR_64_OFFSET,
                ),
            })
        }
        macho::DYLD_CHAINED_PTR_ARM64E
        | macho::DYLD_CHAINED_PTR_ARM64E_USERLAND
        | macho::DYLD_CHAINED_PTR_ARM64E_USERLAND24 => {
            Ok(match macho::DyldChainedPtrArm64e(packed) {
                pointer if pointer.is_bind() => bind(pointer.bind24().ordinal()),
                pointer if pointer.is_auth() => {
                    rebase(pointer.auth_rebase().runtime_offset(), true)
                }
                pointer => rebase(
                    pointer.rebase().target(),
                    format != macho::DYLD_CHAINED_PTR_ARM64E,
                ),
            })
        }
        _ => Err(unsupported(format)),
    }
}

#[cold]
pub fn stray_import(import: usize) -> Error {
    malformed(format!("a fixup names import {import}, beyond the last"))
}

fn unsupported(format: macho::DyldChainedPtrFormat) -> Error {
    const NAMES: &str = "ARM64E 64 32 32_CACHE 32_FIRMWARE 64_OFFSET ARM64E_KERNEL 64_KERNEL_CACHE ARM64E_USERLAND \
        ARM64E_FIRMWARE X86_64_KERNEL_CACHE ARM64E_USERLAND24 ARM64E_SHARED_CACHE ARM64E_SEGMENTED";
    let name = NAMES.split(' ').nth(usize::from(format.0).wrapping_sub(1));
    let name = name.map_or("unknown".to_owned(), |name| {
        format!("DYLD_CHAINED_PTR_{name}")
    });
    Error::Unsupported(format!(
        "chained fixup pointer format {} ({name})",
        format.0
    ))
}
