//! Darwin's C++ library, built once from the sources that come with the Darwin headers.
//!
//! Linux's own libc++ cannot stand in, since its `mbstate_t`, mutexes and character tables are
//! glibc's. The result is two ordinary Mach-O libraries, and the stubs to link against them.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use object::{Object, ObjectSymbol, SymbolScope};
use objrun_arch::target;
use objrun_store::{Key, Store};

use crate::arguments::CommandLine;
use crate::{Clang, darwin, stubs, tools};

/// Where the headers are, in an SDK.
const HEADERS: &str = "usr/include/c++/v1";

/// What `-l` may call the libraries.
const LINK_NAMES: [&str; 4] = ["c++", "c++.1", "c++abi", "stdc++"];

struct CxxDylib {
    install_name: &'static str,
    /// Its folder among the sources.
    project: &'static str,
    /// Sources that are compiled as one, which takes a fraction of the time of compiling each:
    /// most of that goes into parsing headers. Some must come first or last, for their macros.
    units: &'static [&'static str],
    /// Our own source, which ends the first unit.
    additions: &'static str,
}

const ABI: CxxDylib = CxxDylib {
    install_name: "/usr/lib/libc++abi.dylib",
    project: "libcxxabi",
    units: &[
        "abort_message cxa_aux_runtime cxa_default_handlers cxa_demangle cxa_exception \
         cxa_exception_storage cxa_guard cxa_handlers cxa_personality cxa_vector cxa_virtual \
         fallback_malloc private_typeinfo stdlib_exception stdlib_new_delete stdlib_stdexcept \
         stdlib_typeinfo",
    ],
    additions: include_str!("../libcxx/abi_additions.cpp"),
};

const STANDARD: CxxDylib = CxxDylib {
    install_name: "/usr/lib/libc++.1.dylib",
    project: "libcxx",
    units: &[
        "memory string algorithm any atomic barrier bind call_once charconv chrono \
         condition_variable exception expected functional future hash memory_resource mutex \
         new_handler new_helpers optional random random_shuffle shared_mutex stdexcept \
         system_error thread typeinfo valarray variant vector verbose_abort ryu/d2fixed ryu/d2s \
         ryu/f2s",
        "ios.instantiations locale ios fstream ostream print regex strstream iostream",
        "error_category filesystem/directory_entry filesystem/directory_iterator \
         filesystem/filesystem_clock filesystem/filesystem_error filesystem/int128_builtins \
         filesystem/operations filesystem/path",
        "mutex_destructor condition_variable_destructor",
    ],
    additions: include_str!("../libcxx/additions.cpp"),
};

const COMPILE: &str = "-c -O2 -std=c++23 -w -fvisibility=hidden \
    -fvisibility-inlines-hidden -DNDEBUG -D_LIBCPP_BUILDING_LIBRARY -D_LIBCXXABI_BUILDING_LIBRARY \
    -DLIBCXX_BUILDING_LIBCXXABI -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -DLIBC_NAMESPACE=llvm_libc \
    -D_LIBCPP_ENABLE_CXX20_REMOVED_UNCAUGHT_EXCEPTION -D_LIBCPP_ENABLE_CXX17_REMOVED_UNEXPECTED_FUNCTIONS";

const LINK: &str = "-dylib -platform_version macos 13.0 13.0 -fixup_chains -dead_strip \
    -compatibility_version 1 -current_version 2001";

/// Variables by which the user's own project would shape the library that all projects share.
const IGNORED: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "CCC_OVERRIDE_OPTIONS"];

/// The file that stands for an install name, if that is one of the C++ libraries'.
/// The first call on a machine fetches and builds them.
pub fn library(install_name: &str) -> Option<Result<PathBuf>> {
    let mut libraries = [ABI, STANDARD].into_iter();
    let library = libraries.find(|library| library.install_name == install_name)?;
    Some(obtain().map(|folder| folder.join(library.leaf())))
}

/// Gives a Mach-O build the C++ headers, and the libraries if it asks for them.
pub(crate) fn complete(sdk: &Path, arguments: &CommandLine, clang: &mut Clang) -> Result<()> {
    // Left to itself, clang prefers a Linux libc++ that is installed beside it.
    clang.add(["-stdlib++-isystem".as_ref(), sdk.join(HEADERS).as_os_str()]);
    let mut libraries = ["-l", "-weak-l", "-needed-l", "-reexport-l"]
        .into_iter()
        .flat_map(|option| arguments.values(option));
    if arguments.links() && libraries.any(|name| LINK_NAMES.iter().any(|ours| name == *ours)) {
        clang.add(["-L".as_ref(), obtain()?.join("usr/lib").as_os_str()]);
    }
    Ok(())
}

/// Completes the headers in a newly unpacked SDK.
pub(crate) fn configure_headers(sdk: &Path) -> io::Result<()> {
    let path = sdk.join(HEADERS).join("__config");
    let text = [
        include_str!("../libcxx/config.h"),
        &fs::read_to_string(&path)?,
    ]
    .concat();
    fs::write(path, text)
}

/// Whether a program may replace this function, which its library then defines weakly.
pub(crate) fn is_replaceable(symbol: &str) -> bool {
    let operators = ["_Znw", "_Zna", "_Zdl", "_Zda"];
    operators.iter().any(|name| symbol.starts_with(name)) && !symbol.contains("type_descriptor")
}

/// The folder of the libraries and their stubs.
pub fn obtain() -> Result<PathBuf> {
    let mut key = Key::default();
    key.add(darwin::KEY).add(include_str!("libcxx.rs"));
    key.add(ABI.additions).add(STANDARD.additions);
    let built = Store::Data.obtain("libcxx", &key.name(), build);
    built.context("cannot build Darwin's C++ library")
}

fn build(folder: &Path) -> Result<()> {
    let (clang, linker) = (tools::CLANG.find()?, tools::MACH_O_LINKER.find()?);
    let sdk = darwin::obtain()?;
    if io::stderr().is_terminal() {
        eprintln!("objrun: building Darwin's C++ library, once (about 15 seconds)");
    }
    let scratch = tempfile::tempdir_in(folder)?;
    let scratch = scratch.path();

    let mut compilers = Vec::new();
    for library in [ABI, STANDARD] {
        for (source, text) in library.sources(scratch) {
            fs::write(&source, text)?;
            let mut command = Command::new(&clang);
            command.arg(format!("--target={}-apple-macos13", target::NAME));
            command.args(COMPILE.split_whitespace());
            command.arg("-isysroot").arg(&sdk);
            command.arg("-stdlib++-isystem").arg(sdk.join(HEADERS));
            for place in ["src", "src/libcxx/src", "src/libcxx/libc"] {
                command.arg("-I").arg(sdk.join(place));
            }
            compilers.push(start(command.arg(source).current_dir(scratch)));
        }
    }
    // All are waited for, even after a failure, so that none outlives the folder.
    let results: Vec<_> = compilers.into_iter().map(|child| finish(child?)).collect();
    results.into_iter().collect::<Result<()>>()?;

    let link = |library: &CxxDylib, option: &[&str], dependency: PathBuf| {
        let mut command = Command::new(&linker);
        command
            .args(["-arch", target::NAME])
            .args(LINK.split_whitespace());
        command.args(["-install_name", library.install_name]);
        command.args(
            library
                .sources(scratch)
                .map(|(source, _)| source.with_extension("o")),
        );
        // ld64.lld 19 misnumbers any library that follows a re-exported one.
        command.arg(sdk.join("usr/lib/libSystem.tbd"));
        command.args(option).arg(dependency);
        finish(start(command.arg("-o").arg(folder.join(library.leaf())))?)
    };
    stubs::write(scratch, stubs::LIBOBJC, ["_objc_setCxxLibrary"], &[])?;
    link(&ABI, &[], scratch.join("usr/lib/libobjc.tbd"))?;
    link(&STANDARD, &["-reexport_library"], folder.join(ABI.leaf()))?;

    // As on a Mac, programs look for all of it in libc++. A stub also serves to link for arm64.
    let mut symbols = Vec::new();
    for library in [ABI, STANDARD] {
        symbols.extend(exports(&folder.join(library.leaf()))?);
        stubs::write(
            folder,
            library.install_name,
            symbols.iter().map(String::as_str),
            &[],
        )?;
    }
    fs::os::unix::fs::symlink("libc++.tbd", folder.join("usr/lib/libstdc++.tbd"))?;
    Ok(())
}

impl CxxDylib {
    fn leaf(&self) -> &'static str {
        self.install_name.trim_start_matches("/usr/lib/")
    }

    /// The path and text of each unit.
    fn sources(&self, folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
        self.units.iter().enumerate().map(move |(index, names)| {
            let include = |name| format!("#include \"{}/src/{name}.cpp\"\n", self.project);
            let mut text: String = names.split_whitespace().map(include).collect();
            if index == 0 {
                text += self.additions;
            }
            (folder.join(format!("{}-{index}.cpp", self.project)), text)
        })
    }
}

/// The standard streams belong to the program that is waiting to run.
fn start(command: &mut Command) -> Result<Child> {
    for name in IGNORED {
        command.env_remove(name);
    }
    command.stdin(Stdio::null()).stdout(Stdio::null());
    let child = command.stderr(Stdio::piped()).spawn();
    child.with_context(|| format!("cannot run {}", command.get_program().display()))
}

fn finish(child: Child) -> Result<()> {
    let output = child.wait_with_output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{complaint}{}", output.status);
    Ok(())
}

/// Spelled as in C, without Mach-O's leading underscore.
fn exports(library: &Path) -> Result<Vec<String>> {
    let bytes = fs::read(library)?;
    let file = object::File::parse(&*bytes)?;
    let global = file
        .symbols()
        .filter(|s| s.is_definition() && s.scope() == SymbolScope::Dynamic);
    global
        .map(|symbol| Ok(symbol.name()?.replacen('_', "", 1)))
        .collect()
}
