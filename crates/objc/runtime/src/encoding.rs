//! Type encodings: splitting a method's signature, and a property's attributes.
//!
//! Programs may supply any text, so nothing here recurses, panics or reads past the end.

#![forbid(unsafe_code)]

pub use objrun_arch::encoding::{signature_types, split_type};

/// The name and value of each attribute. A name is one character unless it is quoted.
pub fn attributes(mut text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        text = &text[text.iter().position(|&byte| byte != b',')?..];
        let (name, rest) = match text {
            [b'"', quoted @ ..] => {
                let end = quoted.iter().position(|&byte| byte == b'"')?;
                (&quoted[..end], &quoted[end + 1..])
            }
            _ => text.split_at(1),
        };
        // The name of a C++ type may have commas in it.
        let protected = if name == b"T" {
            split_type(rest).0.len()
        } else {
            0
        };
        let end = rest[protected..]
            .iter()
            .position(|&byte| byte == b',')
            .map_or(rest.len(), |end| protected + end);
        text = &rest[end..];
        Some((name, &rest[..end]))
    })
}

/// The inverse of [`attributes`].
pub fn join_attributes<'a>(attributes: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> Vec<u8> {
    let spell = |(name, value): (&[u8], &[u8])| {
        let quote: &[u8] = if name.len() == 1 { b"" } else { b"\"" };
        [quote, name, quote, value].concat()
    };
    attributes.map(spell).collect::<Vec<_>>().join(&b',')
}
