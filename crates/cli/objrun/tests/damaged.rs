//! Every reader, given its seeds with seeded damage, and whatever fuzzing once found.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};

const FUZZ: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tools/fuzz");
const CASES: u32 = 300;

static SEEDS: LazyLock<PathBuf> = LazyLock::new(build_seeds);

fn main() {
    let mut trials = Vec::new();
    for &(name, target) in objrun_fuzz::TARGETS {
        trials.push(Trial::test(name, move || damage(&SEEDS.join(name), target)));
        for find in files_in(&Path::new(FUZZ).join("finds").join(name)) {
            let label = format!("{name}::{}", find.file_name().unwrap_or_default().display());
            trials.push(Trial::test(label, move || {
                Ok(fs::read(find).map(|data| target(&data))?)
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn build_seeds() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("seeds");
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let objrun = Path::new(env!("CARGO_BIN_EXE_objrun")).parent().unwrap();
    let status = Command::new(Path::new(FUZZ).join("seeds/build.sh"))
        .env(
            "PATH",
            format!("{}:{}", objrun.display(), env::var("PATH").unwrap()),
        )
        .current_dir(&folder)
        .status();
    assert!(status.unwrap().success(), "the seeds did not build");
    folder
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn damage(folder: &Path, target: fn(&[u8])) -> Result<(), Failed> {
    let seeds = files_in(folder)
        .into_iter()
        .map(fs::read)
        .collect::<Result<Vec<_>, _>>()?;
    // Most of a small image is padding, so damage goes just after the bytes that are in use.
    let in_use = |seed: &Vec<u8>| (0..seed.len()).filter(|&at| seed[at] != 0).collect();
    let places: Vec<Vec<usize>> = seeds.iter().map(in_use).collect();
    let value = prop_oneof![any::<u8>(), prop::sample::select(&[0, 1, 0x7f, 0x80, 0xff])];
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, 1..=4usize, value), 1..5);
    let cut = prop::option::weighted(0.1, any::<Index>());
    let mut runner = TestRunner::new(ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let outcome = runner.run(&(0..seeds.len(), edits, cut), |(seed, edits, cut)| {
        let mut data = seeds[seed].clone();
        for (place, shift, length, value) in edits {
            let bytes = data.iter_mut().skip(place.get(&places[seed]) + shift);
            bytes.take(length).for_each(|byte| *byte = value);
        }
        data.truncate(cut.map_or(data.len(), |cut| cut.index(data.len())));
        target(&data);
        Ok(())
    });
    Ok(outcome?)
}
