//! The extent, size and alignment of an encoded type, as GCC or clang spells it.

#![forbid(unsafe_code)]

use objrun_runtime::encoding::split_type;

pub const WORD: usize = size_of::<usize>();

#[derive(Clone, Copy)]
pub struct Layout {
    pub size: usize,
    pub alignment: usize,
}

fn skip_while(text: &[u8], skipped: impl Fn(&u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|byte| skipped(byte)).count()..]
}

fn number(text: &[u8]) -> (usize, &[u8]) {
    let rest = skip_while(text, u8::is_ascii_digit);
    let digits = text[..text.len() - rest.len()].iter();
    let add = |value: usize, digit: &u8| {
        value
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    };
    (digits.fold(0, add), rest)
}

pub fn skip_qualifiers(text: &[u8]) -> &[u8] {
    skip_while(text, |byte| b"rnNoORV|A".contains(byte))
}

pub fn skip_offset(text: &[u8]) -> &[u8] {
    number(skip_while(text, |byte| b"+-".contains(byte))).1
}

/// Skips the name that a member may have, and its qualifiers.
pub fn bare(text: &[u8]) -> &[u8] {
    skip_qualifiers(match text {
        [b'"', name @ ..] => skip_while(name, |&byte| byte != b'"')
            .get(1..)
            .unwrap_or_default(),
        _ => text,
    })
}

/// Skips one type.
pub fn skip(text: &[u8]) -> &[u8] {
    match bare(text) {
        [b'^' | b'j' | b'!', inner @ ..] => skip(inner),
        [b'b', field @ ..] => BitField::parse(field).1,
        text => split_type(text).1,
    }
}

/// GCC gives a bit-field's position, type and width. clang gives its width alone.
struct BitField {
    position: Option<usize>,
    unit: usize,
    width: usize,
}

impl BitField {
    fn parse(text: &[u8]) -> (Self, &[u8]) {
        let (first, rest) = number(text);
        if let [letter, width @ ..] = rest
            && let (Some(unit), Some(b'0'..=b'9')) = (scalar_size(*letter), width.first())
        {
            let (position, (width, rest)) = (Some(first), number(width));
            return (
                Self {
                    position,
                    unit,
                    width,
                },
                rest,
            );
        }
        let (position, unit, width) = (None, if first > 32 { 8 } else { 4 }, first);
        (
            Self {
                position,
                unit,
                width,
            },
            rest,
        )
    }
}

fn scalar_size(letter: u8) -> Option<usize> {
    Some(match letter {
        b'c' | b'C' | b'B' | b'v' => 1,
        b's' | b'S' => 2,
        b'i' | b'I' | b'f' => 4,
        b'l' | b'L' | b'q' | b'Q' | b'd' | b'@' | b'#' | b':' | b'^' | b'*' | b'%' => WORD,
        b'D' | b't' | b'T' => 16,
        _ => return None,
    })
}

/// `None` for what is not a type, or has no known size.
pub fn layout(text: &[u8]) -> Option<Layout> {
    let times = |count: usize, Layout { size, alignment }| {
        Some(Layout {
            size: size.checked_mul(count)?,
            alignment,
        })
    };
    match bare(text) {
        [b'[', array @ ..] => times(number(array).0, layout(number(array).1)?),
        [b'j', part @ ..] => times(2, layout(part)?),
        [b'!', b'[', vector @ ..] => {
            let (size, rest) = number(vector);
            Some(Layout {
                size,
                alignment: number(rest.get(1..)?).0.max(1),
            })
        }
        [b'b', field @ ..] => {
            let (field, _) = BitField::parse(field);
            let first_bit = field.position.unwrap_or(0) % 8;
            Some(Layout {
                size: field.width.checked_add(first_bit)? / 8,
                alignment: field.unit,
            })
        }
        record @ [b'{' | b'(', ..] => {
            let mut record = Record::open(record)?;
            while record.advance()? {}
            Some(record.finish())
        }
        [letter, ..] => scalar_size(*letter).map(|size| Layout {
            size,
            alignment: size,
        }),
        [] => None,
    }
}

/// A walk over the members of a structure or union.
pub struct Record<'a> {
    pub is_union: bool,
    /// The member that the walk is at, and those after it.
    pub current: Option<&'a [u8]>,
    pub rest: &'a [u8],
    /// In bits: where the current member starts or, in a union, the largest size before it.
    pub bits: usize,
    pub alignment: usize,
}

impl<'a> Record<'a> {
    pub fn open(text: &'a [u8]) -> Option<Self> {
        let [opening @ (b'{' | b'('), inside @ ..] = text else {
            return None;
        };
        // The tag is left out of some encodings, and the members out of others.
        let rest = match skip_while(inside, |byte| !b"={}()".contains(byte)) {
            [b'=', members @ ..] => members,
            end @ [b'}' | b')', ..] => end,
            _ => inside,
        };
        Some(Self {
            is_union: *opening == b'(',
            current: None,
            rest,
            bits: 0,
            alignment: 1,
        })
    }

    /// Moves to the next member, and says whether there is one.
    pub fn advance(&mut self) -> Option<bool> {
        if let Some(member) = self.current.take() {
            let bits = match bare(member) {
                [b'b', field @ ..] => BitField::parse(field).0.width,
                _ => layout(member)?.size.checked_mul(8)?,
            };
            self.bits = if self.is_union {
                self.bits.max(bits)
            } else {
                self.bits.checked_add(bits)?
            };
        }
        if let b'}' | b')' = self.rest.first()? {
            return Some(false);
        }
        let (member, alignment) = (bare(self.rest), layout(self.rest)?.alignment);
        let aligned = self
            .bits
            .checked_next_multiple_of(alignment.checked_mul(8)?)?;
        self.bits = match member {
            _ if self.is_union => self.bits,
            [b'b', field @ ..] => match BitField::parse(field).0 {
                BitField {
                    position: Some(position),
                    ..
                } => position,
                BitField { width, .. } if width != 0 && width <= aligned - self.bits => self.bits,
                _ => aligned,
            },
            _ => aligned,
        };
        self.alignment = self.alignment.max(alignment);
        (self.current, self.rest) = (Some(self.rest), skip(self.rest));
        Some(true)
    }

    pub fn offset(&self) -> usize {
        if self.is_union { 0 } else { self.bits / 8 }
    }

    pub fn finish(&self) -> Layout {
        Layout {
            size: self.bits.div_ceil(8).next_multiple_of(self.alignment),
            alignment: self.alignment,
        }
    }
}
