//! Writes XML, byte for byte as Apple does.

use std::cmp::Ordering;
use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Document, Index, Result, Value, time};
use crate::real_text::push_seventeen_digits;

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
"#;

pub fn write(document: &Document) -> Result<String> {
    if document.is_too_deep() || !document.can_unfold() {
        return Err("The property list is too large to write as XML".into());
    }
    let mut writer = Writer {
        document,
        out: HEADER.into(),
    };
    writer.value(document.root(), 0)?;
    Ok(writer.out + "</plist>\n")
}

struct Writer<'a> {
    document: &'a Document,
    out: String,
}

impl Writer<'_> {
    fn indent(&mut self, depth: usize) {
        self.out.extend(std::iter::repeat_n('\t', depth));
    }

    fn line(&mut self, depth: usize, text: &str) {
        self.indent(depth);
        self.out.extend([text, "\n"]);
    }

    fn element(&mut self, depth: usize, name: &str, contents: impl FnOnce(&mut String)) {
        self.indent(depth);
        self.out.extend(["<", name, ">"]);
        contents(&mut self.out);
        self.out.extend(["</", name, ">\n"]);
    }

    fn value(&mut self, index: Index, depth: usize) -> Result<()> {
        match self.document.get(index) {
            Value::Array([]) => self.line(depth, "<array/>"),
            Value::Dictionary([]) => self.line(depth, "<dict/>"),
            Value::Array(members) => {
                self.line(depth, "<array>");
                for &member in members {
                    self.value(member, depth + 1)?;
                }
                self.line(depth, "</array>");
            }
            Value::Dictionary(pairs) => {
                self.line(depth, "<dict>");
                for (key, value) in sorted(self.document, pairs)? {
                    self.element(depth + 1, "key", |out| escape(out, key));
                    self.value(value, depth + 1)?;
                }
                self.line(depth, "</dict>");
            }
            leaf => self.leaf(leaf, depth)?,
        }
        Ok(())
    }

    fn leaf(&mut self, value: Value, depth: usize) -> Result<()> {
        match value {
            Value::Bool(value) => self.line(depth, if value { "<true/>" } else { "<false/>" }),
            Value::Integer(value) => {
                self.element(depth, "integer", |out| _ = write!(out, "{value}"))
            }
            Value::Float(value) => self.element(depth, "real", |out| real(out, value.into())),
            Value::Real(value) => self.element(depth, "real", |out| real(out, value)),
            Value::Date(value) => self.element(depth, "date", |out| *out += &time::format(value)),
            Value::Text(text) => self.element(depth, "string", |out| escape(out, text)),
            Value::Data(bytes) => {
                self.line(depth, "<data>");
                // A line has 76 columns, of which a tab takes eight.
                let indent = depth.min(8);
                for line in bytes.chunks((76 - 8 * indent) / 4 * 3) {
                    self.line(indent, &BASE64_STANDARD.encode(line));
                }
                self.line(depth, "</data>");
            }
            Value::Uid(value) => {
                self.line(depth, "<dict>");
                self.line(depth + 1, "<key>CF$UID</key>");
                self.leaf(Value::Integer(value.into()), depth + 1)?;
                self.line(depth, "</dict>");
            }
            Value::Units(_) => {
                return Err("XML cannot hold a string with an unpaired surrogate".into());
            }
            _ => return Err("XML cannot hold a null or a set".into()),
        }
        Ok(())
    }
}

fn sorted<'a>(document: &'a Document, pairs: &[[Index; 2]]) -> Result<Vec<(&'a str, Index)>> {
    let entry = |&[key, value]: &[Index; 2]| Some((document.text(key)?, value));
    let entries: Option<Vec<_>> = pairs.iter().map(entry).collect();
    let mut entries = entries.ok_or("XML can hold only keys that are well-formed strings")?;
    entries.sort_by(|left, right| by_units(left.0, right.0));
    Ok(entries)
}

fn by_units(left: &str, right: &str) -> Ordering {
    match left.is_ascii() {
        true => left.cmp(right),
        false => left.encode_utf16().cmp(right.encode_utf16()),
    }
}

fn escape(out: &mut String, text: &str) {
    let mut start = 0;
    for at in memchr::memchr3_iter(b'<', b'>', b'&', text.as_bytes()) {
        let entity = match text.as_bytes()[at] {
            b'<' => "&lt;",
            b'>' => "&gt;",
            _ => "&amp;",
        };
        out.extend([&text[start..at], entity]);
        start = at + 1;
    }
    out.push_str(&text[start..]);
}

fn real(out: &mut String, value: f64) {
    match value {
        0.0 => out.push_str("0.0"),
        f64::INFINITY => out.push_str("+infinity"),
        f64::NEG_INFINITY => out.push_str("-infinity"),
        _ if value.is_nan() => out.push_str("nan"),
        _ => push_seventeen_digits(out, value),
    }
}
