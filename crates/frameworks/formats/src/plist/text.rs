//! Reads OpenStep's text, and strings files, which are a dictionary without its braces.
//!
//! GNUstep Base's typed values are read too: `<*I1>`, `<*R0.5>`, `<*BY>`, `<*D…>` and `<[base64]>`.

use super::{
    DEPTH_LIMIT, Document, Index, Result, Value, decode_base64, line_at, parse_integer, time,
};

/// What the octal escapes from `\200` on stand for.
const NEXTSTEP: &str = "\u{a0}ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖÙÚÛÜÝÞµ×÷©¡¢£⁄¥ƒ§¤’“«‹›ﬁﬂ®–†‡·¦¶•‚„”»…‰¬¿\
                        ¹ˋ´ˆ˜¯˘˙¨²˚¸³˝˛ˇ—±¼½¾àáâãäåçèéêëìÆíªîïðñŁØŒºòóôõöæùúûıüýłøœßþÿ";

pub fn read(text: &str) -> Result<Document> {
    let start = || Reader {
        text,
        rest: text,
        document: Document::default(),
    };
    let mut reader = start();
    if reader.peek().is_some() {
        let root = reader.value(0)?;
        if reader.peek().is_none() {
            return Ok(reader.document);
        }
        if !matches!(reader.document.get(root), Value::Text(_) | Value::Units(_)) {
            return Err(format!("Junk after plist at line {}", reader.line()));
        }
        reader = start();
    }
    reader.pairs(None, 0)?;
    Ok(reader.document)
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    document: Document,
}

fn needs_no_quotes(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_$/:.-".contains(character)
}

impl<'a> Reader<'a> {
    fn line(&self) -> usize {
        line_at(self.text, self.text.len() - self.rest.len())
    }

    /// The next character that is not a space or in a comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            let after = match self.rest.as_bytes() {
                [b'/', b'/', ..] => self.rest.split_once(['\n', '\r', '\u{2028}', '\u{2029}']),
                [b'/', b'*', ..] => self.rest[2..].split_once("*/"),
                _ => return self.rest.chars().next(),
            };
            self.rest = after.map_or("", |(_, rest)| rest);
        }
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    fn unexpected(&mut self) -> String {
        match self.peek() {
            Some(found) => format!("Unexpected character {found} at line {}", self.line()),
            None => "Unexpected EOF while parsing plist".into(),
        }
    }

    fn value(&mut self, depth: usize) -> Result<Index> {
        match self.peek() {
            Some('{' | '(') if depth >= DEPTH_LIMIT => Err(format!(
                "Too many nested arrays or dictionaries at line {}",
                self.line()
            )),
            _ if self.take('{') => self.pairs(Some('}'), depth),
            _ if self.take('(') => self.array(depth),
            _ => self.leaf(),
        }
    }

    fn array(&mut self, depth: usize) -> Result<Index> {
        let mut members = Vec::new();
        while !self.take(')') {
            members.push(self.value(depth + 1)?);
            if !self.take(',') && self.peek() != Some(')') {
                return Err(format!(
                    "Expected ',' or ')' for array at line {}",
                    self.line()
                ));
            }
        }
        Ok(self.document.add(Value::Array(&members)))
    }

    fn pairs(&mut self, end: Option<char>, depth: usize) -> Result<Index> {
        let mut pairs = Vec::new();
        while self.peek() != end {
            let key = self.leaf()?;
            let value = match self.peek() {
                Some(';') => key,
                _ if self.take('=') => self.value(depth + 1)?,
                _ => {
                    return Err(format!(
                        "Expected ';' or '=' after key at line {}",
                        self.line()
                    ));
                }
            };
            if !self.take(';') {
                return Err(format!("Missing ';' on line {}", self.line()));
            }
            pairs.push([key, value]);
        }
        self.take('}');
        Ok(self.document.add(Value::Dictionary(&pairs)))
    }

    fn leaf(&mut self) -> Result<Index> {
        match self.peek() {
            Some(quote @ ('"' | '\'')) => self.quoted(quote),
            Some('<') => self.bracketed(),
            Some(first) if needs_no_quotes(first) => {
                let rest = self.rest.trim_start_matches(needs_no_quotes);
                let word = &std::mem::replace(&mut self.rest, rest);
                Ok(self
                    .document
                    .add(Value::Text(&word[..word.len() - rest.len()])))
            }
            _ => Err(self.unexpected()),
        }
    }

    fn quoted(&mut self, quote: char) -> Result<Index> {
        let (mut rest, mut units) = (&self.rest[1..], Vec::new());
        while let Some(end) = rest.find([quote, '\\']) {
            let (plain, is_last) = (&rest[..end], rest[end..].starts_with(quote));
            rest = &rest[end + 1..];
            if is_last && units.is_empty() {
                self.rest = rest;
                return Ok(self.document.add(Value::Text(plain)));
            }
            units.extend(plain.encode_utf16());
            if is_last {
                self.rest = rest;
                return Ok(self.document.add(Value::Units(&units)));
            }
            unescape(&mut rest, &mut units);
        }
        Err(format!(
            "Unterminated quoted string starting on line {}",
            self.line()
        ))
    }

    fn bracketed(&mut self) -> Result<Index> {
        let fault = |reader: &Self| format!("Malformed data byte group at line {}", reader.line());
        let (inside, rest) = self.rest[1..].split_once('>').ok_or_else(|| fault(self))?;
        let bytes;
        let value = match inside.strip_prefix('*') {
            Some(typed) => typed_value(typed),
            None => {
                bytes = match inside.strip_prefix('[') {
                    Some(digits) => decode_base64(digits),
                    None => decode_hex(inside),
                };
                bytes.as_deref().map(Value::Data)
            }
        };
        let value = value.ok_or_else(|| fault(self))?;
        self.rest = rest;
        Ok(self.document.add(value))
    }
}

/// Takes what follows a backslash.
fn unescape(rest: &mut &str, units: &mut Vec<u16>) {
    let number = |rest: &mut &str, radix, most| {
        let count = rest
            .chars()
            .take(most)
            .take_while(|digit| digit.is_digit(radix))
            .count();
        let (digits, after) = rest.split_at(count);
        *rest = after;
        u16::from_str_radix(digits, radix).unwrap_or_default()
    };
    let Some(first) = rest.chars().next() else {
        return;
    };
    if first.is_digit(8) {
        return units.push(match number(rest, 8, 3) & 0xff {
            ascii @ ..0x80 => ascii,
            high => NEXTSTEP
                .encode_utf16()
                .nth(usize::from(high) - 0x80)
                .unwrap_or(0xfffd),
        });
    }
    *rest = &rest[first.len_utf8()..];
    match (first, "abtnvfr".find(first)) {
        ('U', _) => units.push(number(rest, 16, 4)),
        (_, Some(position)) => units.push(7 + position as u16),
        _ => units.extend_from_slice(first.encode_utf16(&mut [0; 2])),
    }
}

fn typed_value(text: &str) -> Option<Value<'static>> {
    let (kind, text) = text.split_at_checked(1)?;
    match (kind, text.trim_matches('"')) {
        ("B", "Y") => Some(Value::Bool(true)),
        ("B", "N") => Some(Value::Bool(false)),
        ("I", text) => parse_integer(text).map(Value::Integer),
        ("R", text) => text.parse().ok().map(Value::Real),
        ("D", text) => time::parse(text).map(Value::Date),
        _ => None,
    }
}

fn decode_hex(text: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| Some(char::from(*byte).to_digit(16)? as u8);
    let pairs = text
        .split_whitespace()
        .flat_map(|group| group.as_bytes().chunks(2));
    pairs
        .map(|pair| Some(digit(&pair[0])? << 4 | digit(pair.get(1)?)?))
        .collect()
}
