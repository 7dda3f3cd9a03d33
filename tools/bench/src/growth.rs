//! Whether objrun's other jobs grow in step with their input: each at one size and at ten times it.

use crate::measure::{output, take_turns};
use crate::report::{Table, figure, ratio};
use crate::runtime::Runtime;
use crate::{Bench, app};
use anyhow::Result;
use std::process::Command;

/// Prepares the command that does a job for this many classes.
type Job = fn(&Bench, &Runtime, usize) -> Result<Command>;

/// Name, usual number of classes, how many of the modes can do it, job.
const JOBS: [(&str, usize, usize, Job); 3] = [
    ("cc", 20, 2, compile),
    ("dlopen", 1_000, 2, open_library),
    ("explain", 1_000, 1, explain),
];

fn compile(bench: &Bench, runtime: &Runtime, classes: usize) -> Result<Command> {
    let source = format!("app/whole-{classes}.m");
    let text = app::source(0..classes)? + "int main(void) { return use_from_0(); }\n";
    bench.workshop.write(&source, text)?;
    let mut command = runtime.compiler(&bench.workshop);
    command.args([
        "-O2",
        "-Isources",
        "-DRUNTIME_OBJRUN",
        &source,
        "-o",
        "app/whole",
    ]);
    Ok(command)
}

fn open_library(bench: &Bench, runtime: &Runtime, classes: usize) -> Result<Command> {
    let workshop = &bench.workshop;
    let objects = app::objects(workshop, runtime, classes)?;
    let library = runtime.link(
        workshop,
        &format!("app-{classes}.dylib"),
        &objects,
        &["-dynamiclib"],
    )?;
    let mut command = runtime.run(
        workshop,
        &runtime.build(workshop, "open", &["programs/open.c"])?,
    );
    command.arg(library);
    Ok(command)
}

fn explain(bench: &Bench, runtime: &Runtime, classes: usize) -> Result<Command> {
    let mut command = bench.objrun("explain");
    command.arg(app::build(&bench.workshop, runtime, classes)?);
    Ok(command)
}

pub fn measure(bench: &Bench) -> Result<()> {
    let header = ["", "Usual size", "Ten times that", "Growth"];
    let mut table = Table::new("Growth, in milliseconds of CPU time", &header);
    for (name, classes, modes, job) in JOBS {
        if !bench.wants(&format!("growth/{name}")) {
            continue;
        }
        for runtime in &bench.modes()[..modes] {
            let mut commands = [
                job(bench, runtime, classes)?,
                job(bench, runtime, 10 * classes)?,
            ];
            // Shows why, if it fails.
            output(&mut commands[0])?;
            let costs = take_turns(&mut commands, bench.args.rounds)?;
            let (usual, large) = (costs[0].cpu_ms, costs[1].cpu_ms);
            let title = format!("{name}, {classes} classes, {}", runtime.kind.label());
            table.add(&title, [figure(usual), figure(large), ratio(large / usual)]);
        }
    }
    table.print();
    Ok(())
}
