//! Upper, lower and title case.

use objrun_formats::code_points::{MARKS, TITLECASE};
use objrun_icu::case::Case;
use smallvec::SmallVec;

use crate::prelude::*;
use crate::text::folding::speaks;
use crate::text::succeeded;

/// The languages whose rules differ from Unicode's default.
const PARTICULAR: &[&str] = &["az", "el", "lt", "nl", "tr"];

fn push_title(first: char, buffer: &mut UnitBuffer) {
    match u32::from(first) {
        // Each digraph is in upper, title and lower case, in that order.
        point @ 0x1c4..=0x1cc => buffer.push_point(point - (point - 0x1c4) % 3 + 1),
        0x1f1..=0x1f3 => buffer.push_point(0x1f2),
        // Georgian's capitals do not begin words.
        point @ 0x10d0..=0x10ff => buffer.push_point(point),
        // Greek keeps its iota below.
        point @ 0x1f80..=0x1faf => buffer.push_point(point | 8),
        point @ (0x1fb3 | 0x1fbc | 0x1fc3 | 0x1fcc | 0x1ff3 | 0x1ffc) => {
            buffer.push_point(point & !0xf | 0xc)
        }
        _ => {
            let mut upper = first.to_uppercase();
            buffer.extend(upper.next());
            let below = |part| if part == 'Ι' { '\u{345}' } else { part };
            buffer.extend(upper.map(below).flat_map(char::to_lowercase));
        }
    }
}

fn push_case(text: &str, case: Case, buffer: &mut UnitBuffer) {
    match (case, text.chars().next()) {
        (Case::Upper, _) => buffer.push_str(&text.to_uppercase()),
        (Case::Title, Some(first)) => {
            push_title(first, buffer);
            // A sigma's form depends on the letters before it.
            buffer.extend(text.to_lowercase().chars().skip(first.to_lowercase().len()));
        }
        _ => buffer.push_str(&text.to_lowercase()),
    }
}

fn with_case(units: Units, case: Case, locale: Option<&NSString>) -> UnitBuffer {
    let push = |units: Units, buffer: &mut UnitBuffer| match &locale {
        Some(name) => buffer.push_units(Units::Wide(&succeeded(
            case.apply(&units.to_utf16(), &name.text()),
        ))),
        None => units.map_text(buffer, |text, buffer| push_case(text, case, buffer)),
    };
    let mut buffer = UnitBuffer::with_capacity(units.len());
    if case != Case::Title {
        push(units, &mut buffer);
        return buffer;
    }
    // A word is a run of letters that have case. Marks, apostrophes and soft hyphens do not end one.
    let has_case = |point| {
        char::from_u32(point).is_some_and(|it| it.is_lowercase() || it.is_uppercase())
            || TITLECASE.contains(point)
    };
    let goes_on =
        |point| has_case(point) || MARKS.contains(point) || matches!(point, 0x27 | 0xad | 0x2019);
    let mut points = units.points().peekable();
    while let Some((point, mut word)) = points.next() {
        if !has_case(point) {
            buffer.push_point(point);
            continue;
        }
        while let Some((_, place)) = points.next_if(|(point, _)| goes_on(*point)) {
            word.end = place.end;
        }
        push(units.slice(word), &mut buffer);
    }
    buffer
}

/// The usual text, in which each unit is a character whose case its neighbours do not affect.
fn one_by_one(units: &[u16], case: Case) -> Option<SmallVec<[u16; 64]>> {
    let mut changed = SmallVec::with_capacity(units.len());
    for &unit in units {
        let character = char::from_u32(unit.into()).filter(|&it| it != 'Σ')?;
        // No character of this plane changes into one of another.
        let push = |part: char| changed.push(part as u16);
        match case {
            Case::Upper => character.to_uppercase().for_each(push),
            _ => character.to_lowercase().for_each(push),
        }
    }
    Some(changed)
}

impl NSString {
    fn in_case(&self, case: Case, locale: Option<&NSLocale>) -> Retained<Self> {
        let locale = locale
            .filter(|locale| speaks(locale, PARTICULAR))
            .map(NSLocale::localeIdentifier);
        match (self.contents().units(), case, locale.as_deref()) {
            // SAFETY: ASCII stays so.
            (Units::Ascii(text), Case::Upper | Case::Lower, None) => unsafe {
                Self::filled(text.len(), |room| {
                    room.copy_from_slice(text.as_bytes());
                    match case {
                        Case::Upper => room.make_ascii_uppercase(),
                        _ => room.make_ascii_lowercase(),
                    }
                })
            },
            (Units::Wide(units), Case::Upper | Case::Lower, None)
                if let Some(changed) = one_by_one(units, case) =>
            {
                Self::from_utf16(&changed)
            }
            (units, _, locale) => with_case(units, case, locale).to_ns_string(),
        }
    }
}

#[methods]
impl NSString {
    pub fn uppercaseString(&self) -> Retained<NSString> {
        self.in_case(Case::Upper, None)
    }

    pub fn uppercaseStringWithLocale(&self, locale: Option<&NSLocale>) -> Retained<NSString> {
        self.in_case(Case::Upper, locale)
    }

    pub fn localizedUppercaseString(&self) -> Retained<NSString> {
        self.in_case(Case::Upper, Some(&NSLocale::currentLocale()))
    }

    pub fn lowercaseString(&self) -> Retained<NSString> {
        self.in_case(Case::Lower, None)
    }

    pub fn lowercaseStringWithLocale(&self, locale: Option<&NSLocale>) -> Retained<NSString> {
        self.in_case(Case::Lower, locale)
    }

    pub fn localizedLowercaseString(&self) -> Retained<NSString> {
        self.in_case(Case::Lower, Some(&NSLocale::currentLocale()))
    }

    pub fn capitalizedString(&self) -> Retained<NSString> {
        self.in_case(Case::Title, None)
    }

    pub fn capitalizedStringWithLocale(&self, locale: Option<&NSLocale>) -> Retained<NSString> {
        self.in_case(Case::Title, locale)
    }

    pub fn localizedCapitalizedString(&self) -> Retained<NSString> {
        self.in_case(Case::Title, Some(&NSLocale::currentLocale()))
    }
}
