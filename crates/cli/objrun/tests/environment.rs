//! The tables in docs/environment.md are those that the code declares.

use std::path::Path;
use std::{env, fs};

use objrun_libobjc::runtime::host::OPTIONS;

fn table<'a>(rows: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let rows: String = rows
        .map(|(name, help)| format!("| `{name}` | {help} |\n"))
        .collect();
    format!("| Variable | Effect |\n|---|---|\n{rows}")
}

#[test]
fn the_manual_lists_every_variable() -> anyhow::Result<()> {
    let declared = |list: &'static str| list.lines().filter_map(|line| line.split_once('\t'));
    let switches = OPTIONS.iter().map(|switch| (switch.name, switch.help));
    let mut tables = [
        table(declared(objrun_system::VARIABLES)),
        table(switches),
        table(declared(objrun_driver::VARIABLES)),
    ]
    .into_iter();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/environment.md");
    let page = fs::read_to_string(&path)?;
    let paragraphs = page
        .split("\n\n")
        .map(|paragraph| match paragraph.starts_with('|') {
            true => tables.next().unwrap_or_default().trim_end().to_owned(),
            false => paragraph.trim_end().to_owned(),
        });
    let current = paragraphs.collect::<Vec<_>>().join("\n\n") + "\n";
    assert_eq!(tables.next(), None, "the page lacks a table");
    if env::var_os("OBJRUN_TEST_UPDATE").is_some() {
        return Ok(fs::write(path, current)?);
    }
    assert!(
        page == current,
        "run `OBJRUN_TEST_UPDATE=1 cargo test --test environment`"
    );
    Ok(())
}
