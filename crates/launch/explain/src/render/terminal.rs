//! The report as lines of text: one screen of it, or chosen parts in full.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clap::ValueEnum;
use console::{Alignment, measure_text_width, pad_str, style};

use super::{COSTS, ShortNames, headline, inert, provenance, target, thousands};
use crate::report::{Changes, Finding, ImageSummary, Report};

const SCREEN_LINES: usize = 48;
const SCREEN_COLUMNS: usize = 120;
/// One long name does not push a whole column aside.
const WIDEST_COLUMN: usize = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Part {
    Images,
    Steps,
    Costs,
    Findings,
}

/// A titled list, of which a summary shows the first entries.
struct Section {
    title: String,
    /// A table's column headings.
    headings: Option<String>,
    /// Each is one or more lines.
    entries: Vec<Vec<String>>,
    /// The option that shows them all.
    option: &'static str,
}

impl Section {
    fn new(title: &str, option: &'static str, lines: Vec<String>) -> Self {
        Self {
            title: title.to_owned(),
            headings: None,
            entries: lines.into_iter().map(|line| vec![line]).collect(),
            option,
        }
    }

    fn write(&self, most: usize, lines: &mut Vec<String>) {
        if self.entries.is_empty() {
            return;
        }
        // Saying that one line was left out would take that line.
        let shown = match self.entries.get(most..) {
            Some([only]) if only.len() == 1 => most + 1,
            _ => most.min(self.entries.len()),
        };
        lines.extend([String::new(), style(&self.title).bold().to_string()]);
        let entries = self.entries[..shown].iter().flatten();
        lines.extend((self.headings.iter().chain(entries)).map(|line| format!("  {line}")));
        if shown < self.entries.len() {
            let rest = thousands(self.entries.len() - shown);
            let hint = format!("  ... and {rest} more ({})", self.option);
            lines.push(style(hint).dim().to_string());
        }
    }
}

/// As much of every part as fits one screen.
pub fn summary(report: &Report) -> String {
    let sections = sections(report, Part::value_variants());
    let mut layouts = (1..=SCREEN_LINES).map(|most| lay_out(report, &sections, most));
    let shortest = layouts.next().unwrap_or_default();
    let fitting = layouts
        .take_while(|lines| lines.len() <= SCREEN_LINES)
        .last();
    let cut =
        |line: &String| console::truncate_str(line, SCREEN_COLUMNS, "...").into_owned() + "\n";
    fitting.unwrap_or(shortest).iter().map(cut).collect()
}

/// The given parts, with nothing left out.
pub fn in_full(report: &Report, parts: &[Part]) -> String {
    lay_out(report, &sections(report, parts), usize::MAX).join("\n") + "\n"
}

/// What differs from the baseline, and the verdict.
pub fn changes(changes: &Changes) -> String {
    let rows = [("+", &changes.added), ("-", &changes.removed)]
        .into_iter()
        .flat_map(|(sign, items)| items.iter().map(move |item| (sign, item)))
        .map(|(sign, item)| vec![sign.to_owned(), item.kind.clone(), item.title()]);
    let mut lines = table(rows, |_| Alignment::Left);
    let (added, removed) = (changes.added.len(), changes.removed.len());
    lines.push(match (added, removed) {
        (0, 0) => "No change from the baseline.".to_owned(),
        (0, _) => format!("Against the baseline: nothing added, {removed} removed."),
        _ => format!("Worse than the baseline: {added} added, {removed} removed."),
    });
    lines.join("\n") + "\n"
}

fn lay_out(report: &Report, sections: &[Section], most: usize) -> Vec<String> {
    let figures = headline(report).map(|(count, noun)| format!("{} {noun}", thousands(count)));
    let mut lines = vec![
        format!("{} ({})", style(inert(&report.name)).bold(), target(report)),
        format!("At launch: {}", figures.join(", ")),
    ];
    for section in sections {
        section.write(most, &mut lines);
    }
    lines
}

fn sections(report: &Report, parts: &[Part]) -> Vec<Section> {
    let names = &ShortNames::new(report);
    let mut sections = Vec::new();
    for part in parts {
        match part {
            Part::Images => sections.extend([
                images("Images, in load order", report.launch_images(), names),
                images("Not loaded at launch", report.other_images(), names),
            ]),
            Part::Steps => sections.push(steps(report, names)),
            Part::Costs => sections.push(costs(report, names)),
            Part::Findings => sections.extend([
                findings("Findings", &report.findings, names),
                findings(
                    "If the plug-ins are opened",
                    &report.plug_in_findings,
                    names,
                ),
            ]),
        }
    }
    let mut notes = Section::new("Notes", "--all", Vec::new());
    notes.entries = report.notes.iter().map(|note| wrap(note, "")).collect();
    sections.push(notes);
    sections
}

fn images<'a>(
    title: &str,
    images: impl Iterator<Item = &'a ImageSummary>,
    names: &ShortNames,
) -> Section {
    let rows = images.map(|image| vec![names.of(&image.path).to_owned(), provenance(image, names)]);
    Section::new(title, "--show images", table(rows, |_| Alignment::Left))
}

fn steps(report: &Report, names: &ShortNames) -> Section {
    let rows = report.steps.iter().zip(1..).map(|(step, number)| {
        vec![
            thousands(number),
            names.of(&step.image).to_owned(),
            step.title(),
        ]
    });
    let lines = table(rows, |column| match column {
        0 => Alignment::Right,
        _ => Alignment::Left,
    });
    let title = match busiest(report, names) {
        Some(tally) => format!("Before main, in order (led by {tally})"),
        None => "Before main, in order".to_owned(),
    };
    Section::new(&title, "--show steps", lines)
}

/// The images with most steps, where there are too many to take in at a glance.
fn busiest(report: &Report, names: &ShortNames) -> Option<String> {
    let steps = |image: &ImageSummary| image.counts.load_methods + image.counts.initializers;
    let mut images: Vec<_> = report.launch_images().filter(|it| steps(it) > 0).collect();
    images.sort_by_key(|image| Reverse(steps(image)));
    let describe = |image: &&ImageSummary| {
        format!(
            "{}: {}",
            inert(names.of(&image.path)),
            thousands(steps(image))
        )
    };
    let tally: Vec<_> = images.iter().take(3).map(describe).collect();
    (images.len() > 1 && report.steps.len() > 10).then(|| tally.join(", "))
}

fn costs(report: &Report, names: &ShortNames) -> Section {
    let row = |name: &str, cells: [String; COSTS.len()]| [&[name.to_owned()][..], &cells].concat();
    let headings = row("", COSTS.map(|cost| cost.heading.to_owned()));
    let rows = report.heaviest().into_iter().map(|image| {
        let counts = COSTS.map(|cost| thousands((cost.count)(&image.counts)));
        match names.of(&image.path) {
            name if image.loaded_at_launch => row(name, counts),
            name => row(&format!("({name})"), counts),
        }
    });
    let mut lines = table([headings].into_iter().chain(rows), |column| match column {
        0 => Alignment::Left,
        _ => Alignment::Right,
    });
    let title = match report.other_images().next() {
        Some(_) => "Cost, heaviest first (those in brackets are not loaded at launch)",
        None => "Cost, heaviest first",
    };
    Section {
        headings: Some(style(lines.remove(0)).dim().to_string()),
        ..Section::new(title, "--show costs", lines)
    }
}

fn findings(title: &str, findings: &[Finding], names: &ShortNames) -> Section {
    let mut tally = BTreeMap::<_, usize>::new();
    for finding in findings {
        *tally.entry(finding.kind).or_default() += 1;
    }
    let tally: Vec<_> = (tally.iter())
        .map(|(kind, &count)| format!("{} {}", thousands(count), kind.label()))
        .collect();
    let title = format!("{title}: {}", tally.join(", "));
    let mut section = Section::new(&title, "--show findings", Vec::new());
    let mut last_remedy = "";
    for finding in findings {
        let kind = style(finding.kind.label()).yellow();
        let mut heading = format!("{kind}  {}", inert(&finding.subject));
        if let Some(image) = &finding.within {
            heading += &format!("  (in {})", inert(names.of(image)));
        }
        let mut lines = vec![heading];
        lines.extend(wrap(&finding.detail, "  "));
        if std::mem::replace(&mut last_remedy, finding.remedy) != finding.remedy {
            lines.extend(wrap(&format!("Remedy: {}", finding.remedy), "  "));
        }
        section.entries.push(lines);
    }
    section
}

fn wrap(text: &str, indent: &str) -> Vec<String> {
    let options = textwrap::Options::new(SCREEN_COLUMNS - 2)
        .initial_indent(indent)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    let text = inert(text);
    textwrap::wrap(&text, options)
        .into_iter()
        .map(String::from)
        .collect()
}

fn table(rows: impl Iterator<Item = Vec<String>>, align: fn(usize) -> Alignment) -> Vec<String> {
    let rows: Vec<Vec<String>> = rows
        .map(|row| row.iter().map(|cell| inert(cell).into_owned()).collect())
        .collect();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len))
        .map(|column| {
            let widths = rows.iter().map(|row| measure_text_width(&row[column]));
            widths.max().unwrap_or(0).min(WIDEST_COLUMN)
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = (row.iter().enumerate())
            .map(|(column, cell)| pad_str(cell, widths[column], align(column), None));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
