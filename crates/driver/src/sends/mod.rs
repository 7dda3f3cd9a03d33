//! Compiles optimised Objective-C so that its sends go through message refs, which lets the runtime
//! give each selector a dispatcher of its own.
//!
//! clang's own `-fobjc-dispatch-method=non-legacy` is not safe to use. In clang 19 it confuses `a:b:`
//! with `a_b:`, sends direct methods as messages, drops ARC's write-back for out-parameters and
//! destroys structure arguments twice. So clang compiles sends as usual, and we run its jobs
//! ourselves, to [`rewrite`] the code between the front end and the optimiser. The same pass
//! makes a native image's [`method_lists`] relative, and shortens a Mach-O image's [`calls`].

mod calls;
mod method_lists;
mod rewrite;

use std::ffi::OsString;
use std::io::Write;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use fs_err as fs;

use crate::Clang;
use crate::arguments::{Arguments, has_extension};

/// Options that ask about clang's jobs, or that its driver itself acts on while it runs them.
const NEEDS_CLANGS_DRIVER: [&str; 9] = [
    "-###",
    "-v",
    "-E",
    "-M",
    "-MM",
    "-fsyntax-only",
    "-emit-llvm",
    "-time",
    "--version",
];

fn wants_message_refs(arguments: &Arguments) -> bool {
    let mut own = arguments
        .list
        .iter()
        .filter(|a| !a.for_linker && !a.name().starts_with("-ObjC"));
    let optimises = own
        .rfind(|a| a.name().starts_with("-O"))
        .is_some_and(|a| a.word != "-O0");
    let is_objective_c = arguments
        .inputs()
        .any(|input| has_extension(input, &["m", "mm", "M"]))
        || arguments.mentions("objective-c")
        || arguments.mentions("-ObjC");
    optimises
        && is_objective_c
        && arguments.is_x86_64_only()
        && !NEEDS_CLANGS_DRIVER.iter().any(|name| arguments.has(name))
        && !["-fobjc-dispatch-method=", "-MJ", "-save-temps"]
            .iter()
            .any(|name| arguments.mentions(name))
}

/// Runs a complete clang command.
pub fn run(arguments: &Arguments, clang: &mut Clang) -> Result<ExitStatus> {
    if wants_message_refs(arguments) {
        let scratch = clang.scratch()?;
        if let Some(jobs) = Job::list(&clang.command, &scratch) {
            return run_jobs(jobs, &scratch.join("front-end.ll"));
        }
    }
    clang.command.status().context("cannot run clang")
}

/// As in clang, every source is compiled, but nothing else runs after a failure.
fn run_jobs(jobs: Vec<Job>, code: &Path) -> Result<ExitStatus> {
    let mut failure = None;
    for job in jobs {
        if failure.is_none() || job.source_language().is_some() {
            let status = job.run_with_message_refs(code)?;
            failure = failure.or(Some(status).filter(|status| !status.success()));
        }
    }
    Ok(failure.unwrap_or_default())
}

/// A program and its arguments.
#[derive(Clone)]
struct Job(Vec<OsString>);

impl Job {
    /// What clang would run, with its temporary files in `scratch`. Its warnings are passed on.
    /// If it has anything worse to say, that is left for a plain run.
    fn list(clang: &Command, scratch: &Path) -> Option<Vec<Self>> {
        let mut listing = Command::new(clang.get_program());
        listing
            .arg("-###")
            .args(clang.get_args())
            .env("TMPDIR", scratch);
        let output = listing
            .stdin(Stdio::null())
            .output()
            .ok()
            .filter(|output| output.status.success())?;
        let lines = output.stderr.split_inclusive(|&byte| byte == b'\n');
        let (jobs, notes): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with(b" \""));
        let saying = |word: &'static str| {
            notes
                .iter()
                .filter(move |note| String::from_utf8_lossy(note).contains(word))
        };
        let parse = |line| {
            Some(Self(
                shlex::bytes::split(line)?
                    .into_iter()
                    .map(OsString::from_vec)
                    .collect(),
            ))
        };
        let jobs = jobs
            .into_iter()
            .map(parse)
            .collect::<Option<_>>()
            .filter(|_| saying(": error: ").count() == 0)?;
        saying(": warning: ")
            .try_for_each(|warning| std::io::stderr().write_all(warning))
            .ok()?;
        Some(jobs)
    }

    /// A compiler job ends in `-x LANGUAGE FILE`.
    fn source_language(&self) -> Option<&str> {
        match &self.0[..] {
            [_, mode, .., x, language, _] if mode == "-cc1" && x == "-x" => language.to_str(),
            _ => None,
        }
    }

    fn run_with_message_refs(mut self, code: &Path) -> Result<ExitStatus> {
        let is_objective_c = self
            .source_language()
            .is_some_and(|language| language.starts_with("objective-c"));
        let find = |words: &[&str]| {
            self.0
                .iter()
                .rposition(|word| words.iter().any(|each| word == each))
        };
        let (true, Some(action), Some(output)) = (
            is_objective_c,
            find(&["-emit-obj", "-S", "-emit-llvm-bc"]),
            find(&["-o"]),
        ) else {
            return self.run();
        };
        let mut front_end = self.clone();
        front_end.0[action] = "-emit-llvm".into();
        front_end.0[output + 1] = code.into();
        front_end.0.push("-disable-llvm-passes".into());
        let status = front_end.run()?;
        if !status.success() {
            return Ok(status);
        }
        let rewritten = rewrite::through_message_refs(&fs::read_to_string(code)?);
        fs::write(
            code,
            method_lists::make_relative(&calls::without_stubs(&rewritten)),
        )?;
        self.0
            .splice(self.0.len() - 2.., ["ir".into(), code.into()]);
        self.run()
    }

    fn run(&self) -> Result<ExitStatus> {
        let status = Command::new(&self.0[0]).args(&self.0[1..]).status();
        status.with_context(|| format!("cannot run {}", self.0[0].display()))
    }
}
