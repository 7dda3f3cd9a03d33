//! The runtime and Foundation tables: single operations, timed from inside the program in sources/rows.

use crate::Bench;
use crate::measure::output;
use crate::report::{Goal, Goals, MODES, Table, figure};
use crate::runtime::{Kind, Runtime};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// The rows that are cached sends to a handful of classes.
const CACHED_SENDS: [&str; 6] = [
    "send-one-site",
    "send-ten-sites",
    "send-cycle",
    "send-shuffled",
    "send-class",
    "send-super",
];

struct Program<'a> {
    runtime: &'a Runtime,
    path: PathBuf,
    /// The name and title of each row that the runtime can run.
    rows: Vec<(String, String)>,
}

impl<'a> Program<'a> {
    fn build(bench: &Bench, runtime: &'a Runtime) -> Result<Self> {
        let mut sources = vec!["root.m", "rows/timing.c", "rows/thing.m", "rows/sends.m"];
        sources.extend(["rows/classes.m", "rows/reflection.m", "rows/memory.m"]);
        sources.extend(runtime.has_arc().then_some("rows/handoff.arc.m"));
        Self::at(
            bench,
            runtime,
            runtime.build(&bench.workshop, "rows", &sources)?,
        )
    }

    fn at(bench: &Bench, runtime: &'a Runtime, path: PathBuf) -> Result<Self> {
        let rows = output(&mut runtime.run(&bench.workshop, &path))?
            .lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(name, title)| (name.to_owned(), title.to_owned()))
            .collect();
        Ok(Self {
            runtime,
            path,
            rows,
        })
    }
}

/// Each program's least nanoseconds for one row, and the checksum on which they all agree.
fn time_row(bench: &Bench, programs: &[Program], name: &str) -> Result<(Vec<f64>, String)> {
    let mut least = vec![f64::INFINITY; programs.len()];
    let mut agreed = None;
    for _ in 0..bench.args.rounds {
        for (program, least) in programs.iter().zip(&mut least) {
            if !program.rows.iter().any(|row| row.0 == name) {
                continue;
            }
            let printed = output(
                program
                    .runtime
                    .run(&bench.workshop, &program.path)
                    .arg(name),
            )?;
            let (time, checksum) = printed.trim().split_once(' ').context("no checksum")?;
            ensure!(
                agreed.get_or_insert_with(|| checksum.to_owned()) == checksum,
                "{name}: the checksum of {} differs from the first one",
                program.runtime.kind.label()
            );
            *least = least.min(time.parse()?);
        }
    }
    Ok((least, agreed.unwrap_or_default()))
}

type Leads<'a> = [(&'a str, [f64; MODES])];

fn add_goals(goals: &mut Goals, group: &str, leads: &Leads, mean_goal: f64) {
    for (mode, kind) in [Kind::MachO, Kind::Native].into_iter().enumerate() {
        let of_mode = leads.iter().map(|&(name, leads)| (name, leads[mode]));
        let Some((worst_row, worst)) = of_mode.clone().min_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        let (count, label) = (leads.len(), kind.label());
        let mean = (of_mode.map(|row| row.1.ln()).sum::<f64>() / count as f64).exp();
        let name = format!("Geometric mean of {count} {group}, {label}");
        goals.add(&name, mean, Goal::AtLeast(mean_goal));
        let name = format!("Worst of them ({worst_row}), {label}");
        goals.add(&name, worst, Goal::AtLeast(1.0));
    }
}

/// Prints the wanted rows whose names follow `prefix`, and returns the leads.
fn compare<'a>(
    bench: &Bench,
    title: &'static str,
    prefix: &str,
    programs: &'a [Program],
) -> Result<Vec<(&'a str, [f64; MODES])>> {
    let mut table = Table::comparing(title, programs.iter().map(|program| program.runtime));
    table.append("Name");
    table.append("Checksum");
    let mut leads = Vec::new();
    for (name, title) in &programs[0].rows {
        if bench.wants(&format!("{prefix}{name}")) {
            let (times, checksum) = time_row(bench, programs, name)?;
            leads.extend((table.add_comparison(title, &times)).map(|lead| (name.as_str(), lead)));
            table.append(name);
            table.append(&checksum);
        }
    }
    table.print();
    Ok(leads)
}

pub fn measure(bench: &Bench, goals: &mut Goals) -> Result<()> {
    if !bench.may_want("row/") {
        return Ok(());
    }
    let programs = (bench.runtimes.iter())
        .map(|runtime| Program::build(bench, runtime))
        .collect::<Result<Vec<_>>>()?;
    let mut leads = compare(bench, "Runtime, in nanoseconds", "row/", &programs)?;
    add_goals(goals, "runtime rows", &leads, 2.0);
    leads.retain(|row| CACHED_SENDS.contains(&row.0));
    add_goals(goals, "cached sends", &leads, 1.3);
    Ok(())
}

/// No one row may carry the mean.
const GREATEST_COUNTED_LEAD: f64 = 20.0;

pub fn measure_foundation(bench: &Bench, goals: &mut Goals) -> Result<()> {
    if !bench.may_want("foundation/") {
        return Ok(());
    }
    let sources = ["rows/timing.c", "rows/foundation.m"];
    let build = |runtime: &Runtime| runtime.build_with_foundation(bench, "foundation", &sources);
    let programs = (bench.runtimes.iter().filter(|it| it.has_foundation()))
        .map(|runtime| Program::at(bench, runtime, build(runtime)?))
        .collect::<Result<Vec<_>>>()?;
    let mut leads = compare(
        bench,
        "Foundation, in nanoseconds",
        "foundation/",
        &programs,
    )?;
    for (_, row) in &mut leads {
        *row = row.map(|lead| lead.min(GREATEST_COUNTED_LEAD));
    }
    add_goals(goals, "Foundation rows", &leads, 4.0);
    Ok(())
}

/// Sends by the classes at a site, with message refs and without. They count towards no goal.
pub fn measure_sites(bench: &Bench) -> Result<()> {
    if !bench.may_want("site/") {
        return Ok(());
    }
    let plain: Vec<_> = bench
        .modes()
        .iter()
        .map(Runtime::with_plain_sends)
        .collect();
    let sources = ["root.m", "rows/timing.c", "rows/thing.m", "rows/sites.m"];
    let programs = (bench.runtimes.iter().chain(&plain))
        .map(|runtime| {
            Program::at(
                bench,
                runtime,
                runtime.build(&bench.workshop, "sites", &sources)?,
            )
        })
        .collect::<Result<Vec<_>>>()?;

    let mut table = Table::comparing(
        "Sends by the classes at a site, in nanoseconds",
        &bench.runtimes,
    );
    for heading in ["Mach-O, no refs", "native, no refs", "Name"] {
        table.append(heading);
    }
    for (name, title) in &programs[0].rows {
        if bench.wants(&format!("site/{name}")) {
            let (times, _) = time_row(bench, &programs, name)?;
            let (compared, plain) = times.split_at(bench.runtimes.len());
            table.add_comparison(title, compared);
            plain.iter().for_each(|&time| table.append(&figure(time)));
            table.append(name);
        }
    }
    table.print();
    Ok(())
}
