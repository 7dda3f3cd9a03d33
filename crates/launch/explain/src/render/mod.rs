//! The three forms of a report. In each, a name from a file is only ever text.

mod graph;
pub mod html;
pub mod terminal;

use std::borrow::Cow;

use crate::report::{Counts, ImageSummary, Report, Role, StepKind};

pub fn json(report: &Report) -> String {
    let text = serde_json::to_string_pretty(report).expect("a report has only string keys");
    // JSON itself escapes only the first 32 control codes, and this too may reach a terminal.
    let escape = |c| c != '\n' && acts_on_display(c);
    replace(&text, escape, |c| format!("\\u{:04x}", u32::from(c))).into_owned() + "\n"
}

/// Spells out whatever would command a terminal or reorder the text around it.
pub fn inert(text: &str) -> Cow<'_, str> {
    replace(text, acts_on_display, |c| c.escape_default().to_string())
}

fn acts_on_display(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn replace(text: &str, wanted: impl Fn(char) -> bool, with: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(&wanted) {
        return text.into();
    }
    let mut replaced = String::with_capacity(text.len());
    for c in text.chars() {
        if wanted(c) {
            replaced += &with(c);
        } else {
            replaced.push(c);
        }
    }
    replaced.into()
}

/// A column of the cost table.
struct Cost {
    heading: &'static str,
    count: fn(&Counts) -> usize,
}

const COSTS: [Cost; 8] = {
    const fn cost(heading: &'static str, count: fn(&Counts) -> usize) -> Cost {
        Cost { heading, count }
    }
    [
        cost("dirty pages", |counts| counts.dirty_pages),
        cost("fixups", |counts| counts.fixups),
        cost("selectors", |counts| counts.selrefs),
        cost("classes", |counts| counts.classes),
        cost("realized", |counts| counts.realized_classes),
        cost("categories", |counts| counts.categories),
        cost("+load", |counts| counts.load_methods),
        cost("inits", |counts| counts.initializers),
    ]
};

/// The launch in a few numbers, each with its noun.
fn headline(report: &Report) -> [(usize, String); 5] {
    [
        (report.launch_images().count(), "image"),
        (report.count_steps(StepKind::Load), "+load method"),
        (report.count_steps(StepKind::Initializer), "initializer"),
        (report.total(|counts| counts.dirty_pages), "dirty page"),
        (report.findings.len(), "finding"),
    ]
    .map(|(count, noun)| {
        (
            count,
            format!("{noun}{}", if count == 1 { "" } else { "s" }),
        )
    })
}

/// The architecture and platform.
fn target(report: &Report) -> String {
    match &report.platform {
        Some(platform) => format!("{}, {platform}", report.arch),
        None => report.arch.clone(),
    }
}

/// Why an image is, or is not, loaded.
fn provenance(image: &ImageSummary, names: &ShortNames) -> String {
    if let Some(reason) = &image.unreadable {
        return format!("not read: {reason}");
    }
    let mut text = match &image.loaded_by {
        Some(client) if image.role == Role::Linked => format!("linked by {}", names.of(client)),
        _ => image.role.label().to_owned(),
    };
    if image.delayed {
        text += ", initialized at first use";
    }
    if image.encrypted {
        text += ", encrypted";
    }
    text
}

/// Calls an image by its file's name, unless another has the same.
struct ShortNames<'a>(std::collections::HashMap<&'a str, usize>);

impl<'a> ShortNames<'a> {
    fn new(report: &'a Report) -> Self {
        let mut uses = std::collections::HashMap::new();
        for image in &report.images {
            *uses.entry(image.name()).or_default() += 1;
        }
        Self(uses)
    }

    fn of<'p>(&self, path: &'p str) -> &'p str {
        let name = crate::report::leaf(path);
        if self.0.get(name) == Some(&1) {
            name
        } else {
            path
        }
    }
}

fn thousands(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}
