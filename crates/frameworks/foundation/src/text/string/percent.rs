//! The percent escapes of URLs.

use objrun_formats::text_bytes::read_percent_escapes;

use crate::prelude::*;
use crate::text::encoding::{Encoding, Loss};

impl NSString {
    /// Escapes the bytes of each character but the ASCII ones that `keeps`, which is also given the index.
    pub fn percent_escaped(
        &self,
        encoding: NSStringEncoding,
        keeps: impl Fn(u8, usize) -> bool,
    ) -> Option<Retained<Self>> {
        let (contents, encoding) = (self.contents(), Encoding::from_ns(encoding)?);
        let units = contents.units();
        let is_kept = |index| {
            u8::try_from(units.at(index)).is_ok_and(|byte| byte.is_ascii() && keeps(byte, index))
        };
        let (mut buffer, mut start) = (UnitBuffer::with_capacity(units.len() + 16), 0);
        while let Some(first) = (start..units.len()).find(|&index| !is_kept(index)) {
            let end = (first..units.len())
                .find(|&index| is_kept(index))
                .unwrap_or(units.len());
            buffer.push_units(units.slice(start..first));
            for byte in encoding.encode_all(units.slice(first..end), Loss::None, false)? {
                buffer.push_units(Units::Ascii(percent_encoding::percent_encode_byte(byte)));
            }
            start = end;
        }
        buffer.push_units(units.tail(start));
        Some(buffer.to_ns_string())
    }

    /// Replaces each escape but those of the code points that `stays`. Nil if any is not valid.
    pub fn percent_unescaped(
        &self,
        encoding: NSStringEncoding,
        stays: impl Fn(u32) -> bool,
    ) -> Option<Retained<Self>> {
        let (contents, encoding) = (self.contents(), Encoding::from_ns(encoding)?);
        let text = contents.units().to_exact_text()?;
        let (mut buffer, mut rest) = (UnitBuffer::with_capacity(text.len()), &*text);
        while let Some(start) = rest.find('%') {
            buffer.push_str(&rest[..start]);
            let mut escapes = &rest[start..];
            let bytes;
            (bytes, rest) = read_percent_escapes(escapes)?;
            let decoded = match encoding.to_ns() {
                // An escaped U+FEFF is not a mark.
                NSStringEncoding::UTF8 => String::from_utf8(bytes).ok()?.into(),
                _ => encoding.decode(&bytes, true, |units| UnitBuffer::from(units))?,
            };
            if !decoded.units().points().any(|(point, _)| stays(point)) {
                buffer.push_units(decoded.units());
                continue;
            }
            for (point, place) in decoded.units().points() {
                let size = encoding
                    .encode_all(decoded.units().slice(place), Loss::None, false)?
                    .len();
                let own;
                (own, escapes) = escapes.split_at_checked(size * 3)?;
                match stays(point) {
                    true => buffer.push_str(own),
                    false => buffer.push_point(point),
                }
            }
        }
        buffer.push_str(rest);
        Some(buffer.to_ns_string())
    }
}

#[methods]
impl NSString {
    pub fn stringByAddingPercentEncodingWithAllowedCharacters(
        &self,
        set: &NSCharacterSet,
    ) -> Option<Retained<NSString>> {
        let (contents, members) = (self.contents(), set.members());
        let units = contents.units();
        let is = |predefined: PredefinedCharacterSet| {
            predefined.shared().is_some_and(|shared| shared.is(set))
        };
        let is_address = units.starts_with(Units::Ascii("[")) && units.ends_with(Units::Ascii("]"));
        // Only an IPv6 address may have colons and brackets, and a path must not seem to have a scheme.
        let (reserved, end) = if is(PredefinedCharacterSet::URL_HOST) && !is_address {
            (&b":[]"[..], units.len())
        } else if is(PredefinedCharacterSet::URL_PATH) {
            (
                &b":"[..],
                units.iter().take_while(|&unit| unit != b'/'.into()).count(),
            )
        } else {
            (&b""[..], 0)
        };
        self.percent_escaped(NSStringEncoding::UTF8, |byte, index| {
            members.contains(byte.into()) && !(index < end && reserved.contains(&byte))
        })
    }

    pub fn stringByRemovingPercentEncoding(&self) -> Option<Retained<NSString>> {
        self.percent_unescaped(NSStringEncoding::UTF8, |_| false)
    }

    pub fn stringByAddingPercentEscapesUsingEncoding(
        &self,
        encoding: NSStringEncoding,
    ) -> Option<Retained<NSString>> {
        self.percent_escaped(encoding, |byte, _| {
            byte.is_ascii_alphanumeric() || b"!$&'()*+,-./:;=?@_~".contains(&byte)
        })
    }

    pub fn stringByReplacingPercentEscapesUsingEncoding(
        &self,
        encoding: NSStringEncoding,
    ) -> Option<Retained<NSString>> {
        self.percent_unescaped(encoding, |_| false)
    }
}
