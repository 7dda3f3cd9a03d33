//! CFBitVector. The first bit is the highest of the first byte.

use std::ops::Range;

use super::callbacks::check_mutable;
use crate::cf::base::*;
use crate::collections::collection_parts::*;
use crate::prelude::*;

type CFBit = u32;

/// The bits of the last byte that lie past the count are zero.
#[derive(Clone, Default, PartialEq)]
struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    fn get(&self, index: usize) -> bool {
        self.bytes[index / 8] & 0x80 >> (index % 8) != 0
    }

    /// `change` takes a byte, and the mask of its bits that are in the range.
    fn change(&mut self, range: Range<usize>, change: impl Fn(u8, u8) -> u8) {
        for place in range.start / 8..range.end.div_ceil(8) {
            let from = |index: usize| (0xff_u16 >> index.saturating_sub(place * 8).min(8)) as u8;
            self.bytes[place] = change(self.bytes[place], from(range.start) & !from(range.end));
        }
    }

    fn resize(&mut self, count: usize) -> Option<()> {
        let length = count.div_ceil(8);
        self.bytes
            .try_reserve(length.saturating_sub(self.bytes.len()))
            .ok()?;
        self.bytes.resize(length, 0);
        self.count = count;
        self.change(count..length * 8, |byte, mask| byte & !mask);
        Some(())
    }
}

#[class(CFType, name = "__NSCFBitVector")]
struct BitVector {
    bits: Contents<Bits>,
    is_mutable: bool,
}

cf_type!(CFBitVectorGetTypeID for BitVector);

impl BitVector {
    fn holding(bits: Bits, is_mutable: bool) -> Retained<Self> {
        Self::with(BitVectorIvars {
            bits: Contents::new(bits),
            is_mutable,
        })
    }

    fn read<R>(&self, look: impl FnOnce(&Bits) -> R) -> R {
        self.ivars().bits.read(look)
    }

    fn indexes(&self, range: CFRange, function: &'static str) -> Range<usize> {
        Method(function).check_range(range.into(), self.read(|bits| bits.count))
    }

    fn indexes_of(
        &self,
        range: CFRange,
        value: CFBit,
        function: &'static str,
    ) -> impl DoubleEndedIterator<Item = CFIndex> {
        (self.indexes(range, function))
            .filter(move |&index| self.read(|bits| bits.get(index)) == (value != 0))
            .map(|index| index as CFIndex)
    }

    fn change(&self, range: CFRange, function: &'static str, change: impl Fn(u8, u8) -> u8) {
        check_mutable(self.ivars().is_mutable, Method(function));
        let indexes = self.indexes(range, function);
        self.ivars().bits.write(|bits| bits.change(indexes, change));
    }
}

fn setting(value: CFBit) -> impl Fn(u8, u8) -> u8 {
    move |byte, mask| {
        if value == 0 {
            byte & !mask
        } else {
            byte | mask
        }
    }
}

fn just(index: CFIndex) -> CFRange {
    CFRange {
        location: index,
        length: 1,
    }
}

fn checked_count(count: CFIndex, function: Method) -> usize {
    usize::try_from(count).unwrap_or_else(|_| {
        function.refuse(format_args!("count ({count}) cannot be less than zero"))
    })
}

#[methods]
impl BitVector {
    fn hash(&self) -> usize {
        self.read(|bits| bits.count)
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::downcast::<Self>))
            .is_some_and(|other| self.read(|ours| other.read(|theirs| ours == theirs)))
    }

    fn description(&self) -> Retained<NSString> {
        let digits: String = self.read(|bits| {
            (0..bits.count)
                .map(|index| if bits.get(index) { '1' } else { '0' })
                .collect()
        });
        string!(
            "<CFBitVector {self:p}>{{count = {}, objects = (\n\t{digits}\n)}}",
            digits.len()
        )
    }
}

#[function]
unsafe fn CFBitVectorCreate(
    _allocator: Option<&CFAllocator>,
    bytes: *const u8,
    count: CFIndex,
) -> Retained<BitVector> {
    let (function, mut bits) = (Method("CFBitVectorCreate"), Bits::default());
    let count = checked_count(count, function);
    if !bytes.is_null() {
        // SAFETY: the caller has that many bits.
        bits.bytes = unsafe { std::slice::from_raw_parts(bytes, count.div_ceil(8)) }.to_vec();
    }
    if bits.resize(count).is_none() {
        raise!(
            NSMallocException,
            "{function}: cannot allocate {count} bits"
        );
    }
    BitVector::holding(bits, false)
}

#[function]
fn CFBitVectorCreateMutable(
    _allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
) -> Retained<BitVector> {
    BitVector::holding(Bits::default(), true)
}

#[function]
fn CFBitVectorCreateCopy(
    _allocator: Option<&CFAllocator>,
    vector: &BitVector,
) -> Retained<BitVector> {
    BitVector::holding(vector.read(Bits::clone), false)
}

#[function]
fn CFBitVectorCreateMutableCopy(
    _allocator: Option<&CFAllocator>,
    _capacity: CFIndex,
    vector: &BitVector,
) -> Retained<BitVector> {
    BitVector::holding(vector.read(Bits::clone), true)
}

#[function]
fn CFBitVectorGetCount(vector: &BitVector) -> CFIndex {
    vector.read(|bits| bits.count) as CFIndex
}

#[function]
fn CFBitVectorGetCountOfBit(vector: &BitVector, range: CFRange, value: CFBit) -> CFIndex {
    vector
        .indexes_of(range, value, "CFBitVectorGetCountOfBit")
        .count() as CFIndex
}

#[function]
fn CFBitVectorContainsBit(vector: &BitVector, range: CFRange, value: CFBit) -> bool {
    vector
        .indexes_of(range, value, "CFBitVectorContainsBit")
        .next()
        .is_some()
}

#[function]
fn CFBitVectorGetBitAtIndex(vector: &BitVector, index: CFIndex) -> CFBit {
    vector
        .indexes_of(just(index), 1, "CFBitVectorGetBitAtIndex")
        .count() as CFBit
}

#[function]
unsafe fn CFBitVectorGetBits(vector: &BitVector, range: CFRange, bytes: *mut u8) {
    let indexes = vector.indexes(range, "CFBitVectorGetBits");
    for (place, first) in indexes.clone().step_by(8).enumerate() {
        let is_set = |index| index < indexes.end && vector.read(|bits| bits.get(index));
        let byte = (first..first + 8).fold(0, |byte, index| byte << 1 | u8::from(is_set(index)));
        // SAFETY: the caller has room for the range.
        unsafe { bytes.add(place).write(byte) };
    }
}

#[function]
fn CFBitVectorGetFirstIndexOfBit(vector: &BitVector, range: CFRange, value: CFBit) -> CFIndex {
    (vector
        .indexes_of(range, value, "CFBitVectorGetFirstIndexOfBit")
        .next())
    .unwrap_or(CF_NOT_FOUND)
}

#[function]
fn CFBitVectorGetLastIndexOfBit(vector: &BitVector, range: CFRange, value: CFBit) -> CFIndex {
    (vector
        .indexes_of(range, value, "CFBitVectorGetLastIndexOfBit")
        .next_back())
    .unwrap_or(CF_NOT_FOUND)
}

#[function]
fn CFBitVectorSetCount(vector: &BitVector, count: CFIndex) {
    let function = Method("CFBitVectorSetCount");
    check_mutable(vector.ivars().is_mutable, function);
    let count = checked_count(count, function);
    if vector
        .ivars()
        .bits
        .write(|bits| bits.resize(count))
        .is_none()
    {
        raise!(
            NSMallocException,
            "{function}: cannot allocate {count} bits"
        );
    }
}

#[function]
fn CFBitVectorFlipBitAtIndex(vector: &BitVector, index: CFIndex) {
    vector.change(just(index), "CFBitVectorFlipBitAtIndex", |byte, mask| {
        byte ^ mask
    });
}

#[function]
fn CFBitVectorFlipBits(vector: &BitVector, range: CFRange) {
    vector.change(range, "CFBitVectorFlipBits", |byte, mask| byte ^ mask);
}

#[function]
fn CFBitVectorSetBitAtIndex(vector: &BitVector, index: CFIndex, value: CFBit) {
    vector.change(just(index), "CFBitVectorSetBitAtIndex", setting(value));
}

#[function]
fn CFBitVectorSetBits(vector: &BitVector, range: CFRange, value: CFBit) {
    vector.change(range, "CFBitVectorSetBits", setting(value));
}

#[function]
fn CFBitVectorSetAllBits(vector: &BitVector, value: CFBit) {
    vector.change(
        vector.read(|bits| 0..bits.count).into(),
        "CFBitVectorSetAllBits",
        setting(value),
    );
}
