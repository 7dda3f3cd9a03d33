//! Locale identifiers, such as `zh-Hant_TW@calendar=roc`. They are taken apart without ICU.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Identifier {
    pub language: String,
    pub script: String,
    pub region: String,
    pub variant: String,
    pub keywords: BTreeMap<String, String>,
    /// `en-US` is a language's name, and `en_US` a locale's. Apple keeps whichever it was given.
    pub has_hyphen: bool,
}

/// The names of old `.lproj` folders, and codes that ISO has withdrawn.
#[rustfmt::skip]
const OLD_LANGUAGES: &[(&str, &str)] = &[
    ("english", "en"), ("french", "fr"), ("german", "de"), ("italian", "it"), ("dutch", "nl"),
    ("spanish", "es"), ("japanese", "ja"), ("swedish", "sv"), ("danish", "da"), ("portuguese", "pt"),
    ("norwegian", "nb"), ("finnish", "fi"), ("korean", "ko"), ("russian", "ru"), ("polish", "pl"),
    ("iw", "he"), ("in", "id"), ("ji", "yi"),
];

/// The keys of BCP 47's `-u-` extension that ICU spells out.
#[rustfmt::skip]
const EXTENSION_WORDS: &[(&str, &str)] = &[
    ("ca", "calendar"), ("co", "collation"), ("cu", "currency"), ("nu", "numbers"), ("hc", "hours"),
    ("ms", "measure"), ("gregory", "gregorian"), ("phonebk", "phonebook"), ("trad", "traditional"),
];

fn replaced(word: &str, table: &[(&str, &str)]) -> String {
    let word = word.to_ascii_lowercase();
    (table.iter().find(|(old, _)| *old == word)).map_or(word, |(_, new)| (*new).into())
}

impl Identifier {
    pub fn parse(text: &str) -> Self {
        let (name, keywords) = text.split_once('@').unwrap_or((text, ""));
        // A POSIX name may end with an encoding.
        let name = name.split('.').next().unwrap_or(name);
        let (name, extension) = name.split_once("-u-").unwrap_or((name, ""));
        let mut parts = name.split(['_', '-']).peekable();
        let language = replaced(parts.next().unwrap_or(""), OLD_LANGUAGES);
        let script = parts
            .next_if(|part| part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let region = parts.next_if(|part| matches!(part.len(), 0 | 2 | 3));
        let mut identifier = Self {
            language,
            script: script.map_or_else(String::new, |script| {
                script[..1].to_uppercase() + &script[1..].to_lowercase()
            }),
            region: region.unwrap_or("").to_ascii_uppercase(),
            variant: parts.collect::<Vec<_>>().join("_").to_ascii_uppercase(),
            keywords: BTreeMap::new(),
            has_hyphen: !name.contains('_'),
        };
        let mut words = extension.split('-').peekable();
        while let Some(key) = words.next() {
            let value: Vec<_> =
                std::iter::from_fn(|| words.next_if(|word| word.len() > 2)).collect();
            identifier.set(
                &replaced(key, EXTENSION_WORDS),
                &replaced(&value.join("-"), EXTENSION_WORDS),
            );
        }
        for (key, value) in keywords.split(';').filter_map(|pair| pair.split_once('=')) {
            identifier.set(key, value);
        }
        identifier
    }

    pub fn set(&mut self, key: &str, value: &str) {
        if !key.is_empty() && !value.is_empty() {
            self.keywords
                .insert(key.trim().to_ascii_lowercase(), value.trim().into());
        }
    }

    /// As Apple spells it: `zh-Hant_TW`.
    pub fn canonical(&self) -> String {
        self.spelled('-', if self.has_hyphen { '-' } else { '_' }) + &self.keywords_text()
    }

    /// As ICU spells it: `zh_Hant_TW`.
    pub fn for_icu(&self) -> String {
        self.spelled('_', '_') + &self.keywords_text()
    }

    /// As BCP 47 spells its language: `zh-Hant-TW`.
    pub fn language_tag(&self) -> String {
        self.spelled('-', '-')
    }

    fn spelled(&self, before_script: char, before_region: char) -> String {
        let mut text = self.language.clone();
        if !self.script.is_empty() {
            text = format!("{text}{before_script}{}", self.script);
        }
        if !self.region.is_empty() || (!self.variant.is_empty() && before_region == '_') {
            text = format!("{text}{before_region}{}", self.region);
        }
        if !self.variant.is_empty() {
            text = format!("{text}{before_region}{}", self.variant);
        }
        text
    }

    fn keywords_text(&self) -> String {
        let pair =
            |(place, (key, value))| format!("{}{key}={value}", if place == 0 { '@' } else { ';' });
        self.keywords.iter().enumerate().map(pair).collect()
    }
}

/// ICU's name for that locale with another calendar.
pub fn with_calendar(locale: &str, calendar: &str) -> String {
    let mut identifier = Identifier::parse(locale);
    identifier.set("calendar", calendar);
    identifier.for_icu()
}
