//! `bplist00`: a header, the objects, a table of their offsets, and a trailer of 32 bytes.
//!
//! An object begins with a byte that has its kind above and a size or count below. A container lists
//! its members by their number in the table, so they may be shared, or even form a cycle.

use std::collections::HashMap;

use super::{DEPTH_LIMIT, Document, Index, Result, Value};

const HEADER: &[u8] = b"bplist00";
const TRAILER_SIZE: usize = 32;

const NULL: u8 = 0x00;
const FALSE: u8 = 0x08;
const TRUE: u8 = 0x09;
const INTEGER: u8 = 0x10;
const FLOAT: u8 = 0x22;
const REAL: u8 = 0x23;
const DATE: u8 = 0x33;
const DATA: u8 = 0x40;
const ASCII: u8 = 0x50;
const UTF16: u8 = 0x60;
const UID: u8 = 0x80;
const ARRAY: u8 = 0xa0;
const SET: u8 = 0xc0;
const DICTIONARY: u8 = 0xd0;
/// In place of a count, says that an integer follows with it.
const LONG_COUNT: u8 = 0x0f;

pub fn read(bytes: &[u8]) -> Result<Document> {
    (Reader::read(bytes).filter(|document| !document.is_too_deep()))
        .ok_or_else(|| "The binary property list is corrupt, or nested too deeply".into())
}

struct Reader<'a> {
    objects: &'a [u8],
    offsets: &'a [u8],
    offset_size: usize,
    reference_size: usize,
    read: Vec<Option<Index>>,
    /// Bytes left to take. It runs out only if objects overlap or contain themselves.
    allowance: usize,
    document: Document,
}

fn big_endian(bytes: &[u8]) -> u128 {
    bytes
        .iter()
        .fold(0, |value, &byte| value << 8 | u128::from(byte))
}

fn size(bytes: &[u8]) -> Option<usize> {
    big_endian(bytes).try_into().ok()
}

impl<'a> Reader<'a> {
    fn read(bytes: &'a [u8]) -> Option<Document> {
        let (body, trailer) = bytes.split_last_chunk::<TRAILER_SIZE>()?;
        let [offset_size @ 1..=8, reference_size @ 1..=8] =
            [6, 7].map(|at| usize::from(trailer[at]))
        else {
            return None;
        };
        let (count, root) = (size(&trailer[8..16])?, size(&trailer[16..24])?);
        let (objects, offsets) = body.split_at_checked(size(&trailer[24..])?)?;
        let mut reader = Self {
            objects,
            offsets: offsets.get(..count.checked_mul(offset_size)?)?,
            offset_size,
            reference_size,
            read: vec![None; count],
            allowance: 2 * bytes.len(),
            document: Document::default(),
        };
        reader.object(root, 0)?;
        Some(reader.document)
    }

    fn take(&mut self, rest: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
        self.allowance = self.allowance.checked_sub(count)?;
        rest.split_off(..count)
    }

    /// The bytes of as many items as the marker says.
    fn counted(&mut self, marker: u8, mut rest: &'a [u8], item_size: usize) -> Option<&'a [u8]> {
        let mut count = usize::from(marker & 0xf);
        if marker & 0xf == LONG_COUNT {
            let marker = self.take(&mut rest, 1)?[0];
            let width = marker.checked_sub(INTEGER).filter(|&width| width <= 3)?;
            count = size(self.take(&mut rest, 1 << width)?)?;
        }
        self.take(&mut rest, count.checked_mul(item_size)?)
    }

    fn object(&mut self, number: usize, depth: usize) -> Option<Index> {
        if let Some(index) = *self.read.get(number)? {
            return Some(index);
        }
        let offset = size(&self.offsets[number * self.offset_size..][..self.offset_size])?;
        let mut rest = self
            .objects
            .get(offset..)
            .filter(|_| offset >= HEADER.len())?;
        let marker = self.take(&mut rest, 1)?[0];
        let index = match marker & 0xf0 {
            ARRAY | SET | DICTIONARY if depth <= DEPTH_LIMIT => {
                self.container(marker, rest, depth)?
            }
            _ => self.leaf(marker, rest)?,
        };
        self.read[number] = Some(index);
        Some(index)
    }

    fn container(&mut self, marker: u8, rest: &'a [u8], depth: usize) -> Option<Index> {
        let (kind, width) = (marker & 0xf0, self.reference_size);
        let references = self.counted(
            marker,
            rest,
            if kind == DICTIONARY { 2 * width } else { width },
        )?;
        let mut members = Vec::with_capacity(references.len() / width);
        for reference in references.chunks(width) {
            members.push(self.object(size(reference)?, depth + 1)?);
        }
        match kind {
            ARRAY => Some(self.document.add(Value::Array(&members))),
            SET => Some(self.document.add(Value::Set(&members))),
            _ => self.dictionary(&members),
        }
    }

    fn dictionary(&mut self, members: &[Index]) -> Option<Index> {
        let (keys, values) = members.split_at(members.len() / 2);
        let pairs: Vec<_> = keys
            .iter()
            .zip(values)
            .map(|(&key, &value)| [key, value])
            .collect();
        (keys
            .iter()
            .all(|&key| self.document.get(key).members().is_empty()))
        .then(|| self.document.add(Value::Dictionary(&pairs)))
    }

    fn leaf(&mut self, marker: u8, mut rest: &'a [u8]) -> Option<Index> {
        let units: Vec<u16>;
        let low = usize::from(marker & 0xf);
        let value = match (marker, marker & 0xf0) {
            (NULL, _) => Value::Null,
            (FALSE | TRUE, _) => Value::Bool(marker == TRUE),
            (FLOAT, _) => Value::Float(f32::from_bits(big_endian(self.take(&mut rest, 4)?) as u32)),
            (REAL, _) => Value::Real(f64::from_bits(big_endian(self.take(&mut rest, 8)?) as u64)),
            (DATE, _) => Value::Date(f64::from_bits(big_endian(self.take(&mut rest, 8)?) as u64)),
            (_, INTEGER) if low <= 4 => {
                let bits = big_endian(self.take(&mut rest, 1 << low)?);
                let value = if low == 3 {
                    (bits as i64).into()
                } else {
                    bits as i128
                };
                (i64::MIN.into()..=u64::MAX.into())
                    .contains(&value)
                    .then_some(Value::Integer(value))?
            }
            (_, UID) => Value::Uid(big_endian(self.take(&mut rest, low + 1)?).try_into().ok()?),
            (_, DATA) => Value::Data(self.counted(marker, rest, 1)?),
            (_, ASCII) => {
                let bytes = self.counted(marker, rest, 1)?;
                match std::str::from_utf8(bytes) {
                    Ok(text) => Value::Text(text),
                    Err(_) => {
                        units = bytes.iter().map(|&byte| byte.into()).collect();
                        Value::Units(&units)
                    }
                }
            }
            (_, UTF16) => {
                let pairs = self.counted(marker, rest, 2)?.as_chunks().0;
                units = pairs.iter().copied().map(u16::from_be_bytes).collect();
                Value::Units(&units)
            }
            _ => return None,
        };
        Some(self.document.add(value))
    }
}

/// What makes two leaves one object.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Bits(u8, i128),
    Bytes(u8, &'a [u8]),
}

impl<'a> Identity<'a> {
    fn of(value: Value<'a>) -> Option<Self> {
        Some(match value {
            Value::Bool(value) => Self::Bits(TRUE, value.into()),
            Value::Integer(value) => Self::Bits(INTEGER, value),
            Value::Float(value) => Self::Bits(FLOAT, value.to_bits().into()),
            Value::Real(value) => Self::Bits(REAL, value.to_bits().into()),
            Value::Date(value) => Self::Bits(DATE, value.to_bits().into()),
            Value::Uid(value) => Self::Bits(UID, value.into()),
            Value::Data(bytes) => Self::Bytes(DATA, bytes),
            Value::Text(text) => Self::Bytes(ASCII, text.as_bytes()),
            _ => return None,
        })
    }
}

/// A container's members in the file's order, in which all keys come before the values.
fn in_order(value: Value<'_>) -> impl DoubleEndedIterator<Item = Index> {
    let (members, pairs) = match value {
        Value::Dictionary(pairs) => (&[][..], pairs),
        _ => (value.members(), &[][..]),
    };
    let column = move |column: usize| pairs.iter().map(move |pair| pair[column]);
    members.iter().copied().chain(column(0)).chain(column(1))
}

/// The objects to write, each container before its members, and the number of each value.
fn number_objects(document: &Document) -> (Vec<Index>, Vec<Option<usize>>) {
    let (mut objects, mut numbers) = (Vec::new(), vec![None; document.count()]);
    let mut leaves = HashMap::with_hasher(foldhash::fast::RandomState::default());
    let mut pending = vec![document.root()];
    while let Some(index) = pending.pop() {
        if numbers[index.0].is_some() {
            continue;
        }
        let (value, next) = (document.get(index), objects.len());
        let number = Identity::of(value).map_or(next, |leaf| *leaves.entry(leaf).or_insert(next));
        numbers[index.0] = Some(number);
        if number == next {
            objects.push(index);
            pending.extend(in_order(value).rev());
        }
    }
    (objects, numbers)
}

pub fn write(document: &Document) -> Vec<u8> {
    let (objects, numbers) = number_objects(document);
    let reference_size = width_of(objects.len() as u64);
    let (mut out, mut offsets) = (HEADER.to_vec(), Vec::with_capacity(objects.len()));
    for &index in &objects {
        offsets.push(out.len());
        let value = document.get(index);
        put_value(&mut out, value);
        for number in in_order(value).filter_map(|member| numbers[member.0]) {
            put(&mut out, number as u64, reference_size);
        }
    }

    let table = out.len() as u64;
    let offset_size = width_of(table);
    for offset in offsets {
        put(&mut out, offset as u64, offset_size);
    }
    out.extend([0, 0, 0, 0, 0, 0, offset_size, reference_size]);
    for field in [objects.len() as u64, 0, table] {
        put(&mut out, field, 8);
    }
    out
}

/// All but a container's references.
fn put_value(out: &mut Vec<u8>, value: Value) {
    match value {
        Value::Null => out.push(NULL),
        Value::Bool(value) => out.push(if value { TRUE } else { FALSE }),
        Value::Integer(value) if value > i64::MAX.into() => {
            out.push(INTEGER | 4);
            out.extend(value.to_be_bytes());
        }
        Value::Integer(value) => put_integer(out, value as u64),
        Value::Float(value) => put_marked(out, FLOAT, value.to_bits().into(), 4),
        Value::Real(value) => put_marked(out, REAL, value.to_bits(), 8),
        Value::Date(value) => put_marked(out, DATE, value.to_bits(), 8),
        Value::Uid(value) => {
            let width = width_of(value.into());
            put_marked(out, UID | (width - 1), value.into(), width);
        }
        Value::Data(bytes) => {
            put_count(out, DATA, bytes.len());
            out.extend_from_slice(bytes);
        }
        Value::Text(text) if text.is_ascii() => {
            put_count(out, ASCII, text.len());
            out.extend_from_slice(text.as_bytes());
        }
        Value::Text(text) => put_value(out, Value::Units(&text.encode_utf16().collect::<Vec<_>>())),
        Value::Units(units) => {
            put_count(out, UTF16, units.len());
            out.extend(units.iter().flat_map(|unit| unit.to_be_bytes()));
        }
        Value::Array(members) => put_count(out, ARRAY, members.len()),
        Value::Set(members) => put_count(out, SET, members.len()),
        Value::Dictionary(pairs) => put_count(out, DICTIONARY, pairs.len()),
    }
}

fn width_of(value: u64) -> u8 {
    match value {
        ..=0xff => 1,
        0x100..=0xffff => 2,
        0x1_0000..=0xffff_ffff => 4,
        _ => 8,
    }
}

fn put(out: &mut Vec<u8>, value: u64, width: u8) {
    out.extend_from_slice(&value.to_be_bytes()[8 - usize::from(width)..]);
}

fn put_marked(out: &mut Vec<u8>, marker: u8, value: u64, width: u8) {
    out.push(marker);
    put(out, value, width);
}

fn put_integer(out: &mut Vec<u8>, value: u64) {
    let width = width_of(value);
    put_marked(out, INTEGER | width.ilog2() as u8, value, width);
}

fn put_count(out: &mut Vec<u8>, kind: u8, count: usize) {
    out.push(kind | count.min(LONG_COUNT.into()) as u8);
    if count >= LONG_COUNT.into() {
        put_integer(out, count as u64);
    }
}
