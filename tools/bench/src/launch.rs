//! Launch time and memory, from exec to exit.

use crate::measure::{self, Cost, output};
use crate::report::{Goal, Goals, Table, figure, ratio};
use crate::runtime::{Kind, Runtime};
use crate::workshop::let_settle;
use crate::{Bench, app};
use anyhow::Result;
use std::path::{self, Path, PathBuf};
use std::process::Command;

struct Size {
    classes: usize,
    name: &'static str,
    title: &'static str,
    launches_per_round: u32,
    /// The leads that the two modes must have in time, and that both must have in memory.
    time_goals: [f64; 2],
    memory_goal: f64,
    first_launch_goal: Option<f64>,
}

const SIZES: [Size; 2] = [
    Size {
        classes: 1_000,
        name: "launch/small",
        title: "1,000 classes",
        launches_per_round: 40,
        time_goals: [3.0, 3.0],
        memory_goal: 1.0,
        first_launch_goal: None,
    },
    Size {
        classes: 10_000,
        name: "launch/large",
        title: "10,000 classes",
        launches_per_round: 2,
        time_goals: [6.0, 4.0],
        memory_goal: 2.0,
        first_launch_goal: Some(3.0),
    },
];

/// The runtimes for an app, with ObjFW's wider selectors if it needs them.
fn runtimes_for(bench: &Bench, size: &Size) -> Result<Vec<Runtime>> {
    let mut runtimes = bench.runtimes.clone();
    if size.classes > 5_000 {
        runtimes.retain(|runtime| runtime.kind != Kind::Objfw);
        if let Some(prefix) = &bench.args.objfw_seluid24 {
            let objfw = Runtime::new(Kind::Objfw, &path::absolute(prefix)?, &bench.args.clang)?;
            runtimes.insert(runtimes.len() - 1, objfw);
        }
    }
    Ok(runtimes)
}

/// The Mach-O app's launch when objrun has no closure for it. It takes turns with `other`, so that
/// it finds the processor's caches as cold as the contenders did.
fn first_launch(bench: &Bench, program: &Path, other: &mut Command, launches: u32) -> Result<f64> {
    let cache = bench.workshop.path("empty-cache");
    let mut command = bench.runtimes[0].run(&bench.workshop, program);
    command.env("XDG_CACHE_HOME", &cache);
    let mut cost = Cost::UNMEASURED;
    for _ in 0..launches {
        fs_err::create_dir_all(&cache)?;
        measure::time(other)?;
        cost = cost.least(measure::time(&mut command)?);
        fs_err::remove_dir_all(&cache)?;
    }
    Ok(cost.wall_ms)
}

fn measure_app(bench: &Bench, size: &Size, goals: &mut Goals) -> Result<()> {
    let runtimes = runtimes_for(bench, size)?;
    let programs = (runtimes.iter())
        .map(|runtime| app::build(&bench.workshop, runtime, size.classes))
        .collect::<Result<Vec<_>>>()?;
    let_settle(&programs[0])?;
    let mut commands: Vec<Command> = (runtimes.iter().zip(&programs))
        .map(|(runtime, program)| runtime.run(&bench.workshop, program))
        .collect();

    let launches = bench.args.rounds * size.launches_per_round;
    let costs = measure::race(&mut commands, launches)?;
    let mut times: Vec<f64> = costs.iter().map(|cost| cost.wall_ms).collect();
    let first = first_launch(bench, &programs[0], &mut commands[1], launches)?;
    let memory = (commands.iter_mut())
        .map(|command| Ok(output(command.arg("peak"))?.trim().parse::<f64>()? / 1024.0))
        .collect::<Result<Vec<_>>>()?;

    let title = size.title;
    let mut table = Table::comparing(title, &runtimes);
    if let Some(leads) = table.add_comparison("Launch, ms", &times) {
        let wanted = size.time_goals.map(Goal::AtLeast);
        goals.add_modes(&format!("Launch, {title}"), leads, wanted);
    }
    if let Some(leads) = table.add_comparison("Peak memory, MB", &memory) {
        let wanted = [Goal::AtLeast(size.memory_goal); 2];
        goals.add_modes(&format!("Memory, {title}"), leads, wanted);
    }
    // A native program has no cache, so its first launch is like any other.
    times[0] = first;
    let leads = table.add_comparison("First launch, ms", &times);
    if let Some((leads, goal)) = leads.zip(size.first_launch_goal) {
        let name = format!("First launch, {title}, Mach-O");
        goals.add(&name, leads[0], Goal::AtLeast(goal));
    }
    table.print();
    Ok(())
}

/// Compares the smallest of programs with an empty one in C.
fn measure_smallest(
    bench: &Bench,
    goals: &mut Goals,
    (title, goal): (&'static str, f64),
    takes_part: fn(&Runtime) -> bool,
    build: impl Fn(&Runtime) -> Result<PathBuf>,
) -> Result<()> {
    let runtimes: Vec<_> = bench.runtimes.iter().filter(|it| takes_part(it)).collect();
    let (workshop, source) = (&bench.workshop, "sources/programs/empty.c");
    let mut clang = workshop.command(&bench.args.clang);
    clang.args(["-O2", source]);
    let mut commands = vec![workshop.command(workshop.build("empty", clang, [source])?)];
    for runtime in &runtimes {
        let program = build(runtime)?;
        commands.push(runtime.run(workshop, &program));
        if runtime.kind == Kind::MachO {
            let_settle(&program)?;
        }
    }
    let costs = measure::race(&mut commands, bench.args.rounds * 40)?;
    let multiple = |index: usize| costs[index].wall_ms / costs[0].wall_ms;

    let mut header = vec!["", "Empty C program"];
    header.extend(runtimes.iter().map(|runtime| runtime.kind.label()));
    let mut table = Table::new(title, &header);
    table.add("Launch, ms", costs.iter().map(|cost| figure(cost.wall_ms)));
    table.add(
        "Against the C program",
        (0..costs.len()).map(multiple).map(ratio),
    );
    table.print();
    let name = format!("{title}, against an empty C program");
    goals.add_modes(&name, [1, 2].map(multiple), [Goal::AtMost(goal); 2]);
    Ok(())
}

pub fn measure(bench: &Bench, goals: &mut Goals) -> Result<()> {
    if bench.wants("launch/one-object") {
        let sources = ["root.m", "programs/one-object.m"];
        let build = |runtime: &Runtime| runtime.build(&bench.workshop, "one-object", &sources);
        measure_smallest(bench, goals, ("One object", 2.0), |_| true, build)?;
    }
    if bench.wants("launch/foundation") {
        let build =
            |it: &Runtime| it.build_with_foundation(bench, "one-line", &["programs/one-line.m"]);
        let row = ("One line of Foundation", 4.0);
        measure_smallest(bench, goals, row, Runtime::has_foundation, build)?;
    }
    (SIZES.iter())
        .filter(|size| bench.wants(size.name))
        .try_for_each(|size| measure_app(bench, size, goals))
}
