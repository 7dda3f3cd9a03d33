//! Builds the files that the executable carries (see `objrun_driver::EmbeddedFiles`), and makes the executable
//! itself stand for `libobjc.so.4`.
//!
//! `cargo install` installs executables only, and a stable cargo cannot hand one crate's shared
//! library to another. So a nested cargo, with a target folder of its own, builds the libraries.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The embedded files by name, sorted so that equal sets have equal archives.
type Files = BTreeMap<PathBuf, Vec<u8>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = Path::new("../../..").canonicalize()?;
    let profile_folder = out.ancestors().nth(3).context("unexpected OUT_DIR")?;
    let profile = profile_folder
        .file_name()
        .context("unexpected OUT_DIR")?
        .to_string_lossy();

    let cargo = Cargo {
        root: &root,
        target_folder: &profile_folder.join("libobjc"),
        profile: &profile,
    };
    let naming = "-Wl,-soname,libobjc.so.4,-init,objrun_restore_environment";
    let shared = cargo.build_library("libobjc", "cdylib,staticlib", &[naming.as_ref()])?;
    let exports = exports_of(&shared)?;
    let keep = out.join("exports.ld");
    fs::write(&keep, format!("EXTERN(\n{}\n)\n", quoted(&exports, "")))?;
    fs::write(out.join("exports.txt"), &exports)?;
    make_runtime_object(&shared.with_extension("a"), &keep, &out)?;
    run(Command::new("objcopy")
        .arg("--strip-debug")
        .arg(shared)
        .arg(out.join("libobjc.so.4")))?;
    let native = root.join("crates/objc/runtime/native");
    let assembly = native.with_file_name("src").join("arch");
    let processor = assembly.join(env::var("CARGO_CFG_TARGET_ARCH")?);
    run(Command::new("cc")
        .args(["-r", "-nostdlib", "-O2", "-fPIC", "-fno-plt"])
        .args([assembly, processor].map(|folder| watch(folder.join("startup.S"))))
        .arg(watch(native.join("wrappers.c")))
        .arg("-o")
        .arg(out.join("startup.o")))?;

    build_preloaded("crates/darwin/relay", &root, &out)?;
    build_preloaded("crates/cli/recorder", &root, &out)?;

    let mut files = Files::new();
    add_folder(&mut files, "include".as_ref(), &watch(root.join("include")))?;
    files.insert(
        "lib/libobjc.so.4".into(),
        fs::read(out.join("libobjc.so.4"))?,
    );
    for part in ["runtime.o", "startup.o", "exports.txt", "recorder.so"] {
        files.insert(
            Path::new("lib/objrun").join(part),
            fs::read(out.join(part))?,
        );
    }
    files.insert(
        "lib/objrun/image.ld".into(),
        fs::read(watch(native.join("image.ld")))?,
    );
    add_foundation(&mut files, &cargo, &native, &out)?;
    let layer = watch(root.join("crates/objc/gnustep/layer"));
    add_folder(&mut files, "lib/objrun/layer".as_ref(), &layer)?;
    // The layer over GNUstep takes seconds to build, so it is kept until one of these changes.
    let mut hasher = DefaultHasher::new();
    let is_input = |name: &Path| {
        let places = [
            "include",
            "lib/objrun/layer",
            "lib/objrun/startup.o",
            "lib/objrun/image.ld",
        ];
        places.iter().any(|place| name.starts_with(place))
            && !name.starts_with("include/frameworks")
    };
    (files.iter().filter(|(name, _)| is_input(name))).for_each(|(_, bytes)| hasher.write(bytes));
    files.insert(
        "lib/objrun/layer.id".into(),
        hasher.finish().to_string().into(),
    );
    let version = env::var("CARGO_PKG_VERSION")?;
    let pkg_config = include_str!("objrun.pc").replace("@VERSION@", &version);
    files.insert("lib/pkgconfig/objrun.pc".into(), pkg_config.into());

    let archive = archive(&files)?;
    let mut hasher = DefaultHasher::new();
    hasher.write(&archive);
    fs::write(out.join("embedded.tar"), archive)?;
    println!(
        "cargo::rustc-env=OBJRUN_EMBEDDED_ID={version}-{:016x}",
        hasher.finish()
    );
    println!("cargo::rustc-env=OBJRUN_PROFILE={profile}");

    // With this name and these symbols, the executable satisfies any library that needs libobjc.
    let list = out.join("exports.list");
    fs::write(&list, format!("{{\n{}}};\n", quoted(&exports, ";")))?;
    println!("cargo::rustc-link-arg-bins=-Wl,-soname,libobjc.so.4");
    println!(
        "cargo::rustc-link-arg-bins=-Wl,--dynamic-list={}",
        list.display()
    );
    println!("cargo::rustc-link-arg-bins={}", keep.display());
    // Launch closures tell builds apart by it.
    println!("cargo::rustc-link-arg-bins=-Wl,--build-id");
    shorten_launch(&out)
}

/// Link options that spare `objrun run` a library and most of its page faults in code.
fn shorten_launch(out: &Path) -> Result<()> {
    // The progress bar's one call of `pow` would otherwise load libm at every launch.
    println!("cargo::rustc-link-arg-bins=-Wl,--wrap=pow");
    if packs_relocations()? {
        println!("cargo::rustc-env=OBJRUN_PACKS_RELOCATIONS=1");
        println!("cargo::rustc-link-arg-bins={PACK_RELOCATIONS}");
    }
    // `scripts/order-launch` writes this list. A larger program uses more of the runtime.
    let patterns: String = (include_str!("launch.order").lines())
        .chain(["_ZN14objrun_runtime", "_ZN11objrun_arch9processor"])
        .map(|name| format!("*(.text.{name}* .text.unlikely.{name}*)\n"))
        .collect();
    let (entries, tables) = (include_str!("entries.ld"), include_str!("tables.ld"));
    let script = out.join("launch.ld");
    fs::write(
        &script,
        format!(
            "SECTIONS {{ .text.entries : SUBALIGN(64) {{\n{entries}}}\n.text.launch : {{\n*crt*.o(.text .text.*) *libc_nonshared.a:*(.text)\n{patterns}}} }} INSERT AFTER .init;\n\
             SECTIONS {{ .bss.tables : {{\n{tables}}} }} INSERT AFTER .bss;\n"
        ),
    )?;
    println!("cargo::rustc-link-arg-bins=-Wl,-T,{}", script.display());
    // libgcc would question the processor at every launch. libSystem has it do so on first need.
    let script = out.join("constructors.ld");
    fs::write(
        &script,
        "SECTIONS { /DISCARD/ : { *libgcc.a:cpuinfo.o(.init_array*) } } INSERT BEFORE .init_array;\n",
    )?;
    println!("cargo::rustc-link-arg-bins=-Wl,-T,{}", script.display());
    Ok(())
}

/// Builds a crate that has no dependencies as a library to preload.
fn build_preloaded(folder: &str, root: &Path, out: &Path) -> Result<String> {
    let name = Path::new(folder)
        .file_name()
        .context("a crate has a name")?;
    run(Command::new(env::var("RUSTC")?)
        .args([
            "--edition=2024",
            "--crate-type=cdylib",
            "--cfg=preloaded",
            "-lc",
        ])
        .args(["-Copt-level=s", "-Clto", "-Cpanic=abort", "-Cstrip=symbols"])
        .arg(watch(root.join(folder).join("src")).join("lib.rs"))
        .arg("-o")
        .arg(out.join(name).with_extension("so")))
}

/// The nested cargo.
struct Cargo<'a> {
    root: &'a Path,
    target_folder: &'a Path,
    profile: &'a str,
}

impl Cargo<'_> {
    /// Builds one of our crates as these kinds of library, and returns the shared one.
    fn build_library(&self, name: &str, kinds: &str, link_words: &[&OsStr]) -> Result<PathBuf> {
        let profile = self.profile;
        let mut cargo = Command::new(env::var("CARGO")?);
        cargo.args(["rustc", "--locked", "--package", &format!("objrun-{name}")]);
        cargo.args(["--crate-type", kinds, "--profile"]);
        cargo.arg(if profile == "debug" { "dev" } else { profile });
        cargo.arg("--target-dir").arg(self.target_folder).arg("--");
        let passed = |word: &&OsStr| OsString::from_iter(["-Clink-arg=".as_ref(), *word]);
        cargo.args(link_words.iter().map(passed));
        // Under clippy the libraries are those of a plain build, so the two share them.
        cargo
            .env_remove("RUSTC_WORKSPACE_WRAPPER")
            .env("CARGO_BUILD_BUILD_DIR", self.target_folder);
        run(cargo
            .env_remove("CARGO_BUILD_TARGET")
            .current_dir(self.root))?;

        let library = (self.target_folder.join(profile)).join(format!("libobjrun_{name}.so"));
        let rule = fs::read_to_string(library.with_extension("d"))?.replace("\\ ", "\0");
        for source in rule.lines().next().unwrap_or_default().split(' ').skip(1) {
            watch(source.replace('\0', " ").into());
        }
        watch(self.root.join("Cargo.lock"));
        watch(self.root.join("Cargo.toml"));
        Ok(library)
    }
}

fn exports_of(library: &Path) -> Result<String> {
    run(Command::new("nm")
        .args(["-D", "--defined-only", "-j"])
        .arg(library))
}

/// Links Foundation as `objrun cc --native` would any library.
fn add_foundation(files: &mut Files, cargo: &Cargo, native: &Path, out: &Path) -> Result<()> {
    // cargo links again only if its words change. So these files are named by what they hold.
    let mut hasher = DefaultHasher::new();
    let parts = [
        out.join("startup.o"),
        native.join("image.ld"),
        out.join("exports.txt"),
    ];
    for part in &parts {
        hasher.write(&fs::read(part)?);
    }
    let folder = (cargo.target_folder).join(format!("link-{:016x}", hasher.finish()));
    let [startup, script, runtime] =
        ["startup.o", "image.ld", "libobjc.so.4"].map(|name| folder.join(name));
    fs::create_dir_all(&folder)?;
    fs::copy(&parts[0], &startup)?;
    fs::copy(&parts[1], &script)?;
    fs::copy(out.join("libobjc.so.4"), &runtime)?;

    let options = "-Wl,-soname,libFoundation.so,-init,objrun_foundation_arrives,-Bsymbolic,-z,defs,-z,nostart-stop-gc,-z,nodelete";
    let mut words = vec![options.as_ref(), "-T".as_ref()];
    words.extend([&script, &startup, &runtime].map(|path| path.as_os_str()));
    words.extend(packs_relocations()?.then_some(OsStr::new(PACK_RELOCATIONS)));
    let library = cargo.build_library("foundation", "cdylib", &words)?;
    files.insert("lib/libFoundation.so".into(), fs::read(&library)?);
    files.insert(
        "lib/objrun/foundation.txt".into(),
        exports_of(&library)?.into(),
    );
    Ok(())
}

const PACK_RELOCATIONS: &str = "-Wl,-z,pack-relative-relocs";

/// The executable needs this glibc in any case, so what it links may count on it too.
fn packs_relocations() -> Result<bool> {
    let glibc = run(Command::new("getconf").arg("GNU_LIBC_VERSION"))?;
    let minor = glibc.trim().split('.').nth(1).context("unexpected glibc")?;
    Ok(minor.parse::<u32>()? >= 36)
}

/// Links the static library into one object, in which only the runtime's own symbols are global.
/// Its copy of Rust's standard library then cannot clash with one in the user's program.
fn make_runtime_object(library: &Path, keep: &Path, out: &Path) -> Result<()> {
    let object = out.join("runtime.o");
    let mut ld = Command::new("ld");
    ld.args([
        "-r",
        "--gc-sections",
        "--strip-debug",
        "--force-group-allocation",
        "-Lbuild",
        "-T",
    ]);
    ld.arg(watch("build/runtime.ld".into()))
        .arg("-T")
        .arg(keep)
        .arg(library);
    run(ld.arg("-o").arg(&object))?;
    // ld keeps the imports of the code that it drops, and makes the weak ones among them strong.
    let imports = out.join("imports.txt");
    fs::write(
        &imports,
        run(Command::new("nm")
            .args(["--undefined-only", "-j"])
            .arg(&object))?,
    )?;
    let mut objcopy = Command::new("objcopy");
    objcopy.arg("--strip-unneeded-symbols").arg(imports);
    run(objcopy
        .arg("--keep-global-symbols")
        .arg(out.join("exports.txt"))
        .arg(object))
    .map(drop)
}

fn quoted(symbols: &str, end: &str) -> String {
    symbols
        .lines()
        .map(|symbol| format!("\"{symbol}\"{end}\n"))
        .collect()
}

fn add_folder(files: &mut Files, name: &Path, folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_dir() {
            add_folder(files, &name.join(entry.file_name()), &entry.path())?;
        } else {
            files.insert(name.join(entry.file_name()), fs::read(entry.path())?);
        }
    }
    Ok(())
}

fn archive(files: &Files) -> Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(1);
        archive.append_data(&mut header, name, contents.as_slice())?;
    }
    Ok(archive.into_inner()?)
}

fn watch(path: PathBuf) -> PathBuf {
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}
