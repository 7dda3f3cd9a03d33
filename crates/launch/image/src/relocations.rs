//! Fixups as relocation tables and indirect symbols, from before macOS 10.6. Go's own linker wrote
//! them until 2023. Each undefined symbol is an import, and nothing is bound lazily.

use object::read::macho::Nlist;
use object::{LittleEndian as LE, macho};

use crate::error::{Error, Result, file_table, malformed};
use crate::fixup_types::Edit;
use crate::{Binding, Image, Import, Ordinal};

const INDIRECT_SYMBOL_LOCAL: u32 = 0x8000_0000;
const INDIRECT_SYMBOL_ABS: u32 = 0x4000_0000;

/// Every external symbol: the image's own definitions, then the undefined ones.
pub fn imports(image: &Image) -> Result<Vec<Import<'_>>> {
    let (symbols, strings) = image.symbol_table()?;
    let mut budget = image.name_budget();
    let external = symbols.get(first_external(image)..).unwrap_or_default();
    let imports = external.iter().map(|symbol| {
        let name = strings.name(symbol)?;
        budget.spend(name)?;
        let description = symbol.n_desc.get(LE).0;
        let is_undefined = symbol.is_undefined();
        let library = match (description >> 8) as u8 {
            _ if !is_undefined && description & macho::N_WEAK_DEF.0 != 0 => Ordinal::Coalesced,
            _ if !is_undefined => Ordinal::Itself,
            _ if !image.has_flag(macho::MH_TWOLEVEL) => Ordinal::Flat,
            ordinal @ 0xfe.. => image.ordinal((ordinal as i8).into())?,
            ordinal => image.ordinal(ordinal.into())?,
        };
        Ok(Import {
            name,
            library,
            // Most of the image's own symbols are bound by nothing, and some are not exported.
            weak: !is_undefined || description & macho::N_WEAK_REF.0 != 0,
            binding: Binding::AtLoad,
        })
    });
    imports.collect()
}

pub fn for_each(image: &Image, mut visit: impl FnMut(Edit) -> Result<()>) -> Result<()> {
    let Some(table) = &image.tables.dysymtab else {
        return Ok(());
    };
    let symbol_count = image.symbol_table()?.0.len();
    let import = |symbol: u32| {
        let index = (symbol as usize)
            .checked_sub(first_external(image))
            .filter(|_| (symbol as usize) < symbol_count);
        index.ok_or_else(|| {
            malformed(format!(
                "a fixup names symbol {symbol}, which is not external"
            ))
        })
    };
    let mut edit = |address: u64, bind| {
        let segment = image
            .segments
            .iter()
            .position(|segment| segment.range().contains(&address));
        let segment = segment
            .ok_or_else(|| malformed(format!("the fixup at {address:#x} lies in no segment")))?;
        visit(Edit {
            segment,
            offset: address - image.segments[segment].address,
            bind,
        })
    };

    // On x86-64, relocations count from the first writable segment.
    let origin = image
        .segments
        .iter()
        .find(|segment| segment.is_writable())
        .map_or(0, |segment| segment.address);
    for (offset, count) in [
        (table.locreloff, table.nlocrel),
        (table.extreloff, table.nextrel),
    ] {
        for entry in file_table::<macho::Relocation<LE>>(
            &image.data,
            offset.get(LE),
            count.get(LE),
            "a relocation table",
        )? {
            let entry = entry.info(LE);
            if entry.r_type != macho::X86_64_RELOC_UNSIGNED || entry.r_length != 3 || entry.r_pcrel
            {
                return Err(Error::Unsupported(
                    "relocations other than X86_64_RELOC_UNSIGNED pointers".into(),
                ));
            }
            let address = origin.wrapping_add_signed((entry.r_address as i32).into());
            let stored = image
                .bytes_from(address)
                .and_then(<[u8]>::first_chunk)
                .map_or(0, |bytes| i64::from_le_bytes(*bytes));
            edit(
                address,
                if entry.r_extern {
                    Some((import(entry.r_symbolnum)?, stored))
                } else {
                    None
                },
            )?;
        }
    }

    let indirect = image.indirect_symbols()?;
    let mut budget = indirect.len();
    let pointer_kinds = [
        macho::S_NON_LAZY_SYMBOL_POINTERS,
        macho::S_LAZY_SYMBOL_POINTERS,
    ];
    for section in image
        .sections
        .iter()
        .filter(|section| pointer_kinds.contains(&section.kind))
    {
        let symbols = indirect.iter().skip(section.first_indirect_symbol as usize);
        for (address, symbol) in section.range().step_by(8).zip(symbols) {
            budget = budget
                .checked_sub(1)
                .ok_or_else(|| malformed("sections share indirect symbols"))?;
            match symbol.get(LE) {
                INDIRECT_SYMBOL_LOCAL => edit(address, None)?,
                symbol if symbol & INDIRECT_SYMBOL_ABS != 0 => {}
                symbol => edit(address, Some((import(symbol)?, 0)))?,
            }
        }
    }
    Ok(())
}

fn first_external(image: &Image) -> usize {
    image
        .tables
        .dysymtab
        .map_or(usize::MAX, |table| table.iextdefsym.get(LE) as usize)
}
