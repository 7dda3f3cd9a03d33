//! The benchmark: builds the same sources for objrun and for each peer, runs them in turn, and
//! prints Markdown tables. docs/performance.md describes the method.

mod app;
mod explain;
mod gnustep;
mod growth;
mod large_app;
mod launch;
mod measure;
mod programs;
mod report;
mod rows;
mod runtime;
mod workshop;

use anyhow::{Result, ensure};
use clap::Parser;
use report::Goals;
use runtime::{Kind, Runtime};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, path};
use workshop::Workshop;

/// Measures objrun against libobjc2, ObjFW and GCC's runtime.
#[derive(Parser)]
struct Args {
    /// Measure only what has one of these in its name. Names begin with row/, site/, launch/,
    /// foundation/, gnustep/, program/, growth/ or explain/.
    filters: Vec<String>,
    /// The objrun to measure [default: a release build of this checkout]
    #[arg(long, value_name = "FILE")]
    objrun: Option<PathBuf>,
    /// Where libobjc2 is installed
    #[arg(long, value_name = "PREFIX")]
    libobjc2: Option<PathBuf>,
    /// Where ObjFW's runtime is installed
    #[arg(long, value_name = "PREFIX")]
    objfw: Option<PathBuf>,
    /// An ObjFW configured with --enable-seluid24, which the 10,000-class app needs
    #[arg(long, value_name = "PREFIX")]
    objfw_seluid24: Option<PathBuf>,
    /// Where GCC, with its Objective-C runtime, is installed
    #[arg(long, value_name = "PREFIX", default_value = "/usr")]
    gcc: PathBuf,
    /// The compiler for the peers: the one that `objrun cc` uses
    #[arg(long, default_value = "clang-19")]
    clang: String,
    /// A large Mach-O file on which to compare `objrun explain` with LIEF
    #[arg(long, value_name = "FILE")]
    explain: Option<PathBuf>,
    /// A Python that can import lief
    #[arg(long, default_value = "python3")]
    python: String,
    /// How many times each contender takes its turn
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Where builds are kept between runs [default: target/bench]
    #[arg(long, value_name = "FOLDER")]
    work: Option<PathBuf>,
}

/// What every part of the benchmark works with.
pub struct Bench {
    args: Args,
    objrun: PathBuf,
    workshop: Workshop,
    /// objrun's two modes, then the peers.
    runtimes: Vec<Runtime>,
}

impl Bench {
    fn wants(&self, name: &str) -> bool {
        let filters = &self.args.filters;
        filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
    }

    /// Whether a filter could match a name under `section`, before those names are known.
    fn may_want(&self, section: &str) -> bool {
        let filters = &self.args.filters;
        self.wants(section) || filters.iter().any(|filter| filter.starts_with(section))
    }

    fn modes(&self) -> &[Runtime] {
        &self.runtimes[..report::MODES]
    }

    fn objrun(&self, subcommand: &str) -> Command {
        let mut command = self.workshop.command(&self.objrun);
        command.arg(subcommand);
        command
    }
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| checkout().join("target"), PathBuf::from)
}

fn build_objrun() -> Result<PathBuf> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--package", "objrun"])
        .current_dir(checkout())
        .status()?;
    ensure!(status.success(), "objrun did not build");
    Ok(target_folder().join("release/objrun"))
}

fn main() -> Result<()> {
    let args = Args::parse();
    let work = args.work.clone();
    let workshop = Workshop::open(&work.unwrap_or_else(|| target_folder().join("bench")))?;
    let objrun = workshop.install(&args.objrun.clone().map_or_else(build_objrun, Ok)?)?;

    let mut runtimes = Vec::new();
    for (kind, home) in [
        (Kind::MachO, Some(&objrun)),
        (Kind::Native, Some(&objrun)),
        (Kind::Libobjc2, args.libobjc2.as_ref()),
        (Kind::Objfw, args.objfw.as_ref()),
        (Kind::Gcc, Some(&args.gcc)),
    ] {
        match home {
            Some(home) => runtimes.push(Runtime::new(kind, &path::absolute(home)?, &args.clang)?),
            None => eprintln!("{} is left out: no prefix was given", kind.label()),
        }
    }
    let bench = Bench {
        args,
        objrun,
        workshop,
        runtimes,
    };

    let mut goals = Goals::default();
    rows::measure(&bench, &mut goals)?;
    rows::measure_sites(&bench)?;
    rows::measure_foundation(&bench, &mut goals)?;
    launch::measure(&bench, &mut goals)?;
    gnustep::measure(&bench, &mut goals)?;
    programs::measure(&bench)?;
    growth::measure(&bench)?;
    explain::measure(&bench, &mut goals)?;
    large_app::measure(&bench, &mut goals)?;
    goals.print();
    Ok(())
}
