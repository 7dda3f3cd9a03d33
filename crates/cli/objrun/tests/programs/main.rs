//! Builds and runs the programs in `tests/` and `examples/`. docs/testing.md gives their format.

mod directives;
mod expected;
mod prediction;
mod sandbox;
mod valgrind;
mod variant;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Trial};

use directives::Script;
use sandbox::Sandbox;
use variant::Variant;

const OBJRUN: &str = env!("CARGO_BIN_EXE_objrun");
const EXTENSIONS: [&str; 5] = ["c", "m", "cc", "mm", "sh"];

#[derive(Clone)]
pub struct Test {
    /// `area/test`
    name: String,
    /// The file or folder.
    path: PathBuf,
    /// The file with the directives.
    source: PathBuf,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(3)
        .expect("the crate is in crates/cli/")
}

fn main() -> Result<()> {
    let (mut trials, mut names) = (Vec::new(), HashSet::new());
    for area in entries(&root().join("tests"))
        .into_iter()
        .chain([root().join("examples")])
    {
        for test in entries(&area).into_iter().filter_map(discover) {
            // They would share a folder.
            ensure!(
                names.insert(test.name.clone()),
                "two tests are called {}",
                test.name
            );
            match trials_of(&test) {
                Ok(more) => trials.extend(more),
                Err(error) => trials.push(trial(test.name, move || Err(error))),
            }
        }
    }
    ensure!(!names.is_empty(), "no test in {}", root().display());
    let arguments = Arguments::from_args();
    if !arguments.list {
        // A first run fetches and builds things, which must not count against some test's time.
        let prepared = Command::new(OBJRUN).arg("prepare").status()?;
        ensure!(prepared.success(), "objrun prepare failed");
    }
    libtest_mimic::run(&arguments, trials).exit()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn discover(path: PathBuf) -> Option<Test> {
    let source = if path.is_dir() {
        let mut candidates = EXTENSIONS
            .iter()
            .rev()
            .map(|kind| path.join("main").with_extension(kind));
        candidates.find(|source| source.is_file())?
    } else {
        EXTENSIONS
            .contains(&path.extension()?.to_str()?)
            .then(|| path.clone())?
    };
    let name = format!(
        "{}/{}",
        path.parent()?.file_name()?.display(),
        path.file_stem()?.display()
    );
    Some(Test { name, path, source })
}

fn trials_of(test: &Test) -> Result<Vec<Trial>> {
    let text = fs::read_to_string(&test.source)?;
    let is_shell = test.source.extension().is_some_and(|kind| kind == "sh");
    let mut trials = Vec::new();
    for variant in Variant::ALL {
        let script = Script::parse(&text, is_shell, variant)?;
        if !script.applies {
            continue;
        }
        let is_impossible = !script.needs.iter().all(|command| succeeds(command));
        if let Some(program) = script.explained.clone() {
            let (test, script) = (test.clone(), script.clone());
            let name = format!("{}::explain", test.name);
            let trial = trial(name, move || prediction::check(&test, &script, &program));
            trials.push(trial.with_ignored_flag(is_impossible));
        }
        let test = test.clone();
        let name = format!("{}::{}", test.name, variant.name());
        let trial = trial(name, move || perform(&test, &script, variant));
        trials.push(trial.with_ignored_flag(is_impossible));
    }
    Ok(trials)
}

fn succeeds(command: &str) -> bool {
    let output = Command::new("bash").args(["-c", command]).output();
    output.is_ok_and(|output| output.status.success())
}

fn trial(name: String, body: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, move || {
        body().map_err(|error| format!("{error:#}").into())
    })
}

fn perform(test: &Test, script: &Script, variant: Variant) -> Result<()> {
    let sandbox = Sandbox::new(test, variant.name(), variant, script.timeout)?;
    sandbox.conclude(|| {
        sandbox.build(&script.builds, "")?;
        for run in &script.runs {
            let output =
                sandbox.run(&run.command, script.variables.iter().chain(&run.variables))?;
            run.expected
                .check(&output)
                .with_context(|| format!("`{}`", run.command))?;
        }
        Ok(())
    })
}
