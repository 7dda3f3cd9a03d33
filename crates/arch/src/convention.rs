//! Calling conventions as data: where a call's arguments and its result are.
//!
//! Code that makes or receives a call whose signature is known only at run time copies bytes to or
//! from these places, and needs to know no more of the processor.

#![forbid(unsafe_code)]

use crate::encoding;
use crate::processor::placement;
use crate::types::{Abi, Kind, Type};

/// Registers are numbered in the order in which the convention uses them, so that on x86-64
/// `Integer(0)` is rdi for an argument and rax for a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Integer(u8),
    /// A floating-point or vector register.
    Vector(u8),
    /// A place on the x87 stack. Only results use it, and only on x86-64.
    X87(u8),
    /// Bytes from the first argument on the stack.
    Stack(usize),
}

/// Some of a value's bytes, which fill a location from its low end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub offset: usize,
    pub size: usize,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// The value itself. Padding may be in no piece, and `void` has none. Whoever puts an integer
    /// of less than four bytes in a register extends it, since clang's code counts on that.
    Direct(Vec<Piece>),
    /// The address of memory that the caller provides. For a result, it goes in with the arguments.
    Indirect(Location),
}

impl Passing {
    pub fn first_location(&self) -> Option<Location> {
        match self {
            Self::Direct(pieces) => pieces.first().map(|piece| piece.location),
            Self::Indirect(location) => Some(*location),
        }
    }
}

/// The places of one call. It takes the code to be built for the processor's baseline, so on x86-64
/// no vector of more than 16 bytes has a register to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub result: Passing,
    pub arguments: Vec<Passing>,
    /// The bytes of arguments on the stack, and what the first must be aligned to.
    pub stack_size: usize,
    pub stack_alignment: usize,
}

impl Call {
    pub fn new(abi: Abi, result: &Type, arguments: &[Type]) -> Self {
        Self::variadic(abi, result, arguments, &[])
    }

    /// `rest` are the arguments that `...` stands for, already promoted.
    pub fn variadic(abi: Abi, result: &Type, named: &[Type], rest: &[Type]) -> Self {
        fn decayed(argument: &Type) -> &Type {
            match argument.kind {
                Kind::Array(_) => const { &Type::POINTER },
                _ => argument,
            }
        }
        let arguments = named.iter().chain(rest).map(decayed);
        placement::place(abi, result, arguments, named.len())
    }

    /// From a signature such as `v24@0:8i16`. `None` if one of its types has no known size.
    pub fn of_signature(abi: Abi, signature: &[u8]) -> Option<Self> {
        let types = encoding::signature_tails(signature).map(|tail| encoding::parse(tail, abi));
        let types: Vec<Type> = types.collect::<Option<_>>()?;
        let (result, arguments) = types.split_first()?;
        Some(Self::new(abi, result, arguments))
    }
}
