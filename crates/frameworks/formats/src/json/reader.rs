//! Reads what Apple does, which includes a comma after the last member, and fails in its words.

use std::fmt;
use std::vec::Drain;

use super::DEPTH_LIMIT;
use crate::unicode_text::{Encoding, decode};

#[derive(Clone, Copy, Default)]
pub struct Syntax {
    pub allows_fragments: bool,
    pub is_json5: bool,
    /// The outermost braces may be left out.
    pub assumes_dictionary: bool,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number<'a> {
    Signed(i64),
    Unsigned(u64),
    Real(f64),
    /// It has more digits than a double keeps, and an exponent that a decimal can have.
    Decimal(&'a str),
}

pub trait Builder {
    type Value;

    fn null(&mut self) -> Self::Value;
    fn boolean(&mut self, value: bool) -> Self::Value;
    fn number(&mut self, value: Number) -> Self::Value;
    fn string(&mut self, text: &str) -> Self::Value;
    fn key(&mut self, text: &str) -> Self::Value;
    fn array(&mut self, members: Drain<Self::Value>) -> Self::Value;
    /// Keys and values come in turn.
    fn object(&mut self, members: Drain<Self::Value>) -> Self::Value;
}

#[derive(PartialEq, Debug)]
pub struct Error {
    what: &'static str,
    /// In bytes of UTF-8.
    pub offset: usize,
    line: usize,
    column: usize,
}

impl Error {
    fn new((what, offset): Fault, text: &str) -> Self {
        let before = &text.as_bytes()[..offset];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        Self {
            what,
            offset,
            line,
            column: offset - line_start,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.what {
            EMPTY => formatter.write_str(EMPTY),
            what => write!(
                formatter,
                "{what} around line {}, column {}.",
                self.line, self.column
            ),
        }
    }
}

const EMPTY: &str = "Unable to parse empty data.";
const ENDED: &str = "Unexpected end of file";

/// What is wrong, and at which byte.
type Fault = (&'static str, usize);

pub fn read<B: Builder>(bytes: &[u8], syntax: Syntax, builder: &mut B) -> Result<B::Value, Error> {
    let (encoding, bytes) = Encoding::detect(bytes);
    let text = decode(encoding, bytes)
        .map_err(|valid| Error::new(("Unable to convert data to string", valid.len()), &valid))?;
    let mut reader = Reader {
        scanner: Scanner {
            text: &text,
            at: 0,
            is_json5: syntax.is_json5,
        },
        builder,
        members: Vec::new(),
        unescaped: String::new(),
    };
    reader
        .document(syntax)
        .map_err(|fault| Error::new(fault, &text))
}

struct Reader<'a, B: Builder> {
    scanner: Scanner<'a>,
    builder: &'a mut B,
    /// Those of every open container.
    members: Vec<B::Value>,
    unescaped: String,
}

impl<B: Builder> Reader<'_, B> {
    fn document(&mut self, syntax: Syntax) -> Result<B::Value, Fault> {
        let value = match self.scanner.next_token()? {
            first if syntax.assumes_dictionary && first != Some(b'{') => self.object(None, 1)?,
            None if self.scanner.text.is_empty() => return self.scanner.fail(EMPTY),
            None => return self.scanner.fail("JSON text did not have any content"),
            Some(first) if !syntax.allows_fragments && !matches!(first, b'{' | b'[') => {
                return self.scanner.fail(
                    "JSON text did not start with array or object and option to allow fragments not set.",
                );
            }
            Some(_) => self.value(0)?,
        };
        match self.scanner.next_token()? {
            None => Ok(value),
            Some(_) => self.scanner.fail("Garbage at end"),
        }
    }

    fn value(&mut self, depth: usize) -> Result<B::Value, Fault> {
        match self.scanner.next_token()? {
            Some(b'{' | b'[') if depth >= DEPTH_LIMIT => {
                self.scanner.fail("Too many nested arrays or dictionaries")
            }
            _ if self.scanner.take(b'{') => self.object(Some(b'}'), depth + 1),
            _ if self.scanner.take(b'[') => self.array(depth + 1),
            first => self.leaf(first),
        }
    }

    fn leaf(&mut self, first: Option<u8>) -> Result<B::Value, Fault> {
        let (scanner, builder) = (&mut self.scanner, &mut *self.builder);
        Ok(match first {
            _ if scanner.is_at_quote() => builder.string(scanner.string(&mut self.unescaped)?),
            Some(b't') if scanner.take_word("true") => builder.boolean(true),
            Some(b'f') if scanner.take_word("false") => builder.boolean(false),
            Some(b'n') if scanner.take_word("null") => builder.null(),
            Some(b't') => return scanner.fail("Something looked like a 'true' but wasn't"),
            Some(b'f') => return scanner.fail("Something looked like a 'false' but wasn't"),
            Some(b'n') => return scanner.fail("Something looked like a 'null' but wasn't"),
            Some(b'-' | b'0'..=b'9') => builder.number(scanner.number()?),
            Some(b'+' | b'.' | b'I' | b'N') if scanner.is_json5 => {
                builder.number(scanner.number()?)
            }
            _ => return scanner.expected("Invalid value"),
        })
    }

    fn array(&mut self, depth: usize) -> Result<B::Value, Fault> {
        let start = self.members.len();
        while !self.scanner.closes(Some(b']'))? {
            let member = self.value(depth)?;
            self.members.push(member);
            self.scanner.separator(Some(b']'), "Badly formed array")?;
        }
        Ok(self.builder.array(self.members.drain(start..)))
    }

    fn object(&mut self, end: Option<u8>, depth: usize) -> Result<B::Value, Fault> {
        let start = self.members.len();
        while !self.scanner.closes(end)? {
            let key = self.builder.key(self.scanner.key(&mut self.unescaped)?);
            let value = self.value(depth)?;
            self.members.extend([key, value]);
            self.scanner.separator(end, "Badly formed object")?;
        }
        Ok(self.builder.object(self.members.drain(start..)))
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    is_json5: bool,
}

impl<'a> Scanner<'a> {
    fn fail<T>(&self, what: &'static str) -> Result<T, Fault> {
        Err((what, self.at))
    }

    fn expected<T>(&self, what: &'static str) -> Result<T, Fault> {
        self.fail(if self.peek().is_some() { what } else { ENDED })
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn take_word(&mut self, word: &str) -> bool {
        let is_next = self.text[self.at..].starts_with(word);
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    /// The test must treat alike all bytes that are not ASCII.
    #[inline]
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&test) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    /// Skips to a token, and gives its first byte.
    #[inline]
    fn next_token(&mut self) -> Result<Option<u8>, Fault> {
        while let Some(b' ' | b'\n' | b'\t' | b'\r') = self.peek() {
            self.at += 1;
        }
        if self.is_json5 {
            self.skip_comments()?;
        }
        Ok(self.peek())
    }

    fn skip_comments(&mut self) -> Result<(), Fault> {
        loop {
            let rest = self.text[self.at..]
                .trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            self.at = self.text.len() - rest.len();
            self.at += match rest.as_bytes() {
                [b'/', b'/', ..] => rest
                    .find(['\n', '\r', '\u{2028}', '\u{2029}'])
                    .unwrap_or(rest.len()),
                [b'/', b'*', ..] => {
                    4 + rest[2..]
                        .find("*/")
                        .ok_or(("Unterminated block comment", self.at))?
                }
                _ => return Ok(()),
            };
        }
    }

    #[inline]
    fn closes(&mut self, end: Option<u8>) -> Result<bool, Fault> {
        Ok(self.next_token()? == end && end.is_none_or(|end| self.take(end)))
    }

    #[inline]
    fn separator(&mut self, end: Option<u8>, fault: &'static str) -> Result<(), Fault> {
        if self.next_token()? == end || self.take(b',') {
            Ok(())
        } else {
            self.expected(fault)
        }
    }

    #[inline]
    fn is_at_quote(&self) -> bool {
        self.peek() == Some(b'"') || self.is_json5 && self.peek() == Some(b'\'')
    }

    /// A key, with its colon.
    fn key<'b>(&mut self, unescaped: &'b mut String) -> Result<&'b str, Fault>
    where
        'a: 'b,
    {
        let key = match self.peek() {
            _ if self.is_at_quote() => self.string(unescaped)?,
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80..) if self.is_json5 => self
                .take_while(|byte| {
                    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
                })
                .trim_end(),
            _ => return self.expected("No string key for value in object"),
        };
        self.next_token()?;
        if self.take(b':') {
            Ok(key)
        } else {
            self.expected("No value for key in object")
        }
    }

    fn string<'b>(&mut self, unescaped: &'b mut String) -> Result<&'b str, Fault>
    where
        'a: 'b,
    {
        let (start, quote) = (self.at, self.text.as_bytes()[self.at]);
        self.at += 1;
        unescaped.clear();
        loop {
            let plain = self.take_while(|byte| byte != quote && byte != b'\\' && byte >= b' ');
            if self.take(quote) {
                if unescaped.is_empty() {
                    return Ok(plain);
                }
                unescaped.push_str(plain);
                return Ok(unescaped);
            }
            unescaped.push_str(plain);
            match &self.text.as_bytes()[self.at..] {
                [] | [b'\\'] => return Err(("Unterminated string", start)),
                [b'\\', ..] => unescaped.extend(self.escape()?),
                _ => return self.fail("Unescaped control character"),
            }
        }
    }

    /// In JSON5, an escaped line break stands for nothing.
    fn escape(&mut self) -> Result<Option<char>, Fault> {
        let invalid = ("Invalid escape sequence", self.at);
        let letter = self.text[self.at + 1..].chars().next().ok_or(invalid)?;
        self.at += 1 + letter.len_utf8();
        Ok(Some(match letter {
            '"' | '\\' | '/' => letter,
            'b' => '\x08',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => self.unicode_escape()?,
            _ if !self.is_json5 => return Err(invalid),
            'v' => '\x0b',
            '0' => '\0',
            '1'..='9' => return Err(invalid),
            'x' => char::from(self.hex_digits(2)? as u8),
            '\r' if self.take(b'\n') => return Ok(None),
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => return Ok(None),
            _ => letter,
        }))
    }

    fn hex_digits(&mut self, count: usize) -> Result<u16, Fault> {
        (0..count).try_fold(0, |value, _| {
            let digit = self.peek().and_then(|byte| char::from(byte).to_digit(16));
            let digit = digit.ok_or(("Invalid hex digit in unicode escape sequence", self.at))?;
            self.at += 1;
            Ok(value << 4 | digit as u16)
        })
    }

    fn unicode_escape(&mut self) -> Result<char, Fault> {
        let (start, first) = (self.at - 2, self.hex_digits(4)?);
        let (second, fault) = match first {
            0xd800..0xdc00 if self.take_word("\\u") => {
                (Some(self.hex_digits(4)?), "Invalid surrogate pair")
            }
            0xd800..0xdc00 => (None, "Missing low code point in surrogate pair"),
            _ => (
                None,
                "Unable to convert hex escape sequence (no high character) to UTF8-encoded character",
            ),
        };
        let character = char::decode_utf16([first].into_iter().chain(second)).next();
        character.and_then(Result::ok).ok_or((fault, start))
    }

    fn number(&mut self) -> Result<Number<'a>, Fault> {
        let start = self.at;
        let is_negative = self.take(b'-');
        if self.is_json5 {
            _ = is_negative || self.take(b'+');
            if let Some(number) = self.json5_number(is_negative)? {
                return Ok(number);
            }
        }
        let whole = self.take_while(|byte| byte.is_ascii_digit());
        if whole.len() > 1 && whole.starts_with('0') {
            return Err(("Number with leading zero", self.at - whole.len() + 1));
        }
        let has_point = self.take(b'.');
        let fraction = self.take_while(|byte| byte.is_ascii_digit());
        if whole.is_empty() && (!self.is_json5 || fraction.is_empty()) {
            return self.fail("Number with minus sign but no digits");
        }
        if has_point && fraction.is_empty() && !self.is_json5 {
            return self.fail("Number with decimal point but no additional digits");
        }
        let exponent = self.exponent()?;
        if !has_point
            && exponent.is_none()
            && let Some(number) = whole
                .parse()
                .ok()
                .and_then(|size| integer(size, is_negative))
        {
            return Ok(number);
        }

        let text = &self.text[start..self.at];
        let digits = match whole {
            "0" | "" => fraction.trim_start_matches('0').len(),
            _ => whole.len() + fraction.len(),
        };
        // A decimal is up to 38 digits times a power of ten that fits a byte.
        let power = exponent.unwrap_or(0).saturating_sub(fraction.len() as i64);
        let power = power.saturating_add(digits.saturating_sub(38) as i64);
        if digits > 17 && i8::try_from(power).is_ok() {
            return Ok(Number::Decimal(text));
        }
        let value = text.parse().ok().filter(|value: &f64| value.is_finite());
        value
            .map(Number::Real)
            .ok_or(("Number wound up as NaN", start))
    }

    fn exponent(&mut self) -> Result<Option<i64>, Fault> {
        if !self.take(b'e') && !self.take(b'E') {
            return Ok(None);
        }
        let is_negative = !self.take(b'+') && self.take(b'-');
        let size = match self.take_while(|byte| byte.is_ascii_digit()) {
            "" => return self.fail("Number with 'e' but no additional digits"),
            digits => digits.parse().unwrap_or(i64::MAX),
        };
        Ok(Some(if is_negative { -size } else { size }))
    }

    fn json5_number(&mut self, is_negative: bool) -> Result<Option<Number<'a>>, Fault> {
        Ok(if self.take_word("Infinity") {
            Some(Number::Real(if is_negative {
                f64::NEG_INFINITY
            } else {
                f64::INFINITY
            }))
        } else if self.take_word("NaN") {
            Some(Number::Real(f64::NAN))
        } else if self.take_word("0x") || self.take_word("0X") {
            let size =
                u64::from_str_radix(self.take_while(|byte| byte.is_ascii_hexdigit()), 16).ok();
            Some(
                size.and_then(|size| integer(size, is_negative))
                    .ok_or(("Invalid hex number", self.at))?,
            )
        } else {
            None
        })
    }
}

fn integer(size: u64, is_negative: bool) -> Option<Number<'static>> {
    match is_negative {
        true => 0_i64.checked_sub_unsigned(size).map(Number::Signed),
        false => Some(
            size.try_into()
                .map_or(Number::Unsigned(size), Number::Signed),
        ),
    }
}
