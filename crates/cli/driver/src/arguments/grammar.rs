//! Turns words into [`Argument`]s: which options take values, and which are other names for one.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{Argument, join, strip_prefix, text_files};

/// Options whose value is the next word: clang's, then those of Apple's linker, then the ELF linker's.
const TAKE_A_VALUE: &str = "-o -x -D -U -I -L -F -l -B -T -e -u -z -MF -MT -MQ -MJ -arch -target \
    -include -include-pch -imacros -isystem -isysroot -iquote -idirafter -iframework -ivfsoverlay \
    -iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -iframeworkwithsysroot -isystem-after \
    -cxx-isystem -stdlib++-isystem --sysroot --param -mllvm -Xclang -Xassembler -Xpreprocessor \
    -Xanalyzer --serialize-diagnostics -serialize-diagnostics -dependency-file -dependency-dot \
    -gen-cdb-fragment-path -working-directory -resource-dir --config -dumpdir -dsym-dir -vfsoverlay \
    -fmodules-user-build-path -module-dependency-dir -ftrapv-handler -fdebug-compilation-dir \
    -darwin-target-variant -mthread-model --include --imacros --std --stdlib \
    \
    -framework -weak_framework -needed_framework -reexport_framework -upward_framework \
    -weak_library -needed_library -reexport_library -upward_library -force_load -load_hidden -filelist \
    -install_name -rpath -bundle_loader -undefined -init -map -umbrella -sub_library -sub_umbrella \
    -current_version -compatibility_version -exported_symbol -exported_symbols_list \
    -unexported_symbol -unexported_symbols_list -exported_symbols_order -reexported_symbols_list \
    -headerpad -pagezero_size -stack_size -image_base -macos_version_min -sdk_version -syslibroot \
    -object_path_lto -dependency_info -multiply_defined -multiply_defined_unused -order_file \
    -segalign -seg1addr -final_output -allowable_client -client_name -cache_path_lto -lto_library \
    -prune_interval_lto -prune_after_lto -max_relative_cache_size_lto -objc_abi_version -oso_prefix \
    -add_ast_path -why_live -dylib_file -read_only_relocs -unaligned_pointers -commons -dyld_env \
    -weak_reference_mismatches -non_global_symbols_strip_list -non_global_symbols_no_strip_list \
    -sectcreate -sectalign -segprot -sectorder -platform_version -alias -alias_list -add_empty_section \
    \
    -soname --exclude-libs --version-script --dynamic-list -Map --just-symbols --script";

/// How many more words follow an option's first value.
fn further_values(option: &OsStr) -> usize {
    match option.to_str() {
        Some("-sectcreate" | "-sectalign" | "-segprot" | "-sectorder" | "-platform_version") => 2,
        Some("-alias" | "-add_empty_section") => 1,
        _ => 0,
    }
}

/// Options whose value may also be joined to them, as in `-lz`.
pub const JOINED: [&str; 12] = [
    "-hidden-l",
    "-weak-l",
    "-needed-l",
    "-reexport-l",
    "-upward-l",
    "-lazy-l",
    "-l",
    "-L",
    "-F",
    "-I",
    "-x",
    "-o",
];

/// Other spellings, each with the usual one. Apple's linker no longer loads a library lazily.
const SYNONYMS: [(&str, &str); 17] = [
    ("--arch", "-arch"),
    ("--output", "-o"),
    ("--language", "-x"),
    ("--include-directory", "-I"),
    ("--library-directory", "-L"),
    ("--define-macro", "-D"),
    ("--undefine-macro", "-U"),
    ("--for-linker", "-Xlinker"),
    ("--shared", "-shared"),
    ("--soname", "-soname"),
    ("-dylib_install_name", "-install_name"),
    ("-dylib_current_version", "-current_version"),
    ("-dylib_compatibility_version", "-compatibility_version"),
    ("-macosx_version_min", "-macos_version_min"),
    ("-segcreate", "-sectcreate"),
    ("-lazy_framework", "-framework"),
    ("-whyload", "-why_load"),
];

/// These choose among Apple's linkers, or among warnings that only those give.
const FOR_APPLES_LINKERS: &str = "-ld_classic -ld64 -ld_new -ld_prime -warn_duplicate_libraries \
    -warn_unused_dylibs -no_warn_unused_dylibs -no_warn_eh_frame_too_large \
    -no_warn_reduced_section_align -no_warn_inits";

/// A word, and whether it was given through `-Wl,` or `-Xlinker`.
type Word = (OsString, bool);

pub fn read(words: Vec<OsString>) -> Result<Vec<Argument>> {
    let mut list = Vec::new();
    let mut words = open_linker_words(words)?.into_iter();
    while let Some((mut word, for_linker)) = words.next() {
        let mut value = None;
        if for_linker {
            word = usual_spelling(&word).map_or(word, OsString::from);
        }
        if is_among(&word, FOR_APPLES_LINKERS) {
            continue;
        }
        if takes_a_value(&word, for_linker) {
            let missing = || format!("{} needs a value", word.display());
            value = Some(words.next().with_context(missing)?.0);
        } else if let Some((name, rest)) = split_joined(&word, for_linker) {
            (word, value) = (name.into(), Some(rest));
        }
        let further = words.by_ref().take(further_values(&word));
        let argument = Argument {
            word,
            value,
            further_values: further.map(|(value, _)| value).collect(),
            for_linker,
        };
        list.extend(simplify(argument)?);
    }
    Ok(list)
}

pub fn is_among(word: &OsStr, options: &str) -> bool {
    word.as_bytes().starts_with(b"-") && options.split(' ').any(|option| word == option)
}

fn takes_a_value(word: &OsStr, for_linker: bool) -> bool {
    match word.to_str().unwrap_or_default() {
        // To the linker, `-x` means "strip local symbols".
        "-x" => !for_linker,
        "-h" => for_linker,
        "-lazy_library" => true,
        name => name.starts_with("-Xarch_") || is_among(word, TAKE_A_VALUE),
    }
}

fn usual_spelling(word: &OsStr) -> Option<&'static str> {
    let (_, usual) = SYNONYMS.iter().find(|(other, _)| word == *other)?;
    Some(usual)
}

/// Unwraps `-Wl,` and `-Xlinker`. A response file inside `-Wl,` holds words for the linker.
fn open_linker_words(words: Vec<OsString>) -> Result<Vec<Word>> {
    let mut opened = Vec::new();
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let (word, value) = respell(word);
        if let Some(list) = strip_prefix(&word, "-Wl,") {
            let parts = list.as_bytes().split(|&byte| byte == b',');
            let parts = parts.filter(|part| !part.is_empty());
            let parts: Vec<_> = parts.map(|part| OsStr::from_bytes(part).into()).collect();
            let parts = text_files::expand_response_files(&parts)?;
            opened.extend(parts.into_iter().map(|part| (part, true)));
        } else if word == "-Xlinker" {
            let value = value.or_else(|| words.next());
            opened.push((value.context("-Xlinker needs a value")?, true));
        } else if word == "--" {
            // Options of ours follow the user's, so these must look like files by themselves.
            opened.extend(words.by_ref().map(|file| match strip_prefix(&file, "-") {
                Some(rest) if !rest.is_empty() => (join(["./".as_ref(), &file]), false),
                _ => (file, false),
            }));
        } else {
            // Its value is meant for another tool, whatever it looks like.
            let passes_on = word.as_bytes().starts_with(b"-X") && takes_a_value(&word, false);
            let value = if passes_on { words.next() } else { value };
            opened.extend([word].into_iter().chain(value).map(|word| (word, false)));
        }
    }
    Ok(opened)
}

/// The usual spelling of an option, and the value in `--long=VALUE`.
fn respell(word: OsString) -> (OsString, Option<OsString>) {
    let mut parts = word.as_bytes().splitn(2, |&byte| byte == b'=');
    let usual = parts.next().map(OsStr::from_bytes).and_then(usual_spelling);
    let value = parts.next().map(|value| OsStr::from_bytes(value).into());
    match usual {
        Some(usual) => (usual.into(), value),
        None => (word, None),
    }
}

fn split_joined(word: &OsStr, for_linker: bool) -> Option<(&'static str, OsString)> {
    let is_longer_option = strip_prefix(word, "-obj").is_some()
        || for_linker
            && ["-x", "-o", "-I"]
                .iter()
                .any(|name| strip_prefix(word, name).is_some());
    let found = JOINED
        .iter()
        .find_map(|&name| Some((name, strip_prefix(word, name)?.to_owned())));
    found.filter(|(_, rest)| !rest.is_empty() && !is_longer_option)
}

/// Replaces an option that is only short for others.
fn simplify(argument: Argument) -> Result<Vec<Argument>> {
    let for_linker = |word: OsString, values: &[&OsStr]| Argument {
        word,
        value: values.first().map(Into::into),
        further_values: values.iter().skip(1).map(Into::into).collect(),
        for_linker: true,
    };
    let value = argument.value.as_deref().unwrap_or_default();
    Ok(match argument.name() {
        "-lazy-l" => vec![for_linker("-l".into(), &[value])],
        "-lazy_library" => vec![for_linker(value.into(), &[])],
        "-filelist" => {
            let (list, folder) = split_file_list(value);
            let mut files = Vec::new();
            for line in text_files::lines(list)? {
                let file = folder.join(line);
                if !file.is_file() {
                    bail!("{}: no such file: {}", list.display(), file.display());
                }
                files.push(for_linker(file.into(), &[]));
            }
            files
        }
        "-alias_list" => {
            let alias = |line: String| match line.split_whitespace().collect::<Vec<_>>()[..] {
                [name, alias] => Ok(for_linker("-alias".into(), &[name, alias].map(OsStr::new))),
                _ => bail!("{}: not a symbol and its alias: {line}", value.display()),
            };
            let lines = text_files::symbol_lines(value.as_ref())?;
            lines.into_iter().map(alias).collect::<Result<_>>()?
        }
        _ => vec![argument],
    })
}

/// `LIST,FOLDER` puts the folder before each name in the list.
fn split_file_list(value: &OsStr) -> (&Path, &Path) {
    let mut parts = value.as_bytes().splitn(2, |&byte| byte == b',');
    let mut next = || parts.next().map(|part| Path::new(OsStr::from_bytes(part)));
    match (next(), next()) {
        (Some(list), Some(folder)) if !Path::new(value).exists() => (list, folder),
        _ => (value.as_ref(), "".as_ref()),
    }
}
