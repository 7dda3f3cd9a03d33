//! Two whole programs, at their usual size and at ten times that.

use crate::Bench;
use crate::measure::race;
use crate::report::Table;
use crate::runtime::Runtime;
use anyhow::Result;
use std::path::PathBuf;

fn compare(
    bench: &Bench,
    title: &'static str,
    takes_part: fn(&Runtime) -> bool,
    build: fn(&Bench, &Runtime) -> Result<PathBuf>,
) -> Result<()> {
    let runtimes: Vec<_> = bench.runtimes.iter().filter(|r| takes_part(r)).collect();
    let programs = (runtimes.iter())
        .map(|runtime| build(bench, runtime))
        .collect::<Result<Vec<_>>>()?;
    let mut table = Table::comparing(title, runtimes.iter().copied());
    for (name, size) in [("Usual size", "1"), ("Ten times that", "10")] {
        let mut commands = Vec::new();
        for (runtime, program) in runtimes.iter().zip(&programs) {
            let mut command = runtime.run(&bench.workshop, program);
            command.arg(size);
            commands.push(command);
        }
        let costs = race(&mut commands, bench.args.rounds)?;
        let times: Vec<_> = costs.iter().map(|cost| cost.cpu_ms).collect();
        table.add_comparison(name, &times);
    }
    table.print();
    Ok(())
}

fn build_interpreter(bench: &Bench, runtime: &Runtime) -> Result<PathBuf> {
    let sources = ["root.m", "programs/interpreter.arc.m"];
    runtime.build(&bench.workshop, "interpreter", &sources)
}

fn build_indexer(bench: &Bench, runtime: &Runtime) -> Result<PathBuf> {
    runtime.build_with_foundation(bench, "indexer", &["programs/indexer.m"])
}

pub fn measure(bench: &Bench) -> Result<()> {
    if bench.wants("program/interpreter") {
        let title = "An interpreter under ARC, in milliseconds of CPU time";
        compare(bench, title, Runtime::has_arc, build_interpreter)?;
    }
    if bench.wants("program/indexer") {
        let title = "A threaded Foundation indexer, in milliseconds of CPU time";
        compare(bench, title, Runtime::has_foundation, build_indexer)?;
    }
    Ok(())
}
