//! `objrun explain`: its options, its output and its exit status.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use objrun_image::Arch;

use crate::baseline::Baseline;
use crate::error::{Error, Result};
use crate::input::{Choice, Input};
use crate::render::terminal::{self, Part};
use crate::render::{self, inert};
use crate::report::Changes;
use crate::report::Report;

const EXAMPLES: &str = "\
Examples:
  objrun explain Shop.ipa                          one screen about the launch
  objrun explain Shop.app --show steps             every +load and initializer, in order
  objrun explain Shop.app --html launch.html       a page to explore
  objrun explain Shop.app --json > launch.json     save a baseline...
  objrun explain Shop.app --baseline launch.json   ...and fail if the launch has grown

Exits 0 with a report, 1 if --baseline finds something new, and 2 on unreadable input.";

#[derive(clap::Args, Debug)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Mach-O file, .app, .framework, .xcframework or .ipa
    path: PathBuf,

    /// x86_64, arm64 or arm64e [default: arm64, or else what the file has]
    #[arg(long, value_name = "NAME")]
    arch: Option<Arch>,

    /// Which build of an .xcframework, such as ios, ios-simulator or macos
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,

    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,

    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Print what was added and removed since this report was saved with --json
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,

    /// Print these parts in full, instead of the summary
    #[arg(
        long,
        value_name = "PART",
        value_delimiter = ',',
        conflicts_with = "json"
    )]
    show: Vec<Part>,

    /// Print every part in full
    #[arg(long, conflicts_with = "show")]
    all: bool,
}

/// Carries out the command, printing any error, and returns its exit status.
pub fn run(args: &Args) -> u8 {
    match report(args).and_then(|report| present(args, &report).map(|()| report)) {
        Ok(report) => u8::from(report.changes.as_ref().is_some_and(Changes::is_regression)),
        Err(error) => {
            _ = writeln!(io::stderr(), "objrun: {}", inert(&error.to_string()));
            2
        }
    }
}

fn report(args: &Args) -> Result<Report> {
    if let Some(page) = args.html.as_ref().and_then(|path| path.canonicalize().ok())
        && args
            .baseline
            .iter()
            .chain([&args.path])
            .any(|input| input.canonicalize().is_ok_and(|input| input == page))
    {
        return Err(Error::new(
            page.display(),
            "--html would replace this input",
        ));
    }
    let baseline = args.baseline.as_deref().map(Baseline::open).transpose()?;
    let choice = Choice {
        arch: args.arch,
        platform: args.platform.clone(),
    };
    let spinner = spinner();
    let progress = |activity: &str| spinner.set_message(inert(activity).into_owned());
    progress("Looking for images");
    let mut report = crate::explain(&Input::open(&args.path, &choice)?, args.arch, &progress)?;
    if let Some(baseline) = baseline {
        baseline.compare(&mut report);
    }
    Ok(report)
}

/// Draws only on a terminal, and clears itself when dropped.
fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("a valid template");
    let spinner = ProgressBar::new_spinner().with_style(style);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}

fn present(args: &Args, report: &Report) -> Result<()> {
    if let Some(path) = &args.html {
        std::fs::write(path, render::html::page(report))
            .map_err(|error| Error::new(path.display(), error))?;
    }
    let changes = report.changes.as_ref().map(terminal::changes);
    if args.json {
        _ = io::stderr().write_all(changes.unwrap_or_default().as_bytes());
        return print(&render::json(report));
    }
    let parts = if args.all {
        clap::ValueEnum::value_variants()
    } else {
        &args.show[..]
    };
    print(&match (parts, changes) {
        ([], None) => terminal::summary(report),
        ([], Some(changes)) => changes,
        (_, None) => terminal::in_full(report, parts),
        (_, Some(changes)) => terminal::in_full(report, parts) + "\n" + &changes,
    })
}

/// A reader that stops early, like `head`, is no failure.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new("standard output", error))
        }
        _ => Ok(()),
    }
}
