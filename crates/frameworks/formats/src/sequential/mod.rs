//! NSArchiver's streams: NeXT's `typedstream`, and GNUstep Base's format, which is only read.
//!
//! Only an object's class knows what its contents mean, so a reader is asked for each value in turn.
//! None recurses, and none allocates for a count that the input cannot back.

mod gnustep;
mod typed_reader;
mod typed_writer;

pub use typed_writer::Writer;

/// Why the stream is not what was asked for.
pub type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number {
    /// An unsigned one has the same bits.
    Integer(i64),
    Real(f64),
}

#[derive(PartialEq, Debug)]
pub enum Object {
    Nil,
    /// By its number.
    Known(usize),
    /// Its number and its class. Its contents follow, and then [`Reader::end_object`] is due.
    New(usize, String),
    Class(String),
}

pub trait Reader {
    fn is_gnusteps(&self) -> bool;
    fn is_at_end(&self) -> bool;
    fn system_version(&self) -> u32;
    fn version_of(&self, class: &str) -> Option<u32>;
    /// At least as many as there are values left.
    fn remaining(&self) -> usize;

    /// Comes before each value that is not part of another, with its type encoding.
    fn begin_value(&mut self, encoding: &[u8]) -> Result<()>;
    fn begin_array(&mut self, count: usize, element: &[u8]) -> Result<()>;
    fn number(&mut self, letter: u8) -> Result<Number>;
    fn object(&mut self) -> Result<Object>;
    fn end_object(&mut self) -> Result<()>;
    fn class(&mut self) -> Result<Option<String>>;
    fn selector(&mut self) -> Result<Option<Vec<u8>>>;
    fn c_string(&mut self) -> Result<Option<Vec<u8>>>;
    /// What `-encodeBytes:length:` wrote, as a value of its own.
    fn counted_bytes(&mut self) -> Result<Vec<u8>>;
}

pub fn open(bytes: Vec<u8>) -> Result<Box<dyn Reader>> {
    let input = Input { bytes, at: 0 };
    match input.bytes.starts_with(gnustep::SIGNATURE) {
        true => Ok(Box::new(gnustep::Reader::new(input)?)),
        false => Ok(Box::new(typed_reader::Reader::new(input)?)),
    }
}

struct Input {
    bytes: Vec<u8>,
    at: usize,
}

impl Input {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    fn take(&mut self, count: usize) -> Result<&[u8]> {
        let taken = self.bytes[self.at..]
            .get(..count)
            .ok_or("the archive ends too soon")?;
        self.at += count;
        Ok(taken)
    }

    fn array<const COUNT: usize>(&mut self) -> Result<[u8; COUNT]> {
        self.take(COUNT)
            .map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    fn skip(&mut self, byte: u8) -> bool {
        let is_next = self.rest().first() == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn corrupt<T>(&self) -> Result<T> {
        Err(format!(
            "the archive is inconsistent before byte {}",
            self.at
        ))
    }
}

/// A typed stream's first byte of a number, where it is not the number itself.
mod mark {
    pub const TWO_BYTES: u8 = 0x81;
    pub const FOUR_BYTES: u8 = 0x82;
    pub const REAL: u8 = 0x83;
    pub const NEW: u8 = 0x84;
    pub const NIL: u8 = 0x85;
    pub const END: u8 = 0x86;
    pub const EIGHT_BYTES: u8 = 0x87;
    /// The least number that is not a mark, which refers to the first entry of a table.
    pub const FIRST_REFERENCE: i64 = -110;
}
