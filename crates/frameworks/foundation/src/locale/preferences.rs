//! The user's locale and languages: from the defaults as on a Mac, or else from the environment.

use super::identifier::Identifier;
use crate::prelude::*;

/// A Mac always has a real locale, whatever the environment says.
const FALLBACK: &str = "en_US";

pub(super) fn locale() -> String {
    let chosen =
        default(ns!("AppleLocale")).and_then(|name| Some(name.as_kind::<NSString>()?.to_string()));
    chosen.unwrap_or_else(usual_locale)
}

pub(super) fn languages() -> Vec<String> {
    let chosen =
        default(ns!("AppleLanguages")).and_then(|list| Some(super::texts_in(list.as_kind()?)));
    chosen
        .filter(|list| !list.is_empty())
        .unwrap_or_else(usual_languages)
}

/// The value of a default that a Mac has in its global domain, and Linux in the environment.
pub fn from_environment(key: &str) -> Option<Id> {
    match key {
        "AppleLocale" => Some(NSString::of(&usual_locale()).cast()),
        "AppleLanguages" => Some(super::array_of(usual_languages()).cast()),
        _ => None,
    }
}

fn usual_locale() -> String {
    environment_locale("LC_TIME").unwrap_or_else(|| FALLBACK.into())
}

/// The languages that gettext would try, as BCP 47 names them.
fn usual_languages() -> Vec<String> {
    let listed =
        environment_locale("LC_MESSAGES").map(|locale| variable("LANGUAGE").unwrap_or(locale));
    let names = listed
        .as_deref()
        .unwrap_or(FALLBACK)
        .split(':')
        .filter(|name| !name.is_empty());
    names
        .map(|name| Identifier::parse(name).language_tag())
        .collect()
}

fn default(key: &NSString) -> Option<Id> {
    NSUserDefaults::standardUserDefaults().objectForKey(Some(key))
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn environment_locale(category: &str) -> Option<String> {
    let name = ["LC_ALL", category, "LANG"]
        .into_iter()
        .find_map(variable)?;
    let mut identifier = Identifier::parse(&name);
    if let Some(script) = [("@latin", "Latn"), ("@cyrillic", "Cyrl")]
        .into_iter()
        .find(|(end, _)| name.ends_with(end))
    {
        identifier.script = script.1.into();
    }
    // This leaves out C, POSIX, and a bare encoding.
    (matches!(identifier.language.len(), 2 | 3) && identifier.language != "utf")
        .then(|| identifier.canonical())
}
