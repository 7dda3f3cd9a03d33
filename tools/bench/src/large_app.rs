//! `objrun explain` on an app of 100 images and 100,000 classes, and on one a tenth that size.

use crate::measure::{output, take_turns};
use crate::report::{Goal, Goals, Table, figure, ratio};
use crate::{Bench, app};
use anyhow::{Result, ensure};
use std::path::PathBuf;

const CLASSES_PER_IMAGE: usize = 1_000;
const IMAGES: [usize; 2] = [10, 100];

pub fn measure(bench: &Bench, goals: &mut Goals) -> Result<()> {
    if !bench.wants("explain/large-app") {
        return Ok(());
    }
    let (workshop, runtime) = (&bench.workshop, &bench.modes()[0]);
    let link = |name: &str, objects: &[PathBuf], flags: &[&str]| {
        runtime.link(workshop, &format!("large-app/{name}"), objects, flags)
    };
    let library = |name: &str, objects: &[PathBuf]| {
        let install_name = format!("@loader_path/{name}");
        link(
            name,
            objects,
            &["-dynamiclib", "-install_name", &install_name],
        )
    };
    let root = library("root.dylib", &runtime.compile_all(workshop, &["root.m"])?)?;

    // Compiling every class would take many minutes, so each image is one object, its classes renamed.
    workshop.write("app/one-image.m", app::source(0..CLASSES_PER_IMAGE)?)?;
    let object = runtime.compile(workshop, "app/one-image.m", &["-O1"], &[])?;
    let object = fs_err::read(workshop.path(object))?;
    let mut libraries = Vec::new();
    for number in 0..IMAGES[1] {
        let (old, new) = (b"Generated", format!("Image{number:04}"));
        let mut renamed = object.clone();
        for at in (0..object.len()).filter(|&at| object[at..].starts_with(old)) {
            renamed[at..][..old.len()].copy_from_slice(new.as_bytes());
        }
        let copy = PathBuf::from(format!("app/{new}.o"));
        workshop.write(&copy, renamed)?;
        libraries.push(library(&format!("{new}.dylib"), &[copy, root.clone()])?);
    }

    workshop.write("app/empty.c", "int main(void) {}\n")?;
    let main = runtime.compile(workshop, "app/empty.c", &[], &[])?;
    let mut commands = Vec::new();
    for images in IMAGES {
        let objects = [&libraries[..images], std::slice::from_ref(&main)].concat();
        let mut command = bench.objrun("explain");
        command
            .arg(link(&format!("main-{images}"), &objects, &[])?)
            .arg("--json");
        let seen = output(&mut command)?
            .matches(&format!("\"classes\": {CLASSES_PER_IMAGE},"))
            .count();
        ensure!(seen == images, "{command:?} read {seen} of the images");
        commands.push(command);
    }
    let costs = take_turns(&mut commands, bench.args.rounds)?;

    let mut table = Table::new(
        "Explaining a large app",
        &["", "CPU time, ms", "Peak memory, MB"],
    );
    for (images, cost) in IMAGES.iter().zip(&costs) {
        let name = format!("{images} images, {} classes", images * CLASSES_PER_IMAGE);
        table.add(&name, [figure(cost.cpu_ms), figure(cost.peak_mb)]);
    }
    let growth = costs[1].cpu_ms / costs[0].cpu_ms;
    table.add(
        "Growth",
        [ratio(growth), ratio(costs[1].peak_mb / costs[0].peak_mb)],
    );
    table.print();
    goals.add(
        "Time of explain, for ten times the app",
        growth,
        Goal::AtMost(12.0),
    );
    Ok(())
}
