//! `<regex.h>`, on glibc's matcher. A pattern is respelled first, since the two systems give
//! different meanings to a backslash.

use crate::prelude::*;

darwin! { c_int:
    REG_EXTENDED = 1, REG_NOSUB = 4, REG_NOSPEC = 0x10, REG_PEND = 0x20, REG_ENHANCED = 0x100,
    REG_STARTEND = 4, REG_BADPAT = 2, REG_EESCAPE = 5, REG_EPAREN = 8, REG_ESPACE = 12,
    REG_BADRPT = 13, REG_INVARG = 16,
}

const COMPILE_FLAGS: Flags = Flags(rows! {
    REG_EXTENDED = 1, REG_ICASE = 2, REG_NOSUB = 4, REG_NEWLINE = 8, REG_NOSPEC = 0x10 => 0,
    REG_PEND = 0x20 => 0, REG_ENHANCED = 0x100 => 0,
});

const MATCH_FLAGS: Flags = Flags(rows! { REG_NOTBOL = 1, REG_NOTEOL = 2 });

/// The message of each error, by Darwin's number.
const MESSAGES: &str = "\
    *** unknown regexp error code ***\0regexec() failed to match\0invalid regular expression\0\
    invalid collating element\0invalid character class\0trailing backslash (\\)\0\
    invalid backreference number\0brackets ([ ]) not balanced\0parentheses not balanced\0\
    braces not balanced\0invalid repetition count(s)\0invalid character range\0out of memory\0\
    repetition-operator operand invalid\0empty (sub)expression\0\"can't happen\" -- you found a bug\0\
    invalid argument to regex routine\0illegal byte sequence\0";

/// glibc's `regex_t`, and which of its words is `re_nsub`.
type Compiled = [usize; 8];
const GROUP_COUNT: usize = 6;

#[repr(C)]
struct Regex {
    /// Darwin's `re_magic`. Here it is the flags that the pattern was compiled with.
    flags: c_int,
    re_nsub: usize,
    re_endp: Ptr<u8>,
    re_g: Ptr<Compiled>,
}
layout! { Regex = "regex_t", 32, re_nsub @ 8, re_endp @ 16, re_g @ 24 }

type Outcome<T> = std::result::Result<T, c_int>;

/// The errors up to `REG_BADRPT` have the same numbers.
fn darwin_error(host: c_int) -> c_int {
    match host {
        ..=REG_BADRPT => host,
        15 => REG_ESPACE,
        16 => REG_EPAREN,
        _ => REG_BADPAT,
    }
}

/// The length of the bracket expression that `pattern` starts with.
fn bracket_length(pattern: &[u8]) -> usize {
    let mut index = 1 + usize::from(pattern.get(1) == Some(&b'^'));
    index += usize::from(pattern.get(index) == Some(&b']'));
    loop {
        index += match pattern[index..] {
            [] => return index,
            [b']', ..] => return index + 1,
            [b'[', kind @ (b':' | b'.' | b'='), ref name @ ..] => name
                .windows(2)
                .position(|pair| pair == [kind, b']'])
                .map_or(1, |end| end + 4),
            _ => 1,
        };
    }
}

fn push_literal(spelled: &mut Vec<u8>, text: &[u8], is_extended: bool) {
    for &byte in text {
        if br".[\*^$".contains(&byte) || is_extended && b"+?(){|".contains(&byte) {
            spelled.push(b'\\');
        }
        spelled.push(byte);
    }
}

fn host_pattern(mut pattern: &[u8], flags: c_int) -> Outcome<CString> {
    let (is_extended, is_enhanced) = (flags & REG_EXTENDED != 0, flags & REG_ENHANCED != 0);
    let mut spelled = Vec::new();
    if flags & REG_NOSPEC != 0 {
        push_literal(&mut spelled, std::mem::take(&mut pattern), is_extended);
    }
    loop {
        let (spelling, length): (&[u8], _) = match pattern {
            [] => return CString::new(spelled).map_err(|_| REG_BADPAT),
            _ if pattern.starts_with(b"[[:<:]]") => (br"\<", 7),
            _ if pattern.starts_with(b"[[:>:]]") => (br"\>", 7),
            [b'[', ..] => (&pattern[..bracket_length(pattern)], bracket_length(pattern)),
            // glibc would take a minimal repetition for a greedy one.
            [b'*' | b'+' | b'?' | b'}', b'?', ..] if is_extended && is_enhanced => {
                return Err(REG_BADRPT);
            }
            [b'\\'] => return Err(REG_EESCAPE),
            [b'\\', b'Q', quoted @ ..] if is_enhanced => {
                let end = quoted
                    .windows(2)
                    .position(|pair| pair == br"\E")
                    .unwrap_or(quoted.len());
                push_literal(&mut spelled, &quoted[..end], is_extended);
                (b"", pattern.len().min(end + 4))
            }
            [b'\\', letter, ..] => match letter {
                b'd' if is_enhanced => (b"[[:digit:]]", 2),
                b'D' if is_enhanced => (b"[^[:digit:]]", 2),
                b'a' if is_enhanced => (b"\x07", 2),
                b'e' if is_enhanced => (b"\x1b", 2),
                b'f' if is_enhanced => (b"\x0c", 2),
                b'n' if is_enhanced => (b"\n", 2),
                b'r' if is_enhanced => (b"\r", 2),
                b't' if is_enhanced => (b"\t", 2),
                b'x' if is_enhanced => return Err(REG_EESCAPE),
                // glibc always gives these a meaning. Darwin does so only when asked, or never.
                b'w' | b'W' | b's' | b'S' | b'b' | b'B' | b'<' | b'>' if !is_enhanced => {
                    (&pattern[1..2], 2)
                }
                b'+' | b'?' | b'|' if !is_enhanced && !is_extended => (&pattern[1..2], 2),
                b'`' | b'\'' => (&pattern[1..2], 2),
                _ => (&pattern[..2], 2),
            },
            _ => (&pattern[..1], 1),
        };
        spelled.extend_from_slice(spelling);
        pattern = &pattern[length..];
    }
}

fn compile(regex: &mut Regex, pattern: &[u8], flags: c_int) -> Outcome<()> {
    regex.re_g = Ptr::NULL;
    let (pattern, mut compiled) = (host_pattern(pattern, flags)?, Compiled::default());
    match host!(regcomp(&mut compiled, &*pattern, COMPILE_FLAGS.to_host(flags).ok_or(REG_INVARG)?) -> c_int)
    {
        0 => {
            (regex.flags, regex.re_nsub, regex.re_g) =
                (flags, compiled[GROUP_COUNT], Ptr::boxed(compiled))
        }
        error => return Err(darwin_error(error)),
    }
    Ok(())
}

extern "C" fn regncomp(regex: &mut Regex, pattern: Ptr<u8>, length: usize, flags: c_int) -> c_int {
    compile(regex, pattern.slice(length), flags)
        .err()
        .unwrap_or(0)
}

extern "C" fn regcomp(regex: &mut Regex, pattern: Ptr<u8>, flags: c_int) -> c_int {
    let length = if flags & REG_PEND == 0 {
        pattern.text().bytes().len()
    } else {
        regex.re_endp.distance_from(pattern)
    };
    regncomp(regex, pattern, length, flags)
}

extern "C" fn regnexec(
    regex: &Regex,
    text: Ptr<u8>,
    length: usize,
    wanted: usize,
    mut matches: Ptr<[i64; 2]>,
    flags: c_int,
) -> c_int {
    let [start, end] = matches
        .get()
        .filter(|_| flags & REG_STARTEND != 0)
        .unwrap_or([0, length as i64]);
    if regex.re_g.is_null() || start < 0 || end < start {
        return REG_INVARG;
    }
    // glibc's offsets are 32 bits.
    let Ok(span) = c_int::try_from(end - start) else {
        return REG_ESPACE;
    };
    let wanted = if regex.flags & REG_NOSUB == 0 {
        wanted
    } else {
        0
    };
    let mut found = vec![[0, span]; wanted.max(1)];
    let flags = MATCH_FLAGS.known_to_host(flags) | libc::REG_STARTEND;
    let result =
        host!(regexec(regex.re_g, text.at(start as usize), wanted, &mut found[..], flags) -> c_int);
    if result == 0 {
        for (into, found) in matches.slice_mut(wanted).iter_mut().zip(found) {
            *into = found.map(|offset| {
                if offset < 0 {
                    -1
                } else {
                    start + i64::from(offset)
                }
            });
        }
    }
    darwin_error(result)
}

extern "C" fn regexec(
    regex: &Regex,
    text: Ptr<u8>,
    wanted: usize,
    matches: Ptr<[i64; 2]>,
    flags: c_int,
) -> c_int {
    let length = if flags & REG_STARTEND == 0 {
        text.text().bytes().len()
    } else {
        0
    };
    regnexec(regex, text, length, wanted, matches, flags)
}

extern "C" fn regfree(regex: &mut Regex) {
    if let Some(mut compiled) = std::mem::replace(&mut regex.re_g, Ptr::NULL).unbox() {
        host!(regfree(&mut *compiled));
    }
}

extern "C" fn regerror(error: c_int, _regex: Ptr<Regex>, into: Ptr<u8>, room: usize) -> usize {
    let message = [error, 0]
        .into_iter()
        .find_map(|index| crate::string::entry(MESSAGES, index))
        .unwrap_or_default();
    into.copy_text(message.to_bytes(), room);
    message.count_bytes() + 1
}

exports! {
    own: [regcomp, regncomp, regexec, regnexec, regfree, regerror],
}
