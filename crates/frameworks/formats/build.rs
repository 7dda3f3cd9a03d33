//! Writes the bounds of each class of Unicode characters, so that none is worked out at run time.

use std::fmt::Write;

use unicode_properties::{
    GeneralCategory as Category, GeneralCategoryGroup as Group, UnicodeGeneralCategory,
};

struct Character {
    value: char,
    category: Category,
    group: Group,
}

type Test = fn(&Character) -> bool;

const CLASSES: &[(&str, Test)] = &[
    ("CONTROLS", |it| {
        matches!(it.category, Category::Control | Category::Format)
    }),
    ("DIGITS", |it| it.category == Category::DecimalNumber),
    ("LETTERS", |it| {
        matches!(it.group, Group::Letter | Group::Mark)
    }),
    ("LOWERCASE", |it| it.category == Category::LowercaseLetter),
    ("UPPERCASE", |it| {
        matches!(
            it.category,
            Category::UppercaseLetter | Category::TitlecaseLetter
        )
    }),
    ("TITLECASE", |it| it.category == Category::TitlecaseLetter),
    ("MARKS", |it| it.group == Group::Mark),
    ("ALPHANUMERICS", |it| {
        matches!(it.group, Group::Letter | Group::Mark | Group::Number)
    }),
    ("PUNCTUATION", |it| it.group == Group::Punctuation),
    ("SYMBOLS", |it| it.group == Group::Symbol),
    ("UNASSIGNED", |it| it.category == Category::Unassigned),
    ("DECOMPOSABLE", |it| {
        let mut changes = false;
        if it.category != Category::Unassigned {
            unicode_normalization::char::decompose_canonical(it.value, |part| {
                changes |= part != it.value
            });
        }
        changes
    }),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut lists = vec![Vec::new(); CLASSES.len()];
    for point in 0..=u32::from(char::MAX) + 1 {
        let character = char::from_u32(point).map(|value| Character {
            value,
            category: value.general_category(),
            group: value.general_category_group(),
        });
        for ((_, test), bounds) in CLASSES.iter().zip(&mut lists) {
            if character.as_ref().is_some_and(test) != (bounds.len() % 2 == 1) {
                bounds.push(point);
            }
        }
    }
    let mut source = String::new();
    for ((name, _), bounds) in CLASSES.iter().zip(lists) {
        writeln!(
            source,
            "pub static {name}: CodePointSet = CodePointSet::with_bounds(&{bounds:?});"
        )?;
    }
    std::fs::write(std::env::var("OUT_DIR")? + "/classes.rs", source)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
