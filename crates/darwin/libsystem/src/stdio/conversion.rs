//! Reads a `printf` format, and finds the arguments of each conversion.

use super::unit::Unit;
use crate::prelude::*;

/// Darwin's `NL_ARGMAX` is 9, but its `printf` takes any position.
const MAX_POSITION: usize = 4096;

#[derive(Clone, Copy)]
pub enum Class {
    Word,
    Double,
    LongDouble,
}

/// One conversion, such as `%-8.3ld`, with its argument.
#[derive(Default)]
pub struct Conversion {
    pub left: bool,
    pub zero: bool,
    pub alternate: bool,
    pub grouped: bool,
    /// What precedes a number that is not negative.
    pub sign: &'static str,
    pub width: usize,
    pub precision: Option<usize>,
    /// The bits of an integer argument; 64 also marks a wide character or string.
    pub bits: u32,
    pub long_double: bool,
    pub letter: u8,
    pub value: u128,
}

impl Conversion {
    pub fn class(&self) -> Option<Class> {
        match self.letter {
            b'c' | b'd' | b'i' | b'n' | b'o' | b'p' | b's' | b'u' | b'x' | b'X' => {
                Some(Class::Word)
            }
            letter if !matches!(letter.to_ascii_lowercase(), b'a' | b'e' | b'f' | b'g') => None,
            _ if self.long_double => Some(Class::LongDouble),
            _ => Some(Class::Double),
        }
    }
}

/// The rest of a format.
pub struct Parser<'a, U>(pub &'a [U]);

impl<'a, U: Unit> Parser<'a, U> {
    fn peek(&self) -> u8 {
        self.0
            .first()
            .map_or(0, |&unit| unit.into().try_into().unwrap_or(b'?'))
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.0 = &self.0[usize::from(found)..];
        found
    }

    /// The text before the next conversion.
    pub fn literal(&mut self) -> &'a [U] {
        let end = self
            .0
            .iter()
            .position(|&unit| unit.into() == u32::from(b'%'));
        let (text, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
        self.0 = rest;
        text
    }

    fn number(&mut self) -> usize {
        let mut number = 0usize;
        while let digit @ b'0'..=b'9' = self.peek() {
            number = number
                .saturating_mul(10)
                .saturating_add((digit - b'0').into());
            self.0 = &self.0[1..];
        }
        number
    }

    /// The index that `3$` names.
    fn position(&mut self) -> Option<usize> {
        let mut ahead = Self(self.0);
        let position = ahead.number().checked_sub(1).filter(|_| ahead.eat(b'$'))?;
        *self = ahead;
        Some(position)
    }

    /// A width or precision.
    fn amount(
        &mut self,
        take: &mut impl FnMut(Option<usize>, Class) -> Result<u128>,
    ) -> Result<c_int> {
        if self.eat(b'*') {
            return Ok(take(self.position(), Class::Word)? as c_int);
        }
        self.number().try_into().map_err(|_| Errno(libc::EOVERFLOW))
    }

    /// Reads the conversion that starts here, and says whether there was one. As on Darwin, its
    /// parts come in any order. `take` gives the argument at a position, or else the next.
    #[inline]
    pub fn read(
        &mut self,
        into: &mut Conversion,
        take: &mut impl FnMut(Option<usize>, Class) -> Result<u128>,
    ) -> Result<bool> {
        self.eat(b'%');
        let position = self.position();
        *into = Conversion {
            bits: 32,
            ..Default::default()
        };
        while into.letter == 0 {
            let byte = self.peek();
            if matches!(byte, b'1'..=b'9' | b'*') {
                let width = self.amount(take)?;
                (into.width, into.left) = (width.unsigned_abs() as usize, into.left || width < 0);
                continue;
            }
            let Some(rest) = self.0.get(1..) else {
                return Ok(false);
            };
            self.0 = rest;
            match byte {
                b'-' => into.left = true,
                b'0' => into.zero = true,
                b'#' => into.alternate = true,
                b'\'' => into.grouped = true,
                b'+' => into.sign = "+",
                b' ' if into.sign.is_empty() => into.sign = " ",
                b' ' => {}
                b'.' => into.precision = self.amount(take)?.try_into().ok(),
                b'h' => into.bits = if into.bits == 16 { 8 } else { 16 },
                b'l' | b'q' | b'j' | b'z' | b't' => into.bits = 64,
                b'L' => into.long_double = true,
                b'C' | b'D' | b'O' | b'S' | b'U' => {
                    (into.letter, into.bits) = (byte.to_ascii_lowercase(), 64)
                }
                letter => into.letter = letter,
            }
        }
        into.value = into.class().map_or(Ok(0), |class| take(position, class))?;
        Ok(true)
    }
}

/// The arguments of a format.
pub struct Source<'a, U> {
    format: &'a [U],
    list: &'a mut Arguments,
    next: usize,
    /// Once a position has been named, the arguments that were then still in the list. They are all
    /// read at that point, since the place of each depends on the types of those before it.
    numbered: Vec<u128>,
}

impl<'a, U: Unit> Source<'a, U> {
    pub fn new(format: &'a [U], list: &'a mut Arguments) -> Self {
        Self {
            format,
            list,
            next: 0,
            numbered: Vec::new(),
        }
    }

    #[inline]
    fn pop(&mut self, class: Class) -> u128 {
        match class {
            Class::Word => self.list.word().into(),
            Class::Double => self.list.double().into(),
            Class::LongDouble => self.list.long_double(),
        }
    }

    #[cold]
    fn read_all(&mut self) -> Result<()> {
        let (mut parser, mut classes, mut next) = (Parser(self.format), Vec::new(), 0);
        let mut note = |position: Option<usize>, class| {
            let index = position.unwrap_or(next);
            require(index < MAX_POSITION, libc::EINVAL)?;
            next = index + 1;
            classes.resize(classes.len().max(next), Class::Word);
            classes[index] = class;
            Ok(0)
        };
        while let (_, true) = (
            parser.literal(),
            parser.read(&mut Conversion::default(), &mut note)?,
        ) {}
        self.numbered = vec![0; classes.len()];
        for (index, class) in classes.into_iter().enumerate().skip(self.next) {
            self.numbered[index] = self.pop(class);
        }
        Ok(())
    }

    #[inline]
    pub fn take(&mut self, position: Option<usize>, class: Class) -> Result<u128> {
        if position.is_some() && self.numbered.is_empty() {
            self.read_all()?;
        }
        let index = position.unwrap_or(self.next);
        self.next = index + 1;
        Ok(self
            .numbered
            .get(index)
            .copied()
            .unwrap_or_else(|| self.pop(class)))
    }
}
