//! What a progress says of itself when the program has set no text. It is in English.

use crate::prelude::*;

/// With a comma between thousands.
fn grouped(number: i64) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(number < 0);
    for place in (first_digit + 1..text.len().saturating_sub(2))
        .rev()
        .step_by(3)
    {
        text.insert(place, ',');
    }
    text
}

fn counted(count: i64, unit: &str) -> String {
    format!(
        "{} {unit}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

fn bytes(count: i64) -> Retained<NSString> {
    NSByteCountFormatter::stringFromByteCount_countStyle(
        count,
        NSByteCountFormatterCountStyle::FILE,
    )
}

fn remaining(seconds: f64) -> String {
    let units = [(86400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let (length, unit) = units
        .into_iter()
        .find(|&(length, _)| seconds >= length)
        .unwrap_or((1.0, "second"));
    format!(
        "About {} remaining",
        counted((seconds / length).round() as i64, unit)
    )
}

impl NSProgress {
    fn is_of_files(&self) -> bool {
        self.kind()
            .is_some_and(|kind| kind.text() == NSProgressKindFile.text())
    }

    pub(super) fn summary(&self) -> String {
        if !self.is_of_files() {
            return format!(
                "{}% completed",
                (self.fractionCompleted() * 100.0 + 1e-9).floor()
            );
        }
        let kind = self
            .fileOperationKind()
            .map(|kind| kind.to_string())
            .unwrap_or_default();
        let verb = match kind.strip_prefix("NSProgressFileOperationKind") {
            Some("DecompressingAfterDownloading") => "Decompressing",
            verb => verb.unwrap_or("Processing"),
        };
        let path = self.fileURL().and_then(|url| url.to_path());
        match (
            self.fileTotalCount().map(|count| count.longLongValue()),
            path.as_ref().and_then(|path| path.file_name()),
        ) {
            (None | Some(1), Some(name)) => format!("{verb} “{}”…", name.display()),
            (Some(count), _) => format!("{verb} {}…", counted(count, "file")),
            (None, None) => format!("{verb} files…"),
        }
    }

    pub(super) fn particulars(&self) -> String {
        let (completed, total) = (self.completedUnitCount(), self.totalUnitCount());
        let mut amount = match (self.isIndeterminate(), self.is_of_files()) {
            (true, _) => String::new(),
            (false, true) => format!("{} of {}", bytes(completed), bytes(total)),
            (false, false) => format!("{} of {}", grouped(completed), grouped(total)),
        };
        if let Some(speed) = self
            .throughput()
            .filter(|_| self.is_of_files() && !amount.is_empty())
        {
            amount += &format!(" ({}/sec)", bytes(speed.longLongValue()));
        }
        let time = self
            .estimatedTimeRemaining()
            .map(|time| remaining(time.doubleValue()));
        let parts = [Some(amount).filter(|amount| !amount.is_empty()), time];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" — ")
    }
}
