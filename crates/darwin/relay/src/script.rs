//! The `#!` line of a script. Darwin splits it into words, where Linux passes on one argument.

use core::ffi::CStr;

/// The start of a file, which is as much of a `#!` line as Darwin reads, and a terminator.
pub type Head = [u8; 513];

/// The longest line that Linux reads whole.
const LONGEST_ON_LINUX: usize = 255;

#[derive(Clone, Copy)]
pub struct Script<'a> {
    pub interpreter: &'a CStr,
    /// The words after the interpreter, each terminated.
    rest: &'a [u8],
    /// Whether Linux would start the interpreter with the same arguments.
    pub suits_linux: bool,
}

fn words(line: &[u8]) -> impl Iterator<Item = &CStr> + Clone {
    let pieces = line.split_inclusive(|&byte| byte == 0);
    pieces.filter_map(|piece| {
        CStr::from_bytes_with_nul(piece)
            .ok()
            .filter(|word| !word.is_empty())
    })
}

impl<'a> Script<'a> {
    /// Terminates the words in place. None, and no change, unless the file starts with `#!`.
    pub fn parse(head: &'a mut Head) -> Option<Self> {
        let [b'#', b'!', line @ ..] = head else {
            return None;
        };
        let end = line.iter().position(|byte| b"\n#\0".contains(byte))?;
        let is_whole = line[end] != b'#' && "#!".len() + end < LONGEST_ON_LINUX;
        line[end] = 0;
        let line = &mut line[..=end];
        line.iter_mut()
            .filter(|byte| b" \t".contains(byte))
            .for_each(|byte| *byte = 0);
        let start = line.iter().position(|&byte| byte != 0)?;
        let interpreter = CStr::from_bytes_until_nul(&line[start..]).ok()?;
        let rest = &line[start + interpreter.count_bytes()..];
        Some(Self {
            interpreter,
            rest,
            suits_linux: is_whole && words(rest).count() < 2,
        })
    }

    /// The words that go between the interpreter and the script's path.
    pub fn arguments(self) -> impl Iterator<Item = &'a CStr> + Clone {
        words(self.rest)
    }
}
