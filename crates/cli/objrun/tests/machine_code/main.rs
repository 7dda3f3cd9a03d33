//! Compares the hot paths' assembly, as it is in the executable, with the listings in `arch/`.
//!
//! A change to one of them is a change in speed, so it should be seen and measured.
//! `OBJRUN_TEST_UPDATE=1` rewrites the listings. Compiled Rust is left out, since it varies with rustc.

mod arch;

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_objrun");

fn output(tool: &str, arguments: &[&str]) -> Result<String> {
    let output = Command::new(tool)
        .args(arguments)
        .arg(EXECUTABLE)
        .output()?;
    ensure!(output.status.success(), "{tool} failed");
    Ok(String::from_utf8(output.stdout)?)
}

fn hex(digits: &str) -> u64 {
    u64::from_str_radix(digits, 16).unwrap()
}

/// The addresses of a function, in `nm`'s list.
fn find(symbols: &str, name: &str) -> Option<Range<u64>> {
    symbols.lines().find_map(|line| {
        let [start, size, _, path] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        (path.rsplit("::").next() == Some(name)).then(|| hex(start)..hex(start) + hex(size))
    })
}

/// Each instruction at its offset, with no padding and no address that the linker chose.
fn listing(code: Range<u64>) -> Result<String> {
    let bounds = [
        format!("--start-address={}", code.start),
        format!("--stop-address={}", code.end),
    ];
    let text = output(
        "objdump",
        &[
            "-d",
            arch::SYNTAX,
            "--no-show-raw-insn",
            &bounds[0],
            &bounds[1],
        ],
    )?;
    let instruction = Regex::new(r"(?m)^ *([0-9a-f]+):\t([^#\n]*)")?;
    let padding = Regex::new(arch::PADDING)?;
    let distance = Regex::new(arch::DISTANCE)?;
    let target = Regex::new(r"([0-9a-f]+) <.*")?;
    let relative = |found: &Captures| match hex(&found[1]) {
        address if code.contains(&address) => format!("{:#x}", address - code.start),
        _ => "elsewhere".to_owned(),
    };
    let lines = instruction
        .captures_iter(&text)
        .filter(|found| !padding.is_match(&found[2]));
    let lines = lines.map(|found| {
        let words = found[2].split_whitespace().collect::<Vec<_>>().join(" ");
        let words = distance.replace(&words, arch::ANY_DISTANCE);
        format!(
            "{:#05x}  {}\n",
            hex(&found[1]) - code.start,
            target.replace(&words, relative)
        )
    });
    Ok(lines.collect())
}

/// A listing is named after its function. Its first line says how many bytes it covers, since a
/// function may be hundreds of copies.
#[test]
fn hot_paths_match_their_listings() -> Result<()> {
    let folder = Path::new(arch::LISTINGS);
    let symbols = output("nm", &["--defined-only", "--print-size", "--demangle"])?;
    let (mut compared, mut changed) = (0, String::new());
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_stem().context("no name")?.to_string_lossy();
        let kept = fs::read_to_string(&path)?;
        let (heading, _) = kept.split_once('\n').context("no heading")?;
        let limit = heading.split(' ').find_map(|word| word.parse::<u64>().ok());
        let code = find(&symbols, &name).with_context(|| format!("there is no {name}"))?;
        ensure!(
            code.start.is_multiple_of(64),
            "{name} does not start a cache line"
        );
        let end = limit.map_or(code.end, |limit| code.start + limit);
        let current = format!("{heading}\n{}", listing(code.start..end)?);
        if env::var_os("OBJRUN_TEST_UPDATE").is_some() {
            fs::write(&path, current)?;
        } else if current != kept {
            changed += &format!("{} has become:\n{current}\n", path.display());
        }
        compared += 1;
    }
    ensure!(compared > 0, "there are no listings");
    ensure!(
        changed.is_empty(),
        "{changed}If that is meant, run `OBJRUN_TEST_UPDATE=1 cargo test --test machine_code`."
    );
    Ok(())
}
