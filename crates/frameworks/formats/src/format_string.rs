//! The formats of `+[NSString stringWithFormat:]`, in bytes or in UTF-16.
//!
//! Every text is a format. A position above [`MAX_POSITION`] is not one, and a width or a precision
//! stops at `i32::MAX`.

use std::ops::Range;

/// POSIX's `NL_ARGMAX`, as glibc has it.
pub const MAX_POSITION: usize = 4096;

/// Which register class an argument comes in, and what it is taken for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ArgumentType {
    /// Of so many bits.
    Integer(u8),
    Double,
    LongDouble,
    Object,
    Bytes,
    Utf16,
    Pointer,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Amount {
    Fixed(usize),
    /// `*`: the index of an `int`.
    Argument(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Flags {
    pub left: bool,
    pub plus: bool,
    pub space: bool,
    pub alternate: bool,
    pub zeros: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Specifier {
    /// Where in the format its `%` is.
    pub start: usize,
    /// The index of its argument.
    pub argument: usize,
    pub takes: ArgumentType,
    /// One of `douxXfFeEgGaAcCsSpn@`.
    pub conversion: u8,
    pub flags: Flags,
    pub width: Option<Amount>,
    pub precision: Option<Amount>,
}

impl Specifier {
    /// The index and type of each argument that it reads.
    pub fn arguments(&self) -> impl Iterator<Item = (usize, ArgumentType)> + use<> {
        let star = |amount| match amount {
            Some(Amount::Argument(index)) => Some((index, ArgumentType::Integer(32))),
            _ => None,
        };
        [
            star(self.width),
            star(self.precision),
            Some((self.argument, self.takes)),
        ]
        .into_iter()
        .flatten()
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Piece {
    /// Part of the format, to be copied.
    Text(Range<usize>),
    Value(Specifier),
}

/// The pieces of a format, in order.
pub struct Pieces<'a, T> {
    format: &'a [T],
    index: usize,
    next_argument: usize,
}

impl<'a, T: Copy + Into<u16>> Pieces<'a, T> {
    pub fn of(format: &'a [T]) -> Self {
        Self {
            format,
            index: 0,
            next_argument: 0,
        }
    }

    /// The next unit, with 0xff for any that is larger.
    fn peek(&self) -> Option<u8> {
        (self.format.get(self.index)).map(|&unit| unit.into().min(0xff) as u8)
    }

    fn skip(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.index += usize::from(is_next);
        is_next
    }

    fn skip_to(&mut self, byte: u8) {
        while self.peek().is_some_and(|next| next != byte) {
            self.index += 1;
        }
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            let more = number.unwrap_or(0) * 10 + usize::from(digit - b'0');
            number = Some(more.min(i32::MAX as usize));
            self.index += 1;
        }
        number
    }

    /// `2$`, as an index.
    fn position(&mut self) -> Option<usize> {
        let start = self.index;
        match self.number() {
            Some(position @ 1..=MAX_POSITION) if self.skip(b'$') => Some(position - 1),
            _ => {
                self.index = start;
                None
            }
        }
    }

    fn argument(&mut self, position: Option<usize>) -> usize {
        position.unwrap_or_else(|| {
            self.next_argument += 1;
            self.next_argument - 1
        })
    }

    fn amount(&mut self) -> Option<Amount> {
        if !self.skip(b'*') {
            return self.number().map(Amount::Fixed);
        }
        let position = self.position();
        Some(Amount::Argument(self.argument(position)))
    }

    fn flags(&mut self) -> Flags {
        let mut flags = Flags::default();
        loop {
            match self.peek() {
                Some(b'-') => flags.left = true,
                Some(b'+') => flags.plus = true,
                Some(b' ') => flags.space = true,
                Some(b'#') => flags.alternate = true,
                Some(b'0') => flags.zeros = true,
                // Only a locale has groups of digits, and then they need no asking for.
                Some(b'\'') => {}
                _ => return flags,
            }
            self.index += 1;
        }
    }

    /// What follows a `%`. If that is no specifier, this stops at the unit that shows it.
    fn specifier(&mut self) -> Option<Specifier> {
        let start = self.index - 1;
        let position = self.position();
        // The annotations of os_log, such as `{public}`.
        if self.skip(b'{') {
            self.skip_to(b'}');
            self.skip(b'}');
        }
        let (flags, width) = (self.flags(), self.amount());
        let precision = self
            .skip(b'.')
            .then(|| self.amount().unwrap_or(Amount::Fixed(0)));
        let (mut bits, mut is_long_double) = (32, false);
        while let Some(length @ (b'h' | b'l' | b'q' | b'z' | b't' | b'j' | b'L')) = self.peek() {
            bits = if length == b'h' {
                (bits / 2).max(8)
            } else {
                64
            };
            is_long_double = length == b'L';
            self.index += 1;
        }
        let conversion = match self.peek()? {
            b'i' | b'D' => b'd',
            b'U' => b'u',
            b'O' => b'o',
            b'c' if bits == 64 => b'C',
            b's' if bits == 64 => b'S',
            other => other,
        };
        let takes = match conversion {
            b'd' | b'o' | b'u' | b'x' | b'X' => ArgumentType::Integer(bits),
            b'c' | b'C' => ArgumentType::Integer(32),
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => match is_long_double {
                true => ArgumentType::LongDouble,
                false => ArgumentType::Double,
            },
            b's' => ArgumentType::Bytes,
            b'S' => ArgumentType::Utf16,
            b'p' | b'n' => ArgumentType::Pointer,
            b'@' => ArgumentType::Object,
            _ => return None,
        };
        self.index += 1;
        let argument = self.argument(position);
        Some(Specifier {
            start,
            argument,
            takes,
            conversion,
            flags,
            width,
            precision,
        })
    }
}

impl<T: Copy + Into<u16>> Iterator for Pieces<'_, T> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        if self.skip(b'%')
            && let Some(specifier) = self.specifier()
        {
            return Some(Piece::Value(specifier));
        }
        // The unit that spoils a specifier is text, which is all that `%%` needs.
        self.peek()?;
        let start = self.index;
        self.index += 1;
        self.skip_to(b'%');
        Some(Piece::Text(start..self.index))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_a_format(format in "[%%%*$.0129lhL{}d@f -]{0,24}") {
            let wide: Vec<_> = format.encode_utf16().collect();
            prop_assert!(Pieces::of(format.as_bytes()).eq(Pieces::of(&wide)));
            let escaped = format.replace('%', "%%");
            let text = Pieces::of(escaped.as_bytes()).map(|piece| match piece {
                Piece::Text(range) => Some(&escaped[range]),
                Piece::Value(_) => None,
            });
            prop_assert_eq!(text.collect::<Option<String>>(), Some(format));
        }
    }
}
