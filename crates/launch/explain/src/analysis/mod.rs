//! From an input to its report: plan each process, read each image once, then ask the questions.

mod clashes;
mod device;
mod facts;
mod findings;
mod images;
mod process;
mod steps;
mod world;

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use objrun_image::Arch;
use objrun_plan::{File, ImageFile, ImageId};

use self::facts::Facts;
use self::process::{PlannedProcess, Processes};
use self::world::{Catalogue, World};
use crate::error::Result;
use crate::input::Input;
use crate::report::{Finding, FindingKind, ImageSummary, Report, SCHEMA, listed};

/// The images that cannot be read, and why.
type Unreadable = BTreeMap<PathBuf, objrun_image::Error>;

/// `progress` is told what is being done.
pub fn explain(input: &Input, arch: Option<Arch>, progress: &dyn Fn(&str)) -> Result<Report> {
    progress(&format!("Reading {}", input.name));
    let main = open_main(input, arch)?;
    let (beside, mut unreadable) = open_others(input, main.image.arch, progress)?;
    let searched = Cell::new(0);
    let processes = Processes::plan(&main, &beside, input, &searched)?;
    let catalogue = read_images(input, &processes, &beside, &mut unreadable, progress)?;

    progress("Comparing classes and categories");
    let report_bytes = Cell::new(0);
    let world = |process| World::new(process, input, &catalogue, &report_bytes);
    let launch = world(&processes.main);
    let sequence = steps::sequence(&launch)?;
    let mut known = HashSet::new();
    let mut findings = new_findings(&launch, &mut known)?;
    let plug_in_findings = match &processes.with_plug_ins {
        Some(process) => new_findings(&world(process), &mut known.clone())?,
        None => Vec::new(),
    };
    for process in &processes.others {
        let program = input.relative(&process.plan[ImageId::ROOT].path);
        for finding in new_findings(&world(process), &mut known)? {
            let within = Some(program.clone());
            findings.push(Finding { within, ..finding });
        }
    }

    let mut report = Report {
        schema: SCHEMA,
        name: input.name.clone(),
        arch: main.image.arch.to_string(),
        platform: device::platform_name(&main.image).map(str::to_owned),
        images: images::list(
            input,
            &processes,
            &catalogue,
            &unreadable,
            &sequence.realized_classes,
        ),
        steps: sequence.steps,
        findings,
        plug_in_findings,
        notes: input.notes.clone(),
        changes: None,
    };
    report
        .notes
        .extend(notes(&report, &launch, processes.unchecked));
    Ok(report)
}

fn open(input: &Input, path: &Path) -> Result<File> {
    Ok(File {
        path: path.to_owned(),
        bytes: input.source.read(path)?,
        stamp: None,
    })
}

fn open_main(input: &Input, arch: Option<Arch>) -> Result<ImageFile> {
    let file = open(input, &input.main)?;
    if file.bytes.starts_with(b"!<arch>\n") {
        let cause = "a static library, which has no launch of its own: explain what links it";
        return Err(input.source.error(&input.main, cause));
    }
    let present = objrun_image::architectures(&file.bytes).unwrap_or_default();
    let is_present = |arch: &Arch| present.iter().any(|name| name.parse() == Ok(*arch));
    let arch = arch.or([Arch::Arm64, Arch::Arm64e, Arch::X86_64]
        .into_iter()
        .find(is_present));
    ImageFile::parse(file, arch.unwrap_or(Arch::Arm64))
        .map_err(|error| input.source.error(&input.main, error))
}

fn open_others(
    input: &Input,
    arch: Arch,
    progress: &dyn Fn(&str),
) -> Result<(BTreeMap<PathBuf, ImageFile>, Unreadable)> {
    let (mut images, mut unreadable) = (BTreeMap::new(), Unreadable::new());
    for (path, number) in input
        .images
        .iter()
        .zip(1..)
        .filter(|(path, _)| **path != input.main)
    {
        progress(&format!(
            "Opening {} ({number} of {})",
            input.relative(path),
            input.images.len()
        ));
        match ImageFile::parse(open(input, path)?, arch) {
            Ok(image) => drop(images.insert(path.clone(), image)),
            Err(objrun_image::Error::NotAnImage(_)) => {}
            Err(error) => drop(unreadable.insert(path.clone(), error)),
        }
    }
    Ok((images, unreadable))
}

/// Damage to an image of the launch is an error. Any other is only listed as unreadable.
fn read_images<'a>(
    input: &Input,
    processes: &'a Processes,
    beside: &'a BTreeMap<PathBuf, ImageFile>,
    unreadable: &mut Unreadable,
    progress: &dyn Fn(&str),
) -> Result<Catalogue<'a>> {
    let at_launch = processes.main.files().count();
    let planned = processes
        .all()
        .flat_map(PlannedProcess::files)
        .map(|(_, file)| &**file);
    let mut catalogue = Catalogue::new();
    for (number, ImageFile { image, file }) in planned.chain(beside.values()).enumerate() {
        if catalogue.contains_key(&*file.path) || unreadable.contains_key(&file.path) {
            continue;
        }
        let path = input.relative(&file.path);
        progress(&format!("Reading {path}"));
        match Facts::read(image, path) {
            Ok(facts) => drop(catalogue.insert(&file.path, facts)),
            Err(error) if number < at_launch => return Err(input.source.error(&file.path, error)),
            Err(error) => drop(unreadable.insert(file.path.clone(), error)),
        }
    }
    Ok(catalogue)
}

/// A finding's kind, subject, winner and images.
type Identity = (FindingKind, String, Option<String>, Vec<String>);

/// Gravest first, and without those that another process has given already. A process with an
/// unreadable image has none.
fn new_findings(world: &World, known: &mut HashSet<Identity>) -> Result<Vec<Finding>> {
    if world.in_load_order().count() < world.process.files().count() {
        return Ok(Vec::new());
    }
    let mut findings = findings::find(world)?;
    findings.retain(|finding| {
        let mut images = finding.images.clone();
        images.sort();
        known.insert((
            finding.kind,
            finding.subject.clone(),
            finding.winner.clone(),
            images,
        ))
    });
    findings.sort_by(|a, b| (a.kind, a.remedy, &a.subject).cmp(&(b.kind, b.remedy, &b.subject)));
    Ok(findings)
}

fn notes(report: &Report, launch: &World, unchecked: usize) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |wanted: &dyn Fn(&ImageSummary) -> bool, text: &str| {
        let names: Vec<_> = report
            .images
            .iter()
            .filter(|it| wanted(it))
            .map(|it| it.name().to_owned())
            .collect();
        if !names.is_empty() {
            notes.push(format!("{}: {text}", listed(names.into_iter())));
        }
    };
    note(
        &|image| image.encrypted,
        "encrypted by the App Store. Counts, libraries and symbols are exact. Class and method names cannot be read, \
         so duplicates and clashes may be missed, and each non-lazy class is taken to have a +load.",
    );
    note(
        &|image| !image.loaded_at_launch && device::is_swift_runtime(image.path.as_ref()),
        "carried for older systems. Current ones load their own copy from /usr/lib/swift.",
    );
    note(
        &|image| launch.input.is_bundle && image.loaded_at_launch && image.path.starts_with("../"),
        "found outside the bundle, so not shipped with it.",
    );
    note(
        &|image| image.delayed,
        "linked with delayed initialization. Mapped and bound at launch, but no step runs until first use. \
         What that would bring about is listed with the plug-ins' findings.",
    );
    for library in launch.process.missing.iter().filter(|library| library.weak) {
        if let Some(refusal) = findings::refusal(launch, library) {
            notes.push(format!(
                "{refusal}. It is weakly linked, so the launch goes on without it."
            ));
        }
    }
    if unchecked > 0 {
        notes.push(format!(
            "The launches of {unchecked} more executables in the bundle were not checked."
        ));
    }
    notes
}
