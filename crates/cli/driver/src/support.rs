//! The routines that clang's code calls and that neither libgcc nor libSystem can give it.
//!
//! A Mac's clang links them from a static library, which clang for Linux does not ship. Ours is
//! built on first need from `../support`, and a program takes only the members that it calls.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use fs_err as fs;
use objrun_arch::target::{MULTIARCH, NAME};
use objrun_store::{Key, Store};

use crate::arguments::{CommandLine, for_linker, join};
use crate::{Clang, tools};

const LIBRARY: &str = "libobjrun-support.a";

/// A name and a text.
type Source = (&'static str, &'static str);
const AVAILABLE: Source = ("available", include_str!("../support/available.c"));
const BFLOAT: Source = ("bfloat", include_str!("../support/bfloat.c"));
const CPU_MODEL: Source = ("cpu_model", include_str!("../support/cpu_model.c"));
const GCOV: Source = ("gcov", include_str!("../support/gcov.c"));

/// Variables by which the user's own project would shape the library that all projects share.
const IGNORED: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"];

/// Other architectures cannot be run, and go without.
pub fn add_for_mach_o(arguments: &CommandLine, sdk: &Path, clang: &mut Clang) -> Result<()> {
    let sdk = std::path::absolute(sdk)?;
    let target = format!("--target={NAME}-apple-macos10.13");
    let options = [target.as_ref(), "-isysroot".as_ref(), sdk.as_os_str()];
    let folder = obtain(&[BFLOAT, CPU_MODEL, GCOV], &options)?;
    let library = folder.join(LIBRARY);
    if arguments.is_for_this_processor() {
        clang.add(for_linker([library]));
    } else {
        clang.add([
            format!("-Xarch_{NAME}").into(),
            join(["-Wl,".as_ref(), library.as_ref()]),
        ]);
    }
    Ok(())
}

/// libgcc has the rest, but for atomics of unusual sizes.
pub fn add_for_native(arguments: &CommandLine, clang: &mut Clang) -> Result<()> {
    let folder = obtain(&[AVAILABLE, BFLOAT], &["-fPIC".as_ref()])?;
    clang.add(for_linker([folder.join(LIBRARY)]));
    let multiarch = format!("/usr/lib/{MULTIARCH}");
    let has_atomics = |folder: &str| Path::new(folder).join("libatomic.so.1").exists();
    if [&multiarch, "/usr/lib64", "/usr/lib"]
        .into_iter()
        .any(has_atomics)
    {
        let is_static = arguments.has("-static") || arguments.has("-static-pie");
        let library = if is_static {
            "-latomic"
        } else {
            "-l:libatomic.so.1"
        };
        clang.add(for_linker([
            "--push-state",
            "--as-needed",
            library,
            "--pop-state",
        ]));
    }
    Ok(())
}

fn obtain(sources: &[Source], options: &[&OsStr]) -> Result<PathBuf> {
    let mut key = Key::default();
    let compiler = tools::CLANG.find()?;
    key.add(include_str!("support.rs"))
        .add(compiler.as_os_str().as_encoded_bytes());
    sources.iter().for_each(|(_, text)| _ = key.add(text));
    (options.iter()).for_each(|option| _ = key.add(option.as_encoded_bytes()));
    Store::Cache.obtain("support", &key.name(), |folder| {
        let (mut clang, mut ar) = (
            Command::new(&compiler),
            Command::new(tools::ARCHIVER.find()?),
        );
        IGNORED.iter().for_each(|name| _ = clang.env_remove(name));
        clang
            .args(["-c", "-O1", "-fvisibility=hidden"])
            .args(options);
        ar.args(["rcs", LIBRARY]);
        for (name, text) in sources {
            fs::write(folder.join(format!("{name}.c")), text)?;
            clang.arg(format!("{name}.c"));
            ar.arg(format!("{name}.o"));
        }
        for mut tool in [clang, ar] {
            let output = tool.current_dir(folder).stdin(Stdio::null()).output()?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            ensure!(output.status.success(), "{complaint}");
        }
        Ok(())
    })
}
