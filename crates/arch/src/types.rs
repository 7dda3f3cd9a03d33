//! C types, as far as layout and calling conventions tell them apart.

#![forbid(unsafe_code)]

pub const WORD: usize = size_of::<usize>();

/// Whose compiler's rules apply. They can differ on one processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abi {
    /// Mach-O code.
    Darwin,
    /// ELF code, native programs among it.
    Host,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub kind: Kind,
    pub size: usize,
    pub alignment: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Void,
    Integer {
        signed: bool,
    },
    /// To anything: an object, a class, a block or a selector too.
    Pointer,
    /// A `float` or a `double`.
    Float,
    LongDouble,
    Complex(Box<Type>),
    Vector(Box<Type>),
    Array(Box<Type>),
    /// A structure or a union. In a union every member is at offset zero.
    Record(Vec<Member>),
    /// The type's size is that of the declared integer. GCC's encodings give the position.
    BitField {
        position: Option<usize>,
        width: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub bit_offset: usize,
    pub of_type: Type,
}

impl Type {
    pub const POINTER: Self = Self::scalar(Kind::Pointer, WORD);

    pub const fn scalar(kind: Kind, size: usize) -> Self {
        let alignment = if size == 0 { 1 } else { size };
        Self {
            kind,
            size,
            alignment,
        }
    }

    /// Visits each part that has no parts of its own, with the bytes that it lies in. Padding is
    /// left out. An array's every element is visited, so look at the size first.
    pub fn visit_scalars(&self, visit: &mut impl FnMut(&Self, std::ops::Range<usize>)) {
        self.visit_scalars_at(0, visit);
    }

    fn visit_scalars_at(&self, bit: usize, visit: &mut impl FnMut(&Self, std::ops::Range<usize>)) {
        match &self.kind {
            Kind::Void | Kind::BitField { width: 0, .. } => {}
            Kind::Complex(element) | Kind::Array(element) => {
                for offset in (0..self.size).step_by(element.size.max(1)) {
                    element.visit_scalars_at(bit + 8 * offset, visit);
                }
            }
            Kind::Record(members) => {
                for member in members {
                    member
                        .of_type
                        .visit_scalars_at(bit + member.bit_offset, visit);
                }
            }
            Kind::BitField { width, .. } => visit(self, bit / 8..(bit + width).div_ceil(8)),
            _ => visit(self, bit / 8..bit / 8 + self.size),
        }
    }
}

/// Lays out a structure or a union, a member at a time. A step fails if the size overflows.
pub struct RecordLayout {
    pub is_union: bool,
    /// How far the layout has come or, in a union, the largest size so far.
    pub bits: usize,
    pub alignment: usize,
}

impl RecordLayout {
    pub fn new(is_union: bool) -> Self {
        Self {
            is_union,
            bits: 0,
            alignment: 1,
        }
    }

    /// Moves to where `member` starts.
    pub fn start(&mut self, member: &Type) -> Option<()> {
        let aligned = (self.bits).checked_next_multiple_of(member.alignment.checked_mul(8)?)?;
        self.bits = match member.kind {
            _ if self.is_union => self.bits,
            Kind::BitField {
                position: Some(position),
                ..
            } => position,
            Kind::BitField { width, .. } if width != 0 && width <= aligned - self.bits => self.bits,
            _ => aligned,
        };
        self.alignment = self.alignment.max(member.alignment);
        Some(())
    }

    /// Of the member that has been started.
    pub fn bit_offset(&self) -> usize {
        if self.is_union { 0 } else { self.bits }
    }

    /// Moves past the member that has been started.
    pub fn pass(&mut self, member: &Type) -> Option<()> {
        let bits = match member.kind {
            Kind::BitField { width, .. } => width,
            _ => member.size.checked_mul(8)?,
        };
        self.bits = self.bits.max(self.bit_offset().checked_add(bits)?);
        Some(())
    }

    pub fn size(&self) -> usize {
        self.bits.div_ceil(8).next_multiple_of(self.alignment)
    }
}
