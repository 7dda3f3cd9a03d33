//! A bundle's tables of localized strings.

use std::path::Path;

use super::RuledString;
use super::localizations::{BASE, canonical};
use crate::prelude::*;
use crate::system::paths::texts_in;
use crate::system::property_lists::{dictionary_in, dictionary_in_file};

/// A table may be UTF-16 with no byte order mark. Its first character is ASCII, which shows the order.
fn strings_in(file: &Path) -> Option<Retained<NSDictionary>> {
    let bytes = std::fs::read(file).ok()?;
    let mark: &[u8] = match bytes[..] {
        [0, 1..=255, ..] => &[0xfe, 0xff],
        [1..=255, 0, ..] => &[0xff, 0xfe],
        _ => &[],
    };
    dictionary_in(&[mark, &bytes].concat())
}

fn ruled_strings_in(file: &Path) -> Vec<(Id, Id)> {
    let folder = file
        .parent()
        .filter(|folder| folder.extension() == Some("lproj".as_ref()));
    let language = folder
        .and_then(Path::file_stem)
        .and_then(|name| name.to_str())
        .filter(|name| *name != BASE)
        .map(canonical);
    let entry = |(key, rules): (Id, Id)| {
        Some((
            key,
            RuledString::from_rules(rules.as_kind()?, language.as_deref())?.cast(),
        ))
    };
    dictionary_in_file(file)
        .iter()
        .flat_map(|table| table.iter())
        .filter_map(entry)
        .collect()
}

impl NSBundle {
    /// The first `.strings` file of that name, with the first `.stringsdict` file over it.
    pub(super) fn read_table(
        &self,
        name: &str,
        localizations: &[String],
    ) -> Option<Retained<NSDictionary>> {
        let folders = self.resource_folders("".as_ref(), localizations);
        let find = |extension| {
            folders
                .iter()
                .map(|folder| folder.join(format!("{name}.{extension}")))
                .find(|file| file.exists())
        };
        let plain = find("strings").and_then(|file| strings_in(&file));
        let Some(ruled) = find("stringsdict") else {
            return plain;
        };
        let table = NSMutableDictionary::of(plain.iter().flat_map(|table| table.iter()));
        for (key, value) in ruled_strings_in(&ruled) {
            table.setObject_forKey(Some(&value), Some(&key));
        }
        Some(table.cast())
    }

    fn table(
        &self,
        name: Option<&NSString>,
        localizations: Option<Vec<String>>,
    ) -> Option<Retained<NSDictionary>> {
        let name = name.map(NSString::text).filter(|name| !name.is_empty());
        let key = (name.map_or("Localizable".into(), Into::into), localizations);
        if let Some(known) = self.ivars().tables.lock().get(&key) {
            return known.clone();
        }
        let searched = key.1.as_ref().map_or_else(
            || self.searched_localizations(),
            |chosen| self.with_fallbacks(chosen),
        );
        let table = self.read_table(&key.0, &searched);
        self.ivars()
            .tables
            .lock()
            .entry(key)
            .or_insert_with(|| table.clone())
            .clone()
    }
}

fn look_up(
    table: Option<Retained<NSDictionary>>,
    key: Option<&NSString>,
    value: Option<&NSString>,
) -> Retained<NSString> {
    let found = table.zip(key).and_then(|(table, key)| table.typed(key));
    found.unwrap_or_else(|| {
        value
            .filter(|value| value.length() > 0)
            .or(key)
            .unwrap_or(ns!(""))
            .retained()
    })
}

#[methods]
impl NSBundle {
    pub fn localizedStringForKey_value_table(
        &self,
        key: Option<&NSString>,
        value: Option<&NSString>,
        table: Option<&NSString>,
    ) -> Retained<NSString> {
        look_up(self.table(table, None), key, value)
    }

    pub fn localizedStringForKey_value_table_localizations(
        &self,
        key: Option<&NSString>,
        value: Option<&NSString>,
        table: Option<&NSString>,
        localizations: Option<&NSArray>,
    ) -> Retained<NSString> {
        let wishes = localizations
            .map(texts_in)
            .filter(|wishes| !wishes.is_empty());
        look_up(
            self.table(table, wishes.map(|wishes| self.localizations_for(&wishes))),
            key,
            value,
        )
    }
}
