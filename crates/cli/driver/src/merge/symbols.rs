//! Makes one symbol of each external name, and hides those that are private.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};
use glob::Pattern;
use object::macho::{self, Nlist64, SymbolDesc};
use object::read::macho::{Nlist, Section};
use object::{LittleEndian as LE, U16, U32, U64};

use super::input::{Input, is_external, is_import, is_undefined};
use super::sections::Sections;

const WEAK_DEFINITION: u16 = macho::N_WEAK_DEF.0;
/// On a definition, this lets the last link hide it.
const WEAK_REFERENCE: u16 = macho::N_WEAK_REF.0;
const PRIVATE: u8 = macho::N_PEXT.0;

#[derive(Default)]
pub struct Visibility {
    /// Private symbols stay in reach of the rest of their image.
    pub keeps_private: bool,
    exported: Option<Vec<Pattern>>,
    hidden: Vec<Pattern>,
}

impl Visibility {
    pub fn export(&mut self, names: Vec<String>) -> Result<()> {
        self.exported
            .get_or_insert_default()
            .extend(patterns(&names)?);
        Ok(())
    }

    pub fn hide(&mut self, names: Vec<String>) -> Result<()> {
        self.hidden.extend(patterns(&names)?);
        Ok(())
    }

    fn hides(&self, name: &[u8]) -> bool {
        let name = String::from_utf8_lossy(name);
        let lists = |patterns: &Vec<Pattern>| patterns.iter().any(|pattern| pattern.matches(&name));
        lists(&self.hidden)
            || self
                .exported
                .as_ref()
                .is_some_and(|exported| !lists(exported))
    }
}

fn patterns(names: &[String]) -> Result<Vec<Pattern>> {
    names.iter().map(|name| Ok(Pattern::new(name)?)).collect()
}

pub struct Symbols<'a> {
    /// Locals, then external definitions, then the undefined.
    pub table: Vec<(&'a [u8], Nlist64<LE>)>,
    /// For each input's symbols, the numbers in the table of its own definition and of the one that counts.
    numbers: Vec<Vec<Option<[u32; 2]>>>,
}

impl<'a> Symbols<'a> {
    pub fn resolve(
        inputs: &[Input<'a>],
        sections: &Sections,
        visibility: &Visibility,
    ) -> Result<Self> {
        let mut all = Vec::new();
        let mut winners: HashMap<&[u8], usize> = HashMap::new();
        let mut places = Vec::new();
        for (index, input) in inputs.iter().enumerate() {
            let mut own = Vec::new();
            for &(name, symbol) in &input.symbols {
                let symbol = moved(symbol, index, sections);
                own.push(symbol.map(|symbol| (all.len(), is_external(&symbol))));
                all.extend(symbol.map(|symbol| (name, symbol)));
                if symbol.is_some_and(|symbol| is_external(&symbol)) {
                    let new = all.len() - 1;
                    let old = *winners.entry(name).or_insert(new);
                    let Some(winner) = compete(&mut all, old, new) else {
                        bail!("{}: duplicate symbol: {}", input.name, name.escape_ascii());
                    };
                    winners.insert(name, winner);
                }
            }
            places.push(own);
            all.extend(
                boundaries(input)
                    .filter_map(|symbol| Some((&b"ltmp"[..], moved(symbol, index, sections)?))),
            );
        }

        // A weak definition that lost stays as a local, since its code and its unwinding record do.
        let mut kept = Vec::new();
        for (place, (name, symbol)) in all.iter_mut().enumerate() {
            let has_lost = is_external(symbol) && winners[name] != place;
            if is_external(symbol) && !is_undefined(symbol) {
                symbol.n_type.0 |= if visibility.hides(name) { PRIVATE } else { 0 };
                if has_lost || symbol.n_type.0 & PRIVATE != 0 && !visibility.keeps_private {
                    symbol.n_type.0 &= !macho::N_EXT.0;
                    keep_flags(symbol, !(WEAK_DEFINITION | WEAK_REFERENCE));
                }
            }
            kept.extend((!has_lost || !is_undefined(symbol)).then_some(place));
        }
        kept.sort_by_key(|&place| {
            let (name, symbol) = &all[place];
            is_external(symbol).then_some((is_undefined(symbol), *name))
        });

        let number: HashMap<_, _> = kept.iter().copied().zip(0..).collect();
        let both = |(place, is_external): (usize, bool)| {
            let winner = number[&if is_external {
                winners[all[place].0]
            } else {
                place
            }];
            [*number.get(&place).unwrap_or(&winner), winner]
        };
        let numbers = places
            .iter()
            .map(|own| own.iter().map(|place| place.map(both)).collect());
        Ok(Symbols {
            numbers: numbers.collect(),
            table: kept.iter().map(|&place| all[place]).collect(),
        })
    }

    /// An unwinding record describes its own object's code, even where another's definition wins.
    pub fn number(&self, input: usize, symbol: usize, describes_code: bool) -> Option<u32> {
        let [own, winner] = (*self.numbers[input].get(symbol)?)?;
        Some(if describes_code { own } else { winner })
    }
}

/// The symbol as it is in the joined sections, unless it goes with debugging information.
fn moved(mut symbol: Nlist64<LE>, input: usize, sections: &Sections) -> Option<Nlist64<LE>> {
    if symbol.n_sect != 0 {
        let piece = sections.piece(input, symbol.n_sect.into())?;
        symbol.n_sect = piece.section as u8 + 1;
        symbol
            .n_value
            .set(LE, symbol.n_value(LE).wrapping_add(sections.shift(piece)));
    }
    (!symbol.is_stab()).then_some(symbol)
}

/// A linker cuts sections at their symbols. Without one at its start, an input's plain section would be
/// kept or dropped with the last symbol of the input before.
fn boundaries(input: &Input) -> impl Iterator<Item = Nlist64<LE>> {
    let symbols = input.symbols.iter();
    let labelled: HashSet<_> = symbols.map(|(_, s)| (s.n_sect, s.n_value(LE))).collect();
    (1..=u8::MAX)
        .zip(&input.sections)
        .filter_map(move |(number, section)| {
            let is_plain = section.flags(LE).0 & 0xFF == 0 && section.segment_name() != b"__LD";
            let is_bare = section.size(LE) > 0 && !labelled.contains(&(number, section.addr(LE)));
            (is_plain && is_bare).then(|| Nlist64 {
                n_strx: U32::new(LE, 0),
                n_type: macho::SymbolFlags(macho::N_SECT.0),
                n_sect: number,
                n_desc: U16::new(LE, SymbolDesc(0)),
                n_value: U64::new(LE, section.addr(LE)),
            })
        })
}

/// Which of two symbols of one name counts, or nothing if they clash.
fn compete(all: &mut [(&[u8], Nlist64<LE>)], old: usize, new: usize) -> Option<usize> {
    const STRONG: (u8, u64) = (3, 0);
    let rank = |place: usize| match &all[place].1 {
        symbol if is_import(symbol) => (0, 0),
        symbol if is_undefined(symbol) => (1, symbol.n_value(LE)),
        symbol if symbol.n_desc(LE).0 & WEAK_DEFINITION != 0 => (2, 0),
        _ => STRONG,
    };
    if rank(old) != rank(new) {
        return Some(if rank(new) > rank(old) { new } else { old });
    }
    let (is_strong, other) = (rank(old) == STRONG, all[new].1);
    // It is optional, or private, only if both are.
    keep_flags(&mut all[old].1, other.n_desc(LE).0 | !WEAK_REFERENCE);
    all[old].1.n_type.0 &= other.n_type.0 | !PRIVATE;
    (!is_strong || old == new).then_some(old)
}

fn keep_flags(symbol: &mut Nlist64<LE>, mask: u16) {
    symbol
        .n_desc
        .set(LE, SymbolDesc(symbol.n_desc(LE).0 & mask));
}
