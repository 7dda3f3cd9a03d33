//! The one reader of type encodings, as clang or GCC spells them.
//!
//! Programs may supply any text, so nothing here panics, reads past the end, or recurses deeper
//! than [`DEEPEST`]. An encoding does not say everything: a packed structure reads as a plain one,
//! and clang leaves out vectors and, for Apple's runtime, the types of bit-fields.

#![forbid(unsafe_code)]

use crate::processor::placement::long_double_size;
use crate::types::{Abi, Kind, Member, RecordLayout, Type, WORD};

/// How far types may nest. It is clang's own limit on brackets.
pub const DEEPEST: usize = 256;

/// Splits off the first type, with its qualifiers.
pub fn split_type(encoding: &[u8]) -> (&[u8], &[u8]) {
    // const, in, inout, out, bycopy, byref, oneway, atomic, complex, and "pointer to".
    let prefixes = encoding
        .iter()
        .take_while(|byte| b"rnNoORVAj^".contains(byte))
        .count();
    let rest = &encoding[prefixes..];
    let length = match rest {
        [] => 0,
        [b'{' | b'(' | b'[', ..] => bracketed(rest, b"{([", b"})]"),
        [b'@', b'?', b'<', ..] => 2 + bracketed(&rest[2..], b"<", b">"),
        [b'@', b'?', ..] => 2,
        [b'@', b'"', name @ ..] => name
            .iter()
            .position(|&byte| byte == b'"')
            .map_or(rest.len(), |end| end + 3),
        [b'b', width @ ..] => {
            1 + width
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count()
        }
        _ => 1,
    };
    encoding.split_at(prefixes + length)
}

/// The length of the group that `text` opens, or of all of it if the group is never closed.
fn bracketed(text: &[u8], opening: &[u8], closing: &[u8]) -> usize {
    let mut depth = 0usize;
    let closes = |byte: &u8| {
        depth = (depth + usize::from(opening.contains(byte)))
            .saturating_sub(usize::from(closing.contains(byte)));
        depth == 0
    };
    text.iter()
        .position(closes)
        .map_or(text.len(), |end| end + 1)
}

/// The types in a method's signature, without their offsets: the result, the receiver, the selector,
/// and then the other arguments.
pub fn signature_types(mut signature: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (first, rest) = split_type(signature);
        let offset = rest
            .iter()
            .take_while(|byte| byte.is_ascii_digit() || b"+-".contains(byte))
            .count();
        signature = &rest[offset..];
        (!first.is_empty()).then_some(first)
    })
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

/// Skips one type, as GCC's runtime does: with its name, and with GCC's vectors and bit-fields.
pub fn skip(mut text: &[u8]) -> &[u8] {
    loop {
        match bare(text) {
            [b'^' | b'j' | b'!', inner @ ..] => text = inner,
            [b'b', field @ ..] => return bit_field(field).1,
            text => return split_type(text).1,
        }
    }
}

/// The text from each of a signature's types onwards, without its qualifiers.
pub fn signature_tails(signature: &[u8]) -> impl Iterator<Item = &[u8]> {
    let tails = std::iter::successors(Some(signature), |tail| Some(skip_offset(skip(tail))));
    tails.take_while(|tail| !tail.is_empty()).map(bare)
}

/// Starts on a structure or a union, and gives the text from its first member onwards.
pub fn open_record(text: &[u8]) -> Option<(RecordLayout, &[u8])> {
    let [opening @ (b'{' | b'('), inside @ ..] = text else {
        return None;
    };
    // The tag is left out of some encodings, and the members out of others.
    let members = match skip_while(inside, |byte| !b"={}()".contains(byte)) {
        [b'=', members @ ..] => members,
        end @ [b'}' | b')', ..] => end,
        _ => inside,
    };
    Some((RecordLayout::new(*opening == b'('), members))
}

/// The first type in `text`. `None` for what is not a type, or has no known size.
pub fn parse(text: &[u8], abi: Abi) -> Option<Type> {
    parse_within(text, abi, DEEPEST)
}

fn parse_within(text: &[u8], abi: Abi, depth: usize) -> Option<Type> {
    let inner = |text| parse_within(text, abi, depth.checked_sub(1)?);
    let repeated = |kind: fn(_) -> Kind, count: usize, element: Type| {
        let (size, alignment) = (element.size.checked_mul(count)?, element.alignment);
        let kind = kind(Box::new(element));
        Some(Type {
            kind,
            size,
            alignment,
        })
    };
    match bare(text) {
        [b'[', array @ ..] => repeated(Kind::Array, number(array).0, inner(number(array).1)?),
        [b'j', part @ ..] => repeated(Kind::Complex, 2, inner(part)?),
        [b'!', b'[', vector @ ..] => {
            let (size, rest) = number(vector);
            let (alignment, element) = number(rest.get(1..)?);
            let (kind, alignment) = (Kind::Vector(Box::new(inner(element)?)), alignment.max(1));
            Some(Type {
                kind,
                size,
                alignment,
            })
        }
        [b'b', field @ ..] => Some(bit_field(field).0),
        record @ [b'{' | b'(', ..] => {
            let ((mut layout, mut rest), mut members) = (open_record(record)?, Vec::new());
            while !b"})".contains(rest.first()?) {
                let of_type = inner(rest)?;
                layout.start(&of_type)?;
                let bit_offset = layout.bit_offset();
                layout.pass(&of_type)?;
                members.push(Member {
                    bit_offset,
                    of_type,
                });
                rest = skip(rest);
            }
            let (kind, size, alignment) = (Kind::Record(members), layout.size(), layout.alignment);
            Some(Type {
                kind,
                size,
                alignment,
            })
        }
        [letter, ..] => scalar(*letter, abi),
        [] => None,
    }
}

fn scalar(letter: u8, abi: Abi) -> Option<Type> {
    let signed = letter.is_ascii_lowercase();
    let integer = Kind::Integer { signed };
    let (kind, size) = match letter {
        b'v' => (Kind::Void, 0),
        b'c' | b'C' | b'B' => (integer, 1),
        b's' | b'S' => (integer, 2),
        b'i' | b'I' => (integer, 4),
        // Compilers write `q` for a `long`. Apple's runtime keeps `l` for 32 bits, and GCC's does not.
        b'l' | b'L' if abi == Abi::Darwin => (integer, 4),
        b'l' | b'L' | b'q' | b'Q' => (integer, 8),
        b't' | b'T' => (integer, 16),
        b'f' => (Kind::Float, 4),
        b'd' => (Kind::Float, 8),
        b'D' => (Kind::LongDouble, long_double_size(abi)),
        b'@' | b'#' | b':' | b'^' | b'*' | b'%' => (Kind::Pointer, WORD),
        _ => return None,
    };
    Some(Type::scalar(kind, size))
}

/// GCC gives a bit-field's position, type and width. clang gives its width alone.
fn bit_field(text: &[u8]) -> (Type, &[u8]) {
    let field = |position, width, size| Type::scalar(Kind::BitField { position, width }, size);
    let (first, rest) = number(text);
    if let [letter, width @ ..] = rest
        && let (Some(unit), Some(b'0'..=b'9')) = (scalar(*letter, Abi::Host), width.first())
    {
        let (width, rest) = number(width);
        return (field(Some(first), width, unit.size), rest);
    }
    (field(None, first, if first > 32 { 8 } else { 4 }), rest)
}
