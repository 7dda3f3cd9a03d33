//! `<getopt.h>`, as on BSD: plain `getopt` stops at the first operand, and `optreset` starts again.
//! Like the C interface, this is for one thread at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicI32, AtomicUsize};

use crate::prelude::*;
use crate::threads::lock::Lock;

const NO_ARGUMENT: c_int = 0;
const REQUIRED_ARGUMENT: c_int = 1;

const UNKNOWN: c_int = b'?' as c_int;
const DONE: c_int = -1;
/// What `getopt_long` gives for an operand, if its letters start with `-`.
const OPERAND: c_int = 1;

static OPTARG: AtomicUsize = AtomicUsize::new(0);
static OPTIND: AtomicI32 = AtomicI32::new(1);
static OPTERR: AtomicI32 = AtomicI32::new(1);
static OPTOPT: AtomicI32 = AtomicI32::new(UNKNOWN);
static OPTRESET: AtomicI32 = AtomicI32::new(0);

static PROGRESS: Lock<Progress> = Lock::new(Progress {
    letter: 0,
    skipped: 0..0,
});

struct Progress {
    /// The place of the next letter within the word at `optind`, or 0 between words.
    letter: usize,
    /// The operands that have been passed over, and are yet to be moved behind later options.
    skipped: Range<usize>,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct LongOption {
    name: Text,
    has_arg: c_int,
    flag: Ptr<c_int>,
    val: c_int,
}
layout! { LongOption = "struct option", 32, has_arg @ 8, flag @ 16, val @ 24 }

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Short,
    Long,
    /// A long option may start with one dash.
    LongOnly,
}

struct Parser<'a> {
    words: &'a mut [Text],
    /// `optind`.
    index: usize,
    progress: &'a mut Progress,
    letters: &'a [u8],
    dialect: Dialect,
    long_options: &'a [LongOption],
    long_index: Ptr<c_int>,
}

fn set_argument(text: Text) {
    OPTARG.store(text.as_ptr() as usize, Relaxed);
}

impl Parser<'_> {
    /// Reports a mistake, and gives what `getopt` returns for it.
    fn complain(&self, option: c_int, is_missing_argument: bool, message: &[&[u8]]) -> c_int {
        OPTOPT.store(option, Relaxed);
        let is_quiet = self.letters.starts_with(b":");
        if !is_quiet && OPTERR.load(Relaxed) != 0 {
            crate::err::warning(Some(&message.concat()), Text::NULL);
        }
        if is_quiet && is_missing_argument {
            b':'.into()
        } else {
            UNKNOWN
        }
    }

    fn take_word(&mut self) -> Option<Text> {
        let word = *self.words.get(self.index)?;
        self.index += 1;
        Some(word)
    }

    /// Moves the skipped operands behind the options that have been read since.
    fn move_skipped(&mut self) {
        let skipped = self.progress.skipped.clone();
        let count = match self.words.get_mut(skipped.start..self.index) {
            Some(words) if skipped.len() <= words.len() => {
                words.rotate_left(skipped.len());
                skipped.len()
            }
            _ => 0,
        };
        self.progress.skipped = self.index - count..self.index;
    }

    fn finish(&mut self) -> c_int {
        self.move_skipped();
        self.index = std::mem::take(&mut self.progress.skipped).start;
        DONE
    }

    /// `order` is the `+` or `-` that the letters started with, if any.
    fn next(&mut self, order: Option<u8>) -> c_int {
        let is_operand = |word: &Text| !matches!(word.bytes(), [b'-', _, ..]);
        if self.progress.letter > 0
            && self
                .words
                .get(self.index)
                .is_some_and(|word| self.progress.letter < word.bytes().len())
        {
            return self.short_option();
        }
        self.progress.letter = 0;
        if order.is_none() {
            self.move_skipped();
            self.index += self.words[self.index..]
                .iter()
                .take_while(|word| is_operand(word))
                .count();
            self.progress.skipped.end = self.index;
        }
        let Some(&word) = self.words.get(self.index).filter(|word| !word.is_null()) else {
            return self.finish();
        };
        match word.bytes() {
            _ if is_operand(&word) && order == Some(b'-') => {
                self.take_word().inspect(|&operand| set_argument(operand));
                OPERAND
            }
            _ if is_operand(&word) => self.finish(),
            b"--" => {
                self.index += 1;
                self.finish()
            }
            [b'-', b'-', ..] if self.dialect != Dialect::Short => self.long_option(word, 2),
            [_, first, rest @ ..]
                if self.dialect == Dialect::LongOnly
                    && (!self.letters.contains(first)
                        || !rest.is_empty() && !self.candidates(word.at(1)).1.is_empty()) =>
            {
                self.long_option(word, 1)
            }
            _ => {
                self.progress.letter = 1;
                self.short_option()
            }
        }
    }

    fn short_option(&mut self) -> c_int {
        let (word, place) = (self.words[self.index], self.progress.letter);
        let (letter, rest) = (word.bytes()[place], word.at(place + 1));
        let declared = self
            .letters
            .iter()
            .position(|&known| known == letter && letter != b':');
        let colons = declared.map_or(0, |index| {
            self.letters[index + 1..]
                .iter()
                .take_while(|&&byte| byte == b':')
                .count()
        });
        self.progress.letter += 1;
        if colons > 0 || rest.bytes().is_empty() {
            (self.index, self.progress.letter) = (self.index + 1, 0);
        }
        if declared.is_none() {
            let adjective: &[u8] = if self.dialect == Dialect::Short {
                b"illegal"
            } else {
                b"invalid"
            };
            return self.complain(
                letter.into(),
                false,
                &[adjective, b" option -- ", &[letter]],
            );
        }
        OPTOPT.store(letter.into(), Relaxed);
        match colons {
            1.. if !rest.bytes().is_empty() => set_argument(rest),
            1 => match self.take_word() {
                Some(argument) => set_argument(argument),
                None => {
                    return self.complain(
                        letter.into(),
                        true,
                        &[b"option requires an argument -- ", &[letter]],
                    );
                }
            },
            _ => {}
        }
        letter.into()
    }

    /// The length of the name that `text` starts with, and the different options that it may mean.
    fn candidates(&self, text: Text) -> (usize, Vec<usize>) {
        let name = text
            .bytes()
            .split(|&byte| byte == b'=')
            .next()
            .unwrap_or_default();
        let options = self.long_options;
        if let Some(exact) = options
            .iter()
            .position(|option| option.name.bytes() == name)
        {
            return (name.len(), vec![exact]);
        }
        let mut begun: Vec<_> = (0..options.len())
            .filter(|&index| options[index].name.bytes().starts_with(name))
            .collect();
        begun.dedup_by_key(|&mut index| {
            (
                options[index].has_arg,
                options[index].flag.as_ptr(),
                options[index].val,
            )
        });
        (name.len(), begun)
    }

    fn long_option(&mut self, word: Text, dashes: usize) -> c_int {
        self.index += 1;
        let (length, candidates) = self.candidates(word.at(dashes));
        let (spelled, value) = word.bytes().split_at(dashes + length);
        let (index, option) = match candidates[..] {
            [index] => (index, self.long_options[index]),
            [] => return self.complain(0, false, &[b"unrecognized option `", word.bytes(), b"'"]),
            _ => return self.complain(0, false, &[b"option `", spelled, b"' is ambiguous"]),
        };
        let result = if option.flag.is_null() { option.val } else { 0 };
        match option.has_arg {
            NO_ARGUMENT if !value.is_empty() => {
                return self.complain(
                    result,
                    false,
                    &[b"option `", spelled, b"' doesn't allow an argument"],
                );
            }
            _ if !value.is_empty() => set_argument(word.at(spelled.len() + 1)),
            REQUIRED_ARGUMENT => match self.take_word() {
                Some(argument) => set_argument(argument),
                None => {
                    return self.complain(
                        result,
                        true,
                        &[b"option `", spelled, b"' requires an argument"],
                    );
                }
            },
            _ => {}
        }
        self.long_index.set(index as c_int);
        option.flag.set(option.val);
        result
    }
}

fn parse(
    count: c_int,
    mut words: Ptr<Text>,
    letters: Text,
    dialect: Dialect,
    long_options: Ptr<LongOption>,
    long_index: Ptr<c_int>,
) -> c_int {
    let progress = &mut *PROGRESS.lock();
    let index = OPTIND.load(Relaxed);
    if OPTRESET.swap(0, Relaxed) != 0 || index == 0 {
        *progress = Progress {
            letter: 0,
            skipped: 0..0,
        };
    }
    set_argument(Text::NULL);
    let index = index.max(1);
    if index > count {
        return DONE;
    }
    let (order, letters) = match letters.bytes() {
        letters if dialect == Dialect::Short => {
            (Some(b'+'), letters.strip_prefix(b"+").unwrap_or(letters))
        }
        [order @ (b'+' | b'-'), letters @ ..] => (Some(*order), letters),
        letters => (
            crate::stdlib::environment::environment_variable(c"POSIXLY_CORRECT")
                .get()
                .map(|_| b'+'),
            letters,
        ),
    };
    let long_options = long_options.until(usize::MAX, |option| option.name.is_null());
    let mut parser = Parser {
        words: words.slice_mut(count as usize),
        index: index as usize,
        progress,
        letters,
        dialect,
        long_options,
        long_index,
    };
    let result = parser.next(order);
    OPTIND.store(parser.index as c_int, Relaxed);
    result
}

extern "C" fn getopt(count: c_int, words: Ptr<Text>, letters: Text) -> c_int {
    parse(count, words, letters, Dialect::Short, Ptr::NULL, Ptr::NULL)
}

extern "C" fn getopt_long(
    count: c_int,
    words: Ptr<Text>,
    letters: Text,
    options: Ptr<LongOption>,
    index: Ptr<c_int>,
) -> c_int {
    parse(count, words, letters, Dialect::Long, options, index)
}

extern "C" fn getopt_long_only(
    count: c_int,
    words: Ptr<Text>,
    letters: Text,
    options: Ptr<LongOption>,
    index: Ptr<c_int>,
) -> c_int {
    parse(count, words, letters, Dialect::LongOnly, options, index)
}

exports! {
    own: [getopt, getopt_long, getopt_long_only],
    named: [
        "optarg" => OPTARG.as_ptr(), "optind" => OPTIND.as_ptr(), "opterr" => OPTERR.as_ptr(),
        "optopt" => OPTOPT.as_ptr(), "optreset" => OPTRESET.as_ptr(),
    ],
}
