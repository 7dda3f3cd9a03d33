//! Compares a launch with one that `--json` saved earlier.
//!
//! A saved report is read into types of its own, which hold only what identifies an image, a step
//! or a finding. They must go on accepting schema 1, whatever becomes of [`Report`].

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::limits;
use crate::report::{Changes, Item, Report, SCHEMA};

#[derive(Debug, Deserialize)]
pub struct Baseline {
    arch: String,
    images: Vec<SavedImage>,
    steps: Vec<SavedStep>,
    findings: Vec<SavedFinding>,
}

#[derive(Debug, Deserialize)]
struct SavedImage {
    path: String,
    loaded_at_launch: Option<bool>,
}

#[derive(Debug, Deserialize)]
struct SavedStep {
    kind: String,
    image: String,
    name: String,
}

#[derive(Debug, Deserialize)]
struct SavedFinding {
    kind: String,
    subject: String,
    winner: Option<String>,
}

impl Baseline {
    pub fn open(path: &Path) -> Result<Self> {
        let fail = |cause: String| Error::new(path.display(), cause);
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| {
                file.take(limits::BASELINE_BYTES + 1)
                    .read_to_end(&mut bytes)
            })
            .map_err(|error| fail(error.to_string()))?;
        if bytes.len() as u64 > limits::BASELINE_BYTES {
            let limit = limits::BASELINE_BYTES >> 20;
            return Err(fail(format!("a baseline may not exceed {limit} MiB")));
        }
        Self::parse(&bytes).map_err(fail)
    }

    pub fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            schema: u32,
        }
        let unreadable = |error| format!("not a report saved by `objrun explain --json`: {error}");
        // Windows shells and editors add a byte-order mark, and may re-encode.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        match serde_json::from_str(&text).map_err(unreadable)? {
            Versioned { schema: 1..=SCHEMA } => serde_json::from_str(&text).map_err(unreadable),
            Versioned { schema } => Err(format!(
                "this objrun reads baselines up to schema {SCHEMA}, not {schema}: upgrade it"
            )),
        }
    }

    /// Records in `report` how it differs from this baseline.
    pub fn compare(&self, report: &mut Report) {
        if self.arch != report.arch {
            let note = format!("The baseline is for {}, not {}.", self.arch, report.arch);
            report.notes.push(note);
        }
        // Reading the new report as a saved one ensures that both are seen alike.
        let current: Self = serde_json::to_value(&*report)
            .and_then(serde_json::from_value)
            .expect("a report is a valid baseline");
        let main = current.images.first().map_or("", |image| &image.path);
        let (old, new) = (self.items(main), current.items(main));
        report.changes = Some(Changes {
            added: difference(&new, &old),
            removed: difference(&old, &new),
        });
    }

    /// Calls the main image `main`, since renaming a program does not change its launch.
    fn items(&self, main: &str) -> Vec<Item> {
        let path = |path: &String| match self.images.first() {
            Some(first) if first.path == *path => main.to_owned(),
            _ => path.clone(),
        };
        let item = |kind: &str, name, image, winner| Item {
            kind: kind.to_owned(),
            name,
            image,
            winner,
        };
        let images = (self.images.iter())
            .filter(|image| image.loaded_at_launch != Some(false))
            .map(|image| item("image", path(&image.path), None, None));
        let steps = (self.steps.iter())
            .map(|step| item(&step.kind, step.name.clone(), Some(path(&step.image)), None));
        let findings = (self.findings.iter()).map(|found| {
            item(
                &found.kind,
                found.subject.clone(),
                None,
                found.winner.clone(),
            )
        });
        images.chain(steps).chain(findings).collect()
    }
}

/// What `these` has beyond `those`. Repeats count: initializers often share a name.
fn difference(these: &[Item], those: &[Item]) -> Vec<Item> {
    let mut unmatched = HashMap::<&Item, usize>::new();
    for item in those {
        *unmatched.entry(item).or_default() += 1;
    }
    let is_extra = |item: &&Item| match unmatched.get_mut(*item) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    these.iter().filter(is_extra).cloned().collect()
}
