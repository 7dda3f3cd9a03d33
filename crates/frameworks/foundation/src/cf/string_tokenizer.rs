//! CFStringTokenizer. No token is divided further.

use std::ops::Range;

use objrun_formats::code_points::{DIGITS, LETTERS};
use objrun_icu::breaks::Break;
use objrun_icu::conversion::guess_encodings;
use parking_lot::Mutex;

use super::base::{CFAllocator, CFIndex, CFOptionFlags, CFRange};
use crate::prelude::*;
use crate::text::encoding::{Encoding, Loss};
use crate::text::segments::{self, Terminated};

const UNIT_WORD: CFOptionFlags = 0;
const UNIT_SENTENCE: CFOptionFlags = 1;
const UNIT_PARAGRAPH: CFOptionFlags = 2;
const UNIT_LINE_BREAK: CFOptionFlags = 3;
const UNIT_WORD_BOUNDARY: CFOptionFlags = 4;
const LATIN_TRANSCRIPTION: CFOptionFlags = 1 << 16;
const LANGUAGE: CFOptionFlags = 1 << 17;

options! {
    pub struct CFStringTokenizerTokenType: usize {
        const NORMAL = 1;
        const HAS_NUMBERS = 1 << 3;
        const HAS_NON_LETTERS = 1 << 4;
        const IS_CJ_WORD = 1 << 5;
    }
}

#[class(CFType, name = "__NSCFStringTokenizer")]
pub struct CFStringTokenizer {
    unit: CFOptionFlags,
    locale: Option<Retained<NSLocale>>,
    state: Mutex<State>,
}

cf_type!(CFStringTokenizerGetTypeID for CFStringTokenizer);

#[derive(Default)]
struct State {
    /// The range that is tokenized, which begins at `origin` in the string.
    text: UnitBuffer,
    origin: usize,
    tokens: Vec<Range<usize>>,
    current: Option<Range<usize>>,
    next: usize,
}

impl State {
    fn move_to(&mut self, token: Option<usize>) -> CFStringTokenizerTokenType {
        use CFStringTokenizerTokenType as Type;
        self.current = token.and_then(|token| self.tokens.get(token).cloned());
        self.next = token.map_or(self.next, |token| token + 1);
        let of_point = |(point, _)| match point {
            _ if DIGITS.contains(point) => Type::HAS_NUMBERS,
            _ if !LETTERS.contains(point) => Type::HAS_NON_LETTERS,
            _ if matches!(script_language(point), Some("ja" | "zh")) => Type::IS_CJ_WORD,
            _ => Type::empty(),
        };
        self.current.clone().map_or(Type::empty(), |range| {
            self.text
                .units()
                .slice(range)
                .points()
                .map(of_point)
                .fold(Type::NORMAL, Type::union)
        })
    }
}

/// The language that a script is mostly used for, where there is one.
fn script_language(point: u32) -> Option<&'static str> {
    Some(match point {
        0x370..0x400 | 0x1f00..0x2000 => "el",
        0x400..0x530 => "ru",
        0x530..0x590 => "hy",
        0x590..0x600 => "he",
        0x600..0x700 => "ar",
        0x900..0x980 => "hi",
        0x980..0xa00 => "bn",
        0xb80..0xc00 => "ta",
        0xe00..0xe80 => "th",
        0x10a0..0x1100 => "ka",
        0x1100..0x1200 | 0xac00..0xd7b0 => "ko",
        0x3040..0x3100 => "ja",
        0x3400..0xa000 | 0x20000..0x32400 => "zh",
        _ => return None,
    })
}

/// By its script, or for the Latin one by the letter sequences that ICU tells encodings apart with.
fn language_of(units: Units) -> Option<Retained<NSString>> {
    let letters = || {
        units
            .points()
            .map(|(point, _)| point)
            .filter(|&point| LETTERS.contains(point))
    };
    let mut scripts: Vec<_> = letters().map(script_language).collect();
    scripts.sort_unstable();
    let language = match scripts
        .chunk_by(PartialEq::eq)
        .max_by_key(|run| run.len())?[0]
    {
        Some("zh") if scripts.contains(&Some("ja")) => "ja".into(),
        Some(language) => language.into(),
        None => {
            let encodings = ["iso-8859-1", "iso-8859-2", "iso-8859-9"]
                .into_iter()
                .filter_map(Encoding::from_iana);
            let bytes = encodings
                .filter_map(|encoding| encoding.encode_all(units, Loss::Byte(b' '), false));
            let best =
                bytes.min_by_key(|bytes| bytes.iter().filter(|&&byte| byte == b' ').count())?;
            guess_encodings(&best)
                .ok()?
                .into_iter()
                .find(|guess| guess.encoding.starts_with(['I', 'w']) && !guess.language.is_empty())?
                .language
        }
    };
    Some(NSString::of(&language))
}

#[function]
fn CFStringTokenizerCreate(
    _allocator: Option<&CFAllocator>,
    string: Option<&NSString>,
    range: CFRange,
    options: CFOptionFlags,
    locale: Option<&NSLocale>,
) -> Option<Retained<CFStringTokenizer>> {
    let unit = Some(options & 0xffff).filter(|&unit| unit <= UNIT_WORD_BOUNDARY)?;
    let tokenizer = CFStringTokenizer::with(CFStringTokenizerIvars {
        unit,
        locale: locale.map(NSLocale::retained),
        state: Mutex::default(),
    });
    CFStringTokenizerSetString(&tokenizer, string, range);
    Some(tokenizer)
}

#[function]
fn CFStringTokenizerSetString(
    tokenizer: &CFStringTokenizer,
    string: Option<&NSString>,
    range: CFRange,
) {
    let text = string
        .map(|string| {
            string.with_range("CFStringTokenizerSetString", range.into(), |units| {
                UnitBuffer::from(units)
            })
        })
        .unwrap_or_default();
    let (ivars, units) = (tokenizer.ivars(), text.units());
    let locale = ivars.locale.as_deref();
    let tokens = match ivars.unit {
        UNIT_WORD => segments::words(units, locale),
        UNIT_SENTENCE => segments::pieces(units, Break::Sentence, locale),
        UNIT_PARAGRAPH => Terminated::Paragraph
            .all(units)
            .map(|bounds| bounds.start..bounds.end)
            .collect(),
        UNIT_LINE_BREAK => segments::pieces(units, Break::Line, locale),
        _ => segments::pieces(units, Break::Word, locale),
    };
    *ivars.state.lock() = State {
        text,
        origin: range.location as usize,
        tokens,
        ..State::default()
    };
}

#[function]
fn CFStringTokenizerGoToTokenAtIndex(
    tokenizer: &CFStringTokenizer,
    index: CFIndex,
) -> CFStringTokenizerTokenType {
    let mut state = tokenizer.ivars().state.lock();
    let index = (index as usize).wrapping_sub(state.origin);
    state.next = state.tokens.partition_point(|token| token.end <= index);
    let found = state
        .tokens
        .get(state.next)
        .is_some_and(|token| token.contains(&index))
        .then_some(state.next);
    state.move_to(found)
}

#[function]
fn CFStringTokenizerAdvanceToNextToken(
    tokenizer: &CFStringTokenizer,
) -> CFStringTokenizerTokenType {
    let mut state = tokenizer.ivars().state.lock();
    let next = state.next;
    state.move_to(Some(next))
}

#[function]
fn CFStringTokenizerGetCurrentTokenRange(tokenizer: &CFStringTokenizer) -> CFRange {
    let state = tokenizer.ivars().state.lock();
    (state.current.as_ref()).map_or(CFRange::NOT_FOUND, |token| {
        (state.origin + token.start..state.origin + token.end).into()
    })
}

#[function]
fn CFStringTokenizerCopyCurrentTokenAttribute(
    tokenizer: &CFStringTokenizer,
    attribute: CFOptionFlags,
) -> Option<Retained<NSString>> {
    let token = {
        let state = tokenizer.ivars().state.lock();
        UnitBuffer::from(state.text.units().slice(state.current.clone()?))
    };
    match attribute {
        LATIN_TRANSCRIPTION => token
            .to_ns_string()
            .stringByApplyingTransform_reverse(&NSStringTransformToLatin, false),
        LANGUAGE => language_of(token.units()),
        _ => None,
    }
}

#[function]
fn CFStringTokenizerGetCurrentSubTokens(
    _tokenizer: &CFStringTokenizer,
    _ranges: *mut CFRange,
    _room: CFIndex,
    _derived: Option<&NSMutableArray>,
) -> CFIndex {
    0
}

#[function]
fn CFStringTokenizerCopyBestStringLanguage(
    string: &NSString,
    range: CFRange,
) -> Option<Retained<NSString>> {
    let range = if range.length == 0 {
        string.whole_range()
    } else {
        range.into()
    };
    string.with_range(
        "CFStringTokenizerCopyBestStringLanguage",
        range,
        language_of,
    )
}
