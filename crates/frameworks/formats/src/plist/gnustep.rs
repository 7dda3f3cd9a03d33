//! Reads GNUstep Base's own binary format, which its `NSSerializer` wrote.
//!
//! The first byte says whether strings are shared. Each value is then a byte for its kind and its
//! contents. Counts and doubles are big-endian, and UTF-16 is little-endian.

use super::{DEPTH_LIMIT, Document, Index, Value};

/// `None` if it is anything else.
pub fn read(bytes: &[u8]) -> Option<Document> {
    let [0 | 1, rest @ ..] = bytes else {
        return None;
    };
    let mut reader = Reader {
        rest,
        strings: Vec::new(),
        document: Document::default(),
    };
    reader.value(0)?;
    reader.rest.is_empty().then_some(reader.document)
}

struct Reader<'a> {
    rest: &'a [u8],
    strings: Vec<Index>,
    document: Document,
}

impl<'a> Reader<'a> {
    fn take<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.rest.split_off(..COUNT)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        Some(u32::from_be_bytes(self.take()?) as usize)
    }

    fn counted(&mut self, item_size: usize) -> Option<&'a [u8]> {
        let size = self.count()?.checked_mul(item_size)?;
        self.rest.split_off(..size)
    }

    fn members(&mut self, each: usize, depth: usize) -> Option<Vec<Index>> {
        let count = self
            .count()
            .filter(|_| depth < DEPTH_LIMIT)?
            .checked_mul(each)?;
        (0..count).map(|_| self.value(depth + 1)).collect()
    }

    fn string(&mut self, units: impl Iterator<Item = u16>) -> Option<Index> {
        self.strings
            .push(self.document.add(Value::Units(&units.collect::<Vec<_>>())));
        self.strings.last().copied()
    }

    fn value(&mut self, depth: usize) -> Option<Index> {
        let members;
        let value = match self.take()? {
            [0] => {
                return self
                    .count()
                    .and_then(|number| self.strings.get(number).copied());
            }
            [1] => {
                let bytes = self.counted(1)?.strip_suffix(&[0])?;
                return self.string(bytes.iter().map(|&byte| byte.into()));
            }
            [2] => {
                let pairs = self.counted(2)?.as_chunks().0;
                return self.string(pairs.iter().copied().map(u16::from_le_bytes));
            }
            [3 | 4] => {
                members = self.members(1, depth)?;
                Value::Array(&members)
            }
            [5 | 6] => {
                members = self.members(2, depth)?;
                Value::Dictionary(members.as_chunks().0)
            }
            [7] => Value::Data(self.counted(1)?),
            [8] => Value::Date(f64::from_be_bytes(self.take()?)),
            [9] => Value::Real(f64::from_be_bytes(self.take()?)),
            _ => return None,
        };
        Some(self.document.add(value))
    }
}
