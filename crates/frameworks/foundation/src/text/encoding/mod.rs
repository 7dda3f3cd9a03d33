//! Encodings, and text to and from their bytes.

mod known;
mod pages;

use std::num::NonZero;

use objrun_formats::code_points::MARKS;
use objrun_formats::text_bytes::{self, ByteOrder};
use objrun_icu::conversion::{Converter, encoding_aliases};
use unicode_normalization::UnicodeNormalization;

pub use self::known::ENCODINGS;
use crate::prelude::*;

/// `kCFStringEncodingInvalidId`.
pub const INVALID_ENCODING: u32 = u32::MAX;

/// The bit that makes a CFStringEncoding an NSStringEncoding, where it has no number of its own.
const BRIDGED: usize = 0x8000_0000;

#[derive(Clone, Copy)]
pub enum Codec {
    /// Latin-1 when read, as on a Mac.
    Ascii,
    Latin1,
    NonLossyAscii,
    Utf8,
    /// With no order, a mark gives it.
    Utf16(Option<ByteOrder>),
    Utf32(Option<ByteOrder>),
    /// The characters of the last so many bytes. Those before are ASCII, and U+FFFD is a gap.
    Page(&'static [u16]),
    /// One that ICU knows by its IANA name, and whether ASCII text is the same in it.
    Icu {
        keeps_ascii: bool,
    },
}

pub struct Encoding {
    /// Its CFStringEncoding.
    pub number: u32,
    /// Its NSStringEncoding, if that is not the number with [`BRIDGED`].
    foundation_number: Option<NonZero<u8>>,
    pub codec: Codec,
    pub iana_name: &'static str,
    pub windows_page: Option<NonZero<u16>>,
    /// The Mac OS encoding of the same script.
    pub mac_number: u32,
    pub name: &'static str,
}

/// What becomes of a character that an encoding lacks.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    /// The conversion stops.
    None,
    Byte(u8),
    /// Its base letters if the encoding has those, else `?`.
    Nearest,
}

pub struct Encoded {
    pub bytes: Vec<u8>,
    /// How many units the bytes stand for.
    pub consumed: usize,
}

impl NSStringEncoding {
    pub fn from_cf(number: u32) -> Self {
        let own = Encoding::from_cf(number).and_then(|encoding| encoding.foundation_number);
        Self(own.map_or(number as usize | BRIDGED, |own| own.get().into()))
    }

    pub fn to_cf(self) -> u32 {
        if self.0 & BRIDGED != 0 {
            return u32::try_from(self.0 & !BRIDGED)
                .ok()
                .filter(|&number| number < 0x7fff_ffff)
                .unwrap_or(INVALID_ENCODING);
        }
        let own = ENCODINGS.iter().find(|encoding| {
            encoding.foundation_number.map(|own| own.get().into()) == Some(self.0)
        });
        own.map_or(INVALID_ENCODING, |encoding| encoding.number)
    }
}

impl Encoding {
    pub fn utf8() -> &'static Self {
        &ENCODINGS[0]
    }

    /// That of `%s`, and of the old methods for C strings.
    pub fn system() -> &'static Self {
        &ENCODINGS[1]
    }

    pub fn from_cf(number: u32) -> Option<&'static Self> {
        ENCODINGS.iter().find(|encoding| encoding.number == number)
    }

    pub fn from_ns(number: NSStringEncoding) -> Option<&'static Self> {
        Self::from_cf(number.to_cf())
    }

    pub fn from_iana(name: &str) -> Option<&'static Self> {
        let named = |name: &str| {
            ENCODINGS
                .iter()
                .find(|encoding| encoding.iana_name.eq_ignore_ascii_case(name) && !name.is_empty())
        };
        named(name).or_else(|| encoding_aliases(name).iter().find_map(|alias| named(alias)))
    }

    pub fn to_ns(&self) -> NSStringEncoding {
        NSStringEncoding::from_cf(self.number)
    }

    /// Whether ASCII text is its own bytes.
    #[inline]
    pub fn keeps_ascii(&self) -> bool {
        match self.codec {
            Codec::Ascii | Codec::Latin1 | Codec::Utf8 => true,
            Codec::NonLossyAscii | Codec::Utf16(_) | Codec::Utf32(_) => false,
            Codec::Page(page) => page.len() <= 128,
            Codec::Icu { keeps_ascii } => keeps_ascii,
        }
    }

    /// The bytes in one of its code units, and so in a C string's terminator.
    pub fn unit_size(&self) -> usize {
        match self.codec {
            Codec::Utf16(_) => 2,
            Codec::Utf32(_) => 4,
            _ => 1,
        }
    }

    /// The most bytes that so many UTF-16 units can take.
    pub fn max_size(&self, length: usize) -> usize {
        length.saturating_mul(match self.codec {
            Codec::Utf8 => 3,
            Codec::NonLossyAscii => 6,
            // The others shift between states, and the last must be left again.
            Codec::Icu { keeps_ascii } => (self.converter()).map_or(0, |converter| {
                converter.max_unit_size() * if keeps_ascii { 1 } else { 2 }
            }),
            _ => self.unit_size(),
        })
    }

    fn converter(&self) -> Option<Converter> {
        Converter::new(self.iana_name).ok()
    }

    /// Lends the text of some bytes, if they are valid. UTF-16 and UTF-32 with no mark are big-endian if
    /// they are `external`, and otherwise in the host's order.
    #[inline]
    pub fn decode<R>(
        &self,
        bytes: &[u8],
        is_external: bool,
        body: impl FnOnce(Units) -> R,
    ) -> Option<R> {
        if self.keeps_ascii() && bytes.is_ascii() {
            // SAFETY: they are ASCII.
            return Some(body(Units::Ascii(unsafe {
                str::from_utf8_unchecked(bytes)
            })));
        }
        Some(body(Units::Wide(&self.decode_wide(bytes, is_external)?)))
    }

    fn decode_wide(&self, bytes: &[u8], is_external: bool) -> Option<Vec<u16>> {
        let ordered = |order: Option<ByteOrder>| {
            let unmarked = if is_external {
                ByteOrder::Big
            } else {
                ByteOrder::HOST
            };
            (order
                .map(|order| (order, bytes))
                .or_else(|| ByteOrder::marked(bytes, self.unit_size())))
            .unwrap_or((unmarked, bytes))
        };
        match self.codec {
            Codec::Ascii | Codec::Latin1 => Some(bytes.iter().map(|&byte| byte.into()).collect()),
            Codec::NonLossyAscii => text_bytes::read_non_lossy_ascii(bytes),
            Codec::Utf8 => {
                let text = str::from_utf8(bytes).ok()?;
                Some(utf16_of(text.strip_prefix('\u{feff}').unwrap_or(text)))
            }
            Codec::Utf16(order) => {
                let (order, bytes) = ordered(order);
                Some(text_bytes::read_utf16(bytes, order))
            }
            Codec::Utf32(order) => {
                let (order, bytes) = ordered(order);
                Some(
                    text_bytes::read_utf32(bytes, order)?
                        .encode_utf16()
                        .collect(),
                )
            }
            Codec::Page(page) => (bytes.iter())
                .map(
                    |&byte| match (usize::from(byte) + page.len()).checked_sub(256) {
                        Some(index) => Some(page[index]).filter(|&unit| unit != 0xfffd),
                        None => Some(byte.into()),
                    },
                )
                .collect(),
            Codec::Icu { .. } => self.converter()?.decode(bytes).ok(),
        }
    }

    /// All of a text, or nothing.
    pub fn encode_all(&self, units: Units, loss: Loss, is_external: bool) -> Option<Vec<u8>> {
        if matches!(self.codec, Codec::Utf8)
            && let Some(text) = units.to_exact_text()
        {
            return Some(text.into_owned().into_bytes());
        }
        let encoded = self.encode(units, loss, is_external, usize::MAX);
        (encoded.consumed == units.len()).then_some(encoded.bytes)
    }

    /// [`Encoding::encode`] into a buffer, or with a null one only to count. It gives the units consumed
    /// and the bytes made.
    ///
    /// # Safety
    /// The buffer is null or has that room.
    pub unsafe fn encode_into(
        &self,
        units: Units,
        loss: Loss,
        is_external: bool,
        buffer: *mut u8,
        room: usize,
    ) -> (usize, usize) {
        let limit = if buffer.is_null() { usize::MAX } else { room };
        let Encoded { bytes, consumed } = self.encode(units, loss, is_external, limit);
        if !buffer.is_null() {
            // SAFETY: the caller's promise.
            unsafe { buffer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        }
        (consumed, bytes.len())
    }

    /// As many whole characters as can be converted into `limit` bytes. `external` UTF-16 and UTF-32 of
    /// no stated order begin with a mark.
    pub fn encode(&self, units: Units, loss: Loss, is_external: bool, limit: usize) -> Encoded {
        if let (Units::Ascii(text), true) = (units, self.keeps_ascii()) {
            let consumed = text.len().min(limit);
            return Encoded {
                bytes: text[..consumed].into(),
                consumed,
            };
        }
        let mut encoder = Encoder {
            codec: self.codec,
            converter: None,
            loss,
            bytes: Vec::with_capacity(units.len().min(limit) + 4),
        };
        if let Codec::Icu { .. } = self.codec {
            encoder.converter = self.converter();
            return encoder.convert_whole(units, limit);
        }
        if is_external
            && matches!(self.codec, Codec::Utf16(None) | Codec::Utf32(None))
            && limit >= self.unit_size()
        {
            encoder.push_exact(0xfeff);
        }
        let mut consumed = 0;
        while consumed < units.len() {
            let size = encoder.bytes.len();
            match encoder.push_next(units, consumed) {
                Some(end) if encoder.bytes.len() <= limit => consumed = end,
                _ => {
                    encoder.bytes.truncate(size);
                    break;
                }
            }
        }
        Encoded {
            bytes: encoder.bytes,
            consumed,
        }
    }
}

struct Encoder {
    codec: Codec,
    converter: Option<Converter>,
    loss: Loss,
    /// For ICU, the UTF-16 that it is known to accept.
    bytes: Vec<u8>,
}

impl Encoder {
    /// Appends a code point if the encoding has it.
    #[inline]
    fn push_exact(&mut self, point: u32) -> bool {
        let (character, bytes) = (char::from_u32(point), &mut self.bytes);
        let mut pair = [point as u16, 0];
        let units = match character {
            Some(character) => character.encode_utf16(&mut pair),
            None => &mut pair[..1],
        };
        let write_utf16 = |order: ByteOrder, bytes: &mut Vec<u8>| {
            units
                .iter()
                .for_each(|&unit| order.write(unit.into(), 2, bytes))
        };
        match (self.codec, character) {
            (Codec::Utf8, Some(character)) => {
                bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes())
            }
            (Codec::Ascii, _) if point < 0x80 => bytes.push(point as u8),
            (Codec::Latin1, _) if point < 0x100 => bytes.push(point as u8),
            (Codec::NonLossyAscii, _) => units
                .iter()
                .for_each(|&unit| text_bytes::write_non_lossy_ascii(unit, bytes)),
            (Codec::Utf16(order), _) => write_utf16(order.unwrap_or(ByteOrder::HOST), bytes),
            (Codec::Utf32(order), Some(_)) => {
                order.unwrap_or(ByteOrder::HOST).write(point, 4, bytes)
            }
            (Codec::Page(page), _) if point as usize + page.len() < 256 => bytes.push(point as u8),
            (Codec::Page(page), _) if point != 0xfffd => {
                match page.iter().position(|&unit| u32::from(unit) == point) {
                    Some(index) => bytes.push((256 - page.len() + index) as u8),
                    None => return false,
                }
            }
            (Codec::Icu { .. }, _)
                if self
                    .converter
                    .as_ref()
                    .is_some_and(|converter| converter.encode(units).is_ok()) =>
            {
                write_utf16(ByteOrder::HOST, bytes);
            }
            _ => return false,
        }
        true
    }

    /// Appends the character at `start`, or what stands for it, and gives its end.
    #[inline]
    fn push_next(&mut self, units: Units, start: usize) -> Option<usize> {
        let (point, end) = units.point_at(start);
        // A legacy encoding has letters with accents, but no accents alone.
        if matches!(
            self.codec,
            Codec::Latin1 | Codec::Page(_) | Codec::Icu { .. }
        ) && let Some(mark @ 0x300..) = units.get(end)
            && let (Some(base), Some(mark)) = (char::from_u32(point), char::from_u32(mark.into()))
            && let Some(composed) = unicode_normalization::char::compose(base, mark)
            && self.push_exact(composed.into())
        {
            return Some(end + 1);
        }
        (self.push_exact(point) || self.push_substitute(point)).then_some(end)
    }

    #[cold]
    fn push_substitute(&mut self, point: u32) -> bool {
        match (self.loss, self.codec) {
            (Loss::None, _) => false,
            (Loss::Byte(byte), Codec::Icu { .. } | Codec::Utf32(_)) => self.push_exact(byte.into()),
            (Loss::Byte(byte), _) => {
                self.bytes.push(byte);
                true
            }
            (Loss::Nearest, _) => {
                let size = self.bytes.len();
                let parts = char::from_u32(point).into_iter().nfkd();
                let mut bases = parts.map(u32::from).filter(|&part| !MARKS.contains(part));
                (char::from_u32(point).is_some() && bases.all(|part| self.push_exact(part))) || {
                    self.bytes.truncate(size);
                    self.push_exact(b'?'.into())
                }
            }
        }
    }

    /// ICU's encodings may have states, so it is given all that it will accept at once.
    fn convert_whole(mut self, units: Units, limit: usize) -> Encoded {
        let convert = |this: &Self, text: &[u16]| {
            this.converter
                .as_ref()?
                .encode(text)
                .ok()
                .filter(|bytes| bytes.len() <= limit)
        };
        if units.len() <= limit
            && let Some(bytes) = convert(&self, &units.to_utf16())
        {
            return Encoded {
                bytes,
                consumed: units.len(),
            };
        }
        // After each character: how many units have been consumed, and how many accepted.
        let (mut stops, mut consumed) = (vec![(0, 0)], 0);
        while consumed < units.len()
            && stops.len() <= limit
            && let Some(end) = self.push_next(units, consumed)
        {
            consumed = end;
            stops.push((consumed, self.bytes.len() / 2));
        }
        let accepted = text_bytes::read_utf16(&self.bytes, ByteOrder::HOST);
        let fitting = match limit {
            usize::MAX => stops.len(),
            _ => stops.partition_point(|&(_, count)| convert(&self, &accepted[..count]).is_some()),
        };
        let (consumed, count) = stops[fitting.saturating_sub(1)];
        match convert(&self, &accepted[..count]) {
            Some(bytes) => Encoded { bytes, consumed },
            None => Encoded {
                bytes: Vec::new(),
                consumed: 0,
            },
        }
    }
}
