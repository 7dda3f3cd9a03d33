//! Files that hold part of a command line: response files, and the linker's lists.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fs_err as fs;

use super::strip_prefix;

/// Only a file that names itself goes this deep.
const DEEPEST: usize = 64;

/// Replaces each `@FILE` by the words in the file. As in clang, it is a plain word if there is no file.
pub fn expand_response_files(words: &[OsString]) -> Result<Vec<OsString>> {
    let quoting = words
        .iter()
        .rfind(|word| strip_prefix(word, "--rsp-quoting=").is_some());
    let split = match quoting {
        Some(option) if option == "--rsp-quoting=windows" => split_windows,
        _ => split_posix,
    };
    expand(words, split, 0)
}

fn expand(words: &[OsString], split: Split, depth: usize) -> Result<Vec<OsString>> {
    let mut expanded = Vec::new();
    for word in words {
        match strip_prefix(word, "@").map(Path::new) {
            Some(file) if file.exists() => {
                ensure!(
                    depth < DEEPEST,
                    "the response file {} includes itself",
                    file.display()
                );
                let words = split(&read(file)?).into_iter().filter(|w| !w.is_empty());
                let words: Vec<_> = words.map(OsString::from_vec).collect();
                expanded.extend(expand(&words, split, depth + 1)?);
            }
            _ => expanded.push(word.clone()),
        }
    }
    Ok(expanded)
}

/// The text of a response file for these words.
pub fn response_file<'a>(words: impl Iterator<Item = &'a std::ffi::OsStr>) -> Vec<u8> {
    let mut text = Vec::new();
    for word in words {
        for &byte in word.as_bytes() {
            text.extend(b" \t\r\n\"'\\".contains(&byte).then_some(b'\\'));
            text.push(byte);
        }
        text.push(b'\n');
    }
    text
}

/// The lines of a file that are not empty.
pub fn lines(file: &Path) -> Result<Vec<OsString>> {
    let text = read(file)?;
    let lines = text.split(|byte| b"\r\n".contains(byte));
    let lines = lines.filter(|line| !line.is_empty());
    Ok(lines.map(|line| OsString::from_vec(line.into())).collect())
}

/// The lines of a list of symbols, without comments and outer spaces.
pub fn symbol_lines(file: &Path) -> Result<Vec<String>> {
    let lines = lines(file)?.into_iter().filter_map(|line| {
        let line = line.to_string_lossy();
        Some(line.split('#').next()?.trim().to_owned())
    });
    Ok(lines.filter(|line| !line.is_empty()).collect())
}

/// As clang reads it: UTF-16 if a mark says so, and otherwise bytes, since names need not be UTF-8.
fn read(file: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(file)?;
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => (u16::from_le_bytes, rest),
        [0xFE, 0xFF, rest @ ..] => (u16::from_be_bytes, rest),
        [0xEF, 0xBB, 0xBF, text @ ..] | text => {
            ensure!(!text.contains(&0), "{} is not text", file.display());
            return Ok(text.into());
        }
    };
    let units: Vec<_> = rest.as_chunks().0.iter().copied().map(unit).collect();
    let text = String::from_utf16(&units).with_context(|| file.display().to_string())?;
    Ok(text.into())
}

type Split = fn(&[u8]) -> Vec<Vec<u8>>;

/// Unlike in a shell, `#` is plain, and a backslash escapes any byte between quotes of either kind.
fn split_posix(text: &[u8]) -> Vec<Vec<u8>> {
    let (mut words, mut word, mut quote) = (Vec::new(), Vec::new(), None);
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        match (byte, quote) {
            (b'\\', _) => word.push(bytes.next().unwrap_or(byte)),
            (b'"' | b'\'', None) => quote = Some(byte),
            (b' ' | b'\t' | b'\r' | b'\n', None) => words.push(std::mem::take(&mut word)),
            _ if quote == Some(byte) => quote = None,
            _ => word.push(byte),
        }
    }
    words.push(word);
    words
}

/// Backslashes are plain, except before a quote: there each pair is one, and an odd one escapes it.
fn split_windows(text: &[u8]) -> Vec<Vec<u8>> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), Vec::new(), false);
    let mut backslashes = 0usize;
    let mut bytes = text.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => {
                word.truncate(word.len() - backslashes.div_ceil(2));
                if backslashes % 2 == 1 || is_quoted && bytes.next_if_eq(&b'"').is_some() {
                    word.push(byte);
                } else {
                    is_quoted = !is_quoted;
                }
            }
            b' ' | b'\t' | b'\r' | b'\n' if !is_quoted => words.push(std::mem::take(&mut word)),
            _ => word.push(byte),
        }
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
    }
    words.push(word);
    words
}
