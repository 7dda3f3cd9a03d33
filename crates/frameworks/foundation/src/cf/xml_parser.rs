//! CFXMLParser's functions for entities. A dictionary of more of them has each name and its text.

use super::base::CFAllocator;
use crate::prelude::*;

const PREDEFINED: [(&str, &str); 5] = [
    ("amp", "&"),
    ("lt", "<"),
    ("gt", ">"),
    ("apos", "'"),
    ("quot", "\""),
];

/// Those with the longest text come first.
fn entities(more: Option<&NSDictionary>) -> Vec<(String, String)> {
    let mut entities: Vec<_> = PREDEFINED
        .iter()
        .map(|&(name, text)| (name.to_owned(), text.to_owned()))
        .collect();
    entities.extend(
        more.into_iter()
            .flat_map(NSDictionary::iter)
            .map(|(name, text)| (name.to_string(), text.to_string())),
    );
    entities.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
    entities
}

#[function]
fn CFXMLCreateStringByEscapingEntities(
    _allocator: Option<&CFAllocator>,
    string: &NSString,
    more: Option<&NSDictionary>,
) -> Retained<NSString> {
    let (entities, mut buffer) = (entities(more), UnitBuffer::default());
    string
        .contents()
        .units()
        .map_text(&mut buffer, |mut rest, buffer| {
            while let Some(first) = rest.chars().next() {
                let (new, old) = match entities
                    .iter()
                    .find(|(_, text)| !text.is_empty() && rest.starts_with(text))
                {
                    Some((name, text)) => (&["&", name, ";"][..], text.len()),
                    None => (&[&rest[..first.len_utf8()]][..], first.len_utf8()),
                };
                new.iter().for_each(|part| buffer.push_str(part));
                rest = &rest[old..];
            }
        });
    buffer.to_ns_string()
}

/// What is not a known entity or a character's number stays as it is.
#[function]
fn CFXMLCreateStringByUnescapingEntities(
    _allocator: Option<&CFAllocator>,
    string: &NSString,
    more: Option<&NSDictionary>,
) -> Retained<NSString> {
    let (entities, mut buffer) = (entities(more), UnitBuffer::default());
    let meaning = |name: &str| match name.strip_prefix('#') {
        Some(number) => {
            let (digits, radix) = number
                .strip_prefix('x')
                .map_or((number, 10), |digits| (digits, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?).map(String::from)
        }
        None => entities
            .iter()
            .find(|entity| entity.0 == name)
            .map(|entity| entity.1.clone()),
    };
    string
        .contents()
        .units()
        .map_text(&mut buffer, |text, buffer| {
            let mut pieces = text.split('&');
            buffer.push_str(pieces.next().unwrap_or_default());
            for piece in pieces {
                let known = piece
                    .split_once(';')
                    .and_then(|(name, rest)| Some((meaning(name)?, rest)));
                let (text, rest) = known.unwrap_or(("&".into(), piece));
                buffer.push_str(&text);
                buffer.push_str(rest);
            }
        });
    buffer.to_ns_string()
}
