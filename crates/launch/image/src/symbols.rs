//! The symbol table, which names addresses.

use object::{LittleEndian as LE, macho};

use crate::error::{Result, file_table, malformed};
use crate::{Export, Image};

pub(crate) type Nlist = macho::Nlist64<LE>;

const STAB_AND_TYPE: u8 = 0xee;

/// A name for an address in one of the image's sections.
#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub address: u64,
    pub is_external: bool,
    entry: &'a Nlist,
    strings: Strings<'a>,
}

impl<'a> Symbol<'a> {
    /// With its leading underscore, and followed in the file by a NUL. Empty if it is damaged.
    pub fn name(&self) -> &'a [u8] {
        self.strings.name(self.entry).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Strings<'a>(&'a [u8]);

impl<'a> Strings<'a> {
    pub fn name(self, symbol: &Nlist) -> Result<&'a [u8]> {
        let name = object::Bytes(self.0).read_string_at(symbol.n_strx.get(LE) as usize);
        name.map_err(|()| malformed("a symbol's name lies outside the string table"))
    }
}

/// Bounds the total length of a table's names, which could otherwise all be one huge string.
pub(crate) struct NameBudget(usize);

impl NameBudget {
    pub fn spend(&mut self, name: &[u8]) -> Result<()> {
        self.0 = self
            .0
            .checked_sub(name.len())
            .ok_or_else(|| malformed("its imports' names are far longer than the file"))?;
        Ok(())
    }
}

impl Image {
    /// The symbols defined in sections, in the table's order, without debug entries.
    pub fn symbols(&self) -> Result<impl Iterator<Item = Symbol<'_>>> {
        let (entries, strings) = self.symbol_table()?;
        Ok(definitions(entries, strings))
    }

    /// The symbol at or nearest below `address` in the same section.
    pub fn symbol_at(&self, address: u64) -> Option<Symbol<'_>> {
        let start = self
            .sections
            .iter()
            .find(|section| section.range().contains(&address))?
            .address;
        let candidates = self
            .symbols()
            .ok()?
            .filter(|symbol| (start..=address).contains(&symbol.address));
        candidates.max_by_key(|symbol| (symbol.address, symbol.is_external))
    }

    /// Where each function begins, in order. Stripping leaves this list.
    pub fn function_starts(&self) -> impl Iterator<Item = u64> {
        let table = self
            .tables
            .function_starts
            .and_then(|table| table.function_starts(LE, self.data(), self.base).ok());
        table.into_iter().flatten().map_while(|start| start.ok())
    }

    /// The imports that the image calls through stubs, and which are therefore functions.
    pub fn called_imports(&self) -> Result<impl Iterator<Item = &[u8]>> {
        const X86_64_STUB_SIZE: usize = 6;
        let ((symbols, strings), indirect) = (self.symbol_table()?, self.indirect_symbols()?);
        let stubs = self
            .sections
            .iter()
            .find(|section| section.kind == macho::S_SYMBOL_STUBS);
        let (first, count) = stubs.map_or((0, 0), |stubs| {
            (
                stubs.first_indirect_symbol as usize,
                stubs.size as usize / X86_64_STUB_SIZE,
            )
        });
        let indices = indirect.iter().skip(first).take(count);
        Ok(
            indices
                .filter_map(move |index| strings.name(symbols.get(index.get(LE) as usize)?).ok()),
        )
    }

    /// For each stub and symbol pointer, the index of its symbol.
    pub(crate) fn indirect_symbols(&self) -> Result<&[object::U32<LE>]> {
        let Some(table) = &self.tables.dysymtab else {
            return Ok(&[]);
        };
        file_table(
            &self.data,
            table.indirectsymoff.get(LE),
            table.nindirectsyms.get(LE),
            "the indirect symbol table",
        )
    }

    /// An external definition, for images too old to have an export trie. Those are sorted by name.
    pub(crate) fn find_external(&self, name: &[u8]) -> Result<Option<Export<'_>>> {
        let (entries, strings) = self.symbol_table()?;
        let Some(table) = self.tables.dysymtab else {
            return Ok(None);
        };
        let first = table.iextdefsym.get(LE) as usize;
        let range = first..first + table.nextdefsym.get(LE) as usize;
        let externals = entries.get(range).unwrap_or_default();
        let index =
            externals.partition_point(|entry| strings.name(entry).is_ok_and(|other| other < name));
        let is_it = |entry: &&Nlist| {
            entry.n_type.0 & macho::N_EXT.0 != 0 && strings.name(entry).is_ok_and(|own| own == name)
        };
        Ok(externals.get(index).filter(is_it).and_then(|entry| {
            let address = entry.n_value.get(LE);
            let weak = entry.n_desc.get(LE).0 & macho::N_WEAK_DEF.0 != 0;
            match entry.n_type.0 & STAB_AND_TYPE {
                kind if kind == macho::N_SECT.0 => Some(Export::Address { address, weak }),
                kind if kind == macho::N_ABS.0 => Some(Export::Absolute(address)),
                _ => None,
            }
        }))
    }

    pub(crate) fn symbol_table(&self) -> Result<(&[Nlist], Strings<'_>)> {
        let Some(table) = &self.tables.symtab else {
            return Ok(Default::default());
        };
        let entries = file_table(
            &self.data,
            table.symoff.get(LE),
            table.nsyms.get(LE),
            "the symbol table",
        )?;
        let strings = file_table(
            &self.data,
            table.stroff.get(LE),
            table.strsize.get(LE),
            "the string table",
        )?;
        Ok((entries, Strings(strings)))
    }

    pub(crate) fn name_budget(&self) -> NameBudget {
        NameBudget(self.data.len() * 16)
    }
}

fn definitions<'a>(entries: &'a [Nlist], strings: Strings<'a>) -> impl Iterator<Item = Symbol<'a>> {
    let in_section = entries
        .iter()
        .filter(|entry| entry.n_type.0 & STAB_AND_TYPE == macho::N_SECT.0);
    in_section.map(move |entry| Symbol {
        address: entry.n_value.get(LE),
        is_external: entry.n_type.0 & macho::N_EXT.0 != 0,
        entry,
        strings,
    })
}
