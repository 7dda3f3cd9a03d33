//! What a selector's name says, by the rules of clang's ARC document. It is worked out at compile time.

use std::ffi::CStr;

#[derive(Clone, Copy)]
pub(super) enum Family {
    /// The result is not retained for the caller.
    None,
    /// `alloc`, `copy`, `mutableCopy` and `new`: it is.
    Retaining,
    /// `init`: it is, and the method takes over a reference to its receiver.
    Init,
}

impl Family {
    /// Only a method that returns an object is in a family.
    pub const fn of(selector: &CStr, result_encoding: &str) -> Self {
        let mut name = selector.to_bytes();
        while let [b'_', rest @ ..] = name {
            name = rest;
        }
        if !matches!(result_encoding.as_bytes(), [b'@', ..]) {
            Self::None
        } else if begins_with_word(name, b"init") {
            Self::Init
        } else if begins_with_word(name, b"alloc")
            || begins_with_word(name, b"copy")
            || begins_with_word(name, b"mutableCopy")
            || begins_with_word(name, b"new")
        {
            Self::Retaining
        } else {
            Self::None
        }
    }
}

const fn begins_with_word(name: &[u8], word: &[u8]) -> bool {
    match (name, word) {
        ([first, name @ ..], [wanted, word @ ..]) => {
            *first == *wanted && begins_with_word(name, word)
        }
        ([next, ..], []) => !next.is_ascii_lowercase(),
        ([], word) => word.is_empty(),
    }
}

/// Stops the build unless the selector has a colon for each argument.
pub(super) const fn check_arity(selector: &CStr, arguments: usize) {
    let (mut name, mut colons) = (selector.to_bytes(), 0);
    while let [first, rest @ ..] = name {
        colons += (*first == b':') as usize;
        name = rest;
    }
    assert!(
        colons == arguments,
        "a selector has a colon for each argument"
    );
}
