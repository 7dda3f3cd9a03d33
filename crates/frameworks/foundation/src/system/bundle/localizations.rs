//! Choosing among a bundle's languages.

use std::path::Path;

use crate::prelude::*;
use crate::system::kept;
use crate::system::paths::{path_array, texts_in};
use crate::system::walk::names_in;

pub(super) const BASE: &str = "Base";

/// The names that folders had before there were codes, and codes that have two spellings.
const ALIASES: [(&str, &str); 14] = [
    ("dutch", "nl"),
    ("english", "en"),
    ("french", "fr"),
    ("german", "de"),
    ("italian", "it"),
    ("japanese", "ja"),
    ("spanish", "es"),
    ("iw", "he"),
    ("no", "nb"),
    ("zh", "zh-hans"),
    ("zh-cn", "zh-hans"),
    ("zh-hk", "zh-hant-hk"),
    ("zh-sg", "zh-hans-sg"),
    ("zh-tw", "zh-hant"),
];

fn unaliased(tag: &str) -> &str {
    ALIASES
        .iter()
        .find(|alias| alias.0 == tag)
        .map_or(tag, |alias| alias.1)
}

/// One spelling for each localization.
pub(super) fn canonical(name: &str) -> String {
    unaliased(&name.to_ascii_lowercase().replace('_', "-")).into()
}

/// A canonical tag's language, with its script if it has one.
fn written_language(tag: &str) -> &str {
    let mut parts = tag.split('-');
    let language = parts.next().unwrap_or(tag);
    match parts.next() {
        Some(script) if script.len() == 4 => &tag[..language.len() + 5],
        _ => unaliased(language),
    }
}

/// Those that serve one preference, best first: `en-GB`, then `en`. Another region's is a last resort.
fn serving(preference: &str, available: &[String]) -> Vec<String> {
    let wanted = canonical(preference);
    let parents = wanted.rmatch_indices('-').map(|(dash, _)| &wanted[..dash]);
    let mut found: Vec<String> = Vec::new();
    for tag in [&*wanted]
        .into_iter()
        .chain(parents)
        .chain([written_language(&wanted)])
    {
        let name = available.iter().find(|name| canonical(name) == tag);
        found.extend(name.filter(|name| !found.contains(name)).cloned());
    }
    if found.is_empty() {
        let is_kin =
            |name: &&String| written_language(&canonical(name)) == written_language(&wanted);
        found.extend(available.iter().find(is_kin).cloned());
    }
    found
}

pub(super) fn choose(
    available: &[String],
    preferences: &[String],
    development: Option<&str>,
) -> Vec<String> {
    let wishes = preferences
        .iter()
        .map(String::as_str)
        .chain(development)
        .chain(["en"]);
    let best = wishes
        .map(|wish| serving(wish, available))
        .find(|found| !found.is_empty());
    best.unwrap_or_else(|| {
        vec![
            available
                .iter()
                .find(|name| *name != BASE)
                .map_or("en", |name| name)
                .into(),
        ]
    })
}

fn user_preferences() -> Vec<String> {
    let languages =
        NSUserDefaults::standardUserDefaults().stringArrayForKey(Some(ns!("AppleLanguages")));
    languages.as_deref().map(texts_in).unwrap_or_default()
}

impl NSBundle {
    pub(super) fn localization_folders(&self) -> Vec<String> {
        let names = names_in(&self.layout().resources).unwrap_or_default();
        names
            .iter()
            .filter_map(|name| Some(name.to_str()?.strip_suffix(".lproj")?.into()))
            .collect()
    }

    fn development(&self) -> Option<String> {
        Some(
            self.info()
                .typed::<NSString>(ns!("CFBundleDevelopmentRegion"))?
                .text()
                .into(),
        )
    }

    fn available_localizations(&self) -> Vec<String> {
        let stated = self.info().typed::<NSArray>(ns!("CFBundleLocalizations"));
        let stated = stated
            .iter()
            .flat_map(|list| list.iter())
            .filter_map(|name| Some(name.as_kind::<NSString>()?.text().into()));
        let mut all = self.localization_folders();
        for name in stated.chain(self.development()) {
            if !all.iter().any(|known| canonical(known) == canonical(&name)) {
                all.push(name);
            }
        }
        all
    }

    pub(super) fn localizations_for(&self, preferences: &[String]) -> Vec<String> {
        choose(
            &self.available_localizations(),
            preferences,
            self.development().as_deref(),
        )
    }

    pub(super) fn preferred(&self) -> &[String] {
        kept::<Vec<_>>(&self.ivars().preferred_localizations, || {
            match self.available_localizations().len() {
                // With no choice to make, the user's defaults need not be read.
                0 | 1 => self.localizations_for(&[]),
                _ => self.localizations_for(&user_preferences()),
            }
        })
    }

    /// The folders to search for the user's languages, in order.
    pub(super) fn searched_localizations(&self) -> Vec<String> {
        self.with_fallbacks(self.preferred())
    }

    pub(super) fn with_fallbacks(&self, chosen: &[String]) -> Vec<String> {
        let development = self
            .development()
            .map(|name| serving(&name, self.folders()))
            .unwrap_or_default();
        chosen
            .iter()
            .cloned()
            .chain([BASE.into()])
            .chain(development)
            .collect()
    }

    /// The folder of exactly this localization, however it is spelled, and then the base one.
    pub(super) fn only_localization(&self, name: &str) -> Vec<String> {
        let folder = self
            .folders()
            .iter()
            .find(|folder| canonical(folder) == canonical(name));
        folder.cloned().into_iter().chain([BASE.into()]).collect()
    }

    fn folders(&self) -> &[String] {
        kept::<Vec<_>>(&self.ivars().localization_folders, || {
            self.localization_folders()
        })
    }
}

#[methods]
impl NSBundle {
    pub fn localizations(&self) -> Retained<NSArray> {
        path_array(self.available_localizations())
    }

    fn preferredLocalizations(&self) -> Retained<NSArray> {
        path_array(self.preferred().iter().map(Path::new))
    }

    fn developmentLocalization(&self) -> Option<Retained<NSString>> {
        Some(NSString::of(&self.development()?))
    }

    pub fn preferredLocalizationsFromArray(available: Option<&NSArray>) -> Retained<NSArray> {
        Self::preferredLocalizationsFromArray_forPreferences(available, None)
    }

    pub fn preferredLocalizationsFromArray_forPreferences(
        available: Option<&NSArray>,
        preferences: Option<&NSArray>,
    ) -> Retained<NSArray> {
        let available = available.map(texts_in).unwrap_or_default();
        path_array(choose(
            &available,
            &preferences.map_or_else(user_preferences, texts_in),
            None,
        ))
    }
}
