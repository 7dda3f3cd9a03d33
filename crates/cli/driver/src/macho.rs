//! Completes a clang command so that it builds Mach-O without Apple's SDK.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use fs_err as fs;
use object::ReadCache;
use object::read::archive::ArchiveFile;
use objrun_store::Key;

use crate::arguments::{CommandLine, for_linker, has_extension, is_among, join, strip_prefix};
use crate::jobs::{Clang, Job};
use crate::{Driver, darwin, foundation, frameworks, libcxx, stubs, support, tools};

/// The options that make clang link its library for gcov, which [`support`] stands in for.
const COVERAGE: [&str; 3] = ["--coverage", "-coverage", "-fprofile-arcs"];

/// The options that need the rest of that library.
const PROFILING: [&str; 3] = [
    "-fprofile-generate",
    "-fprofile-instr-generate",
    "-fcs-profile-generate",
];

/// These ask for what a link does anyway. Apple's linker takes them quietly, and ld64.lld warns.
const OBSOLETE: &str = "-single_module -multi_module -multiply_defined -multiply_defined_unused \
    -force_cpusubtype_ALL -prebind -noprebind";

pub fn complete(driver: &Driver, arguments: &CommandLine, clang: &mut Clang) -> Result<()> {
    // Darwin 22 is macOS 13. Unlike "macos13", it yields to `-mmacosx-version-min` and its kin.
    clang.add([format!(
        "--target={}-apple-darwin22",
        objrun_arch::target::NAME
    )]);
    let chooses_linker = arguments.chooses_linker();
    if !chooses_linker {
        clang.add(["-fuse-ld=lld"]);
    }
    if !arguments.builds() {
        return pass_arguments(arguments, clang);
    }

    let users_sdk = users_sdk(arguments);
    let sdk = users_sdk.clone().map_or_else(darwin::obtain, Ok)?;
    clang.add(["-isysroot".as_ref(), sdk.as_os_str()]);
    // ld64.lld 19 crashes on these options unless x86-64 objects keep their temporary labels.
    // On arm64, keeping them makes any conditional branch an assembler error.
    if arguments.has("-objc_relative_method_lists") || arguments.has("-objc_category_merging") {
        clang.add(["-Xarch_x86_64", "-Wa,-L"]);
    }
    if arguments.values("-arch").count() > 1 {
        // clang joins the architectures with a program of this name.
        let folder = clang.scratch()?;
        fs::os::unix::fs::symlink(tools::LIPO.find()?, folder.join("lipo"))?;
        clang.add(["-B".as_ref(), folder.as_os_str()]);
    }
    pass_arguments(arguments, clang)?;
    let embedded = driver.embedded.folder()?;
    clang.add_headers(&embedded);
    if users_sdk.is_none() {
        clang.add([
            "-isystem".as_ref(),
            embedded.join("include/darwin").as_os_str(),
        ]);
        foundation::add_headers(&embedded, clang);
        libcxx::complete(&sdk, arguments, clang)?;
    }
    if !arguments.links() {
        return Ok(());
    }

    if !chooses_linker {
        tools::MACH_O_LINKER.find()?;
    }
    let sanitizes = (arguments.last_of(&["-fsanitize=", "-fno-sanitize=all"]))
        .is_some_and(|option| option != "-fno-sanitize=all");
    let traps =
        arguments.mentions("-fsanitize-trap") || arguments.mentions("-fsanitize-undefined-trap");
    ensure!(
        !sanitizes || traps,
        "sanitizers need --native: clang for Linux has no Darwin runtime for them"
    );
    if let Some(option) = PROFILING.iter().find(|option| arguments.mentions(option)) {
        bail!("{option} needs --native: clang for Linux has no Darwin runtime for it");
    }
    let mut libraries = (driver.system_libraries)();
    foundation::complete_stubs(&driver.embedded, &mut libraries)?;
    support::add_for_mach_o(arguments, &sdk, clang)?;
    let stubs = stubs::obtain(&embedded, &sdk, &libraries)?;
    let wants_default_libraries = !arguments.has("-nostdlib") && !arguments.has("-nodefaultlibs");
    if users_sdk.is_some() {
        clang.add(for_linker(["-syslibroot".as_ref(), stubs.as_os_str()]));
        clang.add(wants_default_libraries.then_some("-lobjc"));
    } else {
        clang.add([join(["--sysroot=".as_ref(), stubs.as_os_str()])]);
        // With `-fobjc-arc`, clang's default libraries include Foundation even if it is not used.
        if wants_default_libraries {
            clang.add(["-nodefaultlibs", "-lSystem"]);
        }
        frameworks::add_absent(arguments, &stubs, clang)?;
    }
    Ok(())
}

/// Whether clang would give the linker something that [`mend_link`] has to change.
pub fn link_needs_mending(arguments: &CommandLine) -> bool {
    let keeps_remarks = ["-fsave-optimization-record", "-foptimization-record"]
        .iter()
        .any(|option| arguments.mentions(option));
    let counts_arcs = COVERAGE.iter().any(|option| arguments.has(option));
    !arguments.native && arguments.links() && (keeps_remarks || counts_arcs)
}

/// Takes out a library that only a Mac's clang has, and joins an `-mllvm` option to its value, since
/// ld64.lld reads each by itself.
pub fn mend_link(Job(mut words): Job) -> Job {
    words.retain(|word| !Path::new(word).ends_with("libclang_rt.profile_osx.a"));
    if let Some(at) = words.iter().position(|w| w == "-lto-pass-remarks-output")
        && let Some(file) = words.get(at + 2)
    {
        let joined = join([&words[at], "=".as_ref(), file]);
        words.splice(at..at + 3, [joined]);
    }
    Job(words)
}

/// Passes the user's arguments on, mending what a build system that expects Linux gets wrong.
fn pass_arguments(arguments: &CommandLine, clang: &mut Clang) -> Result<()> {
    let links = arguments.links();
    for argument in &arguments.list {
        let value = argument.value.as_deref().unwrap_or_default();
        let library = argument
            .library()
            .and_then(|name| arguments.find_library(name));
        let words = match (argument.name(), argument.file().or(library.as_deref())) {
            _ if is_among(&argument.word, OBSOLETE) => Vec::new(),
            ("-soname", _) => {
                for_linker(["-install_name".into(), join(["@rpath/".as_ref(), value])])
            }
            ("-rpath", _) => for_linker(rpaths(value).flat_map(|path| ["-rpath".into(), path])),
            // The load commands for these are written after the link.
            ("-stack_size", _) => Vec::new(),
            ("-init", _) => for_linker([
                "-u".as_ref(),
                value,
                "-headerpad".as_ref(),
                "0x100".as_ref(),
            ]),
            ("-upward_library", _) => for_linker([value]),
            ("-upward-l", _) => for_linker([join(["-l".as_ref(), value])]),
            ("-upward_framework", _) => for_linker(["-framework".as_ref(), value]),
            ("-hidden-l", Some(file)) if links && lacks_index(file) => {
                for_linker(["-load_hidden".as_ref(), &*indexed_copy(file, clang)?])
            }
            (_, Some(file)) if links && lacks_index(file) => {
                for_linker([indexed_copy(file, clang)?])
            }
            _ => argument.words(),
        };
        clang.command.args(words);
    }
    Ok(())
}

/// A Linux run path is a list, and spells `@loader_path` as `$ORIGIN`.
fn rpaths(list: &OsStr) -> impl Iterator<Item = OsString> {
    let paths = env::split_paths(list)
        .map(OsString::from)
        .filter(|path| !path.is_empty());
    paths.map(|path| match strip_prefix(&path, "$ORIGIN") {
        Some(rest) => join(["@loader_path".as_ref(), rest]),
        None => path,
    })
}

/// GNU `ar` cannot read Mach-O, so its archives have no index, and the linker needs one.
fn lacks_index(path: &Path) -> bool {
    let file = has_extension(path, &["a"])
        .then(|| fs::File::open(path).ok())
        .flatten();
    file.map(ReadCache::new).is_some_and(|file| {
        ArchiveFile::parse(&file).is_ok_and(|archive| matches!(archive.symbols(), Ok(None)))
    })
}

fn indexed_copy(archive: &Path, clang: &mut Clang) -> Result<PathBuf> {
    let name = Key::default()
        .add(fs::canonicalize(archive)?.as_os_str().as_encoded_bytes())
        .name();
    let folder = clang.scratch()?.join(name);
    let copy = folder.join(archive.file_name().unwrap_or_default());
    if !copy.exists() {
        fs::create_dir(folder)?;
        let mut ar = Command::new(tools::ARCHIVER.find()?);
        let status = ar
            .args(["--format=darwin", "qcsL"])
            .arg(&copy)
            .arg(archive)
            .status()?;
        ensure!(status.success(), "cannot index {}", archive.display());
    }
    Ok(copy)
}

fn users_sdk(arguments: &CommandLine) -> Option<PathBuf> {
    let chosen = arguments.values("-isysroot").last().map(PathBuf::from);
    chosen.or_else(|| {
        env::var_os("SDKROOT")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
    })
}
