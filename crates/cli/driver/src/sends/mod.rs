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

use std::io::{self, BufWriter, Write};
use std::process::ExitStatus;

use anyhow::Result;
use fs_err as fs;

use crate::arguments::{CommandLine, has_extension};
use crate::jobs::{Clang, Job};

/// Options that make no code, or that ask about the work of one whole job.
const NEED_ONE_JOB: [&str; 9] = [
    "-E",
    "-M",
    "-MM",
    "-fsyntax-only",
    "-emit-llvm",
    "-time",
    "--version",
    "-v",
    "-gmodules",
];
const START_OF_MORE: [&str; 10] = [
    "-fobjc-dispatch-method=",
    "-MJ",
    "-save-temps",
    "-save-stats",
    "-ftime-",
    "-fproc-stat-report",
    "-fsave-optimization-record",
    "-foptimization-record",
    "-fembed-bitcode",
    "-Rpass",
];

pub fn are_wanted(arguments: &CommandLine) -> bool {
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
        && arguments.is_for_this_processor()
        && !arguments.uses_lto()
        && !NEED_ONE_JOB.iter().any(|name| arguments.has(name))
        && !START_OF_MORE.iter().any(|name| arguments.mentions(name))
}

/// Runs one of clang's jobs.
pub fn run(job: Job, clang: &mut Clang) -> Result<ExitStatus> {
    let code = clang.scratch()?.join("front-end.ll");
    let is_objective_c = job
        .source_language()
        .is_some_and(|language| language.starts_with("objective-c"));
    let Some((mut front_end, back_end)) = job.split_at(&code).filter(|_| is_objective_c) else {
        return job.run(clang);
    };
    front_end.0.push("-disable-llvm-passes".into());
    let status = front_end.run(clang)?;
    if !status.success() {
        return Ok(status);
    }
    // Only a comment holds bytes unescaped: the source's name, which may even have several lines.
    let text = fs::read(&code)?;
    let text = String::from_utf8_lossy(&text);
    let start = text.find("\nsource_filename = ").unwrap_or(0);
    let mut output = BufWriter::new(fs::File::create(&code)?);
    write_rewritten(&text[start..], &mut output)?;
    output.flush()?;
    back_end.run(clang)
}

/// Each pass changes lines of its own kind, so one walk serves them all and makes the only copy.
fn write_rewritten(code: &str, output: &mut impl Write) -> io::Result<()> {
    let (mut sends, has_stubs) = (rewrite::Sends::new(code), calls::has_stubs(code));
    for (number, line) in code.lines().enumerate() {
        let rewritten = (sends.through_message_ref(number, line))
            .or_else(|| has_stubs.then(|| calls::without_stub(line))?)
            .or_else(|| method_lists::relative(line));
        writeln!(output, "{}", rewritten.as_deref().unwrap_or(line))?;
    }
    sends.write_message_refs(output)
}
