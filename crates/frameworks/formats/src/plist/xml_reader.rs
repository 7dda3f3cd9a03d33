//! Reads the subset of XML that property lists use. No entity but XML's own five is expanded.

use std::borrow::Cow;

use super::{
    DEPTH_LIMIT, Document, Index, Result, Value, decode_base64, line_at, parse_integer, time,
};

/// OpenStep's data begins with `<` too, but has no letter beyond `f` and no `?` or `!`.
pub fn recognizes(text: &str) -> bool {
    let is_of_markup = |character| matches!(character, 'g'..='z' | '?' | '!');
    (text.trim_start().strip_prefix('<')).is_some_and(|rest| {
        !rest.starts_with(['*', '['])
            && rest
                .split('>')
                .next()
                .is_some_and(|tag| tag.contains(is_of_markup))
    })
}

pub fn read(text: &str) -> Result<Document> {
    let mut reader = Reader {
        text,
        rest: text,
        is_gnusteps: text.ends_with("</plist>") && is_laid_out_by_gnustep(text),
        document: Document::default(),
    };
    reader.skip_between_elements()?;
    reader.element(0)?;
    match reader.document.is_too_deep() {
        true => Err(reader.fault("Too many nested arrays or dictionaries")),
        false => Ok(reader.document),
    }
}

/// GNUstep Base leaves the last line open and indents by four spaces, where Apple has a tab.
fn is_laid_out_by_gnustep(text: &str) -> bool {
    let body = text
        .split_once("<plist ")
        .and_then(|(_, rest)| rest.split_once(">\n"));
    body.is_some_and(|(_, body)| {
        ["<dict>\n    <", "<array>\n    <", "<string>"]
            .iter()
            .any(|start| body.starts_with(start))
    })
}

struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    is_gnusteps: bool,
    document: Document,
}

struct Tag<'a> {
    name: &'a str,
    is_empty: bool,
}

impl<'a> Reader<'a> {
    fn line(&self) -> usize {
        line_at(self.text, self.text.len() - self.rest.len())
    }

    fn fault(&self, what: impl std::fmt::Display) -> String {
        format!("{what} on line {}", self.line())
    }

    fn take(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn take_through(&mut self, end: &str) -> Result<&'a str> {
        let (taken, rest) = self
            .rest
            .split_once(end)
            .ok_or("Encountered unexpected EOF")?;
        self.rest = rest;
        Ok(taken)
    }

    fn skip_between_elements(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            match self.rest.as_bytes() {
                [b'<', b'?', ..] => self.take_through("?>")?,
                [b'<', b'!', b'-', b'-', ..] => self.take_through("-->")?,
                [b'<', b'!', b'D', ..] => self.take_through(">")?,
                _ => return Ok(()),
            };
        }
    }

    fn open_tag(&mut self) -> Result<Tag<'a>> {
        if !self.take("<") {
            return Err(match self.rest.chars().next() {
                Some(found) => {
                    self.fault(format_args!("Encountered unexpected character {found}"))
                        + " while looking for open tag"
                }
                None => "Encountered unexpected EOF".into(),
            });
        }
        let inside = self.take_through(">")?;
        let name = inside.strip_suffix('/').unwrap_or(inside);
        Ok(Tag {
            name: name.split_ascii_whitespace().next().unwrap_or_default(),
            is_empty: inside.ends_with('/'),
        })
    }

    /// Takes the close tag, if one is next.
    fn closes(&mut self, tag: &Tag) -> Result<bool> {
        if tag.is_empty {
            return Ok(true);
        }
        self.skip_between_elements()?;
        if !self.take("</") {
            return Ok(false);
        }
        match self.take_through(">")?.trim_ascii_end() == tag.name {
            true => Ok(true),
            false => Err(format!(
                "Close tag on line {} does not match open tag {}",
                self.line(),
                tag.name
            )),
        }
    }

    fn close(&mut self, tag: &Tag) -> Result<()> {
        match self.closes(tag)? {
            true => Ok(()),
            false if self.rest.is_empty() => Err("Encountered unexpected EOF".into()),
            false => Err(self.fault(format_args!(
                "Encountered unexpected element in <{}>",
                tag.name
            ))),
        }
    }

    fn element(&mut self, depth: usize) -> Result<Index> {
        let tag = self.open_tag()?;
        match tag.name {
            "plist" | "array" | "dict" if depth > DEPTH_LIMIT + 1 => {
                Err(self.fault("Too many nested arrays or dictionaries"))
            }
            "plist" if self.closes(&tag)? => Err("Encountered empty plist tag".into()),
            "plist" => {
                let root = self.element(depth + 1)?;
                self.close(&tag).map(|()| root)
            }
            "array" => self.array(&tag, depth),
            "dict" => self.dictionary(&tag, depth),
            _ => self.leaf(&tag),
        }
    }

    fn array(&mut self, tag: &Tag, depth: usize) -> Result<Index> {
        let mut members = Vec::new();
        while !self.closes(tag)? {
            members.push(self.element(depth + 1)?);
        }
        Ok(self.document.add(Value::Array(&members)))
    }

    fn dictionary(&mut self, tag: &Tag, depth: usize) -> Result<Index> {
        let mut pairs = Vec::new();
        while !self.closes(tag)? {
            pairs.push([self.key(tag)?, self.element(depth + 1)?]);
        }
        if let [[key, value]] = pairs[..]
            && self.document.text(key) == Some("CF$UID")
            && let Value::Integer(uid) = self.document.get(value)
            && let Ok(uid) = uid.try_into()
        {
            return Ok(self.document.add(Value::Uid(uid)));
        }
        Ok(self.document.add(Value::Dictionary(&pairs)))
    }

    fn key(&mut self, dictionary: &Tag) -> Result<Index> {
        let tag = self.open_tag()?;
        if tag.name != "key" {
            return Err(format!(
                "Found non-key inside <dict> at line {}",
                self.line()
            ));
        }
        let key = self.leaf(&tag)?;
        match self.closes(dictionary)? {
            true => Err(format!(
                "Value missing for key inside <dict> at line {}",
                self.line()
            )),
            false => Ok(key),
        }
    }

    fn leaf(&mut self, tag: &Tag) -> Result<Index> {
        let text = if tag.is_empty {
            "".into()
        } else {
            self.characters()?
        };
        let (bytes, units);
        let value = match tag.name {
            "string" | "key" if self.is_gnusteps && text.contains("\\U") => {
                units = unescape_gnusteps(&text);
                Some(Value::Units(&units))
            }
            "string" | "key" => Some(Value::Text(&text)),
            "true" | "false" => text
                .trim()
                .is_empty()
                .then_some(Value::Bool(tag.name == "true")),
            "integer" => parse_integer(&text).map(Value::Integer),
            "real" => text.trim().parse().ok().map(Value::Real),
            "date" => time::parse(text.trim()).map(Value::Date),
            "data" => {
                bytes = decode_base64(&text);
                bytes.as_deref().map(Value::Data)
            }
            name => return Err(self.fault(format_args!("Encountered unknown tag {name}"))),
        };
        let value = value
            .ok_or_else(|| format!("Could not interpret <{}> at line {}", tag.name, self.line()))?;
        self.close(tag)?;
        Ok(self.document.add(value))
    }

    /// The text up to the next tag.
    fn characters(&mut self) -> Result<Cow<'a, str>> {
        let mut text = Cow::Borrowed("");
        loop {
            let end = memchr::memchr2(b'<', b'&', self.rest.as_bytes())
                .ok_or("Encountered unexpected EOF")?;
            text += &self.rest[..end];
            self.rest = &self.rest[end..];
            if self.take("&") {
                let name = self.take_through(";")?;
                let character = entity(name).ok_or_else(|| {
                    format!(
                        "Encountered unknown ampersand-escape sequence at line {}",
                        self.line()
                    )
                })?;
                text.to_mut().push(character);
            } else if self.take("<![CDATA[") {
                text += self.take_through("]]>")?;
            } else if self.take("<!--") {
                self.take_through("-->")?;
            } else {
                return Ok(text);
            }
        }
    }
}

fn entity(name: &str) -> Option<char> {
    match name {
        "lt" => Some('<'),
        "gt" => Some('>'),
        "amp" => Some('&'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    }
}

/// Base wrote `\UD83D` for a unit that XML forbids, and left a backslash as it was. So only what it
/// would have escaped, as it would have spelled it, is taken for an escape.
fn unescape_gnusteps(text: &str) -> Vec<u16> {
    let escaped = |piece: &str| {
        let digits = piece.get(..4).filter(|digits| {
            digits
                .bytes()
                .all(|digit| matches!(digit, b'0'..=b'9' | b'A'..=b'F'))
        })?;
        let unit = u16::from_str_radix(digits, 16).ok()?;
        matches!(unit, 0..=8 | 0xb | 0xc | 0xe..=0x1f | 0xd800..=0xdfff | 0xfffe..).then_some(unit)
    };
    let mut pieces = text.split("\\U");
    let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
    for piece in pieces {
        match escaped(piece) {
            Some(unit) => units.extend([unit].into_iter().chain(piece[4..].encode_utf16())),
            None => units.extend("\\U".encode_utf16().chain(piece.encode_utf16())),
        }
    }
    units
}
