//! Splits a format into tokens.

use super::{Argument, OPERATORS, SET_OPERATORS, SYMBOLS};

#[derive(Clone, PartialEq, Debug)]
pub enum Token<'a> {
    /// A name, a reserved word or a mark.
    Word(&'a str),
    /// A name after `#`, which is never reserved.
    Escaped(&'a str),
    Variable(&'a str),
    Integer(u64),
    Real(f64),
    Text(Vec<u16>),
    Argument(usize),
    KeyArgument(usize),
}

const KEYWORDS: [&str; 21] = [
    "AND",
    "OR",
    "NOT",
    "ALL",
    "ANY",
    "SOME",
    "NONE",
    "TRUE",
    "YES",
    "FALSE",
    "NO",
    "NULL",
    "NIL",
    "SELF",
    "ANYKEY",
    "SUBQUERY",
    "FUNCTION",
    "CAST",
    "TERNARY",
    "TRUEPREDICATE",
    "FALSEPREDICATE",
];

const LONG_MARKS: [&str; 13] = [
    "==", "!=", "<>", "<=", "=<", ">=", "=>", "&&", "||", "**", "<<", ">>", ":=",
];

/// Whether Apple needs a `#` before a key of this name.
pub fn is_reserved(word: &str) -> bool {
    is_keyword(word)
        || SYMBOLS
            .iter()
            .any(|symbol| symbol.eq_ignore_ascii_case(word))
}

pub fn is_keyword(word: &str) -> bool {
    let mut keywords = KEYWORDS
        .into_iter()
        .chain(SET_OPERATORS)
        .chain(OPERATORS.map(|operator| operator.0));
    keywords.any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub fn starts_name(character: char) -> bool {
    character.is_alphabetic() || matches!(character, '_' | '@')
}

pub fn tokens(format: &str) -> Option<(Vec<Token<'_>>, Vec<Argument>)> {
    let (mut lexer, mut tokens, mut arguments) =
        (Lexer(format.trim_start()), Vec::new(), Vec::new());
    while let Some(first) = lexer.0.chars().next() {
        let is_fraction =
            first == '.' && lexer.0[1..].starts_with(|next: char| next.is_ascii_digit());
        tokens.push(match first {
            _ if first.is_ascii_digit() || is_fraction => lexer.number()?,
            _ if starts_name(first) => Token::Word(lexer.name()?),
            _ if lexer.take("#") => Token::Escaped(lexer.name()?),
            _ if lexer.take("$") => Token::Variable(lexer.name()?),
            _ if lexer.take("%K") => {
                arguments.push(Argument::Object);
                Token::KeyArgument(arguments.len() - 1)
            }
            _ if lexer.take("%") => {
                arguments.push(lexer.specifier()?);
                Token::Argument(arguments.len() - 1)
            }
            '"' | '\'' => Token::Text(lexer.text(first)?),
            _ if LONG_MARKS.iter().any(|mark| lexer.0.starts_with(mark)) => {
                Token::Word(lexer.split(2))
            }
            _ => Token::Word(lexer.split(first.len_utf8())),
        });
        lexer.0 = lexer.0.trim_start();
    }
    Some((tokens, arguments))
}

struct Lexer<'a>(&'a str);

impl<'a> Lexer<'a> {
    fn split(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(length);
        taken
    }

    fn take(&mut self, prefix: &str) -> bool {
        self.0
            .strip_prefix(prefix)
            .map(|rest| self.0 = rest)
            .is_some()
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.split(self.0.len() - self.0.trim_start_matches(test).len())
    }

    fn next(&mut self) -> Option<char> {
        self.0
            .chars()
            .next()
            .inspect(|first| _ = self.split(first.len_utf8()))
    }

    fn name(&mut self) -> Option<&'a str> {
        Some(self.take_while(|character| starts_name(character) || character.is_numeric()))
            .filter(|name| !name.is_empty())
    }

    fn number(&mut self) -> Option<Token<'a>> {
        for (prefix, radix) in [("0x", 16), ("0X", 16), ("0o", 8), ("0b", 2)] {
            if self.take(prefix) {
                return u64::from_str_radix(self.take_while(char::is_alphanumeric), radix)
                    .ok()
                    .map(Token::Integer);
            }
        }
        let start = self.0;
        let is_digit = |character: char| character.is_ascii_digit();
        self.take_while(is_digit);
        if self.take(".") {
            self.take_while(is_digit);
        }
        if self.take("e") || self.take("E") {
            _ = self.take("+") || self.take("-");
            self.take_while(is_digit);
        }
        let text = &start[..start.len() - self.0.len()];
        text.parse()
            .map(Token::Integer)
            .or_else(|_| text.parse().map(Token::Real))
            .ok()
    }

    /// A width and a precision have no effect.
    fn specifier(&mut self) -> Option<Argument> {
        self.take_while(|character| character.is_ascii_digit() || character == '.');
        let is_long = self
            .take_while(|character| "hlqztj".contains(character))
            .contains(|size| size != 'h');
        Some(match self.next()? {
            '@' => Argument::Object,
            's' => Argument::CString,
            'f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'a' | 'A' => Argument::Double,
            'd' | 'D' | 'i' | 'c' | 'C' => Argument::Integer {
                is_signed: true,
                is_long,
            },
            'u' | 'U' | 'x' | 'X' | 'o' | 'O' => Argument::Integer {
                is_signed: false,
                is_long,
            },
            _ => return None,
        })
    }

    fn digits(&mut self, radix: u32, most: usize) -> Option<u16> {
        let count = self
            .0
            .chars()
            .take(most)
            .take_while(|digit| digit.is_digit(radix))
            .count();
        u16::from_str_radix(self.split(count), radix).ok()
    }

    /// A backslash that begins no escape stays, for a pattern's sake.
    fn text(&mut self, quote: char) -> Option<Vec<u16>> {
        let mut units = Vec::new();
        self.next();
        loop {
            units.extend(
                self.take_while(|character| character != quote && character != '\\')
                    .encode_utf16(),
            );
            if self.next()? == quote {
                return Some(units);
            }
            let escaped = self.0.chars().next()?;
            units.push(match (escaped, "abtnvfr".find(escaped)) {
                (_, Some(position)) => self.next().map(|_| 7 + position as u16)?,
                ('\\' | '"' | '\'', _) => self.next()? as u16,
                ('u' | 'U', _) => self.next().and_then(|_| self.digits(16, 4))?,
                ('x' | 'X', _) => self.next().and_then(|_| self.digits(16, 2))?,
                ('0'..='7', _) => self.digits(8, 3)?,
                _ => b'\\'.into(),
            });
        }
    }
}
