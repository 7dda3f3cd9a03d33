//! The System V ABI's rules for passing values, as clang applies them.
//!
//! A value of up to 16 bytes is cut into words, and each word takes a class from the scalars in it.
//! The class picks a kind of register. If too few are left, the whole value goes on the stack.

#![forbid(unsafe_code)]

use crate::convention::{Call, Location, Passing, Piece};
use crate::types::{Abi, Kind, Type, WORD};

const INTEGER_REGISTERS: u8 = 6;
const VECTOR_REGISTERS: u8 = 8;
const VECTOR_SIZE: usize = 16;
/// The bytes of a `long double` that are not padding.
const X87_SIZE: usize = 10;

pub fn long_double_size(_: Abi) -> usize {
    16
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Padding,
    Integer,
    Sse,
    /// The upper half of the register that the word before is in.
    SseUp,
    X87,
    X87Up,
    Memory,
}

use Class::*;

fn merge(one: Class, other: Class) -> Class {
    match (one, other) {
        _ if one == other => one,
        (Padding, class) | (class, Padding) => class,
        (Memory, _) | (_, Memory) => Memory,
        (Integer, _) | (_, Integer) => Integer,
        (X87 | X87Up, _) | (_, X87 | X87Up) => Memory,
        _ => Sse,
    }
}

/// The classes of a scalar's first word and of its second.
fn classify_scalar(abi: Abi, scalar: &Type) -> [Class; 2] {
    match &scalar.kind {
        Kind::Float => [Sse; 2],
        Kind::LongDouble => [X87, X87Up],
        Kind::Vector(_) if scalar.size < WORD => [Integer; 2],
        Kind::Vector(element) if scalar.size == WORD && element.size == WORD => {
            match element.kind {
                Kind::Float => [Memory; 2],
                _ if abi == Abi::Darwin => [Integer; 2],
                _ => [Sse; 2],
            }
        }
        Kind::Vector(_) => [Sse, SseUp],
        _ => [Integer; 2],
    }
}

/// The classes of the two words of a value, after `part` is put `bit` bits into it. Each structure
/// or array is settled before it is merged with what surrounds it, and in a union that matters.
fn classify_at(abi: Abi, part: &Type, bit: usize) -> [Class; 2] {
    let merged = |[a, b]: [Class; 2], [c, d]: [Class; 2]| [merge(a, c), merge(b, d)];
    let classes = match &part.kind {
        Kind::Void | Kind::BitField { width: 0, .. } => [Padding; 2],
        Kind::Record(members) => (members.iter())
            .map(|member| classify_at(abi, &member.of_type, bit.saturating_add(member.bit_offset)))
            .fold([Padding; 2], merged),
        Kind::Array(element) | Kind::Complex(element) => (0..part.size.min(2 * WORD))
            .step_by(element.size.max(1))
            .map(|offset| classify_at(abi, element, bit.saturating_add(8 * offset)))
            .fold([Padding; 2], merged),
        kind => {
            let bits = match kind {
                Kind::BitField { width, .. } => *width,
                _ => part.size.saturating_mul(8),
            };
            let [first, second] = classify_scalar(abi, part);
            return match (bit, bit.saturating_add(bits)) {
                (_, ..=64) => [first, Padding],
                (..64, _) => [first, second],
                _ => [Padding, first],
            };
        }
    };
    match classes {
        [Memory, _] | [_, Memory] => [Memory; 2],
        // Darwin keeps to the ABI as it was before revision 0.98.
        [first, X87Up] if first != X87 && abi == Abi::Host => [Memory; 2],
        [first, SseUp] if first != Sse => [first, Sse],
        classes => classes,
    }
}

/// How many registers of each kind are taken.
#[derive(Clone, Copy, Default)]
struct Taken {
    integers: u8,
    vectors: u8,
}

impl Taken {
    /// Gives `value` the next registers. `None` if it belongs in memory.
    fn assign(&mut self, abi: Abi, value: &Type) -> Option<Vec<Piece>> {
        if value.size > 2 * WORD {
            return None;
        }
        let next = |count: &mut u8| std::mem::replace(count, *count + 1);
        let (classes, mut pieces) = (classify_at(abi, value, 0), Vec::new());
        for (offset, class) in (0..value.size).step_by(WORD).zip(classes) {
            let (location, room) = match (class, classes) {
                (Memory, _) => return None,
                (Padding | SseUp, _) | (X87Up, [X87, _]) => continue,
                (Integer, _) => (Location::Integer(next(&mut self.integers)), WORD),
                (Sse, [_, SseUp]) => (Location::Vector(next(&mut self.vectors)), VECTOR_SIZE),
                (Sse | X87Up, _) => (Location::Vector(next(&mut self.vectors)), WORD),
                (X87, _) => (Location::X87(0), X87_SIZE),
            };
            let size = room.min(value.size - offset);
            pieces.push(Piece {
                offset,
                size,
                location,
            });
        }
        Some(pieces)
    }
}

fn place_result(abi: Abi, result: &Type) -> Passing {
    let in_a_row = |size: usize, location: fn(u8) -> Location| {
        let offsets = (0..result.size).step_by(VECTOR_SIZE).zip(0..);
        let piece = |(offset, number)| Piece {
            offset,
            size,
            location: location(number),
        };
        Some(offsets.map(piece).collect())
    };
    let pieces = Taken::default()
        .assign(abi, result)
        .or_else(|| match &result.kind {
            Kind::Complex(part) if part.kind == Kind::LongDouble => {
                in_a_row(X87_SIZE, Location::X87)
            }
            // clang leaves these to LLVM, which has up to four registers for them.
            Kind::Vector(_) if result.size <= 4 * VECTOR_SIZE => {
                in_a_row(result.size.min(VECTOR_SIZE), Location::Vector)
            }
            _ => None,
        });
    pieces.map_or(Passing::Indirect(Location::Integer(0)), Passing::Direct)
}

/// The arguments after the first `_named` are variadic, which makes no difference here.
pub fn place<'a>(
    abi: Abi,
    result: &Type,
    arguments: impl Iterator<Item = &'a Type>,
    _named: usize,
) -> Call {
    let result = place_result(abi, result);
    let integers = u8::from(matches!(result, Passing::Indirect(_)));
    let mut taken = Taken {
        integers,
        vectors: 0,
    };
    let (mut stack_size, mut stack_alignment) = (0usize, 2 * WORD);
    let place_argument = |argument: &Type| {
        let mut after = taken;
        if let Some(pieces) = after.assign(abi, argument)
            && (after.integers <= INTEGER_REGISTERS && after.vectors <= VECTOR_REGISTERS)
            && pieces
                .iter()
                .all(|piece| piece.location != Location::X87(0))
        {
            taken = after;
            return Passing::Direct(pieces);
        }
        // An absurd size saturates, so that no caller can find the room for it.
        let round_up =
            |size: usize, unit| size.checked_next_multiple_of(unit).unwrap_or(usize::MAX);
        let alignment = match (abi, &argument.kind) {
            (Abi::Darwin, Kind::Vector(_)) => argument.alignment.min(VECTOR_SIZE),
            _ => argument.alignment,
        };
        let start = round_up(stack_size, alignment.max(WORD));
        stack_size = start.saturating_add(round_up(argument.size, WORD));
        stack_alignment = stack_alignment.max(alignment);
        Passing::Direct(vec![Piece {
            offset: 0,
            size: argument.size,
            location: Location::Stack(start),
        }])
    };
    let arguments = arguments.map(place_argument).collect();
    Call {
        result,
        arguments,
        stack_size,
        stack_alignment,
    }
}
