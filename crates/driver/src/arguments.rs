//! Reads a clang command line far enough to complete or translate it.
//!
//! The spellings of one option are made equal here: `-install_name x`, `-Wl,-install_name,x` and
//! `-Xlinker -install_name -Xlinker x` all give one [`Argument`]. Unknown options pass through.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Options of clang and of Apple's linker whose value is the next word.
const TAKE_A_VALUE: &str = "-o -x -D -U -I -L -F -l -B -T -e -u -z -MF -MT -MQ -MJ -arch -target \
    -include -include-pch -imacros -isystem -isysroot -iquote -idirafter -iframework -ivfsoverlay \
    -iprefix -iwithprefix -iwithsysroot -cxx-isystem -stdlib++-isystem --sysroot --param -mllvm \
    -Xclang -Xassembler -Xpreprocessor -Xanalyzer --serialize-diagnostics -serialize-diagnostics \
    -framework -weak_framework -needed_framework -reexport_framework -upward_framework \
    -weak_library -needed_library -reexport_library -upward_library -force_load -filelist \
    -install_name -dylib_install_name -rpath -bundle_loader -undefined -init -map -umbrella \
    -current_version -compatibility_version -dylib_current_version -dylib_compatibility_version \
    -exported_symbol -exported_symbols_list -unexported_symbol -unexported_symbols_list \
    -headerpad -pagezero_size -stack_size -image_base -macos_version_min -macosx_version_min \
    -object_path_lto -dependency_info -multiply_defined -soname -order_file \
    -segalign -seg1addr -final_output -allowable_client -client_name -cache_path_lto -lto_library \
    -sectcreate -sectalign -segprot -platform_version -alias";

/// How many more words follow an option's first value.
fn further_values(option: &OsStr) -> usize {
    match option.to_str() {
        Some("-sectcreate" | "-sectalign" | "-segprot" | "-platform_version") => 2,
        Some("-alias") => 1,
        _ => 0,
    }
}

/// Options whose value may also be joined to them, as in `-lz`.
const JOINED: [&str; 11] = [
    "-hidden-l",
    "-weak-l",
    "-needed-l",
    "-reexport-l",
    "-upward-l",
    "-l",
    "-L",
    "-F",
    "-I",
    "-x",
    "-o",
];

/// With any of these, clang stops before the link.
const STOP_EARLY: [&str; 9] = [
    "-c",
    "-S",
    "-E",
    "-M",
    "-MM",
    "-fsyntax-only",
    "--precompile",
    "--analyze",
    "-emit-ast",
];

/// An option with its value, or an input file.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The option, or the file's name.
    pub word: OsString,
    pub value: Option<OsString>,
    pub further_values: Vec<OsString>,
    /// It was given through `-Wl,` or `-Xlinker`.
    pub for_linker: bool,
}

impl Argument {
    /// The option's name, or nothing for a word that is not text.
    pub fn name(&self) -> &str {
        self.word.to_str().unwrap_or_default()
    }

    pub fn input(&self) -> Option<&Path> {
        let is_option = self.word.len() > 1 && self.word.as_bytes().starts_with(b"-");
        (!is_option && !self.for_linker).then(|| Path::new(&self.word))
    }

    /// The name in `-framework NAME`, `-weak_framework NAME` and their kin.
    pub fn framework(&self) -> Option<&OsStr> {
        let names_one = self.word == "-framework" || self.name().ends_with("_framework");
        self.value.as_deref().filter(|_| names_one)
    }

    /// The name in `-lNAME`, `-weak-lNAME` and their kin.
    pub fn library(&self) -> Option<&OsStr> {
        self.value
            .as_deref()
            .filter(|_| self.name().ends_with("-l"))
    }

    /// The words that give this argument to clang.
    pub fn words(&self) -> Vec<OsString> {
        let words = match &self.value {
            Some(value)
                if JOINED.contains(&self.name())
                    && (self.for_linker || self.library().is_some())
                    && self.word != "-o" =>
            {
                vec![join([&self.word, value])]
            }
            value => [&self.word]
                .into_iter()
                .chain(value)
                .chain(&self.further_values)
                .cloned()
                .collect(),
        };
        if self.for_linker {
            for_linker(words)
        } else {
            words
        }
    }
}

pub struct Arguments {
    /// `--native` was given.
    pub native: bool,
    /// `--standalone` was given.
    pub standalone: bool,
    pub list: Vec<Argument>,
}

impl Arguments {
    pub fn parse(given: &[OsString]) -> Result<Arguments> {
        let (mut native, mut standalone) = (false, false);
        let mut words = Vec::new();
        for word in given {
            match word.to_str().unwrap_or_default() {
                "--native" => native = true,
                "--standalone" => standalone = true,
                "--arch" => words.push("-arch".into()),
                text => match text.strip_prefix("--arch=") {
                    Some(arch) => words.extend(["-arch".into(), arch.into()]),
                    None => words.push(word.clone()),
                },
            }
        }
        let expanded: Vec<_> = words
            .iter()
            .flat_map(|word| expand_response_file(word))
            .collect();
        let list = group(open_linker_words(expanded))?;
        Ok(Arguments {
            native,
            standalone,
            list,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.list.iter().any(|argument| argument.word == name)
    }

    /// Whether any option or value starts with `prefix`.
    pub fn mentions(&self, prefix: &str) -> bool {
        let mut words = self
            .list
            .iter()
            .flat_map(|a| [&a.word].into_iter().chain(&a.value));
        words.any(|word| word.as_bytes().starts_with(prefix.as_bytes()))
    }

    /// The values of each use of an option, in order.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a OsStr> {
        let uses = self
            .list
            .iter()
            .filter(move |argument| argument.word == name);
        uses.filter_map(|argument| argument.value.as_deref())
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.list.iter().filter_map(Argument::input)
    }

    /// Whether a second clang could read the inputs again, as it could not from a pipe.
    pub fn inputs_are_files(&self) -> bool {
        self.inputs()
            .all(|input| input.is_file() && !input.starts_with("/dev"))
    }

    pub fn frameworks(&self) -> impl Iterator<Item = &OsStr> {
        self.list.iter().filter_map(Argument::framework)
    }

    /// Whether clang is to build something, rather than answer a question such as `--version`.
    pub fn builds(&self) -> bool {
        self.inputs().next().is_some()
            || ["-filelist", "-force_load", "-l"]
                .iter()
                .any(|name| self.has(name))
    }

    /// Whether clang is to link an executable or a shared library.
    pub fn links(&self) -> bool {
        let is_header = |input: &Path| has_extension(input, &["h", "hh", "hpp", "pch"]);
        let precompiles = self
            .values("-x")
            .any(|kind| kind.as_bytes().ends_with(b"-header"))
            || self.inputs().next().is_some() && self.inputs().all(is_header);
        self.builds() && !precompiles && !self.has("-r") && !STOP_EARLY.iter().any(|n| self.has(n))
    }

    pub fn is_x86_64_only(&self) -> bool {
        let triples = self
            .list
            .iter()
            .filter_map(|a| a.name().strip_prefix("--target="));
        let named = self
            .values("-arch")
            .chain(self.values("-target"))
            .filter_map(OsStr::to_str);
        triples.chain(named).all(|name| name.starts_with("x86_64"))
    }

    /// The value of `-stack_size`, which is hexadecimal with or without `0x`.
    pub fn stack_size(&self) -> Result<Option<u64>> {
        let parse = |size: &OsStr| {
            let text = size.to_string_lossy().to_lowercase();
            u64::from_str_radix(text.trim_start_matches("0x"), 16)
                .with_context(|| format!("-stack_size takes a hexadecimal number, not {text}"))
        };
        self.values("-stack_size").last().map(parse).transpose()
    }

    /// The file that `-lNAME` names in the user's `-L` folders, found as Apple's linker finds it.
    pub fn find_library(&self, name: &OsStr) -> Option<PathBuf> {
        let leaves =
            [".dylib", ".so", ".a"].map(|suffix| join(["lib".as_ref(), name, suffix.as_ref()]));
        let folders = self.values("-L").map(Path::new);
        folders
            .flat_map(|folder| leaves.iter().map(|leaf| folder.join(leaf)))
            .find(|p| p.is_file())
    }

    /// The file that `-framework NAME` names in the user's `-F` folders.
    pub fn find_framework(&self, name: &OsStr) -> Option<PathBuf> {
        let leaf = join([name, ".framework/".as_ref(), name]);
        let mut candidates = self
            .values("-F")
            .map(|folder| Path::new(folder).join(&leaf));
        candidates.find(|path| path.is_file() || path.with_added_extension("tbd").is_file())
    }
}

pub fn for_linker(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<OsString> {
    words
        .into_iter()
        .flat_map(|word| ["-Xlinker".into(), word.as_ref().to_owned()])
        .collect()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
}

pub fn strip_prefix<'a>(word: &'a OsStr, prefix: &str) -> Option<&'a OsStr> {
    word.as_bytes()
        .strip_prefix(prefix.as_bytes())
        .map(OsStr::from_bytes)
}

pub fn join<const N: usize>(parts: [&OsStr; N]) -> OsString {
    parts.into_iter().collect()
}

/// `@FILE` stands for the words in the file. As in clang, it is a plain word if there is no file.
fn expand_response_file(word: &OsStr) -> Vec<OsString> {
    let text = strip_prefix(word, "@").and_then(|path| std::fs::read(path).ok());
    match text.and_then(|text| shlex::bytes::split(&text)) {
        Some(words) => words.into_iter().map(OsString::from_vec).collect(),
        None => vec![word.to_owned()],
    }
}

/// Unwraps `-Wl,` and `-Xlinker`, and marks the words that were inside.
fn open_linker_words(words: Vec<OsString>) -> Vec<(OsString, bool)> {
    let mut opened = Vec::new();
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        if let Some(list) = strip_prefix(&word, "-Wl,") {
            let parts = list
                .as_bytes()
                .split(|&byte| byte == b',')
                .filter(|part| !part.is_empty());
            opened.extend(parts.map(|part| (OsStr::from_bytes(part).to_owned(), true)));
        } else if word == "-Xlinker" {
            opened.extend(words.next().map(|word| (word, true)));
        } else {
            opened.push((word, false));
        }
    }
    opened
}

/// Puts each option together with its value.
fn group(words: Vec<(OsString, bool)>) -> Result<Vec<Argument>> {
    let mut list = Vec::new();
    let mut words = words.into_iter();
    while let Some((mut word, for_linker)) = words.next() {
        let mut value = None;
        // To the linker, `-x` means "strip local symbols".
        let is_switch = for_linker && word == "-x";
        if !is_switch && TAKE_A_VALUE.split_whitespace().any(|name| word == name) {
            let missing = || format!("{} needs a value", word.display());
            value = Some(words.next().with_context(missing)?.0);
        } else if let Some((name, rest)) = split_joined(&word, for_linker) {
            (word, value) = (name.into(), Some(rest));
        }
        let further = words.by_ref().take(further_values(&word));
        list.push(Argument {
            word,
            value,
            further_values: further.map(|(value, _)| value).collect(),
            for_linker,
        });
    }
    Ok(list)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Arguments {
        Arguments::parse(&line.split(' ').map(OsString::from).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn spellings_of_an_option_are_equal() {
        for line in [
            "-rpath @a",
            "-Wl,-rpath,@a",
            "-Wl,-rpath -Wl,@a",
            "-Xlinker -rpath -Xlinker @a",
        ] {
            assert_eq!(
                parse(line).values("-rpath").collect::<Vec<_>>(),
                ["@a"],
                "{line}"
            );
        }
        assert_eq!(
            parse("-lz -l m -Wl,-lc").values("-l").collect::<Vec<_>>(),
            ["z", "m", "c"]
        );
    }

    #[test]
    fn values_are_not_inputs() {
        let arguments =
            parse("--arch arm64 -o out -include x.h a.m -Wl,-x - -framework Foundation");
        assert_eq!(
            arguments.inputs().collect::<Vec<_>>(),
            ["a.m", "-"].map(Path::new)
        );
        assert!(!arguments.is_x86_64_only());
    }

    #[test]
    fn only_some_jobs_link() {
        for line in ["a.m", "a.o -dynamiclib", "-filelist objects", "a.m -MD"] {
            assert!(parse(line).links(), "{line}");
        }
        for line in [
            "-v",
            "-c a.m",
            "-MM a.m",
            "a.h",
            "-x c-header a -o a.pch",
            "-r a.o",
        ] {
            assert!(!parse(line).links(), "{line}");
        }
    }
}
