//! `objrun explain` on a large file, against LIEF merely parsing it.

use crate::Bench;
use crate::measure::{output, take_turns};
use crate::report::{Goal, Goals, Table, figure, ratio};
use anyhow::Result;

/// Prints the milliseconds that the parse alone took, without Python's start or LIEF's import.
const PARSE: &str = "import lief, sys, time
start = time.perf_counter()
binary = lief.MachO.parse(sys.argv[1])
print((time.perf_counter() - start) * 1000)
assert binary";

pub fn measure(bench: &Bench, goals: &mut Goals) -> Result<()> {
    let Some(file) = (bench.args.explain.as_ref()).filter(|_| bench.wants("explain/lief")) else {
        return Ok(());
    };
    let file = fs_err::canonicalize(file)?;
    let mut commands = [
        bench.objrun("explain"),
        bench.workshop.command(&bench.args.python),
    ];
    commands[0].arg(&file).arg("--json");
    commands[1].args(["-c", PARSE]).arg(&file);

    let (mut explain_ms, mut parse_ms) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..bench.args.rounds {
        parse_ms = parse_ms.min(output(&mut commands[1])?.trim().parse()?);
        explain_ms = explain_ms.min(take_turns(&mut commands[..1], 1)?[0].wall_ms);
    }
    let costs = take_turns(&mut commands, 1)?;

    let mut table = Table::new(
        "Reading a large file",
        &["", "objrun explain", "LIEF", "Lead"],
    );
    for (what, unit, ours, theirs, goal) in [
        ("Time", "ms", explain_ms, parse_ms, 10.0),
        ("Peak memory", "MB", costs[0].peak_mb, costs[1].peak_mb, 4.0),
    ] {
        let cells = [figure(ours), figure(theirs), ratio(theirs / ours)];
        table.add(&format!("{what}, {unit}"), cells);
        let name = format!("{what} of explain, against LIEF");
        goals.add(&name, theirs / ours, Goal::AtLeast(goal));
    }
    table.print();
    Ok(())
}
