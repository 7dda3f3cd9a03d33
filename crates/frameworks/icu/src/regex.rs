//! Regular expressions, over UTF-16.

use std::marker::PhantomData;
use std::ops::Range;

use crate::calls::{Handle, Raw, Status, checked, length};
use crate::library::functions;
use crate::{Error, Result};

functions! {
    fn uregex_open(pattern: *const u16, length: i32, flags: u32, place: Raw, status: &mut Status) -> Raw;
    fn uregex_clone(regex: Raw, status: &mut Status) -> Raw;
    fn uregex_close(regex: Raw);
    fn uregex_groupCount(regex: Raw, status: &mut Status) -> i32;
    fn uregex_groupNumberFromName(regex: Raw, name: *const u16, length: i32, status: &mut Status) -> i32;
    fn uregex_setText(regex: Raw, text: *const u16, length: i32, status: &mut Status);
    fn uregex_setUText(regex: Raw, text: Raw, status: &mut Status);
    fn utext_openUTF8(reused: Raw, text: *const u8, length: i64, status: &mut Status) -> Raw;
    fn utext_close(text: Raw);
    fn uregex_setMatchCallback(regex: Raw, callback: Raw, context: Raw, status: &mut Status);
    fn uregex_setRegion64(regex: Raw, start: i64, end: i64, status: &mut Status);
    fn uregex_useTransparentBounds(regex: Raw, is_on: i8, status: &mut Status);
    fn uregex_useAnchoringBounds(regex: Raw, is_on: i8, status: &mut Status);
    fn uregex_setStackLimit(regex: Raw, bytes: i32, status: &mut Status);
    fn uregex_findNext(regex: Raw, status: &mut Status) -> i8;
    fn uregex_lookingAt(regex: Raw, start: i32, status: &mut Status) -> i8;
    fn uregex_matches(regex: Raw, start: i32, status: &mut Status) -> i8;
    fn uregex_start(regex: Raw, group: i32, status: &mut Status) -> i32;
    fn uregex_end(regex: Raw, group: i32, status: &mut Status) -> i32;
    fn uregex_hitEnd(regex: Raw, status: &mut Status) -> i8;
    fn uregex_requireEnd(regex: Raw, status: &mut Status) -> i8;
}

/// As a start, this keeps the region, where any other would reset it.
const REGION_START: i32 = -1;

/// How much a match may keep for backtracking. ICU's own 8 MB fails `(a|b)*` on a large file.
const STACK_BYTES: i32 = 1 << 30;

/// A compiled pattern, which any number of threads may match at once.
pub struct Regex {
    handle: Handle,
    group_count: usize,
}

// SAFETY: it is only read: each match has a clone, which shares the pattern under an atomic count.
unsafe impl Sync for Regex {}

impl Regex {
    pub const UNIX_LINES: u32 = 1;
    pub const CASE_INSENSITIVE: u32 = 2;
    pub const COMMENTS: u32 = 4;
    pub const MULTILINE: u32 = 8;
    pub const LITERAL: u32 = 16;
    pub const DOT_MATCHES_ALL: u32 = 32;
    pub const UNICODE_WORDS: u32 = 256;

    /// An empty pattern is an error.
    pub fn new(pattern: &[u16], flags: u32) -> Result<Self> {
        let count = length(pattern)?;
        // SAFETY: the pattern has that length and is copied, and the place for an error is optional.
        let handle = unsafe {
            Handle::open(uregex_close, |status| {
                uregex_open(pattern.as_ptr(), count, flags, std::ptr::null_mut(), status)
            })
        }?;
        // SAFETY: it is open.
        let group_count =
            checked(|status| unsafe { uregex_groupCount(handle.raw(), status) })? as usize;
        Ok(Self {
            handle,
            group_count,
        })
    }

    /// Not counting the whole match, which is group 0.
    pub fn group_count(&self) -> usize {
        self.group_count
    }

    pub fn group_named(&self, name: &[u16]) -> Option<usize> {
        let (regex, count) = (self.handle.raw(), length(name).ok()?);
        // SAFETY: it is open, and the name has that length.
        let number = checked(|status| unsafe {
            uregex_groupNumberFromName(regex, name.as_ptr(), count, status)
        });
        number.ok().map(|number| number as usize)
    }

    fn idle_matcher<'a>(&self) -> Result<Matcher<'a>> {
        // SAFETY: it is open, and the clone is the matcher's own.
        unsafe {
            let handle = Handle::open(uregex_close, |status| {
                uregex_clone(self.handle.raw(), status)
            })?;
            checked(|status| uregex_setStackLimit(handle.raw(), STACK_BYTES, status))?;
            Ok(Matcher {
                handle,
                group_count: self.group_count,
                widened: Vec::new(),
                borrowed: PhantomData,
            })
        }
    }

    pub fn matcher<'a>(&self, text: &'a [u16]) -> Result<Matcher<'a>> {
        let (matcher, count) = (self.idle_matcher()?, length(text)?);
        // SAFETY: it is open, and the text outlives it.
        checked(|status| unsafe {
            uregex_setText(matcher.handle.raw(), text.as_ptr(), count, status)
        })?;
        Ok(matcher)
    }

    /// ICU is quickest on UTF-16. But a long text is read in place, since it may be searched from each token.
    pub fn matcher_of_ascii<'a>(&self, text: &'a str) -> Result<Matcher<'a>> {
        const LONGEST_WIDENED: usize = 1024;
        let (mut matcher, count) = (self.idle_matcher()?, length(text.as_bytes())?);
        let regex = matcher.handle.raw();
        // SAFETY: it is open, and either text outlives it. ICU keeps its own copy of a UText.
        unsafe {
            if text.len() <= LONGEST_WIDENED {
                matcher.widened = text.bytes().map(u16::from).collect();
                checked(|status| uregex_setText(regex, matcher.widened.as_ptr(), count, status))?;
            } else {
                let open = |status: &mut _| {
                    utext_openUTF8(std::ptr::null_mut(), text.as_ptr(), count.into(), status)
                };
                let wrapper = Handle::open(utext_close, open)?;
                checked(|status| uregex_setUText(regex, wrapper.raw(), status))?;
            }
        }
        Ok(matcher)
    }
}

/// A search of one text, and its last match.
pub struct Matcher<'a> {
    handle: Handle,
    group_count: usize,
    widened: Vec<u16>,
    borrowed: PhantomData<&'a mut &'a ()>,
}

/// A part of a replacement template.
pub enum TemplatePart {
    Unit(u16),
    /// Indexes of the text.
    Matched(Range<usize>),
}

impl<'a> Matcher<'a> {
    /// Asks now and then, during a long match, whether to go on.
    pub fn report_progress(&mut self, goes_on: &'a &'a dyn Fn() -> bool) -> Result<()> {
        extern "C-unwind" fn report(goes_on: &&dyn Fn() -> bool, _steps: i32) -> i8 {
            goes_on().into()
        }
        let context = std::ptr::from_ref(goes_on).cast_mut().cast();
        // SAFETY: it is open, and the closure outlives it.
        checked(|status| unsafe {
            uregex_setMatchCallback(self.handle.raw(), report as Raw, context, status)
        })
    }

    /// Starts again within a range. Lookaround sees past `transparent` bounds, and `^` and `$` match at
    /// `anchoring` ones.
    pub fn set_region(
        &mut self,
        region: Range<usize>,
        transparent: bool,
        anchoring: bool,
    ) -> Result<()> {
        let index = |index| i64::try_from(index).map_err(|_| Error::INDEX_OUT_OF_BOUNDS);
        let (regex, start, end) = (self.handle.raw(), index(region.start)?, index(region.end)?);
        // SAFETY: it is open, and ICU checks the range.
        checked(|status| unsafe {
            uregex_setRegion64(regex, start, end, status);
            uregex_useTransparentBounds(regex, transparent.into(), status);
            uregex_useAnchoringBounds(regex, anchoring.into(), status);
        })
    }

    /// Moves to the next match in the region.
    pub fn find_next(&mut self) -> Result<bool> {
        // SAFETY: it is open.
        checked(|status| unsafe { uregex_findNext(self.handle.raw(), status) != 0 })
    }

    /// Matches at the start of the region.
    pub fn looking_at(&mut self) -> Result<bool> {
        // SAFETY: it is open.
        checked(|status| unsafe { uregex_lookingAt(self.handle.raw(), REGION_START, status) != 0 })
    }

    /// Matches the whole region.
    pub fn matches(&mut self) -> Result<bool> {
        // SAFETY: it is open.
        checked(|status| unsafe { uregex_matches(self.handle.raw(), REGION_START, status) != 0 })
    }

    /// What a group took in the last match, if there was one and the group had a part in it.
    pub fn group(&self, number: usize) -> Option<Range<usize>> {
        let (regex, number) = (self.handle.raw(), number.try_into().ok()?);
        // SAFETY: it is open, and ICU checks the number.
        let (start, end) = checked(|status| unsafe {
            (
                uregex_start(regex, number, status),
                uregex_end(regex, number, status),
            )
        })
        .ok()?;
        Some(start.try_into().ok()?..end.try_into().ok()?)
    }

    /// Whether the last attempt reached the end of the region.
    pub fn hit_end(&self) -> bool {
        // SAFETY: it is open.
        checked(|status| unsafe { uregex_hitEnd(self.handle.raw(), status) != 0 }) == Ok(true)
    }

    /// Whether more text could spoil the last match.
    pub fn requires_end(&self) -> bool {
        // SAFETY: it is open.
        checked(|status| unsafe { uregex_requireEnd(self.handle.raw(), status) != 0 }) == Ok(true)
    }

    /// As [`expand`], for the last match.
    pub fn expand(&self, template: &[u16], emit: impl FnMut(TemplatePart)) {
        expand(
            template,
            self.group_count,
            |number| self.group(number),
            emit,
        );
    }
}

/// Reads a template as Foundation does. A backslash quotes what follows it. `$` takes as many digits
/// as the number of groups has, and a group that is not there is empty.
pub fn expand(
    template: &[u16],
    group_count: usize,
    group: impl Fn(usize) -> Option<Range<usize>>,
    mut emit: impl FnMut(TemplatePart),
) {
    let most_digits = group_count.max(1).ilog10() + 1;
    let digit = |unit: &u16| char::from_u32((*unit).into())?.to_digit(10);
    let mut units = template.iter().copied().peekable();
    while let Some(unit) = units.next() {
        if unit == u16::from(b'\\') {
            units
                .next()
                .into_iter()
                .map(TemplatePart::Unit)
                .for_each(&mut emit);
        } else if unit == u16::from(b'$') && units.peek().and_then(digit).is_some() {
            let digits = (0..most_digits)
                .map_while(|_| digit(&units.next_if(|unit| digit(unit).is_some())?));
            let number = digits.fold(0, |number, digit| number * 10 + digit as usize);
            group(number)
                .into_iter()
                .map(TemplatePart::Matched)
                .for_each(&mut emit);
        } else {
            emit(TemplatePart::Unit(unit));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn units(text: &str) -> Vec<u16> {
        text.encode_utf16().collect()
    }

    #[test]
    fn groups_have_numbers_and_names() -> Result<()> {
        let (regex, text) = (
            Regex::new(&units(r"(?<word>[a-z]+)(\d)?"), 0)?,
            units("1 abc"),
        );
        assert_eq!(
            (regex.group_count(), regex.group_named(&units("word"))),
            (2, Some(1))
        );
        assert_eq!(regex.group_named(&units("other")), None);
        let mut matcher = regex.matcher(&text)?;
        assert!(matcher.find_next()? && matcher.hit_end() && !matcher.requires_end());
        assert_eq!(
            [1, 2, 3].map(|number| matcher.group(number)),
            [Some(2..5), None, None]
        );
        Ok(())
    }

    #[test]
    fn bounds_may_be_transparent_or_anchoring() -> Result<()> {
        let text = units("abc");
        for (pattern, transparent, anchoring) in [("b(?=c)", true, false), ("^b$", false, true)] {
            let mut matcher = Regex::new(&units(pattern), 0)?.matcher(&text)?;
            matcher.set_region(1..2, transparent, anchoring)?;
            assert!(matcher.matches()?);
            matcher.set_region(1..2, !transparent, !anchoring)?;
            assert!(!matcher.looking_at()?);
            assert!(matcher.set_region(1..4, false, false).is_err());
        }
        Ok(())
    }
}
