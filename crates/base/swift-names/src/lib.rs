//! The names that Swift's classes and protocols have in Objective-C.
//!
//! `Shop.Cart` is `_TtC4Shop4Cart`. After `_Tt` comes a letter for each level of nesting, then the
//! module, then each level's name, each of them after its length. A lone `s` is the module `Swift`,
//! and a protocol's name ends in `_`.

#![forbid(unsafe_code)]

#[derive(Clone, Copy)]
pub enum Kind {
    Class,
    Protocol,
}

/// What every mangled name begins with.
pub const PREFIX: &str = "_Tt";
const STANDARD_MODULE: &str = "Swift";

impl Kind {
    /// What comes after [`PREFIX`], and what comes last.
    fn marks(self) -> (char, &'static str) {
        match self {
            Self::Class => ('C', ""),
            Self::Protocol => ('P', "_"),
        }
    }
}

/// The dotted name, unless `name` is not Swift's or is that of a generic type.
pub fn demangle(kind: Kind, name: &str) -> Option<String> {
    let (letter, end) = kind.marks();
    let outer = name.strip_prefix(PREFIX)?.strip_prefix(letter)?;
    let mut rest = outer.trim_start_matches(['C', 'V', 'O']);
    let levels = 1 + outer.len() - rest.len();
    let mut parts = vec![if eat(&mut rest, 's') {
        STANDARD_MODULE
    } else {
        identifier(&mut rest)?
    }];
    for _ in 0..levels {
        // A private type's name follows a hash of its file's name.
        if eat(&mut rest, 'P') {
            identifier(&mut rest)?;
        }
        parts.push(identifier(&mut rest)?);
    }
    (rest == end).then(|| parts.join("."))
}

/// The mangled form of `Module.Name`. A nested or private type's cannot be told from its dotted name.
pub fn mangle(kind: Kind, dotted: &str) -> Option<String> {
    let (module, name) = dotted.split_once('.')?;
    if module.is_empty() || name.is_empty() || name.contains('.') {
        return None;
    }
    let module = match module {
        STANDARD_MODULE => "s".into(),
        _ => format!("{}{module}", module.len()),
    };
    let (letter, end) = kind.marks();
    Some(format!("{PREFIX}{letter}{module}{}{name}{end}", name.len()))
}

fn eat(rest: &mut &str, marker: char) -> bool {
    rest.strip_prefix(marker)
        .map(|after| *rest = after)
        .is_some()
}

fn identifier<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let (length, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    let (identifier, after) = after.split_at_checked(length.parse().ok()?)?;
    *rest = after;
    Some(identifier)
}
