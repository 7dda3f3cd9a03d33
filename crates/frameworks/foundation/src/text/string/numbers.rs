//! The number that a string begins with. Its digits may be of any script.

use std::iter::Peekable;

use objrun_formats::code_points::{digit_value, is_space_or_newline};
use smallvec::SmallVec;

use crate::prelude::*;

struct Reader<I: Iterator<Item = u16>>(Peekable<I>);

impl<I: Iterator<Item = u16>> Reader<I> {
    fn skip_spaces(&mut self) {
        while self
            .0
            .next_if(|&unit| is_space_or_newline(unit.into()))
            .is_some()
        {}
    }

    fn one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        (self
            .0
            .next_if(|&unit| bytes.iter().any(|&byte| unit == byte.into())))
        .map(|unit| unit as u8)
    }

    fn digits(&mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(|| digit_value((*self.0.peek()?).into()).inspect(|_| _ = self.0.next()))
    }
}

fn read(units: Units<'_>) -> Reader<impl Iterator<Item = u16>> {
    let mut reader = Reader(units.iter().peekable());
    reader.skip_spaces();
    reader
}

fn integer(units: Units) -> i64 {
    let mut reader = read(units);
    let sign = if reader.one_of(b"+-") == Some(b'-') {
        -1
    } else {
        1
    };
    reader.skip_spaces();
    (reader.digits()).fold(0, |value: i64, digit| {
        value
            .saturating_mul(10)
            .saturating_add(sign * i64::from(digit))
    })
}

fn double(units: Units) -> f64 {
    let (mut reader, mut text) = (read(units), SmallVec::<[u8; 64]>::new());
    text.extend(reader.one_of(b"+-"));
    text.extend(reader.digits().map(|digit| b'0' + digit));
    text.extend(reader.one_of(b"."));
    text.extend(reader.digits().map(|digit| b'0' + digit));
    let mantissa = text.len();
    if let Some(letter) = reader.one_of(b"eE") {
        text.push(letter);
        text.extend(reader.one_of(b"+-"));
        text.extend(reader.digits().map(|digit| b'0' + digit));
    }
    let parse = |bytes| str::from_utf8(bytes).ok()?.parse().ok();
    parse(&text)
        .or_else(|| parse(&text[..mantissa]))
        .unwrap_or(0.0)
}

#[methods]
impl NSString {
    pub fn longLongValue(&self) -> i64 {
        integer(self.contents().units())
    }

    pub fn integerValue(&self) -> isize {
        integer(self.contents().units()) as isize
    }

    pub fn intValue(&self) -> i32 {
        integer(self.contents().units()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    pub fn doubleValue(&self) -> f64 {
        double(self.contents().units())
    }

    pub fn floatValue(&self) -> f32 {
        self.doubleValue() as f32
    }

    pub fn boolValue(&self) -> bool {
        let contents = self.contents();
        let mut reader = read(contents.units());
        if reader.one_of(b"YyTt").is_some() {
            return true;
        }
        reader.one_of(b"+-");
        reader.digits().any(|digit| digit != 0)
    }
}
