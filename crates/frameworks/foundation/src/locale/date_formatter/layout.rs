//! How dates are to be written, and writing and reading them so with ICU.

use std::borrow::Cow;
use std::sync::Arc;

use objrun_icu::Result;
use objrun_icu::calendar::{Attribute, Calendar};
use objrun_icu::date_format::{DateFormat, PatternGenerator, Style, Symbols};
use objrun_icu::phrases::{Capitalization, RelativeFormat, TimeUnit, Width};

use super::NSDateFormatterStyle;
use crate::locale::calendar::{Conventions, Kind};
use crate::locale::identifier::{Identifier, with_calendar};
use crate::locale::pool::Pool;
use crate::locale::time_zone::rules::Rules;
use crate::locale::{NSFormattingContext, from_icu_time, gregorian, to_icu_time};
use crate::values::NSDate;

/// Since CLDR 42 and macOS 14, this comes before AM and PM.
const NARROW_SPACE: char = '\u{202f}';

/// The start of 1950.
pub const TWO_DIGIT_START: f64 = -1_609_459_200.0;
/// 15 October 1582.
pub const GREGORIAN_START: f64 = -13_197_600_000.0;

#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    /// With none, the styles decide.
    pub pattern: Option<String>,
    /// ICU's name for it.
    pub locale: Arc<str>,
    pub date_style: NSDateFormatterStyle,
    pub time_style: NSDateFormatterStyle,
    pub calendar: Option<Conventions>,
    pub context: NSFormattingContext,
    pub is_lenient: bool,
    pub is_relative: bool,
    pub default_time: Option<f64>,
    pub two_digit_start: Option<f64>,
    pub gregorian_start: Option<f64>,
    pub symbols: Vec<(Symbols, Vec<String>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Writing,
    Reading,
}

struct Engine {
    format: DateFormat,
    /// Those that the pattern starts with between its fields, as in `yyyy-MM-dd`.
    separators: Vec<u16>,
}

impl Layout {
    pub fn with_pattern(pattern: &str, locale: Arc<str>) -> Self {
        Self {
            pattern: Some(pattern.into()),
            locale,
            ..Self::default()
        }
    }

    /// ICU's name for the locale, with the calendar.
    pub fn full_locale(&self) -> String {
        let kind = self
            .calendar
            .as_ref()
            .map_or_else(|| Kind::of_locale(&self.locale), |calendar| calendar.kind);
        with_calendar(&self.locale, kind.icu_name())
    }

    pub fn resolved_pattern(&self) -> Result<Cow<'_, str>> {
        Ok(match &self.pattern {
            Some(pattern) => pattern.into(),
            None => self.styled(self.date_style, self.time_style)?.into(),
        })
    }

    fn styled(&self, date: NSDateFormatterStyle, time: NSDateFormatterStyle) -> Result<String> {
        let (date, time, locale) = (Style::from(date), Style::from(time), self.full_locale());
        let pattern = |date, time| DateFormat::with_styles(date, time, &locale)?.pattern();
        let pattern = match (date, time) {
            (Style::None, Style::None) => String::new(),
            (Style::None | Style::Short, _) | (_, Style::None) => pattern(date, time)?,
            // CLDR has changed its mind on this, and Apple has not.
            _ if is_english(&locale) => format!(
                "{} 'at' {}",
                pattern(date, Style::None)?,
                pattern(Style::None, time)?
            ),
            _ => pattern(date, time)?,
        };
        Ok(with_apples_spacing(pattern, &locale))
    }

    fn open(&self, zone: Rules, purpose: Purpose) -> Result<Engine> {
        let pattern = match purpose {
            Purpose::Writing => self.resolved_pattern()?,
            Purpose::Reading => for_reading(&self.resolved_pattern()?).into(),
        };
        let mut format = DateFormat::with_pattern(&pattern, &self.full_locale(), &zone.name())?;
        format.set_calendar(&self.adjusted(format.calendar()?));
        format.set_lenient(self.is_lenient);
        format.set_capitalization(self.context.into())?;
        format.set_two_digit_year_start(to_icu_time(
            self.two_digit_start.unwrap_or(TWO_DIGIT_START),
        ))?;
        for (which, symbols) in &self.symbols {
            format.set_symbols(*which, symbols)?;
        }
        let between_fields = pattern
            .chars()
            .filter(|it| !it.is_ascii_alphabetic())
            .map(|it| it as u16);
        Ok(Engine {
            format,
            separators: between_fields
                .take_while(is_date_separator)
                .take(2)
                .collect(),
        })
    }

    fn adjusted(&self, mut calendar: Calendar) -> Calendar {
        calendar.set_attribute(Attribute::RepeatedWallTime, 1);
        if let Some(weeks) = self.calendar.as_ref().map(Conventions::weeks) {
            calendar.set_attribute(Attribute::FirstWeekday, weeks.first_weekday as i32);
            calendar.set_attribute(Attribute::MinimumDaysInFirstWeek, weeks.minimum_days as i32);
        }
        if let Some(start) = self.gregorian_start {
            // It means nothing to any other kind of calendar.
            _ = calendar.set_gregorian_change(to_icu_time(start));
        }
        calendar
    }

    fn with_engine<R>(
        self: &Arc<Self>,
        zone: Rules,
        purpose: Purpose,
        work: impl FnOnce(&mut Engine) -> Result<R>,
    ) -> Option<R> {
        static ENGINES: Pool<(Purpose, Rules, Arc<Layout>), Engine> = Pool::new();
        ENGINES
            .with(
                (purpose, zone, self.clone()),
                |_| self.open(zone, purpose),
                work,
            )
            .ok()
    }

    pub fn symbols(self: &Arc<Self>, which: Symbols) -> Vec<String> {
        self.with_engine(Rules::GMT, Purpose::Writing, |engine| {
            engine.format.symbols(which)
        })
        .unwrap_or_default()
    }

    pub fn write(self: &Arc<Self>, time: f64, zone: Rules) -> Option<Vec<u16>> {
        let relative = self
            .is_relative
            .then(|| self.for_nearby_day(zone.day_and_clock(time).0, zone))
            .flatten();
        relative
            .as_ref()
            .unwrap_or(self)
            .with_engine(zone, Purpose::Writing, |engine| {
                engine.format.format(to_icu_time(time))
            })
    }

    /// The time that the text starts with, and how much of the text it took.
    pub fn read(self: &Arc<Self>, text: &[u16], zone: Rules) -> Option<(f64, usize)> {
        if self.is_relative {
            let today = zone.day_and_clock(NSDate::current_seconds()).0;
            let found = (today - 2..=today + 2)
                .find_map(|day| self.for_nearby_day(day, zone)?.read(text, zone));
            if found.is_some() {
                return found;
            }
        }
        let text: Vec<_> = text
            .iter()
            .map(|unit| {
                if *unit == NARROW_SPACE as u16 {
                    b' '.into()
                } else {
                    *unit
                }
            })
            .collect();
        let default = self
            .default_time
            .unwrap_or_else(|| zone.start_of_day(gregorian::day_of(2000, 1, 1)));
        self.with_engine(zone, Purpose::Reading, |Engine { format, separators }| {
            let mut attempt = |text: &[u16]| {
                let mut calendar = format.calendar()?;
                calendar.set_time(to_icu_time(default))?;
                let length = format.parse(text, &mut calendar)?;
                Ok((from_icu_time(calendar.time()?), length))
            };
            attempt(&text).or_else(|error| {
                // Even a strict formatter on a Mac takes `2024/01/02` for `yyyy-MM-dd`.
                let mut mended = text.clone();
                let places = mended.iter_mut().filter(|unit| is_date_separator(unit));
                places
                    .zip(separators)
                    .for_each(|(place, separator)| *place = *separator);
                if mended == text {
                    Err(error)
                } else {
                    attempt(&mended)
                }
            })
        })
    }

    /// The layout with a word such as "Tomorrow" in place of the date, if the language has one for that day.
    fn for_nearby_day(&self, day: i64, zone: Rules) -> Option<Arc<Self>> {
        let distance = day - zone.day_and_clock(NSDate::current_seconds()).0;
        if distance.abs() > 2
            || self.pattern.is_some()
            || self.date_style == NSDateFormatterStyle::NONE
        {
            return None;
        }
        let capitalization = match self.context {
            NSFormattingContext::UNKNOWN | NSFormattingContext::DYNAMIC => {
                Capitalization::BeginningOfSentence
            }
            context => context.into(),
        };
        let phrases = RelativeFormat::open(&self.locale, None, Width::Wide, capitalization).ok()?;
        let word = phrases.named(distance as f64, TimeUnit::Day).ok()?;
        if word == phrases.numeric(distance as f64, TimeUnit::Day).ok()? {
            return None;
        }
        let date = self
            .styled(self.date_style, NSDateFormatterStyle::NONE)
            .ok()?;
        let pattern = self.resolved_pattern().ok()?.replacen(
            &date,
            &format!("'{}'", word.replace('\'', "''")),
            1,
        );
        Some(Arc::new(Self {
            pattern: Some(pattern),
            is_relative: false,
            default_time: Some(zone.start_of_day(day)),
            ..self.clone()
        }))
    }
}

impl From<NSDateFormatterStyle> for Style {
    fn from(style: NSDateFormatterStyle) -> Self {
        match style {
            NSDateFormatterStyle::NONE => Self::None,
            NSDateFormatterStyle::SHORT => Self::Short,
            NSDateFormatterStyle::LONG => Self::Long,
            NSDateFormatterStyle::FULL => Self::Full,
            _ => Self::Medium,
        }
    }
}

/// A Mac takes `3` for `dd`, where ICU wants two digits. Fields that touch are told apart by their
/// widths, and so keep them.
fn for_reading(pattern: &str) -> String {
    let shorten = |word: &str| {
        let field = word.trim_end_matches(|it: char| !it.is_ascii_alphabetic());
        match field
            .chars()
            .next()
            .filter(|first| "dDHhKkmsw".contains(*first))
        {
            Some(first) if field.chars().all(|it| it == first) => word[field.len() - 1..].into(),
            _ => word.to_string(),
        }
    };
    let part = |(place, part): (usize, &str)| match place % 2 == 1 {
        // It is in quotes.
        true => part.to_string(),
        false => part
            .split_inclusive(|it: char| !it.is_ascii_alphabetic())
            .map(shorten)
            .collect(),
    };
    let parts: Vec<_> = pattern.split('\'').enumerate().map(part).collect();
    parts.join("'").replace(NARROW_SPACE, " ")
}

fn is_date_separator(unit: &u16) -> bool {
    b"-/.".map(u16::from).contains(unit)
}

fn is_english(locale: &str) -> bool {
    Identifier::parse(locale).language == "en"
}

/// An older ICU has a plain space before the AM or PM of an English pattern.
fn with_apples_spacing(pattern: String, locale: &str) -> String {
    if !is_english(locale) {
        return pattern;
    }
    ["h", "m", "s"].iter().fold(pattern, |pattern, field| {
        pattern.replace(&format!("{field} a"), &format!("{field}{NARROW_SPACE}a"))
    })
}

pub fn with_generator(
    locale: &str,
    work: impl FnOnce(&mut PatternGenerator) -> Result<String>,
) -> Option<String> {
    static GENERATORS: Pool<String, PatternGenerator> = Pool::new();
    GENERATORS
        .with(locale.into(), |locale| PatternGenerator::open(locale), work)
        .ok()
}

/// The locale's pattern for the fields in a template.
pub fn pattern_for(template: &str, locale: &str) -> Option<String> {
    with_generator(locale, |generator| generator.pattern(template))
        .map(|pattern| with_apples_spacing(pattern, locale))
}
