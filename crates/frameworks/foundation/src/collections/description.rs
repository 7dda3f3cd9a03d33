//! The `description` of collections, which resembles an old-style property list.

use super::sorting::{by_selector, sorted_positions};
use crate::prelude::*;

/// A collection that holds itself reaches this before the end of the stack.
const DEEPEST: usize = 600;

thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });

#[messages]
trait Localized {
    #[optional]
    #[selector("descriptionWithLocale:indent:")]
    fn nested_description(
        &self,
        locale: Option<&AnyObject>,
        level: usize,
    ) -> Option<Retained<NSString>>;
    #[optional]
    #[selector("descriptionWithLocale:")]
    fn localized_text(&self, locale: Option<&AnyObject>) -> Option<Retained<NSString>>;
}

/// How a kind of list is written.
pub struct ListStyle {
    brackets: [&'static str; 2],
    /// Whether the description of what is not a string is quoted as a string is.
    quotes_objects: bool,
}

pub const ARRAY: ListStyle = ListStyle {
    brackets: ["(", ")"],
    quotes_objects: true,
};
pub const SET: ListStyle = ListStyle {
    brackets: ["{(", ")}"],
    quotes_objects: false,
};

struct Writer<'a> {
    text: UnitBuffer,
    locale: Option<&'a AnyObject>,
    level: usize,
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

impl<'a> Writer<'a> {
    fn open(bracket: &str, locale: Option<&'a AnyObject>, level: usize) -> Self {
        if DEPTH.get() >= DEEPEST {
            raise!(
                NSInvalidArgumentException,
                "*** cannot describe collections nested more than {DEEPEST} deep"
            );
        }
        DEPTH.set(DEPTH.get() + 1);
        let mut writer = Self {
            text: UnitBuffer::default(),
            locale,
            // Apple's indent stops growing here.
            level: level.min(100),
        };
        writer.indent(0);
        writer.add(bracket);
        writer
    }

    fn add(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn indent(&mut self, deeper: usize) {
        (0..self.level + deeper).for_each(|_| self.add("    "));
    }

    fn begin_line(&mut self, deeper: usize) {
        self.add("\n");
        self.indent(deeper);
    }

    fn add_word(&mut self, units: Units) {
        let is_plain = |unit| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphanumeric());
        match !units.is_empty() && units.iter().all(is_plain) {
            true => self.text.push_units(units),
            false => self.add_quoted(units),
        }
    }

    fn add_quoted(&mut self, units: Units) {
        self.add("\"");
        for unit in units.iter() {
            match u8::try_from(unit) {
                Ok(0x07) => self.add("\\a"),
                Ok(0x08) => self.add("\\b"),
                Ok(b'\t') => self.add("\\t"),
                Ok(b'\n') => self.add("\\n"),
                Ok(0x0b) => self.add("\\v"),
                Ok(0x0c) => self.add("\\f"),
                Ok(b'"') => self.add("\\\""),
                Ok(b'\\') => self.add("\\\\"),
                Ok(..0x80) => self.text.push_point(unit.into()),
                _ => self.add(&format!("\\U{unit:04x}")),
            }
        }
        self.add("\"");
    }

    fn add_object(&mut self, object: &AnyObject, quotes_objects: bool) {
        let (text, is_quoted) = if let Some(string) = object.as_kind::<NSString>() {
            (Some(string.retained()), true)
        } else if !quotes_objects && object.cast::<NSSet>().table().is_some() {
            (
                Some(of_list(object, &SET, self.locale, self.level + 1)),
                false,
            )
        } else if let Some(text) = object.nested_description(self.locale, self.level + 1) {
            (text, false)
        } else {
            let text = (object.localized_text(self.locale)).unwrap_or_else(|| object.description());
            (text, quotes_objects && !object.isKindOfClass(NSData::CLASS))
        };
        let contents = text.as_deref().unwrap_or(ns!("(null)")).contents();
        match is_quoted {
            true => self.add_word(contents.units()),
            false => self.text.push_units(contents.units()),
        }
    }

    fn close(mut self, bracket: &str) -> Retained<NSString> {
        self.begin_line(0);
        self.add(bracket);
        NSString::from_units(self.text.units())
    }
}

pub fn of_list(
    collection: &AnyObject,
    style: &ListStyle,
    locale: Option<&AnyObject>,
    level: usize,
) -> Retained<NSString> {
    let mut writer = Writer::open(style.brackets[0], locale, level);
    for (index, object) in objects_in(collection).enumerate() {
        writer.add(if index == 0 { "" } else { "," });
        writer.begin_line(1);
        autoreleasepool(|| writer.add_object(&object, style.quotes_objects));
    }
    writer.close(style.brackets[1])
}

/// The entries, sorted by key if every key is a string.
fn sorted_entries(dictionary: &NSDictionary) -> Vec<(Id, Id)> {
    let entries: Vec<_> = dictionary.iter().collect();
    if !(entries.iter()).all(|(key, _)| key.isKindOfClass(NSString::CLASS)) {
        return entries;
    }
    let compare = by_selector(sel!(c"compare:"));
    let is_after =
        |first: usize, second: usize| compare(&entries[first].0, &entries[second].0).0 > 0;
    (sorted_positions(entries.len(), &is_after).into_iter())
        .map(|position| entries[position].clone())
        .collect()
}

pub fn of_dictionary(
    dictionary: &NSDictionary,
    locale: Option<&AnyObject>,
    level: usize,
) -> Retained<NSString> {
    let mut writer = Writer::open("{", locale, level);
    for (key, object) in sorted_entries(dictionary) {
        writer.begin_line(1);
        autoreleasepool(|| {
            writer.add_object(&key, true);
            writer.add(" = ");
            writer.add_object(&object, true);
        });
        writer.add(";");
    }
    writer.close("}")
}

pub fn as_strings_file(dictionary: &NSDictionary) -> Retained<NSString> {
    let mut writer = Writer::open("", None, 0);
    for (key, object) in sorted_entries(dictionary) {
        for (part, end) in [(key, " = "), (object, ";\n")] {
            let text = part.description();
            writer.add_quoted(text.as_deref().unwrap_or(ns!("")).contents().units());
            writer.add(end);
        }
    }
    NSString::from_units(writer.text.units())
}
