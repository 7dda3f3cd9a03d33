//! Lets code that uses ARC take part in link-time optimisation.
//!
//! The optimiser leaves markers in such code, which a last pass, `objc-arc-contract`, takes out.
//! ld.lld 19 does not run that pass, and its code generator stops at the first marker. So the pass
//! is run as each object is compiled, and the bitcode then suits any link, through archives too.

use std::process::ExitStatus;

use anyhow::Result;

use crate::arguments::CommandLine;
use crate::jobs::{Clang, Job};
use crate::tools;

/// Asks for an object that has both code and bitcode.
const FAT: &str = "-ffat-lto-objects";

pub fn is_wanted(arguments: &CommandLine) -> bool {
    arguments.native && arguments.uses_lto() && arguments.mentions("-fobjc-arc")
}

/// Runs one of clang's jobs.
pub fn run(job: Job, clang: &mut Clang) -> Result<ExitStatus> {
    let code = clang.scratch()?.join("optimised.ll");
    let is_fat = job.has(FAT);
    let optimises_arc = (job.has("-emit-llvm-bc") || is_fat)
        && !job.has("-disable-llvm-passes")
        && !matches!(job.source_language(), Some("c" | "c++"));
    let Some((mut compile, mut write)) = job.split_at(&code).filter(|_| optimises_arc) else {
        return job.run(clang);
    };
    let contract = Job(vec![
        tools::OPTIMISER.find()?.into(),
        "-passes=objc-arc-contract".into(),
        code.clone().into(),
        "-o".into(),
        code.into(),
    ]);
    compile.0.retain(|word| word != FAT);
    // Without the markers, ARC's calls cannot be optimised again. It takes a pass to embed bitcode.
    write.0.retain(|word| word != "-fobjc-arc");
    write
        .0
        .extend((!is_fat).then(|| "-disable-llvm-passes".into()));
    let mut status = ExitStatus::default();
    for job in [compile, contract, write] {
        if status.success() {
            status = job.run(clang)?;
        }
    }
    Ok(status)
}
