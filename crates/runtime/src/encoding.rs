//! Type encodings: splitting a method's signature, and a property's attributes.
//!
//! Programs may supply any text, so nothing here recurses, panics or reads past the end.

#![forbid(unsafe_code)]

/// Splits off the first type, with its qualifiers.
pub fn split_type(encoding: &[u8]) -> (&[u8], &[u8]) {
    // const, in, inout, out, bycopy, byref, oneway, atomic, complex, and "pointer to".
    let prefixes = encoding
        .iter()
        .take_while(|byte| b"rnNoORVAj^".contains(byte))
        .count();
    let rest = &encoding[prefixes..];
    let length = match rest {
        [] => 0,
        [b'{' | b'(' | b'[', ..] => bracketed(rest, b"{([", b"})]"),
        [b'@', b'?', b'<', ..] => 2 + bracketed(&rest[2..], b"<", b">"),
        [b'@', b'?', ..] => 2,
        [b'@', b'"', name @ ..] => name
            .iter()
            .position(|&byte| byte == b'"')
            .map_or(rest.len(), |end| end + 3),
        [b'b', width @ ..] => {
            1 + width
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count()
        }
        _ => 1,
    };
    encoding.split_at(prefixes + length)
}

/// The length of the group that `text` opens, or of all of it if the group is never closed.
fn bracketed(text: &[u8], opening: &[u8], closing: &[u8]) -> usize {
    let mut depth = 0usize;
    let closes = |byte: &u8| {
        depth = (depth + usize::from(opening.contains(byte)))
            .saturating_sub(usize::from(closing.contains(byte)));
        depth == 0
    };
    text.iter()
        .position(closes)
        .map_or(text.len(), |end| end + 1)
}

/// The types in a method's signature, without their offsets: the result, the receiver, the selector,
/// and then the other arguments.
pub fn signature_types(mut signature: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (first, rest) = split_type(signature);
        let offset = rest
            .iter()
            .take_while(|byte| byte.is_ascii_digit() || b"+-".contains(byte))
            .count();
        signature = &rest[offset..];
        (!first.is_empty()).then_some(first)
    })
}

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
