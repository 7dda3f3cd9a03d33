//! Everything that `objrun explain` reads, through to each form that it writes.

use std::io::{Cursor, Write};

use objrun_explain::render::{self, html, terminal};
use objrun_explain::report::{Report, SCHEMA};
use objrun_explain::{Baseline, Choice, Input};
use objrun_image::demangle;
use zip::write::SimpleFileOptions;

/// Precedes each file of a bundle. Then come its name, a line break and its contents.
const SEPARATOR: &[u8] = b"\n--file--";

/// One image, for its Objective-C metadata.
pub fn file(data: &[u8]) {
    explain(pack([(&b"A.app/A"[..], data)]));
}

/// Several files, their names included, with no checksum to stop damage from being read. A name
/// that ends with `@` is a link.
pub fn bundle(data: &[u8]) {
    let starts: Vec<_> = memchr::memmem::find_iter(data, SEPARATOR)
        .chain([data.len()])
        .collect();
    let files = starts.windows(2).filter_map(|ends| {
        let file = data.get(ends[0] + SEPARATOR.len()..ends[1])?;
        let (name, contents) = file.split_at(file.iter().position(|&byte| byte == b'\n')?);
        Some((name, &contents[1..]))
    });
    archive(&pack(files));
}

/// Leaves out a file whose name is taken.
fn pack<'a>(files: impl IntoIterator<Item = (&'a [u8], &'a [u8])>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, contents) in files {
        let name = String::from_utf8_lossy(&name[..name.len().min(2000)]);
        if let Some(link) = name.strip_suffix('@') {
            _ = zip.add_symlink(link, String::from_utf8_lossy(contents), options);
        } else if zip.start_file(name, options).is_ok() {
            zip.write_all(contents).expect("memory takes any write");
        }
    }
    zip.finish().expect("memory takes any write").into_inner()
}

/// The bytes of an `.ipa`.
pub fn archive(data: &[u8]) {
    if let Some(mut report) = explain(data.to_vec()) {
        let saved = Baseline::parse(render::json(&report).as_bytes());
        saved.expect("a report is a baseline").compare(&mut report);
        let changes = report.changes.as_ref().expect("it was compared");
        assert!(changes.added.is_empty() && changes.removed.is_empty());
        check_forms(&report);
    }
}

fn explain(archive: Vec<u8>) -> Option<Report> {
    Input::from_archive("a.ipa".into(), Cursor::new(archive), &Choice::default())
        .and_then(|input| objrun_explain::explain(&input, None, &|_| {}))
        .inspect_err(|error| assert!(error.to_string().starts_with("a.ipa: "), "{error}"))
        .ok()
}

pub fn baseline(data: &[u8]) {
    if let Ok(baseline) = Baseline::parse(data) {
        let mut report = Report {
            schema: SCHEMA,
            ..Report::default()
        };
        baseline.compare(&mut report);
        check_forms(&report);
    }
}

fn check_forms(report: &Report) {
    let page = html::page(report);
    assert_eq!(page.matches("<script").count(), 1);
    let changes = report.changes.as_ref().map(terminal::changes);
    for text in [page, terminal::summary(report), render::json(report)]
        .iter()
        .chain(&changes)
    {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    }
}

/// A mangled name.
pub fn names(data: &[u8]) {
    let name = String::from_utf8_lossy(data);
    for plain in [demangle::symbol(&name), demangle::class(&name)] {
        assert!(plain.len() <= name.len().max(8192));
    }
}
