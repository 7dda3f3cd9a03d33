//! An entry of a `.stringsdict` file: a format in which `%#@name@` stands for words that depend on a number.

use crate::prelude::*;

/// How deeply one variable's words may name others.
const DEEPEST: usize = 4;
const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[class(NSString, name = "__NSLocalizedString")]
pub struct RuledString {
    #[default(ns!("").retained())]
    text: Retained<NSString>,
    #[default(NSDictionary::of([]))]
    rules: Retained<NSDictionary>,
    /// That of the folder that it came from.
    language: Option<String>,
}

#[derive(Clone, Copy)]
enum Forms<'a> {
    /// Every form of each variable, after a specifier for its number.
    All,
    /// The one that its number takes in a language.
    Fitting(&'a FormatArguments, &'a str),
}

/// Each width with its text, from the narrowest.
fn widths_in(rules: &NSDictionary) -> Vec<(isize, Retained<NSString>)> {
    let variants = rules.typed::<NSDictionary>(ns!("NSStringVariableWidthRuleType"));
    let read = |(width, text): (Id, Id)| {
        Some((
            width.as_kind::<NSString>()?.text().parse().ok()?,
            text.as_kind::<NSString>()?.retained(),
        ))
    };
    let mut widths: Vec<_> = variants
        .iter()
        .flat_map(|variants| variants.iter())
        .filter_map(read)
        .collect();
    widths.sort_by_key(|entry| entry.0);
    widths
}

impl RuledString {
    pub(super) fn from_rules(
        rules: &NSDictionary,
        language: Option<&str>,
    ) -> Option<Retained<NSString>> {
        if let Some(devices) = rules.typed::<NSDictionary>(ns!("NSStringDeviceSpecificRuleType")) {
            let entry = [ns!("mac"), ns!("other")]
                .into_iter()
                .find_map(|device| devices.objectForKey(Some(device)))?;
            return (entry.as_kind().map(ObjectType::retained))
                .or_else(|| Self::from_rules(entry.as_kind()?, language));
        }
        let text = rules
            .typed(ns!("NSStringLocalizedFormatKey"))
            .or_else(|| Some(widths_in(rules).pop()?.1))?;
        Some(
            Self::with(RuledStringIvars {
                text,
                rules: rules.retained(),
                language: language.map(Into::into),
            })
            .cast(),
        )
    }

    /// Appends a plain format, in which each specifier has its position. Those without one count from
    /// `next`.
    fn expand(
        &self,
        format: &str,
        mut next: usize,
        depth: usize,
        forms: Forms,
        plain: &mut String,
    ) {
        let mut rest = format;
        while let Some((text, specifier)) = rest.split_once('%') {
            plain.push_str(text);
            if let Some(after) = specifier.strip_prefix('%') {
                plain.push_str("%%");
                rest = after;
                continue;
            }
            let stated = specifier
                .split_once('$')
                .and_then(|(digits, after)| Some((digits.parse::<u16>().ok()?.into(), after)));
            let position;
            (position, rest) = stated.unwrap_or((next, specifier));
            next += usize::from(stated.is_none());
            match rest
                .strip_prefix("#@")
                .and_then(|variable| variable.split_once('@'))
            {
                Some((name, after)) => {
                    self.expand_variable(name, position, depth, forms, plain);
                    rest = after;
                }
                None => plain.push_str(&format!("%{position}$")),
            }
        }
        plain.push_str(rest);
    }

    fn expand_variable(
        &self,
        name: &str,
        position: usize,
        depth: usize,
        forms: Forms,
        plain: &mut String,
    ) {
        let Some(rule) = self
            .ivars()
            .rules
            .typed::<NSDictionary>(&NSString::of(name))
            .filter(|_| depth < DEEPEST)
        else {
            return plain.push_str("(null)");
        };
        let kind = rule.typed::<NSString>(ns!("NSStringFormatValueTypeKey"));
        let specifier = format!("%{position}${}", kind.as_deref().unwrap_or(ns!("d")).text());
        let words_for = |form: &str| rule.typed::<NSString>(&NSString::of(form));
        let used: Vec<_> = match forms {
            Forms::All => {
                plain.push_str(&specifier);
                PLURAL_FORMS.into_iter().filter_map(words_for).collect()
            }
            Forms::Fitting(arguments, language) => {
                let number = arguments
                    .formatted(&NSString::of(&specifier), None)
                    .to_ns_string()
                    .doubleValue();
                let category = objrun_icu::plurals::category(language, number).ok();
                let choices = [
                    (number == 0.0).then_some("zero"),
                    category.as_deref(),
                    Some("other"),
                ];
                choices
                    .into_iter()
                    .flatten()
                    .find_map(words_for)
                    .into_iter()
                    .collect()
            }
        };
        for words in used {
            self.expand(&words.text(), position, depth + 1, forms, plain);
        }
    }

    fn plain_format(&self, forms: Forms) -> Retained<NSString> {
        let mut plain = String::new();
        self.expand(&self.ivars().text.text(), 1, 0, forms, &mut plain);
        NSString::of(&plain)
    }

    /// Plurals follow the words' own language, unless the caller names a locale other than the user's.
    pub(crate) fn formatted(&self, locale: Option<&AnyObject>, list: &mut VaList) -> UnitBuffer {
        // Which words are used depends on the arguments, so these are read for all that might be.
        let arguments = FormatArguments::read(&self.plain_format(Forms::All), list);
        let users = NSLocale::currentLocale()
            .localeIdentifier()
            .text()
            .into_owned();
        let named = locale
            .and_then(AnyObject::as_kind::<NSLocale>)
            .map(|locale| locale.localeIdentifier().text().into_owned());
        let language = named
            .filter(|named| *named != users)
            .or(self.ivars().language.clone())
            .unwrap_or(users);
        arguments.formatted(
            &self.plain_format(Forms::Fitting(&arguments, &language)),
            locale,
        )
    }
}

#[methods]
impl RuledString {
    fn length(&self) -> usize {
        self.ivars().text.length()
    }

    fn characterAtIndex(&self, index: usize) -> u16 {
        self.ivars().text.characterAtIndex(index)
    }

    fn copyWithZone(&self, _: Zone) -> Id {
        self.to_id()
    }

    /// The widest that fits, or else the narrowest.
    fn variantFittingPresentationWidth(&self, room: isize) -> Retained<NSString> {
        let widths = widths_in(&self.ivars().rules);
        let best = widths
            .iter()
            .rfind(|entry| entry.0 <= room)
            .or(widths.first());
        best.map_or_else(|| self.retained().cast(), |entry| entry.1.clone())
    }
}

#[methods]
impl NSString {
    fn variantFittingPresentationWidth(&self, _room: isize) -> &NSString {
        self
    }
}
