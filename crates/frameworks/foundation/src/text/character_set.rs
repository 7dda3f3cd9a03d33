//! NSCharacterSet. A subclass needs only `characterIsMember:`.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use objrun_formats::code_points::{self, CodePointSet};

use super::mutable_character_set::ChangingCharacterSet;
use crate::prelude::*;

#[class(NSObject, NSCopying, NSMutableCopying, NSSecureCoding)]
pub struct NSCharacterSet;

#[class(NSCharacterSet, name = "__NSCFCharacterSet")]
struct FixedCharacterSet {
    points: CodePointSet,
}

enumeration! {
    /// `CFCharacterSetPredefinedSet`, which archives use too, and then the sets for URLs.
    pub struct PredefinedCharacterSet: isize {
        const CONTROL = 1;
        const WHITESPACE = 2;
        const WHITESPACE_AND_NEWLINE = 3;
        const DECIMAL_DIGIT = 4;
        const LETTER = 5;
        const LOWERCASE_LETTER = 6;
        const UPPERCASE_LETTER = 7;
        const NON_BASE = 8;
        const DECOMPOSABLE = 9;
        const ALPHANUMERIC = 10;
        const PUNCTUATION = 11;
        const ILLEGAL = 12;
        const CAPITALIZED_LETTER = 13;
        const SYMBOL = 14;
        const NEWLINE = 15;
        const URL_USER = 16;
        const URL_HOST = 17;
        const URL_PATH = 18;
        const URL_QUERY = 19;
    }
}

impl PredefinedCharacterSet {
    fn points(self) -> Option<CodePointSet> {
        let in_url = |more: &str| {
            let punctuation = "!$&'()*+,-.=_~".chars().chain(more.chars());
            (('0'..='9')
                .chain('A'..='Z')
                .chain('a'..='z')
                .chain(punctuation))
            .map(u32::from)
            .collect()
        };
        Some(match self {
            Self::CONTROL => code_points::CONTROLS.clone(),
            Self::WHITESPACE => code_points::SPACES.clone(),
            Self::WHITESPACE_AND_NEWLINE => code_points::SPACES.union(&code_points::NEWLINES),
            Self::DECIMAL_DIGIT => code_points::DIGITS.clone(),
            Self::LETTER => code_points::LETTERS.clone(),
            Self::LOWERCASE_LETTER => code_points::LOWERCASE.clone(),
            Self::UPPERCASE_LETTER => code_points::UPPERCASE.clone(),
            Self::NON_BASE => code_points::MARKS.clone(),
            Self::DECOMPOSABLE => code_points::DECOMPOSABLE.clone(),
            Self::ALPHANUMERIC => code_points::ALPHANUMERICS.clone(),
            Self::PUNCTUATION => code_points::PUNCTUATION.clone(),
            Self::ILLEGAL => code_points::UNASSIGNED.clone(),
            Self::CAPITALIZED_LETTER => code_points::TITLECASE.clone(),
            Self::SYMBOL => code_points::SYMBOLS.clone(),
            Self::NEWLINE => code_points::NEWLINES.clone(),
            Self::URL_USER => in_url(";"),
            Self::URL_HOST => in_url(":;[]"),
            Self::URL_PATH => in_url("/:@"),
            Self::URL_QUERY => in_url("/:;?@"),
            _ => return None,
        })
    }

    /// The one object for it.
    pub fn shared(self) -> Option<&'static NSCharacterSet> {
        static SETS: [OnceLock<Retained<NSCharacterSet>>; 20] = [const { OnceLock::new() }; 20];
        let place = SETS.get(self.0 as usize)?;
        if place.get().is_none() {
            _ = place.set(NSCharacterSet::of(self.points()?));
        }
        place.get().map(|set| &**set)
    }

    fn for_class(self, class: Class) -> Retained<NSCharacterSet> {
        let set = self.shared().expect("it is one of the named sets");
        match class.inherits_from(NSMutableCharacterSet::CLASS) {
            true => set.mutableCopy().cast(),
            false => set.retained(),
        }
    }
}

/// What a set holds, for many tests in a row. Only a program's subclass is sent messages.
pub struct CharacterSetMembers<'a>(Source<'a>);

enum Source<'a> {
    Fixed(&'a CodePointSet),
    Shared(Arc<CodePointSet>),
    Subclass(&'a NSCharacterSet),
}

impl CharacterSetMembers<'_> {
    #[inline]
    pub fn contains(&self, point: u32) -> bool {
        match &self.0 {
            Source::Fixed(points) => points.contains(point),
            Source::Shared(points) => points.contains(point),
            Source::Subclass(set) => match u16::try_from(point) {
                Ok(unit) => set.characterIsMember(unit),
                Err(_) => set.longCharacterIsMember(point),
            },
        }
    }
}

pub(super) fn points_in(string: &NSString) -> CodePointSet {
    string
        .contents()
        .units()
        .points()
        .map(|(point, _)| point)
        .collect()
}

pub(super) fn point_range(range: NSRange) -> std::ops::Range<u32> {
    match range.within(code_points::END as usize) {
        Some(points) => points.start as u32..points.end as u32,
        None => raise!(
            NSInvalidArgumentException,
            "*** range {range} is outside the valid Unicode range"
        ),
    }
}

impl NSCharacterSet {
    pub fn of(points: CodePointSet) -> Retained<Self> {
        FixedCharacterSet::with(FixedCharacterSetIvars { points }).cast()
    }

    fn for_class(class: Class, points: CodePointSet) -> Retained<Self> {
        match class.inherits_from(NSMutableCharacterSet::CLASS) {
            true => ChangingCharacterSet::holding(points).cast(),
            false => Self::of(points),
        }
    }

    #[inline]
    pub fn members(&self) -> CharacterSetMembers<'_> {
        CharacterSetMembers(if let Some(set) = self.downcast::<FixedCharacterSet>() {
            Source::Fixed(&set.ivars().points)
        } else if let Some(set) = self.downcast::<ChangingCharacterSet>() {
            Source::Shared(set.share())
        } else {
            Source::Subclass(self)
        })
    }

    pub fn code_points(&self) -> Cow<'_, CodePointSet> {
        let members = self.members();
        match members.0 {
            Source::Fixed(points) => Cow::Borrowed(points),
            Source::Shared(points) => Cow::Owned(Arc::unwrap_or_clone(points)),
            Source::Subclass(_) => Cow::Owned(
                (0..code_points::END)
                    .filter(|&point| members.contains(point))
                    .collect(),
            ),
        }
    }

    /// Ends an initializer. A subclass keeps its members itself.
    pub(super) fn init_with(&self, points: CodePointSet) -> Retained<Self> {
        match self.members().0 {
            Source::Subclass(_) => self.retained(),
            _ => Self::for_class(self.real_class(), points),
        }
    }
}

#[methods]
impl FixedCharacterSet {
    fn characterIsMember(&self, unit: u16) -> bool {
        self.ivars().points.contains(unit.into())
    }

    fn longCharacterIsMember(&self, point: u32) -> bool {
        self.ivars().points.contains(point)
    }

    fn copyWithZone(&self, _zone: Zone) -> Id {
        self.to_id()
    }
}

#[methods]
impl NSCharacterSet {
    pub fn characterIsMember(&self, unit: u16) -> bool;

    pub fn longCharacterIsMember(&self, point: u32) -> bool {
        u16::try_from(point).is_ok_and(|unit| self.characterIsMember(unit))
    }

    fn allocWithZone(class: Class, _zone: Zone) -> Retained<Self> {
        match class == Self::CLASS || class == NSMutableCharacterSet::CLASS {
            true => Self::for_class(class, CodePointSet::default()),
            false => class.create_instance(),
        }
    }

    pub fn characterSetWithRange(class: Class, range: NSRange) -> Retained<Self> {
        Self::for_class(class, CodePointSet::of_range(point_range(range)))
    }

    pub fn characterSetWithCharactersInString(class: Class, string: &NSString) -> Retained<Self> {
        Self::for_class(class, points_in(string))
    }

    pub fn characterSetWithBitmapRepresentation(class: Class, data: &NSData) -> Retained<Self> {
        Self::for_class(class, CodePointSet::from_bitmap(data.as_bytes()))
    }

    pub fn characterSetWithContentsOfFile(
        class: Class,
        path: Option<&NSString>,
    ) -> Option<Retained<Self>> {
        let bitmap = read_file(&path?.to_path()).ok()?;
        Some(Self::for_class(class, CodePointSet::from_bitmap(&bitmap)))
    }

    pub fn bitmapRepresentation(&self) -> Retained<NSData> {
        NSData::from_vec(self.code_points().to_bitmap())
    }

    pub fn invertedSet(&self) -> Retained<Self> {
        Self::of(self.code_points().inverse())
    }

    pub fn isSupersetOfSet(&self, other: Option<&NSCharacterSet>) -> bool {
        other.is_none_or(|other| {
            other
                .code_points()
                .difference(&self.code_points())
                .is_empty()
        })
    }

    pub fn hasMemberInPlane(&self, plane: u8) -> bool {
        self.code_points().has_member_in_plane(plane)
    }

    fn isEqual(&self, other: Option<&AnyObject>) -> bool {
        (other.and_then(AnyObject::as_kind::<Self>))
            .is_some_and(|other| self.is(other) || self.code_points() == other.code_points())
    }

    fn hash(&self) -> usize {
        use std::hash::BuildHasher;
        foldhash::fast::FixedState::default().hash_one(self.code_points()) as usize
    }

    fn copyWithZone(&self, _zone: Zone) -> Id {
        Self::of(self.code_points().into_owned()).cast()
    }

    fn mutableCopyWithZone(&self, _zone: Zone) -> Id {
        ChangingCharacterSet::holding(self.code_points().into_owned()).cast()
    }

    pub fn controlCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::CONTROL.for_class(class)
    }

    pub fn whitespaceCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::WHITESPACE.for_class(class)
    }

    pub fn whitespaceAndNewlineCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::WHITESPACE_AND_NEWLINE.for_class(class)
    }

    pub fn decimalDigitCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::DECIMAL_DIGIT.for_class(class)
    }

    pub fn letterCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::LETTER.for_class(class)
    }

    pub fn lowercaseLetterCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::LOWERCASE_LETTER.for_class(class)
    }

    pub fn uppercaseLetterCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::UPPERCASE_LETTER.for_class(class)
    }

    pub fn nonBaseCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::NON_BASE.for_class(class)
    }

    pub fn alphanumericCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::ALPHANUMERIC.for_class(class)
    }

    pub fn decomposableCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::DECOMPOSABLE.for_class(class)
    }

    pub fn illegalCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::ILLEGAL.for_class(class)
    }

    pub fn punctuationCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::PUNCTUATION.for_class(class)
    }

    pub fn capitalizedLetterCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::CAPITALIZED_LETTER.for_class(class)
    }

    pub fn symbolCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::SYMBOL.for_class(class)
    }

    pub fn newlineCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::NEWLINE.for_class(class)
    }

    pub fn URLUserAllowedCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::URL_USER.for_class(class)
    }

    pub fn URLPasswordAllowedCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::URL_USER.for_class(class)
    }

    pub fn URLHostAllowedCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::URL_HOST.for_class(class)
    }

    pub fn URLPathAllowedCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::URL_PATH.for_class(class)
    }

    pub fn URLQueryAllowedCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::URL_QUERY.for_class(class)
    }

    pub fn URLFragmentAllowedCharacterSet(class: Class) -> Retained<Self> {
        PredefinedCharacterSet::URL_QUERY.for_class(class)
    }
}
