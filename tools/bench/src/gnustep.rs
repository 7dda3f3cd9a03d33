//! The distribution's own GNUstep programs, on GCC's runtime and under `objrun run`.

use crate::Bench;
use crate::measure::{output, race};
use crate::report::{Goal, Goals, Table, figure, ratio};
use anyhow::Result;
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

const ENTRIES: usize = 20_000;

/// Writes a job's input, and returns the program's arguments.
type Prepare = fn(&Bench) -> Result<Vec<String>>;

/// Name, title, program, runs per round, input.
const JOBS: [(&str, &str, &str, u32, Prepare); 4] = [
    ("lsar-list", "lsar -j, 20,000 entries", "lsar", 1, archive),
    (
        "plparse",
        "plparse, 20,000 records",
        "plparse",
        1,
        property_list,
    ),
    (
        "autogsdoc",
        "autogsdoc, Foundation's headers",
        "autogsdoc",
        1,
        headers,
    ),
    ("lsar-version", "lsar -v", "lsar", 10, |_| {
        Ok(vec!["-v".into()])
    }),
];

fn archive(bench: &Bench) -> Result<Vec<String>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for entry in 0..ENTRIES {
        let name = format!("folder{}/file{entry}.txt", entry % 100);
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        writeln!(zip, "entry {entry}")?;
    }
    (bench.workshop).write("entries.zip", zip.finish()?.into_inner())?;
    Ok(vec!["-j".into(), "entries.zip".into()])
}

fn property_list(bench: &Bench) -> Result<Vec<String>> {
    let mut text = b"(\n".to_vec();
    for record in 0..ENTRIES {
        let tags = format!("(red, green, tag{})", record % 50);
        let place = format!("{{ x = {}; y = {}; }}", record % 640, record % 480);
        writeln!(
            text,
            "{{ id = {record}; name = \"Record {record}\"; tags = {tags}; at = {place}; }},"
        )?;
    }
    writeln!(text, "{{}}\n)")?;
    bench.workshop.write("records.plist", text)?;
    Ok(vec!["records.plist".into()])
}

fn headers(bench: &Bench) -> Result<Vec<String>> {
    let mut config = bench.workshop.command("gnustep-config");
    let folder = output(config.arg("--variable=GNUSTEP_SYSTEM_HEADERS"))?;
    let folder = format!("{}/Foundation", folder.trim());
    let mut names = (fs_err::read_dir(&folder)?)
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect::<Result<Vec<_>>>()?;
    names.sort();
    fs_err::create_dir_all(bench.workshop.path("documents"))?;
    let options = [
        ["-HeaderDirectory", &folder],
        ["-DocumentationDirectory", "documents"],
        ["-IgnoreDependencies", "YES"],
    ];
    let options = options.into_iter().flatten().map(str::to_owned);
    Ok(options.chain(names).collect())
}

pub fn measure(bench: &Bench, goals: &mut Goals) -> Result<()> {
    let header = ["", "objrun", "GCC", "Lead"];
    let mut table = Table::new("GNUstep programs, in milliseconds of CPU time", &header);
    for (name, title, program, runs_per_round, prepare) in JOBS {
        if !bench.wants(&format!("gnustep/{name}")) {
            continue;
        }
        let (program, arguments) = (format!("/usr/bin/{program}"), prepare(bench)?);
        let mut commands = [bench.objrun("run"), bench.workshop.command(&program)];
        commands[0].arg(&program).args(&arguments);
        commands[1].args(&arguments);
        let costs = race(&mut commands, bench.args.rounds * runs_per_round)?;
        let (ours, theirs) = (costs[0].cpu_ms, costs[1].cpu_ms);
        table.add(title, [figure(ours), figure(theirs), ratio(theirs / ours)]);
        goals.add(title, theirs / ours, Goal::AtLeast(1.25));
    }
    table.print();
    Ok(())
}
