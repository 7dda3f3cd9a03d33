//! Looks a name up among an image's exports.
//!
//! The export trie is a prefix tree. A node is the size of its export (0 for none), the export, a
//! count of children, and for each child a piece of the name and the child's offset.

use object::{Bytes, LittleEndian as LE, U32, macho};

use crate::error::{Result, malformed};
use crate::{Image, Ordinal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export<'a> {
    /// A function, a variable, or a thread-local variable's descriptor.
    Address { address: u64, weak: bool },
    /// A number that does not slide.
    Absolute(u64),
    /// A function whose `resolver` returns its implementation. Calling `stub` has the same effect.
    Resolver { stub: u64, resolver: u64 },
    /// The symbol `name` of the library at this index of [`Image::dependencies`].
    Reexport { dependency: usize, name: &'a [u8] },
}

impl Image {
    /// `name` has its leading underscore. Libraries that are re-exported whole are not searched.
    pub fn find_export<'a>(&'a self, name: &'a [u8]) -> Result<Option<Export<'a>>> {
        let Some(trie) = &self.tables.export_trie else {
            return self.find_external(name);
        };
        let export = find_node(trie, name)
            .and_then(|node| node.map(|node| self.read_export(node, name)).transpose());
        export.map_err(|()| {
            malformed(format!(
                "the export trie is damaged on the way to {}",
                name.escape_ascii()
            ))
        })
    }

    /// Every exported name, and whether its definition is weak. `None` if there is no export trie,
    /// or it is damaged, or longer than `most_bytes`.
    pub fn list_exports(&self, most_bytes: usize) -> Option<Vec<(Vec<u8>, bool)>> {
        let trie = (self.tables.export_trie.as_deref()).filter(|trie| trie.len() <= most_bytes)?;
        let whole = macho::LinkeditDataCommand {
            cmd: U32::new(LE, macho::LC_DYLD_EXPORTS_TRIE),
            cmdsize: U32::default(),
            dataoff: U32::default(),
            datasize: U32::new(LE, trie.len() as u32),
        };
        let exports = whole.exports_trie(LE, trie).ok()?.map(|export| {
            let export = export.ok()?;
            let weak = (export.flags()).contains(macho::EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION);
            Some((export.into_name(), weak))
        });
        exports.collect()
    }

    fn read_export<'a>(
        &self,
        mut node: Bytes<'a>,
        name: &'a [u8],
    ) -> std::result::Result<Export<'a>, ()> {
        let flags = macho::ExportSymbolFlags(node.read_uleb128()?);
        let value = node.read_uleb128()?;
        let address = self.base.wrapping_add(value);
        Ok(if flags.contains(macho::EXPORT_SYMBOL_FLAGS_REEXPORT) {
            let Ok(Ordinal::Dependency(dependency)) = self.ordinal(value.try_into().map_err(drop)?)
            else {
                return Err(());
            };
            let other_name = node.read_string()?;
            Export::Reexport {
                dependency,
                name: if other_name.is_empty() {
                    name
                } else {
                    other_name
                },
            }
        } else if flags.contains(macho::EXPORT_SYMBOL_FLAGS_STUB_AND_RESOLVER) {
            Export::Resolver {
                stub: address,
                resolver: self.base.wrapping_add(node.read_uleb128()?),
            }
        } else if flags.kind() == macho::EXPORT_SYMBOL_FLAGS_KIND_ABSOLUTE {
            Export::Absolute(value)
        } else {
            Export::Address {
                address,
                weak: flags.contains(macho::EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION),
            }
        })
    }
}

/// Follows the first edge that the name starts with. Apple's linker writes empty edges and Dart's
/// writes edges that start alike. The steps are counted, so a cycle cannot keep the walk going.
fn find_node<'a>(trie: &'a [u8], mut name: &[u8]) -> std::result::Result<Option<Bytes<'a>>, ()> {
    if trie.is_empty() {
        return Ok(None);
    }
    let mut node = Bytes(trie);
    'walk: for _ in 0..2 * (name.len() + 1) {
        let size = node.read_uleb128()?;
        let export = node.read_bytes(size as usize)?;
        if name.is_empty() && size != 0 {
            return Ok(Some(export));
        }
        for _ in 0..*node.read::<u8>()? {
            let (piece, child) = (node.read_string()?, node.read_uleb128()?);
            if let Some(rest) = name.strip_prefix(piece) {
                (name, node) = (rest, Bytes(trie.get(child as usize..).ok_or(())?));
                continue 'walk;
            }
        }
        return Ok(None);
    }
    Err(())
}

#[test]
fn edges_may_be_empty_or_start_alike() {
    let root = b"\0\x02_ab\0\x0c_ac\0\x11";
    let trie = [&root[..], b"\0\x01\0\x14\0", b"\x01C\0", b"\x01B\0"].concat();
    let found = |name| find_node(&trie, name).map(|node| node.map(|node| node.0));
    assert_eq!(found(b"_ab"), Ok(Some(&b"B"[..])));
    assert_eq!(found(b"_ac"), Ok(Some(&b"C"[..])));
    assert_eq!(found(b"_a"), Ok(None));
    assert!(find_node(b"\0\x01\0\0", b"_cycle").is_err());
}
