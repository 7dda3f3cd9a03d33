//! Gives each option of Apple's linker its meaning for an ELF link.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use fs_err as fs;

use super::options::{MEANINGLESS, READ_ELSEWHERE, REFUSED, RENAMED};
use super::{generated, weak};
use crate::arguments::text_files::symbol_lines;
use crate::arguments::{
    Argument, CommandLine, for_linker, has_extension, is_among, join, strip_prefix,
};
use crate::elf::{REEXPORTS, SharedObject, folder_symbol};
use crate::{Clang, archives};

/// Libraries that glibc or the runtime stands for, and that are always linked.
const BUILT_IN: [&str; 8] = [
    "System",
    "System.B",
    "objc",
    "objc.A",
    "iconv",
    "dispatch",
    "BlocksRuntime",
    "c++abi",
];

pub struct Link<'a> {
    arguments: &'a CommandLine,
    words: Vec<OsString>,
    /// A `-x` that waits for its input. Libraries go straight to the linker, and are none.
    language: Vec<OsString>,
    /// One of the libraries re-exports another.
    has_umbrella: bool,
    /// Searched after the user's own run paths.
    extra_rpaths: Vec<OsString>,
    exported: Vec<String>,
    unexported: Vec<String>,
    loaded_archives: Vec<PathBuf>,
}

impl<'a> Link<'a> {
    pub fn new(arguments: &'a CommandLine) -> Link<'a> {
        Link {
            arguments,
            words: Vec::new(),
            language: Vec::new(),
            has_umbrella: false,
            extra_rpaths: Vec::new(),
            exported: Vec::new(),
            unexported: Vec::new(),
            loaded_archives: Vec::new(),
        }
    }

    pub fn translate(&mut self, argument: &Argument, clang: &mut Clang) -> Result<()> {
        let value = argument.value.as_deref().unwrap_or_default();
        let name = argument.name();
        let links = self.arguments.links();
        if let Some((_, renamed)) = RENAMED.iter().find(|(apples, _)| *apples == name) {
            self.linker([&*join([renamed.as_ref(), value])]);
            return Ok(());
        }
        let is_weak = name.starts_with("-weak");
        match name {
            _ if is_among(&argument.word, MEANINGLESS) => {}
            _ if is_among(&argument.word, READ_ELSEWHERE) => {}
            _ if is_among(&argument.word, REFUSED) => {
                bail!("{name} has no equivalent with --native")
            }
            // To the compiler, `-ObjC` also says that C sources are Objective-C.
            "-ObjC" => clang.add((!argument.for_linker).then_some(name)),
            _ if name.starts_with("-mmacos") && name.contains("-version-min=") => {}
            _ if name.starts_with("-mtargetos=macos") => {}
            "-target" if is_apples(value) => {}
            _ if name.starts_with("--target=") && is_apples(&argument.word) => {}
            _ if name.strip_prefix("-Xarch_") == Some(objrun_arch::target::NAME) => {
                for argument in &CommandLine::parse(&[value.into()])?.list {
                    self.translate(argument, clang)?;
                }
            }
            "-Xarch_x86_64" | "-Xarch_arm64" | "-Xarch_arm64e" | "-Xarch_i386" => {}
            // `-lSystem` stands for all that these leave out.
            "-nostdlib" | "-nodefaultlibs"
                if self.arguments.values("-l").any(|l| l == "System") => {}
            "-x" if !argument.for_linker => self.language = argument.words(),
            "-F" | "-U" if argument.for_linker => {}

            "-alias" => {
                let alias = argument
                    .further_values
                    .first()
                    .context("-alias needs two symbols")?;
                self.linker([&*join([
                    "--defsym=".as_ref(),
                    c_name(alias),
                    "=".as_ref(),
                    c_name(value),
                ])]);
            }
            "-hidden-l" if links => {
                self.linker([&*join([
                    "--exclude-libs=lib".as_ref(),
                    value,
                    ".a".as_ref(),
                ])]);
                self.library(value, false, clang)?;
            }
            "-dynamiclib" | "-bundle" | "-dylib" => clang.add(["-shared"]),
            "-install_name" => self.linker(["-soname".as_ref(), &*soname(value)]),
            "-rpath" => self.linker(["-rpath".as_ref(), &*with_origin(value)]),
            "-init" | "-u" => self.linker([name.as_ref(), c_name(value)]),
            // On a Mac the entry point is called as `main` is, and returns to `exit`.
            "-e" if value == "_main" => {}
            "-e" if value != "_start" && c_name(value) != value => {
                let definition = join(["--defsym=__wrap_main=".as_ref(), c_name(value)]);
                self.linker(["--wrap=main".as_ref(), &*definition]);
            }
            "-order_file" if links => self.order(value.as_ref(), clang)?,
            "-order_file" | "-no_exported_symbols" => {}
            "-exported_symbol" => self.exported.push(value.to_string_lossy().into_owned()),
            "-unexported_symbol" => self.unexported.push(value.to_string_lossy().into_owned()),
            "-exported_symbols_list" => self.exported.extend(symbol_lines(value.as_ref())?),
            "-unexported_symbols_list" => self.unexported.extend(symbol_lines(value.as_ref())?),
            "-force_load" => self.whole_archive(value.as_ref()),
            "-load_hidden" => {
                let leaf = Path::new(value).file_name().unwrap_or_default();
                self.linker([&*join(["--exclude-libs=".as_ref(), leaf])]);
                self.file(value.as_ref(), false, clang)?;
            }
            _ if links && argument.library().is_some() => self.library(value, is_weak, clang)?,
            _ if links && argument.framework().is_some() => {
                self.framework(value, is_weak, clang)?
            }
            _ if links && argument.library_file().is_some() => {
                self.file(value.as_ref(), is_weak, clang)?;
            }
            // As on a Mac, a compile has no use for these, and does not mind them.
            _ if argument.framework().is_some() || argument.library_file().is_some() => {}
            _ => match argument.file() {
                Some(path) if links && is_library(path) => self.file(path, false, clang)?,
                Some(_) if !argument.for_linker => {
                    let language = std::mem::take(&mut self.language);
                    self.words([language, argument.words()].concat());
                }
                _ => self.words(argument.words()),
            },
        }
        Ok(())
    }

    /// Hands the translated arguments to clang.
    pub fn write_arguments(&self, clang: &mut Clang) {
        clang.command.args(&self.words);
    }

    /// Hands the translated arguments to clang, with the runtime and a Mac's defaults around them.
    pub fn write_link(mut self, embedded: &Path, clang: &mut Clang) -> Result<()> {
        let arguments = self.arguments;
        let parts = embedded.join("lib/objrun");
        let is_library = arguments.makes_library();
        let is_mac_library = arguments.makes_mac_library();
        let allows_undefined = arguments
            .values("-undefined")
            .any(|policy| policy != "error")
            || arguments.has("-bundle_loader")
            // glibc looks in a library's own libraries, but the linker does not.
            || self.has_umbrella
            || arguments
                .list
                .iter()
                .any(|argument| argument.for_linker && argument.word == "-U");

        for generate in [generated::stack_limit, generated::sections] {
            let object = generate(arguments, clang)?;
            clang.add(for_linker(object));
        }
        // It shows the runtime this image, lets `free` take an object, and `dlopen` a Mac's paths.
        clang.add(for_linker([parts.join("startup.o")]));
        clang.add(["-Wl,--wrap=free,--wrap=dlopen"]);
        // Run paths are inherited down the chain of libraries, as in dyld.
        clang.add(["-Wl,--disable-new-dtags,-z,nostart-stop-gc"]);
        if is_mac_library && !arguments.has("-flat_namespace") {
            clang.add(["-Wl,-Bsymbolic-non-weak"]);
        }
        if allows_undefined {
            clang.add(["-Wl,--unresolved-symbols=ignore-all"]);
        } else if is_mac_library && !arguments.mentions("-fsanitize=") {
            clang.add(["-Wl,-z,defs"]);
        }
        if arguments.mentions("-reexport") {
            clang.add([format!("-Wl,--defsym={REEXPORTS}=0")]);
            self.exported.push(REEXPORTS.into());
        }
        if let Some(folder) =
            folder_below_rpath(arguments).filter(|folder| *folder != Path::new(""))
        {
            clang.add([format!("-Wl,--defsym={}=0", folder_symbol(folder))]);
            self.exported.push(folder_symbol(folder));
        }
        self.limit_exports(is_library, &parts, clang)?;

        self.linker(["-T".as_ref(), parts.join("image.ld").as_os_str()]);
        if is_library {
            let library = embedded.join("lib/libobjc.so.4");
            match clang.companions.beside_output(&library, arguments)? {
                Some(words) => self.words(words),
                None => {
                    self.linker([library.as_os_str()]);
                    self.extra_rpaths.push(embedded.join("lib").into());
                }
            }
        } else {
            // Beside its callers the runtime is twice as fast, and the program needs no other file.
            // The name tells glibc that this is the libobjc which the program's libraries ask for.
            self.linker([
                parts.join("runtime.o").as_os_str(),
                "--export-dynamic".as_ref(),
            ]);
            self.linker(["-soname".as_ref(), "libobjc.so.4".as_ref()]);
        }
        for rpath in std::mem::take(&mut self.extra_rpaths) {
            self.linker(["-rpath".as_ref(), &*rpath]);
        }
        self.words(["-Wl,--push-state,--as-needed,-lm,--pop-state"]);
        self.write_arguments(clang);
        Ok(())
    }

    fn limit_exports(&mut self, is_library: bool, parts: &Path, clang: &mut Clang) -> Result<()> {
        let pattern = |symbol: &String| format!("{};\n", c_name(symbol.as_ref()).display());
        let mut global: String = self.exported.iter().map(pattern).collect();
        let mut local: String = self.unexported.iter().map(pattern).collect();
        let limits = [
            "-exported_symbol",
            "-exported_symbols_list",
            "-no_exported_symbols",
        ];
        if limits.iter().any(|option| self.arguments.has(option)) {
            local += "*;\n";
        }
        if local.is_empty() {
            return Ok(());
        }
        if !is_library {
            global += &fs::read_to_string(parts.join("exports.txt"))?.replace('\n', ";\n");
        }
        let script = clang.scratch()?.join("exports");
        fs::write(
            &script,
            format!("{{\nglobal:\n{global}local:\n{local}}};\n"),
        )?;
        self.linker([
            "--undefined-version".as_ref(),
            "--version-script".as_ref(),
            script.as_os_str(),
        ]);
        Ok(())
    }

    /// A line of Apple's file may have an architecture and an object before its symbol.
    fn order(&mut self, file: &Path, clang: &mut Clang) -> Result<()> {
        let name = |line: &String| {
            let symbol = line
                .rsplit_once(":_")
                .map_or(c_name(line.as_ref()), |(_, s)| s.as_ref());
            format!("{}\n", symbol.display())
        };
        let translated = clang.scratch()?.join("order");
        fs::write(
            &translated,
            symbol_lines(file)?.iter().map(name).collect::<String>(),
        )?;
        self.linker([
            "--no-warn-symbol-ordering".as_ref(),
            "--symbol-ordering-file".as_ref(),
            translated.as_os_str(),
        ]);
        Ok(())
    }

    fn library(&mut self, name: &OsStr, is_weak: bool, clang: &mut Clang) -> Result<()> {
        match self.arguments.find_library(name) {
            // The ELF linker finds a `.so` itself, and honours `-Bstatic` as it does.
            Some(path) if is_weak || !has_extension(&path, &["so"]) => {
                return self.file(&path, is_weak, clang);
            }
            None if name == "c++" => self.words(["-lstdc++"]),
            None if BUILT_IN.iter().any(|built_in| name == *built_in) => {}
            None if is_weak && let Some(path) = weak::find_installed(name)? => {
                return self.file(&path, is_weak, clang);
            }
            _ => self.words([join(["-l".as_ref(), name])]),
        }
        Ok(())
    }

    fn framework(&mut self, name: &OsStr, is_weak: bool, clang: &mut Clang) -> Result<()> {
        if crate::foundation::is_framework(name) {
            return Ok(());
        }
        let missing = || format!("framework not found for --native: {}", name.display());
        let path = self.arguments.find_framework(name).with_context(missing)?;
        self.file(&path, is_weak, clang)
    }

    fn file(&mut self, path: &Path, is_weak: bool, clang: &mut Clang) -> Result<()> {
        // A `.so` may also be a linker script, and a framework an archive.
        let is_archive = archives::is_archive(path);
        let is_dylib = has_extension(path, &["dylib"]) || is_in_framework(path) && !is_archive;
        if is_dylib || !is_archive && SharedObject::read(path).is_ok() {
            return self.dylib(path, is_weak, clang);
        }
        if is_archive && self.arguments.has("-all_load") {
            self.whole_archive(path);
            return Ok(());
        }
        if is_archive && self.arguments.has("-ObjC") && self.first_use(path) {
            let members = archives::extract_objective_c_members(path, &clang.scratch()?)?;
            self.linker(members.iter().map(|member| member.as_os_str()));
        }
        self.linker([path.as_os_str()]);
        Ok(())
    }

    /// Links a library so that glibc finds it where dyld would.
    fn dylib(&mut self, path: &Path, is_weak: bool, clang: &mut Clang) -> Result<()> {
        let object = SharedObject::read(path)?;
        let path = std::path::absolute(path)?;
        let folder = path.parent().context("not a library's name")?;
        self.has_umbrella |= object.reexports;
        if object.soname.is_none() {
            // On a Mac it would be known by the path that it was built at.
            self.extra_rpaths.push(folder.into());
        }
        if let Some(below) = &object.folder {
            // glibc searches run paths for plain names only, so the rest of the name joins them.
            let rpaths = self.arguments.values("-rpath").map(with_origin);
            // A library may rely on its client's run paths, and knows only the one that it is in itself.
            let own = folder_below_rpath(self.arguments).map(|own| {
                let steps = own.iter().map(|_| "..");
                PathBuf::from_iter(["$ORIGIN"].into_iter().chain(steps)).into()
            });
            self.extra_rpaths.extend(
                rpaths
                    .chain(own)
                    .map(|rpath| Path::new(&rpath).join(below).into()),
            );
        }
        if is_weak {
            self.linker([weak::stub(&path, &object, clang)?.as_os_str()]);
        } else {
            self.words(object.link_by_name(&path));
        }
        Ok(())
    }

    fn whole_archive(&mut self, path: &Path) {
        if self.first_use(path) {
            self.linker([
                "--whole-archive".as_ref(),
                path.as_os_str(),
                "--no-whole-archive".as_ref(),
            ]);
        }
    }

    /// Build systems repeat archives, but a member may be loaded only once.
    fn first_use(&mut self, archive: &Path) -> bool {
        let archive = archive
            .canonicalize()
            .unwrap_or_else(|_| archive.to_owned());
        let is_first = !self.loaded_archives.contains(&archive);
        self.loaded_archives.push(archive);
        is_first
    }

    fn words(&mut self, words: impl IntoIterator<Item = impl Into<OsString>>) {
        self.words.extend(words.into_iter().map(Into::into));
    }

    fn linker<'w>(&mut self, words: impl IntoIterator<Item = &'w OsStr>) {
        self.words(for_linker(words));
    }
}

fn is_apples(triple: &OsStr) -> bool {
    triple.to_string_lossy().contains("-apple-")
}

fn is_library(path: &Path) -> bool {
    has_extension(path, &["a", "so", "dylib"]) || is_in_framework(path)
}

fn is_in_framework(path: &Path) -> bool {
    let is_its_framework = |folder: &Path| {
        has_extension(folder, &["framework"]) && folder.file_stem() == path.file_name()
    };
    path.ancestors().any(is_its_framework)
}

fn with_origin(path: &OsStr) -> OsString {
    match ["@loader_path", "@executable_path"]
        .iter()
        .find_map(|start| strip_prefix(path, start))
    {
        Some(rest) => join(["$ORIGIN".as_ref(), rest]),
        None => path.to_owned(),
    }
}

/// The `a/b` of the output's install name, if that is `@rpath/a/b/libx.dylib`.
fn folder_below_rpath(arguments: &CommandLine) -> Option<&Path> {
    let names = arguments.values("-install_name");
    Path::new(strip_prefix(names.last()?, "@rpath/")?).parent()
}

fn soname(install_name: &OsStr) -> OsString {
    match strip_prefix(install_name, "@rpath/").and_then(|rest| Path::new(rest).file_name()) {
        Some(leaf) => leaf.to_owned(),
        None => with_origin(install_name),
    }
}

fn c_name(symbol: &OsStr) -> &OsStr {
    strip_prefix(symbol, "_").unwrap_or(symbol)
}
