//! Gives each option of Apple's linker its meaning for an ELF link.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;

use super::{archives, stack};
use crate::Clang;
use crate::arguments::{Argument, Arguments, for_linker, has_extension, join, strip_prefix};
use crate::elf::{REEXPORTS, SharedObject, folder_symbol};

/// Options that describe Mach-O files or Apple's platforms, and have nothing to say about ELF.
const MEANINGLESS: &str = "-arch -isysroot -dynamic -stdlib=libc++ -bundle_loader -umbrella -headerpad \
    -headerpad_max_install_names -current_version -compatibility_version -dylib_current_version \
    -dylib_compatibility_version -macos_version_min -macosx_version_min -search_paths_first \
    -fixup_chains -no_fixup_chains -objc_relative_method_lists -no_objc_relative_method_lists \
    -objc_category_merging -no_objc_category_merging -objc_stubs_fast -objc_stubs_small \
    -twolevel_namespace -flat_namespace -single_module -multiply_defined -no_warn_duplicate_libraries \
    -adhoc_codesign -no_adhoc_codesign -application_extension -fapplication-extension -no_deduplicate \
    -order_file -object_path_lto -dependency_info -fobjc-link-runtime -undefined -ObjC -all_load -export_dynamic \
    -platform_version -sectcreate -sectalign -segprot -segalign -seg1addr -pagezero_size -image_base \
    -no_pie -no_uuid -random_uuid -no_compact_unwind -warn_compact_unwind -keep_dwarf_unwind -noall_load \
    -no_implicit_dylibs -no_weak_imports -search_dylibs_first -no_function_starts -no_data_const -data_const \
    -no_application_extension -final_output -allowable_client -client_name -cache_path_lto -lto_library \
    -ld_classic -ld64 -prebind -why_load";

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
    arguments: &'a Arguments,
    words: Vec<OsString>,
    /// One of the libraries re-exports another.
    has_umbrella: bool,
    /// Searched after the user's own run paths.
    extra_rpaths: Vec<OsString>,
    exported: Vec<String>,
    unexported: Vec<String>,
    loaded_archives: Vec<PathBuf>,
}

impl<'a> Link<'a> {
    pub fn new(arguments: &'a Arguments) -> Link<'a> {
        Link {
            arguments,
            words: Vec::new(),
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
        match name {
            _ if MEANINGLESS.split_whitespace().any(|option| option == name) => {
                // To the compiler, `-ObjC` also says that C sources are Objective-C.
                if name == "-ObjC" && !argument.for_linker {
                    clang.add([name]);
                }
            }
            _ if name.starts_with("-mmacos") && name.contains("-version-min=") => {}
            "-target" if is_apples(value) => {}
            _ if name.starts_with("--target=") && is_apples(&argument.word) => {}

            "-stack_size" => {}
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
                self.library(value, clang)?;
            }
            "-dynamiclib" | "-bundle" | "-dylib" => clang.add(["-shared"]),
            "-install_name" | "-dylib_install_name" => {
                self.linker(["-soname".as_ref(), &*soname(value)])
            }
            "-rpath" => self.linker(["-rpath".as_ref(), &*with_origin(value)]),
            "-dead_strip" => self.linker(["--gc-sections".as_ref()]),
            "-dead_strip_dylibs" => self.linker(["--as-needed".as_ref()]),
            "-bind_at_load" => self.linker(["-z".as_ref(), "now".as_ref()]),
            "-fatal_warnings" => self.linker(["--fatal-warnings".as_ref()]),
            "-map" => self.linker(["-Map".as_ref(), value]),
            "-init" | "-u" | "-e" => self.linker([name.as_ref(), c_name(value)]),
            "-U" if argument.for_linker => {}
            "-exported_symbol" => self.exported.push(value.to_string_lossy().into_owned()),
            "-unexported_symbol" => self.unexported.push(value.to_string_lossy().into_owned()),
            "-exported_symbols_list" => self.exported.extend(symbol_list(value)?),
            "-unexported_symbols_list" => self.unexported.extend(symbol_list(value)?),
            "-force_load" => self.whole_archive(value.as_ref()),
            "-filelist" => {
                for line in fs::read(value)?
                    .split(|&byte| byte == b'\n')
                    .filter(|l| !l.is_empty())
                {
                    self.file(OsStr::from_bytes(line).as_ref(), clang)?;
                }
            }
            _ if links && argument.library().is_some() => self.library(value, clang)?,
            _ if links && argument.framework().is_some() => self.framework(value)?,
            _ if links && name.ends_with("_library") && !value.is_empty() => {
                self.file(value.as_ref(), clang)?;
            }
            _ => match argument.input() {
                Some(path) if links => self.file(path, clang)?,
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
    pub fn write_link(mut self, kit: &Path, clang: &mut Clang) -> Result<()> {
        let arguments = self.arguments;
        let parts = kit.join("lib/objrun");
        let is_mac_library = ["-dynamiclib", "-bundle", "-dylib"]
            .iter()
            .any(|n| arguments.has(n));
        let is_library = is_mac_library || arguments.has("-shared");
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

        if let Some(size) = arguments.stack_size()? {
            stack::allow(size, clang)?;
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
            let library = kit.join("lib/libobjc.so.4");
            match clang.companions.beside_output(&library, arguments)? {
                Some(words) => self.words(words),
                None => {
                    self.linker([library.as_os_str()]);
                    self.extra_rpaths.push(kit.join("lib").into());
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
        if self.arguments.has("-exported_symbol") || self.arguments.has("-exported_symbols_list") {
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

    fn library(&mut self, name: &OsStr, clang: &mut Clang) -> Result<()> {
        match self.arguments.find_library(name) {
            // The ELF linker finds a `.so` itself, and honours `-Bstatic` as it does.
            Some(path) if !has_extension(&path, &["so"]) => return self.file(&path, clang),
            None if name == "c++" => self.words(["-lstdc++"]),
            None if BUILT_IN.iter().any(|built_in| name == *built_in) => {}
            _ => self.words([join(["-l".as_ref(), name])]),
        }
        Ok(())
    }

    fn framework(&mut self, name: &OsStr) -> Result<()> {
        if crate::foundation::is_framework(name) {
            return Ok(());
        }
        let missing = || format!("framework not found for --native: {}", name.display());
        let path = self.arguments.find_framework(name).with_context(missing)?;
        self.dylib(&path)
    }

    fn file(&mut self, path: &Path, clang: &mut Clang) -> Result<()> {
        // A `.so` may also be a linker script.
        let is_so = has_extension(path, &["so"]) && SharedObject::read(path).is_ok();
        if is_so || has_extension(path, &["dylib"]) || is_in_framework(path) {
            return self.dylib(path);
        }
        if has_extension(path, &["a"]) && self.arguments.has("-all_load") {
            self.whole_archive(path);
            return Ok(());
        }
        if has_extension(path, &["a"]) && self.arguments.has("-ObjC") && self.first_use(path) {
            let members = archives::extract_objective_c_members(path, &clang.scratch()?)?;
            self.linker(members.iter().map(|member| member.as_os_str()));
        }
        self.words([path]);
        Ok(())
    }

    /// Links a library so that glibc finds it where dyld would.
    fn dylib(&mut self, path: &Path) -> Result<()> {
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
        self.words(object.link_by_name(&path));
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
fn folder_below_rpath(arguments: &Arguments) -> Option<&Path> {
    let names = arguments
        .values("-install_name")
        .chain(arguments.values("-dylib_install_name"));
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

fn symbol_list(path: &OsStr) -> Result<Vec<String>> {
    let text = fs::read_to_string(path)?;
    let symbols = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    Ok(symbols.map(str::to_owned).collect())
}
