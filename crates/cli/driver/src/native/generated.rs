//! Small sources that stand for options which the ELF linker lacks.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use fs_err as fs;

use crate::arguments::{CommandLine, hexadecimal, join};
use crate::{Clang, tools};

/// Linux grows the main thread's stack up to whatever the limit is at the time, so the program raises
/// its own limit before its constructors run.
const RAISE_STACK_LIMIT: &str = r#"
#include <sys/resource.h>
static void raise_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur >= SIZE) return;
    limit.rlim_cur = SIZE < limit.rlim_max ? SIZE : limit.rlim_max;
    setrlimit(RLIMIT_STACK, &limit);
}
__attribute__((used, section(".preinit_array"))) static void (*entry)(void) = raise_limit;
"#;

/// The object for `-stack_size`, if that is given.
pub fn stack_limit(arguments: &CommandLine, clang: &mut Clang) -> Result<Option<PathBuf>> {
    let Some(size) = arguments.stack_size()? else {
        return Ok(None);
    };
    let source = format!("#define SIZE {size}ul{RAISE_STACK_LIMIT}");
    compile("c", &source, &["-c".as_ref(), "-fPIC".as_ref()], clang).map(Some)
}

/// The object for `-sectcreate` and its kin, if any is given. Each section is named `SEGMENT,SECTION`,
/// as one from `__attribute__((section))` is, and has the symbols that Apple's linker gives its bounds.
pub fn sections(arguments: &CommandLine, clang: &mut Clang) -> Result<Option<PathBuf>> {
    let mut contents: BTreeMap<[&OsStr; 2], String> = BTreeMap::new();
    let mut alignments = BTreeMap::new();
    for argument in &arguments.list {
        let segment = argument.value.as_deref().unwrap_or_default();
        match (argument.name(), &argument.further_values[..]) {
            ("-sectcreate", [section, file]) => {
                fs::File::open(file)?;
                let text = contents.entry([segment, section]).or_default();
                writeln!(text, ".incbin {}", quoted(file))?;
            }
            ("-add_empty_section", [section]) => {
                _ = contents.entry([segment, section]).or_default()
            }
            ("-sectalign", [section, alignment]) => {
                alignments.insert([segment, section], hexadecimal("-sectalign", alignment)?);
            }
            (name @ ("-sectcreate" | "-add_empty_section" | "-sectalign"), _) => {
                bail!("{name} needs more values")
            }
            _ => {}
        }
    }
    if contents.is_empty() {
        return Ok(None);
    }
    let mut text = String::new();
    for (names @ [segment, section], content) in contents {
        let name = quoted(&join([segment, ",".as_ref(), section]));
        let rights = if segment == "__TEXT" { "aR" } else { "awR" };
        let alignment = alignments.get(&names).unwrap_or(&16);
        let bound = |which| {
            let symbol = format!(
                "\"section${which}${}${}\"",
                segment.display(),
                section.display()
            );
            format!(".globl {symbol}\n.hidden {symbol}\n{symbol}:\n")
        };
        writeln!(
            text,
            ".section {name}, \"{rights}\", %progbits\n.balign {alignment}"
        )?;
        text.extend([bound("start"), content, bound("end")]);
    }
    compile("assembler", &text, &["-c".as_ref()], clang).map(Some)
}

/// A library with these symbols and no code, to link against. Each is a name and an ELF type.
pub fn stub(soname: &OsStr, symbols: &[(String, &str)], clang: &mut Clang) -> Result<PathBuf> {
    let mut text = String::new();
    for (name, kind) in symbols {
        writeln!(
            text,
            ".globl \"{name}\"\n.type \"{name}\", %{kind}\n\"{name}\": .byte 0"
        )?;
    }
    let options = ["-shared", "-nostdlib", "-fuse-ld=lld", "-Xlinker"].map(OsStr::new);
    let name = join(["--soname=".as_ref(), soname]);
    compile(
        "assembler",
        &text,
        &[&options[..], &[&name]].concat(),
        clang,
    )
}

/// By a clang of its own, which none of the user's options reach.
fn compile(language: &str, text: &str, options: &[&OsStr], clang: &mut Clang) -> Result<PathBuf> {
    let folder = tempfile::tempdir_in(clang.scratch()?)?.keep();
    let (source, product) = (folder.join("source"), folder.join("generated"));
    fs::write(&source, text)?;
    let mut command = Command::new(tools::CLANG.find()?);
    command
        .args(options)
        .args(["-Wa,--noexecstack", "-x", language]);
    command.arg(source).arg("-o").arg(&product);
    let output = command.stdin(Stdio::null()).output();
    let output = output.context("cannot run clang")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{complaint}");
    Ok(product)
}

/// A string for the assembler.
fn quoted(text: &OsStr) -> String {
    let escaped = text.as_bytes().iter().map(|&byte| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
